// Take any run, and any way to fill the places. If the set-up leads to no excluded state, and no step leads to one from
// a state that is not, then by induction the run is never in one, nor in a goal. As the places were filled in any way,
// it then never reaches a probe that the goals cover.
//
// A spare place is filled anew at each step: with a unit that keeps the state outside the set, as the induction has it.
// For the step to fail, the next state must be inside its set with that unit and with any other that is tried.
#include "solver/smt/steps/checker.h"

#include <numeric>
#include <unordered_set>

#include "solver/smt/steps/formulas.h"
#include "solver/smt/steps/inclusion.h"
#include "solver/smt/steps/meaning.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {
namespace {

// Some ways to fill as many places as these units can.
std::vector<Roster> fillings(const Roster& units, const Followed& followed) {
  std::vector<Roster> all;
  Roster places(followed.size());
  const std::function<void(std::size_t, std::size_t)> fill = [&](std::size_t type, std::size_t next) {
    if (all.size() == options::fillings) return;
    if (type == places.size()) return all.push_back(places);
    std::vector<Term>& own = places[type];
    const std::size_t filled = own.size();
    if (filled == std::min(followed[type], units[type].size())) {
      own.resize(followed[type], never);
      fill(type + 1, 0);
      return own.resize(filled);
    }
    for (; next < units[type].size(); ++next) {
      own.push_back(units[type][next]);
      fill(type, next + 1);
      own.pop_back();
    }
  };
  fill(0, 0);
  return all;
}

// The store whose writing changes the atom, if any.
flow::StoreId store_of(const Atom& atom) {
  return atom.kind == Atom::Kind::cell || atom.kind == Atom::Kind::passed ? flow::StoreId(atom.id) : flow::StoreId();
}

}  // namespace

class Checker::StepCheck {
 public:
  StepCheck(Checker& checker, const Diagram& diagram, const Certificate& certificate)
      : checker_(checker),
        subject_(checker.subject_),
        diagram_(diagram),
        certificate_(certificate),
        steps_(checker.steps_of(certificate.entry)),
        start_(subject_.graph.entries[certificate.entry].start),
        work_(checker.work_),
        inclusion_(diagram, work_) {}

  // Z3 takes a step as a whole if the sets are small.
  bool holds(flow::NodeId first) {
    const std::vector<flow::NodeId>& nodes = steps_.at(first);
    const auto holds_alone = [&](const flow::NodeId& node) {
      return is_plain({&node, 1}) || follows_by_bounds(node) || follows_by_changes(node) ||
             follows({&node, 1}, options::steps_of_a_question);
    };
    const auto is_small = [&] {
      return certificate_.changes.empty() || support(excluded(first)).nodes <= options::small_set;
    };
    return is_plain(nodes) || (is_small() && follows(nodes, options::steps_of_a_step)) ||
           std::ranges::all_of(nodes, holds_alone);
  }

 private:
  // Nodes, of which each but the first can only be reached from the earlier ones.
  using Nodes = std::span<const flow::NodeId>;
  static bool leaves(Nodes nodes, flow::NodeId next) {
    return !std::binary_search(nodes.begin() + 1, nodes.end(), next);
  }

  // Nothing is to be shown, or only that parts of the excluded set stay excluded, of which the nodes write nothing.
  bool is_plain(Nodes nodes) {
    const flow::NodeId first = nodes.front();
    const Set supposed = first == start_ ? no_state : excluded(first);
    if (supposed == any_state) return true;
    if (shows_bounds_at(first)) return false;
    std::set<flow::StoreId> written;
    const auto stays = [&](Set set) {
      const auto is_written = [&](flow::StoreId store) { return written.contains(store); };
      return set == no_state ||
             (std::ranges::none_of(support(set).stores, is_written) && inclusion_.holds(any_state, set, supposed));
    };
    for (const flow::NodeId node : nodes) {
      if (!stays(goal(node)) || changes_watched(node)) return false;
      for (const flow::StoreId store : flow::written_by(subject_.graph.nodes[node])) written.insert(store);
      for (const flow::NodeId next : subject_.successors(node)) {
        if (leaves(nodes, next) && !stays(excluded(next))) return false;
      }
    }
    return true;
  }

