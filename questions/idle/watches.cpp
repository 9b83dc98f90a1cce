#include "questions/idle/watches.h"

#include <algorithm>

#include "model/typing/maps.h"
#include "platform/stop.h"
#include "questions/idle/places.h"
#include "solver/compare/implication.h"

namespace ruleproof::questions {

using typed::ExprId;
using typed::Op;

ExprId Watches::copy_of(ExprId expr, ExprId part, ExprId replacement) {
  if (!expr) return expr;
  if (expr == part) return copy_of(replacement);
  stop_point();
  typed::Expr copy = maker_.book().exprs[expr];
  const auto replace = [&](ExprId& inner) { inner = copy_of(inner, part, replacement); };
  std::ranges::for_each(copy.args, replace);
  for (typed::Binder& binder : copy.binders.list) std::ranges::for_each(binder.domain.items, replace);
  replace(copy.binders.where);
  return maker_.book().exprs.add(std::move(copy));
}

bool Watches::can_fault(ExprId expr) {
  const typed::Book& book = maker_.book();
  const auto misfit = [&](const Type& wanted, ExprId given) {
    const Type& type = book.exprs[given].type;
    const bool has_edges = wanted.kind == TypeKind::integer || wanted.kind == TypeKind::unit;
    return has_edges && !wanted.open && (type.open || !wanted.range.contains(type.range));
  };
  const auto is_risky = [&](const typed::Expr& part) {
    std::vector<Type> wanted;
    if (part.op == Op::variable) wanted = book.variables[part.id<VariableId>()].indexes;
    if (part.op == Op::def) {
      const typed::Def& def = book.defs[part.id<DefId>()];
      if (misfit(def.type, def.body)) return true;
      for (const LocalId param : def.params) wanted.push_back(book.locals[param].type);
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (misfit(wanted[i], part.args[i])) return true;
    }
    if (part.op == Op::div_down || part.op == Op::div_up || part.op == Op::mod)
      return book.exprs[part.args[1]].op != Op::constant || book.exprs[part.args[1]].value == 0;
    if (part.op == Op::distance) return typed::map_of(book, book.exprs[part.args[0]].type)->distance_range().lo < 0;
    if (part.op == Op::path) return bool{typed::PathParts(part).cost};
    return part.op == Op::table || part.op == Op::ruling || part.op == Op::divide;
  };
  return has_part(book, expr, [&](const typed::Expr& part) {
    if (is_risky(part)) return true;
    bool inside = false;
    if (part.op == Op::def) {
      asking_.outline.walk_through(book.defs[part.id<DefId>()].body,
                                   [&](const typed::Expr& inner) { inside = inside || is_risky(inner); });
    }
    return inside;
  });
}

ConjectureId Watches::add(ExprId expr, ExprId condition) { return list_.add({expr, copy_of(condition)}); }

void Watches::sift(bool witnesses) {
  // A large book spends this share of its allowance, and a small one these runs.
  constexpr std::uint64_t share = 4;
  constexpr std::uint64_t fewest_runs = 500;
  Conjectures all = maker_;
  for (const auto& [expr, condition] : list_) all.within(expr, condition);
  const std::uint64_t runs = asking_.allowance.runs;
  sifting_.emplace(asking_, all, Allowance{.runs = std::max(runs / share, std::min(runs, fewest_runs))}, witnesses);
}

void Watches::sift_thoroughly() {
  Conjectures all = maker_;
  for (const auto& [expr, condition] : list_) all.within(expr, condition, Conjectures::Want::rare_witness);
  sifting_.emplace(asking_, all, Allowance{asking_.allowance.runs, asking_.allowance.states});
}

void Watches::prove(const std::vector<ConjectureId>& wanted) {
  Conjectures left = maker_;
  for (const ConjectureId id : wanted)
    in_proving_[id] = left.within(list_[id].first, list_[id].second, Conjectures::Want::proof);
  // Where some play is too large to visit, most proofs must come from Z3, so the explorer gets only a share.
  constexpr std::uint64_t share = 4;
  const bool small =
      std::ranges::all_of(asking_.inquiry.cases, [](const Case& one) { return one.evidence.exhaustive; });
  const Allowance& allowance = asking_.allowance;
  proving_.emplace(asking_, left, Allowance{0, allowance.states / (small ? 1 : share), allowance.solver_steps});
}

void Watches::prove_by_arithmetic(std::vector<ConjectureId> wanted) {
  if (!wanted.empty() && asking_.allowance.solver_steps > 0) {
    Model copy = asking_.model;
    copy.book = maker_.book();
    compare::Implications implications(copy, asking_.control);
    for (const ConjectureId id : wanted) {
      if (implications.implies({}, list_[id].second)) true_in_every_state_.insert(id);
    }
  }
  std::erase_if(wanted, [this](ConjectureId id) { return true_in_every_state_.contains(id); });
  prove(wanted);
}

bool Watches::broken(ConjectureId id) const {
  return sifting_->broken(id) || (in_proving_.contains(id) && proving_->broken(in_proving_.at(id)));
}

bool Watches::proved(ConjectureId id) const {
  return true_in_every_state_.contains(id) || (in_proving_.contains(id) && proving_->proved(in_proving_.at(id)));
}

void Watches::add_proof(Finding& question, ConjectureId id) const {
  if (!true_in_every_state_.contains(id)) return proving_->add_proof(question, in_proving_.at(id));
  question.proof = {Fact::every_state};
  question.engine = Engine::smt;
}

}  // namespace ruleproof::questions
