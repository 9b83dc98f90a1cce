// Compiles an expression for its value, for its effects alone, or as a jump.
#include "model/flow/intervals.h"
#include "model/machine/compiler.h"
#include "model/machine/options.h"

namespace ruleproof {
namespace {

using flow::Op;

bool is_binary(Op op) { return op >= Op::add && op <= Op::less_equal; }

// The two enums list these operations in the same order.
Opcode opcode_of(Op op, Op first_op, Opcode first_opcode) {
  return static_cast<Opcode>(static_cast<int>(first_opcode) + static_cast<int>(op) - static_cast<int>(first_op));
}

std::optional<Value> folded(Op op, std::optional<Value> a, std::optional<Value> b) {
  if (!a || !b || *a == no_value || *b == no_value) return std::nullopt;
  const std::optional<Interval> result = flow::interval_of(op, {*a, *a}, {*b, *b});
  return result && result->single() ? std::optional(result->lo) : std::nullopt;
}

}  // namespace

// Whether it can fail, add dice, or note a probe that is watched.
bool Compiler::matters(flow::ExprId id) { return graph_.exprs[id].fails || leaves_trace(id); }

bool Compiler::is_watched(flow::ProbeId probe) const {
  return options_.trace || (options_.watched.empty() ? graph_.probes[probe].role <= flow::Probe::Role::premise
                                                     : options_.watched[probe.index]);
}

bool Compiler::leaves_trace(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  if (!expr.notes && !expr.binds) return false;
  if (traces_[id.index] != 0) return traces_[id.index] == 2;
  bool result = false;
  if (expr.op == Op::note) {
    result = is_watched(expr.id<flow::ProbeId>());
  } else {
    result = expr.op == Op::dice ||
             (expr.op == Op::call && leaves_trace(graph_.functions[expr.id<flow::FunctionId>()].body)) ||
             std::any_of(expr.args.begin(), expr.args.end(), [&](flow::ExprId arg) { return leaves_trace(arg); });
  }
  traces_[id.index] = result ? 2 : 1;
  return result;
}

// Roughly its instructions, with small functions inlined.
std::size_t Compiler::size_of(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  if (expr.args.empty() && expr.op != Op::call) return 0;
  if (sizes_[id.index] != 0) return sizes_[id.index];
  // Copies of a search could not share what it remembers.
  std::size_t size = expr.op == Op::search ? machine_options::largest_inlined : 1;
  for (std::size_t i = 0; i < expr.args.size() && (i == 0 || expr.op != Op::note); ++i) size += size_of(expr.args[i]);
  if (expr.op == Op::call) {
    const std::size_t body = size_of(graph_.functions[expr.id<flow::FunctionId>()].body);
    size += body <= machine_options::largest_inlined ? body : 1;
  }
  return sizes_[id.index] = static_cast<std::uint16_t>(std::min<std::size_t>(size, UINT16_MAX));
}

// Its value, if that is plain without compiling it.
std::optional<Value> Compiler::known(flow::ExprId id, int depth) {
  const flow::Expr& expr = graph_.exprs[id];
  if (expr.op == Op::constant) return expr.value;
  if (expr.op == Op::reading) return scenario_.readings[expr.id<AmbiguityId>().index];
  if (expr.op == Op::load && expr.args.empty()) {
    const auto alias = aliases_.find(expr.id<flow::StoreId>().index);
    return alias == aliases_.end() ? std::nullopt : constant_in(alias->second);
  }
  if (depth == 0) return std::nullopt;
  if (expr.op == Op::logical_not) return folded(Op::equal, known(expr.args[0], depth - 1), 0);
  return is_binary(expr.op) ? folded(expr.op, known(expr.args[0], depth - 1), known(expr.args[1], depth - 1))
                            : std::nullopt;
}

flow::ExprId Compiler::enter(flow::ExprId id) {
  while (true) {
    const flow::Expr& expr = graph_.exprs[id];
    const std::optional<Value> condition = expr.op == Op::conditional ? known(expr.args[0]) : std::nullopt;
    if (condition) {
      id = expr.args[*condition != 0 ? 1 : 2];
    } else if (expr.op == Op::sequence) {
      for (std::size_t i = 0; i + 1 < expr.args.size(); ++i) effect(expr.args[i]);
      id = expr.args.back();
    } else if (expr.op == Op::call &&
               size_of(graph_.functions[expr.id<flow::FunctionId>()].body) <= machine_options::largest_inlined) {
      const flow::Function& function = graph_.functions[expr.id<flow::FunctionId>()];
      std::vector<Register> args;
      args.reserve(expr.args.size());
      for (const flow::ExprId arg : expr.args) args.push_back(value(arg));
      for (std::size_t i = 0; i < args.size(); ++i) aliases_[function.params[i].index] = args[i];
      id = function.body;
    } else {
      return id;
    }
  }
}

Compiler::Register Compiler::operation(Op op, Register a, Register b) {
  if (const std::optional<Value> result = folded(op, constant_in(a), constant_in(b))) return constant(*result);
  const Register result = fresh();
  emit(opcode_of(op, Op::add, Opcode::add), result, a, b);
  return result;
}

Compiler::Address Compiler::address(flow::ExprId id) {
  id = enter(id);
  const flow::Expr& expr = graph_.exprs[id];
  if (expr.op == Op::add || expr.op == Op::subtract) {
    const std::optional<Value> right = known(expr.args[1]);
    const std::optional<Value> left = expr.op == Op::add && !right ? known(expr.args[0]) : std::nullopt;
    if (const std::optional<Value> bias = right ? right : left;
        bias && machine_options::foldable_offsets.contains(*bias)) {
      return {value(expr.args[right ? 0 : 1]), expr.op == Op::add ? *bias : -*bias};
    }
  }
  return {value(id), 0};
}

Compiler::Register Compiler::load(Register base, flow::ExprId offset) {
  const Address cell = address(offset);
  if (const std::optional<Value> index = constant_in(cell.index)) {
    // A constant index can be outside its interval only where its check has just failed.
    const Interval inside = graph_.exprs[offset].range;
    return base + static_cast<Register>(std::clamp(*index, inside.lo - cell.bias, inside.hi - cell.bias) + cell.bias);
  }
  const Register result = fresh();
  emit(Opcode::load, result, base + static_cast<Register>(cell.bias), cell.index);
  return result;
}

void Compiler::count_through(Register cursor, Register lo, Register hi, const std::function<void()>& body) {
  const Label done = new_label();
  emit(Opcode::jump_less, done, hi, lo);
  emit(Opcode::move, cursor, lo);
  const Label head = here();
  body();
  emit(Opcode::next, head, cursor, hi);
  place(done);
}

void Compiler::for_members(const flow::Expr& fold, const std::function<void()>& body) {
  const Register lo = value(fold.args[0]);
  const Register hi = value(fold.args[1]);
  count_through(aliases_[fold.id<flow::StoreId>().index] = fresh(), lo, hi, body);
}

Compiler::Register Compiler::call(const flow::Expr& expr) {
  const auto [found, added] = subroutines_.try_emplace(expr.id<flow::FunctionId>());
  Subroutine& subroutine = found->second;
  if (added) {
    subroutine = {new_label(), std::vector<Register>(expr.args.size()), fresh()};
    for (Register& param : subroutine.params) param = fresh();
    uncompiled_.push_back(found->first);
  }
  std::vector<Register> args;
  args.reserve(expr.args.size());
  for (const flow::ExprId arg : expr.args) args.push_back(value(arg));
  for (std::size_t i = 0; i < args.size(); ++i) emit(Opcode::move, subroutine.params[i], args[i]);
  emit(Opcode::call, subroutine.label);
  const Register result = fresh();
  emit(Opcode::move, result, subroutine.result);
  return result;
}

Compiler::Register Compiler::value(flow::ExprId id) {
  id = enter(id);
  const flow::Expr& expr = graph_.exprs[id];
  if (const std::optional<Value> plain = known(id, 0)) return constant(*plain);
  if (memories_.contains(id)) return recall(id);
  if (is_binary(expr.op)) {
    const Register left = value(expr.args[0]);
    return operation(expr.op, left, value(expr.args[1]));
  }
  switch (expr.op) {
    case Op::load: {
      if (!expr.args.empty()) return load(slot(expr.id<flow::StoreId>()), expr.args[0]);
      const auto alias = aliases_.find(expr.id<flow::StoreId>().index);
      return alias == aliases_.end() ? slot(expr.id<flow::StoreId>()) : alias->second;
    }
    case Op::lookup: return load(table(graph_.arrays[static_cast<std::size_t>(expr.value)]), expr.args[0]);
    case Op::adjacent: return operation(Op::equal, distance(expr), constant(1));
    case Op::distance: return distance(expr);
    case Op::search: return search(id);
    case Op::logical_not: return operation(Op::equal, value(expr.args[0]), constant(0));
    case Op::call: return call(expr);
    case Op::bind:
    case Op::note:
    case Op::fail:
    case Op::dice: effect(id); return constant(0);
    default: break;
  }
  const Register result = fresh();
  const Label done = new_label();
  if (expr.op == Op::conditional || expr.op == Op::attempt) {
    const Label other = new_label();
    const std::size_t first = expr.op == Op::conditional ? 1 : 0;
    if (expr.op == Op::conditional) {
      jump_if(expr.args[0], false, other);
    } else {
      emit(Opcode::attempt, other);
      ++code_.depth;
    }
    emit(Opcode::move, result, value(expr.args[first]));
    if (expr.op == Op::attempt) emit(Opcode::succeed);
    emit(Opcode::jump, done);
    place(other);
    emit(Opcode::move, result, value(expr.args[first + 1]));
  } else if (expr.op == Op::sum) {
    emit(Opcode::move, result, constant(0));
    for_members(expr, [&] { accumulate(expr.args[2], result); });
  } else if (expr.op == Op::exists && matters(expr.args[2])) {
    emit(Opcode::move, result, constant(0));
    for_members(expr, [&] { emit(Opcode::max, result, result, value(expr.args[2])); });
  } else {
    emit(Opcode::move, result, constant(0));
    jump_if(id, false, done);
    emit(Opcode::move, result, constant(1));
  }
  place(done);
  return result;
}

void Compiler::accumulate(flow::ExprId id, Register total) {
  id = enter(id);
  const flow::Expr& expr = graph_.exprs[id];
  const bool guarded = expr.op == Op::conditional && known(expr.args[2]) == 0;
  if (!guarded && expr.op != Op::logical_and && expr.op != Op::logical_or)
    return emit(Opcode::add, total, total, value(id));
  const Label skip = new_label();
  jump_if(guarded ? expr.args[0] : id, false, skip);
  emit(Opcode::add, total, total, guarded ? value(expr.args[1]) : constant(1));
  place(skip);
}

void Compiler::jump_if(flow::ExprId id, bool wanted, Label target) {
  id = enter(id);
  const flow::Expr& expr = graph_.exprs[id];
  if (expr.op == Op::logical_not) return jump_if(expr.args[0], !wanted, target);
  const Label other = new_label();
  if (expr.op == Op::logical_and || expr.op == Op::logical_or) {
    const bool decisive = expr.op == Op::logical_or;
    for (std::size_t i = 0; i + 1 < expr.args.size(); ++i)
      jump_if(expr.args[i], decisive, decisive == wanted ? target : other);
    jump_if(expr.args.back(), wanted, target);
  } else if (expr.op == Op::conditional) {
    const Label otherwise = new_label();
    jump_if(expr.args[0], false, otherwise);
    jump_if(expr.args[1], wanted, target);
    emit(Opcode::jump, other);
    place(otherwise);
    jump_if(expr.args[2], wanted, target);
  } else if (expr.op == Op::exists && !matters(expr.args[2]) && !memories_.contains(id)) {
    for_members(expr, [&] { jump_if(expr.args[2], true, wanted ? target : other); });
    if (!wanted) emit(Opcode::jump, target);
  } else {
    const bool compares = expr.op >= Op::equal && expr.op <= Op::less_equal;
    const bool linked = expr.op == Op::adjacent;
    const Op op = compares ? expr.op : linked ? Op::equal : Op::not_equal;
    const Register left = linked ? distance(expr) : value(compares ? expr.args[0] : id);
    const Register right = compares ? value(expr.args[1]) : constant(linked ? 1 : 0);
    if (const std::optional<Value> holds = folded(op, constant_in(left), constant_in(right))) {
      if ((*holds != 0) == wanted) emit(Opcode::jump, target);
    } else {
      const Opcode jump = opcode_of(op, Op::equal, Opcode::jump_equal);
      const Instruction taken{jump, target, left, right};
      code_.instructions.push_back(wanted ? taken : opposite(taken));
    }
  }
  place(other);
}

void Compiler::effect(flow::ExprId id) {
  if (const flow::Expr& binding = graph_.exprs[id]; binding.op == Op::bind) {
    const Register bound = value(binding.args[0]);
    aliases_[binding.id<flow::StoreId>().index] = bound;
    return;
  }
  if (!matters(id)) return;
  id = enter(id);
  const flow::Expr& expr = graph_.exprs[id];
  if (!matters(id)) return;
  const Label done = new_label();
  switch (expr.op) {
    case Op::note: note(id); break;
    case Op::fail: emit(Opcode::fail, static_cast<std::int32_t>(expr.id<flow::ProbeId>().index)); break;
    case Op::dice: {
      const Register count = value(expr.args[0]);
      const Register lowest = value(expr.args[1]);
      emit(Opcode::dice, count, lowest, value(expr.args[2]));
      if (expr.args.size() == 3) break;
      const Register from = value(expr.args[3]);
      emit(Opcode::again, count, from, value(expr.args[4]));
      break;
    }
    case Op::conditional: {
      const Label otherwise = new_label();
      jump_if(expr.args[0], false, otherwise);
      effect(expr.args[1]);
      emit(Opcode::jump, done);
      place(otherwise);
      effect(expr.args[2]);
      break;
    }
    case Op::logical_and:
    case Op::logical_or: jump_if(id, true, done); break;
    case Op::sum:
    case Op::exists: for_members(expr, [&] { effect(expr.args[2]); }); break;
    case Op::search:
    case Op::call:
    case Op::attempt: value(id); break;
    default:
      for (const flow::ExprId arg : expr.args) effect(arg);
  }
  place(done);
}

void Compiler::note(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  const flow::ProbeId probe = expr.id<flow::ProbeId>();
  const Register detail = value(expr.args[0]);
  if (options_.trace) {
    TraceSite site{probe, id, {detail}};
    for (std::size_t i = 1; i < expr.args.size(); ++i) site.registers.push_back(value(expr.args[i]));
    emit(Opcode::trace, static_cast<std::int32_t>(code_.traces.size()));
    code_.traces.push_back(std::move(site));
  }
  const flow::Probe::Role role = graph_.probes[probe].role;
  if (role != flow::Probe::Role::trace)
    emit(role == flow::Probe::Role::signal ? Opcode::signal : Opcode::note, static_cast<std::int32_t>(probe.index),
         detail);
}

}  // namespace ruleproof
