// What a claim rests on, as data: who settled it, how far that holds or why nothing can be said, and so its status.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace ruleproof {

enum class Engine : std::uint8_t { none, flow, explore, fuzz, smt, compare, example, lint, units };

enum class Status : std::uint8_t { proved, refuted, tested, unknown };

enum class Fact : std::uint8_t {
#define FACT(fact, ...) fact,
#include "model/findings/facts.def"
#undef FACT
};

struct Ground;
// A main fact, and then any remarks on it.
using Grounds = std::vector<Ground>;

// A fact, with what its words in facts.def speak of.
struct Ground {
  Ground(Fact what, std::uint64_t how_many = 0, Grounds within = {})
      : fact(what), count(how_many), parts(std::move(within)) {}
  Ground(Fact what, std::string which, Grounds within = {})
      : fact(what), name(std::move(which)), parts(std::move(within)) {}
  bool operator==(const Ground& other) const;

  Fact fact;
  std::uint64_t count = 0;
  std::string name;
  Grounds parts;
};

// Of two statuses that both bear on a claim, the one with the greater weight stands.
int weight_of(Status status);
// The weightiest that any of the facts allows, and with none `unknown`. Their parts have no say.
Status status_of(const Grounds& grounds);

}  // namespace ruleproof
