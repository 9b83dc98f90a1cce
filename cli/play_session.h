// One run played at the terminal, a roll or a choice at a time.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cli/play_prompt.h"
#include "model/load/load.h"
#include "model/story/replay.h"
#include "properties/players/rng.h"

namespace ruleproof {

class PlaySession {
 public:
  PlaySession(const Model& model, LoadOptions load, Scenario scenario, Setup setup, const Prompt& prompt,
              std::uint64_t seed);
  // Until the player quits, or the input ends.
  void run();

 private:
  // The faces of a pool, or else the index of an option.
  struct Move {
    std::vector<Value> faces;
    std::size_t option = 0;
  };

  bool asks() const { return run_->stop() == Stop::roll || run_->stop() == Stop::choice; }
  bool draws_lots() const;
  std::vector<std::string> options() const;
  void show_news();
  void show_question() const;
  // These tell whether the run moved.
  bool obey(const std::string& line);
  bool answer_roll(const std::string& line);
  bool answer_choice(const std::string& line);
  bool play_on(const std::vector<std::string>& words);
  bool go_back(std::size_t moves);

  Move random_move();
  void make(Move move);
  void save(const std::string& line);
  std::vector<std::string> changes() const;

  const Model& model_;
  LoadOptions load_;
  Scenario scenario_;
  Setup setup_;
  const Prompt& prompt_;
  fuzzing::Rng rng_;
  std::unique_ptr<Narration> run_;
  std::vector<Move> moves_;
  // The same moves, as a witness has them.
  std::vector<Value> answers_;
  std::size_t events_shown_ = 0;
  std::set<std::string> saved_;
};

}  // namespace ruleproof
