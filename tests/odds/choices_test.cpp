// The dice words, `choose some`, `choose together`, `balance`, `--plan` and `--vary`, as a designer meets them.
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

using Arguments = std::vector<std::string>;

ProgramRun run_on_book(const std::string& text, Arguments arguments, const std::string& typed = "") {
  const Scratch folder;
  const WorkingFolder inside(folder.path());
  folder.write("book.rules", text);
  arguments.insert(arguments.begin() + 1, "book.rules");
  return run_ruleproof(arguments, typed);
}

nlohmann::json report_on_book(const std::string& text, Arguments arguments) {
  arguments.insert(arguments.end(), {"--json", "-", "--jobs", "1"});
  const ProgramRun run = run_on_book(text, arguments);
  EXPECT_LE(run.status, 1) << run.err;
  return nlohmann::json::parse(run.out);
}

nlohmann::json entry_with_id(const nlohmann::json& list, const std::string& id) {
  for (const nlohmann::json& entry : list) {
    if (entry.at("id") == id) return entry;
  }
  return {};
}

std::string status_in(const std::string& text, const std::string& id, Arguments more = {}) {
  more.insert(more.begin(), {"check", "--no-questions"});
  return entry_with_id(report_on_book(text, more).at("claims"), id).at("status");
}

nlohmann::json best_for_red(const std::string& text, const Arguments& more = {"--exact"}) {
  Arguments arguments{"odds", "--best-for", "red"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return report_on_book(text, arguments).at("outcomes").at("score");
}

const std::string two_players = "enum Player { red, blue }\nvar points: 0..9 = 0\noutcome score: points\n";

std::string playing(const std::string& statements) { return two_players + "play game {\n" + statements + "\n}\n"; }

TEST(ChoiceMistakes, EachGetsItsMend) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {playing("roll x = 3d6 keep 2"), "write `keep highest 2` or `keep lowest 2`"},
      {playing("roll x = d6!"), "write `exploding up to 20`"},
      {playing("roll x = d6 exploding"), "as in `exploding up to 20`"},
      {playing("roll x = d6 exploding up to 3"), "such as 12 for one more roll"},
      {playing("roll x = 4d6kh3"), "`d6 keep highest 3`"},
      {playing("roll x = 4d6 drop lowest"), "`4d6 keep highest 3`"},
      {playing("roll x = d20 with advantage"), "`2d20 keep highest 1`"},
      {playing("roll x = 2d6 reroll 1s"), "`reroll == 1`"},
      {playing("roll x = 4dF"), "`die Fate { -1, 0, 1 }`"},
      {playing("roll x = 4Omen"), "write `4 Omen`"},
      {playing("roll x = 4d6 keep highest 3 reroll == 1"), "write `reroll …` before `keep …`"},
      {playing("roll x = 4d6 hitting >= 5 keep highest 3"), "write `keep …` before `hitting …`"},
      {playing("choose some p in Player by red"), "`as` and a name"},
      {playing("choose some p in Player by red as s"), "write `as NAME` before `by WHO`"},
      {playing("choose some n in 1..points as s by red"), "`n in 1..6 where n <= k`"},
      {playing("choose some p in Player as s by red\npoints = s"), "`count(x in s)`"},
      {playing("choose together a in Player by red"), "the picks stand in braces"},
      {playing("choose together { a in Player by red }"), "two picks or more"},
      {playing("choose together { a in Player by red;  b in Player where b != a by blue }"), "`a` is picked in secret"},
      {playing("") + "balance b: points in 1..2", "`outcome NAME: points`"},
      {playing("") + "balance b: score in 45%..55%", "leave out the `%`"},
      {playing("") + "balance b: score > 0 in 45..55", "write `45%..55%`"},
      {playing("") + "balance b: score >= 45%", "both ends of its range"},
      {playing("") + "balance b: score in 2..1", "lower end of the range first"},
      {playing("") + "play other { }\nbalance b: score in 1..2", "`balance b of game`"},
  };
  for (const auto& [text, mend] : cases) {
    const ProgramRun run = run_on_book(text, {"check"});
    EXPECT_EQ(run.status, 2) << text;
    EXPECT_TRUE(contains_in_order(run.err, {mend})) << text;
  }
}

