#include "reports/html/read_back.h"

#include <algorithm>
#include <optional>

#include "model/base/words.h"

namespace ruleproof::html {

Html read_back(const std::vector<const ReadBack::Line*>& lines) {
  constexpr std::size_t most_shown = 24;
  Html all;
  // The depth of each list that is open.
  std::vector<int> open;
  for (const ReadBack::Line* line : lines) {
    for (; open.size() > 1 && open.back() > line->depth; open.pop_back()) all += markup("</ul>");
    if (open.empty() || open.back() < line->depth) {
      all += markup("<ul>");
      open.push_back(line->depth);
    }
    all += markup("<li>{}{}", phrase(line->text),
                  around(R"( <span class="use question">a guess: {}</span>)", line->assumed));
  }
  for (; !open.empty(); open.pop_back()) all += markup("</ul>");
  if (lines.size() <= most_shown) return all;
  return markup("<details><summary>What its block says, in {}</summary>{}</details>", counted(lines.size(), "line"),
                all);
}

Html read_back_at(const BookView& book, const Location& location) {
  std::vector<const ReadBack::Line*> lines;
  for (const ReadBack& block : book.read_backs) {
    if (block.location.file != location.file) continue;
    const ReadBack::Line* head = nullptr;
    for (const ReadBack::Line& line : block.lines) {
      if (head != nullptr && line.depth <= head->depth) head = nullptr;
      if (head == nullptr && location.line <= line.location.line &&
          line.location.line <= std::max(location.line, location.end_line))
        head = &line;
      if (head != nullptr) lines.push_back(&line);
    }
  }
  return read_back(lines);
}

}  // namespace ruleproof::html
