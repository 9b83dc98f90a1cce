// For each way to share a total among the unit types, a depth-first search gives the `any` cells their values in turn.
// Cells that have none yet stand for their whole range, so an assumption that is false on those intervals is false for
// every set-up below.
#include "solver/states/setups.h"

#include "model/flow/estimate.h"
#include "model/typing/cells.h"
#include "solver/states/cell_use.h"
#include "solver/states/options.h"

namespace ruleproof {

class SetupList::Lister {
 public:
  Lister(const Model& model, const Scenario& scenario, const Control& control, SetupOptions options)
      : model_(model),
        control_(control),
        options_(std::move(options)),
        estimator_(model, scenario),
        blank_(first_setup(model.book)),
        assumed_(model.book.cell_count) {
    const flow::Entry& entry = model.graph.entries[scenario.entry];
    if (options_.varied.empty()) options_.varied = cell_use(model, entry).read;
    options_.last.resize(model.book.cell_count);
    options_.multisets.resize(model.book.unit_types.size());
    for (const flow::ExprId& condition : entry.assumptions) {
      assumptions_.push_back({condition, cells_read(model, {&condition, 1})});
      for (std::size_t cell = 0; cell < assumed_.size(); ++cell) {
        if (assumptions_.back().reads[cell]) assumed_[cell] = true;
      }
    }
    find_count_ranges();
  }

  bool next() {
    bool found = started_ && !counts_done_ && search(varied_count_, true);
    while (!found && !gave_up && next_counts()) found = begin_counts() && search(0, false);
    return found;
  }

  Setup setup;
  Value total = 0;
  bool gave_up = false;
  std::uint64_t wasted = 0;

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Condition {
    flow::ExprId expr;
    std::vector<bool> reads;
    // It holds whatever the cells from this position on may be.
    std::size_t holds_from = none;
  };

  // Units are kept in lexicographic order of their cells: a cell may not be below its `neighbour`, the same cell of the
  // unit before, for as long as the two units are `tied` on all earlier cells.
  struct Position {
    std::size_t cell = 0;
    Interval range;
    std::size_t neighbour = none;
    std::size_t earlier = none;
    bool tied = false;
  };

  bool wanted(std::size_t cell) const { return options_.varied[cell] || assumed_[cell]; }

  // The count of a type that nothing looks at stays at its lowest.
  void find_count_ranges() {
    const typed::Book& book = model_.book;
    for (const typed::UnitType& type : book.unit_types) {
      count_ranges_.push_back(wanted(type.count_cell) ? type.count : Interval{type.count.lo, type.count.lo});
    }
    for (const VariableId id : book.variables.ids()) {
      const typed::Variable& variable = book.variables[id];
      bool used = false;
      for (std::size_t offset = 0; offset < variable.cell_count; ++offset) used |= wanted(variable.first_cell + offset);
      if (!used) continue;
      std::vector<Type> types = variable.indexes;
      types.push_back(variable.type);
      for (const Type& type : types) {
        if (type.kind == TypeKind::unit) count_ranges_[type.unit.index] = book.unit_types[type.unit].count;
      }
    }
    counts_.resize(count_ranges_.size());
  }

  // Shares units among the types from `first` on, as late as possible.
  bool share(std::size_t first, Value units) {
    for (std::size_t type = first; type < counts_.size(); ++type) units -= count_ranges_[type].lo;
    if (units < 0) return false;
    for (std::size_t type = counts_.size(); type-- > first;) {
      const Value extra = std::min(units, count_ranges_[type].hi - count_ranges_[type].lo);
      counts_[type] = count_ranges_[type].lo + extra;
      units -= extra;
    }
    return units == 0;
  }

  bool next_counts() {
    if (counts_done_) return false;
    if (std::exchange(started_, true)) {
      Value later = 0;
      for (std::size_t type = counts_.size(); type-- > 0; later += counts_[type]) {
        if (counts_[type] < count_ranges_[type].hi && share(type + 1, later - 1)) {
          ++counts_[type];
          return true;
        }
      }
      ++total;
    } else {
      for (const Interval& range : count_ranges_) total += range.lo;
      total = std::max(total, options_.units.lo);
    }
    counts_done_ = total > options_.units.hi || !share(0, total);
    return !counts_done_;
  }

  bool begin_counts() {
    const typed::Book& book = model_.book;
    setup = blank_;
    for (const UnitTypeId type : book.unit_types.ids()) {
      setup.cells[book.unit_types[type].count_cell] = counts_[type.index];
    }
    for (std::size_t cell = 0; cell < setup.cells.size(); ++cell) {
      estimator_.cell(cell) = {setup.cells[cell], setup.cells[cell]};
    }
    positions_.clear();
    position_of_cell_.assign(setup.cells.size(), none);
    latest_of_unit_.clear();
    add_positions([&](std::size_t cell) { return options_.varied[cell] && !options_.last[cell]; });
    add_positions([&](std::size_t cell) { return options_.varied[cell] && options_.last[cell]; });
    varied_count_ = positions_.size();
    add_positions([&](std::size_t cell) { return !options_.varied[cell] && assumed_[cell]; });
    for (Condition& assumption : assumptions_) assumption.holds_from = none;
    if (may_hold(0)) return true;
    waste(setup.cells.size());
    return false;
  }

  void add_positions(const std::function<bool(std::size_t)>& selected) {
    for (const VariableId id : model_.book.variables.ids()) {
      const typed::Variable& variable = model_.book.variables[id];
      if (variable.initial) continue;
      const flow::Store& store = model_.graph.stores[flow::StoreId(id.index)];
      for (std::size_t offset = 0; offset < store.size; ++offset) {
        if (selected(store.first + offset) && slot_exists(store, offset, counts_))
          add_position(variable, store, offset);
      }
    }
  }

