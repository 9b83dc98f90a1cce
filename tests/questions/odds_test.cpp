// The questions that rest on exact odds: each book asks its own, and its nearest sound neighbours do not.
#include <gtest/gtest.h>

#include "tests/support/questions.h"

namespace ruleproof {
namespace {

std::string all_words_of(const std::string& text, Kind kind) {
  std::string words;
  for (const Finding& question : questions_about(text, kind)) {
    words += question.message + "\n";
    for (const std::string& note : question.notes) words += note + "\n";
  }
  return words;
}

const std::string duel = R"(
  enum Player { hero, troll }
  var won: bool = false
  play fight {
    while not won {
      choose by hero { option wait { }  option strike { roll die = d6;  won = die >= 4 } }
      REPLY
    }
  }
)";

TEST(CanWait, ShowsARunThatComesRound) {
  const std::vector<Finding> found = questions_about(edited(duel, "REPLY", "roll idle = d2"), Kind::can_wait);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].id, "can-wait:fight:wait");
  EXPECT_TRUE(found[0].message.starts_with("`hero` can keep `fight` going for ever")) << found[0].message;
  EXPECT_NE(found[0].witness->example.find("wait"), std::string::npos);
}

TEST(CanWait, NamesAllWhoMustGoAlong) {
  const std::string both = edited(duel, "REPLY", "may club when not won by troll { roll blow = d6;  won = blow == 1 }");
  EXPECT_TRUE(all_words_of(both, Kind::can_wait).starts_with("`hero` and `troll` together can keep"));
}

TEST(CanWait, IsQuietWhereDiceOrTheWorldEndItOrItIsAStall) {
  for (const char* reply : {"roll dusk = d20;  if dusk == 1 { stop }", "may dusk by outside { stop }"})
    EXPECT_EQ(asked(edited(duel, "REPLY", reply), Kind::can_wait), QuestionIds{}) << reply;
  const std::string stall = edited(edited(duel, "REPLY", ""), "roll die = d6;  won = die >= 4", "won = true");
  EXPECT_EQ(asked(stall, Kind::stall).size(), 1U);
  EXPECT_EQ(asked(stall, Kind::can_wait), QuestionIds{});
}

TEST(CanWait, LeavesALoopToTheStallThatAnotherPlayHasInIt) {
  const std::string two_plays = R"(
    enum Player { hero }
    var armed: bool = false
    var won: bool = false
    phase bout {
      while not won { may strike by hero { if armed { roll die = d6;  won = die >= 4 } else { won = true } } }
    }
    play with_sword { armed = true;  do bout }
  )";
  EXPECT_EQ(asked(two_plays, Kind::can_wait), QuestionIds{"can-wait:bout:pass"});
  EXPECT_EQ(asked(two_plays + "play barehanded { do bout }", Kind::can_wait), QuestionIds{});
}

const std::string muster = R"(
  enum Player { lord }
  enum Troop { levy, spear, pike }
  table price[Troop]: int = { levy: 1, spear: 2, pike: 2 }
  table punch[Troop]: int = { levy: 1, spear: 3, pike: 4 }
  var gold: 0..5 = any
  var strength: 0..12 = 0
  var won: bool = false
  play war {
    while gold > 0 {
      choose t in Troop where price[t] <= gold by lord
      gold -= price[t];  strength += punch[t]
    }
    roll die = d12;  won = die <= strength
  }
  outcome victory for lord: won
)";

TEST(NeverWorthTaking, AsksOfAWorseValueAtTheSamePrice) {
  EXPECT_EQ(asked(muster, Kind::never_worth_taking), QuestionIds{"never-worth-taking:war:spear"});
  const std::string words = all_words_of(muster, Kind::never_worth_taking);
  EXPECT_NE(words.find("the chance of `victory` is 25% in place of 33.3%"), std::string::npos) << words;
  EXPECT_NE(words.find("from every set-up of `war`"), std::string::npos) << words;
}

TEST(NeverWorthTaking, FollowsTheDirectionOfTheAim) {
  const std::string turned = edited(muster, "victory for lord: won", "defeat against lord: not won");
  EXPECT_EQ(asked(turned, Kind::never_worth_taking), QuestionIds{"never-worth-taking:war:spear"});
  EXPECT_EQ(asked(edited(muster, " for lord", ""), Kind::never_worth_taking), QuestionIds{});
}

