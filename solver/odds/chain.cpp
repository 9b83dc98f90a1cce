// A large chain falls into components, which are solved sinks first. Elimination is quick where a component is thin,
// and iteration where it mixes well. Neither can be foreseen, so they take turns until one is done.
#include "solver/odds/chain.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "solver/odds/dissection.h"
#include "solver/odds/elimination.h"
#include "solver/odds/iteration.h"
#include "solver/odds/options.h"
#include "solver/odds/structure.h"

namespace ruleproof::odds {
namespace {

template <class Number>
class LargeChain {
 public:
  LargeChain(const Chain<Number>& chain, std::vector<Number>& values, LargeHint& hint, Meter& meter)
      : chain_(chain), values_(values), hint_(hint), meter_(meter), positions_(chain.size(), no_state) {}

  bool solve() {
    values_.resize(chain_.size());
    const Layers layers = layers_of(chain_.first, chain_.to);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      if (!solve_component(layers[layer])) return false;
    }
    return true;
  }

 private:
  using EliminationStage = typename Elimination<Number>::EliminationStage;

  // The chain of these states alone, in this order. All others that they lead to have their values.
  void extract(std::span<const State> states, Chain<Number>& part) {
    part.clear();
    for (std::size_t index = 0; index < states.size(); ++index) positions_[states[index]] = static_cast<State>(index);
    for (const State state : states) {
      Number gain = chain_.gain[state];
      Number leave = chain_.leave[state];
      for (std::size_t edge = chain_.first[state]; edge < chain_.first[state + 1]; ++edge) {
        if (const State target = chain_.to[edge]; positions_[target] != no_state) {
          part.add_edge(positions_[target], chain_.weight[edge]);
        } else {
          gain += chain_.weight[edge] * values_[target];
          leave += chain_.weight[edge];
        }
      }
      keep_above_zero(gain);
      part.add_state(gain, leave);
    }
    for (const State state : states) positions_[state] = no_state;
  }

  bool store(std::span<const State> states) {
    for (std::size_t index = 0; index < states.size(); ++index) values_[states[index]] = found_[index];
    return true;
  }

  bool solve_component(std::span<const State> states) {
    extract(states, part_);
    const auto is_zero = [](const Number& number) { return number == 0; };
    if (std::all_of(part_.leave.begin(), part_.leave.end(), is_zero)) return false;
    if (std::all_of(part_.gain.begin(), part_.gain.end(), is_zero)) {
      found_.assign(states.size(), Number(0));
      return store(states);
    }
    elimination_.begin(part_);
    if (elimination_.advance(
            odds_options::plain_elimination_per_edge * part_.to.size() + odds_options::plain_elimination_per_component,
            meter_) != EliminationStage::done)
      return race(states);
    elimination_.values(found_, meter_);
    return store(states);
  }

  bool race(std::span<const State> states) {
    // About what it costs to eliminate a square board of this size.
    const auto turn =
        static_cast<std::uint64_t>(std::max(odds_options::shortest_turn_per_edge, 4 * std::sqrt(part_.size()))) *
        part_.to.size();
    std::optional<Iteration> iteration;
    const auto iterate = [&] {
      if constexpr (is_exact<Number>) {
        return false;
      } else {
        if (!iteration) iteration.emplace(part_);
        return iteration->advance(turn, found_, meter_);
      }
    };
    const bool eliminate_first = std::exchange(hint_.elimination_won, false);
    if (!eliminate_first && iterate()) return store(states);
    std::vector<State> order = dissection_order(part_.first, part_.to, meter_);
    for (State& state : order) state = states[state];
    Chain<Number> dissected;
    extract(order, dissected);
    elimination_.begin(dissected);
    for (EliminationStage progress; (progress = elimination_.advance(turn, meter_)) != EliminationStage::done;) {
      if (progress == EliminationStage::too_large && is_exact<Number>) meter_.out_of_memory();
      if (iterate()) return store(states);
    }
    hint_.elimination_won = true;
    elimination_.values(found_, meter_);
    return store(order);
  }

  const Chain<Number>& chain_;
  std::vector<Number>& values_;
  LargeHint& hint_;
  Meter& meter_;
  std::vector<State> positions_;
  Chain<Number> part_;
  std::vector<Number> found_;
  Elimination<Number> elimination_;
};

}  // namespace

template <class Number>
bool solve_large(const Chain<Number>& chain, std::vector<Number>& values, LargeHint& hint, Meter& meter) {
  return LargeChain<Number>(chain, values, hint, meter).solve();
}

template bool solve_large(const Chain<Real>&, std::vector<Real>&, LargeHint&, Meter&);
template bool solve_large(const Chain<Fraction>&, std::vector<Fraction>&, LargeHint&, Meter&);

}  // namespace ruleproof::odds