  // A mark does nothing, so the next set need only lie within its own as far as the bounds reach.
  bool follows_by_bounds(flow::NodeId node) {
    const flow::Node& at = subject_.graph.nodes[node];
    if (!std::holds_alternative<flow::Mark>(at.what) || node == start_ || certificate_.shows || goal(node) != no_state)
      return false;
    AtomFacts facts;
    for (const Set set : {excluded(node), excluded(at.next)}) {
      for (const std::uint32_t atom : support(set).atoms) facts.emplace(atom, facts_of(diagram_.atoms[atom], node));
    }
    return Inclusion(diagram_, work_, nullptr, std::move(facts)).holds(any_state, excluded(at.next), excluded(node));
  }

  // The bit of a place, or 0 if there are too many for it to have one.
  std::uint32_t bit_of(UnitTypeId type, std::size_t place) const {
    const auto& counts = certificate_.followed;
    const std::size_t position = std::reduce(counts.begin(), counts.begin() + type.index, place);
    return place < counts[type.index] && position < 32 ? 1U << position : 0;
  }

  std::vector<ClassFacts> facts_of(const Atom& atom, flow::NodeId node) const {
    std::vector<ClassFacts> facts(atom.classes.size());
    const bool is_flag = atom.classes == std::vector<Interval>{{0, 0}, {1, 1}};
    if (const std::uint32_t bit =
            atom.kind == Atom::Kind::present && is_flag ? bit_of(UnitTypeId(atom.id), atom.offset) : 0)
      facts = {{.ruled_out_by = bit}, {.fills = bit}};
    if (atom.kind != Atom::Kind::cell) return facts;
    const flow::Store& store = subject_.graph.stores[flow::StoreId(atom.id)];
    const UnitTypeId owner = store.axes.size() == 1 ? store.axes[0].unit : UnitTypeId();
    const std::uint32_t own_place = owner ? bit_of(owner, atom.offset) : 0;
    const auto bounds = std::ranges::find(certificate_.bounds, flow::StoreId(atom.id), &Bounds::store);
    const bool is_bounded = bounds != certificate_.bounds.end() && (*bounds)->values.contains(node) &&
                            (owner ? own_place != 0 : atom.offset < store.size);
    for (std::size_t which = 0; which < facts.size(); ++which) {
      const Value least = store.type.unit ? store.range.lo : INT64_MIN;
      Interval values{which == 0 ? least : atom.classes[which - 1].hi + 1,
                      which + 1 == facts.size() ? INT64_MAX : atom.classes[which].hi};
      if (store.type.unit && values.single() && values.lo > 0)
        facts[which].fills = bit_of(store.type.unit, static_cast<std::size_t>(values.lo) - 1);
      // The bounds are of numbers, and a place can hold any.
      if (store.type.unit && values.hi > 0) values = {std::min<Value>(values.lo, 1), INT64_MAX};
      const auto overlaps = [&](Interval run) { return run.lo <= values.hi && values.lo <= run.hi; };
      if (is_bounded && std::ranges::none_of((*bounds)->values.at(node), overlaps))
        facts[which].ruled_out_by = own_place;
    }
    return facts;
  }

  // Z3 says that the node does no more than its changes allow, and the rest is a matter of sets.
  bool follows_by_changes(flow::NodeId node) {
    const bool is_leant_on =
        std::ranges::any_of(certificate_.rests_on, [&](const auto& other) { return other.goals.contains(node); });
    const Set supposed = excluded(node);
    if (node == start_ || is_leant_on || certificate_.watched || certificate_.shows ||
        !inclusion_.holds(any_state, goal(node), supposed))
      return false;
    return std::ranges::all_of(subject_.successors(node), [&](flow::NodeId next) {
      if (excluded(next) == no_state) return true;
      const auto found = certificate_.changes.find({node, next});
      if (found == certificate_.changes.end()) return false;
      const Change& change = *found->second;
      // What is freed is asked about as it is afterwards, so nothing may ask about it as it was.
      const auto asks_of_freed = [&](Set set) {
        return std::ranges::any_of(change.freed,
                                   [&](flow::StoreId store) { return support(set).stores.contains(store); });
      };
      const auto keeps_out = [&](const Command& command) {
        if (change.after != any_state)
          return command == Command() && inclusion_.holds(change.after, excluded(next), supposed);
        return !asks_of_freed(command.when) &&
               (command.sets.empty()
                    ? inclusion_.holds(command.when, excluded(next), supposed)
                    : Inclusion(diagram_, work_, &command).holds(command.when, excluded(next), supposed));
      };
      std::set<std::uint32_t> asked = support(excluded(next)).atoms;
      for (const std::uint32_t atom : support(change.after).atoms) asked.insert(atom);
      return !asks_of_freed(supposed) && std::ranges::all_of(change.commands, keeps_out) &&
             checker_.allows(diagram_, certificate_.followed, {node, next}, change, asked);
    });
  }

