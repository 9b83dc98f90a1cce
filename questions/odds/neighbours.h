// The set-ups that have one less of something than a given one: a number, a rank in an enum, or a unit.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "solver/compare/aims.h"

namespace ruleproof::questions {

// Whether the book uses `<` or the like on the values of an enum.
bool compares_by_order(const typed::Book& book, EnumId id);

// One way to have more. Set-ups that differ in the same way are expected to differ alike in their odds.
struct Increase {
  // The variable, field or type of unit, and which cell of it or which units: "[red]", " (red, tank)".
  std::string subject;
  std::string which;
  // For an enum that nothing ranks, each step is an increase of its own: the value that it leads to.
  std::optional<Value> step;
  // Absent for one more unit.
  VariableId variable;
  // For one more unit: the players that its fields name.
  std::vector<compare::Player> owners;
  auto operator<=>(const Increase&) const = default;
};

struct Neighbour {
  Increase increase;
  std::vector<Value> key;
  // What the cell holds in the set-up that has more.
  Value value = 0;
  auto operator<=>(const Neighbour&) const = default;
};

class Neighbours {
 public:
  Neighbours(const Model& model, const flow::Entry& entry);

  // Whether set-ups can differ in any such way.
  bool any() const { return any_; }
  // By unit type: whether one numbering of the same units stands for all.
  std::vector<bool> multisets() const;
  // Equal for set-ups that the play cannot tell apart.
  std::vector<Value> key_of(const std::vector<Value>& cells) const;
  std::vector<Neighbour> below(const std::vector<Value>& cells) const;

 private:
  // A cell that set-ups vary and the play reads.
  struct OpenCell {
    VariableId variable;
    std::size_t offset = 0;
    std::size_t cell = 0;
  };
  struct Kin {
    // By unit, from 0.
    std::vector<std::vector<OpenCell>> units;
    bool counted = false;
    bool sorted = false;
  };

  bool is_scale(const typed::Variable& variable) const;
  bool is_ranked(EnumId id) const;
  void lower(const OpenCell& open, std::string which, std::vector<Value> cells, std::vector<Neighbour>& found) const;
  std::string traits(const std::vector<OpenCell>& unit, const std::vector<Value>& cells, VariableId but) const;

  const typed::Book& book_;
  std::vector<bool> read_;
  std::vector<OpenCell> variables_;
  IdVector<UnitTypeId, Kin> kin_;
  // By enum: whether its values are players or pick out cells of their own, and whether they are ranked.
  std::vector<bool> names_;
  std::vector<bool> ranked_;
  bool any_ = false;
};

}  // namespace ruleproof::questions
