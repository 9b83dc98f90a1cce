// What is proved for any number of units, what is not, and what is said where a proof breaks down.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

using Json = nlohmann::json;

Json unit_report(const std::string& book, const std::vector<std::string>& options = {"--engine", "units"}) {
  const Scratch scratch;
  std::vector<std::string> words{"check", scratch.write("book.rules", book), "--no-questions", "--json", "-"};
  words.insert(words.end(), options.begin(), options.end());
  const ProgramRun run = run_ruleproof(words);
  EXPECT_LE(run.status, 1) << run.err;
  return Json::parse(run.out);
}

Json claim_in(const Json& report, const std::string& id) {
  for (const Json& claim : report.at("claims")) {
    if (claim.at("id") == id) return claim;
  }
  throw std::runtime_error("no claim " + id);
}

// "any size", "its size", or the status.
std::string size_of(const Json& report, const std::string& id) {
  const Json claim = claim_in(report, id);
  if (claim.at("status") != "proved") return claim.at("status");
  return claim.at("any_size") ? "any size" : "its size";
}

constexpr const char* men = R"(enum Side { red, blue }
states Status { well -> hurt;  hurt -> gone }
units Man[1..3] { side: Side = any;  status: Status = well;  fired: bool = false }
)";

TEST(AnySize, WhatTheRangesSettleAtTheDeclaredCountsIsNotProvedOfMore) {
  const Json report = unit_report(std::string(men) + R"(
    def small(n: int): bool = n <= 3
    table rank[0..3]: int = { _: 1 }
    var total: 0..3 = 0
    play day { total = rank[count(m in Man)] }
    always folded: count(m in Man where m.status == well) <= 3
    always specialised: small(count(m in Man))
    always plain: all(m in Man: m.status != gone))",
                                  {});
  EXPECT_EQ(size_of(report, "violation:folded"), "its size");
  EXPECT_EQ(size_of(report, "violation:specialised"), "its size");
  EXPECT_EQ(size_of(report, "gap:rank"), "its size");
  EXPECT_EQ(size_of(report, "violation:plain"), "any size");
  EXPECT_NE(claim_in(report, "violation:plain").at("scope").get<std::string>().find("for any number of units"),
            std::string::npos);
  EXPECT_EQ(claim_in(report, "violation:folded").at("scope").get<std::string>().find("any number"), std::string::npos);
}

TEST(AnySize, ARangeCheckThatIsFoldedAwayAtOnePlaceCountsAgainstTheClaim) {
  const Json report = unit_report(std::string(men) + R"(
    var n: 0..3 = 0
    play day { n += 1;  n = count(m in Man where m.status == well) })");
  EXPECT_EQ(size_of(report, "out-of-range:day"), "its size");
}

TEST(AnySize, APromiseThatNeedsSomeOtherUnitToBeThere) {
  const std::string book = std::string(men) + R"(
    step volley {
      if some(m in Man: m.side == blue) { for m in Man where m.side == red { roll die = d6;  if die == 1 { m.status = hurt } } }
    }
    step reply { for m in Man where m.side == red and some(e in Man: e.side == blue) { m.fired = true } }
    play day { do volley;  repeat 2 { step pause { } };  do reply }
    always the_hurt_fire after reply: all(m in Man where m.status == hurt: m.fired))";
  EXPECT_EQ(size_of(unit_report(book), "violation:the_hurt_fire"), "any size");
}

TEST(AnySize, CountsAreFollowedThroughALoop) {
  const auto with_loop = [](const std::string& times) {
    return unit_report(std::string(men) + R"(play day {
      roll hits = 3d6 hitting <= 2
      let before = count(m in Man where m.status == hurt)
      repeat )" + times +
                       R"( { choose m in Man where m.status == well by outside;  m.status = hurt }
      check no_more_than_hits: count(m in Man where m.status == hurt) - before <= hits })");
  };
  const Json right = with_loop("min(hits, count(m in Man where m.status == well))");
  EXPECT_EQ(size_of(right, "violation:no_more_than_hits"), "any size");
  EXPECT_EQ(size_of(right, "dead-end:day"), "any size");
  const Json wrong = with_loop("hits + 1");
  EXPECT_EQ(size_of(wrong, "violation:no_more_than_hits"), "unknown");
  EXPECT_EQ(size_of(wrong, "dead-end:day"), "unknown");
}