TEST(ChoiceWords, AreNotReserved) {
  const std::string text = R"(
    enum Player { red }
    var keep: 0..6 = 0  var balance: 0..6 = 0  var die: 0..1 = 0
    play game { roll x = d6  keep = x  choose some in Player by red  choose together in 0..1 by red  balance = together }
    outcome score: keep + balance + die)";
  EXPECT_EQ(best_for_red(text).at("best_exact"), "9/2");
}

TEST(DiceWords, AnExampleListsEachFaceAndIsToldByItsWords) {
  const std::string text = playing("roll x = 3d4 reroll == 1 exploding up to 9 keep highest 1\npoints = x") +
                           "example lucky { rolls 1, 2, 3, 4, 4, 3;  expect points == 9 }";
  const ProgramRun run = run_on_book(text, {"play", "--example", "lucky"});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_TRUE(contains_in_order(run.out, {"1, 2, 3", "rerolled", "explodes", "dropped"}));
}

TEST(ChooseSome, IsPickedOneByOneUntilNone) {
  const std::string text = playing(
                               "choose some n in 1..4 where n != 3 as taken by red\npoints = sum(n in taken: n)\ncheck "
                               "few: size(taken) <= 3") +
                           R"(
    example two { picks 4, 1, none;  expect points == 5 }
    example all { picks 4, 1, 2;  expect points == 7 }
    example barred { picks 3 })";
  const nlohmann::json claims = report_on_book(text, {"check", "--no-questions"}).at("claims");
  EXPECT_EQ(entry_with_id(claims, "violation:few").at("status"), "proved");
  EXPECT_EQ(entry_with_id(claims, "failed-example:two").at("status"), "proved");
  EXPECT_EQ(entry_with_id(claims, "failed-example:all").at("status"), "proved");
  EXPECT_EQ(entry_with_id(claims, "failed-example:barred").at("status"), "refuted");
}

TEST(ChooseSome, KeepsUnitsInterchangeable) {
  const nlohmann::json odds = report_on_book(R"(
    enum Player { red }
    units Ship[24] { away: bool = false }
    play raid { choose some s in Ship as joining by red;  for s in joining { s.away = true } }
    outcome score: count(s in Ship where s.away))",
                                             {"odds"});
  EXPECT_EQ(odds.at("outcomes").at("score").at("values").size(), 25U);
  EXPECT_LT(odds.at("stats").at("states"), 100);
}

TEST(ChooseTogether, NeitherSeesTheOther) {
  const std::string guess = "if a == b { points = 1 }";
  EXPECT_EQ(best_for_red(playing("choose a in 1..3 by red\nchoose b in 1..3 by blue\n" + guess)).at("best_exact"), "0");
  EXPECT_EQ(best_for_red(playing("choose b in 1..3 by blue\nchoose a in 1..3 by red\n" + guess)).at("best_exact"), "1");
  for (const char* picks :
       {"a in 1..3 by red;  b in 1..3 by blue", "b in 1..3 by blue;  c in 1..1 by red;  a in 1..3 by red"})
    EXPECT_EQ(best_for_red(playing("choose together { " + std::string(picks) + " }\n" + guess)).at("best_exact"),
              "1/3");
}

TEST(ChooseTogether, APickWithOneOptionDoesNotJoinTwoRounds) {
  const std::string text = playing(R"(
    var seen: 0..1 = 0
    for round in 0..1 {
      choose together { b in 0..1 - round by blue;  a in 0..round by red }
      if round == 0 { seen = b } else if a == seen { points = 1 }
    })");
  EXPECT_EQ(best_for_red(text).at("best_exact"), "1");
}

