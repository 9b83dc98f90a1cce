// Guesses at the invariants of loops. A wrong guess costs only time.
#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "model/flow/queries.h"
#include "solver/smt/invariants.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

// What the book itself tests: one place for each property, and the conditions of branches, taken apart.
struct Tested {
  std::set<flow::ExprId> properties;
  std::set<flow::ExprId> conditions;
  std::vector<bool> wanted;
};

void add_conditions(const flow::Graph& graph, flow::ExprId id, std::set<flow::ExprId>& into) {
  const flow::Expr& expr = graph.exprs[id];
  if (into.size() >= options::most_conditions) return;
  const bool compound = expr.op >= flow::Op::logical_not && expr.op <= flow::Op::conditional;
  if (expr.op != flow::Op::logical_not && !expr.notes) into.insert(id);
  if (compound) {
    for (const flow::ExprId arg : expr.args) add_conditions(graph, arg, into);
  }
}

Tested find_tested(const flow::Graph& graph, const Shape& shape) {
  Tested tested{.wanted = std::vector<bool>(graph.probes.size())};
  for (std::size_t position = 0; position < shape.node_count(); ++position) {
    const flow::NodeId id = shape.node_at(position);
    const flow::Node& node = graph.nodes[id];
    if (const auto* branch = std::get_if<flow::Branch>(&node.what)) {
      add_conditions(graph, branch->condition, tested.conditions);
    }
    if (const auto* choice = std::get_if<flow::Choice>(&node.what); choice != nullptr && choice->where) {
      add_conditions(graph, choice->where, tested.conditions);
    }
    const auto* effect = std::get_if<flow::Effect>(&node.what);
    if (effect == nullptr) continue;
    for (const flow::ProbeId probe : shape.probes(id).noted) {
      const Kind kind = graph.probes[probe].kind;
      if (tested.wanted[probe.index] || (kind != Kind::violation && kind != Kind::impossible)) continue;
      tested.wanted[probe.index] = true;
      tested.properties.insert(effect->expr);
    }
  }
  return tested;
}

class Guesser {
 public:
  Guesser(Terms& terms, const Summary& summary, std::vector<InvariantGuess>& into)
      : terms_(terms), summary_(summary), into_(into) {}

  void guess(const std::function<Term(const Slots&)>& condition) {
    const Term at_head = condition(summary_.head.slots);
    if (terms_.is_constant(at_head) || !seen_.insert(at_head).second) return;
    const Term on_entry = condition(summary_.entry.slots);
    if (on_entry == at_head) return;
    tried_.push_back({&summary_, on_entry, at_head, comes_round() ? condition(summary_.back.slots) : always});
    if (on_entry != never) into_.push_back(tried_.back());
  }

  // That the earlier guesses hold in one of the two cases of this condition. Returns whether it has two.
  bool guess_by_cases(const std::function<Term(const Slots&)>& condition) {
    const Term at_head = condition(summary_.head.slots);
    if (terms_.is_constant(at_head) || !comes_round() || !cases_.insert(at_head).second) return false;
    const Term on_entry = condition(summary_.entry.slots);
    const Term after_pass = condition(summary_.back.slots);
    for (std::size_t index = 0; index < tried_.size() && index < options::most_guesses_by_cases; ++index) {
      const InvariantGuess& plain = tried_[index];
      for (const Value side : {0, 1}) {
        const auto there = [&](Term split, Term holds) { return terms_.implies(terms_.is(split, side), holds); };
        const InvariantGuess guess{&summary_, there(on_entry, plain.on_entry), there(at_head, plain.at_head),
                                   there(after_pass, plain.after_pass)};
        if (guess.on_entry != never && guess.at_head != always) into_.push_back(guess);
      }
    }
    return true;
  }

  void guess_property(TermEvaluator& evaluator, flow::ExprId expr) {
    for (const Reached& note : evaluator.evaluate(expr, summary_.head.slots).effects.notes) {
      const Term detail = terms_.is_constant(note.detail) ? note.detail : Term();
      guess([&](const Slots& slots) {
        Term broken = never;
        for (const Reached& other : evaluator.evaluate(expr, slots).effects.notes) {
          if (other.probe != note.probe) continue;
          broken = terms_.either(broken, terms_.both(other.when, detail ? terms_.equal(other.detail, detail) : always));
        }
        return terms_.negation(broken);
      });
    }
  }

