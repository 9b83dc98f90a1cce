#include "solver/compare/ruling_runs.h"

#include <algorithm>

#include "model/story/replay.h"
#include "solver/compare/changes.h"
#include "solver/odds/runs.h"

namespace ruleproof::compare {
namespace {

class Watch {
 public:
  Watch(const RulingPair& pair, const Scenario& scenario, const Scenario& other, Control& control)
      : pair_(pair),
        model_(pair.link.from),
        other_ruling_(pair.link.rulings[pair.ruling]),
        scenario_(scenario),
        own_machine_(pair.own.machine(pair.ruling, scenario.readings)),
        other_machine_(pair.other.machine(other_ruling_, other.readings)),
        other_runs_(pair.link.to, other, {}, control),
        runs_(model_, scenario, {.observer = [this](auto slots, const auto& notes) { return observe(slots, notes); }},
              control) {
    seen_.own.readings = scenario.readings;
    seen_.other.readings = other.readings;
  }

  // False if it found a dissent, or could not follow every run.
  bool follow(const Setup& setup, std::uint64_t budget, RulingSearch& search) {
    const std::optional<Setup> other = pair_.link.setup(setup);
    if (!other || !runs_.admits(setup) || !other_runs_.admits(*other)) return true;
    if (runs_.obstacle() != odds::Obstacle::none || !runs_.shares(setup)) runs_.clear();
    if (runs_.add(setup, budget)) return true;
    if (runs_.obstacle() == odds::Obstacle::observed) {
      search.dissent = seen_;
      search.story = narrate(setup);
    }
    return false;
  }

  const odds::RunGraph& runs() const { return runs_; }

 private:
  bool observe(std::span<const Value> slots, const std::vector<TracedNote>& notes) {
    return std::any_of(notes.begin(), notes.end(), [&](const TracedNote& note) {
      const flow::Probe& probe = model_.graph.probes[note.hit.probe];
      const auto* about = std::get_if<RulingId>(&probe.about);
      const bool is_reply = probe.role == flow::Probe::Role::trace || probe.role == flow::Probe::Role::alarm;
      return about != nullptr && *about == pair_.ruling && is_reply && differs(slots, note);
    });
  }

  bool differs(std::span<const Value> slots, const TracedNote& note) {
    const std::vector<LocalId>& params = model_.book.rulings[pair_.ruling].params;
    const std::optional<Setup> other = pair_.link.state(slots);
    if (!other || note.shown.size() < params.size()) return false;
    seen_.own.state.cells.assign(slots.begin(), slots.begin() + static_cast<std::ptrdiff_t>(model_.book.cell_count));
    seen_.own.arguments.assign(note.shown.begin(), note.shown.begin() + static_cast<std::ptrdiff_t>(params.size()));
    seen_.other.state = *other;
    seen_.other.arguments.clear();
    for (std::size_t index = 0; index < params.size(); ++index) {
      const flow::Store& store = pair_.other.model().graph.stores[pair_.other.question(other_ruling_).params[index]];
      const std::optional<Value> argument =
          pair_.link.value(model_.book.locals[params[index]].type, store.type, note.shown[index]);
      if (!argument || !store.range.contains(*argument)) return false;
      seen_.other.arguments.push_back(*argument);
    }
    seen_.own_reply = pair_.own.reply(own_machine_, pair_.ruling, seen_.own);
    seen_.other_reply = pair_.other.reply(other_machine_, other_ruling_, seen_.other);
    return !own_machine_.gave_up() && !other_machine_.gave_up() && dissents(pair_, seen_);
  }

  Story narrate(const Setup& setup) const {
    Narration run(model_, scenario_, setup);
    for (const std::size_t edge : runs_.observed_path()) {
      roll_certain_dice(run);
      if (run.stop() == Stop::choice) {
        run.choose(edge);
      } else {
        const Pool pool = pool_of(run.machine());
        run.roll(faces_for(pool, totals(pool).lo + static_cast<Value>(edge)));
      }
    }
    roll_certain_dice(run);
    return run.story(model_.book.rulings[pair_.ruling].name + "_asked");
  }

  // A pool with only one total is no fork in the path, but it takes its dice. There may be no end to them.
  static void roll_certain_dice(Narration& run) {
    for (int pools = 0; pools < 1000 && run.stop() == Stop::roll && totals(pool_of(run.machine())).single(); ++pools) {
      const Pool pool = pool_of(run.machine());
      run.roll(faces_for(pool, totals(pool).lo));
    }
  }

  const RulingPair& pair_;
  const Model& model_;
  RulingId other_ruling_;
  Scenario scenario_;
  Machine own_machine_;
  Machine other_machine_;
  odds::RunGraph other_runs_;
  odds::RunGraph runs_;
  Dissent seen_;
};

Setup nearest_setup(const typed::Book& book, Setup state) {
  for (const typed::Variable& variable : book.variables) {
    if (variable.initial)
      std::fill_n(state.cells.begin() + static_cast<std::ptrdiff_t>(variable.first_cell), variable.cell_count,
                  *variable.initial);
  }
  return state;
}

}  // namespace

bool dissents(const RulingPair& pair, const Dissent& dissent) {
  const Asker::Reply& own = dissent.own_reply;
  const Asker::Reply& other = dissent.other_reply;
  if (own.value == no_value || other.value == no_value) return own.value != other.value || own.fault != other.fault;
  const Type& other_type = pair.link.to.book.rulings[pair.link.rulings[pair.ruling]].type;
  return pair.link.value(pair.link.from.book.rulings[pair.ruling].type, other_type, own.value) != other.value;
}

RulingSearch search_runs(const RulingPair& pair, const std::vector<Scenario>& combinations, const Situation& hint,
                         std::uint64_t budget, Control& control) {
  RulingSearch search;
  for (const Scenario& scenario : combinations) {
    const std::optional<Scenario> other = pair.link.scenario(scenario);
    if (has_open_reading(scenario)) search.complete = false;
    if (!other || search.dissent) continue;
    // The combination that the hint is about gets as much as all the others.
    const bool hinted = scenario.readings == hint.readings;
    const std::uint64_t share = budget / (hinted ? 4 : 2 * combinations.size());
    Watch watch(pair, scenario, *other, control);
    SetupOptions options = listing_for(pair.link, scenario.entry);
    options.waste_limit = 100 * share;
    SetupList list(pair.link.from, scenario, control, std::move(options));
    bool followed = true;
    for (std::uint64_t listed = 0; followed && list.next(); ++listed)
      followed = listed <= share && watch.follow(list.setup(), share, search);
    if (!followed || list.gave_up()) {
      search.complete = false;
      if (hinted && !search.dissent) watch.follow(nearest_setup(pair.link.from.book, hint.state), 2 * share, search);
    }
    search.states += watch.runs().states();
  }
  return search;
}

}  // namespace ruleproof::compare
