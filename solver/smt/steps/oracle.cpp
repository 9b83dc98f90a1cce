#include "solver/smt/steps/oracle.h"

#include "solver/smt/context.h"
#include "solver/smt/steps/options.h"

namespace ruleproof::steps {

struct Oracle::Z3 {
  Z3(const smt::Terms& terms, smt::Work& work) : context(terms, work) {}
  smt::Z3Context context;
  // Kept only after it has answered, as one that was cut off may be in any state.
  std::unique_ptr<smt::HeldSolver> solver;
};

Oracle::Oracle(smt::Work& budget) : work(budget), terms(budget) {
  answers_[never] = {smt::Possibility::impossible};
  answers_[always] = {smt::Possibility::possible};
}

Oracle::~Oracle() = default;

Term Oracle::unknown(std::size_t number, Interval range) {
  const std::pair key(number, range);
  if (const auto found = unknowns_.find(key); found != unknowns_.end()) return found->second;
  return unknowns_.emplace(key, terms.variable(range)).first->second;
}

const Oracle::Answer& Oracle::ask(Term condition, std::uint64_t steps) {
  steps = std::min(steps, work.left());
  Answer& answer = answers_[condition];
  if (answer.possibility == smt::Possibility::unknown && answer.steps < steps) {
    answer = ask_z3(condition, steps);
    answer.steps = steps;
  }
  return answer;
}

Oracle::Answer Oracle::ask_z3(Term condition, std::uint64_t steps) {
  work.spend(options::steps_to_ask);
  if (!z3_) z3_ = std::make_unique<Z3>(terms, work);
  smt::Z3Context& z3 = z3_->context;
  std::unique_ptr<smt::HeldSolver> solver = std::move(z3_->solver);
  if (!solver) {
    solver = std::make_unique<smt::HeldSolver>(z3, Z3_mk_simple_solver(z3));
    z3.configure(*solver);
    // These questions are nearly all logic, on which the older arithmetic with no relevancy takes half the time.
    const smt::HeldParams settings(z3, Z3_mk_params(z3));
    Z3_params_set_uint(z3, settings, z3.symbol("arith.solver"), 2);
    Z3_params_set_uint(z3, settings, z3.symbol("relevancy"), 0);
    Z3_solver_set_params(z3, *solver, settings);
    z3.check_error();
  }
  smt::Z3Context::Support support;
  Z3_ast formula = z3.translate(condition, true, support);
  Z3_solver_push(z3, *solver);
  z3.check_error();
  for (Z3_ast fact : support.facts) z3.require(*solver, fact);
  z3.require(*solver, formula);
  const Z3_lbool found = z3.limited(steps, [&] { return Z3_solver_check(z3, *solver); });
  if (found == Z3_L_UNDEF) return {};
  Answer answer{found == Z3_L_TRUE ? smt::Possibility::possible : smt::Possibility::impossible};
  if (found == Z3_L_TRUE) {
    const smt::Held<Z3_model, Z3_model_inc_ref, Z3_model_dec_ref> model(z3, Z3_solver_get_model(z3, *solver));
    for (const Term variable : support.variables) {
      Z3_ast given = Z3_model_get_const_interp(z3, model, Z3_get_app_decl(z3, Z3_to_app(z3, z3.translated(variable))));
      if (given == nullptr) continue;
      auto value = static_cast<Value>(terms[variable].boolean && Z3_get_bool_value(z3, given) == Z3_L_TRUE);
      if (!terms[variable].boolean) Z3_get_numeral_int64(z3, given, &value);
      answer.example.emplace_back(variable, value);
    }
  }
  Z3_solver_pop(z3, *solver, 1);
  z3.check_error();
  z3_->solver = std::move(solver);
  return answer;
}

}  // namespace ruleproof::steps
