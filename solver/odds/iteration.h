// Solves a strongly connected chain by sweeps, and stops only when two proved bounds meet.
#pragma once

#include <vector>

#include "solver/odds/chain.h"

namespace ruleproof::odds {

class Iteration {
 public:
  // The chain must outlive this, and some state must be able to leave it.
  explicit Iteration(const Chain<Real>& chain) : chain_(chain), steps_(chain.size()), totals_(chain.size()) {}

  // Goes on for about this much work. True, with the values, once they are right to nearly every digit.
  bool advance(std::uint64_t allowance, std::vector<Real>& values, Meter& meter);

 private:
  struct Flow {
    Real gained = 0;
    Real left = 0;
  };
  void sweep(Meter& meter);
  bool settle(std::vector<Real>& values) const;

  const Chain<Real>& chain_;
  // By state: what the latest sweep added, and the sum of all sweeps.
  std::vector<Flow> steps_;
  std::vector<Flow> totals_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace ruleproof::odds
