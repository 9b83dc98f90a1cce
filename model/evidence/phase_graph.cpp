// An edge of the phase graph stands for a path of the flow graph from one mark to the next mark that begins a phase or
// step. Such a path may pass marks that end one, and then the edge starts at the last of those.
#include "model/evidence/phase_graph.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <set>

#include "model/flow/paths.h"
#include "model/typing/walk.h"

namespace ruleproof {
namespace {

using Edges = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

// The vertices that a search reaches.
struct Collector : boost::default_dfs_visitor {
  std::vector<std::size_t>* found;
  void discover_vertex(std::size_t vertex, const Edges& /*graph*/) const { found->push_back(vertex); }
};

class PhaseGraphMaker {
 public:
  PhaseGraphMaker(const Model& model, const std::function<Use(RoutineId)>& use_of) : model_(model), use_of_(use_of) {}

  void add(RoutineId id, std::optional<std::size_t> parent) {
    const auto [place, added] = places.emplace(id, result.nodes.size());
    if (!added) return;
    const typed::Routine& routine = model_.book.routines[id];
    const char* kind = routine.kind == typed::Routine::Kind::play    ? "play"
                       : routine.kind == typed::Routine::Kind::phase ? "phase"
                                                                     : "step";
    result.nodes.push_back(
        {routine.name, kind, routine.citation, model_.sources.locate(routine.span), parent, use_of_(id)});
    for (const RoutineId child : typed::stages_within(model_.book, id)) add(child, place->second);
  }

  void add_edges(const flow::Entry& entry) {
    const std::size_t count = entry.last.index - entry.start.index + 1;
    // Sized at once, since `add_edge` would silently grow the graph to fit a wrong vertex.
    Edges edges(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      for (const flow::NodeId next : flow::open_successors(model_.graph, node(entry, vertex)))
        boost::add_edge(vertex, next.index - entry.start.index, edges);
    }
    std::set<std::pair<std::size_t, std::size_t>> found;
    std::vector<boost::default_color_type> colours(count, boost::white_color);
    for (std::size_t source = 0; source < count; ++source) {
      const flow::Mark* from = stage_mark(entry, source);
      if (from == nullptr && source > 0) continue;
      std::vector<std::size_t> reached;
      const auto stops = [&](std::size_t vertex, const Edges&) {
        return vertex != source && stage_mark(entry, vertex) != nullptr;
      };
      boost::depth_first_visit(edges, source, Collector{{}, &reached}, colours.data(), stops);
      for (const std::size_t vertex : reached) {
        colours[vertex] = boost::white_color;
        const flow::Mark* to = vertex == source ? nullptr : stage_mark(entry, vertex);
        if (to != nullptr && to->kind == flow::Mark::Kind::begin)
          found.emplace(places.at(from != nullptr ? from->routine : entry.play), places.at(to->routine));
      }
    }
    result.edges.assign(found.begin(), found.end());
  }

  PhaseGraph result;
  std::map<RoutineId, std::size_t> places;

 private:
  const flow::Node& node(const flow::Entry& entry, std::size_t vertex) const {
    return model_.graph.nodes[flow::NodeId(entry.start.index + vertex)];
  }

  const flow::Mark* stage_mark(const flow::Entry& entry, std::size_t vertex) const {
    const auto* mark = std::get_if<flow::Mark>(&node(entry, vertex).what);
    return mark != nullptr && mark->routine ? mark : nullptr;
  }

  const Model& model_;
  const std::function<Use(RoutineId)>& use_of_;
};

}  // namespace

std::vector<PhaseGraph> phase_graphs(const Model& model, const std::function<Use(RoutineId)>& use_of) {
  std::vector<PhaseGraph> graphs;
  std::set<RoutineId> placed;
  for (const flow::Entry& entry : model.graph.entries) {
    if (!entry.is_play()) continue;
    PhaseGraphMaker maker(model, use_of);
    maker.result.play = model.book.routines[entry.play].name;
    maker.add(entry.play, std::nullopt);
    maker.add_edges(entry);
    for (const auto& place : maker.places) placed.insert(place.first);
    graphs.push_back(std::move(maker.result));
  }
  // An inline step is numbered before the one that it stands in, so going backwards puts parents first.
  PhaseGraphMaker rest(model, use_of);
  for (std::size_t index = model.book.routines.size(); index-- > 0;) {
    if (typed::is_stage(model.book.routines[RoutineId(index)]) && !placed.contains(RoutineId(index)))
      rest.add(RoutineId(index), std::nullopt);
  }
  if (!rest.result.nodes.empty()) graphs.push_back(std::move(rest.result));
  return graphs;
}

}  // namespace ruleproof
