// One run played at the terminal, a roll or a choice at a time.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "cli/play_prompt.h"
#include "workbench/play/game.h"

namespace ruleproof {

class PlaySession {
 public:
  PlaySession(Game& game, const LoadOptions& load, const Prompt& prompt) : game_(game), load_(load), prompt_(prompt) {}
  // Until the player quits, or the input ends.
  void run();

 private:
  void show_news();
  void show_question() const;
  void show_why(const std::string& ruling) const;
  void save(const std::string& line);
  // These tell whether the run moved.
  bool obey(const std::string& line);
  bool answer_roll(const std::string& line);
  bool answer_choice(const std::string& line);
  bool play_on(const std::vector<std::string>& words);
  bool go_back(std::size_t moves);

  Game& game_;
  const LoadOptions& load_;
  const Prompt& prompt_;
  std::size_t events_shown_ = 0;
  std::set<std::string> saved_;
};

}  // namespace ruleproof
