// Sampled games between players who think, held to the exact solver.
#include <gtest/gtest.h>

#include "model/load/load.h"
#include "reports/formats/formats.h"
#include "reports/terminal/terminal.h"
#include "solver/odds/book_odds.h"

namespace ruleproof {
namespace {

OddsResult played(const std::string& text, const OddsRequest& request, unsigned jobs = 2) {
  Control control;
  control.jobs = jobs;
  return book_odds(load_text(text), request, control);
}

OddsResult played(const std::string& text, const std::string& players, std::uint64_t games = 400) {
  return played(text, {.samples = games, .players = players, .playouts = 100});
}

double first_mean(const OddsResult& odds) {
  const Bounds mean = odds.outcomes[0].mean.value_or(Bounds());
  return (mean.min + mean.max) / 2;
}

Games games_of(const OddsResult& odds) { return odds.games.value_or(Games()); }

std::string why_not(const std::string& text, const OddsRequest& request) {
  try {
    played(text, request);
  } catch (const InputError& error) {
    return error.diagnostics()[0].message;
  }
  return "not refused";
}

// Whoever takes the last stone wins, and a multiple of four is lost for the player to move.
std::string stones(int heap, const std::string& aims = "for red against blue") {
  return "enum Side { red, blue }\nvar heap: 0..30 = " + std::to_string(heap) + R"(
    var mover: Side = red
    play game {
      while heap > 0 {
        step take { choose n in 1..3 where n <= heap by mover;  heap -= n }
        mover = if mover == red then blue else red
      }
    }
    outcome red_wins )" +
         aims + ": mover == blue";
}

// Each rolls as often as they dare. Turns that score nothing lead round in circles.
std::string race(const std::string& choice) {
  return R"(
    enum Side { red, blue }
    var banked[Side]: 0..12 = 0
    var stake: 0..12 = 0
    var mover: Side = red
    var holds: bool = false
    step pass { stake = 0;  mover = if mover == red then blue else red }
    play game {
      while banked[red] < 12 and banked[blue] < 12 {
        )" +
         choice + R"(
        if holds { banked[mover] += stake;  do pass } else {
          roll die = d4
          if die == 1 { do pass } else if banked[mover] + stake + die >= 12 { banked[mover] = 12 } else { stake += die }
        }
      }
    }
    outcome red_wins for red against blue: banked[red] == 12)";
}
const char* const by_the_mover = "choose h in bool by mover;  holds = h";

