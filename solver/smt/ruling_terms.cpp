#include "solver/smt/ruling_terms.h"

#include <algorithm>

#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

const char* opposite_sign(typed::Op op) {
  switch (op) {
    case typed::Op::equal: return "!=";
    case typed::Op::not_equal: return "==";
    case typed::Op::less: return ">=";
    case typed::Op::less_equal: return ">";
    case typed::Op::greater: return "<=";
    case typed::Op::greater_equal: return "<";
    default: return nullptr;
  }
}

bool has_named_values(const Type& type) { return type.kind == TypeKind::enumeration || type.kind == TypeKind::integer; }

}  // namespace

RulingTerms::RulingTerms(Session& session, const Model& model, RulingId ruling)
    : session_(session), model_(model), ruling_(model.book.rulings[ruling]), fragments_(model.sources, model.book) {
  for (const LocalId param : ruling_.params) {
    const Type& type = model.book.locals[param].type;
    const Interval passed = model.graph.local_ranges[param];
    arguments_.push_back(fragments_.add_free(type, !type.open          ? type.range
                                                   : passed.size() > 0 ? passed
                                                                       : options::any_number));
    fragments_.bind(param, arguments_.back());
  }
  for (const RuleId id : ruling_.rules) {
    const typed::Rule& rule = model.book.rules[id];
    whens_.push_back(rule.when ? fragments_.lower(rule.when) : flow::ExprId());
    answers_.push_back(fragments_.lower(rule.value));
  }
  // Features are listed as a reader meets them.
  std::vector<RuleId> written = ruling_.rules;
  std::sort(written.begin(), written.end(),
            [&](RuleId a, RuleId b) { return model.book.rules[a].span < model.book.rules[b].span; });
  for (const RuleId id : written) {
    if (model.book.rules[id].when) take_apart(model.book.rules[id].when);
  }
  session.work.spend(fragments_.graph().exprs.size());
  slots = arbitrary_slots(session.terms, fragments_.graph());
}

std::optional<Value> RulingTerms::constant(typed::ExprId id) {
  const flow::ExprId lowered = fragments_.lower(id);
  const flow::Expr& expr = fragments_.graph().exprs[lowered];
  return expr.op == flow::Op::constant ? std::optional(expr.value) : std::nullopt;
}

RulingTerms::Draft& RulingTerms::draft(typed::ExprId id) {
  const typed::Expr& expr = model_.book.exprs[id];
  const auto quote = [&](typed::ExprId part) { return model_.sources.quote(model_.book.exprs[part].span); };
  Feature feature{.text = quote(id), .type = expr.type, .expr = id};
  session_.work.spend(1 + drafts_.size() / options::kept_per_step);
  for (Draft& earlier : drafts_) {
    if (earlier.feature.text == feature.text) return earlier;
  }
  if (const char* sign = opposite_sign(expr.op)) {
    feature.opposite = quote(expr.args[0]) + " " + sign + " " + quote(expr.args[1]);
  }
  drafts_.push_back({std::move(feature), fragments_.lower(id)});
  return drafts_.back();
}

bool RulingTerms::take_comparison(const typed::Expr& expr) {
  if (opposite_sign(expr.op) == nullptr) return false;
  for (const std::size_t side : {0, 1}) {
    const std::optional<Value> bound = constant(expr.args[1 - side]);
    if (!bound || !has_named_values(model_.book.exprs[expr.args[side]].type)) continue;
    std::vector<Value>& cuts = draft(expr.args[side]).cuts;
    const bool equality = expr.op == typed::Op::equal || expr.op == typed::Op::not_equal;
    const bool before = (expr.op == typed::Op::less || expr.op == typed::Op::greater_equal) == (side == 0);
    if (equality || before) cuts.push_back(*bound);
    if ((equality || !before) && *bound < INT64_MAX) cuts.push_back(*bound + 1);
    return true;
  }
  return false;
}

