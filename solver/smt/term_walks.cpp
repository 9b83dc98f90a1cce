// What goes through a whole term: listing its parts, rewriting it, and working out its value.
#include <algorithm>

#include "solver/smt/terms.h"

namespace ruleproof::smt {
namespace {

// Marks a value that has not been worked out. A term that happens to have it is merely worked out again.
constexpr Wide not_yet = TermBounds::unbounded * TermBounds::unbounded + 1;

}  // namespace

std::vector<Term> Terms::below(std::span<const Term> roots, std::vector<bool>& seen) const {
  seen.resize(size());
  std::vector<Term> found;
  const auto reach = [&](Term term) {
    if (!term || seen[term.index]) return;
    seen[term.index] = true;
    found.push_back(term);
  };
  for (const Term root : roots) reach(root);
  for (std::size_t next = 0; next < found.size();) {
    for (const Term arg : nodes_[found[next++]].args) reach(arg);
  }
  std::sort(found.begin(), found.end());
  return found;
}

Term Terms::substitute(Term term, std::unordered_map<std::uint32_t, Term>& done) {
  if (const auto found = done.find(term.index); found != done.end()) return found->second;
  const TermNode node = nodes_[term];
  if (!node.args[0]) return term;
  work_.spend(1);
  const Term a = substitute(node.args[0], done);
  Term result;
  if (node.op == Op::pick && is_constant(a)) {
    result = substitute(node.args[a == always ? 1 : 2], done);
  } else if (node.op == Op::both && a == never) {
    result = never;
  } else if (node.op == Op::negation) {
    result = negation(a);
  } else {
    const Term b = substitute(node.args[1], done);
    switch (node.op) {
      case Op::add: result = add(a, b); break;
      case Op::multiply: result = multiply(a, b); break;
      case Op::divide: result = divide_down(a, b); break;
      case Op::at_most: result = at_most(a, b); break;
      case Op::equal: result = equal(a, b); break;
      case Op::both: result = both(a, b); break;
      default: result = pick(a, b, substitute(node.args[2], done));
    }
  }
  done.emplace(term.index, result);
  return result;
}

void Valuation::set(Term variable, Value value) {
  values_.resize(terms_->size(), not_yet);
  values_[variable.index] = value;
}

Wide Valuation::wide(Term term) const {
  if (term.index >= values_.size()) values_.resize(terms_->size(), not_yet);
  if (values_[term.index] == not_yet) {
    const TermNode& node = (*terms_)[term];
    const bool unbounded = node.unbounded_below || node.unbounded_above;
    values_[term.index] = unbounded ? compute(node) : std::clamp<Wide>(compute(node), node.range.lo, node.range.hi);
  }
  return values_[term.index];
}

Wide Valuation::compute(const TermNode& node) const {
  using Op = TermNode::Op;
  const auto arg = [&](std::size_t index) { return wide(node.args[index]); };
  const auto bits = [&](std::size_t index) { return static_cast<__uint128_t>(arg(index)); };
  switch (node.op) {
    case Op::constant:
    case Op::variable: return 0;
    case Op::add: return static_cast<Wide>(bits(0) + bits(1));
    case Op::multiply: return static_cast<Wide>(bits(0) * bits(1));
    case Op::divide: return wide_quotient(arg(0), std::max<Wide>(arg(1), 1));
    case Op::at_most: return static_cast<Wide>(arg(0) <= arg(1));
    case Op::equal: return static_cast<Wide>(arg(0) == arg(1));
    case Op::negation: return 1 - arg(0);
    case Op::both: return arg(0) == 0 ? 0 : arg(1);
    case Op::pick: return arg(arg(0) == 0 ? 2 : 1);
  }
  return 0;
}

}  // namespace ruleproof::smt
