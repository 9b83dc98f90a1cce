// What a report shows of a book besides its findings: which of its parts were ever used.
#include "model/evidence/agendas.h"
#include "model/evidence/phase_graph.h"
#include "model/evidence/verdicts.h"

namespace ruleproof {
namespace {

StatusDiagram status_diagram(const Model& model, const Verdicts& verdicts, EnumId id,
                             const std::map<std::string, Use>& edge_uses) {
  const typed::Enum& states = model.book.enums[id];
  StatusDiagram diagram{states.name, model.sources.locate(states.span), states.values};
  auto name = [&](Value value) { return states.values[static_cast<std::size_t>(value)]; };
  for (const typed::Edge& edge : states.edges) {
    StatusEdge shown{name(edge.from), name(edge.to)};
    for (const RoutineId stage : edge.within) shown.within.push_back(model.book.routines[stage].name);
    shown.use = edge_uses.at(states.name + ":" + shown.from + "->" + shown.to);
    diagram.edges.push_back(std::move(shown));
  }
  for (const Alarm& alarm : verdicts.alarms) {
    const flow::Probe& probe = model.graph.probes[alarm.hit.probe];
    if (probe.kind != Kind::illegal_transition || std::get<EnumId>(probe.about) != id || alarm.position > 1) continue;
    const auto count = static_cast<Value>(states.values.size());
    diagram.edges.push_back({name(alarm.hit.detail / count), name(alarm.hit.detail % count), {}, Use::used, true});
  }
  return diagram;
}

}  // namespace

BookView view_of(const Model& model, const Verdicts& verdicts) {
  BookView view{model.sources.files[FileId(0)].path, {model.sources.files.begin(), model.sources.files.end()}};
  IdVector<RoutineId, Use> routine_uses(model.book.routines.size(), Use::unknown);
  std::map<std::string, Use> edge_uses;
  for (const flow::ProbeId id : model.graph.probes.ids()) {
    const flow::Probe& probe = model.graph.probes[id];
    const Use use = verdicts.uses[id.index];
    if (probe.role != flow::Probe::Role::cover) continue;
    if (probe.kind == Kind::unreachable_step || probe.kind == Kind::no_setup)
      routine_uses[std::get<RoutineId>(probe.about)] = use;
    if (probe.kind == Kind::unused_transition) edge_uses[probe.subject + ":" + probe.detail] = use;
    if (probe.kind == Kind::dead_rule) {
      const typed::Rule& rule = model.book.rules[std::get<RuleId>(probe.about)];
      view.rules.push_back(
          {rule.name, model.book.rulings[rule.ruling].name, rule.citation, model.sources.locate(rule.whole), use});
    }
  }
  view.phase_graphs = phase_graphs(model, [&](RoutineId id) { return routine_uses[id]; });
  view.agendas = agendas_of(model, [&](RoutineId id) { return routine_uses[id]; });
  for (const EnumId id : model.book.enums.ids()) {
    if (model.book.enums[id].is_states) view.status_diagrams.push_back(status_diagram(model, verdicts, id, edge_uses));
  }
  return view;
}

}  // namespace ruleproof
