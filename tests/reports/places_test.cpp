// Findings that share an id: each is shown, accepted and remembered by itself.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

using Names = std::multiset<std::string>;

class Places : public testing::Test {
 protected:
  nlohmann::json json_of(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--json", "-"});
    const ProgramRun run = run_ruleproof(arguments);
    EXPECT_LE(run.status, 1) << run.err;
    return nlohmann::json::parse(run.out);
  }
  nlohmann::json check(const std::string& text) { return json_of({"check", book(text)}); }
  std::string book(const std::string& text, const std::string& name = "book.rules") {
    return scratch.write(name, text);
  }

  // The places of the findings of one kind that are not known.
  static Names news(const nlohmann::json& result, const std::string& kind = "rounding") {
    Names places;
    for (const nlohmann::json& finding : result.at("findings")) {
      if (!finding.at("known") && finding.at("kind") == kind) places.insert(finding.at("place").get<std::string>());
    }
    return places;
  }

  static std::string halving(const std::string& statements) {
    return "var a: 0..3 = any\nvar b: 0..3 = any\nplay p { step s {\n" + statements + "\n} }\n";
  }

  Scratch scratch;
  const std::string two = halving("a = a / 2\nb = (b + 4) / 3");
};

TEST_F(Places, AnAssumptionIsToldFromTheSameCodeInItsPlay) {
  const std::string start = "var a: 0..3 = any\nvar b: bool = any\nassume b or a / 2 == 0\n";
  EXPECT_EQ(news(check(start + "play p { a = a / 2 }")), (Names{"a / 2", "assume: a / 2"}));
  EXPECT_EQ(news(check(start + "play p { a = 0 }")), (Names{"a / 2"}));
}

TEST_F(Places, EveryKindThatCanShareAnIdNamesEachPlace) {
  const std::string start = "enum Who { me }\nvar a: 0..3 = any\nvar b: 0..1 = any\n";
  const auto step = [&](const std::string& body) { return check(start + "play p { step s { " + body + " } }"); };
  EXPECT_EQ(news(step("a += 1; a += 1"), "out-of-range"), (Names{"a += 1", "a += 1 #2"}));
  EXPECT_EQ(news(step("a = a / 2; a = a/2")), (Names{"a / 2", "a/2 #2"}));
  EXPECT_EQ(news(step("roll r in 1..a; choose by me { option up when b == 1 { } }"), "dead-end"),
            (Names{"roll r in 1..a", "choose up"}));
  EXPECT_EQ(news(step("check c: a != 1; check c: a != 2"), "violation"), (Names{"s: check a != 1", "s: check a != 2"}));
  EXPECT_EQ(news(step("choose n in 1..2; may go { }"), "no-chooser"), (Names{"choose n in 1..2", "choose go or pass"}));
  EXPECT_EQ(news(step("any order for i in 1..2 { a = i }; any order for j in 0..1 { b = j }"), "order-matters"),
            (Names{"any order for i", "any order for j"}));
  EXPECT_EQ(news(check(start + "states Life { up -> down }\nvar life: Life = down\n"
                               "play p { step s { if b == 0 { life = up } }; step t { life = up } }"),
                 "illegal-transition"),
            (Names{"s: life = up", "t: life = up"}));
}

TEST_F(Places, EachEngineFindsEachPlaceWithAnExampleThatFailsThere) {
  for (const char* engine : {"explore", "fuzz", "smt"}) {
    const nlohmann::json findings = json_of({"check", book(two), "--engine", engine}).at("findings");
    ASSERT_EQ(findings.size(), 2U) << engine;
    std::string examples;
    for (const nlohmann::json& finding : findings) examples += finding["witness"]["example"].get<std::string>() + "\n";
    for (const nlohmann::json& finding : findings) {
      EXPECT_EQ(finding.at("id"), "rounding:s");
      const std::string accept = finding.at("accept");
      const nlohmann::json result = check(two + examples + accept.substr(0, accept.rfind(" \"")) + " \"Meant\"");
      const auto fails = [](const nlohmann::json& one) { return one.at("kind") == "failed-example"; };
      EXPECT_EQ(std::count_if(result["findings"].begin(), result["findings"].end(), fails), 1) << engine;
    }
  }
}

TEST_F(Places, EveryReportShowsBothAndSaysHowToAcceptOne) {
  for (const char* flag : {"--json", "--sarif", "--junit", "--markdown", "--annotations", "--html", ""}) {
    const std::string out =
        (*flag == 0 ? run_ruleproof({"check", book(two)}) : run_ruleproof({"check", book(two), flag, "-"})).out;
    for (const char* part : {"rounding:s @ a / 2", "rounding:s @ (b + 4) / 3", "example rounding_s_place2"})
      EXPECT_NE(out.find(part), std::string::npos) << flag << " lacks " << part;
  }
  const nlohmann::json results =
      nlohmann::json::parse(run_ruleproof({"check", book(two), "--sarif", "-"}).out)["runs"][0]["results"];
  EXPECT_NE(results.at(0).at("partialFingerprints"), results.at(1).at("partialFingerprints"));
}

TEST_F(Places, AnAcceptOfOnePlaceSurvivesEditsElsewhereAndTheBareIdCoversAll) {
  const std::string accept = R"x(accept "rounding:s@(b+4)/3" "meant")x";
  EXPECT_EQ(news(check(two + accept)), Names{"a / 2"});
  EXPECT_EQ(news(check("\n\n" + halving("let c = b / 2\nb = (b  + 4) / 3") + accept)), Names{"b / 2"});
  EXPECT_EQ(news(check(two + R"(accept "rounding:s" "meant")")), Names());
  const nlohmann::json stale = check(halving("a = a / 2") + accept);
  EXPECT_EQ(news(stale), Names{"a / 2"});
  EXPECT_EQ(stale.at("notices").size(), 1U);
}

TEST_F(Places, ASecondPlaceIsNewsToABaselineAndADiffButAnEditedOneIsNot) {
  const std::string baseline = scratch.path("known.json");
  run_ruleproof({"check", book(halving("a = a / 2")), "--save-baseline", baseline});
  const std::string old = book(halving("a = a / 2"), "old.rules");
  for (const auto& [statements, expected] : std::vector<std::pair<std::string, Names>>{
           {"b = b / 2\na = a / 2", {"b / 2"}}, {"a = (a + 1) / 2", {}}, {"b = (b + 4) / 3", {"(b + 4) / 3"}}}) {
    EXPECT_EQ(news(json_of({"check", book(halving(statements)), "--baseline", baseline})), expected) << statements;
    EXPECT_EQ(news(json_of({"diff", old, book(halving(statements))})), expected) << statements;
  }
  EXPECT_EQ(json_of({"diff", book(two), old}).at("fixed"), nlohmann::json::array({"rounding:s @ (b + 4) / 3"}));
}

TEST_F(Places, ABaselineThatNamesNoPlaceCoversAll) {
  const std::string baseline = scratch.write("known.json", R"({"format": 1, "findings": [{"id": "rounding:s"}]})");
  EXPECT_EQ(news(json_of({"check", book(two), "--baseline", baseline})), Names());
}

}  // namespace
}  // namespace ruleproof
