// GitHub's workflow commands, which put a note on a line of a pull request and need no code scanning.
#include <fmt/core.h>

#include <algorithm>

#include "platform/paths.h"
#include "reports/formats/formats.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string command_escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char byte : printable_lines(text)) {
    safe += special.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", int{byte});
  }
  return safe;
}

}  // namespace

std::string render_annotations(const Result& result) {
  constexpr std::string_view in_property = "%\n:,";
  std::string text;
  for (const Finding& finding : result.findings) {
    if (finding.known) continue;
    const std::string& file = finding.location.file.empty() ? finding.book : finding.location.file;
    const std::string from_root = repository_path(file);
    text += fmt::format(
        "::{} file={},line={},title={}::{}\n", finding.level() == Level::note ? "notice" : level_name(finding.level()),
        command_escaped(from_root.empty() ? file : from_root, in_property), std::max(finding.location.line, 1),
        command_escaped(finding.id, in_property), command_escaped(finding_text(finding), "%\n"));
  }
  return text;
}

}  // namespace ruleproof
