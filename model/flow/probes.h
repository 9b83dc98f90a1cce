// The probes of a book, by what they are about.
#pragma once

#include <map>
#include <tuple>

#include "model/flow/builder.h"

namespace ruleproof::flow {

// Asking for a probe adds it, with its premises, if it is new.
class Probes {
 public:
  Probes(const Sources& sources, const typed::Book& book, Builder& builder)
      : sources_(sources), book_(book), builder_(builder) {}

  // Adds those of every declaration, so that what is never lowered has a claim too.
  void add_all();

  // A finding whose subject is the step, property or the like that is being run.
  ProbeId at(Kind kind, const typed::Declared& subject, Span span, const std::string& detail = "");
  ProbeId unanswered(Kind kind, RulingId id);
  ProbeId unanswered(Kind kind, TableId id);
  // The gap of a `distance` between two places of this type.
  ProbeId no_way(const Type& place);
  ProbeId asked(RulingId id);
  ProbeId answered(RulingId id) { return traced(book_.rulings[id], id); }
  ProbeId moved(VariableId pile) { return traced(book_.variables[pile], pile); }
  ProbeId announced(EventId id) { return traced(book_.events[id], id); }
  ProbeId decides(RuleId id);
  ProbeId matters(RuleId id);
  ProbeId started(RoutineId play);
  ProbeId runs(RoutineId stage);
  // Absent for a phase, and for a step that assigns to locals at most.
  ProbeId changes(RoutineId stage);
  ProbeId choice_reached(const typed::Declared& subject, const typed::Option& option);
  ProbeId offered(const typed::Declared& subject, const typed::Option& option);
  ProbeId status_assigned(EnumId id);
  // For the statement that is being lowered.
  ProbeId illegal_change(EnumId id);
  ProbeId edge_taken(EnumId id, const typed::Edge& edge);
  ProbeId uncleared(VariableId id);
  // The violation of an `always` or `check`, or the coming true of a `possible`.
  ProbeId verdict(PropertyId id);
  ProbeId checked(PropertyId id);
  // Absent for a property that cannot be vacuous.
  ProbeId applies(PropertyId id);
  ProbeId signal(PropertyId id, bool goal);

  // The code of those values that are enums or booleans, or with `all` of every one.
  ExprId detail(const std::vector<Type>& types, const std::vector<ExprId>& values, ExprId high = {}, bool all = false);
  std::vector<Type> types_of(const std::vector<LocalId>& locals) const;
  // The `implies` on whose left side a property's being vacuous hangs, if any.
  typed::ExprId outermost_implies(PropertyId id) const;

 private:
  Probe about(Probe::Role role, Kind kind, const typed::Declared& subject) const;
  std::vector<Digit> digits(const std::vector<Type>& types, int group = 0, bool all = false) const;
  ProbeId traced(const typed::Declared& subject, decltype(Probe::about) id);
  Probe any_illegal_change(EnumId id) const;
  ProbeId placed(Probe probe, Span span);
  bool assigns(RoutineId id);

  const Sources& sources_;
  const typed::Book& book_;
  Builder& builder_;
  std::map<RoutineId, bool> assigns_;
  std::map<std::tuple<Span, Kind, std::string, std::string>, ProbeId> places_;
};

}  // namespace ruleproof::flow
