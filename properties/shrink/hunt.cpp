// Every case is a run that the machine has just played to the target, so whatever is kept replays. A witness need
// only be possible, not likely: here, and only here, dice are loaded.
#include "properties/shrink/hunt.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "properties/players/player.h"

namespace ruleproof::fuzzing {
namespace {

Program watching_only(const Model& model, const Witness& witness, flow::ProbeId probe) {
  ProgramOptions options{.watched = std::vector<bool>(model.graph.probes.size()), .every_choice = witness.every_choice};
  options.watched[probe.index] = true;
  return {model, witness.scenario, options};
}

double apart(Value a, Value b) { return std::abs(static_cast<double>(a) - static_cast<double>(b)); }

}  // namespace

template <class Answerer>
bool Hunt::play(const Cells& cells, Answerer answer) {
  CaseSize& size = trial_.size = setup_size(cells);
  trial_.moves.clear();
  trial_.stops.clear();
  branched_ = false;
  work_ += 8 + cells.size() / 4;
  if (best_ && size.units > best_->size.units) return false;
  // Fewer units may well need a longer script.
  const std::size_t most_entries = !best_                           ? SIZE_MAX
                                   : size.units < best_->size.units ? 4 * best_->size.entries + 200
                                                                    : best_->size.entries;
  const std::uint64_t work_before = work();
  bool reached = false;
  const auto goes_on = [&](Stop) {
    reached = reached_target();
    return !reached && work() - work_before <= run_limit_;
  };
  const auto answer_within_size = [&](Stop stop, std::size_t entries) -> std::optional<Value> {
    branched_ = true;
    size.entries += entries;
    const std::optional<Value> given = size.entries > most_entries ? std::nullopt : std::optional<Value>(answer(stop));
    if (!given) return std::nullopt;
    trial_.stops.push_back({machine_.node(), trial_.moves.size()});
    work_ += 8;
    return given;
  };
  const auto roll = [&]() -> RollAnswer {
    const RollAnswer total = answer_within_size(Stop::roll, dice_count(pool_of(machine_)));
    if (!total) return std::nullopt;
    size.move_distance += apart(*total, totals(pool_of(machine_)).lo);
    return trial_.moves.emplace_back(*total);
  };
  const auto choose = [&]() -> ChoiceAnswer {
    const std::optional<Value> index = answer_within_size(Stop::choice, machine_.option_count() > 1 ? 1 : 0);
    if (!index) return std::nullopt;
    size.move_distance += static_cast<double>(*index);
    const std::span<const Value> option = machine_.option(static_cast<std::size_t>(*index));
    trial_.moves.insert(trial_.moves.end(), option.begin(), option.end());
    work_ += machine_.option_count();
    return option;
  };
  drive(machine_, machine_.start(cells), goes_on, roll, choose);
  if (!reached) return false;
  if (best_ && !(size < best_->size)) return false;
  trial_.cells = cells;
  best_ = trial_;
  run_limit_ = 8 * (work() - work_before) + 20'000;
  return true;
}

Hunt::Hunt(const Model& model, const SetupSpace& space, const Witness& witness, flow::Hit target, std::uint64_t seed)
    : space_(space),
      target_(target),
      machine_(watching_only(model, witness, target.probe)),
      rng_(seed),
      run_limit_(100'000'000) {
  // A run may go on for ever once it has reached the target, and that must not count as the work of getting there.
  machine_.loop_limit = 1'000;
  std::span<const Value> moves = witness.moves;
  play(witness.setup.cells, [&](Stop stop) -> std::optional<Value> {
    const std::size_t width = stop == Stop::roll ? 1 : machine_.option(0).size();
    if (moves.size() < width) return std::nullopt;
    const Value answer = nearest(stop, moves);
    moves = moves.subspan(width);
    return answer;
  });
}

bool Hunt::reached_target() {
  std::vector<flow::Hit>& hits = machine_.new_hits;
  if (hits.empty()) return false;
  const bool reached = std::find(hits.begin(), hits.end(), target_) != hits.end();
  hits.clear();
  if (reached) machine_.forget_hits();
  return reached;
}

CaseSize Hunt::setup_size(const Cells& cells) const {
  CaseSize size{.units = space_.unit_total(cells)};
  for (const SetupSpace::FreeCell& free : space_.free_cells()) {
    if (cells[free.cell] == space_.first_value(free)) continue;
    ++size.cells_set;
    size.cell_distance += apart(cells[free.cell], space_.first_value(free));
  }
  return size;
}

Value Hunt::nearest(Stop stop, std::span<const Value> wanted) const {
  if (stop == Stop::roll) return totals(pool_of(machine_)).nearest(wanted[0]);
  std::size_t best = 0;
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < machine_.option_count(); ++index) {
    const std::span<const Value> option = machine_.option(index);
    if (std::equal(option.begin(), option.end(), wanted.begin())) return static_cast<Value>(index);
    const double distance = std::inner_product(option.begin(), option.end(), wanted.begin(), 0.0, std::plus(), apart);
    if (distance < least) {
      least = distance;
      best = index;
    }
  }
  return static_cast<Value>(best);
}

