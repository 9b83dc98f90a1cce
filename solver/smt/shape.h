// The loops of an entry, nested, and what stands at each of its nodes.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "model/flow/graph.h"
#include "solver/smt/work.h"

namespace ruleproof::smt {

// A node, or with a `body` a loop, whose head is `node` and comes first in it. In a list of regions, every edge leads
// forward, but for those to the head of a loop from inside it. A `goto` may enter a loop elsewhere than at its head.
struct Region {
  flow::NodeId node;
  std::vector<Region> body;
  // What the loop can change, sorted.
  std::vector<flow::StoreId> written;
  // If it seems to count with a local, enough passes for that; or else 0. No proof relies on this.
  std::uint64_t passes = 0;
  bool over_units = false;
  bool side_entry = false;
};

struct NodeProbes {
  std::vector<flow::ProbeId> noted;
  // Those whose fault may end a run here.
  std::vector<flow::ProbeId> faults;
};

class Shape {
 public:
  Shape(const flow::Graph& graph, const flow::Entry& entry, Work& work);

  const flow::Entry& entry() const { return entry_; }
  const std::vector<Region>& parts() const { return parts_; }
  std::size_t node_count() const { return probes_.size(); }
  std::size_t position(flow::NodeId node) const { return node.index - entry_.start.index; }
  flow::NodeId node_at(std::size_t position) const { return flow::NodeId(entry_.start.index + position); }
  const NodeProbes& probes(flow::NodeId node) const { return probes_[position(node)]; }
  // The probes that stand at or after a place where a run may end in one of these faults.
  std::set<flow::ProbeId> after_faults(const std::set<flow::ProbeId>& faults) const;

 private:
  std::vector<Region> arrange(const std::vector<flow::NodeId>& nodes, flow::NodeId head, Work& work) const;
  Region make_loop(const std::vector<flow::NodeId>& nodes, Work& work) const;
  void find_counter(Region& loop) const;

  const flow::Graph& graph_;
  const flow::Entry& entry_;
  std::vector<NodeProbes> probes_;
  std::vector<std::vector<flow::NodeId>> predecessors_;
  std::vector<Region> parts_;
};

}  // namespace ruleproof::smt
