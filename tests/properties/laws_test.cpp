// What must hold of set-ups, dice and the driving of the machine, for any case that RapidCheck can think of.
#include <gtest/gtest.h>

#include <numeric>

#include "model/load/load.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "properties/players/player.h"
#include "properties/players/setup_source.h"
#include "tests/support/for_all.h"

namespace ruleproof {
namespace {

using fuzzing::Cells;

const char* const escorts = R"(
  enum Side { red, blue }
  units Ship[2..9] { side: Side = any;  guns: 0..30 = any;  escort: Ship? = any;  sunk: bool = false }
  var flagship: Ship? = any
  var score: 0..999 = 0
  assume sum(s in Ship where s.side == red: s.guns) == 20
  play battle {
    for s in Ship {
      roll hits = (s.guns) d6 hitting >= 5
      choose t in Ship, n in 0..hits by s.side
      if s.escort != t and flagship != t { t.sunk = true;  score += n }
    }
  }
)";

class Laws : public testing::Test {
 protected:
  rc::Gen<Cells> setups() const {
    return rc::gen::map(rc::gen::arbitrary<std::uint64_t>(), [this](std::uint64_t seed) {
      fuzzing::SetupSource source(model, scenario);
      fuzzing::Rng rng(seed);
      Cells cells;
      while (!source.draw(source.style(rng.next()), rng, cells)) {
      }
      return cells;
    });
  }

  // With one seed for the dice, or for a shuffle.
  rc::Gen<std::pair<Cells, std::uint64_t>> seeded_setups() const {
    return rc::gen::pair(setups(), rc::gen::arbitrary<std::uint64_t>());
  }

  const Model model = load_text(escorts);
  const Scenario scenario = scenarios(model).front();
  const fuzzing::SetupSpace space{model, model.graph.entries[scenario.entry]};
  const UnitTypeId ships{0};
  Machine machine{Program(model, scenario)};
};

TEST_F(Laws, EveryDrawnSetupIsLegal) {
  EXPECT_TRUE(for_all(setups(), [&](const Cells& cells) {
    const auto in_range = [&](const fuzzing::SetupSpace::FreeCell& free) {
      return space.values(cells, free).contains(cells[free.cell]);
    };
    return std::ranges::all_of(space.free_cells(), in_range) && machine.start(cells) != Stop::rejected &&
           space.count_range(ships).contains(space.count(cells, ships));
  }));
}

TEST_F(Laws, RenumberingUnitsAndBackChangesNothing) {
  EXPECT_TRUE(for_all(seeded_setups(), [&](const auto& drawn) {
    const Cells& cells = drawn.first;
    fuzzing::Rng rng(drawn.second);
    std::vector<Value> there = fuzzing::unit_numbers(space.count(cells, ships));
    for (std::size_t i = 1; i < there.size(); ++i) std::swap(there[i], there[rng.below(i + 1)]);
    std::vector<Value> back(there.size());
    for (std::size_t i = 0; i < there.size(); ++i) back[there[i] - 1] = static_cast<Value>(i + 1);
    const Cells renumbered = space.with_units(cells, ships, there);
    return machine.start(renumbered) != Stop::rejected && space.with_units(renumbered, ships, back) == cells;
  }));
}

TEST_F(Laws, TheMovesOfARunLeadToItsEndAndFewerDoNot) {
  EXPECT_TRUE(for_all(seeded_setups(), [&](const auto& drawn) {
    fuzzing::Rng rng(drawn.second);
    std::vector<Value> moves;
    const auto always = [](Stop) { return true; };
    const auto roll = [&] {
      const Totals possible = totals(pool_of(machine));
      return moves.emplace_back(possible[rng.below(possible.size())]);
    };
    const auto choose = [&] {
      const std::span<const Value> option = machine.option(rng.below(machine.option_count()));
      moves.insert(moves.end(), option.begin(), option.end());
      return option;
    };
    const auto state = [&] { return Cells(machine.slots().begin(), machine.slots().begin() + drawn.first.size()); };
    const Stop first = drive(machine, machine.start(drawn.first), always, roll, choose);
    const Cells end = state();
    std::span<const Value> fewer = std::span(moves).first(moves.size() - 1);
    if (first != Stop::end || is_final(drive_along(machine, machine.start(drawn.first), fewer, always))) return false;
    std::span<const Value> all = moves;
    return drive_along(machine, machine.start(drawn.first), all, always) == Stop::end && all.empty() && state() == end;
  }));
}

TEST(DiceLaws, EveryTotalHasFacesThatGiveIt) {
  const auto group = rc::gen::tuple(rc::gen::inRange(1, 5), rc::gen::inRange(1, 7), rc::gen::inRange(1, 7));
  const auto pools =
      rc::gen::pair(rc::gen::container<std::vector<std::tuple<int, int, int>>>(3, group), rc::gen::arbitrary<bool>());
  EXPECT_TRUE(for_all(pools, [](const auto& drawn) {
    std::vector<DiceGroup> groups;
    for (const auto& [count, lowest, highest] : drawn.first)
      groups.push_back(lowest <= highest ? DiceGroup{count, lowest, highest} : DiceGroup{count, 1, 0});
    const Pool pool{groups, 6, drawn.second};
    for (Value total = totals(pool).lo; total <= totals(pool).hi; ++total) {
      const std::vector<Value> faces = faces_for(pool, total);
      const bool on_the_die = std::ranges::all_of(faces, [](Value face) { return face >= 1 && face <= 6; });
      if (faces.size() != dice_count(pool) || !on_the_die || total_of(pool, faces) != total) return false;
    }
    return true;
  }));
}

TEST(ForAll, FailsWithTheSmallestCase) {
  EXPECT_STREQ(for_all(rc::gen::inRange(0, 1'000), [](int number) { return number < 17; }).message(),
               "it fails for 17");
}

}  // namespace
}  // namespace ruleproof
