// Spacer looks for an invariant of each place: a condition that every move keeps, and from which no move reaches the
// goal. Its answer is not trusted. The plain solver checks each move against the invariants, which is the whole proof.
#include <string>

#include "solver/smt/context.h"

namespace ruleproof::smt {
namespace {

class HornQuery {
 public:
  HornQuery(Session& session, const HornSystem& system)
      : terms_(session.terms), z3_(session.context()), system_(system), spacer_(z3_, Z3_mk_fixedpoint(z3_)) {
    configure();
    for (const std::vector<Term>& variables : system.places) relations_.push_back(declare(variables));
    goal_ = declare({});
    for (const HornSystem::Move& move : system.moves) add_clause(move);
  }

  Possibility run(std::uint64_t steps) {
    Z3_ast goal = apply(goal_, {});
    const Z3_lbool answer = z3_.limited(steps, [&] { return Z3_fixedpoint_query(z3_, spacer_, goal); });
    if (answer == Z3_L_TRUE) return Possibility::possible;
    return answer == Z3_L_FALSE && confirmed(steps) ? Possibility::impossible : Possibility::unknown;
  }

 private:
  struct Clause {
    const HornSystem::Move* move;
    Z3_ast condition;
    std::vector<Z3_ast> before;
    std::vector<Z3_ast> after;
  };

  void configure() {
    const HeldParams params(z3_, Z3_mk_params(z3_));
    Z3_params_set_symbol(z3_, params, z3_.symbol("engine"), z3_.symbol("spacer"));
    // `spacer.iuc=0` is far faster on battles of counters, but it can learn a lemma that is a conjunction, on which
    // Z3 4.8.12 ends the whole process. Induction settles those battles before Spacer is asked.
    // These would merge places or drop their variables, and leave no invariant to check.
    for (const char* name : {"xform.slice", "xform.inline_linear", "xform.inline_eager", "xform.subsumption_checker",
                             "xform.tail_simplifier_pve", "xform.compress_unbound"}) {
      Z3_params_set_bool(z3_, params, z3_.symbol(name), false);
    }
    Z3_fixedpoint_set_params(z3_, spacer_, params);
    z3_.check_error();
  }

  Z3_func_decl declare(const std::vector<Term>& variables) {
    std::vector<Z3_sort> sorts;
    sorts.reserve(variables.size());
    for (const Term variable : variables) sorts.push_back(z3_.sort(terms_[variable].boolean));
    Z3_func_decl relation =
        Z3_mk_fresh_func_decl(z3_, "place", static_cast<unsigned>(sorts.size()), sorts.data(), z3_.sort(true));
    z3_.keep(Z3_func_decl_to_ast(z3_, relation));
    Z3_fixedpoint_register_relation(z3_, spacer_, relation);
    return relation;
  }

  Z3_ast apply(Z3_func_decl relation, const std::vector<Z3_ast>& args) {
    return z3_.keep(Z3_mk_app(z3_, relation, static_cast<unsigned>(args.size()), args.data()));
  }

  Z3_ast conjunction(const std::vector<Z3_ast>& parts) {
    return z3_.keep(Z3_mk_and(z3_, static_cast<unsigned>(parts.size()), parts.data()));
  }

  void add_clause(const HornSystem::Move& move) {
    Z3Context::Support support;
    Clause clause{&move};
    Z3_ast condition = z3_.translate(move.condition, true, support);
    if (move.from != HornSystem::outside) {
      for (const Term variable : system_.places[move.from]) {
        clause.before.push_back(z3_.translate(variable, terms_[variable].boolean, support));
      }
    }
    for (std::size_t index = 0; index < move.values.size(); ++index) {
      const bool boolean = terms_[system_.places[move.to][index]].boolean;
      clause.after.push_back(z3_.translate(move.values[index], boolean, support));
    }
    support.facts.push_back(condition);
    clause.condition = conjunction(support.facts);
    Z3_ast body = clause.condition;
    if (move.from != HornSystem::outside) body = conjunction({apply(relations_[move.from], clause.before), body});
    Z3_ast head = apply(move.to == HornSystem::outside ? goal_ : relations_[move.to], clause.after);
    Z3_fixedpoint_add_rule(z3_, spacer_, closed(z3_.keep(Z3_mk_implies(z3_, body, head)), support), nullptr);
    z3_.check_error();
    clauses_.push_back(std::move(clause));
  }

  Z3_ast closed(Z3_ast rule, const Z3Context::Support& support) {
    std::vector<Z3_app> bound;
    bound.reserve(support.constants.size());
    for (Z3_ast constant : support.constants) bound.push_back(Z3_to_app(z3_, constant));
    if (bound.empty()) return rule;
    return z3_.keep(Z3_mk_forall_const(z3_, 0, static_cast<unsigned>(bound.size()), bound.data(), 0, nullptr, rule));
  }

  Z3_ast instance(Z3_ast invariant, const std::vector<Z3_ast>& args) {
    return z3_.keep(Z3_substitute_vars(z3_, invariant, static_cast<unsigned>(args.size()), args.data()));
  }

  // Spacer has nothing to say of a place that it found no way into, or no way from to the goal.
  std::vector<Z3_ast> invariants() {
    std::vector<Z3_ast> found;
    for (Z3_func_decl relation : relations_) {
      Z3_ast invariant = Z3_fixedpoint_get_cover_delta(z3_, spacer_, -1, relation);
      found.push_back(z3_.keep(Z3_get_error_code(z3_) == Z3_OK ? invariant : Z3_mk_true(z3_)));
    }
    return found;
  }

  bool confirmed(std::uint64_t steps) {
    const std::vector<Z3_ast> invariant = invariants();
    for (const Clause& clause : clauses_) {
      const HeldSolver solver(z3_, Z3_mk_simple_solver(z3_));
      z3_.configure(solver);
      Z3_solver_assert(z3_, solver, clause.condition);
      if (clause.move->from != HornSystem::outside) {
        Z3_solver_assert(z3_, solver, instance(invariant[clause.move->from], clause.before));
      }
      if (clause.move->to != HornSystem::outside) {
        Z3_solver_assert(z3_, solver, z3_.keep(Z3_mk_not(z3_, instance(invariant[clause.move->to], clause.after))));
      }
      if (z3_.limited(steps, [&] { return Z3_solver_check(z3_, solver); }) != Z3_L_FALSE) return false;
    }
    return true;
  }

  const Terms& terms_;
  Z3Context& z3_;
  const HornSystem& system_;
  Held<Z3_fixedpoint, Z3_fixedpoint_inc_ref, Z3_fixedpoint_dec_ref> spacer_;
  std::vector<Z3_func_decl> relations_;
  Z3_func_decl goal_ = nullptr;
  std::vector<Clause> clauses_;
};

}  // namespace

Possibility solve(Session& session, const HornSystem& system, std::uint64_t steps) {
  return HornQuery(session, system).run(steps);
}

}  // namespace ruleproof::smt
