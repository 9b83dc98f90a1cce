// Which paragraphs have a block. A paragraph is a run of lines of prose, and a list or table belongs to the paragraph
// that leads up to it with a colon.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/english/read_back.h"
#include "model/source/markdown.h"
#include "platform/stop.h"

namespace ruleproof::english {
namespace {

struct Paragraph {
  Span span;
  std::size_t words = 0;
  bool has_block = false;
};

std::size_t words_in(std::string_view line) {
  const Words words = split_at_spaces(line);
  return static_cast<std::size_t>(std::ranges::count_if(
      words, [](const std::string& word) { return word.find_first_not_of("|-:=*_>#\x01") != std::string::npos; }));
}

std::vector<Paragraph> paragraphs_of(const SourceFile& file, FileId id) {
  std::vector<Paragraph> paragraphs;
  const std::string_view prose = file.parts->prose.text;
  // Whether the last paragraph can still take a line, and a block.
  bool open = false;
  bool above = false;
  for (const std::uint32_t begin : file.line_starts) {
    stop_point();
    const auto end = static_cast<std::uint32_t>(std::min(prose.find('\n', begin), prose.size()));
    if (begin > end) break;
    const std::string_view line = prose.substr(begin, end - begin);
    const std::size_t words = words_in(line);
    if (std::string_view(file.code).substr(begin, end - begin).find_first_not_of(" \t") != std::string_view::npos) {
      if (above) paragraphs.back().has_block = true;
      open = above = false;
    } else if (line.starts_with('#')) {
      open = above = false;
    } else if (words > 0) {
      const bool led_up_to = above && prose[paragraphs.back().span.end - 1] == ':';
      const bool tabular = above && line.starts_with('|');
      if (!open && !led_up_to && !tabular) paragraphs.push_back({{id, begin, end}});
      paragraphs.back().span.end = end;
      paragraphs.back().words += words;
      open = above = true;
    } else {
      open = open && line.find_first_not_of(" \t\x01") != std::string_view::npos;
    }
  }
  return paragraphs;
}

// "3.2" for both "3.2" and "3.2(ii)".
std::set<std::string> cited_numbers(const typed::Book& book) {
  std::set<std::string> numbers;
  const auto add_all = [&](const auto&... lists) {
    const auto add = [&](const typed::Declared& declared) {
      numbers.insert({declared.citation, declared.citation.substr(0, declared.citation.find('('))});
    };
    (std::for_each(lists.begin(), lists.end(), add), ...);
  };
  add_all(book.routines, book.rules, book.rulings, book.defs, book.tables, book.properties, book.variables, book.enums);
  return numbers;
}

}  // namespace

ProseCover prose_cover(const Model& model) {
  ProseCover cover;
  const std::set<std::string> cited = cited_numbers(model.book);
  for (const FileId id : model.sources.files.ids()) {
    const SourceFile& file = model.sources.files[id];
    if (!file.parts) continue;
    for (const Paragraph& paragraph : paragraphs_of(file, id)) {
      const auto number = std::ranges::lower_bound(file.numbers, paragraph.span.begin, {}, &NumberedRule::offset);
      const bool is_cited =
          number != file.numbers.end() && number->offset < paragraph.span.end && cited.contains(number->number);
      ++cover.paragraphs;
      cover.words += paragraph.words;
      if (paragraph.has_block || is_cited) continue;
      cover.without_block.push_back(model.sources.locate(paragraph.span));
      cover.words_without_block += paragraph.words;
    }
  }
  if (cover.paragraphs == 0) return cover;
  const std::size_t bare = cover.without_block.size();
  // Neither end of the scale is reached by rounding.
  const std::size_t percent =
      bare == cover.paragraphs
          ? 100
          : std::clamp<std::size_t>((200 * cover.words_without_block / cover.words + 1) / 2, 1, 99);
  cover.english =
      bare == 0
          ? "Every paragraph of the prose has a block."
          : fmt::format("{} of the prose's {} {} no block: {}% of its words. What they say is not checked.",
                        with_commas(bare), counted(cover.paragraphs, "paragraph"), bare == 1 ? "has" : "have", percent);
  return cover;
}

}  // namespace ruleproof::english
