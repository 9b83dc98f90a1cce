// Compiles distances on a map, and searches for a path.
#include "model/base/map.h"
#include "model/flow/queries.h"
#include "model/machine/compiler.h"

namespace ruleproof {
namespace {

// Finds what a part of a search reads from outside itself.
class SearchInputs {
 public:
  SearchInputs(const flow::Graph& graph, flow::ExprId whole, const std::vector<flow::ExprId>& parts) : graph_(graph) {
    flow::walk(graph, {&whole, 1}, [&](const flow::Expr& expr) {
      if (expr.op == flow::Op::bind || expr.op == flow::Op::sum || expr.op == flow::Op::exists)
        own_.insert(expr.id<flow::StoreId>());
      if (expr.op != flow::Op::search) return;
      const flow::Search& search = graph.searches[static_cast<std::size_t>(expr.value)];
      own_.insert({search.left, search.entered});
    });
    for (const flow::ExprId part : parts) add(part);
  }

  // Single cells that are the same for every place, such as `u.side`. To go by its value and not by `u` lets the units
  // of a side share their costs.
  std::vector<flow::ExprId> values;
  std::set<flow::StoreId> stores;

 private:
  void add(flow::ExprId id) {
    const flow::Expr& expr = graph_.exprs[id];
    if (!seen_.insert(id).second) return;
    if (expr.op == flow::Op::load && is_fixed(id)) return values.push_back(id);
    if (expr.op == flow::Op::load && !expr.args.empty()) stores.insert(expr.id<flow::StoreId>());
    for (const flow::ExprId arg : expr.args) add(arg);
    if (expr.op != flow::Op::call) return;
    flow::walk(graph_, {&graph_.functions[expr.id<flow::FunctionId>()].body, 1}, [&](const flow::Expr& inner) {
      if (inner.op == flow::Op::load && !is_temporary(inner)) stores.insert(inner.id<flow::StoreId>());
    });
  }

  bool is_temporary(const flow::Expr& load) const {
    return graph_.stores[load.id<flow::StoreId>()].role == flow::Store::Role::temporary;
  }

  // Whether it can be worked out before the search, whatever guards it.
  bool is_fixed(flow::ExprId id) const {
    const flow::Expr& expr = graph_.exprs[id];
    const bool parts = std::ranges::all_of(expr.args, [this](flow::ExprId arg) { return is_fixed(arg); });
    if (expr.op != flow::Op::load)
      return parts && (expr.op == flow::Op::constant || (expr.op >= flow::Op::add && expr.op <= flow::Op::multiply));
    if (expr.args.empty()) return !own_.contains(expr.id<flow::StoreId>());
    const Interval offsets{0, static_cast<Value>(graph_.stores[expr.id<flow::StoreId>()].size) - 1};
    return parts && offsets.contains(graph_.exprs[expr.args[0]].range);
  }

