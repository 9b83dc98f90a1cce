// Where runs start: arrays whose cells start differently, and `check --setup`. Also `min`, `max` and `expect`.
#include "tests/sheets/folder.h"

namespace ruleproof {
namespace {

class Starts : public BookFolder {};

TEST_F(Starts, EveryEngineStartsEachCellAsWritten) {
  write("gold.rules", R"(enum Side { red, blue }
var gold[Side]: 0..5 = { red: 1, _: 5 } must clear by lend
units Ship[1..2] { ammo[Side]: 0..3 = { 2, 3 } must clear by lend }
step lend { gold[red] += 1;  gold[red] -= 1;  for s in Ship { s.ammo[blue] = 3 } }
play p { do lend;  roll side in Side;  gold[side] += 1 }
always uneven: all(s in Ship: s.ammo[red] == 2 and s.ammo[blue] == 3) and gold[red] < gold[blue]
)");
  for (const std::string engine : {"explore", "fuzz", "smt"})
    EXPECT_EQ(findings_of("gold.rules", {"--engine", engine}), Ids{"out-of-range:p:gold"}) << engine;
}

TEST_F(Starts, AStartHasNoHoleNoOverlapAndNoUnit) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"var g[1..2]: 0..5 = { 1: 1 }", "gives `g[2]` no starting value"},
      {"var g[1..2]: 0..5 = { 1..2: 1, 2: 3 }", "another starting value"},
      {"var g[1..2]: 0..5 = { 1, 6 }", "6 is outside"},
      {"var g: 0..5 = { 1, 2 }", "no further index"},
      {"units U[2] { }  var g[U]: 0..5 = { 1, 2 }", "units start alike"}};
  for (const auto& [book, said] : cases) EXPECT_TRUE(contains_in_order(refusal_of_text(book), {said}));
}

TEST_F(Starts, DiffSeesOneCellStartOtherwise) {
  const std::string rest = " must clear by s\nstep s { }\nplay p { do s }\noutcome last: g[2]";
  write("old.rules", "var g[1..2]: 0..5 = { 1, 2 }" + rest);
  write("new.rules", "var g[1..2]: 0..5 = { 1, 3 }" + rest);
  EXPECT_TRUE(ids_in(report({"diff", "old.rules", "new.rules"})).contains("changed-outcome:last"));
}

class OneSetupAlone : public BookFolder {
 protected:
  void SetUp() override {
    write("fleet.rules", R"(units Ship[1..2] { hull: 0..2 = any;  shaken: bool = false must clear by storm }
var depth: 0..3 = any
step storm { for s in Ship { s.hull -= 1 } }
step sound { if depth == 3 { step lost { depth += 1 } } }
play voyage { do sound;  do storm }
play harbour { do sound }
assume of harbour: depth == 0
setup calm { depth = 1;  add 3 Ship { hull: 2 } }
setup leaky { add Ship { hull: 1 };  add Ship { hull: 0 } }
setup rattled { add Ship { hull: 2 };  add Ship { hull: 2, shaken: true } }
)");
  }
};

TEST_F(OneSetupAlone, OnlyWhatFollowsFromThePositionIsFound) {
  EXPECT_EQ(findings_of("fleet.rules"), (Ids{"out-of-range:lost:depth", "out-of-range:storm:Ship.hull"}));
  for (const std::string engine : {"explore", "fuzz", "smt"}) {
    const auto from = [&](const std::string& setup) {
      return findings_of("fleet.rules", {"--setup", setup, "--engine", engine});
    };
    EXPECT_EQ(from("calm"), Ids()) << engine;
    EXPECT_EQ(from("leaky"), Ids{"out-of-range:storm:Ship.hull"}) << engine;
    EXPECT_EQ(from("rattled"), Ids{"violation:Ship.shaken"}) << engine;
  }
}

TEST_F(OneSetupAlone, TheResultSaysSo) {
  const Json result = report({"check", "fleet.rules", "--setup", "calm"});
  EXPECT_EQ(result.at("setup"), "calm");
  EXPECT_TRUE(contains_in_order(result.at("notices").dump(), {"from the set-up `calm` alone", "harbour"}));
  EXPECT_EQ(with_id(result.at("claims"), "unreachable-step:lost").at("status"), "unknown");
  const Json hull = with_id(result.at("claims"), "out-of-range:storm");
  EXPECT_EQ(hull.at("status"), "proved");
  EXPECT_TRUE(contains_in_order(hull.value("scope", ""), {"every run", "from the set-up `calm` alone"}));
}

