// What a batch of random runs has in common: the mix of its set-ups, and its players' habits.
//
// If every value and option were drawn evenly, all large battles would look alike: half attackers, a third bombers,
// somebody retreating by the second round. Leaving things out of one batch and piling them up in the next is what
// makes rare situations common.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace ruleproof::fuzzing {

// How the cells of one `any` variable or field are filled.
struct Mix {
  enum class Shape : std::uint8_t {
    even,
    few,       // only the favourites
    lopsided,  // mostly the first favourite
    notable,   // the edges of the range, the book's own numbers, and near misses of other cells
  } shape = Shape::even;
  // From 1 to 3. The seed says which values they are.
  int favourites = 1;
  std::uint64_t seed = 0;
};

struct Habits {
  // The percentage of the book's choices at which a player always leans one way, and of times that they then do not.
  int fixed = 0;
  int lapse = 0;
  // After this many moves of a run, every choice is even, so that stubborn players still finish.
  std::size_t patience = 0;
  std::uint64_t seed = 0;
};

struct Style {
  enum class Army : std::uint8_t { small, medium, any, largest } army = Army::small;
  // The percentage of units that copy an earlier one, which ties fields together: "all the defenders are bombers".
  int copies = 0;
  std::vector<Mix> mixes;
  Habits habits;
  // For the batch's set-ups and dice.
  std::uint64_t seed = 0;
};

// RapidCheck's generator of styles. A style depends on the seed alone, whatever the thread and the environment.
class Styles {
 public:
  explicit Styles(std::size_t variables);
  Style draw(std::uint64_t seed) const;

 private:
  struct Generator;
  std::shared_ptr<const Generator> generator_;
};

}  // namespace ruleproof::fuzzing
