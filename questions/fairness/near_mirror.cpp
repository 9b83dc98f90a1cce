// Two declarations with paired names, such as `red_turn` and `blue_turn`, are nearly each other's image.
//
// The names say what to exchange, and the text says how near they are. That they really differ is then shown by the
// check of mirrors, as if one had been declared, so two ways of writing one thing ask nothing.
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/fairness/paired_names.h"
#include "solver/compare/mirrors.h"

namespace ruleproof::questions {

namespace {

// The steps that the two run are judged by their own names. Those that are given arguments cannot be excepted, or the
// arguments would not be compared, so the ids of what differs inside them are added to `elsewhere`.
void confine(const Asking& asking, typed::Mirror& mirror, std::set<std::string>& elsewhere) {
  std::set<RoutineId> entered;
  for (const typed::Mirror::Side& side : {mirror.a, mirror.b}) {
    const auto* routine = std::get_if<RoutineId>(&side);
    if (routine == nullptr) return;
    entered.insert(*routine);
    typed::walk_statements(asking.book, asking.book.routines[*routine].body, [&](const typed::Stmt& stmt) {
      const auto* call = std::get_if<typed::Do>(&stmt.what);
      if (call == nullptr || call->args.empty() || !typed::is_stage(asking.book.routines[call->routine])) return;
      entered.insert(call->routine);
      elsewhere.insert("asymmetry:" + mirror.name + ":" + asking.book.routines[call->routine].name);
    });
  }
  for (const RoutineId other : asking.book.routines.ids()) {
    if (typed::is_stage(asking.book.routines[other]) && !entered.contains(other)) mirror.except.push_back(other);
  }
}

}  // namespace

Pending ask_near_mirror(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<Finding> questions;
    std::vector<typed::Mirror> mirrors =
        asking.allowance.solver_steps > 0 ? guess_mirrors(asking, Likeness::near) : std::vector<typed::Mirror>();
    if (mirrors.empty()) return questions;
    std::set<std::string> elsewhere;
    for (typed::Mirror& mirror : mirrors) confine(asking, mirror, elsewhere);
    Model copy = asking.model;
    copy.book.mirrors = std::move(mirrors);
    std::set<std::string> asked;
    for (Finding& found : check_mirrors(copy, asking.control).findings) {
      if (elsewhere.contains(found.id) || !asked.insert(found.subject).second) continue;
      found.kind = Kind::near_mirror;
      found.id = "near-mirror:" + found.subject;
      found.notes.front() = "Their names make them a pair, and with the two sides exchanged they are nearly the same.";
      questions.push_back(std::move(found));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
