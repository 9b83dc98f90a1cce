// Whether one set of states lies within another, by going through their diagrams side by side.
#pragma once

#include <array>
#include <unordered_map>

#include "solver/smt/steps/certificate.h"
#include "solver/smt/work.h"

namespace ruleproof::steps {

class Inclusion {
 public:
  // With a command: of the states in `part` once its atoms are set.
  Inclusion(const Diagram& diagram, smt::Work& work, const Command* command = nullptr)
      : diagram_(diagram), work_(work), command_(command) {}

  // Whether each state that is in both `when` and `part` is in `whole`.
  bool holds(Set when, Set part, Set whole);

 private:
  using Sets = std::array<Set, 3>;
  struct Hash {
    std::size_t operator()(const Sets& sets) const {
      return (sets[0] * 1'000'003ULL + sets[1]) * 1'000'003ULL + sets[2];
    }
  };
  Set after_command(Set set) const;

  const Diagram& diagram_;
  smt::Work& work_;
  const Command* command_;
  std::unordered_map<Sets, bool, Hash> known_;
};

}  // namespace ruleproof::steps
