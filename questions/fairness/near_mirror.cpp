// Two declarations with paired names, such as `red_turn` and `blue_turn`, are nearly each other's image.
//
// The names say what to exchange, and the text says how near they are. That they really differ is then shown by the
// check of mirrors, as if one had been declared, so two ways of writing one thing ask nothing.
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/fairness/paired_names.h"
#include "solver/compare/mirrors.h"

namespace ruleproof::questions {

Pending ask_near_mirror(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<Finding> questions;
    std::vector<typed::Mirror> mirrors =
        asking.allowance.solver_steps > 0 ? guess_mirrors(asking, Likeness::near) : std::vector<typed::Mirror>();
    if (mirrors.empty()) return questions;
    // The steps that they run are judged by their own names.
    for (typed::Mirror& mirror : mirrors) {
      for (const RoutineId other : asking.book.routines.ids()) {
        const typed::Mirror::Side side = other;
        if (typed::is_stage(asking.book.routines[other]) && side != mirror.a && side != mirror.b)
          mirror.except.push_back(other);
      }
    }
    Model copy = asking.model;
    copy.book.mirrors = std::move(mirrors);
    std::set<std::string> asked;
    for (Finding& found : check_mirrors(copy, asking.control).findings) {
      if (!asked.insert(found.subject).second) continue;
      found.kind = Kind::near_mirror;
      found.id = "near-mirror:" + found.subject;
      found.notes.front() = "Their names make them a pair, and with the two sides exchanged they are nearly the same.";
      questions.push_back(std::move(found));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
