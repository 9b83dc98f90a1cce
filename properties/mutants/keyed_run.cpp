#include "properties/mutants/keyed_run.h"

#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "properties/mutants/options.h"
#include "properties/players/player.h"

namespace ruleproof::mutation {
namespace {

using fuzzing::Rng;
using fuzzing::scramble;

// A sweep changes no state. It picks its arguments, and its last node but one asks.
flow::ExprId swept_question(const flow::Graph& graph, const flow::Entry& entry) {
  const auto* asks = std::get_if<flow::Effect>(&graph.nodes[flow::NodeId(entry.last.index - 1)].what);
  return entry.is_play() || asks == nullptr ? flow::ExprId() : asks->expr;
}

Program unwatched(const Model& model, const Scenario& scenario, flow::ExprId root) {
  ProgramOptions options{.watched = std::vector<bool>(model.graph.probes.size())};
  if (root) options.roots.push_back(root);
  return {model, scenario, options};
}

}  // namespace

std::uint64_t with_name(std::uint64_t seed, const std::string& name) {
  for (char letter : name) seed = scramble(seed + 1, static_cast<unsigned char>(letter));
  return seed;
}

KeyedRunner::KeyedRunner(const Model& model, const Scenario& scenario)
    : model_(model),
      entry_(model.graph.entries[scenario.entry]),
      question_(swept_question(model.graph, entry_)),
      machine_(unwatched(model, scenario, question_)) {
  machine_.loop_limit = options::work_of_a_keyed_run;
}

std::uint64_t KeyedRunner::place_of(flow::NodeId id) {
  const auto [known, added] = places_.try_emplace(id.index);
  if (!added) return known->second;
  const flow::Node& node = model_.graph.nodes[id];
  std::uint64_t place = node.routine ? with_name(0, model_.book.routines[node.routine].name) : 0;
  if (const auto* roll = std::get_if<flow::Roll>(&node.what)) {
    return known->second = with_name(place, model_.graph.stores[roll->store].name);
  }
  const auto& choice = std::get<flow::Choice>(node.what);
  for (const std::string& label : choice.labels) place = with_name(place, label);
  for (const flow::ChoiceBinder& binder : choice.binders)
    place = with_name(place, model_.graph.stores[binder.store].name);
  return known->second = place;
}

Value KeyedRunner::roll(std::uint64_t seed, bool loaded) {
  const std::uint64_t place = scramble(seed, place_of(machine_.node()));
  Rng rng(scramble(place, visits_[place]++));
  const Pool pool = pool_of(machine_);
  const std::uint64_t luck = loaded ? place % 3 : 2;
  throw_faces(pool, faces_, [&] {
    const Value fair = rng.within({1, pool.sides});
    return luck == 2 || rng.one_in(4) ? fair : luck == 0 ? 1 : pool.sides;
  });
  ending_.faces.insert(ending_.faces.end(), faces_.begin(), faces_.end());
  work_ += options::work_of_an_answer + faces_.size();
  return total_of(pool, faces_);
}

std::span<const Value> KeyedRunner::choose(const fuzzing::Habits& habits, std::uint64_t seed) {
  const flow::Choice& choice = fuzzing::choice_at(model_.graph, machine_);
  const Value chooser = choice.by == flow::Choice::By::named ? machine_.chooser() : 0;
  const std::uint64_t place = scramble(place_of(machine_.node()), static_cast<std::uint64_t>(chooser));
  if (choice.by != flow::Choice::By::chance) {
    // A sum, as the order in which options are listed is no part of the rules.
    std::uint64_t offered = 0;
    for (std::size_t i = 0; i < machine_.option_count(); ++i)
      offered += fuzzing::fingerprint(place, machine_.option(i));
    ending_.offers.push_back({offered, machine_.node()});
  }
  const std::uint64_t visit = visits_[place]++;
  Rng rng(scramble(seed + place, visit));
  ending_.picks.push_back(fuzzing::pick_option(choice, machine_, habits, place, visit, rng));
  work_ += options::work_of_an_answer + machine_.option_count();
  return machine_.option(ending_.picks.back());
}

void KeyedRunner::read_answer() {
  for (std::size_t node = entry_.start.index; node < entry_.last.index; ++node) {
    const auto* choice = std::get_if<flow::Choice>(&model_.graph.nodes[flow::NodeId(node)].what);
    if (choice == nullptr) continue;
    for (const flow::ChoiceBinder& binder : choice->binders) {
      ending_.asked.push_back(machine_.slots()[model_.graph.stores[binder.store].first]);
    }
  }
  ending_.asked.push_back(machine_.evaluate(question_));
}

const Ending& KeyedRunner::play(const fuzzing::Cells& cells, const fuzzing::Habits& habits, std::uint64_t seed,
                                bool loaded) {
  ending_.outcomes.clear();
  ending_.offers.clear();
  ending_.asked.clear();
  ending_.faces.clear();
  ending_.picks.clear();
  visits_.clear();
  const std::uint64_t limit = work() + options::work_of_a_keyed_run;
  work_ += 8 + cells.size() / 4;
  const auto goes_on = [&](Stop stop) { return stop != Stop::loop && work() < limit; };
  const Stop stop = drive(
      machine_, machine_.start(cells), goes_on, [&] { return roll(seed, loaded); },
      [&] { return choose(habits, seed); });
  if (question_ && stop == Stop::end) read_answer();
  ending_.stop = stop;
  ending_.fault = stop == Stop::fault ? machine_.fault() : flow::ProbeId();
  const std::span<const Value> last = machine_.slots().first(cells.size());
  ending_.cells.assign(last.begin(), last.end());
  if (stop == Stop::end) {
    for (const flow::OutcomeValue& outcome : entry_.outcomes)
      ending_.outcomes.push_back(machine_.evaluate(outcome.value));
  }
  machine_.new_hits.clear();
  return ending_;
}

}  // namespace ruleproof::mutation
