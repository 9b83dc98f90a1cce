// A step looks for a mark that an earlier one has always taken off, so that the step, or the test, does nothing.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "questions/idle/clearings.h"

namespace ruleproof::questions {
namespace {

// A finding says that the step, or something in it, is dead.
bool is_reported(const Asking& asking, const LateTest& late) {
  const Location test = asking.model.sources.locate(late.test->span);
  return std::ranges::any_of(asking.findings, [&](const Finding& found) {
    const bool on_its_line =
        found.location.file == test.file && found.location.line <= test.line && test.line <= found.location.end_line;
    const bool is_dead = found.kind == Kind::no_effect || found.kind == Kind::dead_option ||
                         found.kind == Kind::dead_rule || found.kind == Kind::unreachable_step;
    return is_dead && (on_its_line || found.subject == asking.book.routines[late.stage].name);
  });
}

Finding lateness_question(const Asking& asking, const LateTest& late) {
  const typed::Book& book = asking.book;
  const typed::Variable& variable = book.variables[late.variable];
  const std::string name = qualified_name(book, variable);
  std::vector<std::string> values;
  for (Value value = 0; can_be(all_of_type(variable.type), value); ++value) {
    if (can_be(late.sought, value)) values.push_back(show_value(book, variable.type, value));
  }
  const typed::Routine& stage = book.routines[late.stage];
  Finding question = question_at(
      asking.model, Kind::cleared_too_soon, name, "", late.idles_stage ? stage.span : late.test->span,
      fmt::format("`{}` is never {} when `{}` tests it{}: `{}` has cleared it, and nothing has set it since", name,
                  listed(values, "or"), stage.name, late.idles_stage ? ", and that step does nothing" : "",
                  book.routines[late.cleared_in].name));
  question.related.push_back(related_at(asking.model, book.stmts[late.clearing].span, "clears it"));
  question.notes.emplace_back("If it should still count there, clear it later. If not, the test can go.");
  question.engine = Engine::flow;
  question.proof = {Fact::by_flow_graph};
  return question;
}

}  // namespace

Pending ask_cleared_too_soon(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    std::vector<Finding> questions;
    std::vector<LateTest> tests = late_tests(asking);
    std::set<VariableId> reported;
    for (const LateTest& late : tests) {
      if (is_reported(asking, late)) reported.insert(late.variable);
    }
    std::erase_if(tests, [&](const LateTest& late) { return reported.contains(late.variable); });
    std::map<VariableId, std::size_t> asked;
    std::set<RoutineId> stages;
    for (const LateTest& late : tests) {
      if (!stages.insert(late.stage).second) continue;
      Finding question = lateness_question(asking, late);
      if (const auto [first, is_new] = asked.emplace(late.variable, questions.size()); is_new) {
        questions.push_back(std::move(question));
      } else {
        questions[first->second].related.push_back({question.location, question.citation, "comes too late as well"});
      }
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
