// Tells when a random run does something that none before it did.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof::fuzzing {

// Something that a run can do: bring a unit into a state, bring so many units to one value of a field, or give a
// variable a value. It is a hash, so two may be taken for one, which only costs the steering a lead.
using Feature = std::uint16_t;

class Coverage {
 public:
  Coverage(const Model& model, const flow::Entry& entry);

  // Each gives the last new feature, if there is one. `begin` takes in a set-up, and `look` what has changed since.
  std::optional<Feature> begin(std::span<const Value> cells);
  std::optional<Feature> look(std::span<const Value> cells, flow::NodeId at);
  // Takes up a run in the middle, counting nothing.
  void resume(std::span<const Value> cells) { before_.assign(cells.begin(), cells.begin() + cell_count_); }
  // Counts what no cell shows, such as reaching a probe.
  Feature meet(std::uint64_t what);

  std::uint32_t times_met(Feature feature) const { return times_[feature]; }
  // In the machine's measure.
  std::uint64_t work() const { return work_; }

 private:
  // The cells of a field for one unit, or those of a variable.
  static std::span<const Value> cells_of(const typed::Variable& variable, std::size_t unit,
                                         std::span<const Value> cells);
  void meet_unit(UnitTypeId type, std::size_t unit, std::span<const Value> cells, std::uint64_t within);
  void meet_change(const typed::Variable& variable, std::size_t offset, std::span<const Value> cells,
                   std::uint64_t within);

  const typed::Book& book_;
  std::ptrdiff_t cell_count_;
  // What the entry reads, and of that what it also assigns.
  std::vector<const typed::Variable*> read_;
  std::vector<const typed::Variable*> changing_;
  // By node of the entry: its routine, as a number that does not depend on the rest of the book.
  std::vector<std::uint32_t> stages_;
  flow::NodeId first_node_;
  std::vector<Value> before_;
  std::vector<std::uint32_t> times_;
  std::optional<Feature> new_;
  std::uint64_t work_ = 0;
};

}  // namespace ruleproof::fuzzing
