#include "model/flow/probes.h"

#include "model/typing/cells.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

using Role = Probe::Role;

void Probes::add_all() {
  for (const RoutineId play : book_.plays) started(play);
  for (const RoutineId id : book_.routines.ids()) {
    const typed::Routine& routine = book_.routines[id];
    if (routine.kind == typed::Routine::Kind::procedure) continue;
    const ProbeId parent = typed::is_stage(routine) ? runs(id) : started(id);
    for (const RoutineId child : typed::stages_within(book_, id)) {
      const ProbeId probe = runs(child);
      // Triggers that only set each other off would excuse each other.
      if (!book_.routines[child].event) builder_.graph.probes[probe].premises.push_back(parent);
    }
    changes(id);
  }
  for (const RulingId id : book_.rulings.ids()) {
    unanswered(Kind::gap, id);
    if (book_.rulings[id].rules.size() > 1) unanswered(Kind::contradiction, id);
  }
  for (const RuleId id : book_.rules.ids()) {
    decides(id);
    if (!book_.rules[id].overrides.empty()) matters(id);
  }
  for (const TableId id : book_.tables.ids()) {
    unanswered(Kind::gap, id);
    unanswered(Kind::contradiction, id);
  }
  for (const EnumId id : book_.enums.ids()) {
    if (book_.enums[id].is_states) builder_.probe(any_illegal_change(id));
    for (const typed::Edge& edge : book_.enums[id].edges) edge_taken(id, edge);
  }
  for (const VariableId id : book_.variables.ids()) {
    if (book_.variables[id].must_clear_by) uncleared(id);
  }
  for (const PropertyId id : book_.properties.ids()) {
    if (!book_.properties[id].goal) verdict(id);
    applies(id);
  }
}

Probe Probes::about(Role role, Kind kind, const typed::Declared& subject) const {
  return {.role = role, .kind = kind, .subject = subject.name, .span = subject.whole, .citation = subject.citation};
}

std::vector<Digit> Probes::digits(const std::vector<Type>& types, int group, bool all) const {
  std::vector<Digit> result;
  for (const Type& type : types) {
    Digit digit{.group = group, .radix = type.range.size()};
    if (type.kind == TypeKind::boolean) digit.names = {"false", "true"};
    if (type.kind == TypeKind::enumeration) digit.names = book_.enums[type.enumeration].values;
    if (all || !digit.names.empty()) result.push_back(std::move(digit));
  }
  return result;
}

ExprId Probes::detail(const std::vector<Type>& types, const std::vector<ExprId>& values, ExprId high, bool all) {
  ExprId code = high ? high : builder_.constant(0);
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (!all && types[i].kind != TypeKind::boolean && types[i].kind != TypeKind::enumeration) continue;
    code = builder_.binary(Op::add, builder_.binary(Op::multiply, code, static_cast<Value>(types[i].range.size())),
                           builder_.binary(Op::subtract, values[i], types[i].range.lo));
  }
  return code;
}

std::vector<Type> Probes::types_of(const std::vector<LocalId>& locals) const {
  std::vector<Type> types;
  types.reserve(locals.size());
  for (const LocalId local : locals) types.push_back(book_.locals[local].type);
  return types;
}

ProbeId Probes::at(Kind kind, const typed::Declared& subject, Span span, const std::string& detail) {
  Probe probe = about(Role::alarm, kind, subject);
  probe.detail = detail;
  if (probe.citation.empty()) probe.citation = sources_.number_above(span);
  return placed(std::move(probe), span);
}

ProbeId Probes::placed(Probe probe, Span span) {
  probe.span = span;
  probe.by_place = true;
  const auto [found, added] = places_.try_emplace({span, probe.kind, probe.subject, probe.detail});
  if (added) found->second = builder_.graph.probes.add(std::move(probe));
  return found->second;
}

