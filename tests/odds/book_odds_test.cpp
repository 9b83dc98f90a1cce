// The odds of whole books. The published figures in the examples' headers are tested with those files.
#include "solver/odds/book_odds.h"

#include <gtest/gtest.h>

#include <cmath>

#include "model/load/load.h"
#include "solver/odds/runs.h"

namespace ruleproof {
namespace {

OddsResult odds_of(const Model& model, const OddsRequest& request = {.exact = true}, unsigned jobs = 2) {
  Control control;
  control.jobs = jobs;
  return book_odds(model, request, control);
}

OddsResult odds_of(const std::string& text, const OddsRequest& request = {.exact = true}) {
  return odds_of(load_text(text), request);
}

std::string fractions(const std::optional<Bounds>& bounds) {
  return bounds ? bounds->min_exact + " " + bounds->max_exact : "none";
}

std::string refusal(const std::string& text, const OddsRequest& request) {
  try {
    odds_of(text, request);
  } catch (const InputError& error) {
    return error.diagnostics()[0].message;
  }
  return "not refused";
}

const std::string gamble = R"(
  enum Side { gambler, bank }
  var purse: -1..4 = 0
  play bet {
    while true {
      step offer { may leave by gambler { stop } }
      may wait by bank { goto offer }
      roll die = d6
      purse = if die <= 2 then 4 else -1
      stop
    }
  }
  outcome gain: purse
  outcome ahead: purse > 0)";

TEST(BookOdds, RangesOverChoicesThatCanStall) {
  const OddsResult odds = odds_of(gamble, {.counts = {"offer"}, .exact = true});
  EXPECT_EQ(fractions(odds.outcomes[0].mean), "0 2/3");
  ASSERT_EQ(odds.outcomes[0].values.size(), 3U);
  EXPECT_EQ(odds.outcomes[0].values[0].first, "-1");
  EXPECT_EQ(fractions(odds.outcomes[0].values[0].second), "0 2/3");
  EXPECT_EQ(fractions(odds.outcomes[1].mean), "0 1/3");
  EXPECT_EQ(fractions(odds.undecided), "0 1");
  EXPECT_EQ(fractions(odds.counts[0].second), "1 infinity");
  EXPECT_TRUE(std::isinf(odds.counts[0].second.max));
  EXPECT_EQ(odds.warnings, (std::vector<std::string>{"Some runs can go on for ever, and have no outcome.",
                                                     "A run that gives no value counts as 0 in the mean of `gain`."}));
}

TEST(BookOdds, BestPlaySaysWhoSeesWhoseChoice) {
  const auto warnings_for = [](const std::string& player, const std::string& second_chooser) {
    return odds_of(R"(enum Side { left, right }  enum Hand { rock, paper, scissors }  var won: bool = false
      play p { choose first in Hand by left
               choose second in Hand by )" +
                       second_chooser + R"(
               won = first == rock and second == scissors or first == paper and second == rock }
      outcome wins: won)",
                   {.best_for = player})
        .warnings;
  };
  const std::vector<std::string> seen = warnings_for("left", "right");
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_TRUE(seen[0].starts_with("Best play lets whoever chooses at line 3 see what left chose at line 2."))
      << seen[0];
  const std::vector<std::string> seeing = warnings_for("right", "right");
  ASSERT_EQ(seeing.size(), 1U);
  EXPECT_TRUE(seeing[0].starts_with("Best play lets right, choosing at line 3, see what was chosen at line 2."))
      << seeing[0];
  EXPECT_EQ(warnings_for("left", "left").size(), 0U);
  EXPECT_TRUE(warnings_for("left", "outside").back().starts_with("The choice at line 3 belongs to no player."));
}

TEST(BookOdds, SaysWhatAFaultDoesToAMeanAndACount) {
  const std::string book = R"(
    var gold: 0..5 = 0
    play p { roll r = d6;  gold = r;  step pay { } }
    outcome purse: gold)";
  for (const std::uint64_t samples : {0U, 200U}) {
    const std::vector<std::string> warnings = odds_of(book, {.counts = {"pay"}, .samples = samples}).warnings;
    ASSERT_EQ(warnings.size(), 3U);
    EXPECT_EQ(warnings[1], "A run that gives no value counts as 0 in the mean of `purse`.");
    EXPECT_NE(warnings[2].find("only as far as it got"), std::string::npos);
  }
}

