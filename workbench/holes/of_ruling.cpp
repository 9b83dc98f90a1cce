// The old ruling is asked on the machine, in the new edition's state. Z3 only says whether a search is worth making.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/smt/equivalence.h"
#include "solver/states/cell_use.h"
#include "workbench/holes/old_hole.h"

namespace ruleproof::holes {
namespace {

using compare::AskedState;
using compare::Asker;
using compare::Correspondence;

// Of a longer range of old values, so many are tried, evenly spaced and with both ends.
constexpr std::uint64_t most_values_tried = 256;

// With its `meanwhile` taken away, a ruling's hole is a fault.
Model without_meanwhile(Model model, RulingId ruling) {
  model.book.rulings[ruling].meanwhile = {};
  return model;
}

class BothRulings {
 public:
  BothRulings(const Correspondence& back, RulingId ruling)
      : back_(back),
        ruling_(ruling),
        old_ruling_(back.rulings[ruling]),
        after_(without_meanwhile(back.from, ruling)),
        before_(without_meanwhile(back.to, old_ruling_)),
        now_(Correspondence(after_, before_)),
        then_(Correspondence(before_, after_)) {}

  // Finds what the old rules read, and says whether the new edition has it all.
  bool comparable() {
    const auto alike = [&](LocalId a, LocalId b) {
      return back_.comparable(after_.book.locals[a].type, before_.book.locals[b].type);
    };
    if (!new_question().ask || !old_question().ask || !std::ranges::equal(params(), old_params(), alike)) return false;
    old_cells_read_ = cells_read(then_.model(), {&old_question().ask, 1});
    const std::vector<VariableId> old_reads = then_.reads(old_question().ask);
    for (const VariableId id : back_.variables.ids()) {
      if (std::ranges::count(old_reads, back_.variables[id]) > 0) reads.push_back(id);
    }
    return reads.size() == old_reads.size();
  }

  std::optional<std::string> news(const AskedState& situation) {
    // An ask inside `old` is about another state than the one in which it is made.
    if (now_.reply(machine(now_, ruling_, situation), ruling_, situation).value != no_value) return std::nullopt;
    AskedState old{old_readings(situation.readings), first_setup(before_.book), situation.arguments};
    std::vector<NewValue> new_values;
    if (!carry(situation, old, new_values)) return std::nullopt;
    Asker::Reply reply;
    const auto is_in_hole = [&] {
      reply = then_.reply(machine(then_, old_ruling_, old), old_ruling_, old);
      return reply.value == no_value && reply.fault != info(Kind::contradiction).name;
    };
    if (holds_for_every_old_value(new_values, is_in_hole)) return std::nullopt;
    const std::string asked = values_text(situation) + now_.call_text(ruling_, situation);
    if (!new_values.empty()) return asked + " used not to be asked";
    return asked + " used to be " + then_.reply_text(old_ruling_, reply, old);
  }

  bool has_new_values() const {
    const auto grew = [&](VariableId id) {
      return !back_.covers(after_.book.variables[id].type, before_.book.variables[back_.variables[id]].type);
    };
    for (std::size_t at = 0; at < params().size(); ++at) {
      if (after_.book.locals[params()[at]].type.unit) continue;
      const Interval old = old_arguments(at);
      if (hull(old, now_.model().graph.stores[new_question().params[at]].range) != old) return true;
    }
    return std::ranges::any_of(reads, grew);
  }

