// The graph algorithms and the data-flow framework, against their definitions.
#include "model/flow/dataflow.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/flow/queries.h"
#include "model/load/load.h"
#include "tests/support/for_all.h"

namespace ruleproof {
namespace {

using Vertex = Digraph::Vertex;
using Arcs = std::vector<Digraph::Edge>;
constexpr std::size_t vertex_count = 8;

rc::Gen<Vertex> some_vertex() { return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Vertex>(0, vertex_count)); }

// Few enough that some vertices are out of reach.
rc::Gen<Arcs> some_arcs() {
  return rc::gen::scale(0.2, rc::gen::container<Arcs>(rc::gen::pair(some_vertex(), some_vertex())));
}

// No path goes on from `barrier`.
std::set<Vertex> reached_by_definition(const Arcs& arcs, Vertex start, Vertex barrier = vertex_count) {
  std::set<Vertex> found{start};
  for (std::size_t round = 0; round < vertex_count; ++round) {
    for (const auto& [from, to] : arcs) {
      if (found.contains(from) && from != barrier) found.insert(to);
    }
  }
  return found;
}

// Each node branches to two others, and the transfer along an edge clears some bits and sets some.
using BitNode = std::tuple<Vertex, Vertex, std::uint8_t, std::uint8_t>;

bool solves_as_iterating_does(const std::vector<BitNode>& nodes, flow::View::Direction direction, bool on_all_paths) {
  flow::Graph graph;
  const flow::ExprId open = graph.exprs.add({.range = {0, 1}});
  // Another entry's node comes first, so that positions are not ids.
  graph.nodes.add({flow::End{}});
  Arcs arcs;
  for (Vertex at = 0; at < vertex_count; ++at) {
    const Vertex then = std::get<0>(nodes[at]);
    const Vertex otherwise = std::get<1>(nodes[at]);
    graph.nodes.add({flow::Branch{open, flow::NodeId(otherwise + 1)}, flow::NodeId(then + 1)});
    for (const Vertex to : {then, otherwise})
      arcs.push_back(direction == flow::View::Direction::forward ? std::pair(at, to) : std::pair(to, at));
  }
  const auto leaving = [&](Vertex from, Vertex to, int bits) {
    return (bits & ~std::get<2>(nodes[from])) | (std::get<3>(nodes[from]) & std::get<3>(nodes[to]));
  };
  const auto joined_bits = [&](int a, int b) { return on_all_paths ? a & b : a | b; };
  constexpr int initial = 0x0F;
  std::vector<std::optional<int>> expected(vertex_count), before;
  expected[0] = initial;
  while (std::exchange(before, expected) != expected) {
    for (const auto& [from, to] : arcs) {
      if (!expected[from]) continue;
      const int bits = leaving(from, to, *expected[from]);
      expected[to] = joined_bits(expected[to].value_or(bits), bits);
    }
  }
  const flow::Entry entry{.start = flow::NodeId(1), .last = flow::NodeId(vertex_count)};
  const flow::View view(graph, entry, direction, flow::View::Edges::open);
  return expected == flow::fixed_point(
                         view, {entry.start}, initial,
                         [&](flow::NodeId node, flow::NodeId next, int bits) {
                           return leaving(view.position(node), view.position(next), bits);
                         },
                         [&](int& into, int bits) {
                           const int both = joined_bits(into, bits);
                           return std::exchange(into, both) != both;
                         });
}

std::string store_names(const Model& model, const auto& stores) {
  std::string names;
  for (const flow::StoreId store : stores) names += model.graph.stores[store].name;
  return names;
}

}  // namespace

TEST(Digraph, ReachesWhatPathsLeadTo) {
  EXPECT_TRUE(for_all(some_arcs(), [](const Arcs& arcs) {
    Digraph graph(vertex_count, arcs);
    for (Vertex start = 0; start < vertex_count; ++start) {
      const std::vector<Vertex> found = graph.reached(std::vector{start, start}, [](Vertex at) { return at == 3; });
      const std::set<Vertex> expected = reached_by_definition(arcs, start, 3);
      if (!std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end())) return false;
    }
    return true;
  }));
  EXPECT_THROW(Digraph(2, {{0, 2}}), std::logic_error);
}

