// `number-drift`: a number of the prose is not in the block below it, and the block has a near one that the prose
// lacks.
//
// The two numbers must stand in the same
// place: both are the sides of a die, or both are thresholds, or the same word is next to each. Thresholds are compared
// by where they cut, so that "4 or more" agrees with `> 3` and with `< 4`.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <span>

#include "platform/stop.h"
#include "questions/wording/english.h"
#include "questions/wording/explained_blocks.h"

namespace ruleproof::questions::wording {
namespace {

using Code = std::span<const syntax::Token>;
using CodeKind = syntax::Token::Kind;

// Numbers are near if they differ by this much, or by half of the larger.
constexpr Value near_difference = 2;
// So many tokens on each side of a number tell what it counts.
constexpr int context_tokens = 4;
// With more numbers than this on either side, some pair is near by chance.
constexpr std::size_t most_figures = 60;

struct Figure {
  Value value = 0;
  bool sides = false;
  // For a threshold, the lowest number above the cut.
  std::optional<Value> cut;
  // The stems of the words around it.
  std::set<std::string> context;
  // It may show that the other side's number is there, but is never itself in question.
  bool minor = false;
  Phrase phrase;
  Span span;
};

std::optional<Value> cut_in_prose(const Sentence& sentence, int at, Value value) {
  if (sentence[at + 1].text == "+" && sentence[at + 1].begin == sentence[at].end) return value;
  // "4 or more", "4 hits or more"
  for (const int joint : {at + 1, at + 2}) {
    if (sentence[joint].text != "or" ||
        whole_number(sentence[joint - 1].text).value_or(static_cast<int>(value)) != value)
      continue;
    if (sentence[joint + 1].is(" more higher greater above better over ")) return value;
    if (sentence[joint + 1].is(" less lower fewer below under ")) return value + 1;
  }
  const Token& before = sentence[sentence[at - 1].text == "than" ? at - 2 : at - 1];
  if (before.is(" least less fewer lower below under ")) return value;
  if (before.is(" most more higher greater above over exceeds beats ")) return value + 1;
  return std::nullopt;
}

void add_figures(const Sentence& sentence, std::vector<Figure>& figures) {
  for (int at = 0; at < sentence.size(); ++at) {
    const Token& token = sentence[at];
    Figure figure{.phrase = {&sentence, at, at}};
    const std::optional<Dice> dice = dice_in(token.text);
    // "25cm"
    const std::size_t digits = token.text.find_first_not_of("0123456789");
    const bool measure = digits > 0 && digits < token.text.size() && text::is_unit(token.text.substr(digits));
    const std::optional<int> number =
        dice ? dice->count : whole_number(measure ? token.text.substr(0, digits) : token.text);
    if (token.is(" twice double doubled doubles half halved both pair second "))
      figures.push_back({.value = 2, .minor = true});
    if (token.is(" thrice triple tripled third ")) figures.push_back({.value = 3, .minor = true});
    if (dice) figures.push_back({.value = dice->sides, .sides = true, .phrase = figure.phrase});
    if (!number) continue;
    figure.value = *number;
    figure.sides = sentence[at + 1].text == "sided" || sentence[at + 2].text == "sided";
    figure.cut = cut_in_prose(sentence, at, figure.value);
    figure.minor = sentence.heading || sentence.topic != text::Topic::rules || figure.value == 0 ||
                   token.text == "one" || is_a_reference(sentence, at) || sentence[at + 1].is(" % / ") ||
                   sentence[at - 1].text == "/" || sentence.has(" example ");
    if (dice) figure.context.insert("roll");
    for (int near = at - context_tokens; near <= at + context_tokens; ++near) {
      if (sentence[near].is_word() && !is_function_word(sentence[near].text))
        figure.context.insert(stem(sentence[near].text));
    }
    figures.push_back(std::move(figure));
  }
}

bool agree(const Figure& a, const Figure& b) {
  if (a.sides != b.sides) return false;
  return a.value == b.value || (a.cut && b.cut ? a.cut == b.cut : a.cut == b.value || b.cut == a.value);
}

bool are_near(const Figure& a, const Figure& b) {
  return std::abs(a.value - b.value) <= std::max(near_difference, std::max(a.value, b.value) / 2);
}

// 0 if they do not stand in the same place, and otherwise the more the surer.
std::size_t likeness(const Figure& said, const Figure& coded) {
  if (said.sides != coded.sides || !are_near(said, coded)) return 0;
  const auto shared =
      std::ranges::count_if(said.context, [&](const std::string& word) { return coded.context.contains(word); });
  return static_cast<std::size_t>(shared) + (said.sides || (said.cut && coded.cut) ? 1 : 0);
}

class DriftFinder {
 public:
  DriftFinder(const Manuscript& book, Questions& questions) : questions_(questions) {
    for (const text::PlacedText& text : book.texts) add_shorthands(book.code.at(&text.file));
    for (const auto& [file, code] : book.code) {
      if (!file->parts) add_shorthands(code);
    }
  }

