#include "reports/explain/explain.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::set<std::string> kinds_in(const std::string& list, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--json", "-"});
  const ProgramRun run = run_ruleproof(arguments);
  EXPECT_LE(run.status, 1) << run.err;
  const nlohmann::json result = nlohmann::json::parse(run.out);
  std::set<std::string> kinds;
  for (const nlohmann::json& finding : result.at(list)) kinds.insert(finding.at("kind").get<std::string>());
  return kinds;
}

TEST(Explain, EachTinyBookHasItsFindingAloneAndItsMendHasNone) {
  const Scratch scratch;
  for (const KindInfo& entry : all_kinds()) {
    const std::string name(entry.name);
    SCOPED_TRACE(name);
    const Lesson lesson = lesson_for(entry.kind);
    const std::string command(entry.command);
    const std::string ending =
        command == "lint" || lesson.before.find("```rules") != std::string_view::npos ? ".md" : ".rules";
    const std::string before = scratch.write("before" + ending, std::string(lesson.before));
    const std::string after = scratch.write("after" + ending, std::string(lesson.after));
    if (command == "gate") {
      const ProgramRun run = run_shell("cd '" + scratch.path() +
                                       "' && git init -q && git add before.md && git commit -qm old && "
                                       "cp after.md before.md && ruleproof gate before.md");
      EXPECT_TRUE(contains_in_order(run.out, {"[" + name + ":"}));
      continue;
    }
    const auto kinds_found = [&](const std::vector<std::string>& arguments) {
      return kinds_in(entry.level == Level::question ? "questions" : "findings", arguments);
    };
    const bool editions = command == "diff";
    EXPECT_EQ(editions ? kinds_found({command, before, after}) : kinds_found({command, before}), std::set{name});
    EXPECT_EQ(editions ? kinds_found({command, after, after}) : kinds_found({command, after}), std::set<std::string>{});
  }
}

TEST(Explain, ShowsTheMeaningBothBooksAndTheMend) {
  const ProgramRun run = run_ruleproof({"explain", "rounding"});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains_in_order(run.out, {"rounding (error)", "leaves a remainder", "wounds = damage / 2\n",
                                          "Say which way it rounds", "wounds = div_up(damage, 2)  // changed\n"}));
}

TEST(Explain, TakesAWholeId) {
  EXPECT_EQ(run_ruleproof({"explain", "[gap:may_chase:attacker]"}).out, run_ruleproof({"explain", "gap"}).out);
}

TEST(Explain, ListsTheKindsWhenGivenNone) {
  const std::string listing = run_ruleproof({"explain"}).out;
  for (const KindInfo& entry : all_kinds()) EXPECT_NE(listing.find(entry.title), std::string::npos) << entry.name;
}

TEST(Explain, SuggestsTheKindThatWasMeant) {
  const ProgramRun run = run_ruleproof({"explain", "dead_rule"});
  EXPECT_EQ(run.status, 2);
  EXPECT_NE(run.err.find("did you mean `dead-rule`?"), std::string::npos) << run.err;
}

TEST(Explain, TheManualListsExactlyTheKindsOfTheTable) {
  std::string expected;
  for (const KindInfo& entry : all_kinds()) {
    std::ostringstream row;
    row << "| `" << entry.name << "` | " << level_name(entry.level) << " | **" << entry.title << ".** " << entry.meaning
        << " | " << entry.mend << " |\n";
    expected += row.str();
  }
  std::string listed;
  std::istringstream manual(file_text("docs/findings.md") + file_text("docs/questions.md"));
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("| `") && line.find("| **") != std::string::npos) listed += line + "\n";
  }
  EXPECT_EQ(listed, expected);
}

}  // namespace
}  // namespace ruleproof
