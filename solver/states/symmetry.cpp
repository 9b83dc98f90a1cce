// A book cannot name or compare the numbers of its units, and folds, pools and choices take in every unit. So numbers
// show only in the order of a `for`, and a type is interchangeable if any two turns of each `for` over it can change
// places. They can if no turn leaves the loop, any two writes to one slot commute, and nothing that one turn evaluates
// depends on what another writes: each turn then does the same wherever it stands.
#include "solver/states/symmetry.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/flow/dataflow.h"
#include "solver/states/options.h"
#include "solver/states/symmetry/independence.h"

namespace ruleproof::symmetry {
namespace {

struct LoopVerdict {
  bool order_free = false;
  bool faults_depend_on_order = false;
  bool may_not_end = false;
};

class LoopJudge {
 public:
  LoopJudge(const Model& model, const flow::Entry& entry, const Observed& observed)
      : graph_(model.graph), entry_(entry), observed_(observed), footprints_(graph_, observed.probes) {
    for (const flow::Whenever& whenever : entry.whenevers) {
      if (model.book.properties[whenever.property].kind == typed::Property::Kind::can_reach)
        can_reach_.push_back(whenever.premise);
    }
  }

  LoopVerdict judge(const flow::UnitLoop& loop) {
    const UnitTurn turn(graph_, loop);
    if (turn.leaves_loop || choices_show_order(turn)) return {};
    TurnFacts facts{turn, footprints_, {}, state_options::most_work_per_loop};
    std::map<flow::NodeId, Write> writes;
    for (const auto& [node, guards] : turn.nodes) {
      const auto* assign = std::get_if<flow::Assign>(&graph_.nodes[node].what);
      if (assign != nullptr && !turn.owns(assign->store)) writes.try_emplace(node, turn, node);
    }
    std::set<flow::NodeId> commuting;
    for (const auto& [node, write] : writes) {
      for (const auto& [other_node, other] : writes) {
        if (facts.work_left == 0) return {};
        --facts.work_left;
        if (!may_overlap(write.slots, other.slots)) continue;
        if (!commute(write, other)) return {};
        facts.shared.insert(write.slots.store);
        commuting.insert(node);
      }
    }
    bool coupled = !commuting.empty();
    std::set<flow::ExprId> effects;
    for (const auto& [id, guards] : turn.nodes) {
      const flow::Node& node = graph_.nodes[id];
      if (const auto* effect = std::get_if<flow::Effect>(&node.what)) {
        const std::vector<flow::ExprId>& parts = footprints_.parts(effect->expr);
        effects.insert(parts.begin(), parts.end());
      } else if (commuting.contains(id) ? !adds_the_same(facts, writes.at(id), writes)
                                        : !is_unaffected(facts, {flow::expressions(node)}, writes)) {
        return {};
      }
    }
    for (const flow::ExprId part : effects) {
      // Whether a fault can still be reached from a checkpoint depends on whose turn is yet to come. That decides a
      // `can reach`; but a `leads to` is broken within the loop only if it is after it, too.
      const auto is_noted = [&](flow::ProbeId probe) { return footprints_.of(part).notes.contains(probe); };
      if (std::any_of(can_reach_.begin(), can_reach_.end(), is_noted)) return {};
      if (is_unaffected(facts, {{part}, Reader::Needs::effects}, writes)) continue;
      // Each unit then goes through the same states in any order, and none of them escapes the property.
      const std::vector<bool>& missed = missed_by(part);
      if (missed[turn.before.index] || missed[turn.after.index]) return {};
      if (!is_unaffected(facts, {{part}, Reader::Needs::effects_unit_by_unit}, writes)) return {};
      coupled = true;
    }
    // What earlier turns have added to something shared would shape the loops of states within this one.
    return {!(coupled && turn.may_not_end), coupled, turn.may_not_end};
  }

 private:
  // Whoever chooses later has seen more of the dice; and `order-matters` looks at the whole state.
  bool choices_show_order(const UnitTurn& turn) const {
    using By = flow::Choice::By;
    std::set<By> deciders;
    for (const auto& [id, guards] : turn.nodes) {
      if (std::holds_alternative<flow::Roll>(graph_.nodes[id].what)) deciders.insert(By::chance);
      const auto* choice = std::get_if<flow::Choice>(&graph_.nodes[id].what);
      if (choice == nullptr) continue;
      if (choice->by == By::nobody && choice->sets_order()) return true;
      deciders.insert(choice->by == By::nobody ? By::named : choice->by);
    }
    return observed_.odds && deciders.size() > 1;
  }

