#include "solver/units/forward.h"

#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

UnitTypeId owner_of(const flow::Store& store) { return store.axes.size() == 1 ? store.axes[0].unit : UnitTypeId(); }

Followed one_unit_of(const Subject& subject, UnitTypeId type) {
  Followed followed(subject.model.book.unit_types.size());
  if (type) followed[type.index] = 1;
  return followed;
}

}  // namespace

bool Forward::can_follow(const flow::Store& store) {
  return store.role == flow::Store::Role::variable && store.range.size() > 1 &&
         (owner_of(store) || store.size <= options::cells_bounded);
}

Forward::Forward(const Subject& subject, flow::StoreId store, smt::Work& work)
    : view(subject, one_unit_of(subject, owner_of(subject.graph.stores[store])), work,
           [this](flow::StoreId other) { return is_hidden(other); }),
      subject_(subject),
      store_(store),
      owner_(owner_of(subject.graph.stores[store])),
      reads_(subject.graph, [this](const flow::Expr& expr, std::set<flow::StoreId>& seen) {
        const bool is_seen = expr.op == flow::Op::load && !is_hidden(expr.id<flow::StoreId>());
        if (is_seen && !subject_.graph.stores[expr.id<flow::StoreId>()].type.unit)
          seen.insert(expr.id<flow::StoreId>());
        if (is_seen && expr.id<flow::StoreId>() == store_) seen.insert(store_);
        return true;
      }) {
  for (std::size_t offset = 0; offset < (owner_ ? 1 : subject.graph.stores[store].size); ++offset)
    cells_.push_back(view.cell(store, offset).value_or(0));
  if (owner_) exists_ = view.present(owner_, 0);
}

// Beside the store, only the locals that name a unit of its owner or one of its values, or that list such units.
bool Forward::is_hidden(flow::StoreId id) const {
  const flow::Store& store = subject_.graph.stores[id];
  if (id == store_) return false;
  if (store.role != flow::Store::Role::local || subject_.original_of(id) != id) return true;
  if (!store.axes.empty()) return !owner_ || owner_of(store) != owner_;
  if (store.type.unit) return store.type.unit != owner_;
  return !store.type.enumeration || store.type.enumeration != subject_.graph.stores[store_].type.enumeration;
}

void Forward::go_through(flow::EntryId id) {
  const flow::Entry& entry = subject_.graph.entries[id];
  Sets& sets = view.sets;
  start_ = entry.start;
  reached_.assign(entry.last.index - start_.index + 1, no_state);
  certificate = {.entry = id, .followed = view.followed, .relevant = std::vector<bool>(reached_.size())};
  reached_[0] = any_state;
  for (const AtomId cell : cells_) reached_[0] = sets.both(reached_[0], view.first_values(cell));
  for (std::set<flow::NodeId> pending{start_}; !pending.empty();) {
    const flow::NodeId node = pending.extract(pending.begin()).value();
    view.spend();
    for (const flow::NodeId next : subject_.successors(node)) {
      Set set = after(node, next);
      if (subject_.end_of_loop(next)) {
        set = sets.forgetting(set, [&](AtomId atom) {
          const flow::StoreId store = view.store_of(atom);
          return store && store != store_ && !std::ranges::binary_search(subject_.loop_around(next)->live, store);
        });
      }
      Set& known = reached_[next.index - start_.index];
      set = sets.either(set, known);
      if (std::exchange(known, set) != set) pending.insert(next);
    }
  }
  for (const Set set : reached_) certificate.excluded.push_back(sets.opposite(set));
}

// A loop over units that does not write the store is passed as if it could end at any time.
Set Forward::after(flow::NodeId node, flow::NodeId next) {
  const Set set = reached(node);
  const std::vector<flow::StoreId> written = flow::written_by(subject_.graph.nodes[node]);
  const auto is_seen = [&](flow::StoreId store) { return !is_hidden(store); };
  const flow::UnitLoop* loop = subject_.loop_run_by(node);
  if (loop != nullptr && (is_hidden(loop->cursor) || !writes_what_is_seen(*loop)))
    return view.sets.forgetting(set, [&](AtomId atom) { return std::ranges::count(written, view.store_of(atom)) > 0; });
  const bool writes = std::ranges::any_of(written, is_seen);
  if (!writes && (subject_.successors(node).size() < 2 || !reads_what_is_seen(node))) return set;
  const Set later = view.after(view.changes(node, next), set);
  if (writes || later != set) certificate.relevant[node.index - start_.index] = true;
  return later;
}

