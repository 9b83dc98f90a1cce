// Each book asks its question, and its nearest sound neighbours do not.
#include <gtest/gtest.h>

#include "tests/support/questions.h"

namespace ruleproof {
namespace {

const std::string fleet = R"(
  enum Side { red, blue }
  states Hull { afloat -> hit, fled;  hit -> sunk }
  units Ship[2..3] { side: Side = any;  hull: Hull = afloat;  crew: 0..3 = 1 }
  var shots: 0..3 = 0
  step storm { for s in Ship where s.hull == afloat { roll d = d6;  if d == 1 { s.hull = hit } } }
  step losses { for s in Ship where s.hull == hit { s.hull = sunk } }
  step last { LAST }
  play day { do storm;  do losses;  do last }
)";

TEST(GoneButActs, AsksOfRollsPicksAndChanges) {
  for (const char* last : {"roll n = for s in Ship where s.hull != fled: d6 hitting >= 4;  shots = n",
                           "for s in Ship { roll d = d3;  shots = d }", "choose s in Ship by red;  shots = 1",
                           "for s in Ship { s.crew += 1 }"}) {
    EXPECT_EQ(asked(edited(fleet, "LAST", last), Kind::gone_but_acts), QuestionIds{"gone-but-acts:last:sunk"}) << last;
  }
}

TEST(GoneButActs, IsQuietWhereTheRulesHaveThoughtOfIt) {
  for (const char* last :
       {"for s in Ship where s.hull == sunk { roll d = d3;  s.crew = d }", "for s in Ship { s.crew = 1 }",
        "roll n = for s in Ship: (if s.hull == afloat then 1 else 0) d6 hitting >= 4;  shots = n",
        "choose s in Ship by red;  if s.hull != sunk { shots = 1 }"}) {
    EXPECT_EQ(asked(edited(fleet, "LAST", last), Kind::gone_but_acts), QuestionIds{}) << last;
  }
  const std::string dying_shot = edited(fleet, "do losses;  do last", "do last;  do losses");
  EXPECT_EQ(asked(edited(dying_shot, "LAST", "for s in Ship { roll d = d3;  shots = d }"), Kind::gone_but_acts),
            QuestionIds{});
}

TEST(GoneButActs, KnowsAMarkerByItsName) {
  const std::string camp = R"(
    units Man[1..2] { alive: bool = true }
    var arrows: 0..2 = 0
    step plague { for m in Man where m.alive { roll d = d6;  if d == 1 { m.alive = false } } }
    step volley { roll hits = for m in Man: d6 hitting >= 5;  arrows = hits }
    play day { do plague;  do volley }
  )";
  EXPECT_EQ(asked(camp, Kind::gone_but_acts), QuestionIds{"gone-but-acts:volley:alive"});
  EXPECT_EQ(asked(edited(camp, "in Man:", "in Man where m.alive:"), Kind::gone_but_acts), QuestionIds{});
  EXPECT_EQ(asked(edited(camp, "alive", "fed"), Kind::gone_but_acts), QuestionIds{});
}

TEST(NoEscape, AsksOfLaterRoundsAndNotOfAPartingShot) {
  const std::string raid = R"(
    enum Player { captain }
    enum Course { closing, withdrawn }
    units Boat[1] { course: Course = closing;  sunk: bool = false }
    step guns { for b in Boat where b.course in {closing, withdrawn} { roll d = d6;  if d == 6 { b.sunk = true } } }
    step flight { for b in Boat { may flee by captain { b.course = withdrawn } } }
    play raid { repeat 2 { do guns;  do flight } }
  )";
  EXPECT_EQ(asked(raid, Kind::no_escape), QuestionIds{"no-escape:Boat.course:withdrawn"});
  EXPECT_EQ(asked(edited(raid, "where b.course in {closing, withdrawn}", "where b.course == closing"), Kind::no_escape),
            QuestionIds{});
  EXPECT_EQ(asked(edited(raid, "repeat 2 { do guns;  do flight", "repeat 1 { do guns;  do flight;  do guns"),
                  Kind::no_escape),
            QuestionIds{});
  EXPECT_EQ(asked(edited(raid, "for b in Boat {", "for b in Boat { b.course = closing; "), Kind::no_escape),
            QuestionIds{});
}