  void guess_condition(TermEvaluator& evaluator, const flow::Expr& test, flow::ExprId id) {
    guess([&](const Slots& slots) { return evaluator.holds(id, slots); });
    guess([&](const Slots& slots) { return terms_.negation(evaluator.holds(id, slots)); });
    if (test.op != flow::Op::less && test.op != flow::Op::less_equal) return;
    // A loop that goes on while `a < b` ends with them equal.
    guess([&](const Slots& slots) {
      const Term a = evaluator.evaluate(test.args[0], slots).value;
      const Term b = evaluator.evaluate(test.args[1], slots).value;
      return test.op == flow::Op::less ? terms_.at_most(a, b) : terms_.at_most(b, a);
    });
  }

  void guess_cell(std::size_t slot, const flow::Store& store) {
    const Term first = summary_.entry.slots[slot];
    if (store.type.kind == TypeKind::enumeration && store.range.size() <= options::most_values_tried) {
      for (Value value = store.range.lo; value <= store.range.hi; ++value) {
        guess(
            [&](const Slots& slots) { return terms_.implies(terms_.is(slots[slot], value), terms_.is(first, value)); });
      }
      return;
    }
    guess([&](const Slots& slots) { return terms_.at_most(slots[slot], first); });
    guess([&](const Slots& slots) { return terms_.at_most(first, slots[slot]); });
  }

  void guess_one_way(const std::vector<std::size_t>& parts, const std::vector<Value>& weights) {
    const Term first = weighted_sum(terms_, summary_.entry.slots, parts, weights);
    guess([&](const Slots& slots) { return terms_.at_most(weighted_sum(terms_, slots, parts, weights), first); });
    guess([&](const Slots& slots) { return terms_.at_most(first, weighted_sum(terms_, slots, parts, weights)); });
  }

  void guess_relations(const std::vector<std::size_t>& numbers) {
    for (std::size_t a = 0; a < numbers.size() && a < options::most_paired; ++a) {
      guess_multiples(numbers[a]);
      for (std::size_t b = 0; b < a; ++b) guess_pair(numbers[a], numbers[b]);
    }
  }

 private:
  bool comes_round() const { return summary_.back.guard != never; }

  // Roughly, how much more the term is than the slot was at the head. Values that do not come from it are left out.
  std::optional<Interval> change(std::size_t slot, Term term) {
    const Term before = summary_.head.slots[slot];
    if (term <= before) return term == before ? std::optional(Interval()) : std::nullopt;
    if (const auto known = changes_.find({slot, term}); known != changes_.end()) return known->second;
    const TermNode node = terms_[term];
    std::optional<Interval> found;
    for (const std::size_t side : {0, 1}) {
      if (node.op != TermNode::Op::pick && node.op != TermNode::Op::add) break;
      std::optional<Interval> part = change(slot, node.args[side + (node.op == TermNode::Op::pick ? 1 : 0)]);
      if (part && node.op == TermNode::Op::add) {
        const Interval added = terms_.range(node.args[1 - side]);
        if (!options::small_steps.contains(added) || !options::small_steps.contains(*part)) continue;
        part = {part->lo + added.lo, part->hi + added.hi};
      }
      if (part) found = found ? hull(*found, *part) : *part;
    }
    return changes_[{slot, term}] = found;
  }

  Interval change_in_a_pass(std::size_t slot) {
    return comes_round() ? change(slot, summary_.back.slots[slot]).value_or(Interval()) : Interval();
  }

  // What every pass adds to the slot, if that is a constant; or else 0.
  Value stride(std::size_t slot) { return change_in_a_pass(slot).single() ? change_in_a_pass(slot).lo : 0; }

