// A hole that an edit widens is a new finding, and one that it keeps or narrows is none: in `diff` and by a baseline.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

struct HoleEdit {
  std::string name;
  std::string book;
  // Each text is replaced by the next.
  std::vector<std::string> changes;
  // What is said of the new part. Empty if the edit must pass.
  std::string news;
};

// Depth 0 has no rule.
const std::string holed_ford = R"(const DEEP = 4
var depth: 0..6 = any
var fuel: 0..3 = any
var across: bool = false
def flooded: bool = depth >= DEEP
ruling ford: bool
rule shallow: ford = true when depth in 1..3 and fuel >= 0
rule deep: ford = false when flooded
play crossing { across = ford }
)";

const std::string holed_march = R"(enum Ground { road, marsh, wood }
var ground: Ground = any
var bridge: bool = any
var miles: 0..9 = 0
ruling pace(mile: int): 0..3
rule quick: pace = 3 when ground == road and mile <= 3
rule bridged: pace = 2 when ground == marsh and bridge
rule slow: pace = 1 when ground == wood
play march { for mile in 1..3 { roll die = d6
  if die == 6 { miles += pace(mile) } } }
)";

const std::string holed_table = R"(var odds: 0..5 = any
var losses: 0..3 = 0
table results[0..7]: 0..3 = { 1..2: 1, 3..5: 2 }
play fight { losses = results[odds] }
)";

const std::string holed_battle = R"(enum Arm { foot, horse, gun }
units Troop[1..12] { arm: Arm = any
  tired: bool = any }
var moved: 0..24 = 0
ruling speed(t: Troop): 1..2
rule walk: speed = 1 when t.arm == foot
rule ride: speed = 2 when t.arm == horse
play advance { for t in Troop { moved += speed(t) } }
)";

const std::string holed_reading = R"(ambiguity tide { low "At low water", high "At high water" }
ambiguity unused { one "One way", other "The other" }
var depth: 0..3 = any
var across: bool = false
ruling ford: bool
rule wade: ford = true when depth > 0 and tide == low
rule swim: ford = false when depth > 0 and tide == high
play crossing { across = ford }
)";

const std::vector<HoleEdit> hole_edits = {
    {"NarrowedRule", holed_ford, {"when flooded", "when depth == 4"}, "depth is 5"},
    {"NarrowedDef", holed_ford, {"depth >= DEEP", "depth == DEEP"}, "depth is 5"},
    {"RaisedConstant", holed_ford, {"DEEP = 4", "DEEP = 5"}, "depth is 4"},
    {"MovedHole", holed_ford, {"1..3", "0..2"}, "depth is 3"},
    {"NewCondition",
     holed_ford,
     {"when flooded", "when flooded and not icy", "var fuel", "var icy: bool = any\nvar fuel"},
     "used to be false"},
    {"RenamedAndNarrowed", holed_ford, {"depth", "water", "when flooded", "when water == 4"}, "water is 5"},
    {"BehindMeanwhile",
     holed_ford,
     {"ford: bool", "ford: bool meanwhile true", "when flooded", "when depth == 4"},
     "depth is 5"},
    {"NeverAsked",
     holed_ford,
     {"play crossing { across = ford }", "", "when flooded", "when depth == 4"},
     "depth is 5"},
    {"OneInAMillion",
     "var n: 0..1000000 = any\nruling r: bool\nrule a: r = true when n > 0\nvar b: bool = false\nplay p { b = r }\n",
     {"n > 0", "n > 0 and n != 777777"},
     "n is 777777"},
    {"RenamedOnly", holed_ford, {"depth", "water", "rule deep", "rule high"}, ""},
    {"OtherAnswer", holed_ford, {"ford = false", "ford = true"}, ""},
    {"SmallerHole", holed_ford, {"play", "rule dry: ford = true when depth == 0 and fuel > 1\nplay"}, ""},
    {"LargerRangeBesideTheHole", holed_ford, {"fuel: 0..3", "fuel: 0..5", "0..6", "0..8"}, ""},
    {"OutOfEveryRunsReach", holed_ford, {"when flooded", "when flooded and not across"}, ""},
    {"DroppedRuleOfAVariableNowUnread",
     holed_march,
     {"rule bridged: pace = 2 when ground == marsh and bridge", ""},
     "bridge is true"},
    {"LateInARun", holed_march, {"mile <= 3", "mile <= 2"}, "pace(3)"},
    {"NewEnumValue", holed_march, {"wood }", "wood, ice }"}, "ground is ice"},
    {"NewArgument", holed_march, {"in 1..3", "in 1..4", "0..9", "0..12"}, "pace(4)"},
    {"ReorderedEnum", holed_march, {"road, marsh, wood", "wood, road, marsh"}, ""},
    {"UnderOneReading", holed_reading, {"depth > 0 and tide == high", "depth > 1 and tide == high"}, "depth is 1"},
    {"UnderANewReading", holed_reading, {"high water\"", "high water\", slack \"Between\""}, "depth is 1"},
    {"OtherAnswerUnderAReading", holed_reading, {"swim: ford = false", "swim: ford = true"}, ""},
    {"DroppedCell", holed_table, {"3..5", "3..4"}, "results[5] used to have a value"},
    {"NewIndex", holed_table, {"odds: 0..5", "odds: 0..6"}, "results[6]"},
    {"OtherCell", holed_table, {"3..5: 2", "3..5: 3"}, ""},
    {"AmongUnits", holed_battle, {"arm == horse", "arm == horse and not t.tired"}, "speed(#1) used to be 2"},
    {"OnlyInLargeBattles", holed_battle, {"arm == horse", "arm == horse and count(u in Troop) < 11"}, "used to be 2"},
    {"MoreUnits", holed_battle, {"1..12", "1..14", "0..24", "0..28"}, ""},
};

