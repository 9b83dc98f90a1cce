// GitHub's workflow commands, which put a note on a line of a pull request and need no code scanning.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/base/words.h"
#include "platform/paths.h"
#include "reports/formats/formats.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

// Of each level, from one step of a job.
constexpr std::size_t most_annotations_shown = 10;

std::string command_escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char byte : printable_lines(text)) {
    safe += special.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", int{byte});
  }
  return safe;
}

std::string_view command_for(Level level) { return level < Level::warning ? "notice" : level_name(level); }

std::string annotation(Level level, const Location& place, std::string_view title, const std::string& text) {
  constexpr std::string_view in_property = "%\n:,";
  return fmt::format("::{} file={},line={},title={}::{}\n", command_for(level),
                     command_escaped(path_for_hosts(place.file), in_property), std::max(place.line, 1),
                     command_escaped(title, in_property), command_escaped(text, "%\n"));
}

}  // namespace

std::string render_annotations(const Result& result) {
  std::string text;
  std::map<Level, std::size_t> counts{{Level::error, result.mistakes.size()}};
  for (const Diagnostic& mistake : result.mistakes)
    text += annotation(Level::error, mistake.location, mistake_id, mistake.message);
  for (const Finding& finding : result.findings) {
    if (finding.known) continue;
    ++counts[std::max(finding.level(), Level::note)];
    const Location place = finding.location.file.empty() ? Location{finding.book} : finding.location;
    text += annotation(finding.level(), place, finding.id, finding_text(finding));
  }
  // This comes first, or it would be among those that are not shown.
  for (const auto& [level, count] : counts) {
    if (count <= most_annotations_shown) continue;
    text.insert(
        0, fmt::format("::{} title=Ruleproof::There are {}, and GitHub shows only {} annotations of a level. The log "
                       "and the reports have the {} more.\n",
                       command_for(level), counted(count, std::string(level_name(level))), most_annotations_shown,
                       with_commas(count + 1 - most_annotations_shown)));
  }
  return text;
}

}  // namespace ruleproof
