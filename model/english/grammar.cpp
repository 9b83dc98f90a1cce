#include "model/english/grammar.h"

#include <algorithm>
#include <array>

#include "model/base/words.h"
#include "model/english/lexicon.h"

namespace ruleproof::english {
namespace {

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string with_head(const std::string& phrase, std::string (*change)(const std::string&)) {
  Words words = split_at_spaces(phrase);
  if (words.empty()) return phrase;
  std::string& head = words[head_of(words)];
  head = change(head);
  return phrase_of(words);
}

// Denying such a sentence is more than denying its verb.
bool has_logic(const Words& words) {
  return std::ranges::any_of(words, [](const std::string& word) {
    return is_one_of(lower_case(word), {"and", "or", "every", "each", "all", "some", "both", "only", "if", "when",
                                        "unless", "always", "never", "nothing", "nobody", "must", "should"});
  });
}

// "have" with what is had.
std::string denied_having(const Words& words) {
  const std::string& verb = words[0];
  if (words[1] == "no")
    return verb + " " +
           (is_plural_phrase(phrase_of(words, 2)) || is_mass(words.back()) ? phrase_of(words, 2)
                                                                           : with_article(phrase_of(words, 2)));
  if (is_one_of(words[1], {"a", "an", "any"})) return verb + " no " + phrase_of(words, 2);
  const bool last_or_linked = words.size() == 2 || is_preposition(words[2]) || is_determiner(words[2]);
  if (words[1] == "been" || (is_participle(words[1]) && last_or_linked)) return verb + " not " + phrase_of(words, 1);
  const bool bare = is_lower(words[1][0]) || is_upper(words[1][0]);
  if (bare && !is_determiner(words[1]) && !is_preposition(words[1]) &&
      !is_one_of(words[1], {"two", "three", "more", "less", "fewer", "its", "their", "that", "exactly"}))
    return verb + " no " + phrase_of(words, 1);
  return (verb == "has" ? "does not have " : "do not have ") + phrase_of(words, 1);
}

// "is not ready" is no continuation of "is".
bool shares_is(const std::string& predicate) {
  return predicate.starts_with("is ") && !predicate.starts_with("is not ") && predicate.find(" is ") == predicate.npos;
}

// The clauses all have one subject.
Clause with_one_subject(const std::vector<Clause>& clauses, Clause::Joint joint) {
  const bool all_are = std::ranges::all_of(
      clauses, [](const Clause& clause) { return clause.joint == Clause::Joint::none && shares_is(clause.predicate); });
  Words parts;
  for (const Clause& clause : clauses) {
    const bool tight = clause.joint == Clause::Joint::none || clause.joint == joint;
    parts.push_back(all_are && !parts.empty()                                          ? clause.predicate.substr(3)
                    : tight                                                            ? clause.predicate
                    : clause.joint == Clause::Joint::any && &clause == &clauses.back() ? "either " + clause.predicate
                                                                                       : "(" + clause.predicate + ")");
  }
  return {clauses[0].subject, listed(parts, joint == Clause::Joint::all ? "and" : "or"), joint};
}

Clause joined_clauses(const std::vector<Clause>& clauses, Clause::Joint joint) {
  std::vector<Clause> runs;
  for (auto first = clauses.begin(); first != clauses.end();) {
    const auto end = std::find_if(first + 1, clauses.end(), [&](const Clause& other) {
      return first->subject.empty() || other.subject != first->subject;
    });
    runs.push_back(end - first == 1 ? *first : with_one_subject({first, end}, joint));
    first = end;
  }
  if (runs.size() == 1) return runs[0];
  Words parts;
  for (const Clause& run : runs) {
    const bool plain = run.joint == Clause::Joint::none || run.joint == joint ||
                       (run.joint == Clause::Joint::all && run.predicate.find(',') == std::string::npos);
    const bool short_choice = run.joint == Clause::Joint::any && !run.subject.empty();
    parts.push_back(plain          ? run.text()
                    : short_choice ? run.subject + " either " + run.predicate
                                   : "(" + run.text() + ")");
  }
  // The comma keeps the last clause from being read as a part of the one before it.
  if (!parts.empty()) parts.back().insert(0, joint == Clause::Joint::all ? "and " : "or ");
  return {"", joined(parts, ", "), joint};
}

}  // namespace

Words words_of(std::string_view name) {
  if (name.size() <= 3 && std::ranges::none_of(name, is_lower) && name.find('_') == name.npos)
    return {std::string(name)};
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool hump =
        at > 0 && is_upper(name[at]) &&
        (is_lower(name[at - 1]) || (is_upper(name[at - 1]) && at + 1 < name.size() && is_lower(name[at + 1])));
    if (hump) spaced += ' ';
    spaced += name[at] == '_' ? ' ' : name[at];
  }
  Words words = split_at_spaces(lower_case(spaced));
  if (words.empty()) words.emplace_back(name);
  return words;
}

