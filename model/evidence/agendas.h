// The order of play as the book writes it: for each play, phase and step, those that it runs, and when.
#pragma once

#include <functional>

#include "model/findings/result.h"
#include "model/flow/model.h"

namespace ruleproof {

// One for each routine, by its id.
std::vector<Agenda> agendas_of(const Model& model, const std::function<Use(RoutineId)>& use_of);

}  // namespace ruleproof
