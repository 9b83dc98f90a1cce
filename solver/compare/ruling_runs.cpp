// Each ask is seen as it begins, so one that ends in a fault is not missed. The other edition is asked in its own
// set-up, with what runs can change taken from this run. An ask inside `old` is about the state in which its step
// began.
#include "solver/compare/ruling_runs.h"

#include <algorithm>
#include <map>

#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/compare/options.h"
#include "solver/compare/shared_setups.h"
#include "solver/odds/path.h"
#include "solver/odds/runs.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

bool begins_ask(const flow::Probe& probe, RulingId ruling) {
  const auto* about = std::get_if<RulingId>(&probe.about);
  return probe.role == flow::Probe::Role::premise && about != nullptr && *about == ruling;
}

// For each variable that an ask inside `old` reads, the store that remembers it.
using OldCopies = std::map<VariableId, flow::StoreId>;

// By the note that begins the ask.
std::map<const flow::Expr*, OldCopies> asks_inside_old(const Model& model, RulingId ruling) {
  std::map<flow::StoreId, VariableId> originals;
  for (const flow::Node& node : model.graph.nodes) {
    const auto* fill = std::get_if<flow::Fill>(&node.what);
    if (fill != nullptr && fill->from) originals[fill->store] = VariableId(fill->from.index);
  }
  std::map<const flow::Expr*, OldCopies> asks;
  for (const flow::Function& function : model.graph.functions) {
    if (function.name != "old(" + model.book.rulings[ruling].name + ")") continue;
    OldCopies copies;
    const flow::Expr* note = nullptr;
    flow::walk(model.graph, {&function.body, 1}, [&](const flow::Expr& expr) {
      if (expr.op == flow::Op::note && begins_ask(model.graph.probes[expr.id<flow::ProbeId>()], ruling)) note = &expr;
      if (expr.op == flow::Op::load && originals.contains(expr.id<flow::StoreId>()))
        copies[originals.at(expr.id<flow::StoreId>())] = expr.id<flow::StoreId>();
    });
    asks[note] = std::move(copies);
  }
  return asks;
}

// Follows the runs of one edition under one combination of readings.
class RunWatcher {
 public:
  RunWatcher(const SharedRuling& ruling, std::size_t edition, const Both<Scenario>& scenarios,
             const std::vector<bool>& changing, RulingSearch& search)
      : ruling_(ruling),
        own_(edition),
        other_(other_than(edition)),
        link_(ruling.edit.links[edition]),
        model_(link_.from),
        scenario_(scenarios[edition]),
        search_(search),
        written_(cell_use(model_, model_.graph.entries[scenario_.entry]).written),
        old_asks_(asks_inside_old(model_, ruling.ids[edition])),
        machines_{ruling.askers[0].machine(ruling.ids[0], scenarios[0].readings),
                  ruling.askers[1].machine(ruling.ids[1], scenarios[1].readings)},
        counterparts_(link_, scenarios[other_]),
        other_runs_(link_.to, scenarios[other_], {}, ruling.edit.control),
        runs_(model_, scenario_, {.observer = [this](auto slots, const auto& notes) { return observe(slots, notes); }},
              ruling.edit.control) {
    for (const std::size_t side : both_editions) seen_.situations[side].readings = scenarios[side].readings;
    const std::vector<bool> read = ruling.cells(other_);
    std::copy_if(link_.cells.begin(), link_.cells.end(), std::back_inserter(carried_), [&](const auto& pair) {
      return changing[pair.variable.index] && read[counterpart(pair).first_cell + pair.other_offset];
    });
  }

  // Whether it followed every run of every listed set-up, and found nothing.
  bool follow_all(SetupOptions listing, std::uint64_t budget) {
    listing.waste_limit = options::waste_per_traced_state * budget;
    SetupList list(model_, scenario_, ruling_.edit.control, std::move(listing));
    for (std::uint64_t listed = 0; list.next(); ++listed) {
      if (listed > budget || !follow(list.setup(), budget)) return false;
    }
    return !list.gave_up();
  }