TEST(AnySize, AnArrayStartsCellByCell) {
  const Json report = unit_report(std::string(men) + R"(
    var stock[Side]: 0..4 = { red: 1, blue: 4 }
    play day { }
    always red_has_one: stock[red] == 1
    always blue_has_one: stock[blue] == 1)");
  EXPECT_EQ(size_of(report, "violation:red_has_one"), "any size");
  EXPECT_EQ(size_of(report, "violation:blue_has_one"), "unknown");
}

// That the bearers have carried every man takes counting, which a stretch can do and an invariant cannot.
TEST(Doubts, TheOfferedPropertyClosesTheProof) {
  const std::string book = std::string(men) + R"(
    step shelling { for m in Man where m.status == well { roll die = d6;  if die == 1 { m.status = hurt } } }
    step bearers {
      repeat count(m in Man where m.status == hurt) { choose m in Man where m.status == hurt by outside;  m.status = gone }
    }
    step muster { for m in Man where m.status != gone { m.fired = true } }
    play day { do shelling;  do bearers;  do muster }
    always only_the_well_fire after muster: all(m in Man where m.fired: m.status == well)
  )";
  const Json doubt = claim_in(unit_report(book), "violation:only_the_well_fire").at("doubt");
  ASSERT_FALSE(doubt.is_null());
  EXPECT_NE(doubt.at("situation").get<std::string>().find("u.status == hurt"), std::string::npos) << doubt;
  const std::string always = doubt.at("always");
  ASSERT_TRUE(always.starts_with("always only_the_well_fire_at_muster before muster: ")) << always;
  const Json mended = unit_report(book + always);
  EXPECT_EQ(size_of(mended, "violation:only_the_well_fire_at_muster"), "any size");
  EXPECT_EQ(size_of(mended, "violation:only_the_well_fire"), "any size");
}

TEST(Doubts, AFalsePromiseThatNeedsALargeBattleHasItsWitness) {
  const Json report = unit_report(R"(enum Side { red, blue }  enum Kind { foot, horse, gun }
    units Troop[2..40] { side: Side = any;  kind: Kind = any;  down: bool = false }
    play battle { for t in Troop where t.side == red and t.kind == horse { roll die = d6;  if die <= 2 { t.down = true } } }
    always few_fall: count(t in Troop where t.down) < 30)",
                                  {});
  EXPECT_EQ(size_of(report, "violation:few_fall"), "refuted");
  EXPECT_EQ(report.at("findings").at(0).at("witness").at("units"), 30);
}

TEST(Lives, TellTheStatesAtEachStageAndTheMovesThatNeverHappen) {
  const std::string book = file_text("tests/examples/grand-battle.rules");
  const Json life = unit_report(book).at("books").at(0).at("lives").at(0);
  EXPECT_EQ(life.at("field"), "status");
  std::map<std::string, Json> stages;
  for (const Json& stage : life.at("stages")) stages[stage.at("name")] = stage;
  EXPECT_EQ(stages.at("round").at("at_end"), Json({"ready", "fled", "gone"}));
  EXPECT_EQ(stages.at("round").at("inside"), Json({"ready", "hit", "fled", "gone"}));
  EXPECT_EQ(stages.at("clear").at("moves"), Json::parse(R"([{"from": "hit", "to": "gone"}])"));
  EXPECT_EQ(stages.at("clear").at("depth"), 1);
  EXPECT_EQ(life.at("never").size(), 8);

  const Scratch scratch;
  run_ruleproof({"check", scratch.write("book.rules", book), "--engine", "units", "--html", scratch.path("page.html")});
  EXPECT_NE(scratch.read("page.html").find("gone → ready, hit or fled"), std::string::npos);
}

}  // namespace
}  // namespace ruleproof