  const flow::Graph& graph_;
  // The temporaries that it sets itself.
  std::set<flow::StoreId> own_;
  std::set<flow::ExprId> seen_;
};

}  // namespace

Compiler::Register Compiler::table(const std::vector<Value>& values) {
  const auto [found, added] = tables_.try_emplace(&values, static_cast<Register>(code_.registers.size()));
  if (added) {
    code_.registers.insert(code_.registers.end(), values.begin(), values.end());
    code_.is_constant.resize(code_.registers.size(), true);
  }
  return found->second;
}

Compiler::Register Compiler::distance(const flow::Expr& expr) {
  const Map& map = *graph_.maps[expr.id<EnumId>()];
  const Register from = load(table(map.from_keys()), expr.args[0]);
  const Register to = load(table(map.to_keys()), expr.args[1]);
  const Register distances = table(map.distances());
  const std::optional<Value> known_from = constant_in(from);
  const std::optional<Value> known_to = constant_in(to);
  if (known_from && known_to) return distances + static_cast<Register>(*known_from + *known_to);
  const Register key = known_from ? to : known_to ? from : operation(flow::Op::add, from, to);
  const Register result = fresh();
  emit(Opcode::load, result, distances + static_cast<Register>(known_from.value_or(known_to.value_or(0))), key);
  return result;
}

// The note of a fault comes only with that fault.
bool Compiler::notes_without_failing(flow::ExprId id) {
  std::set<flow::ProbeId> noted;
  std::set<flow::ProbeId> failing;
  flow::walk(graph_, {&id, 1}, [&](const flow::Expr& expr) {
    if (expr.op == flow::Op::note && is_watched(expr.id<flow::ProbeId>())) noted.insert(expr.id<flow::ProbeId>());
    if (expr.op == flow::Op::fail) failing.insert(expr.id<flow::ProbeId>());
  });
  return !std::ranges::includes(failing, noted);
}

// A cost is asked for each link, but the dear part of it is mostly a fold over the units that is about one end alone,
// such as whether a place is in an enemy zone. Six links share that.
void Compiler::find_folds_to_remember(flow::ExprId cost, EnumId map) {
  std::set<flow::ExprId> seen;
  for (std::vector<flow::ExprId> waiting{cost}; !waiting.empty();) {
    const flow::ExprId id = waiting.back();
    waiting.pop_back();
    const flow::Expr& expr = graph_.exprs[id];
    if (!seen.insert(id).second || expr.op == flow::Op::search) continue;
    if (expr.op == flow::Op::call) waiting.push_back(graph_.functions[expr.id<flow::FunctionId>()].body);
    if (expr.op != flow::Op::sum && expr.op != flow::Op::exists) {
      waiting.insert(waiting.end(), expr.args.begin(), expr.args.end());
    } else if (!expr.notes && !memories_.contains(id)) {
      remember_by_place(id, map);
    }
  }
}

void Compiler::remember_by_place(flow::ExprId fold, EnumId map) {
  const SearchInputs inputs(graph_, fold, {fold});
  Memory memory;
  std::set<flow::StoreId> places;
  for (const flow::ExprId input : inputs.values) {
    const auto store = graph_.exprs[input].id<flow::StoreId>();
    const bool is_place =
        graph_.stores[store].role == flow::Store::Role::temporary && graph_.stores[store].type.enumeration == map;
    if (is_place) {
      places.insert(store);
      memory.place = input;
    } else {
      memory.keys.push_back(input);
    }
  }
  if (places.size() != 1) return;
  for (const flow::StoreId store : inputs.stores) {
    if (graph_.stores[store].axes.empty()) memory.scalars.push_back(slot(store));
  }
  memory.places = static_cast<Register>(graph_.maps[map]->size());
  memory.first = static_cast<Register>(code_.registers.size());
  code_.registers.resize(code_.registers.size() +
                         (2 + memory.keys.size() + memory.scalars.size()) * graph_.maps[map]->size());
  code_.is_constant.resize(code_.registers.size());
  memories_[fold] = std::move(memory);
}

// The value that the fold had for this place, if no array has changed since and its other inputs are the same.
Compiler::Register Compiler::recall(flow::ExprId fold) {
  auto entry = memories_.extract(fold);
  const Memory& memory = entry.mapped();
  const Register at = value(memory.place);
  std::vector<Register> keys{code_.epoch};
  for (const flow::ExprId key : memory.keys) keys.push_back(value(key));
  keys.insert(keys.end(), memory.scalars.begin(), memory.scalars.end());
  const auto column = [&](std::size_t number) { return memory.first + static_cast<Register>(number) * memory.places; };
  const Label forgotten = new_label();
  const Label done = new_label();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Register held = fresh();
    emit(Opcode::load, held, column(i), at);
    emit(Opcode::jump_not_equal, forgotten, held, keys[i]);
  }
  const Register result = fresh();
  emit(Opcode::load, result, column(keys.size()), at);
  emit(Opcode::jump, done);
  place(forgotten);
  emit(Opcode::move, result, value(fold));
  keys.push_back(result);
  for (std::size_t i = 0; i < keys.size(); ++i) emit(Opcode::store, column(i), at, keys[i]);
  place(done);
  memories_.insert(std::move(entry));
  return result;
}

Compiler::Register Compiler::search(flow::ExprId id) {
  const flow::Expr& expr = graph_.exprs[id];
  const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
  const flow::ExprId silent = expr.args[3];
  const flow::ExprId loud = expr.args[4];
  SearchSite site{.map = graph_.maps[what.map],
                  .expr = id,
                  .least = what.least,
                  .by_link = bool{what.left},
                  .notes = notes_without_failing(loud),
                  .thorough = options_.trace || matters(loud),
                  .traced = options_.trace,
                  .from = value(expr.args[0]),
                  .to = value(expr.args[1]),
                  .limit = value(expr.args[2]),
                  .left = fresh(),
                  .entered = fresh(),
                  .answer = fresh(),
                  .result = fresh()};
  if (what.left) find_folds_to_remember(silent, what.map);
  // With no effects to be had, a link that cannot be afforded need not be asked.
  if (!site.thorough) site.least = std::max(site.least, what.cheapest);
  const SearchInputs inputs(graph_, id, {silent, loud});
  for (const flow::ExprId input : inputs.values) site.keys.push_back(value(input));
  for (const flow::StoreId store : inputs.stores) {
    if (graph_.stores[store].axes.empty()) {
      site.keys.push_back(slot(store));
    } else {
      site.arrays.emplace_back(slot(store), graph_.stores[store].size);
    }
  }
  if (what.left) aliases_[what.left.index] = site.left;
  aliases_[what.entered.index] = site.entered;
  const auto number = static_cast<std::int32_t>(code_.searches.size());
  code_.searches.push_back(site);

  const Label done = new_label();
  const Label retell = new_label();
  emit(Opcode::begin_search, done, number);
  const Label ask = here();
  emit(Opcode::ask_cost, retell, number);
  emit(Opcode::move, site.answer, value(silent));
  emit(Opcode::jump, ask);
  place(retell);
  emit(Opcode::retell_cost, done, number);
  effect(loud);
  emit(Opcode::jump, retell);
  place(done);
  return site.result;
}

void Compiler::note_change(flow::StoreId store) {
  if (!graph_.searches.empty() && !graph_.stores[store].axes.empty())
    emit(Opcode::add, code_.epoch, code_.epoch, constant(1));
}

}  // namespace ruleproof
