// Composing never reaches over a line end, so each line can be done by itself, and within a line a longer beginning
// never gives a shorter text. An offset is therefore found by bisection, and at once where the line is unchanged.
#include "workbench/layout/text_map.h"

#include <algorithm>
#include <ranges>

#include "import/characters.h"
#include "import/decode.h"

namespace ruleproof {
namespace {

// The position of the last start that is not after `at`.
std::size_t piece_at(const std::vector<std::size_t>& starts, std::size_t at) {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, at) - starts.begin()) - 1;
}

std::size_t utf16_units(const text::Character& character) { return character.code > 0xFFFF ? 2 : 1; }

}  // namespace

TextMap::TextMap(std::string written) : written_(std::move(written)) {
  for (std::size_t at = 0; at < written_.size(); ++at) {
    const bool feed = written_[at] == '\n';
    if (feed || (written_[at] == '\r' && written_[at + 1] != '\n')) written_lines_.push_back(at + 1);
    if (!feed && at + 1 < written_.size()) continue;
    text_ += normalised(std::string_view(written_).substr(written_cuts_.back(), at + 1 - written_cuts_.back()));
    written_cuts_.push_back(at + 1);
    text_cuts_.push_back(text_.size());
  }
  for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
    text_lines_.push_back(at + 1);
}

std::size_t TextMap::to_written(std::size_t offset) const {
  if (offset >= text_.size()) return written_.size();
  const std::size_t piece = piece_at(text_cuts_, offset);
  const std::size_t wanted = offset - text_cuts_[piece];
  const std::string_view line =
      std::string_view(written_).substr(written_cuts_[piece], written_cuts_[piece + 1] - written_cuts_[piece]);
  const auto fits = [&](std::size_t end) { return normalised(line.substr(0, end)).size() <= wanted; };
  const bool unchanged = text_.compare(text_cuts_[piece], wanted, line.substr(0, wanted)) == 0;
  if (unchanged && wanted < line.size() && text::is_ascii(line[wanted]) && line[wanted] != '\n')
    return written_cuts_[piece] + wanted;
  // The last place that fits, so that a letter keeps its accents.
  std::vector<std::size_t> ends{0};
  while (ends.back() < line.size()) ends.push_back(ends.back() + text::character_at(line, ends.back()).size);
  return written_cuts_[piece] + std::ranges::partition_point(ends, fits)[-1];
}

std::size_t TextMap::from_written(std::size_t at) const {
  const std::size_t piece = piece_at(written_cuts_, at);
  const std::size_t length =
      normalised(std::string_view(written_).substr(written_cuts_[piece], at - written_cuts_[piece])).size();
  return std::min(text_cuts_[piece] + length, text_.size());
}

std::size_t TextMap::offset_of(int line, int column) const {
  if (line < 1) return 0;
  if (static_cast<std::size_t>(line) > text_lines_.size()) return text_.size();
  std::size_t at = text_lines_[static_cast<std::size_t>(line) - 1];
  for (; column > 1 && at < text_.size() && text_[at] != '\n'; --column) at += text::character_at(text_, at).size;
  return at;
}

std::size_t TextMap::offset_of(EditorPlace place) const { return from_written(written_offset(place)); }

std::size_t TextMap::written_offset(EditorPlace place) const {
  if (place.line >= written_lines_.size()) return written_.size();
  std::size_t at = written_lines_[place.line];
  for (std::size_t units = 0;
       units < place.character && at < written_.size() && written_[at] != '\n' && written_[at] != '\r';) {
    const text::Character character = text::character_at(written_, at);
    units += utf16_units(character);
    at += character.size;
  }
  return at;
}

EditorPlace TextMap::place_of(std::size_t offset) const {
  const std::size_t end = to_written(offset);
  EditorPlace place{.line = piece_at(written_lines_, end)};
  for (std::size_t at = written_lines_[place.line]; at < end;) {
    const text::Character character = text::character_at(written_, at);
    place.character += utf16_units(character);
    at += character.size;
  }
  return place;
}

std::string TextMap::in_own_line_ends(std::string_view text) const {
  const std::size_t first = written_.find_first_of("\r\n");
  const char* own = first == std::string::npos || written_[first] == '\n' ? "\n"
                    : written_[first + 1] == '\n'                         ? "\r\n"
                                                                          : "\r";
  std::string result;
  for (const char byte : text) byte == '\n' ? result += own : result += byte;
  return result;
}

std::string TextMap::edited(std::vector<TextEdit> edits) const {
  std::ranges::stable_sort(edits, {}, &TextEdit::begin);
  std::string result;
  std::size_t done = 0;
  for (const TextEdit& edit : edits) {
    result.append(written_, done, to_written(edit.begin) - done).append(in_own_line_ends(edit.text));
    done = to_written(edit.end);
  }
  return result.append(written_, done);
}

}  // namespace ruleproof
