#include "properties/players/setup_space.h"

#include <algorithm>
#include <numeric>

#include "model/flow/queries.h"
#include "model/typing/cells.h"
#include "properties/players/options.h"

namespace ruleproof::fuzzing {
namespace {

std::vector<Value> constants_of(const flow::Graph& graph, const flow::Entry& entry) {
  std::vector<flow::ExprId> roots = entry.assumptions;
  for (std::size_t node = entry.start.index; node <= entry.last.index; ++node) {
    for (flow::ExprId expr : flow::expressions(graph.nodes[flow::NodeId(node)])) roots.push_back(expr);
  }
  std::vector<Value> constants;
  flow::walk(graph, roots, [&](const flow::Expr& expr) {
    if (expr.op == flow::Op::constant && expr.value != no_value) constants.push_back(expr.value);
  });
  std::sort(constants.begin(), constants.end());
  constants.erase(std::unique(constants.begin(), constants.end()), constants.end());
  return constants;
}

Value near(Value value, Interval range, Rng& rng) {
  value = std::clamp(value, range.lo, range.hi);
  const std::uint64_t way = rng.below(4);
  if (way == 0 && value > range.lo) return value - 1;
  return way == 1 && value < range.hi ? value + 1 : value;
}

}  // namespace

std::vector<Value> unit_numbers(Value count) {
  std::vector<Value> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

SetupSpace::SetupSpace(const Model& model, const flow::Entry& entry)
    : book_(model.book), first_(first_setup(model.book).cells) {
  const std::size_t variables = book_.variables.size();
  for (flow::StoreId store : entry.reads) {
    if (store.index >= variables) {
      if (store.index < variables + book_.unit_types.size()) unit_types_.emplace_back(store.index - variables);
    } else if (const typed::Variable& variable = book_.variables[VariableId(store.index)]; !variable.initial) {
      add_variable(variable);
    }
  }
  std::sort(unit_types_.begin(), unit_types_.end());
  unit_types_.erase(std::unique(unit_types_.begin(), unit_types_.end()), unit_types_.end());
  const auto wide = [](const FreeCell& free) {
    return free.type->kind == TypeKind::integer && free.type->range.size() > options::narrow_range;
  };
  if (std::any_of(free_cells_.begin(), free_cells_.end(), wide)) landmarks_ = constants_of(model.graph, entry);
}

void SetupSpace::add_variable(const typed::Variable& variable) {
  for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
    FreeCell free{variable.first_cell + offset, variable_count_, &variable.type};
    const std::vector<Value> indexes = cell_indexes(variable, offset);
    std::size_t stride = variable.cell_count;
    for (std::size_t axis = 0; axis < indexes.size(); ++axis) {
      const Type& index = variable.indexes[axis];
      stride /= index.range.size();
      if (index.kind == TypeKind::unit && indexes[axis] > 0)
        free.units.push_back({{index.unit, indexes[axis]}, stride});
    }
    free_cells_.push_back(std::move(free));
  }
  // The count limits which unit it can hold, even if the play never counts.
  if (variable.type.kind == TypeKind::unit) unit_types_.push_back(variable.type.unit);
  ++variable_count_;
}

std::size_t SetupSpace::unit_total(const Cells& cells) const {
  Value total = 0;
  for (const typed::UnitType& type : book_.unit_types) total += cells[type.count_cell];
  return static_cast<std::size_t>(total);
}

bool SetupSpace::exists(const Cells& cells, const FreeCell& free) const {
  for (const UnitIndex& index : free.units) {
    if (index.unit.number > count(cells, index.unit.type)) return false;
  }
  return true;
}

Interval SetupSpace::values(const Cells& cells, const FreeCell& free) const {
  const Type& type = *free.type;
  if (type.kind != TypeKind::unit) return type.range;
  return {type.range.lo, std::max(type.range.lo, count(cells, type.unit))};
}

Value SetupSpace::notable(Interval range, Value other, Rng& rng) const {
  if (range.size() <= options::narrow_range) return rng.within(range);
  const auto first = std::lower_bound(landmarks_.begin(), landmarks_.end(), range.lo);
  const auto inside = static_cast<std::uint64_t>(std::upper_bound(first, landmarks_.end(), range.hi) - first);
  switch (rng.below(inside > 0 ? 8 : 5)) {
    case 0: return near(range.lo, range, rng);
    case 1: return near(range.hi, range, rng);
    case 2: return near(other, range, rng);
    case 3: return rng.within(range);
    case 4: return static_cast<Value>(static_cast<std::uint64_t>(range.lo) + rng.any_magnitude(range.size()));
    default: return near(first[static_cast<std::ptrdiff_t>(rng.below(inside))], range, rng);
  }
}

Value SetupSpace::deal_value(const Mix& mix, Interval range, Value previous, Rng& rng) const {
  const auto favourite = [&](std::uint64_t which) {
    Rng fixed(mix.seed + which);
    return notable(range, range.lo, fixed);
  };
  switch (mix.shape) {
    case Mix::Shape::few: return favourite(rng.below(static_cast<std::uint64_t>(mix.favourites)));
    case Mix::Shape::lopsided: return rng.one_in(std::uint64_t{2} << mix.favourites) ? rng.within(range) : favourite(0);
    case Mix::Shape::notable: return notable(range, previous, rng);
    default: return rng.within(range);
  }
}

void SetupSpace::deal_counts(const Style& style, Rng& rng, Cells& cells, std::size_t most_units) const {
  const std::size_t least = unit_total(first_);
  std::uint64_t spare = most_units > least ? most_units - least : 0;
  // Starting anywhere keeps the first type from using up the spare units every time.
  const std::size_t start = rng.below(unit_types_.size());
  for (std::size_t i = 0; i < unit_types_.size(); ++i) {
    const typed::UnitType& type = book_.unit_types[unit_types_[(start + i) % unit_types_.size()]];
    const std::uint64_t sizes = std::min(type.count.size() - 1, spare) + 1;
    std::uint64_t extra = 0;
    switch (style.army) {
      case Style::Army::small: extra = rng.below(std::min<std::uint64_t>(sizes, 4)); break;
      case Style::Army::medium: extra = rng.below(std::min<std::uint64_t>(sizes, 12)); break;
      case Style::Army::any: extra = rng.one_in(2) ? rng.any_magnitude(sizes) : rng.below(sizes); break;
      case Style::Army::largest: extra = rng.one_in(8) ? 0 : sizes - 1; break;
    }
    cells[type.count_cell] += static_cast<Value>(extra);
    spare -= extra;
  }
}

void SetupSpace::copy_units(int percentage, Rng& rng, Cells& cells) const {
  for (UnitTypeId type : unit_types_) {
    for (std::size_t unit = 1; unit < static_cast<std::size_t>(count(cells, type)); ++unit) {
      if (!rng.percent(percentage)) continue;
      const std::size_t model = rng.below(unit);
      for (VariableId id : book_.unit_types[type].fields) {
        const typed::Variable& field = book_.variables[id];
        const std::size_t width = field.cell_count / field.indexes.front().range.size();
        std::copy_n(&cells[field.first_cell + model * width], width, &cells[field.first_cell + unit * width]);
      }
    }
  }
}

void SetupSpace::deal(const Style& style, Rng& rng, Cells& cells, std::size_t most_units) const {
  cells = first_;
  deal_counts(style, rng, cells, most_units);
  Value previous = 0;
  for (const FreeCell& free : free_cells_) {
    if (!exists(cells, free)) continue;
    cells[free.cell] = deal_value(style.mixes[free.variable], values(cells, free), previous, rng);
    if (free.type->range.size() > options::narrow_range && (previous == 0 || rng.one_in(2)))
      previous = cells[free.cell];
  }
  if (style.copies > 0) copy_units(style.copies, rng, cells);
}

Cells SetupSpace::with_units(const Cells& cells, UnitTypeId type, const std::vector<Value>& kept) const {
  Cells result = first_;
  for (const typed::UnitType& each : book_.unit_types) result[each.count_cell] = cells[each.count_cell];
  result[book_.unit_types[type].count_cell] = static_cast<Value>(kept.size());
  for (const FreeCell& free : free_cells_) {
    if (!exists(result, free)) continue;
    std::size_t source = free.cell;
    for (const UnitIndex& index : free.units) {
      if (index.unit.type != type) continue;
      const auto number = static_cast<std::size_t>(index.unit.number);
      source = source - number * index.stride + static_cast<std::size_t>(kept[number - 1]) * index.stride;
    }
    Value value = cells[source];
    if (free.type->kind == TypeKind::unit && free.type->unit == type) {
      const auto place = std::find(kept.begin(), kept.end(), value);
      value = place == kept.end() ? first_value(free) : place - kept.begin() + 1;
    }
    result[free.cell] = value;
  }
  return result;
}

Cells SetupSpace::adopt(const Cells& cells) const {
  Cells result = first_;
  for (UnitTypeId type : unit_types_) result[book_.unit_types[type].count_cell] = count(cells, type);
  for (const FreeCell& free : free_cells_) {
    if (exists(result, free)) result[free.cell] = cells[free.cell];
  }
  return result;
}

}  // namespace ruleproof::fuzzing
