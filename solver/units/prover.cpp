#include "solver/units/prover.h"

#include <numeric>

#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "solver/units/options.h"
#include "solver/units/situation.h"

namespace ruleproof::units {
namespace {

std::size_t total(const Followed& followed) { return std::reduce(followed.begin(), followed.end()); }

// What some nodes read on the way to a probe.
struct Reading {
  std::set<UnitTypeId> types;
  std::set<flow::StoreId> numbers;
};

std::set<flow::StoreId> stores_read_by(const Subject& subject, const std::vector<flow::NodeId>& nodes,
                                       flow::ProbeId probe) {
  const flow::Graph& graph = subject.graph;
  flow::Gatherer<flow::StoreId> gatherer(graph, [&](const flow::Expr& expr, std::set<flow::StoreId>& found) {
    if (expr.op == flow::Op::load) found.insert(subject.original_of(expr.id<flow::StoreId>()));
    return expr.op != flow::Op::attempt || !expr.notes || subject.notes(expr.args[0], probe);
  });
  std::set<flow::StoreId> stores;
  for (const flow::NodeId node : nodes) {
    for (const flow::ExprId expr : flow::expressions(graph.nodes[node])) {
      if (!probe || !std::holds_alternative<flow::Effect>(graph.nodes[node].what)) {
        gatherer.gather(expr, stores);
        continue;
      }
      for (const flow::ExprId part : subject.parts_noting(expr, probe)) gatherer.gather(part, stores);
    }
  }
  return stores;
}

// The earliest node, if any is near, that assigns a number on which the probe hangs at this one: by way of locals, or
// as the passes of the loop around a choice.
flow::NodeId first_count(const Subject& subject, flow::EntryId entry, flow::NodeId node, flow::ProbeId probe) {
  const flow::Graph& graph = subject.graph;
  std::set<flow::StoreId> wanted = stores_read_by(subject, {node}, probe);
  if (const Subject::Loop* loop = subject.loop_around(node);
      loop != nullptr && graph.probes[probe].kind == Kind::dead_end)
    wanted.merge(stores_read_by(subject, {graph.nodes[loop->head].next}, {}));
  const auto is_other = [&](flow::StoreId id) {
    return graph.stores[id].role != flow::Store::Role::local || !is_number(graph.stores[id]);
  };
  std::erase_if(wanted, is_other);
  flow::NodeId first;
  for (flow::NodeId at = node;
       !wanted.empty() && graph.entries[entry].start < at && node.index - at.index < options::nodes_of_a_stretch;
       --at.index) {
    const auto* assign = std::get_if<flow::Assign>(&graph.nodes[at].what);
    if (assign == nullptr || !wanted.contains(assign->store)) continue;
    first = at;
    wanted.merge(stores_read_by(subject, {at}, {}));
    std::erase_if(wanted, is_other);
  }
  return first;
}

Reading read_by(const Subject& subject, const std::vector<flow::NodeId>& nodes, flow::ProbeId probe) {
  Reading reading;
  for (const flow::StoreId id : stores_read_by(subject, nodes, probe)) {
    const flow::Store& store = subject.graph.stores[id];
    reading.types.insert(store.type.unit);
    for (const flow::Axis& axis : store.axes) reading.types.insert(axis.unit);
    if (store.role == flow::Store::Role::variable && is_number(store)) reading.numbers.insert(id);
  }
  reading.types.erase(UnitTypeId());
  return reading;
}

// The fewest first.
std::vector<Followed> ways_to_follow(const std::set<UnitTypeId>& types, std::size_t type_count) {
  std::vector<Followed> ways{Followed(type_count)};
  for (const UnitTypeId type : types) {
    for (std::size_t i = 0; i < ways.size(); ++i) {
      Followed more = ways[i];
      if (++more[type.index] <= options::followed_of_a_type && total(more) <= options::followed_in_all)
        ways.push_back(std::move(more));
    }
  }
  std::ranges::stable_sort(ways, {}, total);
  return ways;
}

}  // namespace

Prover::Prover(const Subject& subject, smt::Work& work, std::uint64_t book_budget)
    : subject_(subject), work_(work), book_budget_(book_budget), checker_(subject, work), bounds_(subject, work) {}

Abstraction& Prover::abstraction(const View& view) {
  const auto is_hidden = [this, numbers = view.numbers](flow::StoreId id) {
    const flow::Store& store = subject_.graph.stores[subject_.original_of(id)];
    return store.role == flow::Store::Role::variable && is_number(store) && !numbers.contains(subject_.original_of(id));
  };
  return abstractions_.try_emplace(view, subject_, view.followed, work_, is_hidden).first->second;
}

Attempt Prover::prove(flow::EntryId entry, flow::ProbeId probe, Way way, const std::vector<flow::ProbeId>& lemmas) {
  Question question{entry, probe, way == Way::hard, {}, habits_[probe]};
  if (way == Way::with_lemmas) question.lemmas = lemmas;
  std::size_t edges = 0;
  for (const auto& one : abstractions_) edges += one.second.sets.diagram().children.size();
  if (edges > options::edges_kept) abstractions_.clear();
  question.attempt.past_faults = question.lemmas.empty();
  allowance_ = book_budget_ / (question.hard ? options::parts_for_a_hard_try : options::parts_for_a_brief_try);
  const std::uint64_t before = work_.spent();
  work_.within(allowance_ * options::tries_for_a_probe, [&] { question.attempt.proved = settle(question); });
  question.attempt.steps = work_.spent() - before;
  return question.attempt;
}

// One invariant for all the nodes is the cheapest. Failing that, it need only take in those that no stretch settles.
// What keeps a choice from a dead end is nearly always just before it.
bool Prover::settle(Question& question) {
  const bool stretches_first = question.habits.loops || subject_.graph.probes[question.probe].kind == Kind::dead_end;
  std::vector<Cover> covers;
  for (const flow::NodeId node : subject_.sites(question.entry, question.probe)) {
    question.attempt.stuck_at = node;
    if ((stretches_first || first_count(subject_, question.entry, node, question.probe)) && by_stretch(question, node))
      continue;
    const std::optional<Cover> found = cover(node, question.probe, question.habits);
    if (!found && !by_stretch(question, node)) return false;
    if (found && found->set != no_state) covers.push_back(*found);
    if (can_fail(node)) question.attempt.past_faults = false;
  }
  if (!covers.empty()) question.attempt.stuck_at = covers.front().node;
  if (by_invariants(question, covers)) return true;
  std::vector<Cover> left;
  std::ranges::copy_if(covers, std::back_inserter(left),
                       [&](const Cover& one) { return !by_stretch(question, one.node); });
  if (!left.empty()) question.attempt.stuck_at = left.front().node;
  return left.size() < covers.size() && by_invariants(question, left);
}

std::optional<Prover::Cover> Prover::cover(flow::NodeId node, flow::ProbeId probe, Habits& habits) {
  const Reading reading = read_by(subject_, {node}, probe);
  std::vector<Followed> ways = ways_to_follow(reading.types, subject_.model.book.unit_types.size());
  std::stable_partition(ways.begin(), ways.end(), [&](const Followed& way) { return way == habits.followed; });
  std::optional<Cover> found;
  work_.within(allowance_, [&] {
    for (std::size_t i = 0; i < ways.size() && !found; ++i) {
      const View view{ways[i], reading.numbers};
      const Set set = abstraction(view).reaching(node, probe);
      if (checker_.covers(node, probe, abstraction(view).sets.diagram(), view.followed, set)) found = {node, view, set};
    }
  });
  if (found && found->set != no_state) habits.followed = found->view.followed;
  return found;
}

bool Prover::by_invariants(Question& question, const std::vector<Cover>& covers) {
  std::map<View, std::vector<flow::NodeId>> groups;
  for (const Cover& one : covers) groups[one.view].push_back(one.node);
  return std::ranges::all_of(groups,
                             [&](const auto& group) { return by_invariant(question, group.first, group.second); });
}

// A search that fails tells what else might matter: the units and the numbers that its nodes read.
bool Prover::by_invariant(Question& question, const View& view, const std::vector<flow::NodeId>& nodes) {
  Method first = question.habits.method;
  std::optional<Failure> failure = search(question, view, nodes, first);
  if (failure && failure->too_hard && !std::exchange(first.bounded, true))
    failure = search(question, view, nodes, first);
  if (!failure) return true;
  if (failure->too_hard || !question.hard) return false;
  Reading reading = read_by(subject_, failure->relevant, {});
  std::vector<UnitTypeId> types(reading.types.begin(), reading.types.end());
  const std::set<UnitTypeId> at_probe = read_by(subject_, {nodes.front()}, question.probe).types;
  std::ranges::stable_sort(
      types, {}, [&](UnitTypeId type) { return std::pair(!at_probe.contains(type), view.followed[type.index]); });
  for (const UnitTypeId type : types) {
    const bool has_room =
        view.followed[type.index] < options::followed_of_a_type && total(view.followed) < options::followed_in_all;
    if (has_room && type != first.spare &&
        !search(question, view, nodes,
                {first.numbers, type, true, view.followed[type.index] == 0 && at_probe.contains(type)}))
      return true;
  }
  std::erase_if(reading.numbers,
                [&](flow::StoreId id) { return view.numbers.contains(id) || first.numbers.contains(id); });
  if (reading.numbers.empty()) return false;
  reading.numbers.insert(first.numbers.begin(), first.numbers.end());
  return !search(question, view, nodes, {reading.numbers, {}, true});
}

std::optional<Prover::Failure> Prover::search(Question& question, View view, const std::vector<flow::NodeId>& nodes,
                                              Method method) {
  const View covered = view;
  view.numbers.insert(method.numbers.begin(), method.numbers.end());
  if (method.spare) view.followed[method.spare.index] += method.one_more ? 2 : 1;
  Abstraction& seen = abstraction(view);
  std::optional<steps::Certificate> found;
  Failure failure{true};
  std::map<flow::NodeId, Set> goals;
  for (const flow::NodeId node : nodes) goals.emplace(node, seen.reaching(node, question.probe));
  work_.within(method.bounded ? allowance_ : options::steps_without_bounds, [&] {
    Backward backward(seen, question.entry, std::move(goals), question.lemmas, method.focus, method.spare,
                      method.bounded ? &bounds_ : nullptr);
    found = backward.search();
    method.focus = backward.focus();
    failure = {found.has_value(), backward.relevant()};
  });
  if (!found) return failure;
  bool confirmed = false;
  work_.within(2 * allowance_, [&] { confirmed = confirm(question, seen.sets.diagram(), *found, view == covered); });
  if (!confirmed) return failure;
  question.habits.method = std::move(method);
  if (question.habits.method.bounded ||
      std::ranges::any_of(failure.relevant, [&](flow::NodeId node) { return can_fail(node); }))
    question.attempt.past_faults = false;
  return std::nullopt;
}

// In the view of the covers, the goals are the very sets that have been checked as such.
bool Prover::confirm(const Question& question, const steps::Diagram& diagram, const steps::Certificate& found,
                     bool was_covered) {
  const auto is_covered = [&](const auto& goal) {
    return checker_.covers(goal.first, question.probe, diagram, found.followed, goal.second, found.spare);
  };
  const auto has_true_bounds = [&](const steps::Certificate& one) {
    return std::ranges::all_of(one.bounds, [&](const steps::Bounds* bounds) {
      return bounds_.confirm(checker_, question.entry, bounds->store);
    });
  };
  return (was_covered || std::ranges::all_of(found.goals, is_covered)) && has_true_bounds(found) &&
         std::ranges::all_of(found.rests_on, has_true_bounds) && checker_.confirms(diagram, found);
}

bool Prover::by_stretch(Question& question, flow::NodeId node) {
  const bool is_everywhere = subject_.sites(question.entry, question.probe).size() > options::sites_for_stretches;
  if (is_everywhere && !question.misses.empty()) return false;
  if (question.gave_up_stretches || question.misses.contains(node)) return false;
  const std::vector<steps::Stretch> all =
      steps::stretches_around(subject_, question.entry, node, options::nodes_of_a_stretch);
  std::vector<std::size_t> tries(std::begin(options::loops_of_a_stretch), std::end(options::loops_of_a_stretch));
  std::stable_partition(tries.begin(), tries.end(), [&](std::size_t loops) { return loops >= question.habits.loops; });
  if (question.misses.size() >= options::misses || !question.hard) tries.resize(1);
  std::vector<const steps::Stretch*> chosen;
  const flow::NodeId counted = first_count(subject_, question.entry, node, question.probe);
  const auto with_count =
      std::ranges::find_if(all, [&](const steps::Stretch& one) { return counted && one.first <= counted; });
  if (with_count != all.end()) chosen.push_back(&*with_count);
  for (const std::size_t loops : tries) {
    const auto longest = std::find_if(all.rbegin(), all.rend(), [&](const auto& one) { return one.loops <= loops; });
    if (longest != all.rend() && (with_count == all.end() || longest->first < with_count->first) &&
        std::ranges::count(chosen, &*longest) == 0)
      chosen.push_back(&*longest);
  }
  for (const steps::Stretch* longest : chosen) {
    bool ruled_out = false;
    const std::uint64_t before = work_.spent();
    work_.within(allowance_, [&] {
      ruled_out = checker_.rules_out(question.entry, *longest, node, question.probe, question.lemmas);
    });
    // A longer one would be harder still.
    question.gave_up_stretches = !ruled_out && work_.spent() - before >= allowance_;
    if (!ruled_out && work_.spent() - before > allowance_ / options::parts_of_a_hard_stretch) break;
    if (!ruled_out) continue;
    question.habits.loops = longest->loops;
    question.attempt.past_faults = false;
    return true;
  }
  question.misses.insert(node);
  return false;
}

bool Prover::can_fail(flow::NodeId node) const {
  const flow::Graph& graph = subject_.graph;
  const auto* choice = std::get_if<flow::Choice>(&graph.nodes[node].what);
  return (choice != nullptr && choice->dead_end) ||
         std::ranges::any_of(flow::expressions(graph.nodes[node]),
                             [&](flow::ExprId id) { return graph.exprs[id].fails; });
}

Doubt Prover::doubt(flow::EntryId entry, flow::ProbeId probe, flow::NodeId stuck_at) {
  allowance_ = book_budget_ / options::parts_for_a_brief_try;
  Doubt found = bare_doubt(subject_, entry, stuck_at);
  work_.within(allowance_, [&] {
    if (const std::optional<Cover> one = cover(stuck_at, probe, habits_[probe]))
      found = doubt_about(abstraction(one->view), entry, probe, stuck_at, one->set);
  });
  return found;
}

}  // namespace ruleproof::units