Words split_at_spaces(std::string_view text) {
  Words words;
  for (std::size_t at = text.find_first_not_of(' '); at != text.npos; at = text.find_first_not_of(' ', at)) {
    const std::size_t end = std::min(text.find(' ', at), text.size());
    words.emplace_back(text.substr(at, end - at));
    at = end;
  }
  return words;
}

std::string phrase_of(const Words& words, std::size_t first, std::size_t end) {
  std::string text;
  for (std::size_t at = first; at < std::min(end, words.size()); ++at) text += (at == first ? "" : " ") + words[at];
  return text;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

std::string with_capital(std::string text) {
  constexpr std::string_view quote = "“";
  const std::size_t first = text.starts_with(quote) ? quote.size() : 0;
  if (first < text.size() && is_lower(text[first])) text[first] = static_cast<char>(text[first] - 'a' + 'A');
  return text;
}

std::string with_small(std::string text) { return text.replace(0, 1, lower_case(text.substr(0, 1))); }

std::string as_sentence(std::string text) {
  if (!text.empty() && !text.ends_with('.') && !text.ends_with(':') && !text.ends_with('?')) text += '.';
  return with_capital(std::move(text));
}

std::string in_quotes(const std::string& text) {
  std::string inner = text;
  for (const auto& [twice, once] : {std::pair<std::string_view, std::string_view>{"“", "‘"}, {"”", "’"}}) {
    for (std::size_t at = inner.find(twice); at != inner.npos; at = inner.find(twice, at))
      inner.replace(at, twice.size(), once);
  }
  return "“" + inner + "”";
}

std::size_t head_of(const Words& words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    const bool after_noun = !is_adjective(words[at - 1]) && !is_determiner(words[at - 1]);
    const bool trails = at + 1 == words.size() || is_preposition(words[at + 1]);
    if (is_preposition(words[at]) || words[at] == "that" ||
        (after_noun && trails && is_participle(words[at]) && words[at] != "hit" && words[at] != "shot"))
      return at - 1;
    if (is_plural(words[at - 1]) && trails && is_adjective(words[at])) return at - 1;
  }
  return words.empty() ? 0 : words.size() - 1;
}

bool is_plural_phrase(const std::string& phrase) {
  const Words words = split_at_spaces(lower_case(phrase));
  return !words.empty() && is_plural(words[head_of(words)]);
}

std::string plural_phrase(const std::string& phrase) {
  return is_plural_phrase(phrase) ? phrase : with_head(phrase, plural_of);
}

std::string singular_phrase(const std::string& phrase) { return with_head(phrase, singular_of); }

std::string with_article(const std::string& phrase) {
  const std::string lower = lower_case(phrase);
  if (lower.starts_with("the ") || lower.starts_with("a ") || lower.starts_with("an ")) return phrase;
  const bool letters =
      phrase.size() > 1 && is_upper(phrase[0]) && is_upper(phrase[1]) && phrase.substr(0, phrase.find(' ')).size() <= 3;
  const bool sounds_like_you = lower.starts_with("unit") || lower.starts_with("union") || lower.starts_with("use") ||
                               lower.starts_with("eu") || lower.starts_with("one") || lower.starts_with("u-");
  const bool vowel = letters ? phrase.find_first_of("AEFHILMNORSX") == 0
                             : (lower.find_first_of("aeiou8") == 0 && !sounds_like_you) || lower.starts_with("hour");
  return (vowel ? "an " : "a ") + phrase;
}

std::string so_many(Value count, const std::string& phrase) {
  constexpr std::array<const char*, 11> names{"no",  "one",   "two",   "three", "four", "five",
                                              "six", "seven", "eight", "nine",  "ten"};
  if (count == 1) return with_article(phrase);
  const bool named = count >= 0 && count < static_cast<Value>(names.size());
  return (named ? names.at(static_cast<std::size_t>(count)) : std::to_string(count)) + " " + plural_phrase(phrase);
}

