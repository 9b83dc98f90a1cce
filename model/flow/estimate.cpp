// Every operation gives an interval that holds its value for all operands in theirs. Where a condition is open, both
// ways are taken and their results and temporaries are joined, so no state in the intervals is left out.
#include "model/flow/estimate.h"

#include <utility>

#include "model/base/flood.h"

namespace ruleproof {
namespace {

// Some milliseconds. An expression that takes more steps is not estimated, and may have any value.
constexpr std::uint64_t steps_per_estimate = 1'000'000;

// The members of a fold whose values are remembered: the units of a battle that can be searched.
constexpr Interval remembered_members{0, 31};

constexpr Interval either{0, 1};

Interval truth(bool surely, bool surely_not) { return surely ? Interval{1, 1} : surely_not ? Interval{0, 0} : either; }

// For an operation that is monotonic in each operand.
template <class Operation>
Interval at_corners(Interval a, Interval b, Operation operation) {
  const auto [lo, hi] =
      std::minmax({operation(a.lo, b.lo), operation(a.lo, b.hi), operation(a.hi, b.lo), operation(a.hi, b.hi)});
  return {lo, hi};
}

// Each operand lies in its own expression's range, on which the lowering has shown that nothing overflows.
Interval combine(const flow::Expr& expr, Interval a, Interval b) {
  using flow::Op;
  const bool same = a.single() && a == b;
  const bool apart = a.hi < b.lo || b.hi < a.lo;
  switch (expr.op) {
    case Op::add: return {a.lo + b.lo, a.hi + b.hi};
    case Op::subtract: return {a.lo - b.hi, a.hi - b.lo};
    case Op::multiply: return at_corners(a, b, [](Value x, Value y) { return x * y; });
    case Op::div_down: return b.contains(0) ? expr.range : at_corners(a, b, div_down);
    case Op::div_up: return b.contains(0) ? expr.range : at_corners(a, b, div_up);
    case Op::mod:
      if (!b.single() || b.lo == 0 || div_down(a.lo, b.lo) != div_down(a.hi, b.lo)) return expr.range;
      return {modulo(a.lo, b.lo), modulo(a.hi, b.lo)};
    case Op::min: return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
    case Op::max: return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
    case Op::equal: return truth(same, apart);
    case Op::not_equal: return truth(apart, same);
    case Op::less: return truth(a.hi < b.lo, a.lo >= b.hi);
    case Op::less_equal: return truth(a.hi <= b.lo, a.lo > b.hi);
    default: return expr.range;
  }
}

// Two that do not meet belong to a place that no run gets to, where any answer will do.
Interval narrowed(Interval value, Interval range) {
  const Interval both{std::max(value.lo, range.lo), std::min(value.hi, range.hi)};
  return both.lo <= both.hi ? both : range;
}

}  // namespace

Estimator::Estimator(const Model& model, const Scenario& scenario)
    : graph_(model.graph), readings_(scenario.readings), slots_(model.graph.slot_count) {}

Estimator::Estimator(const flow::Graph& graph) : graph_(graph), slots_(graph.slot_count) {
  for (const flow::Store& store : graph.stores) std::fill_n(slots_.data() + store.first, store.size, store.range);
}

Interval Estimator::estimate(flow::ExprId root) {
  step_limit_ = steps_ + steps_per_estimate;
  overwritten_.clear();
  may_fail_ = must_fail_ = false;
  const Interval value = value_of(root);
  return steps_ >= step_limit_ ? graph_.exprs[root].range : value;
}

Interval Estimator::value_of(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  if (must_fail_ || ++steps_ >= step_limit_) return expr.range;
  return narrowed(work_out(expr), expr.range);
}

Interval Estimator::work_out(const flow::Expr& expr) {
  using flow::Op;
  switch (expr.op) {
    case Op::constant: return {expr.value, expr.value};
    case Op::reading: {
      if (readings_.empty()) return expr.range;
      const Value reading = readings_[static_cast<std::size_t>(expr.value)];
      return {reading, reading};
    }
    case Op::load: return load(expr);
    case Op::lookup: return look_up(expr);
    case Op::logical_not: {
      const Interval value = value_of(expr.args[0]);
      return truth(value.hi == 0, value.lo == 1);
    }
    case Op::logical_and: return connective(expr, 0);
    case Op::logical_or: return connective(expr, 1);
    case Op::conditional: return conditional(expr);
    case Op::bind: bind(expr.id<flow::StoreId>(), value_of(expr.args[0])); return {};
    case Op::sum:
    case Op::exists: return fold(expr);
    case Op::adjacent:
    case Op::distance: return on_map(expr);
    case Op::search: return search(expr);
    case Op::call: return call(expr);
    case Op::fail: may_fail_ = must_fail_ = true; return expr.range;
    case Op::attempt: return attempt(expr);
    case Op::note:
    case Op::dice: return {};
    default: break;
  }
  Interval value = value_of(expr.args[0]);
  for (std::size_t index = 1; index < expr.args.size(); ++index) {
    const Interval next = value_of(expr.args[index]);
    value = expr.op == Op::sequence ? next : combine(expr, value, next);
  }
  return value;
}

Interval Estimator::perhaps(flow::ExprId id) {
  const std::size_t mark = overwritten_.size();
  const bool had_failed = must_fail_;
  const Interval value = value_of(id);
  must_fail_ = had_failed;
  blur_since(mark);
  return value;
}

void Estimator::bind(flow::StoreId store, Interval value) {
  const std::size_t slot = graph_.stores[store].first;
  overwritten_.emplace_back(slot, slots_[slot]);
  slots_[slot] = value;
}

void Estimator::blur_since(std::size_t mark) {
  for (std::size_t index = mark; index < overwritten_.size(); ++index) {
    Interval& slot = slots_[overwritten_[index].first];
    slot = hull(slot, overwritten_[index].second);
  }
}

Interval Estimator::load(const flow::Expr& expr) {
  const flow::Store& store = graph_.stores[expr.id<flow::StoreId>()];
  if (store.size == 0) return expr.range;
  const Interval offsets =
      expr.args.empty() ? Interval{} : narrowed(value_of(expr.args[0]), {0, static_cast<Value>(store.size) - 1});
  const Interval* cells = &slots_[store.first];
  if (recording_ != nullptr && store.role != flow::Store::Role::temporary) {
    for (Value offset = offsets.lo; offset <= offsets.hi; ++offset)
      recording_->read.emplace_back(store.first + static_cast<std::size_t>(offset), cells[offset]);
  }
  Interval value = cells[offsets.lo];
  for (Value offset = offsets.lo + 1; offset <= offsets.hi; ++offset, ++steps_) value = hull(value, cells[offset]);
  return value;
}

Interval Estimator::look_up(const flow::Expr& expr) {
  const std::vector<Value>& array = graph_.arrays[static_cast<std::size_t>(expr.value)];
  const Interval offsets = narrowed(value_of(expr.args[0]), {0, static_cast<Value>(array.size()) - 1});
  steps_ += offsets.size() / 8;
  const auto [lo, hi] = std::minmax_element(array.begin() + offsets.lo, array.begin() + offsets.hi + 1);
  return {*lo, *hi};
}

Interval Estimator::connective(const flow::Expr& expr, Value decisive) {
  bool unsure = false;
  for (const flow::ExprId arg : expr.args) {
    const Interval value = unsure ? perhaps(arg) : value_of(arg);
    if (value.single() && value.lo == decisive) return value;
    unsure = unsure || !value.single();
  }
  return unsure ? either : Interval{1 - decisive, 1 - decisive};
}

Interval Estimator::conditional(const flow::Expr& expr) {
  const Interval condition = value_of(expr.args[0]);
  if (condition.single()) return value_of(expr.args[condition.lo != 0 ? 1 : 2]);
  const Interval then = perhaps(expr.args[1]);
  return hull(then, perhaps(expr.args[2]));
}

Interval Estimator::fold(const flow::Expr& expr) {
  const Interval from = value_of(expr.args[0]);
  const Interval to = value_of(expr.args[1]);
  // With no other temporary in scope, a member's value follows from cells alone.
  const bool stands_alone = binders_ == 0 && overwritten_.empty() && !graph_.exprs[expr.args[2]].fails &&
                            from.single() && to.single() && remembered_members.contains(hull(from, to));
  Remembered* const known =
      stands_alone ? remembered_.try_emplace(expr.args[2].index, remembered_members.size()).first->second.data()
                   : nullptr;
  ++binders_;
  Interval total;
  for (Value member = from.lo; member <= to.hi && !must_fail_ && steps_ < step_limit_; ++member) {
    slots_[graph_.stores[expr.id<flow::StoreId>()].first] = {member, member};
    const bool surely = member >= from.hi && member <= to.lo;
    const Interval value = stands_alone ? recall(expr.args[2], known[member])
                           : surely     ? value_of(expr.args[2])
                                        : hull(perhaps(expr.args[2]), {});
    total = expr.op == flow::Op::sum ? Interval{total.lo + value.lo, total.hi + value.hi}
                                     : Interval{std::max(total.lo, value.lo), std::max(total.hi, value.hi)};
    if (member == to.hi) break;
  }
  --binders_;
  return total;
}

// It counts the steps that it saves, so that no budget can tell.
Interval Estimator::recall(flow::ExprId body, Remembered& known) {
  const auto is_unchanged = [this](const auto& cell) { return slots_[cell.first] == cell.second; };
  if (known.steps > 0 && steps_ + known.steps < step_limit_ && std::ranges::all_of(known.read, is_unchanged)) {
    steps_ += known.steps;
    return known.value;
  }
  const std::uint64_t before = steps_;
  known.read.clear();
  recording_ = &known;
  known.value = value_of(body);
  recording_ = nullptr;
  overwritten_.clear();
  known.steps = steps_ < step_limit_ ? steps_ - before : 0;
  return known.value;
}

Interval Estimator::on_map(const flow::Expr& expr) {
  const Interval from = value_of(expr.args[0]);
  const Interval to = value_of(expr.args[1]);
  if (!from.single() || !to.single()) return expr.range;
  const Value links = graph_.maps[expr.id<EnumId>()]->distance(from.lo, to.lo);
  return expr.op == flow::Op::adjacent ? truth(links == 1, links != 1) : Interval{links, links};
}

// There is surely a way if there is one with everything at its worst, and surely none if there is none at its best.
Interval Estimator::search(const flow::Expr& expr) {
  const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
  const Map& map = *graph_.maps[what.map];
  const Interval from = value_of(expr.args[0]);
  const Interval to = value_of(expr.args[1]);
  const Interval limit = value_of(expr.args[2]);
  if (!from.single() || !to.single()) {
    may_fail_ = may_fail_ || expr.fails;
    return either;
  }
  const auto finds_way = [&](bool at_best) {
    Flood flood;
    flood.start(map, from.lo, at_best ? limit.hi : limit.lo, what.least);
    flood.spread(expr.fails ? Flood::nowhere : to.lo, [&](std::size_t number) {
      const Map::Link& link = map.links()[number];
      if (what.left) slots_[graph_.stores[what.left].first] = {link.from, link.from};
      slots_[graph_.stores[what.entered].first] = {link.to, link.to};
      const Interval cost = value_of(expr.args[3]);
      may_fail_ = may_fail_ || cost.contains(flow::Search::faulty);
      if (at_best) return std::optional(cost.hi < 0 ? cost.hi : std::max(cost.lo, what.cheapest));
      return std::optional(cost.lo < 0 ? cost.lo : cost.hi);
    });
    return flood.has_reached(to.lo);
  };
  ++binders_;
  const bool perhaps_found = finds_way(true);
  const bool surely_found = perhaps_found && finds_way(false);
  --binders_;
  return truth(surely_found, !perhaps_found);
}

Interval Estimator::call(const flow::Expr& expr) {
  const flow::Function& function = graph_.functions[expr.id<flow::FunctionId>()];
  const std::size_t base = arguments_.size();
  for (const flow::ExprId arg : expr.args) {
    const Interval value = value_of(arg);
    arguments_.push_back(value);
  }
  for (std::size_t index = 0; index < function.params.size(); ++index) {
    slots_[graph_.stores[function.params[index]].first] = arguments_[base + index];
  }
  arguments_.resize(base);
  const std::size_t own = function.params.empty() ? 0 : 1;
  binders_ += own;
  const Interval value = value_of(function.body);
  binders_ -= own;
  return value;
}

Interval Estimator::attempt(const flow::Expr& expr) {
  const std::size_t mark = overwritten_.size();
  const bool outer_may_fail = std::exchange(may_fail_, false);
  const Interval value = value_of(expr.args[0]);
  const bool may_fail = std::exchange(may_fail_, outer_may_fail);
  const bool must_fail = std::exchange(must_fail_, false);
  if (!may_fail) return value;
  blur_since(mark);
  const Interval otherwise = value_of(expr.args[1]);
  return must_fail ? otherwise : hull(value, otherwise);
}

}  // namespace ruleproof
