// The flow graph: the one meaning of a book, which every engine reads.
//
// Everything that can be found by reaching a place is spelt out here as `note` and `fail`: range checks, the deciding
// of rulings, holes in tables, status charts, properties and coverage. An engine knows none of those notions.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "model/findings/kinds.h"
#include "model/typing/book.h"

namespace ruleproof::flow {

using ExprId = Id<struct FlowExprTag>;
using NodeId = Id<struct NodeTag>;
using StoreId = Id<struct StoreTag>;
using FunctionId = Id<struct FunctionTag>;
using ProbeId = Id<struct ProbeTag>;
using EntryId = Id<struct EntryTag>;

struct Axis {
  std::size_t size = 1;
  // If present, position i is about unit i + 1 of this type.
  UnitTypeId unit;
};

// A run of slots: one scalar, or an array in row-major order. The first stores are the book's variables, by the same
// ids, then the unit counts; their slots are the cells of a Setup.
struct Store {
  enum class Role : std::uint8_t {
    variable,
    count,      // fixed at set-up
    local,      // written by nodes before it is read, and part of the state while it is live
    temporary,  // a scalar that lives within one node; each read follows its `bind`, fold or call
  } role = Role::temporary;
  std::string name;
  std::size_t first = 0;
  std::size_t size = 1;
  std::vector<Axis> axes;
  // What it can hold while it is live.
  Interval range;
  // What its values mean. `type.unit` is present if they are units.
  Type type;
};

// Operands are evaluated left to right, and all of them unless noted. No operation overflows, divides by zero or
// indexes outside its store: a `fail` comes first.
enum class Op : std::uint8_t {
  constant,  // value
  reading,   // value: an AmbiguityId
  load,      // value: a StoreId; args: for an array, the offset
  lookup,    // Graph::arrays[value] at args[0]
  add,
  subtract,
  multiply,
  div_down,
  div_up,
  mod,
  min,
  max,
  equal,
  not_equal,
  less,
  less_equal,
  logical_not,
  logical_and,  // any number of args, evaluated until one is 0
  logical_or,   // any number of args, evaluated until one is 1
  conditional,  // args: condition, then, else; only one of the two is evaluated
  sequence,     // the value of its last arg
  bind,         // sets the temporary `value` to args[0]; gives 0
  sum,          // of args[2], for the temporary `value` from args[0] to args[1]
  exists,       // the same, but gives 1 if args[2] was ever 1; it too evaluates every member
  adjacent,     // value: the EnumId of a map; args: two places
  distance,     // the same; gives -1 if there is no way
  search,       // see Search
  call,         // value: a FunctionId; all args are evaluated before any parameter is set
  note,         // reaches the probe `value` with the detail args[0]; gives 0. Further args are shown in messages,
                // have no effects, and need not be evaluated.
  fail,         // a fault, of the probe `value` if any: leaves the innermost `attempt`, or else ends the run
  attempt,      // args[0]; or if that fails, args[1], a constant. What was noted before the fault stays noted.
  dice,         // in a Roll only: adds args[0] dice, which hit from face args[1] to face args[2], and if there
                // are more args, have args[3] and args[4] as the bounds for a reroll; gives 0
};

// Expressions form a DAG, in which args have lower ids than their users.
struct Expr {
  Op op = Op::constant;
  // Whether evaluating it can note, can fail, and can bind a temporary or add dice. Calls are looked into for the
  // first two.
  bool notes = false;
  bool fails = false;
  bool binds = false;
  Value value = 0;
  std::vector<ExprId> args;
  // Holds its value whenever it is evaluated in a run and does not fail.
  Interval range;
  // The text that it was lowered from, if any.
  Span span;