  bool is_unaffected(TurnFacts& facts, const Reader& reader, const std::map<flow::NodeId, Write>& writes) {
    std::set<flow::StoreId> reads;
    for (const flow::ExprId expr : reader.exprs) {
      for (const flow::StoreId store : footprints_.of(expr).reads) reads.insert(facts.turn.original(store));
    }
    return std::all_of(writes.begin(), writes.end(), [&](const auto& write) {
      return !reads.contains(write.second.slots.store) || is_independent(facts, reader, write.second);
    });
  }

  // A write that commutes may read its own target, and nothing else that another turn changes.
  bool adds_the_same(TurnFacts& facts, const Write& write, const std::map<flow::NodeId, Write>& writes) {
    Reader inputs{{write.assign.offset, write.operand}};
    std::erase(inputs.exprs, flow::ExprId());
    const Reader whole{flow::expressions(graph_.nodes[write.node]), Reader::Needs::effects, write.own_probes};
    return std::all_of(writes.begin(), writes.end(), [&](const auto& other) {
      return is_independent(facts, inputs, other.second) && is_independent(facts, whole, other.second);
    });
  }

  // By node: whether a run can get there in a state that the property has not been evaluated in.
  const std::vector<bool>& missed_by(flow::ExprId part) {
    const auto [place, is_new] = missed_.try_emplace(part, entry_.last.index + 1);
    std::vector<bool>& missed = place->second;
    if (!is_new) return missed;
    flow::View view(graph_, entry_, flow::View::Direction::forward, flow::View::Edges::open);
    const auto is_read = [&](flow::StoreId store) { return footprints_.of(part).reads.contains(store); };
    std::vector<flow::NodeId> changed;
    for (const flow::NodeId id : flow::nodes_of(entry_)) {
      const std::vector<flow::StoreId> written = flow::written_by(graph_.nodes[id]);
      if (id != entry_.start && std::none_of(written.begin(), written.end(), is_read)) continue;
      for (const flow::NodeId next : view.next(id)) changed.push_back(next);
    }
    const auto evaluates = [&](flow::NodeId id) {
      const auto* effect = std::get_if<flow::Effect>(&graph_.nodes[id].what);
      return effect != nullptr && std::ranges::count(footprints_.parts(effect->expr), part) > 0;
    };
    for (const flow::NodeId id : view.reached(changed, evaluates)) missed[id.index] = true;
    return missed;
  }

  const flow::Graph& graph_;
  const flow::Entry& entry_;
  const Observed& observed_;
  Footprints footprints_;
  std::vector<flow::ProbeId> can_reach_;
  std::map<flow::ExprId, std::vector<bool>> missed_;
};

}  // namespace
}  // namespace ruleproof::symmetry

namespace ruleproof {

Symmetry find_symmetry(const Model& model, const flow::Entry& entry, const Observed& observed) {
  Symmetry found{std::vector<bool>(model.book.unit_types.size(), true), std::vector<bool>(entry.unit_loops.size())};
  for (const flow::Whenever& whenever : entry.whenevers) {
    if (observed.probes.empty() || !observed.probes[whenever.premise.index]) continue;
    const std::vector<LocalId>& params = model.book.properties[whenever.property].params;
    const auto units = std::count_if(params.begin(), params.end(), [&](LocalId param) {
      return static_cast<bool>(model.book.locals[param].type.unit);
    });
    found.followed = std::max(found.followed, static_cast<std::size_t>(units));
  }
  symmetry::LoopJudge judge(model, entry, observed);
  for (std::size_t index = 0; index < entry.unit_loops.size(); ++index) {
    const flow::UnitLoop& loop = entry.unit_loops[index];
    if (!found.interchangeable[loop.type.index] || model.book.unit_types[loop.type].capacity < 2) continue;
    const symmetry::LoopVerdict verdict = judge.judge(loop);
    found.interchangeable[loop.type.index] = verdict.order_free;
    found.faults_depend_on_order[index] = verdict.faults_depend_on_order;
    found.turn_may_not_end = found.turn_may_not_end || (verdict.order_free && verdict.may_not_end);
  }
  return found;
}

}  // namespace ruleproof
