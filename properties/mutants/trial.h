// Decides the fate of mutants: the cheapest checks first, since most die of them within milliseconds.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "model/findings/mutation.h"
#include "model/findings/result.h"
#include "model/load/load.h"
#include "platform/control.h"
#include "properties/mutants/changed_plays.h"
#include "properties/mutants/edits.h"

namespace ruleproof {

struct TrialSettings {
  LoadOptions load;
  Selection selection;
  std::uint64_t seed = 1;
  // The most random runs of each play that may come before the whole check.
  std::uint64_t runs = UINT64_MAX;
  // The whole check. Given a set of ids, it may end at the first finding that is neither in it nor accepted.
  std::function<Result(const Model&, const std::set<std::string>*)> check;
};

class MutantTrial {
 public:
  // Checks the unedited book, whose own findings catch nothing.
  MutantTrial(const Model& model, TrialSettings settings, Control& control);

  const std::set<std::string>& own_findings() const { return own_; }
  // Safe to call from several threads.
  MutantResult judge(const Mutant& mutant) const;

 private:
  std::uint64_t most_runs() const;
  std::vector<std::string> fuzzed_findings(const Model& model, const Selection& selection, std::uint64_t runs,
                                           bool first_only) const;
  bool is_new(const Model& model, const std::string& id) const;
  std::string first_new(const Model& model, const Result& result) const;
  std::optional<Selection> reached(const Model& edited) const;
  std::string quick_catcher(const Model& edited, const Selection& changed) const;
  bool example_catches(const Mutant& mutant, const std::string& name, const std::string& example) const;
  void examine(const Mutant& mutant, MutantResult& result) const;

  const Model& model_;
  TrialSettings settings_;
  Control& control_;
  Fingerprints plays_;
  std::set<std::string> own_;
};

}  // namespace ruleproof
