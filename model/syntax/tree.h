// The syntax of a book, with nothing resolved.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "model/base/value.h"
#include "model/source/grid.h"
#include "model/source/source.h"

namespace ruleproof {
class Map;
}

namespace ruleproof::syntax {

using ExprId = Id<struct SyntaxExprTag>;
using StmtId = Id<struct SyntaxStmtTag>;
using Block = std::vector<StmtId>;

// With no text, the name was left out.
struct Name {
  std::string text;
  Span span;
  // Where the name is declared: what follows `called`, if anything.
  std::string called;
};

struct Binder {
  Name name;
  ExprId domain;
};

struct Binders {
  std::vector<Binder> list;
  ExprId where;
};

struct Expr {
  enum class Kind : std::uint8_t {
    number,   // value; name: its digits, which may be those of a hex
    boolean,  // value
    none,
    unit_number,  // value
    name,
    unary,        // name: the operator; args
    binary,       // name: the operator; args
    conditional,  // args
    index,        // args: what is indexed, and the index
    field,        // args[0] . name
    call,         // name ( args )
    quantifier,   // name ( binders : args[0] ), where there may be no args
    path,         // as in the typed book. Each binder has the start in place of a domain.
    range,        // args
    list,         // args
    optional,     // args[0] ?
  } kind = Kind::number;
  Span span;
  Value value = 0;
  Name name;
  std::vector<ExprId> args;
  Binders binders;
  std::size_t height = 1;
};

struct Heading {
  Name name;
  std::optional<std::string> citation;
  Span whole;
  // The strings of `says "…" else "…"`.
  Name says;
  Name denial;
  bool quiet = false;
};

struct Assign {
  ExprId target;
  // "=", "+=" or "-=".
  std::string op;
  ExprId value;
};
struct Let {
  Name name;
  ExprId type;
  ExprId value;
  bool changeable = false;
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
struct Loop {
  // `repeat`, or else `while`.
  bool counted = false;
  ExprId control;
  Block body;
};
struct Do {
  Name name;
  std::vector<ExprId> args;
};
struct Inline {
  // Its place in Tree::routines.
  std::size_t routine = 0;
};
struct Jump {
  // "break", "return", "stop" or "goto".
  std::string word;
  Name target;
};
struct Pick {
  Binders binders;
  ExprId by;
  bool random = false;
  // By `draw`.
  bool drawn = false;
  // The name after the `as` of a `choose some`.
  Name subset;
  // For an item of a `choose together`: the whole of that, its place among the items, and their number.
  Span together;
  std::size_t seat = 0;
  std::size_t seats = 0;
};
struct Option {
  Heading heading;
  ExprId when;
  Block body;
};
struct Choose {
  ExprId by;
  std::vector<Option> options;
};
struct AnyOrder {
  ExprId by;
  Binders binders;
  Block body;
};
struct Roll {
  Name name;
  Binders binders;
  ExprId count;
  Name die;
  // 0 unless the die is written like `d6`.
  Value sides = 0;
  std::string reroll_comparison;
  ExprId reroll_threshold;
  // `reroll up to`
  ExprId rerolls;
  ExprId by;
  // `exploding up to`
  ExprId cap;
  ExprId kept;
  bool keeps_highest = true;
  std::string comparison;
  ExprId threshold;
};
struct Check {
  Heading heading;
  ExprId condition;
};
struct Move {
  // It may be the name `all`.
  ExprId card;
  ExprId from;
  ExprId to;
  // By `draw`, whose Pick comes just before.
  bool drawn = false;
};
struct Announce {
  Name event;
  std::vector<ExprId> args;
  ExprId by;
};

struct Stmt {
  using What =
      std::variant<Assign, Let, If, For, Loop, Do, Inline, Jump, Pick, Choose, AnyOrder, Roll, Check, Move, Announce>;
  Span span;
  What what;
};

struct Param {
  Name name;
  ExprId type;
};

struct Const : Heading {
  ExprId value;
};
struct Transition {
  Name from;
  std::vector<Name> to;
  std::vector<Name> within;
};
// An `enum`, `states`, `ambiguity`, `optional`, `cards` or `map`. Each mention of an area is a transition to nothing.
struct Enum : Heading {
  std::string word;
  std::vector<Name> values;
  std::vector<std::string> descriptions;
  std::vector<Transition> transitions;
  // For each card; absent for one.
  std::vector<ExprId> copies;
  std::shared_ptr<const Map> map;
};
struct Set : Heading {
  ExprId members;
};
struct Die : Heading {
  std::vector<ExprId> faces;
};
struct Copies {
  Name card;
  // Absent for one.
  ExprId count;
};
struct TableEntry {
  Span span;
  // Absent for `_`.
  ExprId key;
  // Absent if there are entries.
  ExprId value;
  std::vector<TableEntry> entries;
  // The entries have no keys, and stand for those of the index in their order.
  bool in_order = false;
  // A `_` among such entries.
  bool is_hole = false;
};
struct Variable : Heading {
  std::vector<ExprId> indexes;
  ExprId type;
  // Absent for `any`, and where there are `cells`.
  ExprId initial;
  Name must_clear_by;
  // The type of a pile is that of its cards, and these stand in place of `initial`.
  bool is_pile = false;
  bool holds_all = false;
  std::vector<Copies> holds;
  // `= { red: 1, blue: 4 }`
  std::optional<TableEntry> cells;
};
struct Units : Heading {
  ExprId count;
  std::vector<Variable> fields;
};
// `from "units.csv" column "Move"`, or `from above`.
struct TableSource {
  // The path, or no text for `above`.
  Name file;
  Name column;
  // Read once the whole book is parsed. It is absent after a mistake.
  std::optional<Grid> grid;
};
struct Table : Heading {
  std::vector<ExprId> indexes;
  ExprId type;
  ExprId meanwhile;
  // One of these two.
  TableEntry content;
  std::optional<TableSource> source;
};
struct Def : Heading {
  std::vector<Param> params;
  ExprId type;
  ExprId body;
};
struct Ruling : Heading {
  std::vector<Param> params;
  ExprId type;
  ExprId meanwhile;
};
struct Rule : Heading {
  Name ruling;
  ExprId value;
  ExprId when;
  bool otherwise = false;
  std::vector<Name> overrides;
  Span overrides_span;
};
struct Routine : Heading {
  // "play", "phase", "step", "procedure" or "trigger".
  std::string word;
  std::vector<Param> params;
  Block body;
  bool is_inline = false;
  // Of a trigger.
  Name event;
  ExprId when;
};
struct Event : Heading {
  std::vector<Param> params;
};
struct Assume {
  Span span;
  Name play;
  ExprId condition;
};
struct Aim {
  ExprId player;
  // `for`, or else `against`.
  bool high = true;
};
// What follows the name of a `balance`.
struct Balance {
  struct Bound {
    double value = 0;
    bool percent = false;
  };
  Name setup;
  ExprId best_for;
  Name outcome;
  // Both absent if it is about the outcome itself.
  std::string comparison;
  ExprId compared;
  Bound least;
  Bound most;
  Span range;
};
// Also an outcome, and a balance.
struct Property : Heading {
  // "always", "possible", "leads", "can", "outcome" or "balance".
  std::string word;
  Name play;
  // "before", "after" or nothing.
  std::string moment;
  Name routine;
  std::vector<Param> params;
  ExprId condition;
  ExprId goal;
  std::vector<Aim> aims;
  Balance balance;
};
struct Mirror : Heading {
  Name a;
  Name b;
  std::vector<std::pair<ExprId, ExprId>> swaps;
  ExprId when;
  std::vector<Name> except;
};
struct Accept {
  Span span;
  std::string id;
  std::string reason;
};
struct Add {
  Span span;
  ExprId count;
  Name type;
  std::vector<std::pair<Name, ExprId>> fields;
};
struct ScriptPick {
  ExprId option;
  Name chooser;
};
// Also an example.
struct Setup : Heading {
  bool is_example = false;
  Name play;
  Name from;
  std::vector<std::variant<Add, Assign, Move>> statements;
  std::vector<ExprId> rolls;
  std::vector<ScriptPick> picks;
  std::vector<ExprId> asks;
  std::vector<ExprId> expects;
  // The id of a finding is the name's text.
  Name until;
};

// A declaration, an inline phase or step, or a name after `withdraw`: all that errata need to know of it.
struct Listed {
  enum class Role : std::uint8_t { original, inline_stage, replacement, withdrawal } role = Role::original;
  // Its first word.
  Span opening;
  // An `assume` has its tokens for a name, and an `accept` its id.
  Heading heading;
};

// All the files of a book.
struct Tree {
  IdVector<ExprId, Expr> exprs;
  IdVector<StmtId, Stmt> stmts;
  // The path is the name's text.
  std::vector<Name> includes;
  std::vector<Const> consts;
  std::vector<Enum> enums;
  std::vector<Set> sets;
  std::vector<Die> dice;
  std::vector<Variable> variables;
  std::vector<Units> units;
  std::vector<Table> tables;
  std::vector<Def> defs;
  std::vector<Ruling> rulings;
  std::vector<Rule> rules;
  std::vector<Routine> routines;
  std::vector<Event> events;
  std::vector<Assume> assumes;
  std::vector<Property> properties;
  std::vector<Mirror> mirrors;
  std::vector<Accept> accepts;
  std::vector<Setup> setups;
  // What is marked `assumed`, and why.
  std::vector<std::pair<Span, std::string>> guesses;
  std::vector<Span> comments;
  // In the order in which they begin. Each `whole` takes in the marks, and is no place if there was a mistake.
  std::vector<Listed> outline;
  // By name: the erratum that took a declaration out, and the citation of one that was replaced.
  std::map<std::string, Span> withdrawn;
  std::map<std::string, std::string> old_citations;
  // Names in text that could not be parsed. It may have declared them, so their being unknown is no further mistake.
  std::set<std::string> lost_names;
};

}  // namespace ruleproof::syntax