  bool follow(const Setup& setup, std::uint64_t budget) {
    std::optional<Setup> other = counterparts_.find(setup);
    if (!other || !runs_.admits(setup) || !other_runs_.admits(*other)) return !counterparts_.gave_up();
    seen_.situations[other_].state = std::move(*other);
    if (runs_.obstacle() != odds::Obstacle::none || !runs_.shares(setup)) runs_.clear();
    if (runs_.add(setup, budget)) return true;
    if (runs_.obstacle() == odds::Obstacle::observed) {
      search_.found = seen_;
      search_.story = narrate(setup);
    }
    return false;
  }

  std::uint64_t states() const { return runs_.states(); }

 private:
  const typed::Variable& counterpart(const Correspondence::CellPair& pair) const {
    return link_.to.book.variables[link_.variables[pair.variable]];
  }

  bool observe(std::span<const Value> slots, const std::vector<TracedNote>& notes) {
    return std::any_of(notes.begin(), notes.end(), [&](const TracedNote& note) {
      return begins_ask(model_.graph.probes[note.hit.probe], ruling_.ids[own_]) && take_state(slots, note) &&
             carry_state() && take_arguments(note.shown) && answers_differ();
    });
  }

  // False if `old` has forgotten something that the other edition would read.
  bool take_state(std::span<const Value> slots, const TracedNote& note) {
    std::vector<Value>& cells = seen_.situations[own_].state.cells;
    cells.assign(slots.begin(), slots.begin() + static_cast<std::ptrdiff_t>(model_.book.cell_count));
    const auto old = old_asks_.find(&model_.graph.exprs[note.expr]);
    if (old == old_asks_.end()) return true;
    for (const auto& [variable, copy] : old->second) {
      const flow::Store& store = model_.graph.stores[copy];
      std::copy_n(&slots[store.first], store.size, &cells[model_.book.variables[variable].first_cell]);
    }
    const bool known = std::all_of(carried_.begin(), carried_.end(), [&](const Correspondence::CellPair& pair) {
      return old->second.contains(pair.variable) ||
             !written_[model_.book.variables[pair.variable].first_cell + pair.offset];
    });
    search_.complete = search_.complete && known;
    return known;
  }

  // This and the next are false for a value that the other edition does not have.
  bool carry_state() {
    const std::vector<Value>& cells = seen_.situations[own_].state.cells;
    return std::all_of(carried_.begin(), carried_.end(), [&](const Correspondence::CellPair& pair) {
      const typed::Variable& one = model_.book.variables[pair.variable];
      if (!cell_exists(model_.book, one, pair.offset, cells)) return true;
      const typed::Variable& other = counterpart(pair);
      const std::optional<Value> held = link_.value(one.type, other.type, cells[one.first_cell + pair.offset]);
      if (held) seen_.situations[other_].state.cells[other.first_cell + pair.other_offset] = *held;
      return held.has_value();
    });
  }

  bool take_arguments(const std::vector<Value>& arguments) {
    seen_.situations[own_].arguments = arguments;
    std::vector<Value>& others = seen_.situations[other_].arguments;
    others.clear();
    for (const LocalId param : model_.book.rulings[ruling_.ids[own_]].params) {
      const flow::Store& store =
          ruling_.askers[other_].model().graph.stores[ruling_.question(other_).params[others.size()]];
      const std::optional<Value> same =
          link_.value(model_.book.locals[param].type, store.type, arguments[others.size()]);
      if (!same || !store.range.contains(*same)) return false;
      others.push_back(*same);
    }
    return true;
  }

  bool answers_differ() {
    for (const std::size_t side : both_editions) {
      seen_.replies[side] = ruling_.askers[side].reply(machines_[side], ruling_.ids[side], seen_.situations[side]);
      if (!machines_[side].gave_up()) continue;
      search_.complete = false;
      return false;
    }
    return disagree(ruling_, seen_);
  }