  bool shows_bounds_at(flow::NodeId node) const {
    return certificate_.shows && certificate_.shows->values.contains(node);
  }

  bool follows(Nodes nodes, std::uint64_t steps) {
    const flow::NodeId first = nodes.front();
    Army army(subject_, checker_.oracle(), first == start_);
    Meaning meaning(army, *checker_.footprints_);
    smt::Terms& terms = army.terms;
    const Roster places = any_places(army, certificate_.followed);
    const Army::State at_first;
    const Term supposed = first == start_ ? never : Formulas(army, diagram_, places, at_first).of(excluded(first));
    // The ways in which the places have been filled so far. A state is in a set if it is so in each.
    std::vector<Roster> ways{places};
    Term breach = certificate_.shows ? terms.negation(is_bounded(army, *certificate_.shows, first, places)) : never;
    const auto must_avoid = [&](Set set, const Path& path) {
      Term is_in = Formulas(army, diagram_, places, path.state).of(set);
      if (is_in == supposed) return;
      for (std::size_t i = 1; i < ways.size(); ++i)
        is_in = terms.both(is_in, Formulas(army, diagram_, ways[i], path.state).of(set));
      breach = terms.either(breach, terms.both(path.guard, is_in));
    };
    std::map<flow::NodeId, Path> waiting{{first, {}}};
    while (!waiting.empty()) {
      const flow::NodeId node = waiting.begin()->first;
      Path path = std::move(waiting.extract(node).mapped());
      must_avoid(goal(node), path);
      if (const auto lemmas = certificate_.lemmas.find(node); lemmas != certificate_.lemmas.end()) {
        for (const flow::ProbeId lemma : lemmas->second) meaning.avoid(node, path, lemma);
      }
      army.lately_named.clear();
      const bool relevant = certificate_.relevant.at(node.index - start_.index);
      Meaning::Onward onwards = relevant ? meaning.after(node, path) : meaning.after_anything(node, path);
      const Term known = certificate_.spare ? known_of_its_units(army, node, path, ways) : always;
      for (auto& [next, onward] : onwards) {
        onward.guard = terms.both(onward.guard, known);
        if (changes_watched(node))
          breach = terms.either(breach, terms.both(onward.guard, unlisted_move(army, places, node, path, onward)));
        if (leaves(nodes, next)) {
          must_avoid(excluded(next), onward);
        } else if (const auto [earlier, added] = waiting.try_emplace(next, onward); !added) {
          meaning.join(earlier->second, onward);
        }
      }
    }
    if (breach == never) return true;
    for (const Roster& way : ways) army.try_on(way);
    for (const Bounds* bounds : certificate_.bounds) army.suppose(is_bounded(army, *bounds, first, places));
    return army.rules_out(terms.both(terms.negation(supposed), breach), steps);
  }