std::string ordinal(Value number) {
  constexpr std::array<const char*, 10> names{"first", "second",  "third",  "fourth", "fifth",
                                              "sixth", "seventh", "eighth", "ninth",  "tenth"};
  if (number >= 1 && number <= static_cast<Value>(names.size())) return names.at(static_cast<std::size_t>(number - 1));
  const Value last = number % 100 / 10 == 1 ? 0 : number % 10;
  return std::to_string(number) + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

std::string possessive(const std::string& owner) {
  return owner + (owner.ends_with('s') && is_plural_phrase(owner) ? "'" : "'s");
}

Noun possession(const Noun& owner, const std::string& thing) {
  constexpr std::size_t longest_owner = 4;
  const Words words = split_at_spaces(owner.text);
  const bool simple = !owner.compound && owner.text.find('\'') == std::string::npos && words.size() <= longest_owner &&
                      std::ranges::none_of(words, is_preposition);
  const std::string text = simple ? possessive(owner.text) + " " + thing
                                  : "the " + thing + " of " + (owner.compound ? "(" + owner.text + ")" : owner.text);
  return {text, is_plural_phrase(thing), false, owner.plural || owner.compound ? "" : owner.text, thing};
}

Clause clause_of(const Noun& subject, const std::string& predicate) {
  const bool has_commas = subject.compound && subject.text.find(',') != std::string::npos;
  return {has_commas ? "(" + subject.text + ")" : subject.text, subject.plural ? for_several(predicate) : predicate};
}

std::string for_several(const std::string& predicate) {
  Words words = split_at_spaces(predicate);
  Words result;
  bool at_verb = true;
  bool after_are = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string word = words[at];
    if (after_are && (word == "a" || word == "an") && at + 1 < words.size()) {
      std::size_t head = at + 1;
      while (head + 1 < words.size() && !words[head].ends_with(',') && !words[head].ends_with(')') &&
             !is_preposition(words[head + 1]) && !is_one_of(words[head + 1], {"and", "or", "that"}))
        ++head;
      const std::size_t mark = std::min(words[head].find_first_of(",)"), words[head].size());
      words[head] = plural_of(words[head].substr(0, mark)) + words[head].substr(mark);
      continue;
    }
    const std::string bracket = word.starts_with('(') ? "(" : "";
    if (at_verb) word.replace(bracket.size(), std::string::npos, base_of(word.substr(bracket.size())));
    at_verb = is_one_of(word, {"and", "or", "either", "but"}) || word.ends_with(',');
    after_are = word == bracket + "are" || (after_are && (at_verb || is_one_of(word, {"not", "neither", "nor"})));
    result.push_back(word == "its" ? "their" : word);
  }
  return phrase_of(result);
}

std::string denied_predicate(const std::string& predicate) {
  Words words = split_at_spaces(predicate);
  if (words.size() > 1 && words[0] == "still") {
    words.erase(words.begin());
    return denied_predicate(phrase_of(words));
  }
  if (words.empty() || has_logic(words)) return "";
  const std::string verb = words[0];
  const std::string rest = words.size() > 1 ? " " + phrase_of(words, 1) : "";
  if (words.size() > 1 && words[1] == "not") {
    if (verb == "does" && words.size() > 2) words[2] = third_person_of(words[2]);
    return verb == "does" || verb == "do" ? phrase_of(words, 2)
                                          : verb + (words.size() > 2 ? " " : "") + phrase_of(words, 2);
  }
  if (verb == "can" || verb == "cannot") return (verb == "can" ? "cannot" : "can") + rest;
  if ((verb == "has" || verb == "have") && words.size() > 1) return denied_having(words);
  if (std::ranges::count(words, "no") > 0 || std::ranges::count(words, "not") > 0) return "";
  if (is_auxiliary(verb)) return verb + " not" + rest;
  if (is_third_person(verb)) return "does not " + base_of(verb) + rest;
  return is_verb(verb) ? "do not " + predicate : "";
}

std::string denied_sentence(const std::string& sentence) {
  const Words words = split_at_spaces(sentence);
  auto verb = std::find_if(words.begin(), words.end(), is_auxiliary);
  if (verb == words.end() && !words.empty()) {
    verb = std::adjacent_find(words.begin(), words.end(), [](const std::string& before, const std::string& word) {
      if (is_determiner(before) || is_preposition(before) || is_adjective(before)) return false;
      return is_plural(before) ? is_verb(word) : is_third_person(word);
    });
    if (verb != words.end()) ++verb;
  }
  if (verb != words.end() && verb != words.begin() && *(verb - 1) == "still") --verb;
  const auto position = static_cast<std::size_t>(verb - words.begin());
  const bool simple = verb != words.end() && position > 0 && !has_logic(words) && words[0] != "no" && words[0] != "a" &&
                      words[0] != "an" && std::count(words.begin(), verb, "that") == 0;
  const std::string predicate = simple ? denied_predicate(phrase_of(words, position)) : "";
  return predicate.empty() ? "it is not true that " + sentence : phrase_of(words, 0, position) + " " + predicate;
}

std::string with_now(const Clause& clause) {
  Words words = split_at_spaces(clause.predicate);
  if (clause.subject.empty() || words.size() < 2 || !is_auxiliary(words[0])) return "now " + clause.text();
  if (words[0] == "is" || words[0] == "are") {
    words[1] = words[1] == "not" ? "no longer" : "now " + words[1];
  } else if (words[1] == "not" && words[0] != "has" && words[0] != "have") {
    return "now " + clause.text();
  } else if (words[1] == "not") {
    return clause.subject + " no longer counts as having " + phrase_of(words, 2);
  } else {
    words[0] = is_participle(words[1]) ? words[0] + " now" : "now " + words[0];
  }
  return clause.subject + " " + phrase_of(words);
}

Clause all_of(const std::vector<Clause>& clauses) { return joined_clauses(clauses, Clause::Joint::all); }

Clause any_of(const std::vector<Clause>& clauses) { return joined_clauses(clauses, Clause::Joint::any); }

std::string set_off(const Clause& clause) {
  return clause.joint == Clause::Joint::loose ? "(" + clause.text() + ")" : clause.text();
}

}  // namespace ruleproof::english
