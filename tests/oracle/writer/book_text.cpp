#include "tests/oracle/writer/book_text.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "model/base/words.h"

namespace ruleproof::oracle {

Text text(std::initializer_list<Text> parts) { return joined(parts, ""); }

Texts lines_of(const Text& book) {
  Texts lines;
  std::istringstream in(book);
  for (Text line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::size_t closing_line(const Texts& lines, std::size_t first) {
  std::ptrdiff_t open = lines[first].starts_with('}') ? 1 : 0;
  for (std::size_t i = first; i < lines.size(); ++i) {
    open += std::count(lines[i].begin(), lines[i].end(), '{') - std::count(lines[i].begin(), lines[i].end(), '}');
    if (open <= 0) return i;
  }
  return first;
}

Texts declarations_of(const Text& book) {
  const Texts lines = lines_of(book);
  Texts declarations;
  for (std::size_t line = 0; line < lines.size();) {
    Text& declaration = declarations.emplace_back();
    for (const std::size_t last = closing_line(lines, line); line <= last; ++line) declaration += lines[line] + "\n";
  }
  return declarations;
}

Text with_words(const Text& book, const std::function<Text(const Text&)>& replace) {
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '#'; };
  Text result;
  for (auto at = book.begin(); at != book.end();) {
    const auto end = std::find_if_not(at, book.end(), in_word);
    result += end == at ? Text(1, *at) : replace(Text(at, end));
    at = std::max(end, at + 1);
  }
  return result;
}

Text either(const Text& first, const Text& second) {
  return first == second ? first : text({"<<", first, "|", second, ">>"});
}

Text edition(const Text& both, int which) {
  Text result;
  int inside = which;
  for (std::size_t at = 0; at < both.size(); ++at) {
    const bool opens = both.compare(at, 2, "<<") == 0;
    if (opens || both.compare(at, 2, ">>") == 0) {
      inside = opens ? 0 : which;
      ++at;
    } else if (both[at] == '|') {
      inside = 1;
    } else if (inside == which) {
      result += both[at];
    }
  }
  return result;
}

}  // namespace ruleproof::oracle
