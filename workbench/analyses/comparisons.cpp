// The analyses that hold one part of a book against another.
#include "solver/compare/mirrors.h"
#include "solver/compare/readings.h"
#include "workbench/analyses/analysis.h"

namespace ruleproof {

Result compare_the_mirrors(const Checking& check) {
  if (check.settings.smt) return check_mirrors(check.model, check.control);
  Result result;
  for (const typed::Mirror& mirror : check.model.book.mirrors)
    result.claims.push_back(check.unknown(Kind::asymmetry, mirror, Fact::needs_solver));
  return result;
}

Result compare_the_readings(const Checking& check) {
  const CheckSettings& settings = check.settings;
  const std::uint64_t states = settings.states.value_or(budgets_for(settings.effort).reading_states);
  if (settings.explore) return compare_readings(check.model, settings.selection, states, check.control);
  Result result;
  for (const typed::Ambiguity& ambiguity : check.model.book.ambiguities) {
    if (!ambiguity.is_optional_rule)
      result.claims.push_back(check.unknown(Kind::ambiguity, ambiguity, Fact::needs_explorer));
  }
  return result;
}

}  // namespace ruleproof
