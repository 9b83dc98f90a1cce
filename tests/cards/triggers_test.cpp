// Events and triggers, in every engine and command.
#include <algorithm>

#include "tests/cards/books.h"

namespace ruleproof::cards_test {
namespace {

const std::string duel = R"(
enum Player { north, south }
def other(p: Player): Player = if p == north then south else north
var life[Player]: 0..9 = 3
var log: 0..9999 = 0
event hurt(p: Player)
)";

TEST(Triggers, WhatATriggerAnnouncesWaitsUntilItEnds) {
  EXPECT_EQ(mean_of(duel + R"(
    event echo
    on hurt as first { announce echo;  log = log * 10 + 1 }
    on echo as second when log == 0 { log = log * 10 + 2 }
    play p { announce hurt(north);  log = log * 10 + 3 }
    outcome order: log)",
                    "order"),
            "123");
}

TEST(Triggers, ATriggerMayRunTheProcedureThatAnnouncedIt) {
  const std::string book = duel + R"(
    procedure wound(p: Player) { life[p] -= 1;  announce hurt(p);  log = log * 10 + (if p == north then 1 else 2) }
    on hurt as thorns when life[p] > 1 { do wound(other(p)) }
    play p { for s in {north} { choose t in {s, s} by s;  do wound(t) } }
    outcome order: log)";
  EXPECT_EQ(mean_of(book, "order"), "211");
  for (const char* engine : {"explore", "fuzz", "smt"}) {
    EXPECT_EQ(ids_in(checked(book + "  always alive: life[north] > 1", {"--engine", engine})), Ids{"violation:alive"})
        << engine;
  }
}

TEST(Triggers, TheNamedPlayerOrdersThemAndExamplesNameThem) {
  const std::string book = duel + R"(
    on hurt as add { log += 1 }
    on hurt as double { log = log * 2 }
    play p { announce hurt(north) by south }
    outcome total: log
    example late { picks add by south;  expect log == 2 })";
  EXPECT_EQ(mean_of(book, "total"), "1 to 2");
  EXPECT_EQ(findings_of(book), Ids());
}

TEST(Triggers, OneTriggerThatWaitsTwiceIsOrderedByItsArguments) {
  const auto book = [](const std::string& by) {
    return duel + "event blast  on blast as spread { for p in Player { announce hurt(p)" + by + " } }\n" +
           "on hurt as note { log = if p == north then 1 else 2 }\n"
           "play game { step bang { announce blast } }\n";
  };
  const nlohmann::json unowned = checked(book(""));
  EXPECT_EQ(ids_in(unowned), Ids{"order-matters:bang"});
  EXPECT_TRUE(contains(unowned.dump(), "note(north), then note(south)"));
  EXPECT_EQ(findings_of(book(" by p") + "example e { picks south by south;  expect log == 1 }"), Ids());
}

TEST(Triggers, OrderMattersAlsoWhereItOnlyArisesLater) {
  const auto book = [](const std::string& last) {
    return duel +
           "event later\n"
           "on hurt as start { roll d = d6;  if d == 6 { announce later } }\n"
           "on later as add { log += 1 }\n"
           "on later as last { " +
           last +
           " }\n"
           "play game { step strike { announce hurt(north) } }";
  };
  EXPECT_EQ(findings_of(book("log = log * 2 + 1;  log = log * 2")), Ids{"order-matters:strike"});
  EXPECT_EQ(status_in(checked(book("log += 2")), "order-matters:strike"), "proved");
}

TEST(Triggers, SixteenMayWaitAndSeventeenMayNot) {
  const auto book = [](int count) {
    return duel + "event volley  on volley as fire { repeat " + std::to_string(count) +
           " { announce hurt(north) } }\n" +
           "on hurt as tally { log += 1 }  play p { announce volley }  outcome total: log";
  };
  EXPECT_EQ(mean_of(book(16), "total"), "16");
  const nlohmann::json result = checked(book(17));
  EXPECT_TRUE(ids_in(result).contains("out-of-range:fire"));
  EXPECT_TRUE(contains(result.dump(), "more than 16 triggers are waiting"));
}

