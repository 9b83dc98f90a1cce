#include "workbench/editing/settle.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "properties/examples/edited_book.h"
#include "workbench/editing/names.h"
#include "workbench/layout/blocks.h"

namespace ruleproof {
namespace {

// Whether the condition cannot hold under this reading, by one of the parts that `and` joins.
bool needs_another(const typed::Book& book, typed::ExprId condition, AmbiguityId id, Value reading) {
  const typed::Expr& expr = book.exprs[condition];
  if (expr.op == typed::Op::logical_and)
    return std::ranges::any_of(expr.args, [&](typed::ExprId part) { return needs_another(book, part, id, reading); });
  if (expr.op != typed::Op::equal && expr.op != typed::Op::not_equal) return false;
  const typed::Expr& left = book.exprs[expr.args[0]];
  const typed::Expr& right = book.exprs[expr.args[1]];
  return left.op == typed::Op::reading && left.id<AmbiguityId>() == id && right.op == typed::Op::constant &&
         (right.value == reading) != (expr.op == typed::Op::equal);
}

// With its lines, if it has them to itself.
TextEdit removal(const Sources& sources, Span span) {
  const SourceFile& file = sources.files[span.file];
  const std::size_t begin = layout::line_start(file.text, span.begin);
  const std::size_t end = layout::next_line(file.text, span.end);
  const bool alone =
      file.code.find_first_not_of(" \t", begin) == span.begin && file.code.find_first_not_of(" \t\n;", span.end) >= end;
  return {file.path, alone ? begin : span.begin, alone ? end : span.end};
}

}  // namespace

Settlement settling(const Draft& draft, AmbiguityId id, Value reading, bool prune) {
  const Model& model = draft.model;
  const typed::Ambiguity& ambiguity = model.book.ambiguities[id];
  const std::vector<std::string>& readings = model.book.enums[ambiguity.readings].values;
  const auto chosen = static_cast<std::size_t>(reading);
  const SourceFile& file = model.sources.files[ambiguity.whole.file];
  const std::string margin = layout::block_around(file, ambiguity.whole.begin).margin;
  const std::string type = unused_name(model, ambiguity.name + "_reading");
  const std::string& said = ambiguity.descriptions[chosen];
  Settlement settlement;
  settlement.edits.push_back(
      {file.path, ambiguity.whole.begin, ambiguity.whole.end,
       fmt::format("{}enum {} {{ {} }}\n{}const {} = {}.{}", said.empty() ? "" : "// Settled: " + said + "\n" + margin,
                   type, joined(readings, ", "), margin, ambiguity.name, type, readings[chosen])});
  std::vector<Span> gone{ambiguity.whole};
  const auto drop = [&](const char* sort, const typed::Declared& declared) {
    settlement.edits.push_back(removal(model.sources, declared.whole));
    settlement.dropped.push_back(fmt::format("the {} `{}`", sort, declared.name));
    gone.push_back(declared.whole);
  };
  for (const typed::Example& example : model.book.examples) {
    if (example.readings[id.index].value_or(reading) != reading) drop("example", example);
  }
  for (const typed::Rule& rule : model.book.rules) {
    if (prune && rule.when && needs_another(model.book, rule.when, id, reading)) drop("rule", rule);
  }
  // Only a set-up can assign a reading.
  for (const Span use : uses_of(draft, ambiguity.span)) {
    syntax::Lexer rest(use.file, std::string_view(model.sources.files[use.file].code).substr(use.end));
    if (rest.next().text != "=" || std::ranges::any_of(gone, [&](Span whole) { return holds(whole, use); })) continue;
    settlement.edits.push_back(removal(model.sources, {use.file, use.begin, use.end + rest.next().span.end}));
  }
  return settlement;
}

}  // namespace ruleproof
