#include "solver/smt/walker.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/flow/dataflow.h"
#include "solver/smt/choices.h"
#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

class Walker {
 public:
  Walker(Terms& terms, Work& work, const flow::Graph& graph, const Shape& shape, TermEvaluator& evaluator,
         const WalkPlan& plan)
      : terms_(terms), work_(work), graph_(graph), shape_(shape), evaluator_(evaluator), plan_(plan) {
    waiting_.resize(shape.node_count());
  }

  Trace run(Path start) {
    if (plan_.step_by_step) forget_all_written(start.slots);
    send(shape_.entry().start, std::move(start));
    run_parts(shape_.parts());
    return std::move(trace_);
  }

 private:
  Path& waiting_at(flow::NodeId node) { return waiting_[shape_.position(node)]; }
  Path take(flow::NodeId node) { return std::exchange(waiting_at(node), {}); }

  Path copy(const Path& path) {
    work_.spend(path.slots.size() / options::slots_per_step);
    return path;
  }

  void send(flow::NodeId node, Path path) {
    if (path.guard == never || !node) return;
    Path& there = waiting_at(node);
    if (there.guard == never) {
      there = std::move(path);
      return;
    }
    work_.spend(path.slots.size() / options::slots_per_step);
    const Terms::Joined joined = terms_.join(there.guard, path.guard);
    there.guard = joined.either;
    for (std::size_t slot = 0; slot < path.slots.size(); ++slot) {
      Term& first = there.slots[slot];
      const Term second = path.slots[slot];
      if (first != second && second) first = first ? terms_.pick(joined.first, first, second) : second;
    }
  }

  void run_parts(const std::vector<Region>& parts) {
    work_.spend(1 + parts.size() / options::written_per_step);
    for (const Region& part : parts) {
      if (!part.body.empty()) {
        run_loop(part);
      } else if (waiting_at(part.node).guard != never) {
        run_node(part.node);
      }
    }
  }

  std::uint64_t passes_for(const Region& loop) const {
    const bool whole = loop.over_units ? plan_.unroll_units : loop.passes != 0 && loop.passes <= plan_.counted;
    return whole ? std::max(loop.passes, plan_.depth) : plan_.depth;
  }

  void run_loop(const Region& loop) {
    // After one pass, whatever came in by the side is at the head.
    if (loop.side_entry) run_parts(loop.body);
    const Path& head = waiting_at(loop.node);
    for (std::uint64_t pass = passes_for(loop); pass > 0 && head.guard != never; --pass) run_parts(loop.body);
    if (head.guard == never) return;
    if (plan_.rest != WalkPlan::Rest::cut_off) return summarise(loop);
    trace_.cut_off.push_back(take(loop.node).guard);
  }

  void summarise(const Region& loop) {
    Summary summary{.loop = &loop, .flag = terms_.flag(), .entry = take(loop.node)};
    summary.head = copy(summary.entry);
    if (plan_.rest == WalkPlan::Rest::separate) {
      summary.head.guard = summary.flag;
      separate(loop, summary.head.slots);
    } else {
      summary.head.guard = terms_.both(summary.entry.guard, summary.flag);
      for (const flow::StoreId store : loop.written) forget(terms_, graph_, store, summary.head.slots);
    }
    send(loop.node, copy(summary.head));
    run_parts(loop.body);
    summary.back = take(loop.node);
    // A summary keeps three states.
    work_.spend(summary.head.slots.size() / options::written_per_step);
    trace_.summaries.push_back(std::move(summary));
  }

  void separate(const Region& loop, Slots& slots) {
    for (const flow::StoreId id : graph_.stores.ids()) {
      const flow::Store& store = graph_.stores[id];
      const bool written = std::binary_search(loop.written.begin(), loop.written.end(), id);
      for (std::size_t slot = store.first; slot < store.first + store.size; ++slot) {
        if (written || (slots[slot] && !terms_.is_constant(slots[slot]))) slots[slot] = terms_.variable(store.range);
      }
    }
  }

  void run_node(flow::NodeId id) {
    work_.spend(1);
    node_ = id;
    path_ = take(id);
    evaluator_.begin(path_.slots);
    const flow::Node& node = graph_.nodes[id];
    std::visit([this](const auto& what) { act(what); }, node.what);
    const std::vector<flow::ProbeId>& noted = shape_.probes(id).noted;
    if (plan_.until && std::binary_search(noted.begin(), noted.end(), plan_.until)) return;
    send(node.next, std::move(path_));
  }

  // Records what the node's expressions met. Gives the condition under which the run goes on past a fault.
  Term conclude(const Effects& effects) {
    const Term guard = path_.guard;
    const auto record = [&](std::map<flow::ProbeId, std::vector<Site>>& into, const Reached& reached) {
      const Term when = terms_.both(guard, reached.when);
      if (when != never) into[reached.probe].push_back({node_, when, reached.detail});
    };
    for (const Reached& note : effects.notes) {
      record(trace_.sites, note);
      if (plan_.ruled_out) path_.guard = terms_.both(path_.guard, terms_.negation(plan_.ruled_out(note)));
    }
    for (const Reached& fault : effects.faults) record(trace_.faults, fault);
    if (!plan_.past_faults) {
      path_.guard = terms_.both(path_.guard, terms_.negation(effects.failed));
      return never;
    }
    if (effects.failed == never) return never;
    for (const flow::ProbeId probe : shape_.probes(node_).noted) {
      if (evaluator_.wants(probe)) record(trace_.sites, {probe, effects.failed, Term()});
    }
    return effects.failed;
  }

