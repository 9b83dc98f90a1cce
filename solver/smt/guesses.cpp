// Guesses at the invariants of loops. A wrong guess costs only time.
#include <algorithm>
#include <set>

#include "model/flow/queries.h"
#include "solver/smt/invariants.h"

namespace ruleproof::smt {
namespace {

constexpr std::size_t most_conditions = 24;
constexpr std::size_t most_cells = 64;
constexpr std::size_t most_paired = 10;
constexpr std::size_t most_tripled = 6;
constexpr std::uint64_t most_values_tried = 6;

// What the book itself tests: one place for each property, and the conditions of branches, taken apart.
struct Tested {
  std::set<flow::ExprId> properties;
  std::set<flow::ExprId> conditions;
  std::vector<bool> wanted;
};

void add_conditions(const flow::Graph& graph, flow::ExprId id, std::set<flow::ExprId>& into) {
  const flow::Expr& expr = graph.exprs[id];
  if (into.size() >= most_conditions) return;
  if (expr.op != flow::Op::logical_not) into.insert(id);
  if (expr.op == flow::Op::logical_not || expr.op == flow::Op::logical_and || expr.op == flow::Op::logical_or) {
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
  Guesser(Terms& terms, const Summary& summary, std::vector<Guess>& into)
      : terms_(terms), summary_(summary), into_(into) {}

  void guess(const std::function<Term(const Slots&)>& condition) {
    const Term at_head = condition(summary_.head.slots);
    if (terms_.is_constant(at_head) || !seen_.insert(at_head).second) return;
    const Term on_entry = condition(summary_.entry.slots);
    if (on_entry == never || on_entry == at_head) return;
    into_.push_back({&summary_, on_entry, at_head, comes_round() ? condition(summary_.back.slots) : always});
  }

  void guess_property(Evaluator& evaluator, flow::ExprId expr) {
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

  void guess_cell(std::size_t slot, const flow::Store& store) {
    const Term first = summary_.entry.slots[slot];
    if (store.type.kind == TypeKind::enumeration && store.range.size() <= most_values_tried) {
      for (Value value = store.range.lo; value <= store.range.hi; ++value) {
        guess(
            [&](const Slots& slots) { return terms_.implies(terms_.is(slots[slot], value), terms_.is(first, value)); });
      }
      return;
    }
    guess([&](const Slots& slots) { return terms_.at_most(slots[slot], first); });
    guess([&](const Slots& slots) { return terms_.at_most(first, slots[slot]); });
  }

  struct Weighted {
    std::size_t slot;
    Value weight = 1;
  };

  void guess_conserved(const std::vector<Weighted>& parts) {
    const auto total = [&](const Slots& slots) {
      Term sum = never;
      for (const Weighted& part : parts) {
        sum = terms_.add(sum, terms_.multiply(slots[part.slot], terms_.constant(part.weight)));
      }
      return sum;
    };
    const Term first = total(summary_.entry.slots);
    guess([&](const Slots& slots) { return terms_.at_most(total(slots), first); });
    guess([&](const Slots& slots) { return terms_.at_most(first, total(slots)); });
  }

  void guess_relations(const std::vector<std::size_t>& numbers) {
    for (std::size_t a = 0; a < numbers.size() && a < most_paired; ++a) {
      guess_multiples(numbers[a]);
      for (std::size_t b = 0; b < a; ++b) {
        guess_pair(numbers[a], numbers[b]);
        for (std::size_t c = 0; c < b && a < most_tripled; ++c) {
          guess_conserved({{numbers[a]}, {numbers[b]}, {numbers[c]}});
        }
      }
    }
  }

 private:
  bool comes_round() const { return summary_.back.guard != never; }

  // What every pass adds to the slot, if that is a small constant; or else 0.
  Value stride(std::size_t slot) const {
    if (!comes_round()) return 0;
    const TermNode& after = terms_[summary_.back.slots[slot]];
    if (after.op != TermNode::Op::add || after.args[0] != summary_.head.slots[slot]) return 0;
    const Interval added = terms_.range(after.args[1]);
    return added.single() && Interval{INT16_MIN, INT16_MAX}.contains(added) ? added.lo : 0;
  }

  void guess_multiples(std::size_t slot) {
    if (std::abs(stride(slot)) < 2) return;
    const Term step = terms_.constant(stride(slot));
    guess([&](const Slots& slots) {
      return terms_.is(terms_.remainder(terms_.subtract(slots[slot], summary_.entry.slots[slot]), step), 0);
    });
  }

  void guess_pair(std::size_t a, std::size_t b) {
    guess_conserved({{a}, {b}});
    guess_conserved({{a}, {b, -1}});
    guess([&](const Slots& slots) { return terms_.at_most(slots[a], slots[b]); });
    guess([&](const Slots& slots) { return terms_.at_most(slots[b], slots[a]); });
    const Value first = stride(a);
    const Value second = stride(b);
    if (first != 0 && second != 0 && std::abs(first) != std::abs(second)) guess_conserved({{a, second}, {b, -first}});
  }

  Terms& terms_;
  const Summary& summary_;
  std::vector<Guess>& into_;
  std::set<Term> seen_;
};

void guess_about_cells(Guesser& guesser, const flow::Graph& graph, const Summary& summary,
                       const std::vector<flow::StoreId>& live, bool rich) {
  std::vector<std::size_t> numbers;
  std::vector<Guesser::Weighted> variables;
  std::size_t cells = 0;
  for (const flow::StoreId id : summary.loop->written) {
    const flow::Store& store = graph.stores[id];
    const bool local = store.role == flow::Store::Role::local;
    if (local && !std::binary_search(live.begin(), live.end(), id)) continue;
    std::vector<Guesser::Weighted> array;
    for (std::size_t slot = store.first; slot < store.first + store.size && cells < most_cells; ++slot, ++cells) {
      if (!summary.entry.slots[slot]) continue;
      guesser.guess_cell(slot, store);
      if (store.type.kind == TypeKind::enumeration || store.type.kind == TypeKind::boolean) continue;
      // Counters are the likeliest to be related to something.
      numbers.insert(local ? numbers.begin() : numbers.end(), slot);
      array.push_back({slot});
      if (!local) variables.push_back({slot});
    }
    if (rich && array.size() > 2) guesser.guess_conserved(array);
  }
  if (!rich) return;
  guesser.guess_relations(numbers);
  guesser.guess_conserved(variables);
}

}  // namespace

std::vector<Guess> guess_invariants(Session& session, const Model& model, const Shape& shape,
                                    const std::vector<Term>& readings, const Trace& trace, bool rich) {
  std::vector<Guess> guesses;
  if (trace.summaries.empty()) return guesses;
  Terms& terms = session.terms;
  const Tested tested = find_tested(model.graph, shape);
  Evaluator evaluator(terms, session.work, model.graph, readings, tested.wanted);
  auto live = flow::live_locals(model.graph, shape.entry());
  for (const Summary& summary : trace.summaries) {
    Guesser guesser(terms, summary, guesses);
    for (const flow::ExprId expr : tested.properties) guesser.guess_property(evaluator, expr);
    guess_about_cells(guesser, model.graph, summary, live[summary.loop->node], rich);
    if (!rich) continue;
    for (const flow::ExprId expr : tested.conditions) {
      guesser.guess([&](const Slots& slots) { return evaluator.holds(expr, slots); });
      guesser.guess([&](const Slots& slots) { return terms.negation(evaluator.holds(expr, slots)); });
      // A loop that goes on while `a < b` ends with them equal.
      const flow::Expr& test = model.graph.exprs[expr];
      if (test.op != flow::Op::less && test.op != flow::Op::less_equal) continue;
      const bool strict = test.op == flow::Op::less;
      guesser.guess([&](const Slots& slots) {
        const Term a = evaluator.evaluate(test.args[0], slots).value;
        const Term b = evaluator.evaluate(test.args[1], slots).value;
        return strict ? terms.at_most(a, b) : terms.at_most(b, a);
      });
    }
  }
  return guesses;
}

}  // namespace ruleproof::smt
