#include "model/source/source.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "platform/stop.h"

namespace ruleproof {
namespace {

std::pair<int, int> line_and_column(const SourceFile& file, std::uint32_t offset) {
  const auto after = std::upper_bound(file.line_starts.begin(), file.line_starts.end(), offset);
  const auto characters = std::count_if(file.text.begin() + after[-1], file.text.begin() + offset,
                                        [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
  return {static_cast<int>(after - file.line_starts.begin()), static_cast<int>(characters) + 1};
}

}  // namespace

bool SourceFile::is_struck_prose(std::size_t offset) const {
  return std::ranges::any_of(
      struck, [&](const Struck& old) { return old.paragraph.begin <= offset && offset < old.paragraph.end; });
}

bool SourceFile::is_in_grid(std::size_t offset) const {
  return std::ranges::any_of(grids,
                             [&](const auto& grid) { return grid.second.begin <= offset && offset < grid.second.end; });
}

std::vector<std::string> SourceFile::formal_lines() const {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view part) {
    std::istringstream stream{std::string(part)};
    for (std::string line; std::getline(stream, line);) {
      line.erase(line.find_last_not_of(' ') + 1);
      if (!line.empty()) lines.push_back(line);
    }
  };
  std::set<Span> in_order;
  for (const auto& grid : grids) in_order.insert(grid.second);
  std::size_t done = 0;
  for (const Span grid : in_order) {
    add(std::string_view(code).substr(done, grid.begin - done));
    if (markdown) add("```");
    add(std::string_view(text).substr(grid.begin, grid.end - grid.begin));
    if (markdown) add("```rules");
    done = grid.end;
  }
  add(std::string_view(code).substr(done));
  return lines;
}

Location Sources::locate(Span span) const {
  stop_point();
  if (!span.file) return {};
  const SourceFile& file = files[span.file];
  const auto [line, column] = line_and_column(file, span.begin);
  const auto [end_line, end_column] = line_and_column(file, span.end);
  return {file.path, line, column, end_line, end_column};
}

std::string Sources::file_and_line(Span span) const {
  const Location place = locate(span);
  return place.file + ":" + std::to_string(place.line);
}

std::string Sources::quote(Span span) const {
  if (!span.file) return "";
  const SourceFile& file = files[span.file];
  const std::string_view code =
      std::string_view(file.is_in_grid(span.begin) ? file.text : file.code).substr(span.begin, span.end - span.begin);
  std::string text;
  bool in_string = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"') in_string = !in_string;
    if (!in_string && code.substr(at, 2) == "//") at = std::min(code.find('\n', at), code.size());
    if (at < code.size() && code[at] != ' ' && code[at] != '\n' && code[at] != '\t') {
      text += code[at];
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
  }
  return text;
}

std::string Sources::number_above(Span span) const {
  if (!span.file) return "";
  const std::vector<NumberedRule>& numbers = files[span.file].numbers;
  const auto after = std::partition_point(numbers.begin(), numbers.end(),
                                          [&](const NumberedRule& rule) { return rule.offset <= span.begin; });
  return after == numbers.begin() ? "" : after[-1].number;
}

Diagnostic diagnose(const Sources& sources, Span span, std::string message) {
  Diagnostic diagnostic{sources.locate(span), std::move(message)};
  if (span.file) {
    const SourceFile& file = sources.files[span.file];
    const std::size_t start = file.line_starts[static_cast<std::size_t>(diagnostic.location.line - 1)];
    diagnostic.source_line = file.text.substr(start, file.text.find('\n', start) - start);
  }
  return diagnostic;
}

std::vector<std::uint32_t> find_line_starts(std::string_view text) {
  std::vector<std::uint32_t> starts{0};
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    starts.push_back(static_cast<std::uint32_t>(at + 1));
  }
  return starts;
}

}  // namespace ruleproof
