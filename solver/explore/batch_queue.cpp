#include "solver/explore/batch_queue.h"

namespace ruleproof {

void BatchQueue::push() {
  const std::lock_guard lock(mutex_);
  slots_[end_++ % slots_.size()].is_made = false;
  // To wake a thread takes a good part of the time of a batch.
  if (!helpers_.empty() && end_ - untaken_ >= explore_options::batches_to_wake_for) pushed_.notify_one();
}

const BatchMoves& BatchQueue::first_moves(Stepper& stepper, Renumberer& renumberer) {
  Slot& slot = slots_[first_ % slots_.size()];
  std::unique_lock lock(mutex_);
  if (untaken_ == first_) {
    ++untaken_;
    is_own_ = true;
  }
  if (is_own_) {
    lock.unlock();
    make_moves(stepper, renumberer, slot.batch, own_moves_);
    return own_moves_;
  }
  while (!slot.is_made) untaken_ < end_ ? make_next(hands_.front(), lock) : made_.wait(lock);
  if (slot.failure) std::rethrow_exception(slot.failure);
  lock.unlock();
  Machine& machine = stepper.machine();
  std::erase_if(slot.moves.hits, [&](const auto& met) {
    machine.reach(met.first.probe, met.first.detail);
    return std::exchange(machine.new_hits, {}).empty();
  });
  return slot.moves;
}

void BatchQueue::advance() {
  Slot& slot = slots_[first_ % slots_.size()];
  Batch& batch = slot.batch;
  const StateMove reached = (is_own_ ? own_moves_ : slot.moves).reached;
  is_own_ = reached.state < batch.end;
  if (!is_own_) {
    ++first_;
    return;
  }
  const std::size_t words = batch.keys.size() / (batch.end - batch.from.state);
  const auto words_done = static_cast<std::ptrdiff_t>((reached.state - batch.from.state) * words);
  batch.keys.erase(batch.keys.begin(), batch.keys.begin() + words_done);
  batch.from = reached;
}

void BatchQueue::make_next(Hands& hands, std::unique_lock<std::mutex>& lock) {
  Slot& slot = slots_[untaken_++ % slots_.size()];
  lock.unlock();
  slot.failure = nullptr;
  try {
    make_moves(hands.stepper, hands.renumberer, slot.batch, slot.moves);
  } catch (...) {
    slot.failure = std::current_exception();
  }
  lock.lock();
  slot.is_made = true;
  made_.notify_one();
}

void BatchQueue::seek_help(const Stepper& stepper, const Renumberer& renumberer, unsigned jobs) {
  if (helpers_.size() == explore_options::most_helpers) return;
  while (hands_.size() < helpers_.size() + 2) hands_.push_back({stepper, renumberer});
  auto helper = help_if_a_job_is_free(jobs, [this, &hands = hands_.back()](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (pushed_.wait(lock, stop, [this] { return untaken_ < end_; }) && !stop.stop_requested())
      make_next(hands, lock);
  });
  if (helper) helpers_.push_back(std::move(*helper));
}

void BatchQueue::clear() {
  helpers_.clear();
  hands_.clear();
  first_ = untaken_ = end_ = 0;
  is_own_ = false;
}

}  // namespace ruleproof
