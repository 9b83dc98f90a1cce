// Both expressions are evaluated on states of free terms, tied by the links, and Z3 is asked for one in which the
// results differ. The evaluator allows at least the real behaviour, so if there is none they are the same; one that it
// finds counts only where the evaluation was exact.
#include "solver/smt/equivalence.h"

#include <algorithm>
#include <set>

#include "model/flow/queries.h"
#include "solver/smt/solver.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

// Terms are never freed one by one, so a comparer starts afresh when it has gathered so many.
constexpr std::size_t most_terms_kept = 200'000;

struct SideTerms {
  const Compared& compared;
  Slots slots;
  std::vector<Term> readings;
  std::set<std::size_t> read;
  Term value;
  // Each is 0 for none, or else the kind plus 1.
  Term fault = never;
  Term hole = never;
};

SideTerms open_side(Terms& terms, const Compared& compared) {
  const flow::Graph& graph = *compared.graph;
  SideTerms side{compared, arbitrary_slots(terms, graph)};
  for (const Value reading : compared.readings) {
    side.readings.push_back(reading == Scenario::open ? Term() : terms.constant(reading));
  }
  flow::walk(graph, {&compared.expr, 1}, [&](const flow::Expr& expr) {
    if (expr.op != flow::Op::load) return;
    const flow::Store& store = graph.stores[expr.id<flow::StoreId>()];
    if (store.role == flow::Store::Role::temporary) return;
    for (std::size_t offset = 0; offset < store.size; ++offset) side.read.insert(store.first + offset);
  });
  return side;
}

void open_readings(Terms& terms, const Compared& compared, std::vector<Term>& readings) {
  std::vector<flow::ExprId> roots = compared.conditions;
  roots.push_back(compared.expr);
  flow::walk(*compared.graph, roots, [&](const flow::Expr& expr) {
    if (expr.op != flow::Op::reading) return;
    const auto index = static_cast<std::size_t>(expr.value);
    readings.resize(std::max(readings.size(), index + 1));
    if (!readings[index]) readings[index] = terms.one_of(expr.range);
  });
}

Term correspond(Terms& terms, Term first, Term second, const ValuePairs& pairs) {
  if (!pairs) return terms.equal(first, second);
  Term found = never;
  for (const auto& [a, b] : *pairs) {
    const Term is_a = terms.is(first, a);
    found = terms.either(found, terms.both(is_a, terms.is(second, b)));
  }
  return found;
}

class EquivalenceQuery {
 public:
  EquivalenceQuery(Session& session, const Equivalence& question)
      : session_(session),
        terms_(session.terms),
        question_(question),
        first_(open_side(terms_, question.first)),
        second_(open_side(terms_, question.second)),
        solver_(session) {
    open_readings(terms_, question.first, first_.readings);
    if (question.first.graph == question.second.graph && question.slots.empty() && question.readings.empty()) {
      open_readings(terms_, question.second, first_.readings);
      second_.slots = first_.slots;
      second_.readings = first_.readings;
    } else {
      open_readings(terms_, question.second, second_.readings);
      for (const Link& shared : question.readings) open_linked_reading(shared);
      link(question.slots, first_.slots, second_.slots);
      link(question.readings, first_.readings, second_.readings);
    }
    evaluate(first_);
    evaluate(second_);
  }

  EquivalenceAnswer decide() {
    const Term holes_agree = terms_.equal(first_.hole, second_.hole);
    const Term values_agree =
        terms_.both(holes_agree, correspond(terms_, first_.value, second_.value, question_.results));
    const Term faults_agree = terms_.equal(first_.fault, second_.fault);
    const Term differ = terms_.negation(terms_.both(faults_agree, terms_.either(first_.fault, values_agree)));
    const Possibility outcome = solver_.check({differ});
    if (outcome == Possibility::impossible) return {EquivalenceAnswer::Is::same};
    if (outcome == Possibility::unknown || !exact_) return {};
    Term units = never;
    for (const SideTerms* side : {&first_, &second_}) {
      for (const flow::Store& store : side->compared.graph->stores) {
        if (store.role == flow::Store::Role::count) units = terms_.add(units, side->slots[store.first]);
      }
    }
    solver_.minimise({differ}, units);
    return {EquivalenceAnswer::Is::different, state_of(first_), state_of(second_)};
  }