Value Hunt::improvise(Stop stop, const Habits& habits, std::uint64_t luck) {
  if (stop == Stop::choice) {
    // As if somebody chose, even where it is a uniform pick.
    static const flow::Choice by_anybody;
    return static_cast<Value>(pick_option(by_anybody, machine_, habits, machine_.node().index, 0, rng_));
  }
  const Totals possible = totals(pool_of(machine_));
  // Each roll of the book keeps its luck for a whole run: the guns always hit, and the fighters never.
  const std::uint64_t fortune = rng_.percent(habits.fixed) ? scramble(luck, machine_.node().index) % 4 : rng_.below(8);
  if (fortune == 0) return possible.lo;
  if (fortune == 1) return possible.hi;
  return fortune == 2 ? throw_pool(machine_, rng_, work_) : possible.nearest(rng_.within({possible.lo, possible.hi}));
}

std::vector<Value> Hunt::whole_guide() const {
  std::vector<Value> guide(best_->stops.size());
  std::iota(guide.begin(), guide.end(), 0);
  return guide;
}

bool Hunt::attempt(const Cells& cells, const Tactic& tactic) {
  const Habits habits{.fixed = static_cast<int>(50 * rng_.below(3)), .lapse = 5, .patience = 1, .seed = rng_.next()};
  const std::uint64_t luck = rng_.next();
  std::size_t next = 0;
  std::vector<Value> replacement;
  return play(cells, [&](Stop stop) -> std::optional<Value> {
    // Looking only a little way ahead keeps a long guide from being searched at every stop.
    const std::size_t end = std::min(tactic.guide.size(), next + 32);
    for (std::size_t at = next; at < end; ++at) {
      const auto position = static_cast<std::size_t>(tactic.guide[at]);
      const Answered& answered = best_->stops[position];
      if (answered.node != machine_.node()) continue;
      next = at + 1;
      if (tactic.noise > 0 && rng_.percent(tactic.noise)) break;
      if (tactic.replaced != position) return nearest(stop, std::span(best_->moves).subspan(answered.first));
      replacement.assign(stop == Stop::roll ? 1 : machine_.option(0).size(), tactic.replacement);
      return nearest(stop, replacement);
    }
    return improvise(stop, habits, luck);
  });
}

bool Hunt::search(const Cells& cells, int tries, std::uint64_t work_limit) {
  Tactic guided{whole_guide()};
  const Tactic unguided;
  work_ += guided.guide.size() / 8;
  for (int count = 0; count < tries && (count == 0 || (branched_ && work() < work_limit)); ++count) {
    guided.noise = count == 0 ? 0 : count % 4 == 1 ? 10 : 35;
    if (attempt(cells, count == 0 || count % 2 == 1 ? guided : unguided)) return true;
  }
  return false;
}

}  // namespace ruleproof::fuzzing
