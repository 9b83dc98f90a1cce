#include "properties/fuzz/fuzzer.h"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <set>

#include "model/flow/queries.h"
#include "model/load/load.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "properties/players/player.h"
#include "properties/shrink/hunt.h"
#include "properties/shrink/minimise.h"
#include "properties/shrink/shrinker.h"

namespace ruleproof {
namespace {

struct Fuzzed {
  explicit Fuzzed(const std::string& text, std::uint64_t runs = 2'000, std::uint64_t seed = 1, FuzzOptions options = {},
                  const Evidence& known = {})
      : model(load_text(text)), scenario(scenarios(model).back()) {
    Task task = make_task(model, scenario, known, runs, control);
    task.seed = seed;
    evidence = fuzz(task, options);
  }

  // Each alarm that was sighted. Every witness must reach its hit.
  std::set<std::string> ids() const {
    std::set<std::string> found;
    for (const auto& [hit, sighting] : evidence.sightings) {
      const std::vector<flow::Hit> reached = hits_of(model, sighting.witness);
      EXPECT_NE(std::find(reached.begin(), reached.end(), hit), reached.end());
      if (model.graph.probes[hit.probe].role == flow::Probe::Role::alarm)
        found.insert(flow::finding_id(model.graph, hit));
    }
    return found;
  }

  // Throws if the shrunk witness does not replay.
  Witness shrunk(const std::string& id, std::uint64_t seed = 1) {
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (flow::finding_id(model.graph, hit) != id) continue;
      Witness witness = shrink(model, sighting.witness, hit, seed, control);
      replay(model, witness, id, hit);
      return witness;
    }
    throw std::logic_error(id + " was not sighted");
  }

  Model model;
  Scenario scenario;
  Control control;
  Evidence evidence;
};

using Ids = std::set<std::string>;

// It takes two attackers to down the bomber twice over, and the bomber: three units.
const char* const overkill = R"(
  enum Side { attacker, defender }
  enum Kind { fighter, bomber, scout }
  units Plane[2..40] { side: Side = any;  kind: Kind = any;  hits: 0..40 = 0 }
  assume some(p in Plane: p.side == attacker) and some(p in Plane: p.side == defender)
  play battle {
    for p in Plane where p.side == attacker and p.kind == fighter {
      roll shot = d12
      roll target in Plane where target.side == defender
      if shot <= 2 { target.hits += 1 }
    }
  }
  always once: all(p in Plane: p.kind == bomber implies p.hits < 2)
  always few: count(p in Plane where p.kind == scout) < 6
)";