  // Looks for a state in which the new ruling fails and the old does not fail alike.
  smt::EquivalenceAnswer ask_z3(bool at_setup, Control& control) const {
    flow::Graph graph = now_.model().graph;
    const flow::ExprId ask = new_question().ask;
    const flow::ExprId no = graph.exprs.add({.value = 0, .range = {0, 0}});
    const flow::ExprId yes = graph.exprs.add({.value = 1, .range = {1, 1}});
    const flow::ExprId asked = graph.exprs.add({flow::Op::sequence, true, true, true, 0, {ask, no}, {0, 0}});
    const flow::ExprId fails = graph.exprs.add({flow::Op::attempt, true, false, true, 0, {asked, yes}, {0, 1}});
    smt::Equivalence question{.first = {&graph, ask}, .second = {&then_.model().graph, old_question().ask}};
    if (at_setup) question.first.conditions = now_.assumptions(after_.book.plays[0]);
    question.first.conditions.push_back(fails);
    for (const UnitTypeId id : after_.book.unit_types.ids()) {
      const typed::UnitType& units = after_.book.unit_types[id];
      graph.stores[flow::StoreId(after_.book.variables.size() + id.index)].range = units.count;
      if (back_.unit_types[id])
        question.slots.push_back({units.count_cell, before_.book.unit_types[back_.unit_types[id]].count_cell});
    }
    for (const Correspondence::CellPair& pair : back_.cells) {
      const auto& [one, other] = variables_of(pair);
      if (!old_cells_read_[other.first_cell + pair.other_offset]) continue;
      question.slots.push_back(
          link(one.first_cell + pair.offset, other.first_cell + pair.other_offset, one.type, other.type));
    }
    for (std::size_t at = 0; at < params().size(); ++at) {
      const flow::Store& one = graph.stores[new_question().params[at]];
      const flow::Store& other = then_.model().graph.stores[old_question().params[at]];
      question.slots.push_back(link(one.first, other.first, one.type, other.type));
    }
    question.first.readings.assign(after_.book.ambiguities.size(), Scenario::open);
    question.second.readings.assign(before_.book.ambiguities.size(), Scenario::open);
    for (const AmbiguityId id : after_.book.ambiguities.ids()) {
      const AmbiguityId old = back_.ambiguities[id];
      if (!old) continue;
      smt::Link readings = link(id.index, old.index, reading_type(after_, id), reading_type(before_, old));
      // A link would leave out the readings that are new.
      if (back_.covers(reading_type(after_, id), reading_type(before_, old)))
        question.readings.push_back(std::move(readings));
    }
    return smt::Comparer(control).compare(question);
  }

  std::vector<VariableId> reads;

 private:
  const Asker::Question& new_question() const { return now_.question(ruling_); }
  const Asker::Question& old_question() const { return then_.question(old_ruling_); }
  const std::vector<LocalId>& params() const { return after_.book.rulings[ruling_].params; }
  const std::vector<LocalId>& old_params() const { return before_.book.rulings[old_ruling_].params; }

  Interval old_arguments(std::size_t position) const {
    const LocalId param = old_params()[position];
    const Type& type = before_.book.locals[param].type;
    return type.open ? before_.graph.local_ranges[param] : type.range;
  }

  std::pair<const typed::Variable&, const typed::Variable&> variables_of(const Correspondence::CellPair& pair) const {
    return {after_.book.variables[pair.variable], before_.book.variables[back_.variables[pair.variable]]};
  }

  static Type reading_type(const Model& model, AmbiguityId id) {
    const EnumId readings = model.book.ambiguities[id].readings;
    const auto count = static_cast<Value>(model.book.enums[readings].values.size());
    return {.kind = TypeKind::enumeration, .enumeration = readings, .range = {0, count - 1}};
  }

  smt::Link link(std::size_t slot, std::size_t old_slot, const Type& type, const Type& old_type) const {
    if (type.kind != TypeKind::enumeration) return {slot, old_slot};
    std::vector<std::pair<Value, Value>> pairs;
    for (Value value = type.range.lo; value <= type.range.hi; ++value) {
      if (const std::optional<Value> same = back_.value(type, old_type, value)) pairs.emplace_back(value, *same);
    }
    return {slot, old_slot, pairs};
  }

  // A reading that the old edition lacks is held against its default.
  std::vector<Value> old_readings(const std::vector<Value>& readings) const {
    std::vector<Value> old(before_.book.ambiguities.size());
    for (const AmbiguityId id : after_.book.ambiguities.ids()) {
      if (const AmbiguityId same = back_.ambiguities[id])
        old[same.index] =
            back_.value(reading_type(after_, id), reading_type(before_, same), readings[id.index]).value_or(0);
    }
    return old;
  }

