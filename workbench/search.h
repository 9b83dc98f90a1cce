// Runs the three engines on a book's scenarios, in stages, cheapest first.
#pragma once

#include "model/evidence/inquiry.h"
#include "workbench/pipeline.h"

namespace ruleproof {

// What an effort allows for a whole book.
struct Budgets {
  std::uint64_t states = 0;
  std::uint64_t runs = 0;
  std::uint64_t solver_steps = 0;
  // For comparing readings, in each play.
  std::uint64_t reading_states = 0;
};

Budgets budgets_for(Effort effort);

// Adds the engines' evidence to the inquiry. It ends early if `enough` says so after a stage.
void search(Inquiry& inquiry, const CheckSettings& settings, Control& control, const std::function<bool()>& enough);

}  // namespace ruleproof
