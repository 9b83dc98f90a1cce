#include "workbench/schedule.h"

#include "solver/smt/smt.h"
#include "solver/units/units.h"

namespace ruleproof {

const Budgets& budgets_for(Effort effort) {
  // clang-format off
  static constexpr Budgets by_effort[] = {
      // states    runs        solver_steps        readings   diff        odds           playouts unit_steps
      {60'000,     20'000,     smt::quick_budget,  20'000,    100'000,    1'000'000,     50,      units::quick_budget},
      {2'000'000,  400'000,    smt::normal_budget, 300'000,   1'000'000,  20'000'000,    200,     units::normal_budget},
      {50'000'000, 10'000'000, smt::deep_budget,   5'000'000, 10'000'000, 1'000'000'000, 2'000,   units::deep_budget},
  };
  // clang-format on
  return by_effort[static_cast<std::size_t>(effort)];
}

}  // namespace ruleproof
