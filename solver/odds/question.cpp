#include "solver/odds/question.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "model/machine/machine.h"
#include "model/typing/cells.h"
#include "solver/odds/options.h"
#include "solver/states/setups.h"

namespace ruleproof::odds {
namespace {

[[noreturn]] void refuse(const Model& model, const std::string& message) {
  throw InputError(message, model.sources.files[FileId(0)].path);
}

template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

RoutineId pick_play(const Model& model, const Selection& selection) {
  std::vector<std::string> names;
  for (const RoutineId play : model.book.plays) names.push_back(model.book.routines[play].name);
  if (selection.plays.size() > 1) refuse(model, "odds are for one play at a time; give --play once");
  if (!selection.plays.empty()) return model.book.plays[look_up(model, selection.plays[0], names, "the book", "play")];
  if (names.size() > 1) refuse(model, "the book has several plays; pick " + listed(names, "or") + " with --play");
  return model.book.plays[0];
}

const typed::NamedSetup* pick_setup(const Model& model, const std::string& name) {
  if (name.empty()) return nullptr;
  for (const typed::Example& example : model.book.examples) {
    if (example.name == name) return &example;
  }
  return &model.book.setups[look_up(model, name, names_in(model.book.setups), "the book", "set-up")];
}

// A reading on the command line prevails over the set-up's.
Scenario pick_scenario(const Model& model, RoutineId play, const typed::NamedSetup* named, const Selection& selection) {
  Scenario scenario = scenario_of(model, play, named);
  const typed::Book& book = model.book;
  for (const auto& [name, reading] : given_readings(book, selection)) {
    const std::size_t index = look_up(model, name, names_in(book.ambiguities), "the book", "ambiguity");
    const std::vector<std::string>& readings = book.enums[book.ambiguities[AmbiguityId(index)].readings].values;
    scenario.readings[index] = static_cast<Value>(look_up(model, reading, readings, "`" + name + "`", "reading"));
  }
  return scenario;
}

Setup settle_setup(const Model& model, const Scenario& scenario, const typed::NamedSetup* named, const char* option,
                   Control& control) {
  const flow::Entry& entry = model.graph.entries[scenario.entry];
  const std::string& play = model.book.routines[entry.play].name;
  Machine machine = machine_for_setups(model, scenario);
  const auto admitted = [&](const Setup& setup) { return machine.evaluate_in(setup, entry.admits) == 1; };
  if (named != nullptr) {
    if (admitted(named->setup)) return named->setup;
    refuse(model, fmt::format("the set-up `{}` does not meet the assumptions of `{}`", named->name, play));
  }
  SetupList list(model, scenario, control, {.varied = std::vector<bool>(model.book.cell_count, true)});
  std::vector<Setup> found;
  for (std::size_t tried = 0; found.size() < 2 && list.next(); ++tried) {
    if (admitted(list.setup())) found.push_back(list.setup());
    if (tried > odds_options::most_setups_tried) found.resize(2);
  }
  if (found.size() == 1 && !list.gave_up()) return found[0];
  if (found.empty() && !list.gave_up()) refuse(model, fmt::format("no set-up meets the assumptions of `{}`", play));
  if (list.gave_up() && control.stopped()) refuse(model, "the odds were not worked out: " + control.cut_short());
  const std::vector<std::string> names = names_in(model.book.setups);
  refuse(model,
         fmt::format("`{}` {} start from more than one set-up; {}", play, list.gave_up() ? "may" : "can",
                     names.empty()
                         ? fmt::format("write one in the book, as `setup NAME {{ … }}`, and name it with {}", option)
                         : "pick " + listed(names, "or") + " with " + option));
}

std::vector<flow::OutcomeValue> pick_outcomes(const Model& model, const flow::Entry& entry,
                                              const OddsRequest& request) {
  const std::string owner = "`" + model.book.routines[entry.play].name + "`";
  if (entry.outcomes.empty() && request.counts.empty()) {
    refuse(model, owner + " has no outcome to give odds of; declare one, as `outcome NAME: …`, or give --count STEP");
  }
  if (request.outcome.empty()) return entry.outcomes;
  std::vector<std::string> names;
  for (const flow::OutcomeValue& outcome : entry.outcomes) names.push_back(model.book.outcomes[outcome.outcome].name);
  return {entry.outcomes[look_up(model, request.outcome, names, owner, "outcome")]};
}

std::vector<RoutineId> pick_counted(const Model& model, const std::vector<std::string>& wanted) {
  std::vector<RoutineId> steps;
  std::vector<std::string> names;
  for (const RoutineId id : model.book.routines.ids()) {
    const typed::Routine& routine = model.book.routines[id];
    if (routine.kind != typed::Routine::Kind::step && routine.kind != typed::Routine::Kind::phase) continue;
    steps.push_back(id);
    names.push_back(routine.name);
  }
  std::vector<RoutineId> counted;
  for (const std::string& name : wanted) {
    const RoutineId step = steps[look_up(model, name, names, "the book", "step or phase")];
    if (std::find(counted.begin(), counted.end(), step) == counted.end()) counted.push_back(step);
  }
  return counted;
}

void check_best_play(const OddsQuestion& question) {
  const Model& model = question.model;
  // A player who never chooses is still a player; but if anybody chooses, it is their kind that is meant.
  std::set<EnumId> choosers;
  for (const flow::Node& node : model.graph.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice != nullptr && choice->by == flow::Choice::By::named) choosers.insert(choice->who_enum);
  }
  std::vector<std::string> players;
  for (const EnumId id : model.book.enums.ids()) {
    const std::vector<std::string>& values = model.book.enums[id].values;
    if (choosers.empty() || choosers.contains(id)) players.insert(players.end(), values.begin(), values.end());
  }
  look_up(model, question.request.best_for, players, "the book", "player");
  if (question.request.samples > 0 && question.outcomes.size() > 1)
    refuse(model,
           "sampled players can play for one outcome at a time; pick it with --outcome, or give --players search");
  for (std::size_t outcome = 0; outcome < question.outcomes.size(); ++outcome) {
    if (question.has_mean(outcome)) return;
  }
  refuse(model, "--best-for needs an outcome that is a number or a condition, so that it has a mean to raise");
}

}  // namespace

