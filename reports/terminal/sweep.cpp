// The odds at each point of a sweep: one table for one axis, and for two a grid for each figure.
#include "model/base/words.h"
#include "reports/terminal/paint.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"
#include "reports/text/sweep_figures.h"

namespace ruleproof {
namespace {

TextTable sweep_rows(const SweepAxis& axis, const std::vector<SweepFigure>& figures) {
  TextTable table{{axis.name}};
  for (const std::string& value : axis.values) table.push_back({value});
  for (const SweepFigure& figure : figures) {
    table[0].push_back(figure.name);
    for (std::size_t point = 0; point < axis.values.size(); ++point) table[point + 1].push_back(figure.text(point));
  }
  return table;
}

TextTable sweep_grid(const SweepAxis& down, const SweepAxis& across, const SweepFigure& figure) {
  TextTable table{{down.name + " \\ " + across.name}};
  table[0].insert(table[0].end(), across.values.begin(), across.values.end());
  std::size_t point = 0;
  for (const std::string& value : down.values) {
    table.push_back({value});
    while (table.back().size() <= across.values.size()) table.back().push_back(figure.text(point++));
  }
  return table;
}

}  // namespace

std::string render_terminal(const OddsSweep& sweep, const TerminalStyle& style) {
  std::vector<std::string> names;
  names.reserve(sweep.axes.size());
  for (const SweepAxis& axis : sweep.axes) names.push_back(axis.name);
  std::string text =
      wrapped("Odds of " + first_odds(sweep).play + " in " + sweep.book + ", by " + listed(names), style.width, 0, 2);
  const std::vector<SweepFigure> figures = figures_of(sweep);
  if (sweep.axes.size() == 1) text += '\n' + table_text(sweep_rows(sweep.axes[0], figures), 2);
  for (std::size_t figure = 0; sweep.axes.size() == 2 && figure < figures.size(); ++figure) {
    text += '\n' + painted(style, ink::bold, printable(figures[figure].name)) + '\n';
    text += table_text(sweep_grid(sweep.axes[0], sweep.axes[1], figures[figure]), 2);
  }
  std::string notes;
  for (const std::string& note : sweep_notes(sweep)) notes += wrapped(note, style.width);
  for (const std::string& warning : sweep_warnings(sweep)) notes += wrapped("Warning: " + warning, style.width, 0, 2);
  return notes.empty() ? text : text + '\n' + notes;
}

}  // namespace ruleproof
