// `empty-section`: a heading is followed by one that is not under it, or by the end, with nothing between.
//
// Plain text marks no headings. There, a numbered title counts as one if most of its siblings have text under them.
#include <fmt/core.h>

#include <algorithm>

#include "platform/stop.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

// A longer heading says something itself.
constexpr std::size_t most_title_words = 6;
// So many empty headings in a row are a list that is set in large type.
constexpr std::size_t list_of_headings = 3;

struct Section {
  // Its title, and the end of its title's line.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string title;
  bool empty = false;
};

bool is_under(const text::Number& inner, const text::Number& outer) {
  return (key_of(inner) + ".").starts_with(key_of(without_end_zeros(outer)) + ".");
}

bool holds_nothing(const text::PlacedText& text, std::size_t begin, std::size_t end) {
  const auto between = [&](const std::string& whole) {
    return std::string_view(whole).substr(begin, std::max(begin, end) - begin);
  };
  const std::string_view words = text::trimmed(between(text.prose.text), " \t\n\f=-*_>[]().");
  if (words.size() > std::string_view("TODO").size() ||
      (!words.empty() && !text::among(text::case_folded(words), " tbd todo ")))
    return false;
  // A picture is blank in the prose, and a page's is not in the text at all.
  std::string_view source = between(text.file.text);
  if (text.document && !text.document->origins.empty()) {
    const SourceFile& page = text.document->original;
    const auto line = [&](std::size_t at) { return static_cast<std::size_t>(text.locate(at, at).line); };
    const std::size_t from = page.line_starts[line(begin - 1) - 1];
    const std::size_t to =
        end == text.file.text.size()
            ? page.text.size()
            : text::line_end(page.text, page.line_starts[line(text::line_end(text.file.text, end) - 1) - 1]);
    source = std::string_view(page.text).substr(from, std::max(from, to) - from);
  }
  return std::ranges::none_of(
      std::initializer_list<std::string_view>{"<img", "<svg", "<pre", "<video", "<iframe", "<object"},
      [&](std::string_view tag) { return source.find(tag) != std::string_view::npos; });
}

Section section_at(const text::PlacedText& text, std::size_t offset) {
  const std::string_view prose = text.prose.text;
  const std::size_t end = text::line_end(prose, offset);
  const std::string_view title = text::trimmed(prose.substr(offset, end - offset), " \t\f#>*_-");
  std::string plain(title);
  std::erase_if(plain, [](char byte) { return text::is_one_of(byte, "*\\\x01"); });
  return {static_cast<std::size_t>(title.data() - prose.data()), end, plain};
}

std::vector<Section> marked_sections(const text::PlacedText& text) {
  std::vector<text::Heading> headings = text.numbering.layout.headings;
  std::erase_if(headings, [&](const text::Heading& heading) {
    const std::string_view line =
        text::trimmed(std::string_view(text.prose.text).substr(heading.offset, text::guessed_level + 1));
    return heading.level == text::guessed_level || (line.starts_with('#') && line.find("# ") == std::string_view::npos);
  });
  std::map<std::size_t, const text::Number*> numbers;
  for (const text::Rule& rule : text.numbering.rules) {
    const text::Label& label = text.label(rule.label);
    if (label.form.heading > 0) numbers.emplace(text::line_begin(text.prose.text, label.begin), &rule.number);
  }
  std::vector<Section> sections;
  for (std::size_t index = 0; index < headings.size(); ++index) {
    stop_point();
    const text::Heading& heading = headings[index];
    const text::Heading* const next = index + 1 < headings.size() ? &headings[index + 1] : nullptr;
    Section& section = sections.emplace_back(section_at(text, heading.offset));
    const bool numbered = numbers.contains(heading.offset);
    const bool has_parts =
        next && (next->level > heading.level || (numbers.contains(next->offset) && numbered &&
                                                 is_under(*numbers[next->offset], *numbers[heading.offset])));
    // The first may be a title with its subtitle. The contents are often made by a program.
    section.empty = !has_parts && (index > 0 || numbered) && heading.topic != text::Topic::contents &&
                    heading.topic != text::Topic::history &&
                    holds_nothing(text, section.end, next ? next->offset : text.file.text.size());
  }
  return sections;
}

std::vector<Section> numbered_sections(const text::PlacedText& text) {
  const std::vector<text::Rule>& rules = text.numbering.rules;
  struct Family {
    std::size_t size = 0;
    std::size_t with_text = 0;
  };
  std::map<std::pair<std::optional<std::size_t>, std::size_t>, Family> families;
  std::vector<std::pair<Section, const Family*>> titled;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    stop_point();
    const text::Label& label = text.label(rules[index].label);
    Family& family = families[{rules[index].parent, without_end_zeros(rules[index].number).size()}];
    ++family.size;
    if (!label.opens_line || !label.capital || !has_bare_title(label) || label.form.heading > 0 ||
        label.form.in_table || label.topic != text::Topic::rules)
      continue;
    const text::Rule* const next = index + 1 < rules.size() ? &rules[index + 1] : nullptr;
    Section section = section_at(text, label.start);
    const std::size_t end = next ? text.label(next->label).start : text.file.text.size();
    const bool has_parts = next && (next->parent == index || is_under(next->number, rules[index].number));
    section.empty = !has_parts && end >= section.end && holds_nothing(text, section.end, end);
    // A title has capitals to its last word, and a step such as "Roll for weather" has not.
    const text::Word last = text::word_before(label.title, label.title.size());
    if (last.text.empty() || !text::is_upper(label.title[last.begin])) continue;
    family.with_text += section.empty ? 0 : 1;
    if (is_full(label.number) || !rules[index].parent) titled.emplace_back(std::move(section), &family);
  }
  std::vector<Section> sections;
  for (auto& [section, family] : titled) {
    section.empty = section.empty && family->with_text > 1 && 2 * family->with_text > family->size;
    sections.push_back(std::move(section));
  }
  return sections;
}

void ask_about(const text::PlacedText& text, const std::vector<Section>& sections, Questions& questions) {
  for (auto run = sections.begin(); run != sections.end();) {
    run = std::find_if(run, sections.end(), [](const Section& section) { return section.empty; });
    const auto end = std::find_if(run, sections.end(), [](const Section& section) { return !section.empty; });
    if (static_cast<std::size_t>(end - run) >= list_of_headings) run = end;
    for (; run != end; ++run) {
      std::string name;
      std::size_t words = 0;
      bool on_purpose = text::ends_sentence(run->title, ".!");
      for (text::Word word = text::word_after(run->title, 0); !word.text.empty();
           word = text::word_after(run->title, word.end)) {
        on_purpose =
            on_purpose || text::among(word.text, " reserved deleted removed omitted unused blank none see end ");
        if (!text::character_at(word.text, 0).in_word() || text::is_digit(word.text[0])) continue;
        name += (words++ == 0 ? "" : "_") + word.text;
      }
      if (on_purpose || words == 0 || words > most_title_words) continue;
      Finding question = text.finding_at(Kind::empty_section, name, run->begin, run->end);
      question.citation = text::is_digit(run->title[0]) ? text.number_at(run->end) : "";
      question.message = fmt::format(R"(the heading "{}" has no text under it)", run->title);
      questions.add(std::move(question));
    }
  }
}

}  // namespace

void ask_empty_sections(const Manuscript& book, Questions& questions) {
  for (const text::PlacedText& text : book.texts) {
    if (text.file.markdown) ask_about(text, marked_sections(text), questions);
    ask_about(text, numbered_sections(text), questions);
  }
}

}  // namespace ruleproof::questions::wording
