// A value that only rises passes its range in some order just if it does in all, and so with one that only falls. That
// is why an amount may not be negative, and why `+=` does not commute with `-=`.
#include "solver/states/symmetry/writes.h"

#include <algorithm>
#include <map>

#include "model/flow/queries.h"
#include "solver/states/cell_use.h"

namespace ruleproof::symmetry {
namespace {

using flow::Op;

// Matches the expressions of an assignment, without the checks and temporaries that lowering has put around them.
class WriteMatcher {
 public:
  WriteMatcher(const UnitTurn& turn, Write& write) : turn_(turn), graph_(turn.graph), write_(write) {
    flow::walk(graph_, flow::expressions(graph_.nodes[write.node]), [&](const flow::Expr& expr) {
      if (expr.op == Op::bind) bound_[expr.id<flow::StoreId>()] = expr.args[0];
      if (expr.op == Op::note && watches_target(graph_.probes[expr.id<flow::ProbeId>()]))
        write.own_probes.insert(expr.id<flow::ProbeId>());
    });
  }

  flow::ExprId bare(flow::ExprId id) const {
    const flow::Expr& expr = graph_.exprs[id];
    if (expr.op == Op::sequence) return bare(expr.args.back());
    const auto found = expr.op == Op::load ? bound_.find(expr.id<flow::StoreId>()) : bound_.end();
    return found == bound_.end() ? id : bare(found->second);
  }

  // A book does no arithmetic on units, so one that is multiplied by n in an offset is the index of stride n.
  Value own_stride(flow::ExprId offset) const {
    const flow::Expr& expr = graph_.exprs[bare(offset)];
    if (expr.op == Op::load) return expr.id<flow::StoreId>() == turn_.loop.cursor ? 1 : 0;
    if (expr.op == Op::multiply) return own_stride(expr.args[0]) * graph_.exprs[expr.args[1]].range.lo;
    if (expr.op != Op::add && expr.op != Op::subtract) return 0;
    return std::max(own_stride(expr.args[0]), own_stride(expr.args[1]));
  }

  void match(flow::ExprId value, std::optional<Op> cap = {}) {
    const flow::Expr& expr = graph_.exprs[bare(value)];
    if (expr.op == Op::constant && !cap) {
      write_.update = Write::Update::constant;
      write_.bound = expr.value;
    }
    const bool is_extreme = !cap && (expr.op == Op::min || expr.op == Op::max);
    const bool is_step = (expr.op == Op::add && cap != Op::max) || (expr.op == Op::subtract && cap != Op::min);
    if (!is_extreme && !is_step) return;
    for (std::size_t side = 0; side < (expr.op == Op::subtract ? 1U : 2U) && !write_.operand; ++side) {
      const flow::Expr& other = graph_.exprs[expr.args[1 - side]];
      if (is_target(expr.args[side]) && (is_extreme || other.range.lo >= 0)) {
        write_.update = is_step ? (expr.op == Op::add ? Write::Update::raise : Write::Update::lower)
                                : (expr.op == Op::max ? Write::Update::at_least : Write::Update::at_most);
        write_.operand = expr.args[1 - side];
      } else if (is_extreme && other.op == Op::constant) {
        match(expr.args[side], expr.op);
        if (write_.operand) write_.bound = other.value;
      }
    }
  }

 private:
  bool watches_target(const flow::Probe& probe) const {
    return (std::holds_alternative<EnumId>(probe.about) && probe.kind != Kind::gap) ||
           (probe.kind == Kind::no_effect && std::holds_alternative<RoutineId>(probe.about)) ||
           (probe.kind == Kind::out_of_range && probe.detail == graph_.stores[write_.assign.store].name);
  }

  bool is_target(flow::ExprId id) const {
    const flow::Expr& expr = graph_.exprs[bare(id)];
    return expr.op == Op::load && expr.id<flow::StoreId>() == write_.assign.store &&
           (expr.args.empty() || same(expr.args[0], write_.assign.offset));
  }

  bool same(flow::ExprId first, flow::ExprId second) const {
    const flow::Expr& a = graph_.exprs[bare(first)];
    const flow::Expr& b = graph_.exprs[bare(second)];
    return &a == &b || (a.op == b.op && a.value == b.value &&
                        std::equal(a.args.begin(), a.args.end(), b.args.begin(), b.args.end(),
                                   [&](flow::ExprId x, flow::ExprId y) { return same(x, y); }));
  }

  const UnitTurn& turn_;
  const flow::Graph& graph_;
  Write& write_;
  std::map<flow::StoreId, flow::ExprId> bound_;
};

}  // namespace

bool may_overlap(const Slots& a, const Slots& b) {
  if (a.store != b.store || (a.own_stride != 0 && a.own_stride == b.own_stride)) return false;
  if (!a.offsets || !b.offsets) return true;
  return std::find_first_of(a.offsets->begin(), a.offsets->end(), b.offsets->begin(), b.offsets->end()) !=
         a.offsets->end();
}

Write::Write(const UnitTurn& turn, flow::NodeId node)
    : node(node), assign(std::get<flow::Assign>(turn.graph.nodes[node].what)), slots{assign.store} {
  WriteMatcher matcher(turn, *this);
  matcher.match(assign.value);
  if (!assign.offset) return;
  slots.offsets = possible_offsets(turn.graph, matcher.bare(assign.offset));
  slots.own_stride = matcher.own_stride(assign.offset);
}

// Apart from plain sums, only the first of two writes may change anything, which shows if their probes differ.
bool commute(const Write& a, const Write& b) {
  const bool is_sum = (a.update == Write::Update::raise || a.update == Write::Update::lower) && !a.bound;
  return a.update != Write::Update::other && a.update == b.update && a.bound == b.bound &&
         (is_sum || a.own_probes == b.own_probes);
}

}  // namespace ruleproof::symmetry
