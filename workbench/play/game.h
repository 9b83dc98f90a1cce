// One run, played a roll or a choice at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/load/load.h"
#include "model/story/replay.h"
#include "properties/examples/examples.h"
#include "properties/players/rng.h"

namespace ruleproof {

class Game {
 public:
  // The faces of a pool, or else the index of an option.
  struct Move {
    std::vector<Value> faces;
    std::size_t option = 0;
  };

  // The model must outlive it. Throws InputError if the set-up does not meet the play's assumptions.
  Game(const Model& model, Scenario scenario, Setup setup, std::uint64_t seed);

  const Model& model() const { return model_; }
  // Where the run stands, and its story so far.
  const Narration& run() const { return *run_; }
  const Witness& witness() const { return witness_; }
  bool asks() const { return run_->stop() == Stop::roll || run_->stop() == Stop::choice; }
  // At a choice.
  bool draws_lots() const;
  // Whether some have made their picks of a `choose together`, and others have yet to.
  bool holds_secrets() const;
  std::vector<std::string> options() const;

  // False, and nothing happens, if the move does not answer what the run asks.
  bool make(Move move);
  // While the run asks.
  Move random_move();
  void reseed(std::uint64_t seed) { rng_ = fuzzing::Rng(seed); }
  // Gives the number of moves that there were to take back.
  std::size_t take_back(std::size_t moves);

  // The run so far as an example, which expects all that it has changed.
  std::string example(const std::string& name) const;

 private:
  const Model& model_;
  fuzzing::Rng rng_;
  Witness witness_;
  std::vector<Move> moves_;
  std::unique_ptr<Narration> run_;
};

// Adds declarations to the end of a file, which it makes if need be, and keeps every byte that the file has.
void append_example(const std::string& path, const std::string& example);

}  // namespace ruleproof