TEST(BookOdds, StallingIsAsGoodAsWinningToThoseWhoLowerTheOutcome) {
  EXPECT_EQ(odds_of(gamble, {.outcome = "ahead", .best_for = "gambler", .exact = true}).outcomes[0].best_exact, "0");
  EXPECT_NE(refusal(gamble, {.outcome = "gain", .best_for = "gambler"}).find("can be -1"), std::string::npos);
}

TEST(BookOdds, FaultsAndEndlessRunsAreUndecided) {
  const OddsResult odds = odds_of(R"(
    enum Fate { safe, sunk }
    var fate: Fate = safe
    var turn: 0..2 = 0
    play sail {
      roll die = d6
      if die == 1 { turn = 3 - turn }
      while die == 2 { turn = mod(turn + 1, 3) }
      if die == 3 { fate = sunk }
    }
    outcome end: fate
    outcome share: 1 / (if fate == sunk then 2 else 1))");
  EXPECT_EQ(fractions(odds.undecided), "1/3 1/3");
  EXPECT_EQ(fractions(odds.outcomes[0].mean), "none");
  EXPECT_EQ(fractions(odds.outcomes[0].values[1].second), "1/6 1/6");
  EXPECT_EQ(fractions(odds.outcomes[1].mean), "1/2 1/2");
  ASSERT_EQ(odds.warnings.size(), 4U);
  EXPECT_NE(odds.warnings[0].find("out-of-range:sail"), std::string::npos);
}

TEST(BookOdds, SaysWhenItGoesPastAKnownHole) {
  const OddsResult odds = odds_of(R"(
    ruling bonus(n: 1..2): 0..1 meanwhile 0
    rule low: bonus = 1 when n == 1
    var score: 0..1 = 0
    play p { roll n = d2;  score = bonus(n) }
    outcome scored: score)");
  EXPECT_EQ(fractions(odds.outcomes[0].mean), "1/2 1/2");
  ASSERT_EQ(odds.warnings.size(), 1U);
  EXPECT_NE(odds.warnings[0].find("gap:bonus"), std::string::npos);
}

TEST(BookOdds, SeesAGainThatIsBelowAllRounding) {
  const OddsResult odds = odds_of(R"(
    enum Side { digger }
    var rich: bool = false
    play dig {
      while not rich {
        may give_up by digger { roll luck in bool;  rich = luck;  stop }
        roll sixes = 40d6 hitting == 6
        rich = sixes == 40
      }
    }
    outcome struck: rich)",
                                  OddsRequest());
  EXPECT_EQ(odds.outcomes[0].mean.value_or(Bounds()).min, 0.5);
  EXPECT_EQ(odds.outcomes[0].mean.value_or(Bounds()).max, 1);
}

TEST(BookOdds, RefusesWhatItCannotAnswerAndSaysWhatToDo) {
  const std::string open = R"(
    var n: 0..3 = any
    assume of a: n > 0
    play a { step s { roll x = d6;  n = min(n, x) } }
    play b { }
    outcome left: n
    setup zero { n = 0 }
    setup two { n = 2 })";
  const Selection a{.plays = {"a"}};
  const std::vector<std::pair<OddsRequest, std::string>> cases = {
      {{}, "pick a or b with --play"},
      {{.selection = a}, "pick zero or two with --setup"},
      {{.selection = a, .setup = "zero"}, "does not meet the assumptions"},
      {{.selection = a, .setup = "twoo"}, "did you mean `two`"},
      {{.selection = a, .setup = "two", .outcome = "right"}, "no outcome named"},
      {{.selection = a, .setup = "two", .counts = {"a"}}, "no step or phase named"},
      {{.selection = a, .setup = "two", .best_for = "me"}, "no player named"},
      {{.selection = a, .setup = "two", .states = 1}, "--sample N"},
      {{.selection = a, .setup = "two", .exact = true, .samples = 5}, "cannot go with --exact"}};
  for (const auto& [request, words] : cases) {
    EXPECT_NE(refusal(open, request).find(words), std::string::npos) << refusal(open, request);
  }
}

