// The questions that are put to Z3, in our own terms.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/smt/terms.h"

namespace ruleproof::smt {

class Z3Context;

// The budget, the terms and the Z3 context of one call.
class Session {
 public:
  Session(std::uint64_t budget, Control& control);
  ~Session();

  // Starts Z3 the first time.
  Z3Context& context();

  Work work;
  Terms terms;

 private:
  std::unique_ptr<Z3Context> context_;
};

enum class Possibility : std::uint8_t { possible, impossible, unknown };

// It keeps what it learns from one question to the next.
class TermSolver {
 public:
  explicit TermSolver(Session& session);
  ~TermSolver();

  void require(Term fact);
  // Can these hold together with all that is required? Throws Exhausted if no steps are left to start with.
  Possibility check(std::span<const Term> conditions, std::uint64_t steps = UINT64_MAX);
  Possibility check(std::initializer_list<Term> conditions, std::uint64_t steps = UINT64_MAX) {
    return check(std::span(conditions.begin(), conditions.size()), steps);
  }
  // From the latest check that was `possible`.
  const Valuation& example() const { return example_; }
  // After `impossible`: some of the conditions, which are enough for that.
  const std::vector<Term>& core() const { return core_; }

  // After the conditions were found `possible`: makes the example one in which `cost` is as low as can be shown.
  void minimise(std::vector<Term> conditions, Term cost, std::uint64_t steps = UINT64_MAX);

 private:
  struct Instance;
  Possibility ask_z3(std::span<const Term> conditions, std::uint64_t steps);

  Session& session_;
  std::vector<Term> required_;
  std::unique_ptr<Instance> instance_;
  Valuation example_;
  std::vector<Term> core_;
};

// A program as places, each with some integers, and the moves between them.
struct HornSystem {
  static constexpr std::size_t outside = SIZE_MAX;
  struct Move {
    // From `outside` it starts a run, and to `outside` it reaches the goal.
    std::size_t from = outside;
    std::size_t to = outside;
    Term condition;
    // For the variables of `to`.
    std::vector<Term> values;
  };
  // For each place, variables that stand for its state.
  std::vector<std::vector<Term>> places;
  std::vector<Move> moves;
};

// Asks Spacer whether the goal can be reached. `impossible` means that the plain solver has confirmed its invariant.
Possibility solve(Session& session, const HornSystem& system, std::uint64_t steps);

}  // namespace ruleproof::smt
