// Looks for a run of one edition that asks a ruling where the other edition would answer differently.
#pragma once

#include <cstdint>
#include <optional>

#include "platform/control.h"
#include "solver/compare/asker.h"
#include "solver/compare/correspondence.h"

namespace ruleproof::compare {

// A ruling of `link.from`, and the means to ask it in both editions.
struct RulingPair {
  const Correspondence& link;
  const Asker& own;
  const Asker& other;
  RulingId ruling;
};

// One situation in the terms of each edition, and their replies.
struct Dissent {
  Situation own;
  Situation other;
  Asker::Reply own_reply;
  Asker::Reply other_reply;
};

// Whether the editions answer differently, and not just in other words.
bool dissents(const RulingPair& pair, const Dissent& dissent);

struct RulingSearch {
  // With the run that gets there.
  std::optional<Dissent> dissent;
  Story story;
  // Every run of every set-up that both editions allow was followed.
  bool complete = true;
  std::uint64_t states = 0;
};

// Goes through the set-ups of the scenarios, which are of one play, fewest units first. If they are too many, it also
// tries the set-up that is nearest to the hint, a situation in which the editions differ.
RulingSearch search_runs(const RulingPair& pair, const std::vector<Scenario>& combinations, const Situation& hint,
                         std::uint64_t budget, Control& control);

}  // namespace ruleproof::compare
