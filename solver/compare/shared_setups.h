// The set-ups that two editions both allow: listed in one of them, and carried over to the other.
#pragma once

#include <optional>
#include <vector>

#include "model/flow/estimate.h"
#include "solver/compare/correspondence.h"
#include "solver/states/setups.h"

namespace ruleproof::compare {

// For listing the set-ups of a play of `link.from` so that nothing is missed which matters to either book. `also` marks
// cells of the second book that matter even if its play does not read them.
SetupOptions listing_for(const Correspondence& link, flow::EntryId play, const std::vector<bool>& also = {});

// The same for what matters to the assumptions of the second book.
SetupOptions listing_for_assumptions(const Correspondence& link, flow::EntryId play);

// Whether one of these cells of `link.to` is an `any` or a number of units that the first book lacks.
bool has_own_start(const Correspondence& link, const std::vector<bool>& cells);

// Finds set-ups of `link.to` for those of `link.from`.
class Counterparts {
 public:
  // The scenario is the second book's. The link must outlive this.
  Counterparts(const Correspondence& link, const Scenario& scenario);

  // What only the second book leaves open takes the first values that meet its assumptions. If they say nothing of
  // that, they are not looked at, and may still reject the set-up.
  std::optional<Setup> find(const Setup& setup);
  // Whether the latest `find` gave nothing without knowing that there is nothing.
  bool gave_up() const { return gave_up_; }

 private:
  struct OpenCell {
    std::size_t cell = 0;
    Interval range;
    // Absent for a number of units.
    const typed::Variable* variable = nullptr;
  };
  bool search(std::size_t depth);

  const Correspondence& link_;
  flow::ExprId admits_;
  Estimator estimator_;
  // The numbers of units come first, since they say which other cells exist.
  std::vector<OpenCell> open_;
  Setup found_;
  std::size_t estimates_ = 0;
  bool gave_up_ = false;
};

}  // namespace ruleproof::compare
