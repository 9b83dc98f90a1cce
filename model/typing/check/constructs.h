// What the file of each construct offers to the others. A kind of statement with no `check` here does not compile.
#pragma once

#include "model/typing/check/context.h"

namespace ruleproof::typed::checking {

// declarations.cpp
// Works out what others need to know of a declaration: its types, and its value if it is constant.
void resolve(Context& c, Symbol& symbol);

// values.cpp
ExprId infer_name(Context& c, const syntax::Name& name, const Type& expected);
// Adds the indexes to those that the expression has already.
ExprId indexed(Context& c, Expr expr, const std::string& name, const std::vector<Type>& types,
               const std::vector<syntax::ExprId>& indexes);
ExprId infer_indexed(Context& c, const syntax::Expr& text);

// constants.cpp
void resolve_constant(Context& c, Symbol& symbol);
void resolve_set(Context& c, Symbol& symbol);

// enums.cpp
void register_values(Context& c, std::size_t index);
void resolve_edges(Context& c, std::size_t index);
void resolve_optional_rule(Context& c, const Symbol& symbol);
std::optional<Value> enum_value(const Context& c, EnumId id, const std::string& name);
// Absent if the enum has no value of this name.
ExprId enum_constant(Context& c, EnumId id, const syntax::Name& name, Span span);
ExprId infer_enum_value(Context& c, const syntax::Name& name, const Type& expected);
// The one enum that has all these bare names among its values, if there is just one.
Type common_enum(Context& c, const std::vector<syntax::ExprId>& ids);

// maps.cpp
// Digits are a hex where one is expected, and where nothing is, if a map has that hex.
ExprId infer_numeral(Context& c, const syntax::Expr& text, const Type& expected);
// For `infer_alike`: digits that may be a hex wait for the others.
int rank_of_numeral(const Context& c, const syntax::Expr& text);
// The mend to add to a message, if a hex stands where a number is wanted.
std::string hex_for_number(const Context& c, const Expr& found, const Type& wanted);
// Absent if the name is not that of such a function.
ExprId infer_map_function(Context& c, const syntax::Expr& text);
ExprId infer_path(Context& c, const syntax::Expr& text);
void find_terrain(Context& c);

// variables.cpp
VariableId register_variable(Context& c, const syntax::Variable& text, UnitTypeId owner);
void resolve_variable(Context& c, VariableId id, const syntax::Variable& text);
void lay_out_cells(Context& c);

// units.cpp
void register_units(Context& c, const syntax::Units& text);
void resolve_unit_count(Context& c, std::size_t index);
ExprId infer_field(Context& c, const syntax::Expr& text, const std::vector<syntax::ExprId>& indexes, Span span);
VariableId find_field(Context& c, UnitTypeId type, const syntax::Name& name);

// tables.cpp
void resolve_table(Context& c, TableId id);
// Adds the rows that braces give, for a table whose indexes and type are known.
void add_rows(Context& c, Table& table, const syntax::TableEntry& entry);

// grids.cpp
void add_rows(Context& c, Table& table, const syntax::TableSource& source);

// calls.cpp
std::vector<LocalId> resolve_params(Context& c, const std::vector<syntax::Param>& params);
void resolve_def_body(Context& c, DefId id);
// Of a def or ruling.
std::vector<LocalId> params_of(const Context& c, const Symbol& callee);
std::vector<ExprId> check_arguments(Context& c, const std::vector<syntax::ExprId>& args,
                                    const std::vector<LocalId>& params, const syntax::Name& callee);
ExprId call(Context& c, Symbol& callee, std::vector<ExprId> args, Span span);
ExprId infer_call(Context& c, const syntax::Expr& text, const Type& expected);

// domains.cpp
Domain resolve_domain(Context& c, syntax::ExprId id, const Type& expected = {});
Binders check_binders(Context& c, const syntax::Binders& text);
ExprId infer_member(Context& c, syntax::ExprId value, syntax::ExprId domain, Span span);
ExprId infer_quantifier(Context& c, const syntax::Expr& text);

// rulings.cpp
void check_rules(Context& c);

// routines.cpp
void register_routines(Context& c);
RoutineId need_stage(Context& c, const syntax::Name& name);
RoutineId need_play(Context& c, const syntax::Name& name);
void check_routine(Context& c, RoutineId id);
Do check(Context& c, const syntax::Do& text, Span span);
Do check(Context& c, const syntax::Inline& text, Span span);

// statements.cpp
Block check_block(Context& c, const syntax::Block& block);
Block check_within(Context& c, Frame frame, const syntax::Block& block);
StmtId check_statement(Context& c, syntax::StmtId id);
Assign check(Context& c, const syntax::Assign& text, Span span);
Let check(Context& c, const syntax::Let& text, Span span);
If check(Context& c, const syntax::If& text, Span span);
For check(Context& c, const syntax::For& text, Span span);
decltype(Stmt::what) check(Context& c, const syntax::Loop& text, Span span);

// dice.cpp
void resolve_die(Context& c, DieId id);
Roll check(Context& c, const syntax::Roll& text, Span span);

// choices.cpp
Chooser check_chooser(Context& c, syntax::ExprId by);
Pick check(Context& c, const syntax::Pick& text, Span span);
Choose check(Context& c, const syntax::Choose& text, Span span);
AnyOrder check(Context& c, const syntax::AnyOrder& text, Span span);

// cards.cpp
void resolve_copies(Context& c, EnumId id);
// Takes a variable whose type is that of its cards.
void resolve_pile(Context& c, Variable& pile, const syntax::Variable& text);
// Gives every pile its starting cards and its range, once the cells are laid out.
void deal_piles(Context& c);
bool names_a_pile(Context& c, syntax::ExprId id);
// As typing/cards.h has it.
ExprId check_pile(Context& c, syntax::ExprId id);
Domain pile_domain(Context& c, syntax::ExprId id);
ExprId infer_size(Context& c, const syntax::Expr& text);
ExprId pile_is_no_value(Context& c, Span span);
void refuse_changing_pile(Context& c, const Expr& target);
Move check(Context& c, const syntax::Move& text, Span span);
void move_in_setup(Context& c, const syntax::Move& text, Setup& setup);
// Refuses a set-up that has more of a card than there are.
void count_cards(Context& c, const syntax::Name& name, const Setup& setup);

// events.cpp
void resolve_trigger(Context& c, Symbol& trigger);
// Whether the name after `do` is that of an event or a trigger, which is a mistake.
bool refuse_doing_event(Context& c, const syntax::Name& name);
Announce check(Context& c, const syntax::Announce& text, Span span);

// jumps.cpp
// The name by which a `goto` finds a statement, or nothing.
std::string label(const Context& c, syntax::StmtId id);
Jump check(Context& c, const syntax::Jump& text, Span span);

// properties.cpp
void check_property(Context& c, Symbol& symbol);
Check check(Context& c, const syntax::Check& text, Span span);
void check_finding_id(Context& c, const std::string& id, Span span);
void check_accept(Context& c, const syntax::Accept& text);

// balances.cpp
// Comes after the outcomes.
void check_balance(Context& c, Symbol& symbol);

// mirrors.cpp
void check_mirror(Context& c, const syntax::Mirror& text);

// setups.cpp
// The set-ups that this one starts `from`, the earliest first, and then itself.
std::vector<const syntax::Setup*> lineage(Context& c, const syntax::Setup& text);
Value added_count(Context& c, const syntax::Add& add);
void check_setup(Context& c, const syntax::Setup& text);

// words.cpp
// Of an option, a promise or an outcome, whose blanks are the locals in scope.
void check_sentence(Context& c, const syntax::Heading& text, const Type& type = bool_type);
// Of all other declarations.
void check_words(Context& c);

// uses.cpp
void check_calls(Context& c);
void mark_swept(Context& c);

}  // namespace ruleproof::typed::checking
