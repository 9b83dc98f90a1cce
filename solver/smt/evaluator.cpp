#include "solver/smt/evaluator.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

// Many notes of one probe become one, or calls that double at each level would double their notes too.
void gather(Terms& terms, std::vector<Reached>& list) {
  std::map<std::pair<flow::ProbeId, Term>, Term> whens;
  for (const Reached& reached : list) {
    Term& when = whens.try_emplace({reached.probe, reached.detail}, never).first->second;
    when = terms.either(when, reached.when);
  }
  list.clear();
  for (const auto& [key, when] : whens) list.push_back({key.first, when, key.second});
}

}  // namespace

using flow::Op;

TermEvaluator::TermEvaluator(Terms& terms, Work& work, const flow::Graph& graph, std::vector<Term> readings,
                             std::vector<bool> wanted, FurtherReading further)
    : terms_(terms),
      work_(work),
      graph_(graph),
      readings_(std::move(readings)),
      wanted_(std::move(wanted)),
      further_(std::move(further)),
      temporaries_(graph.stores.size()),
      notes_wanted_(graph.exprs.size()) {}

void TermEvaluator::begin(const Slots& slots) {
  slots_ = &slots;
  context_ = always;
  effects_ = {};
}

Evaluated TermEvaluator::evaluate(flow::ExprId expr, const Slots& slots) {
  begin(slots);
  const Term result = value(expr);
  return {result, end()};
}

Term TermEvaluator::holds(flow::ExprId expr, const Slots& slots) {
  const Evaluated result = evaluate(expr, slots);
  return terms_.both(terms_.negation(result.effects.failed), result.value);
}

Term TermEvaluator::reach() { return terms_.both(context_, terms_.negation(effects_.failed)); }

bool TermEvaluator::notes_wanted(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  if (!expr.notes) return false;
  std::optional<bool>& known = notes_wanted_[id.index];
  if (!known) {
    known = (expr.op == Op::note && wants(expr.id<flow::ProbeId>())) ||
            (expr.op == Op::call && notes_wanted(graph_.functions[expr.id<flow::FunctionId>()].body)) ||
            std::any_of(expr.args.begin(), expr.args.end(), [&](flow::ExprId arg) { return notes_wanted(arg); });
  }
  return *known;
}

// For an expression whose value and temporaries nothing reads.
void TermEvaluator::effect(flow::ExprId id) {
  if (graph_.exprs[id].fails || notes_wanted(id)) value(id);
}

Term TermEvaluator::value(flow::ExprId id) {
  if (++evaluated_ % options::expressions_per_step == 0) work_.spend(1);
  const flow::Expr& expr = graph_.exprs[id];
  switch (expr.op) {
    case Op::constant: return terms_.constant(expr.value);
    case Op::reading: {
      const auto index = static_cast<std::size_t>(expr.value);
      return index < readings_.size() ? readings_[index] : further_(index - readings_.size());
    }
    case Op::load: return load(expr);
    case Op::lookup: {
      const std::vector<Value>& array = graph_.arrays[static_cast<std::size_t>(expr.value)];
      return element(value(expr.args[0]), array.size(), [&](std::size_t at) { return terms_.constant(array[at]); });
    }
    case Op::logical_not: return terms_.negation(value(expr.args[0]));
    case Op::logical_and:
    case Op::logical_or: return connective(expr);
    case Op::conditional: {
      const Term condition = value(expr.args[0]);
      const Term then = value_if(condition, expr.args[1]);
      return terms_.pick(condition, then, value_if(terms_.negation(condition), expr.args[2]));
    }
    case Op::sequence:
      for (std::size_t index = 0; index + 1 < expr.args.size(); ++index) {
        const flow::Expr& part = graph_.exprs[expr.args[index]];
        if (part.fails || (part.binds && part.op != Op::attempt) || notes_wanted(expr.args[index])) {
          value(expr.args[index]);
        }
      }
      return expr.args.empty() ? never : value(expr.args.back());
    case Op::bind: bind(expr.id<flow::StoreId>(), value(expr.args[0])); return never;
    case Op::sum:
    case Op::exists: return fold(expr);
    case Op::adjacent:
    case Op::distance: return on_map(expr);
    case Op::search: return search(expr);
    case Op::call: return call(expr);
    case Op::note: {
      const Term detail = expr.args.empty() ? never : value(expr.args[0]);
      const auto probe = expr.id<flow::ProbeId>();
      if (wants(probe) && reach() != never) effects_.notes.push_back({probe, reach(), detail});
      return never;
    }
    case Op::fail: fail(always, expr.id<flow::ProbeId>()); return terms_.constant(expr.range.lo);
    case Op::attempt: return attempt(expr);
    case Op::dice: {
      const DiceTerms dice{value(expr.args[0]), value(expr.args[1]), value(expr.args[2])};
      effects_.dice.push_back({terms_.pick(context_, dice.count, never), dice.lowest_hit, dice.highest_hit});
      return never;
    }
    default: return arithmetic(expr);
  }
}

