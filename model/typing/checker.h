// Resolves the names of a syntax tree and checks its types.
//
// The order of declarations means nothing, so each is resolved when it is first needed. A mistake gives a value of the
// `unknown` type, which fits everywhere, so that it is told of once.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"
#include "model/typing/book.h"

namespace ruleproof::typed {

inline constexpr Type bool_type{.kind = TypeKind::boolean, .range = {0, 1}};
inline constexpr Type int_type{.kind = TypeKind::integer, .open = true};

class Checker {
 public:
  Checker(const Sources& sources, const syntax::Tree& tree, Mistakes& mistakes)
      : sources_(sources), tree_(tree), mistakes_(mistakes) {}

  // Throws InputError if there is any mistake. A define that names no constant is passed over.
  Book check(const std::map<std::string, std::string>& defines);

 private:
  enum class Progress : std::uint8_t { waiting, started, done };

  struct Symbol {
    enum class Kind : std::uint8_t {
      constant,
      enumeration,
      ambiguity,
      set,
      variable,
      units,
      table,
      def,
      ruling,
      rule,
      routine,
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

  // Gives a declaration a scope of its own, for as long as this lives.
  class Entered {
   public:
    Entered(Checker& checker, Symbol* symbol, const std::vector<LocalId>& params = {})
        : scope_(checker.scope_), outer_(std::move(checker.scope_)) {
      scope_ = {symbol, params};
    }
    Entered(const Entered&) = delete;
    ~Entered() { scope_ = std::move(outer_); }

   private:
    Scope& scope_;
    Scope outer_;
  };

  class Evaluator;

  // names.cpp
  void register_names();
  template <class Declaration>
  void register_all(const std::vector<Declaration>& list, Symbol::Kind kind);
  void register_values(std::size_t index);
  Declared declared(const syntax::Heading& heading) const;
  Symbol* find(const std::string& name);
  Symbol& symbol_of(Symbol::Kind kind, std::size_t index) { return *by_kind_[kind][index]; }
  Symbol* need(const syntax::Name& name, Symbol::Kind kind, std::string_view what);
  RoutineId need_stage(const syntax::Name& name);
  RoutineId need_play(const syntax::Name& name);
  LocalId find_local(const std::string& name);
  LocalId declare_local(const syntax::Name& name, const Type& type, bool changeable = false);
  void unknown_name(const syntax::Name& name, std::string_view what, const std::vector<std::string>& candidates);
  std::vector<std::string> names_in_scope() const;
  std::string describe(const Symbol& symbol) const;
  void use(Symbol& symbol, Span span);

  // types.cpp
  Type enum_type(EnumId id) const;
  Type unit_type(UnitTypeId id, bool optional);
  Type resolve_type(syntax::ExprId id, bool int_allowed);
  Type resolve_index_type(syntax::ExprId id);
  bool compatible(const Type& a, const Type& b) const;
  std::string describe(const Type& type) const;
  void require(ExprId expr, const Type& type);

  // declarations.cpp
  void resolve(Symbol& symbol);
  void resolve_constant(Symbol& symbol);
  void resolve_set(Symbol& symbol);
  void resolve_unit_count(std::size_t index);
  void resolve_variable(VariableId id, const syntax::Variable& text);
  std::vector<LocalId> resolve_params(const std::vector<syntax::Param>& params);
  void resolve_def_body(DefId id);
  void resolve_edges(std::size_t index);
  void lay_out_cells();

  // rulings.cpp
  void check_rules();
  void close_overrides(RuleId id, std::vector<Progress>& progress, std::size_t depth);
  void resolve_table(TableId id);
  void add_rows(Table& table, const syntax::TableEntry& entry, std::vector<std::vector<Interval>>& keys);
  std::vector<Interval> table_key(syntax::ExprId key, const Type& type);

  // properties.cpp
  void check_property(Symbol& symbol);
  void check_outcome(const syntax::Property& text, RoutineId play);
  void check_mirror(const syntax::Mirror& text);
  std::optional<Mirror::Side> mirror_side(const syntax::Name& name);
  void check_swap(Mirror& mirror, syntax::ExprId first, syntax::ExprId second);
  void check_accept(const syntax::Accept& text);

  // uses.cpp
  void check_calls();
  std::size_t call_depth(Symbol& symbol, std::map<Symbol*, std::size_t>& depths, std::size_t level);
  void mark_swept();

