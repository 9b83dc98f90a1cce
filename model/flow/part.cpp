#include "model/flow/part.h"

#include <algorithm>

#include "model/flow/queries.h"

namespace ruleproof::flow {
namespace {

// Each `renumber` turns an id of the whole into the part's, and copies what it names if that is new.
class PartMaker {
 public:
  PartMaker(const Graph& whole, Part& part)
      : whole_(whole),
        part_(part),
        own_(part.model.graph),
        stores_(whole.stores.size()),
        exprs_(whole.exprs.size()),
        functions_(whole.functions.size()) {
    own_.maps = whole.maps;
    own_.local_ranges = whole.local_ranges;
    for (StoreId id : whole.stores.ids()) {
      if (whole.stores[id].role <= Store::Role::count) renumber(id);
    }
  }

  void add(EntryId id) {
    Entry entry = whole_.entries[id];
    part_.entries.add(id);
    // Z3 does best with the probes in the order of the text, which an edit elsewhere keeps.
    std::ranges::stable_sort(entry.probes, {}, [this](ProbeId probe) {
      const Probe& one = whole_.probes[probe];
      return std::tie(one.span, one.role, one.kind, one.detail);
    });
    renumber(entry.probes);
    std::ranges::sort(entry.probes);
    for (const NodeId node : nodes_of(entry)) part_.nodes.add(node);
    for (const NodeId node : nodes_of(entry)) add(node);
    renumber_all(entry.start, entry.last, entry.assumptions, entry.noting_assumptions, entry.admits, entry.started);
    for (OutcomeValue& outcome : entry.outcomes) renumber(outcome.value);
    for (Whenever& whenever : entry.whenevers) renumber_all(whenever.premise, whenever.goal);
    for (UnitLoop& loop : entry.unit_loops) renumber_all(loop.cursor, loop.first, loop.last);
    for (Order& order : entry.orders) renumber_all(order.begin, order.choice, order.end);
    own_.entries.add(std::move(entry));
  }

 private:
  void add(NodeId id) {
    Node node = whole_.nodes[id];
    renumber(node.next);
    std::visit(
        Overloaded{[](Mark&) {}, [](End&) {}, [&](Assign& what) { renumber_all(what.store, what.offset, what.value); },
                   [&](Fill& what) { renumber_all(what.store, what.from); }, [&](Effect& what) { renumber(what.expr); },
                   [&](Branch& what) { renumber_all(what.condition, what.otherwise); },
                   [&](Roll& what) { renumber_all(what.store, what.pool, what.kept); },
                   [&](Choice& what) {
                     for (ChoiceBinder& one : what.binders) renumber_all(one.store, one.lo, one.hi, one.items);
                     renumber_all(what.who, what.where, what.dead_end, what.weight);
                   }},
        node.what);
    const NodeId added = own_.nodes.add(std::move(node));
    if (!whole_.hands.contains(id)) return;
    Hand& hand = own_.hands[added] = whole_.hands.at(id);
    renumber_all(hand.held, hand.kept);
  }

  template <class... Ids>
  void renumber_all(Ids&... ids) {
    (renumber(ids), ...);
  }

  template <class Key>
  void renumber(std::vector<Key>& ids) {
    for (Key& id : ids) renumber(id);
  }

  void renumber(NodeId& id) const { id = part_.nodes.own(id); }

  void renumber(ProbeId& id) {
    if (id && !part_.probes.own(id)) {
      part_.probes.add(id);
      Probe& probe = own_.probes[own_.probes.add(whole_.probes[id])];
      probe.premises.clear();
      probe.anchor = {};
    }
    id = part_.probes.own(id);
  }

  void renumber(StoreId& id) {
    if (!id) return;
    if (!stores_[id]) {
      Store store = whole_.stores[id];
      store.first = std::exchange(own_.slot_count, own_.slot_count + store.size);
      stores_[id] = own_.stores.add(std::move(store));
    }
    id = stores_[id];
  }

  void renumber(FunctionId& id) {
    if (!functions_[id]) {
      Function function = whole_.functions[id];
      renumber_all(function.params, function.body);
      functions_[id] = own_.functions.add(std::move(function));
    }
    id = functions_[id];
  }

  void renumber(ExprId& id) {
    if (!id) return;
    if (!exprs_[id]) {
      Expr expr = whole_.exprs[id];
      renumber_subject(expr);
      renumber(expr.args);
      exprs_[id] = own_.exprs.add(std::move(expr));
    }
    id = exprs_[id];
  }

  void renumber_subject(Expr& expr) {
    const auto renumber_as = [&](auto id) {
      renumber(id);
      if (id) expr.value = id.index;
    };
    const auto position = static_cast<std::size_t>(expr.value);
    switch (expr.op) {
      case Op::load:
      case Op::bind:
      case Op::sum:
      case Op::exists: return renumber_as(expr.id<StoreId>());
      case Op::note:
      case Op::fail: return renumber_as(expr.id<ProbeId>());
      case Op::call: return renumber_as(expr.id<FunctionId>());
      case Op::lookup:
        if (arrays_.try_emplace(position, std::ssize(own_.arrays)).second)
          own_.arrays.push_back(whole_.arrays[position]);
        expr.value = arrays_.at(position);
        break;
      case Op::search:
        if (searches_.try_emplace(position, std::ssize(own_.searches)).second) {
          Search& search = own_.searches.emplace_back(whole_.searches[position]);
          renumber_all(search.entered, search.left);
        }
        expr.value = searches_.at(position);
        break;
      default: break;
    }
  }

  const Graph& whole_;
  Part& part_;
  Graph& own_;
  // By the id in the whole.
  IdVector<StoreId, StoreId> stores_;
  IdVector<ExprId, ExprId> exprs_;
  IdVector<FunctionId, FunctionId> functions_;
  std::map<std::size_t, Value> arrays_;
  std::map<std::size_t, Value> searches_;
};

}  // namespace

std::vector<std::vector<EntryId>> entries_of_parts(const Graph& graph) {
  // Each part holds a copy of the book.
  constexpr std::size_t most_plays_apart = 16;
  std::vector<EntryId> all;
  for (const EntryId id : graph.entries.ids()) all.push_back(id);
  std::ranges::stable_sort(all, std::greater(), [&](EntryId id) {
    const Entry& entry = graph.entries[id];
    return entry.is_play() ? entry.last.index - entry.start.index : 0;
  });
  std::vector<std::vector<EntryId>> parts;
  auto next = all.begin();
  while (next != all.end() && graph.entries[*next].is_play() && parts.size() < most_plays_apart)
    parts.push_back({*next++});
  if (next != all.end()) parts.emplace_back(next, all.end());
  return parts;
}

Part::Part(const Model& whole, const std::vector<EntryId>& chosen)
    : model{whole.sources, whole.book, {}, whole.vocabulary} {
  PartMaker maker(whole.graph, *this);
  for (const EntryId id : chosen) maker.add(id);
}

Parts::Parts(const Model& whole) : whole_(whole) {
  for (std::vector<EntryId>& entries : entries_of_parts(whole.graph)) {
    LazyPart& part = parts_.emplace_back(std::move(entries));
    for (const EntryId entry : part.entries) part_of_[entry] = &part;
  }
}

const Part& Parts::with(EntryId entry) {
  LazyPart& part = *part_of_.at(entry);
  const std::scoped_lock lock(part.mutex);
  return part.made ? *part.made : part.made.emplace(whole_, part.entries);
}

}  // namespace ruleproof::flow
