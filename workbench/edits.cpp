// A line of code is edited if the old edition has fewer lines with its text, so moving a rule or a file edits nothing.
// Each finding goes to the edit that is most closely tied to it. This is a guess at the cause, and changes no verdict.
#include "workbench/edits.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

namespace ruleproof {
namespace {

struct CodeLine {
  Location location;
  // Without its comment or any white space.
  std::string key;
  std::string_view code;
};

template <class Files>
std::vector<CodeLine> code_lines(const Files& files) {
  std::vector<CodeLine> lines;
  for (const SourceFile& file : files) {
    int number = 0;
    for (const std::uint32_t start : file.line_starts) {
      ++number;
      std::string_view code = std::string_view(file.code).substr(std::min<std::size_t>(start, file.code.size()));
      code = code.substr(0, code.find('\n'));
      code = code.substr(0, code.find("//"));
      code = code.substr(0, code.find_last_not_of(" \t") + 1);
      if (code.empty()) continue;
      std::string key(code);
      std::erase_if(key, [](char byte) { return byte == ' ' || byte == '\t'; });
      const auto characters = std::count_if(
          code.begin(), code.end(), [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
      const int column = static_cast<int>(code.find_first_not_of(" \t")) + 1;
      lines.push_back({{file.path, number, column, number, static_cast<int>(characters) + 1}, std::move(key), code});
    }
  }
  return lines;
}

// The lines of one edition that the other lacks. Where a text is repeated, a copy counts as kept if it follows the same
// line as in the other edition.
std::vector<CodeLine> lines_only_in(const std::vector<CodeLine>& these, const std::vector<CodeLine>& others) {
  const auto context = [](const std::vector<CodeLine>& lines, std::size_t at) {
    return (at > 0 ? lines[at - 1].key : "") + '\n' + lines[at].key;
  };
  std::map<std::string, int> spare;
  for (std::size_t at = 0; at < others.size(); ++at) {
    ++spare[others[at].key];
    ++spare[context(others, at)];
  }
  std::vector<std::size_t> unsure;
  for (std::size_t at = 0; at < these.size(); ++at) {
    if (spare[context(these, at)]-- > 0) {
      --spare[these[at].key];
    } else {
      unsure.push_back(at);
    }
  }
  std::vector<CodeLine> only;
  for (const std::size_t at : unsure) {
    if (spare[these[at].key]-- <= 0) only.push_back(these[at]);
  }
  return only;
}

bool mentions(std::string_view code, const std::string& name) {
  const auto in_name = [](char byte) {
    return byte == '_' || (byte & 0x80) != 0 || std::isalnum(static_cast<unsigned char>(byte)) != 0;
  };
  for (std::size_t at = code.find(name); !name.empty() && at != std::string_view::npos; at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !in_name(code[at - 1])) && (end == code.size() || !in_name(code[end]))) return true;
  }
  return false;
}

bool covers(const Location& place, const Location& line) {
  return place.file == line.file && place.line <= line.line && line.line <= std::max(place.line, place.end_line);
}

enum class Tie : std::uint8_t { own_line, related_line, names_subject, in_witness, none };

Tie tie_between(const Finding& finding, const CodeLine& edit) {
  const auto on_edit = [&](const auto& part) { return covers(part.location, edit.location); };
  if (on_edit(finding)) return Tie::own_line;
  if (std::any_of(finding.related.begin(), finding.related.end(), on_edit)) return Tie::related_line;
  if (mentions(edit.code, finding.subject)) return Tie::names_subject;
  const bool played =
      finding.witness && std::any_of(finding.witness->events.begin(), finding.witness->events.end(), on_edit);
  return played ? Tie::in_witness : Tie::none;
}

void point_at_edit(Finding& finding, const std::vector<CodeLine>& edits, const std::vector<CodeLine>& removed) {
  const auto rank = [&](const CodeLine& edit) {
    return std::tuple(tie_between(finding, edit), edit.location.file != finding.location.file,
                      std::abs(edit.location.line - finding.location.line));
  };
  const CodeLine& best =
      *std::min_element(edits.begin(), edits.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  const Tie tie = tie_between(finding, best);
  // Where a line on the subject was taken out, that is the likelier cause, and it has no place in the new edition.
  const auto names_subject = [&](const CodeLine& line) { return mentions(line.code, finding.subject); };
  if (tie == Tie::none && std::any_of(removed.begin(), removed.end(), names_subject)) return;
  if (tie != Tie::own_line && !finding.location.file.empty()) {
    finding.related.insert(finding.related.begin(), {finding.location, finding.citation, "where it shows"});
  }
  if (tie != Tie::own_line || finding.location.end_line > finding.location.line) finding.location = best.location;
}

}  // namespace

void point_at_edits(Result& result, const Sources& before) {
  if (result.books.empty()) return;
  const std::vector<CodeLine> old_lines = code_lines(before.files);
  const std::vector<CodeLine> new_lines = code_lines(result.books.front().files);
  const std::vector<CodeLine> edits = lines_only_in(new_lines, old_lines);
  const std::vector<CodeLine> removed = lines_only_in(old_lines, new_lines);
  for (Finding& finding : result.findings) {
    if (!edits.empty() && finding.engine != Engine::lint) point_at_edit(finding, edits, removed);
  }
}

}  // namespace ruleproof