TEST(ChooseTogether, InALoopHasAFractionIfThereIsOne) {
  const std::string text = playing(R"(
    while true {
      choose together { a in 0..2 by red;  b in 0..2 by blue }
      if a != b { points = if a == mod(b + 1, 3) then 1 else 0;  stop }
    })");
  EXPECT_EQ(best_for_red(text).at("best_exact"), "1/2");
}

TEST(ChooseTogether, InALoopMayBeNoFraction) {
  // The value v is that of the matrix with 1 and (1 + v) / 2 on its diagonal.
  const std::string text = playing(R"(
    while true {
      choose together { a in bool by red;  b in bool by blue }
      if a != b { stop }
      roll coin = d2
      if a or coin == 1 { points = 1;  stop }
    })");
  const nlohmann::json odds = report_on_book(text, {"odds", "--best-for", "red", "--exact"});
  EXPECT_NEAR(odds.at("outcomes").at("score").at("best"), std::sqrt(2.0) - 1, 1e-9);
  EXPECT_FALSE(odds.at("outcomes").at("score").contains("best_exact"));
  EXPECT_TRUE(contains_in_order(odds.at("warnings").dump(), {"No fraction"}));
}

TEST(ChooseTogether, GivesBoundsWhereNoPlayIsBest) {
  // The value is 1, but to come near it red must guess high so seldom that floating point takes it for never.
  const std::string text = playing(R"(
    var streak: 0..3 = 0
    while streak < 3 {
      choose together { guess in 1..2 by red;  hidden in 1..2 by blue }
      if guess > hidden { stop }
      streak = if guess == hidden then streak + 1 else 0
    }
    points = 1)");
  const nlohmann::json odds = report_on_book(text, {"odds", "--best-for", "red"});
  const nlohmann::json& bounds = odds.at("outcomes").at("score").at("best_bounds");
  EXPECT_GT(bounds.at("min"), 0.9);
  EXPECT_LT(bounds.at("min"), 1);
  EXPECT_NEAR(bounds.at("max"), 1, 1e-9);
  EXPECT_TRUE(contains_in_order(odds.at("warnings").dump(), {"only known within bounds"}));
  EXPECT_EQ(status_in(text + "balance b best for red: score in 0.5..1", "violation:b"), "proved");
  EXPECT_EQ(status_in(text + "balance b best for red: score in 1..1", "violation:b"), "unknown");
}

TEST(ChooseTogether, AnOptionIsOnlyNeverWorthTakingIfItIsSoAgainstEveryPick) {
  const auto asked = [](const std::string& farm) {
    return report_on_book(R"(
      enum Player { raider, guard }  enum Place { port, farm }
      var taken: 0..3 = 0
      play night {
        choose together { a in Place by raider;  g in Place by guard }
        taken = if a == port then (if g == port then 1 else 3) else )" +
                              farm + R"(
      }
      outcome loot for raider: taken)",
                          {"check"})
               .at("questions")
               .dump()
               .find("never-worth-taking") != std::string::npos;
  };
  EXPECT_FALSE(asked("(if g == port then 2 else 0)"));
  EXPECT_TRUE(asked("(if g == port then 0 else 2)"));
}

TEST(ChooseTogether, IsKeptSecretAtTheTerminal) {
  const ProgramRun run =
      run_on_book(playing("choose together { a in 1..3 by red;  b in 1..3 by blue }"), {"play"}, "2\n3\n");
  EXPECT_TRUE(contains_in_order(run.out, {"Red chooses", "Blue chooses", "2, in secret", "3, in secret"}));
}

TEST(ChoicesInMirrors, SecretPicksHaveNoOrderAndSubsetsArePaired) {
  const auto status = [](const std::string& body) {
    return status_in(two_players + "var won[Player]: 0..2 = 0\nstep turn {\n" + body +
                         "\n}\nplay game { do turn }\nmirror even: turn, turn swapping red <-> blue",
                     "asymmetry:even");
  };
  EXPECT_EQ(status("choose together { a in 0..1 by red;  b in 0..1 by blue }\npoints = a + b"), "proved");
  EXPECT_EQ(status("choose together { a in 0..1 by red;  b in 0..2 by blue }\npoints = a + b"), "refuted");
  EXPECT_EQ(status("choose some p in Player as s by outside\nfor p in s { won[p] = 1 }"), "proved");
  EXPECT_EQ(status("choose some p in Player as s by outside\nif red in s { points = 1 }"), "refuted");
  EXPECT_EQ(status("choose some p in Player as s by outside\nvar n: 0..2 = 0\nfor p in s { n += 1;  won[p] = n }"),
            "refuted");
}

