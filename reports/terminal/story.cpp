#include "reports/terminal/story.h"

#include <algorithm>

#include "reports/terminal/paint.h"
#include "reports/terminal/piles.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string_view event_ink(Event::Type type) {
  switch (type) {
    case Event::Type::finding: return ink::red;
    case Event::Type::ruling: return ink::faint;
    case Event::Type::step:
    case Event::Type::end: return ink::bold;
    default: return "";
  }
}

std::string unit_table(std::span<const Counter> units, const TerminalStyle& style) {
  std::vector<std::vector<std::string>> rows{{printable(units.front().type)}};
  for (const NamedValue& field : units.front().fields) rows.front().push_back(printable(field.plain_name()));
  std::vector<std::size_t> widths;
  for (const Counter& unit : units) {
    rows.push_back({printable("#" + std::to_string(unit.number) + (unit.english.empty() ? "" : " " + unit.english))});
    for (const NamedValue& field : unit.fields) rows.back().push_back(printable(field.plain_value()));
  }
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += "  " + (i + 1 < row.size() ? padded(row[i], widths[i]) : row[i]);
    text += (text.empty() ? painted(style, ink::bold, line) : line) + "\n";
  }
  return text;
}

}  // namespace

std::string render_events(std::span<const Event> events, const TerminalStyle& style) {
  constexpr std::size_t deepest = 8;
  std::string text;
  for (const Event& event : events) {
    const bool heading = event.type == Event::Type::step && !event.within.empty();
    const std::size_t depth = std::min(event.within.size() - (heading ? 1 : 0), deepest);
    const bool cited = !event.citation.empty() && (heading || event.type == Event::Type::finding) &&
                       event.plain().find(event.citation) == std::string::npos;
    std::string lines =
        wrapped(cited ? event.plain() + " (" + event.citation + ")" : event.plain(), style.width, 2 * depth, 2);
    if (lines.empty()) continue;
    lines.pop_back();
    const std::string_view colour = event_ink(event.type);
    text += (colour.empty() ? lines : painted(style, colour, lines)) + "\n";
  }
  return text;
}

std::string render_board(const Board& board, const TerminalStyle& style) {
  std::vector<Counter> units = board.units;
  std::stable_sort(units.begin(), units.end(), [](const Counter& a, const Counter& b) { return a.type < b.type; });
  std::string text;
  for (auto first = units.begin(); first != units.end();) {
    const auto last = std::find_if(first, units.end(), [&](const Counter& unit) { return unit.type != first->type; });
    text += unit_table({first, last}, style);
    first = last;
  }
  text += render_piles(board.piles, style);
  std::string line;
  for (const NamedValue& variable : board.variables) {
    const std::string item = "  " + printable(variable.plain_name() + ": " + variable.plain_value());
    if (!line.empty() && display_width(line + item) + 1 > style.width) text += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + item;
  }
  return line.empty() ? text : text + line + "\n";
}

}  // namespace ruleproof