TEST(Triggers, ThoseThatNeverRunAreReportedThoughTheySetEachOtherOff) {
  EXPECT_EQ(findings_of(duel + R"(
    event ping  event pong
    on ping as serve { announce pong }
    on pong as return_it { announce ping }
    on hurt as spite when life[p] > 3 { log += 1 }
    play p { announce hurt(north) })"),
            (Ids{"unreachable-step:serve", "unreachable-step:return_it", "unreachable-step:spite"}));
}

TEST(Triggers, AnEchoThatMayBeDeclinedIsAStallAndOneThatDiceEndIsNeither) {
  const auto book = [](const std::string& body) {
    return duel + "on hurt as again { " + body + " }  play game { announce hurt(north) }";
  };
  EXPECT_EQ(findings_of(book("may answer by p { announce hurt(other(p)) }")), Ids{"stall:game"});
  const nlohmann::json rolled = checked(book("roll d = d6;  if d > 1 { announce hurt(other(p)) }"));
  EXPECT_EQ(ids_in(rolled), Ids());
  EXPECT_EQ(status_in(rolled, "endless:game"), "proved");
}

TEST(Triggers, EchoesTakeUnitsThatMayBeNoneAndOpenNumbers) {
  EXPECT_EQ(mean_of(R"(
    units Imp[2] { hits: 0..20 = 0 }
    var missed: 0..20 = 0
    event start  event hit(u: Imp?, n: int)  event shake(n: int)
    on start as begin { announce shake(3) }
    on shake as quake { for u in Imp { announce hit(u, n + 1) };  announce hit(none, n * 2) }
    on hit as land { if u == none { missed += n } else { u.hits += n } }
    play p { announce start by outside }
    outcome total: missed * 100 + sum(u in Imp: u.hits))",
                    "total"),
            "608");
  EXPECT_TRUE(
      contains(refusal_of("event e(n: int)  on e as t when n < 3 { announce e(n + 1) }  play p { announce e(0) }"),
               "give it a range in place of `int`"));
}

TEST(Triggers, AHundredThatAnswerEachOtherAreWithinTheLimits) {
  std::string book = duel + "var armed[1..100]: bool = false  play game {\n";
  for (int site = 0; site < 10; ++site) book += "announce hurt(north) by north\n";
  book += "}\n";
  for (int card = 1; card <= 100; ++card) {
    const std::string number = std::to_string(card);
    book.append("on hurt as card")
        .append(number)
        .append(" when armed[")
        .append(number)
        .append("] { log = ")
        .append(number);
    book += card % 10 == 0 ? ";  announce hurt(other(p)) }\n" : " }\n";
  }
  EXPECT_EQ(refusal_of(book), "");
}

TEST(Triggers, AreStepsToPromisesAndReplays) {
  const nlohmann::json result = checked(duel + R"(
    on hurt as thorns "4.2" when p == south { life[other(p)] -= 2 }
    play game { announce hurt(north);  announce hurt(south) }
    always gentle after thorns: life[other(p)] >= old(life[other(p)]) - 1)");
  ASSERT_EQ(ids_in(result), Ids{"violation:gentle:south"});
  const nlohmann::json& events = result.at("findings").at(0).at("witness").at("events");
  EXPECT_EQ(events.at(0).at("text"), "`hurt(north)` is announced, and nothing answers it.");
  EXPECT_EQ(events.at(1).at("text"), "`hurt(south)` is announced, and sets off `thorns` (4.2).");
  EXPECT_EQ(events.at(2).at("text"), "Trigger `thorns(south)` begins.");
}

TEST(Triggers, EnglishNamesTheRightPlayerAfterAStepHasRunWithinItself) {
  const std::string shown = run_on(duel + R"(
    event cried(p: Player) says "{p} cries out"
    step wound(p: Player) {
      announce cried(p)
      may rest says "let {p} rest" by outside { life[p] += 1 }
    }
    on cried as echo when p == north { do wound(south) }
    play game { do wound(north) })",
                                   {"play"}, "1\n1\nquit\n")
                                .out;
  EXPECT_TRUE(contains_in_order(
      shown, {"North cries out, which sets off “echo”.", "South cries out.", "let South rest.", "let North rest."}));
}

