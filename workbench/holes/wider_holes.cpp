// Runs of the new edition are watched, and wherever one meets the hole, the old edition is asked the same question in
// the same state. All runs are followed, fewest units first, while the budget lasts; then those from the set-up that is
// nearest to Z3's situation; then random ones. So a hole is only called wider with a run that shows it.
#include "workbench/holes/wider_holes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/evidence/verdicts.h"
#include "model/flow/queries.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "properties/players/player.h"
#include "properties/players/setup_source.h"
#include "solver/odds/runs.h"
#include "solver/states/cell_use.h"
#include "solver/states/setups.h"
#include "workbench/holes/old_hole.h"

namespace ruleproof::holes {
namespace {

// A state that is watched node by node costs about as much as this many that are not.
constexpr std::uint64_t watched_state_cost = 8;
// Random runs pass about this many nodes in the time that a watched state takes.
constexpr std::uint64_t nodes_per_state = 16;
// One run that never ends may not use up the budget.
constexpr std::uint64_t most_nodes_in_a_run = 20'000;

// The findings of one ruling or table, by id.
using Gaps = std::map<std::string, const Finding*>;

class HoleSearch {
 public:
  HoleSearch(const Model& model, Scenario scenario, flow::ProbeId probe, const Gaps& gaps, const OldHole& old,
             Control& control)
      : model_(model), scenario_(std::move(scenario)), probe_(probe), gaps_(gaps), old_(old), control_(control) {}

  // Whether the matter is settled, either way.
  bool settle(std::uint64_t states, std::uint64_t seed) {
    if (follow_all(states / 2) || found) return true;
    if (old_.hint) follow_nearest(old_.hint->state, states / 4);
    if (!found) play_at_random(states / 4 * nodes_per_state, seed);
    return found.has_value();
  }

  std::optional<Finding> found;

 private:
  odds::RunOptions watching() {
    return {.observer = [this](std::span<const Value> slots, const auto& notes) { return sees_news(slots, notes); }};
  }

  bool sees_news(std::span<const Value> slots, const std::vector<TracedNote>& notes) {
    for (const TracedNote& note : notes) {
      if (note.hit.probe != probe_ || !gaps_.contains(flow::finding_id(model_.graph, note.hit))) continue;
      const std::span<const Value> cells = slots.first(model_.book.cell_count);
      const std::optional<std::string> news =
          old_.news({scenario_.readings, {{cells.begin(), cells.end()}}, note.shown});
      if (!news) continue;
      hit_ = note.hit;
      news_ = *news;
      return true;
    }
    return false;
  }

  bool follow_all(std::uint64_t budget) {
    SetupOptions listing{.varied = cell_use(model_, model_.graph.entries[scenario_.entry]).read};
    for (const VariableId id : old_.reads) {
      const typed::Variable& variable = model_.book.variables[id];
      for (std::size_t offset = 0; offset < variable.cell_count; ++offset)
        listing.varied[variable.first_cell + offset] = true;
    }
    odds::RunGraph runs(model_, scenario_, watching(), control_);
    SetupList list(model_, scenario_, control_, std::move(listing));
    for (std::uint64_t listed = 0; list.next(); ++listed) {
      if (listed > budget || !follow(runs, list.setup(), budget)) return false;
    }
    return !list.gave_up();
  }

  void follow_nearest(Setup setup, std::uint64_t budget) {
    for (const typed::Variable& variable : model_.book.variables) {
      if (variable.initial) restart(variable, setup.cells);
    }
    odds::RunGraph runs(model_, scenario_, watching(), control_);
    if (runs.admits(setup)) follow(runs, setup, budget);
  }

  // Whether it followed every run from there, and saw no news.
  bool follow(odds::RunGraph& runs, const Setup& setup, std::uint64_t budget) {
    if (!runs.shares(setup)) runs.clear();
    if (runs.add(setup, budget)) return true;
    if (runs.obstacle() != odds::Obstacle::observed) return false;
    // The path has an edge for each stop that has several.
    std::span<const std::size_t> path = runs.observed_path();
    Machine machine(Program(model_, scenario_, {.trace = true}));
    play(machine, setup, UINT64_MAX, [&](std::uint64_t edges) {
      return edges == 1 || path.empty() ? 0 : std::exchange(path, path.subspan(1)).front();
    });
    if (!found) throw std::logic_error("the run that shows a wider hole does not replay");
    found->engine = Engine::explore;
    return false;
  }

  void play_at_random(std::uint64_t nodes, std::uint64_t seed) {
    fuzzing::SetupSource source(model_, scenario_);
    fuzzing::Rng rng(seed);
    Machine machine(Program(model_, scenario_, {.trace = true}));
    for (fuzzing::Cells cells; !found && !source.barren() && nodes_passed_++ < nodes && !control_.stopped();) {
      if (!source.draw(source.style(rng.next()), rng, cells)) continue;
      play(machine, {cells}, most_nodes_in_a_run, [&](std::uint64_t edges) { return rng.below(edges); });
    }
  }