  // expressions.cpp
  ExprId add(Expr expr) { return book_.exprs.add(std::move(expr)); }
  ExprId constant(Value value, const Type& type, Span span);
  ExprId mistake(Span span, std::string message);
  ExprId infer(syntax::ExprId id, const Type& expected = {});
  ExprId infer_content(const syntax::Expr& text, const Type& expected);
  ExprId expect(syntax::ExprId id, const Type& type);
  ExprId condition(syntax::ExprId id) { return id ? expect(id, bool_type) : ExprId(); }
  std::vector<ExprId> infer_alike(const std::vector<syntax::ExprId>& ids, Type& type);
  Type common_enum(const std::vector<syntax::ExprId>& ids);
  ExprId infer_binary(const syntax::Expr& text);
  ExprId infer_member(syntax::ExprId value, syntax::ExprId domain, Span span);
  ExprId infer_call(const syntax::Expr& text, const Type& expected);
  ExprId infer_builtin(const syntax::Expr& text, const Type& expected);
  ExprId infer_quantifier(const syntax::Expr& text);
  std::vector<ExprId> arguments(const std::vector<syntax::ExprId>& args, const std::vector<LocalId>& params,
                                const syntax::Name& callee);
  ExprId call(Symbol& callee, std::vector<ExprId> args, Span span);
  Domain resolve_domain(syntax::ExprId id, const Type& expected = {});
  Binders bind(const syntax::Binders& text);

  // references.cpp
  bool names_a_value(const std::string& name);
  std::optional<Value> enum_value(EnumId id, const std::string& name) const;
  ExprId infer_name(const syntax::Name& name, const Type& expected);
  ExprId infer_enum_value(const syntax::Name& name, const Type& expected);
  ExprId infer_symbol(Symbol& symbol, const syntax::Name& name, const std::vector<syntax::ExprId>& indexes, Span span);
  ExprId infer_indexed(const syntax::Expr& text);
  ExprId infer_field(const syntax::Expr& text, const std::vector<syntax::ExprId>& indexes, Span span);
  VariableId find_field(UnitTypeId type, const syntax::Name& name);
  ExprId indexed(Expr expr, const std::string& name, const std::vector<Type>& types,
                 const std::vector<syntax::ExprId>& indexes);

  // statements.cpp
  void check_routine(RoutineId id);
  Block check_block(const syntax::Block& block);
  Block check_within(Frame frame, const syntax::Block& block);
  StmtId check_statement(syntax::StmtId id);
  Chooser chooser(syntax::ExprId by);
  Assign check(const syntax::Assign& text, Span span);
  Let check(const syntax::Let& text, Span span);
  If check(const syntax::If& text, Span span);
  For check(const syntax::For& text, Span span);
  decltype(Stmt::what) check(const syntax::Loop& text, Span span);
  Do check(const syntax::Do& text, Span span);
  Do check(const syntax::Inline& text, Span span);
  Pick check(const syntax::Pick& text, Span span);
  Choose check(const syntax::Choose& text, Span span);
  AnyOrder check(const syntax::AnyOrder& text, Span span);
  Roll check(const syntax::Roll& text, Span span);
  Check check(const syntax::Check& text, Span span);

  // jumps.cpp
  Jump check(const syntax::Jump& text, Span span);
  StmtId goto_target(const Frame& frame, const syntax::Name& name);
  std::string label(syntax::StmtId id) const;

  // constants.cpp. With a set-up, the expression may read its state.
  std::optional<Value> evaluate(ExprId expr, const Setup* setup = nullptr);
  std::optional<Value> constant_of(syntax::ExprId id, const Type& type, const Setup* setup = nullptr);
  // Whether working it out meets a reading.
  bool needs_reading(ExprId expr);

  // setups.cpp
  std::vector<const syntax::Setup*> lineage(const syntax::Setup& text);
  Value added_count(const syntax::Add& add);
  void check_setup(const syntax::Setup& text);
  void number_units(const std::vector<const syntax::Setup*>& parts, Setup& setup);
  void fill_setup(const std::vector<const syntax::Setup*>& parts, NamedSetup& result);
  void assign_in_setup(const syntax::Assign& text, NamedSetup& result);
  void check_script(const syntax::Setup& text, Example& example);
  ScriptEntry script_entry(syntax::ExprId id);

  const Sources& sources_;
  const syntax::Tree& tree_;
  Mistakes& mistakes_;
  std::map<std::string, std::string> defines_;
  Book book_;
  std::deque<Symbol> symbols_;
  std::map<std::string, Symbol*> by_name_;
  std::map<Symbol::Kind, std::vector<Symbol*>> by_kind_;
  // The enums that have a value of this name, and its position in each.
  std::map<std::string, std::map<EnumId, Value>> enum_values_;
  std::map<EnumId, AmbiguityId> ambiguities_;
  // For each variable and field: its text, and how far it is resolved.
  std::vector<std::pair<const syntax::Variable*, Progress>> variables_;
  // Inline phases and steps that use the locals around them or jump out, and the places that `do` an inline one.
  std::set<RoutineId> tied_in_place_;
  std::vector<std::pair<RoutineId, Span>> inline_calls_;
  Scope scope_;
  std::size_t depth_ = 0;
  std::size_t resolving_ = 0;
  std::uint64_t evaluation_steps_ = 0;
};

// The operation that `<=`, `+`, `and` and the like stand for.
Op operator_named(std::string_view text);

}  // namespace ruleproof::typed
