// What the sets of a diagram say of an Army.
#pragma once

#include <unordered_map>

#include "solver/smt/steps/army.h"
#include "solver/smt/steps/certificate.h"

namespace ruleproof::steps {

// In one state, and with the places filled in one way. An empty place holds 0.
class Formulas {
 public:
  Formulas(Army& army, const Diagram& diagram, const Roster& places, const Army::State& state)
      : army_(army), terms_(army.terms), diagram_(diagram), places_(places), state_(state) {}

  Term of(Set set);
  Term value(const Atom& atom);
  // That the atom's class is one from `first` up to, but not with, `end`.
  Term is_among(std::uint32_t atom, std::size_t first, std::size_t end);

 private:
  Term offset(flow::StoreId store, std::size_t as_if_first);
  Term place_of(Term unit, const std::vector<Term>& places);

  Army& army_;
  smt::Terms& terms_;
  const Diagram& diagram_;
  const Roster& places_;
  const Army::State& state_;
  std::unordered_map<Set, Term> known_;
  // For each atom and each class, that the atom's is before it.
  std::map<std::uint32_t, std::vector<Term>> befores_;
};

// That each place is empty, or holds a unit that exists and is in no other.
Term well_filled(Army& army, const Roster& places);
// A unit, or 0.
Term any_unit(Army& army, UnitTypeId type);
// Unknowns, which are supposed to be well filled.
Roster any_places(Army& army, const Followed& followed);

}  // namespace ruleproof::steps
