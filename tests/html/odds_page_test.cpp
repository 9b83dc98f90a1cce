// What `odds` says of open passages and of who is favoured, on its page and in the terminal.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "reports/text/odds_text.h"
#include "tests/html/page_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof::html {
namespace {

constexpr const char* flak_book = R"(enum Side { attacker, defender }
ambiguity dice "1.2.1" { per_gun "Each gun rolls three dice", per_aircraft "One die for each aircraft" }
ambiguity paint { grey, green }
var down: bool = false
var colour: 0..1 = 0
play arrival {
  roll hits = (if dice == per_gun then 3 else 1) d12 hitting <= 3
  down = hits > 0
  if paint == green { colour = 1 }
}
outcome shot_down for defender: down
setup plain { }
setup settled { dice = per_aircraft }
)";

std::string flak_odds(std::vector<std::string> more, const std::string& book = flak_book) {
  const Scratch scratch;
  more.insert(more.begin(), {"odds", scratch.write("flak.rules", book)});
  const ProgramRun run = run_ruleproof(more);
  EXPECT_EQ(run.status, 0) << run.err;
  std::istringstream words(run.out);
  std::string line;
  for (std::string word; words >> word;) line += word + " ";
  return line;
}

TEST(OddsReadings, TheOpenOneIsNamedAndTheOthersAreShown) {
  for (const std::string& text : {flak_odds({}), flak_odds({"--html", "-"})}) {
    EXPECT_HAS(text, "This favours the defender: the chance of “shot down” is 57.81%.");
    EXPECT_HAS(text, "1.2.1 (“dice”) is open: it can be read in 2 ways. These odds read it as “per gun” (Each gun");
    EXPECT_HAS(text, "the chance of “shot down” is 25% in place of 57.81%, which is worse for the defender.");
    EXPECT_HAS(text, "Read as “green”, the odds from this set-up are the same.");
    EXPECT_HAS(text, "--reading dice=per_aircraft");
  }
  const auto json = nlohmann::json::parse(flak_odds({"--json", "-"}));
  EXPECT_NEAR(json["readings"]["dice"]["others"]["per_aircraft"]["outcomes"]["shot_down"]["mean"]["min"].get<double>(),
              0.25, 1e-12);
}

TEST(OddsReadings, OneThatIsGivenIsNamedAndNotVaried) {
  for (const std::string& text : {flak_odds({"--reading", "dice=per_aircraft"}), flak_odds({"--setup", "settled"})}) {
    EXPECT_HAS(text, "The odds are against the defender");
    EXPECT_HAS(text, "is read as “per aircraft” (One die for each aircraft), as you asked.");
    EXPECT_LACKS(text, "57.81");
  }
}

TEST(OddsReadings, OneThatRefusesTheSetUpSaysSo) {
  const std::string text = flak_odds({"--setup", "plain"}, std::string(flak_book) + "assume paint == grey or down");
  EXPECT_TRUE(
      contains_in_order(text, {"57.81%", "were not worked out: the set-up `plain` does not meet the assumptions"}));
}

TEST(OddsFavour, NamesNobodyWhereTheFiguresDoNotSettleIt) {
  const auto verdict = [](std::vector<std::pair<std::string, Bounds>> values, bool aims = true) {
    OutcomeOdds outcome{"x", Bounds(), std::move(values)};
    if (aims) outcome.wanted_by = {"red"};
    const std::string text = favour_text(outcome, false);
    return text.substr(0, text.find_first_of(":,"));
  };
  EXPECT_EQ(verdict({{"false", {.5, .5}}, {"true", {.5, .5}}}), "The odds are even");
  EXPECT_EQ(verdict({{"false", {.2, .7}}, {"true", {.3, .8}}}), "Who is favoured depends on how the players choose");
  EXPECT_EQ(verdict({{"false", {1, 1}}}), "The odds are against red");
  EXPECT_EQ(verdict({{"false", {.3, .3}}, {"true", {.7, .7}}}, false), "It is likelier than not");
  EXPECT_EQ(verdict({{"0", {.1, .1}}, {"1", {.2, .2}}, {"2", {.7, .7}}}), "This favours red");
  EXPECT_EQ(verdict({{"0", {.1, .1}}, {"1", {.7, .7}}, {"2", {.2, .2}}}), "The likeliest result is “1”");
}

}  // namespace
}  // namespace ruleproof::html
