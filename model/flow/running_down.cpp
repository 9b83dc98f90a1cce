// A run that goes on for ever stays, from some time on, in one strongly connected component of the flow graph. If all
// that the component does to a store moves its cells the same way, they can only move so often, as they are bounded.
// So the run comes to avoid each assignment that is sure to move one, and stays in a component of what is left. When
// no component is left, there is no such run.
#include "model/flow/running_down.h"

#include <algorithm>

#include "model/flow/dataflow.h"
#include "model/flow/drift.h"
#include "model/flow/estimate.h"
#include "model/flow/paths.h"
#include "model/flow/queries.h"

namespace ruleproof::flow {
namespace {

using Vertex = Digraph::Vertex;

// An assignment is tried for so many values of what its offset reads: enough for a pair of units.
constexpr std::uint64_t most_offsets = 4096;

// Some nodes, in order, with the edges among them.
class Circuit {
 public:
  Circuit(const Graph& graph, std::vector<NodeId> nodes)
      : graph_(graph), nodes_(std::move(nodes)), digraph_(nodes_.size(), edges()) {}

  // Those that have a cycle.
  std::vector<std::vector<NodeId>> components() const {
    std::vector<std::vector<NodeId>> found;
    for (const std::vector<Vertex>& members : digraph_.components()) {
      if (members.size() == 1 && std::ranges::count(digraph_.successors(members[0]), members[0]) == 0) continue;
      found.emplace_back();
      for (const Vertex member : members) found.back().push_back(nodes_[member]);
    }
    return found;
  }

  // For a strongly connected one: the nodes that a run which stays in it might pass again and again.
  std::vector<NodeId> lasting(Estimator& estimator) {
    dominators_ = digraph_.dominators(0);
    for (Vertex at = 0; at < nodes_.size(); ++at) {
      for (const StoreId store : written_by(node(at))) writers_[store].push_back(at);
    }
    std::vector<NodeId> left = nodes_;
    for (const auto& [store, writers] : writers_) {
      stop_point();
      std::vector<Drift> drifts;
      for (const Vertex at : writers) drifts.push_back(assign(at) != nullptr ? drift_of(graph_, *assign(at)) : Drift());
      if (std::ranges::any_of(drifts, &Drift::may_rise) && std::ranges::any_of(drifts, &Drift::may_fall)) continue;
      for (std::size_t i = 0; i < writers.size(); ++i) {
        if (!drifts[i].may_stay || follows_a_test(writers[i], estimator)) left[writers[i]] = {};
      }
    }
    std::erase(left, NodeId());
    return left;
  }

 private:
  // A condition that held at a node, on the way to an assignment.
  struct Test {
    ExprId condition;
    Value wanted = 1;
  };
  // The scalars that an offset reads, each with the one that it is a copy of, or else itself.
  using Sources = std::map<StoreId, StoreId>;

  const Node& node(Vertex at) const { return graph_.nodes[nodes_[at]]; }
  const Assign* assign(Vertex at) const { return std::get_if<Assign>(&node(at).what); }

  std::vector<Digraph::Edge> edges() const {
    std::vector<Digraph::Edge> all;
    for (Vertex at = 0; at < nodes_.size(); ++at) {
      for (const NodeId next : open_successors(graph_, node(at))) {
        const auto found = std::ranges::lower_bound(nodes_, next);
        if (found != nodes_.end() && *found == next) all.emplace_back(at, found - nodes_.begin());
      }
    }
    return all;
  }

  bool dominates(Vertex earlier, Vertex later) const {
    std::optional<Vertex> at = later;
    while (at && *at != earlier) at = dominators_[*at];
    return at.has_value();
  }
  bool leads_to(Vertex from, Vertex to, Vertex avoided) {
    return std::ranges::count(digraph_.reached({&from, 1}, [&](Vertex at) { return at == avoided; }), to) > 0;
  }

  // If a store's only writer dominates a node, which dominates a third, then no way between the last two passes the
  // writer. So the store has the same value at both.
  bool is_settled_at(StoreId store, Vertex at) const {
    const auto found = writers_.find(store);
    return found == writers_.end() || (found->second.size() == 1 && dominates(found->second[0], at));
  }

  std::set<StoreId> scalars_in(ExprId root) const {
    std::set<StoreId> scalars;
    walk(graph_, {&root, 1}, [&](const Expr& expr) {
      if (expr.op == Op::load && expr.args.empty() && graph_.stores[expr.id<StoreId>()].role != Store::Role::temporary)
        scalars.insert(expr.id<StoreId>());
    });
    return scalars;
  }

