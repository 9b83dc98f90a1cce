// The set-ups of one entry that its types allow, and ways to deal and rearrange them. Assumptions are not its concern.
#pragma once

#include <optional>
#include <vector>

#include "model/flow/model.h"
#include "properties/players/rng.h"
#include "properties/players/style.h"

namespace ruleproof::fuzzing {

using Cells = std::vector<Value>;

// Only what the entry can read is varied: any other `any` keeps its first value.
class SetupSpace {
 public:
  struct UnitIndex {
    UnitRef unit;
    std::size_t stride = 1;
  };
  struct FreeCell {
    std::size_t cell = 0;
    // Among the variables that are varied.
    std::size_t variable = 0;
    const Type* type = nullptr;
    // Those of its indexes that are units.
    std::vector<UnitIndex> units;
  };

  SetupSpace(const Model& model, const flow::Entry& entry);

  std::size_t variable_count() const { return variable_count_; }
  const std::vector<FreeCell>& free_cells() const { return free_cells_; }
  const std::vector<UnitTypeId>& unit_types() const { return unit_types_; }
  Interval count_range(UnitTypeId type) const { return book_.unit_types[type].count; }
  Value count(const Cells& cells, UnitTypeId type) const { return cells[book_.unit_types[type].count_cell]; }
  std::size_t unit_total(const Cells& cells) const;
  bool exists(const Cells& cells, const FreeCell& free) const;
  // A cell that holds a unit can only hold one that is there.
  Interval values(const Cells& cells, const FreeCell& free) const;
  Value first_value(const FreeCell& free) const { return first_[free.cell]; }

  // Keeps to `most_units` as far as the lower counts allow.
  void deal(const Style& style, Rng& rng, Cells& cells, std::size_t most_units = SIZE_MAX) const;
  // An edge of the range, a number of the book, a near miss of `other`, or a value of any magnitude.
  Value notable(Interval range, Value other, Rng& rng) const;
  // The units of the type become these, in this order. One may be named twice.
  Cells with_units(const Cells& cells, UnitTypeId type, const std::vector<Value>& kept) const;
  // The set-up of this space that has what the given cells hold, which may be those of a slightly different book.
  Cells adopt(const Cells& cells) const;

 private:
  void add_variable(const typed::Variable& variable);
  void deal_counts(const Style& style, Rng& rng, Cells& cells, std::size_t most_units) const;
  Value deal_value(const Mix& mix, Interval range, Value previous, Rng& rng) const;
  void copy_units(int percentage, Rng& rng, Cells& cells) const;

  const typed::Book& book_;
  Cells first_;
  std::size_t variable_count_ = 0;
  std::vector<FreeCell> free_cells_;
  std::vector<UnitTypeId> unit_types_;
  // The constants of the entry, sorted.
  std::vector<Value> landmarks_;
};

// 1, 2, … count
std::vector<Value> unit_numbers(Value count);

}  // namespace ruleproof::fuzzing
