// `may name when c by WHO { … }` stands for `choose by WHO { option name when c { … }  option pass { } }`.
#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

std::vector<Stmt::What> read_may(Parser& parser) {
  const Span start = parser.take().span;
  Option taken = parser.option();
  const ExprId by = parser.chooser();
  parser.words(taken.heading);
  taken.body = parser.block();
  parser.words(taken.heading);
  taken.heading.whole = parser.since(start);
  Option passed{{{"pass", start}, taken.heading.citation, start}};
  return {Choose{by, {std::move(taken), std::move(passed)}}};
}

}  // namespace

void add_may(Sugar& sugar) { sugar.statements["may"] = read_may; }

}  // namespace ruleproof::syntax
