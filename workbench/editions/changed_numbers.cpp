// A block says again the paragraphs above it, back to the last block or heading. Blocks are matched by their tokens,
// and count as edited if a const, def or table that they name was. The paragraphs of one that was not are matched by
// their words, and then their numbers are compared, but for those of rules.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>

#include "model/base/words.h"
#include "model/source/markdown.h"
#include "solver/compare/edit.h"
#include "solver/compare/options.h"
#include "workbench/editions/code.h"
#include "workbench/editions/notes.h"

namespace ruleproof::editions {
namespace {

struct ProseNumber {
  std::string written;
  // In figures.
  std::string value;
  Span span;
};

struct ProseParagraph {
  // In lower case, with "#" for each number.
  std::vector<std::string> words;
  std::vector<ProseNumber> numbers;
};

struct ExplainedBlock {
  Tokens code;
  std::vector<ProseParagraph> paragraphs;
};

constexpr std::array<std::string_view, 21> number_words{
    "zero",     "one",     "two",     "three",     "four",     "five",     "six",
    "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"};
// A number after one of these points somewhere, and counts nothing in the game.
constexpr std::array<std::string_view, 13> pointing_words{"see",     "rule",   "rules", "section",   "sections",
                                                          "chapter", "page",   "pages", "paragraph", "case",
                                                          "table",   "figure", "§"};

bool is_digit(char byte) { return std::isdigit(static_cast<unsigned char>(byte)) != 0; }

// Or a digit. Dashes and quotes begin with 0xE2, and a
// no-break space is C2 A0.
bool begins_with_letter(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  return byte < 0x80 ? std::isalnum(byte) != 0 : byte != 0xE2 && !text.starts_with("\xC2\xA0");
}

std::size_t next_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;) ++at;
  return at;
}

class ProseReader {
 public:
  explicit ProseReader(const Sources& sources) : sources_(sources) {
    for (const SourceFile& file : sources.files) {
      for (const NumberedRule& rule : file.numbers) rule_numbers_.insert(rule.number);
    }
  }

  std::vector<ExplainedBlock> blocks() {
    for (const FileId id : sources_.files.ids()) {
      const SourceFile& file = sources_.files[id];
      if (!file.parts) continue;
      next_ = {.paragraphs = {{}}};
      for (const text::MarkdownEvent& event : file.parts->events) take(id, event);
    }
    return std::move(blocks_);
  }

 private:
  void take(FileId file, const text::MarkdownEvent& event) {
    using Type = text::MarkdownEvent::Type;
    if (event.type == Type::text && event.offset) {
      const Span span{file, *event.offset, *event.offset + static_cast<std::uint32_t>(event.text.size())};
      if (in_code_) {
        std::ranges::move(tokens_of(sources_, span), std::back_inserter(next_.code));
      } else if (event.text_type != MD_TEXT_HTML && !sources_.files[file].is_in_grid(span.begin)) {
        read_words(event.text, span);
      }
    }
    if (event.type != Type::enter_block && event.type != Type::leave_block) return;
    in_code_ = event.type == Type::enter_block && event.block == MD_BLOCK_CODE;
    if (!next_.code.empty()) {
      blocks_.push_back(std::exchange(next_, {}));
    } else if (event.type == Type::enter_block && event.block == MD_BLOCK_H) {
      next_ = {};
    }
    const bool is_cell = event.block == MD_BLOCK_TD || event.block == MD_BLOCK_TH;
    if (next_.paragraphs.empty() || (!is_cell && !next_.paragraphs.back().words.empty()))
      next_.paragraphs.emplace_back();
  }

  void read_words(std::string_view text, Span span) {
    for (std::size_t begin = 0; begin < text.size();) {
      std::size_t end = begin;
      const auto joins_figures = [&] {
        return end > begin && end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1]);
      };
      const auto is_sign = [&] {
        return end == begin && (text[end] == '-' || text[end] == '+') && end + 1 < text.size() &&
               is_digit(text[end + 1]) && (end == 0 || text[end - 1] == ' ' || text[end - 1] == '(');
      };
      while (end < text.size() && (begins_with_letter(text.substr(end)) || joins_figures() || is_sign()))
        end = next_character(text, end);
      if (end > begin) {
        const bool is_label = next_.paragraphs.back().words.empty() && end < text.size() &&
                              (text[end] == '.' || text[end] == ')') && end + 1 < text.size();
        add_word(
            std::string(text.substr(begin, end - begin)),
            {span.file, span.begin + static_cast<std::uint32_t>(begin), span.begin + static_cast<std::uint32_t>(end)},
            is_label);
      }
      begin = end > begin ? end : next_character(text, begin);
    }
  }

  void add_word(const std::string& written, Span span, bool is_label) {
    ProseParagraph& paragraph = next_.paragraphs.back();
    std::string word = written;
    std::ranges::transform(word, word.begin(),
                           [](unsigned char byte) { return byte < 0x80 ? std::tolower(byte) : byte; });
    if (const auto* const named = std::ranges::find(number_words, word); named != number_words.end())
      word = std::to_string(named - number_words.begin());
    if (std::ranges::none_of(word, is_digit)) return paragraph.words.push_back(word);
    const bool points = word.starts_with("§") ||
                        (!paragraph.words.empty() && std::ranges::count(pointing_words, paragraph.words.back()) > 0);
    const bool is_rule =
        (rule_numbers_.contains(written) && (paragraph.words.empty() || word.find('.') != std::string::npos)) ||
        std::ranges::count(word, '.') > 1;
    paragraph.words.emplace_back("#");
    if (!is_label && !points && !is_rule)
      paragraph.numbers.push_back({written, word.starts_with('+') ? word.substr(1) : word, span});
  }

  const Sources& sources_;
  std::set<std::string> rule_numbers_;
  std::vector<ExplainedBlock> blocks_;
  ExplainedBlock next_;
  bool in_code_ = false;
};

