// The questions on what does nothing: never-read, never-set, changes-nothing, never-for and assumed.
#include <gtest/gtest.h>

#include <array>

#include "tests/support/questions.h"

namespace ruleproof {
namespace {

const std::string tokens = R"(
  var token: bool = false
  var won: bool = false
  play p { step s { roll die = d6;  token = die == 1;  won = die > 3 } }
  outcome victory: won
)";

TEST(NeverRead, AsksOfAVariableUnlessAnythingReadsIt) {
  EXPECT_EQ(asked(tokens, Kind::never_read), QuestionIds{"never-read:token"});
  EXPECT_EQ(asked(tokens + "def unused: bool = token", Kind::never_read), QuestionIds{"never-read:token"});
  EXPECT_EQ(asked(edited(tokens, "outcome victory: won", ""), Kind::never_read), QuestionIds{});
  for (const std::string reader :
       {"outcome o: token", "possible q: token", "assume not token", "example e of p { rolls 1;  expect token }",
        "def d: bool = token  outcome o: d", "ruling r: bool  rule only: r = token"})
    EXPECT_EQ(asked(tokens + reader, Kind::never_read), QuestionIds{}) << reader;
}

TEST(NeverRead, ACounterDoesNotConsultItself) {
  const std::string book =
      edited(tokens, "token = die == 1", "if fame < 2 { fame = fame + 1 }") + "var fame: 0..2 = 0  outcome o: token";
  EXPECT_EQ(asked(book, Kind::never_read), QuestionIds{"never-read:fame"});
  EXPECT_EQ(asked(edited(book, "fame + 1", "fame + 1;  token = true"), Kind::never_read), QuestionIds{});
}

TEST(NeverRead, AsksOfATableAndOfAColumn) {
  const std::string book = R"(
    enum Arm { foot, horse }  enum Stat { attack, morale }
    table stats[Arm][Stat]: int = { foot: { attack: 2, morale: 3 }, horse: { attack: 3, morale: 1 } }
    table price[Arm]: int = { foot: 1, horse: 2 }
    var arm: Arm = any  var won: bool = false
    def stat(s: Stat): int = stats[arm][s]
    play p { step s { roll die = d6;  won = die <= stat(attack) } }
    outcome victory: won
  )";
  EXPECT_EQ(asked(book, Kind::never_read), (QuestionIds{"never-read:stats:morale", "never-read:price"}));
  EXPECT_EQ(asked(book + "const DEAR = price[horse]  outcome o: stat(morale)", Kind::never_read), QuestionIds{});
}

const std::string missions = R"(
  enum Player { air }  enum Mission { grounded, strike, escort, blockade }
  var mission: Mission = grounded  var score: 0..3 = 0
  procedure fly(m: Mission) { mission = m }
  play day {
    step allot { choose m in {strike, escort, blockade} by air;  do fly(m) }
    step resolve { if mission == strike { score = 2 } else if mission == escort { score = 1 } }
    step go_home { if mission != grounded { mission = grounded } }
  }
  outcome points: score
)";

TEST(NeverRead, AsksOfAValueWhoseSiblingsAreTested) {
  EXPECT_EQ(asked(missions, Kind::never_read), QuestionIds{"never-read:mission:blockade"});
  for (const std::string& served :
       {edited(missions, "score = 1 }", "score = 1 } else { score = 3 }"), edited(missions, "== escort", "!= escort"),
        edited(missions, "== escort", "in {escort, blockade}"), edited(missions, ", blockade}", "}"),
        missions + "possible q: mission == blockade", missions + "outcome o: mission",
        missions + "table risk[Mission]: int = { _: 1 }  outcome o: risk[mission]"})
    EXPECT_EQ(asked(served, Kind::never_read), QuestionIds{}) << served;
}

