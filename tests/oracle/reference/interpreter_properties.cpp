// What a run observes and is not changed by: properties, markers, outcomes, and whether options are alike.
#include "model/typing/cells.h"
#include "tests/oracle/reference/interpreter.h"

namespace ruleproof::oracle {
namespace {

using Property = typed::Property;

// Evaluates a condition, and tells whether the left side of its outermost `implies`, under any `all`, was ever true.
bool holds_noting_premise(Evaluator& eval, typed::ExprId id, const std::string& vacuous) {
  const typed::Expr& expr = eval.book.exprs[id];
  if (expr.op == typed::Op::all) {
    bool holds = true;
    eval.for_each(expr.binders, [&] { holds = holds_noting_premise(eval, expr.args[0], vacuous) && holds; });
    return holds;
  }
  if (expr.op != typed::Op::implies) return eval.value(id) != 0;
  if (eval.value(expr.args[0]) == 0) return true;
  eval.seen->ruled_out.insert(vacuous);
  return eval.value(expr.args[1]) != 0;
}

bool is_implication(const typed::Book& book, typed::ExprId id) {
  const typed::Expr& expr = book.exprs[id];
  return expr.op == typed::Op::all ? is_implication(book, expr.args[0]) : expr.op == typed::Op::implies;
}

}  // namespace

void Run::check(const Property& property, const Values* old_cells) {
  if (!applies(property.play)) return;
  Evaluator eval = evaluator(property.name);
  eval.old_cells = old_cells;
  const std::string vacuous = "vacuous:" + property.name;
  if (is_implication(*book_, property.condition)) seen_->at_stake.insert(vacuous);
  bool holds = false;
  try {
    holds = holds_noting_premise(eval, property.condition, vacuous);
  } catch (const Fault&) {
    return;
  }
  if (property.kind == Property::Kind::possible) {
    if (holds) seen_->ruled_out.insert("impossible:" + property.name);
  } else if (!holds) {
    std::vector<LocalId> params;
    if (property.moment != Property::Moment::checkpoints) params = book_->routines[property.routine].params;
    Values args;
    for (const LocalId param : params) args.push_back(locals_[param.index]);
    seen_->alarms.insert(make_id({"violation", property.name, eval.named(eval.types_of(params), args)}));
  }
}

void Run::check_moment(Property::Moment moment, const Frame& frame) {
  for (const Property& property : book_->properties) {
    if (property.moment == moment && property.routine == frame.routine) check(property, &frame.old_cells);
  }
}

void Run::check_cleared(RoutineId routine) {
  for (const typed::Variable& variable : book_->variables) {
    for (std::size_t offset = 0; variable.must_clear_by == routine && offset < variable.cell_count; ++offset) {
      if (!cell_exists(*book_, variable, offset, cells_)) continue;
      if (cells_[variable.first_cell + offset] == start_of(variable, offset)) continue;
      const std::string indexes = evaluator().named(variable.indexes, cell_indexes(variable, offset));
      seen_->alarms.insert(make_id({"violation", qualified_name(*book_, variable), indexes}));
    }
  }
}

void Run::checkpoint() {
  for (const Property& property : book_->properties) {
    if (property.moment != Property::Moment::checkpoints || property.kind == Property::Kind::check) continue;
    if (!property.goal) check(property);
    if (!property.goal || !applies(property.play)) continue;
    Evaluator eval = evaluator(property.name);
    const std::vector<Type> types = eval.types_of(property.params);
    seen_->at_stake.insert("vacuous:" + property.name);
    for (const Values& args : eval.combinations(types)) {
      eval.bind(property.params, args);
      const std::optional<Value> first = eval.attempt(property.condition);
      if (first == 1) seen_->ruled_out.insert("vacuous:" + property.name);
      const std::optional<Value> second = first ? eval.attempt(property.goal) : std::nullopt;
      if (!second) continue;
      const bool premise = first == 1;
      const bool goal = second == 1;
      signals.push_back({make_id({"violation", property.name, eval.named(types, args)}), args, premise, goal,
                         property.kind == Property::Kind::leads_to});
    }
  }
}

void Run::finish() {
  checkpoint();
  for (const typed::Outcome& outcome : book_->outcomes) {
    outcomes.push_back(applies(outcome.play) ? evaluator(outcome.name).attempt(outcome.value) : std::nullopt);
  }
  finished_ = true;
}

// Whether exchanging two units leaves the state, and the locals in lexical scope, as they are.
bool Run::same_unit(UnitTypeId type, Value a, Value b) const {
  const auto exchanged = [&](const Type& of, Value value) {
    if (of.kind != TypeKind::unit || of.unit != type) return value;
    return value == a ? b : value == b ? a : value;
  };
  for (const typed::Variable& variable : book_->variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const Values indexes = cell_indexes(variable, offset);
      std::size_t image = 0;
      for (std::size_t i = 0; i < indexes.size(); ++i) {
        const Interval range = variable.indexes[i].range;
        image = image * range.size() + static_cast<std::size_t>(exchanged(variable.indexes[i], indexes[i]) - range.lo);
      }
      if (cells_[variable.first_cell + image] != exchanged(variable.type, cells_[variable.first_cell + offset])) {
        return false;
      }
    }
  }
  for (std::size_t frame = frames_.size(); frame-- > 0;) {
    for (const LocalId local : declared(frame)) {
      if (exchanged(book_->locals[local].type, locals_[local.index]) != locals_[local.index]) return false;
      const bool is_of_them = book_->locals[local].members.unit == type;
      if (is_of_them && holds(locals_[local.index], a - 1) != holds(locals_[local.index], b - 1)) return false;
    }
    if (frames_[frame].routine && !book_->routines[frames_[frame].routine].is_inline) break;
  }
  return true;
}

bool Run::same_option(const typed::Binders& binders, const Values& a, const Values& b) const {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Type& type = book_->locals[binders.list[i].local].type;
    const bool units = type.kind == TypeKind::unit && a[i] != 0 && b[i] != 0;
    if (a[i] != b[i] && !(units && same_unit(type.unit, a[i], b[i]))) return false;
    for (std::size_t j = 0; units && j < i; ++j) {
      const bool comparable = book_->locals[binders.list[j].local].type.unit == type.unit;
      if (comparable && (a[i] == a[j]) != (b[i] == b[j])) return false;
    }
  }
  return true;
}

}  // namespace ruleproof::oracle
