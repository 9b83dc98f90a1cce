#include "solver/smt/steps/formulas.h"

namespace ruleproof::steps {

Term Formulas::of(Set set) {
  if (set == no_state || set == any_state) return set == no_state ? never : always;
  if (const auto found = known_.find(set); found != known_.end()) return found->second;
  army_.spend();
  const std::span<const Set> children = diagram_.children_of(set);
  const std::uint32_t atom = diagram_.tests[set].atom;
  // For each child but the last one's, the classes that lead to it.
  std::vector<std::pair<Set, Term>> branches;
  for (std::size_t first = 0, end = 0; first < children.size(); first = end) {
    while (end < children.size() && children[end] == children[first]) ++end;
    if (children[first] == children.back()) continue;
    const Term in_run = is_among(atom, first, end);
    const auto known = std::ranges::find(branches, children[first], &std::pair<Set, Term>::first);
    if (known == branches.end())
      branches.emplace_back(children[first], in_run);
    else
      known->second = terms_.either(known->second, in_run);
  }
  Term formula = of(children.back());
  for (const auto& [child, when] : branches) {
    if (when != never) formula = terms_.pick(when, of(child), formula);
  }
  return known_[set] = formula;
}

Term Formulas::value(const Atom& atom) {
  const flow::StoreId store(atom.id);
  if (atom.kind == Atom::Kind::reading) return army_.reading(AmbiguityId(atom.id));
  if (atom.kind == Atom::Kind::present) return terms_.less(never, places_.at(atom.id).at(atom.offset));
  const UnitTypeId type = army_.subject.graph.stores[store].type.unit;
  if (atom.kind == Atom::Kind::passed) {
    const Term unit = places_.at(type.index).at(atom.offset);
    const Term is_earlier = terms_.less(unit, army_.read(state_, store, never));
    return terms_.both(terms_.less(never, unit), is_earlier);
  }
  const Term held = army_.read(state_, store, offset(store, atom.offset));
  return type ? place_of(held, places_[type.index]) : held;
}

Term Formulas::is_among(std::uint32_t id, std::size_t first, std::size_t end) {
  std::vector<Term>& before = befores_[id];
  if (before.empty()) {
    const Atom& atom = diagram_.atoms[id];
    const Term answer = value(atom);
    before.push_back(never);
    for (std::size_t i = 0; i + 1 < atom.classes.size(); ++i)
      before.push_back(terms_.at_most(answer, terms_.constant(atom.classes[i].hi)));
    before.push_back(always);
  }
  return terms_.both(terms_.negation(before.at(first)), before.at(end));
}

Term Formulas::offset(flow::StoreId store, std::size_t as_if_first) {
  const std::vector<flow::Axis>& axes = army_.subject.graph.stores[store].axes;
  Term offset = never;
  Value stride = 1;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    const std::size_t index = as_if_first % axis->size;
    as_if_first /= axis->size;
    const Term position = axis->unit ? terms_.subtract(places_[axis->unit.index].at(index), always)
                                     : terms_.constant(static_cast<Value>(index));
    offset = terms_.add(terms_.multiply(position, terms_.constant(stride)), offset);
    stride *= static_cast<Value>(axis->size);
  }
  return offset;
}

Term Formulas::place_of(Term unit, const std::vector<Term>& places) {
  Term place = terms_.constant(static_cast<Value>(places.size()) + 1);
  for (std::size_t i = places.size(); i-- > 0;) {
    const Term is_there = terms_.equal(unit, places[i]);
    place = terms_.pick(is_there, terms_.constant(static_cast<Value>(i) + 1), place);
  }
  return terms_.pick(terms_.is(unit, 0), never, place);
}

Term well_filled(Army& army, const Roster& places) {
  smt::Terms& terms = army.terms;
  Term all = always;
  for (std::size_t type = 0; type < places.size(); ++type) {
    for (std::size_t i = 0; i < places[type].size(); ++i) {
      const Term unit = places[type][i];
      if (unit == never) continue;
      all = terms.both(all, terms.between(never, unit, army.count(UnitTypeId(type))));
      for (std::size_t j = 0; j < i; ++j) {
        const Term is_shared = terms.equal(unit, places[type][j]);
        all = terms.both(all, terms.implies(is_shared, terms.is(unit, 0)));
      }
    }
  }
  return all;
}

Term any_unit(Army& army, UnitTypeId type) {
  return army.unknown({0, army.subject.graph.stores[army.subject.count_of(type)].range.hi});
}

Roster any_places(Army& army, const Followed& followed) {
  Roster places(followed.size());
  for (std::size_t type = 0; type < places.size(); ++type) {
    for (std::size_t i = 0; i < followed[type]; ++i) places[type].push_back(any_unit(army, UnitTypeId(type)));
  }
  army.suppose(well_filled(army, places));
  return places;
}

}  // namespace ruleproof::steps
