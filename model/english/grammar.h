// The grammar of phrases, with no book in sight.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/value.h"

namespace ruleproof::english {

using Words = std::vector<std::string>;

struct Noun {
  std::string text;
  bool plural = false;
  // It is a sum or the like, which needs brackets inside another.
  bool compound = false;
  // If it is somebody's: "the attacker" and "losses".
  std::string owner;
  std::string thing;
};

// Something that is true or false.
struct Clause {
  // How its outermost parts are joined, from the tightest.
  enum class Joint : std::uint8_t { none, all, any, loose };
  // Empty if the predicate is the whole clause.
  std::string subject;
  std::string predicate;
  Joint joint = Joint::none;

  std::string text() const { return subject.empty() ? predicate : subject + " " + predicate; }
};

// `has_fighters` and `HasFighters` give "has" and "fighters". A short name in capitals, such as `AE`, stays as it is.
Words words_of(std::string_view name);
Words split_at_spaces(std::string_view text);
std::string phrase_of(const Words& words, std::size_t first = 0, std::size_t end = SIZE_MAX);
std::string lower_case(std::string text);
std::string with_capital(std::string text);
// The opposite, for a sentence that opens with a plain word.
std::string with_small(std::string text);
// With a capital and a full stop.
std::string as_sentence(std::string text);
std::string in_quotes(const std::string& text);

// The noun that a phrase is about: "factors" in "factors on the hex", "damage" in "damage done".
std::size_t head_of(const Words& words);
bool is_plural_phrase(const std::string& phrase);
std::string plural_phrase(const std::string& phrase);
std::string singular_phrase(const std::string& phrase);
// "a fighter", "an 88"
std::string with_article(const std::string& phrase);
// "a fighter", "two fighters", "14 fighters"
std::string so_many(Value count, const std::string& phrase);
// "second", "14th"
std::string ordinal(Value number);
// "the attacker's fuel", "the status of the attacker's bomber"
Noun possession(const Noun& owner, const std::string& thing);
// "the attacker's"
std::string possessive(const std::string& owner);

// The predicate is given as for one thing.
Clause clause_of(const Noun& subject, const std::string& predicate);
// "is a gun and fires" gives "are guns and fire".
std::string for_several(const std::string& predicate);
// "has fighters" gives "has no fighters". Empty where a "not" could be put in the wrong place.
std::string denied_predicate(const std::string& predicate);
// The same for a whole sentence.
std::string denied_sentence(const std::string& sentence);
// "is now hit", "is no longer ready"
std::string with_now(const Clause& clause);

// Clauses with one subject share it, and those that are joined more loosely are set off.
Clause all_of(const std::vector<Clause>& clauses);
Clause any_of(const std::vector<Clause>& clauses);
// For use inside another clause.
std::string set_off(const Clause& clause);

}  // namespace ruleproof::english
