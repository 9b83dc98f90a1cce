// Questions in the verdict, the exit status, `accept`, baselines and `diff`.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

const std::string asking = "tests/examples/sunk-ship-fires.rules";
const std::string mended = "tests/examples/sunk-ship-fires-fixed.rules";

TEST(QuestionsInReports, ChangeTheVerdictAndNotTheStatus) {
  const ProgramRun run = run_ruleproof({"check", asking, "--fail-on", "note"});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains_in_order(run.out, {"question: ", "[gone-but-acts:broadside:sunk]", "but there is 1 question."}));
  EXPECT_TRUE(
      contains_in_order(run_ruleproof({"check", asking, "--html", "-"}).out, {"No errors found, but 1 question"}));
  EXPECT_EQ(run_ruleproof({"check", asking, "--fail-on", "question"}).status, 1);
  EXPECT_EQ(run_ruleproof({"check", asking, "--fail-on", "question", "--no-questions"}).status, 0);
}

TEST(QuestionsInReports, AreKnownByAnAcceptAndByEitherKindOfBaseline) {
  const Scratch scratch;
  for (const char* flag : {"--json", "--save-baseline"}) {
    run_ruleproof({"check", asking, flag, scratch.path("known.json")});
    EXPECT_EQ(
        run_ruleproof({"check", asking, "--fail-on", "question", "--baseline", scratch.path("known.json")}).status, 0)
        << flag;
  }
  const std::string book =
      scratch.write("book.rules", file_text(asking) + R"(accept "gone-but-acts:broadside" "As they sink")");
  EXPECT_EQ(run_ruleproof({"check", book, "--fail-on", "question"}).status, 0);
  EXPECT_EQ(occurrences(run_ruleproof({"check", book, "--no-questions"}).out, "accepted"), 0U);
}

TEST(QuestionsInReports, DiffShowsOnlyTheNewAndCallsNoneFixed) {
  const auto diff = [](const std::string& before, const std::string& after) {
    return nlohmann::json::parse(run_ruleproof({"diff", before, after, "--json", "-"}).out);
  };
  EXPECT_EQ(diff(mended, asking).at("questions").at(0).at("id"), "gone-but-acts:broadside:sunk");
  EXPECT_TRUE(diff(asking, asking).at("questions").empty());
  EXPECT_TRUE(diff(asking, mended).at("fixed").empty());
}

}  // namespace
}  // namespace ruleproof
