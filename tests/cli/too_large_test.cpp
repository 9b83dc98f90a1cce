// Books that are legal but too large to search. Each has a property that is false, far beyond where any engine gets.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

void expect_partial_and_unproved(const std::string& book) {
  const Scratch scratch;
  const ProgramRun run = run_ruleproof({"check", scratch.write("large.rules", book), "--effort", "deep", "--time",
                                        "0.5", "--memory", "300", "--json", "-"});
  ASSERT_LE(run.status, 1) << run.err;
  const nlohmann::json result = nlohmann::json::parse(run.out);
  const nlohmann::json& claims = result.at("claims");
  const auto claim = std::find_if(claims.begin(), claims.end(), [](auto& one) { return one["id"] == "violation:far"; });
  // On a slow machine the margin past the time limit can be used up before any claim is judged.
  EXPECT_TRUE(claim == claims.end() ? result.contains("cut_short") : claim->at("status") != "proved") << run.out;
}

TEST(TooLarge, ALoopOfABillionSteps) {
  expect_partial_and_unproved(
      "var n: 0..1000000000 = 0  play p { while n < 1000000000 { n += 1 }  check far: n < 1000000000 }");
}

TEST(TooLarge, AQuantifierOverABillionValues) {
  expect_partial_and_unproved(
      "var x: 0..9 = any  play p { check far: count(i in 1..1000000000 where mod(i, 7) == x) != 142857143 }");
}

TEST(TooLarge, AChoiceAmongABillion) {
  expect_partial_and_unproved(
      "var x: 0..1000000000 = 0  play p { choose i in 0..1000000000 by outside  x = i }  always far: x != 987654321");
}

TEST(TooLarge, DefsThatDoubleAtEachLevel) {
  std::string book = "var x: 0..4 = any  def f0(a: int): int = mod(a, 5)\n";
  for (int level = 1; level < 50; ++level)
    book += fmt::format("def f{0}(a: int): int = max(f{1}(a), f{1}(a + 1))\n", level, level - 1);
  expect_partial_and_unproved(book + "play p { check far: f49(x) != 4 }");
}

TEST(TooLarge, ThirteenToTheFortiethSetups) {
  expect_partial_and_unproved(
      "var a[1..40]: 0..12 = any  play p { check far: some(i in 1..40: a[i] != mod(i * i, 13)) }");
}

}  // namespace
}  // namespace ruleproof
