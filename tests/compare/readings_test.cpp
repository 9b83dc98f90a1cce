// Which ambiguities matter, where they first do, and what is claimed of those that do not.
#include "solver/compare/readings.h"

#include <gtest/gtest.h>

#include "model/load/load.h"
#include "properties/examples/examples.h"
#include "reports/formats/formats.h"
#include "reports/text/scope_text.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

Result readings_of(const std::string& text, std::uint64_t states = 200'000, const Selection& selection = {},
                   unsigned jobs = 2) {
  Control control;
  control.jobs = jobs;
  return compare_readings(load_text(text), selection, states, control);
}

const std::string flak = R"(
  units Plane[1..4] { heavy: bool = any;  down: bool = false }
  ambiguity guns { all_fire "Every gun fires at every aircraft", one_each "One gun to an aircraft" }
  ambiguity crowd { ignored "Numbers do not matter", confusing "Three or more confuse the guns" }
  ambiguity side { low "Hits on a 1", high "Hits on a 4" }
  play raid {
    for p in Plane {
      let dice = if crowd == confusing and count(q in Plane) >= 3 then 2 else if guns == all_fire then 3 else 1
      roll hits = (dice) d4 hitting == (if side == low then 1 else 4)
      p.down = hits > 0
    }
  }
  outcome wiped_out: all(p in Plane: p.down)
)";

TEST(Readings, GivesTheSmallestSetUpOfEachAndRanksBySwing) {
  const Result result = readings_of(flak);
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_EQ(result.findings[0].id, "ambiguity:guns");
  EXPECT_EQ(result.findings[0].witness.value_or(Story()).units, 1);
  EXPECT_EQ(result.findings[1].witness.value_or(Story()).units, 3);
  const Comparison shown = result.findings[0].comparison.value_or(Comparison());
  ASSERT_EQ(shown.columns.size(), 2U);
  EXPECT_EQ(shown.columns[0].values[1].second.min_exact, "37/64");
  EXPECT_EQ(shown.columns[1].values[1].second.min_exact, "1/4");
  EXPECT_NEAR(shown.swing, 21.0 / 64, 1e-12);
  EXPECT_EQ(result.claims[0].status(), Status::refuted);
  EXPECT_EQ(result.claims[2].status(), Status::proved);
}

TEST(Readings, TheRunsThatPartAreExamplesThatPass) {
  for (const std::string& book :
       {flak, file_text("tests/examples/flak-casualties.rules"), file_text("tests/examples/half-damage.rules")}) {
    const Comparison shown = readings_of(book).findings.at(0).comparison.value_or(Comparison());
    const Story one = shown.columns.at(0).story.value_or(Story());
    const Story other = shown.columns.at(1).story.value_or(Story());
    EXPECT_NE(one.example.substr(one.example.find("expect")), other.example.substr(other.example.find("expect")));
    const Model model = load_text(book + one.example + "\n" + other.example);
    const Result examples = run_examples(model);
    EXPECT_EQ(examples.claims.size(), 2U);
    EXPECT_TRUE(examples.findings.empty()) << one.example << other.example;
  }
}

TEST(Readings, ASmallBudgetOnlyTestsAndJobsChangeNothing) {
  const Result result = readings_of(flak, 250);
  EXPECT_EQ(result.claims[2].status(), Status::tested);
  EXPECT_NE(scope_text(result.claims[2].scope).find("budget"), std::string::npos);
  EXPECT_LT(result.stats.states, 400U);
  for (const std::uint64_t states : {0, 250, 700, 5000}) {
    EXPECT_EQ(render_json(readings_of(flak, states, {}, 1), "-"), render_json(readings_of(flak, states, {}, 2), "-"));
  }
}

TEST(Readings, SamplesTheBattlesThatAreTooManyToCompare) {
  const Result result = readings_of(R"(
    units Tank[1..8] { armour: 0..9 = any;  hit: bool = false }
    ambiguity mass { no "", yes "" }
    play shell {
      roll die = d12
      for t in Tank { t.hit = die > t.armour + (if mass == yes and count(u in Tank) >= 7 then 1 else 0) }
    }
    outcome any_hit: some(t in Tank: t.hit))",
                                    10'000);
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].witness.value_or(Story()).units, 7);
  EXPECT_NE(result.findings[0].notes[1].find("a smaller case may exist"), std::string::npos);
}