  bool pure() const { return !notes && !fails && !binds; }
  template <class Key>
  Key id() const {
    return Key(static_cast<std::size_t>(value));
  }
};

// A def, ruling, table or checkpoint, specialised for its caller. It reads no local store but those that hold `old`
// state. Nothing is recursive.
struct Function {
  std::string name;
  std::vector<StoreId> params;
  ExprId body;
};

// Whether a way leads from the place args[0] to another, args[1], for at most args[2]. The first three args are
// evaluated once, and the last two for many links, with the temporaries set to their ends.
//
// args[3] gives the cost of a link, which is negative if it cannot be taken. It has no effects. A link is *asked* if it
// does not enter the start, and leaves a place that can be reached with at least `least` to spare; the goal makes no
// difference. args[4] is then evaluated for its effects, once for each link that was asked, in the map's order of
// links; or with no `left`, once for each place that such a link enters, in the order of places.
struct Search {
  // What args[3] gives for a link that is closed, and for one where args[4] fails.
  static constexpr Value closed = -1;
  static constexpr Value faulty = -2;
  EnumId map;
  StoreId entered;
  StoreId left;
  Value least = 0;
  // No link that can be taken costs less.
  Value cheapest = 0;
  // Without one, the limit and all costs are 0.
  bool has_limit = false;
  Span span;
};

// One part of a detail code, which is a mixed-radix number with its first digit highest.
struct Digit {
  // Digits of one group are joined by the separator, and groups by colons. Digits with no names are not shown.
  int group = 0;
  std::string separator = ",";
  std::vector<std::string> names;
  std::uint64_t radix = 1;
};

// Something that a run can reach. Places that give the same id share a probe, unless it is `by_place`.
struct Probe {
  enum class Role : std::uint8_t {
    alarm,    // reaching it is a finding, and each detail another
    cover,    // that no run reaches it is a finding
    premise,  // only serves a cover probe
    signal,   // for the explorer: the P or Q of a `whenever` holds here
    trace,    // for narration: a ruling or table answered, cards moved, or an event was announced
  } role = Role::alarm;
  Kind kind = Kind::gap;
  std::string subject;
  // The part of the id after the subject that is the same for every hit.
  std::string detail;
  std::vector<Digit> digits;
  Span span;
  std::string citation;
  // An alarm for the statement or expression at `span` alone, which may share its id with those of others.
  bool by_place = false;
  // A cover probe is a finding only if one of these is reached, or there are none.
  std::vector<ProbeId> premises;
  // Stands at every place of the cover probe's subject, even where the probe's own note is folded away.
  ProbeId anchor;
  // What it is about, where that applies.
  std::variant<std::monostate, RulingId, TableId, RuleId, RoutineId, PropertyId, VariableId, EnumId, EventId> about;
};

struct Hit {
  ProbeId probe;
  Value detail = 0;
  auto operator<=>(const Hit&) const = default;
};

// Evaluates the offset, if any, then the value, then stores it.
struct Assign {
  StoreId store;
  ExprId offset;
  ExprId value;
};
// Sets every slot of a local store: to those of `from`, or with no `from` to 0.
struct Fill {
  StoreId store;
  StoreId from;
};
// Evaluates for the sake of notes and faults.
struct Effect {
  ExprId expr;
};
// Goes to the node's `next` if the condition is 1.
struct Branch {
  ExprId condition;
  NodeId otherwise;
};

struct ChoiceBinder {
  // A local. It is written while the options are listed, and then with the answer.
  StoreId store;
  // From `lo` to `hi`; or, with no `lo`, the items, leaving out any that equals an earlier one. They may read the
  // binders before this one.
  ExprId lo;
  ExprId hi;
  std::vector<ExprId> items;
};

// Evaluates `who`, and then `where` for every combination of the binders, the last one fastest.
struct Choice {
  enum class By : std::uint8_t { named, outside, nobody, chance } by = By::nobody;
  // `order` picks the next item of an `any order`; `arguments` picks what a sweep asks with; `reroll` picks one
  // more die to roll again, or else its last option; `trigger` picks which of those that wait runs next, and then
  // with which of its arguments; `subset` picks one more for a `choose some`, or else with 0 ends it.
  enum class Of : std::uint8_t { values, options, order, arguments, reroll, trigger, subset } of = Of::values;
  ExprId who;
  EnumId who_enum;
  std::vector<ChoiceBinder> binders;
  ExprId where;
  // If not empty, there is one binder, and these name its values from 0.
  std::vector<std::string> labels;
  // With no legal option, the run reaches this probe, if any, and ends in a fault.
  ProbeId dead_end;
  // For an item of a `choose together`: its place among so many, which follow each other with no other stop between.
  std::size_t seat = 0;
  std::size_t seats = 0;
  // Only for a draw from a pile: how many chances a legal option has. It notes nothing that `where` does not.
  ExprId weight;
  // The trigger whose arguments are picked, if any.
  RoutineId trigger;

