#include "reports/text/digest.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "reports/formats/formats.h"
#include "reports/html/html.h"
#include "reports/terminal/terminal.h"
#include "tests/support/contains.h"

namespace ruleproof {
namespace {

Result flooded(Kind kind, int count, bool one_subject) {
  Result result;
  for (int at = 0; at < count; ++at) {
    const std::string number = std::to_string(at);
    result.findings.push_back(
        {.id = "flood-" + number + "-end", .kind = kind, .subject = one_subject ? "need" : "v" + number});
  }
  result.findings.push_back({.id = "the-other", .kind = Kind::endless, .subject = "need"});
  return result;
}

TEST(Digest, LeavesAnOrdinaryResultWhole) {
  for (const Result& result : {flooded(Kind::contradiction, 50, true), flooded(Kind::gap, 200, false)}) {
    EXPECT_EQ(digest_of(result).shown.size(), result.findings.size());
    EXPECT_TRUE(digest_of(result).sums.empty());
  }
}

TEST(Digest, SumsUpAFloodForPeopleAndHidesNothingElse) {
  for (const bool one_subject : {true, false}) {
    const Result result = flooded(Kind::contradiction, 3000, one_subject);
    for (const std::string& report :
         {render_terminal(result, {.width = 500}), render_markdown(result), render_html(result)}) {
      EXPECT_TRUE(contains_in_order(report, {"3,001 errors"}));
      EXPECT_TRUE(contains_in_order(report, {one_subject ? "3,000 findings of the kind" : "on 3,000 subjects"}));
      EXPECT_TRUE(contains_in_order(report, {"flood-9-end", "the-other"}));
      EXPECT_EQ(report.find("flood-10-end"), std::string::npos);
    }
    EXPECT_TRUE(contains_in_order(render_terminal(result, {.verbose = true}), {"flood-2999-end"}));
    EXPECT_EQ(nlohmann::json::parse(render_json(result, "-")).at("findings").size(), 3001);
  }
}

TEST(Digest, AbridgedReportsKeepEveryFindingAndSomeClaimsOfEachStatus) {
  Result result = flooded(Kind::gap, 1500, false);
  result.claims.resize(2500, {.scope = {Fact::every_run}});
  result.claims.push_back({.id = "open", .scope = {Fact::no_engine}});
  abridge(result, "the time limit was reached");
  EXPECT_EQ(result.findings.size(), 1501U);
  EXPECT_EQ(result.claims.back().id, "open");
  EXPECT_EQ(result.notices.back(), "They list and count only 1,001 of the 2,501 claims.");
}

TEST(LongJson, IsLaidOutAsOneTreeWouldBe) {
  Result full = flooded(Kind::gap, 3, false);
  full.findings[0].message = "\n  \"claims\": []";
  full.findings.push_back({.id = "asked", .kind = Kind::assumed});
  full.claims.resize(2, {.scope = {Fact::every_run}});
  for (const Result& result : {Result(), full}) {
    for (const std::string& text : {render_json(result, "-"), render_sarif(result)})
      EXPECT_EQ(text, nlohmann::ordered_json::parse(text).dump(2) + "\n");
    EXPECT_EQ(nlohmann::json::parse(render_json(result, "-")).at("claims").size(), result.claims.size());
  }
}

TEST(PartialResult, IsNeverCalledFreeOfDefects) {
  Result result{.claims = {{.id = "gap:need", .scope = {Fact::every_run}}}, .cut_short = "the work was interrupted"};
  for (const char* command : {"check", "diff", "lint"}) {
    result.command = command;
    for (const std::string& report :
         {render_terminal(result, {}), render_markdown(result), render_html(result), render_sarif(result)}) {
      EXPECT_TRUE(contains_in_order(report, {"the work was interrupted"}));
      for (const char* words : {"defects found", "Sound:", "Nothing wrong"})
        EXPECT_EQ(report.find(words), std::string::npos) << words;
    }
  }
}

}  // namespace
}  // namespace ruleproof
