// Solves a chain by eliminating its states in order, without subtraction.
//
// Each row is rewritten in terms of later states alone. The chance that a state comes back to itself is never taken
// from 1: it is dropped, and the row is divided by the sum of all that is left (Grassmann, Taksar and Heyman's way).
// So only sums, products and quotients of positive numbers occur, and each value keeps its relative precision however
// rarely a loop is left.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "solver/odds/chain.h"

namespace ruleproof::odds {

template <class Number>
class Elimination {
 public:
  // `closed`: some states can never leave the chain.
  enum class EliminationStage : std::uint8_t { done, paused, closed, too_large };

  // The chain must last until `values` is called.
  void begin(const Chain<Number>& chain) {
    chain_ = &chain;
    rows_.clear();
    words_ = 0;
    sums_.resize(std::max(sums_.size(), chain.size()));
    holder_.assign(chain.size(), no_state);
  }

  // Goes on for about this much work.
  EliminationStage advance(std::uint64_t allowance, Meter& meter) {
    const std::uint64_t before = meter.spent();
    while (rows_.size() < chain_->size()) {
      if (meter.spent() - before > allowance) return EliminationStage::paused;
      if (!meter.fits(words_)) return EliminationStage::too_large;
      if (!eliminate(static_cast<State>(rows_.size()), meter)) return EliminationStage::closed;
    }
    return EliminationStage::done;
  }

  // Each in terms of later states alone.
  const Chain<Number>& rows() const { return rows_; }

  void values(std::vector<Number>& values, Meter& meter) const {
    values.resize(rows_.size());
    for (std::size_t state = rows_.size(); state-- > 0;) {
      Number value = rows_.gain[state];
      for (std::size_t edge = rows_.first[state]; edge < rows_.first[state + 1]; ++edge) {
        value += rows_.weight[edge] * values[rows_.to[edge]];
      }
      keep_above_zero(value);
      meter.spend(length(value));
      values[state] = value;
    }
  }

 private:
  void add(State state, State target, const Number& weight) {
    if (target == state) return;
    if (holder_[target] == state) {
      sums_[target] += weight;
      return;
    }
    holder_[target] = state;
    sums_[target] = weight;
    if (target > state) return later_.push_back(target);
    earlier_.push_back(target);
    std::push_heap(earlier_.begin(), earlier_.end(), std::greater<>());
  }

  bool eliminate(State state, Meter& meter) {
    Number gain = chain_->gain[state];
    Number leave = chain_->leave[state];
    later_.clear();
    for (std::size_t edge = chain_->first[state]; edge < chain_->first[state + 1]; ++edge) {
      add(state, chain_->to[edge], chain_->weight[edge]);
    }
    while (!earlier_.empty()) {
      std::pop_heap(earlier_.begin(), earlier_.end(), std::greater<>());
      const State via = earlier_.back();
      earlier_.pop_back();
      Number share = sums_[via];
      keep_above_zero(share);
      gain += share * rows_.gain[via];
      leave += share * rows_.leave[via];
      const std::size_t last = rows_.first[via + 1];
      for (std::size_t edge = rows_.first[via]; edge < last; ++edge)
        add(state, rows_.to[edge], share * rows_.weight[edge]);
      meter.spend((4 + last - rows_.first[via]) * length(share) / 2);
    }
    return keep(gain, leave);
  }

  bool keep(Number& gain, Number& leave) {
    Number total = leave;
    for (const State target : later_) total += sums_[target];
    if (total == 0) return false;
    const Number scale = 1 / total;
    const auto scaled = [&](Number& number) -> const Number& {
      number *= scale;
      keep_above_zero(number);
      words_ += length(number) + 1;
      return number;
    };
    for (const State target : later_) rows_.add_edge(target, scaled(sums_[target]));
    rows_.add_state(scaled(gain), scaled(leave));
    return true;
  }

  const Chain<Number>* chain_ = nullptr;
  Chain<Number> rows_;
  std::size_t words_ = 0;
  // The row being rewritten: `sums_[t]` counts only if `holder_[t]` is that row's state.
  std::vector<Number> sums_;
  std::vector<State> holder_;
  std::vector<State> earlier_;
  std::vector<State> later_;
};

}  // namespace ruleproof::odds