Term TermEvaluator::arithmetic(const flow::Expr& expr) {
  Term result = value(expr.args[0]);
  for (std::size_t index = 1; index < expr.args.size(); ++index) {
    const Term next = value(expr.args[index]);
    switch (expr.op) {
      case Op::add: result = terms_.add(result, next); break;
      case Op::subtract: result = terms_.subtract(result, next); break;
      case Op::multiply: result = terms_.multiply(result, next); break;
      case Op::div_down: result = terms_.divide_down(result, next); break;
      case Op::div_up: result = terms_.divide_up(result, next); break;
      case Op::mod: result = terms_.remainder(result, next); break;
      case Op::min: result = terms_.least(result, next); break;
      case Op::max: result = terms_.greatest(result, next); break;
      case Op::equal: result = terms_.equal(result, next); break;
      case Op::not_equal: result = terms_.negation(terms_.equal(result, next)); break;
      case Op::less: result = terms_.less(result, next); break;
      case Op::less_equal: result = terms_.at_most(result, next); break;
      default: throw std::logic_error("an operation of the flow graph has no formula");
    }
  }
  return result;
}

void TermEvaluator::under(Term condition, const std::function<void()>& job) {
  const Term outer = context_;
  const Term inner = terms_.both(outer, condition);
  if (inner == never) return;
  context_ = inner;
  job();
  context_ = outer;
}

Term TermEvaluator::value_if(Term condition, flow::ExprId id) {
  if (condition == never) return never;
  if (graph_.exprs[id].pure()) return value(id);
  Term result = terms_.constant(graph_.exprs[id].range.lo);
  under(condition, [&] { result = value(id); });
  return result;
}

Term TermEvaluator::connective(const flow::Expr& expr) {
  const bool conjunction = expr.op == Op::logical_and;
  Term undecided = always;
  for (const flow::ExprId arg : expr.args) {
    const Term next = value_if(undecided, arg);
    undecided = terms_.both(undecided, conjunction ? next : terms_.negation(next));
  }
  return conjunction ? undecided : terms_.negation(undecided);
}

void TermEvaluator::fail(Term condition, flow::ProbeId probe) {
  const Term when = terms_.both(reach(), condition);
  if (when == never) return;
  effects_.faults.push_back({probe, when, never});
  effects_.failed = terms_.either(effects_.failed, terms_.both(context_, condition));
}

void TermEvaluator::fail_if(Term condition, flow::ProbeId probe) {
  const Term when = terms_.both(reach(), condition);
  if (wants(probe) && when != never) effects_.notes.push_back({probe, when, never});
  fail(condition, probe);
}

// An offset outside the array belongs to a path that has failed, so any item will do for it.
Term TermEvaluator::element(Term offset, std::size_t size, const std::function<Term(std::size_t)>& item) {
  const auto last = static_cast<Value>(size) - 1;
  const Value lo = std::clamp<Value>(terms_.range(offset).lo, 0, last);
  const Value hi = std::clamp<Value>(terms_.range(offset).hi, 0, last);
  work_.spend(static_cast<std::uint64_t>(hi - lo));
  Term result = item(static_cast<std::size_t>(hi));
  for (Value at = hi - 1; at >= lo; --at) {
    const Term here = terms_.is(offset, at);
    if (here != never) result = terms_.pick(here, item(static_cast<std::size_t>(at)), result);
  }
  return result;
}

