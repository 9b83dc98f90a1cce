// What an expression can read and note, with the functions that it calls.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "model/flow/queries.h"

namespace ruleproof::symmetry {

struct Footprint {
  std::set<flow::StoreId> reads;
  // Only those that are watched.
  std::set<flow::ProbeId> notes;
};

class Footprints {
 public:
  // `watched` is by probe, or empty for none. Both must outlive this.
  Footprints(const flow::Graph& graph, const std::vector<bool>& watched) : graph_(graph), watched_(watched) {}

  bool watches(flow::ProbeId probe) const { return !watched_.empty() && watched_[probe.index]; }
  // Whether anything but its value can tell that it was evaluated.
  bool has_effects(flow::ExprId id) {
    return graph_.exprs[id].fails || (graph_.exprs[id].notes && !of(id).notes.empty());
  }

  const Footprint& of(flow::ExprId id) {
    const auto [place, is_new] = known_.try_emplace(id);
    Footprint& found = place->second;
    if (!is_new) return found;
    flow::walk(graph_, {&id, 1}, [&](const flow::Expr& expr) {
      if (expr.op == flow::Op::load) found.reads.insert(expr.id<flow::StoreId>());
      if (expr.op == flow::Op::note && watches(expr.id<flow::ProbeId>())) found.notes.insert(expr.id<flow::ProbeId>());
    });
    return found;
  }

  // An expression whose value is not used, as the parts with effects that it evaluates one after the other: each
  // property of a checkpoint is one.
  const std::vector<flow::ExprId>& parts(flow::ExprId id) {
    if (const auto found = parts_.find(id); found != parts_.end()) return found->second;
    if (!has_effects(id)) return parts_[id];
    const flow::Expr& expr = graph_.exprs[id];
    if (expr.op == flow::Op::call && expr.args.empty())
      return parts(graph_.functions[expr.id<flow::FunctionId>()].body);
    const auto binds = [&](flow::ExprId arg) { return graph_.exprs[arg].op == flow::Op::bind; };
    if (expr.op != flow::Op::sequence || std::any_of(expr.args.begin(), expr.args.end(), binds))
      return parts_[id] = {id};
    std::vector<flow::ExprId>& all = parts_[id];
    for (const flow::ExprId arg : expr.args) {
      const std::vector<flow::ExprId>& inner = parts(arg);
      all.insert(all.end(), inner.begin(), inner.end());
    }
    return all;
  }

 private:
  const flow::Graph& graph_;
  const std::vector<bool>& watched_;
  std::map<flow::ExprId, Footprint> known_;
  std::map<flow::ExprId, std::vector<flow::ExprId>> parts_;
};

}  // namespace ruleproof::symmetry