  void compare(const std::vector<Figure>& prose, const text::PlacedText& text, Code block) {
    if (prose.empty() || prose.size() > most_figures) return;
    std::vector<Figure> coded = figures_in(block);
    if (coded.size() > most_figures) return;
    const std::set<Value> named = numbers_named(block);
    for (const Figure& said : prose) {
      const auto is_said = [&](const Figure& figure) { return agree(said, figure); };
      if (said.minor || named.contains(said.value) || std::ranges::any_of(coded, is_said)) continue;
      const Figure* best = nullptr;
      for (const Figure& figure : coded) {
        if (figure.minor || likeness(said, figure) <= (best ? likeness(said, *best) : 0)) continue;
        if (std::ranges::none_of(prose, [&](const Figure& other) { return agree(other, figure); })) best = &figure;
      }
      if (best) ask(said, *best, text);
    }
  }

 private:
  void ask(const Figure& said, const Figure& coded, const text::PlacedText& text) {
    const std::string_view code = text.file.code;
    const std::size_t begin = text::line_begin(code, coded.span.begin);
    const std::string line(text::trimmed(code.substr(begin, text::line_end(code, begin) - begin)));
    const auto shown = [](const Figure& figure) { return fmt::format("{}{}", figure.sides ? "d" : "", figure.value); };
    questions_.ask(Kind::number_drift, said.phrase.rule(), shown(said), said.phrase,
                   fmt::format("the text says {} where its block has {}", shown(said), shown(coded)),
                   {"The text: " + said.phrase.sentence->written(), "The block: " + line},
                   {{text.locate(coded.span.begin, coded.span.end), text.number_at(begin), "in the block", line}});
  }

  static bool is_at(Code code, std::size_t at, std::string_view list) {
    return at < code.size() && code[at].kind != CodeKind::string && text::among(code[at].text, list);
  }

  // Up to the next line that opens a declaration.
  static Code declaration_at(Code code, std::size_t begin) {
    std::size_t end = begin + 1;
    for (int depth = 0; end < code.size(); ++end) {
      const bool goes_on = code[end].kind == CodeKind::symbol || is_at(code, end, " if then else and or not ") ||
                           is_at(code, end - 1, " = then else and or + - * ");
      if (depth <= 0 && code[end].starts_line && !goes_on) break;
      depth += (is_at(code, end, " { ( [ ") ? 1 : 0) - (is_at(code, end, " } ) ] ") ? 1 : 0);
    }
    return code.subspan(begin, end - begin);
  }

  void add_shorthands(Code code) {
    for (std::size_t at = 0; at + 1 < code.size(); ++at) {
      if (!is_at(code, at, " const def table ")) continue;
      const Code declaration = declaration_at(code, at);
      shorthands_.emplace(code[at + 1].text, declaration);
      at += declaration.size() - 1;
    }
  }