TEST(Digraph, ComponentsHoldWhatLeadsToEachOtherAndComeInOrder) {
  EXPECT_TRUE(for_all(some_arcs(), [](const Arcs& arcs) {
    const std::vector<std::vector<Vertex>> components = Digraph(vertex_count, arcs).components();
    std::map<Vertex, std::size_t> number;
    for (std::size_t i = 0; i < components.size(); ++i) {
      for (const Vertex vertex : components[i]) number[vertex] = i;
    }
    for (Vertex a = 0; a < vertex_count; ++a) {
      for (Vertex b = 0; b < vertex_count; ++b) {
        const bool there = reached_by_definition(arcs, a).contains(b);
        const bool back = reached_by_definition(arcs, b).contains(a);
        if ((number.at(a) == number.at(b)) != (there && back) || (there && number.at(a) > number.at(b))) return false;
      }
    }
    return true;
  }));
}

TEST(Digraph, DominatorsAreWhatNoPathAvoids) {
  EXPECT_TRUE(for_all(
      some_arcs(),
      [](const Arcs& arcs) {
        const std::vector<std::optional<Vertex>> nearest = Digraph(vertex_count, arcs).dominators(0);
        for (Vertex to = 0; to < vertex_count; ++to) {
          std::set<Vertex> chain, expected;
          for (auto above = nearest[to]; above && chain.insert(*above).second;) above = nearest[*above];
          for (Vertex via = 0; via < vertex_count && reached_by_definition(arcs, 0).contains(to); ++via) {
            if (!reached_by_definition(arcs, 0, via).contains(to)) expected.insert(via);
          }
          if (chain != expected) return false;
        }
        return true;
      },
      1'000));
}

TEST(DataFlow, FixedPointsAreThoseOfIteratingOverEveryEdge) {
  const auto bits = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>());
  const auto cases =
      rc::gen::container<std::vector<BitNode>>(vertex_count, rc::gen::tuple(some_vertex(), some_vertex(), bits, bits));
  for (const auto direction : {flow::View::Direction::forward, flow::View::Direction::backward}) {
    for (const bool on_all_paths : {false, true})
      EXPECT_TRUE(
          for_all(cases, [&](const auto& nodes) { return solves_as_iterating_does(nodes, direction, on_all_paths); }));
  }
}

TEST(DataFlow, ALocalIsLiveUntilItsLastReadAndRoundLoops) {
  const Model model = load_text(R"(var n: 0..99 = 0  play p {
    roll a = d2;  roll b = d2;  n = a
    roll c = d2
    while true { roll d = d2;  n = b + d } })");
  std::string said;
  for (const auto& [node, live] : flow::live_locals(model.graph, model.graph.entries[flow::EntryId(0)]))
    said += store_names(model, live) + "|";
  EXPECT_EQ(said, "|a|b|b|b|");
}

TEST(DataFlow, ReadsLookIntoDefsAndAnArrayIsNotOverwritten) {
  const Model model = load_text(R"(var x: 0..1 = any  var y: 0..1 = any  var z[0..1]: 0..1 = any
    def f(k: int): int = max(k, y)  play p { z[x] = f(0);  y = 1 })");
  flow::Reads reads(model.graph, flow::Store::Role::variable);
  std::string said;
  for (const flow::Node& node : model.graph.nodes) {
    if (flow::written_by(node).empty()) continue;
    said += store_names(model, reads.of(node)) + ">" + store_names(model, flow::written_by(node)) + ">" +
            store_names(model, flow::overwritten_by(model.graph, node)) + " ";
  }
  EXPECT_EQ(said, "xy>z> >y>y ");
}

}  // namespace ruleproof
