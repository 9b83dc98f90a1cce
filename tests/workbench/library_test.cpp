// The product as a library: books from memory, findings as they come, and cancelling.
#include <gtest/gtest.h>

#include <future>

#include "reports/formats/formats.h"
#include "tests/support/contains.h"
#include "workbench/diff.h"
#include "workbench/mutate.h"
#include "workbench/odds.h"
#include "workbench/play/game.h"
#include "workbench/several.h"

namespace ruleproof {
namespace {

// No file of these names exists.
LoadOptions unsaved_river(const std::string& more_rules = "") {
  return with_texts({{"unsaved/river.md",
                      "1.1 Low water can be forded.\n\n```rules\ninclude \"ford.rules\"\n"
                      "var across: bool = false\nplay crossing { across = ford }\n```\n"},
                     {"./unsaved/ford.rules",
                      "var depth: 0..3 = any\nruling ford: bool\n"
                      "rule shallow: ford = true when depth < 3\n" +
                          more_rules}});
}

LoadedBook river(const std::string& more_rules = "") {
  return {load_model("unsaved/river.md", unsaved_river(more_rules)), unsaved_river(more_rules)};
}

TEST(Library, TellsOfAFindingBeforeTheEndAndIsCancelledFromAnotherThread) {
  const Model model = river().model;
  Control control;
  std::promise<Finding> first;
  std::vector<std::string> stages;
  const Sink sink{
      [&](const std::string& book, std::string_view stage) { stages.push_back(book + ": " + std::string(stage)); },
      [&](const Finding& finding) { first.set_value(finding); }};
  // These runs would take years, so the test ends only if the finding comes early and the check is then cancelled.
  std::future<Result> checking =
      std::async(std::launch::async, [&] { return check_book(model, {.runs = 1'000'000'000'000'000}, control, sink); });
  const Finding heard = first.get_future().get();
  control.interrupted = true;
  const Result result = checking.get();

  EXPECT_EQ(heard.id, "gap:ford");
  EXPECT_EQ(heard.book, "unsaved/river.md");
  ASSERT_TRUE(heard.witness.has_value());
  EXPECT_TRUE(contains_in_order(heard.witness->example, {"depth = 3"}));
  EXPECT_EQ(stages.front(), "unsaved/river.md: reading the prose");
  EXPECT_EQ(result.findings.at(0).id, "gap:ford");
  EXPECT_TRUE(contains_in_order(result.notices.back(), {"partial", "interrupted"}));
}

TEST(Library, TellsOfEachFindingOnceAndGivesTheSameResultAsInSilence) {
  const Model model = river("rule abyss: ford = false when depth > 3\naccept \"gap:ford\" \"we know\"\n").model;
  for (const CheckSettings& settings : {CheckSettings{}, CheckSettings{.explore = false}}) {
    Control control;
    std::multiset<std::pair<std::string, bool>> heard;
    const Result result = check_book(
        model, settings, control, {.found = [&](const Finding& finding) { heard.emplace(finding.id, finding.known); }});
    EXPECT_EQ(heard, (decltype(heard){{"dead-rule:abyss", false}, {"gap:ford", true}}));
    EXPECT_EQ(render_json(result), render_json(check_book(model, settings, control)));
  }
}

TEST(Library, ComparesAndMutatesBooksThatAreOnlyInMemory) {
  const LoadedBook sound = river("rule deep: ford = false when depth == 3\n");
  Control control;
  std::vector<std::string> heard;
  diff_books(sound, river(), {}, control, {.found = [&](const Finding& finding) { heard.push_back(finding.id); }});
  EXPECT_EQ(heard.at(0), "gap:ford");
  const MutationResult mutated = mutate_book(sound.model, sound.options, {.file = "ford.rules"}, {}, control);
  EXPECT_GT(mutated.count(MutantResult::Fate::caught), 0U);
}

TEST(Library, GivesOddsAndPlaysWithNoTerminal) {
  const Model model =
      load_text("var pips: 0..6 = 0\nplay throw { roll die = d6\npips = die }\noutcome shown: pips\nsetup start { }\n");
  Control control;
  EXPECT_NEAR(work_out_odds(model, {}, {}, control).outcomes.at(0).mean.value().min, 3.5, 1e-12);

  Game game(model, scenario_of(model, model.book.plays[0]), model.book.setups[0].setup, 1);
  EXPECT_FALSE(game.make({{7}}));
  EXPECT_TRUE(game.make({{4}}));
  EXPECT_TRUE(contains_in_order(game.example("four"), {"example four", "pips == 4"}));
  EXPECT_EQ(game.take_back(5), 1U);
  EXPECT_TRUE(game.asks());
}

}  // namespace
}  // namespace ruleproof
