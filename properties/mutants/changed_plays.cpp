// Two entries are the same if they match node for node and expression for expression. An edit shifts the ids of all
// that is lowered after it, so stores are paired as they are met, and probes go by what they report.
#include "properties/mutants/changed_plays.h"

#include <algorithm>
#include <set>
#include <utility>

#include "model/base/map.h"
#include "model/flow/dice_rules.h"
#include "model/flow/queries.h"

namespace ruleproof {
namespace {

class EntryMatch {
 public:
  EntryMatch(const flow::Graph& left, const flow::Graph& right)
      : left_(left), right_(right), stores_(left.stores.size()), exprs_(left.exprs.size()) {}

  bool same(const flow::Entry& a, const flow::Entry& b) {
    const std::size_t length = a.last.index - a.start.index;
    if (length != b.last.index - b.start.index || a.outcomes.size() != b.outcomes.size()) return false;
    for (std::size_t i = 0; i <= length; ++i) {
      const flow::Node& mine = left_.nodes[flow::NodeId(a.start.index + i)];
      const flow::Node& theirs = right_.nodes[flow::NodeId(b.start.index + i)];
      const auto same_place = [&](flow::NodeId x, flow::NodeId y) {
        return x.index - a.start.index == y.index - b.start.index;
      };
      if (!same_node(mine, theirs) || !std::ranges::equal(flow::successors(mine), flow::successors(theirs), same_place))
        return false;
    }
    return std::ranges::equal(a.outcomes, b.outcomes,
                              [this](const auto& x, const auto& y) { return same_expr(x.value, y.value); });
  }

 private:
  bool same_store(flow::StoreId a, flow::StoreId b) {
    if (!a || !b) return !a && !b;
    const flow::Store& store = left_.stores[a];
    if (store.role <= flow::Store::Role::count) return a == b;
    if (!stores_[a.index]) stores_[a.index] = b;
    return store.role == right_.stores[b].role && stores_[a.index] == b;
  }

  bool same_probe(flow::ProbeId a, flow::ProbeId b) const {
    if (!a || !b) return !a && !b;
    const flow::Probe& x = left_.probes[a];
    const flow::Probe& y = right_.probes[b];
    return std::tie(x.role, x.kind, x.subject, x.detail) == std::tie(y.role, y.kind, y.subject, y.detail);
  }

  bool same_exprs(const std::vector<flow::ExprId>& a, const std::vector<flow::ExprId>& b) {
    return std::ranges::equal(a, b, [this](flow::ExprId x, flow::ExprId y) { return same_expr(x, y); });
  }

  bool same_function(const flow::Function& a, const flow::Function& b) {
    return std::ranges::equal(a.params, b.params, [this](auto x, auto y) { return same_store(x, y); }) &&
           same_expr(a.body, b.body);
  }

  bool same_subject(const flow::Expr& a, const flow::Expr& b) {
    switch (a.op) {
      case flow::Op::load:
      case flow::Op::bind:
      case flow::Op::sum:
      case flow::Op::exists: return same_store(a.id<flow::StoreId>(), b.id<flow::StoreId>());
      case flow::Op::note:
      case flow::Op::fail: return same_probe(a.id<flow::ProbeId>(), b.id<flow::ProbeId>());
      case flow::Op::lookup:
        return left_.arrays[static_cast<std::size_t>(a.value)] == right_.arrays[static_cast<std::size_t>(b.value)];
      case flow::Op::adjacent:
      case flow::Op::distance: return *left_.maps[a.id<EnumId>()] == *right_.maps[b.id<EnumId>()];
      case flow::Op::search: {
        const flow::Search& x = left_.searches[static_cast<std::size_t>(a.value)];
        const flow::Search& y = right_.searches[static_cast<std::size_t>(b.value)];
        return *left_.maps[x.map] == *right_.maps[y.map] && x.least == y.least && same_store(x.left, y.left) &&
               same_store(x.entered, y.entered);
      }
      case flow::Op::call:
        return same_function(left_.functions[a.id<flow::FunctionId>()], right_.functions[b.id<flow::FunctionId>()]);
      default: return a.value == b.value;
    }
  }

  // A mismatch ends the whole comparison, so a pair that was met before is one that matched.
  bool same_expr(flow::ExprId a, flow::ExprId b) {
    if (!a || !b) return !a && !b;
    if (std::exchange(exprs_[a.index], b) == b) return true;
    const flow::Expr& x = left_.exprs[a];
    const flow::Expr& y = right_.exprs[b];
    return x.op == y.op && same_subject(x, y) && same_exprs(x.args, y.args);
  }

  bool same_kind(const flow::Mark& a, const flow::Mark& b) { return a.kind == b.kind && a.routine == b.routine; }
  bool same_kind(const flow::Assign& a, const flow::Assign& b) { return same_store(a.store, b.store); }
  bool same_kind(const flow::Fill& a, const flow::Fill& b) {
    return same_store(a.store, b.store) && same_store(a.from, b.from);
  }
  bool same_kind(const flow::Effect& /*a*/, const flow::Effect& /*b*/) { return true; }
  bool same_kind(const flow::Branch& /*a*/, const flow::Branch& /*b*/) { return true; }
  bool same_kind(const flow::End& a, const flow::End& b) { return a.rejected == b.rejected; }
  bool same_kind(const flow::Roll& a, const flow::Roll& b) {
    const bool same_rules =
        a.rules && b.rules ? flow::DiceWords(*a.rules) == flow::DiceWords(*b.rules) : a.rules == b.rules;
    return same_rules && a.sides == b.sides && a.hitting == b.hitting && same_store(a.store, b.store);
  }
  bool same_kind(const flow::Choice& a, const flow::Choice& b) {
    const auto same_binder = [this](const flow::ChoiceBinder& x, const flow::ChoiceBinder& y) {
      return x.items.size() == y.items.size() && same_store(x.store, y.store);
    };
    return a.by == b.by && a.seats == b.seats && a.labels == b.labels && same_probe(a.dead_end, b.dead_end) &&
           std::ranges::equal(a.binders, b.binders, same_binder);
  }

  bool same_node(const flow::Node& a, const flow::Node& b) {
    const auto matches = [&]<class What>(const What& what) {
      const What* other = std::get_if<What>(&b.what);
      return other != nullptr && same_kind(what, *other);
    };
    return std::visit(matches, a.what) && same_exprs(flow::expressions(a), flow::expressions(b));
  }

  const flow::Graph& left_;
  const flow::Graph& right_;
  // By the id on the left, that on the right.
  std::vector<flow::StoreId> stores_;
  std::vector<flow::ExprId> exprs_;
};

}  // namespace

std::vector<std::string> changed_plays(const Model& original, const Model& edited) {
  const auto same_start = [](const typed::Variable& a, const typed::Variable& b) {
    return a.initial == b.initial && a.starts == b.starts;
  };
  const bool comparable = original.graph.entries.size() == edited.graph.entries.size() &&
                          std::ranges::equal(original.book.variables, edited.book.variables, same_start);
  std::set<std::string> names;
  for (const flow::EntryId id : edited.graph.entries.ids()) {
    const flow::Entry& entry = edited.graph.entries[id];
    if (!comparable || !EntryMatch(original.graph, edited.graph).same(original.graph.entries[id], entry))
      names.insert(edited.book.routines[entry.play].name);
  }
  return {names.begin(), names.end()};
}

}  // namespace ruleproof
