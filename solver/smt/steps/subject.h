// A book with no upper counts of units, and what its graph says at a glance. Any number of tasks may read one.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof::steps {

class Subject {
 public:
  // A reading that is `Scenario::open` stands for all of its ambiguity's.
  Subject(const Model& wide, std::vector<Value> fixed_readings);

  const Model& model;
  const flow::Graph& graph;
  const std::vector<Value> readings;

  // Whether evaluating the expression can reach the probe.
  bool notes(flow::ExprId expr, flow::ProbeId probe) const;
  bool notes(flow::NodeId node, flow::ProbeId probe) const;
  // The steps of an Effect that lead to the probe: one for each property that stands there, in most cases.
  std::vector<flow::ExprId> parts_noting(flow::ExprId expr, flow::ProbeId probe) const;
  // The nodes of an entry at which a probe stands, and to which an edge leads that is not ruled out by a constant.
  const std::vector<flow::NodeId>& sites(flow::EntryId entry, flow::ProbeId probe) const;
  // Along such edges, in order. A node that they do not lead to has neither.
  const std::vector<flow::NodeId>& successors(flow::NodeId node) const { return successors_[node]; }
  const std::vector<flow::NodeId>& predecessors(flow::NodeId node) const { return predecessors_[node]; }
  // If edges lead back to the node, the last that one leaves.
  flow::NodeId end_of_loop(flow::NodeId head) const;

  struct Loop {
    flow::NodeId head;
    std::set<flow::StoreId> writes;
    // The locals that are live at its head, sorted.
    std::vector<flow::StoreId> live;
  };
  // The innermost, if any.
  const Loop* loop_around(flow::NodeId node) const;
  // The loop over units that the node starts, steps or ends, if any.
  const flow::UnitLoop* loop_run_by(flow::NodeId node) const;
  bool is_written(flow::EntryId entry, flow::StoreId store) const { return written_.contains({entry, store}); }
  // The store of which this one is a copy for `old`, or else itself.
  flow::StoreId original_of(flow::StoreId store) const;

  flow::StoreId count_of(UnitTypeId type) const { return flow::StoreId(model.book.variables.size() + type.index); }
  // The type whose units a fold or a binder goes over, if it goes up to their count.
  UnitTypeId counted_by(flow::ExprId bound) const;

 private:
  std::uint32_t gather_probes(const flow::Expr& expr);
  void follow_edges(flow::EntryId id);
  void find_loops(const flow::Entry& entry);

  // For each expression, a position in `lists_`, each of which is sorted.
  IdVector<flow::ExprId, std::uint32_t> noted_;
  std::vector<std::vector<flow::ProbeId>> lists_;
  IdVector<flow::NodeId, std::vector<flow::NodeId>> successors_;
  IdVector<flow::NodeId, std::vector<flow::NodeId>> predecessors_;
  std::map<std::pair<flow::EntryId, flow::ProbeId>, std::vector<flow::NodeId>> sites_;
  std::map<flow::NodeId, const flow::UnitLoop*> unit_loops_;
  std::map<flow::NodeId, Loop> loops_;
  IdVector<flow::NodeId, flow::NodeId> heads_;
  std::map<flow::StoreId, flow::StoreId> originals_;
  std::set<std::pair<flow::EntryId, flow::StoreId>> written_;
};

// The nodes from `first` to `last`, into which no edge leads but at the first.
struct Stretch {
  flow::NodeId first;
  flow::NodeId last;
  // The heads of loops after the first node.
  std::size_t loops = 0;
};

// Those that have the node in them and no more than so many nodes, the shortest first.
std::vector<Stretch> stretches_around(const Subject& subject, flow::EntryId entry, flow::NodeId node, std::size_t most);

}  // namespace ruleproof::steps