  Term stored(Term value, const flow::Store& store, Term faulty) {
    if (plan_.relax_store) value = plan_.relax_store(node_, store, value);
    return faulty == never ? value : terms_.pick(faulty, any_value(terms_, graph_, store, path_.slots), value);
  }

  void forget_all_written(const Slots& setup) {
    std::set<flow::StoreId> written;
    for (std::size_t position = 0; position < shape_.node_count(); ++position) {
      for (const flow::StoreId store : flow::written_by(graph_.nodes[shape_.node_at(position)])) written.insert(store);
    }
    for (const flow::StoreId id : written) {
      const flow::Store& store = graph_.stores[id];
      for (std::size_t slot = store.first; slot < store.first + store.size; ++slot) {
        unknowns_.push_back({slot, any_value(terms_, graph_, store, setup), store.role == flow::Store::Role::local});
      }
    }
  }

  // Every step starts from the same variables, so that those which are done twice come to the same terms.
  void act(const flow::Mark& mark) {
    if (!plan_.step_by_step || !mark.routine) return;
    work_.spend(unknowns_.size() / options::slots_per_step);
    path_.guard = terms_.flag();
    for (const Unknown& unknown : unknowns_) {
      Term& slot = path_.slots[unknown.slot];
      if (slot && !(unknown.local && terms_.is_constant(slot))) slot = unknown.value;
    }
  }
  void act(const flow::End& /*end*/) { path_.guard = never; }

  void act(const flow::Effect& effect) {
    evaluator_.effect(effect.expr);
    conclude(evaluator_.end());
  }

  void act(const flow::Assign& assign) {
    const flow::Store& store = graph_.stores[assign.store];
    Term offset = assign.offset ? evaluator_.value(assign.offset) : never;
    Term value = evaluator_.value(assign.value);
    const Term faulty = conclude(evaluator_.end());
    value = stored(value, store, faulty);
    const Interval offsets{0, static_cast<Value>(store.size) - 1};
    if (faulty != never && assign.offset && graph_.exprs[assign.offset].fails) {
      offset = terms_.pick(faulty, terms_.one_of(offsets), offset);
    }
    const Value last = std::min(offsets.hi, terms_.range(offset).hi);
    for (Value at = std::max<Value>(0, terms_.range(offset).lo); at <= last; ++at) {
      work_.spend(1);
      Term& slot = path_.slots[store.first + static_cast<std::size_t>(at)];
      slot = slot ? terms_.pick(terms_.is(offset, at), value, slot) : value;
    }
  }

  void act(const flow::Fill& fill) {
    const flow::Store& store = graph_.stores[fill.store];
    work_.spend(store.size / options::written_per_step);
    for (std::size_t offset = 0; offset < store.size; ++offset) {
      path_.slots[store.first + offset] = fill.from ? path_.slots[graph_.stores[fill.from].first + offset] : never;
    }
  }

  void act(const flow::Branch& branch) {
    Term condition = evaluator_.value(branch.condition);
    const Term faulty = conclude(evaluator_.end());
    if (faulty != never) condition = terms_.pick(faulty, terms_.flag(), condition);
    const Term otherwise = terms_.both(path_.guard, terms_.negation(condition));
    path_.guard = terms_.both(path_.guard, condition);
    if (otherwise == never) return;
    Path other = path_.guard == never ? std::exchange(path_, {}) : copy(path_);
    other.guard = otherwise;
    send(branch.otherwise, std::move(other));
  }

  void act(const flow::Choice& choice) {
    const Picked picked = encode_choice(terms_, graph_, evaluator_, choice, path_.slots);
    answer(picked, conclude(evaluator_.end()));
  }

  void act(const flow::Roll& roll) {
    evaluator_.value(roll.pool);
    const Term kept = roll.kept ? evaluator_.value(roll.kept) : Term();
    const Effects effects = evaluator_.end();
    const Term faulty = conclude(effects);
    answer(encode_roll(terms_, graph_, roll, effects.dice, kept), faulty);
  }

  void answer(const Picked& picked, Term faulty) {
    path_.guard = terms_.both(path_.guard, terms_.either(faulty, picked.legal));
    trace_.moves.push_back({terms_.both(path_.guard, picked.asked), picked.values});
    const std::vector<flow::StoreId> stores = flow::written_by(graph_.nodes[node_]);
    for (std::size_t index = 0; index < stores.size(); ++index) {
      const flow::Store& store = graph_.stores[stores[index]];
      path_.slots[store.first] = stored(picked.values[index], store, faulty);
    }
  }

  Terms& terms_;
  Work& work_;
  const flow::Graph& graph_;
  const Shape& shape_;
  TermEvaluator& evaluator_;
  const WalkPlan& plan_;
  // By the position of the node that each path has come to.
  std::vector<Path> waiting_;
  struct Unknown {
    std::size_t slot;
    Term value;
    bool local;
  };
  std::vector<Unknown> unknowns_;
  flow::NodeId node_;
  Path path_;
  Trace trace_;
};

}  // namespace

Trace walk_entry(Terms& terms, Work& work, const flow::Graph& graph, const Shape& shape, TermEvaluator& evaluator,
                 Path start, const WalkPlan& plan) {
  return Walker(terms, work, graph, shape, evaluator, plan).run(std::move(start));
}

}  // namespace ruleproof::smt
