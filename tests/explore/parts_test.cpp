// The explorer's parts, each on its own.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>

#include "model/load/load.h"
#include "solver/states/components.h"
#include "solver/states/setups.h"
#include "solver/states/state_table.h"

namespace ruleproof {
namespace {

TEST(StateTable, NumbersKeysInTheOrderOfFirstSight) {
  StateTable table(2);
  for (std::uint64_t round = 0; round < 2; ++round) {
    for (std::uint64_t number = 0; number < 20'000; ++number) {
      const std::array<std::uint64_t, 2> key{number % 7, number / 7 << 40U};
      const StateTable::Interned interned = table.intern(key.data());
      ASSERT_EQ(interned.state, number);
      ASSERT_EQ(interned.is_new, round == 0);
    }
  }
}

TEST(StateTable, StillFindsOldKeysWhenThereIsNoRoomForNewOnes) {
  StateTable table;
  const std::vector<std::uint64_t> keys{5, 0, 5, 9, 0, 7};
  std::vector<StateTable::LookUp> look_ups;
  look_ups.reserve(keys.size());
  for (std::uint32_t at = 0; at < keys.size(); ++at) look_ups.push_back({StateTable::hash(&keys[at], 1), 5 - at});
  std::vector<std::uint32_t> answers(keys.size());
  EXPECT_FALSE(table.intern_all(keys.data(), look_ups, answers.data(), 2, 99));
  EXPECT_EQ(answers, (std::vector<std::uint32_t>{99, 1, 99, 0, 1, 0}));
  EXPECT_TRUE(table.intern_all(keys.data(), look_ups, answers.data(), 4, 99));
  EXPECT_EQ(answers, (std::vector<std::uint32_t>{3, 1, 2, 0, 1, 0}));
}

TEST(Components, AgreeWithReachabilityOnRandomGraphs) {
  constexpr std::uint32_t count = 14;
  std::mt19937 random(1);
  for (int graph = 0; graph < 300; ++graph) {
    std::vector<std::uint32_t> first_edge{0};
    std::vector<std::uint32_t> targets;
    std::array<std::array<bool, count>, count> reaches{};
    for (std::uint32_t from = 0; from < count; ++from) {
      reaches[from][from] = true;
      for (auto edges = random() % 4; edges > 0; --edges) {
        targets.push_back(random() % (count + 2));
        if (targets.back() < count) reaches[from][targets.back()] = true;
      }
      first_edge.push_back(targets.size());
    }
    for (std::uint32_t via = 0; via < count; ++via) {
      for (std::uint32_t pair = 0; pair < count * count; ++pair) {
        reaches[pair / count][pair % count] |= reaches[pair / count][via] && reaches[via][pair % count];
      }
    }
    const Components found = strong_components(first_edge, targets);
    std::set<std::uint32_t> with_a_cycle;
    for (std::uint32_t from = 0; from < count; ++from) {
      for (std::uint32_t edge = first_edge[from]; edge < first_edge[from + 1]; ++edge) {
        if (targets[edge] < count && reaches[targets[edge]][from]) with_a_cycle.insert(found.of[from]);
      }
    }
    for (const std::uint32_t position : found.cyclic) {
      ASSERT_EQ(with_a_cycle.erase(found.of[found.order[position]]), 1U);
      ASSERT_TRUE(position == 0 || found.of[found.order[position - 1]] != found.of[found.order[position]]);
    }
    ASSERT_TRUE(with_a_cycle.empty());
    for (std::uint32_t pair = 0; pair < count * count; ++pair) {
      const std::uint32_t a = pair / count;
      const std::uint32_t b = pair % count;
      ASSERT_EQ(found.of[a] == found.of[b], reaches[a][b] && reaches[b][a]);
      ASSERT_TRUE(!reaches[a][b] || found.of[a] >= found.of[b]);
      ASSERT_TRUE(a >= b || (found.order[a] != found.order[b] && found.of[found.order[a]] <= found.of[found.order[b]]));
    }
  }
}

TEST(Components, FollowARingOfAMillionVertices) {
  constexpr std::uint32_t count = 1'000'000;
  std::vector<std::uint32_t> first_edge{0};
  std::vector<std::uint32_t> targets;
  for (std::uint32_t vertex = 1; vertex <= count; ++vertex) {
    targets.push_back(vertex % count);
    first_edge.push_back(vertex);
  }
  EXPECT_EQ(strong_components(first_edge, targets).starting_at(0).size(), count);
}

struct Listing {
  std::set<std::vector<Value>> setups;
  bool gave_up = false;
};

Listing list_setups(const std::string& book, const SetupOptions& options = {}) {
  const Model model = load_text(book);
  const Control control;
  SetupList list(model, scenarios(model)[0], control, options);
  Listing listing;
  for (std::size_t units = 0; list.next(); units = list.units()) {
    EXPECT_GE(list.units(), units);
    EXPECT_TRUE(listing.setups.insert(list.setup().cells).second);
  }
  listing.gave_up = list.gave_up();
  return listing;
}

TEST(SetupList, SharesUnitsAmongTypes) {
  const std::string book = R"(
    units A[1..3] { x: bool = any;  y: bool = any }
    units B[0..1] { z: 0..2 = any }
    outcome o: count(a in A where a.x and a.y) + sum(b in B: b.z))";
  EXPECT_EQ(list_setups(book).setups.size(), (4 + 16 + 64) * (1 + 3));
  EXPECT_EQ(list_setups(book, {.multisets = {true, true}}).setups.size(), (4 + 10 + 20) * (1 + 3));
  EXPECT_EQ(list_setups(book, {.multisets = {true, true}, .distinguished = 1}).setups.size(), (4 + 16 + 40) * (1 + 3));
}

TEST(SetupList, VariesOnlyWhatThePlayReads) {
  const std::string book = R"(
    enum Side { a, b }
    enum Tech { jets, radar, rockets }
    var tech[Side][Tech]: bool = any
    var noise[1..40]: 0..12 = any
    var gold: 0..9 = any
    assume gold > 6
    outcome o: count(s in Side where tech[s][radar]))";
  const Listing listing = list_setups(book);
  EXPECT_EQ(listing.setups.size(), 4U);
  EXPECT_EQ(listing.setups.begin()->back(), 7);
}