  // False if there are more units than the old edition had room for. A hole is no wider for being met in a larger
  // battle.
  bool carry(const AskedState& situation, AskedState& old, std::vector<NewValue>& new_values) const {
    const std::vector<Value>& cells = situation.state.cells;
    for (const UnitTypeId id : after_.book.unit_types.ids()) {
      if (!back_.unit_types[id]) continue;
      const typed::UnitType& units = before_.book.unit_types[back_.unit_types[id]];
      const Value count = cells[after_.book.unit_types[id].count_cell];
      const auto field_is_read = [&](VariableId field) {
        return old_cells_read_[before_.book.variables[field].first_cell];
      };
      if (count > units.capacity &&
          (old_cells_read_[units.count_cell] || std::ranges::any_of(units.fields, field_is_read)))
        return false;
      old.state.cells[units.count_cell] = std::min(count, units.capacity);
    }
    const auto put = [&](Value& place, Value value, const Type& type, const Type& old_type, Interval old_values) {
      const std::optional<Value> same = back_.value(type, old_type, value);
      place = same && old_values.contains(*same) ? *same : old_values.lo;
      if (place != same && !type.unit) new_values.push_back({&place, old_values});
    };
    for (const Correspondence::CellPair& pair : back_.cells) {
      const auto& [one, other] = variables_of(pair);
      const std::size_t old_cell = other.first_cell + pair.other_offset;
      if (!old_cells_read_[old_cell] || !cell_exists(after_.book, one, pair.offset, cells)) continue;
      put(old.state.cells[old_cell], cells[one.first_cell + pair.offset], one.type, other.type, other.type.range);
    }
    for (std::size_t at = 0; at < params().size(); ++at) {
      if (old_arguments(at).size() == 0) return false;
      put(old.arguments[at], situation.arguments[at], after_.book.locals[params()[at]].type,
          before_.book.locals[old_params()[at]].type, old_arguments(at));
    }
    return true;
  }

  // "where depth is 5, ". A run's story leaves out what only the old rules read.
  std::string values_text(const AskedState& situation) const {
    std::vector<std::string> clauses;
    for (const VariableId id : reads) {
      const typed::Variable& variable = after_.book.variables[id];
      if (!variable.indexes.empty() || variable.type.unit) continue;
      clauses.push_back(variable.name + " is " +
                        show_value(after_.book, variable.type, situation.state.cells[variable.first_cell]));
    }
    return clauses.empty() ? "" : fmt::format("where {}, ", listed(clauses));
  }

  Machine& machine(const Asker& asker, RulingId ruling, const AskedState& situation) {
    const std::pair key{&asker == &now_, situation.readings};
    if (!machines_.contains(key)) machines_.emplace(key, asker.machine(ruling, situation.readings));
    return machines_.at(key);
  }

  const Correspondence& back_;
  RulingId ruling_;
  RulingId old_ruling_;
  Model after_;
  Model before_;
  Asker now_;
  Asker then_;
  std::vector<bool> old_cells_read_;
  std::map<std::pair<bool, std::vector<Value>>, Machine> machines_;
};

}  // namespace

bool holds_for_every_old_value(const std::vector<NewValue>& places, const std::function<bool()>& is_in_hole) {
  for (const auto& [place, values] : places) {
    const auto step = static_cast<Value>(values.size() / most_values_tried) + 1;
    for (*place = values.lo; *place < values.hi; *place += std::min(step, values.hi - *place)) {
      if (!is_in_hole()) return false;
    }
  }
  return is_in_hole();
}

std::optional<OldHole> old_hole(const Correspondence& back, RulingId ruling, Control& control) {
  if (!back.rulings[ruling]) return std::nullopt;
  const auto both = std::make_shared<BothRulings>(back, ruling);
  if (!both->comparable()) return std::nullopt;
  OldHole hole{.news = [both](const AskedState& situation) { return both->news(situation); }, .reads = both->reads};
  if (both->ask_z3(false, control).is == smt::EquivalenceAnswer::Is::same) {
    hole.may_be_wider = both->has_new_values();
  } else if (smt::EquivalenceAnswer found = both->ask_z3(true, control);
             found.is == smt::EquivalenceAnswer::Is::different) {
    found.first.slots.resize(back.from.book.cell_count);
    hole.hint = {.state = {std::move(found.first.slots)}};
  }
  return hole;
}

}  // namespace ruleproof::holes
