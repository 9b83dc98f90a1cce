// Holds the books of corpus/ to their baselines, and to what corpus/README.md says of them.
#include <gtest/gtest.h>

#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

using Json = nlohmann::json;
using Ids = std::set<std::string>;

Json checked(std::vector<std::string> arguments, int status) {
  arguments.insert(arguments.begin(), {"check", "--json", "-"});
  const ProgramRun run = run_ruleproof(arguments);
  EXPECT_EQ(run.status, status) << run.err;
  return Json::parse(run.out);
}

Ids finding_ids(const Json& result) {
  Ids ids;
  for (const Json& finding : result.at("findings")) ids.insert(finding.at("id").get<std::string>());
  return ids;
}

class Corpus : public testing::TestWithParam<std::string> {
 protected:
  const std::string folder = "corpus/" + GetParam() + "/";
};

TEST_P(Corpus, AsWrittenHasTheFindingsOfItsBaseline) {
  const Json result = checked({folder + "rules.md", "--baseline", folder + "baseline.json", "--fail-on", "note"}, 0);
  EXPECT_EQ(finding_ids(result), finding_ids(Json::parse(file_text(folder + "baseline.json"))));
  const std::string page = file_text("corpus/README.md");
  for (const Json& finding : result.at("findings")) {
    const std::string id = finding.at("id");
    EXPECT_NE(finding.at("kind"), "failed-example") << id;
    EXPECT_TRUE(finding.at("level") == "note" || page.find("`" + id + "`") != std::string::npos)
        << id << " is not in corpus/README.md";
  }
}

TEST_P(Corpus, AsMendedIsClean) {
  const Json result = checked({folder + "mended.md", "--fail-on", "warning"}, 0);
  // A sheet can say how to tell two rules apart, but the book under it keeps their numbers.
  for (const Json& finding : result.at("findings"))
    EXPECT_TRUE(finding.at("level") != "error" || finding.at("kind") == "duplicate-number") << finding.at("id");
}

INSTANTIATE_TEST_SUITE_P(Games, Corpus,
                         testing::Values("global-war", "struggle-for-europe", "netepic", "wacht-am-rhein"),
                         [](const auto& game) {
                           std::string name = game.param;
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

double formal_lines_in_a_block(const std::string& book) {
  std::istringstream text(file_text(book));
  std::size_t formal_lines = 0;
  bool in_block = false;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("```")) in_block = !in_block;
    if (in_block && !line.starts_with("```")) ++formal_lines;
  }
  return static_cast<double>(formal_lines) / static_cast<double>(occurrences(file_text(book), "```rules"));
}

TEST(OwnGames, GunwaleIsProvedSoundInFewLines) {
  const std::string book = "corpus/gunwale/rules.md";
  const Json result = checked({book, "--baseline", "corpus/gunwale/baseline.json", "--fail-on", "question"}, 0);
  EXPECT_EQ(finding_ids(result), Ids());
  for (const Json& claim : result.at("claims")) EXPECT_EQ(claim.at("status"), "proved") << claim.at("id");
  EXPECT_LT(formal_lines_in_a_block(book), 5);
}

TEST(OwnGames, TheMillAtHarrowIsCleanInFewLines) {
  const std::string book = "corpus/harrow-mill/rules.md";
  const Json result = checked(
      {book, "--baseline", "corpus/harrow-mill/baseline.json", "--effort", "quick", "--fail-on", "question"}, 0);
  EXPECT_EQ(finding_ids(result), Ids());
  for (const Json& claim : result.at("claims")) EXPECT_NE(claim.at("status"), "unknown") << claim.at("id");
  EXPECT_LT(formal_lines_in_a_block(book), 5);
}

TEST(OwnGames, TheMillAtHarrowCatchesSlipsInItsRules) {
  const std::vector<std::array<std::string, 3>> slips{
      {"(route(u, h) and vacant(h))", "route(u, h)", "violation:one_to_a_hex"},
      {"bool = ground(h) != lake and not enemy_in", "bool = not enemy_in", "gap:effects:lake,cost"},
      {" or not some(h in Hex: refuge(u, h))", "", "dead-end:retreat"},
      {"p == u.at or not enemy_zone(p, u.side)", "true", "failed-example:stopped_by_the_zone"},
      {"| Repulsed | No effect | No effect | Driven back |", "| Repulsed | No effect | | Driven back |",
       "gap:results"}};
  for (const auto& [from, to, id] : slips) {
    const Scratch scratch;
    std::string text = file_text("corpus/harrow-mill/rules.md");
    const std::string book = scratch.write("rules.md", text.replace(text.find(from), from.size(), to));
    EXPECT_TRUE(finding_ids(checked({book, "--engine", "fuzz", "--runs", "1000", "--no-questions"}, 1)).contains(id))
        << id;
  }
}

// Each entry of the list breaks one rule of the mended book, and names the property that guards it.
TEST(CorpusProperties, EachCanFail) {
  const Json breaks = Json::parse(file_text("tests/corpus/global-war-breaks.json"));
  ASSERT_FALSE(breaks.empty());
  for (const Json& edit : breaks) {
    SCOPED_TRACE(edit.dump());
    const Scratch scratch;
    std::filesystem::copy("corpus/global-war", scratch.path());
    const std::string from = edit.at("from");
    std::string text = scratch.read(edit.at("file"));
    const std::size_t at = text.find(from);
    ASSERT_NE(at, std::string::npos);
    scratch.write(edit.at("file"), text.replace(at, from.size(), edit.at("to").get<std::string>()));
    // Any witness will do, and one seed in a dozen or so misses the rarest.
    const auto finds_it = [&](const char* seed) {
      const ProgramRun run =
          run_ruleproof({"check", scratch.path("mended.md"), "--play", edit.at("play"), "--engine", "fuzz", "--runs",
                         "5000", "--seed", seed, "--no-steering", "--no-questions", "--json", "-"});
      return run.status == 1 && finding_ids(Json::parse(run.out)).contains(edit.at("property"));
    };
    EXPECT_TRUE(finds_it("1") || finds_it("2") || finds_it("3"));
  }
}

TEST(CorpusOdds, TheReadingsOfArrivalFireKillALoneAircraftAtDifferentRates) {
  const auto odds = [](const std::string& reading) {
    return run_ruleproof({"odds", "corpus/global-war/rules.md", "--play", "arrival", "--setup", "lone_aircraft",
                          "--reading", "arrival_dice=" + reading, "--exact"})
        .out;
  };
  EXPECT_TRUE(contains_in_order(odds("three_per_gun"), {"aircraft_shot_down", "27/64", "37/64"}));
  EXPECT_TRUE(contains_in_order(odds("one_per_aircraft"), {"aircraft_shot_down", "3/4", "1/4"}));
}

}  // namespace
}  // namespace ruleproof
