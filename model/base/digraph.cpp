#include "model/base/digraph.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <boost/graph/strong_components.hpp>
#include <stdexcept>

namespace ruleproof {
namespace {

using Rows = boost::compressed_sparse_row_graph<boost::directedS>;

struct Discoveries : boost::default_dfs_visitor {
  std::vector<Digraph::Vertex>* found;
  void discover_vertex(Digraph::Vertex vertex, const Rows& /*graph*/) const { found->push_back(vertex); }
};

}  // namespace

struct Digraph::Parts {
  Rows rows;
  // White between searches.
  std::vector<boost::default_color_type> colours;
};

Digraph::Digraph(std::size_t count, const std::vector<Edge>& edges) {
  for (const auto& [from, to] : edges) {
    if (from >= count || to >= count) throw std::logic_error("an edge leaves its graph");
  }
  parts_ = std::make_unique<Parts>(Parts{Rows(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), count),
                                         std::vector(count, boost::white_color)});
}

Digraph::~Digraph() = default;

std::vector<Digraph::Vertex> Digraph::successors(Vertex from) const {
  const auto [first, last] = boost::adjacent_vertices(from, parts_->rows);
  return {first, last};
}

std::vector<Digraph::Vertex> Digraph::reached(std::span<const Vertex> starts,
                                              const std::function<bool(Vertex)>& stops) {
  std::vector<Vertex> found;
  for (const Vertex start : starts) {
    if (parts_->colours[start] != boost::white_color) continue;
    boost::depth_first_visit(parts_->rows, start, Discoveries{{}, &found}, parts_->colours.data(),
                             [&](Vertex vertex, const Rows&) { return stops && stops(vertex); });
  }
  for (const Vertex vertex : found) parts_->colours[vertex] = boost::white_color;
  return found;
}

// The library searches from the first vertex, and numbers sinks first. So it is given the vertices back to front.
std::vector<std::vector<Digraph::Vertex>> Digraph::components() const {
  const std::size_t count = parts_->colours.size();
  std::vector<Edge> edges;
  for (const auto edge : boost::make_iterator_range(boost::edges(parts_->rows)))
    edges.emplace_back(count - 1 - boost::source(edge, parts_->rows), count - 1 - boost::target(edge, parts_->rows));
  const Rows turned(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), count);
  std::vector<std::size_t> numbers(count);
  std::vector<std::vector<Vertex>> all(boost::strong_components(
      turned, boost::make_iterator_property_map(numbers.begin(), boost::get(boost::vertex_index, turned))));
  for (Vertex vertex = 0; vertex < count; ++vertex) all[all.size() - 1 - numbers[count - 1 - vertex]].push_back(vertex);
  return all;
}

// The library takes a vertex that no path leads to for the root, so the edges from those are left out.
std::vector<std::optional<Digraph::Vertex>> Digraph::dominators(Vertex root) {
  using BothWays = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
  const std::size_t count = parts_->colours.size();
  BothWays graph(count);
  for (const Vertex from : reached({&root, 1})) {
    for (const Vertex to : successors(from)) boost::add_edge(from, to, graph);
  }
  std::vector<Vertex> nearest(count, BothWays::null_vertex());
  boost::lengauer_tarjan_dominator_tree(
      graph, root, boost::make_iterator_property_map(nearest.begin(), boost::get(boost::vertex_index, graph)));
  std::vector<std::optional<Vertex>> all(count);
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    if (nearest[vertex] != BothWays::null_vertex()) all[vertex] = nearest[vertex];
  }
  return all;
}

}  // namespace ruleproof