TEST(OneWayBan, AsksWhereThePlayerPicksTheOrder) {
  const std::string siege = R"(
    enum Player { duke }
    units Town[1..2] { shelled: bool = false;  stormed: bool = false }
    ruling open(t: Town): bool
    rule usually: open = true
    rule not_twice: open = false when t.stormed overrides usually
    procedure hit(t: Town) { t.shelled = true }
    step guns { for t in Town where open(t) { may shell by duke { do hit(t) } } }
    step storm { choose t in Town by duke;  t.stormed = true }
    play day { any order by duke { do guns;  do storm };  for t in Town { t.shelled = false;  t.stormed = false } }
  )";
  EXPECT_EQ(asked(siege, Kind::one_way_ban), QuestionIds{"one-way-ban:Town.shelled"});
  EXPECT_EQ(asked(edited(siege, "t.stormed = true", "if not t.shelled { t.stormed = true }"), Kind::one_way_ban),
            QuestionIds{});
  EXPECT_EQ(asked(edited(siege, " where open(t)", ""), Kind::one_way_ban), QuestionIds{});
  EXPECT_EQ(asked(edited(siege, "any order by duke { do guns;  do storm }", "do guns;  do storm"), Kind::one_way_ban),
            QuestionIds{});
}

TEST(GoneButActs, TheStoryEndsAtTheMomentInQuestion) {
  const Story story =
      *questions_about(edited(fleet, "LAST", "for s in Ship { s.crew += 1 }"), Kind::gone_but_acts).at(0).witness;
  EXPECT_EQ(story.units, 2);
  EXPECT_EQ(story.events.back().within, std::vector<std::string>{"last"});
  for (const Event& event : story.events) EXPECT_EQ(event.text.find('?'), std::string::npos) << event.text;
}

TEST(ActsOnItself, AsksOfASideThatHarmsItsOwn) {
  const std::string raid = R"(
    enum Side { red, blue }
    var ships[Side]: 0..3 = 3
    def enemy(s: Side): Side = if s == red then blue else red
    step bomb(s: Side) { roll d = d6;  if d == 6 { ships[blue] -= 1 } }
    play turn { do bomb(red);  do bomb(blue) }
  )";
  EXPECT_EQ(asked(raid, Kind::acts_on_itself), QuestionIds{"acts-on-itself:bomb"});
  EXPECT_EQ(asked(edited(raid, "ships[blue]", "ships[enemy(s)]"), Kind::acts_on_itself), QuestionIds{});
  EXPECT_EQ(asked(edited(raid, "ships[blue]", "ships[s]"), Kind::acts_on_itself), QuestionIds{});
}

TEST(ActsOnItself, AsksOfOneCallAmongSeveral) {
  const std::string raid = R"(
    enum Side { red, blue }
    var ships[Side]: 0..3 = 3
    step bomb(by_whom: Side, at: Side) { ships[at] -= 1 }
    play turn { do bomb(red, blue);  do bomb(blue, blue) }
  )";
  EXPECT_EQ(asked(raid, Kind::acts_on_itself), QuestionIds{"acts-on-itself:bomb"});
  EXPECT_EQ(asked(edited(raid, "(blue, blue)", "(blue, red)"), Kind::acts_on_itself), QuestionIds{});
}

TEST(NeverCleared, ARecordOfTheResultIsNoMarker) {
  const std::string siege = R"(
    var breached: bool = false
    play siege { repeat 3 { phase day { roll d = d6;  if d == 6 and not breached { breached = true } } } }
  )";
  EXPECT_EQ(asked(siege, Kind::never_cleared), QuestionIds{"never-cleared:breached"});
  EXPECT_EQ(asked(siege + "outcome taken: breached", Kind::never_cleared), QuestionIds{});
}

TEST(NeverCleared, AsksOfAStatusThatTidyingMissesAndNotOfOneThatDiceTakeOff) {
  const std::string battle = R"(
    enum Side { red }
    states Status { ready -> hit;  hit -> removed }
    units Man[1..2] { status: Status = ready }
    play battle { repeat 2 { phase round {
      step fire { for m in Man where m.status == ready { roll d = d6;  if d == 1 { m.status = hit } } }
      may withdraw by red { return }
      step losses { for m in Man where m.status == hit { m.status = removed } }
    } } }
  )";
  EXPECT_EQ(asked(battle, Kind::never_cleared), QuestionIds{"never-cleared:Man.status:hit"});
  EXPECT_EQ(asked(edited(battle, "{ return }", "{ }"), Kind::never_cleared), QuestionIds{});
  EXPECT_EQ(asked(edited(battle, "{ m.status = removed }", "{ roll d = d6;  if d > 1 { m.status = removed } }"),
                  Kind::never_cleared),
            QuestionIds{});
}

