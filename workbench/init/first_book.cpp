#include "workbench/init/first_book.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "import/characters.h"
#include "model/prose/numbering.h"
#include "workbench/init/indents.h"
#include "workbench/init/sequence.h"

namespace ruleproof {
namespace {

constexpr std::string_view what_next =
    R"(// What to write next, running `ruleproof check` on this file after each change:
// 1. Declare what the game keeps track of, such as `var supply: 0..6 = 3`.
// 2. Fill in one step, such as `roll die = d6  if die > supply { stop }`.
// 3. Say what must hold, such as `always fed: supply > 0`, and let the checker try to break it.
)";

// Up to three words of a title that can be part of a name.
std::string name_from_title(std::string_view title) {
  std::string name;
  int words = 0;
  title = title.substr(0, std::min({title.find(". "), title.find(':'), std::size_t{120}}));
  for (text::Word word = text::word_after(title, 0); words < 3 && !word.text.empty();
       word = text::word_after(title, word.end)) {
    bool letters = word.text.size() > 1 && word.text.size() <= 30;
    for (std::size_t at = 0; at < word.text.size(); at += text::character_at(word.text, at).size) {
      const text::Character character = text::character_at(word.text, at);
      letters = letters && (character.type == text::Class::capital ||
                            (character.type == text::Class::small && character.code < 0x600));
    }
    if (!letters ||
        text::among(word.text, "  the as also an of in on at to by for and or is are may must can his her their its "))
      continue;
    name += (words++ == 0 ? "" : "_") + word.text;
  }
  return name;
}

// In plain text nothing is markup, so what would open a fence or a block of HTML is escaped.
void append_plain(std::string& book, std::string_view prose) {
  bool opening = true;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    const std::string_view rest = prose.substr(at);
    const bool tag =
        rest[0] == '<' && (text::is_letter(text::byte_at(rest, 1)) || text::is_one_of(text::byte_at(rest, 1), "/!?"));
    if (rest.starts_with("```") || rest.starts_with("~~~") || rest.starts_with("<!--") || (tag && opening))
      book += '\\';
    // Control characters mean nothing in prose, and could mean something to a terminal.
    book += static_cast<unsigned char>(rest[0]) < ' ' && !text::is_one_of(rest[0], "\t\n\f") ? ' ' : rest[0];
    opening = rest[0] == '\n' || (opening && !text::is_letter(rest[0]));
  }
}

