// The places of maps, the functions of them, and `path`.
#include "model/typing/maps.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

bool is_hex(const Context& c, const Type& type) {
  const Map* map = map_of(c.book, type);
  return map != nullptr && map->has_hexes();
}

// The book's first map of hexes, if any.
Type any_hex(const Context& c) {
  for (const EnumId id : c.book.enums.ids()) {
    if (is_hex(c, enum_type(c, id))) return enum_type(c, id);
  }
  return {};
}

ExprId no_such_hex(Context& c, const syntax::Expr& text, const Type& hex) {
  const Enum& map = c.book.enums[hex.enumeration];
  const std::string padded = fmt::format("{:0{}}", text.value, map.values[0].size());
  if (enum_value(c, hex.enumeration, padded))
    return mistake(c, text.span, fmt::format("a hex is written as it is printed, with all its digits: `{}`", padded));
  return mistake(c, text.span,
                 fmt::format("there is no hex {} on `{}`, which runs from {} to {}, with the column first",
                             text.name.text, map.name, map.values.front(), map.values.back()));
}

std::string mend_for_place(Context& c, const Expr& given) {
  if (given.type.enumeration)
    return fmt::format(": declare it with its links, as in `map {} {{ a - b, c }}`",
                       c.book.enums[given.type.enumeration].name);
  if (!given.type.unit) return "";
  for (const VariableId id : c.book.unit_types[given.type.unit].fields) {
    resolve_variable(c, id, *c.variables[id.index].first);
    const Variable& field = c.book.variables[id];
    if (map_of(c.book, field.type) != nullptr)
      return fmt::format(": write `{}.{}`", c.sources.quote(given.span), field.name);
  }
  return "";
}

// The places that a function is given, which must be of one map. The type is unknown after a mistake. Bare values come
// last, so that the others can tell which map is meant.
std::vector<ExprId> infer_places(Context& c, const syntax::Name& function, const std::vector<syntax::ExprId>& ids,
                                 Type& type) {
  const auto is_bare = [&](std::size_t i) {
    const syntax::Expr& text = c.tree.exprs[ids[i]];
    return text.kind == Written::number || (text.kind == Written::name && !names_a_value(c, text.name.text));
  };
  const std::size_t first = is_bare(0) && !is_bare(ids.size() - 1) ? ids.size() - 1 : 0;
  const syntax::Expr& leading = c.tree.exprs[ids[first]];
  const bool off_every_map = leading.kind == Written::number && !c.enum_values.contains(leading.name.text);
  type = off_every_map ? any_hex(c) : is_bare(first) ? common_enum(c, ids) : Type();
  std::vector<ExprId> places(ids.size());
  for (std::size_t turn = 0; turn < ids.size(); ++turn) {
    const std::size_t i = (first + turn) % ids.size();
    places[i] = infer(c, ids[i], type);
    const Expr given = c.book.exprs[places[i]];
    const bool is_place = map_of(c.book, given.type) != nullptr;
    if (!is_place && given.type.kind != TypeKind::unknown) {
      c.mistakes.add(given.span, fmt::format("`{}` needs a place on a map, but this is {}{}", function.text,
                                             describe(c, given.type), mend_for_place(c, given)));
    }
    if (turn == 0) type = is_place ? given.type : Type();
    require(c, places[i], type);
  }
  return places;
}

std::vector<Value> ground_in_table(const Context& c, const Table& table) {
  std::vector<Value> ground(table.indexes[0].range.size(), -1);
  for (const TableRow& row : table.rows) {
    const Expr& value = c.book.exprs[row.value];
    for (const Interval key : value.op == Op::constant ? row.keys[0] : std::vector<Interval>())
      std::fill(ground.begin() + key.lo, ground.begin() + key.hi + 1, value.value);
  }
  return ground;
}

// Empty if the def reads the state, or takes long to work out.
std::vector<Value> ground_in_def(Context& c, DefId id, const Type& place) {
  constexpr std::uint64_t most_steps = 1'000'000;
  const std::size_t exprs_before = c.book.exprs.size();
  const std::uint64_t steps_before = std::exchange(c.evaluation_steps, 0);
  const ExprId argument = constant(c, 0, place, {});
  const ExprId asked = add(c, {Op::def, c.book.defs[id].type, {}, id.index, {argument}});
  std::vector<Value> ground;
  for (Value at = 0; at <= place.range.hi; ++at) {
    c.book.exprs[argument].value = at;
    const std::optional<Value> kind = evaluate_if_constant(c, asked);
    if (!kind || c.evaluation_steps > most_steps) {
      ground.clear();
      break;
    }
    ground.push_back(*kind);
  }
  c.book.exprs.resize(exprs_before);
  c.evaluation_steps = steps_before;
  return ground;
}

}  // namespace

int rank_of_numeral(const Context& c, const syntax::Expr& text) {
  if (text.name.text.size() < 3 || !any_hex(c).enumeration) return 0;
  return c.enum_values.contains(text.name.text) ? 4 : 3;
}

