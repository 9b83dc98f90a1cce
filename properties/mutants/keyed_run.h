// Random runs that two editions of a book can share.
//
// Dice dealt in sequence would fall to other rolls as soon as an edit added, dropped or moved one, and runs would
// differ by luck alone. Here the dice of a roll, and the whim behind a choice, depend only on its name, its step and
// how often it has come up.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/machine/machine.h"
#include "properties/players/setup_space.h"

namespace ruleproof::mutation {

// A fingerprint of a text, the same on every machine.
std::uint64_t with_name(std::uint64_t seed, const std::string& name);

struct Offer {
  // Of the place, the chooser and the options.
  std::uint64_t fingerprint = 0;
  flow::NodeId node;
};

struct Ending {
  // Not final if the run reached the step limit.
  Stop stop = Stop::end;
  flow::ProbeId fault;
  fuzzing::Cells cells;
  std::vector<Value> outcomes;
  std::vector<Offer> offers;
  // For a sweep: what was asked, and then the answer.
  std::vector<Value> asked;
  // The script: each die's face, and the index of each option taken.
  std::vector<Value> faces;
  std::vector<std::size_t> picks;
};

class KeyedRunner {
 public:
  KeyedRunner(const Model& model, const Scenario& scenario);
  // With `loaded` dice, some rolls nearly always show their lowest face and others their highest.
  const Ending& play(const fuzzing::Cells& cells, const fuzzing::Habits& habits, std::uint64_t seed, bool loaded);
  std::uint64_t work() const { return machine_.work() + work_; }

 private:
  std::uint64_t place_of(flow::NodeId id);
  Value roll(std::uint64_t seed, bool loaded);
  std::span<const Value> choose(const fuzzing::Habits& habits, std::uint64_t seed);
  void read_answer();

  const Model& model_;
  const flow::Entry& entry_;
  flow::ExprId question_;
  Machine machine_;
  std::unordered_map<std::uint32_t, std::uint64_t> places_;
  std::unordered_map<std::uint64_t, std::uint64_t> visits_;
  Ending ending_;
  std::vector<Value> faces_;
  std::uint64_t work_ = 0;
};

}  // namespace ruleproof::mutation