  Story narrate(const Setup& setup) const {
    Narration run(model_, scenario_, setup);
    odds::follow_path(run, runs_.observed_path());
    return run.story(model_.book.rulings[ruling_.ids[own_]].name + "_asked");
  }

  const SharedRuling& ruling_;
  std::size_t own_;
  std::size_t other_;
  const Correspondence& link_;
  const Model& model_;
  Scenario scenario_;
  RulingSearch& search_;
  std::vector<bool> written_;
  std::map<const flow::Expr*, OldCopies> old_asks_;
  // The changing cells that the other edition's ruling reads.
  std::vector<Correspondence::CellPair> carried_;
  Both<Machine> machines_;
  Counterparts counterparts_;
  odds::RunGraph other_runs_;
  odds::RunGraph runs_;
  Answers seen_;
};

Setup nearest_setup(const typed::Book& book, Setup state) {
  for (const typed::Variable& variable : book.variables) {
    if (variable.initial) restart(variable, state.cells);
  }
  return state;
}

}  // namespace

std::vector<bool> SharedRuling::cells(std::size_t edition) const {
  return cells_read(askers[edition].model(), {&question(edition).ask, 1});
}

std::vector<AmbiguityId> SharedRuling::ambiguities(std::size_t edition) const {
  std::vector<AmbiguityId> found;
  flow::walk(askers[edition].model().graph, {&question(edition).ask, 1}, [&](const flow::Expr& expr) {
    if (expr.op == flow::Op::reading) found.push_back(expr.id<AmbiguityId>());
  });
  return found;
}

bool disagree(const SharedRuling& ruling, const Answers& answers) {
  const auto& [then, now] = answers.replies;
  if (then.value == no_value || now.value == no_value) return then.value != now.value || then.fault != now.fault;
  const Type& old_type = ruling.edit.before().book.rulings[ruling.ids[old_edition]].type;
  const Type& new_type = ruling.edit.after().book.rulings[ruling.ids[new_edition]].type;
  return then.hole != now.hole || ruling.edit.links[old_edition].value(old_type, new_type, then.value) != now.value;
}

// One numbering of the units reaches larger set-ups, and so comes first. It proves nothing: which units are asked
// about, and in what state, can depend on their order even where the odds do not.
RulingSearch search_runs(const SharedRuling& ruling, std::size_t edition,
                         const std::vector<Both<Scenario>>& combinations, const std::vector<bool>& changing,
                         const Answers& hint) {
  const Correspondence& link = ruling.edit.links[edition];
  const std::vector<bool> read_there = ruling.cells(other_than(edition));
  const SetupOptions one_numbering = listing_for(link, combinations[0][edition].entry, read_there);
  SetupOptions every_numbering = one_numbering;
  every_numbering.multisets.assign(one_numbering.multisets.size(), false);
  // What the other edition alone leaves open gets just one value.
  RulingSearch search{.complete = !has_own_start(link, read_there)};
  const std::uint64_t budget = ruling.edit.states / options::traced_state_cost;
  for (const Both<Scenario>& scenarios : combinations) {
    if (search.found) break;
    // The hint's combination gets a quarter at first, and all others half. The watcher's spending adds up.
    const bool hinted = scenarios[edition].readings == hint.situations[edition].readings;
    const std::uint64_t share = budget / (hinted ? 4 : 2 * combinations.size());
    RunWatcher watcher(ruling, edition, scenarios, changing, search);
    if (watcher.follow_all(one_numbering, share)) {
      if (one_numbering.multisets != every_numbering.multisets && !watcher.follow_all(every_numbering, 4 * share))
        search.every_numbering = false;
    } else {
      search.complete = false;
      if (hinted && !search.found)
        watcher.follow(nearest_setup(link.from.book, hint.situations[edition].state), 2 * share);
    }
    search.states += watcher.states();
  }
  return search;
}

}  // namespace ruleproof::compare
