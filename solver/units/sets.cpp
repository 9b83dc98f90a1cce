#include "solver/units/sets.h"

#include <algorithm>
#include <utility>

namespace ruleproof::units {
namespace {

constexpr std::size_t first_slots = 1'024;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29U);
}

// A step is about as long as one of Z3's.
std::uint64_t steps_for(std::size_t children) { return 1 + children / 8; }

}  // namespace

Sets::Sets(smt::Work& work) : work_(work), table_(first_slots), memos_(first_slots) {}

AtomId Sets::add(Atom atom) {
  ranks_.push_back(atom.rank);
  widths_.push_back(atom.classes.size());
  diagram_.atoms.push_back(std::move(atom));
  return static_cast<AtomId>(ranks_.size() - 1);
}

Set Sets::where(AtomId atom, const std::function<bool(std::size_t)>& passes) {
  for (std::size_t which = 0; which < widths_[atom]; ++which) pending_.push_back(passes(which) ? any_state : no_state);
  return make(atom);
}

Set Sets::is(AtomId atom, std::size_t which) {
  return where(atom, [&](std::size_t other) { return other == which; });
}

std::size_t Sets::slot_for(AtomId atom, const Set* children) const {
  const std::size_t width = widths_[atom];
  std::uint64_t hash = mixed(1, atom);
  for (std::size_t i = 0; i < width; ++i) hash = mixed(hash, children[i]);
  for (std::size_t slot = hash & (table_.size() - 1);; slot = (slot + 1) & (table_.size() - 1)) {
    const steps::Diagram::Test test = diagram_.tests[table_[slot]];
    if (table_[slot] == no_state ||
        (test.atom == atom && std::equal(children, children + width, &diagram_.children[test.first_child])))
      return slot;
  }
}

Set Sets::make(AtomId atom) {
  const std::size_t from = pending_.size() - widths_[atom];
  const Set* children = &pending_[from];
  const Set* end = children + widths_[atom];
  Set made = *children;
  if (std::any_of(children, end, [&](Set other) { return other != *children; })) {
    Set& slot = table_[slot_for(atom, children)];
    if (slot == no_state) {
      slot = static_cast<Set>(diagram_.tests.size());
      diagram_.tests.push_back({atom, static_cast<std::uint32_t>(diagram_.children.size())});
      diagram_.children.insert(diagram_.children.end(), children, end);
    }
    made = slot;
  }
  pending_.resize(from);
  if (2 * diagram_.tests.size() > table_.size()) grow();
  return made;
}

void Sets::grow() {
  const std::size_t bytes = 2 * (table_.size() * (sizeof(Set) + sizeof(Memo)) + diagram_.children.size() * sizeof(Set));
  if (bytes > work_.control().task_memory()) {
    work_.control().memory_reached = true;
    throw smt::Exhausted{};
  }
  table_.assign(2 * table_.size(), no_state);
  for (Set set = any_state + 1; set < diagram_.tests.size(); ++set)
    table_[slot_for(diagram_.tests[set].atom, &diagram_.children[diagram_.tests[set].first_child])] = set;
  const std::vector<Memo> known = std::exchange(memos_, std::vector<Memo>(table_.size()));
  for (const Memo& one : known) memo(one.op, one.a, one.b) = one;
}

Sets::Memo& Sets::memo(Op op, Set a, Set b) {
  return memos_[mixed(mixed(static_cast<std::uint64_t>(op) << 32U, a), b) & (memos_.size() - 1)];
}

Set Sets::apply(Op op, Set a, Set b) {
  if (op == Op::without) {
    if (a == no_state || b == any_state || a == b) return no_state;
    if (b == no_state) return a;
  } else {
    if (b < a) std::swap(a, b);
    if (a == b) return a;
    if (a <= any_state) return (a == no_state) == (op == Op::both) ? a : b;
  }
  if (const Memo& known = memo(op, a, b); known.op == op && known.a == a && known.b == b) return known.result;
  const AtomId of_b = diagram_.tests[b].atom;
  const AtomId of_a = diagram_.tests[a].atom;
  const AtomId top = a != any_state && before(of_a, of_b) ? of_a : of_b;
  const bool splits_a = a != any_state && of_a == top;
  work_.spend(steps_for(widths_[top]));
  for (std::size_t which = 0; which < widths_[top]; ++which) {
    const Set part = apply(op, splits_a ? child(a, which) : a, of_b == top ? child(b, which) : b);
    pending_.push_back(part);
  }
  const Set result = make(top);
  memo(op, a, b) = {op, a, b, result};
  return result;
}

