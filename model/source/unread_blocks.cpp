#include "model/source/unread_blocks.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/characters.h"
#include "model/base/words.h"

namespace ruleproof::text {
namespace {

// Bounds the work on a line that is full of marks.
constexpr std::size_t longest_info = 80;

// The first word, without the braces and dots of attribute lists.
std::string language_of(std::string_view info) {
  const std::string folded = case_folded(trimmed(info, " \t{."));
  return folded.substr(0, folded.find_first_of(" \t,;:{}"));
}

bool resembles_rules(const std::string& word) {
  const bool slip = (word.starts_with('r') || word.ends_with("ules")) && !closest(word, {"rules"}).empty();
  return slip || word.find("rule") != std::string::npos;
}

// "rule rain: …", "var wet: …"
bool looks_like_declaration(std::string_view line) {
  const std::size_t space = line.find(' ');
  if (space == std::string_view::npos || !among(line.substr(0, space), " rule ruling var always never possible ")) {
    return false;
  }
  const std::string_view rest = trimmed(line.substr(space));
  const std::size_t name_end = std::min(rest.find_first_of(" :("), rest.size());
  return name_end > 0 && is_one_of(byte_at(trimmed(rest.substr(name_end)), 0), ":(\"");
}

// What keyboards and word processors make of backticks and tildes.
bool is_fence_mark(char32_t code) {
  return std::u32string_view(U"`~'´‘’｀～ˋ").find(code) != std::u32string_view::npos;
}

}  // namespace

bool names_rules(std::string_view info) {
  if (language_of(info) == "rules") return true;
  // Pandoc's attributes come in any order.
  return info.starts_with('{') && among(".rules", " " + case_folded(trimmed(info, "{} \t")) + " ");
}

std::string why_block_is_unread(std::string_view info, std::string_view first_line, bool among_rules) {
  const std::string language = language_of(info);
  first_line = trimmed(first_line);
  if (resembles_rules(language)) {
    return fmt::format(
        "this block was not read, as its fence says `{}`; write `rules` there, or `text` if it is only "
        "an illustration",
        language);
  }
  if (!language.empty() || !(case_folded(first_line) == "rules" || (among_rules && looks_like_declaration(first_line))))
    return "";
  return "this block was not read, as no word follows its fence; write `rules` on the fence's own line, or `text` if "
         "it "
         "is only an illustration";
}

std::string why_line_is_unread(std::string_view line) {
  if (line.find("ule") == std::string_view::npos && line.find("ULE") == std::string_view::npos) return "";
  const std::size_t opening = line.find_first_not_of(" \t>-*_+.)0123456789");
  for (std::size_t at = 0; at < line.size(); at += character_at(line, at).size) {
    const std::size_t begin = at;
    int marks = 0;
    for (; line.substr(at).starts_with('\\') || is_fence_mark(character_at(line, at).code);
         at += character_at(line, at).size) {
      marks += line[at] == '\\' ? 0 : 1;
    }
    // One mark opens a word of code or a quotation, and so may two in the middle of a line.
    if (marks < (begin == opening ? 2 : 3)) continue;
    const std::string_view rest = trimmed(line.substr(at, longest_info), " \t\\*_");
    const bool alone = rest.find_first_of(" \t`~'") == std::string_view::npos;
    const std::string language = language_of(rest);
    if (!among(language, " rules rule ") || !(alone || (begin == opening && marks >= 3))) continue;
    if (line.substr(begin, at - begin).find('\\') != std::string_view::npos) {
      return "this block was not read, as backslashes have made its fences plain text; take them out, inside the block "
             "too";
    }
    return "this block was not read, as its fence is none to Markdown; open it with three backticks and `rules`, on a "
           "line of their own";
  }
  return "";
}

}  // namespace ruleproof::text
