#include "solver/explore/telling.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/explore/options.h"
#include "solver/explore/retrace.h"

namespace ruleproof {
namespace {

// What goes on in a loop. A large one is only sampled, so there may be more of each.
class LoopSummary {
 public:
  LoopSummary(const GroupSearch& search, const StateLoop& loop)
      : model_(search.stepper.model()), first_state_(search.stepper.slots_of(search.graph.states.key(loop.states[0]))) {
    ProgramOptions options = search.stepper.program_options();
    options.watched.assign(model_.graph.probes.size(), false);
    for (const RoutineId id : model_.book.routines.ids()) {
      const typed::Routine::Kind kind = model_.book.routines[id].kind;
      if (kind == typed::Routine::Kind::phase || kind == typed::Routine::Kind::step) options.counted.push_back(id);
    }
    Stepper slow = search.stepper.with(options);
    slow.go_slowly();
    std::size_t moves = 0;
    for (const std::uint32_t state : loop.states) {
      const std::span<const std::uint32_t> edges = search.graph.edges(state);
      for (std::uint32_t index = 0; index < edges.size() && moves < explore_options::most_moves_described; ++index) {
        if (!std::binary_search(loop.states.begin(), loop.states.end(), edges[index])) continue;
        walk(slow, search.graph.states.key(state), index);
        ++moves;
      }
    }
    std::set<RoutineId> begun;
    for (std::size_t index = 0; index < options.counted.size(); ++index) {
      if (slow.machine().counts[index] > 0) begun.insert(options.counted[index]);
    }
    // In the order of play, from the head of the loop.
    const flow::Entry& entry = model_.graph.entries[search.stepper.scenario().entry];
    for (const flow::NodeId from : {marks_.empty() ? entry.start : *marks_.begin(), entry.start}) {
      for (std::size_t node = from.index; node <= entry.last.index; ++node) {
        const auto* mark = std::get_if<flow::Mark>(&model_.graph.nodes[flow::NodeId(node)].what);
        if (mark != nullptr && mark->kind == flow::Mark::Kind::begin && begun.erase(mark->routine) != 0)
          steps_.push_back(mark->routine);
      }
    }
  }

  // The outermost loop comes first in the graph.
  Span span() const { return model_.graph.nodes[*(marks_.empty() ? stops_ : marks_).begin()].span; }

  std::string what_repeats() const {
    std::vector<std::string> names;
    names.reserve(steps_.size());
    for (const RoutineId step : steps_) names.push_back(model_.book.routines[step].name);
    const bool echoes = std::ranges::any_of(model_.book.stmts, [&](const typed::Stmt& stmt) {
      return stmt.span == span() && std::holds_alternative<typed::Announce>(stmt.what);
    });
    const std::string place = fmt::format("the {} at line {}", echoes ? "chain of triggers that starts" : "loop",
                                          model_.sources.locate(span()).line);
    return names.empty() ? place : fmt::format("{} ({})", place, listed_briefly(names, explore_options::most_listed));
  }

  bool rolls() const {
    return std::any_of(stops_.begin(), stops_.end(), [&](flow::NodeId node) {
      return std::holds_alternative<flow::Roll>(model_.graph.nodes[node].what);
    });
  }

  // "life is 20 and pending is false", of the cells that differ from the set-up.
  std::string situation(const Witness& witness) const {
    const std::vector<UnitRef> units = numbered_units(model_.book, witness.setup);
    std::vector<std::string> facts;
    for (const NamedSlot& cell : named_cells(model_, first_state_, units)) {
      if (first_state_[cell.slot] == witness.setup.cells[cell.slot]) continue;
      facts.push_back(cell.name + " is " + show_value(model_.book, *cell.type, first_state_[cell.slot], units));
    }
    return listed_briefly(facts, explore_options::most_listed);
  }

 private:
  // One move, and all that is forced after it.
  void walk(Stepper& slow, const std::uint64_t* from, std::size_t move) {
    std::vector<std::uint64_t> key(from, from + slow.packer().words());
    for (std::size_t stop = 0; stop < explore_options::most_stops_described; ++stop) {
      const flow::NodeId node = slow.packer().node_of(key.data());
      const auto* mark = std::get_if<flow::Mark>(&model_.graph.nodes[node].what);
      (mark != nullptr && mark->kind == flow::Mark::Kind::loop ? marks_ : stops_).insert(node);
      const std::size_t moves = slow.open(key.data());
      if ((stop > 0 && moves != 1) || is_final(slow.take(stop == 0 ? move : 0))) return;
      slow.pack(key.data());
    }
  }

  const Model& model_;
  std::vector<Value> first_state_;
  std::set<flow::NodeId> marks_;
  std::set<flow::NodeId> stops_;
  std::vector<RoutineId> steps_;
};

Related related_place(const Model& model, Span span, std::string role) {
  std::string code = model.sources.quote(span);
  if (code.size() > explore_options::longest_quote && code.find(" {") != std::string::npos)
    code = code.substr(0, code.find(" {")) + " { … }";
  return {model.sources.locate(span), citation_at(model, span), std::move(role), std::move(code)};
}

}  // namespace

std::string listed_briefly(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    const std::size_t more = items.size() - most;
    items.resize(most);
    items.push_back(with_commas(more) + " more");
  }
  return listed(items);
}

std::vector<NamedSlot> named_cells(const Model& model, std::span<const Value> slots, std::span<const UnitRef> units) {
  std::vector<NamedSlot> cells;
  for (const typed::Variable& variable : model.book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (!cell_exists(model.book, variable, offset, slots)) continue;
      cells.push_back({variable.first_cell + offset, show_cell(model.book, variable, offset, units), &variable.type});
    }
  }
  return cells;
}

