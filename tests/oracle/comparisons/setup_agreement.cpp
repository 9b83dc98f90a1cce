// Holds `check --setup` against the reference's runs from that set-up.
#include <nlohmann/json.hpp>

#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"

namespace ruleproof::oracle {

Complaints compare_check_from_setup(const std::string& text, Tally& tally) {
  std::string book = text;
  const Model model = load_with_legal_setups(book);
  if (model.book.setups.empty()) return {};
  const typed::NamedSetup& setup = model.book.setups.front();
  const Truth truth = find_truth(model.book, state_budget, &setup);
  Json report;
  try {
    report = report_of("check", {book}, {"--setup", setup.name});
  } catch (const NoReport& failure) {
    if (std::string(failure.what()).find("does not meet the assumptions") == std::string::npos) throw;
    return {};
  }
  Ids given = finding_ids(report);
  std::erase_if(given, [](const std::string& id) { return is_about(id, "asymmetry"); });
  // A play is left out if one of its assumptions meets a fault.
  const bool whole = !truth.has_fault || report.at("notices").dump().find("left out") == std::string::npos;
  Complaints out;
  compare_ids("`check --setup`", given, whole ? truth.some_run : Ids(), united(truth.some_run, truth.debatable), out);
  ++tally["checks from one set-up"];
  tally["findings from one set-up"] += given.size();
  return out;
}

}  // namespace ruleproof::oracle