ProbeId Probes::unanswered(Kind kind, RulingId id) {
  const typed::Ruling& ruling = book_.rulings[id];
  Probe probe = about(Role::alarm, kind, ruling);
  probe.about = id;
  probe.digits = digits(types_of(ruling.params), 1);
  if (kind == Kind::contradiction) {
    Digit rule{.separator = "+", .radix = ruling.rules.size()};
    for (const RuleId other : ruling.rules) rule.names.push_back(book_.rules[other].name);
    probe.digits.insert(probe.digits.begin(), 2, rule);
  }
  return builder_.probe(std::move(probe));
}

ProbeId Probes::unanswered(Kind kind, TableId id) {
  Probe probe = about(Role::alarm, kind, book_.tables[id]);
  probe.about = id;
  probe.digits = digits(book_.tables[id].indexes);
  return builder_.probe(std::move(probe));
}

ProbeId Probes::no_way(const Type& place) {
  Probe probe = about(Role::alarm, Kind::gap, book_.enums[place.enumeration]);
  probe.about = place.enumeration;
  probe.digits = digits({place, place});
  return builder_.probe(std::move(probe));
}

ProbeId Probes::asked(RulingId id) {
  Probe probe = about(Role::premise, Kind::dead_rule, book_.rulings[id]);
  probe.about = id;
  return builder_.probe(std::move(probe));
}

ProbeId Probes::traced(const typed::Declared& subject, decltype(Probe::about) id) {
  Probe probe = about(Role::trace, Kind::gap, subject);
  probe.about = id;
  return builder_.probe(std::move(probe));
}

ProbeId Probes::decides(RuleId id) {
  Probe probe = about(Role::cover, Kind::dead_rule, book_.rules[id]);
  probe.about = id;
  probe.anchor = asked(book_.rules[id].ruling);
  probe.premises = {probe.anchor};
  return builder_.probe(std::move(probe));
}

ProbeId Probes::matters(RuleId id) {
  Probe probe = about(Role::cover, Kind::no_effect, book_.rules[id]);
  probe.about = id;
  probe.anchor = asked(book_.rules[id].ruling);
  probe.premises = {decides(id)};
  return builder_.probe(std::move(probe));
}

ProbeId Probes::started(RoutineId play) {
  Probe probe = about(Role::cover, Kind::no_setup, book_.routines[play]);
  probe.about = play;
  probe.span = book_.routines[play].span;
  return builder_.probe(std::move(probe));
}

ProbeId Probes::runs(RoutineId stage) {
  Probe probe = about(Role::cover, Kind::unreachable_step, book_.routines[stage]);
  probe.about = stage;
  probe.span = book_.routines[stage].span;
  return builder_.probe(std::move(probe));
}

bool Probes::assigns(RoutineId id) {
  if (const auto known = assigns_.find(id); known != assigns_.end()) return known->second;
  bool found = false;
  typed::walk_statements(book_, book_.routines[id].body, [&](const typed::Stmt& stmt) {
    const auto* assign = std::get_if<typed::Assign>(&stmt.what);
    const auto* call = std::get_if<typed::Do>(&stmt.what);
    found = found || (assign != nullptr && book_.exprs[assign->target].op == typed::Op::variable) ||
            std::holds_alternative<typed::Move>(stmt.what) || (call != nullptr && assigns(call->routine));
  });
  return assigns_[id] = found;
}

ProbeId Probes::changes(RoutineId stage) {
  if (book_.routines[stage].kind != typed::Routine::Kind::step || !assigns(stage)) return {};
  Probe probe = about(Role::cover, Kind::no_effect, book_.routines[stage]);
  probe.about = stage;
  probe.span = book_.routines[stage].span;
  probe.anchor = runs(stage);
  probe.premises = {probe.anchor};
  return builder_.probe(std::move(probe));
}

ProbeId Probes::choice_reached(const typed::Declared& subject, const typed::Option& option) {
  Probe probe = about(Role::premise, Kind::dead_option, subject);
  probe.detail = option.declared.name;
  return builder_.probe(std::move(probe));
}

