// A counterpart is found by halving the ranges of the open cells, lower half first. An estimate holds for every value
// in the ranges, so a half in which the assumptions are false holds no set-up, and one in which they are true only
// such.
#include "solver/compare/shared_setups.h"

#include <algorithm>

#include "model/typing/cells.h"
#include "solver/compare/options.h"
#include "solver/states/cell_use.h"
#include "solver/states/symmetry.h"

namespace ruleproof::compare {
namespace {

bool has_marked_cell(const typed::Variable& variable, const std::vector<bool>& cells) {
  const auto first = cells.begin() + static_cast<std::ptrdiff_t>(variable.first_cell);
  return std::any_of(first, first + static_cast<std::ptrdiff_t>(variable.cell_count), [](bool mark) { return mark; });
}

// The number of units matters to whatever is indexed by them or points at one.
std::vector<bool> with_unit_counts(const typed::Book& book, std::vector<bool> cells) {
  for (const typed::Variable& variable : book.variables) {
    if (!has_marked_cell(variable, cells)) continue;
    std::vector<Type> types = variable.indexes;
    types.push_back(variable.type);
    for (const Type& type : types) {
      if (type.unit) cells[book.unit_types[type.unit].count_cell] = true;
    }
  }
  return cells;
}

// Marks the cells of the first book that stand for these of the second; and also those of which the second refuses some
// value, as the one that would be listed might be among those.
void vary_for(const Correspondence& link, const std::vector<bool>& cells, std::vector<bool>& varied) {
  const std::vector<bool> matters = with_unit_counts(link.to.book, cells);
  for (const Correspondence::CellPair& pair : link.cells) {
    const typed::Variable& one = link.from.book.variables[pair.variable];
    const typed::Variable& other = link.to.book.variables[link.variables[pair.variable]];
    const bool refuses = !(one.initial && other.initial) && (other.initial || !link.covers(one.type, other.type));
    if (refuses || matters[other.first_cell + pair.other_offset]) varied[one.first_cell + pair.offset] = true;
  }
  for (const UnitTypeId id : link.unit_types.ids()) {
    if (!link.unit_types[id]) continue;
    const typed::UnitType& one = link.from.book.unit_types[id];
    const typed::UnitType& other = link.to.book.unit_types[link.unit_types[id]];
    if (matters[other.count_cell] || !other.count.contains(one.count.lo)) varied[one.count_cell] = true;
  }
}

}  // namespace

SetupOptions listing_for(const Correspondence& link, flow::EntryId play, const std::vector<bool>& also) {
  const flow::Entry& entry = link.from.graph.entries[play];
  const flow::Entry& other_entry = link.to.graph.entries[link.plays[play]];
  SetupOptions options{.varied = cell_use(link.from, entry).read, .multisets = interchangeable_types(link.from, entry)};
  CellUse there = cell_use(link.to, other_entry);
  for (std::size_t cell = 0; cell < there.read.size(); ++cell)
    there.read[cell] = there.read[cell] || there.assumed[cell] || (!also.empty() && also[cell]);
  vary_for(link, there.read, options.varied);
  const std::vector<bool> interchangeable = interchangeable_types(link.to, other_entry);
  for (const UnitTypeId id : link.unit_types.ids()) {
    if (link.unit_types[id] && !interchangeable[link.unit_types[id].index]) options.multisets[id.index] = false;
  }
  return options;
}

// No assumption can tell one numbering of the units from another.
SetupOptions listing_for_assumptions(const Correspondence& link, flow::EntryId play) {
  SetupOptions options{.varied = cells_read(link.from, link.from.graph.entries[play].assumptions),
                       .multisets = std::vector<bool>(link.from.book.unit_types.size(), true)};
  vary_for(link, cells_read(link.to, link.to.graph.entries[link.plays[play]].assumptions), options.varied);
  return options;
}

bool has_own_start(const Correspondence& link, const std::vector<bool>& cells) {
  std::vector<bool> own = link.added;
  for (std::size_t cell = 0; cell < own.size(); ++cell) own[cell] = own[cell] && cells[cell];
  const typed::Book& book = link.to.book;
  return std::any_of(book.unit_types.begin(), book.unit_types.end(),
                     [&](const typed::UnitType& type) { return own[type.count_cell] && !type.count.single(); }) ||
         std::any_of(book.variables.begin(), book.variables.end(), [&](const typed::Variable& variable) {
           return !variable.initial && has_marked_cell(variable, own);
         });
}

Counterparts::Counterparts(const Correspondence& link, const Scenario& scenario)
    : link_(link), admits_(link.to.graph.entries[scenario.entry].admits), estimator_(link.to, scenario) {
  const typed::Book& book = link.to.book;
  const std::vector<bool> assumed = with_unit_counts(book, cells_read(link.to, {&admits_, 1}));
  for (const typed::UnitType& type : book.unit_types) {
    if (link.added[type.count_cell] && assumed[type.count_cell]) open_.push_back({type.count_cell, type.count});
  }
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      if (link.added[cell] && assumed[cell] && !variable.initial)
        open_.push_back({cell, variable.type.range, &variable});
    }
  }
}

std::optional<Setup> Counterparts::find(const Setup& setup) {
  gave_up_ = false;
  std::optional<Setup> carried = link_.setup(setup);
  if (!carried || open_.empty()) return carried;
  found_ = std::move(*carried);
  for (std::size_t cell = 0; cell < found_.cells.size(); ++cell)
    estimator_.cell(cell) = {found_.cells[cell], found_.cells[cell]};
  for (const OpenCell& open : open_) estimator_.cell(open.cell) = open.range;
  estimates_ = 0;
  if (!search(0)) return std::nullopt;
  gave_up_ = false;
  for (const OpenCell& open : open_) found_.cells[open.cell] = estimator_.cell(open.cell).lo;
  return found_;
}

bool Counterparts::search(std::size_t depth) {
  if (++estimates_ > options::completion_estimates) {
    gave_up_ = true;
    return false;
  }
  const Interval holds = estimator_.estimate(admits_);
  if (holds.single()) return holds.lo == 1;
  const typed::Book& book = link_.to.book;
  for (; depth < open_.size(); ++depth) {
    const auto& [cell, range, variable] = open_[depth];
    const Interval whole = estimator_.cell(cell);
    found_.cells[cell] = whole.lo;
    if (whole.single()) continue;
    if (variable != nullptr && !cell_exists(book, *variable, cell - variable->first_cell, found_.cells)) continue;
    const bool points = variable != nullptr && variable->type.unit;
    const Value last =
        points ? std::min(whole.hi, found_.cells[book.unit_types[variable->type.unit].count_cell]) : whole.hi;
    const Value middle = whole.lo + (last - whole.lo) / 2;
    for (const Interval half : {Interval{whole.lo, middle}, Interval{middle + 1, last}}) {
      estimator_.cell(cell) = half;
      if (half.size() > 0 && search(depth)) return true;
    }
    estimator_.cell(cell) = whole;
    return false;
  }
  // Every cell has its value, so an assumption is too large to work out.
  gave_up_ = true;
  return false;
}

}  // namespace ruleproof::compare