// The block with all that it names.
std::string meaning_of(const Sources& sources, const Tokens& code, const std::map<std::string, Shorthand>& shorthands) {
  std::string text;
  for (const CodeToken& token : code) text += token.text + " ";
  for (const std::string& name : shorthands_named(code, shorthands)) {
    for (const CodeToken& token : shorthands.at(name).tokens) text += token.text + " ";
    for (const SourceFile& file : sources.files) {
      if (const auto grid = file.grids.find(name); grid != file.grids.end()) text += sources.quote(grid->second);
    }
  }
  return text;
}

// The share of the longer one's words that both have, counting numbers by their values too.
double likeness_of(const ProseParagraph& a, const ProseParagraph& b) {
  const auto bag = [](const ProseParagraph& paragraph) {
    std::multiset<std::string> words(paragraph.words.begin(), paragraph.words.end());
    for (const ProseNumber& number : paragraph.numbers) words.insert(number.value);
    return words;
  };
  const std::multiset<std::string> first = bag(a);
  const std::multiset<std::string> second = bag(b);
  std::vector<std::string> shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return static_cast<double>(shared.size()) /
         static_cast<double>(std::max({first.size(), second.size(), std::size_t{1}}));
}

// Those of a paragraph that the other lacks: in the same place if the words are the same, and else anywhere.
std::vector<ProseNumber> numbers_only_in(const ProseParagraph& one, const ProseParagraph& other) {
  const bool in_step = one.words == other.words && one.numbers.size() == other.numbers.size();
  std::multiset<std::string> spare;
  for (const ProseNumber& number : other.numbers) spare.insert(number.value);
  std::vector<ProseNumber> only;
  for (std::size_t at = 0; at < one.numbers.size(); ++at) {
    const ProseNumber& number = one.numbers[at];
    if (in_step ? other.numbers[at].value != number.value : spare.extract(number.value).empty()) only.push_back(number);
  }
  return only;
}

std::string numbers_text(const std::vector<ProseNumber>& numbers) {
  std::vector<std::string> written;
  written.reserve(numbers.size());
  for (const ProseNumber& number : numbers) written.push_back(number.written);
  return listed(written);
}

Finding number_note(const Model& after, const Tokens& code, const std::vector<ProseNumber>& gone,
                    const std::vector<ProseNumber>& come) {
  const std::string citation = after.sources.number_above(come[0].span);
  // The name that the block declares first.
  const std::string subject = citation.empty() ? code[std::min<std::size_t>(1, code.size() - 1)].text : citation;
  Finding finding =
      compare::change_note(compare::change_claim(after, Kind::number_changed, {subject, citation, come[0].span}));
  finding.message = fmt::format("{} now says {} where it said {}, but its block has not changed",
                                citation.empty() ? "a paragraph" : citation, numbers_text(come), numbers_text(gone));
  finding.related = {{after.sources.locate(code[0].span), citation, "the block"}};
  return finding;
}

// Paragraphs that are the same in both editions are set aside first, so that a new one is not taken for an edit of
// them.
void compare_paragraphs(const Model& after, std::vector<ProseParagraph> olds, const ExplainedBlock& block,
                        std::vector<Finding>& notes) {
  std::vector<ProseParagraph> news = block.paragraphs;
  std::erase_if(news, [&](const ProseParagraph& now) {
    const auto same = std::ranges::find_if(
        olds, [&](const ProseParagraph& old) { return old.words == now.words && numbers_only_in(old, now).empty(); });
    if (same == olds.end()) return false;
    olds.erase(same);
    return true;
  });
  for (const ProseParagraph& now : news) {
    const auto old =
        std::ranges::max_element(olds, {}, [&](const ProseParagraph& one) { return likeness_of(one, now); });
    if (old == olds.end() || (old->words != now.words && likeness_of(*old, now) < compare::options::same_paragraph))
      continue;
    const std::vector<ProseNumber> gone = numbers_only_in(*old, now);
    const std::vector<ProseNumber> come = numbers_only_in(now, *old);
    olds.erase(old);
    if (gone.empty() || come.empty()) continue;
    Finding note = number_note(after, block.code, gone, come);
    const auto same_id = std::ranges::find(notes, note.id, &Finding::id);
    if (same_id == notes.end()) {
      notes.push_back(std::move(note));
    } else {
      same_id->related.push_back(
          {note.location, note.citation, fmt::format("also {} for {}", numbers_text(come), numbers_text(gone))});
    }
  }
}

}  // namespace

std::vector<Finding> changed_numbers(const Model& before, const Model& after) {
  const std::map<std::string, Shorthand> old_shorthands = shorthands_of(before.sources);
  const std::map<std::string, Shorthand> new_shorthands = shorthands_of(after.sources);
  std::multimap<std::string, std::vector<ProseParagraph>> olds;
  for (ExplainedBlock& block : ProseReader(before.sources).blocks())
    olds.emplace(meaning_of(before.sources, block.code, old_shorthands), std::move(block.paragraphs));
  std::vector<Finding> notes;
  for (const ExplainedBlock& block : ProseReader(after.sources).blocks()) {
    if (auto old = olds.extract(meaning_of(after.sources, block.code, new_shorthands)))
      compare_paragraphs(after, std::move(old.mapped()), block, notes);
  }
  return notes;
}

}  // namespace ruleproof::editions
