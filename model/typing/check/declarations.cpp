// The order of checking.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/limits.h"
#include "model/typing/check/check.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {
namespace {

template <class Declaration>
void register_all(Context& c, const std::vector<Declaration>& list, Symbol::Kind kind) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    Symbol& symbol = c.symbols.emplace_back(Symbol{kind, index, &list[index]});
    c.by_kind[kind].push_back(&symbol);
    refer(c, list[index].name, symbol);
    const auto [known, added] = c.by_name.emplace(list[index].name.text, &symbol);
    if (added) continue;
    const auto [first, second] = std::minmax(known->second->heading->name.span, list[index].name.span);
    const auto [earlier, later] = first.file == second.file ? std::pair(first, second) : std::pair(second, first);
    c.mistakes.add(
        later,
        fmt::format("the name `{}` is already taken, at {}; {}", known->first, c.sources.file_and_line(earlier),
                    first.file == second.file ? "give one of the two another name"
                                              : "write `replace` before this one to amend that, or rename it"),
        earlier, "it is declared here too");
  }
}

void register_names(Context& c) {
  using Kind = Symbol::Kind;
  register_all(c, c.tree.consts, Kind::constant);
  register_all(c, c.tree.enums, Kind::enumeration);
  register_all(c, c.tree.sets, Kind::set);
  register_all(c, c.tree.dice, Kind::die);
  register_all(c, c.tree.variables, Kind::variable);
  register_all(c, c.tree.units, Kind::units);
  register_all(c, c.tree.tables, Kind::table);
  register_all(c, c.tree.defs, Kind::def);
  register_all(c, c.tree.rulings, Kind::ruling);
  register_all(c, c.tree.rules, Kind::rule);
  register_all(c, c.tree.routines, Kind::routine);
  register_all(c, c.tree.events, Kind::event);
  register_all(c, c.tree.properties, Kind::property);
  register_all(c, c.tree.mirrors, Kind::mirror);
  register_all(c, c.tree.setups, Kind::setup);

  for (std::size_t index = 0; index < c.tree.enums.size(); ++index) register_values(c, index);
  for (const syntax::Variable& text : c.tree.variables) register_variable(c, text, {});
  for (const syntax::Units& text : c.tree.units) register_units(c, text);
  for (const syntax::Table& text : c.tree.tables) c.book.tables.add({declared(c, text)});
  for (const syntax::Def& text : c.tree.defs) c.book.defs.add({declared(c, text)});
  for (const syntax::Ruling& text : c.tree.rulings) c.book.rulings.add({declared(c, text)});
  for (const syntax::Rule& text : c.tree.rules) c.book.rules.add({declared(c, text)});
  c.book.dice.resize(c.tree.dice.size());
  for (const syntax::Event& text : c.tree.events) c.book.events.add({declared(c, text)});
  register_routines(c);
}

void check_declarations(Context& c) {
  c.book.stmts.resize(c.tree.stmts.size());
  register_names(c);
  for (Symbol& symbol : c.symbols) resolve(c, symbol);
  for (const VariableId id : c.book.variables.ids()) resolve_variable(c, id, *c.variables[id.index].first);
  lay_out_cells(c);
  deal_piles(c);
  for (std::size_t index = 0; index < c.tree.enums.size(); ++index) resolve_edges(c, index);
  for (std::size_t index = 0; index < c.tree.defs.size(); ++index) resolve_def_body(c, DefId(index));
  check_rules(c);
  for (std::size_t index = 0; index < c.tree.routines.size(); ++index) {
    if (!c.tree.routines[index].is_inline) check_routine(c, RoutineId(index));
  }
  for (const syntax::Assume& text : c.tree.assumes) {
    c.book.assumptions.push_back({text.span, need_play(c, text.play), condition(c, text.condition)});
  }
  for (Symbol* symbol : c.by_kind[Symbol::Kind::property]) check_property(c, *symbol);
  for (const syntax::Mirror& text : c.tree.mirrors) check_mirror(c, text);
  for (const syntax::Accept& text : c.tree.accepts) check_accept(c, text);
  for (const syntax::Setup& text : c.tree.setups) check_setup(c, text);
  for (Symbol* symbol : c.by_kind[Symbol::Kind::property]) {
    if (c.tree.properties[symbol->index].word == "balance") check_balance(c, *symbol);
  }
  for (const auto& [span, reason] : c.tree.guesses) c.book.guesses.push_back({span, reason});
  std::stable_sort(c.book.guesses.begin(), c.book.guesses.end(),
                   [](const Guess& a, const Guess& b) { return a.span < b.span; });
  check_words(c);
  check_calls(c);
  if (!c.mistakes.any()) mark_swept(c);
  c.mistakes.throw_if_any();
  find_terrain(c);
}

}  // namespace

void resolve(Context& c, Symbol& symbol) {
  if (symbol.header == Progress::done) return;
  const syntax::Name& name = symbol.heading->name;
  if (symbol.header == Progress::started) {
    return c.mistakes.add(name.span, fmt::format("`{}` is defined in terms of itself", name.text));
  }
  if (++c.resolving > limits::chain_depth) {
    c.mistakes.give_up(name.span, beyond_limit(limits::chain_depth, "levels of nesting in a chain of declarations"));
  }
  symbol.header = Progress::started;
  const Entered entered(c, &symbol);
  const std::size_t index = symbol.index;
  switch (symbol.kind) {
    case Symbol::Kind::constant: resolve_constant(c, symbol); break;
    case Symbol::Kind::set: resolve_set(c, symbol); break;
    case Symbol::Kind::die: resolve_die(c, DieId(index)); break;
    case Symbol::Kind::variable: resolve_variable(c, VariableId(index), c.tree.variables[index]); break;
    case Symbol::Kind::units: resolve_unit_count(c, index); break;
    case Symbol::Kind::table: resolve_table(c, TableId(index)); break;
    case Symbol::Kind::def: {
      const Type type = resolve_type(c, c.tree.defs[index].type, true);
      const std::vector<LocalId> params = resolve_params(c, c.tree.defs[index].params);
      c.book.defs[DefId(index)].type = type;
      c.book.defs[DefId(index)].params = params;
      break;
    }
    case Symbol::Kind::ruling:
      c.book.rulings[RulingId(index)].type = resolve_type(c, c.tree.rulings[index].type, true);
      c.book.rulings[RulingId(index)].params = resolve_params(c, c.tree.rulings[index].params);
      break;
    case Symbol::Kind::routine:
      c.book.routines[RoutineId(index)].params = resolve_params(c, c.tree.routines[index].params);
      if (c.tree.routines[index].word == "trigger") resolve_trigger(c, symbol);
      break;
    case Symbol::Kind::event:
      c.book.events[EventId(index)].params = resolve_params(c, c.tree.events[index].params);
      break;
    case Symbol::Kind::ambiguity: resolve_optional_rule(c, symbol); break;
    case Symbol::Kind::enumeration:
    case Symbol::Kind::rule:
    case Symbol::Kind::property:
    case Symbol::Kind::mirror:
    case Symbol::Kind::setup: break;
  }
  symbol.header = Progress::done;
  --c.resolving;
}

void check_types(const Sources& sources, const syntax::Tree& tree, const std::map<std::string, std::string>& defines,
                 Mistakes& mistakes, Book& book, std::map<Span, Span>* references) {
  Context c{sources, tree, defines, mistakes, book, references};
  check_declarations(c);
}

}  // namespace ruleproof::typed::checking
