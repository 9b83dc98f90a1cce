// Takes in all of a part's graph, and what the engines read of the typed book. Spans and the ids of routines, rules and
// properties are left out, since an edit anywhere shifts them: their names stand for them.
#include "model/base/map.h"
#include "model/flow/bytes.h"
#include "model/flow/dice_rules.h"
#include "model/flow/part.h"
#include "model/flow/paths.h"
#include "platform/cache.h"

namespace ruleproof::flow {
namespace {

class Fingerprinter {
 public:
  explicit Fingerprinter(const Model& model) : book_(model.book), graph_(model.graph), archive_(bytes_) {}

  std::string digest() {
    const auto& [stores, exprs, functions, probes, nodes, entries, arrays, maps, searches, hands, examples, admits,
                 local_ranges, slot_count] = graph_;
    add_each(stores, exprs, functions, probes, nodes, entries, maps, searches);
    archive_(arrays, slot_count);
    add_each(book_.variables, book_.unit_types, book_.enums, book_.ambiguities);
    archive_(book_.widened, book_.only_setup ? book_.only_setup->setup.cells : std::vector<Value>());
    return digest_of(bytes_.view());
  }

 private:
  template <class... Lists>
  void add_each(const Lists&... lists) {
    const auto add_list = [this](const auto& list) {
      archive_(list.size());
      for (const auto& item : list) {
        add(item);
        fold_in();
      }
    };
    (add_list(lists), ...);
  }

  // The bytes of a huge graph would take a second to digest, and as much memory again.
  void fold_in() {
    constexpr std::size_t most_held = std::size_t{1} << 20U;
    if (bytes_.view().size() < most_held) return;
    stop_point_before_taking(0);
    bytes_.str(digest_of(bytes_.view()));
    bytes_.seekp(0, std::ios::end);
  }

  void add(RoutineId id) { archive_(id ? book_.routines[id].name : std::string()); }
  // Where it matters whether two things are one piece of text.
  void add(Span span) { archive_(spans_.try_emplace(span, spans_.size()).first->second); }

  void add(const Type& type) {
    const auto& [kind, enumeration, unit, range, open] = type;
    archive_(kind, enumeration, unit, range, open);
  }
  void add(const typed::Variable& one) {
    archive_(one.name, one.owner, one.initial, one.first_cell, one.cell_count, one.is_pile, one.starts, one.set_aside);
    add(one.type);
    add_each(one.indexes);
  }
  void add(const typed::UnitType& one) { archive_(one.name, one.count, one.capacity, one.count_cell, one.fields); }
  void add(const typed::Enum& one) { archive_(one.values, one.copies); }
  void add(const typed::Ambiguity& one) { archive_(one.readings); }

  void add(const std::shared_ptr<const Map>& map) {
    archive_(map ? map->size() : 0);
    if (!map) return;
    archive_(map->shape(), map->columns(), map->rows());
    add_each(map->links());
  }
  void add(const Map::Link& link) { archive_(link.from, link.to); }

  void add(const Store& store) {
    const auto& [role, name, first, size, axes, range, type] = store;
    archive_(role, name, first, size, range);
    add_each(axes);
    add(type);
  }
  void add(const Axis& axis) { archive_(axis.size, axis.unit); }
  void add(const Expr& expr) {
    const auto& [op, notes, fails, binds, value, args, range, span] = expr;
    archive_(op, notes, fails, binds, value, args, range);
    if (op == Op::sum) add(span);
  }
  void add(const Function& function) {
    const auto& [name, params, body] = function;
    archive_(params, body);
  }
  void add(const Search& search) {
    const auto& [map, entered, left, least, cheapest, has_limit, span] = search;
    archive_(map, entered, left, least, cheapest, has_limit);
  }
  void add(const Probe& probe) {
    const auto& [role, kind, subject, detail, digits, span, citation, by_place, premises, anchor, about] = probe;
    archive_(role, kind, subject, detail, by_place, about.index());
    add_each(digits);
  }
  void add(const Digit& digit) { archive_(digit.names, digit.radix); }

  void add(const Node& node) {
    const auto& [what, next, span, routine] = node;
    archive_(what.index(), next);
    add(routine);
    std::visit([this](const auto& one) { add(one); }, what);
  }
  void add(const Mark& what) {
    const auto& [kind, routine] = what;
    archive_(kind);
    add(routine);
  }
  void add(const Assign& what) {
    const auto& [store, offset, value] = what;
    archive_(store, offset, value);
  }
  void add(const Fill& what) { archive_(what.store, what.from); }
  void add(const Effect& what) { archive_(what.expr); }
  void add(const Branch& what) { archive_(what.condition, what.otherwise); }
  void add(const End& what) { archive_(what.rejected); }
  void add(const Choice& what) {
    const auto& [by, of, who, who_enum, binders, where, labels, dead_end, seat, seats, weight, trigger] = what;
    archive_(by, of, who, who_enum, where, labels, dead_end, seat, seats, weight);
    add_each(binders);
    add(trigger);
  }
  void add(const ChoiceBinder& binder) {
    const auto& [store, lo, hi, items] = binder;
    archive_(store, lo, hi, items);
  }
  void add(const Roll& what) {
    const auto& [store, pool, sides, hitting, rules, kept, part] = what;
    archive_(store, pool, sides, hitting, rules != nullptr, kept, part);
    if (!rules) return;
    const auto& [die, faces, reroll, cap, keep] = static_cast<const DiceWords&>(*rules);
    archive_(faces, reroll, cap, keep);
  }

  // Its lists of ambiguities, probes and reads follow from its nodes.
  void add(const Entry& entry) {
    const auto& [play, sweep, start, last, assumptions, noting_assumptions, admits, started, outcomes, whenevers,
                 unit_loops, orders, ambiguities, probes, reads] = entry;
    add(play);
    archive_(always_ends(book_, play), sweep.index(), start, last, assumptions, noting_assumptions, admits, started);
    add_each(outcomes, whenevers, unit_loops, orders);
  }
  void add(const OutcomeValue& outcome) {
    archive_(outcome.value);
    add(book_.exprs[book_.outcomes[outcome.outcome].value].type);
  }
  void add(const Whenever& one) {
    archive_(book_.properties[one.property].kind, one.premise, one.goal);
    for (const LocalId param : book_.properties[one.property].params) add(book_.locals[param].type);
  }
  void add(const UnitLoop& loop) { archive_(loop.type, loop.cursor, loop.first, loop.last); }
  void add(const Order& order) {
    archive_(order.begin, order.choice, order.end);
    add(graph_.nodes[order.begin].span);
  }

  const typed::Book& book_;
  const Graph& graph_;
  std::ostringstream bytes_;
  cereal::BinaryOutputArchive archive_;
  std::map<Span, std::size_t> spans_;
};

}  // namespace

const std::string& Part::fingerprint() const {
  std::call_once(once_, [this] { fingerprint_ = Fingerprinter(model).digest(); });
  return fingerprint_;
}

}  // namespace ruleproof::flow
