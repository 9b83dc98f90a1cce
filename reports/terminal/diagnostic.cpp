#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "reports/terminal/paint.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

// The bytes from the code point at one position to that at another, counted from 0.
std::string_view code_points(std::string_view line, std::size_t from, std::size_t to) {
  std::size_t begin = line.size();
  std::size_t position = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if ((static_cast<unsigned char>(line[at]) & 0xC0U) == 0x80U) continue;
    if (position == from) begin = at;
    if (position++ == to) return line.substr(begin, at - begin);
  }
  return line.substr(begin);
}

// A tab is shown as one space, so the caret needs only the width of what stands before it.
std::string excerpt(const Diagnostic& diagnostic, const TerminalStyle& style) {
  const Location& place = diagnostic.location;
  const std::string_view line = diagnostic.source_line;
  const std::string number = fmt::format("{:>5} | ", place.line);
  const std::size_t room = std::max<std::size_t>(style.width, 60) - number.size();
  const auto start = static_cast<std::size_t>(std::max(place.column, 1) - 1);

  std::size_t first = start > room ? start - room : 0;
  const auto lead = [&] { return (first > 0 ? "…" : "") + printable(code_points(line, first, start)); };
  if (display_width(printable(line)) > room) {
    while (display_width(lead()) > room * 2 / 3) ++first;
  }
  const std::size_t indent = display_width(lead());
  const std::size_t left = room - std::min(indent, room - 1);
  const std::string rest = clipped(code_points(line, start, start + 4 * room), left);

  std::size_t length = place.end_line > place.line ? room : 1;
  if (place.end_line == place.line && place.end_column > place.column) {
    length = static_cast<std::size_t>(place.end_column - place.column);
  }
  const std::size_t marked = std::min(display_width(printable(code_points(line, start, start + length))), left);
  const std::string caret = "^" + std::string(std::max<std::size_t>(marked, 1) - 1, '~');
  return number + lead() + rest + '\n' + right_aligned("| ", number.size()) + std::string(indent, ' ') +
         painted(style, ink::green, caret) + '\n';
}

}  // namespace

std::string render_diagnostic(const Diagnostic& diagnostic, const TerminalStyle& style) {
  const std::string place = diagnostic.location.file.empty() ? "ruleproof" : place_text(diagnostic.location);
  std::string text = painted(style, ink::bold, printable(place) + ":") + " " + painted(style, ink::red, "error:") +
                     " " + clipped(diagnostic.message, 2000) + '\n';
  if (diagnostic.location.line > 0 && !diagnostic.source_line.empty()) text += excerpt(diagnostic, style);
  for (const Diagnostic& note : diagnostic.notes) {
    text += painted(style, ink::bold, printable(place_text(note.location)) + ":") +
            " note: " + printable(note.message) + '\n' + excerpt(note, style);
  }
  return text;
}

}  // namespace ruleproof