Term TermEvaluator::load(const flow::Expr& expr) {
  const auto id = expr.id<flow::StoreId>();
  const flow::Store& store = graph_.stores[id];
  const auto item = [&](std::size_t offset) {
    const Term term =
        store.role == flow::Store::Role::temporary ? temporaries_[id.index] : (*slots_)[store.first + offset];
    return term ? term : terms_.constant(store.range.lo);
  };
  return expr.args.empty() ? item(0) : element(value(expr.args[0]), store.size, item);
}

// Evaluates as if nothing came before it, so that the result suits any context.
Evaluated TermEvaluator::apart(flow::ExprId id) {
  const Term context = std::exchange(context_, always);
  Effects outer = std::exchange(effects_, {});
  const Term result = value(id);
  context_ = context;
  return {result, std::exchange(effects_, std::move(outer))};
}

std::pair<Term, Term> TermEvaluator::peek(flow::ExprId id) {
  const Evaluated result = apart(id);
  return {result.value, result.effects.failed};
}

void TermEvaluator::adopt(const Effects& effects) {
  work_.spend(effects.notes.size() + effects.faults.size());
  const Term entered = reach();
  const auto lift = [&](const std::vector<Reached>& from, std::vector<Reached>& into) {
    for (const Reached& reached : from) {
      const Term when = terms_.both(entered, reached.when);
      if (when != never) into.push_back({reached.probe, when, reached.detail});
    }
  };
  lift(effects.notes, effects_.notes);
  lift(effects.faults, effects_.faults);
  effects_.failed = terms_.either(effects_.failed, terms_.both(context_, effects.failed));
}

Term TermEvaluator::attempt(const flow::Expr& expr) {
  Evaluated tried = apart(expr.args[0]);
  const Term failed = std::exchange(tried.effects.failed, never);
  tried.effects.faults.clear();
  adopt(tried.effects);
  return terms_.pick(failed, value(expr.args[1]), tried.value);
}

std::size_t TermEvaluator::CallHash::operator()(const std::vector<Term>& key) const {
  std::uint64_t hash = 0;
  for (const Term term : key) hash = (hash ^ term.index ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U;
  return hash;
}

const std::set<flow::StoreId>& TermEvaluator::stores_read(flow::FunctionId function) {
  if (const auto found = stores_read_.find(function); found != stores_read_.end()) return found->second;
  std::set<flow::StoreId> stores;
  std::set<flow::ExprId> seen;
  for (std::vector<flow::ExprId> waiting{graph_.functions[function].body}; !waiting.empty();) {
    const flow::ExprId id = waiting.back();
    waiting.pop_back();
    work_.spend(1);
    if (!seen.insert(id).second) continue;
    const flow::Expr& expr = graph_.exprs[id];
    waiting.insert(waiting.end(), expr.args.begin(), expr.args.end());
    if (expr.op == Op::load && graph_.stores[expr.id<flow::StoreId>()].role != flow::Store::Role::temporary) {
      stores.insert(expr.id<flow::StoreId>());
    } else if (expr.op == Op::call) {
      const std::set<flow::StoreId>& inner = stores_read(expr.id<flow::FunctionId>());
      stores.insert(inner.begin(), inner.end());
    }
  }
  return stores_read_[function] = std::move(stores);
}

Term TermEvaluator::call(const flow::Expr& expr) {
  const auto id = expr.id<flow::FunctionId>();
  const flow::Function& function = graph_.functions[id];
  std::vector<Term> key{terms_.constant(expr.value)};
  for (const flow::ExprId arg : expr.args) key.push_back(value(arg));
  for (const flow::StoreId read : stores_read(id)) {
    const std::span<const Term> held = std::span(*slots_).subspan(graph_.stores[read].first, graph_.stores[read].size);
    key.insert(key.end(), held.begin(), held.end());
  }
  work_.spend(1 + key.size() / options::scanned_per_step);
  auto found = calls_.find(key);
  if (found == calls_.end()) {
    work_.spend(4 + key.size() / options::kept_per_step);
    for (std::size_t index = 0; index < function.params.size(); ++index) bind(function.params[index], key[index + 1]);
    Evaluated result = apart(function.body);
    gather(terms_, result.effects.notes);
    gather(terms_, result.effects.faults);
    found = calls_.emplace(std::move(key), std::move(result)).first;
  }
  adopt(found->second.effects);
  return found->second.value;
}

}  // namespace ruleproof::smt
