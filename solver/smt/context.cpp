#include "solver/smt/context.h"

#include <stdexcept>
#include <string>
#include <string_view>

#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

std::chrono::microseconds patience(std::uint64_t steps, const Control& control) {
  const auto usual = options::patience_per_query + steps * options::patience_per_step;
  return std::chrono::duration_cast<std::chrono::microseconds>(usual * control.solver_patience);
}

Z3_context new_context() {
  Z3_config config = Z3_mk_config();
  Z3_context z3 = Z3_mk_context_rc(config);
  Z3_del_config(config);
  if (z3 == nullptr) throw Exhausted{};
  Z3_set_error_handler(z3, nullptr);
  return z3;
}

}  // namespace

Z3Context::Z3Context(const Terms& terms, Work& work) : terms_(terms), work_(work), z3_(new_context()) {
  bool_sort_ = Z3_mk_bool_sort(z3_);
  keep(Z3_sort_to_ast(z3_, bool_sort_));
  int_sort_ = Z3_mk_int_sort(z3_);
  keep(Z3_sort_to_ast(z3_, int_sort_));
  meter_ = Z3_mk_simple_solver(z3_);
  Z3_solver_inc_ref(z3_, meter_);
  watchdog_ = std::thread([this] { watch(); });
}

Z3Context::~Z3Context() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_one();
  watchdog_.join();
  Z3_solver_dec_ref(z3_, meter_);
  for (auto ast = kept_.rbegin(); ast != kept_.rend(); ++ast) Z3_dec_ref(z3_, *ast);
  Z3_del_context(z3_);
}

void Z3Context::watch() {
  Control& control = work_.control();
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, options::watch_interval, [this] { return closing_; })) {
    if (!give_up_at_) continue;
    // Z3 counts the memory of all contexts together.
    const bool crowded =
        control.overrun(control.memory_bytes / options::parts_of_memory_to_stop_in) > 0 && !control.stopped();
    const bool full = crowded || Z3_get_estimated_alloc_size() > 2 * control.task_memory();
    if (full) control.memory_reached = true;
    if (!full && !control.stopped() && std::chrono::steady_clock::now() < *give_up_at_) continue;
    if (!full && !control.stopped()) work_.timed_out = control.solver_timed_out = true;
    capped_ = true;
    Z3_interrupt(z3_);
  }
}

void Z3Context::check_error() const {
  const Z3_error_code code = Z3_get_error_code(z3_);
  if (code == Z3_OK) return;
  if (capped_ || code == Z3_MEMOUT_FAIL) throw Exhausted{};
  throw std::logic_error(std::string("Z3 failed: ") + Z3_get_error_msg(z3_, code));
}

Z3_ast Z3Context::keep(Z3_ast made) {
  check_error();
  Z3_inc_ref(z3_, made);
  kept_.push_back(made);
  return made;
}

Z3_ast Z3Context::fresh(bool boolean) { return keep(Z3_mk_const(z3_, Z3_mk_int_symbol(z3_, names_++), sort(boolean))); }

Z3_ast Z3Context::number(Value value) { return keep(Z3_mk_int64(z3_, value, int_sort_)); }

Z3_ast Z3Context::as_number(Term term) {
  if (terms_.is_constant(term)) return number(terms_.range(term).lo);
  if (!terms_[term].boolean) return translated(term);
  Z3_ast one = number(1);
  return keep(Z3_mk_ite(z3_, translated(term), one, number(0)));
}

Z3_ast Z3Context::operation(const TermNode& node) {
  using Op = TermNode::Op;
  const bool logical = node.op == Op::negation || node.op == Op::both || (node.op == Op::pick && node.boolean);
  std::array<Z3_ast, 3> args{};
  for (std::size_t index = 0; index < args.size() && node.args[index]; ++index) {
    const bool condition = logical || (node.op == Op::pick && index == 0);
    args[index] = condition ? translated(node.args[index]) : as_number(node.args[index]);
  }
  switch (node.op) {
    case Op::add: return keep(Z3_mk_add(z3_, 2, args.data()));
    case Op::multiply: return keep(Z3_mk_mul(z3_, 2, args.data()));
    case Op::divide: return keep(Z3_mk_div(z3_, args[0], args[1]));
    case Op::at_most: return keep(Z3_mk_le(z3_, args[0], args[1]));
    case Op::equal: return keep(Z3_mk_eq(z3_, args[0], args[1]));
    case Op::negation: return keep(Z3_mk_not(z3_, args[0]));
    case Op::both: return keep(Z3_mk_and(z3_, 2, args.data()));
    default: return keep(Z3_mk_ite(z3_, args[0], args[1], args[2]));
  }
}

