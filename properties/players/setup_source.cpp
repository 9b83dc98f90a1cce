// Three ways, cheapest first: draw afresh; repair a draw by small changes that bring it no further from the
// assumptions; wander off from a good set-up by changes that keep it good. Whatever is given out was tested last.
#include "properties/players/setup_source.h"

#include <algorithm>

#include "properties/players/options.h"

namespace ruleproof::fuzzing {

SetupSource::SetupSource(const Model& model, const Scenario& scenario, const std::vector<Setup>& known)
    : space_(model, model.graph.entries[scenario.entry]),
      styles_(space_.variable_count()),
      allowance_(options::first_allowance) {
  if (model.graph.entries[scenario.entry].assumptions.empty()) return;
  assumptions_.emplace(model, scenario);
  for (const Setup& setup : known) {
    Cells cells = space_.adopt(setup.cells);
    if (assumptions_->met(cells)) good_.push_back(std::move(cells));
  }
  known_count_ = good_.size();
}

bool SetupSource::barren() const { return good_.empty() && repairs_ >= options::repairs_before_giving_up; }

bool SetupSource::draw(const Style& style, Rng& rng, Cells& cells, std::size_t most_units) {
  if (known_given_ < known_count_) {
    cells = good_[known_given_++];
    return true;
  }
  if (!find(style, rng, cells, most_units)) return false;
  if (!assumptions_) return true;
  if (good_.size() < known_count_ + options::good_setups_kept) {
    good_.push_back(cells);
  } else {
    good_[known_count_ + rng.below(options::good_setups_kept)] = cells;
  }
  return true;
}

bool SetupSource::find(const Style& style, Rng& rng, Cells& cells, std::size_t most_units) {
  for (int draw = 0; draw < options::fresh_draws; ++draw) {
    space_.deal(style, rng, cells, most_units);
    work_ += 1 + space_.free_cells().size() / 2;
    if (!assumptions_ || assumptions_->met(cells)) return true;
  }
  allowance_ += options::allowance_of_a_draw;
  if ((good_.empty() || repair_work_ < allowance_) && repair(cells, rng)) return true;
  if (good_.empty()) return false;
  cells = rng.among(good_);
  vary(cells, 4 + rng.below(24), rng);
  return true;
}

bool SetupSource::repair(Cells& cells, Rng& rng) {
  ++repairs_;
  const std::uint64_t before = work();
  const std::uint64_t limit = before + options::work_of_a_repair;
  const std::size_t patience = 30 + 4 * std::min<std::size_t>(space_.free_cells().size(), 50);
  Assumptions::Miss miss = assumptions_->miss(cells);
  for (std::size_t idle = 0; miss.distance > 0 && idle < patience && work() < limit; ++idle) {
    trial_ = cells;
    nudge(trial_, miss.gap, rng);
    // Two changes at once can follow an equation that either alone would break.
    if (rng.one_in(4)) nudge(trial_, miss.gap, rng);
    const Assumptions::Miss now = assumptions_->miss(trial_);
    if (now.distance > miss.distance) continue;
    if (now.distance < miss.distance) idle = 0;
    miss = now;
    cells.swap(trial_);
  }
  repair_work_ += work() - before;
  return miss.distance == 0;
}

void SetupSource::vary(Cells& cells, std::uint64_t changes, Rng& rng) {
  for (; changes > 0; --changes) {
    trial_ = cells;
    const std::uint64_t gap = 1 + rng.any_magnitude(1024);
    nudge(trial_, gap, rng);
    if (rng.one_in(3)) nudge(trial_, gap, rng);
    if (!assumptions_ || assumptions_->met(trial_)) cells.swap(trial_);
  }
}

void SetupSource::nudge(Cells& cells, std::uint64_t gap, Rng& rng) {
  const std::vector<SetupSpace::FreeCell>& all = space_.free_cells();
  const SetupSpace::FreeCell* free = nullptr;
  for (int tries = 0; tries < 200 && !all.empty() && (free == nullptr || !space_.exists(cells, *free)); ++tries) {
    free = &rng.among(all);
  }
  const bool found = free != nullptr && space_.exists(cells, *free);
  if (!space_.unit_types().empty() && (!found || rng.one_in(4))) return reshuffle_units(cells, rng);
  if (!found) return;

  const Interval range = space_.values(cells, *free);
  Value& value = cells[free->cell];
  if (free->type->kind != TypeKind::integer || rng.one_in(4)) {
    value = space_.notable(range, cells[rng.among(all).cell], rng);
    return;
  }
  // The whole gap closes a sum at once, and a part of it a sum with weights.
  const __int128_t step = std::max<std::uint64_t>(1, rng.one_in(2) ? gap : gap / (1 + rng.any_magnitude(1024)));
  value = static_cast<Value>(std::clamp<__int128_t>(value + (rng.one_in(2) ? step : -step), range.lo, range.hi));
}

// Drops a unit, doubles one, or puts a copy of one in the place of another.
void SetupSource::reshuffle_units(Cells& cells, Rng& rng) {
  const UnitTypeId type = rng.among(space_.unit_types());
  const Interval allowed = space_.count_range(type);
  const Value count = space_.count(cells, type);
  std::vector<Value> kept = unit_numbers(count);
  const std::uint64_t way = rng.below(3);
  if (way == 0 && count > allowed.lo) {
    kept.erase(kept.begin() + rng.within({0, count - 1}));
  } else if (way == 1 && count < allowed.hi) {
    kept.push_back(rng.within({1, count + 1}));
  } else if (count > 0) {
    kept[rng.below(kept.size())] = rng.within({1, count});
  }
  cells = space_.with_units(cells, type, kept);
  work_ += space_.free_cells().size() / 2;
}

}  // namespace ruleproof::fuzzing