TEST(NeverSet, AsksOfAValueThatNothingGives) {
  const std::string book = edited(missions, "{strike, escort, blockade}", "{strike, blockade}");
  EXPECT_EQ(asked(book, Kind::never_set), QuestionIds{"never-set:mission:escort"});
  EXPECT_EQ(asked(book, Kind::changes_nothing), QuestionIds{});
  EXPECT_EQ(asked(missions, Kind::never_set), QuestionIds{});
  EXPECT_EQ(asked(book + "setup escorted { mission = escort }", Kind::never_set), QuestionIds{});
  EXPECT_EQ(asked(edited(book, "Mission = grounded", "Mission = any"), Kind::never_set), QuestionIds{});
  // That is an `unreachable-step`.
  EXPECT_EQ(asked(edited(book, "score = 1", "step cover { score = 1 }"), Kind::never_set), QuestionIds{});
}

TEST(NeverSet, AsksOfAMarkerAndOfANumberThatNeverChange) {
  const std::string book =
      edited(tokens, "token = die == 1;  won = die > 3", "won = token or die > 3 or fame > 1") + "var fame: 0..2 = 0";
  EXPECT_EQ(asked(book, Kind::never_set), (QuestionIds{"never-set:token:true", "never-set:fame"}));
  EXPECT_EQ(asked(edited(book, "won = token", "fame += 1;  token = die == 1;  won = token"), Kind::never_set),
            QuestionIds{});
}

std::string fight(const std::string& body, const std::string& more = "") {
  return "var guns: 0..3 = any  var won: bool = false  outcome victory: won\n"
         "play p { step s { roll die = d6;  " +
         body + " } }\n" + more;
}

QuestionIds idle_in(const std::string& body, const std::string& more = "") {
  return asked(fight(body, more), Kind::changes_nothing);
}

TEST(ChangesNothing, AsksOfEachSortOfPartAndNotOfItsMend) {
  const std::vector<std::array<std::string, 4>> cases{
      {"cap", "won = die + min(guns, 3) > 5", "guns, 3", "guns, 2"},
      {"modifier", "won = die + guns > 9", "9", "8"},
      {"modifier", "won = die > 5 - div_down(guns, 4)", "guns, 4", "guns, 3"},
      {"division", "won = die > max(1, div_down(min(die, 1), 2))", "min(die, 1)", "die"},
      {"clause", "won = die > 3 and guns < 4", "< 4", "< 3"},
      {"clause", "won = die > 5 or die + guns > 4", "> 4", "> 7"},
      {"branch", "won = die > 3;  if guns > 3 { won = true }", "guns > 3", "guns > 2"}};
  for (const auto& [part, body, from, to] : cases) {
    EXPECT_EQ(idle_in(body), QuestionIds{"changes-nothing:s:" + part}) << body;
    EXPECT_EQ(idle_in(edited(body, from, to)), QuestionIds{}) << body;
  }
}

TEST(ChangesNothing, LooksIntoDefsAndRules) {
  const std::string half = "def half(n: int): int = max(1, div_down(n, 2))";
  EXPECT_EQ(idle_in("won = die <= guns * half(1) + half(guns + 2)", half + "  outcome o: half(0)")
                .count("changes-nothing:s:factor"),
            1);
  const std::string rules = "ruling need: int  rule usual: need = 4 otherwise  rule massed: need = 4 when guns > 1";
  EXPECT_EQ(idle_in("won = die >= need", rules), QuestionIds{"changes-nothing:massed:rule"});
  EXPECT_EQ(idle_in("won = die >= need", edited(rules, "4 when", "3 when")), QuestionIds{});
}

TEST(ChangesNothing, IsSilentOnAPartThatEndsRunsInAFault) {
  const std::string body = "won = die + bonus > 9";
  for (const auto& [faulty, sound] : std::vector<std::pair<std::string, std::string>>{
           {"ruling bonus: 0..2  rule r: bonus = guns when true", "ruling bonus: 0..3  rule r: bonus = guns when true"},
           {"ruling bonus: int  rule r: bonus = 1 when guns > 0", "ruling bonus: int  rule r: bonus = 1 when true"},
           {"def bonus: 0..2 = guns", "def bonus: 0..3 = guns"},
           {"def bonus: int = div_down(3, guns)", "def bonus: int = 3 - guns"}}) {
    EXPECT_FALSE(idle_in(body, faulty).contains("changes-nothing:s:modifier")) << faulty;
    EXPECT_TRUE(idle_in(body, sound).contains("changes-nothing:s:modifier")) << sound;
  }
}