class WiderHole : public testing::TestWithParam<HoleEdit> {
 protected:
  Scratch scratch;
  WorkingFolder inside{scratch.path()};

  static std::string edited_text() {
    std::string text = GetParam().book;
    const std::vector<std::string>& changes = GetParam().changes;
    for (std::size_t next = 0; next < changes.size(); next += 2) {
      EXPECT_NE(text.find(changes[next]), std::string::npos) << changes[next];
      for (std::size_t at = 0; (at = text.find(changes[next], at)) != std::string::npos; at += changes[next + 1].size())
        text.replace(at, changes[next].size(), changes[next + 1]);
    }
    return text;
  }

  static ProgramRun briefly(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--effort", "quick", "--states", "4000", "--runs", "200"});
    return run_ruleproof(arguments);
  }

  // Gives the example of the new part.
  static std::string expect_verdict(const ProgramRun& run) {
    EXPECT_EQ(run.status, GetParam().news.empty() ? 0 : 1) << run.err << run.out.substr(0, 2000);
    if (run.status != 1) {
      EXPECT_EQ(occurrences(run.out, "has grown"), 0U) << run.out;
      return "";
    }
    const nlohmann::json finding = nlohmann::json::parse(run.out)["findings"][0];
    EXPECT_EQ(finding["kind"], "gap");
    EXPECT_TRUE(contains_in_order(finding["notes"].dump(), {"wider", GetParam().news}));
    return finding["witness"]["example"];
  }
};

TEST_P(WiderHole, InADiff) {
  scratch.write("old.rules", GetParam().book);
  scratch.write("new.rules", edited_text());
  const std::string example = expect_verdict(briefly({"diff", "old.rules", "new.rules", "--json", "-"}));
  if (example.empty()) return;
  scratch.write("new.rules", edited_text() + example);
  EXPECT_TRUE(contains_in_order(briefly({"check", "new.rules"}).out, {"[failed-example:"}));
}

TEST_P(WiderHole, ByABaseline) {
  scratch.write("book.md", "Some prose.\n\n```rules\ninclude \"part.rules\"\n```\n");
  scratch.write("part.rules", GetParam().book);
  ASSERT_EQ(briefly({"check", "book.md", "--save-baseline", "known.json"}).status, 1);
  scratch.write("part.rules", edited_text());
  expect_verdict(briefly({"check", "book.md", "--baseline", "known.json", "--json", "-"}));
}

INSTANTIATE_TEST_SUITE_P(Edits, WiderHole, testing::ValuesIn(hole_edits),
                         [](const auto& test) { return test.param.name; });

TEST(WiderHoles, AreLeftOpenWhereTheEditionsCannotBeCompared) {
  const Scratch scratch;
  const std::string rest = "var depth: 0..3 = any\nruling ford: bool\nrule wade: ford = true when depth > 0";
  const std::vector<std::string> diff{"diff", scratch.write("old.rules", "var icy: bool = any\n" + rest + " or icy\n"),
                                      scratch.write("new.rules", rest + "\n"), "--strict"};
  const ProgramRun run = run_ruleproof(diff);
  EXPECT_EQ(run.status, 3);
  EXPECT_TRUE(contains_in_order(run.out, {"It is not known whether the old hole gap:ford has grown"}));
}

TEST(WiderHoles, AreHeldAgainstAWholeJsonResultToo) {
  const Scratch scratch;
  const std::string book = scratch.write("ford.rules", holed_ford);
  ASSERT_EQ(run_ruleproof({"check", book, "--json", scratch.path("all.json")}).status, 1);
  scratch.write("ford.rules", "const DEEP = 5" + holed_ford.substr(holed_ford.find('\n')));
  EXPECT_EQ(run_ruleproof({"check", book, "--baseline", scratch.path("all.json")}).status, 1);
}

// These were written by release 0.1.0, from that folder, and are never written again.
TEST(ReleasedBaselines, StillOpenAndMatchHolesByTheirIds) {
  const WorkingFolder inside("tests/workbench/release-0.1.0");
  ASSERT_EQ(run_ruleproof({"check", "harbour.md"}).status, 1);
  for (const char* baseline : {"saved.json", "result.json"}) {
    for (const char* define : {"DEEP=4", "DEEP=5"}) {
      const ProgramRun run =
          run_ruleproof({"check", "harbour.md", "--baseline", baseline, "--fail-on", "warning", "-D", define});
      EXPECT_EQ(run.status, 0) << baseline << run.out << run.err;
      EXPECT_TRUE(contains_in_order(run.out, {"4 known"}));
    }
  }
}

}  // namespace
}  // namespace ruleproof
