// What the checks of all constructs share: the book so far, names and scopes, types, expressions and constants.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"
#include "model/typing/book.h"

namespace ruleproof::typed::checking {

using Written = syntax::Expr::Kind;

inline constexpr Type bool_type{.kind = TypeKind::boolean, .range = {0, 1}};
inline constexpr Type int_type{.kind = TypeKind::integer, .open = true};

enum class Progress : std::uint8_t { waiting, started, done };

// A declaration, by its name.
struct Symbol {
  enum class Kind : std::uint8_t {
    constant,
    enumeration,
    ambiguity,
    set,
    die,
    variable,
    units,
    table,
    def,
    ruling,
    rule,
    routine,
    event,
    property,
    mirror,
    setup,
  } kind = Kind::constant;
  // Its place in the tree's list of that kind, which for most kinds is also its id in the book.
  std::size_t index = 0;
  const syntax::Heading* heading = nullptr;
  // Of its types and constant content; and of its body, for a def.
  Progress header = Progress::waiting;
  Progress body = Progress::waiting;
  std::vector<std::pair<Symbol*, Span>> uses;
  // A constant's value, and a set's members.
  ExprId value;
  Domain members;
};

// What is around the statement being checked.
struct Frame {
  enum class Kind : std::uint8_t { block, loop, routine, any_order } kind = Kind::block;
  const syntax::Block* block = nullptr;
  std::size_t position = 0;
  RoutineId routine;
  std::size_t locals_before = 0;
};

struct Scope {
  Symbol* symbol = nullptr;
  std::vector<LocalId> locals;
  std::vector<Frame> frames;
  bool old_allowed = false;
  // In a set-up or example: the units that `#n` names.
  const std::vector<UnitRef>* numbering = nullptr;
};

struct Context {
  const Sources& sources;
  const syntax::Tree& tree;
  const std::map<std::string, std::string>& defines;
  Mistakes& mistakes;
  Book& book;
  std::map<Span, Span>* references;
  std::deque<Symbol> symbols;
  std::map<std::string, Symbol*> by_name;
  std::map<Symbol::Kind, std::vector<Symbol*>> by_kind;
  // The enums that have a value of this name, and its position in each.
  std::map<std::string, std::map<EnumId, Value>> enum_values;
  // Where each value of each enum is first named.
  IdVector<EnumId, std::vector<Span>> value_spans;
  std::map<EnumId, AmbiguityId> ambiguities;
  // For each variable and field: its text, and how far it is resolved.
  std::vector<std::pair<const syntax::Variable*, Progress>> variables;
  // Inline phases and steps that use the locals around them or jump out, and the places that `do` an inline one.
  std::set<RoutineId> tied_in_place;
  std::vector<std::pair<RoutineId, Span>> inline_calls;
  Scope scope;
  // For the limits: how deep expressions and declarations are being checked, and the work done on constants.
  std::size_t depth = 0;
  std::size_t resolving = 0;
  std::uint64_t evaluation_steps = 0;
};

// Gives a declaration a scope of its own, for as long as this lives.
class Entered {
 public:
  Entered(Context& c, Symbol* symbol, const std::vector<LocalId>& params = {})
      : scope_(c.scope), outer_(std::move(c.scope)) {
    scope_ = {symbol, params};
  }
  Entered(const Entered&) = delete;
  ~Entered() { scope_ = std::move(outer_); }

 private:
  Scope& scope_;
  Scope outer_;
};

// names.cpp
Declared declared(const Context& c, const syntax::Heading& heading);
Symbol* find_symbol(Context& c, const std::string& name);
// The declaration of this name, which must be of this kind. Null after a mistake.
Symbol* need(Context& c, const syntax::Name& name, Symbol::Kind kind, std::string_view what);
LocalId find_local(Context& c, const std::string& name);
LocalId declare_local(Context& c, const syntax::Name& name, const Type& type, bool changeable = false);
void unknown_name(Context& c, const syntax::Name& name, std::string_view what,
                  const std::vector<std::string>& candidates);
std::vector<std::string> names_in_scope(const Context& c);
// Whether it is a local, or a declaration that has a value.
bool names_a_value(Context& c, const std::string& name);
std::string describe(const Context& c, const Symbol& symbol);
// Notes where a name is declared.
void refer(Context& c, const syntax::Name& name, Span declaration);
void refer(Context& c, const syntax::Name& name, const Symbol& symbol);
// Notes that the declaration being checked uses this one, and resolves it.
void use(Context& c, Symbol& symbol, Span span);

// types.cpp
Type enum_type(const Context& c, EnumId id);
Type unit_type(Context& c, UnitTypeId id, bool optional);
Type resolve_type(Context& c, syntax::ExprId id, bool int_allowed);
Type resolve_index_type(Context& c, syntax::ExprId id);
bool compatible(const Type& a, const Type& b);
std::string describe(const Context& c, const Type& type);
void require(Context& c, ExprId expr, const Type& type);

// expressions.cpp
// The operation that `<=`, `+`, `and` and the like stand for.
Op operator_named(std::string_view text);
ExprId constant(Context& c, Value value, const Type& type, Span span);
// Tells of a mistake, and gives a value of the unknown type in its place.
ExprId mistake(Context& c, Span span, std::string message);
// `expected` only tells which enum a bare name is of. `expect` also requires the type.
ExprId infer(Context& c, syntax::ExprId id, const Type& expected = {});
ExprId expect(Context& c, syntax::ExprId id, const Type& type);
// Expressions that must have one type. `type` comes in as a hint and goes out as that type. Bare names come last, so
// that the others can tell which enum is expected of them.
std::vector<ExprId> infer_alike(Context& c, const std::vector<syntax::ExprId>& ids, Type& type);

// evaluator.cpp
// Absent after a mistake. With a set-up, the expression may read its state.
std::optional<Value> evaluate(Context& c, ExprId expr, const Setup* setup = nullptr);
// The same with no set-up, and it is no mistake if there is no value.
std::optional<Value> evaluate_if_constant(Context& c, ExprId expr);
// Whether working it out meets a reading.
bool needs_reading(Context& c, ExprId expr);
std::optional<Value> constant_of(Context& c, syntax::ExprId id, const Type& type, const Setup* setup = nullptr);

inline Symbol& symbol_of(Context& c, Symbol::Kind kind, std::size_t index) { return *c.by_kind[kind][index]; }
inline ExprId add(Context& c, Expr expr) { return c.book.exprs.add(std::move(expr)); }
inline ExprId condition(Context& c, syntax::ExprId id) { return id ? expect(c, id, bool_type) : ExprId(); }

}  // namespace ruleproof::typed::checking
