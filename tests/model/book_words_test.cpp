// `called`, `says` and `quiet`.
#include <gtest/gtest.h>

#include "model/load/load.h"
#include "model/typing/says.h"

namespace ruleproof {
namespace {

std::string refusal_of(const std::string& text) {
  try {
    load_text(text);
  } catch (const InputError& error) {
    return error.diagnostics().front().message;
  }
  return "it loads";
}

}  // namespace

TEST(BookWords, CalledFollowsAnyDeclaredName) {
  const typed::Book book = load_text(R"(enum Column called "odds" { low called "1:2", even }
    states Life { well called "unhurt" -> hurt called "wounded", dead called "slain" -> well }
    ambiguity way { a "first" called "A", b called "B" "second" }
    const N called "limit" = 2  set Few called "the few" = { low }
    units U called "trooper" [1] { hp called "health" "1.1": 0..1 = 1 }
    step s(c called "the column": Column) { let k called "kay" = 1 }
    play p { roll u called "the victim" in U;  roll x called "luck" = d6;  do s(low) })")
                               .book;
  using Called = std::map<Value, std::string>;
  EXPECT_EQ(book.enums[EnumId(0)].called, "odds");
  EXPECT_EQ(book.enums[EnumId(0)].values_called, (Called{{0, "1:2"}}));
  EXPECT_EQ(book.enums[EnumId(1)].values_called, (Called{{0, "unhurt"}, {1, "wounded"}, {2, "slain"}}));
  EXPECT_EQ(book.enums[EnumId(2)].values_called, (Called{{0, "A"}, {1, "B"}}));
  EXPECT_EQ(book.named_constants.at(0).called, "limit");
  EXPECT_EQ(book.sets.at(0).called, "the few");
  EXPECT_EQ(book.unit_types[UnitTypeId(0)].called, "trooper");
  EXPECT_EQ(book.variables[VariableId(0)].called, "health");
  EXPECT_EQ(book.variables[VariableId(0)].citation, "1.1");
  std::vector<std::string> locals;
  for (const typed::Local& local : book.locals) locals.push_back(local.called);
  EXPECT_EQ(locals, (std::vector<std::string>{"the column", "kay", "the victim", "luck"}));
}

TEST(BookWords, SaysStandsAfterTheNameTheTypeOrTheWhole) {
  for (const char* def : {R"(def f(n: int) says "{n} is odd" else "{n} is even": bool = n == 1)",
                          R"(def f says "{n} is odd" else "{n} is even" (n: int) "1.1": bool = n == 1)",
                          R"(def f(n: int): bool says "{n} is odd" else "{n} is even" = n == 1)",
                          R"(def f(n: int): bool = n == 1 says "{n} is odd" else "{n} is even")"}) {
    const typed::Def read = load_text(def).book.defs[DefId(0)];
    EXPECT_EQ(read.says + "; " + read.denial, "{n} is odd; {n} is even") << def;
  }
}

TEST(BookWords, BlanksFindTheirIndexes) {
  const typed::Book book = load_text(R"(enum Side { red }  enum Town { ford }
    var held[Side][Town]: bool = false says "{town} is held by {s}" else "{s} lacks {2}")")
                               .book;
  const typed::Variable& held = book.variables[VariableId(0)];
  std::vector<std::size_t> slots;
  for (const bool denial : {false, true}) {
    for (const typed::SaysPart& part : says_parts(book, held, typed::slots_of(held.indexes), denial)) {
      if (part.slot) slots.push_back(*part.slot);
    }
  }
  EXPECT_EQ(slots, (std::vector<std::size_t>{1, 0, 0, 1}));
}

TEST(BookWords, QuietMarksOneThing) {
  const typed::Book book = load_text(R"(quiet var a: bool = false  var b: bool = false
    units U[1] { quiet c: bool = false  d: bool = false }
    quiet procedure tidy { quiet var local: bool = true;  step inner { } }  play p { do tidy })")
                               .book;
  std::string quiet;
  for (const typed::Variable& variable : book.variables) quiet += variable.quiet ? variable.name : "";
  for (const typed::Routine& routine : book.routines) quiet += routine.quiet ? routine.name : "";
  EXPECT_EQ(quiet, "actidy");
}

TEST(BookWords, AreStillNames) {
  const typed::Book book = load_text(R"(var quiet: bool = false  ambiguity way { says "so", called "thus" }
    units U[1] { a: bool = true  called "1.1": bool = true  says "1.2": bool = true  quiet assumed "why": bool = true }
    var until: bool = false  play p { quiet = true;  may says "1.3" { } }  example e { add U;  until = true })")
                               .book;
  EXPECT_EQ(book.unit_types[UnitTypeId(0)].fields.size(), 4U);
  for (const typed::Variable& variable : book.variables) EXPECT_EQ(variable.called + variable.says, "");
}

TEST(BookWords, MistakesNameTheirCause) {
  EXPECT_EQ(refusal_of(R"(def f(n: int): bool says "{m} is odd" = n == 1)"),
            "`{m}` stands for nothing here: write `{n}`");
  EXPECT_EQ(refusal_of(R"(var n: 0..1 = 0 says "one" else "two")"), "`n` is not true or false, so it has no denial");
  EXPECT_EQ(refusal_of(R"(const N says "x" = 1)"), "`N` is no statement, so it takes `called` and not `says`");
  EXPECT_EQ(refusal_of(R"(const N called "x" called "y" = 1)"), "this has its `called` already");
  EXPECT_EQ(refusal_of(R"(const N called "" = 1)"), "`called` needs some words between its quotes");
  EXPECT_TRUE(refusal_of(R"(quiet const N = 1)").starts_with("`quiet` stands before `var`"));
  EXPECT_TRUE(refusal_of(R"(play p { stop says "x" })").starts_with("`says` has nothing to belong to"));
  EXPECT_TRUE(refusal_of(R"(play p { may go says "go {where}" { } })").starts_with("`{where}` stands for nothing"));
}

}  // namespace ruleproof
