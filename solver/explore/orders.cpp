// Two orders are tried first: as written, and backwards. Then the order is left to a chooser who sees everything: if
// even that chooser cannot move the odds of any exit, no fixed order can. Only otherwise is every order tried.
//
// Triggers join those that wait, and then go last. Every choice among them is compared in its own right, so by
// induction on what is left to run, it is enough to put each first.
#include "solver/explore/orders.h"

#include <numeric>

#include "model/machine/dice.h"
#include "solver/explore/options.h"

namespace ruleproof {
namespace {

// State 0 of each graph stands for every run that never leaves the order, and state 1 is its beginning.
constexpr odds::State never_left = 0;
constexpr odds::State order_begins = 1;

// Most orders roll no dice and offer no choices, and need no solver.
std::optional<std::vector<odds::Chance>> without_branches(const odds::DecisionGraph& graph, std::size_t exits) {
  std::vector<odds::Chance> chances(exits);
  for (odds::State state = order_begins; state < graph.size(); ++state) {
    if (graph.edges(state).size() > 1) return std::nullopt;
    if (graph.edges(state).empty()) chances[graph.ending(state)] = {1, 1};
  }
  return chances;
}

ProgramOptions unwatched(const Stepper& stepper) {
  return {.watched = std::vector<bool>(stepper.model().graph.probes.size()), .stop_at_orders = true};
}

}  // namespace

OrderComparer::OrderComparer(const Stepper& stepper, Allowance allowance, Control& control)
    : stepper_(stepper.with(unwatched(stepper))), allowance_(allowance), control_(control) {}

void OrderComparer::fit(std::span<const Value> slots) {
  stepper_.fit(slots.first(stepper_.model().book.cell_count));
  key_.resize(stepper_.packer().words());
}

std::optional<OrderDifference> OrderComparer::compare(const flow::Order& order, const std::uint64_t* key) {
  order_ = &order;
  stepper_.order_stops = {order.end};
  start_.assign(key, key + key_.size());
  exits_.reset(key_.size());
  gave_up_ = false;
  if (!find_members()) return std::nullopt;
  Sequence sequence(members_.size());
  std::iota(sequence.begin(), sequence.end(), 0);
  const std::optional<Chances> as_written = chances_under(sequence);
  if (!as_written) return std::nullopt;
  const OrderDifference::TriedOrder first{sequence, *as_written};
  std::optional<OrderDifference> found = difference(first, {sequence.rbegin(), sequence.rend()});
  if (found || gave_up_ || sequence.size() == 2) return found;
  if (sequence.size() <= explore_options::most_members_left_free) {
    const auto is_fixed = [](odds::Chance chance) { return !odds::different_odds(chance, {chance.min, chance.min}); };
    const std::optional<Chances> free = chances_under({});
    if (!free || std::all_of(free->begin(), free->end(), is_fixed)) return std::nullopt;
  }
  // Putting each member first finds most differences long before a list of all orders would.
  for (std::size_t member = 1; member < sequence.size() && !found && !gave_up_; ++member) {
    Sequence rotated = sequence;
    std::rotate(rotated.begin(), rotated.begin() + static_cast<std::ptrdiff_t>(member), rotated.end());
    found = difference(first, rotated);
  }
  if (std::get<flow::Choice>(stepper_.model().graph.nodes[order.choice].what).of == flow::Choice::Of::trigger)
    return found;
  while (!found && !gave_up_ && std::next_permutation(sequence.begin(), sequence.end())) {
    found = difference(first, sequence);
  }
  return found;
}

// With fewer than two members, the run never stops at the order's own choice.
bool OrderComparer::find_members() {
  members_.clear();
  key_ = start_;
  std::size_t moves = stepper_.open(key_.data());
  while (stepper_.packer().node_of(key_.data()) != order_->choice) {
    const flow::NodeId node = stepper_.packer().node_of(key_.data());
    if (moves != 1 || node < order_->begin || order_->choice < node) return false;
    if (!can_go_on({}) || is_final(stepper_.take(0))) return false;
    stepper_.pack(key_.data());
    moves = stepper_.open(key_.data());
  }
  for (std::size_t move = 0; move < moves; ++move) {
    members_.try_emplace({stepper_.option(move).begin(), stepper_.option(move).end()}, move);
  }
  return moves > 1;
}

std::optional<OrderDifference> OrderComparer::difference(const OrderDifference::TriedOrder& first,
                                                         const Sequence& other) {
  const std::optional<Chances> chances = chances_under(other);
  if (!chances) return std::nullopt;
  OrderDifference found{.first = first, .second = {other, *chances}};
  found.first.chances.resize(exits_.size());
  if (std::equal(chances->begin(), chances->end(), found.first.chances.begin(),
                 [](odds::Chance a, odds::Chance b) { return !odds::different_odds(a, b); })) {
    return std::nullopt;
  }
  found.members.resize(members_.size());
  for (const auto& [values, position] : members_) found.members[position] = values;
  for (std::uint32_t exit = 0; exit < exits_.size(); ++exit) found.exits.push_back(stepper_.slots_of(exits_.key(exit)));
  return found;
}

std::optional<OrderComparer::Chances> OrderComparer::chances_under(const Sequence& sequence) {
  odds::DecisionGraph graph;
  graph.add_end(UINT32_MAX);
  states_.reset(key_.size());
  states_.intern(start_.data());
  while (graph.size() <= states_.size()) {
    if (!can_go_on(graph) || !add_state(graph, static_cast<odds::State>(graph.size()), sequence)) {
      gave_up_ = true;
      return std::nullopt;
    }
  }
  if (std::optional<Chances> certain = without_branches(graph, exits_.size())) return certain;
  // With choices, each exit takes a pass for its lowest odds and another for its highest.
  const std::uint64_t passes = graph.has_choices() ? 4 * exits_.size() : exits_.size() / 4;
  allowance_.spend(
      {.work = explore_options::work_of_a_solver + graph.edge_count() * (explore_options::work_of_an_edge + passes)});
  std::optional<Chances> chances;
  if (can_go_on(graph)) chances = odds::ending_odds(graph, order_begins, exits_.size(), control_);
  gave_up_ = !chances;
  return chances;
}

bool OrderComparer::add_state(odds::DecisionGraph& graph, odds::State state, const Sequence& sequence) {
  const std::uint64_t* key = states_.key(state - 1);
  const flow::NodeId node = stepper_.packer().node_of(key);
  if (node == order_->end) {
    graph.add_end(exits_.intern(key).state);
    return true;
  }
  const std::size_t moves = stepper_.open(key);
  const bool is_fixed = node == order_->choice && !sequence.empty();
  Pool pool = pool_of(stepper_.machine());
  const std::vector<DiceGroup> groups(pool.groups.begin(), pool.groups.end());
  pool.groups = groups;
  const std::span<const Value> offered =
      stepper_.opened() == Stop::choice ? stepper_.machine().weights() : std::span<const Value>();
  const std::vector<Value> weights(offered.begin(), offered.end());
  targets_.clear();
  for (std::size_t move = 0; move < (is_fixed ? 1 : moves); ++move) {
    const Stop stop = stepper_.take(is_fixed ? next_in_turn(sequence, moves) : move);
    if (stop == Stop::exhausted || !can_go_on(graph)) return false;
    if (!is_final(stop)) stepper_.pack(key_.data());
    targets_.push_back(is_final(stop) ? never_left : states_.intern(key_.data()).state + 1);
  }
  const auto* choice = std::get_if<flow::Choice>(&stepper_.model().graph.nodes[node].what);
  if (targets_.empty()) return false;
  if (stepper_.opened() == Stop::roll) {
    graph.add_roll(pool, targets_);
  } else if (choice == nullptr || choice->by == flow::Choice::By::chance) {
    graph.add_draw(targets_, weights);
  } else {
    graph.add_choice(targets_);
  }
  return true;
}

std::size_t OrderComparer::next_in_turn(const Sequence& sequence, std::size_t moves) const {
  std::vector<std::size_t> move_of(sequence.size(), moves);
  for (std::size_t move = 0; move < moves; ++move) {
    const auto member = members_.find({stepper_.option(move).begin(), stepper_.option(move).end()});
    if (member != members_.end()) move_of[member->second] = move;
  }
  const auto next = std::find_if(sequence.begin(), sequence.end(), [&](std::size_t at) { return move_of[at] < moves; });
  return next == sequence.end() ? 0 : move_of[*next];
}

bool OrderComparer::can_go_on(const odds::DecisionGraph& graph) {
  const std::uint64_t before = std::exchange(work_counted_, stepper_.work());
  allowance_.spend({.work = (work_counted_ - before) * explore_options::work_factor_of_comparing + 1});
  const bool asks =
      before / explore_options::work_between_checks != work_counted_ / explore_options::work_between_checks;
  if (asks && control_.stopped()) allowance_.work = 0;
  if (graph.bytes() + states_.bytes() > control_.task_memory() / explore_options::memory_parts_for_comparing) {
    control_.memory_reached = true;
    gave_up_ = true;
  }
  if (allowance_.work == 0 || graph.size() > allowance_.states) gave_up_ = true;
  return !gave_up_;
}

}  // namespace ruleproof
