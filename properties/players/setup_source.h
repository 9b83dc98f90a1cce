// Random set-ups that meet a play's assumptions, however few do.
#pragma once

#include <optional>
#include <vector>

#include "properties/players/assumptions.h"
#include "properties/players/setup_space.h"

namespace ruleproof::fuzzing {

class SetupSource {
 public:
  // The known set-ups are given first, and are where the search starts from when draws fail.
  SetupSource(const Model& model, const Scenario& scenario, const std::vector<Setup>& known = {});

  const SetupSpace& space() const { return space_; }
  Style style(std::uint64_t seed) const { return styles_.draw(seed); }
  // False if this try found none. A repair may pass `most_units`.
  bool draw(const Style& style, Rng& rng, Cells& cells, std::size_t most_units = SIZE_MAX);
  // Makes a few small changes to a set-up that meets the assumptions, and keeps those that leave it so.
  void vary(Cells& cells, std::uint64_t changes, Rng& rng);
  // No set-up was ever found, and it is time to give up.
  bool barren() const;
  std::uint64_t work() const { return work_ + (assumptions_ ? assumptions_->work() : 0); }

 private:
  bool find(const Style& style, Rng& rng, Cells& cells, std::size_t most_units);
  bool repair(Cells& cells, Rng& rng);
  void nudge(Cells& cells, std::uint64_t gap, Rng& rng);
  void reshuffle_units(Cells& cells, Rng& rng);

  SetupSpace space_;
  Styles styles_;
  std::optional<Assumptions> assumptions_;
  // Set-ups that were met with: first the known ones, which stay, then a changing sample.
  std::vector<Cells> good_;
  std::size_t known_count_ = 0;
  std::size_t known_given_ = 0;
  Cells trial_;
  std::uint64_t repairs_ = 0;
  std::uint64_t repair_work_ = 0;
  std::uint64_t allowance_;
  std::uint64_t work_ = 0;
};

}  // namespace ruleproof::fuzzing
