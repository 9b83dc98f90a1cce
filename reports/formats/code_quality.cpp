// GitLab's code-quality report, which lists findings in a merge request.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "platform/paths.h"
#include "reports/formats/formats.h"
#include "reports/formats/json_text.h"

namespace ruleproof {
namespace {

// GitLab tells entries apart by their fingerprints alone.
Json quality_entry(std::string_view check, const std::string& fingerprint, std::string_view severity,
                   const std::string& description, const Location& place) {
  return {{"check_name", check},
          {"description", description},
          {"fingerprint", fingerprint},
          {"severity", severity},
          {"location", {{"path", path_for_hosts(place.file)}, {"lines", {{"begin", std::max(place.line, 1)}}}}}};
}

}  // namespace

std::string render_code_quality(const Result& result) {
  Json entries = Json::array();
  for (const Diagnostic& mistake : result.mistakes) {
    entries.push_back(quality_entry(mistake_id, place_text(mistake.location) + ":" + mistake.message, "blocker",
                                    mistake.message, mistake.location));
  }
  for (const Finding& finding : result.findings) {
    if (finding.known) continue;
    const char* severity = finding.level() == Level::error     ? "major"
                           : finding.level() == Level::warning ? "minor"
                                                               : "info";
    entries.push_back(quality_entry(info(finding.kind).name, path_for_hosts(finding.book) + ":" + finding.full_name(),
                                    severity, finding.plain_message() + " [" + finding.id + "]",
                                    finding.location.file.empty() ? Location{finding.book} : finding.location));
  }
  return json_text(entries);
}

}  // namespace ruleproof
