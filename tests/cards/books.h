// Runs the program on a book that a test spells out.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "model/load/load.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof::cards_test {

using Ids = std::set<std::string>;

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
  return contains_in_order(text, {part});
}

inline ProgramRun run_on(const std::string& book, std::vector<std::string> arguments, const std::string& typed = "") {
  const Scratch scratch;
  arguments.insert(arguments.begin() + 1, scratch.write("book.rules", book));
  return run_ruleproof(arguments, typed);
}

inline nlohmann::json json_of(const std::string& book, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--json", "-", "--jobs", "1"});
  const ProgramRun run = run_on(book, arguments);
  EXPECT_LE(run.status, 1) << run.err;
  return nlohmann::json::parse(run.out);
}

inline nlohmann::json checked(const std::string& book, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"check", "--effort", "quick", "--no-questions"});
  return json_of(book, more);
}

inline Ids ids_in(const nlohmann::json& result) {
  Ids ids;
  for (const nlohmann::json& finding : result.at("findings")) ids.insert(finding.at("id").get<std::string>());
  return ids;
}

inline Ids findings_of(const std::string& book) { return ids_in(checked(book)); }

inline std::string status_in(const nlohmann::json& result, const std::string& id) {
  for (const nlohmann::json& claim : result.at("claims")) {
    if (claim.at("id") == id) return claim.at("status");
  }
  return "no such claim";
}

// The lowest and the highest mean of an outcome, as fractions.
inline std::string mean_of(const std::string& book, const std::string& outcome) {
  const nlohmann::json mean = json_of(book, {"odds", "--exact"}).at("outcomes").at(outcome).at("mean");
  const std::string lowest = mean.at("min_exact");
  const std::string highest = mean.at("max_exact");
  return lowest == highest ? lowest : lowest + " to " + highest;
}

inline std::string refusal_of(const std::string& book) {
  std::string said;
  try {
    load_text(book);
  } catch (const InputError& error) {
    for (const Diagnostic& mistake : error.diagnostics()) said += mistake.message + "\n";
  }
  return said;
}

}  // namespace ruleproof::cards_test
