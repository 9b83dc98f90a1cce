// Runs `ruleproof diff` on two texts, and reads its JSON.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/edited.h"
#include "tests/support/program.h"

namespace ruleproof {

using Ids = std::vector<std::string>;

struct Diffed {
  int status = 0;
  Ids found;
  Ids fixed;
  nlohmann::json json;

  std::string status_of(const std::string& claim) const {
    for (const nlohmann::json& one : json["claims"]) {
      if (one["id"] == claim) return one["status"];
    }
    return "";
  }
};

inline Diffed diff_files(const std::string& before, const std::string& after, Ids options = {}) {
  options.insert(options.begin(), {"diff", before, after, "--json", "-", "--effort", "quick"});
  const ProgramRun run = run_ruleproof(options);
  EXPECT_EQ(run.err, "");
  Diffed diffed{.status = run.status, .json = nlohmann::json::parse(run.out)};
  for (const nlohmann::json& finding : diffed.json["findings"]) diffed.found.push_back(finding["id"]);
  diffed.fixed = diffed.json["fixed"].get<Ids>();
  return diffed;
}

inline Diffed diff(const std::string& before, const std::string& after, const Ids& options = {}) {
  const Scratch scratch;
  return diff_files(scratch.write("old.rules", before), scratch.write("new.rules", after), options);
}

}  // namespace ruleproof
