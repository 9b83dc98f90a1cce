// A book with every name resolved and every expression typed. It keeps the shape of the text; engines read the flow
// graph that is lowered from it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/base/id.h"
#include "model/base/value.h"
#include "model/source/source.h"

namespace ruleproof {

class Map;

using EnumId = Id<struct EnumTag>;
using UnitTypeId = Id<struct UnitTypeTag>;
using VariableId = Id<struct VariableTag>;
using TableId = Id<struct TableTag>;
using AmbiguityId = Id<struct AmbiguityTag>;
using DefId = Id<struct DefTag>;
using RulingId = Id<struct RulingTag>;
using RuleId = Id<struct RuleTag>;
using RoutineId = Id<struct RoutineTag>;
using EventId = Id<struct EventTag>;
using PropertyId = Id<struct PropertyTag>;
using OutcomeId = Id<struct OutcomeTag>;
using DieId = Id<struct DieTag>;
using LocalId = Id<struct LocalTag>;

// `unknown` stands where there is a mistake. In a finished book only the name of a subset has it, which is no value.
enum class TypeKind : std::uint8_t { unknown, boolean, integer, enumeration, unit };

struct Type {
  TypeKind kind = TypeKind::unknown;
  EnumId enumeration;
  // Absent in the type of a bare `none`.
  UnitTypeId unit;
  // Every value, unless `open`. For a unit it starts at 0 if `none` is allowed, and ends at the type's capacity.
  Interval range;
  // `int`, and any integer expression: lowering works out the interval.
  bool open = false;
};

struct UnitRef {
  UnitTypeId type;
  Value number = 0;
  bool operator==(const UnitRef&) const = default;
};

// The state in which a run starts.
struct Setup {
  // See Variable::first_cell and UnitType::count_cell. Cells of units beyond the count hold their starting constant.
  std::vector<Value> cells;
  // The unit that is #1, #2, …. If empty, units are numbered type after type.
  std::vector<UnitRef> numbering;
  bool operator==(const Setup&) const = default;
};

// One entry of an example's `rolls` or `picks`. What it means depends on what the run asks for when its turn comes.
struct ScriptEntry {
  // As written: `4`, `#3`, `withdraw`.
  std::string text;
  // Of kind `unknown` for a bare name that is no constant.
  Type type;
  Value value = 0;
  Span span;
  // The name after `by`, if any.
  std::string chooser;
};

struct Script {
  std::vector<ScriptEntry> rolls;
  std::vector<ScriptEntry> picks;
};

namespace typed {

using ExprId = Id<struct ExprTag>;
using StmtId = Id<struct StmtTag>;
using Block = std::vector<StmtId>;

struct Declared {
  std::string name;
  // As given, or else the nearest rule number above.
  std::string citation;
  // Of the name, and of the whole declaration.
  Span span;
  Span whole;
  // The book's own words for it, each of which may be empty: `called "…"`, and `says "…" else "…"`.
  std::string called;
  std::string says;
  std::string denial;
  // Bookkeeping, which a replay leaves out unless the finding rests on it.
  bool quiet = false;
};

struct Domain {
  // `whole` is every value of a boolean or enum type, or every unit of a type. A named set is a `list` of constants.
  // `subset` is what a `choose some` chose, in the order of the type's values. Its one item is the subset's local.
  enum class Kind : std::uint8_t { whole, range, list, pile, subset } kind = Kind::whole;
  Type type;
  // The two bounds, the items, or the pile as cards.h has it. An item equal to an earlier one does not count again.
  std::vector<ExprId> items;
};

// A domain may mention the binders before it, and is then evaluated afresh for each of their values.
struct Binder {
  LocalId local;
  Domain domain;
};

struct Binders {
  std::vector<Binder> list;
  ExprId where;
};

enum class Op : std::uint8_t {
  constant,  // value
  reading,   // value: an AmbiguityId
  local,     // value: a LocalId
  variable,  // value: a VariableId; args: the indexes, or for a field the unit
  table,     // value: a TableId; args
  def,       // value: a DefId; args
  ruling,    // value: a RulingId; args
  negate,
  abs,
  add,
  subtract,
  multiply,
  divide,
  div_down,
  div_up,
  mod,
  min,  // two or more args
  max,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_not,
  logical_and,
  logical_or,
  implies,
  conditional,
  member,  // args[0] is in the domain of the one binder, which has no local; all of the domain is evaluated
  count,   // binders
  all,     // binders; args[0]
  some,
  sum,
  least,  // `min` over binders; with no member, a fault
  greatest,
  adjacent,  // args: places of one map
  distance,
  column,
  row,
  path,  // see PathParts
  old,
};

struct Expr {
  Op op = Op::constant;
  Type type;
  Span span;
  Value value = 0;
  std::vector<ExprId> args;
  Binders binders;

