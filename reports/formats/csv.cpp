// The odds as a table for a spreadsheet: a header, and a row for each point.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "import/decode.h"
#include "model/base/words.h"
#include "reports/formats/formats.h"
#include "reports/text/plain_text.h"
#include "reports/text/sweep_figures.h"

namespace ruleproof {
namespace {

// As a formula, an error, a number or a date: `=a`, `#1`, `0503`, `mar1`.
bool would_be_misread(const std::string& text) {
  if (text.empty()) return false;
  if (std::string_view("=+-@#'0123456789").find(text[0]) != std::string_view::npos) return true;
  const std::size_t digit = text.find_first_of("0123456789");
  if (digit == std::string::npos || digit < 3) return false;
  std::string start = " " + text.substr(0, digit);
  for (char& letter : start) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  constexpr std::string_view months =
      " january february march april may june july august september october november december";
  return months.find(start) != std::string_view::npos;
}

std::string text_cell(const std::string& raw) {
  std::string text = (would_be_misread(raw) ? "'" : "") + printable(raw);
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string number_cell(double number) { return std::isinf(number) ? "infinity" : fmt::format("{:.10g}", number); }

}  // namespace

std::string render_csv(const OddsSweep& sweep) {
  const std::size_t points = sweep.points.size();
  std::vector<std::vector<std::string>> rows(points + 1);
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    rows[0].push_back(text_cell(sweep.axes[axis].name));
    for (std::size_t point = 0; point < points; ++point) {
      const std::string& value = sweep.points[point].at[axis];
      rows[point + 1].push_back(sweep.axes[axis].is_number ? value : text_cell(value));
    }
  }
  for (const SweepFigure& figure : figures_of(sweep)) {
    const auto add_column = [&](const char* suffix, double Bounds::*end) {
      rows[0].push_back(text_cell(figure.name + suffix));
      for (std::size_t point = 0; point < points; ++point) {
        const std::optional<Bounds>& value = figure.values[point];
        rows[point + 1].push_back(value ? number_cell((*value).*end) : "");
      }
    };
    if (figure.has_ranges()) add_column(" min", &Bounds::min);
    add_column(figure.has_ranges() ? " max" : "", &Bounds::max);
  }
  // By this name a later run knows the file for one that it may replace.
  rows[0].emplace_back("ruleproof_warning");
  for (std::size_t index = 0; index < points; ++index) {
    const SweepPoint& point = sweep.points[index];
    rows[index + 1].push_back(text_cell(point.odds ? joined(point.odds->warnings, " ") : point.problem));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) text += joined(row, ",") + '\n';
  // Without the mark, Excel takes UTF-8 for the machine's own code page.
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? text : std::string(utf8_mark) + text;
}

}  // namespace ruleproof
