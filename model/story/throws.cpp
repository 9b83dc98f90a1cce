#include "model/story/throws.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/flow/dice_rules.h"

namespace ruleproof {
namespace {

bool is_numbered(const Pool& pool) {
  return pool.rules == nullptr || pool.rules->die == fmt::format("d{}", pool.sides);
}

std::string needs(const Pool& pool, const DiceGroup& group) {
  const Interval all = pool.rules == nullptr ? Interval{1, pool.sides} : pool.rules->range();
  if (group.lowest_hit > group.highest_hit) return "that cannot hit";
  if (group.lowest_hit == group.highest_hit) return fmt::format("needing {}", group.lowest_hit);
  if (group.lowest_hit == all.lo) return fmt::format("needing {} or less", group.highest_hit);
  return group.highest_hit == all.hi ? fmt::format("needing {} or more", group.lowest_hit)
                                     : fmt::format("needing {} to {}", group.lowest_hit, group.highest_hit);
}

std::vector<std::string> numerals(std::span<const Value> values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Value value : values) texts.push_back(std::to_string(value));
  return texts;
}

std::string dropping(std::span<const Value> dropped) {
  return fmt::format("the {} {} dropped", listed(numerals(dropped)), dropped.size() == 1 ? "is" : "are");
}

std::string result_text(bool hitting, Value total) {
  if (!hitting) return fmt::format("{} in all", total);
  return total == 0 ? "no hits" : counted(static_cast<std::uint64_t>(total), "hit");
}

// What befell the dice after they first fell.
std::vector<std::string> sequels(const std::vector<ThrownDie>& dice, std::span<const Value> faces) {
  std::vector<std::string> told;
  for (const ThrownDie& die : dice) {
    if (die.standing != die.first)
      told.push_back(fmt::format("the {} is rerolled and shows {}", faces[die.first], faces[die.standing]));
  }
  std::vector<Value> dropped;
  for (const ThrownDie& die : dice) {
    if (die.dropped) dropped.push_back(die.value);
    if (die.added == 0) continue;
    told.push_back(fmt::format("the {} explodes, adds {} and counts as {}", faces[die.standing],
                               listed(numerals(faces.subspan(die.first_added, die.added))), die.value));
  }
  if (!dropped.empty()) told.push_back(dropping(dropped));
  return told;
}

}  // namespace

std::string pool_text(const Pool& pool) {
  std::vector<DiceGroup> groups;
  for (const DiceGroup& group : pool.groups) {
    if (groups.empty() || groups.back().lowest_hit != group.lowest_hit ||
        groups.back().highest_hit != group.highest_hit)
      groups.push_back({0, group.lowest_hit, group.highest_hit});
    groups.back().count += group.count;
  }
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const DiceGroup& group : groups) {
    parts.push_back(is_numbered(pool)
                        ? fmt::format("{}d{}", group.count, pool.sides)
                        : fmt::format("{} {} {}", group.count, pool.rules->die, group.count == 1 ? "die" : "dice"));
    if (pool.hitting) parts.back() += " " + needs(pool, group);
  }
  return listed(parts);
}

std::string faces_text(const Pool& pool) {
  if (is_numbered(pool)) return fmt::format("from 1 to {}", pool.sides);
  std::vector<Value> faces = pool.rules->faces;
  faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
  return "out of " + listed(numerals(faces));
}

std::string no_such_face(const Pool& pool, const std::string& written) {
  return is_numbered(pool) ? fmt::format("`{}` is no face of a d{}", written, pool.sides)
                           : fmt::format("`{}` is no face of `{}`", written, pool.rules->die);
}

ToldThrow tell_throw(const Pool& pool, flow::Roll::Part part, std::span<const Value> faces) {
  ToldThrow told;
  for (const Value face : faces) told.dice.push_back({static_cast<int>(pool.sides), static_cast<int>(face)});
  if (part == flow::Roll::Part::exploded) {
    told.text = fmt::format("The {} explodes, and adds {}.", pool.rules->faces.back(), listed(numerals(faces)));
    return told;
  }
  const std::vector<ThrownDie> dice = thrown_dice(pool, faces);
  for (const ThrownDie& die : dice) {
    told.dice[die.first].counts = false;
    told.dice[die.standing].counts = !die.dropped;
    for (std::size_t i = 0; i < die.added; ++i) told.dice[die.first_added + i].counts = !die.dropped;
    if (pool.hitting && !die.dropped) told.dice[die.standing].hit = die.hits();
  }
  told.text = fmt::format("{}{} {} {}", part == flow::Roll::Part::again ? "Rerolled, " : "", pool_text(pool),
                          dice.size() == 1 ? "shows" : "show", joined(numerals(faces.first(dice.size())), ", "));
  for (const std::string& sequel : sequels(dice, faces)) told.text += "; " + sequel;
  if (pool.hitting || dice.size() > 1) told.text += ": " + result_text(pool.hitting, total_of(pool, faces));
  told.text += ".";
  return told;
}

std::string pick_text(const flow::Graph& graph, const flow::Choice& choice, std::span<const Value> option,
                      const std::string& shown) {
  using Of = flow::Choice::Of;
  if (choice.of == Of::reroll) {
    const std::string die = spaced(choice.labels[static_cast<std::size_t>(option[0])]);
    return die == "pass" ? "lets the dice stand" : "rerolls one " + die;
  }
  if (choice.of == Of::subset)
    return fmt::format("picks {} for `{}`", option[0] == 0 ? "no more" : shown,
                       graph.stores[choice.binders[0].store].name);
  return "picks " + shown + (choice.sets_order() ? " next" : choice.seats > 0 ? " in secret" : "");
}

std::string hand_text(const flow::Graph& graph, const flow::Hand& hand, flow::StoreId result,
                      std::span<const Value> slots) {
  const std::string total = result_text(hand.hitting, slots[graph.stores[result].first]);
  std::vector<Value> values;
  for (std::size_t sort = 0; hand.held && sort < graph.stores[hand.held].size; ++sort) {
    const auto dice = static_cast<std::size_t>(slots[graph.stores[hand.held].first + sort]);
    values.insert(values.end(), dice, hand.lowest + static_cast<Value>(sort));
  }
  if (values.empty()) return fmt::format("That makes {}.", total);
  if (hand.keeps_highest) std::ranges::reverse(values);
  std::size_t kept = values.size();
  if (hand.kept) {
    const flow::Expr& number = graph.exprs[hand.kept];
    const bool stored = number.op == flow::Op::load;
    kept = std::min(
        kept, static_cast<std::size_t>(stored ? slots[graph.stores[number.id<flow::StoreId>()].first] : number.value));
  }
  return fmt::format("The dice stand at {}{}: {}.", joined(numerals(values), ", "),
                     kept < values.size() ? "; " + dropping(std::span(values).subspan(kept)) : "", total);
}

}  // namespace ruleproof