const std::string gambling = playing("choose bold in bool by red\nroll x = d4\npoints = if bold then x else 2");

TEST(Balance, HoldsOfEveryWayToChooseUnlessItNamesBestPlay) {
  EXPECT_EQ(status_in(gambling + "balance b: score in 2..2.5", "violation:b"), "proved");
  EXPECT_EQ(status_in(gambling + "balance b: score in 2.1..2.5", "violation:b"), "refuted");
  EXPECT_EQ(status_in(gambling + "balance b best for red: score in 2.5..2.5", "violation:b"), "proved");
  EXPECT_EQ(status_in(gambling + "balance b: score >= 3 in 50%..50% best for red", "violation:b"), "proved");
  EXPECT_EQ(
      status_in(gambling + "outcome cost against red: points\nbalance b best for red: cost in 2..2", "violation:b"),
      "proved");
  const nlohmann::json report = report_on_book(gambling + "balance b: score >= 3 in 45%..55%", {"check"});
  EXPECT_EQ(entry_with_id(report.at("findings"), "violation:b").at("message"),
            "the chance that `score` is at least 3 is 0% to 50%, and `b` promises 45% to 55%");
}

TEST(Balance, IsCheckedUnderEachReadingThatItsSetupLeavesOpen) {
  const std::string text = playing("roll x = d4\npoints = if size == large then x else 1") +
                           "ambiguity size { small, large }\nsetup open { }\nsetup fixed { size = small }\n";
  const nlohmann::json report = report_on_book(text + "balance b from open: score in 1..2", {"check"});
  EXPECT_EQ(entry_with_id(report.at("findings"), "violation:b").at("readings").dump(), R"({"size":["large"]})");
  EXPECT_EQ(status_in(text + "balance b from fixed: score in 1..2", "violation:b"), "proved");
}

TEST(Balance, IsRefutedByAnEstimateOnlyIfItsWholeIntervalIsOutside) {
  const Arguments sampled{"--states", "1", "--runs", "400"};
  const std::string coin = playing("roll x = d2\nroll y = d2\npoints = if x == y then 1 else 0");
  EXPECT_EQ(status_in(coin + "balance b: score == 1 in 45%..55%", "violation:b", sampled), "tested");
  EXPECT_EQ(status_in(coin + "balance b: score == 1 in 51%..55%", "violation:b", sampled), "tested");
  EXPECT_EQ(status_in(coin + "balance b: score == 1 in 51%..55%", "violation:b"), "refuted");
  EXPECT_EQ(status_in(coin + "balance b: score == 1 in 70%..80%", "violation:b", sampled), "refuted");
  // Best play gives these 2.5, 50% and 2. Random play gives 2.25, 25% and 2.25.
  const Arguments searched{"--states", "1", "--runs", "3000"};
  const std::string costly = gambling + "outcome cost against red: points\nbalance b best for red: ";
  for (const std::string balance : {"score in 2.4..2.6", "score >= 3 in 45%..55%", "cost in 1.9..2.1"})
    EXPECT_EQ(status_in(costly + balance, "violation:b", searched), "tested") << balance;
  EXPECT_EQ(status_in(gambling + "balance b best for red: score in 2.2..2.3", "violation:b", searched), "refuted");
}

