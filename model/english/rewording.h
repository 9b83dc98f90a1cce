// Puts the code in a sentence into English, for the findings whose finders speak in the book's names.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "model/english/speaker.h"

namespace ruleproof::english {

// It knows names, with their indexes or arguments, and `#2`, in backticks or not; "NAME is VALUE"; and in backticks any
// expression that the book has. What else stands in backticks is taken to be for typing, and stays.
class Rewording {
 public:
  // The names must outlive it.
  explicit Rewording(const Names& names);

  // What to call #1, #2, ….
  Words units;

  std::string operator()(std::string_view text);
  // One name or value, as for a heading. It has no quotes.
  std::string label(const std::string& name);
  // "the territory is taken", "the damage done"
  std::string outcome(const std::string& name);

 private:
  struct Term {
    std::size_t end = 0;
    // Absent for what has no value, and then the text is all that there is to say.
    std::optional<Mention> mention;
    std::string text;
  };
  struct Entry {
    const typed::Declared* declared = nullptr;
    std::variant<std::monostate, VariableId, DefId, RulingId, TableId, OutcomeId, UnitTypeId, EnumId, EventId> id;
  };

  std::string code(std::string_view text);
  std::optional<Term> term(std::string_view text, std::size_t at, bool is_code);
  std::optional<Term> unit_term(std::string_view text, std::size_t at);
  std::optional<Term> declared_term(std::string_view text, std::size_t end, const Entry& entry);
  std::optional<Term> with_arguments(std::string_view text, std::size_t at, Mention mention);
  std::optional<Term> local_fact(std::string_view text, std::size_t at);
  std::optional<Noun> value_named(const std::string& word, const Type& type) const;
  std::optional<Value> enum_value(const std::string& word, const Type& type) const;
  // Takes in a " is VALUE" that follows the term.
  std::string with_value(std::string_view text, Term& term);
  std::string unit(std::string_view number) const;
  typed::ExprId expression(const std::string& code);

  const Names& names_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::multimap<std::string, VariableId, std::less<>> fields_;
  std::map<std::string, std::pair<EnumId, Value>, std::less<>> values_;
  std::multimap<std::string, LocalId, std::less<>> locals_;
  // By their code. It is filled when it is first needed.
  std::optional<std::map<std::string, typed::ExprId>> expressions_;
};

}  // namespace ruleproof::english
