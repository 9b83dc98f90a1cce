#include "properties/examples/examples.h"
#include "model/load/load.h"

#include <gtest/gtest.h>

namespace ruleproof {
namespace {

const std::string volley = R"(
  enum Player { gunner }
  enum Weather { clear, storm }
  ambiguity aim { loose "A 4 hits", strict "A 4 misses" }
  var targets: 0..2 = 2
  var weather: Weather = any
  ruling reach(w: Weather): 0..9
  rule fine: reach = 3 when w == clear
  play volley {
    roll hits = 2d6 hitting >= (if aim == loose then 4 else 5)
    targets -= hits
    may again by gunner { let far = reach(weather) }
  }
)";

// The message of the one example's failure, or nothing.
std::string failure_of(const std::string& declarations) {
  const Result result = run_examples(load_text(volley + declarations));
  EXPECT_EQ(result.claims.size(), 1U);
  EXPECT_EQ(result.claims.at(0).status(), result.findings.empty() ? Status::proved : Status::refuted);
  return result.findings.empty() ? "" : result.findings.front().message;
}

testing::AssertionResult fails_with(const std::string& declarations, const std::string& words) {
  const std::string message = failure_of(declarations);
  return message.find(words) != std::string::npos ? testing::AssertionSuccess()
                                                  : testing::AssertionFailure() << message;
}

TEST(Examples, HoldWhereTheScriptRunsOut) {
  EXPECT_EQ(failure_of("example e { rolls 6, 1;  picks again;  expect targets == 1 }"), "");
  EXPECT_EQ(failure_of("example e { rolls 6, 6;  expect targets == 0 }"), "");
  EXPECT_EQ(failure_of("example e { expect targets == 2 }"), "");
}

TEST(Examples, SayWhatWasFoundInstead) {
  const Result result =
      run_examples(load_text(volley + "example e { rolls 6, 1;  expect targets == 0;  expect false }"));
  ASSERT_EQ(result.findings.size(), 1U);
  const Finding& finding = result.findings.front();
  EXPECT_EQ(finding.id, "failed-example:e");
  EXPECT_EQ(finding.message, "the example `e` expects `targets == 0`, but `targets` is 1");
  EXPECT_EQ(finding.related.size(), 2U);
  ASSERT_TRUE(finding.witness.has_value());
  EXPECT_FALSE(finding.witness->events.empty());
}

TEST(Examples, FailOnIllegalEntriesAndEntriesLeftOver) {
  for (const char* script : {"rolls 7, 1", "rolls 1, 1;  picks storm", "rolls 1, 1, 1;  picks pass", "rolls 1"}) {
    EXPECT_TRUE(fails_with(std::string("example e { ") + script + " }", "cannot be played as written")) << script;
  }
}

TEST(Examples, FailOnAnErrorUnlessItIsAccepted) {
  const std::string stormy = "example e { weather = storm;  rolls 6, 1;  picks again;  expect targets == 1 }";
  EXPECT_TRUE(fails_with(stormy, "runs into a defect"));
  EXPECT_EQ(failure_of(stormy + R"(accept "gap:reach" "Nobody sails in a storm")"), "");
  EXPECT_TRUE(fails_with("always some_left: targets > 0  example e { rolls 6, 6;  picks pass }", "runs into a defect"));
  EXPECT_TRUE(fails_with("example e { expect reach(storm) == 3 }", "runs into a defect"));
}

TEST(Examples, AWarningFailsNone) {
  EXPECT_TRUE(run_examples(load_text("play p { choose x in 1..2 }  example e { picks 2 }")).findings.empty());
}

TEST(Examples, RunUnderTheirOwnReadings) {
  EXPECT_EQ(failure_of("example e { rolls 4, 4;  expect targets == 0 }"), "");
  EXPECT_EQ(failure_of("example e { aim = strict;  rolls 4, 4;  expect targets == 2 }"), "");
}

TEST(Examples, AskInPlaceOfPlaying) {
  EXPECT_EQ(failure_of("example e { ask reach(clear) }"), "");
  EXPECT_TRUE(fails_with("example e { ask reach(storm) }", "runs into a defect"));
  const Model model = load_text(R"(
    var x: 0..1 = 0
    ruling r: bool
    rule at_first: r = true when x == 0
    play p { x += 1;  x += 1 }
    example e { ask r;  expect x == 0 })");
  EXPECT_TRUE(run_examples(model).findings.empty());
}

TEST(Examples, AreLeftOutWithTheirPlay) {
  const Model model = load_text("play a {}  play b {}  example e of b { expect false }");
  EXPECT_TRUE(run_examples(model, {.plays = {"a"}}).claims.empty());
  EXPECT_EQ(run_examples(model, {.plays = {"b"}}).findings.size(), 1U);
}

TEST(Examples, MaySayWhoPicks) {
  EXPECT_EQ(failure_of("example e { rolls 6, 1;  picks again by gunner }"), "");
  EXPECT_TRUE(
      fails_with("example e { rolls 6, 1;  picks again by outside }", "`again` is not picked by outside: gunner"));
}

TEST(Examples, OneThatNeverStopsFailsUnlessThatIsAccepted) {
  const std::string book = "play p { while true {} }  example e { expect false }";
  EXPECT_TRUE(run_examples(load_text(book)).findings.at(0).message.starts_with("the example `e` never ends"));
  const Result result = run_examples(load_text(book + R"(  accept "endless:p" "meant")"));
  EXPECT_TRUE(result.findings.empty());
  EXPECT_EQ(result.claims.at(0).status(), Status::unknown);
}

}  // namespace
}  // namespace ruleproof