TEST_F(OneSetupAlone, ItsWitnessHoldsInTheBookAsWritten) {
  const Json found = report({"check", "fleet.rules", "--setup", "rattled"}).at("findings").at(0);
  write("pasted.rules", "include \"fleet.rules\"\n" + found.at("witness").value("example", ""));
  EXPECT_EQ(occurrences(report({"check", "pasted.rules"}).at("findings").dump(), "\"kind\":\"failed-example\""), 1U);
}

TEST_F(OneSetupAlone, ABadNameOrPlayIsRefused) {
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", "fleet.rules", "--setup", "clam"}).err, {"`calm`"}));
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", "fleet.rules", "--setup", "calm", "--play", "harbour"}).err,
                                {"does not meet the assumptions of harbour"}));
}

class SmallWords : public BookFolder {};

TEST_F(SmallWords, MinAndMaxRunOverUnitsAndHaveNoValueOverNothing) {
  write("best.rules", R"(units Ship[1..3] { speed: -2..3 = any }
const TOP = max(n in 1..40 where mod(n, 7) == 0: n)
always top_is_a_bound: TOP == 35 and all(s in Ship: s.speed <= max(t in Ship: t.speed) and s.speed >= min(t in Ship: t.speed))
always top_is_met: some(s in Ship: s.speed == max(t in Ship: t.speed)) and some(s in Ship: s.speed == min(t in Ship: t.speed))
var pace: 0..3 = 0
play sail { pace = min(s in Ship where s.speed > 0: s.speed) }
)");
  for (const std::string engine : {"explore", "fuzz", "smt"})
    EXPECT_EQ(findings_of("best.rules", {"--engine", engine}), Ids{"out-of-range:sail"}) << engine;
}

TEST_F(SmallWords, ABooksOwnMaxStillTakesATest) {
  write("own.rules",
        "def max(b: bool, n: int): int = if b then n else 0\nconst A = 1\nalways a: max(A in 1..2, 3) == 3");
  EXPECT_EQ(findings_of("own.rules"), Ids());
}

TEST_F(SmallWords, AFailedExpectSaysWhichPartWithItsValues) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a == 1 and b == 3", "but `b == 3` fails, as `b` is 2"},
      {"a > b", "but `a` is 1 and `b` is 2"},
      {"a == 0 and (on or b == 2) and not on", "but `a == 0` fails, as `a` is 1; and `not on` fails"},
      {"a in 2..3 or 0 == b", "but `a in 2..3` fails, as `a` is 1; and `0 == b` fails, as `b` is 2"}};
  for (const auto& [condition, said] : cases) {
    write("e.rules", "var a: 0..3 = 1  var b: 0..3 = 2  var on: bool = true\nexample e { expect " + condition + " }");
    const std::string message = report({"check", "e.rules"}).at("findings").at(0).at("message");
    EXPECT_TRUE(message.ends_with(said)) << message;
  }
}

TEST_F(SmallWords, AHabitFromAnotherLanguageGetsItsMend) {
  const std::vector<std::pair<std::string, std::string>> cases{{"var gold = 0", "give it a type"},
                                                               {"enum Side = { red }", "straight after the name"},
                                                               {"# a comment", "begins with `//`"},
                                                               {"always 1 > 0", "a name"},
                                                               {"var g[1..2]: 0..5 = [1, 2]", "in braces"},
                                                               {"var g: boolean = true", "write `bool`"},
                                                               {"const N = floor(3 / 2)", "div_down"},
                                                               {"play p { g++ }", "`x += 1`"},
                                                               {"play p { if true then stop }", "no `then`"},
                                                               {"play p { if true { } elif false { } }", "`else if`"},
                                                               {"play p { for i in 1 to 3 { } }", "`1..3`"},
                                                               {"include 'a.rules'", "single quotes"}};
  for (const auto& [book, said] : cases) EXPECT_TRUE(contains_in_order(refusal_of_text(book), {said}));
}

TEST_F(SmallWords, ANameUsedTwiceShowsBothPlaces) {
  const Words books{"var x: bool = true\nconst x = 1", "enum E { x,\nx }",
                    "units U[1] { x: bool = any\nx: bool = any }", "play p { let x = 1\nlet x = 2 }"};
  for (const std::string& book : books)
    EXPECT_TRUE(contains_in_order(refusal_of_text(book), {"rules:2:", "error:", "2 | ", "rules:1:", "note:", "1 | "}));
}

}  // namespace
}  // namespace ruleproof
