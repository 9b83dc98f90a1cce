#include "tests/oracle/reference/evaluator.h"

#include <stdexcept>

#include "model/base/words.h"
#include "model/typing/cells.h"

namespace ruleproof::oracle {

using typed::Op;

void Seen::add(const Seen& other) {
  alarms.insert(other.alarms.begin(), other.alarms.end());
  at_stake.insert(other.at_stake.begin(), other.at_stake.end());
  ruled_out.insert(other.ruled_out.begin(), other.ruled_out.end());
  places.insert(other.places.begin(), other.places.end());
}

std::string make_id(std::initializer_list<std::string_view> parts) {
  std::string id;
  for (const std::string_view part : parts) {
    if (!part.empty()) id.append(id.empty() ? "" : ":").append(part);
  }
  return id;
}

bool compares(Op op, Value a, Value b) {
  switch (op) {
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    default: throw std::logic_error("not a comparison");
  }
}

void Evaluator::fail(std::string_view kind, std::string_view detail) const {
  seen->alarms.insert(make_id({kind, place, detail}));
  throw Fault{};
}

void Evaluator::fail_at(Span span, std::string_view kind) const {
  seen->places.emplace(make_id({kind, place}), span);
  fail(kind);
}

Value Evaluator::within(const Type& type, Value value, std::string_view detail) {
  if (!type.open && !type.range.contains(value)) fail("out-of-range", detail);
  return value;
}

Values Evaluator::values(const std::vector<typed::ExprId>& ids) {
  Values result;
  result.reserve(ids.size());
  for (const typed::ExprId id : ids) result.push_back(value(id));
  return result;
}

std::optional<Value> Evaluator::attempt(typed::ExprId id) {
  try {
    return value(id);
  } catch (const Fault&) {
    return std::nullopt;
  }
}

Value Evaluator::value(typed::ExprId id) {
  const typed::Expr& expr = book.exprs[id];
  const auto& args = expr.args;
  switch (expr.op) {
    case Op::constant: return expr.value;
    case Op::reading: return readings[expr.id<AmbiguityId>().index];
    case Op::local: return locals[expr.id<LocalId>().index];
    case Op::variable: return (*cells)[cell(expr)];
    case Op::table: return look_up(expr.id<TableId>(), values(args));
    case Op::def: return call(expr.id<DefId>(), arguments(book.defs[expr.id<DefId>()].params, args));
    case Op::ruling: return ask(expr.id<RulingId>(), arguments(book.rulings[expr.id<RulingId>()].params, args));
    case Op::logical_not: return value(args[0]) == 0;
    case Op::logical_and: return std::all_of(args.begin(), args.end(), [&](auto arg) { return value(arg) != 0; });
    case Op::logical_or: return std::any_of(args.begin(), args.end(), [&](auto arg) { return value(arg) != 0; });
    case Op::implies: return value(args[0]) == 0 || value(args[1]) != 0;
    case Op::conditional: return value(args[value(args[0]) != 0 ? 1 : 2]);
    case Op::member: {
      const Value item = value(args[0]);
      return has(members(expr.binders.list[0].domain), item);
    }
    case Op::count:
    case Op::all:
    case Op::some:
    case Op::sum: return fold(expr);
    case Op::least:
    case Op::greatest: {
      Values all;
      for_each(expr.binders, [&] { all.push_back(value(expr.args[0])); });
      if (all.empty()) fail("out-of-range");
      std::sort(all.begin(), all.end());
      return expr.op == Op::least ? all.front() : all.back();
    }
    case Op::adjacent:
    case Op::distance:
    case Op::column:
    case Op::row: return on_map(expr);
    case Op::path: return path(expr);
    case Op::old: {
      Evaluator before = *this;
      before.cells = old_cells;
      return before.value(args[0]);
    }
    default: return arithmetic(expr);
  }
}

Value Evaluator::call(DefId id, const Values& args) {
  const typed::Def& def = book.defs[id];
  bind(def.params, args);
  return within(def.type, value(def.body));
}

// Divides sizes and then gives the sign, which shares nothing with the machine.
Value Evaluator::arithmetic(const typed::Expr& expr) {
  const Values args = values(expr.args);
  const Value a = args.front();
  const Value b = args.back();
  const auto down = [&](Value top) {
    if (b == 0) fail("out-of-range");
    const Value size = std::abs(top) / std::abs(b);
    return (top < 0) == (b < 0) ? size : size * std::abs(b) == std::abs(top) ? -size : -size - 1;
  };
  // Wide, as the product may pass 64 bits where the remainder does not.
  const auto remainder = [&] { return static_cast<Value>(a - static_cast<__int128>(down(a)) * b); };
  switch (expr.op) {
    case Op::negate: return -a;
    case Op::abs: return a < 0 ? -a : a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide:
      if (remainder() != 0) fail_at(expr.span, "rounding");
      return down(a);
    case Op::div_down: return down(a);
    case Op::div_up: return -down(-a);
    case Op::mod: return remainder();
    case Op::min: return *std::min_element(args.begin(), args.end());
    case Op::max: return *std::max_element(args.begin(), args.end());
    default: return compares(expr.op, a, b);
  }
}

Value Evaluator::fold(const typed::Expr& expr) {
  Value count = 0;
  Value total = 0;
  for_each(expr.binders, [&] {
    ++count;
    total += expr.op == Op::count ? 1 : value(expr.args[0]);
  });
  if (expr.op == Op::all) return total == count;
  return expr.op == Op::some ? total > 0 : total;
}

Values Evaluator::members(const Type& type) const {
  const Value last = type.kind == TypeKind::unit ? (*cells)[book.unit_types[type.unit].count_cell] : type.range.hi;
  Values result;
  for (Value item = type.range.lo; item <= last; ++item) result.push_back(item);
  return result;
}

Values Evaluator::members(const typed::Domain& domain) {
  if (domain.kind == typed::Domain::Kind::whole) return members(domain.type);
  const Values items = domain.kind == typed::Domain::Kind::pile ? cards_in(domain.items[0]) : values(domain.items);
  if (domain.kind == typed::Domain::Kind::subset) {
    Values chosen = members(domain.type);
    std::erase_if(chosen, [&](Value item) { return !holds(items[0], item - domain.type.range.lo); });
    return chosen;
  }
  if (domain.kind == typed::Domain::Kind::range) return members(Type{.range = {items[0], items[1]}});
  Values result;
  for (const Value item : items) {
    if (!has(result, item)) result.push_back(item);
  }
  return result;
}

std::vector<Values> Evaluator::combinations(const std::vector<Type>& types) const {
  std::vector<Values> result(1);
  for (const Type& type : types) {
    std::vector<Values> longer;
    for (const Values& start : result) {
      for (const Value item : members(type)) longer.emplace_back(start).push_back(item);
    }
    result = std::move(longer);
  }
  return result;
}

void Evaluator::for_each(const typed::Binders& binders, const std::function<void()>& visit, std::size_t level) {
  if (level == binders.list.size()) {
    if (!binders.where || value(binders.where) != 0) visit();
    return;
  }
  for (const Value item : members(binders.list[level].domain)) {
    locals[binders.list[level].local.index] = item;
    for_each(binders, visit, level + 1);
  }
}

std::vector<Values> Evaluator::tuples(const typed::Binders& binders) {
  std::vector<Values> result;
  for_each(binders, [&] {
    Values& tuple = result.emplace_back();
    for (const typed::Binder& binder : binders.list) tuple.push_back(locals[binder.local.index]);
  });
  return result;
}

std::size_t Evaluator::cell(const typed::Expr& expr) {
  const typed::Variable& variable = book.variables[expr.id<VariableId>()];
  std::size_t offset = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const Interval range = variable.indexes[i].range;
    const Value index = value(expr.args[i]);
    if (!range.contains(index)) fail("out-of-range", i == 0 && variable.owner ? "" : qualified_name(book, variable));
    offset = offset * range.size() + static_cast<std::size_t>(index - range.lo);
  }
  return variable.first_cell + offset;
}

