// Books that are refused, and what is said of them.
#include <gtest/gtest.h>

#include "model/flow/model.h"
#include "model/load/load.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

// "line:column: message", one on each line.
std::string refusal(const std::string& text) {
  std::string said;
  try {
    load_text(text);
  } catch (const InputError& error) {
    for (const Diagnostic& mistake : error.diagnostics()) {
      said += std::to_string(mistake.location.line) + ":" + std::to_string(mistake.location.column) + ": " +
              mistake.message + "\n";
    }
  }
  return said;
}

std::string times(std::size_t count, const std::string& text) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

// Declarations 1 to `count`, with `@` standing for the number and `$` for the one before.
std::string ladder(int count, const std::string& pattern) {
  std::string all;
  for (int i = 1; i <= count; ++i) {
    for (const char letter : pattern)
      all += letter == '@' ? std::to_string(i) : letter == '$' ? std::to_string(i - 1) : std::string(1, letter);
    all += "\n";
  }
  return all;
}

}  // namespace

TEST(Mistakes, EachIsToldOnceWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"enum Côté { défense }  var c: Côté = défence",
       "1:38: there is no value called `défence`; did you mean `défense`?"},
      {"var x: 0..3 = 0\nvar x: bool = true", "2:5: the name `x` is already taken"},
      {"play p { roll x = 2d6 >= 7 }", "two things"},
      {"play p { let a = 1;  let a = 2 }", "already taken"},
      {"play p { let a = 1;  a = 2 }", "cannot be changed"},
      {"play p { break }", "not inside a loop"},
      {"play p { goto s;  let a = 1;  step s { } }", "jumps over"},
      {"play p { while true { any order { step s { break } } } }", "cannot leave"},
      {"play p { let a = 1;  step s { check c: a == 1 } }  play q { do s }", "only run where it stands"},
      {"def f: int = g  def g: int = f", "recursive"},
      {"step a { do a }", "recursive"},
      {"const A = B  const B = A", "in terms of itself"},
      {"ruling r: bool  rule a: r = true overrides b  rule b: r = true overrides a", "circle"},
      {"ruling r(n: int): bool", "needs a range"},
      {"enum E { a, b }  always x: a < b", "no order"},
      {"enum E { a }  enum F { a }  play p { let x = a }", "`E.a` or `F.a`"},
      {"var x: 0..3 = 0  always a: old(x) == 0", "`after`"},
      {"var x: 0..3 = any  assume x > 0  setup s { }", "does not meet `assume x > 0`"},
      {"units U[2] { }  setup s { add U }", "at least 2"},
      {"units U[1] { }  var u: U? = none  always a: u != #1", "only in a set-up"},
      {"table t[1..2]: 0..3 = { 1: 4 }", "outside"},
      {"enum S { red }  outcome o for redd: 1", "did you mean `red`?"},
      {"enum S { red }  outcome o for: 1", "expected the name of a player"},
      {"enum S { red }  var s: S = red  outcome o for s: 1", "name a value of an enum"},
      {"enum S { red }  outcome o for red against red: 1", "already says what `red` wants"},
      {"enum S { red }  outcome o for red: red", "no order"},
      {"always a: 1 not in {2} == true", "cannot be chained"},
      {"always a: true not in 1..2", "1:11: expected a number"},
      {"play p { mya go { } }", "did you mean `may`?"},
      {"const H = 3 / 2", "remainder"},
      {"accept \"gapp:x\" \"why\"", "did you mean `gap`?"},
      {"play p {\n  step s {\n}", "1:8: this `{` is never closed"},
      {"var x: 0..3 = ;\nplay p { x = 1 }", "1:15: expected a value"},
  };
  for (const auto& [book, expected] : cases) {
    const std::string said = refusal(book);
    EXPECT_TRUE(contains_in_order(said, {expected})) << book;
    EXPECT_EQ(occurrences(said, "\n"), 1U) << book << "\n" << said;
  }
}