  Sources sources_of(ExprId offset, Vertex at) const {
    Sources sources;
    for (const StoreId read : offset ? scalars_in(offset) : std::set<StoreId>()) {
      if (!is_settled_at(read, at)) continue;
      std::vector<StoreId> copies{read};
      while (writers_.contains(copies.back())) {
        const Vertex writer = writers_.at(copies.back())[0];
        const Expr* value = assign(writer) != nullptr ? &graph_.exprs[assign(writer)->value] : nullptr;
        if (value == nullptr || value->op != Op::load || !value->args.empty() ||
            value->id<StoreId>() == copies.back() || !is_settled_at(value->id<StoreId>(), writer))
          break;
        copies.push_back(value->id<StoreId>());
      }
      for (const StoreId copy : copies) sources[copy] = copies.back();
    }
    return sources;
  }

  // Those that are passed anew before each time that the assignment is, and that see the scalars as it does.
  std::vector<Test> tests_before(Vertex at, const Sources& sources) {
    std::vector<Test> tests;
    for (std::optional<Vertex> above = dominators_[at]; above; above = dominators_[*above]) {
      stop_point();
      const auto* choice = std::get_if<Choice>(&node(*above).what);
      const auto* branch = std::get_if<Branch>(&node(*above).what);
      if (choice == nullptr && (branch == nullptr || branch->otherwise == node(*above).next)) continue;
      Test test{choice != nullptr ? choice->where : branch->condition};
      const auto is_stale = [&](StoreId read) { return sources.contains(read) && !is_settled_at(read, *above); };
      if (std::ranges::any_of(scalars_in(test.condition), is_stale) || leads_to(digraph_.successors(at)[0], at, *above))
        continue;
      std::vector<Vertex> ways = digraph_.successors(*above);
      std::erase_if(ways, [&](Vertex next) { return !leads_to(next, at, *above); });
      if (ways.size() != 1) continue;
      test.wanted = nodes_[ways[0]] == node(*above).next ? 1 : 0;
      tests.push_back(test);
    }
    return tests;
  }

  // Whether it sets a cell to a constant that some test has just seen it not to hold, as in marking a unit that was
  // picked among the unmarked. The cell has then moved, here or since the test.
  bool follows_a_test(Vertex at, Estimator& estimator) {
    const Assign& what = *assign(at);
    const Store& store = graph_.stores[what.store];
    const Interval value = graph_.exprs[what.value].range;
    if (!value.single()) return false;
    const Sources sources = sources_of(what.offset, at);
    std::uint64_t count = 1;
    for (const auto& [scalar, source] : sources) {
      if (scalar == source) count *= std::min(graph_.stores[source].range.size(), most_offsets + 1);
      if (count > most_offsets) return false;
    }
    const std::vector<Test> tests = tests_before(at, sources);
    const auto is_passed = [&](const Test& test) { return estimator.estimate(test.condition).contains(test.wanted); };
    bool moves = true;
    for (std::uint64_t combination = 0; combination < count && moves; ++combination) {
      stop_point();
      suppose(sources, combination, estimator);
      const Interval offset = what.offset ? estimator.estimate(what.offset) : Interval{};
      const bool is_known = offset.single() && offset.lo >= 0 && static_cast<std::size_t>(offset.lo) < store.size;
      const std::size_t slot = store.first + static_cast<std::size_t>(is_known ? offset.lo : 0);
      estimator.cell(slot) = is_known ? value : store.range;
      moves = !std::ranges::all_of(tests, is_passed);
      estimator.cell(slot) = store.range;
    }
    for (const auto& scalar : sources)
      estimator.cell(graph_.stores[scalar.first].first) = graph_.stores[scalar.first].range;
    return moves;
  }

  void suppose(const Sources& sources, std::uint64_t combination, Estimator& estimator) const {
    for (const auto& [scalar, source] : sources) {
      if (scalar != source) continue;
      const Interval range = graph_.stores[source].range;
      const Value value = range.lo + static_cast<Value>(combination % range.size());
      combination /= range.size();
      for (const auto& [copy, of] : sources) {
        if (of == source) estimator.cell(graph_.stores[copy].first) = {value, value};
      }
    }
  }

  const Graph& graph_;
  std::vector<NodeId> nodes_;
  Digraph digraph_;
  std::vector<std::optional<Vertex>> dominators_;
  std::map<StoreId, std::vector<Vertex>> writers_;
};

}  // namespace

bool runs_down(const Graph& graph, const Entry& entry) {
  Estimator estimator(graph);
  std::vector<NodeId> reached = nodes_from(graph, entry, {entry.start});
  std::ranges::sort(reached);
  for (std::vector<std::vector<NodeId>> waiting{std::move(reached)}; !waiting.empty();) {
    const Circuit whole(graph, std::move(waiting.back()));
    waiting.pop_back();
    for (const std::vector<NodeId>& component : whole.components()) {
      waiting.push_back(Circuit(graph, component).lasting(estimator));
      if (waiting.back().size() == component.size()) return false;
    }
  }
  return true;
}

}  // namespace ruleproof::flow