ExprId infer_numeral(Context& c, const syntax::Expr& text, const Type& expected) {
  const std::string& digits = text.name.text;
  if (is_hex(c, expected)) {
    const ExprId hex = enum_constant(c, expected.enumeration, text.name, text.span);
    return hex ? hex : no_such_hex(c, text, expected);
  }
  const bool padded = digits.size() >= 4 && digits[0] == '0';
  const bool on_map = !digits.empty() && c.enum_values.contains(digits);
  if (padded && on_map && expected.kind == TypeKind::integer) {
    return mistake(c, text.span,
                   fmt::format("expected a number, but {} is a hex. Hexes have no order: list them in braces, or use "
                               "`column`, `row` or `distance`",
                               digits));
  }
  if (expected.kind != TypeKind::integer && on_map) {
    const ExprId hex = infer_enum_value(c, text.name, expected);
    c.book.exprs[hex].span = text.span;
    return hex;
  }
  if (padded && expected.kind == TypeKind::unknown && any_hex(c).enumeration) return no_such_hex(c, text, any_hex(c));
  return constant(c, text.value, int_type, text.span);
}

std::string hex_for_number(const Context& c, const Expr& found, const Type& wanted) {
  if (wanted.kind != TypeKind::integer || !is_hex(c, found.type)) return "";
  const std::string label = found.op == Op::constant ? map_of(c.book, found.type)->label(found.value) : "0";
  if (label[0] == '0') return "; `column`, `row` and `distance` give numbers";
  return fmt::format("; {0} alone is that hex, so for the number write `{0} + 0`", label);
}

ExprId infer_map_function(Context& c, const syntax::Expr& text) {
  static const std::map<std::string, Op> functions{
      {"adjacent", Op::adjacent}, {"distance", Op::distance}, {"column", Op::column}, {"row", Op::row}};
  const std::string& name = text.name.text;
  if (name == "path") return mistake(c, text.span, "a path is written `path(x from a to b where … within …)`");
  const auto found = functions.find(name);
  if (found == functions.end()) return {};
  const Op op = found->second;
  const std::size_t needed = op == Op::adjacent || op == Op::distance ? 2 : 1;
  if (text.args.size() != needed) {
    return mistake(c, text.name.span,
                   fmt::format("`{}` takes {}, but is given {}{}", name, counted(needed, "place"), text.args.size(),
                               op == Op::adjacent ? "; the neighbours of a are `x in Map where adjacent(a, x)`" : ""));
  }
  Type place;
  std::vector<ExprId> places = infer_places(c, text.name, text.args, place);
  const Map* map = map_of(c.book, place);
  if (map == nullptr) return constant(c, 0, {}, text.span);
  if (needed == 1 && !map->is_grid()) {
    return mistake(c, text.name.span,
                   fmt::format("`{}` is a map of areas, which have no {}: put that in a table",
                               c.book.enums[place.enumeration].name, name));
  }
  return add(c, {op, op == Op::adjacent ? bool_type : int_type, text.span, 0, std::move(places)});
}

ExprId infer_path(Context& c, const syntax::Expr& text) {
  Expr path{Op::path, bool_type, text.span, text.value};
  Type place;
  path.args = infer_places(c, text.name, {text.args[0], text.args[1]}, place);
  const bool has_cost = text.value != 0;
  const ExprId limit = text.args.size() > (has_cost ? 3U : 2U) ? expect(c, text.args.back(), int_type) : ExprId();
  const std::size_t locals_before = c.scope.locals.size();
  for (const syntax::Binder& binder : text.binders.list)
    path.binders.list.push_back({declare_local(c, binder.name, place), {Domain::Kind::whole, place}});
  path.binders.where = condition(c, text.binders.where);
  if (has_cost) path.args.push_back(expect(c, text.args[2], int_type));
  c.scope.locals.resize(locals_before);
  if (limit) path.args.push_back(limit);
  if (has_cost && !limit)
    return mistake(c, c.tree.exprs[text.args[2]].span,
                   "with no limit a cost means nothing: add `within` and the most that may be spent");
  return place.enumeration ? add(c, std::move(path)) : constant(c, 0, {}, text.span);
}

void find_terrain(Context& c) {
  const auto is_wanted = [&](const Type& place, const Type& kind) {
    return map_of(c.book, place) != nullptr && !c.book.enums[place.enumeration].terrain.kinds && kind.enumeration &&
           map_of(c.book, kind) == nullptr;
  };
  for (const Table& table : c.book.tables) {
    if (table.indexes.size() == 1 && is_wanted(table.indexes[0], table.type))
      c.book.enums[table.indexes[0].enumeration].terrain = {table.type.enumeration, ground_in_table(c, table)};
  }
  for (const DefId id : c.book.defs.ids()) {
    const Def& def = c.book.defs[id];
    const Type place = def.params.size() == 1 ? c.book.locals[def.params[0]].type : Type();
    if (!is_wanted(place, def.type)) continue;
    if (std::vector<Value> ground = ground_in_def(c, id, place); !ground.empty())
      c.book.enums[place.enumeration].terrain = {def.type.enumeration, std::move(ground)};
  }
}

}  // namespace ruleproof::typed::checking