  // A number changes by no more, and no less, than the passes that a counter has counted allow.
  void guess_rate(std::size_t counter, std::size_t number) {
    if (stride(counter) == 0) return;
    const Interval step = change_in_a_pass(number);
    for (const Value rate : {step.lo, step.hi}) {
      if (rate != 0) guess_one_way({number, counter}, {stride(counter), -rate});
    }
  }

  void guess_multiples(std::size_t slot) {
    if (std::abs(stride(slot)) < 2) return;
    const Term step = terms_.constant(stride(slot));
    guess([&](const Slots& slots) {
      return terms_.is(terms_.remainder(terms_.subtract(slots[slot], summary_.entry.slots[slot]), step), 0);
    });
  }

  void guess_pair(std::size_t a, std::size_t b) {
    guess_rate(a, b);
    guess_rate(b, a);
    guess_one_way({a, b}, {1, 1});
    guess_one_way({a, b}, {1, -1});
    guess([&](const Slots& slots) { return terms_.at_most(slots[a], slots[b]); });
    guess([&](const Slots& slots) { return terms_.at_most(slots[b], slots[a]); });
  }

  Terms& terms_;
  const Summary& summary_;
  std::vector<InvariantGuess>& into_;

  std::set<Term> seen_;
  std::set<Term> cases_;
  // All that was guessed, even where it is false on entry.
  std::vector<InvariantGuess> tried_;
  std::map<std::pair<std::size_t, Term>, std::optional<Interval>> changes_;
};

// Returns the slots of numbers among them.
std::vector<std::size_t> guess_about_cells(Guesser& guesser, const flow::Graph& graph, const Summary& summary,
                                           const std::vector<flow::StoreId>& live) {
  std::vector<std::size_t> numbers;
  std::size_t cells = 0;
  for (const flow::StoreId id : summary.loop->written) {
    const flow::Store& store = graph.stores[id];
    const bool local = store.role == flow::Store::Role::local;
    if (local && !std::binary_search(live.begin(), live.end(), id)) continue;
    for (std::size_t slot = store.first; slot < store.first + store.size && cells < options::most_cells;
         ++slot, ++cells) {
      if (!summary.entry.slots[slot]) continue;
      guesser.guess_cell(slot, store);
      if (store.type.kind == TypeKind::enumeration || !Interval{INT32_MIN, INT32_MAX}.contains(store.range)) continue;
      // Counters are the likeliest to be related to something.
      if (store.type.kind != TypeKind::boolean) numbers.insert(local ? numbers.begin() : numbers.end(), slot);
    }
  }
  numbers.resize(std::min(numbers.size(), options::most_balanced));
  return numbers;
}

}  // namespace

Guesses guess_invariants(Session& session, const Model& model, const Shape& shape, const std::vector<Term>& readings,
                         const Trace& trace, Guessing guessing) {
  Guesses guesses;
  if (trace.summaries.empty()) return guesses;
  Terms& terms = session.terms;
  const Tested tested = find_tested(model.graph, shape);
  TermEvaluator evaluator(terms, session.work, model.graph, readings, tested.wanted);
  auto live = flow::live_locals(model.graph, shape.entry());
  for (const Summary& summary : trace.summaries) {
    Guesser guesser(terms, summary, guesses.conditions);
    for (const flow::ExprId expr : tested.properties) guesser.guess_property(evaluator, expr);
    const std::vector<std::size_t> numbers = guess_about_cells(guesser, model.graph, summary, live[summary.loop->node]);
    if (guessing == Guessing::plain) continue;
    guesser.guess_relations(numbers);
    if (numbers.size() > 1 && summary.back.guard != never) guesses.balances.push_back({&summary, numbers});
    for (const flow::ExprId expr : tested.conditions) guesser.guess_condition(evaluator, model.graph.exprs[expr], expr);
    std::size_t cases = 0;
    for (const flow::ExprId expr : tested.conditions) {
      if (guessing != Guessing::cases || cases == options::most_cases_tried) break;
      if (guesser.guess_by_cases([&](const Slots& slots) { return evaluator.holds(expr, slots); })) ++cases;
    }
  }
  return guesses;
}

}  // namespace ruleproof::smt
