// The budget of one call, counted in steps so that it runs out at the same point on every machine.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "platform/control.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {

// Thrown when the steps, the time or the memory are spent. What was settled before still holds.
struct Exhausted {};

class Work {
 public:
  Work(std::uint64_t budget, Control& control) : limit_(budget), control_(control) {}

  // The clock ended a query before its steps ran out, so a faster machine may get further.
  std::atomic<bool> timed_out = false;

  Control& control() const { return control_; }
  std::uint64_t spent() const { return spent_; }
  std::uint64_t left() const { return limit_ - std::min(limit_, spent_); }

  // For work that is already done.
  void charge(std::uint64_t steps) { spent_ += steps; }
  void spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ > limit_) throw Exhausted{};
    if (spent_ < next_look_) return;
    if (control_.stopped()) throw Exhausted{};
    next_look_ = spent_ + options::steps_between_looks;
  }

  // Runs `job` on at most so many of the steps that are left. Returns whether it finished.
  template <class Job>
  bool within(std::uint64_t steps, const Job& job) {
    const std::uint64_t outer = limit_;
    limit_ = spent_ + std::min(steps, left());
    bool finished = true;
    try {
      job();
    } catch (const Exhausted&) {
      finished = false;
    }
    limit_ = outer;
    return finished;
  }

 private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
  Control& control_;
};

}  // namespace ruleproof::smt
