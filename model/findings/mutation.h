// The result of `mutate`, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/source/source.h"

namespace ruleproof {

struct MutantResult {
  enum class Fate : std::uint8_t {
    caught,     // a check gave a finding that the unedited book does not have
    survived,   // nothing noticed, and it was seen to change play
    no_change,  // nothing noticed, and no change in play was found
    refused,    // the edited book does not load
    untried,    // a cap was reached first
  } fate = Fate::untried;
  // "number changed"
  std::string edit;
  // The code that was replaced, and what replaced it, each on one line.
  std::string before;
  std::string after;
  std::string citation;
  Location location;
  // The line of the unedited book in which the edit starts.
  std::string line;
  // The id of the finding that caught it.
  std::string caught_by;
  // For a survivor: what goes differently, and if one was found, an example that holds in the book and catches the
  // edit.
  std::string difference;
  std::string example;
};

struct MutationResult {
  std::string book;
  // How many edits there were to sample from.
  std::size_t possible = 0;
  // In the order of the text.
  std::vector<MutantResult> mutants;
  std::vector<std::string> notices;

  std::size_t count(MutantResult::Fate fate) const {
    std::size_t total = 0;
    for (const MutantResult& mutant : mutants) total += mutant.fate == fate ? 1 : 0;
    return total;
  }
  // The share that was caught, of those that were caught or seen to change play.
  std::optional<double> score() const {
    const auto caught = static_cast<double>(count(MutantResult::Fate::caught));
    const double all = caught + static_cast<double>(count(MutantResult::Fate::survived));
    return all > 0 ? std::optional(caught / all) : std::nullopt;
  }
};

}  // namespace ruleproof