ProbeId Probes::offered(const typed::Declared& subject, const typed::Option& option) {
  Probe probe = about(Role::cover, Kind::dead_option, subject);
  probe.detail = option.declared.name;
  probe.span = option.declared.span;
  if (!option.declared.citation.empty()) probe.citation = option.declared.citation;
  probe.anchor = choice_reached(subject, option);
  probe.premises = {probe.anchor};
  return builder_.probe(std::move(probe));
}

ProbeId Probes::status_assigned(EnumId id) {
  Probe probe = about(Role::premise, Kind::unused_transition, book_.enums[id]);
  probe.about = id;
  return builder_.probe(std::move(probe));
}

ProbeId Probes::illegal_change(EnumId id) { return placed(any_illegal_change(id), builder_.place); }

Probe Probes::any_illegal_change(EnumId id) const {
  Probe probe = about(Role::alarm, Kind::illegal_transition, book_.enums[id]);
  probe.about = id;
  probe.digits.assign(2, {.separator = "->", .names = book_.enums[id].values, .radix = book_.enums[id].values.size()});
  return probe;
}

ProbeId Probes::edge_taken(EnumId id, const typed::Edge& edge) {
  const typed::Enum& states = book_.enums[id];
  Probe probe = about(Role::cover, Kind::unused_transition, states);
  probe.about = id;
  probe.detail =
      states.values[static_cast<std::size_t>(edge.from)] + "->" + states.values[static_cast<std::size_t>(edge.to)];
  probe.span = edge.span;
  probe.anchor = status_assigned(id);
  return builder_.probe(std::move(probe));
}

ProbeId Probes::uncleared(VariableId id) {
  const typed::Variable& variable = book_.variables[id];
  Probe probe = about(Role::alarm, Kind::violation, variable);
  probe.about = id;
  probe.subject = qualified_name(book_, variable);
  probe.digits = digits(variable.indexes);
  return builder_.probe(std::move(probe));
}

ProbeId Probes::verdict(PropertyId id) {
  const typed::Property& property = book_.properties[id];
  const bool possible = property.kind == typed::Property::Kind::possible;
  Probe probe = about(possible ? Role::cover : Role::alarm, possible ? Kind::impossible : Kind::violation, property);
  probe.about = id;
  // Unlike other properties, several checks may have one name.
  if (property.kind == typed::Property::Kind::check) return placed(std::move(probe), property.whole);
  if (possible) {
    probe.anchor = checked(id);
  } else if (property.routine) {
    probe.digits = digits(types_of(book_.routines[property.routine].params));
  }
  return builder_.probe(std::move(probe));
}

ProbeId Probes::checked(PropertyId id) {
  Probe probe = about(Role::premise, Kind::vacuous, book_.properties[id]);
  probe.about = id;
  return builder_.probe(std::move(probe));
}

typed::ExprId Probes::outermost_implies(PropertyId id) const {
  typed::ExprId expr = book_.properties[id].condition;
  while (book_.exprs[expr].op == typed::Op::all) expr = book_.exprs[expr].args[0];
  return book_.exprs[expr].op == typed::Op::implies && !book_.properties[id].goal ? expr : typed::ExprId();
}

ProbeId Probes::applies(PropertyId id) {
  if (!book_.properties[id].goal && !outermost_implies(id)) return {};
  Probe probe = about(Role::cover, Kind::vacuous, book_.properties[id]);
  probe.about = id;
  probe.anchor = checked(id);
  probe.premises = {probe.anchor};
  return builder_.probe(std::move(probe));
}

ProbeId Probes::signal(PropertyId id, bool goal) {
  // The kinds only keep the two apart.
  Probe probe = about(Role::signal, goal ? Kind::impossible : Kind::violation, book_.properties[id]);
  probe.about = id;
  probe.digits = digits(types_of(book_.properties[id].params), 0, true);
  return builder_.probe(std::move(probe));
}

}  // namespace ruleproof::flow