class FirstBookWriter {
 public:
  FirstBookWriter(const SourceFile& file, const text::Numbering& numbering)
      : file_(file),
        numbering_(numbering),
        rules_(numbering.rules),
        steps_(find_steps(file.parts->prose.text, numbering)),
        children_(rules_.size() + 1),
        names_(rules_.size()) {
    std::unordered_map<std::string, int> uses{{"game", 1}};
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      if (!steps_[index]) continue;
      std::optional<std::size_t> phase = rules_[index].parent;
      while (phase && !steps_[*phase]) phase = rules_[*phase].parent;
      children_[phase.value_or(rules_.size())].push_back(index);
      std::string name = name_from_title(label(index).title);
      const bool has_meaning =
          text::among(name,
                      " not implies if then else where when true false none any all some sum count min max abs mod"
                      " old int bool outside pass main div_up div_down otherwise ");
      if (name.empty() || has_meaning || uses.contains(name)) {
        std::string number = text::case_folded(key_of(rules_[index].number));
        std::replace(number.begin(), number.end(), '.', '_');
        name += (name.empty() ? "rule_" : "_") + number;
      }
      for (const std::string stem = name; uses.contains(name);) name = fmt::format("{}_again_{}", stem, uses[stem]++);
      uses[name] = 1;
      names_[index] = std::move(name);
    }
  }

  std::string write() {
    std::string code;
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      // In a text with no line breaks, each rule needs a line of its own.
      if (!label(index).opens_line && !in_table_row(label(index).start)) {
        copy_prose(label(index).start);
        end_paragraph();
      }
      if (steps_[index]) {
        code += declaration(children_[index].empty() ? "step" : "phase",
                            fmt::format("{} \"{}\"", names_[index], spelled(rules_[index].number)), index);
      }
      // A block between the rows of a table would end the table.
      const std::size_t end = end_of_text(index);
      if (code.empty() || (end < file_.text.size() && in_table_row(end) && in_table_row(end - 1))) continue;
      copy_prose(end);
      add_block(code, list_indent(index));
      code.clear();
    }
    copy_prose(file_.text.size());
    std::string play = declaration("play", "game", rules_.size());
    if (children_.back().empty())
      play =
          "// No numbered sequence of play was found in the text, so name its steps yourself.\nplay game {\n  step "
          "turn { }\n}\n";
    add_block(std::string(what_next) + play, 0);
    book_.pop_back();
    return without_code_indents(book_);
  }

 private:
  const text::Label& label(std::size_t rule) const { return numbering_.layout.labels[rules_[rule].label]; }

  bool in_table_row(std::size_t at) const {
    const std::uint32_t line = std::ranges::upper_bound(file_.line_starts, at)[-1];
    return text::byte_at(file_.text, file_.text.find_first_not_of(" \t", line)) == '|';
  }

  std::string_view marks(std::size_t rule) const {
    return std::string_view(file_.text).substr(label(rule).start, label(rule).begin - label(rule).start);
  }

  // A block under an item of a Markdown list is indented, so that the list goes on after it.
  std::size_t list_indent(std::size_t rule) const {
    const text::Label& item = label(rule);
    if (!file_.markdown || !item.opens_line || is_full(item.number) || !text::trimmed(marks(rule)).empty()) return 0;
    // To Markdown, a lettered item is only a paragraph of the item above.
    const bool listed =
        item.number.size() == 1 && text::is_one_of(item.form.mark, ".)") && item.number[0].style == text::Style::arabic;
    return static_cast<std::size_t>(item.form.indent) + (listed ? item.end - item.begin + 2 : 0);
  }

  std::string declaration(std::string_view kind, std::string_view name, std::size_t rule) const {
    std::string body;
    for (const std::size_t child : children_[rule]) body += fmt::format("\n  do {}", names_[child]);
    return fmt::format("{} {} {{{}{}}}\n", kind, name, body, body.empty() ? " " : "\n");
  }

  // A rule's text ends at the next rule, or at a heading before that.
  std::size_t end_of_text(std::size_t rule) const {
    const std::size_t next = rule + 1 < rules_.size() ? label(rule + 1).start : file_.text.size();
    const std::vector<text::Heading>& headings = numbering_.layout.headings;
    auto heading = std::partition_point(headings.begin(), headings.end(),
                                        [&](const text::Heading& other) { return other.offset <= label(rule).begin; });
    return heading == headings.end() ? next : std::min(next, heading->offset);
  }

  void copy_prose(std::size_t end) {
    const std::string_view prose = std::string_view(file_.text).substr(copied_, end - copied_);
    if (file_.markdown) {
      book_ += prose;
    } else {
      append_plain(book_, prose);
    }
    copied_ = end;
  }

  void end_paragraph() {
    while (!book_.ends_with("\n\n")) book_ += '\n';
  }

  void add_block(const std::string& code, std::size_t indent) {
    end_paragraph();
    const std::string block = "```rules\n" + code + "```\n";
    for (std::size_t at = 0; at < block.size(); at = text::line_end(block, at) + 1) {
      book_.append(indent, ' ').append(block, at, text::line_end(block, at) + 1 - at);
    }
    book_ += '\n';
  }

  const SourceFile& file_;
  const text::Numbering& numbering_;
  const std::vector<text::Rule>& rules_;
  const std::vector<bool> steps_;
  // For each rule, and last for the play.
  std::vector<std::vector<std::size_t>> children_;
  std::vector<std::string> names_;
  std::string book_;
  std::size_t copied_ = 0;
};

}  // namespace

std::string first_book(const Document& document) {
  const SourceFile& file = document.file;
  const text::TextParts& parts = *file.parts;
  if (parts.rules_blocks > 0) {
    throw InputError("this file has `rules` blocks, so it is a book already; run `ruleproof check` on it", file.path);
  }
  return FirstBookWriter(file, text::read_numbering(parts.prose)).write();
}

}  // namespace ruleproof
