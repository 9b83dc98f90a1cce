#include "reports/terminal/read_back.h"

#include <algorithm>

#include "model/base/words.h"
#include "platform/stop.h"
#include "reports/terminal/paint.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"

namespace ruleproof {

std::string render_read_back(const BookView& book, const TerminalStyle& style) {
  constexpr int deepest = 12;
  std::string text;
  for (const ReadBack& block : book.read_backs) {
    text += painted(style, ink::bold, printable(place_text(block.location)) + ":") + '\n';
    for (const ReadBack::Line& line : block.lines) {
      stop_point();
      const std::string guess = line.assumed.empty() ? "" : " (Assumed: " + line.assumed + ".)";
      text +=
          wrapped(line.text + guess, style.width, 2 * static_cast<std::size_t>(std::min(line.depth, deepest) + 1), 4);
    }
    text += '\n';
  }
  if (!book.prose_cover.english.empty()) text += wrapped(book.prose_cover.english, style.width, 0, 2);
  std::vector<std::pair<std::string, std::vector<std::string>>> files;
  for (const Location& paragraph : book.prose_cover.without_block) {
    if (files.empty() || files.back().first != paragraph.file) files.push_back({paragraph.file, {}});
    files.back().second.push_back(std::to_string(paragraph.line));
  }
  for (const auto& [file, lines] : files)
    text += wrapped(file + (lines.size() == 1 ? ", at line " : ", at lines ") + listed(lines), style.width, 2, 2);
  return text;
}

}  // namespace ruleproof
