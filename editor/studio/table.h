// A run that is played by clicking. The page keeps the moves, and each request plays them again.
#pragma once

#include <string>

#include "reports/formats/json_text.h"
#include "workbench/editing/open_book.h"
#include "workbench/play/game.h"

namespace ruleproof::studio {

class Table {
 public:
  // From `play`, `setup`, `seed` and `moves`. A move has `faces`, an `option` by its text, or neither, for a random
  // one. Moves that the rules do not allow, as after an edit, are left out from the first on.
  Table(const OpenBook& book, const Json& request);

  // The board, the story so far, what is asked next, and the moves as they were made.
  Json view() const;
  std::string example() const;

 private:
  bool make(const Json& move);
  Json question() const;

  const OpenBook& book_;
  std::uint64_t seed_;
  Game game_;
  std::vector<Game::Move> made_;
  std::vector<std::string> options_taken_;
  // The faces so far of a throw that wants more.
  std::vector<Value> lying_;
  bool cut_ = false;
};

}  // namespace ruleproof::studio
