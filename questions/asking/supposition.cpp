#include "questions/asking/supposition.h"

#include <algorithm>
#include <bit>
#include <set>

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

Possible verdict(bool may_fail, bool may_hold) { return (may_fail ? just(0) : 0) | (may_hold ? just(1) : 0); }
Possible opposite(Possible truth) { return verdict(can_be(truth, 1), can_be(truth, 0)); }

}  // namespace

bool is_listable(const Type& type) {
  return type.kind == TypeKind::boolean || (type.kind == TypeKind::enumeration && type.range.hi < 63);
}

Possible all_of_type(const Type& type) {
  return is_listable(type) ? just(type.kind == TypeKind::boolean ? 2 : type.range.hi + 1) - 1 : any_value;
}

void Supposition::suppose(VariableId variable, LocalId index, Value value) {
  cell_ = variable;
  in_cell_ = just(value);
  if (index) locals_[index].is_the_index = true;
}

bool Supposition::is_the_index(ExprId id) const {
  const typed::Expr& expr = book_.exprs[id];
  const auto bound = expr.op == Op::local ? locals_.find(expr.id<LocalId>()) : locals_.end();
  return bound != locals_.end() && bound->second.is_the_index;
}

bool Supposition::is_the_cell(const typed::Expr& expr) const {
  return expr.op == Op::variable && expr.id<VariableId>() == cell_ &&
         (expr.args.empty() || (expr.args.size() == 1 && is_the_index(expr.args[0])));
}

// Nothing is recursive, so one binding for each local is enough, once all the arguments have been worked out.
void Supposition::bind(const std::vector<LocalId>& params, const std::vector<ExprId>& args) {
  std::vector<Binding> given;
  given.reserve(args.size());
  for (const ExprId arg : args) given.push_back({of(arg), is_the_index(arg)});
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!book_.locals[params[i]].changeable) locals_[params[i]] = given[i];
  }
}

bool Supposition::may_bind(const typed::Binders& binders) {
  for (const typed::Binder& binder : binders.list) {
    for (const ExprId item : binder.domain.items) of(item);
  }
  return may_hold(binders.where);
}

Possible Supposition::of(ExprId id, bool denied) {
  const typed::Expr& expr = book_.exprs[id];
  const Possible all = all_of_type(expr.type);
  if (work_left == 0) return all;
  --work_left;
  stop_point();
  switch (expr.op) {
    case Op::constant: return is_listable(expr.type) ? just(expr.value) : all;
    case Op::local: {
      const auto bound = locals_.find(expr.id<LocalId>());
      return bound == locals_.end() ? all : bound->second.values & all;
    }
    case Op::variable: {
      const Possible held = of_cell(expr);
      if (is_the_cell(expr)) named_ = any_value;
      if (observer && expr.type.kind == TypeKind::boolean)
        observer({expr, expr.id<VariableId>(), just(1), held, denied});
      return held;
    }
    case Op::def:
      bind(book_.defs[expr.id<DefId>()].params, expr.args);
      return of(book_.defs[expr.id<DefId>()].body, denied);
    case Op::ruling: return of_ruling(expr);
    case Op::equal:
    case Op::not_equal:
    case Op::member: return of_comparison(expr, denied);
    case Op::logical_not: return opposite(of(expr.args[0], !denied));
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies: return of_junction(expr, denied);
    case Op::conditional: {
      const Possible condition = of(expr.args[0]);
      const Possible then = can_be(condition, 1) ? of(expr.args[1], denied) : 0;
      return then | (can_be(condition, 0) ? of(expr.args[2], denied) : 0);
    }
    default: return of_parts(expr, denied);
  }
}

Possible Supposition::of_cell(const typed::Expr& expr) {
  for (const ExprId index : expr.args) of(index);
  if (is_the_cell(expr)) return in_cell_;
  const auto supposed = variables.find(expr.id<VariableId>());
  return supposed == variables.end() ? all_of_type(expr.type) : supposed->second;
}

Possible Supposition::of_comparison(const typed::Expr& expr, bool denied) {
  const bool of_set = expr.op == Op::member;
  if (!is_listable(book_.exprs[expr.args[0]].type) ||
      (of_set && expr.binders.list[0].domain.kind != typed::Domain::Kind::list))
    return of_parts(expr, denied);
  const bool turned = !of_set && book_.exprs[expr.args[1]].op == Op::variable;
  const ExprId tested = expr.args[turned ? 1 : 0];
  const typed::Expr& subject = book_.exprs[tested];
  const Possible held = subject.op == Op::variable ? of_cell(subject) : of(tested);
  // What the other side may hold, and what it is sure to.
  Possible sought = 0;
  Possible sure = 0;
  for (const ExprId item : of_set ? expr.binders.list[0].domain.items : std::vector{expr.args[turned ? 0 : 1]}) {
    const Possible values = of(item);
    sought |= values;
    sure |= std::has_single_bit(values) ? values : 0;
  }
  if (is_the_cell(subject)) named_ |= subject.type.kind == TypeKind::boolean ? any_value : sought;
  const bool differs = expr.op == Op::not_equal;
  if (observer && subject.op == Op::variable)
    observer({expr, subject.id<VariableId>(), sought, held, denied != differs});
  const Possible same = verdict((held & ~sure) != 0, (held & sought) != 0);
  return differs ? opposite(same) : same;
}

// What the first operand settles is not worked out further, as in play.
Possible Supposition::of_junction(const typed::Expr& expr, bool denied) {
  const Value settling = expr.op == Op::logical_and ? 0 : 1;
  Possible result = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const bool is_premise = expr.op == Op::implies && i == 0;
    const Possible part = is_premise ? opposite(of(expr.args[i], !denied)) : of(expr.args[i], denied);
    result |= part & just(settling);
    if (!can_be(part, 1 - settling)) return result;
  }
  return result | just(1 - settling);
}

Possible Supposition::of_ruling(const typed::Expr& expr) {
  const typed::Ruling& ruling = book_.rulings[expr.id<RulingId>()];
  bind(ruling.params, expr.args);
  std::vector<RuleId> deciding;
  std::set<RuleId> set_aside;
  bool one_applies = false;
  for (const RuleId id : ruling.rules) {
    const typed::Rule& rule = book_.rules[id];
    const Possible applies = rule.when ? of(rule.when) : just(1);
    if (can_be(applies, 1)) deciding.push_back(id);
    if (rule.otherwise || applies != just(1)) continue;
    one_applies = true;
    set_aside.insert(rule.sets_aside.begin(), rule.sets_aside.end());
  }
  Possible answers = ruling.meanwhile ? of(ruling.meanwhile) : 0;
  for (const RuleId id : deciding) {
    if (!set_aside.contains(id) && !(one_applies && book_.rules[id].otherwise)) answers |= of(book_.rules[id].value);
  }
  return answers == 0 ? all_of_type(expr.type) : answers;
}

Possible Supposition::of_parts(const typed::Expr& expr, bool denied) {
  const bool quantifies = expr.op == Op::some || expr.op == Op::all;
  if (!may_bind(expr.binders) && quantifies) return just(expr.op == Op::all ? 1 : 0);
  Possible last = any_value;
  for (const ExprId arg : expr.args) last = arg ? of(arg, denied && quantifies) : last;
  if (expr.op == Op::some && !can_be(last, 1)) return just(0);
  return expr.op == Op::all && !can_be(last, 0) ? just(1) : all_of_type(expr.type);
}

}  // namespace ruleproof::questions
