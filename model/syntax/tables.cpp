// Parses tables, and the braces that give the cells of a table or of an array.
#include "model/syntax/parser.h"

namespace ruleproof::syntax {

Table Parser::table() {
  Table result{heading("a name for the table"), indexes()};
  if (result.indexes.empty()) expected("`[` and the type of an index");
  late_citation(result);
  expect(":");
  result.type = type();
  words(result);
  if (accept("meanwhile")) result.meanwhile = expression();
  if (at("=") && at("from", 1) && (at("above", 2) || peek(2).kind == Token::Kind::string)) take();
  if (accept("from")) {
    result.source = table_source();
    if (!result.meanwhile && accept("meanwhile")) result.meanwhile = expression();
    return result;
  }
  if (!accept("=")) expected("`=` and the cells, `from \"file.csv\"` or `from above`");
  table_value(result.content);
  return result;
}

TableSource Parser::table_source() {
  TableSource source;
  if (at("below")) abandon(peek().span, "a table is read `from above`: move this block below it");
  if (!accept("above")) {
    source.file.text = string("`above`, or the path of a .csv or .tsv file");
    if (!is_grid_path(source.file.text)) {
      abandon(previous_,
              "`from` reads only .csv and .tsv files: save the sheet as CSV, or put a Markdown table in the "
              "prose and write `from above`");
    }
  }
  source.file.span = previous_;
  if (accept("column")) source.column = {string("the heading of a column"), previous_};
  return source;
}

void Parser::table_value(TableEntry& entry) {
  const Level level(*this);
  const Span start = peek().span;
  if (accept("{")) {
    entry.in_order = !at("}") && !colon_follows(0, true);
    items_until("}", [&] {
      TableEntry& inner = entry.entries.emplace_back();
      if (entry.in_order && colon_follows(0, true))
        abandon(peek().span, "the cells before this one have no keys: give each a key, or list them all in order");
      if (entry.in_order && accept("_")) {
        inner.is_hole = true;
        return;
      }
      if (!entry.in_order) {
        if (!accept("_")) inner.key = domain();
        expect(":");
      }
      table_value(inner);
    });
  } else {
    entry.value = expression();
  }
  entry.span = since(start);
}

}  // namespace ruleproof::syntax
