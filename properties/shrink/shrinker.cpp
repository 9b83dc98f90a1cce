// A script seldom fits a smaller set-up, so shrinking set-up and script as one value stalls at dozens of units. Each
// smaller set-up is therefore searched afresh, with up to a thousand runs. Only then is the script cut, as one list.
// The hunt accepts nothing but a strictly smaller run to the same hit, so every stage ends, and none undoes another.
#include "properties/shrink/shrinker.h"

#include <algorithm>

#include "properties/players/options.h"
#include "properties/players/setup_source.h"
#include "properties/shrink/hunt.h"
#include "properties/shrink/minimise.h"

namespace ruleproof {
namespace fuzzing {
namespace {

class Shrinker {
 public:
  Shrinker(const Model& model, const Witness& witness, flow::Hit target, std::uint64_t seed, Control& control)
      : source_(model, witness.scenario),
        space_(source_.space()),
        hunt_(model, space_, witness, target, seed),
        control_(control) {}

  Witness run(Witness witness) {
    if (!hunt_.found()) return witness;
    hunt_.search(space_.adopt(hunt_.best().cells), 1, 0);
    drop_units(options::tries_to_drop_bystanders, options::work_of_a_large_stage);
    for (int round = 0; round < options::shrinking_rounds; ++round) {
      const CaseSize before = hunt_.best().size;
      try_other_setups(true);
      drop_units(options::tries_to_drop_the_last_units, options::work_of_a_small_stage);
      if (round > 0 && hunt_.best().size.units == before.units) break;
      shorten_script();
      try_other_setups(false);
      shorten_script();
      simplify_setup();
      if (hunt_.best().size.units == before.units && hunt_.best().size.entries == before.entries) break;
    }
    shorten_script();
    simplify_setup();
    simplify_moves();
    witness.setup = Setup{space_.adopt(hunt_.best().cells)};
    witness.moves = hunt_.best().moves;
    return witness;
  }

 private:
  std::uint64_t work() const { return hunt_.work() + source_.work(); }
  void begin_stage(std::uint64_t allowed) { limit_ = work() + allowed; }
  bool spent() const { return work() >= limit_ || control_.stopped(); }

  void minimise_setup(std::function<std::vector<Edit>(const Values&)> edits, int tries) {
    const auto keeps = [&](const Values& cells) {
      // One hopeless candidate must leave work for the others.
      return hunt_.search(cells, tries, hunt_.work() + (limit_ - std::min(limit_, work())) / 4);
    };
    minimise(hunt_.best().cells, {std::move(edits), keeps, [this] { return spent(); }});
  }

  // Halves, then quarters, down to single units.
  void drop_units(int tries, std::uint64_t allowed) {
    begin_stage(allowed);
    const auto edits = [this](const Values& cells) {
      std::vector<Edit> all;
      for (UnitTypeId type : space_.unit_types()) {
        const Value count = space_.count(cells, type);
        for (Value length = count - space_.count_range(type).lo; length > 0;
             length = length > 1 ? (length + 1) / 2 : 0) {
          for (Value start = 0; start < count; start += length) {
            all.emplace_back([=, this, first = std::min(start, count - length)](const Values& from) {
              std::vector<Value> kept = unit_numbers(count);
              kept.erase(kept.begin() + first, kept.begin() + first + length);
              return space_.with_units(from, type, kept);
            });
          }
        }
      }
      return all;
    };
    minimise_setup(edits, tries);
  }

  // The smallest battle may be of other units altogether, and the shortest may start elsewhere on a track.
  void try_other_setups(bool fewer_units) {
    const auto can_lose_units = [this] {
      return std::any_of(space_.unit_types().begin(), space_.unit_types().end(), [this](UnitTypeId type) {
        return space_.count(hunt_.best().cells, type) > space_.count_range(type).lo;
      });
    };
    if (space_.free_cells().empty() && space_.unit_types().size() < 2) return;
    begin_stage(fewer_units ? options::work_of_a_small_stage / 2 : options::work_of_a_random_stage);
    Cells cells;
    while (!spent() && (fewer_units ? can_lose_units() : hunt_.best().size.entries > 0)) {
      const Style style = source_.style(hunt_.rng().next());
      for (int draw = 0; draw < 24 && !spent(); ++draw) {
        const std::size_t units = hunt_.best().size.units;
        if (!fewer_units && draw % 2 == 0 && !space_.free_cells().empty()) {
          cells = with_one_cell_redrawn();
        } else if (!source_.draw(style, hunt_.rng(), cells, fewer_units && units > 0 ? units - 1 : units)) {
          continue;
        }
        hunt_.search(cells, 6, UINT64_MAX);
      }
    }
  }

