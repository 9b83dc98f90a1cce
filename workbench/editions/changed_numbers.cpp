// Blocks are matched by their tokens, and count as edited if a const, def or table that they name was. The paragraphs
// of one that was not are matched by their words, and then their numbers are compared, but for those of rules.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "model/base/words.h"
#include "questions/wording/english.h"
#include "questions/wording/explained_blocks.h"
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

struct BlockAndProse {
  Tokens code;
  std::vector<ProseParagraph> paragraphs;
};

namespace wording = questions::wording;

void add_sentence(const wording::Sentence& sentence, FileId file, ProseParagraph& paragraph) {
  for (int at = 0; at < sentence.size(); ++at) {
    const wording::Token& token = sentence[at];
    const std::optional<int> whole = wording::whole_number(token.text);
    if (!whole && token.type != wording::Token::Type::number) {
      if (token.is_word()) paragraph.words.emplace_back(token.text);
      continue;
    }
    paragraph.words.emplace_back("#");
    if (wording::is_a_reference(sentence, at)) continue;
    // The dash of "2-3" is no sign.
    const wording::Token& sign = sentence[at - 1];
    const bool is_signed = sign.is(" + - − – ") && sign.end == token.begin &&
                           (sentence[at - 2].end < sign.begin || sentence[at - 2].text == "(");
    const std::string value = whole ? std::to_string(*whole) : std::string(token.text);
    paragraph.numbers.push_back({sentence.written(is_signed ? at - 1 : at, at),
                                 (is_signed && sign.text != "+" ? "-" : "") + value,
                                 {file, is_signed ? sign.begin : token.begin, token.end}});
  }
}

std::vector<BlockAndProse> blocks_of(const Sources& sources) {
  const wording::Manuscript book = wording::manuscript_of(sources);
  std::map<const SourceFile*, FileId> ids;
  for (const FileId id : sources.files.ids()) ids[&sources.files[id]] = id;
  std::vector<BlockAndProse> blocks;
  for (const auto& [sentences, code] : wording::explained_blocks(book)) {
    const FileId file = ids.at(&sentences[0].text->file);
    BlockAndProse block{tokens_of(sources, {file, code.front().span.begin, code.back().span.end})};
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      if (sources.files[file].is_in_grid(sentences[i][0].begin)) continue;
      if (block.paragraphs.empty() || sentences[i].paragraph != sentences[i - 1].paragraph)
        block.paragraphs.emplace_back();
      add_sentence(sentences[i], file, block.paragraphs.back());
    }
    if (!block.code.empty()) blocks.push_back(std::move(block));
  }
  return blocks;
}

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
void compare_paragraphs(const Model& after, std::vector<ProseParagraph> olds, const BlockAndProse& block,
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
  for (BlockAndProse& block : blocks_of(before.sources))
    olds.emplace(meaning_of(before.sources, block.code, old_shorthands), std::move(block.paragraphs));
  std::vector<Finding> notes;
  for (const BlockAndProse& block : blocks_of(after.sources)) {
    if (auto old = olds.extract(meaning_of(after.sources, block.code, new_shorthands)))
      compare_paragraphs(after, std::move(old.mapped()), block, notes);
  }
  return notes;
}

}  // namespace ruleproof::editions