TEST(Mistakes, SyntaxAndTypesAreToldTogether) {
  EXPECT_TRUE(contains_in_order(
      refusal("var x: 0..3 = 0\nplay p {\n  if x = 1 { }\n  x = true\n  do nothing\n}\nalways a: x +"),
      {"3:8: ", "write `==`", "4:7: expected a number", "5:6: ", "7:14: expected a value"}));
}

TEST(Limits, EachIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"const A = " + times(100'000, "(") + "1", "200 levels of nesting"},
      {"const A = " + times(100'000, "-") + "1", "200 levels of nesting"},
      {"play p " + times(100'000, "{ if true "), "200 levels of nesting"},
      {"const A = 1" + times(100'000, " + 1"), "10,000 levels"},
      {"def f0: int = 1\n" + ladder(300, "def f@: int = f$"), "200 levels of call depth"},
      {"units U[1001] { }", "1,000 units"},
      {"var x[0..999999999999][0..999999999999]: bool = false", "65,536 state cells"},
      {"procedure s0 { }  play p { do s60 }\n" + ladder(60, "procedure s@ { do s$;  do s$ }"),
       "1,000,000 lowered nodes"},
      {"var n: 0..1001 = 0  play p { roll x = (n) d6 }", "1,000 dice"},
      {"play p { roll x = for a in 1..40, b in 1..40: d6 }", "1,000 dice"},
      {"play p { roll x = d1001 }", "1,000 sides"},
      {"step s { }  play p { any order {" + times(9, " do s") + " } }", "8 listed items"},
      {"var n: 0..4000000000 = 0  always a: n * n > 0", "64 bits"},
      {"const A = 9223372036854775808", "64 bits"},
  };
  for (const auto& [book, expected] : cases)
    EXPECT_TRUE(contains_in_order(refusal(book), {expected})) << book.substr(0, 60);
}

TEST(Limits, WhatIsJustWithinThemLoads) {
  EXPECT_EQ(refusal("const A = " + times(200, "(") + "1" + times(200, ")")), "");
  EXPECT_EQ(refusal("var n: 0..1 = 0  always a: n" + times(5'000, " + n") + " == 0"), "");
  EXPECT_EQ(refusal("units U[1000] { }  var x[1..65536]: bool = false  play p { roll d = 1000d1000 }"), "");
  EXPECT_EQ(refusal("def f0(x: int): int = x  always a: f30(1) > 0\n" +
                    ladder(30, "def f@(x: int): int = max(f$(2 * x), f$(2 * x + 1))")),
            "");
}

TEST(Include, RefusesACycleAndNamesIt) {
  const auto refused = [](const std::map<std::string, std::string>& files) -> std::string {
    try {
      load_model("a.rules", {.read = [&](const std::string& path) { return files.at(path); }});
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_TRUE(contains_in_order(refused({{"a.rules", "include \"a.rules\""}}), {"`a.rules` includes `a.rules`"}));
  EXPECT_TRUE(contains_in_order(refused({{"a.rules", "include \"b.rules\"  include \"c.rules\""},
                                         {"b.rules", "include \"c.rules\""},
                                         {"c.rules", "include \"b.rules\""}}),
                                {"cycle: `b.rules` includes `c.rules` includes `b.rules`;"}));
}

TEST(Include, ReadsEachFileOnce) {
  const Scratch folder;
  folder.write("parts/core.rules", "const N = 3");
  const Model model = load_model(
      folder.write("book.rules", "include \"parts/core.rules\"  include \"./parts/core.rules\"  var x: 0..N = N"));
  EXPECT_EQ(model.sources.files.size(), 2U);
  EXPECT_TRUE(contains_in_order(refusal("\ninclude \"missing.rules\""), {"2:9: cannot include `missing.rules`"}));
}

TEST(Defines, ReplaceConstantsAndAreChecked) {
  const std::string book = "const SIZE = 2  var x: 0..SIZE = 0";
  EXPECT_EQ(load_text(book, "book.rules", {{"SIZE", "7"}}).book.variables[VariableId(0)].type.range.hi, 7);
  EXPECT_THROW(load_text(book, "book.rules", {{"SIZE", "true"}}), InputError);
  EXPECT_THROW(load_text(book, "book.rules", {{"SIZ", "7"}}), InputError);
}

}  // namespace ruleproof
