// The atoms of a state, and their order.
#include "solver/units/abstraction.h"

#include "model/typing/cells.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

std::vector<Interval> each_of(Interval range) {
  std::vector<Interval> all;
  for (std::uint64_t i = 0; i < range.size(); ++i)
    all.push_back({range.lo + static_cast<Value>(i), range.lo + static_cast<Value>(i)});
  return all;
}

// The indexes of a cell, from the last.
template <class Visit>
void for_each_index(const flow::Store& store, std::size_t offset, const Visit& visit) {
  for (auto axis = store.axes.rbegin(); axis != store.axes.rend(); ++axis) {
    visit(*axis, offset % axis->size);
    offset /= axis->size;
  }
}

}  // namespace

bool is_number(const flow::Store& store) {
  return !store.type.unit && !store.type.enumeration && store.range.size() > options::values_of_a_small_store;
}

Abstraction::Abstraction(const Subject& of, Followed units, smt::Work& work, std::function<bool(flow::StoreId)> hidden)
    : subject(of), followed(std::move(units)), sets(work), graph_(of.graph), work_(work), hidden_(std::move(hidden)) {}

Interval Abstraction::strangers(UnitTypeId type) const {
  return {static_cast<Value>(followed[type.index]) + 1, graph_.stores[subject.count_of(type)].range.hi};
}

std::vector<Interval> Abstraction::classes_of(const flow::Store& store) const {
  const Interval range = store.range;
  if (store.type.unit) {
    std::vector<Interval> all = each_of({std::min<Value>(range.lo, 1), strangers(store.type.unit).lo - 1});
    all.push_back(strangers(store.type.unit));
    return all;
  }
  const bool named = store.type.kind == TypeKind::enumeration;
  const bool local = store.role == flow::Store::Role::local && !store.name.starts_with("old");
  if (range.size() <= (local && !named ? options::values_of_a_local : options::values_of_a_variable))
    return each_of(range);
  const Value first = range.contains(Interval{0, options::values_from_zero}) ? 0 : range.lo;
  std::vector<Interval> all = each_of({first, first + options::values_from_zero - 1});
  if (range.lo < first) all.insert(all.begin(), {range.lo, first - 1});
  all.push_back({first + options::values_from_zero, range.hi});
  return all;
}

// What names a unit comes first, then the rest that is about no unit, then the followed units one by one. A copy stands
// beside its original.
std::uint64_t Abstraction::rank_of(const Atom& atom) const {
  const auto rank = [](std::uint64_t tier, std::uint64_t unit, std::uint64_t store, std::uint64_t offset) {
    return tier << 60U | (unit & 0xFFFU) << 48U | (store & 0xFFFFFFU) << 24U | (offset & 0xFFFFFFU);
  };
  const auto unit_at = [](std::size_t type, std::size_t place) { return 1 + type * 8 + place; };
  if (atom.kind == Atom::Kind::reading) return rank(0, 0, atom.id, 0);
  if (atom.kind == Atom::Kind::present) return rank(4, unit_at(atom.id, atom.offset), 0, 0);
  const flow::Store& store = graph_.stores[flow::StoreId(atom.id)];
  if (atom.kind == Atom::Kind::passed) return rank(4, unit_at(store.type.unit.index, atom.offset), 0, 1);
  const flow::StoreId original = subject.original_of(flow::StoreId(atom.id));
  std::size_t unit = 0;
  for_each_index(store, atom.offset, [&](const flow::Axis& axis, std::size_t index) {
    if (axis.unit) unit = std::max(unit, unit_at(axis.unit.index, index));
  });
  const bool local = graph_.stores[original].role == flow::Store::Role::local;
  return rank(unit != 0 ? 4 : store.type.unit ? 1 : local ? 2 : 3, unit, original.index + 1, atom.offset);
}

