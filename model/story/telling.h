// Puts states, rolls and faults into the book's own words.
#pragma once

#include <array>

#include "model/english/setups.h"
#include "model/story/replay.h"

namespace ruleproof {

class Teller {
 public:
  Teller(const Model& model, const Scenario& scenario, const Setup& setup);

  std::string value(const Type& type, Value value) const;
  // A unit comes with what tells it from others: "#2 (defender, fighter)".
  std::string described(const Type& type, Value value) const;
  // "may_chase(attacker)", "cost[swamp]"
  std::string asking(RulingId id, std::span<const Value> args) const;
  std::string asking(TableId id, std::span<const Value> args) const;
  Board board(std::span<const Value> cells) const;
  Change change(VariableId id, std::size_t offset, Value from, Value to) const;
  std::vector<NamedValue> readings() const;
  std::string setup_sentence() const;
  // The statements of an example that make the set-up.
  std::vector<std::string> setup_statements() const;
  const std::vector<UnitRef>& units() const { return units_; }

  const english::Names& names() const { return *names_; }
  const english::Cast& cast() const { return cast_; }
  const english::UnitNamer& namer() const { return cast_.namer(); }
  std::string plain_setup() const;

 private:
  std::string traits(UnitRef unit) const;
  // Whether the cell is worth stating: the play could see it, or it is not as it would be if left unsaid.
  bool stated(VariableId id, std::size_t offset) const;
  NamedValue cell(VariableId id, std::size_t offset, Value held) const;
  std::string plain_value(const Type& type, Value held) const;
  VariableId side_field(UnitTypeId type) const;

  const Model& model_;
  const typed::Book& book_;
  Scenario scenario_;
  Setup setup_;
  std::vector<UnitRef> units_;
  // By variable: whether the play reads or changes it.
  std::vector<bool> involved_;
  std::shared_ptr<const english::Names> names_;
  english::Cast cast_;
};

// The two rules of a hit of a ruling's contradiction.
std::array<RuleId, 2> clashing_rules(const typed::Book& book, const flow::Probe& probe, Value detail);
// "`fire` (3.1)"
std::string cited(const typed::Declared& declared);
// The rolls and picks among the events, in a few sentences.
std::string summarise(const std::vector<Event>& events);
// A name for an example, made from a finding's id, that the book does not use yet.
std::string example_name(const typed::Book& book, const std::string& id);

}  // namespace ruleproof