  // Plays until it sees news. `pick` says which total or option to take, of so many.
  void play(Machine& machine, const Setup& setup, std::uint64_t most_nodes,
            const std::function<std::size_t(std::uint64_t)>& pick) {
    Witness run{scenario_, setup};
    std::vector<Value> cells = setup.cells;
    const std::uint64_t first_node = nodes_passed_;
    bool seen = false;
    bool met_before = false;
    const auto goes_on = [&](Stop) {
      seen = sees_news(cells, machine.notes);
      met_before |= !seen && std::ranges::any_of(machine.notes, [&](auto& note) { return note.hit.probe == probe_; });
      machine.notes.clear();
      std::copy_n(machine.slots().begin(), cells.size(), cells.begin());
      return !seen && ++nodes_passed_ - first_node < most_nodes;
    };
    const auto roll = [&] {
      const Totals all = totals(pool_of(machine));
      return run.moves.emplace_back(all[pick(all.size())]);
    };
    const auto choose = [&] {
      const std::span<const Value> option = machine.option(pick(machine.option_count()));
      run.moves.insert(run.moves.end(), option.begin(), option.end());
      return option;
    };
    drive(machine, machine.start(setup.cells), goes_on, roll, choose);
    if (!seen) return;
    const Finding& gap = *gaps_.at(flow::finding_id(model_.graph, hit_));
    found =
        replayed_finding(model_, {hit_, {run, Engine::fuzz}, gap.readings}, Narration::compile(model_, scenario_), {});
    // A `meanwhile` took the run past the old part of the hole, where a story of the finding would end.
    if (met_before) found->witness = replay(model_, run, gap.id).story;
    found->book = gap.book;
    found->uncovered = gap.uncovered;
    found->english.uncovered = gap.english.uncovered;
    found->notes.insert(found->notes.begin(), fmt::format("This hole is wider than it was: {}.", news_));
  }

  const Model& model_;
  Scenario scenario_;
  flow::ProbeId probe_;
  const Gaps& gaps_;
  const OldHole& old_;
  Control& control_;
  std::uint64_t nodes_passed_ = 0;
  // What was seen last.
  flow::Hit hit_;
  std::string news_;
};

void leave_open(const Finding& gap, const std::string& why, Result& result) {
  const std::string id = fmt::format("{}:{}", info(gap.kind).name, gap.subject);
  result.notices.push_back(fmt::format("It is not known whether the old hole {} has grown: {}.", id, why));
  result.claims.push_back({.id = id,
                           .kind = gap.kind,
                           .subject = gap.subject,
                           .book = gap.book,
                           .scope = {{Fact::hole_may_have_grown, why}},
                           .citation = gap.citation,
                           .location = gap.location});
}

void compare_hole(const compare::Correspondence& back, flow::ProbeId probe, const Gaps& gaps,
                  const CheckSettings& settings, Control& control, Result& result) {
  const Model& model = back.from;
  const auto& about = model.graph.probes[probe].about;
  // The id of a gap on a map names both its places, so it has no room to grow.
  if (std::holds_alternative<EnumId>(about)) return;
  std::optional<OldHole> old;
  if (const auto* ruling = std::get_if<RulingId>(&about)) old = old_hole(back, *ruling, control);
  if (const auto* table = std::get_if<TableId>(&about)) old = old_hole(back, *table, control);
  const Finding& gap = *gaps.begin()->second;
  if (!old) return leave_open(gap, "its parameters have changed, or its old rules read something that is gone", result);
  if (!old->may_be_wider) return;

  std::vector<Scenario> asking = scenarios(model, settings.selection);
  std::erase_if(asking, [&](const Scenario& one) {
    return std::ranges::count(model.graph.entries[one.entry].probes, probe) == 0;
  });
  bool settled = std::erase_if(asking, has_open_reading) == 0;
  const std::uint64_t states = settings.states.value_or(budgets_for(settings.effort).diff_states) / watched_state_cost;
  for (const Scenario& scenario : asking) {
    HoleSearch search(model, scenario, probe, gaps, *old, control);
    settled &= search.settle(states / asking.size(), settings.seed);
    if (search.found) return result.findings.push_back(std::move(*search.found));
  }
  if (!settled)
    leave_open(gap, "it could have, but no run was found that shows it. More --effort may settle that", result);
}

// Without the prose and the empty lines between them.
std::vector<std::string> lines_of_code(const Model& model) {
  std::vector<std::string> lines;
  for (const SourceFile& file : model.sources.files) {
    for (const std::string& line : file.formal_lines()) lines.push_back(line.substr(line.find_first_not_of(' ')));
  }
  return lines;
}

}  // namespace
}  // namespace ruleproof::holes

namespace ruleproof {

Result wider_holes(const Model& before, const Model& after, const std::vector<Finding>& old_findings,
                   const CheckSettings& settings, Control& control) {
  std::map<std::string, holes::Gaps> by_subject;
  for (const Finding& finding : old_findings) {
    if (finding.kind == Kind::gap) by_subject[finding.subject][finding.id] = &finding;
  }
  Result result;
  if (by_subject.empty() || holes::lines_of_code(before) == holes::lines_of_code(after)) return result;
  control.activity = "comparing holes";
  run_tasks(1, 1, [&](std::size_t) {
    const compare::Correspondence back(after, before);
    for (const flow::ProbeId id : after.graph.probes.ids()) {
      const flow::Probe& probe = after.graph.probes[id];
      if (probe.role == flow::Probe::Role::alarm && probe.kind == Kind::gap && by_subject.contains(probe.subject))
        holes::compare_hole(back, id, by_subject[probe.subject], settings, control, result);
    }
  });
  return result;
}

}  // namespace ruleproof
