#include "model/source/source.h"

#include <algorithm>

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

Location Sources::locate(Span span) const {
  stop_point();
  if (!span.file) return {};
  const SourceFile& file = files[span.file];
  const auto [line, column] = line_and_column(file, span.begin);
  const auto [end_line, end_column] = line_and_column(file, span.end);
  return {file.path, line, column, end_line, end_column};
}

std::string Sources::quote(Span span) const {
  if (!span.file) return "";
  const std::string_view code = std::string_view(files[span.file].code).substr(span.begin, span.end - span.begin);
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