TEST(NeverCleared, IsQuietOfWhatACalendarTakesOff) {
  const std::string week = R"(
    var day: 1..3 = 1
    var ploughed: bool = false
    step sunday { ploughed = false }
    phase work { if not ploughed { ploughed = true };  if day == 3 { do sunday } }
    play week { for d in 1..3 { day = d;  do work } }
  )";
  EXPECT_EQ(asked(week, Kind::never_cleared), QuestionIds{});
  EXPECT_EQ(asked(edited(week, "if day == 3", "roll die = d6;  if die > 1"), Kind::never_cleared),
            QuestionIds{"never-cleared:ploughed"});
}

TEST(OddOneOut, ComparesConditionsByWhatTheyAdmit) {
  const std::string battle = R"(
    enum Stance { idle, engaged, pinned }
    units Man[1] { stance: Stance = engaged;  shots: 0..4 = 0 }
    def present(m: Man): bool = m.stance == engaged
    procedure shoot(m: Man) { m.shots += 1 }
    step pin { for m in Man { roll d = d6;  if d == 1 { m.stance = pinned } } }
    step bows { for m in Man where present(m) { do shoot(m) } }
    step slings { for m in Man { if m.stance not in {idle, pinned} { do shoot(m) } } }
    step darts { choose m in Man;  if not present(m) { return };  do shoot(m) }
    step stones { for m in Man where m.stance != idle { do shoot(m) } }
    play round { do pin;  do bows;  do slings;  do darts;  do stones }
  )";
  EXPECT_EQ(asked(battle, Kind::odd_one_out), QuestionIds{"odd-one-out:stones:Man.stance"});
  const std::string on_purpose =
      edited(battle, "m.stance != idle { do shoot(m) } }",
             "m.stance == pinned { do shoot(m) } }\n step rest { for m in Man { do shoot(m) } }");
  EXPECT_EQ(asked(edited(edited(on_purpose, "do stones", "do stones;  do rest"), "0..4", "0..5"), Kind::odd_one_out),
            QuestionIds{});
  EXPECT_EQ(asked(edited(battle, "!= idle", "in {engaged, pinned}"), Kind::odd_one_out), QuestionIds{});
  EXPECT_EQ(asked(edited(edited(battle, ";  do stones", ""), "do pin", "do stones;  do pin"), Kind::odd_one_out),
            QuestionIds{});
  EXPECT_EQ(asked(edited(battle, " where present(m)", ""), Kind::odd_one_out), QuestionIds{});
}

TEST(StaleValue, SimultaneousFireKeepsTheOldValueOnPurpose) {
  const std::string fight = R"(
    var men: 0..3 = 3
    var strength: 0..6 = 0
    var foes: 0..9 = 9
    step muster { strength = 2 * men }
    step suffer { roll lost = d3;  men -= lost }
    step fire { foes -= strength }
    play round { do muster;  do suffer;  do fire }
  )";
  EXPECT_EQ(asked(fight, Kind::stale_value), QuestionIds{"stale-value:strength"});
  EXPECT_EQ(asked(edited(fight, "2 * men", "men"), Kind::stale_value), QuestionIds{});
  EXPECT_EQ(asked(edited(fight, "{ foes -= strength }", "{ men = 0;  foes -= strength }"), Kind::stale_value),
            QuestionIds{});
  EXPECT_EQ(asked(edited(fight, "do fire", "do muster;  do fire"), Kind::stale_value), QuestionIds{});
}

TEST(OddOneOut, AsksOfTheOneStepWithoutTheGuard) {
  const std::string camp = R"(
    units Man[1..2] { supplied: bool = any;  arrows: 0..9 = 0 }
    step dawn { for m in Man where m.supplied { m.arrows += 1 } }
    step noon { for other in Man { if other.supplied { other.arrows += 2 } } }
    step dusk { for m in Man { m.arrows += 1 } }
    play day { do dawn;  do noon;  do dusk }
  )";
  EXPECT_EQ(asked(camp, Kind::odd_one_out), QuestionIds{"odd-one-out:dusk:Man.arrows"});
  EXPECT_EQ(asked(camp + "assume all(m in Man: m.supplied)", Kind::odd_one_out), QuestionIds{});
  EXPECT_EQ(asked(edited(camp, " where m.supplied", ""), Kind::odd_one_out), QuestionIds{});
}

}  // namespace
}  // namespace ruleproof
