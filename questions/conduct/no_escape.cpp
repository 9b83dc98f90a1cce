// A unit has left the fight, and does not come back while the rounds go on, yet it is harmed in a later one. A parting
// shot in the round in which it leaves is usual, so only a step that begins before any unit can leave is watched.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/conduct/statuses.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

struct Mark {
  VariableId field;
  Value value = 0;
  auto operator<=>(const Mark&) const = default;
};

struct Pursuit {
  const Site* leaving;
  Mark left;
  RoutineId stage;
  Mark harm;
  ConjectureId safe;
};

std::optional<Mark> mark_given(const Asking& asking, const Site& site, std::initializer_list<Lot> lots) {
  const VariableId field = asking.outline.written_by(site);
  const std::optional<Value> value = asking.outline.constant_set_by(site);
  if (!field || !value || !asking.book.variables[field].owner) return std::nullopt;
  if (std::ranges::count(lots, lot_of(asking.book, asking.book.variables[field], *value)) == 0) return std::nullopt;
  return Mark{field, *value};
}

bool may_come_back(const Asking& asking, const std::vector<const Site*>& round, VariableId field) {
  const std::optional<Value> start = asking.book.variables[field].initial;
  return std::ranges::any_of(round, [&](const Site* site) {
    const std::optional<Value> value = asking.outline.constant_set_by(*site);
    return asking.outline.written_by(*site) == field && (!start || !value || value == start);
  });
}

// One that was hit in the round in which it left may still have to come off.
ExprId is_spared(Conjectures& c, Mark left, Mark harm, const std::set<Mark>& harms) {
  auto [binders, cell] = c.each_cell(left.field);
  const auto lacks = [&c, unit = binders.list[0].local](Mark mark) {
    return c.test(Op::logical_not, {c.is(c.cell(mark.field, {c.local(unit)}), mark.value)});
  };
  ExprId got_away = c.is(cell, left.value);
  for (const Mark earlier : harms) got_away = c.test(Op::logical_and, {got_away, lacks(earlier)});
  const ExprId spared = c.test(Op::implies, {c.old(got_away), lacks(harm)});
  return c.test(Op::all, {spared}, std::move(binders));
}

// Without dice, a step only clears away those who were hit earlier.
void watch_stage(const Asking& asking, Conjectures& c, Pursuit pursuit, std::vector<Pursuit>& pursuits) {
  const std::vector<const Site*> run = asking.outline.run_by(pursuit.stage);
  const auto first_roll = std::ranges::find_if(run, [](const Site* site) { return site->as<typed::Roll>(); });
  const UnitTypeId type = asking.book.variables[pursuit.left.field].owner;
  std::set<Mark> harms;
  for (auto site = first_roll; site != run.end(); ++site) {
    const std::optional<Mark> harm = mark_given(asking, **site, {Lot::harmed, Lot::lost});
    if (harm && asking.book.variables[harm->field].owner == type) harms.insert(*harm);
  }
  for (const Mark harm : harms) {
    pursuit.harm = harm;
    pursuit.safe = c.always(typed::Property::Moment::after, pursuit.stage, is_spared(c, pursuit.left, harm, harms),
                            Conjectures::Want::rare_witness);
    pursuits.push_back(pursuit);
  }
}

void watch_loop(const Asking& asking, Conjectures& c, const Site& loop, std::vector<Pursuit>& pursuits) {
  const std::vector<const Site*> round = asking.outline.run_by(*typed::blocks_in(*loop.stmt)[0]);
  std::set<Mark> met;
  for (auto leaving = round.begin(); leaving != round.end(); ++leaving) {
    const std::optional<Mark> left = mark_given(asking, **leaving, {Lot::left});
    if (!left || !met.insert(*left).second || may_come_back(asking, round, left->field)) continue;
    for (auto site = round.begin(); site != leaving; ++site) {
      const auto* call = (*site)->as<typed::Do>();
      if (call == nullptr || (*site)->routine != loop.routine) continue;
      const auto runs_it = [call](const Site* later) {
        return later->as<typed::Do>() && later->as<typed::Do>()->routine == call->routine;
      };
      if (typed::is_stage(asking.book.routines[call->routine]) && std::none_of(leaving, round.end(), runs_it))
        watch_stage(asking, c, {*leaving, *left, call->routine}, pursuits);
    }
  }
}

std::string mark_text(const typed::Book& book, Mark mark) {
  const typed::Variable& field = book.variables[mark.field];
  if (field.type.kind != TypeKind::boolean) return "`" + show_value(book, field.type, mark.value) + "`";
  return fmt::format("{}`{}`", mark.value == 1 ? "" : "not ", field.name);
}

}  // namespace

Pending ask_no_escape(const Asking& asking, Conjectures& conjectures) {
  std::vector<Pursuit> pursuits;
  for (const Site& site : asking.outline.sites()) {
    if (site.goes_round()) watch_loop(asking, conjectures, site, pursuits);
  }
  return [&asking, pursuits](const Trial& trial) {
    const typed::Book& book = asking.book;
    std::vector<Finding> questions;
    std::set<Mark> asked;
    for (const Pursuit& pursuit : pursuits) {
      if (!trial.broken(pursuit.safe) || !asked.insert(pursuit.left).second) continue;
      const typed::Variable& field = book.variables[pursuit.left.field];
      Finding& question = questions.emplace_back(
          question_at(asking.model, Kind::no_escape, qualified_name(book, field),
                      field.type.kind == TypeKind::boolean ? "" : show_value(book, field.type, pursuit.left.value),
                      pursuit.leaving->stmt->span,
                      fmt::format("a `{}` that is already {} when `{}` begins can be {} when it ends",
                                  book.unit_types[field.owner].name, mark_text(book, pursuit.left),
                                  book.routines[pursuit.stage].name, mark_text(book, pursuit.harm))));
      question.notes.emplace_back(
          "It does not come back while the rounds go on. If it should be safe once it has left, leave it out of the "
          "targets.");
      trial.add_witness(question, pursuit.safe);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
