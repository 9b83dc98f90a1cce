// Formulas over bounded integers, shared and simplified as they are built, before Z3 sees them.
//
// Most of what a book says folds away here, once loop counters and arguments are constants, and a small book may never
// start Z3. A term is a whole number of any size, as it is to Z3. No value of a run passes 64 bits, but a term that was
// rewritten or that belongs to a path not taken can. So each term has bounds that hold whatever its variables are, a
// bound that would pass 64 bits is dropped, and no rewriting supposes that anything fits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/base/id.h"
#include "model/base/value.h"
#include "solver/smt/work.h"

namespace ruleproof::smt {

// A term's arguments have lower ids than it has.
using Term = Id<struct TermTag>;

inline constexpr Term never{0};
inline constexpr Term always{1};

__extension__ using Wide = __int128;

// Rounds down. The divisor is positive.
inline Wide wide_quotient(Wide a, Wide b) { return a / b - static_cast<Wide>(a % b < 0); }

// The least and the greatest value of a term.
struct TermBounds {
  // Stands for no upper bound, and its negative for no lower bound. It is just beyond every Value, and a product of two
  // still fits a Wide.
  static constexpr Wide unbounded = Wide{1} << 63U;
  Wide lo = 0;
  Wide hi = 0;

  bool bounded() const { return -unbounded < lo && hi < unbounded; }
};

struct TermNode {
  // `divide` rounds down, and its divisor is positive.
  enum class Op : std::uint8_t { constant, variable, add, multiply, divide, at_most, equal, negation, both, pick };
  Op op = Op::constant;
  // It is a truth value to Z3, and 0 or 1 in arithmetic.
  bool boolean = false;
  // A constant, a truth value, or a `pick` between such terms.
  bool cased = false;
  // Whether its value can lie beyond `range` on that side, where the range then ends at the limit of 64 bits.
  bool unbounded_below = false;
  bool unbounded_above = false;
  std::array<Term, 3> args;
  Interval range;
};

class Terms {
 public:
  explicit Terms(Work& work);

  const TermNode& operator[](Term term) const { return nodes_[term]; }
  std::size_t size() const { return nodes_.size(); }
  // Holds every value of the term that fits 64 bits.
  Interval range(Term term) const { return nodes_[term].range; }
  bool is_constant(Term term) const { return nodes_[term].op == TermNode::Op::constant; }

  Term constant(Value value);
  Term variable(Interval range);
  Term flag() { return variable({0, 1}); }
  // Any value of the range. A short one is spelt in flags, which suits values that are compared and never added.
  Term one_of(Interval range);

  Term add(Term a, Term b);
  Term subtract(Term a, Term b);
  Term multiply(Term a, Term b);
  // These three give some value for a divisor of 0.
  Term divide_down(Term a, Term b);
  Term divide_up(Term a, Term b);
  Term remainder(Term a, Term b);
  Term least(Term a, Term b);
  Term greatest(Term a, Term b);

  Term equal(Term a, Term b);
  Term at_most(Term a, Term b);
  Term less(Term a, Term b) { return negation(at_most(b, a)); }
  Term between(Term lo, Term term, Term hi) { return both(at_most(lo, term), at_most(term, hi)); }
  Term within(Term term, Interval range) { return between(constant(range.lo), term, constant(range.hi)); }
  Term is(Term term, Value value) { return equal(term, constant(value)); }

  // The operands of these are true unless 0.
  Term negation(Term a);
  Term both(Term a, Term b);
  Term either(Term a, Term b) { return negation(both(negation(a), negation(b))); }
  Term implies(Term a, Term b) { return negation(both(a, negation(b))); }
  Term all(std::span<const Term> terms);
  Term any(std::span<const Term> terms);
  Term pick(Term condition, Term then, Term otherwise);

  // Two conditions that exclude each other, as one; and what tells the first from the second, given that one holds.
  struct Joined {
    Term either;
    Term first;
  };
  Joined join(Term first, Term second);

  // `done` maps variables to their replacements, and remembers the terms already rewritten.
  Term substitute(Term term, std::unordered_map<std::uint32_t, Term>& done);
  // The terms in or below the roots that are not yet `seen`, arguments first. It marks them.
  std::vector<Term> below(std::span<const Term> roots, std::vector<bool>& seen) const;

 private:
  using Op = TermNode::Op;
  struct Key {
    Op op;
    std::array<Term, 3> args;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  Term store(const TermNode& node);
  TermBounds extent(Term term) const;
  Term make(Op op, std::array<Term, 3> args, TermBounds values);
  Term tightened(Term term, TermBounds values);
  Term truth(Term term);
  Term compare_with_constant(Op op, Term term, Value value);
  Term sum_at_most(const TermNode& sum, Value value);
  Term pick_truth(Term condition, Term then, Term otherwise);
  bool opposite(Term a, Term b) const;
  bool few_values(Term term) const;
  template <class Case>
  Term by_cases(Term term, const Case& value_for);

  Work& work_;
  IdVector<Term, TermNode> nodes_;
  // Also holds what a comparison with a constant was rewritten to.
  std::unordered_map<Key, Term, KeyHash> known_;
  std::unordered_map<Value, Term> constants_;
};

// The values of terms, given those of some variables. The others take the value in their range that is nearest to 0.
// It works in 128 bits, which hold all that rewriting makes of the values of a run. Only a path not taken wraps round.
class Valuation {
 public:
  explicit Valuation(const Terms& terms) : terms_(&terms) {}
  // Before any value is asked for.
  void set(Term variable, Value value);
  Value operator()(Term term) const { return static_cast<Value>(wide(term)); }
  bool holds(Term term) const { return wide(term) != 0; }

 private:
  Wide wide(Term term) const;
  Wide compute(const TermNode& node) const;
  const Terms* terms_;
  mutable std::vector<Wide> values_;
};

}  // namespace ruleproof::smt
