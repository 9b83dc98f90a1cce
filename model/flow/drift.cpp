// The new value less the old one lies in an interval: 0 for the cell itself, that plus the range of what is added to
// it, and for any other value the difference of two ranges.
#include "model/flow/drift.h"

#include <algorithm>

namespace ruleproof::flow {
namespace {

class Difference {
 public:
  // It need not fit 64 bits.
  struct Bounds {
    __int128_t lo;
    __int128_t hi;
  };

  Difference(const Graph& graph, const Assign& assign)
      : graph_(graph), store_(assign.store), offset_(assign.offset ? meaning(assign.offset) : ExprId()) {}

  Bounds of(ExprId id) {
    const Interval held = graph_.stores[store_].range;
    const Interval range = graph_.exprs[id].range;
    const Bounds apart{static_cast<__int128_t>(range.lo) - held.hi, static_cast<__int128_t>(range.hi) - held.lo};
    const std::optional<Bounds> near = ++visited_ < most_visited ? by_form(graph_.exprs[meaning(id)]) : std::nullopt;
    return near ? Bounds{std::max(near->lo, apart.lo), std::min(near->hi, apart.hi)} : apart;
  }

 private:
  // Expressions share their parts, so a walk of them has no other bound.
  static constexpr int most_visited = 200;

  std::optional<Bounds> by_form(const Expr& expr) {
    const auto range = [&](std::size_t arg) { return graph_.exprs[expr.args[arg]].range; };
    if (expr.op == Op::load && expr.id<StoreId>() == store_ && (!offset_ || is_same(expr.args[0], offset_)))
      return Bounds{0, 0};
    if (expr.op == Op::subtract) {
      const Bounds left = of(expr.args[0]);
      return Bounds{left.lo - range(1).hi, left.hi - range(1).lo};
    }
    if (expr.op != Op::add && expr.op != Op::min && expr.op != Op::max && expr.op != Op::conditional)
      return std::nullopt;
    const Bounds a = of(expr.args[expr.args.size() - 2]);
    const Bounds b = of(expr.args.back());
    if (expr.op == Op::add)
      return Bounds{std::max(a.lo + range(1).lo, b.lo + range(0).lo), std::min(a.hi + range(1).hi, b.hi + range(0).hi)};
    return Bounds{expr.op == Op::max ? std::max(a.lo, b.lo) : std::min(a.lo, b.lo),
                  expr.op == Op::min ? std::min(a.hi, b.hi) : std::max(a.hi, b.hi)};
  }

  // What it stands for, past the checks before it and the temporaries that they bind.
  ExprId meaning(ExprId id) {
    while (true) {
      const Expr& expr = graph_.exprs[id];
      if (expr.op == Op::sequence) {
        for (const ExprId step : expr.args) {
          const Expr& effect = graph_.exprs[step];
          if (effect.op == Op::bind) bound_[effect.id<StoreId>()] = effect.args[0];
        }
        id = expr.args.back();
      } else if (expr.op == Op::load && bound_.contains(expr.id<StoreId>())) {
        id = bound_.at(expr.id<StoreId>());
      } else {
        return id;
      }
    }
  }

  // Nothing that is stored changes within a node, so expressions of one form have one value.
  bool is_same(ExprId one, ExprId other) {
    const Expr& a = graph_.exprs[meaning(one)];
    const Expr& b = graph_.exprs[meaning(other)];
    return &a == &b || (++visited_ < most_visited && a.op == b.op && a.value == b.value &&
                        std::ranges::equal(a.args, b.args, [this](ExprId x, ExprId y) { return is_same(x, y); }));
  }

  const Graph& graph_;
  StoreId store_;
  std::map<StoreId, ExprId> bound_;
  ExprId offset_;
  int visited_ = 0;
};

}  // namespace

Drift drift_of(const Graph& graph, const Assign& assign) {
  const auto [lo, hi] = Difference(graph, assign).of(assign.value);
  return {.may_rise = 0 < hi, .may_fall = lo < 0, .may_stay = lo <= 0 && 0 <= hi};
}

}  // namespace ruleproof::flow
