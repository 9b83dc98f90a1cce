#include "solver/smt/solver.h"

#include <algorithm>
#include <map>

#include "solver/smt/context.h"

namespace ruleproof::smt {

Session::Session(std::uint64_t budget, Control& control) : work(budget, control), terms(work) {}
Session::~Session() = default;

Z3Context& Session::context() {
  if (!context_) context_ = std::make_unique<Z3Context>(terms, work);
  return *context_;
}

struct TermSolver::Instance {
  explicit Instance(Z3Context& context) : z3(context), solver(z3, Z3_mk_simple_solver(z3)) { z3.configure(solver); }

  void add(Z3_ast fact) { z3.require(solver, fact); }

  Z3_ast translate(Term term) {
    Z3_ast ast = z3.translate(term, true, support);
    for (Z3_ast fact : support.facts) add(fact);
    support.facts.clear();
    return ast;
  }

  // A flag that switches the condition on.
  Z3_ast switch_for(Term condition) {
    if (const auto found = switches.find(condition); found != switches.end()) return found->second;
    Z3_ast meaning = translate(condition);
    Z3_ast flag = z3.fresh(true);
    add(z3.keep(Z3_mk_implies(z3, flag, meaning)));
    switches.emplace(condition, flag);
    return flag;
  }

  Valuation read_example(const Terms& terms) {
    const Held<Z3_model, Z3_model_inc_ref, Z3_model_dec_ref> model(z3, Z3_solver_get_model(z3, solver));
    Valuation example(terms);
    for (const Term variable : support.variables) {
      Z3_ast found = Z3_model_get_const_interp(z3, model, Z3_get_app_decl(z3, Z3_to_app(z3, z3.translated(variable))));
      if (found == nullptr) continue;
      Value value = 0;
      if (terms[variable].boolean) {
        value = static_cast<Value>(Z3_get_bool_value(z3, found) == Z3_L_TRUE);
      } else {
        Z3_get_numeral_int64(z3, found, &value);
      }
      example.set(variable, value);
    }
    return example;
  }

  std::vector<Term> read_core(std::span<const Term> conditions) {
    const Held<Z3_ast_vector, Z3_ast_vector_inc_ref, Z3_ast_vector_dec_ref> flags(z3,
                                                                                  Z3_solver_get_unsat_core(z3, solver));
    std::vector<Z3_ast> used(Z3_ast_vector_size(z3, flags));
    for (unsigned index = 0; index < used.size(); ++index) used[index] = Z3_ast_vector_get(z3, flags, index);
    std::vector<Term> core;
    for (const Term condition : conditions) {
      if (std::find(used.begin(), used.end(), switches.at(condition)) != used.end()) core.push_back(condition);
    }
    return core;
  }

  Z3Context& z3;
  HeldSolver solver;
  Z3Context::Support support;
  std::map<Term, Z3_ast> switches;
  // How many of the required facts it has.
  std::size_t facts = 0;
};

TermSolver::TermSolver(Session& session) : session_(session), example_(session.terms) {}
TermSolver::~TermSolver() = default;

void TermSolver::require(Term fact) {
  if (fact != always) required_.push_back(fact);
}

Possibility TermSolver::check(std::span<const Term> conditions, std::uint64_t steps) {
  session_.work.spend(conditions.size() + 1);
  core_.clear();
  if (std::find(required_.begin(), required_.end(), never) != required_.end()) return Possibility::impossible;
  if (std::find(conditions.begin(), conditions.end(), never) != conditions.end()) {
    core_ = {never};
    return Possibility::impossible;
  }
  // The latest example, or at first the plainest one, often answers the next question too.
  const auto holds = [&](Term term) { return example_.holds(term); };
  if (std::all_of(conditions.begin(), conditions.end(), holds) &&
      std::all_of(required_.begin(), required_.end(), holds)) {
    return Possibility::possible;
  }
  return ask_z3(conditions, steps);
}

Possibility TermSolver::ask_z3(std::span<const Term> conditions, std::uint64_t steps) {
  // An instance that was cut off, here or inside Z3, may be in any state, so only one that answered is kept.
  std::unique_ptr<Instance> instance =
      instance_ ? std::move(instance_) : std::make_unique<Instance>(session_.context());
  for (; instance->facts < required_.size(); ++instance->facts)
    instance->add(instance->translate(required_[instance->facts]));
  std::vector<Z3_ast> flags;
  for (const Term condition : conditions) flags.push_back(instance->switch_for(condition));
  const Z3_lbool answer = instance->z3.limited(steps, [&] {
    return Z3_solver_check_assumptions(instance->z3, instance->solver, static_cast<unsigned>(flags.size()),
                                       flags.data());
  });
  if (answer == Z3_L_UNDEF) return Possibility::unknown;
  if (answer == Z3_L_TRUE) {
    example_ = instance->read_example(session_.terms);
  } else {
    core_ = instance->read_core(conditions);
  }
  instance_ = std::move(instance);
  return answer == Z3_L_TRUE ? Possibility::possible : Possibility::impossible;
}

// By bisection: Z3's own optimiser gives wrong answers in the version that Debian has.
void TermSolver::minimise(std::vector<Term> conditions, Term cost, std::uint64_t steps) {
  Terms& terms = session_.terms;
  session_.work.within(steps, [&] {
    Value lowest = terms.range(cost).lo;
    conditions.push_back(always);
    for (bool first = true; lowest < example_(cost); first = false) {
      const Value tried =
          first ? lowest : lowest + static_cast<Value>((Interval{lowest, example_(cost)}.size() - 1) / 2);
      conditions.back() = terms.at_most(cost, terms.constant(tried));
      const Possibility outcome = check(conditions);
      if (outcome == Possibility::unknown) return;
      if (outcome == Possibility::impossible || example_(cost) > tried) lowest = tried + 1;
    }
  });
}

}  // namespace ruleproof::smt