AtomId Abstraction::atom(Atom::Kind kind, std::uint32_t id, std::size_t offset) {
  if (const auto found = atoms_.find({kind, id, offset}); found != atoms_.end()) return found->second;
  Atom made{kind, id, offset, each_of({0, 1})};
  if (kind == Atom::Kind::cell) made.classes = classes_of(graph_.stores[flow::StoreId(id)]);
  if (kind == Atom::Kind::reading) {
    const typed::Book& book = subject.model.book;
    made.classes =
        each_of({0, static_cast<Value>(book.enums[book.ambiguities[AmbiguityId(id)].readings].values.size()) - 1});
  }
  made.rank = rank_of(made);
  return atoms_[{kind, id, offset}] = sets.add(std::move(made));
}

bool Abstraction::is_about_stranger(flow::StoreId store, std::size_t offset) const {
  bool strange = false;
  for_each_index(graph_.stores[store], offset, [&](const flow::Axis& axis, std::size_t index) {
    strange = strange || (axis.unit && index >= followed[axis.unit.index]);
  });
  return strange;
}

std::optional<AtomId> Abstraction::cell(flow::StoreId store, std::size_t offset) {
  if (offset >= graph_.stores[store].size || is_about_stranger(store, offset) || (hidden_ && hidden_(store)))
    return std::nullopt;
  return atom(Atom::Kind::cell, store.index, offset);
}

std::vector<std::size_t> Abstraction::followed_cells(flow::StoreId store) const {
  std::vector<std::size_t> offsets{0};
  for (const flow::Axis& axis : graph_.stores[store].axes) {
    const std::size_t indexes = axis.unit ? followed[axis.unit.index] : axis.size;
    if (offsets.size() * indexes > options::cells_copied) return {};
    std::vector<std::size_t> longer;
    for (const std::size_t offset : offsets) {
      for (std::size_t index = 0; index < indexes; ++index) longer.push_back(offset * axis.size + index);
    }
    offsets = std::move(longer);
  }
  return offsets;
}

AtomId Abstraction::presence(UnitTypeId type, std::size_t place) {
  return atom(Atom::Kind::present, type.index, place);
}

flow::StoreId Abstraction::store_of(AtomId id) const {
  const Atom& one = sets.atom(id);
  return one.kind == Atom::Kind::cell || one.kind == Atom::Kind::passed ? flow::StoreId(one.id) : flow::StoreId();
}

bool Abstraction::is_about(AtomId id, UnitTypeId type, std::size_t place) const {
  const Atom& one = sets.atom(id);
  if (one.kind == Atom::Kind::reading) return false;
  if (one.kind == Atom::Kind::present) return one.id == type.index && one.offset == place;
  const flow::Store& store = graph_.stores[flow::StoreId(one.id)];
  if (one.kind == Atom::Kind::passed) return store.type.unit == type && one.offset == place;
  bool about = false;
  for_each_index(store, one.offset, [&](const flow::Axis& axis, std::size_t index) {
    about = about || (axis.unit == type && index == place);
  });
  return about;
}

bool Abstraction::mentions(Set set, flow::StoreId store) {
  return std::ranges::any_of(sets.support(set), [&](AtomId id) { return store_of(id) == store; });
}

Set Abstraction::first_values(AtomId id) {
  const flow::StoreId store = store_of(id);
  if (!store || graph_.stores[store].role == flow::Store::Role::local) return any_state;
  const bool is_count = graph_.stores[store].role == flow::Store::Role::count;
  std::optional<Value> initial;
  if (!is_count && subject.model.book.variables[VariableId(store.index)].initial)
    initial = start_of(subject.model.book.variables[VariableId(store.index)], sets.atom(id).offset);
  const UnitTypeId refers = graph_.stores[store].type.unit;
  Set allowed = no_state;
  for (const Case& one : held_by(id)) {
    if (initial && !one.values.contains(*initial)) continue;
    const bool is_followed = refers && one.values.lo > 0 && one.values.single();
    const Set exists = is_followed ? present(refers, static_cast<std::size_t>(one.values.lo) - 1) : any_state;
    allowed = sets.either(allowed, sets.both(one.when, exists));
  }
  return allowed;
}

Set Abstraction::at_setup(Set set) {
  for (const AtomId id : std::vector(sets.support(set))) set = sets.both(set, first_values(id));
  return set;
}

}  // namespace ruleproof::units