TEST(BookOdds, SortingUnitsChangesNoFigure) {
  const Model model = load_text(R"(
    enum Side { red, blue }
    units Ship[6] { side: Side = any;  hull: 0..2 = 2 }
    def afloat(s: Side): int = count(u in Ship where u.side == s and u.hull > 0)
    play fight {
      while afloat(red) > 0 and afloat(blue) > 0 {
        roll victim in Side
        choose u in Ship where u.side == victim and u.hull > 0 by victim
        u.hull -= 1
      }
    }
    outcome left: afloat(red)
    setup even { add 3 Ship { side: red };  add 3 Ship { side: blue } })");
  const Scenario scenario = scenario_of(model, model.book.plays[0]);
  std::vector<std::size_t> sizes;
  std::vector<std::string> figures(2);
  for (const bool symmetry : {false, true}) {
    Control control;
    odds::RunGraph runs(
        model, scenario,
        {.outcomes = model.graph.entries[scenario.entry].outcomes, .reductions = {.symmetry = symmetry}}, control);
    const odds::State start = runs.add(model.book.setups[0].setup, UINT64_MAX).value_or(0);
    const odds::Solver solver(runs.graph(), control, {.exact = true});
    solver.group_odds(runs.grouping_of(0), {&start, 1},
                      [&](std::size_t, std::size_t, const auto& low, const auto& high) {
                        figures[sizes.size()] += low.exact + " " + high.exact + " ";
                      });
    sizes.push_back(runs.graph().size());
  }
  EXPECT_EQ(figures[0], figures[1]);
  EXPECT_GT(sizes[0], 4 * sizes[1]);
}

// Each interval is widened to about four standard errors.
void expect_within(const Bounds& exact, const Bounds& sampled) {
  const double slack = (sampled.max - sampled.min) / 2 + 1e-9;
  EXPECT_LE(exact.min, sampled.max + slack);
  EXPECT_GE(exact.max, sampled.min - slack);
  EXPECT_LT(sampled.max - sampled.min, 0.2);
}

TEST(BookOdds, AgreeWithSampledRuns) {
  const std::vector<std::pair<std::string, OddsRequest>> cases = {
      {"examples/risk.rules", {.setup = "five_on_five", .counts = {"compare"}}},
      {"examples/land-battle.rules", {.counts = {"round"}}},
      {"examples/die-from-coins.rules", {.counts = {"toss"}}},
      {"examples/flak-casualties.rules", {.selection = {.readings = {{"allocation", "by_lot"}}}}},
      {"bench/skirmish.rules", {.selection = {.plays = {"fixed"}}, .counts = {"fire"}}}};
  for (auto [path, request] : cases) {
    SCOPED_TRACE(path);
    const Model model = load_model("tests/" + path);
    const OddsResult exact = odds_of(model, request);
    request.samples = 20'000;
    const OddsResult sampled = odds_of(model, request);
    EXPECT_EQ(sampled.samples, 20'000U);
    EXPECT_EQ(odds_of(model, request, 1).outcomes[0].values[0].second.min, sampled.outcomes[0].values[0].second.min);
    for (std::size_t outcome = 0; outcome < exact.outcomes.size(); ++outcome) {
      ASSERT_EQ(exact.outcomes[outcome].values.size(), sampled.outcomes[outcome].values.size());
      for (std::size_t value = 0; value < exact.outcomes[outcome].values.size(); ++value) {
        expect_within(exact.outcomes[outcome].values[value].second, sampled.outcomes[outcome].values[value].second);
      }
    }
    for (std::size_t step = 0; step < exact.counts.size(); ++step)
      expect_within(exact.counts[step].second, sampled.counts[step].second);
  }
}

}  // namespace
}  // namespace ruleproof