TEST(Players, SearchComesWithinTwoPointsOfBestPlay) {
  for (const std::string& book : {stones(13), stones(12), race(by_the_mover)}) {
    const double best = played(book, OddsRequest{.best_for = "red"}).outcomes[0].best.value_or(-1);
    EXPECT_NEAR(first_mean(played(book, OddsRequest{.samples = 4'000, .players = "search", .playouts = 40})), best,
                0.02)
        << book;
  }
}

// Two weak players can come to the figure of two perfect ones by chance. One against a coin cannot.
TEST(Players, SearchGetsAllThatCanBeHadFromARandomPlayer) {
  const std::string coin =
      "if mover == red { choose h in bool by red;  holds = h } else { roll c = d2;  holds = c == 1 }";
  const double best = played(race(coin), OddsRequest{.best_for = "red"}).outcomes[0].best.value_or(-1);
  EXPECT_NEAR(first_mean(played(race(by_the_mover),
                                OddsRequest{.samples = 3'000, .players = "red=search,blue=random", .playouts = 40})),
              best, 0.02);
  EXPECT_LT(first_mean(played(race(by_the_mover), "random")), best - 0.2);
}

TEST(Players, BestForSearchesWithoutAims) {
  EXPECT_GT(first_mean(played(stones(9, ""), OddsRequest{.best_for = "red", .samples = 300})), 0.98);
  EXPECT_LT(first_mean(played(stones(8, ""), OddsRequest{.best_for = "red", .samples = 300})), 0.02);
}

TEST(Players, TheGreedyTakeTheBaitThatASearchLeaves) {
  const std::string bait = R"(
    enum Side { me }
    var gold: 0..9 = 0
    play game {
      step spring { choose by me { option eat { gold = 2;  stop }  option sow { } } }
      step autumn { choose by me { option reap { gold = 9 }  option sleep { } } }
    }
    outcome riches for me: gold)";
  EXPECT_EQ(first_mean(played(bait, "me=greedy")), 2);
  const OddsResult wise = played(bait, "me=search");
  EXPECT_EQ(first_mean(wise), 9);
  const Games games = games_of(wise);
  ASSERT_EQ(games.uses.size(), 2U);
  EXPECT_EQ(games.uses[0].step, "spring");
  EXPECT_EQ(games.uses[0].options[0].name, "sow");
  EXPECT_EQ(games.uses[0].options[0].taken, 400U);
  EXPECT_EQ(games.uses[0].options[1].offered, 400U);
  EXPECT_EQ(games.choices.value, 2);
  EXPECT_EQ(games.turns.value, 1);
  EXPECT_FALSE(games.first);
}

TEST(Players, ASearchDoesNotSeeTheDiceToCome) {
  const std::string guess = R"(
    enum Side { me }
    var right: bool = false
    play game { choose call in 1..2 by me;  roll coin = d2;  right = call == coin }
    outcome wins for me: right)";
  EXPECT_NEAR(first_mean(played(guess, "search", 2'000)), 0.5, 0.04);
}

TEST(Players, ReportTheFirstPlayersEdgeOnlyWhereEitherCanBeAhead) {
  const OddsResult won = played(stones(5), "search");
  const FirstPlayer first = games_of(won).first.value_or(FirstPlayer());
  EXPECT_EQ(first.name, "red");
  EXPECT_EQ(first.edge.value, 1);
  EXPECT_EQ(games_of(won).turns.value, 3);
  const std::string text = render_terminal(won, {.width = 500});
  for (const char* words :
       {"red searched ahead and blue searched ahead", "an edge of +100.0 points", "The players see everything"})
    EXPECT_NE(text.find(words), std::string::npos) << text;
  EXPECT_EQ(games_of(played(stones(4), "search")).first.value_or(FirstPlayer()).edge.value, -1);
  EXPECT_FALSE(games_of(played(stones(5, "") + "\noutcome left for red against blue: heap", "search")).first);
}

TEST(Players, GiveTheSameFiguresForAnyNumberOfJobs) {
  const OddsRequest request{.samples = 64, .players = "red=search, blue=greedy", .playouts = 20};
  EXPECT_EQ(render_json(played(race(by_the_mover), request, 1)), render_json(played(race(by_the_mover), request, 3)));
}

TEST(Players, WhoHaveNoAimThwartTheOthersOrAreRefused) {
  const OddsResult odds = played(stones(8, "for red"), "search");
  EXPECT_LT(first_mean(odds), 0.02);
  EXPECT_EQ(odds.warnings[0], "No outcome is `for` or `against` blue, who therefore plays to thwart the others.");
  EXPECT_EQ(why_not(stones(8, ""), {.samples = 5, .players = "red=search"}),
            "`red` has nothing to play for; say what is wanted, as in `outcome red_wins for red: …`");
}

TEST(Players, MistakesGetTheMend) {
  const auto refusal = [](const std::string& players, std::uint64_t samples = 5) {
    return why_not(stones(8), {.samples = samples, .players = players});
  };
  EXPECT_EQ(refusal("red=serch"), "--players has no way to play named `serch`; did you mean `search`?");
  EXPECT_EQ(refusal("green=search"), "the play has no player named `green`; it has red and blue");
  EXPECT_EQ(refusal("red=search,red=random"), "--players says twice how `red` plays");
  EXPECT_EQ(refusal("search", 0), "--players says how sampled games are played; add --sample N, such as --sample 2000");
}

}  // namespace
}  // namespace ruleproof
