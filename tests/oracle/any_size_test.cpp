// Holds what is proved by following single units to the reference, and then to a book with more units.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "model/base/words.h"
#include "platform/input_error.h"
#include "tests/oracle/campaign.h"
#include "tests/oracle/comparisons/command.h"

namespace ruleproof::oracle {
namespace {

std::string with_two_more_units(const std::string& text) {
  static const std::regex declaration(R"(units (\w+)\[(?:(\d+)\.\.)?(\d+)\])");
  std::string larger;
  std::string rest = text;
  for (std::smatch found; std::regex_search(rest, found, declaration); rest = found.suffix()) {
    larger += fmt::format("{}units {}[{}..{}]", found.prefix().str(), found.str(1), found.str(found[2].matched ? 2 : 3),
                          std::stoi(found.str(3)) + 2);
  }
  return larger + rest;
}

// Promises that the upper counts alone make true, and that lowering folds away.
std::string with_promises_of_size(std::string text) {
  const Model model = load_with_legal_setups(text);
  for (const typed::UnitType& type : model.book.unit_types)
    text += fmt::format("always few_of_{0}: count(one in {0}) <= {1}\n", type.name, type.capacity);
  return text;
}

// What the lives say of the ends of the stages, as promises.
std::string lives_as_promises(const Json& report, Ids& promised) {
  std::string text;
  for (const Json& life : report.at("books").at(0).at("lives")) {
    for (const Json& stage : life.at("stages")) {
      if (stage.at("at_end").size() == life.at("states").size()) continue;
      std::vector<std::string> states{"false"};
      for (const Json& state : stage.at("at_end"))
        states.push_back(fmt::format("one.{} == {}", life.at("field").get<std::string>(), state.get<std::string>()));
      const std::string name = fmt::format("life_{}", promised.size());
      text += fmt::format("always {} after {}: all(one in {}: {})\n", name, stage.at("name").get<std::string>(),
                          life.at("type").get<std::string>(), joined(states, " or "));
      promised.insert("violation:" + name);
    }
  }
  return text;
}

Complaints compare_with_more_units(const std::string& text, Tally& tally) {
  const Specimen book = make_specimen(with_promises_of_size(text));
  Complaints out = compare_partial_check(book, {"--engine", "units"}, tally);
  const Json report = report_of("check", {book.text}, {"--engine", "units"});
  Ids promised;
  const std::string larger = with_two_more_units(book.text) + lives_as_promises(report, promised);
  tally["states of lives ruled out"] += promised.size();
  std::map<std::string, std::string> found;
  try {
    found =
        claim_statuses(report_of("check", {larger}, {"--engine", "explore,fuzz", "--states", "2000", "--runs", "300"}));
  } catch (const NoReport& error) {
    if (!error.refused) throw;
    return out;
  }
  ++tally["tried with more units"];
  for (const Json& claim : report.at("claims")) {
    const std::string id = claim.at("id");
    if (claim.at("any_size")) promised.insert(id);
    if (claim.at("any_size") && claim.at("engine") == "units") ++tally["proved step by step for any number"];
    if (claim.at("status") == "proved" && found[id] == "refuted") ++tally["proved, and false with more units"];
  }
  for (const std::string& id : promised) {
    if (found[id] == "refuted") out.push_back("with more units, a run refutes " + id);
  }
  return out;
}

TEST(RandomBooks, WhatIsProvedForAnyNumberOfUnitsHoldsOfMore) {
  const Campaign campaign = run_campaign(Focus::units, 60, compare_with_more_units);
  for (const std::string& failure : campaign.failures) ADD_FAILURE() << failure;
  EXPECT_GE(campaign.share("tried with more units", "books"), 0.7);
  EXPECT_GE(campaign.share("proved step by step for any number", "books"), 1);
  EXPECT_GT(campaign.share("states of lives ruled out", "books"), 0);
  // Without such claims, calling every proof one for any number would pass.
  EXPECT_GT(campaign.share("proved, and false with more units", "books"), 0);
}

}  // namespace
}  // namespace ruleproof::oracle
