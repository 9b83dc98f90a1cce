// The evaluator's way through the members of a range: each in turn, or samples of one that is too wide.
// One sample is a free variable, which can be whichever member matters, so sampling loses no behaviour. The others only
// rule out examples that are no runs.
#include <set>

#include "model/base/limits.h"
#include "solver/smt/evaluator.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

// A term as something plus a constant.
std::pair<Term, Value> split_constant(const Terms& terms, Term term) {
  const TermNode& node = terms[term];
  if (node.op != TermNode::Op::add || !terms.is_constant(node.args[1])) return {term, 0};
  return {node.args[0], terms.range(node.args[1]).lo};
}

}  // namespace

// What a condition says of a member changes where the member passes something that it is compared with.
std::vector<Term> TermEvaluator::samples_near(Term member, Term lo, Term hi) {
  std::vector<bool> depends(terms_.size() - member.index);
  depends[0] = true;
  const auto varies = [&](Term term) { return term && term >= member && depends[term.index - member.index]; };
  std::set<Term> compared;
  for (std::size_t index = 1; index < depends.size(); ++index) {
    const TermNode& node = terms_[Term(member.index + index)];
    depends[index] = varies(node.args[0]) || varies(node.args[1]) || varies(node.args[2]);
    if (!depends[index] || (node.op != TermNode::Op::at_most && node.op != TermNode::Op::equal)) continue;
    for (const Term side : {node.args[0], node.args[1]}) {
      if (!varies(side)) compared.insert(side);
    }
  }
  std::vector<Term> samples{lo, hi, terms_.add(lo, always)};
  for (const Term edge : compared) {
    if (samples.size() >= options::most_samples) break;
    for (const Value shift : {0, -1, 1}) samples.push_back(terms_.add(edge, terms_.constant(shift)));
  }
  return samples;
}

bool TermEvaluator::each_member(Term lo, Term hi, Interval bounds, std::uint64_t most,
                                const std::function<void(Term, Term)>& visit) {
  const auto offer = [&](Term member) {
    work_.spend(1);
    const Term belongs = terms_.between(lo, member, hi);
    under(belongs, [&] { visit(member, belongs); });
  };
  bounds = {std::max(bounds.lo, terms_.range(lo).lo), std::min(bounds.hi, terms_.range(hi).hi)};
  if (bounds.size() <= most) {
    for (std::uint64_t step = 0; step < bounds.size(); ++step) {
      offer(terms_.constant(bounds.lo + static_cast<Value>(step)));
    }
    return true;
  }
  const auto [base, first] = split_constant(terms_, lo);
  const auto [top, last] = split_constant(terms_, hi);
  if (const Interval shifts{first, last}; base == top && shifts.size() <= most) {
    for (std::uint64_t step = 0; step < shifts.size(); ++step)
      offer(terms_.add(base, terms_.constant(first + static_cast<Value>(step))));
    return true;
  }
  // The free one comes first, so that no fault of a later sample hides what it reaches.
  exact_ = false;
  const Term free = terms_.variable(bounds);
  offer(free);
  for (const Term sample : samples_near(free, lo, hi)) offer(sample);
  return false;
}

Term TermEvaluator::fold(const flow::Expr& expr) {
  const Term lo = value(expr.args[0]);
  const Term hi = value(expr.args[1]);
  const Interval bounds{graph_.exprs[expr.args[0]].range.lo, graph_.exprs[expr.args[1]].range.hi};
  const std::size_t dice_before = effects_.dice.size();
  std::vector<Term> parts;
  const bool listed = each_member(lo, hi, bounds, limits::units + 1, [&](Term member, Term belongs) {
    bind(expr.id<flow::StoreId>(), member);
    parts.push_back(terms_.pick(belongs, value(expr.args[2]), never));
  });
  if (!listed && effects_.dice.size() > dice_before) {
    // The samples say nothing of how many dice all the members add.
    effects_.dice.resize(dice_before);
    const Term count = terms_.variable({0, INT32_MAX});
    effects_.dice.push_back({count, always, terms_.variable({0, limits::sides})});
    effects_.dice.push_back({terms_.variable({0, INT32_MAX}), always, never});
  }
  if (expr.op == flow::Op::exists) return terms_.any(parts);
  if (!listed) return terms_.variable(expr.range);
  Term total = never;
  for (const Term part : parts) total = terms_.add(total, part);
  return total;
}

}  // namespace ruleproof::smt
