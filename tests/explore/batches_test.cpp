// A search must come out the same however its moves are cut into batches, and whoever makes them.
#include <gtest/gtest.h>

#include "model/load/load.h"
#include "solver/explore/search.h"
#include "solver/states/cell_use.h"

namespace ruleproof {
namespace {

// Its levels are wide enough for every batch ahead to be filled. Faults, signals and new hits come all through it.
const char* const wide_book = R"(
enum Track { a, b, c, d, e, f }
var at[Track]: 0..8 = 0
var turns: 0..24 = 0
ruling toll(t: Track, u: Track): bool
rule low: toll = true when at[t] + at[u] < 15
play race {
  repeat 24 {
    choose t in Track, u in Track where t != u
    if toll(t, u) { at[t] += 1 }
    turns += 1
  }
}
whenever level: at[a] == 3 leads to at[b] == 2
)";

struct Searched {
  std::vector<std::uint64_t> keys;
  std::vector<std::uint32_t> first_edge;
  std::vector<std::uint32_t> targets;
  std::vector<std::uint32_t> labels;
  std::vector<std::tuple<flow::Hit, std::uint32_t, std::uint32_t, std::size_t>> met;
  std::set<std::pair<flow::NodeId, flow::ProbeId>> faults;
  std::uint64_t work = 0;
  bool whole = false;
  bool operator==(const Searched&) const = default;
};

Searched searched(const Model& model, unsigned jobs, Allowance allowance, std::size_t pause_every = SIZE_MAX / 2) {
  Control control{.jobs = jobs};
  const Scenario scenario = scenarios(model).at(0);
  const flow::Entry& entry = model.graph.entries[scenario.entry];
  const CellUse use = cell_use(model, entry);
  std::vector<bool> watched;
  for (const flow::Probe& probe : model.graph.probes) watched.push_back(probe.role != flow::Probe::Role::trace);
  GroupSearch search(Stepper(model, scenario, Packer(model, entry), {.watched = watched}),
                     Renumberer(model, entry, {}, use.written, use.read), control);
  search.watches_promises = true;
  const std::vector<Value> cells(model.book.cell_count);
  search.begin(cells, 0, allowance);
  search.add_setup(cells);
  while (!search.run(search.graph.states.size() + pause_every)) {
  }
  const StateGraph& graph = search.graph;
  const auto list = [](const Growing<std::uint32_t>& items) {
    return std::vector(items.all().begin(), items.all().end());
  };
  Searched found{{graph.states.key(0), graph.states.key(0) + graph.states.size() * search.stepper.packer().words()},
                 list(graph.first_edge),
                 list(graph.targets),
                 list(graph.labels),
                 {},
                 search.faults,
                 search.spent().work,
                 search.whole()};
  for (const GroupSearch::NewHit& met : search.met) {
    found.met.emplace_back(met.hit, met.move.state, met.move.index, met.depth);
    EXPECT_EQ(graph.path_to(met.move.state).size(), met.depth);
  }
  EXPECT_EQ(found.labels.size(), found.targets.size());
  EXPECT_EQ(found.first_edge.back(), found.targets.size());
  return found;
}

TEST(Batches, GiveTheSameGraphOnAnyNumberOfThreads) {
  const Model model = load_text(wide_book);
  const Searched alone = searched(model, 1, Allowance::of(1'000'000));
  ASSERT_TRUE(alone.whole);
  ASSERT_GT(alone.keys.size(), 100'000U);
  ASSERT_GT(alone.met.size(), 30U);
  ASSERT_FALSE(alone.faults.empty());
  EXPECT_TRUE(searched(model, 2, Allowance::of(1'000'000)) == alone);
  EXPECT_TRUE(searched(model, 4, Allowance::of(1'000'000), 40'000) == alone);
}

TEST(Batches, AreCutAtTheSamePlaceOnAnyNumberOfThreads) {
  const Model model = load_text(wide_book);
  for (const Allowance allowance : {Allowance{50'000, UINT64_MAX}, Allowance{1'000'000, 40'000'000}}) {
    const Searched alone = searched(model, 1, allowance);
    ASSERT_FALSE(alone.whole);
    EXPECT_TRUE(searched(model, 3, allowance) == alone);
  }
}

TEST(Batches, TakeUpAStateWithMoreMovesThanOneOfThemHolds) {
  const Model model = load_text("var n: 0..99999 = 0  play p { choose x in 0..99999  n = x  roll d = 1d2 }");
  const Searched whole = searched(model, 1, Allowance::of(1'000'000));
  ASSERT_TRUE(whole.whole);
  ASSERT_EQ(whole.first_edge.at(2), 100'001U);
  for (std::uint32_t edge = 0; edge <= 100'000; ++edge) ASSERT_EQ(whole.targets[edge], edge + 1);
  const Searched cut = searched(model, 1, {1'000'000, 1'000'000});
  EXPECT_LT(cut.targets.size(), 100'000U);
  EXPECT_EQ(cut.targets.back(), StateGraph::unknown);
}

}  // namespace
}  // namespace ruleproof
