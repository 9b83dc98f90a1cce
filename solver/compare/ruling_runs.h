// Looks for a run of one edition that asks a ruling where the other edition would answer differently.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/compare/asker.h"
#include "solver/compare/edit.h"

namespace ruleproof::compare {

// A ruling that both editions have, and the means to ask it in each.
struct SharedRuling {
  const EditionPair& edit;
  const Both<Asker>& askers;
  Both<RulingId> ids;

  const Asker::Question& question(std::size_t edition) const { return askers[edition].question(ids[edition]); }
  // What it can read and consult: by cell, the variables, and the ambiguities.
  std::vector<bool> cells(std::size_t edition) const;
  std::vector<VariableId> variables(std::size_t edition) const { return askers[edition].reads(question(edition).ask); }
  std::vector<AmbiguityId> ambiguities(std::size_t edition) const;
};

// One situation in the terms of each edition, and their replies.
struct Answers {
  Both<AskedState> situations;
  Both<Asker::Reply> replies;
};

// Whether the editions answer differently, and not just in other words.
bool disagree(const SharedRuling& ruling, const Answers& answers);

struct RulingSearch {
  // Answers that disagree, with the run that gets there.
  std::optional<Answers> found;
  Story story;
  // Every run of every set-up that both editions allow was followed, and every ask in it compared.
  bool complete = true;
  // If so: not just under one numbering of the units.
  bool every_numbering = true;
  std::uint64_t states = 0;
};

// Goes through the set-ups of one play of an edition, fewest units first. If they are too many, it also tries the
// set-up that is nearest to the hint. `changing` marks the variables of that edition which a run of either can change.
RulingSearch search_runs(const SharedRuling& ruling, std::size_t edition,
                         const std::vector<Both<Scenario>>& combinations, const std::vector<bool>& changing,
                         const Answers& hint);

}  // namespace ruleproof::compare
