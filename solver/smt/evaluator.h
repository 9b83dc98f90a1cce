// Evaluates a flow graph's expressions on a state made of terms.
//
// Both sides of a condition are evaluated, and each note and fault is recorded with the condition under which it is
// reached. The result is exact, but for domains too wide to list. There a fresh variable stands for the member that
// matters, so the real behaviour is always among those allowed: proofs hold, and a witness has to be replayed.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/flow/graph.h"
#include "solver/smt/terms.h"

namespace ruleproof::smt {

// By slot of the graph. A local that has not been written has no term.
using Slots = std::vector<Term>;

struct Reached {
  flow::ProbeId probe;
  Term when;
  // With no term, it may be any.
  Term detail;
};

struct DiceTerms {
  Term count;
  Term lowest_hit;
  Term highest_hit;
};

struct Effects {
  std::vector<Reached> notes;
  // Those that no `attempt` caught. They exclude each other, and `failed` says that one occurred.
  std::vector<Reached> faults;
  Term failed = never;
  std::vector<DiceTerms> dice;
};

struct Evaluated {
  Term value;
  Effects effects;
};

class TermEvaluator {
 public:
  // Only the probes that are `wanted` are noted. `further` is asked anew for each reading beyond those given.
  using FurtherReading = std::function<Term(std::size_t)>;
  TermEvaluator(Terms& terms, Work& work, const flow::Graph& graph, std::vector<Term> readings,
                std::vector<bool> wanted = {}, FurtherReading further = {});

  Evaluated evaluate(flow::ExprId expr, const Slots& slots);
  // Whether it gives 1 with no fault.
  Term holds(flow::ExprId expr, const Slots& slots);
  // False once a domain was too wide to list, or a map too large to search.
  bool exact() const { return exact_; }
  bool wants(flow::ProbeId probe) const { return probe && probe.index < wanted_.size() && wanted_[probe.index]; }

  // For several expressions in a row: `begin`, then `value` or `effect` for each, then `end`.
  void begin(const Slots& slots);
  Term value(flow::ExprId id);
  void effect(flow::ExprId id);
  Effects end() { return std::move(effects_); }
  // The value, with none of the effects; and whether it would fail.
  std::pair<Term, Term> peek(flow::ExprId id);
  // Notes the probe and fails, where the condition holds.
  void fail_if(Term condition, flow::ProbeId probe);

  // Runs `job` as what happens only if the condition holds.
  void under(Term condition, const std::function<void()>& job);
  // Calls `visit` with each number that may lie between the bounds, and the condition that it does, as what happens
  // only then. Of more than `most` it takes samples, and returns false.
  bool each_member(Term lo, Term hi, Interval bounds, std::uint64_t most, const std::function<void(Term, Term)>& visit);

 private:
  Term arithmetic(const flow::Expr& expr);
  Term value_if(Term condition, flow::ExprId id);
  Term connective(const flow::Expr& expr);
  Term element(Term offset, std::size_t size, const std::function<Term(std::size_t)>& item);
  Term load(const flow::Expr& expr);
  Term fold(const flow::Expr& expr);
  Term call(const flow::Expr& expr);
  // maps.cpp
  struct Reach {
    Term reached;
    Term spent;
  };
  Term on_map(const flow::Expr& expr);
  Term adjacent(const Map& map, Term a, Term b);
  Term distance(const Map& map, Term a, Term b);
  Term search(const flow::Expr& expr);
  Term any_search(const flow::Expr& expr, Term from, Term to, Term limit);
  void enter(const flow::Search& search, Term left, Term entered);
  std::vector<Reach> flood(const flow::Search& search, std::span<const Term> key, Value sweeps);
  void retell(const flow::Expr& expr, const std::vector<Reach>& places, Term from, Term limit);

  Term attempt(const flow::Expr& expr);
  Evaluated apart(flow::ExprId id);
  void adopt(const Effects& effects);
  void bind(flow::StoreId store, Term term) { temporaries_[store.index] = term; }
  void fail(Term condition, flow::ProbeId probe);
  Term reach();
  bool notes_wanted(flow::ExprId id);
  const std::set<flow::StoreId>& stores_read(flow::FunctionId function);
  std::vector<Term> samples_near(Term member, Term lo, Term hi);

  Terms& terms_;
  Work& work_;
  const flow::Graph& graph_;
  std::vector<Term> readings_;
  std::vector<bool> wanted_;
  FurtherReading further_;
  bool exact_ = true;
  std::uint64_t evaluated_ = 0;

  const Slots* slots_ = nullptr;
  // The conditions around the expression at hand, within its node, call or attempt.
  Term context_ = always;
  Effects effects_;
  // By store. Each is read only where its bind has been evaluated, so it needs no condition.
  std::vector<Term> temporaries_;

  std::vector<std::optional<bool>> notes_wanted_;
  std::map<flow::FunctionId, std::set<flow::StoreId>> stores_read_;
  // By the function, its arguments and all that it reads.
  struct CallHash {
    std::size_t operator()(const std::vector<Term>& key) const;
  };
  std::unordered_map<std::vector<Term>, Evaluated, CallHash> calls_;
  std::unordered_map<std::vector<Term>, std::vector<Reach>, CallHash> floods_;
};

}  // namespace ruleproof::smt
