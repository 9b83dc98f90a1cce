// The state of a run with any number of units, as formulas with no quantifiers.
//
// A unit is a number up to an unknown count, a store is an array that is only ever read at a few places, and a fold
// over units is an unknown of which a few facts are stated. Every such fact can be met in every real state by giving
// the unknowns their real meaning, whichever path is taken. So what is impossible here is impossible in any run, and
// stating more facts only ever sharpens the answer.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "solver/smt/steps/oracle.h"
#include "solver/smt/steps/subject.h"

namespace ruleproof::steps {

// Thrown at an operation that is not known here, or a number that has no bounds. Nothing is proved then.
struct NotUnderstood {};

// For each type, some terms that stand for its units.
using Roster = std::vector<std::vector<Term>>;

class Army {
 public:
  using Array = std::uint32_t;
  // The stores that no longer hold what they held at first.
  using State = std::map<flow::StoreId, Array>;

  // At first the state is any set-up, or else any that the types allow.
  Army(const Subject& of, Oracle& oracle, bool from_setup);
  Army(const Army&) = delete;
  Army& operator=(const Army&) = delete;

  const Subject& subject;
  smt::Terms& terms;

  Term unknown(Interval range) { return oracle_.unknown(unknowns_++, range); }
  void spend() { oracle_.work.spend(1); }
  void suppose(Term fact);
  Term reading(AmbiguityId id);
  Term count(UnitTypeId type) { return read({}, subject.count_of(type), never); }

  // memory.cpp
  Array array_of(const State& state, flow::StoreId store);
  Term read(const State& state, flow::StoreId store, Term offset);
  void write(State& state, flow::StoreId store, Term offset, Term value);
  void fill_with_zeros(State& state, flow::StoreId store);
  void forget(State& state, flow::StoreId store);
  State merged(Term is_first, const State& first, const State& second);

  // quantifiers.cpp
  // The numbers from `lo` to `hi`, which are the units of the type if there is one.
  struct Domain {
    Term lo;
    Term hi;
    UnitTypeId type;
    bool operator==(const Domain&) const = default;
  };
  using Body = std::function<Term(Term member)>;
  Term exists(const Domain& domain, const Body& body);
  // Sums that come from one `text`, or read the same stores, are compared with each other.
  Term sum(const Domain& domain, const Body& body, Span text, const std::vector<flow::StoreId>& reads);
  // Offers a unit, or `none`, as one that quantifiers may be tried on where `when` holds.
  void name(UnitTypeId type, Term unit, Term when = always);
  const Roster& named() const { return named_; }
  // Those that have been offered since this was last cleared.
  std::vector<std::pair<UnitTypeId, Term>> lately_named;
  // States what each quantifier says of these units. With an example, only those that might be broken in it.
  void try_on(const Roster& units, const smt::Valuation* example = nullptr);

  // With the facts that are stated so far.
  bool rules_out(Term condition, std::uint64_t steps);
  // The same, but each example is answered by trying the quantifiers on its units, and by what `more` supposes of them.
  bool rules_out_in_rounds(Term condition, std::size_t rounds,
                           const std::function<void(const Roster&)>& more = nullptr);

 private:
  struct Layer {
    enum class Kind : std::uint8_t { unknown, filled, listed, written, merged } kind = Kind::unknown;
    flow::StoreId store;
    // Where it is written, or when it is `first`.
    Term when;
    Term value;
    Array first = 0;
    Array second = 0;
    // By key, in the order of reading.
    std::vector<std::pair<Term, Term>> reads;
    // Of one that is unknown: the digits of each read.
    std::vector<std::vector<Term>> digits;
  };
  struct Quantifier {
    Domain domain;
    Body body;
    Term value;
    // How many of the known units it has been tried on.
    std::size_t tried = 0;
    bool is_sum = false;
    // Of a sum: the part that the known units leave, and how many units it has named.
    Term rest;
    std::size_t members_named = 0;
    Span text;
    std::vector<flow::StoreId> reads;
  };

  Array add(Layer layer);
  Term read(Array array, Term key);
  std::vector<Term> unknown_digits(Interval range);
  Term spelt(Interval range, std::span<const Term> digits);
  Term read_unknown(Array array, Term key);
  Term inside(const Domain& domain, Term member) { return terms.between(domain.lo, member, domain.hi); }
  Term member_of(const Domain& domain) { return unknown({terms.range(domain.lo).lo, terms.range(domain.hi).hi}); }
  Body nested(const Body& body);
  bool is_short(const Domain& domain) const;
  Term is_new(const Domain& domain, Term member, std::span<const Term> others);
  Term is_new(const Domain& domain, Term member, std::size_t known) {
    return is_new(domain, member, std::span(known_[domain.type.index]).first(known));
  }
  void split(Quantifier& sum);
  void relate(const Quantifier& earlier, const Quantifier& later);
  void compare(const Quantifier& a, const Quantifier& b);
  Roster units_in(const smt::Valuation& example);

  Oracle& oracle_;
  bool from_setup_;
  std::size_t unknowns_ = 0;
  std::set<Term> supposed_;
  std::vector<Term> facts_;
  std::map<AmbiguityId, Term> readings_;
  std::deque<Layer> layers_;
  State first_;
  std::deque<Quantifier> quantifiers_;
  // How many bodies of quantifiers are being evaluated.
  std::size_t depth_ = 0;
  Roster named_;
  std::map<Term, Term> named_when_;
  Roster known_;
  // The fields that have been written, and of which unit.
  std::vector<std::pair<flow::StoreId, Term>> writes_;
};

}  // namespace ruleproof::steps
