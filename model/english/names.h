// What the things of one book are called, and which of them are its players, places and sorts of piece.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "model/english/grammar.h"
#include "model/english/vocabulary.h"
#include "model/flow/model.h"

namespace ruleproof::english {

class Names {
 public:
  // The model must outlive it.
  explicit Names(const Model& model);

  const Model& model;
  const typed::Book& book;

  // Words with the capitals that the prose gives them.
  std::string spelt(const Words& words) const;
  // What follows `called`, or else the name with spaces.
  std::string of(const typed::Declared& declared) const;
  // The same in quotes, and then with its rule number: “ordinary fire” (3.2).
  std::string title(const typed::Declared& declared) const;
  std::string cited(const typed::Declared& declared) const;
  // Its number alone, if no other rule of its ruling has that number.
  std::string rule(RuleId id) const;
  // "a target", but "fuel" and "fighters".
  std::string indefinite(const std::string& phrase) const;

  // "air base"
  std::string word(EnumId id, Value value) const;
  // As a sentence has it: "the attacker", "the coast", "air base", "3", "yes". Not for units.
  Noun value(const Type& type, Value value) const;
  // One thing of a type: "side", "unit", "number".
  std::string type_noun(const Type& type) const;
  // "fighter", "infantry unit"
  std::string unit_noun(UnitTypeId type, const std::string& kind) const;
  // The set that a domain names, if any.
  const typed::NamedSet* set_of(const typed::Domain& domain) const;

  // Each cell as it is where a set-up leaves it unsaid.
  const Setup& first_setup() const { return first_setup_; }

  bool is_player(const Type& type) const { return players_.contains(type.enumeration); }
  bool is_place(const Type& type) const;
  // The fields that say whose a unit is, and what it is. Either may be absent.
  VariableId side_field(UnitTypeId type) const;
  VariableId kind_field(UnitTypeId type) const;

 private:
  const Usage* usage(const std::string& phrase) const;
  bool takes_the(const std::string& phrase) const;

  std::shared_ptr<const Vocabulary> vocabulary_;
  const Usages& usages_;
  Setup first_setup_;
  std::set<EnumId> players_;
};

}  // namespace ruleproof::english