  // Of the followed units' cells, or of all in a store about no units. Those of an empty place are not bounded.
  Term is_bounded(Army& army, const Bounds& bounds, flow::NodeId node, const Roster& places) const {
    const auto values = bounds.values.find(node);
    if (values == bounds.values.end()) return always;
    smt::Terms& terms = army.terms;
    const std::vector<flow::Axis>& axes = subject_.graph.stores[bounds.store].axes;
    const UnitTypeId owner = axes.size() == 1 ? axes[0].unit : UnitTypeId();
    const std::size_t cells = owner ? places[owner.index].size() : subject_.graph.stores[bounds.store].size;
    Term all = always;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const Term unit = owner ? places[owner.index][cell] : terms.constant(static_cast<Value>(cell) + 1);
      const Term held = army.read({}, bounds.store, terms.subtract(unit, always));
      Term allowed = terms.is(unit, 0);
      for (const Interval run : values->second) allowed = terms.either(allowed, terms.within(held, run));
      all = terms.both(all, allowed);
    }
    return all;
  }

  Set excluded(flow::NodeId node) const { return certificate_.excluded.at(node.index - start_.index); }
  Set goal(flow::NodeId node) const {
    const auto found = certificate_.goals.find(node);
    return found == certificate_.goals.end() ? no_state : found->second;
  }

  // What the other certificate excludes at the node, with each unit that the node names in the spare place.
  Term known_of_its_units(Army& army, flow::NodeId node, const Path& path, std::vector<Roster>& ways) const {
    Term known = always;
    for (const Certificate& ground : certificate_.rests_on) {
      if (!ground.goals.contains(node)) continue;
      for (const auto& [type, unit] : std::vector(army.lately_named)) {
        if (type != certificate_.spare) continue;
        Roster way = ways[0];
        Term& place = way[type.index].back();
        place = unit;
        place = army.terms.pick(well_filled(army, way), unit, never);
        const Term is_in = Formulas(army, diagram_, way, path.state).of(ground.goals.at(node));
        known = army.terms.both(known, army.terms.negation(is_in));
        if (std::ranges::count(ways, way) == 0) ways.push_back(std::move(way));
      }
    }
    return known;
  }

  bool changes_watched(flow::NodeId node) const {
    if (!certificate_.watched) return false;
    const flow::StoreId store(diagram_.atoms[*certificate_.watched].id);
    return std::ranges::count(flow::written_by(subject_.graph.nodes[node]), store) > 0;
  }

  Term unlisted_move(Army& army, const Roster& places, flow::NodeId node, const Path& before, const Path& after) const {
    smt::Terms& terms = army.terms;
    const Atom& atom = diagram_.atoms[certificate_.watched.value_or(0)];
    const Term from = Formulas(army, diagram_, places, before.state).value(atom);
    const Term to = Formulas(army, diagram_, places, after.state).value(atom);
    Term listed = terms.equal(from, to);
    if (const auto moves = certificate_.moves.find(node); moves != certificate_.moves.end()) {
      for (const auto& [old_value, new_value] : moves->second) {
        const Term was = terms.is(from, old_value);
        listed = terms.either(listed, terms.both(was, terms.is(to, new_value)));
      }
    }
    return terms.negation(listed);
  }

  struct Support {
    std::set<std::uint32_t> atoms;
    std::set<flow::StoreId> stores;
    std::size_t nodes = 0;
  };

  const Support& support(Set set) {
    const auto [found, added] = supports_.try_emplace(set);
    std::unordered_set<Set> seen{no_state, any_state};
    for (std::vector<Set> pending{set}; added && !pending.empty();) {
      const Set next = pending.back();
      pending.pop_back();
      if (!seen.insert(next).second) continue;
      ++found->second.nodes;
      found->second.atoms.insert(diagram_.tests[next].atom);
      for (const Set child : diagram_.children_of(next)) pending.push_back(child);
    }
    if (!added) return found->second;
    work_.spend(found->second.nodes / 4);
    for (const std::uint32_t atom : found->second.atoms) found->second.stores.insert(store_of(diagram_.atoms[atom]));
    return found->second;
  }

  Checker& checker_;
  const Subject& subject_;
  const Diagram& diagram_;
  const Certificate& certificate_;
  const std::map<flow::NodeId, std::vector<flow::NodeId>>& steps_;
  flow::NodeId start_;
  smt::Work& work_;
  Inclusion inclusion_;
  std::map<Set, Support> supports_;
};

Checker::Checker(const Subject& subject, smt::Work& work)
    : subject_(subject), work_(work), footprints_(std::make_unique<Footprints>(subject.graph)) {}

Checker::~Checker() = default;

Oracle& Checker::oracle() {
  if (!oracle_ || oracle_->terms.size() > options::terms_kept) oracle_ = std::make_unique<Oracle>(work_);
  return *oracle_;
}

// A step begins at the start, at the head of each loop, and wherever the paths of two steps meet. So within one, edges
// only lead forward.
const Checker::Steps& Checker::steps_of(flow::EntryId entry) {
  if (const auto found = steps_.find(entry); found != steps_.end()) return found->second;
  const flow::NodeId start = subject_.graph.entries[entry].start;
  Steps steps;
  std::map<flow::NodeId, flow::NodeId> first_of;
  for (const flow::NodeId node : flow::nodes_of(subject_.graph.entries[entry])) {
    const std::vector<flow::NodeId>& before = subject_.predecessors(node);
    if (before.empty() && node != start) continue;
    const auto of_another_step = [&](flow::NodeId other) { return first_of.at(other) != first_of.at(before.front()); };
    const bool begins = node == start || subject_.end_of_loop(node) || std::ranges::any_of(before, of_another_step);
    const flow::NodeId first = begins ? node : first_of.at(before.front());
    first_of[node] = first;
    steps[first].push_back(node);
  }
  return steps_[entry] = std::move(steps);
}

