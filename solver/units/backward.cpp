#include "solver/units/backward.h"

#include <numeric>

#include "solver/units/options.h"

namespace ruleproof::units {

Backward::Backward(Abstraction& abstraction, flow::EntryId entry, std::map<flow::NodeId, Set> goals,
                   const std::vector<flow::ProbeId>& lemmas, Focus focus, UnitTypeId spare, KnownBounds* bounds)
    : abstraction_(abstraction),
      sets_(abstraction.sets),
      subject_(abstraction.subject),
      entry_(subject_.graph.entries[entry]),
      lemmas_(lemmas),
      bounds_(bounds),
      found_{.entry = entry, .followed = abstraction.followed, .goals = std::move(goals), .spare = spare},
      focus_(std::move(focus)) {
  if (spare) {
    spare_.emplace(abstraction, spare);
    for (auto& goal : found_.goals) goal.second = spare_->goal(goal.second);
  }
  for (const auto& goal : found_.goals) {
    for (const AtomId atom : sets_.support(goal.second)) {
      if (abstraction_.store_of(atom)) in_goals_.insert(original_of(atom));
    }
  }
}

// With a spare place, the states in which it is filled are the goals of a second pass.
std::optional<steps::Certificate> Backward::search() {
  for (std::size_t round = 0; round < options::rounds; ++round) {
    forgotten_.clear();
    deadline_ = abstraction_.spent() + options::steps_of_a_round * (round + 1) * (round + 1);
    if (spare_) found_.rests_on = {{found_.entry, found_.followed}};
    if (go_back(found_, entry_.start, entry_.last) &&
        (!spare_ || go_back(found_.rests_on[0], entry_.start, entry_.last))) {
      add_changes(found_);
      for (steps::Certificate& ground : found_.rests_on) add_changes(ground);
      return found_;
    }
    if (!widen_focus(options::stores_added + round)) break;
  }
  return std::nullopt;
}

void Backward::add_changes(steps::Certificate& pass) {
  for (const flow::NodeId node : flow::nodes_of(entry_)) {
    for (const flow::NodeId next : subject_.successors(node)) {
      if (!pass.relevant[position(node)] || pass.excluded[position(next)] == no_state) continue;
      const std::vector<Change>& changes = abstraction_.changes(node, next);
      if (changes.size() == 1) pass.changes.emplace(std::pair(node, next), changes.data());
    }
  }
}

Set Backward::at_start_of(const steps::Stretch& stretch) {
  go_back(found_, stretch.first, stretch.last);
  return found_.excluded[position(stretch.first)];
}

std::vector<flow::NodeId> Backward::relevant() const {
  std::vector<flow::NodeId> nodes;
  for (std::size_t i = 0; i < found_.relevant.size(); ++i) {
    const auto leans_on_it = [&](const steps::Certificate& pass) {
      return i < pass.relevant.size() && pass.relevant[i];
    };
    if (leans_on_it(found_) || std::ranges::any_of(found_.rests_on, leans_on_it))
      nodes.emplace_back(entry_.start.index + i);
  }
  return nodes;
}

// Taking the latest node first settles each loop before what comes ahead of it.
bool Backward::go_back(steps::Certificate& pass, flow::NodeId first, flow::NodeId last) {
  pass.excluded.assign(position(entry_.last) + 1, no_state);
  pass.relevant.assign(pass.excluded.size(), false);
  pass.lemmas.clear();
  pass.bounds.clear();
  std::set<flow::NodeId> pending;
  for (const auto& goal : pass.goals) pending.insert(goal.first);
  while (!pending.empty()) {
    const flow::NodeId node = pending.extract(std::prev(pending.end())).value();
    abstraction_.spend();
    if (abstraction_.spent() > deadline_ && !forgotten_.empty()) return false;
    Set set = before(pass, node);
    Set& known = pass.excluded[position(node)];
    if (subject_.end_of_loop(node)) set = in_focus(sets_.either(known, in_focus(within_bounds(pass, node, set))));
    if (std::exchange(known, set) == set) continue;
    for (const flow::NodeId earlier : subject_.predecessors(node)) {
      if (first <= earlier && earlier <= last) pending.insert(earlier);
    }
  }
  return abstraction_.at_setup(pass.excluded[0]) == no_state;
}

Set Backward::before(steps::Certificate& pass, flow::NodeId node) {
  const std::vector<flow::NodeId>& successors = subject_.successors(node);
  const bool branches = successors.size() > 1;
  const Set first = successors.empty() ? no_state : pass.excluded[position(successors[0])];
  const Set second = branches ? pass.excluded[position(successors[1])] : first;
  Set set = sets_.either(first, second);
  const auto is_mentioned = [&](flow::StoreId store) { return abstraction_.mentions(set, store); };
  const bool relevant =
      branches ? first != second && (std::min(first, second) != no_state || !is_in_idle_loop(pass, node, set))
               : std::ranges::any_of(flow::written_by(subject_.graph.nodes[node]), is_mentioned);
  pass.relevant[position(node)] = relevant;
  Spare::Parts all{relevant ? no_state : set};
  for (std::size_t i = 0; relevant && i < successors.size(); ++i) {
    const Set later = i == 0 ? first : second;
    if (later == no_state) continue;
    const Spare::Parts parts =
        pass.spare && spare_ ? spare_->split(node, successors[i], later, i == 0 ? second : first)
                             : Spare::Parts{abstraction_.before(abstraction_.changes(node, successors[i]), later)};
    all = {sets_.either(all.still_spare, parts.still_spare), sets_.either(all.filled, parts.filled),
           all.is_split || parts.is_split};
  }
  for (steps::Certificate& ground : pass.rests_on) {
    ground.goals.erase(node);
    if (all.is_split) ground.goals.emplace(node, all.filled);
  }
  set = with_lemmas(pass, node, all.still_spare);
  const auto goal = pass.goals.find(node);
  return goal == pass.goals.end() ? set : sets_.either(set, goal->second);
}

// In a loop that has no goal in it and changes no part of the set, every node will come to have that same set.
bool Backward::is_in_idle_loop(const steps::Certificate& pass, flow::NodeId node, Set set) {
  const Subject::Loop* loop = subject_.loop_around(node);
  if (loop == nullptr) return false;
  const auto goal = pass.goals.lower_bound(loop->head);
  return (goal == pass.goals.end() || subject_.end_of_loop(loop->head) < goal->first) &&
         std::ranges::none_of(sets_.support(set),
                              [&](AtomId atom) { return loop->writes.contains(abstraction_.store_of(atom)); });
}

// A lemma is used where it is about something that the set is about.
Set Backward::with_lemmas(steps::Certificate& pass, flow::NodeId node, Set set) {
  for (const flow::ProbeId lemma : lemmas_) {
    if (set == no_state || !subject_.notes(node, lemma)) continue;
    const Set holds = abstraction_.avoiding(node, lemma);
    const auto is_shared = [&](AtomId atom) {
      return sets_.atom(atom).kind == Atom::Kind::cell && std::ranges::binary_search(sets_.support(set), atom);
    };
    std::vector<flow::ProbeId>& used = pass.lemmas[node];
    if (std::ranges::count(used, lemma) == 0) {
      if (std::ranges::none_of(sets_.support(holds), is_shared) || sets_.without(set, holds) == no_state) continue;
      used.push_back(lemma);
    }
    set = sets_.both(set, holds);
  }
  return set;
}

Set Backward::within_bounds(steps::Certificate& pass, flow::NodeId head, Set set) {
  std::map<flow::StoreId, std::map<AtomId, std::vector<bool>>> allowed;
  for (const AtomId atom : bounds_ == nullptr ? std::vector<AtomId>() : sets_.support(set)) {
    if (sets_.atom(atom).kind != Atom::Kind::cell || !is_kept(atom)) continue;
    const std::uint64_t spent = abstraction_.spent();
    const steps::Bounds* bounds = bounds_->of(pass.entry, abstraction_.store_of(atom));
    if (deadline_ != UINT64_MAX) deadline_ += abstraction_.spent() - spent;
    if (bounds == nullptr || !bounds->values.contains(head)) continue;
    for (const Interval values : sets_.atom(atom).classes) {
      const auto overlaps = [&](Interval run) { return run.lo <= values.hi && values.lo <= run.hi; };
      allowed[bounds->store][atom].push_back(std::ranges::any_of(bounds->values.at(head), overlaps));
    }
  }
  for (const auto& [store, own] : allowed) {
    const Set simpler = sets_.simplified(set, own);
    const steps::Bounds* bounds = bounds_->of(pass.entry, store);
    if (std::exchange(set, simpler) != simpler && std::ranges::count(pass.bounds, bounds) == 0)
      pass.bounds.push_back(bounds);
  }
  return set;
}

Set Backward::in_focus(Set set) {
  while (true) {
    set = sets_.forgetting(set, [&](AtomId atom) {
      if (is_kept(atom)) return false;
      const flow::StoreId store = original_of(atom);
      if (!focus_.given_up.contains(store) && std::ranges::count(forgotten_, store) == 0) forgotten_.push_back(store);
      return true;
    });
    largest_seen_ = std::max(largest_seen_, sets_.size(set));
    if (focus_.largest == 0 || sets_.size(set) <= focus_.largest) return set;
    std::pair<std::pair<std::size_t, std::size_t>, flow::StoreId> worst;
    for (const auto& [atom, branching] : sets_.branching(set)) {
      if (!is_always_kept(atom) && worst.first < branching) worst = {branching, original_of(atom)};
    }
    if (!worst.second) return set;
    focus_.given_up.insert(worst.second);
  }
}

// Beside what the goals are about, the locals that name units or list them.
bool Backward::is_always_kept(AtomId atom) const {
  if (sets_.atom(atom).kind != Atom::Kind::cell) return true;
  const flow::Store& store = subject_.graph.stores[original_of(atom)];
  return in_goals_.contains(original_of(atom)) ||
         (store.role == flow::Store::Role::local && (store.type.unit || !store.axes.empty()));
}

bool Backward::is_kept(AtomId atom) const {
  return is_always_kept(atom) || (focus_.kept.contains(subject_.graph.stores[original_of(atom)].name) &&
                                  !focus_.given_up.contains(original_of(atom)));
}

// The stores that were forgotten nearest to the goals come first, and numbers last. A local stands for all of its name,
// since a step has new ones wherever it is run. Those that were given up are taken back if one more try is not enough.
bool Backward::widen_focus(std::size_t most) {
  const flow::Graph& graph = subject_.graph;
  const std::size_t units = std::max<std::size_t>(1, std::reduce(found_.followed.begin(), found_.followed.end()));
  if (focus_.largest == 0)
    focus_.largest = std::max(options::nodes_of_a_set * units * units, options::raise * largest_seen_);
  const auto is_small = [&](flow::StoreId store) { return !is_number(graph.stores[store]); };
  if (std::ranges::any_of(forgotten_, is_small)) std::erase_if(forgotten_, std::not_fn(is_small));
  std::set<std::string> names;
  for (const flow::StoreId store : forgotten_) {
    if (names.size() < most) names.insert(graph.stores[store].name);
  }
  focus_.kept.merge(names);
  const bool takes_back =
      !focus_.given_up.empty() && focus_.raises < options::raises && (had_given_up_ || forgotten_.empty());
  if (takes_back) {
    focus_.given_up.clear();
    focus_.largest *= options::raise;
    ++focus_.raises;
  }
  had_given_up_ = !focus_.given_up.empty();
  return takes_back || !forgotten_.empty();
}

}  // namespace ruleproof::units
