// The reference meaning of distances and paths. It takes only the links of areas from the front end: the places of a
// grid are told apart by their names, and no table of distances is used.
#include <map>

#include "model/typing/cells.h"
#include "model/typing/maps.h"
#include "tests/oracle/reference/evaluator.h"

namespace ruleproof::oracle {
namespace {

using Links = std::vector<std::pair<Value, Value>>;

// The column and row in "0503" or "e4".
std::pair<Value, Value> coordinates(const typed::Enum& grid, Value place) {
  const std::string& name = grid.values.at(static_cast<std::size_t>(place));
  if (!grid.map->has_hexes()) return {name[0] - 'a' + 1, std::stoi(name.substr(1))};
  return {std::stoi(name.substr(0, name.size() / 2)), std::stoi(name.substr(name.size() / 2))};
}

bool touch(const typed::Enum& places, Value a, Value b) {
  const Map::Shape shape = places.map->shape();
  if (shape == Map::Shape::areas) return has(places.map->links(), Map::Link{a, b});
  const auto [column, row] = coordinates(places, a);
  const Value across = std::abs(coordinates(places, b).first - column);
  const Value down = coordinates(places, b).second - row;
  if (across == 0) return std::abs(down) == 1;
  if (across > 1 || down == 0) return across == 1;
  if (shape == Map::Shape::squares) return false;
  if (shape == Map::Shape::squares_with_corners) return std::abs(down) == 1;
  const bool low = column % 2 == (shape == Map::Shape::hexes_even_low ? 0 : 1);
  return down == (low ? 1 : -1);
}

Links links_of(const typed::Enum& places) {
  Links links;
  const auto count = static_cast<Value>(places.values.size());
  for (Value a = 0; a < count; ++a) {
    for (Value b = 0; b < count; ++b) {
      if (touch(places, a, b)) links.emplace_back(a, b);
    }
  }
  return links;
}

// The least that it costs to get to each place that can be got to. A link with no cost is closed.
std::map<Value, Value> least_costs(const Links& links, Value from, std::optional<Value> limit,
                                   const std::function<std::optional<Value>(Value, Value)>& cost_of) {
  std::map<Value, Value> spent{{from, 0}};
  for (bool again = true; std::exchange(again, false);) {
    for (const auto& [left, entered] : links) {
      const std::optional<Value> cost = spent.contains(left) ? cost_of(left, entered) : std::nullopt;
      if (!cost || (limit && static_cast<__int128>(spent[left]) + *cost > *limit)) continue;
      if (spent.contains(entered) && spent[entered] <= spent[left] + *cost) continue;
      spent[entered] = spent[left] + *cost;
      again = true;
    }
  }
  return spent;
}

}  // namespace

Value Evaluator::on_map(const typed::Expr& expr) {
  const Type& type = book.exprs[expr.args[0]].type;
  const typed::Enum& places = book.enums[type.enumeration];
  const Values args = values(expr.args);
  if (expr.op == typed::Op::column) return coordinates(places, args[0]).first;
  if (expr.op == typed::Op::row) return coordinates(places, args[0]).second;
  if (expr.op == typed::Op::adjacent) return touch(places, args[0], args[1]);
  const auto steps = least_costs(links_of(places), args[0], {}, [](Value, Value) { return 1; });
  if (steps.contains(args[1])) return steps.at(args[1]);
  seen->alarms.insert(make_id({"gap", places.name, named({type, type}, args)}));
  throw Fault{};
}

std::optional<Value> Evaluator::cost_of_link(const typed::Expr& path, Value left, Value entered) {
  const typed::PathParts parts(path);
  if (parts.left) locals[parts.left.index] = left;
  locals[parts.entered.index] = entered;
  if (parts.where && value(parts.where) == 0) return std::nullopt;
  return parts.cost ? within({.range = {0, INT64_MAX}}, value(parts.cost)) : 1;
}

// First it finds what can be reached, with nothing seen and a fault closing its link. Then it really asks.
Value Evaluator::path(const typed::Expr& expr) {
  const typed::PathParts parts(expr);
  const Value from = value(parts.from);
  const Value to = value(parts.to);
  const std::optional<Value> limit = parts.limit ? std::optional(value(parts.limit)) : std::nullopt;
  if (from == to) return 1;
  const Links links = links_of(book.enums[parts.place.enumeration]);
  Seen unseen;
  Evaluator quiet = *this;
  quiet.seen = &unseen;
  const auto spent = least_costs(links, from, limit, [&](Value left, Value entered) -> std::optional<Value> {
    try {
      return quiet.cost_of_link(expr, left, entered);
    } catch (const Fault&) {
      return std::nullopt;
    }
  });
  std::set<std::pair<Value, Value>> asked;
  for (const auto& [left, entered] : links) {
    if (!spent.contains(left) || entered == from) continue;
    if (!limit || (parts.cost ? spent.at(left) <= *limit : spent.at(left) < *limit))
      asked.emplace(parts.left ? left : 0, entered);
  }
  for (const auto& [left, entered] : asked) cost_of_link(expr, left, entered);
  return spent.contains(to);
}

}  // namespace ruleproof::oracle