  void add_position(const typed::Variable& variable, const flow::Store& store, std::size_t offset) {
    Position position{store.first + offset, variable.type.range};
    const std::vector<UnitAxis> indexes = unit_indexes(store, offset);
    if (variable.type.kind == TypeKind::unit) {
      position.range.hi = counts_[variable.type.unit.index];
    } else if (indexes.size() == 1 && options_.varied[position.cell] && options_.multisets[indexes[0].type.index] &&
               indexes[0].position > options_.distinguished) {
      position.neighbour = position_of_cell_[position.cell - indexes[0].stride];
      const auto latest = latest_of_unit_.try_emplace({indexes[0].type, indexes[0].position}, none).first;
      position.earlier = std::exchange(latest->second, positions_.size());
    }
    position_of_cell_[position.cell] = positions_.size();
    estimator_.cell(position.cell) = position.range;
    positions_.push_back(position);
  }

  // The first `depth` positions have values. Going back, the last of them is to get a greater one.
  bool search(std::size_t depth, bool back) {
    for (std::size_t index = depth; back && index < positions_.size(); ++index) release(index);
    while (!gave_up && (back ? depth > 0 : depth < positions_.size())) {
      if (back) --depth;
      const Position& position = positions_[depth];
      const bool exhausted = back && setup.cells[position.cell] == position.range.hi;
      back = exhausted || !advance(depth, back ? setup.cells[position.cell] + 1 : lowest(position));
      if (back) {
        release(depth);
      } else {
        ++depth;
      }
    }
    return !back && !gave_up;
  }

  void release(std::size_t depth) { estimator_.cell(positions_[depth].cell) = positions_[depth].range; }

  bool bound_by_neighbour(const Position& position) const {
    return position.neighbour != none && (position.earlier == none || positions_[position.earlier].tied);
  }

  Value lowest(const Position& position) const {
    return bound_by_neighbour(position) ? setup.cells[positions_[position.neighbour].cell] : position.range.lo;
  }

  // Gives the position its least value from `from` on that the assumptions may allow, galloping over the others.
  bool advance(std::size_t depth, Value from) {
    Position& position = positions_[depth];
    for (std::uint64_t width = 1; !gave_up;) {
      width = std::min(width, Interval{from, position.range.hi}.size());
      const Value to = from + static_cast<Value>(width - 1);
      estimator_.cell(position.cell) = {from, to};
      if (!may_hold(depth + 1)) {
        if (to == position.range.hi) return false;
        from = to + 1;
        if (options_.prune) width *= 2;
      } else if (width > 1) {
        width /= 2;
      } else {
        setup.cells[position.cell] = from;
        position.tied = bound_by_neighbour(position) && from == lowest(position);
        return true;
      }
    }
    return false;
  }

  // Asks only the assumptions that the position before `depth` can have changed.
  bool may_hold(std::size_t depth) {
    if (!options_.prune && depth < positions_.size()) return true;
    const std::uint64_t steps_before = estimator_.steps();
    for (Condition& assumption : assumptions_) {
      if (assumption.holds_from < depth) continue;
      assumption.holds_from = none;
      if (options_.prune && depth > 0 && !assumption.reads[positions_[depth - 1].cell]) continue;
      const Interval value = estimator_.estimate(assumption.expr);
      if (value.lo == 1) assumption.holds_from = depth;
      if (value.hi == 0) {
        waste(estimator_.steps() - steps_before + 1);
        return false;
      }
    }
    const std::uint64_t steps = estimator_.steps() - steps_before;
    if (steps > state_options::free_steps) waste(steps - state_options::free_steps);
    return !stopped() && !gave_up;
  }

  void waste(std::uint64_t steps) {
    wasted += steps;
    if (wasted > options_.waste_limit || stopped()) gave_up = true;
  }

  bool stopped() {
    if (estimator_.steps() < next_ask_) return false;
    next_ask_ = estimator_.steps() + state_options::steps_between_asks;
    gave_up = gave_up || control_.stopped();
    return gave_up;
  }

  const Model& model_;
  const Control& control_;
  SetupOptions options_;
  Estimator estimator_;
  Setup blank_;
  std::vector<bool> assumed_;
  std::vector<Condition> assumptions_;
  std::vector<Interval> count_ranges_;
  std::vector<Value> counts_;
  // The varied cells, and then those that only need some values that the assumptions allow.
  std::vector<Position> positions_;
  std::size_t varied_count_ = 0;
  std::vector<std::size_t> position_of_cell_;
  std::map<std::pair<UnitTypeId, std::size_t>, std::size_t> latest_of_unit_;
  std::uint64_t next_ask_ = 0;
  bool started_ = false;
  bool counts_done_ = false;
};

SetupList::SetupList(const Model& model, const Scenario& scenario, const Control& control, SetupOptions options)
    : lister_(std::make_unique<Lister>(model, scenario, control, std::move(options))) {}
SetupList::~SetupList() = default;

bool SetupList::next() { return lister_->next(); }
const Setup& SetupList::setup() const { return lister_->setup; }
std::size_t SetupList::units() const { return static_cast<std::size_t>(lister_->total); }
bool SetupList::gave_up() const { return lister_->gave_up; }
std::uint64_t SetupList::wasted() const { return lister_->wasted; }

}  // namespace ruleproof
