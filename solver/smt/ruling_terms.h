// One ruling, asked with any arguments in any state: which of its rules decide, and what their conditions look at.
#pragma once

#include <map>
#include <vector>

#include "model/flow/fragments.h"
#include "model/flow/model.h"
#include "solver/smt/evaluator.h"
#include "solver/smt/situations.h"

namespace ruleproof::smt {

class RulingTerms {
 public:
  // The state is at first any that the types allow.
  RulingTerms(Session& session, const Model& model, RulingId ruling);

  // These may be replaced before `evaluate`. The cells come first in the slots.
  Slots slots;
  Term& argument(std::size_t index) { return slots[fragments_.graph().stores[arguments_[index]].first]; }

  void evaluate(const std::vector<Term>& readings);

  // That the arguments are units that exist, and that no `when` meets a fault.
  Term asked = always;
  // In the order of the ruling's rules.
  std::vector<Term> decides;
  std::vector<Term> values;
  std::vector<Feature> features;

 private:
  // A feature before it has a term.
  struct Draft {
    Feature feature;
    flow::ExprId expr;
    std::vector<Value> cuts;
  };
  void take_apart(typed::ExprId id);
  bool take_comparison(const typed::Expr& expr);
  bool take_membership(const typed::Expr& expr);
  Draft& draft(typed::ExprId id);
  std::optional<Value> constant(typed::ExprId id);
  void evaluate_rules(TermEvaluator& evaluator);
  void evaluate_features(TermEvaluator& evaluator);

  Session& session_;
  const Model& model_;
  const typed::Ruling& ruling_;
  flow::Fragments fragments_;
  std::vector<flow::StoreId> arguments_;
  std::vector<flow::ExprId> whens_;
  std::vector<flow::ExprId> answers_;
  std::vector<Draft> drafts_;
};

}  // namespace ruleproof::smt
