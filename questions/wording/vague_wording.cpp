// `vague-wording`: wordings that players are known to read in two ways. Each is one question, with all its places.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "platform/stop.h"
#include "questions/wording/english.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

bool speaks_of_rounding(const Sentence& sentence) {
  for (int at = 0; at < sentence.size(); ++at) {
    if (sentence[at].is(" rounded rounding fraction fractions fractional remainder remainders leftover nearest "))
      return true;
    if (sentence[at].is(" round rounds ") && sentence.find(" up down off ", at) < std::min(at + 5, sentence.size()))
      return true;
  }
  return false;
}

// "Always round down", "Fractions are dropped"
bool rounds_everything(const Sentence& sentence) {
  return speaks_of_rounding(sentence) && (sentence.has(" always whenever all unless throughout ") ||
                                          sentence[0].is(" fractions round rounding halves "));
}

bool names_a_die(const Sentence& sentence) {
  for (int at = 0; at < sentence.size(); ++at) {
    if (dice_in(sentence[at].text) || sentence[at].is(" sided dice ")) return true;
    if (sentence[at].text == "die" && sentence[at - 1].is(" a one 1 single ") && !sentence[at + 1].is(" roll - "))
      return true;
  }
  return false;
}

// Each of these gives the last token of a wording that begins at a place, or nothing.

std::optional<int> half_at(const Sentence& sentence, int at) {
  if (sentence[at].is(" halved halve ")) return at;
  const bool figures = sentence[at].text == "1" && sentence[at + 1].text == "/" && sentence[at + 2].text == "2";
  if (!figures && !sentence[at].is(" half ½ ")) return std::nullopt;
  // A part of something, or a comparison, needs no rounding.
  if (sentence[at - 1].is(" the a each either first second other last top bottom upper lower left right its their than"
                          " least most over under above below about nearly roughly almost exactly ")) {
    return std::nullopt;
  }
  int next = at + (figures ? 3 : 1);
  if (sentence[next].is(" of - ")) ++next;
  if (sentence[next].is(" its their his her your ") && sentence[next + 1].is_word() && !sentence[next + 2].is(" or "))
    return next + 1;
  if (sentence[next].text == "as" && sentence[next + 1].is(" many much far ")) return next + 1;
  while (sentence[next].is(" the normal usual printed full total ")) ++next;
  const bool counted = sentence[next].is(
      " speed strength damage cost price movement move range value points number dice"
      " hits losses income rate cards units gold coins result roll mp mps ");
  return counted ? std::optional(next) : std::nullopt;
}

std::optional<int> roll_at(const Sentence& sentence, int at) {
  if (whole_number(sentence[at].text) && sentence[at + 1].text == "or" && sentence[at + 3].text == "is" &&
      sentence[at + 4].text == "rolled") {
    return at + 4;
  }
  if (!sentence[at].is(" roll rolls rolling ")) return std::nullopt;
  int next = at + 1;
  while (sentence[next].is(" of a an is at least under over above below ")) ++next;
  if (sentence[next].type != Token::Type::number || !whole_number(sentence[next].text)) return std::nullopt;
  if (sentence[next + 1].text == "or" && next + 2 < sentence.size()) return next + 2;
  return sentence[next + 1].is(" times more ") ? std::nullopt : std::optional(next);
}

// With one die and no targets named, it can only mean once for each unit that acts.
std::optional<int> once_each_at(const Sentence& sentence, int at) {
  if (sentence[at].text != "once" || sentence[at + 1].text != "each") return std::nullopt;
  if (sentence[at + 2].is_word() && !is_function_word(sentence[at + 2].text) &&
      !sentence[at + 2].is(" against versus vs "))
    return std::nullopt;
  bool several = sentence[at + 2].is(" at against versus vs ");
  for (int before = 0; before < at; ++before) {
    several = several || sentence[before].text == "dice" || dice_in(sentence[before].text).value_or(Dice{}).count > 1;
  }
  return several || sentence.has(" fire fires attack attacks shoot shoots ") ? std::optional(at + 1) : std::nullopt;
}

std::optional<int> ratio_at(const Sentence& sentence, int at) {
  // So many tokens may name what the first number counts.
  constexpr int longest_name = 4;
  if (sentence[at].text != "ratio" || sentence.has(" least more less better worse higher lower exceeds column "))
    return std::nullopt;
  const bool after = sentence[at + 1].text == "of" && whole_number(sentence[at + 2].text);
  const int joint = after ? sentence.find(" per to : for ", at + 3) : at - 2;
  if (!after)
    return sentence[joint].is(" : to ") && whole_number(sentence[at - 1].text) && sentence[at - 5].is(" at in ")
               ? std::optional(at)
               : std::nullopt;
  if (!sentence[at - 2].is(" at in ") || joint > at + 3 + longest_name || joint + 1 >= sentence.size())
    return std::nullopt;
  int last = joint + 1;
  while (last <= joint + longest_name && sentence[last + 1].is_word() && !is_function_word(sentence[last + 1].text))
    ++last;
  return last;
}