bool RulingTerms::take_membership(const typed::Expr& expr) {
  if (expr.op != typed::Op::member || !has_named_values(model_.book.exprs[expr.args[0]].type)) return false;
  const typed::Domain& domain = expr.binders.list[0].domain;
  const bool range = domain.kind == typed::Domain::Kind::range;
  std::vector<Value> cuts;
  for (std::size_t index = 0; index < domain.items.size(); ++index) {
    const std::optional<Value> item = constant(domain.items[index]);
    if (!item) return false;
    if (!range || index == 0) cuts.push_back(*item);
    if ((!range || index == 1) && *item < INT64_MAX) cuts.push_back(*item + 1);
  }
  std::vector<Value>& all = draft(expr.args[0]).cuts;
  all.insert(all.end(), cuts.begin(), cuts.end());
  return true;
}

void RulingTerms::take_apart(typed::ExprId id) {
  const typed::Expr& expr = model_.book.exprs[id];
  // In `x not in D`, what is denied has no text of its own.
  if (expr.op == typed::Op::logical_not && model_.book.exprs[expr.args[0]].span == expr.span) {
    if (!take_membership(model_.book.exprs[expr.args[0]])) draft(id);
    return;
  }
  switch (expr.op) {
    case typed::Op::constant: return;
    case typed::Op::logical_not:
    case typed::Op::logical_and:
    case typed::Op::logical_or:
    case typed::Op::implies:
    case typed::Op::conditional:
      for (const typed::ExprId arg : expr.args) take_apart(arg);
      return;
    default:
      if (!take_comparison(expr) && !take_membership(expr)) draft(id);
  }
}

void RulingTerms::evaluate(const std::vector<Term>& readings) {
  Terms& terms = session_.terms;
  const flow::Graph& graph = fragments_.graph();
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    const UnitTypeId unit = graph.stores[arguments_[index]].type.unit;
    if (unit) asked = terms.both(asked, terms.at_most(argument(index), count_of(graph, unit, slots)));
  }
  TermEvaluator evaluator(terms, session_.work, graph, readings);
  evaluate_rules(evaluator);
  evaluate_features(evaluator);
}

void RulingTerms::evaluate_rules(TermEvaluator& evaluator) {
  Terms& terms = session_.terms;
  const std::vector<RuleId>& rules = ruling_.rules;
  std::vector<Term> applies;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const Evaluated when = whens_[index] ? evaluator.evaluate(whens_[index], slots) : Evaluated{always};
    asked = terms.both(asked, terms.negation(when.effects.failed));
    applies.push_back(model_.book.rules[rules[index]].otherwise ? never : when.value);
    values.push_back(evaluator.evaluate(answers_[index], slots).value);
  }
  const Term none = terms.negation(terms.any(applies));
  std::map<RuleId, Term> set_aside;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const typed::Rule& rule = model_.book.rules[rules[index]];
    for (const RuleId loser : rule.sets_aside) {
      Term& beaten = set_aside.try_emplace(loser, never).first->second;
      beaten = terms.either(beaten, applies[index]);
    }
  }
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const Term beaten = set_aside.try_emplace(rules[index], never).first->second;
    const bool fallback = model_.book.rules[rules[index]].otherwise;
    decides.push_back(fallback ? none : terms.both(applies[index], terms.negation(beaten)));
  }
}

void RulingTerms::evaluate_features(TermEvaluator& evaluator) {
  Terms& terms = session_.terms;
  for (const Draft& draft : drafts_) {
    Feature feature = draft.feature;
    const Evaluated result = evaluator.evaluate(draft.expr, slots);
    const Interval range = fragments_.graph().exprs[draft.expr].range;
    // Where it would fail, no rule looks at it, and it must say nothing about the state.
    const Term failed = result.effects.failed;
    feature.value = failed == never ? result.value : terms.pick(failed, terms.variable(range), result.value);
    const auto says_the_same = [&](const Feature& other) {
      return feature.type.kind == TypeKind::boolean && other.type.kind == TypeKind::boolean &&
             (other.value == feature.value || other.value == terms.negation(feature.value));
    };
    if (terms.is_constant(feature.value) || std::any_of(features.begin(), features.end(), says_the_same)) continue;
    feature.classes = classes_of(feature.type, range, draft.cuts);
    features.push_back(std::move(feature));
  }
}

}  // namespace ruleproof::smt