Z3Context::Item Z3Context::make_item(const TermNode& node) {
  if (node.op == TermNode::Op::constant) {
    if (!node.boolean) return {number(node.range.lo)};
    return {keep(node.range.lo == 1 ? Z3_mk_true(z3_) : Z3_mk_false(z3_))};
  }
  if (node.op == TermNode::Op::variable) {
    Z3_ast variable = fresh(node.boolean);
    if (node.boolean) return {variable};
    const std::array bounds{keep(Z3_mk_ge(z3_, variable, number(node.range.lo))),
                            keep(Z3_mk_le(z3_, variable, number(node.range.hi)))};
    return {variable, keep(Z3_mk_and(z3_, 2, bounds.data()))};
  }
  Item item{operation(node)};
  const auto chain = [&](std::size_t index) { return items_[node.args[index].index].chain; };
  if (node.op == TermNode::Op::both) item.chain = chain(0) + chain(1) + 1;
  if (item.chain < options::longest_chain) return item;
  Z3_ast name = fresh(true);
  return {name, keep(Z3_mk_eq(z3_, name, item.ast))};
}

Z3_ast Z3Context::translate(Term term, bool boolean, Support& support) {
  items_.resize(terms_.size());
  const std::vector<Term> parts = terms_.below({&term, 1}, support.seen);
  work_.spend(parts.size() * options::steps_per_translation);
  if (work_.control().overrun((kept_.size() + parts.size()) * options::table_bytes_per_term) > 1) {
    work_.control().memory_reached = true;
    throw Exhausted{};
  }
  for (const Term part : parts) {
    const TermNode& node = terms_[part];
    Item& item = items_[part.index];
    if (item.ast == nullptr) item = make_item(node);
    if (node.op == TermNode::Op::variable) support.variables.push_back(part);
    if (node.op == TermNode::Op::variable || item.fact != nullptr) support.constants.push_back(item.ast);
    if (item.fact != nullptr) support.facts.push_back(item.fact);
  }
  return boolean ? translated(term) : as_number(term);
}

void Z3Context::configure(Z3_solver solver) {
  const HeldParams params(z3_, Z3_mk_params(z3_));
  // Ctrl-C is the program's to handle.
  Z3_params_set_bool(z3_, params, symbol("ctrl_c"), false);
  Z3_solver_set_params(z3_, solver, params);
  check_error();
}

std::uint32_t Z3Context::steps_so_far() {
  const HeldStats stats(z3_, Z3_solver_get_statistics(z3_, meter_));
  for (unsigned index = 0; index < Z3_stats_size(z3_, stats); ++index) {
    if (std::string_view(Z3_stats_get_key(z3_, stats, index)) != "rlimit count") continue;
    if (Z3_stats_is_uint(z3_, stats, index)) return Z3_stats_get_uint_value(z3_, stats, index);
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(Z3_stats_get_double_value(z3_, stats, index)));
  }
  return 0;
}

void Z3Context::give_up_at(std::optional<std::chrono::steady_clock::time_point> time) {
  const std::lock_guard lock(mutex_);
  give_up_at_ = time;
}

void Z3Context::require(Z3_solver solver, Z3_ast fact) {
  give_up_at(std::chrono::steady_clock::time_point::max());
  Z3_solver_assert(z3_, solver, fact);
  give_up_at({});
  if (capped_) throw Exhausted{};
  check_error();
}

Z3_lbool Z3Context::limited(std::uint64_t steps, const std::function<Z3_lbool()>& query) {
  work_.spend(options::steps_per_query);
  if (capped_ || work_.control().stopped()) throw Exhausted{};
  // To Z3, a limit of 0 is no limit.
  steps = std::clamp<std::uint64_t>(std::min(steps, work_.left()), 1, INT32_MAX);
  const std::uint32_t before = steps_so_far();
  Z3_update_param_value(z3_, "rlimit", std::to_string(steps).c_str());
  give_up_at(std::chrono::steady_clock::now() + patience(steps, work_.control()));
  const Z3_lbool answer = query();
  // Running out of steps is reported as an error by some of Z3, and as no answer by the rest.
  const bool failed = Z3_get_error_code(z3_) != Z3_OK;
  give_up_at({});
  if (capped_) throw Exhausted{};
  const std::uint32_t taken = steps_so_far() - before;
  work_.charge(taken);
  return failed || taken > steps ? Z3_L_UNDEF : answer;
}

}  // namespace ruleproof::smt
