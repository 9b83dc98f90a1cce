#include "model/prose/label_reader.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

std::size_t past_any(std::string_view prose, std::size_t at, std::string_view set) {
  return std::min(prose.find_first_not_of(set, at), prose.size());
}

std::size_t past_spaces(std::string_view prose, std::size_t at) {
  while (at < prose.size() && character_at(prose, at).type == Class::space) at += character_at(prose, at).size;
  return at;
}

// Passes indentation, bullets, symbols, and the marks of headings, quotes, tables and emphasis.
std::size_t past_marks(std::string_view prose, std::size_t at, Label& label) {
  const std::size_t limit = std::min(prose.size(), at + (label.opens_line ? 200 : 6));
  bool indenting = label.opens_line;
  while (at < limit) {
    const Character character = character_at(prose, at);
    const std::string_view sign = prose.substr(at, character.size);
    // Word's second bullet is the letter o.
    const bool hollow_bullet = sign == "o" && label.opens_line && is_one_of(byte_at(prose, at + 1), " \t");
    if ((character.in_word() && !hollow_bullet) || among(sign, " ( [ \" ' “ ‘ $ € £ . , ; = × \x01 ")) break;
    if (character.type == Class::space && !label.opens_line) break;
    if (among(sign, " + - − ") && is_digit(byte_at(prose, at + character.size))) break;
    indenting = indenting && (character.type == Class::space || sign == ">");
    if (indenting && sign != "\f") label.form.indent += sign == "\t" ? 4 : 1;
    if (sign == "#") label.form.heading = std::min(label.form.heading + 1, guessed_level - 1);
    if (among(sign, " * _ ") && character_at(prose, at + 1).type != Class::space) label.form.bold = true;
    if (sign == "|") label.form.in_table = true;
    at += character.size;
  }
  return at;
}

std::size_t past_naming_word(std::string_view prose, std::size_t at, Form& form) {
  if (!is_upper(byte_at(prose, at))) return at;
  const Word word = word_after(prose, at);
  if (!names_a_part(word.text) && !among(word.text, " rule section chapter article case step phase ")) return at;
  form.word = word.text;
  return past_spaces(prose, word.end);
}

// Passes what closes the number, and tells whether the brackets match.
bool pass_closing_marks(std::string_view prose, std::size_t& at, Label& label) {
  at = past_any(prose, at, "*_\\");
  if (label.form.mark != 0) {
    if (byte_at(prose, at) == '.') ++at;
    if (byte_at(prose, at++) != (label.form.mark == '(' ? ')' : ']')) return false;
    // A wiki puts a question mark after what it takes for a link.
    at = past_any(prose, at, "*_?:");
    return true;
  }
  // Scanned text may have a space before the stop.
  if (prose.substr(at).starts_with(" . ")) ++at;
  if (is_one_of(byte_at(prose, at), ".):")) label.form.mark = prose[at++];
  if (label.form.mark == '.' && byte_at(prose, at) == ')') label.form.mark = prose[at++];
  at = past_any(prose, at, "*_");
  return true;
}

bool opens_with_measure(const Label& label) {
  const Word first = word_after(label.title, 0);
  if (!label.capital) return is_unit(first.text) && first.text != "\"";
  return looks_like_fraction(label.number) && (is_unit(first.text) || is_unit(word_after(label.title, first.end).text));
}

Standing standing_by_title(const Label& label) {
  const std::string_view title = label.title;
  const bool set_off = label.form.heading > 0 || label.form.bold;
  if (!is_full(label.number)) {
    const bool marked = label.form.mark != 0 && label.form.mark != ':';
    if (marked) return title.empty() && !set_off ? Standing::likely : Standing::rule;
    const bool named = set_off || !label.form.word.empty();
    return named && (label.capital || title.empty()) ? Standing::rule : Standing::mention;
  }
  if (label.form.heading > 0) return opens_with_measure(label) && !label.capital ? Standing::doubtful : Standing::rule;
  if (opens_with_measure(label)) return label.capital || set_off ? Standing::doubtful : Standing::mention;
  if (is_one_of(byte_at(title, 0), ".,;)]")) return Standing::mention;
  return label.capital && label.number[0].value > 0 ? Standing::rule : Standing::likely;
}

}  // namespace

std::optional<Label> read_label(std::string_view prose, std::size_t start, bool opens_line) {
  Label label{.start = start, .opens_line = opens_line};
  std::size_t at = past_naming_word(prose, past_marks(prose, start, label), label.form);
  if (is_one_of(byte_at(prose, at), "([")) {
    label.form.mark = prose[at];
    at = past_any(prose, at + 1, "*_");
  }
  std::optional<WrittenNumber> written = read_number(prose, at);
  if (!written) return std::nullopt;
  label.number = std::move(written->number);
  label.begin = at;
  label.end = at = written->end;
  const bool full = is_full(label.number);
  if (!full && label.number.size() > 1 && label.number[0].style != Style::arabic) return std::nullopt;
  const bool link = label.form.mark == '[' && prose.substr(at, 200).find("](") != std::string_view::npos &&
                    prose.substr(at, 200).find("](") == prose.substr(at, 200).find(']');
  if (link) {
    label.standing = label.form.heading > 0 ? Standing::rule : Standing::mention;
    label.form.mark = 0;
  }
  if (label.form.in_table) label.standing = std::min(label.standing, Standing::likely);
  if (!pass_closing_marks(prose, at, label)) return std::nullopt;
  const Character next = character_at(prose, at);
  const bool unspaced_title = next.type == Class::capital && (full || label.number[0].style == Style::arabic);
  if (next.type != Class::space && !unspaced_title && !link) {
    const bool dash = next.code == U'—' || next.code == U'–' || next.code == '-';
    if (!dash || character_at(prose, at + next.size).type != Class::capital) label.standing = Standing::mention;
  }
  label.title = prose.substr(past_spaces(prose, std::min(at, prose.size())));
  // A table's rows need not begin with a bar.
  if (opens_line && label.title.starts_with('|')) {
    label.form.in_table = true;
    label.standing = std::min(label.standing, Standing::likely);
  }
  Word first = word_after(label.title, 0);
  for (int signs = 0; signs < 3 && among(first.text, " - – — : | [ ( \" “ ‘ ' « ¿ ¡ \x01 "); ++signs) {
    first = word_after(label.title, first.end);
  }
  label.capital = !first.text.empty() && character_at(label.title, first.begin).type == Class::capital;
  label.standing = std::min(label.standing, standing_by_title(label));
  if (label.standing == Standing::mention && !full && label.number[0].style != Style::arabic) return std::nullopt;
  return label;
}

}  // namespace ruleproof::text
