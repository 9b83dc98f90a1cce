// The one namespace of declarations, and the locals.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/syntax/habits.h"
#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

Declared declared(const Context& c, const syntax::Heading& heading) {
  std::string citation = heading.citation.value_or(c.sources.number_above(heading.name.span));
  const auto old = c.tree.old_citations.find(heading.name.text);
  if (citation.empty() && old != c.tree.old_citations.end()) citation = old->second;
  return {heading.name.text,   std::move(citation), heading.name.span,   heading.whole,
          heading.name.called, heading.says.text,   heading.denial.text, heading.quiet};
}

Symbol* find_symbol(Context& c, const std::string& name) {
  const auto found = c.by_name.find(name);
  return found == c.by_name.end() ? nullptr : found->second;
}

Symbol* need(Context& c, const syntax::Name& name, Symbol::Kind kind, std::string_view what) {
  Symbol* symbol = find_symbol(c, name.text);
  if (symbol != nullptr) {
    refer(c, name, *symbol);
    if (symbol->kind == kind) return symbol;
    c.mistakes.add(name.span, fmt::format("`{}` is {}, but {} {} is needed here", name.text, describe(c, *symbol),
                                          what == "event" ? "an" : "a", what));
    return nullptr;
  }
  std::vector<std::string> candidates;
  for (const Symbol* other : c.by_kind[kind]) candidates.push_back(other->heading->name.text);
  unknown_name(c, name, what, candidates);
  return nullptr;
}

LocalId find_local(Context& c, const std::string& name) {
  for (std::size_t position = c.scope.locals.size(); position-- > 0;) {
    if (c.book.locals[c.scope.locals[position]].name != name) continue;
    for (const Frame& frame : c.scope.frames) {
      if (frame.kind == Frame::Kind::routine && frame.locals_before > position) c.tied_in_place.insert(frame.routine);
    }
    return c.scope.locals[position];
  }
  return {};
}

LocalId declare_local(Context& c, const syntax::Name& name, const Type& type, bool changeable) {
  if (const LocalId other = find_local(c, name.text)) {
    c.mistakes.add(name.span,
                   fmt::format("the name `{}` is already taken here, since line {}", name.text,
                               c.sources.locate(c.book.locals[other].span).line),
                   c.book.locals[other].span, "it is declared here too");
  }
  refer(c, name, name.span);
  c.scope.locals.push_back(c.book.locals.add({name.text, name.span, type, changeable, name.called}));
  return c.scope.locals.back();
}

void unknown_name(Context& c, const syntax::Name& name, std::string_view what,
                  const std::vector<std::string>& candidates) {
  if (c.tree.lost_names.contains(name.text)) return;
  if (const auto gone = c.tree.withdrawn.find(name.text); gone != c.tree.withdrawn.end()) {
    return c.mistakes.add(name.span, fmt::format("`{}` is withdrawn at {}, but is still used here; replace or "
                                                 "withdraw this declaration as well",
                                                 name.text, c.sources.file_and_line(gone->second)));
  }
  const std::string meant = closest(name.text, candidates);
  if (const std::string_view mend = syntax::mend_for_name(name.text); meant.empty() && !mend.empty())
    return c.mistakes.add(name.span, fmt::format("there is no {} called `{}`; {}", what, name.text, mend));
  c.mistakes.add(name.span, fmt::format("there is no {} called `{}`{}", what, name.text,
                                        meant.empty() ? "" : "; did you mean `" + meant + "`?"));
}

std::vector<std::string> names_in_scope(const Context& c) {
  std::vector<std::string> names;
  names.reserve(c.scope.locals.size() + c.by_name.size() + c.enum_values.size());
  for (const LocalId local : c.scope.locals) names.push_back(c.book.locals[local].name);
  for (const auto& entry : c.by_name) names.push_back(entry.first);
  for (const auto& entry : c.enum_values) names.push_back(entry.first);
  return names;
}

bool names_a_value(Context& c, const std::string& name) {
  using Kind = Symbol::Kind;
  const auto is_local = [&](LocalId local) { return c.book.locals[local].name == name; };
  if (std::any_of(c.scope.locals.begin(), c.scope.locals.end(), is_local)) return true;
  const Symbol* symbol = find_symbol(c, name);
  if (symbol == nullptr) return false;
  if (symbol->kind == Kind::variable)
    return c.tree.variables[symbol->index].indexes.empty() && !c.tree.variables[symbol->index].is_pile;
  if (symbol->kind == Kind::def) return c.tree.defs[symbol->index].params.empty();
  if (symbol->kind == Kind::ruling) return c.tree.rulings[symbol->index].params.empty();
  return symbol->kind == Kind::constant || symbol->kind == Kind::ambiguity;
}

std::string describe(const Context& c, const Symbol& symbol) {
  switch (symbol.kind) {
    case Symbol::Kind::constant: return "a constant";
    case Symbol::Kind::enumeration: return "a type";
    case Symbol::Kind::ambiguity:
      return c.tree.enums[symbol.index].word == "optional" ? "an optional rule" : "an ambiguity";
    case Symbol::Kind::set: return "a set";
    case Symbol::Kind::die: return "a die";
    case Symbol::Kind::variable: return c.tree.variables[symbol.index].is_pile ? "a pile" : "a variable";
    case Symbol::Kind::units: return "a type of unit";
    case Symbol::Kind::table: return "a table";
    case Symbol::Kind::def: return "a def";
    case Symbol::Kind::ruling: return "a ruling";
    case Symbol::Kind::rule: return "a rule";
    case Symbol::Kind::routine: return "a " + c.tree.routines[symbol.index].word;
    case Symbol::Kind::event: return "an event";
    case Symbol::Kind::property: return c.tree.properties[symbol.index].word == "outcome" ? "an outcome" : "a property";
    case Symbol::Kind::mirror: return "a mirror";
    case Symbol::Kind::setup: return c.tree.setups[symbol.index].is_example ? "an example" : "a set-up";
  }
  return "";
}

void refer(Context& c, const syntax::Name& name, Span declaration) {
  if (c.references != nullptr) (*c.references)[name.span] = declaration;
}

void refer(Context& c, const syntax::Name& name, const Symbol& symbol) { refer(c, name, symbol.heading->name.span); }

void use(Context& c, Symbol& symbol, Span span) {
  if (c.scope.symbol != nullptr) c.scope.symbol->uses.emplace_back(&symbol, span);
  resolve(c, symbol);
}

}  // namespace ruleproof::typed::checking
