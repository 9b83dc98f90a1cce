// A ruling of many rules finds its idle exceptions by a short cut. Rules that never apply make a small ruling take it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <utility>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

// Few values, so that exceptions often agree with what they override. One of them can fault.
std::string random_ruling(std::mt19937& random) {
  const auto one_of = [&](std::initializer_list<const char*> words) { return words.begin()[random() % words.size()]; };
  std::string text = "var x: 0..3 = any  var y: 0..2 = any  var z: 0..9 = 0\nruling need: 0..2\nplay p { z = need }\n";
  for (unsigned rule = 0; rule < 6; ++rule) {
    text += fmt::format("rule r{}: need = {} {}", rule, one_of({"1", "1", "1", "2", "y", "div_down(2, y)"}),
                        one_of({"when x > 0", "when x > 1", "when y == 1", "when x != y", "when x < 3", "otherwise"}));
    const char* before = " overrides ";
    for (unsigned other = 0; other < rule && !text.ends_with("otherwise"); ++other) {
      if (random() % 2 == 0) text += fmt::format("{}r{}", std::exchange(before, ", "), other);
    }
    text += '\n';
  }
  return text;
}

std::set<std::string> verdicts_on_exceptions(const std::string& book) {
  const Scratch scratch;
  const ProgramRun run =
      run_ruleproof({"check", scratch.write("book.rules", book), "--engine", "explore", "--json", "-"});
  EXPECT_LE(run.status, 1) << run.err << book;
  std::set<std::string> verdicts;
  const nlohmann::json result = nlohmann::json::parse(run.out);
  for (const nlohmann::json& claim : result.at("claims")) {
    if (claim["kind"] == "no-effect")
      verdicts.insert(claim["status"].get<std::string>() + " " + claim["id"].get<std::string>());
  }
  return verdicts;
}

TEST(LargeRuling, FindsTheSameIdleExceptionsAsASmallOne) {
  std::string padding;
  for (int rule = 0; rule < 25; ++rule) padding += fmt::format("rule never{}: need = 0 when false\n", rule);
  std::mt19937 random(1);
  std::set<std::string> statuses;
  for (int round = 0; round < 60; ++round) {
    const std::string book = random_ruling(random);
    const std::set<std::string> small = verdicts_on_exceptions(book);
    EXPECT_EQ(verdicts_on_exceptions(book + padding), small) << book;
    for (const std::string& verdict : small) statuses.insert(verdict.substr(0, verdict.find(' ')));
  }
  EXPECT_TRUE(statuses.contains("proved") && statuses.contains("refuted"));
}

}  // namespace
}  // namespace ruleproof
