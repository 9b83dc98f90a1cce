// Lists the set-ups of a scenario lazily, fewest units first.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/flow/model.h"
#include "platform/control.h"

namespace ruleproof {

struct SetupOptions {
  // By cell: whether every value of its `any` is wanted. The others get the first values that meet the assumptions.
  // If empty, these are the cells that the entry reads.
  std::vector<bool> varied;
  // By cell: those that are to change fastest, so that set-ups which agree on all the others follow one another.
  std::vector<bool> last;
  // By unit type: list one numbering only of the same units. See symmetry.h for when that is sound.
  std::vector<bool> multisets;
  // So many units at the start of each such type are told from the rest, and still listed in every order.
  std::size_t distinguished = 0;
  // The fewest and the most units in all.
  Interval units{0, INT64_MAX};
  bool prune = true;
  // Steps of evaluation that may be spent in all on set-ups that turn out to be rejected, and on huge assumptions.
  std::uint64_t waste_limit = 50'000'000;
};

// A set-up is listed unless one of `Entry::assumptions` is false. So it is listed if one faults, or is too large to
// work out: a run from it tells.
class SetupList {
 public:
  // The model and the control must outlive it.
  SetupList(const Model& model, const Scenario& scenario, const Control& control, SetupOptions options = {});
  ~SetupList();

  // Moves to the next set-up, or gives false. Call it before the first.
  bool next();
  const Setup& setup() const;
  // Of the present set-up. Every set-up with fewer has been listed, even if the list has given up.
  std::size_t units() const;
  // Whether `next` gave false because of `waste_limit` or the control, with set-ups perhaps left.
  bool gave_up() const;
  std::uint64_t wasted() const;

 private:
  class Lister;
  std::unique_ptr<Lister> lister_;
};

}  // namespace ruleproof
