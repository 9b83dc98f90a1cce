#include "workbench/one_setup.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/machine/machine.h"
#include "model/typing/cells.h"
#include "workbench/play/opening.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

// The flow graph holds for every set-up that has a name, so it stays as it is.
void start_only_from(const typed::NamedSetup& named, typed::Book& book) {
  const std::vector<Value>& cells = named.setup.cells;
  const Setup declared = first_setup(book);
  for (typed::Variable& variable : book.variables) {
    const auto own_cells = [&](const Setup& setup) {
      const auto first = setup.cells.begin() + static_cast<std::ptrdiff_t>(variable.first_cell);
      return std::vector(first, first + static_cast<std::ptrdiff_t>(variable.cell_count));
    };
    variable.set_aside = variable.initial ? own_cells(declared) : std::vector<Value>();
    set_starts(variable, own_cells(named.setup));
  }
  for (typed::UnitType& type : book.unit_types) type.count = {cells[type.count_cell], cells[type.count_cell]};
  book.only_setup = named;
}

bool allows(const Model& model, const Scenario& scenario, const Setup& setup) {
  Machine machine = machine_for_setups(model, scenario);
  return machine.evaluate_in(setup, model.graph.entries[scenario.entry].admits) == 1 || machine.gave_up();
}

// The engines speak of all the battles that the book allows, and here that is one.
void drop_sizes(Grounds& grounds) {
  std::erase_if(grounds, [](const Ground& ground) { return ground.fact == Fact::up_to_units; });
  for (Ground& ground : grounds) {
    if (ground.fact == Fact::every_battle) ground = Fact::every_run;
    if (ground.fact == Fact::random_battles) ground.fact = Fact::random_runs;
    if (ground.fact == Fact::every_setup) ground = {Fact::setups, 1};
    drop_sizes(ground.parts);
  }
}

}  // namespace

std::vector<std::string> setup_names(const Model& model) {
  std::vector<std::string> names = declared_names(model.book.setups);
  append(names, declared_names(model.book.examples));
  return names;
}

OneSetup narrowed_to(const Model& model, const std::string& setup, const Selection& selection) {
  const typed::Book& book = model.book;
  const auto example = std::ranges::find(book.examples, setup, &typed::Example::name);
  const typed::NamedSetup& named = example != book.examples.end()
                                       ? static_cast<const typed::NamedSetup&>(*example)
                                       : book.setups[position_of(setup, declared_names(book.setups), "set-up")];
  OneSetup one{model, {{}, given_readings(book, selection)}};
  start_only_from(named, one.model.book);
  for (const AmbiguityId id : book.ambiguities.ids()) {
    const typed::Enum& readings = book.enums[book.ambiguities[id].readings];
    if (const std::optional<Value> reading = named.readings[id.index])
      one.selection.readings.emplace(readings.name, readings.values[static_cast<std::size_t>(*reading)]);
  }
  std::map<std::string, bool> allowed;
  for (const Scenario& scenario : scenarios(model, {selection.plays, one.selection.readings})) {
    const flow::Entry& entry = model.graph.entries[scenario.entry];
    bool& in_play = allowed[book.routines[entry.play].name];
    in_play = in_play || (entry.is_play() && !has_open_reading(scenario) && allows(model, scenario, named.setup));
  }
  for (const auto& [play, is_allowed] : allowed)
    (is_allowed ? one.selection.plays : one.plays_left_out).push_back(play);
  if (one.selection.plays.empty() || (!selection.plays.empty() && !one.plays_left_out.empty())) {
    throw InputError(
        fmt::format("the set-up `{}` does not meet the assumptions of {}", setup, listed(one.plays_left_out)),
        model.sources.files[FileId(0)].path);
  }
  return one;
}

void say_which_setup(const std::string& setup, const std::vector<std::string>& plays_left_out, Result& result) {
  result.setup = setup;
  for (Claim& claim : result.claims) {
    const bool searched = claim.status() == Status::proved || claim.status() == Status::tested;
    // Other set-ups may have further findings.
    claim.complete = false;
    if (!searched || claim.engine == Engine::example || claim.kind == Kind::asymmetry) continue;
    if (claim.scope[0].fact == Fact::reached || claim.scope[0].fact == Fact::used_in_assumption) continue;
    drop_sizes(claim.scope);
    claim.scope.emplace_back(Fact::from_one_setup, setup);
  }
  std::string notice = fmt::format(
      "Checked from the set-up `{}` alone: what is proved holds of that position, nothing is called dead, and no "
      "questions are asked about play.",
      setup);
  if (!plays_left_out.empty())
    notice += fmt::format(" It does not meet the assumptions of {}, so that is left out.", listed(plays_left_out));
  result.notices.insert(result.notices.begin(), notice);
}

}  // namespace ruleproof
