#include "solver/odds/caveats.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "model/base/words.h"
#include "model/flow/queries.h"

namespace ruleproof::odds {
namespace {

// A chance shows what it leaves out, as the values no longer add up to 100%. A mean does not.
void add_effects_on_means(const OddsQuestion& question, const Mishaps& mishaps, std::vector<std::string>& warnings) {
  const bool some_are_cut_short = !mishaps.faults.empty() || mishaps.cut_off > 0;
  std::vector<std::string> names;
  for (std::size_t outcome = 0; outcome < question.outcomes.size(); ++outcome) {
    const bool is_number = type_of(question.model, question.outcomes[outcome].outcome).kind == TypeKind::integer;
    const bool lacks_values = some_are_cut_short || mishaps.can_go_on_for_ever || mishaps.outcomes.contains(outcome);
    if (lacks_values && (question.request.best_for.empty() ? is_number : question.has_mean(outcome)))
      names.push_back("`" + question.name_of(outcome) + "`");
  }
  if (!names.empty()) {
    warnings.push_back(fmt::format("A run that gives no value counts as 0 in the mean of {}{}.", listed(names),
                                   question.request.best_for.empty() ? "" : ", with best play too"));
  }
  if (some_are_cut_short && !question.counted.empty())
    warnings.emplace_back("The mean runs of a step count a run that is cut short only as far as it got.");
}

bool is_real_choice(const DecisionGraph& graph, State state) {
  const std::span<const State> edges = graph.edges(state);
  return graph.turn(state) == DecisionGraph::Turn::choice &&
         std::adjacent_find(edges.begin(), edges.end(), std::not_equal_to()) != edges.end();
}

// A choice of the raiser, or else of the others, and the first choice of the other side that can follow one. Of a
// `choose together`, the book has said who sees what.
std::optional<std::pair<State, State>> choice_and_reply(const DecisionGraph& graph, bool raiser) {
  std::vector<State> follows(graph.size(), no_state);
  std::vector<State> queue;
  for (State state = 0; state < graph.size(); ++state) {
    if (is_real_choice(graph, state) && graph.raiser(state) == raiser && graph.sealed(state) == 0)
      queue.push_back(follows[state] = state);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const State state = queue[next];
    if (is_real_choice(graph, state) && graph.raiser(state) != raiser) return std::pair(follows[state], state);
    for (const State target : graph.edges(state)) {
      if (follows[target] != no_state) continue;
      follows[target] = follows[state];
      queue.push_back(target);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<bool> bridged_holes(const Model& model) {
  std::vector<bool> bridged;
  for (const flow::Probe& probe : model.graph.probes) {
    const auto* ruling = std::get_if<RulingId>(&probe.about);
    const auto* table = std::get_if<TableId>(&probe.about);
    bridged.push_back(probe.role == flow::Probe::Role::alarm &&
                      (probe.kind == Kind::gap || probe.kind == Kind::contradiction) &&
                      ((ruling != nullptr && model.book.rulings[*ruling].meanwhile) ||
                       (table != nullptr && model.book.tables[*table].meanwhile)));
  }
  return bridged;
}

Mishaps mishaps_of(const RunGraph& runs, std::size_t outcomes, const Solver& solver) {
  Mishaps mishaps{.faults = runs.faults(),
                  .holes = {runs.hits().begin(), runs.hits().end()},
                  .can_go_on_for_ever = solver.can_go_on_for_ever()};
  for (std::size_t ending = 1; ending < runs.ending_count(); ++ending) {
    for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
      if (runs.outcome_at(ending, outcome) == no_value) mishaps.outcomes.insert(outcome);
    }
  }
  return mishaps;
}

std::vector<std::string> warnings_of(const OddsQuestion& question, const Mishaps& mishaps) {
  const flow::Graph& graph = question.model.graph;
  std::set<std::string> faults;
  std::set<std::string> holes;
  for (const flow::ProbeId probe : mishaps.faults) faults.insert(flow::claim_id(graph.probes[probe]));
  for (const flow::Hit hit : mishaps.holes) holes.insert(flow::claim_id(graph.probes[hit.probe]));
  std::vector<std::string> warnings;
  if (!faults.empty()) {
    warnings.push_back(fmt::format("Some runs end in a fault ({}) and have no outcome; `ruleproof check` shows how.",
                                   listed({faults.begin(), faults.end()})));
  }
  if (!holes.empty()) {
    warnings.push_back(
        fmt::format("Some runs go past a known hole ({}) with its `meanwhile` value, a stand-in for the missing rule.",
                    listed({holes.begin(), holes.end()})));
  }
  for (const std::size_t outcome : mishaps.outcomes) {
    warnings.push_back(fmt::format("Working out `{}` meets a fault after some runs, which give it no value.",
                                   question.name_of(outcome)));
  }
  if (mishaps.can_go_on_for_ever) warnings.emplace_back("Some runs can go on for ever, and have no outcome.");
  if (mishaps.cut_off > 0) {
    warnings.push_back(
        fmt::format("{} went on for too long to follow, and count as undecided.", counted(mishaps.cut_off, "run")));
  }
  add_effects_on_means(question, mishaps, warnings);
  return warnings;
}

std::vector<std::string> best_play_warnings(const OddsQuestion& question, const RunGraph& runs) {
  const Model& model = question.model;
  const std::string& player = question.request.best_for;
  const auto node_of = [&](State state) -> const flow::Node& { return model.graph.nodes[runs.node_of(state)]; };
  const auto place_of = [&](State state) {
    const Location place = model.sources.locate(node_of(state).span);
    const bool in_main_file = place.file == model.sources.files[FileId(0)].path;
    return fmt::format("line {}{}", place.line, in_main_file ? "" : " of " + place.file);
  };
  std::vector<std::string> warnings;
  if (const auto found = choice_and_reply(runs.graph(), true)) {
    warnings.push_back(fmt::format(
        "Best play lets whoever chooses at {} see what {} chose at {}. If the two choose in secret or at the same "
        "time, write `choose together`: {} may do better than this.",
        place_of(found->second), player, place_of(found->first), player));
  }
  if (const auto found = choice_and_reply(runs.graph(), false)) {
    warnings.push_back(fmt::format(
        "Best play lets {}, choosing at {}, see what was chosen at {}. If the two choose in secret or at the same "
        "time, write `choose together`: {} may do worse than this.",
        player, place_of(found->second), place_of(found->first), player));
  }
  for (State state = 0; state < runs.graph().size(); ++state) {
    if (!is_real_choice(runs.graph(), state)) continue;
    if (std::get<flow::Choice>(node_of(state).what).by == flow::Choice::By::named) continue;
    warnings.push_back(
        fmt::format("The choice at {} belongs to no player. Best play takes every such choice to go against {}.",
                    place_of(state), player));
    break;
  }
  return warnings;
}

void warn_of_mixed_play(const OddsRequest& request, OddsResult& result) {
  for (const OutcomeOdds& outcome : result.outcomes) {
    if (outcome.best_at_most) {
      result.warnings.push_back(
          fmt::format("Best play for `{}` is only known within bounds, since a `choose together` stands in a loop. {} "
                      "can make sure of "
                      "the lower one, and the others can hold it to the upper.{}",
                      outcome.name, request.best_for, request.plan ? " So it has no plan." : ""));
    } else if (outcome.best && request.exact && outcome.best_exact.empty()) {
      result.warnings.push_back(fmt::format(
          "No fraction was found for best play for `{}`. With a `choose together` in a loop, there need be none.",
          outcome.name));
    }
  }
}

}  // namespace ruleproof::odds
