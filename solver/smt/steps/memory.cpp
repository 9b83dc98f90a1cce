// Stores as arrays: a stack of writes and merges, down to one that is unknown or holds constants.
#include <bit>

#include "solver/smt/steps/arithmetic.h"
#include "solver/smt/steps/army.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {

Army::Army(const Subject& of, Oracle& oracle, bool from_setup)
    : subject(of),
      terms(oracle.terms),
      oracle_(oracle),
      from_setup_(from_setup),
      named_(of.model.book.unit_types.size()),
      known_(named_.size()) {}

void Army::suppose(Term fact) {
  if (fact != always && supposed_.insert(fact).second) facts_.push_back(fact);
}

Term Army::reading(AmbiguityId id) {
  if (subject.readings[id.index] != Scenario::open) return terms.constant(subject.readings[id.index]);
  const typed::Book& book = subject.model.book;
  const auto last = static_cast<Value>(book.enums[book.ambiguities[id].readings].values.size()) - 1;
  if (!readings_.contains(id)) readings_.emplace(id, spelt({0, last}, unknown_digits({0, last})));
  return readings_.at(id);
}

Army::Array Army::add(Layer layer) {
  layers_.push_back(std::move(layer));
  return static_cast<Array>(layers_.size() - 1);
}

Army::Array Army::array_of(const State& state, flow::StoreId store) {
  if (const auto found = state.find(store); found != state.end()) return found->second;
  if (const auto found = first_.find(store); found != first_.end()) return found->second;
  Layer layer{.store = store};
  if (from_setup_ && subject.graph.stores[store].role == flow::Store::Role::variable) {
    const typed::Variable& variable = subject.model.book.variables[VariableId(store.index)];
    if (!variable.starts.empty()) {
      layer.kind = Layer::Kind::listed;
    } else if (variable.initial) {
      layer = {.kind = Layer::Kind::filled, .store = store, .value = terms.constant(*variable.initial)};
    }
  }
  return first_[store] = add(std::move(layer));
}

// The key is the offset plus 1, which for a plain field is the unit itself.
Term Army::read(const State& state, flow::StoreId store, Term offset) {
  return read(array_of(state, store), calculate(terms, flow::Op::add, offset, always));
}

void Army::write(State& state, flow::StoreId store, Term offset, Term value) {
  const Array before = array_of(state, store);
  const Term key = calculate(terms, flow::Op::add, offset, always);
  state[store] = add({Layer::Kind::written, store, key, value, before});
  const std::vector<flow::Axis>& axes = subject.graph.stores[store].axes;
  if (axes.size() == 1 && axes[0].unit) writes_.emplace_back(store, key);
}

void Army::fill_with_zeros(State& state, flow::StoreId store) {
  state[store] = add({.kind = Layer::Kind::filled, .store = store, .value = never});
}

void Army::forget(State& state, flow::StoreId store) { state[store] = add({.store = store}); }

Army::State Army::merged(Term is_first, const State& first, const State& second) {
  State both = first;
  both.insert(second.begin(), second.end());
  for (auto& [store, array] : both) {
    const Array a = array_of(first, store);
    const Array b = array_of(second, store);
    array = a == b ? a : add({.kind = Layer::Kind::merged, .store = store, .when = is_first, .first = a, .second = b});
  }
  return both;
}

Term Army::read(Array array, Term key) {
  Layer& layer = layers_[array];
  if (layer.kind == Layer::Kind::filled) return layer.value;
  for (const auto& [known, value] : layer.reads) {
    if (known == key) return value;
  }
  Term value;
  if (layer.kind == Layer::Kind::unknown) {
    value = read_unknown(array, key);
  } else if (layer.kind == Layer::Kind::listed) {
    const std::vector<Value>& starts = subject.model.book.variables[VariableId(layer.store.index)].starts;
    value = look_up(terms, starts, calculate(terms, flow::Op::subtract, key, always));
  } else if (layer.kind == Layer::Kind::written) {
    const Term same = terms.equal(key, layer.when);
    value = same == always ? layer.value : terms.pick(same, layer.value, read(layer.first, key));
  } else {
    const Term first = read(layer.first, key);
    value = terms.pick(layer.when, first, read(layer.second, key));
  }
  layer.reads.emplace_back(key, value);
  return value;
}

// One of a few values is spelt in flags, each of which halves the range. Any other is its own one digit.
std::vector<Term> Army::unknown_digits(Interval range) {
  if (range.size() > options::spelt) return {unknown(range)};
  std::vector<Term> digits(std::bit_width(range.size() - 1));
  for (Term& digit : digits) digit = unknown({0, 1});
  return digits;
}

Term Army::spelt(Interval range, std::span<const Term> digits) {
  if (range.size() > options::spelt) return digits[0];
  if (range.single()) return terms.constant(range.lo);
  const Value middle = range.lo + (range.hi - range.lo) / 2;
  const Term high = spelt({middle + 1, range.hi}, digits.subspan(1));
  return terms.pick(digits[0], high, spelt({range.lo, middle}, digits.subspan(1)));
}

// A store that holds units holds ones that exist. A local that was never written is taken to hold its least value.
Term Army::read_unknown(Array array, Term key) {
  Layer& layer = layers_[array];
  const flow::Store& store = subject.graph.stores[layer.store];
  const std::vector<Term> own = unknown_digits(store.range);
  std::vector<Term> digits = own;
  for (std::size_t earlier = layer.digits.size(); earlier-- > 0;) {
    const Term same = terms.equal(key, layer.reads[earlier].first);
    for (std::size_t i = 0; i < digits.size(); ++i) digits[i] = terms.pick(same, layer.digits[earlier][i], digits[i]);
  }
  if (store.type.unit)
    suppose(
        terms.at_most(spelt(store.range, own), terms.greatest(count(store.type.unit), terms.constant(store.range.lo))));
  layer.digits.push_back(own);
  return spelt(store.range, digits);
}

}  // namespace ruleproof::steps