TEST(ChangesNothing, HasAProof) {
  const std::vector<Finding> found = questions_about(fight("won = die + min(guns, 3) > 5"), Kind::changes_nothing);
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(status_of(found[0].proof), Status::proved);
  // It binds in one run of a million, which random runs miss.
  EXPECT_EQ(idle_in("roll a = d100;  roll b = d100;  roll c = d100;  won = min(a + b + c, 299) > die"), QuestionIds{});
}

TEST(ChangesNothing, IsSilentWhereSomethingElseCouldBeTheReason) {
  // It is never reached; a fault ends the runs in which it would bind; it limits the set-ups; it is a safeguard.
  EXPECT_EQ(idle_in("if guns < 4 { won = true } else { won = min(die, 7) > 2 }"), QuestionIds{});
  EXPECT_EQ(idle_in("spare = guns;  won = min(guns, 2) > die", "var spare: 0..2 = 0"), QuestionIds{});
  EXPECT_EQ(idle_in("won = capped > die", "def capped: int = min(guns, 2)  assume capped == guns"), QuestionIds{});
  EXPECT_EQ(idle_in("won = max(0, guns) > die"), QuestionIds{});
  EXPECT_EQ(idle_in("if die > 3 and wins < 2 { wins += 1 }", "var wins: 0..2 = 0"), QuestionIds{});
}

const std::string march = R"(
  enum Player { owner }  enum Arm { riders, foot, mortar }  enum Ground { field, woods }
  table speed[Arm]: int = { riders: 4, foot: 2, mortar: 1 }
  table cost[Ground]: int = { field: 1, woods: 2 }
  units Troop[1] { arm: Arm = any;  left: 0..4 = 0;  moved: bool = false }
  var ground: Ground = any
  def can_enter(t: Troop): bool = cost[ground] <= t.left
  play p {
    step ready { for t in Troop { t.left = speed[t.arm] } }
    step move { for u in Troop { choose by owner { option go when can_enter(u) { u.moved = true }  option stay {} } } }
  }
  outcome gone: count(t in Troop where t.moved)
)";

TEST(NeverFor, AsksOfACombinationWithAWitnessAndAProof) {
  const std::vector<Finding> found = questions_about(march, Kind::never_for);
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].id, "never-for:move:go");
  EXPECT_NE(found[0].message.find("`woods` with `mortar`"), std::string::npos) << found[0].message;
  EXPECT_EQ(status_of(found[0].proof), Status::proved);
  ASSERT_TRUE(found[0].witness);
  EXPECT_NE(found[0].witness->example.find("mortar"), std::string::npos);
}

TEST(NeverFor, IsSilentIfItIsNamedOrOpenOrNeverComesUp) {
  for (const std::string& book :
       {edited(march, "mortar: 1", "mortar: 2"),
        edited(march, "can_enter(u)", "can_enter(u) and (u.arm != mortar or ground != woods)"),
        march + "assume all(t in Troop: t.arm != mortar) or ground == field"})
    EXPECT_EQ(asked(book, Kind::never_for), QuestionIds{}) << book;
}

TEST(Assumed, AsksOnceForEachReason) {
  const std::string book = R"(
    const START = 3 assumed "No rule gives it."
    var fuel: 0..3 = START
    play p { step out { fuel -= 1 assumed "Is it free?" }  step home { fuel -= 1 assumed "Is it free?" } }
  )";
  EXPECT_EQ(asked(book, Kind::assumed), (QuestionIds{"assumed:START:no_rule_gives_it", "assumed:out:is_it_free"}));
  EXPECT_EQ(asked(tokens, Kind::assumed), QuestionIds{});
}

