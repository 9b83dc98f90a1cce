// `defined-twice`: two sentences have the form of a definition of one term, and do not say the same.
//
// A definition whose words are all in the other only shortens it. A glossary or a summary is meant to say things in
// other words, so there only another number counts.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "platform/stop.h"
#include "questions/wording/english.h"
#include "questions/wording/manuscript.h"

namespace ruleproof::questions::wording {
namespace {

constexpr int longest_defined_term = 4;
// What is "defined" more often is the name of a field, such as "Cost:", or the subject of many rules.
constexpr std::size_t most_definitions = 3;

struct Definition {
  Phrase term;
  // "**Rout:** …"
  bool label = false;
  std::set<std::string> words;
  std::set<int> numbers;
};

Definition definition_of(const Phrase& term, int first, int last, bool label = false) {
  Definition definition{term, label};
  for (int at = first; at <= last; ++at) {
    const Token& token = (*term.sentence)[at];
    const std::optional<int> number = whole_number(token.text);
    if (number && token.text != "one" && !text::points_to_rule((*term.sentence)[at - 1].text))
      definition.numbers.insert(*number);
    if (!number && token.is_word() && !is_function_word(token.text)) definition.words.insert(stem(token.text));
  }
  return definition;
}

// "A **Stack** is…", ""Stack" means…", "**Stack:** …"
std::optional<Definition> opening_definition(const Sentence& sentence) {
  const bool article = sentence[0].is(" a an the ");
  int first = article ? 1 : 0;
  if (sentence[first].is(" \" “ ")) ++first;
  int last = first - 1;
  while (sentence[last + 1].is_word() && !is_function_word(sentence[last + 1].text) &&
         !sentence[last + 1].is(" means refers "))
    ++last;
  if (last < first || last - first >= longest_defined_term) return std::nullopt;
  const Phrase term{&sentence, first, last};
  const bool quoted = sentence[last + 1].is(" \" ” ");
  const int verb = last + (quoted ? 2 : 1);
  const bool bold = sentence[first].bold && sentence[last].bold && !sentence[verb + 1].bold;
  if (bold && sentence[verb].is(" : — – - ")) {
    if (sentence[last].is(" note notes example examples exception exceptions important tip warning reminder "))
      return std::nullopt;
    return definition_of(term, verb + 1, sentence.size() - 1, true);
  }
  const bool capitals = sentence[first].capital && sentence[last].capital && (article || last > first);
  const bool is = sentence[verb].is(" is are ");
  const Token& next = sentence[verb + 1];
  const bool names_a_class = next.is(" a an any the all every ") || whole_number(next.text);
  const bool defines = (sentence[verb].is(" means refers ") && (bold || quoted || capitals)) ||
                       (is && next.text == "defined" && sentence[verb + 2].text == "as") ||
                       (is && (bold || quoted || (capitals && sentence[0].is(" a an "))) && names_a_class);
  return defines ? std::optional(definition_of(term, verb + 1, sentence.size() - 1)) : std::nullopt;
}

// "A unit is **Isolated** if…"
std::optional<Definition> status_definition(const Sentence& sentence) {
  const int first = sentence.find(" is are ") + 1;
  int last = first - 1;
  while (sentence[last + 1].is_word() && (sentence[last + 1].bold || sentence[last + 1].capital)) ++last;
  if (last < first || !sentence[0].is(" a an ") || !sentence[last + 1].is(" if when ") || sentence.has(" also "))
    return std::nullopt;
  Definition definition = definition_of({&sentence, first, last}, last + 2, sentence.size() - 1);
  // Without bold it may be one of several ways to get the status, so only its numbers are compared.
  if (!sentence[first].bold) definition.label = true;
  return definition;
}

// "Air Points (AP)"
std::optional<Definition> abbreviation_at(const Sentence& sentence, int at) {
  if (sentence[at - 1].text != "(" || sentence[at + 1].text != ")") return std::nullopt;
  std::string letters = sentence.written(at, at);
  if (letters.ends_with('s')) letters.pop_back();
  if (letters.size() < 2 || !std::ranges::all_of(letters, text::is_upper)) return std::nullopt;
  const int first = at - 1 - static_cast<int>(letters.size());
  std::string initials;
  for (int word = first; word < at - 1; ++word) initials += sentence[word].text.substr(0, 1);
  if (initials != text::case_folded(letters)) return std::nullopt;
  return definition_of({&sentence, at, at}, first, at - 2);
}

bool disagree(const Definition& a, const Definition& b) {
  const Sentence& one = *a.term.sentence;
  const Sentence& other = *b.term.sentence;
  if (one.paragraph == other.paragraph || a.words.empty() || b.words.empty()) return false;
  const auto nested = [](const auto& x, const auto& y) {
    return std::ranges::includes(x, y) || std::ranges::includes(y, x);
  };
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(a.words, [&](const std::string& word) { return b.words.contains(word); }));
  const bool alike = 2 * shared >= std::min(a.words.size(), b.words.size());
  if (!nested(a.numbers, b.numbers) && (alike || !a.label || !b.label)) return true;
  const bool restated = one.topic != other.topic;
  return !nested(a.words, b.words) && !(a.label && b.label) && !((restated || a.label || b.label) && shared > 0);
}

}  // namespace

void ask_defined_twice(const Manuscript& book, Questions& questions) {
  std::map<std::string, std::vector<Definition>> terms;
  std::map<std::string, std::vector<Definition>> abbreviations;
  for (const Sentence& sentence : book.sentences) {
    stop_point();
    if (sentence.heading) continue;
    std::optional<Definition> definition = opening_definition(sentence);
    if (!definition) definition = status_definition(sentence);
    if (definition) terms[definition->term.name()].push_back(*definition);
    for (int at = 0; at < sentence.size(); ++at) {
      if (const std::optional<Definition> short_form = abbreviation_at(sentence, at)) {
        const std::string letters = sentence.written(at, at);
        abbreviations[text::case_folded(text::trimmed(letters, "s"))].push_back(*short_form);
      }
    }
  }
  // Where several labels come again, they are the fields of a card or a unit.
  const auto repeats_label = [](const auto& term) {
    return std::ranges::count_if(term.second, [](const Definition& one) { return one.label && one.term.first == 0; }) >
           1;
  };
  if (std::ranges::count_if(terms, repeats_label) > 1) std::erase_if(terms, repeats_label);
  for (const auto* const defined : {&terms, &abbreviations}) {
    for (const auto& [name, definitions] : *defined) {
      if (defined == &terms && definitions.size() > most_definitions) continue;
      const Definition& first = definitions[0];
      const auto other = std::ranges::find_if(definitions, [&](const Definition& one) { return disagree(first, one); });
      if (other == definitions.end()) continue;
      questions.ask(Kind::defined_twice, name, "", other->term,
                    fmt::format(R"("{}" is explained twice, differently)", other->term.written()),
                    {"First: " + first.term.sentence->written(), "Then: " + other->term.sentence->written()},
                    {first.term.related("first explained here")});
    }
  }
}

}  // namespace ruleproof::questions::wording
