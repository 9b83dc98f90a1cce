// What is made of the engines' evidence: when a finding that no run does something is given, and when it is withheld.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "model/load/load.h"
#include "reports/text/scope_text.h"
#include "tests/support/program.h"
#include "workbench/check.h"

namespace ruleproof {
namespace {

using Statuses = std::map<std::string, std::string>;

// The claims of a book, which must be the same whether the explorer or Z3 settles them.
Statuses statuses(const std::string& book) {
  const Scratch scratch;
  const std::string path = scratch.write("book.rules", book);
  std::vector<Statuses> by_engine;
  for (const char* engine : {"explore", "smt"}) {
    const ProgramRun run = run_ruleproof({"check", path, "--engine", engine, "--json", "-"});
    EXPECT_LE(run.status, 1) << run.err;
    const nlohmann::json claims = nlohmann::json::parse(run.out).at("claims");
    by_engine.emplace_back();
    for (const nlohmann::json& claim : claims) by_engine.back()[claim.at("id")] = claim.at("status");
    std::erase_if(by_engine.back(), [](const auto& claim) { return claim.first.starts_with("violation:"); });
  }
  EXPECT_EQ(by_engine[0], by_engine[1]);
  return by_engine[0];
}

TEST(Verdicts, AStepIsLeftToItsParentOnlyIfTheParentIsKnownNeverToHappen) {
  const std::string rest = "phase later { if false { step inner { } } } }";
  const Statuses behind_a_fault = statuses("var x: 0..1 = 1\nplay p { x = x / 2\n" + rest);
  EXPECT_EQ(behind_a_fault.at("unreachable-step:later"), "unknown");
  EXPECT_EQ(behind_a_fault.at("unreachable-step:inner"), "refuted");
  const Statuses passed_by = statuses("var x: 0..1 = 1\nplay p { if x == 1 { stop }\n" + rest);
  EXPECT_EQ(passed_by.at("unreachable-step:later"), "refuted");
  EXPECT_EQ(passed_by.at("unreachable-step:inner"), "proved");
}

TEST(Verdicts, AFaultInAPropertyOrOutcomeWithholdsWhatItSkips) {
  const std::string start = "var x: 0..1 = any\nplay p { }\n";
  const std::string ruling = "ruling r: bool\nrule usual: r = true otherwise\nrule odd: r = false when x == 1\n";
  EXPECT_EQ(statuses(start + "possible q: x / 2 == 0 and x == 1").at("impossible:q"), "unknown");
  EXPECT_EQ(statuses(start + "always q: x / 2 == 0 and x == 1 implies x > 0").at("vacuous:q"), "unknown");
  EXPECT_EQ(statuses(start + "whenever q: x / 2 == 0 and x == 1 leads to x == 0").at("vacuous:q"), "unknown");
  EXPECT_EQ(statuses(start + ruling + "always q: x / 2 == 0 and r").at("dead-rule:odd"), "unknown");
  EXPECT_EQ(statuses(start + ruling + "outcome q: x / 2 == 0 and r").at("dead-rule:odd"), "unknown");
}

TEST(Verdicts, AFaultInAPropertyWithholdsNothingElse) {
  const std::string start = "var x: 0..1 = any\nvar y: 0..1 = 0\nplay p { }\n";
  const std::string ruling = "ruling r: bool\nrule usual: r = true otherwise\nrule odd: r = false when y == 1\n";
  EXPECT_EQ(statuses(start + "whenever q: x == 1 leads to x / 2 == 0").at("vacuous:q"), "proved");
  EXPECT_EQ(statuses(start + "always q: y == 1 implies x / 2 == 0").at("vacuous:q"), "refuted");
  EXPECT_EQ(statuses(start + "always a: x / 2 == 0\npossible q: y == 1").at("impossible:q"), "refuted");
  EXPECT_EQ(statuses(start + ruling + "always q: r and x / 2 == 0").at("dead-rule:odd"), "refuted");
}

constexpr const char* bans = R"(
  var x: 0..9 = any
  ruling fit(n: 0..9): bool
  rule usual: fit = true when n >= 0
  rule ban: fit = false when n == 5 overrides usual
  rule echo: fit = true when n == 6 overrides usual
  rule idle: fit = false when n == 7 overrides usual
  play p { step s { if fit(0) { x = 0 } } }
)";

TEST(Verdicts, ARuleThatRejectsSetUpsIsAliveAndItsNeighboursAreStillJudged) {
  const Statuses found = statuses(std::string(bans) + "assume x != 7\nassume fit(x) and x != 6");
  EXPECT_EQ(found.at("dead-rule:ban"), "proved");
  EXPECT_EQ(found.at("no-effect:ban"), "proved");
  EXPECT_EQ(found.at("dead-rule:echo"), "proved");
  EXPECT_EQ(found.at("no-effect:echo"), "refuted");
  EXPECT_EQ(found.at("dead-rule:idle"), "refuted");
}

TEST(Verdicts, TwoAssumptionsThatRejectTheSameSetUpsDoNotHideEachOther) {
  EXPECT_EQ(statuses(std::string(bans) + "assume fit(x)\nassume of p: fit(x)").at("dead-rule:ban"), "proved");
}

// Thirteen pigeons do not fit twelve holes, and Z3 would take hours to show it.
void expect_the_clock_named(const std::string& text, const std::string& id) {
  const Scratch scratch;
  const Model model = load_model(scratch.write("book.rules", R"(
    var hole[1..13]: 1..12 = any
    def crowded: bool = some(a in 1..13, b in 1..13: a < b and hole[a] == hole[b])
  )" + text));
  Control control;
  control.solver_patience = 0;
  const Result result = check_book(model, {.explore = false, .fuzz = false, .effort = Effort::deep}, control);
  ASSERT_EQ(result.notices.size(), 1U);
  EXPECT_TRUE(result.notices[0].ends_with("Z3 was stopped by the clock.")) << result.notices[0];
  const auto claim = std::ranges::find(result.claims, id, &Claim::id);
  ASSERT_NE(claim, result.claims.end());
  EXPECT_NE(claim->status(), Status::proved);
  EXPECT_TRUE(scope_text(claim->scope).ends_with("Z3 was stopped by the clock")) << scope_text(claim->scope);
}

TEST(Verdicts, APlayThatTheClockCutOffSaysSo) {
  expect_the_clock_named("play p { check shared: crowded }", "violation:shared");
}

TEST(Verdicts, AMirrorThatTheClockCutOffSaysSo) {
  expect_the_clock_named(R"(
    var won: bool = false
    enum Side { a, b }
    step left { won = crowded }
    step right { won = true }
    mirror same: left, right swapping a <-> b
    play p { }
  )",
                         "asymmetry:same");
}

}  // namespace
}  // namespace ruleproof
