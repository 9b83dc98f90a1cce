// One Z3 context, kept within its caps, and our terms as Z3's. Only the files that talk to Z3 include this.
//
// It uses the C interface. The C++ one leaks a term at each move assignment, and then takes seconds to end; here every
// term is held once, by the context, and released with it.
#pragma once

#include <z3.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "solver/smt/solver.h"

namespace ruleproof::smt {

// Holds one reference to a solver, a model or the like.
template <class Handle, void (*Acquire)(Z3_context, Handle), void (*Release)(Z3_context, Handle)>
class Held {
 public:
  Held(Z3_context z3, Handle handle) : z3_(z3), handle_(handle) {
    if (handle_ == nullptr) throw Exhausted{};
    Acquire(z3_, handle_);
  }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { Release(z3_, handle_); }
  operator Handle() const { return handle_; }

 private:
  Z3_context z3_;
  Handle handle_;
};

using HeldSolver = Held<Z3_solver, Z3_solver_inc_ref, Z3_solver_dec_ref>;
using HeldParams = Held<Z3_params, Z3_params_inc_ref, Z3_params_dec_ref>;
using HeldStats = Held<Z3_stats, Z3_stats_inc_ref, Z3_stats_dec_ref>;

class Z3Context {
 public:
  Z3Context(const Terms& terms, Work& work);
  ~Z3Context();
  Z3Context(const Z3Context&) = delete;
  Z3Context& operator=(const Z3Context&) = delete;

  operator Z3_context() const { return z3_; }
  // Holds a term that Z3 has just made.
  Z3_ast keep(Z3_ast made);
  Z3_ast fresh(bool boolean);
  Z3_symbol symbol(const char* name) const { return Z3_mk_string_symbol(z3_, name); }
  Z3_sort sort(bool boolean) const { return boolean ? bool_sort_ : int_sort_; }

  // What terms need beside themselves: the ranges of their variables, and the meanings of the names of long chains.
  struct Support {
    std::vector<bool> seen;
    std::vector<Term> variables;
    // The variables and the names.
    std::vector<Z3_ast> constants;
    std::vector<Z3_ast> facts;
  };
  // Translates the term, and adds what it needs, unless `support` has seen it.
  Z3_ast translate(Term term, bool boolean, Support& support);
  Z3_ast translated(Term term) const { return items_[term.index].ast; }

  // For a solver from Z3_mk_simple_solver. The default one takes 9 ms to start, and its tactics go by the clock.
  void configure(Z3_solver solver);
  // Z3 works on a fact as it is added, which can take long and much memory, so the caps hold here too.
  void require(Z3_solver solver, Z3_ast fact);
  // Runs a query on at most so many steps, and charges those that it took to the budget.
  Z3_lbool limited(std::uint64_t steps, const std::function<Z3_lbool()>& query);
  // Throws if the latest call failed: Exhausted if a cap stopped it, and otherwise std::logic_error.
  void check_error() const;

 private:
  struct Item {
    Z3_ast ast = nullptr;
    Z3_ast fact = nullptr;
    std::uint32_t chain = 0;
  };
  Item make_item(const TermNode& node);
  Z3_ast operation(const TermNode& node);
  Z3_ast as_number(Term term);
  Z3_ast number(Value value);
  std::uint32_t steps_so_far();
  void give_up_at(std::optional<std::chrono::steady_clock::time_point> time);
  void watch();

  const Terms& terms_;
  Work& work_;
  Z3_context z3_;
  Z3_sort bool_sort_ = nullptr;
  Z3_sort int_sort_ = nullptr;
  // Never asked anything: its statistics show the context's count of steps.
  Z3_solver meter_ = nullptr;
  std::vector<Z3_ast> kept_;
  std::vector<Item> items_;
  int names_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  // While Z3 is at work.
  std::optional<std::chrono::steady_clock::time_point> give_up_at_;
  std::atomic<bool> capped_ = false;
  std::thread watchdog_;
};

}  // namespace ruleproof::smt
