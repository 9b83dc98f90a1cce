// Conditions on the expressions of a book that are to be proved, in two trials of their own.
//
// A book has many and nearly all fall at once, so a few random runs sift them first. The provers then get a copy of the
// book with only those that are left. Neither slows the trial that the other kinds share.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "questions/asking/trial.h"

namespace ruleproof::questions {

class Watches {
 public:
  explicit Watches(const Asking& asking) : asking_(asking), maker_(asking.book) {}

  // For building conditions.
  Conjectures& maker() { return maker_; }
  // A copy that shares no part with the original, and has `replacement` in place of `part`.
  typed::ExprId copy_of(typed::ExprId expr, typed::ExprId part = {}, typed::ExprId replacement = {});
  // Whether working it out could meet a fault, as far as its form shows.
  bool can_fault(typed::ExprId expr);

  // That the condition holds whenever the expression is worked out. It may use that expression too.
  ConjectureId add(typed::ExprId expr, typed::ExprId condition);
  // Without `witnesses`, `add_witness` cannot follow.
  void sift(bool witnesses = true);
  // For a few conditions that only unlikely runs break: it spends all the runs, and calls the explorer.
  void sift_thoroughly();
  void prove(const std::vector<ConjectureId>& wanted);
  // The same for conditions that are mostly mere arithmetic. One question to Z3 then settles each for all plays.
  void prove_by_arithmetic(std::vector<ConjectureId> wanted);

  bool broken(ConjectureId id) const;
  bool proved(ConjectureId id) const;
  // Of one that the random runs broke, and of one that is proved.
  void add_witness(Finding& question, ConjectureId id) const { sifting_->add_witness(question, id); }
  void add_proof(Finding& question, ConjectureId id) const;

 private:
  const Asking& asking_;
  Conjectures maker_;
  IdVector<ConjectureId, std::pair<typed::ExprId, typed::ExprId>> list_;
  std::optional<Trial> sifting_;
  std::optional<Trial> proving_;
  std::map<ConjectureId, ConjectureId> in_proving_;
  std::set<ConjectureId> true_in_every_state_;
};

}  // namespace ruleproof::questions
