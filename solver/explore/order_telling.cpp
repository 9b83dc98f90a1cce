// Puts the difference between two fixed orders into a designer's words.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/evidence/accepted.h"
#include "model/typing/cells.h"
#include "solver/explore/options.h"
#include "solver/explore/orders.h"
#include "solver/explore/retrace.h"
#include "solver/explore/telling.h"

namespace ruleproof {
namespace {

// The exits with the largest differences, in the order of their values.
std::vector<std::size_t> exits_to_show(const OrderDifference& difference) {
  const auto rank = [&](std::size_t exit) {
    const odds::Chance a = difference.first.chances[exit];
    const odds::Chance b = difference.second.chances[exit];
    return std::pair(odds::different_odds(a, b), odds::swing(a, b));
  };
  std::vector<std::size_t> exits;
  for (std::size_t exit = 0; exit < difference.exits.size(); ++exit) {
    if (difference.first.chances[exit].max > 0 || difference.second.chances[exit].max > 0) exits.push_back(exit);
  }
  std::stable_sort(exits.begin(), exits.end(), [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });
  const auto differing =
      static_cast<std::size_t>(std::ranges::count_if(exits, [&](std::size_t exit) { return rank(exit).first; }));
  exits.resize(
      std::min(exits.size(), std::clamp(differing, explore_options::most_listed / 2, explore_options::most_listed)));
  return exits;
}

class ExitNames {
 public:
  ExitNames(const GroupSearch& search, const flow::Order& order, const OrderDifference& difference,
            std::span<const UnitRef> units)
      : model_(search.stepper.model()), units_(units), slots_(named_cells(model_, difference.exits[0], units)) {
    for (const flow::StoreId id : search.stepper.packer().live_at(order.end)) {
      const flow::Store& store = model_.graph.stores[id];
      if (store.size == 1) slots_.push_back({store.first, store.name, &store.type});
    }
    std::erase_if(slots_, [&](const NamedSlot& named) {
      return std::all_of(difference.exits.begin(), difference.exits.end(), [&](const std::vector<Value>& exit) {
        return exit[named.slot] == difference.exits[0][named.slot];
      });
    });
  }

  // By what tells it from the other exits.
  std::string name(const std::vector<Value>& exit) const {
    std::vector<std::string> facts;
    facts.reserve(slots_.size());
    for (const NamedSlot& named : slots_) {
      facts.push_back(named.name + " is " + show_value(model_.book, *named.type, exit[named.slot], units_));
    }
    return facts.empty() ? "play goes on" : listed_briefly(facts, explore_options::most_listed);
  }

 private:
  const Model& model_;
  std::span<const UnitRef> units_;
  std::vector<NamedSlot> slots_;
};

std::string how_often(odds::Chance chance) {
  if (chance.max == 0) return "never";
  if (chance.min == 1) return "always";
  if (odds::swing(chance, {chance.min, chance.min}) == 0) return fmt::format("{:.4g}% of the time", chance.min * 100);
  return fmt::format("{:.4g}% to {:.4g}% of the time, as the players choose", chance.min * 100, chance.max * 100);
}

}  // namespace

Finding tell_order(GroupSearch& search, const Claim& claim, const flow::Order& order, std::uint32_t state,
                   const OrderDifference& difference) {
  const Model& model = search.stepper.model();
  const Witness witness = retrace_to(search, state);
  const std::vector<UnitRef> units = numbered_units(model.book, witness.setup);
  Finding finding = finding_of(model, claim, "", model.graph.nodes[order.begin].span, witness);
  finding.place = place_name(model, model.graph.nodes[order.begin].span, claim.subject);
  finding.message = fmt::format("the order in {} changes the result, and nobody is named to set it", claim.subject);
  if (std::get<flow::Choice>(model.graph.nodes[order.choice].what).of == flow::Choice::Of::trigger) {
    finding.message = fmt::format(
        "several triggers wait at once in {}, their order changes the result, and nobody is named to set it",
        claim.subject);
  }
  const ExitNames names(search, order, difference, units);
  std::vector<std::size_t> shown = exits_to_show(difference);
  const std::size_t widest = shown.front();
  std::sort(shown.begin(), shown.end(),
            [&](std::size_t a, std::size_t b) { return difference.exits[a] < difference.exits[b]; });
  Comparison comparison{.outcome = "the state afterwards",
                        .setup = finding.witness ? finding.witness->setup : "",
                        .swing = odds::swing(difference.first.chances[widest], difference.second.chances[widest])};
  std::vector<std::string> results;
  for (const OrderDifference::TriedOrder* side : {&difference.first, &difference.second}) {
    std::vector<std::string> members;
    for (const std::size_t member : side->sequence) {
      members.push_back(option_name(model, std::get<flow::Choice>(model.graph.nodes[order.choice].what),
                                    difference.members[member], units));
    }
    OddsColumn column{.label = joined(members, ", then ")};
    for (const std::size_t exit : shown) {
      column.values.emplace_back(names.name(difference.exits[exit]), side->chances[exit].bounds());
    }
    results.push_back(fmt::format("{} with the order {}", how_often(side->chances[widest]), column.label));
    comparison.columns.push_back(std::move(column));
  }
  finding.notes.push_back(
      fmt::format("Afterwards {}: {}.", names.name(difference.exits[widest]), joined(results, "; ")));
  finding.comparison = std::move(comparison);
  return finding;
}

}  // namespace ruleproof
