// Most of the steps that do one thing with units leave out those in some state, and a few let them through without a
// word. The conditions are compared by what they admit, however they are written, and a run shows the exception.
#include <fmt/core.h>

#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "questions/asking/supposition.h"
#include "questions/asking/trial.h"
#include "questions/conduct/guards.h"
#include "questions/conduct/statuses.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// A habit is so many steps, and so many for each one that breaks it.
constexpr std::size_t habit_to_exception = 3;

// One place where a step hands a unit to another, or has it roll.
struct Handling {
  const Site* site;
  LocalId unit;
};

// The routine and which of its arguments it is; or, for rolling, no routine and the type of unit.
using Errand = std::pair<RoutineId, std::size_t>;

struct Exception {
  const Site* site;
  bool consulted;
  ConjectureId never;
};

struct Habit {
  RoutineId errand;
  VariableId field;
  Value value;
  // One place in each step that leaves such units out.
  std::map<RoutineId, const Site*> kept_by;
  std::vector<Exception> exceptions;
};

std::map<Errand, std::vector<Handling>> handlings_of(const Asking& asking) {
  const typed::Book& book = asking.book;
  std::map<Errand, std::vector<Handling>> found;
  for (const Site& site : asking.outline.sites()) {
    if (const auto* call = site.as<typed::Do>()) {
      for (std::size_t i = 0; i < call->args.size(); ++i) {
        if (const LocalId unit = unit_in(book, call->args[i])) found[{call->routine, i}].push_back({&site, unit});
      }
    } else if (const auto* roll = site.as<typed::Roll>()) {
      std::vector<LocalId> in_sight = site.locals;
      for (const typed::Binder& binder : roll->binders.list) in_sight = {binder.local};
      std::erase_if(in_sight, [&](LocalId id) { return book.locals[id].type.kind != TypeKind::unit; });
      if (in_sight.size() == 1)
        found[{RoutineId(), book.locals[in_sight[0]].type.unit.index}].push_back({&site, in_sight[0]});
    }
  }
  return found;
}

ConjectureId never_there(Conjectures& c, const Handling& handling, VariableId field, Value value) {
  const ExprId other = c.test(Op::logical_not, {c.is(c.cell(field, {c.local(handling.unit)}), value)});
  const auto* roll = handling.site->as<typed::Roll>();
  if (roll == nullptr) return c.before(handling.site->id, other, Conjectures::Want::rare_witness);
  const ExprId idle = c.test(Op::logical_or, {other, c.is(roll->count, 0)});
  return c.before(handling.site->id, roll->binders.list.empty() ? idle : c.test(Op::all, {idle}, roll->binders));
}

void add_habit(const Asking& asking, Conjectures& c, Habit habit, const std::vector<Handling>& handlings,
               std::vector<Habit>& habits) {
  std::vector<std::pair<Handling, bool>> silent;
  bool is_meant_somewhere = false;
  for (const Handling& handling : handlings) {
    const Admission admission = admission_at(asking, *handling.site, habit.field, handling.unit, habit.value);
    if (!admission.admitted) habit.kept_by.emplace(handling.site->routine, handling.site);
    if (admission.admitted && !admission.named) silent.emplace_back(handling, admission.consulted);
    is_meant_somewhere = is_meant_somewhere || (admission.admitted && admission.named);
  }
  // A step that does not look at the field may only be following on from the one that asks for such units.
  if (is_meant_somewhere) std::erase_if(silent, [](const auto& one) { return !one.second; });
  if (habit.kept_by.size() < habit_to_exception || silent.empty()) return;
  for (const auto& [handling, consulted] : silent)
    habit.exceptions.push_back({handling.site, consulted, never_there(c, handling, habit.field, habit.value)});
  habits.push_back(std::move(habit));
}

// The values that play gives to a field, other than the one that it starts with.
std::set<Value> values_given(const Asking& asking, VariableId field) {
  const typed::Variable& variable = asking.book.variables[field];
  std::set<Value> given;
  if (variable.indexes.size() != 1 || !is_listable(variable.type)) return given;
  for (const typed::StmtId writer : asking.outline.writers(field)) {
    const std::optional<Value> value = asking.outline.constant_set_by(asking.outline.site(writer));
    if (value && value != variable.initial) given.insert(*value);
  }
  return given;
}

Finding habit_question(const Asking& asking, const Habit& habit, const std::vector<Exception>& seen) {
  const typed::Variable& field = asking.book.variables[habit.field];
  const std::string& step = asking.outline.name_around(*seen[0].site);
  const std::string deed =
      habit.errand ? fmt::format("does `{}` with", asking.book.routines[habit.errand].name) : "rolls for";
  Finding question = question_at(
      asking.model, Kind::odd_one_out, step, qualified_name(asking.book, field), seen[0].site->stmt->span,
      fmt::format("`{}` {} a `{}` whose `{}` is {}, whereas {} like it leave such units out", step, deed,
                  asking.book.unit_types[field.owner].name, field.name,
                  show_value(asking.book, field.type, habit.value), counted(habit.kept_by.size(), "other step")));
  question.related.push_back(related_at(asking.model, habit.kept_by.begin()->second->stmt->span, "leaves them out"));
  for (std::size_t i = 1; i < seen.size(); ++i)
    question.related.push_back(related_at(asking.model, seen[i].site->stmt->span, "lets them through too"));
  question.notes.emplace_back("If this step is no exception, give it the same condition.");
  return question;
}

}  // namespace

Pending ask_odd_admission(const Asking& asking, Conjectures& conjectures) {
  const typed::Book& book = asking.book;
  std::vector<Habit> habits;
  for (const auto& [errand, handlings] : handlings_of(asking)) {
    if (handlings.size() <= habit_to_exception) continue;
    for (const VariableId field : book.unit_types[book.locals[handlings[0].unit].type.unit].fields) {
      std::set<Value> values = values_given(asking, field);
      // That those who are gone still roll is a question of its own.
      for (const Value gone : errand.first ? std::vector<Value>() : gone_values(asking, field)) values.erase(gone);
      for (const Value value : values) add_habit(asking, conjectures, {errand.first, field, value}, handlings, habits);
    }
  }
  return [&asking, habits](const Trial& trial) {
    std::vector<Finding> questions;
    std::set<std::pair<VariableId, RoutineId>> asked;
    for (const Habit& habit : habits) {
      std::vector<Exception> seen = habit.exceptions;
      std::erase_if(seen, [&](const Exception& one) { return !trial.broken(one.never); });
      // A condition that looks at the field is nearer to the cause than one that only follows on from it.
      std::ranges::stable_sort(seen, std::greater(), &Exception::consulted);
      std::set<RoutineId> steps;
      for (const Exception& one : seen) steps.insert(one.site->routine);
      if (seen.empty() || habit.kept_by.size() < habit_to_exception * steps.size() ||
          !asked.emplace(habit.field, habit.errand).second)
        continue;
      trial.add_witness(questions.emplace_back(habit_question(asking, habit, seen)), seen[0].never);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
