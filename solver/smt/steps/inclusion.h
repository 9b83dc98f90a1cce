// Whether one set of states lies within another, by going through their diagrams side by side.
#pragma once

#include <array>
#include <unordered_map>

#include "solver/smt/steps/certificate.h"
#include "solver/smt/work.h"

namespace ruleproof::steps {

// What is known of one class of an atom. Places are given as bits.
struct ClassFacts {
  // No state has it in which all of these places are filled; absent if any state may.
  std::optional<std::uint32_t> ruled_out_by;
  // These are filled in each state that has it.
  std::uint32_t fills = 0;
};
using AtomFacts = std::map<std::uint32_t, std::vector<ClassFacts>>;

class Inclusion {
 public:
  // With a command: of the states in `part` once its atoms are set.
  // With facts: of the states that are true to them.
  Inclusion(const Diagram& diagram, smt::Work& work, const Command* command = nullptr, AtomFacts facts = {})
      : diagram_(diagram), work_(work), command_(command), facts_(std::move(facts)) {}

  // Whether each state that is in both `when` and `part` is in `whole`.
  bool holds(Set when, Set part, Set whole, std::uint32_t filled = 0);

 private:
  using Key = std::array<std::uint32_t, 4>;
  struct Hash {
    std::size_t operator()(const Key& key) const {
      std::size_t hash = 0;
      for (const std::uint32_t part : key) hash = hash * 1'000'003U + part;
      return hash;
    }
  };
  Set after_command(Set set) const;

  const Diagram& diagram_;
  smt::Work& work_;
  const Command* command_;
  AtomFacts facts_;
  std::unordered_map<Key, bool, Hash> known_;
};

}  // namespace ruleproof::steps
