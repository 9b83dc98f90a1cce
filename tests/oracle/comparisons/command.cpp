#include "tests/oracle/comparisons/command.h"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "tests/support/program.h"

namespace ruleproof::oracle {

Json report_of(const std::string& command, const Words& books, Words options) {
  static const Scratch scratch;
  if (!has(options, "--jobs")) options.insert(options.end(), {"--jobs", "1"});
  if (std::getenv("RULEPROOF_NO_QUESTIONS") != nullptr && (command == "check" || command == "diff"))
    options.emplace_back("--no-questions");
  Words line{command, "--effort", "quick", "--json", "-"};
  for (std::size_t i = 0; i < books.size(); ++i)
    line.push_back(scratch.write("book" + std::to_string(i) + ".rules", books[i]));
  line.insert(line.end(), options.begin(), options.end());
  const char* program = std::getenv("RULEPROOF_PROGRAM");
  const ProgramRun run =
      program == nullptr ? run_ruleproof(line) : run_shell("\"$RULEPROOF_PROGRAM\" '" + joined(line, "' '") + "'");
  if (run.status == 0 || run.status == 1) return Json::parse(run.out);
  NoReport failure("`" + command + "` ends with status " + std::to_string(run.status) + ": " + run.err);
  failure.refused = run.status == 2;
  throw NoReport(failure);
}

Ids finding_ids(const Json& report) {
  Ids ids;
  for (const Json& finding : report.at("findings")) ids.insert(finding.at("id").get<std::string>());
  return ids;
}

std::map<std::string, std::string> claim_statuses(const Json& report) {
  std::map<std::string, std::string> statuses;
  for (const Json& claim : report.at("claims")) statuses[claim.at("id")] = claim.at("status");
  return statuses;
}

}  // namespace ruleproof::oracle