// A fresh run gets to either less than once in a million.
TEST(Steering, FollowsAChainOfLuckThatFreshRunsNeverFinish) {
  const char* const ladder = R"(
    var rung: 0..10 = 0
    var fallen: bool = false
    play climb { while rung < 10 and not fallen { roll die = d6;  if die == 6 { rung += 1 } else { fallen = true } } }
    always below_the_top: rung < 10
  )";
  const char* const hospital = R"(
    units Man[12..12] { wounded: bool = false }
    play battle { for m in Man { roll shot = d6;  m.wounded = shot == 6 } }
    always beds_enough: count(m in Man where m.wounded) < 10
  )";
  for (const std::uint64_t seed : {1, 2, 3}) {
    EXPECT_EQ(Fuzzed(ladder, 20'000, seed).ids(), Ids{"violation:below_the_top"});
    EXPECT_EQ(Fuzzed(ladder, 20'000, seed, {.steered = false}).ids(), Ids{});
    EXPECT_EQ(Fuzzed(hospital, 20'000, seed).ids(), Ids{"violation:beds_enough"});
    EXPECT_EQ(Fuzzed(hospital, 20'000, seed, {.steered = false}).ids(), Ids{});
  }
}

TEST(Steering, VariesASetUpOnlyWithinTheAssumptions) {
  const Fuzzed fuzzed(R"(
    units Man[1..12] { cost: 1..9 = any;  hit: bool = false }
    assume sum(m in Man: m.cost) == 40
    play battle { for m in Man { roll shot = d6;  m.hit = shot == 6 } }
    always paid_for: sum(m in Man: m.cost) == 40
  )",
                      5'000);
  EXPECT_EQ(fuzzed.evidence.reach.runs, 5'000U);
  EXPECT_EQ(fuzzed.ids(), Ids{});
}

TEST(RapidCheck, BoundedDrawsAreEvenAndReachTheirUpperBound) {
  const fuzzing::Styles styles(30);
  std::array<int, 4> counts{};
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    for (const fuzzing::Mix& mix : styles.draw(seed).mixes) ++counts.at(mix.favourites);
  }
  EXPECT_EQ(counts[0], 0);
  for (int favourites = 1; favourites <= 3; ++favourites) EXPECT_NEAR(counts.at(favourites), 3'000, 200);
}

TEST(RapidCheck, ThreadsAndTheEnvironmentChangeNothing) {
  const auto summary = [] {
    Fuzzed fuzzed(overkill, 500);
    std::vector<Value> all = fuzzed.shrunk("violation:once").moves;
    for (const auto& sighting : fuzzed.evidence.sightings) {
      const Witness& witness = sighting.second.witness;
      all.push_back(
          static_cast<Value>(fuzzing::fingerprint(fuzzing::fingerprint(0, witness.setup.cells), witness.moves)));
    }
    return all;
  };
  const std::vector<Value> alone = summary();
  setenv("RC_PARAMS", "seed=5 max_success=0 max_size=1 noshrink=1", 1);
  std::vector<std::vector<Value>> together(4);
  run_tasks(together.size(), 4, [&](std::size_t index) { together[index] = summary(); });
  unsetenv("RC_PARAMS");
  for (const std::vector<Value>& each : together) EXPECT_EQ(each, alone);
}

TEST(RapidCheck, ShrinkingKeepsToItsBudget) {
  int tried = 0;
  const auto one_less = [](const fuzzing::Values&) {
    return std::vector<fuzzing::Edit>{[](const fuzzing::Values& from) { return fuzzing::Values{from[0] - 1}; }};
  };
  const fuzzing::Values least = fuzzing::minimise(
      {1'000}, {one_less, [&](const fuzzing::Values&) { return ++tried > 0; }, [&] { return tried >= 10; }});
  EXPECT_EQ(least, fuzzing::Values{990});
}

TEST(Fuzzer, DiceAreFair) {
  const Model model = load_text("play p { roll a = d6;  roll b = 10d12 hitting >= 10 }");
  Machine machine(Program(model, scenarios(model).front()));
  fuzzing::Rng rng(1);
  std::uint64_t work = 0;
  std::array<int, 7> faces{};
  Value hits = 0;
  for (int run = 0; run < 60'000; ++run) {
    machine.start(first_setup(model.book).cells);
    ++faces.at(fuzzing::throw_pool(machine, rng, work));
    machine.roll(1);
    hits += fuzzing::throw_pool(machine, rng, work);
  }
  for (int face = 1; face <= 6; ++face) EXPECT_NEAR(faces.at(face), 10'000, 400);
  EXPECT_NEAR(hits, 150'000, 1'500);
}

TEST(Fuzzer, HabitsDoNotTouchAUniformPick) {
  const Fuzzed fuzzed(R"(
    var streak: 0..40 = 0
    play p { repeat 40 { roll coin in bool;  if coin { streak += 1 } } }
    always luck: streak < 40)");
  EXPECT_EQ(fuzzed.ids(), Ids{});
}

TEST(Fuzzer, FindsWhatEvenDrawsNeverWould) {
  const Fuzzed fuzzed(R"(
    enum Kind { a, b, c, d }
    enum Player { me }
    units Unit[30..40] { kind: Kind = any }
    var gold: 0..1000000 = any
    var debt: 0..1000000 = any
    var pressed: 0..50 = 0
    play p { repeat 50 { may press by me { pressed += 1 } } }
    always mixed: some(u in Unit: u.kind != c)
    always relents: pressed < 50
    always edge: gold != 1000000
    always landmark: gold != 777777
    always tie: gold != debt or gold < 1000 or gold > 700000)",
                      20'000);
  EXPECT_EQ(fuzzed.ids(),
            (Ids{"violation:edge", "violation:landmark", "violation:mixed", "violation:relents", "violation:tie"}));
}

TEST(Fuzzer, SightsEachDetailAndWhereRunsFault) {
  const Fuzzed fuzzed(R"(
    enum Weather { clear, rain, snow }
    ruling range(w: Weather): 0..9
    rule fine: range = 3 when w == clear)");
  EXPECT_EQ(fuzzed.ids(), (Ids{"gap:range:rain", "gap:range:snow"}));
  ASSERT_FALSE(fuzzed.evidence.faults.empty());
  EXPECT_EQ(flow::claim_id(fuzzed.model.graph.probes[fuzzed.evidence.faults.begin()->second]), "gap:range");
}

TEST(Fuzzer, RepairsDrawsThatAssumptionsReject) {
  const Fuzzed fuzzed(R"(
    enum Side { red, blue }
    units Ship[0..30] { side: Side = any;  cost: 1..9 = any }
    var a: 0..1000000 = any
    var b: 0..1000000 = any
    assume 3 * a + b == 1234567 and a > 200000
    assume sum(s in Ship where s.side == red: s.cost) == 40 and sum(s in Ship where s.side == blue: s.cost) == 40
    always small: count(s in Ship) < 12)");
  EXPECT_EQ(fuzzed.ids(), Ids{"violation:small"});
}

TEST(Fuzzer, RejectedDrawsAreNoRunsAndKnownSetupsAreUsed) {
  const std::string needle = R"(
    var x: 0..100000000 = any
    var y: 0..3 = any
    assume mod(x * 48271123, 99999989) == 45442315
    always low: y < 3)";
  const Fuzzed blind(needle, 1'000'000, 1, {.every_run = true});
  EXPECT_EQ(blind.evidence.reach.runs, 0U);

  Evidence known;
  known.setups.push_back(first_setup(blind.model.book));
  known.setups[0].cells[blind.model.book.variables[VariableId(0)].first_cell] = 510'509;
  EXPECT_EQ(Fuzzed(needle, 2'000, 1, {}, known).ids(), Ids{"violation:low"});
}

TEST(Fuzzer, ARunThatNeverEndsIsUnfinishedAndNoFinding) {
  for (const char* body : {"roll r = d6;  x = r", "x = 7 - x"}) {
    const Fuzzed fuzzed(std::string("var x: 1..6 = 1  play p { while x > 0 { ") + body + " } }  always a: x * x != 7");
    EXPECT_EQ(fuzzed.ids(), Ids{});
    EXPECT_FALSE(fuzzed.evidence.unfinished.empty());
    EXPECT_GT(fuzzed.evidence.reach.runs, 100U);
  }
}

TEST(Fuzzer, WorkIsBoundedUnlessEveryRunIsWanted) {
  const std::string slow = "var x: 0..9 = 0  play p { repeat 20000 { x = mod(x + 2, 10) } }  always a: x != 7";
  EXPECT_LT(Fuzzed(slow, 300).evidence.reach.runs, 300U);
  EXPECT_EQ(Fuzzed(slow, 300, 1, {.every_run = true}).evidence.reach.runs, 300U);
}

TEST(Fuzzer, EndsOnceNothingIsOpen) {
  const Fuzzed fuzzed("var x: 0..9 = any  always a: x != 7", 1'000'000, 1, {.every_run = true});
  EXPECT_EQ(fuzzed.ids(), Ids{"violation:a"});
  EXPECT_LT(fuzzed.evidence.reach.runs, 1'000U);
}

TEST(Shrinker, ReachesTheFewestUnitsWithoutDriftingToAnotherDefect) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Fuzzed fuzzed(overkill, 3'000, seed);
    const Witness once = fuzzed.shrunk("violation:once", seed);
    EXPECT_EQ(unit_total(fuzzed.model.book, once.setup), 3U);
    EXPECT_EQ(once.moves, (std::vector<Value>{1, 1}));
    EXPECT_EQ(unit_total(fuzzed.model.book, fuzzed.shrunk("violation:few", seed).setup), 6U);
  }
}

TEST(Shrinker, ShortensTheScriptAndThenSimplifiesTheSetup) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Fuzzed fuzzed(R"(
      var idle: 0..1000 = any
      var bonus: 0..1000 = any
      var track: 0..40 = 0
      play p { while track < 30 and idle >= 0 { roll step = d6;  track += step } }
      always short: track < 30 or bonus < 123)",
                  2'000, seed);
    const Witness witness = fuzzed.shrunk("violation:short", seed);
    EXPECT_EQ(witness.moves, std::vector<Value>(5, 6));
    EXPECT_EQ(witness.setup.cells, (std::vector<Value>{0, 123, 0}));
  }
}

TEST(Shrinker, SpendsLittleOnALoopThatFollowsTheDefect) {
  const Fuzzed fuzzed("var n: 0..9 = 0  play p { roll d = d6  check small: d < 6  while true { n = 9 - n } }", 200);
  ASSERT_TRUE(fuzzed.ids().contains("violation:small"));
  const fuzzing::SetupSpace space(fuzzed.model, fuzzed.model.graph.entries[fuzzed.scenario.entry]);
  for (const auto& [hit, sighting] : fuzzed.evidence.sightings)
    EXPECT_LT(fuzzing::Hunt(fuzzed.model, space, sighting.witness, hit, 1).work(), 10'000U);
}

TEST(Shrinker, RenumbersUnitsThatOthersReferTo) {
  Fuzzed fuzzed(R"(
    units Ship[1..25] { escort: Ship? = any;  big: bool = any }
    var seen[Ship][Ship]: bool = any
    always apart: all(a in Ship, b in Ship: not (a != b and a.escort == b and b.escort == a and seen[a][b] and b.big)))");
  EXPECT_EQ(unit_total(fuzzed.model.book, fuzzed.shrunk("violation:apart").setup), 2U);
}

}  // namespace
}  // namespace ruleproof