Set Sets::given(Set set, AtomId atom, std::size_t which) {
  if (set <= any_state) return set;
  const AtomId top = diagram_.tests[set].atom;
  if (top == atom) return child(set, which);
  if (before(atom, top)) return set;
  const auto op = static_cast<Op>(static_cast<std::size_t>(Op::first_given) + which);
  if (const Memo& known = memo(op, set, atom); known.op == op && known.a == set && known.b == atom) return known.result;
  work_.spend(steps_for(widths_[top]));
  for (std::size_t i = 0; i < widths_[top]; ++i) {
    const Set part = given(child(set, i), atom, which);
    pending_.push_back(part);
  }
  const Set result = make(top);
  memo(op, set, atom) = {op, set, atom, result};
  return result;
}

Set Sets::forgetting(Set set, const std::function<bool(AtomId)>& picked) {
  std::vector<AtomId> atoms = support(set);
  std::erase_if(atoms, [&](AtomId id) { return !picked(id); });
  if (atoms.empty()) return set;
  std::unordered_map<Set, Set> done;
  return forget(set, atoms, *std::ranges::max_element(atoms, [&](AtomId a, AtomId b) { return before(a, b); }), done);
}

Set Sets::forget(Set set, const std::vector<AtomId>& atoms, AtomId last, std::unordered_map<Set, Set>& done) {
  const AtomId top = diagram_.tests[set].atom;
  if (set <= any_state || before(last, top)) return set;
  if (const auto found = done.find(set); found != done.end()) return found->second;
  work_.spend(steps_for(widths_[top]));
  Set result = no_state;
  if (std::binary_search(atoms.begin(), atoms.end(), top)) {
    for (std::size_t i = 0; i < widths_[top] && result != any_state; ++i)
      result = either(result, forget(child(set, i), atoms, last, done));
  } else {
    for (std::size_t i = 0; i < widths_[top]; ++i) {
      const Set part = forget(child(set, i), atoms, last, done);
      pending_.push_back(part);
    }
    result = make(top);
  }
  return done[set] = result;
}

Set Sets::simplified(Set whole, const std::map<AtomId, std::vector<bool>>& allowed) {
  std::unordered_map<Set, Set> done{{no_state, no_state}, {any_state, any_state}};
  const std::function<Set(Set)> simplify = [&](Set set) {
    if (const auto found = done.find(set); found != done.end()) return found->second;
    const AtomId top = diagram_.tests[set].atom;
    const auto own = allowed.find(top);
    work_.spend(steps_for(widths_[top]));
    std::optional<Set> only;
    bool differ = false;
    for (std::size_t i = 0; i < widths_[top]; ++i) {
      const bool is_allowed = own == allowed.end() || own->second[i];
      const Set part = is_allowed ? simplify(child(set, i)) : no_state;
      pending_.push_back(part);
      differ = differ || (is_allowed && only.value_or(part) != part);
      if (is_allowed) only = part;
    }
    const Set made = make(top);
    return done[set] = differ ? made : only.value_or(no_state);
  };
  return allowed.empty() ? whole : simplify(whole);
}

std::vector<Set> Sets::nodes_of(Set set) {
  visits_.resize(diagram_.tests.size());
  ++walks_;
  std::vector<Set> nodes;
  const auto reach = [&](Set next) {
    if (next > any_state && std::exchange(visits_[next], walks_) != walks_) nodes.push_back(next);
  };
  reach(set);
  for (std::size_t next = 0; next < nodes.size();) {
    for (const Set other : diagram_.children_of(nodes[next++])) reach(other);
  }
  work_.spend(nodes.size() / 4);
  return nodes;
}

const Sets::Shape& Sets::shape(Set set) {
  if (const auto found = shapes_.find(set); found != shapes_.end()) return found->second;
  std::vector<AtomId> atoms = nodes_of(set);
  for (AtomId& node : atoms) node = diagram_.tests[node].atom;
  std::sort(atoms.begin(), atoms.end());
  return shapes_[set] = {{atoms.begin(), std::unique(atoms.begin(), atoms.end())}, atoms.size()};
}

std::map<AtomId, std::pair<std::size_t, std::size_t>> Sets::branching(Set set) {
  std::map<AtomId, std::pair<std::size_t, std::size_t>> all;
  for (const Set node : nodes_of(set)) {
    std::vector<Set> children(diagram_.children_of(node).begin(), diagram_.children_of(node).end());
    std::sort(children.begin(), children.end());
    auto& [widest, nodes] = all[diagram_.tests[node].atom];
    widest = std::max<std::size_t>(widest, std::unique(children.begin(), children.end()) - children.begin());
    ++nodes;
  }
  return all;
}

}  // namespace ruleproof::units
