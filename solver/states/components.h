// The strongly connected components of a graph, found without recursion.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ruleproof {

// Every edge leads to the same component or to one with a lower number, so sinks come first.
struct Components {
  // By vertex.
  std::vector<std::uint32_t> of;
  // All vertices, component after component.
  std::vector<std::uint32_t> order;
  // Where in `order` those begin that have a cycle.
  std::vector<std::uint32_t> cyclic;

  // The members of the component that begins at this position of `order`.
  std::span<const std::uint32_t> starting_at(std::size_t position) const;
};

// The edges of vertex v are `targets` from first_edge[v] up to first_edge[v + 1]. A target that is no vertex is
// ignored.
Components strong_components(std::span<const std::uint32_t> first_edge, std::span<const std::uint32_t> targets);

}  // namespace ruleproof
