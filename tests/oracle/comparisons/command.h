// Runs a command of the program on books that are in memory, and reads its JSON.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/oracle/reference/evaluator.h"

namespace ruleproof::oracle {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

// The command gave no report.
struct NoReport : std::runtime_error {
  using std::runtime_error::runtime_error;
  bool refused = false;
};

// In this process, or by the executable that RULEPROOF_PROGRAM names. One job, unless the options say otherwise.
Json report_of(const std::string& command, const Words& books, Words options = {});

Ids finding_ids(const Json& report);
// By the claim's id.
std::map<std::string, std::string> claim_statuses(const Json& report);

}  // namespace ruleproof::oracle
