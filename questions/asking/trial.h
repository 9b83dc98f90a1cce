// Settles conjectures with the engines of the check, and gives questions their evidence.
#pragma once

#include <memory>

#include "model/evidence/verdicts.h"
#include "questions/asking/asking.h"

namespace ruleproof::questions {

class Trial {
 public:
  // Random runs look for what breaks the conjectures. Those that are left and want a proof go to the explorer, in the
  // plays that the check visited whole, smallest first, and then to Z3. It spends this allowance.
  // Without `witnesses` it only tells which are broken, and keeps less.
  Trial(const Asking& asking, const Conjectures& conjectures, Allowance allowance, bool witnesses = true);

  // Some run breaks it. Of two, `simpler` tells whether the first has the smaller such run.
  bool broken(ConjectureId id) const { return alarms_.contains(id); }
  bool simpler(ConjectureId a, ConjectureId b) const;
  // A check that leaves out plays or readings proves nothing of the book.
  static bool can_prove(const Asking& asking) {
    return asking.inquiry.whole_book && given_readings(asking.book, asking.selection).empty();
  }
  // No run of any play breaks it, and no fault keeps runs from it.
  bool proved(ConjectureId id) const;
  // Proved, or tested with nothing found.
  const Claim* claim(ConjectureId id) const;

  // Gives a question the run that breaks a conjecture, shrunk, and replayed in the copy and in the book itself.
  void add_witness(Finding& question, ConjectureId id) const;
  // Says how a conjecture was proved.
  void add_proof(Finding& question, ConjectureId id) const;

 private:
  void play_random_runs(Inquiry& inquiry, std::uint64_t runs) const;
  void look_for_rare_runs(Inquiry& inquiry, std::uint64_t states) const;
  void look_for_proofs(Inquiry& inquiry, Allowance allowance);
  // With the conjectures that want at least so much.
  Task task_for(const Inquiry& inquiry, const Case& one, std::uint64_t budget, Conjectures::Want least) const;

  const Asking& asking_;
  Model copy_;
  // By the probe of each in the copy. Several probes may share a conjecture.
  std::map<flow::ProbeId, ConjectureId> conjectures_;
  std::map<ConjectureId, Conjectures::Want> wants_;
  std::map<ConjectureId, Alarm> alarms_;
  std::map<ConjectureId, Claim> claims_;
};

}  // namespace ruleproof::questions