  // Of a number, or of a constant that is one.
  std::optional<Value> value_of(const syntax::Token& token) const {
    if (token.kind == CodeKind::number) return token.number;
    const auto found = token.kind == CodeKind::name ? shorthands_.find(token.text) : shorthands_.end();
    if (found == shorthands_.end()) return std::nullopt;
    const Code code = found->second;
    if (code[0].text != "const" || code.back().kind != CodeKind::number || !is_at(code, code.size() - 2, " = "))
      return std::nullopt;
    return code.back().number;
  }

  // The numbers of the constants, functions and tables that a block names, however indirectly.
  std::set<Value> numbers_named(Code block) const {
    std::set<Value> numbers;
    std::set<std::string> seen;
    for (std::vector<Code> due{block}; !due.empty();) {
      const Code code = due.back();
      due.pop_back();
      for (const syntax::Token& token : code) {
        stop_point();
        if (token.kind == CodeKind::number && code.data() != block.data()) numbers.insert(token.number);
        const auto found = token.kind == CodeKind::name ? shorthands_.find(token.text) : shorthands_.end();
        if (found != shorthands_.end() && seen.insert(token.text).second) due.push_back(found->second);
      }
    }
    return numbers;
  }

  static void add_context(Code code, std::size_t at, std::set<std::string>& context) {
    std::size_t begin = at;
    while (begin > 0 && !code[begin].starts_line) --begin;
    for (std::size_t near = begin; near < code.size() && (near <= at || !code[near].starts_line); ++near) {
      if (code[near].kind != CodeKind::name && code[near].text != "roll") continue;
      const std::string& name = code[near].text;
      for (text::Word word = text::word_after(name, 0); !word.text.empty(); word = text::word_after(name, word.end)) {
        context.insert(stem(word.text));
      }
    }
  }

  std::vector<Figure> figures_in(Code code) const {
    std::vector<Figure> figures;
    std::size_t illustration_end = 0;
    for (std::size_t at = 0; at < code.size() && figures.size() <= most_figures; ++at) {
      if (code[at].starts_line && is_at(code, at, " example setup "))
        illustration_end = at + declaration_at(code, at).size();
      const std::optional<Dice> dice = code[at].kind == CodeKind::string ? std::nullopt : dice_in(code[at].text);
      const std::optional<Value> value = dice ? dice->sides : value_of(code[at]);
      if (!value) continue;
      Figure figure{.value = *value, .sides = dice.has_value(), .span = code[at].span};
      if (is_at(code, at - 1, " >= < ") || is_at(code, at + 1, " <= > ")) figure.cut = value;
      if (is_at(code, at - 1, " > <= ") || is_at(code, at + 1, " < >= ")) figure.cut = *value + 1;
      // Code is full of noughts, ones, bounds and indexes that no text would mention.
      const bool chosen = is_at(code, at - 3, " const ") || is_at(code, at - 1, " += -= ");
      figure.minor = at < illustration_end || *value == 0 || (*value == 1 && !chosen) ||
                     is_at(code, at - 1, " .. # ") || is_at(code, at + 1, " .. ") ||
                     (is_at(code, at - 1, " [ ") && is_at(code, at + 1, " ] "));
      add_context(code, at, figure.context);
      figures.push_back(std::move(figure));
    }
    return figures;
  }

  Questions& questions_;
  std::map<std::string, Code> shorthands_;
};

}  // namespace

void ask_number_drift(const Manuscript& book, Questions& questions) {
  DriftFinder finder(book, questions);
  for (const ExplainedBlock& block : explained_blocks(book)) {
    // The numbers of a table that is read stand in no block.
    const auto has = [&](const char* word) { return std::ranges::count(block.code, word, &syntax::Token::text) > 0; };
    if (has("from") && has("table")) continue;
    std::vector<Figure> prose;
    for (const Sentence& sentence : block.sentences) add_figures(sentence, prose);
    finder.compare(prose, *block.sentences[0].text, block.code);
  }
}

}  // namespace ruleproof::questions::wording
