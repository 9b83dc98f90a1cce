#include "workbench/editing/meaning.h"

#include <algorithm>

#include "model/base/words.h"
#include "model/english/read_back.h"
#include "workbench/editing/names.h"

namespace ruleproof {
namespace {

constexpr std::size_t most_lines_shown = 20;

std::string read_back_of(const Model& model, Span whole) {
  const Location place = model.sources.locate(whole);
  std::vector<std::string> lines;
  for (const ReadBack& block : read_backs_of(model)) {
    for (const ReadBack::Line& line : block.lines) {
      const std::pair at(line.location.line, line.location.column);
      if (line.location.file == place.file && std::pair(place.line, place.column) <= at &&
          at < std::pair(place.end_line, place.end_column))
        lines.push_back(std::string(2 * static_cast<std::size_t>(line.depth), ' ') + line.text);
    }
  }
  if (lines.size() > most_lines_shown) {
    lines.resize(most_lines_shown);
    lines.emplace_back("…");
  }
  return joined(lines, "\n");
}

}  // namespace

std::vector<ReadBack> read_backs_of(const Model& model) { return english::read_back(english::Names(model)); }

std::string meaning_at(const Draft& draft, Span point) {
  const Span declared = declaration_of(draft, point);
  std::vector<Declaration> all = declarations_in(draft);
  std::erase_if(all, [&](const Declaration& one) { return !holds(one.whole, declared.file ? declared : point); });
  if (all.empty()) return "";
  // A value or a field may have no sentence of its own.
  std::string text;
  for (auto one = all.rbegin(); one != all.rend() && text.empty() && draft.mistakes.empty(); ++one)
    text = read_back_of(draft.model, one->whole);
  if (text.empty()) text = all.back().word + " " + all.back().name;
  const Span above = paragraph_above(draft.model.sources, all.back().whole);
  if (above.begin == above.end) return text;
  return text + "\n\n" + draft.model.sources.files[above.file].text.substr(above.begin, above.end - above.begin - 1);
}

}  // namespace ruleproof