TEST(NeverWorthTaking, IsQuietWhereTheOptionHasAUseOrAFaultHidesIt) {
  const std::string dearer = edited(edited(muster, "pike: 2", "pike: 3"), "pike: 4", "pike: 5");
  EXPECT_EQ(asked(dearer, Kind::never_worth_taking), QuestionIds{});
  EXPECT_EQ(asked(edited(muster, "spear: 3", "spear: 4"), Kind::never_worth_taking), QuestionIds{});
  EXPECT_EQ(asked(edited(muster, "strength: 0..12", "strength: 0..7"), Kind::never_worth_taking), QuestionIds{});
}

const std::string raid = R"(
  enum Player { thief }
  var loot: 0..9 = 0
  var hurt: bool = false
  var done: bool = false
  play raid { while not done { choose by thief { OPTIONS } } }
  outcome rich for thief: loot
  outcome wounded against thief: hurt
)";

TEST(NeverWorthTaking, WeighsEveryAimOfNamedOptions) {
  const std::string door = "option door { loot = 2;  done = true }  ";
  EXPECT_EQ(asked(edited(raid, "OPTIONS", door + "option roof { loot = 2;  hurt = true;  done = true }"),
                  Kind::never_worth_taking),
            QuestionIds{"never-worth-taking:raid:roof"});
  for (const char* other : {"option roof { loot = 3;  hurt = true;  done = true }", "option leave { done = true }",
                            "option leave { break }"})
    EXPECT_EQ(asked(edited(raid, "OPTIONS", door + other), Kind::never_worth_taking), QuestionIds{}) << other;
}

TEST(NeverWorthTaking, WaitingIsNoRivalToWhatItWaitsFor) {
  const std::string options =
      "option wait { }  option grab when loot < 3 { loot += 1 }  option flee { loot += 1;  done = true }";
  EXPECT_EQ(asked(edited(raid, "OPTIONS", options), Kind::never_worth_taking), QuestionIds{});
}

TEST(NeverWorthTaking, ACompromiseIsNotBeatenByTwoExtremes) {
  const std::string options = R"(
    option share { loot = 8;  roll die = d6;  hurt = die == 1;  done = true }
    option decide { may greed by thief { loot = 9;  hurt = true };  done = true })";
  EXPECT_EQ(asked(edited(raid, "OPTIONS", options), Kind::never_worth_taking), QuestionIds{});
}

const std::string climb = R"(
  enum Player { climber }
  table need[1..6]: int = { NEEDS }
  var skill: 1..6 = any
  var up: bool = false
  play climb { roll die = d10;  up = die >= need[skill] }
  outcome top: up
)";

TEST(MoreIsWorse, AsksOfOneStepAgainstTheRest) {
  const std::string dip = edited(climb, "NEEDS", "1: 9, 2: 8, 3: 7, 4: 8, 5: 5, 6: 4");
  EXPECT_EQ(asked(dip, Kind::more_is_worse), QuestionIds{"more-is-worse:skill:top"});
  const std::string words = all_words_of(dip, Kind::more_is_worse);
  EXPECT_TRUE(words.starts_with("raising `skill` from 3 to 4 can lower the chance of `top`, from 40% to 30%")) << words;
  EXPECT_EQ(asked(edited(climb, "NEEDS", "1: 9, 2: 8, 3: 7, 4: 7, 5: 5, 6: 4"), Kind::more_is_worse), QuestionIds{});
}

TEST(MoreIsWorse, AHumpIsAskedOnlyWithAnAim) {
  const std::string hump = edited(climb, "NEEDS", "1: 9, 2: 8, 3: 7, 4: 6, 5: 7, 6: 8");
  EXPECT_EQ(asked(hump, Kind::more_is_worse), QuestionIds{});
  EXPECT_EQ(asked(edited(hump, "top:", "top for climber:"), Kind::more_is_worse),
            QuestionIds{"more-is-worse:skill:top"});
}

TEST(MoreIsWorse, AFaultIsNoFall) {
  EXPECT_EQ(asked(edited(climb, "NEEDS", "1: 9, 2: 8, 3: 7, 5: 5, 6: 4"), Kind::more_is_worse), QuestionIds{});
}

TEST(MoreIsWorse, AsksOfAnEnumOnlyIfSomethingRanksIt) {
  const std::string ranks = R"(
    enum Rank { a, b, c, d, e, f }
    table need[Rank]: int = { a: 9, b: 8, c: 7, d: 8, e: 5, f: 4 }
    var rank: Rank = any
    var up: bool = false
    play climb { roll die = d10;  up = die >= need[rank] }
    outcome top: up
  )";
  EXPECT_EQ(asked(ranks, Kind::more_is_worse), QuestionIds{});
  EXPECT_EQ(asked(ranks + "table pay[Rank]: int = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 }", Kind::more_is_worse),
            QuestionIds{"more-is-worse:rank:top"});
}