TEST(Readings, FindsWhatOnlyShowsWhenTwoDoubtsMeet) {
  const Result result = readings_of(R"(
    ambiguity a { no "", yes "" }
    ambiguity b { off "", on "" }
    var won: bool = false
    play p { won = a == yes and b == on }
    outcome victory: won)");
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_EQ(result.findings[0].readings.at("b"), std::vector<std::string>{"on"});
}

TEST(Readings, ATinyChanceDiffersOnlyFromNone) {
  const auto findings = [](const std::string& needed) {
    return readings_of(
               "ambiguity a { hard \"\", harder \"\" }  var won: bool = false  outcome victory: won\n"
               "play p { roll n = 30d6 hitting == 6;  won = n >= (if a == hard then 29 else " +
               needed + ") }")
        .findings.size();
  };
  EXPECT_EQ(findings("30"), 0U);
  EXPECT_EQ(findings("31"), 1U);
}

TEST(Readings, ComparesOnlySetUpsThatBothReadingsAllow) {
  const std::string book = R"(
    var n: 0..3 = any
    outcome shown: if n == 3 and limit == loose then 0 else n
    play p { })";
  const Result two = readings_of(book + R"(
    ambiguity limit { strict "", loose "" }  assume n < 3 or limit == loose)");
  EXPECT_TRUE(two.findings.empty());
  EXPECT_EQ(two.claims[0].status(), Status::proved);
  const Result three = readings_of(book + R"(
    ambiguity limit { strict "", loose "", looser "" }  assume n < 3 or limit != strict)");
  ASSERT_EQ(three.findings.size(), 1U);
  EXPECT_EQ(three.findings[0].readings.at("limit"), (std::vector<std::string>{"loose", "looser"}));
}

TEST(Readings, SaysWhatItsFiguresLeaveOut) {
  const auto notes = [](const std::string& meanwhile) {
    return readings_of("ruling shot(n: 1..4): bool " + meanwhile + R"(
      rule low: shot = n == 1 when n < 3 or aim == steady
      ambiguity aim { steady "", wild "" }  var won: bool = false  outcome victory: won
      play p { roll n = d4;  roll luck = d4;  won = shot(n) and (aim == steady or luck > 1) })")
        .findings.at(0)
        .notes;
  };
  EXPECT_EQ(
      notes("").at(1),
      "These figures leave out the runs that give victory no value: none under steady and 50% under wild (gap:shot).");
  EXPECT_EQ(notes("").at(2), "Among the other runs the chance is 75% under steady, and 62.5% under wild.");
  EXPECT_EQ(notes("meanwhile false").at(1),
            "Some runs go past a known hole (gap:shot) with its `meanwhile` value, a stand-in for the missing rule.");
  const Result turned = readings_of(R"(
    ambiguity aim { steady "", wild "" }  var tier: 0..8 = 0  outcome level: tier
    play p {
      roll d = d8
      if aim == steady { tier = if d <= 6 then 0 else d } else { tier = if d <= 3 then 0 else d + 9 }
    })");
  EXPECT_EQ(turned.findings.at(0).notes.at(2),
            "Among the other runs the chance is 75% under steady, and 100% under wild: leaving runs out turns the "
            "order round.");
}

TEST(Readings, ClaimsNoMoreThanWasCompared) {
  const std::string doubt =
      "ambiguity a { x \"\", y \"\" }  var v: bool = false  play p { v = a == x }  play q { v = a == a }\n";
  EXPECT_EQ(readings_of(doubt).claims[0].status(), Status::unknown);
  EXPECT_EQ(readings_of(doubt + "outcome o: v", 1000, {.readings = {{"a", "y"}}}).claims[0].status(), Status::unknown);
  EXPECT_NE(readings_of(doubt + "outcome o: v", 1000, {.plays = {"q"}}).claims[0].status(), Status::proved);
}

}  // namespace
}  // namespace ruleproof
