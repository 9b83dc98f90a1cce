// `--errata`.
#include <gtest/gtest.h>

#include "tests/html/page_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof::html {
namespace {

ProgramRun list_dogfight(const std::string& path, std::vector<std::string> more = {}) {
  more.insert(more.begin(),
              {"check", "tests/html/dogfight.md", "--effort", "quick", "--no-questions", "--errata", path});
  return run_ruleproof(more);
}

TEST(OpenPoints, AreQuestionsByRuleNumberEachWithItsCase) {
  const std::string list = list_dogfight("-").out;
  EXPECT_TRUE(contains_in_order(
      list, {"# Open points: Dogfight", "1.  **1.2:**", "**2.1:**", "**What is the rule here?**", "*Case:*", "**3.1:**",
             "“The value itself hits” or “Only rolls below the value hit”?", "**3.4:**"}))
      << list;
  EXPECT_TRUE(contains_in_order(list, {"**2.1 and 2.2:**", "**Which of them prevails?**"}));
  EXPECT_EQ(occurrences(list, "`"), 0U);
  EXPECT_LT(occurrences(list, "\n"), 30U);
}

TEST(OpenPoints, LeaveOutWhatIsKnownAndKeepTextAsText) {
  const Scratch scratch;
  const std::string rules = "\n\n1.1 Go.\n\n```rules\nvar n: 0..1 = 0\nplay p \"<b>*1*\" { n = 2 }\n";
  const auto list = [&](const std::string& more) {
    return run_ruleproof({"check", scratch.write("a.md", "# <i>[A](b)" + rules + more + "```\n"), "--no-questions",
                          "--errata", "-"})
        .out;
  };
  EXPECT_TRUE(contains_in_order(list(""), {"&lt;i&gt;\\[A\\](b)", "&lt;b&gt;\\*1\\*"}));
  EXPECT_HAS(list("accept \"out-of-range\" \"Meant\"\n"), "None was found.");
}

TEST(OpenPoints, NumbersThatAreGivenTwiceAreOnePoint) {
  const Scratch scratch;
  const std::string book =
      scratch.write("a.md", "# A\n\n1.1 Go.\n\n1.1 Stop.\n\n1.2 Roll.\n\n1.2 Rest.\n\n```rules\nplay p { }\n```\n");
  const std::string list = run_ruleproof({"check", book, "--no-questions", "--errata", "-"}).out;
  EXPECT_HAS(list, "**1.1 and 1.2:** Each of these numbers is given to more than one rule.");
  EXPECT_EQ(occurrences(list, "more than one rule"), 1U);
}

TEST(OpenPoints, ReplaceNothingButTheirOwnUntouchedList) {
  const Scratch scratch;
  const std::string path = scratch.path("errata.md");
  ASSERT_EQ(list_dogfight(path).status, 1);
  const std::string list = scratch.read("errata.md");
  std::string resaved = "\xEF\xBB\xBF";
  for (const char byte : list) resaved += byte == '\n' ? "\r\n" : std::string(1, byte);
  scratch.write("errata.md", resaved);
  EXPECT_EQ(list_dogfight(path).status, 1);
  EXPECT_EQ(scratch.read("errata.md"), list);
  for (const std::string& theirs : {std::string("# Open points: mine\n"), list + "\nAnswer: the first.\n"}) {
    scratch.write("errata.md", theirs);
    const ProgramRun run = list_dogfight(path);
    EXPECT_EQ(run.status, 2);
    EXPECT_HAS(run.err, "will not overwrite it");
    EXPECT_EQ(scratch.read("errata.md"), theirs);
  }
  EXPECT_EQ(list_dogfight(path, {"--force"}).status, 1);
  EXPECT_EQ(scratch.read("errata.md"), list);
}

}  // namespace
}  // namespace ruleproof::html
