// Books with very many rules, from tests/bench/grow.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::string grown(const Scratch& scratch, const std::string& shape_and_size) {
  return scratch.write("grown.md", run_shell("tests/bench/grow " + shape_and_size).out);
}

TEST(Flood, OfClashesIsSummedUpAndKeepsEveryIdAndCase) {
  const Scratch scratch;
  const ProgramRun run = run_ruleproof({"check", grown(scratch, "clashes 24"), "--json", scratch.path("all.json")});
  // Of the 276 pairs, 36 give the same face.
  EXPECT_TRUE(contains_in_order(run.out, {"240 findings of the kind `contradiction`", "240 errors."}));
  const nlohmann::json findings = nlohmann::json::parse(scratch.read("all.json")).at("findings");
  ASSERT_EQ(findings.size(), 240U);
  for (const nlohmann::json& finding : findings) {
    const nlohmann::json& events = finding.at("witness").at("events");
    EXPECT_LT(events.size(), 30U);
    EXPECT_TRUE(contains_in_order(events.back().at("text"), {finding.at("message")}));
  }
}

TEST(Flood, ABookTooLargeToLoadGivesAnEmptyResultThatSaysSo) {
  const Scratch scratch;
  const ProgramRun run = run_ruleproof({"check", grown(scratch, "clashes 1400"), "--memory", "1", "--strict", "--html",
                                        scratch.path("a.html"), "--sarif", "/dev/null", "--json", "-"});
  EXPECT_EQ(run.status, 3) << run.err;
  const nlohmann::json result = nlohmann::json::parse(run.out);
  EXPECT_EQ(result.at("cut_short"), "the memory limit was reached");
  EXPECT_TRUE(result.at("claims").empty());
  EXPECT_TRUE(contains_in_order(scratch.read("a.html"), {"Not finished"}));
}

}  // namespace
}  // namespace ruleproof
