// Each strongly connected component is a loop. Cutting the edges into one of its loop marks breaks it up, and what
// is left is arranged in the same way.
#include "solver/smt/shape.h"

#include <algorithm>
#include <stdexcept>

#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

template <class Item>
void sort_unique(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// The probes in or below each expression, worked out once for all the nodes that share it.
class ProbeLister {
 public:
  ProbeLister(const flow::Graph& graph, Work& work) : graph_(graph), work_(work) {}

  NodeProbes of(const flow::Node& node) {
    NodeProbes found;
    for (const flow::ExprId expr : flow::expressions(node)) add(found, expr, true);
    if (const auto* choice = std::get_if<flow::Choice>(&node.what); choice != nullptr && choice->dead_end) {
      found.noted.push_back(choice->dead_end);
      found.faults.push_back(choice->dead_end);
    }
    sort_unique(found.noted);
    sort_unique(found.faults);
    return found;
  }

 private:
  void add(NodeProbes& into, flow::ExprId id, bool with_faults) {
    if (!id || (!graph_.exprs[id].notes && !graph_.exprs[id].fails)) return;
    const NodeProbes& found = below(id);
    work_.spend(1 + found.noted.size() / options::kept_per_step);
    into.noted.insert(into.noted.end(), found.noted.begin(), found.noted.end());
    if (with_faults) into.faults.insert(into.faults.end(), found.faults.begin(), found.faults.end());
  }

  const NodeProbes& below(flow::ExprId id) {
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    const flow::Expr& expr = graph_.exprs[id];
    NodeProbes found;
    if (expr.op == flow::Op::note) found.noted.push_back(expr.id<flow::ProbeId>());
    if (expr.op == flow::Op::fail) found.faults.push_back(expr.id<flow::ProbeId>());
    if (expr.op == flow::Op::call) add(found, graph_.functions[expr.id<flow::FunctionId>()].body, true);
    for (const flow::ExprId arg : expr.args) add(found, arg, expr.op != flow::Op::attempt);
    sort_unique(found.noted);
    sort_unique(found.faults);
    return known_[id] = std::move(found);
  }

  const flow::Graph& graph_;
  Work& work_;
  std::map<flow::ExprId, NodeProbes> known_;
};

bool is_loop_mark(const flow::Node& node) {
  const auto* mark = std::get_if<flow::Mark>(&node.what);
  return mark != nullptr && mark->kind == flow::Mark::Kind::loop;
}

}  // namespace

Shape::Shape(const flow::Graph& graph, const flow::Entry& entry, Work& work) : graph_(graph), entry_(entry) {
  const std::size_t count = position(entry.last) + 1;
  work.spend(count);
  probes_.resize(count);
  predecessors_.resize(count);
  ProbeLister lister(graph, work);
  flow::View view(graph, entry, flow::View::Direction::forward, flow::View::Edges::all);
  std::vector<flow::NodeId> nodes = view.reached({entry.start});
  std::sort(nodes.begin(), nodes.end());
  for (const flow::NodeId node : nodes) {
    probes_[position(node)] = lister.of(graph.nodes[node]);
    for (const flow::NodeId next : view.next(node)) predecessors_[position(next)].push_back(node);
  }
  parts_ = arrange(nodes, {}, work);
}

// The nodes are sorted. Edges into `head` do not count.
std::vector<Region> Shape::arrange(const std::vector<flow::NodeId>& nodes, flow::NodeId head, Work& work) const {
  work.spend(nodes.size());
  std::vector<Digraph::Edge> edges;
  for (std::size_t from = 0; from < nodes.size(); ++from) {
    for (const flow::NodeId next : flow::successors(graph_.nodes[nodes[from]])) {
      const auto to = std::lower_bound(nodes.begin(), nodes.end(), next);
      if (next != head && to != nodes.end() && *to == next) edges.emplace_back(from, to - nodes.begin());
    }
  }
  std::vector<Region> parts;
  for (const std::vector<Digraph::Vertex>& component : Digraph(nodes.size(), edges).components()) {
    std::vector<flow::NodeId> members;
    members.reserve(component.size());
    for (const Digraph::Vertex vertex : component) members.push_back(nodes[vertex]);
    const std::vector<flow::NodeId> next = flow::successors(graph_.nodes[members[0]]);
    const bool circles = members[0] != head && std::find(next.begin(), next.end(), members[0]) != next.end();
    parts.push_back(members.size() > 1 || circles ? make_loop(members, work) : Region{members[0]});
  }
  return parts;
}

Region Shape::make_loop(const std::vector<flow::NodeId>& nodes, Work& work) const {
  const auto entered = [&](flow::NodeId node) {
    const std::vector<flow::NodeId>& before = predecessors_[position(node)];
    return std::any_of(before.begin(), before.end(),
                       [&](flow::NodeId from) { return !std::binary_search(nodes.begin(), nodes.end(), from); });
  };
  Region loop;
  for (const flow::NodeId node : nodes) {
    if (is_loop_mark(graph_.nodes[node]) && (!loop.node || (!entered(loop.node) && entered(node)))) loop.node = node;
    for (const flow::StoreId store : flow::written_by(graph_.nodes[node])) loop.written.push_back(store);
  }
  if (!loop.node) throw std::logic_error("a cycle of the flow graph has no loop mark");
  sort_unique(loop.written);
  loop.side_entry =
      std::any_of(nodes.begin(), nodes.end(), [&](flow::NodeId node) { return node != loop.node && entered(node); });
  loop.body = arrange(nodes, loop.node, work);
  find_counter(loop);
  return loop;
}

void Shape::find_counter(Region& loop) const {
  for (const Region& part : loop.body) {
    const auto* assign = std::get_if<flow::Assign>(&graph_.nodes[part.node].what);
    if (assign == nullptr || graph_.stores[assign->store].role != flow::Store::Role::local) continue;
    const flow::Expr& value = graph_.exprs[assign->value];
    if (value.op != flow::Op::add && value.op != flow::Op::subtract) continue;
    const flow::Expr& old = graph_.exprs[value.args[0]];
    if (old.op != flow::Op::load || old.id<flow::StoreId>() != assign->store) continue;
    if (graph_.exprs[value.args[1]].op != flow::Op::constant) continue;
    loop.passes = std::min<std::uint64_t>(graph_.stores[assign->store].range.size(), INT32_MAX) + 1;
    loop.over_units = std::any_of(entry_.unit_loops.begin(), entry_.unit_loops.end(),
                                  [&](const flow::UnitLoop& units) { return units.cursor == assign->store; });
  }
}

std::set<flow::ProbeId> Shape::after_faults(const std::set<flow::ProbeId>& faults) const {
  std::vector<flow::NodeId> sites;
  for (const flow::NodeId node : flow::nodes_of(entry_)) {
    const std::vector<flow::ProbeId>& here = probes(node).faults;
    if (std::any_of(here.begin(), here.end(), [&](flow::ProbeId probe) { return faults.contains(probe); }))
      sites.push_back(node);
  }
  std::set<flow::ProbeId> found;
  flow::View view(graph_, entry_, flow::View::Direction::forward, flow::View::Edges::all);
  for (const flow::NodeId node : view.reached(sites))
    found.insert(probes(node).noted.begin(), probes(node).noted.end());
  return found;
}

}  // namespace ruleproof::smt
