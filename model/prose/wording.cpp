#include "model/prose/wording.h"

#include <algorithm>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

// Bounds the work for one number, whatever the text.
constexpr std::size_t longest_word = 60;
constexpr std::size_t widest_space = 200;

bool lies_between_words(const Character& character) {
  return character.type == Class::space || character.code == '*' || character.code == '_' || character.code == '\\';
}

}  // namespace

Word word_before(std::string_view prose, std::size_t at) {
  const std::size_t from = at;
  int line_ends = 0;
  Character character = character_before(prose, at);
  while (at > 0 && lies_between_words(character) && from - at < widest_space) {
    if (character.code == '\n' && ++line_ends == 2) break;
    at -= character.size;
    character = character_before(prose, at);
  }
  if (lies_between_words(character)) return {"", at, at};
  std::size_t begin = at - character.size;
  while (character.in_word() && character_before(prose, begin).in_word() && at - begin < longest_word) {
    begin -= character_before(prose, begin).size;
  }
  return {case_folded(prose.substr(begin, at - begin)), begin, at};
}

Word word_after(std::string_view prose, std::size_t at) {
  const std::size_t from = at;
  int line_ends = 0;
  Character character = character_at(prose, at);
  while (at < prose.size() && lies_between_words(character) && at - from < widest_space) {
    if (character.code == '\n' && ++line_ends == 2) break;
    at += character.size;
    character = character_at(prose, at);
  }
  if (lies_between_words(character)) return {"", at, at};
  std::size_t end = at + character.size;
  while (character.in_word() && character_at(prose, end).in_word() && end - at < longest_word) {
    end += character_at(prose, end).size;
  }
  return {case_folded(prose.substr(at, end - at)), at, end};
}

Word leading_word(std::string_view prose, std::size_t at) {
  Word word = word_before(prose, at);
  if (word.text != "." && word.text != ":") return word;
  Word earlier = word_before(prose, word.begin);
  const std::string_view leading = word.text == "."
                                       ? " cf sec sect para par ch chap art ref vgl см v ver vs ed rev approx g e "
                                       : " see also exception exceptions exc version edition ";
  return among(earlier.text, leading) ? earlier : word;
}

bool points_to_rule(std::string_view word) {
  return among(word,
               " see also rule rules section sections subsection subsections case cases paragraph paragraphs clause"
               " clauses chapter chapters article part step steps item per cf sec sect para ch chap ref exception"
               " exceptions exc notwithstanding overrides § ¶ siehe vgl regel abschnitt voir règle véase ver regla"
               " sección vedi regola zie см ");
}

bool names_a_part(std::string_view word) { return among(word, " part appendix book scenario module "); }

bool leaves_sentence_open(std::string_view word) {
  return among(word,
               " a an the of in on at to by for from with within without under over above below and or nor but than"
               " as is are be was if when unless until between through into about after before except plus minus"
               " least most only exactly times roll rolls rolled needs , ( [ / & + = × ");
}

bool is_unit(std::string_view word) {
  return among(word,
               " inch inches cm mm km m meter meters metre metres centimeters centimetres kilometers kilometres mile"
               " miles yard yards foot feet ft hex hexes space spaces square squares point points pts mp mps vp vps ap"
               " aps hp xp cp sp sps factor factors times x hour hours minute minutes second seconds day days week"
               " weeks month months year years turn turns round rounds percent ton tons kg lb lbs pounds million gold"
               " coins credits dollars damage hits dice cards units strength degrees knots mph % × ° \" ″ € $ ");
}

bool speaks_of_quantity(std::string_view word) {
  return among(word,
               " average averages mean expected ratio ratios odds multiply multiplied multiplies multiplier divide"
               " divided factor value values worth cost costs price total totals score scores rating rated result"
               " results rounds rounded equals equal than approximately approx about roughly scale speed weight"
               " strength allowance increase increases increased reduce reduces reduced rises drops falls half halved"
               " exceeds least most x × = + ");
}

bool speaks_of_version(std::string_view word) {
  return among(word, " v version versions edition editions ed revision rev release update patch build draft dated ");
}

bool ends_sentence(std::string_view text, std::string_view stops) {
  for (std::size_t at = text.size(); at > 0;) {
    const Character character = character_before(text, at);
    const std::string_view sign = text.substr(at - character.size, character.size);
    if (character.type != Class::space && !among(sign, " ) ] \" ' ” ’ » * _ | \\ ")) {
      return sign == "。" || (sign.size() == 1 && is_one_of(sign[0], stops));
    }
    at -= character.size;
  }
  return false;
}

std::string first_words(std::string_view text, std::size_t most) {
  std::string words;
  for (Word word = word_after(text, 0); most > 0 && !word.text.empty(); word = word_after(text, word.end)) {
    if (word.begin > widest_space) break;
    if (!character_at(word.text, 0).in_word()) continue;
    words += (words.empty() ? "" : " ") + word.text;
    --most;
  }
  return words;
}

Topic topic_of(std::string_view title) {
  const std::string words = " " + first_words(title, 8) + " ";
  const auto holds = [&](std::initializer_list<std::string_view> phrases) {
    return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) { return among(phrase, words); });
  };
  if (holds({"contents", "inhalt", "inhaltsverzeichnis", "sommaire", "toc", "in this chapter"})) return Topic::contents;
  // "Second edition changes", but not "Weather changes".
  const bool of_editions =
      holds({"changes", "changed", "updates", "new in"}) &&
      holds({"edition", "version", "printing", "revision", "latest", "recent", "v", "v1", "v2", "v3"});
  if (of_editions || words == " changes " || words == " history " || words == " updates " ||
      holds({"changelog",          "change log",      "version history", "revision history", "change history",
             "release notes",      "revisions",       "errata",          "changes from",     "changes since",
             "changes in version", "changes in this", "of changes",      "rule changes",     "rules changes",
             "what s new",         "what changed",    "what is new",     "change list",      "changelist"})) {
    return Topic::history;
  }
  if (words == " index " || words.starts_with(" index of ") ||
      holds({"rules index", "rule index", "alphabetical index"})) {
    return Topic::index;
  }
  const bool commentary =
      holds({"summary",     "reference", "faq",      "questions", "q a",         "clarifications", "notes",
             "commentary",  "example",   "examples", "glossary",  "player aid",  "play aid",       "index",
             "cheat sheet", "reminders", "recap",    "forgotten", "corrections", "amendments"});
  return commentary ? Topic::commentary : Topic::rules;
}

}  // namespace ruleproof::text