TEST(Balance, OfAMeanAllowsForAPrizeOrALossTooRareToBeSampled) {
  const auto status_with = [](const std::string& stake, const std::string& range) {
    const std::string lottery =
        "var gold: -10000000..10000000 = 0  outcome won: gold\n"
        "play game { roll a = d1000  roll b = d1000  if a + b == 2 { gold = ";
    return status_in(lottery + stake + " } }  balance b: won in " + range, "violation:b", {"--engine", "fuzz"});
  };
  EXPECT_EQ(status_with("10000000", "9..11"), "tested");
  EXPECT_EQ(status_with("-10000000", "-11..-9"), "tested");
  EXPECT_EQ(status_with("10000000", "9000..11000"), "refuted");
}

TEST(Balance, KeepsToTheEffortWhereGamesAreLongOrEndless) {
  const auto runs_of = [](const std::string& statements) {
    const Arguments sampled{"check", "--no-questions", "--engine", "fuzz", "--runs", "4000"};
    const auto runs = [&](const std::string& more) {
      return report_on_book(playing(statements) + more, sampled).at("stats").at("runs").get<int>();
    };
    return runs("balance b: score == 1 in 0%..100%") - runs("");
  };
  EXPECT_EQ(runs_of("repeat 100 { roll x = d2  points = x }"), 4'000);
  EXPECT_NEAR(runs_of("repeat 1000 { roll x = d2  points = x }"), 800, 10);
  EXPECT_LT(runs_of("while true { roll x = d2  points = x }"), 400);
}

TEST(Balance, SaysWhenItHasNoOneSetup) {
  const ProgramRun run =
      run_on_book(playing("points = start") + "var start: 0..1 = any\nbalance b: score in 0..1", {"check"});
  EXPECT_TRUE(contains_in_order(run.out, {"the balance `b` was not checked"}));
}

TEST(Balance, IsAPromiseThatAnEditCanWeaken) {
  const Scratch folder;
  const auto notes = [&](const std::string& range) {
    return run_ruleproof({"diff", folder.write("old.rules", gambling + "balance b: score >= 3 in 0%..55.5%"),
                          folder.write("new.rules", gambling + "balance b: score >= 3 in " + range), "--no-questions"})
        .out;
  };
  EXPECT_TRUE(contains_in_order(notes("0%..65.5%"), {"weakened-promise:b", "still holds"}));
  EXPECT_EQ(occurrences(notes("0%..52.5%"), "weakened-promise"), 0U);
}

TEST(Plan, SaysWhatToChooseWhenAndWhatElseWouldCost) {
  const nlohmann::json plan =
      best_for_red(playing("roll x = d6\npoints = x\nmay again by red { roll y = d6;  points = y }"), {"--plan"})
          .at("plan");
  ASSERT_EQ(plan.size(), 2U);
  EXPECT_EQ(plan[0].at("when").dump(), R"(["points is at most 3"])");
  EXPECT_EQ(plan[0].at("options")[0].at("option"), "again");
  EXPECT_NEAR(plan[0].at("options")[1].at("cost"), 1.5, 1e-9);
  EXPECT_NEAR(plan[0].at("visits"), 0.5, 1e-9);
  EXPECT_EQ(plan[1].at("options")[0].at("option"), "pass");
}

TEST(Plan, NamesADieByItsRank) {
  const nlohmann::json plan =
      best_for_red(playing("roll x = 2d4 reroll up to 1 by red\npoints = x"), {"--plan"}).at("plan");
  ASSERT_EQ(plan.size(), 2U);
  EXPECT_EQ(plan[0].at("when").dump(), R"(["the lowest die is at most 2"])");
  EXPECT_EQ(plan[0].at("options")[0].at("option"), "the lowest die");
}

TEST(Plan, DoesNotWaitForEverAndGivesMixes) {
  const nlohmann::json waiting = best_for_red(
      playing("while true { choose by red { option wait { }  option go { points = 1;  stop } } }"), {"--plan"});
  EXPECT_EQ(waiting.at("plan")[0].at("options")[0].at("option"), "go");
  const ProgramRun run =
      run_ruleproof({"odds", "tests/examples/sealed-orders.rules", "--best-for", "raider", "--plan"});
  EXPECT_TRUE(contains_in_order(run.out, {"farm 75% of the time and port 25%, at random"}));
}

const std::string volley = R"(
  const NEED = 6
  enum Side { attacker, defender }
  enum Month { mar1, plain }
  ambiguity bonus { never, once }
  units Gun[1..2] { side: Side = any;  target: Gun? = none }
  var month: Month = plain
  var hit: bool = false
  assume some(g in Gun: g.side == attacker)
  play fire {
    roll hits = for g in Gun where g.side == attacker and g.target != none: d6 hitting >= NEED
    hit = hits > 0 or bonus == once or month == mar1
  }
  outcome struck: hit
  setup pair { add Gun { side: attacker, target: #2 };  add Gun { side: defender } })";

std::string csv_of(Arguments more) {
  more.insert(more.begin(), {"odds", "--setup", "pair", "--csv", "-"});
  const ProgramRun run = run_on_book(volley, more);
  return run.status == 0 ? run.out : run.err;
}

TEST(Vary, SweepsConstantsReadingsValuesAndUnits) {
  EXPECT_EQ(csv_of({}), "struck,ruleproof_warning\n0.1666666667,\n");
  EXPECT_EQ(csv_of({"--vary", "NEED=1,4"}), "NEED,struck,ruleproof_warning\n1,1,\n4,0.5,\n");
  EXPECT_EQ(csv_of({"--vary", "bonus"}), "bonus,struck,ruleproof_warning\nnever,0.1666666667,\nonce,1,\n");
  EXPECT_EQ(csv_of({"--vary", "month"}), "month,struck,ruleproof_warning\n'mar1,1,\nplain,0.1666666667,\n");
  // Past the type's upper count, and with each copy aiming at the defender, whose number has changed.
  EXPECT_EQ(csv_of({"--vary", "attacker=2..3", "--vary", "NEED=4"}),
            "attacker,NEED,struck,ruleproof_warning\n2,4,0.75,\n3,4,0.875,\n");
  EXPECT_EQ(csv_of({"--vary", "#2=0"}), "'#2,struck,ruleproof_warning\n0,0,\n");
}

TEST(Vary, SaysWhyAPointOrAnAxisWillNotDo) {
  EXPECT_TRUE(
      contains_in_order(csv_of({"--vary", "attacker=0..1"}), {"\n0,,the set-up does not meet", "\n1,0.1666666667,"}));
  EXPECT_TRUE(contains_in_order(csv_of({"--vary", "NEDE=1"}), {"did you mean `NEED`?"}));
  EXPECT_TRUE(contains_in_order(csv_of({"--vary", "NEED"}), {"--vary NEED=1..8"}));
  EXPECT_TRUE(contains_in_order(csv_of({"--vary", "NEED=1-8"}), {"such as 1..8"}));
  EXPECT_TRUE(contains_in_order(csv_of({"--vary", "Gun=1..2"}), {"not all alike"}));
  EXPECT_TRUE(contains_in_order(csv_of({"--vary", "NEED=1", "--vary", "bonus", "--vary", "month"}), {"one or two"}));
}

TEST(Vary, DrawsCurvesOrAHeatMapAndReplacesOnlyItsOwnTable) {
  const Scratch folder;
  const Arguments base{"odds", folder.write("book.rules", volley), "--setup", "pair", "--vary", "NEED=1..6"};
  const auto with = [&](const Arguments& more) {
    Arguments all = base;
    all.insert(all.end(), more.begin(), more.end());
    return run_ruleproof(all);
  };
  EXPECT_EQ(occurrences(with({"--html", "-"}).out, "<g><title>"), 6U);
  EXPECT_EQ(occurrences(with({"--vary", "bonus", "--html", "-"}).out, "<td style=\"background"), 12U);
  EXPECT_EQ(with({"--csv", folder.path("odds.csv")}).status, 0);
  EXPECT_EQ(with({"--csv", folder.path("odds.csv")}).status, 0);
  EXPECT_EQ(with({"--csv", folder.write("results.csv", "die,result\n1,miss\n")}).status, 2);
}

}  // namespace
}  // namespace ruleproof