std::optional<int> floor_at(const Sentence& sentence, int at) {
  if (sentence[at].text != "each" || sentence[at + 1].is(" turn round time phase player side ")) return std::nullopt;
  const int half = sentence.find(" half halved halve halves divided ", at);
  for (int next = at; next < sentence.size(); ++next) {
    const bool below = sentence[next].is(" not never ") && sentence[next + 1].is(" below less ");
    const bool minimum = sentence[next].text == "minimum" && half < next;
    if (!minimum && !(below && (half < next || sentence[next - 1].text == "but"))) continue;
    const int number = next + (sentence[next + 1].is(" below of ") ? 2 : below ? 3 : 1);
    // Nothing is lost by stopping each at nought.
    if (whole_number(sentence[number].text).value_or(0) > 0)
      return sentence[number + 1].text == ")" ? number + 1 : number;
  }
  return std::nullopt;
}

struct Wording {
  std::string_view name;
  std::optional<int> (*at)(const Sentence&, int);
  std::string_view fault;
  std::string_view one_reading;
  std::string_view other_reading;
  enum class SettledBy : std::uint8_t { nothing, rounding, a_die } settled_by = SettledBy::nothing;
};

constexpr Wording wordings[] = {
    {"floor", floor_at, "does not say what the lower limit applies to",
     "each one is cut and held to the limit by itself, and then they are added up",
     "they are added up first, and the total is cut and held to the limit"},
    {"half", half_at, "does not say which way to round", "round down, so that half of 5 is 2",
     "round up, so that half of 5 is 3", Wording::SettledBy::rounding},
    {"ratio", ratio_at, "does not say how the ratio is applied",
     "only full groups count, and any that are left over do nothing",
     "the ratio is an upper limit, and a group that is not full counts too", Wording::SettledBy::rounding},
    {"once_each", once_each_at, "does not say each of what",
     "once for each unit that acts, however many targets there are", "once for each target"},
    {"roll", roll_at, "names no die, and nor does the rest of the text", "one six-sided die",
     "another die, or the sum of several, with other odds", Wording::SettledBy::a_die},
};

// The blocks from a sentence to the next rule or heading.
std::span<const syntax::Token> blocks_of(const Manuscript& book, const Sentence& sentence) {
  const text::PlacedText& text = *sentence.text;
  const std::size_t begin = sentence[0].begin;
  const std::vector<text::Rule>& rules = text.numbering.rules;
  const std::vector<text::Heading>& headings = text.numbering.layout.headings;
  const auto rule =
      std::ranges::partition_point(rules, [&](const text::Rule& one) { return text.label(one.label).begin <= begin; });
  const auto heading =
      std::ranges::partition_point(headings, [&](const text::Heading& one) { return one.offset <= begin; });
  const std::size_t end = text.file.text.size();
  return book.code_between(text, begin,
                           std::min(rule == rules.end() ? end : text.label(rule->label).begin,
                                    heading == headings.end() ? end : heading->offset));
}

// The check already reports a declared ambiguity, and a plain division that leaves a remainder.
bool is_left_to_the_check(const Manuscript& book, const Sentence& sentence, const Wording& wording) {
  return std::ranges::any_of(blocks_of(book, sentence), [&](const syntax::Token& token) {
    return token.text == "ambiguity" || (wording.name == "half" && token.text == "/");
  });
}

}  // namespace

void ask_vague_wording(const Manuscript& book, Questions& questions) {
  bool has_die = std::ranges::any_of(book.sentences, names_a_die);
  for (const auto& [file, code] : book.code) {
    has_die = has_die ||
              std::ranges::any_of(code, [](const syntax::Token& token) { return dice_in(token.text).has_value(); });
  }
  const bool always_rounds = std::ranges::any_of(book.sentences, rounds_everything);
  std::set<std::size_t> rounding_paragraphs;
  for (const Sentence& sentence : book.sentences) {
    if (speaks_of_rounding(sentence)) rounding_paragraphs.insert(sentence.paragraph);
  }
  for (const Wording& wording : wordings) {
    if (wording.settled_by == Wording::SettledBy::a_die && has_die) continue;
    for (const Sentence& sentence : book.sentences) {
      stop_point();
      const bool rounds = always_rounds || rounding_paragraphs.contains(sentence.paragraph);
      if (sentence.heading || sentence.topic != text::Topic::rules ||
          (wording.settled_by == Wording::SettledBy::rounding && rounds))
        continue;
      bool quoted = false;
      for (int at = 0; at < sentence.size(); ++at) {
        if (sentence[at].is(" \" “ ” ") && sentence[at - 1].type != Token::Type::number) quoted = !quoted;
        const std::optional<int> last = quoted ? std::nullopt : wording.at(sentence, at);
        if (!last || is_left_to_the_check(book, sentence, wording)) continue;
        const Phrase phrase{&sentence, at, *last};
        questions.ask(
            Kind::vague_wording, std::string(wording.name), "", phrase,
            fmt::format(R"("{}" {})", phrase.written(), wording.fault),
            {fmt::format("One reading: {}.", wording.one_reading), fmt::format("Another: {}.", wording.other_reading)});
        break;
      }
    }
  }
}

}  // namespace ruleproof::questions::wording