 private:
  // A reading that one side consults is bound by its link, whether or not the other side consults it too.
  void open_linked_reading(const Link& link) {
    Term& first = first_.readings.at(link.first);
    Term& second = second_.readings.at(link.second);
    if (!first == !second) return;
    Value last = first ? terms_.range(first).hi : terms_.range(second).hi;
    if (link.values) {
      for (const auto& [a, b] : *link.values) last = std::max({last, a, b});
    }
    (first ? second : first) = terms_.one_of({0, last});
  }

  // Where it can, the second side takes the first one's very term, so that like expressions come to the same term.
  void link(const std::vector<Link>& links, const std::vector<Term>& first, std::vector<Term>& second) {
    std::set<std::size_t> taken;
    for (const Link& link : links) {
      if (link.first >= first.size() || link.second >= second.size()) continue;
      const Term a = first[link.first];
      Term& b = second[link.second];
      if (!a || !b) continue;
      const bool fresh = taken.insert(link.second).second;
      if (fresh && !link.values && terms_.range(a) == terms_.range(b)) {
        b = a;
      } else {
        solver_.require(correspond(terms_, a, b, link.values));
      }
    }
  }

  void evaluate(SideTerms& side) {
    const flow::Graph& graph = *side.compared.graph;
    for (const flow::Store& store : graph.stores) {
      if (!store.type.unit || store.role == flow::Store::Role::count) continue;
      for (std::size_t slot = store.first; slot < store.first + store.size; ++slot) {
        if (store.role == flow::Store::Role::variable || side.read.contains(slot)) {
          solver_.require(terms_.at_most(side.slots[slot], count_of(graph, store.type.unit, side.slots)));
        }
      }
    }
    for (const auto& [slot, range] : side.compared.bounds) {
      solver_.require(terms_.at_most(terms_.constant(range.lo), side.slots[slot]));
      solver_.require(terms_.at_most(side.slots[slot], terms_.constant(range.hi)));
    }
    TermEvaluator evaluator(terms_, session_.work, graph, side.readings, side.compared.holes);
    for (const flow::ExprId condition : side.compared.conditions) {
      solver_.require(evaluator.holds(condition, side.slots));
    }
    const Evaluated result = evaluator.evaluate(side.compared.expr, side.slots);
    side.value = result.value;
    side.fault = kind_reached(graph, result.effects.faults);
    side.hole = kind_reached(graph, result.effects.notes);
    exact_ = exact_ && evaluator.exact();
  }

  Term kind_reached(const flow::Graph& graph, const std::vector<Reached>& places) {
    Term found = never;
    for (const Reached& place : places) {
      const Kind kind = place.probe ? graph.probes[place.probe].kind : Kind::out_of_range;
      found = terms_.pick(place.when, terms_.constant(static_cast<Value>(kind) + 1), found);
    }
    return found;
  }

  SideState state_of(const SideTerms& side) const {
    const Valuation& example = solver_.example();
    SideState state{.slots = std::vector<Value>(side.slots.size()), .read = {side.read.begin(), side.read.end()}};
    for (const flow::Store& store : side.compared.graph->stores) {
      for (std::size_t slot = store.first; slot < store.first + store.size; ++slot) {
        state.slots[slot] = side.slots[slot] ? example(side.slots[slot]) : store.range.lo;
      }
    }
    for (const Term reading : side.readings) state.readings.push_back(reading ? example(reading) : 0);
    if (example.holds(side.fault)) {
      state.fault = static_cast<Kind>(example(side.fault) - 1);
    } else {
      state.value = example(side.value);
    }
    return state;
  }

  Session& session_;
  Terms& terms_;
  const Equivalence& question_;
  SideTerms first_;
  SideTerms second_;
  TermSolver solver_;
  bool exact_ = true;
};

}  // namespace

struct Comparer::Parts {
  Control& control;
  std::unique_ptr<Session> session;
};

Comparer::Comparer(Control& control) : parts_(std::make_unique<Parts>(Parts{control})) {}
Comparer::~Comparer() = default;

EquivalenceAnswer Comparer::compare(const Equivalence& question, std::uint64_t budget) {
  std::unique_ptr<Session>& session = parts_->session;
  if (!session || session->terms.size() > most_terms_kept) {
    session = std::make_unique<Session>(UINT64_MAX, parts_->control);
  }
  EquivalenceAnswer verdict;
  if (!session->work.within(budget, [&] { verdict = EquivalenceQuery(*session, question).decide(); })) session.reset();
  return verdict;
}

EquivalenceAnswer Comparer::find_state(const Compared& side) {
  Equivalence question{side, {side.graph, side.expr}};
  question.results.emplace();
  return compare(question);
}

}  // namespace ruleproof::smt
