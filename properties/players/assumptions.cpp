// The distance only guides a search: whether an assumption is met is always asked of the assumption itself. Its parts
// are evaluated in the language's own order and no further than the language would go, since a later part may rely on
// an earlier one to keep it in range.
#include "properties/players/assumptions.h"

#include <algorithm>
#include <bit>

#include "properties/players/options.h"

namespace ruleproof::fuzzing {
namespace {

// Between 0 and 1 and strictly rising. It is roughly logarithmic, so that halving a wide gap still tells.
double squash(std::uint64_t gap) {
  const double magnitude = static_cast<double>(std::bit_width(gap) - 1) +
                           static_cast<double>(gap) / static_cast<double>(std::bit_floor(gap));
  return magnitude / (magnitude + 4);
}

}  // namespace

Assumptions::Assumptions(const Model& model, const Scenario& scenario)
    : graph_(model.graph), entry_(graph_.entries[scenario.entry]), machine_(compile(model, scenario)) {}

Program Assumptions::compile(const Model& model, const Scenario& scenario) {
  ProgramOptions options{.watched = std::vector<bool>(graph_.probes.size()), .roots_only = true};
  for (flow::ExprId assumption : entry_.assumptions) goals_.push_back(analyse(assumption, true, options.roots));
  std::sort(options.roots.begin(), options.roots.end());
  options.roots.erase(std::unique(options.roots.begin(), options.roots.end()), options.roots.end());
  return {model, scenario, options};
}

Assumptions::Goal Assumptions::analyse(flow::ExprId id, bool wanted, std::vector<flow::ExprId>& roots) const {
  using flow::Op;
  const flow::Expr& expr = graph_.exprs[id];
  Goal goal{Goal::Kind::opaque, id, wanted};
  roots.push_back(id);
  if (roots.size() > options::most_parts) return goal;
  switch (expr.op) {
    case Op::attempt: return analyse(expr.args[0], wanted, roots);
    case Op::logical_not: return analyse(expr.args[0], !wanted, roots);
    case Op::call:
      return expr.args.empty() ? analyse(graph_.functions[expr.id<flow::FunctionId>()].body, wanted, roots) : goal;
    case Op::logical_and:
    case Op::logical_or:
      goal.kind = (expr.op == Op::logical_and) == wanted ? Goal::Kind::every : Goal::Kind::some;
      for (flow::ExprId arg : expr.args) goal.parts.push_back(analyse(arg, wanted, roots));
      return goal;
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::less_equal:
      goal.kind = Goal::Kind::comparison;
      roots.insert(roots.end(), expr.args.begin(), expr.args.end());
      return goal;
    default: return goal;
  }
}

void Assumptions::load(std::span<const Value> cells) {
  std::copy(cells.begin(), cells.end(), machine_.slots().begin());
  overhead_ += 4 + cells.size() / 16;
}

bool Assumptions::met(std::span<const Value> cells) {
  load(cells);
  return std::all_of(entry_.assumptions.begin(), entry_.assumptions.end(),
                     [this](flow::ExprId assumption) { return machine_.evaluate(assumption) == 1; });
}

Assumptions::Miss Assumptions::miss(std::span<const Value> cells) {
  load(cells);
  Miss miss;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    if (machine_.evaluate(entry_.assumptions[i]) == 1) continue;
    miss.distance += machine_.gave_up() ? 1 : std::max(distance(goals_[i], miss.gap), 1e-6);
  }
  return miss;
}

double Assumptions::compare(const Goal& goal, std::uint64_t& gap) {
  const flow::Expr& expr = graph_.exprs[goal.expr];
  const Value left = machine_.evaluate(expr.args[0]);
  const Value right = left == no_value ? no_value : machine_.evaluate(expr.args[1]);
  if (right == no_value) return 1;
  const bool holds = expr.op == flow::Op::equal       ? left == right
                     : expr.op == flow::Op::not_equal ? left != right
                     : expr.op == flow::Op::less      ? left < right
                                                      : left <= right;
  if (holds == goal.wanted) return 0;
  const std::uint64_t apart = Interval{std::min(left, right), std::max(left, right)}.size() - 1;
  const bool equal_will_do = goal.wanted == (expr.op == flow::Op::equal || expr.op == flow::Op::less_equal);
  gap = apart + (equal_will_do ? 0 : 1);
  return squash(gap);
}

double Assumptions::distance(const Goal& goal, std::uint64_t& gap) {
  ++overhead_;
  if (goal.kind == Goal::Kind::comparison) return compare(goal, gap);
  if (goal.kind == Goal::Kind::opaque) return machine_.evaluate(goal.expr) == Value{goal.wanted} ? 0 : 1;
  const auto count = static_cast<double>(goal.parts.size());
  double left = count;
  double least = 1;
  for (const Goal& part : goal.parts) {
    const double missed = distance(part, gap);
    left -= 1;
    if (goal.kind == Goal::Kind::every && missed > 0) return (left + missed) / count;
    least = std::min(least, missed);
    if (goal.kind == Goal::Kind::some && missed == 0) break;
  }
  return goal.kind == Goal::Kind::every ? 0 : least;
}

}  // namespace ruleproof::fuzzing