TEST(Triggers, MirrorsFollowAnnouncementsIntoTheirTriggers) {
  const auto mirrored = [](const std::string& south_loses) {
    return checked(duel +
                   "step a { announce hurt(north) by north }  step b { announce hurt(south) by south }\n"
                   "on hurt as of_north when p == north { life[north] -= 1;  if life[p] == 1 { announce hurt(p) } }\n"
                   "on hurt as of_south when p == south { life[south] -= " +
                   south_loses +
                   ";  if life[p] == 1 { announce hurt(p) } }\n"
                   "play game { do a;  do b }  mirror fair: a, b swapping north <-> south");
  };
  EXPECT_EQ(status_in(mirrored("1"), "asymmetry:fair"), "proved");
  EXPECT_TRUE(ids_in(mirrored("2")).contains("asymmetry:fair:of_south"));
}

TEST(Triggers, AreMutated) {
  const std::string report = run_on(duel + R"(
    on hurt as thorns when p == south { life[p] -= 1;  log += 1 }
    play game { announce hurt(south) }  outcome left: life[south])",
                                    {"mutate", "--json", "-", "--jobs", "1", "--effort", "quick"})
                                 .out;
  for (const char* edit : {"announcement removed", "trigger emptied", "condition dropped"})
    EXPECT_TRUE(contains(report, edit));
}

TEST(Triggers, QuestionsKnowWhatTheyReadAndSet) {
  const std::string book = R"(
    enum Mood { calm, angry }
    var mood: Mood = calm  var armed: bool = any  var score: 0..3 = 0
    event poke(m: Mood)
    on poke as flare when armed { mood = m }
    play game { announce poke(angry);  step judge { if mood == angry { score = 1 } } }
    outcome result: score)";
  EXPECT_EQ(json_of(book, {"check", "--effort", "quick"}).at("questions"), nlohmann::json::array());
}

TEST(Triggers, QuestionsFollowAnEchoWithoutGoingRoundInIt) {
  const std::string book = duel + R"(
    var shaken: bool = false
    event calmed
    on hurt as again { roll d = d6;  if d > 3 { shaken = true;  announce hurt(other(p));  announce calmed } }
    on calmed as relax when shaken { log = 1 }
    play game { announce hurt(north) by north;  step tidy { shaken = false } }
    outcome relaxed: log)";
  EXPECT_FALSE(contains(json_of(book, {"check", "--effort", "quick"}).at("questions").dump(), "cleared-too-soon"));
}

TEST(Triggers, LikelyMistakesGetTheirMend) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"on hurt { }", "as in `on hurt as thorns`"},
      {"on hurt(p) as t { }", "it uses those of its event"},
      {"on hurt as t if p == north { }", "write `when` in place of `if`"},
      {"on hurt as t by north { }", "move `by` there"},
      {"on hrt as t { life[p] = 0 }", "did you mean `hurt`?"},
      {"on life as t { }", "but an event is needed here"},
      {"event ouch { }", "`on ouch as NAME { … }`"},
      {"play g { announce hurt }", "takes 1 argument, but is given 0"},
      {"play g { do hurt(north) }", "write `announce hurt`"},
      {"on hurt as t { }  play g { do t(north) }", "`t` is a trigger, so `do` cannot run it"},
      {"event e(a: 0..999, b: 0..999)  on e as t { announce e(a, b) }  play g { announce e(0, 0) }",
       "narrower ranges"}};
  for (const auto& [text, mend] : cases) {
    const std::string said = refusal_of(duel + text);
    EXPECT_TRUE(contains(said, mend)) << text;
    EXPECT_EQ(std::ranges::count(said, '\n'), 1) << text << "\n" << said;
  }
}

}  // namespace
}  // namespace ruleproof::cards_test
