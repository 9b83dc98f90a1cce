#include "workbench/editions/promises.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/typing/cells.h"

namespace ruleproof::editions {
namespace {

Promise must_clear(const typed::Book& book, const typed::Variable& variable) {
  std::vector<std::string> binders;
  std::string cell = variable.owner ? "" : variable.name;
  for (const Type& index : variable.indexes) {
    const std::string name = fmt::format("index_{}", binders.size() + 1);
    cell += cell.empty() ? name + "." + variable.name : "[" + name + "]";
    binders.push_back(name + " in " + (index.unit ? book.unit_types[index.unit].name : show_type(book, index)));
  }
  std::string condition = cell + " == " + show_value(book, variable.type, variable.initial.value_or(0));
  if (!binders.empty()) condition = fmt::format("all({}: {})", joined(binders, ", "), condition);
  if (!variable.starts.empty() && std::ranges::count(variable.indexes, TypeKind::unit, &Type::kind) == 0) {
    std::vector<std::string> cells;
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset)
      cells.push_back(show_cell(book, variable, offset, {}) +
                      " == " + show_value(book, variable.type, variable.starts[offset]));
    condition = joined(cells, " and ");
  }
  if (!variable.written_starts.empty() && variable.owner) {
    std::vector<std::string> cells;
    for (std::size_t offset = 0; offset < variable.cell_count / variable.indexes[0].range.size(); ++offset) {
      const std::string of_first_unit = show_cell(book, variable, offset, {});
      cells.push_back(fmt::format("index_1{} == {}", of_first_unit.substr(of_first_unit.find('.')),
                                  show_value(book, variable.type, start_of(variable, offset))));
    }
    condition = fmt::format("all({}: {})", binders[0], joined(cells, " and "));
  }
  Promise promise{
      variable, "promise",
      tokens_of(fmt::format("always it after {}: {}", book.routines[variable.must_clear_by].name, condition)), true};
  promise.declared.name = qualified_name(book, variable);
  return promise;
}

}  // namespace

Promises::Promises(const Model& its_model) : model(its_model), shorthands(shorthands_of(model.sources)) {
  const typed::Book& book = model.book;
  // By where they begin.
  std::map<Span, std::optional<std::size_t>> not_rules;
  const auto add = [&](const typed::Declared& declared, const char* noun, bool is_check) {
    not_rules[declared.whole] = is_check ? std::optional(all.size()) : std::nullopt;
    all.push_back({declared, noun, tokens_of(model.sources, declared.whole)});
  };
  for (const typed::Property& property : book.properties) {
    if (property.kind != typed::Property::Kind::check) add(property, "promise", false);
  }
  for (const typed::Stmt& stmt : book.stmts) {
    const auto* check = std::get_if<typed::Check>(&stmt.what);
    if (check == nullptr) continue;
    typed::Declared declared = book.properties[check->property];
    declared.whole = stmt.span;
    add(declared, "promise", true);
  }
  for (const typed::Variable& variable : book.variables) {
    if (variable.must_clear_by) all.push_back(must_clear(book, variable));
  }
  for (const typed::Balance& balance : book.balances) add(balance, "balance", false);
  for (const typed::Mirror& mirror : book.mirrors) add(mirror, "mirror", false);
  for (const typed::Example& example : book.examples) add(example, "example", false);
  for (const auto& [name, shorthand] : shorthands) not_rules[shorthand.whole];

  for (const FileId file : model.sources.files.ids()) {
    for (CodeToken& token : tokens_of(model.sources.files[file].code, {file})) {
      if (token.is_name) names.insert(token.text);
      const auto next = not_rules.upper_bound({file, token.span.begin, UINT32_MAX});
      if (next == not_rules.begin() || !is_within(token.span, std::prev(next)->first)) {
        if (token.text != ";") rules.push_back(std::move(token));
      } else if (const std::optional<std::size_t> check = std::prev(next)->second) {
        all[*check].place = rules.size();
      }
    }
  }
}

const Promise* Promises::named(const std::string& name) const {
  const auto found = std::ranges::find_if(all, [&](const Promise& promise) { return promise.declared.name == name; });
  return found == all.end() ? nullptr : &*found;
}

std::string Promises::routine_around(Span span) const {
  const typed::Routine* innermost = nullptr;
  for (const typed::Routine& routine : model.book.routines) {
    const bool around = is_within(span, routine.whole) && span.begin > routine.span.begin;
    if (around && (innermost == nullptr || is_within(routine.whole, innermost->whole))) innermost = &routine;
  }
  return innermost == nullptr ? "" : innermost->name;
}

}  // namespace ruleproof::editions
