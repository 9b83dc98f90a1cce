#include "solver/states/cell_use.h"

#include <optional>

#include "model/flow/dataflow.h"
#include "model/flow/queries.h"
#include "solver/states/options.h"

namespace ruleproof {
namespace {

bool is_cell_store(const flow::Store& store) {
  return store.role == flow::Store::Role::variable || store.role == flow::Store::Role::count;
}

void mark_access(const flow::Graph& graph, flow::StoreId id, flow::ExprId offset, std::vector<bool>& cells) {
  const flow::Store& store = graph.stores[id];
  if (!is_cell_store(store)) return;
  const auto offsets = offset ? possible_offsets(graph, offset) : std::nullopt;
  if (!offsets) {
    std::fill_n(cells.begin() + static_cast<std::ptrdiff_t>(store.first), store.size, true);
    return;
  }
  for (const Value value : *offsets) {
    const auto position = static_cast<std::size_t>(value);
    if (position < store.size) cells[store.first + position] = true;
  }
}

void spread_over_units(const flow::Graph& graph, std::vector<bool>& cells) {
  for (const flow::Store& store : graph.stores) {
    if (!is_cell_store(store)) continue;
    std::vector<std::size_t> of_first_unit(store.size);
    for (std::size_t offset = 0; offset < store.size; ++offset) {
      of_first_unit[offset] = store.first + offset;
      for (const UnitAxis& index : unit_indexes(store, offset)) of_first_unit[offset] -= index.position * index.stride;
      if (cells[store.first + offset]) cells[of_first_unit[offset]] = true;
    }
    for (std::size_t offset = 0; offset < store.size; ++offset) {
      if (cells[of_first_unit[offset]]) cells[store.first + offset] = true;
    }
  }
}

// The assumptions come first, so their nodes end with the last one that can reject the set-up.
std::size_t end_of_assumptions(const flow::Graph& graph, const flow::Entry& entry) {
  std::size_t end = entry.start.index;
  for (const flow::NodeId id : flow::nodes_of(entry)) {
    for (const flow::NodeId next : flow::successors(graph.nodes[id])) {
      const auto* ending = std::get_if<flow::End>(&graph.nodes[next].what);
      if (ending != nullptr && ending->rejected) end = id.index + 1;
    }
  }
  return end;
}

bool notes_or_fails(const flow::Graph& graph, std::span<const flow::ExprId> roots) {
  bool found = false;
  flow::walk(graph, roots, [&](const flow::Expr& expr) { found = found || expr.notes || expr.fails; });
  return found;
}

}  // namespace

std::optional<std::vector<Value>> possible_offsets(const flow::Graph& graph, flow::ExprId id, int depth) {
  const flow::Expr& expr = graph.exprs[id];
  const bool combines = expr.op == flow::Op::add || expr.op == flow::Op::subtract || expr.op == flow::Op::multiply;
  std::vector<Value> values;
  if (combines && expr.args.size() == 2 && depth < state_options::deepest_offset) {
    const auto left = possible_offsets(graph, expr.args[0], depth + 1);
    const auto right = possible_offsets(graph, expr.args[1], depth + 1);
    if (left && right && left->size() * right->size() <= state_options::most_offsets) {
      for (const Value a : *left) {
        for (const Value b : *right) {
          values.push_back(expr.op == flow::Op::add ? a + b : expr.op == flow::Op::subtract ? a - b : a * b);
        }
      }
      return values;
    }
  }
  if (expr.range.size() > state_options::most_offsets) return std::nullopt;
  for (std::uint64_t step = 0; step < expr.range.size(); ++step) {
    values.push_back(expr.range.lo + static_cast<Value>(step));
  }
  return values;
}

std::vector<bool> cells_read(const Model& model, std::span<const flow::ExprId> roots) {
  std::vector<bool> cells(model.book.cell_count);
  flow::walk(model.graph, roots, [&](const flow::Expr& expr) {
    if (expr.op != flow::Op::load) return;
    mark_access(model.graph, expr.id<flow::StoreId>(), expr.args.empty() ? flow::ExprId() : expr.args[0], cells);
  });
  spread_over_units(model.graph, cells);
  return cells;
}

std::vector<bool> cells_written(const Model& model, flow::NodeId first, flow::NodeId last) {
  std::vector<bool> cells(model.book.cell_count);
  for (const flow::NodeId id : flow::nodes_between(first, last)) {
    if (const auto* assign = std::get_if<flow::Assign>(&model.graph.nodes[id].what)) {
      mark_access(model.graph, assign->store, assign->offset, cells);
    }
  }
  spread_over_units(model.graph, cells);
  return cells;
}

CellUse cell_use(const Model& model, const flow::Entry& entry) {
  const flow::Graph& graph = model.graph;
  const std::size_t play_begins = end_of_assumptions(graph, entry);
  std::vector<flow::ExprId> roots;
  std::vector<flow::StoreId> copied;
  for (const flow::NodeId id : flow::nodes_of(entry)) {
    const flow::Node& node = graph.nodes[id];
    const std::vector<flow::ExprId> exprs = flow::expressions(node);
    if (id.index >= play_begins || notes_or_fails(graph, exprs)) roots.insert(roots.end(), exprs.begin(), exprs.end());
    const auto* fill = std::get_if<flow::Fill>(&node.what);
    if (fill != nullptr && fill->from) copied.push_back(fill->from);
  }
  for (const flow::OutcomeValue& outcome : entry.outcomes) roots.push_back(outcome.value);
  CellUse use{cells_read(model, roots), cells_read(model, entry.assumptions),
              cells_written(model, entry.start, entry.last)};
  for (const flow::StoreId store : copied) mark_access(graph, store, {}, use.read);
  return use;
}

std::vector<UnitAxis> unit_indexes(const flow::Store& store, std::size_t offset) {
  std::vector<UnitAxis> indexes;
  std::size_t stride = 1;
  for (std::size_t axis = store.axes.size(); axis-- > 0;) {
    const flow::Axis& along = store.axes[axis];
    if (along.unit) indexes.push_back({along.unit, offset / stride % along.size, stride});
    stride *= along.size;
  }
  return indexes;
}

std::vector<Value> unit_counts(const typed::Book& book, std::span<const Value> cells) {
  std::vector<Value> counts;
  counts.reserve(book.unit_types.size());
  for (const typed::UnitType& type : book.unit_types) counts.push_back(cells[type.count_cell]);
  return counts;
}

bool slot_exists(const flow::Store& store, std::size_t offset, std::span<const Value> counts) {
  const std::vector<UnitAxis> indexes = unit_indexes(store, offset);
  return std::all_of(indexes.begin(), indexes.end(), [&](const UnitAxis& index) {
    return static_cast<Value>(index.position) < counts[index.type.index];
  });
}

}  // namespace ruleproof