const std::string assault = R"(
  enum Side { red, blue }
  units Band[1..4] { side: Side = any }
  var taken: bool = false
  def bands(s: Side): int = count(b in Band where b.side == s)
  play siege { roll die = d12;  taken = die <= 5 + bands(red) - bands(blue) - CROWDING }
  outcome falls for red: taken
)";

TEST(MoreIsWorse, AsksOfOneMoreUnit) {
  const std::string crowded = edited(assault, "CROWDING", "(if bands(red) > 2 then 2 else 0)");
  EXPECT_EQ(asked(crowded, Kind::more_is_worse), QuestionIds{"more-is-worse:Band:falls"});
  EXPECT_TRUE(all_words_of(crowded, Kind::more_is_worse).starts_with("one more `Band` (red) can lower"));
  EXPECT_EQ(asked(edited(assault, "CROWDING", "0"), Kind::more_is_worse), QuestionIds{});
  EXPECT_EQ(asked(edited(assault, "CROWDING", "2 * bands(red)"), Kind::more_is_worse),
            QuestionIds{"more-is-worse:Band:falls"});
}

const std::string race = R"(
  enum Player { north, south }
  var score[Player]: 0..12 = 0
  var best: 0..6 = 0
  var winner: Player = north
  play game { BODY }
  outcome victor: winner
)";

TEST(OrderBias, AsksOfTiesThatAScanSettles) {
  for (const char* body : {"for p in Player { roll die = d6;  score[p] = die };  for p in Player where score[p] >= "
                           "score[winner] { winner = p }",
                           "for p in Player { roll die = d6;  score[p] = die };  for p in Player where score[p] > "
                           "score[winner] { winner = p }",
                           "for p in Player { roll die = d6;  score[p] = die };  var top: Player = north\n"
                           "for p in Player where score[p] > score[top] { top = p };  winner = top",
                           "for p in Player { roll die = d6;  if die > best { best = die;  winner = p } }"}) {
    const std::vector<Finding> found = questions_about(edited(race, "BODY", body), Kind::order_bias);
    ASSERT_EQ(found.size(), 1U) << body;
    EXPECT_EQ(found[0].id, "order-bias:game:Player");
    EXPECT_NEAR(found[0].comparison->swing, 1.0 / 6, 1e-9);
  }
}

TEST(OrderBias, TakingTurnsAndStatedOrdersAreNoBias) {
  for (const char* body :
       {"repeat 2 { for p in Player { roll die = d6;  score[p] += die;  if score[p] >= 5 { winner = p;  stop } } }",
        "for p in Player where best == 0 { may claim by p { best = 1;  winner = p } }",
        "for p in {north, south} { roll die = d6;  if die > best { best = die;  winner = p } }"})
    EXPECT_EQ(asked(edited(race, "BODY", body), Kind::order_bias), QuestionIds{}) << body;
}

TEST(OrderBias, AsksOfUnitsOnlyIfItMattersWhichAreServed) {
  const std::string volley = R"(
    enum Kind { scout, tank }
    units Unit[1..3] { kind: Kind = any;  lost: bool = false }
    var hits: 0..2 = 0
    play volley {
      roll n = 2 d6 hitting >= 5;  hits = n
      for u in Unit where hits > 0 { u.lost = true;  hits -= 1 }
    }
    outcome losses: count(u in Unit where u.lost and u.kind == tank)
  )";
  EXPECT_EQ(asked(volley, Kind::order_bias), QuestionIds{"order-bias:volley:Unit"});
  EXPECT_EQ(asked(edited(volley, " and u.kind == tank", ""), Kind::order_bias), QuestionIds{});
}

TEST(Aims, ABookWithChoosersAndNoAimIsToldOnce) {
  const auto notices = [](const std::string& text) {
    Control control;
    return check_book(load_text(text, "book.rules"), {}, control).notices;
  };
  const std::vector<std::string> told = notices(edited(muster, " for lord", ""));
  ASSERT_EQ(told.size(), 1U);
  EXPECT_NE(told[0].find("`outcome victory for lord: …`"), std::string::npos) << told[0];
  EXPECT_TRUE(notices(muster).empty());
  EXPECT_TRUE(notices(edited(climb, "NEEDS", "1..6: 4")).empty());
}

}  // namespace
}  // namespace ruleproof