bool Forward::writes_what_is_seen(const flow::UnitLoop& loop) const {
  // One whose body always leaves it has no way back, and is no loop of the graph.
  const steps::Subject::Loop* round = subject_.loop_around(loop.last);
  return round == nullptr || std::ranges::any_of(round->writes, [&](flow::StoreId id) {
           return id == store_ || (!subject_.graph.stores[id].axes.empty() && !is_hidden(id));
         });
}

bool Forward::reads_what_is_seen(flow::NodeId node) {
  if (subject_.loop_run_by(node) != nullptr) return true;
  std::set<flow::StoreId> seen;
  for (const flow::ExprId expr : flow::expressions(subject_.graph.nodes[node])) reads_.gather(expr, seen);
  return !seen.empty();
}

std::vector<bool> Forward::classes_in(Set set) {
  set = view.sets.both(set, exists_);
  std::vector<bool> classes(view.sets.atom(cells_[0]).classes.size());
  for (const AtomId cell : cells_) {
    for (std::size_t which = 0; which < classes.size(); ++which)
      classes[which] = classes[which] || view.sets.given(set, cell, which) != no_state;
  }
  return classes;
}

std::vector<bool> Forward::claim(flow::NodeId node) {
  std::vector<bool> classes = classes_in(reached(node));
  Set other = no_state;
  for (const AtomId cell : cells_)
    other = view.sets.either(other, view.sets.where(cell, [&](std::size_t which) { return !classes[which]; }));
  certificate.goals[node] = view.sets.both(other, exists_);
  return classes;
}

// Which unit a cell names is not told, but only whether it is `none`.
void Forward::find_bounds(flow::EntryId entry) {
  go_through(entry);
  steps::Bounds found{store_};
  for (const flow::NodeId node : flow::nodes_of(subject_.graph.entries[entry])) {
    if (!subject_.end_of_loop(node)) continue;
    std::vector<bool> allowed = classes_in(reached(node));
    if (subject_.graph.stores[store_].type.unit && std::count(allowed.begin() + 1, allowed.end(), true) > 0)
      std::fill(allowed.begin() + 1, allowed.end(), true);
    if (std::ranges::count(allowed, false) == 0) continue;
    const std::vector<Interval>& classes = view.sets.atom(cells_[0]).classes;
    std::vector<Interval>& runs = found.values[node];
    for (std::size_t which = 0; which < classes.size(); ++which) {
      if (!allowed[which]) continue;
      if (which == 0 || !allowed[which - 1]) runs.push_back(classes[which]);
      runs.back().hi = classes[which].hi;
    }
  }
  certificate.shows = std::move(found);
}

const steps::Bounds* KnownBounds::of(flow::EntryId entry, flow::StoreId store) {
  if (!Forward::can_follow(subject_.graph.stores[store])) return nullptr;
  // One that takes too long stays without bounds.
  const auto [known, added] = known_.try_emplace({entry, store});
  if (added && subject_.is_written(entry, store)) {
    work_.within(options::steps_for_bounds, [&, &found = known->second] {
      Forward& forward = forwards_.try_emplace(store, subject_, store, work_).first->second;
      forward.find_bounds(entry);
      found.certificate = std::move(forward.certificate);
    });
  }
  const std::optional<steps::Bounds>& bounds = known->second.certificate.shows;
  return !bounds || bounds->values.empty() || known->second.confirmed == false ? nullptr : &*bounds;
}

bool KnownBounds::confirm(steps::Checker& checker, flow::EntryId entry, flow::StoreId store) {
  Known& known = known_.at({entry, store});
  if (!known.confirmed) known.confirmed = checker.confirms(forwards_.at(store).view.sets.diagram(), known.certificate);
  return known.confirmed.value_or(false);
}

}  // namespace ruleproof::units
