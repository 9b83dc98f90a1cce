#include "model/prose/placed_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// Characters are counted ahead at every so many bytes.
constexpr std::size_t locator_stride = 1024;

}  // namespace

Locator::Locator(const SourceFile& file) : file_(file) {
  for (std::size_t at = 0; at <= file.text.size(); at += locator_stride) {
    characters_.push_back(at == 0 ? 0 : characters_.back() + count(at - locator_stride, at));
  }
}

Location Locator::locate(std::size_t begin, std::size_t size) const {
  begin = std::min(begin, file_.text.size());
  const auto after = std::upper_bound(file_.line_starts.begin(), file_.line_starts.end(), begin);
  const auto line = static_cast<int>(after - file_.line_starts.begin());
  const int column = characters_before(begin) - characters_before(after[-1]) + 1;
  const std::size_t room = std::string_view(file_.text).substr(begin, size).find('\n');
  return {file_.path, line, column, line, column + static_cast<int>(std::min({size, room, file_.text.size() - begin}))};
}

int Locator::count(std::size_t begin, std::size_t end) const {
  const std::string_view piece = std::string_view(file_.text).substr(begin, end - begin);
  return static_cast<int>(std::count_if(piece.begin(), piece.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

int Locator::characters_before(std::size_t at) const {
  return characters_[at / locator_stride] + count(at / locator_stride * locator_stride, at);
}

PlacedText::PlacedText(const SourceFile& source, const Document* whole)
    : file(source),
      document(whole),
      prose(source.parts->prose),
      numbering(read_numbering(prose)),
      locator(whole && !whole->origins.empty() ? whole->original : source) {
  for (std::size_t at = file.text.find('\f'); at != std::string::npos; at = file.text.find('\f', at + 1)) {
    page_ends.push_back(at);
  }
}

std::string PlacedText::number_at(std::size_t offset) const {
  const auto after = std::partition_point(numbering.rules.begin(), numbering.rules.end(),
                                          [&](const Rule& rule) { return label(rule.label).begin <= offset; });
  return after == numbering.rules.begin() ? "" : spelled(after[-1].number);
}

Location PlacedText::locate(std::size_t begin, std::size_t end) const {
  if (!document || document->origins.empty()) return locator.locate(begin, end - begin);
  const auto after = std::partition_point(document->origins.begin() + 1, document->origins.end(),
                                          [&](const Origin& origin) { return origin.offset <= begin; });
  return locator.locate(after[-1].original + begin - std::min<std::size_t>(begin, after[-1].offset), end - begin);
}

std::string PlacedText::words_from(std::size_t begin) const {
  constexpr std::size_t room = 70;
  std::string_view words = std::string_view(file.text).substr(begin, room + 1);
  words = words.substr(0, words.find_first_of("\n\f"));
  if (words.size() <= room) return std::string(trimmed(words));
  std::size_t end = words.rfind(' ') == std::string_view::npos ? room : words.rfind(' ');
  while (end > 0 && (words[end] & 0xC0) == 0x80) --end;
  return std::string(words.substr(0, end)) + " …";
}

std::string PlacedText::words_around(std::size_t at) const {
  std::size_t begin = at;
  for (std::size_t from = at; from > 0 && at - from < 45; --from) {
    if (is_one_of(file.text[from - 1], " \n\f")) begin = from;
    if (is_one_of(file.text[from - 1], "\n\f")) return words_from(begin);
  }
  return at < 45 ? words_from(0) : "… " + words_from(begin);
}

Related PlacedText::related(std::size_t index, std::string role) const {
  const Label& place = label(index);
  return {locate(place.begin, place.end), number_at(place.begin), std::move(role), words_from(place.start)};
}

Finding PlacedText::finding_at(Kind kind, const std::string& subject, std::size_t begin, std::size_t end) const {
  Finding finding{.id = fmt::format("{}:{}", info(kind).name, subject), .kind = kind, .subject = subject};
  finding.citation = number_at(begin);
  finding.location = locate(begin, end);
  finding.engine = Engine::lint;
  if (document && document->extracted) {
    const auto page = std::upper_bound(page_ends.begin(), page_ends.end(), begin) - page_ends.begin();
    const std::string where = page_ends.empty() ? "The text" : fmt::format("Page {}", page + 1);
    finding.notes.push_back(fmt::format("{} reads: {}", where, words_around(begin)));
  }
  return finding;
}

}  // namespace ruleproof::text