Values Evaluator::arguments(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& args) {
  Values result;
  for (std::size_t i = 0; i < args.size(); ++i) result.push_back(within(book.locals[params[i]].type, value(args[i])));
  return result;
}

void Evaluator::bind(const std::vector<LocalId>& params, const Values& args) {
  for (std::size_t i = 0; i < params.size(); ++i) locals[params[i].index] = args[i];
}

std::vector<Type> Evaluator::types_of(const std::vector<LocalId>& params) const {
  std::vector<Type> types;
  types.reserve(params.size());
  for (const LocalId param : params) types.push_back(book.locals[param].type);
  return types;
}

std::string Evaluator::named(const std::vector<Type>& types, const Values& args) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < types.size(); ++i) {
    const TypeKind kind = types[i].kind;
    if (kind == TypeKind::boolean || kind == TypeKind::enumeration)
      names.push_back(show_value(book, types[i], args[i]));
  }
  return joined(names, ",");
}

Value Evaluator::stand_in(typed::ExprId meanwhile, const Type& type) {
  if (!meanwhile) throw Fault{};
  return within(type, value(meanwhile));
}

Value Evaluator::look_up(TableId id, const Values& keys) {
  const typed::Table& table = book.tables[id];
  std::set<Value> answers;
  for (const typed::TableRow& row : table.rows) {
    bool matches = true;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const auto holds = [&](Interval range) { return range.contains(keys[i]); };
      matches = matches && holds(table.indexes[i].range) && std::any_of(row.keys[i].begin(), row.keys[i].end(), holds);
    }
    if (matches) answers.insert(value(row.value));
  }
  if (answers.size() == 1) return within(table.type, *answers.begin());
  seen->alarms.insert(make_id({answers.empty() ? "gap" : "contradiction", table.name, named(table.indexes, keys)}));
  return stand_in(table.meanwhile, table.type);
}

