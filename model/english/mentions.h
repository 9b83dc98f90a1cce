// Makes a sentence of a name and its arguments: `has_fighters(defender)` is "the defender has fighters". The book's
// `says` comes first, then its `called`, and then what the words of the name suggest.
#pragma once

#include <optional>
#include <vector>

#include "model/english/names.h"
#include "model/typing/says.h"

namespace ruleproof::english {

struct Argument {
  Noun noun;
  Type type;
  // The others say it already, as in `present(u, u.side)`. Only a `says` mentions it.
  bool implied = false;
};

// A def, ruling, table, variable, field, promise, outcome or local, with its arguments.
struct Mention {
  typed::Declared declared;
  std::vector<typed::Slot> slots;
  Type type;
  // Present for a variable or a field.
  VariableId variable;
  std::vector<Argument> args;
};

// With no arguments yet.
Mention mention_of(const typed::Book& book, VariableId id);
Mention mention_of(const typed::Book& book, DefId id);
Mention mention_of(const typed::Book& book, RulingId id);
Mention mention_of(const typed::Book& book, TableId id);
Mention mention_of(const typed::Book& book, OutcomeId id);

// For what is true or false.
Clause statement_of(const Names& names, const Mention& mention, bool truth);
// For all else: "the attacker's retreat range".
Noun noun_of(const Names& names, const Mention& mention);
// A pile, with or without its last index: "North's hand".
Noun pile_of(const Names& names, Mention mention);
// That it is, or is not, one of these enum values, as a list has them: "the unit is a fighter or a bomber".
Clause being(const Names& names, const Mention& mention, const std::vector<Value>& values, bool truth);
// That it is in a named set, or is something else that is worked out.
Clause being(const Names& names, const Mention& mention, const typed::NamedSet& set, bool truth);
Clause being(const Names& names, const Mention& mention, const Noun& other, bool truth);
// That it comes to "3" or "at least 3".
Clause amounting(const Names& names, const Mention& mention, const std::string& amount);
// To follow "no rule says": "whether the attacker may chase", "what the retreat range is".
std::string question_of(const Names& names, const Mention& mention);
// The book's sentence, or its denial, with its blanks filled. Empty if it has none.
std::string own_sentence(const Names& names, const Mention& mention, bool denial = false,
                         const std::string& value = "");

// "is a, b or c", "is neither a nor b"
std::string is_among(const Words& values, bool truth);

}  // namespace ruleproof::english