const std::string sorties = R"(
  enum Player { pilot }
  enum Task { resting, covering, scouting }
  units Plane[1..2] { task: Task = resting }
  var edge: 0..3 = 0
  procedure land(p: Plane) { p.task = resting }
  step orders { for p in Plane { choose t in Task by pilot;  p.task = t } }
  step recall { for p in Plane where p.task != resting { do land(p) } }
  step battle { edge = 1 + count(p in Plane where p.task == covering) }
  play day { do orders;  do recall;  do battle }
)";

TEST(ClearedTooSoon, AsksOfATestThatAlwaysComesAfterTheClearing) {
  const QuestionIds one{"cleared-too-soon:Plane.task"};
  EXPECT_EQ(asked(sorties, Kind::cleared_too_soon), one);
  EXPECT_EQ(
      asked(edited(sorties, "do orders;  do recall;  do battle", "repeat 2 { do battle;  do orders;  do recall }"),
            Kind::cleared_too_soon),
      one);
  EXPECT_EQ(asked(sorties, Kind::changes_nothing), QuestionIds{});
  const std::string idle_step = edited(sorties, "1 + count", "count");
  EXPECT_EQ(asked(idle_step, Kind::no_effect), QuestionIds{"no-effect:battle"});
  EXPECT_EQ(asked(idle_step, Kind::cleared_too_soon), QuestionIds{});
}

TEST(ClearedTooSoon, IsQuietIfAMarkCanGetThrough) {
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"do recall;  do battle", "do battle;  do recall"},
           {"do recall;  do battle", "any order by pilot { do recall;  do battle }"},
           {"do recall;", "may skip by pilot { goto battle };  do recall;"},
           {"do land(p)", "do land(p);  break"},
           {"do land(p)", "may obey by pilot { do land(p) }"},
           {"do land(p)", "do land(p);  for q in Plane where q != p { q.task = covering }"},
           {"p.task != resting", "p.task == scouting"}}) {
    EXPECT_EQ(asked(edited(sorties, from, to), Kind::cleared_too_soon), QuestionIds{}) << to;
  }
}

TEST(ClearedTooSoon, AProcedureKeepsItsArgumentsWhileItsTriggerRunsItWithOthers) {
  const std::string relayed = edited(sorties, "procedure land(p: Plane) { p.task = resting }", R"(
    var relayed: bool = false
    event radioed
    procedure assign(p: Plane, next: Task) { announce radioed;  p.task = next }
    on radioed as relay when not relayed { relayed = true;  for q in Plane { do assign(q, resting) } }
  )");
  EXPECT_EQ(asked(edited(relayed, "do land(p)", "do assign(p, covering)"), Kind::cleared_too_soon), QuestionIds{});
}

TEST(NeverWorthTaking, AsksOfThePoorerOfTwoBuysWithNoAim) {
  const std::string war = R"(
    enum Player { king }
    var gold: 0..4 = 4
    var spears: 0..4 = 0
    var drums: 0..4 = 0
    var might: 0..20 = 0
    step muster {
      repeat 2 {
        choose by king { option spear { gold -= 2;  spears += 1 }  option drum { gold -= 2;  drums += 1 } }
      }
    }
    step battle { might = 2 * spears + drums }
    play war { do muster;  do battle }
  )";
  EXPECT_EQ(asked(war, Kind::never_worth_taking), QuestionIds{"never-worth-taking:drums"});
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"gold -= 2;  drums", "gold -= 1;  drums"},
           {"2 * spears + drums", "spears + drums"},
           {"2 * spears + drums", "2 * spears + drums + 2 * spears * drums"},
           {"do battle }", "do battle;  if drums > 0 { might += 1 } }"}}) {
    EXPECT_EQ(asked(edited(war, from, to), Kind::never_worth_taking), QuestionIds{}) << to;
  }
}

}  // namespace
}  // namespace ruleproof