std::vector<RuleId> Evaluator::deciding(const typed::Ruling& ruling, const std::vector<RuleId>& applying,
                                        RuleId without) const {
  const std::function<bool(RuleId, RuleId)> overrides = [&](RuleId high, RuleId low) {
    const auto& below = book.rules[high].overrides;
    return std::any_of(below.begin(), below.end(), [&](RuleId next) { return next == low || overrides(next, low); });
  };
  std::vector<RuleId> left;
  for (const RuleId rule : applying) {
    const auto prevails = [&](RuleId other) { return other != without && overrides(other, rule); };
    if (rule != without && std::none_of(applying.begin(), applying.end(), prevails)) left.push_back(rule);
  }
  if (!left.empty()) return left;
  for (const RuleId rule : ruling.rules) {
    if (book.rules[rule].otherwise && rule != without) left.push_back(rule);
  }
  return left;
}

// Nobody really asks this, so nothing that it meets is seen.
std::optional<Value> Evaluator::answer_without(const typed::Ruling& ruling, const std::vector<RuleId>& applying,
                                               RuleId rule) {
  Seen unseen;
  Evaluator quiet = *this;
  quiet.seen = &unseen;
  std::set<std::optional<Value>> answers;
  for (const RuleId other : deciding(ruling, applying, rule)) answers.insert(quiet.attempt(book.rules[other].value));
  return answers.size() == 1 ? *answers.begin() : std::nullopt;
}

Value Evaluator::ask(RulingId id, const Values& args) {
  const typed::Ruling& ruling = book.rulings[id];
  bind(ruling.params, args);
  if (seen->asks != nullptr) seen->asks->insert({id, args, *cells});
  std::vector<RuleId> applying;
  for (const RuleId rule : ruling.rules) seen->at_stake.insert("dead-rule:" + book.rules[rule].name);
  for (const RuleId rule : ruling.rules) {
    const typed::Rule& text = book.rules[rule];
    if (!text.otherwise && (!text.when || value(text.when) != 0)) applying.push_back(rule);
  }
  const std::vector<RuleId> rules = deciding(ruling, applying, {});
  for (const RuleId rule : rules) seen->ruled_out.insert("dead-rule:" + book.rules[rule].name);
  // Where there is no answer, no rule can be said to leave it as it is.
  const std::optional<Value> answer = answer_without(ruling, applying, {});
  for (const RuleId rule : rules) {
    if (book.rules[rule].overrides.empty()) continue;
    const std::string idle = "no-effect:" + book.rules[rule].name;
    seen->at_stake.insert(idle);
    if (!answer || (!ruling.type.open && !ruling.type.range.contains(*answer)) ||
        answer_without(ruling, applying, rule) != *answer)
      seen->ruled_out.insert(idle);
  }
  Values answers;
  answers.reserve(rules.size());
  for (const RuleId rule : rules) answers.push_back(within(ruling.type, value(book.rules[rule].value)));
  if (answer) return *answer;

  const std::string detail = named(types_of(ruling.params), args);
  if (rules.empty()) seen->alarms.insert(make_id({"gap", ruling.name, detail}));
  for (std::size_t i = 0; i < rules.size(); ++i) {
    for (std::size_t j = 0; j < rules.size(); ++j) {
      const std::string& first = book.rules[rules[i]].name;
      const std::string& second = book.rules[rules[j]].name;
      if (first < second && answers[i] != answers[j]) {
        seen->alarms.insert(make_id({"contradiction", ruling.name, joined({first, second}, "+"), detail}));
      }
    }
  }
  return stand_in(ruling.meanwhile, ruling.type);
}

}  // namespace ruleproof::oracle
