// What in one edition of a book stands for what in another.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof::compare {

// Things are matched by name. What is left over on both sides is matched by what it says, so that a renaming changes
// nothing. Each list is by an id of the first book, and holds the second's, or no id.
class Correspondence {
 public:
  struct CellPair {
    VariableId variable;
    std::size_t offset = 0;
    std::size_t other_offset = 0;
  };

  // Both must outlive it.
  Correspondence(const Model& from, const Model& to);

  std::optional<Value> value(const Type& type, const Type& other, Value value) const;
  // Whether values of the two types can stand for each other at all.
  bool comparable(const Type& type, const Type& other) const;
  // Whether every value of the first type has its counterpart in the second. Units go by their counts.
  bool covers(const Type& type, const Type& other) const;
  // Of a variable that has a counterpart, where both books fix how it starts.
  bool starts_alike(VariableId id) const;
  // The second book's set-up with the same units and the same choices for each `any`, if its types allow one. What
  // only it leaves open takes the first value. Assumptions are not looked at.
  std::optional<Setup> setup(const Setup& setup) const;
  // The second book's name for each type, variable, enum value and play of the first.
  std::map<std::string, std::string> renamed() const;

  const Model& from;
  const Model& to;
  IdVector<EnumId, EnumId> enums;
  IdVector<UnitTypeId, UnitTypeId> unit_types;
  IdVector<VariableId, VariableId> variables;
  IdVector<AmbiguityId, AmbiguityId> ambiguities;
  IdVector<RulingId, RulingId> rulings;
  IdVector<RuleId, RuleId> rules;
  // By entry, for plays.
  IdVector<flow::EntryId, flow::EntryId> plays;
  std::vector<CellPair> cells;
  // By cell of the second book: the first has nothing for it, though it may have as many units.
  std::vector<bool> added;

 private:
  void match_types();
  void match_variables();
  void match_rules();
  void match_plays();
  void pair_cells(VariableId id);
  void find_added_cells();

  // By enum and value of the first book.
  IdVector<EnumId, std::vector<std::optional<Value>>> enum_values_;
};

}  // namespace ruleproof::compare
