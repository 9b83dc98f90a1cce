// A marker or a passing status is still there when its phase begins again: nothing takes it off, or what does is passed
// by. What dice or a player's choice take off is meant to stay at times, and a record of the result for good.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/conduct/statuses.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;
using Sites = std::vector<const Site*>;

struct Leftover {
  VariableId variable;
  Value mark;
  RoutineId phase;
  const Site* set;
  // Null if nothing takes it off.
  const Site* clear;
  ConjectureId gone_in_time;
};

class Markers {
 public:
  Markers(const Asking& asking, Conjectures& conjectures)
      : asking_(asking), book_(asking.book), outline_(asking.outline), c_(conjectures) {
    for (const typed::Outcome& outcome : book_.outcomes) records_.merge(outline_.read_by(outcome.value));
    for (const Site& site : outline_.sites()) {
      consulted_.merge(outline_.read_by(site));
      if (site.as<typed::While>()) records_.merge(outline_.read_by(site));
    }
    for (const RoutineId id : book_.routines.ids()) {
      if (typed::is_stage(book_.routines[id]) && outline_.repeats(id)) phases_.emplace_back(id, outline_.run_by(id));
    }
    std::ranges::stable_sort(phases_, {}, [](const auto& phase) { return phase.second.size(); });
  }

  std::optional<Leftover> look_at(VariableId id, Value mark) {
    const typed::Variable& variable = book_.variables[id];
    const typed::Enum* chart = chart_of(book_, variable);
    Sites sets;
    Sites clears;
    for (const typed::StmtId writer : outline_.writers(id)) {
      const std::optional<Value> value = outline_.constant_set_by(outline_.site(writer));
      if (!value) return std::nullopt;
      const auto leads_out = [&](const typed::Edge& edge) { return edge.from == mark && edge.to == *value; };
      if (*value == mark) {
        sets.push_back(&outline_.site(writer));
      } else if (chart == nullptr || std::ranges::any_of(chart->edges, leads_out)) {
        clears.push_back(&outline_.site(writer));
      }
    }
    if (sets.empty() || variable.must_clear_by || !consulted_.contains(id)) return std::nullopt;
    if (clears.empty() && (chart != nullptr || records_.contains(id))) return std::nullopt;
    for (const auto& [phase, run] : phases_) {
      if (!std::ranges::all_of(sets, [&run = run](const Site* set) { return std::ranges::count(run, set) > 0; }) ||
          (!clears.empty() && is_also_set_before(phase, sets)))
        continue;
      const Site* clear = tidying(run, sets, clears);
      if (clear != nullptr && keeps_a_calendar(run, *clear)) return std::nullopt;
      if (clears.empty() ? !is_consulted_in(run, id) : clear == nullptr) continue;
      const ConjectureId gone =
          c_.always(typed::Property::Moment::before, phase, none_holds(id, mark), Conjectures::Want::rare_witness);
      return Leftover{id, mark, phase, sets.front(), clear, gone};
    }
    return std::nullopt;
  }

 private:
  bool is_consulted_in(const Sites& run, VariableId id) const {
    return std::ranges::any_of(run, [&](const Site* site) { return outline_.read_by(*site).contains(id); });
  }

  // Some play that has the phase also comes to one of these statements by another way.
  bool is_also_set_before(RoutineId phase, const Sites& sets) const {
    std::vector<RoutineId> pending;
    for (const Site* set : sets) pending.push_back(set->routine);
    for (std::set<RoutineId> seen{phase}; !pending.empty();) {
      const RoutineId id = pending.back();
      pending.pop_back();
      if (!seen.insert(id).second) continue;
      for (const typed::StmtId call : outline_.callers(id)) pending.push_back(outline_.site(call).routine);
      if (book_.routines[id].kind == typed::Routine::Kind::play &&
          std::ranges::any_of(outline_.run_by(id), [phase](const Site* site) { return site->routine == phase; }))
        return true;
    }
    return false;
  }

  // The step that takes it off is done only in some turns, by a clock that the phase itself does not move.
  bool keeps_a_calendar(const Sites& run, const Site& clear) const {
    const auto stands_still = [&](VariableId id) {
      return !outline_.writers(id).empty() &&
             std::ranges::none_of(run, [&](const Site* site) { return outline_.written_by(*site) == id; });
    };
    return std::ranges::any_of(run, [&](const Site* site) {
      if (!site->as<typed::If>() || site->routine == clear.routine) return false;
      const std::set<VariableId> clocks = outline_.read_by(*site);
      return !clocks.empty() && std::ranges::all_of(clocks, stands_still) &&
             std::ranges::count(outline_.run_by(site->as<typed::If>()->then), &clear) > 0;
    });
  }