bool Checker::covers(flow::NodeId node, flow::ProbeId probe, const Diagram& diagram, const Followed& followed, Set set,
                     UnitTypeId spare) {
  if (set == any_state) return true;
  try {
    Army army(subject_, oracle(), false);
    Meaning meaning(army, *footprints_);
    const Term reached = meaning.may_reach(node, {}, probe);
    const Army::State unchanged;
    Followed chosen = followed;
    if (spare) --chosen.at(spare.index);
    std::set<Roster> tried;
    const auto none_is_in_the_set = [&](const Roster& units) {
      for (Roster places : fillings(units, chosen)) {
        if (!tried.insert(places).second) continue;
        const Term is_well_filled = well_filled(army, places);
        if (spare) places[spare.index].push_back(any_unit(army, spare));
        const Term is_in = Formulas(army, diagram, places, unchanged).of(set);
        const Term is_out = army.terms.both(spare ? well_filled(army, places) : always, army.terms.negation(is_in));
        if (is_in != never) army.suppose(army.terms.implies(is_well_filled, is_out));
        if (spare) army.name(spare, places[spare.index].back(), is_well_filled);
      }
    };
    none_is_in_the_set(Roster(army.named()));
    return army.rules_out_in_rounds(reached, options::rounds, none_is_in_the_set);
  } catch (const NotUnderstood&) {
    return false;
  }
}

// A command has been done if its condition held, the atoms that it sets have their classes, and the others have kept
// theirs or are freed.
bool Checker::allows(const Diagram& diagram, const Followed& followed, Edge edge, const Change& change,
                     const std::set<std::uint32_t>& asked) {
  const std::vector<flow::StoreId> written = flow::written_by(subject_.graph.nodes[edge.first]);
  std::vector<std::uint32_t> atoms;
  std::ranges::copy_if(asked, std::back_inserter(atoms), [&](std::uint32_t atom) {
    const flow::StoreId store = store_of(diagram.atoms[atom]);
    return std::ranges::count(written, store) > 0 && std::ranges::count(change.freed, store) == 0;
  });
  std::vector<Change>& known = allowed_[{diagram.identity, followed, edge, atoms}];
  if (std::ranges::count(known, change) > 0) return true;

  Army army(subject_, oracle(), false);
  Meaning meaning(army, *footprints_);
  smt::Terms& terms = army.terms;
  const Roster places = any_places(army, followed);
  const Path start;
  Formulas before(army, diagram, places, start.state);
  Term breach = never;
  for (const auto& [next, path] : meaning.after(edge.first, start)) {
    if (next != edge.second) continue;
    Formulas after(army, diagram, places, path.state);
    Term done = never;
    for (const Command& command : change.commands) {
      Term fits = before.of(command.when);
      for (const auto& [atom, which] : command.sets) fits = terms.both(fits, after.is_among(atom, which, which + 1));
      for (const std::uint32_t atom : atoms) {
        if (std::ranges::any_of(command.sets, [&](const auto& set) { return set.first == atom; })) continue;
        const Term was = before.value(diagram.atoms[atom]);
        fits = terms.both(fits, terms.equal(was, after.value(diagram.atoms[atom])));
      }
      done = terms.either(done, fits);
    }
    breach = terms.either(breach, terms.both(path.guard, terms.negation(terms.both(done, after.of(change.after)))));
  }
  army.try_on(places);
  if (!army.rules_out(breach, options::steps_of_a_question)) return false;
  known.push_back(change);
  return true;
}

bool Checker::confirms(const Diagram& diagram, const Certificate& certificate) {
  const Steps& steps = steps_of(certificate.entry);
  if (subject_.end_of_loop(steps.begin()->first)) return false;
  if (certificate.shows) {
    const std::vector<flow::Axis>& axes = subject_.graph.stores[certificate.shows->store].axes;
    const auto is_not_followed = [&](const flow::Axis& axis) {
      return axis.unit && certificate.followed[axis.unit.index] == 0;
    };
    const auto begins_step = [&](const auto& bound) { return steps.contains(bound.first); };
    if (certificate.spare || std::ranges::any_of(axes, is_not_followed) ||
        !std::ranges::all_of(certificate.shows->values, begins_step))
      return false;
  }
  for (const Certificate& ground : certificate.rests_on) {
    const bool fits = ground.entry == certificate.entry && ground.followed == certificate.followed && !ground.spare;
    if (!fits || !confirms(diagram, ground)) return false;
  }
  StepCheck check(*this, diagram, certificate);
  try {
    return std::ranges::all_of(steps, [&](const auto& step) {
      work_.spend(1);
      return check.holds(step.first);
    });
  } catch (const NotUnderstood&) {
    return false;
  }
}

}  // namespace ruleproof::steps
