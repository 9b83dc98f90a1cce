// `says`: where it may stand, and that each of its blanks stands for something.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/typing/check/constructs.h"
#include "model/typing/says.h"

namespace ruleproof::typed::checking {
namespace {

void check_blanks(Context& c, const syntax::Heading& text, const std::vector<Slot>& slots, const Type& type) {
  const bool has_value = type.kind != TypeKind::boolean;
  if (has_value && !text.denial.text.empty())
    c.mistakes.add(text.denial.span, fmt::format("`{}` is not true or false, so it has no denial", text.name.text));
  std::vector<std::string> blanks;
  for (std::size_t at = 0; at < slots.size(); ++at)
    blanks.push_back(fmt::format("`{{{}}}`", slots[at].name.empty() ? std::to_string(at + 1) : slots[at].name));
  if (has_value) blanks.emplace_back("`{value}`");
  for (const bool denial : {false, true}) {
    for (const SaysPart& part : says_parts(c.book, declared(c, text), slots, denial)) {
      if (!part.blank || part.slot || (has_value && part.text == "value")) continue;
      c.mistakes.add(
          (denial ? text.denial : text.says).span,
          fmt::format("`{{{}}}` stands for nothing here: {}", part.text,
                      blanks.empty() ? "this sentence can have no blanks" : "write " + listed(blanks, "or")));
    }
  }
}

void check_symbol_words(Context& c, const Symbol& symbol) {
  const syntax::Heading& text = *symbol.heading;
  const Book& book = c.book;
  const auto with_params = [&](const auto& own, const Type& type) {
    check_blanks(c, text, slots_of(book, own.params), type);
  };
  if (symbol.kind == Symbol::Kind::def) {
    with_params(book.defs[DefId(symbol.index)], book.defs[DefId(symbol.index)].type);
  } else if (symbol.kind == Symbol::Kind::ruling) {
    with_params(book.rulings[RulingId(symbol.index)], book.rulings[RulingId(symbol.index)].type);
  } else if (symbol.kind == Symbol::Kind::routine) {
    with_params(book.routines[RoutineId(symbol.index)], bool_type);
  } else if (symbol.kind == Symbol::Kind::event) {
    with_params(book.events[EventId(symbol.index)], bool_type);
  } else if (symbol.kind == Symbol::Kind::table) {
    const Table& table = book.tables[TableId(symbol.index)];
    check_blanks(c, text, slots_of(table.indexes), table.type);
  } else if (symbol.kind != Symbol::Kind::variable && symbol.kind != Symbol::Kind::property) {
    c.mistakes.add(text.says.span,
                   fmt::format("`{}` is no statement, so it takes `called` and not `says`", text.name.text));
  }
}

}  // namespace

void check_sentence(Context& c, const syntax::Heading& text, const Type& type) {
  if (!text.says.text.empty()) check_blanks(c, text, slots_of(c.book, c.scope.locals), type);
}

void check_words(Context& c) {
  if (c.mistakes.any()) return;
  for (const Symbol& symbol : c.symbols) {
    if (!symbol.heading->says.text.empty()) check_symbol_words(c, symbol);
  }
  for (const VariableId id : c.book.variables.ids()) {
    const Variable& variable = c.book.variables[id];
    if (!variable.says.empty())
      check_blanks(c, *c.variables[id.index].first, slots_of(variable.indexes), variable.type);
  }
}

}  // namespace ruleproof::typed::checking
