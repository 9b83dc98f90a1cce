// The questions on prose: each kind, its near neighbours that must stay quiet, and its place in each format.
#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "questions/wording/prose_questions.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "tests/support/questions.h"

namespace ruleproof {
namespace {

Result of_prose(const std::string& text, bool markdown = true) {
  return questions::ask_of_prose(Document{.file = prose_source("book.md", text, markdown)});
}

QuestionIds prose_ids(const std::string& text, bool markdown = true) {
  QuestionIds ids;
  for (const Finding& question : of_prose(text, markdown).findings) ids.insert(question.id);
  return ids;
}

void expect_quiet(std::initializer_list<std::string> texts, bool markdown = true) {
  for (const std::string& text : texts) EXPECT_EQ(prose_ids(text, markdown), QuestionIds{}) << text;
}

std::string with_block(const std::string& prose, const std::string& code) {
  return "**1.1** " + prose + "\n\n```rules\n" + code + "\n```\n";
}

TEST(TwinSentences, OneSideIsNotExchanged) {
  const std::string twins =
      "1.1 When all attacking boats have left, the defender may fire at the\nattacking boats.\n"
      "1.2 When all defending boats have left, an attacker may fire at the attacking boats.\n";
  EXPECT_EQ(prose_ids(twins, false), QuestionIds{"twin-sentences:1.2:attacking"});
  expect_quiet({edited(twins, "the attacking boats", "the defending boats"),
                edited(twins, "an attacker may", "an attacker must"),
                twins + "1.3 When all defending boats have left, the attacker may fire at the defending boats.\n"});
}

TEST(TwinSentences, TheSidesAreLearntFromTheBook) {
  const std::string twins =
      "1.1 If the fox has more cards than the hound, the fox moves first.\n"
      "1.2 If the hound has more cards than the fox, the fox moves first.\n";
  EXPECT_EQ(prose_ids(twins), QuestionIds{"twin-sentences:1.2:fox"});
  expect_quiet(
      {"A boat that ends next to a boat must stop there.\n\nA raft that ends next to a boat must stop there.\n"});
}

TEST(NumberDrift, AThresholdADieACountOrAConstantDiffers) {
  EXPECT_EQ(prose_ids(with_block("A boat hits on 4+.", "roll x = d6;  y = x >= 5")), QuestionIds{"number-drift:1.1:4"});
  EXPECT_EQ(prose_ids(with_block("Roll a d8.", "roll x = d6")), QuestionIds{"number-drift:1.1:d8"});
  EXPECT_EQ(prose_ids(with_block("Roll three dice.", "roll x = 2d6")), QuestionIds{"number-drift:1.1:3"});
  EXPECT_EQ(prose_ids(with_block("A hand holds seven cards.", "const hand_size = 6")),
            QuestionIds{"number-drift:1.1:7"});
}

TEST(NumberDrift, TheSameNumberInAnotherFormIsQuiet) {
  expect_quiet({with_block("A boat hits on 4 or more.", "hit = die > 3"),
                with_block("A boat hits on 4 or more.", "miss = die <= 3"),
                with_block("A boat hits on more than 3.", "hit = die >= 4"),
                with_block("A boat hits on 5 or 6.", "hit = die >= 5"),
                with_block("A boat hits as in rule 4.", "hit = die >= 5"),
                with_block("The game has 4 seats.", "fuel = 5"), with_block("There are four areas.", "beach = area[2]"),
                "```rules\ndef needed(): int = 4\n```\n\n" +
                    with_block("A boat hits on 4 or more.", "hit = die >= needed() and fuel >= 3")});
}

TEST(VagueWording, EachWordingHasBothReadings) {
  for (const auto& [text, id] : {std::pair{"A damaged boat moves at half its speed.", "half"},
                                 {"In fog, all ranges are halved.", "half"},
                                 {"A boat hits on a roll of 4 or more.", "roll"},
                                 {"The guns fire once each at the boats.", "once_each"},
                                 {"Troops may fire at a ratio of 2 men per 1 boat.", "ratio"},
                                 {"Each gun is halved (round down, but not below one).", "floor"}}) {
    const std::vector<Finding> asked = of_prose(text).findings;
    ASSERT_EQ(asked.size(), 1U) << text;
    EXPECT_EQ(asked[0].id, std::string("vague-wording:") + id);
    EXPECT_EQ(asked[0].notes.size(), 2U);
  }
}

TEST(VagueWording, ASettledWordingIsQuiet) {
  expect_quiet({"A damaged boat moves at half its speed. Round up.",
                "Always round down.\n\nA boat moves at half its speed.",
                "A side that has lost more than half its boats is beaten.", "In the second half of the game it rains.",
                "You need a d6.\n\nA boat hits on a roll of 4 or more.", "A gun may fire once each turn.",
                "Each boat loses a man, but not below zero.",
                with_block("A boat moves at half its speed.", "move = speed / 2")});
}

TEST(UndefinedTerm, IsUsedAndNeverExplained) {
  const std::string use = "A boat with a Pilot Token may cross a sandbank.\n\n";
  EXPECT_EQ(prose_ids(use), QuestionIds{"undefined-term:pilot_token"});
  EXPECT_EQ(prose_ids("No boat may fire if it is Swamped.\n"), QuestionIds{"undefined-term:swamped"});
  EXPECT_EQ(
      prose_ids("The tasks are River Watch, Night Raid and Mail Run.\n\n# River Watch\n\nWait.\n\n# Mail Run\n\nGo.\n"),
      QuestionIds{"undefined-term:night_raid"});
  expect_quiet({use + "# Pilot tokens\n\nThey are blue.\n", use + "Pilot Tokens are sold in every village.\n",
                use + "In a village, a boat gains two Pilot Tokens.\n", use + "```rules\nvar pilot_tokens: 0..3\n```\n",
                "The boats sail up the Blue Nile to a New Kingdom fort.\n", "It is not FIT FOR A PARTICULAR PURPOSE.\n",
                "A boat may **never** cross a sandbank.\n"});
}

TEST(DefinedTwice, TheTwoDiffer) {
  const std::string first = "A **Convoy** is two or more boats in one space.\n\n";
  EXPECT_EQ(prose_ids(first + "A **Convoy** is any group under one flag.\n"), QuestionIds{"defined-twice:convoy"});
  EXPECT_EQ(prose_ids(first + "# Glossary\n\n**Convoy:** three or more boats in a space.\n"),
            QuestionIds{"defined-twice:convoy"});
  EXPECT_EQ(prose_ids("# Action Points (AP)\n\nSpend Action Points (AP) to move.\n\nGuns cost Army Points (APs).\n"),
            QuestionIds{"defined-twice:ap"});
  expect_quiet({first + first, first + "# Glossary\n\n**Convoy:** several boats that sail together.\n",
                first + "A Convoy is slow in fog.\n", "**Note:** it rains 2 days.\n\n**Note:** it rains 3 days.\n"});
}

TEST(Misspelling, IsOneSlipFromACommonWord) {
  const std::string common =
      "The defending boat fires, and the defending boat of the other color is in the color of the flag. ";
  EXPECT_EQ(prose_ids(common + "Then the defendr wins."), QuestionIds{"misspelling:defendr"});
  EXPECT_TRUE(of_prose(common + "Then the defendr wins.").findings.at(0).message.ends_with("\"defender\""));
  expect_quiet({common + "The colour of the zorblat is red.", common + "Then it is `defendr` or [that](defendr).",
                common + "It is a defendr, a defendr and a defendr.", common + "It is at www.defendr.example now.",
                "Jeder Spieler zieht, beide Spieler ziehen, allen Spielern bleibt nichts."});
}

TEST(Misspelling, WithNoDictionaryANoticeSaysSo) {
  const Scratch scratch;
  setenv("DICPATH", scratch.write("none", "").c_str(), 1);
  const Result result = of_prose("The defender fires at the defender of the defendr.");
  unsetenv("DICPATH");
  EXPECT_TRUE(result.findings.empty());
  ASSERT_EQ(result.notices.size(), 1U);
  EXPECT_TRUE(result.notices[0].starts_with("Spelling was not checked"));
}

TEST(EmptySection, HasNothingUnderIt) {
  const std::string start = "# Rules\n\n## Boats\n\nThey float.\n\n## Weather\n\n";
  for (const char* rest : {"", "## Victory\n\nWin.\n", "TBD\n", "<!-- later -->\n"}) {
    EXPECT_EQ(prose_ids(start + rest), QuestionIds{"empty-section:weather"}) << rest;
  }
  expect_quiet({start + "### Fog\n\nWait.\n", start + "![chart](chart.png)\n", start + "<img src=\"chart.png\">\n",
                start + "```\nchart\n```\n", edited(start, "Weather", "Reserved"),
                "# Boats\n# A game\n\nThey float.\n"});
}

TEST(EmptySection, InPlainTextItsSiblingsHaveText) {
  EXPECT_EQ(prose_ids("1.0 Boats\nThey float.\n2.0 Weather\n3.0 Victory\n3.1 Be first.\n", false),
            QuestionIds{"empty-section:weather"});
  expect_quiet({"1. Move Phase\n2. Fire Phase\n3. End Phase\nThen begin again.\n"}, false);
}

TEST(ProseQuestions, LintPlacesThemInAPage) {
  const Scratch scratch;
  const std::string page =
      scratch.write("rules.html",
                    "<html><body><h1>Rules</h1>\n<h2>Map</h2>\n<img src=\"map.png\">\n<h2>Boats</h2>\n"
                    "<p>A <i>damaged</i> boat moves at half its speed.</p>\n<h2>Weather</h2></body></html>\n");
  const ProgramRun run = run_ruleproof({"lint", page});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains_in_order(
      run.out, {"rules.html:5:35:", "vague-wording:half", "rules.html:6:5:", "empty-section:weather"}));
  EXPECT_EQ(nlohmann::json::parse(run_ruleproof({"lint", page, "--json", "-"}).out).at("questions").size(), 2U);
}

TEST(ProseQuestions, NoQuestionsTurnsThemOff) {
  for (const char* command : {"lint", "check"}) {
    const auto count = [&](std::vector<std::string> arguments) {
      arguments.insert(arguments.begin(), {command, "tests/examples/river-patrol.md", "--json", "-"});
      return nlohmann::json::parse(run_ruleproof(arguments).out).at("questions").size();
    };
    EXPECT_EQ(count({}), 6U) << command;
    EXPECT_EQ(count({"--no-questions"}), 0U) << command;
  }
}

}  // namespace
}  // namespace ruleproof