  // As far as its own step goes, it always happens.
  bool is_routine(const Site& clear) const {
    const auto by_luck_or_whim = [&](const Site& site) {
      return site.routine == clear.routine && (site.as<typed::Roll>() || site.as<typed::Pick>()) &&
             site.stmt->span.begin < clear.stmt->span.begin && book_.variables[outline_.written_by(clear)].owner;
    };
    return std::ranges::none_of(outline_.sites(), by_luck_or_whim) &&
           std::ranges::all_of(clear.around, [&](typed::StmtId id) {
             return outline_.site(id).routine != clear.routine || outline_.site(id).as<typed::For>();
           });
  }

  // What takes the mark off after the last place that puts it on: a routine tidying, or the like in several branches.
  const Site* tidying(const Sites& run, const Sites& sets, const Sites& clears) const {
    const auto last_set = std::find_first_of(run.rbegin(), run.rend(), sets.begin(), sets.end());
    Sites later;
    std::copy_if(last_set.base(), run.end(), std::back_inserter(later),
                 [&](const Site* site) { return std::ranges::count(clears, site) > 0; });
    const auto routine = std::ranges::find_if(later, [this](const Site* site) { return is_routine(*site); });
    const bool is_status = chart_of(book_, book_.variables[outline_.written_by(*sets[0])]) != nullptr;
    return routine != later.end() ? *routine : later.size() > 1 && !is_status ? later.back() : nullptr;
  }

  // A unit that is out of play may keep its marks.
  ExprId none_holds(VariableId id, Value mark) {
    auto [binders, cell] = c_.each_cell(id);
    ExprId clean = c_.test(Op::logical_not, {c_.is(cell, mark)});
    const UnitTypeId owner = book_.variables[id].owner;
    for (const VariableId field : owner ? book_.unit_types[owner].fields : std::vector<VariableId>()) {
      for (const Value gone : gone_values(asking_, field))
        clean = c_.test(Op::logical_or, {clean, c_.is(c_.cell(field, {c_.local(binders.list[0].local)}), gone)});
    }
    return binders.list.empty() ? clean : c_.test(Op::all, {clean}, std::move(binders));
  }

  const Asking& asking_;
  const typed::Book& book_;
  const Outline& outline_;
  Conjectures& c_;
  std::set<VariableId> consulted_;
  std::set<VariableId> records_;
  // Those that repeat, with all that they run, the innermost first.
  std::vector<std::pair<RoutineId, Sites>> phases_;
};

Finding leftover_question(const Asking& asking, const Leftover& leftover) {
  const typed::Variable& variable = asking.book.variables[leftover.variable];
  const std::string name = qualified_name(asking.book, variable);
  const std::string mark = show_value(asking.book, variable.type, leftover.mark);
  const std::string& phase = asking.book.routines[leftover.phase].name;
  const std::string why = leftover.clear == nullptr ? "and no rule ever ends that"
                                                    : fmt::format("as `{}` does not end that in every case",
                                                                  asking.outline.name_around(*leftover.clear));
  Finding question = question_at(
      asking.model, Kind::never_cleared, name, chart_of(asking.book, variable) != nullptr ? mark : "",
      leftover.set->stmt->span, fmt::format("`{}` can still be {} when `{}` begins again, {}", name, mark, phase, why));
  if (leftover.clear != nullptr)
    question.related.push_back(related_at(asking.model, leftover.clear->stmt->span, "ends it in other cases"));
  question.notes.push_back(fmt::format("If it should last for one `{}` only, end it in every case.", phase));
  return question;
}

}  // namespace

Pending ask_never_cleared(const Asking& asking, Conjectures& conjectures) {
  Markers markers(asking, conjectures);
  std::vector<Leftover> leftovers;
  for (const VariableId id : asking.book.variables.ids()) {
    const typed::Variable& variable = asking.book.variables[id];
    if (!variable.initial || !variable.starts.empty()) continue;
    const typed::Enum* chart = chart_of(asking.book, variable);
    std::vector<Value> marks = chart != nullptr ? statuses_reached(*chart, true) : std::vector<Value>();
    if (variable.type.kind == TypeKind::boolean) marks = {1};
    for (const Value mark : marks) {
      if (mark == *variable.initial || std::ranges::count(gone_values(asking, id), mark) > 0) continue;
      if (const std::optional<Leftover> leftover = markers.look_at(id, mark)) leftovers.push_back(*leftover);
    }
  }
  return [&asking, leftovers](const Trial& trial) {
    std::vector<Finding> questions;
    for (const Leftover& leftover : leftovers) {
      if (trial.broken(leftover.gone_in_time))
        trial.add_witness(questions.emplace_back(leftover_question(asking, leftover)), leftover.gone_in_time);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
