// The batches that a search has ahead of it, whose moves other threads may make while it looks up those of the first.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "platform/control.h"
#include "solver/explore/batch.h"
#include "solver/explore/options.h"

namespace ruleproof {

// What `first_moves` gives does not depend on who made them. The search's own stepper makes only moves that are then
// used, and in their order, so its machine has seen just the hits that the search has been told of.
class BatchQueue {
 public:
  bool empty() const { return first_ == end_; }
  bool full() const { return end_ - first_ == slots_.size(); }
  // Fill this in, and then push it.
  Batch& next() { return slots_[end_ % slots_.size()].batch; }
  void push();
  // They hold until `advance`, which goes on to the rest of the first batch, or else to the next.
  const BatchMoves& first_moves(Stepper& stepper, Renumberer& renumberer);
  void advance();

  // Takes on a thread if one of so many jobs is free.
  void seek_help(const Stepper& stepper, const Renumberer& renumberer, unsigned jobs);
  // Drops all batches, and the help.
  void clear();

 private:
  // Each thread keeps to its own cache lines.
  struct alignas(128) Slot {
    Batch batch;
    BatchMoves moves;
    bool is_made = false;
    std::exception_ptr failure;
  };
  struct alignas(128) Hands {
    Stepper stepper;
    Renumberer renumberer;
  };

  void make_next(Hands& hands, std::unique_lock<std::mutex>& lock);

  BatchMoves own_moves_;
  // Whether the first batch is the search's own to make.
  bool is_own_ = false;
  // The first are for the search itself, while it would otherwise wait for a helper.
  std::deque<Hands> hands_;
  // A ring. Batches are counted from the first ever, and somebody has begun those before `untaken_`.
  std::array<Slot, explore_options::batches_ahead> slots_;
  std::size_t first_ = 0;
  std::size_t untaken_ = 0;
  std::size_t end_ = 0;
  std::mutex mutex_;
  std::condition_variable_any pushed_;
  std::condition_variable made_;
  std::vector<std::jthread> helpers_;
};

}  // namespace ruleproof
