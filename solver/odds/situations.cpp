#include "solver/odds/situations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/typing/cells.h"
#include "solver/odds/matrix_game.h"

namespace ruleproof::odds {

namespace {

using Of = flow::Choice::Of;

std::string die_by_rank(Value rank) {
  constexpr std::array words{"lowest", "second lowest", "third lowest", "fourth lowest"};
  const auto index = static_cast<std::size_t>(rank - 1);
  return index < words.size() ? fmt::format("the {} die", words.at(index))
                              : fmt::format("die {} from the lowest", rank);
}

}  // namespace

Value Sight::value_in(std::span<const Value> slots) const {
  if (rank == 0) return slots[slot];
  Value face = type.range.lo;
  for (Value dice = slots[slot]; dice < rank && face < type.range.hi;)
    dice += slots[slot + static_cast<std::size_t>(++face - type.range.lo)];
  return face;
}

Situations::Situations(const OddsQuestion& question, RunGraph& runs)
    : question_(question),
      graph_(question.model.graph),
      runs_(runs),
      units_(numbered_units(question.model.book, question.setup)) {
  for (const flow::Node& node : graph_.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice == nullptr || (choice->of != Of::subset && choice->of != Of::reroll)) continue;
    flow::walk(graph_, {&choice->where, 1}, [&](const flow::Expr& expr) {
      if (expr.op != flow::Op::load || expr.args.empty()) return;
      const flow::Store& store = graph_.stores[expr.id<flow::StoreId>()];
      if (store.role == flow::Store::Role::local && store.name == graph_.stores[choice->binders[0].store].name)
        picked_from_[expr.id<flow::StoreId>()] = choice;
    });
  }
}

const flow::Choice& Situations::choice_at(State state) const {
  return std::get<flow::Choice>(graph_.nodes[runs_.node_of(state)].what);
}

std::vector<State> Situations::picks_at(State state) const {
  const DecisionGraph& graph = runs_.graph();
  if (!is_contested(graph, state)) return {state};
  std::vector<State> picks;
  for (std::uint32_t left = graph.sealed(state); left > 0 && graph.sealed(state) == left; --left) {
    if (graph.raiser(state)) picks.push_back(state);
    state = graph.edges(state)[0];
  }
  return picks;
}

std::string Situations::shown(const Type& type, Value value) const {
  return show_value(question_.model.book, type, value, units_);
}

PlannedChoice Situations::heading(State state) const {
  const std::vector<State> picks = picks_at(state);
  const flow::Node& node = graph_.nodes[runs_.node_of(picks[0])];
  std::vector<std::string> names;
  for (const State pick : picks) {
    for (const flow::ChoiceBinder& binder : choice_at(pick).binders) names.push_back(graph_.stores[binder.store].name);
  }
  const Of of = choice_at(state).of;
  return {question_.model.book.routines[node.routine].name,
          of == Of::subset    ? "one more for " + names[0]
          : of == Of::reroll  ? "a die to reroll"
          : of == Of::order   ? "what comes next"
          : of == Of::options ? "an option"
                              : listed(names),
          question_.model.sources.locate(node.span)};
}

const flow::Hand* Situations::hand_in(flow::StoreId id) const {
  const auto found = std::ranges::find_if(graph_.hands, [&](const auto& entry) { return entry.second.held == id; });
  return found == graph_.hands.end() ? nullptr : &found->second;
}

// A die goes by its rank, as it does in the rules of thumb that players have.
std::vector<std::string> Situations::own_options(State pick) {
  const flow::Choice& choice = choice_at(pick);
  const Machine& machine = runs_.reopen(pick);
  const auto hand = std::ranges::find_if(
      picked_from_, [&](const auto& entry) { return entry.second == &choice && hand_in(entry.first) != nullptr; });
  std::vector<std::string> names;
  Value lower_dice = 0;
  for (std::size_t index = 0; index < machine.option_count(); ++index) {
    const std::span<const Value> option = machine.option(index);
    std::vector<std::string> parts;
    parts.reserve(option.size());
    for (std::size_t binder = 0; binder < option.size(); ++binder) {
      parts.push_back(choice.labels.empty() ? shown(graph_.stores[choice.binders[binder].store].type, option[binder])
                                            : choice.labels[static_cast<std::size_t>(option[0])]);
    }
    if (hand != picked_from_.end() && index + 1 < machine.option_count()) {
      parts = {die_by_rank(lower_dice + 1)};
      lower_dice += machine.slots()[graph_.stores[hand->first].first + static_cast<std::size_t>(option[0])];
    }
    names.push_back(joined(parts, " with "));
  }
  return names;
}

std::vector<std::string> Situations::options(State state) {
  std::vector<std::string> all(1);
  for (const State pick : picks_at(state)) {
    const std::vector<std::string> own = own_options(pick);
    for (const std::string& start : std::exchange(all, {})) {
      for (const std::string& name : own) all.push_back(start.empty() ? name : fmt::format("{} with {}", start, name));
    }
  }
  return all;
}

void Situations::add_marks(flow::StoreId id, const flow::Choice& choice, std::vector<Sight>& sights) const {
  const flow::Store& store = graph_.stores[id];
  if (const flow::Hand* hand = hand_in(id)) {
    const Type faces{.kind = TypeKind::integer,
                     .range = {hand->lowest, hand->lowest + static_cast<Value>(store.size) - 1}};
    for (Value rank = 1; rank <= store.range.hi; ++rank)
      sights.push_back({die_by_rank(rank), faces, store.first, "", rank});
    return;
  }
  const Type& option = graph_.stores[choice.binders[0].store].type;
  for (std::size_t n = 0; n < store.size && (option.unit || n + 1 < choice.labels.size()); ++n) {
    if (choice.of == Of::reroll) {
      sights.push_back({"the number of dice that " + choice.labels[n], {.kind = TypeKind::integer}, store.first + n});
    } else {
      const std::string member = option.unit ? shown(option, static_cast<Value>(n) + 1) : choice.labels[n + 1];
      sights.push_back({fmt::format("{} is in {}", member, store.name),
                        {.kind = TypeKind::boolean},
                        store.first + n,
                        fmt::format("{} is not in {}", member, store.name)});
    }
  }
}

std::vector<Sight> Situations::sights(State state) const {
  const typed::Book& book = question_.model.book;
  std::vector<Sight> all;
  for (const flow::StoreId id : runs_.locals_at(state)) {
    const flow::Store& store = graph_.stores[id];
    if (const auto choice = picked_from_.find(id); choice != picked_from_.end()) add_marks(id, *choice->second, all);
    if (store.axes.empty() && !store.name.empty()) all.push_back({store.name, store.type, store.first});
  }
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (cell_exists(book, variable, offset, question_.setup.cells))
        all.push_back({show_cell(book, variable, offset, units_), variable.type, variable.first_cell + offset});
    }
  }
  return all;
}

}  // namespace ruleproof::odds