  bool sets_order() const { return of == Of::order || of == Of::trigger; }
};

class DiceRules;

// Evaluates `pool`, which adds the dice, and `kept`, and then throws them all. Without `rules`, every total from the
// least to the greatest can occur.
struct Roll {
  StoreId store;
  ExprId pool;
  Value sides = 6;
  // Counts the hits, or else adds up the faces.
  bool hitting = false;
  // Null for numbered dice that all count as they fall.
  std::shared_ptr<const DiceRules> rules;
  // If the rules keep some.
  ExprId kept;
  // A roll with `reroll up to` takes several nodes.
  enum class Part : std::uint8_t { whole, first, again, exploded } part = Part::whole;
};

// For narration: the dice of a roll with `reroll up to`, as they lie when its result is assigned.
struct Hand {
  // How many show each value, from `lowest`. Absent where only hits matter.
  StoreId held;
  Value lowest = 0;
  bool hitting = false;
  // If present, a constant or the load of a scalar.
  ExprId kept;
  bool keeps_highest = true;
};

// Does nothing.
struct Mark {
  enum class Kind : std::uint8_t {
    join,
    loop,   // every cycle of the graph passes through one of these
    begin,  // of the phase or step `routine`
    end,
    order_begin,  // of an `any order`
    order_end,
  } kind = Kind::join;
  RoutineId routine;
};

struct End {
  // The set-up does not meet an assumption, so this was no run.
  bool rejected = false;
};

struct Node {
  std::variant<Mark, Assign, Fill, Effect, Branch, Choice, Roll, End> what;
  NodeId next;
  Span span;
  // The innermost play, phase or step.
  RoutineId routine;
};

// The nodes from `first` to `last` are one `for` over the units of a type. `cursor` holds the unit whose turn it is.
struct UnitLoop {
  UnitTypeId type;
  StoreId cursor;
  NodeId first;
  NodeId last;
  typed::StmtId stmt;
};

// One `any order`, as inlined. Its nodes run from `begin` to `end`, and `choice` picks each next item.
// Waiting triggers are one too, where no chooser is named: `begin` then comes before each choice with several options.
struct Order {
  NodeId begin;
  NodeId choice;
  NodeId end;
};

// At a checkpoint, for each value of the parameters, `premise` is noted if P holds, and then `goal` if Q does. The
// detail is a code of all the parameters, by the digits of these probes.
struct Whenever {
  PropertyId property;
  ProbeId premise;
  ProbeId goal;
};

struct OutcomeValue {
  OutcomeId outcome;
  // To be evaluated when a run has ended. It gives `no_value` if it meets a fault.
  ExprId value;
};

// A way to start runs: a play, or the sweep of a ruling or table that nothing refers to over a play's set-ups.
// Its nodes run from `start` to `last`, and test the assumptions first.
struct Entry {
  RoutineId play;
  std::variant<std::monostate, RulingId, TableId> sweep;
  NodeId start;
  NodeId last;
  // For making set-ups. They note nothing, and give 1 where they meet a fault: a run from a set-up that meets them
  // all is not rejected. Each has the span of its `assume`.
  std::vector<ExprId> assumptions;
  // The same with their notes, for a play. A run only evaluates these once its set-up is admitted.
  std::vector<ExprId> noting_assumptions;
  // Gives 1 if the set-up meets every assumption with no fault.
  ExprId admits;
  // The `no-setup` probe of a play.
  ProbeId started;
  std::vector<OutcomeValue> outcomes;
  std::vector<Whenever> whenevers;
  std::vector<UnitLoop> unit_loops;
  std::vector<Order> orders;
  // The ambiguities that it can consult, the probes that stand in it, and the stores of the state that it can read.
  std::vector<AmbiguityId> ambiguities;
  std::vector<ProbeId> probes;
  std::vector<StoreId> reads;

  bool is_play() const { return sweep.index() == 0; }
};

struct ExampleCode {
  std::vector<ExprId> asks;
  std::vector<ExprId> expects;
  // To say why an `expect` fails: the parts that `and` and `or` join in it, and the sides of those that compare.
  std::map<typed::ExprId, ExprId> parts;
};

struct Graph {
  IdVector<StoreId, Store> stores;
  IdVector<ExprId, Expr> exprs;
  IdVector<FunctionId, Function> functions;
  IdVector<ProbeId, Probe> probes;
  IdVector<NodeId, Node> nodes;
  // The plays come first, in the order of Book::plays.
  IdVector<EntryId, Entry> entries;
  std::vector<std::vector<Value>> arrays;
  // Null for an enum that is no map.
  IdVector<EnumId, std::shared_ptr<const Map>> maps;
  // By the `value` of a `search`.
  std::vector<Search> searches;
  // By the node that assigns the result.
  std::map<NodeId, Hand> hands;
  // In the order of Book::examples.
  std::vector<ExampleCode> examples;
  // Gives 1 if a set-up meets the assumptions that every play shares.
  ExprId admits;
  // Every value that each local and parameter of the book can take; empty for an `int` that is never lowered.
  IdVector<LocalId, Interval> local_ranges;
  std::size_t slot_count = 0;
};

}  // namespace ruleproof::flow