  Cells with_one_cell_redrawn() {
    Cells cells = hunt_.best().cells;
    const SetupSpace::FreeCell& free = hunt_.rng().among(space_.free_cells());
    if (space_.exists(cells, free)) {
      cells[free.cell] = space_.notable(space_.values(cells, free), cells[free.cell], hunt_.rng());
    }
    return cells;
  }

  void simplify_setup() {
    begin_stage(options::work_of_a_small_stage);
    // One variable at a time, so that a success does not send the search back over all the others.
    const std::vector<SetupSpace::FreeCell>& all = space_.free_cells();
    for (CaseSize before{.units = SIZE_MAX}; hunt_.best().size < before && !spent();) {
      before = hunt_.best().size;
      for (auto first = all.begin(); first != all.end() && !spent();) {
        const auto last = std::find_if(first, all.end(), [&](auto& free) { return free.variable != first->variable; });
        minimise_setup([&](const Values& cells) { return simpler_cells(cells, {first, last}); }, 24);
        first = last;
      }
    }
  }

  std::vector<Edit> simpler_cells(const Cells& cells, std::span<const SetupSpace::FreeCell> variable) const {
    std::vector<const SetupSpace::FreeCell*> set;
    for (const SetupSpace::FreeCell& free : variable) {
      if (cells[free.cell] != space_.first_value(free)) set.push_back(&free);
    }
    std::vector<Edit> edits;
    for (std::size_t length = set.size(); length > 1; length /= 2) {
      for (std::size_t start = 0; start + length <= set.size(); start += length) {
        edits.emplace_back([this, stretch = std::vector(&set[start], &set[start] + length)](Values from) {
          for (const SetupSpace::FreeCell* free : stretch) from[free->cell] = space_.first_value(*free);
          return from;
        });
      }
    }
    for (const SetupSpace::FreeCell* free : set) {
      for (Value value : steps_toward(cells[free->cell], space_.first_value(*free))) {
        edits.emplace_back([free, value](Values from) {
          from[free->cell] = value;
          return from;
        });
      }
    }
    return edits;
  }

  void shorten_script() {
    cut_script();
    begin_stage(options::work_of_a_random_stage);
    while (hunt_.best().size.entries > 0 && !spent() &&
           hunt_.search(Cells(hunt_.best().cells), 400, hunt_.work() + options::work_of_a_random_stage)) {
    }
    cut_script();
  }

  // A cut from a stop to a later one at the same node takes out whole passes of a loop, and leaves the rest in step.
  std::vector<Edit> script_cuts() const {
    const std::vector<Answered>& stops = hunt_.best().stops;
    std::vector<Edit> cuts;
    for (std::size_t length = stops.size() / 2; length > 0; length /= 2) {
      const std::size_t stride = stops.size() > 64 ? length : 1;
      for (std::size_t start = 0; start + length < stops.size(); start += stride) {
        std::size_t end = start + length;
        while (end < stops.size() && end < start + 2 * length && stops[end].node != stops[start].node) ++end;
        if (end == stops.size() || end == start + 2 * length) continue;
        cuts.emplace_back([start, end](Values guide) {
          guide.erase(guide.begin() + static_cast<Value>(start), guide.begin() + static_cast<Value>(end));
          return guide;
        });
      }
    }
    return cuts;
  }

  void cut_script() {
    begin_stage(options::work_of_a_small_stage);
    // A guide is positions in the best case, so after a success they all mean something else.
    for (bool cut = true; cut && !spent();) {
      cut = false;
      const Cells cells = hunt_.best().cells;
      minimise(hunt_.whole_guide(),
               {[&](const Values&) { return cut ? std::vector<Edit>() : script_cuts(); },
                [&](const Values& guide) { return cut = hunt_.attempt(cells, {guide}); }, [this] { return spent(); }});
    }
  }

  void simplify_moves() {
    begin_stage(options::work_of_a_random_stage);
    const Cells cells = hunt_.best().cells;
    for (std::size_t stop = 0; stop < hunt_.best().stops.size() && !spent(); ++stop) {
      const auto lower = [](const Values& move) {
        std::vector<Edit> edits;
        for (Value value : steps_toward(move[0], 0))
          edits.emplace_back([value](const Values&) { return Values{value}; });
        return edits;
      };
      const auto keeps = [&](const Values& move) {
        return hunt_.attempt(cells, {.guide = hunt_.whole_guide(), .replaced = stop, .replacement = move[0]});
      };
      minimise({hunt_.best().moves[hunt_.best().stops[stop].first]}, {lower, keeps, [this] { return spent(); }});
    }
  }

  SetupSource source_;
  const SetupSpace& space_;
  Hunt hunt_;
  Control& control_;
  std::uint64_t limit_ = 0;
};

}  // namespace
}  // namespace fuzzing

Witness shrink(const Model& model, const Witness& witness, flow::Hit target, std::uint64_t seed, Control& control) {
  return fuzzing::Shrinker(model, witness, target, seed, control).run(witness);
}

}  // namespace ruleproof
