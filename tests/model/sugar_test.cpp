// Sugar: that each of its hooks works, shown with sugar of the test's own, and the language's sugar itself.
#include <gtest/gtest.h>

#include "model/load/load.h"
#include "model/syntax/parser.h"
#include "model/typing/check/check.h"
#include "properties/mutants/edits.h"
#include "solver/smt/smt.h"
#include "tests/support/contains.h"

namespace ruleproof {
namespace {

using syntax::Parser;
using Written = syntax::Expr::Kind;

// `flag NAME` is a variable, `twice NAME` two `do`s, and `dozen of X` a product.
syntax::Sugar toy_sugar() {
  syntax::Sugar sugar;
  sugar.declarations["flag"] = [](Parser& parser) {
    const Span start = parser.take().span;
    syntax::Variable flag{parser.heading("a name for the flag")};
    flag.type = parser.add({.kind = Written::name, .name = {"bool", start}}, start);
    parser.tree().variables.push_back(flag);
  };
  sugar.statements["twice"] = [](Parser& parser) {
    parser.take();
    return std::vector<syntax::Stmt::What>(2, syntax::Do{parser.name("the name of a step")});
  };
  sugar.values["dozen"] = [](Parser& parser) {
    if (!parser.at("of", 1)) return syntax::ExprId();
    const Span start = parser.take().span;
    const syntax::ExprId twelve = parser.add({.kind = Written::number, .value = 12}, start);
    parser.take();
    return parser.add({.kind = Written::binary, .name = {"*", start}, .args = {twelve, parser.unary()}}, start);
  };
  return sugar;
}

typed::Book with_toy_sugar(const std::string& text) {
  Sources sources;
  const FileId file = sources.files.add({.text = text, .code = text, .line_starts = find_line_starts(text)});
  Mistakes mistakes(sources);
  syntax::Tree tree;
  Parser(file, text, toy_sugar(), tree, mistakes).parse_file();
  typed::Book book;
  typed::checking::check_types(sources, tree, {}, mistakes, book);
  return book;
}

std::string first_mistake_with_toy_sugar(const std::string& text) {
  try {
    with_toy_sugar(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST(Sugar, CanBeADeclarationSeveralStatementsOrAValue) {
  const typed::Book book = with_toy_sugar("play p { twice s }  step s { }  flag wet  var eggs: 0..99 = dozen of 2 + 1");
  EXPECT_EQ(book.routines[RoutineId(0)].body.size(), 2U);
  EXPECT_EQ(book.variables[VariableId(0)].type.kind, TypeKind::boolean);
  EXPECT_EQ(book.variables[VariableId(1)].initial, 25);
}

TEST(Sugar, ReservesNoWordAndIsSuggested) {
  EXPECT_EQ(first_mistake_with_toy_sugar(
                "const dozen = 1  var twice: 0..1 = 0  flag flag  play p { twice = dozen;  flag = true }"),
            "");
  EXPECT_TRUE(contains_in_order(first_mistake_with_toy_sugar("flga wet"), {"did you mean `flag`?"}));
  EXPECT_TRUE(contains_in_order(first_mistake_with_toy_sugar("play p { twise s }"), {"did you mean `twice`?"}));
  EXPECT_TRUE(contains_in_order(first_mistake_with_toy_sugar("play p {\nflag wet"), {"is a `}` missing above?"}));
}

TEST(NotIn, IsReversedByLosingItsNot) {
  const std::string book = "var b: bool = any  play p { if ((not b) not in {b}) { } }";
  std::vector<std::string> edited;
  for (const Mutant& mutant : make_mutants(load_text(book))) {
    if (mutant.edit != "condition reversed") continue;
    edited.push_back(std::string(book)
                         .replace(mutant.span.begin, mutant.span.end - mutant.span.begin, mutant.replacement)
                         .substr(31));
  }
  EXPECT_EQ(edited, (std::vector<std::string>{"(b not in {b}) { } }", "((not b)  in {b}) { } }"}));
}

TEST(NotIn, HeadsADecisionTableAsItIsWritten) {
  Control control;
  const Model model = load_text("ruling r(a: 0..3, b: 0..3): bool  rule apart: r = true when a not in {b}");
  const DecisionTable table = smt::decision_tables(model, control).at(0);
  EXPECT_EQ(table.conditions, std::vector<std::string>{"a not in {b}"});
  ASSERT_EQ(table.rows.size(), 2U);
  for (const DecisionRow& row : table.rows)
    EXPECT_EQ(row.cells.at(0), row.verdict == DecisionRow::Verdict::hole ? "no" : "yes");
}

}  // namespace ruleproof