std::string option_name(const Model& model, const flow::Choice& choice, std::span<const Value> option,
                        std::span<const UnitRef> units) {
  if (!choice.labels.empty()) return choice.labels[static_cast<std::size_t>(option[0])];
  std::vector<std::string> parts;
  for (std::size_t binder = 0; binder < option.size(); ++binder) {
    parts.push_back(
        show_value(model.book, model.graph.stores[choice.binders[binder].store].type, option[binder], units));
  }
  if (choice.trigger) return model.book.routines[choice.trigger].name + "(" + joined(parts, ", ") + ")";
  return parts.size() == 1 ? parts[0] : "(" + joined(parts, ", ") + ")";
}

Finding finding_of(const Model& model, const Claim& claim, const std::string& suffix, Span span,
                   const Witness& witness) {
  Finding finding{.id = claim.id + suffix, .kind = claim.kind, .subject = claim.subject};
  finding.citation = citation_at(model, span);
  finding.location = model.sources.locate(span);
  finding.engine = Engine::explore;
  finding.witness = replay(model, witness, finding.id).story;
  return finding;
}

bool can_be_told(const GroupSearch& search, const std::function<void()>& tell) {
  try {
    tell();
  } catch (const std::logic_error&) {
    if (!search.may_be_too_long_to_tell()) throw;
    return false;
  }
  return true;
}

Finding tell_endless(GroupSearch& search, const Claim& claim, const StateLoop& loop) {
  const Witness witness = retrace_to(search, loop.states[0]);
  const LoopSummary tour(search, loop);
  Finding finding = finding_of(search.stepper.model(), claim, "", tour.span(), witness);
  finding.message = fmt::format("{} can reach a situation that no dice and no choices can end", claim.subject);
  finding.notes.push_back(fmt::format("Play then repeats {} for ever.", tour.what_repeats()));
  if (const std::string situation = tour.situation(witness); !situation.empty()) {
    finding.notes.push_back(fmt::format("By then {}.", situation));
  }
  if (tour.rolls()) finding.notes.emplace_back("Dice are still rolled, but no result leads out.");
  return finding;
}

Finding tell_stall(GroupSearch& search, const Claim& claim, const StateLoop& loop) {
  const Model& model = search.stepper.model();
  const StateMove way_out = loop.way_out.value_or(StateMove{loop.states[0]});
  const Witness witness = retrace_to(search, way_out.state);
  const LoopSummary tour(search, loop);
  Finding finding = finding_of(model, claim, "", tour.span(), witness);
  const bool can_end = loop.beyond == StateLoop::Beyond::end;
  finding.message =
      can_end
          ? fmt::format("{} can go on for as long as the players like, and no die can end it", claim.subject)
          : fmt::format("{} can stay in one loop for as long as the players like, and no die leads out", claim.subject);
  finding.notes.push_back(fmt::format("Play repeats {} until somebody gives way.", tour.what_repeats()));
  const flow::Node& node = model.graph.nodes[search.stepper.packer().node_of(search.graph.states.key(way_out.state))];
  const auto& choice = std::get<flow::Choice>(node.what);
  const std::vector<UnitRef> units = numbered_units(model.book, witness.setup);
  search.stepper.open(search.graph.states.key(way_out.state));
  const std::string who =
      choice.by == flow::Choice::By::named
          ? model.book.enums[choice.who_enum].values[static_cast<std::size_t>(search.stepper.machine().chooser())]
          : "whoever chooses";
  const std::string option = option_name(model, choice, search.stepper.option(way_out.index), units);
  finding.notes.push_back(fmt::format("One way out is for {} to pick {}, but no rule forces that.", who, option));
  if (tour.rolls()) finding.notes.emplace_back("Dice are rolled on the way round, but no result leads out.");
  if (!can_end) {
    finding.notes.emplace_back(loop.beyond == StateLoop::Beyond::fault
                                   ? "Whichever way out is taken, play can then end only in a fault."
                                   : "Whichever way out is taken, play can never end after it either.");
  }
  finding.related.push_back(
      related_place(model, node.span, can_end ? "the choice that can end it" : "the choice that leaves the loop"));
  return finding;
}

Finding tell_broken_promise(GroupSearch& search, const Claim& claim, Promise promise, const Path& path) {
  const Model& model = search.stepper.model();
  const flow::Whenever& whenever = model.graph.entries[search.stepper.scenario().entry].whenevers[promise.whenever];
  const typed::Property& property = model.book.properties[whenever.property];
  const std::string suffix = flow::detail_suffix(model.graph.probes[whenever.premise], promise.detail);
  const Witness witness = retrace(search, path, promise);
  Finding finding = finding_of(model, claim, suffix, property.span, witness);
  const std::string premise = model.sources.quote(model.book.exprs[property.condition].span);
  const std::string goal = model.sources.quote(model.book.exprs[property.goal].span);
  const std::string whose = suffix.empty() ? "" : " for " + suffix.substr(1);
  finding.message = fmt::format("the promise {} is broken{}: after `{}`, play may never come to `{}`", property.name,
                                whose, premise, goal);
  if (property.kind == typed::Property::Kind::can_reach) {
    finding.message = fmt::format("the promise {} is broken{}: `{}` holds, and nothing can lead from there to `{}`",
                                  property.name, whose, premise, goal);
  }
  finding.notes.push_back(search.graph.target(path.back()) == StateGraph::ended
                              ? fmt::format("This run ends, and `{}` has not come about since.", goal)
                              : fmt::format("After this run, no dice and no choices can bring about `{}`.", goal));
  return finding;
}

}  // namespace ruleproof