std::size_t look_up(const Model& model, const std::string& name, const std::vector<std::string>& names,
                    const std::string& owner, const std::string& kind) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::string likely = closest(name, names);
  std::string hint = names.empty() ? "" : "; it has " + listed(names);
  if (!likely.empty()) hint = fmt::format("; did you mean `{}`?", likely);
  refuse(model, fmt::format("{} has no {} named `{}`{}", owner, kind, name, hint));
}

const Type& type_of(const Model& model, OutcomeId outcome) {
  return model.book.exprs[model.book.outcomes[outcome].value].type;
}

bool OddsQuestion::has_mean(std::size_t outcome) const {
  const TypeKind kind = type_of(model, outcomes[outcome].outcome).kind;
  return kind == TypeKind::boolean || kind == TypeKind::integer;
}

std::string OddsQuestion::show(std::size_t outcome, Value value) const {
  return show_value(model.book, type_of(model, outcomes[outcome].outcome), value, numbered_units(model.book, setup));
}

Scenario scenario_for(const Model& model, const OddsRequest& request) {
  const RoutineId play = pick_play(model, request.selection);
  return pick_scenario(model, play, pick_setup(model, request.setup), request.selection);
}

OddsQuestion pose(const Model& model, const OddsRequest& request, Control& control) {
  if (request.samples > 0 && request.exact) throw InputError("--sample gives estimates, so it cannot go with --exact");
  if (request.samples == 0 && !request.players.empty())
    throw InputError("--players says how sampled games are played; add --sample N, such as --sample 2000");
  if (request.samples > 0 && request.plan)
    throw InputError("--plan needs exact best play, so it cannot go with --sample");
  if (request.plan && request.best_for.empty())
    throw InputError("--plan shows one player's best play: name them with --best-for WHO");
  OddsQuestion question{model, request, scenario_for(model, request)};
  question.outcomes = pick_outcomes(model, model.graph.entries[question.scenario.entry], request);
  question.counted = pick_counted(model, request.counts);
  if (!request.best_for.empty()) check_best_play(question);
  question.setup = settle_setup(model, question.scenario, pick_setup(model, request.setup),
                                request.names_setups_in_book ? "`from`" : "--setup", control);
  return question;
}

}  // namespace ruleproof::odds
