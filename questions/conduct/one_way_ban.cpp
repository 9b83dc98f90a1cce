// A player takes two steps in the order that he likes, and each leaves its marker. The one marker bars the other step,
// but not the other way round, so the right order gets both. The text shows the ban, and a run the way round it.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "questions/asking/trial.h"
#include "questions/conduct/guards.h"

namespace ruleproof::questions {
namespace {

using typed::Op;

struct Marking {
  const Site* site;
  // The item of the `any order` that runs it.
  RoutineId item;
  VariableId marker;
  // Absent for a marker that is on no unit.
  LocalId unit;
};

struct Loophole {
  Marking barring;
  Marking barred;
  ConjectureId never_both;
};

// A marker starts off, and something takes it off again. What stays for good, such as a loss, bars all alike.
std::vector<Marking> markings_in(const Asking& asking, const typed::AnyOrder& order) {
  const Outline& outline = asking.outline;
  const auto takes_off = [&](typed::StmtId id) { return outline.constant_set_by(outline.site(id)) == 0; };
  std::vector<Marking> found;
  for (const typed::StmtId id : order.body) {
    const RoutineId item = outline.site(id).as<typed::Do>()->routine;
    for (const Site* site : outline.run_by(item)) {
      const VariableId marker = outline.written_by(*site);
      if (!marker || outline.constant_set_by(*site) != 1) continue;
      const typed::Variable& variable = asking.book.variables[marker];
      const std::vector<typed::ExprId>& indexes = asking.book.exprs[site->as<typed::Assign>()->target].args;
      const LocalId unit = indexes.size() == 1 ? unit_in(asking.book, indexes[0]) : LocalId();
      if (variable.type.kind == TypeKind::boolean && variable.initial == 0 && (unit || indexes.empty()) &&
          std::ranges::any_of(outline.writers(marker), takes_off))
        found.push_back({site, item, marker, unit});
    }
  }
  return found;
}

bool is_one_way(const Asking& asking, const Marking& barring, const Marking& barred) {
  const auto type_of = [&](LocalId unit) { return unit ? asking.book.locals[unit].type.unit : UnitTypeId(); };
  return barring.item != barred.item && barring.marker != barred.marker &&
         type_of(barring.unit) == type_of(barred.unit) &&
         !admission_at(asking, *barred.site, barring.marker, barred.unit, 1).admitted &&
         !admission_at(asking, *barring.site, barred.marker, barring.unit, 1).consulted;
}

Finding loophole_question(const Asking& asking, const Loophole& loophole) {
  const typed::Book& book = asking.book;
  const std::string barred = qualified_name(book, book.variables[loophole.barred.marker]);
  const std::string& first = book.routines[loophole.barred.item].name;
  Finding question =
      question_at(asking.model, Kind::one_way_ban, barred, "", loophole.barring.site->stmt->span,
                  fmt::format("`{}` bars `{}`, but `{}` does not bar `{}`, so a player who takes `{}` first gets both",
                              qualified_name(book, book.variables[loophole.barring.marker]), first, barred,
                              book.routines[loophole.barring.item].name, first));
  question.related.push_back(
      related_at(asking.model, loophole.barred.site->stmt->span, "is the one that is barred when it comes second"));
  question.notes.emplace_back("If the two should exclude each other, bar this order too.");
  return question;
}

}  // namespace

Pending ask_one_way_ban(const Asking& asking, Conjectures& c) {
  std::vector<Loophole> loopholes;
  for (const Site& site : asking.outline.sites()) {
    // With nobody to choose the order, the check reports that it matters.
    const auto* order = site.as<typed::AnyOrder>();
    if (order == nullptr || !order->binders.list.empty() || !order->chooser.who) continue;
    const std::vector<Marking> markings = markings_in(asking, *order);
    for (const Marking& barring : markings) {
      for (const Marking& barred : markings) {
        stop_point();
        if (!is_one_way(asking, barring, barred)) continue;
        const typed::ExprId marked =
            c.cell(barred.marker, asking.book.exprs[barring.site->as<typed::Assign>()->target].args);
        loopholes.push_back({barring, barred, c.before(barring.site->id, c.test(Op::logical_not, {marked}))});
      }
    }
  }
  return [&asking, loopholes](const Trial& trial) {
    std::vector<Finding> questions;
    std::set<VariableId> asked;
    for (const Loophole& loophole : loopholes) {
      if (trial.broken(loophole.never_both) && asked.insert(loophole.barred.marker).second)
        trial.add_witness(questions.emplace_back(loophole_question(asking, loophole)), loophole.never_both);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
