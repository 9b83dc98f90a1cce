// The life of a unit: one arbitrary unit is followed forward through every play, one field at a time.
#pragma once

#include "model/findings/life.h"
#include "solver/smt/steps/subject.h"
#include "solver/smt/work.h"

namespace ruleproof::units {

// The fields that have a life to tell: those with named values that some statement changes, or for a type with none of
// them, its flags that some statement changes.
std::vector<VariableId> fields_with_lives(const typed::Book& book);

// Over these plays. Absent if the budget runs out or the checker does not confirm it.
std::optional<UnitLife> life_of(const steps::Subject& subject, VariableId field,
                                const std::vector<flow::EntryId>& plays, smt::Work& work);

}  // namespace ruleproof::units
