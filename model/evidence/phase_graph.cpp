// An edge of the phase graph stands for a path of the flow graph from one mark to the next mark that begins a phase or
// step. Such a path may pass marks that end one, and then the edge starts at the last of those.
#include "model/evidence/phase_graph.h"

#include <set>

#include "model/flow/dataflow.h"
#include "model/typing/walk.h"

namespace ruleproof {
namespace {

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
    flow::View view(model_.graph, entry, flow::View::Direction::forward, flow::View::Edges::open);
    const auto is_stage_mark = [&](flow::NodeId node) { return stage_mark(node) != nullptr; };
    std::set<std::pair<std::size_t, std::size_t>> found;
    for (const flow::NodeId source : flow::nodes_of(entry)) {
      const flow::Mark* from = stage_mark(source);
      if (from == nullptr && source != entry.start) continue;
      for (const flow::NodeId node : view.reached(view.next(source), is_stage_mark)) {
        const flow::Mark* to = stage_mark(node);
        if (to != nullptr && to->kind == flow::Mark::Kind::begin)
          found.emplace(places.at(from != nullptr ? from->routine : entry.play), places.at(to->routine));
      }
    }
    result.edges.assign(found.begin(), found.end());
  }

  PhaseGraph result;
  std::map<RoutineId, std::size_t> places;

 private:
  const flow::Mark* stage_mark(flow::NodeId node) const {
    const auto* mark = std::get_if<flow::Mark>(&model_.graph.nodes[node].what);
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