  template <class Key>
  Key id() const {
    return Key(static_cast<std::size_t>(value));
  }
};

// A parameter, a binder, or what `let`, `var` or `roll` declares.
struct Local {
  std::string name;
  Span span;
  Type type;
  bool changeable = false;
  std::string called;
  // For the subset that a `choose some` declares: the finite type of its members.
  Type members;

  bool is_subset() const { return members.kind != TypeKind::unknown; }
};

struct Chooser {
  enum class Kind : std::uint8_t { nobody, outside, named } kind = Kind::nobody;
  ExprId who;
};

// The target is a `variable` or `local` expression. Its indexes are evaluated and checked first, then the value.
struct Assign {
  enum class Kind : std::uint8_t { set, add, subtract } kind = Kind::set;
  ExprId target;
  ExprId value;
};
// `let` and `var`.
struct Let {
  LocalId local;
  ExprId value;
};
struct If {
  ExprId condition;
  Block then;
  Block otherwise;
};
struct For {
  Binders binders;
  Block body;
};
struct Repeat {
  ExprId times;
  Block body;
};
struct While {
  ExprId condition;
  Block body;
};
// `do`, or an inline phase or step in its place.
struct Do {
  RoutineId routine;
  std::vector<ExprId> args;
  bool in_place = false;
};
struct Jump {
  enum class Kind : std::uint8_t { break_loop, return_from, stop, go_to } kind = Kind::stop;
  // For `goto`: a Do statement in a block around this one.
  StmtId target;
};
// `choose BINDERS`, or with `random` `roll BINDERS`.
struct Pick {
  Binders binders;
  Chooser chooser;
  bool random = false;
  // `draw`: its one binder is over a pile, and a kind is as likely as its cards are many. A Move follows.
  bool drawn = false;
  // For `choose some`, which declares this in place of its one binder.
  LocalId subset;
  // The items of a `choose together` are so many statements in a row, of which none reads another's binders.
  std::size_t seat = 0;
  std::size_t seats = 0;
};
struct Option {
  Declared declared;
  ExprId when;
  Block body;
};
// `choose { option … }`, and `may`, whose second option is `pass`.
struct Choose {
  Chooser chooser;
  std::vector<Option> options;
};
// With binders, the body runs once for each member. Without, each statement of the body is a Do, and an item.
struct AnyOrder {
  Chooser chooser;
  Binders binders;
  Block body;
};
struct Roll {
  LocalId local;
  // Empty for a single group of dice.
  Binders binders;
  ExprId count;
  Value sides = 6;
  // Absent for a sum.
  ExprId threshold;
  Op comparison = Op::less_equal;
  // Absent for a numbered die.
  DieId die;
  // Each of these clauses may be absent. `reroll <= 2`:
  ExprId reroll_threshold;
  Op reroll_comparison = Op::less_equal;
  // `reroll up to 1 by WHO`:
  ExprId rerolls;
  Chooser chooser;
  // `exploding up to 20`, which is constant, and 0 if absent:
  ExprId written_cap;
  Value cap = 0;
  // `keep highest 3`, of the whole pool, whose dice are then all alike:
  ExprId kept;
  bool keeps_highest = true;
};
struct Check {
  PropertyId property;
};
// Evaluates the card, and then the indexes of each pile. For piles, see cards.h.
struct Move {
  // Absent for `all`.
  ExprId card;
  ExprId from;
  ExprId to;
  // The second half of a `draw`, which has the span of the whole.
  bool drawn = false;
};
// Evaluates the arguments, the chooser, and then the `when` of each trigger.
struct Announce {
  EventId event;
  std::vector<ExprId> args;
  Chooser chooser;
};

struct Stmt {
  Span span;
  std::variant<Assign, Let, If, For, Repeat, While, Do, Jump, Pick, Choose, AnyOrder, Roll, Check, Move, Announce> what;
};

struct Edge {
  Value from = 0;
  Value to = 0;
  // If not empty, it is legal only inside one of these.
  std::vector<RoutineId> within;
  Span span;
};

// For drawing a map: the first table or def that gives its places a value of another enum, whatever the state.
struct Terrain {
  EnumId kinds;
  // By place; negative where the table has a hole.
  std::vector<Value> of_places;
};

// An `enum`, a `states` type, the readings of an ambiguity, or the places of a map.
struct Enum : Declared {
  std::vector<std::string> values;
  bool is_states = false;
  std::vector<Edge> edges;
  // For `cards`: how many there are of each, and where that is written, if anywhere.
  std::vector<Value> copies;
  std::vector<Span> copies_spans;
  // What follows `called`, for the values that have it.
  std::map<Value, std::string> values_called;
  // Null but for a map.
  std::shared_ptr<const Map> map;
  Terrain terrain;
};

// A `const`. Its uses have its value in their place.
struct Constant : Declared {
  ExprId value;
};

// A `set`. A domain that names it has these very items.
struct NamedSet : Declared {
  Domain members;
};

struct OwnDie : Declared {
  // From the lowest, and as the text has them.
  std::vector<Value> faces;
  std::vector<ExprId> written;
};

struct UnitType : Declared {
  Interval count;
  // Room for the upper count, and for every named set-up and example.
  Value capacity = 0;
  std::size_t count_cell = 0;
  std::vector<VariableId> fields;
};

// A variable, an array, or a field, whose first index is its unit.
struct Variable : Declared {
  UnitTypeId owner;
  std::vector<Type> indexes;
  Type type;
  // Absent for `any`. Where its cells start differently this is the first's, so ask `start_of` in cells.h.
  std::optional<Value> initial;
  RoutineId must_clear_by;
  // Its cells are in row-major order of index minus the index type's lowest value.
  std::size_t first_cell = 0;
  std::size_t cell_count = 1;
  bool is_pile = false;
  // For each cell, unless all start alike.
  std::vector<Value> starts;
  // The values in the braces of `= { red: 1, blue: 4 }`.
  std::vector<ExprId> written_starts;
  // Where Book::only_setup has taken the place of the start: the declared one, which is empty for `any`.
  std::optional<std::vector<Value>> set_aside;
};

// One value of a table, with the keys that lead to it: for each index, some intervals.
struct TableRow {
  std::vector<std::vector<Interval>> keys;
  // Reads no state, but may depend on a reading.
  ExprId value;
};

struct Table : Declared {
  std::vector<Type> indexes;
  Type type;
  ExprId meanwhile;
  std::vector<TableRow> rows;
  // No play, property or outcome refers to it.
  bool swept = false;
};

// Also an `optional` rule, whose readings are `false` and `true`.
struct Ambiguity : Declared {
  EnumId readings;
  std::vector<std::string> descriptions;
  bool is_optional_rule = false;
  // What `-D` makes of an optional rule.
  std::optional<bool> fixed;
};

// A `def`, or a `const` that depends on a reading.
struct Def : Declared {
  std::vector<LocalId> params;
  Type type;
  ExprId body;
};

struct Rule : Declared {
  RulingId ruling;
  ExprId value;
  ExprId when;
  bool otherwise = false;
  // As written, and through every chain.
  std::vector<RuleId> overrides;
  std::vector<RuleId> sets_aside;
  // From the word `overrides` to the last name.
  Span overrides_span;
};

// Asking evaluates the arguments, every `when`, and then the values of the deciding rules, each in the order of
// `rules`.
struct Ruling : Declared {
  std::vector<LocalId> params;
  Type type;
  ExprId meanwhile;
  // Sorted by name, since the order of declarations means nothing.
  std::vector<RuleId> rules;
  // No play, property or outcome refers to it.
  bool swept = false;
};

struct Routine : Declared {
  enum class Kind : std::uint8_t { play, phase, step, procedure } kind = Kind::step;
  std::vector<LocalId> params;
  Block body;
  bool is_inline = false;
  // A trigger is a step that only `announce` runs. It has a parameter for each of its event's, which `when` may use.
  EventId event;
  ExprId when;
};

struct Event : Declared {
  std::vector<LocalId> params;
  // Sorted by name, since the order of declarations means nothing.
  std::vector<RoutineId> triggers;
};

struct Assumption {
  Span span;
  RoutineId play;
  ExprId condition;
};

struct Property : Declared {
  enum class Kind : std::uint8_t { always, possible, check, leads_to, can_reach } kind = Kind::always;
  enum class Moment : std::uint8_t { checkpoints, before, after } moment = Moment::checkpoints;
  RoutineId play;
  // For `before` and `after`. The condition may use this routine's parameters.
  RoutineId routine;
  // Of a `whenever`, whose P is `condition` and whose Q is `goal`.
  std::vector<LocalId> params;
  ExprId condition;
  ExprId goal;
};

// `for WHO` or `against WHO`: a player, as a value of an enum, who wants an outcome high or low. True is above false.
struct Aim {
  EnumId enumeration;
  Value player = 0;
  bool high = true;
};

struct Outcome : Declared {
  RoutineId play;
  ExprId value;
  // No player has two.
  std::vector<Aim> aims;
};

// A promise on the mean of an outcome, or on the chance that it is true or compares so with a value.
struct Balance : Declared {
  RoutineId play;
  // The name of a set-up or an example, or nothing for the play's only one.
  std::string setup;
  OutcomeId outcome;
  std::optional<Op> comparison;
  Value compared = 0;
  // The player whose best play is meant. With none, it is about every way to choose.
  std::optional<Aim> best_for;
  bool is_chance = false;
  double least = 0;
  double most = 0;
};

// A statement or declaration that is marked `assumed "why"`: it fills a silence of the text.
struct Guess {
  Span span;
  std::string reason;
};

struct Mirror : Declared {
  using Side = std::variant<RoutineId, DefId, RulingId>;
  struct ValueSwap {
    EnumId enumeration;
    Value a = 0;
    Value b = 0;
  };
  Side a;
  Side b;
  std::vector<ValueSwap> values;
  std::vector<std::pair<VariableId, VariableId>> variables;
  ExprId when;
  std::vector<RoutineId> except;
};

struct Accept {
  Span span;
  std::string id;
  std::string reason;
};

struct NamedSetup : Declared {
  Setup setup;
  // For each ambiguity, the reading that the set-up assigns, if any.
  std::vector<std::optional<Value>> readings;
};

struct Example : NamedSetup {
  RoutineId play;
  Script script;
  // `ask RULING(ARGS)`: evaluated in the set-up, in place of running the play.
  std::vector<ExprId> asks;
  std::vector<ExprId> expects;
  // `until "ID"`: the finding that it was saved for. It answers for no other defect.
  std::string until;
};

struct Book {
  IdVector<ExprId, Expr> exprs;
  IdVector<StmtId, Stmt> stmts;
  IdVector<LocalId, Local> locals;
  IdVector<EnumId, Enum> enums;
  IdVector<DieId, OwnDie> dice;
  IdVector<UnitTypeId, UnitType> unit_types;
  IdVector<VariableId, Variable> variables;
  IdVector<TableId, Table> tables;
  IdVector<AmbiguityId, Ambiguity> ambiguities;
  IdVector<DefId, Def> defs;
  IdVector<RulingId, Ruling> rulings;
  IdVector<RuleId, Rule> rules;
  IdVector<RoutineId, Routine> routines;
  IdVector<EventId, Event> events;
  IdVector<PropertyId, Property> properties;
  IdVector<OutcomeId, Outcome> outcomes;
  // Never empty: a book that has none gets `main`.
  std::vector<RoutineId> plays;
  std::vector<Assumption> assumptions;
  std::vector<Mirror> mirrors;
  std::vector<Balance> balances;
  std::vector<Accept> accepts;
  // In the order of the text.
  std::vector<Guess> guesses;
  std::vector<NamedSetup> setups;
  std::vector<Example> examples;
  std::vector<Constant> named_constants;
  std::vector<NamedSet> sets;
  // The names of the constants that `-D` can replace.
  std::vector<std::string> constants;
  std::size_t cell_count = 0;
  // It is only reasoned about and never run, so the limits on cells and dice do not apply. See flow/widened.h.
  bool widened = false;
  // With `check --setup`: every run starts from this. The variables and the counts of units are narrowed to it, so
  // units of one type need not start alike.
  std::optional<NamedSetup> only_setup;
};

}  // namespace typed
}  // namespace ruleproof
