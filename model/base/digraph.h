// A directed graph, and the three questions that we ask of one: paths, components and dominators. Boost.Graph answers.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ruleproof {

class Digraph {
 public:
  using Vertex = std::size_t;
  using Edge = std::pair<Vertex, Vertex>;

  // The vertices are those below the count. An edge of any other is a fault of the program.
  Digraph(std::size_t count, const std::vector<Edge>& edges);
  ~Digraph();

  // In the order in which their edges were given.
  std::vector<Vertex> successors(Vertex from) const;
  // All that paths lead to from the starts, themselves included. A path goes no further than a vertex that `stops`.
  // The time that it takes goes by what it finds, and not by the size of the graph.
  std::vector<Vertex> reached(std::span<const Vertex> starts, const std::function<bool(Vertex)>& stops = nullptr);
  // The strongly connected components, each sorted, in an order in which every edge between two leads forward. Ties
  // are settled by a search that starts from the last vertex.
  std::vector<std::vector<Vertex>> components() const;
  // For each vertex, the nearest other that lies on every path to it from the root. Absent for the root, and where
  // there is no path. Unlike the others, this can recurse as deep as a path is long.
  std::vector<std::optional<Vertex>> dominators(Vertex root);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ruleproof