TEST(SetupList, PassesOverWhatTheAssumptionsRuleOut) {
  const std::string book = R"(
    var army[1..40]: 0..12 = any
    var gold: 0..1000000000 = any
    assume sum(i in 1..40: army[i]) == 2 and gold * 3 == 2999997
    outcome o: gold + sum(i in 1..40: army[i]))";
  const Listing listing = list_setups(book);
  EXPECT_EQ(listing.setups.size(), 40 * 41 / 2);
  EXPECT_FALSE(listing.gave_up);
}

TEST(SetupList, PruningLosesNothing) {
  for (const std::string condition :
       {"x * y < z - 2", "mod(x + y, 3) == 1 or div_down(z, 2) == x", "x / y == 1", "t[x] > y and t[z] != 2",
        "r(x) == y", "count(i in x..y where i != z) == 2", "all(i in 0..z: i != x) implies abs(y) == 1",
        "(if x > 0 then min(y, z) else max(y, z)) in {1, x}", "w[max(x, 0)] == (y > z)"}) {
    const std::string book = R"(
      var x: -2..3 = any  var y: -2..3 = any  var z: -2..3 = any  var w[0..2]: bool = any
      table t[-2..3]: int = { 0: 2, 1..2: -1, 3: 5 }
      ruling r(n: int): int
      rule low: r = n when n < z
      rule high: r = 1 when n > y overrides low
      outcome o: x + y + z + r(x) + t[x] + count(i in 0..2 where w[i])
      assume )" + condition;
    const Listing pruned = list_setups(book);
    EXPECT_EQ(pruned.setups, list_setups(book, {.prune = false}).setups) << condition;
    EXPECT_GT(pruned.setups.size(), 0U) << condition;
    EXPECT_LT(pruned.setups.size(), 6U * 6 * 6 * 8) << condition;
  }
}

TEST(SetupList, GivesUpOnWhatItCannotPrune) {
  const std::string book = R"(
    var army[1..40]: 0..12 = any
    assume mod(2 * sum(i in 1..40: army[i]), 2) == 1
    outcome o: sum(i in 1..40: army[i]))";
  EXPECT_TRUE(list_setups(book, {.waste_limit = 100'000}).gave_up);
}

}  // namespace
}  // namespace ruleproof
