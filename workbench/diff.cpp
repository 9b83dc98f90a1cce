#include "workbench/diff.h"

#include <algorithm>

#include "platform/revision.h"
#include "platform/stop.h"
#include "solver/compare/editions.h"
#include "workbench/editions/notes.h"
#include "workbench/edits.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

bool same_text(const Model& a, const Model& b) {
  return std::equal(a.sources.files.begin(), a.sources.files.end(), b.sources.files.begin(), b.sources.files.end(),
                    [](const SourceFile& one, const SourceFile& other) { return one.text == other.text; });
}

}  // namespace

LoadedBook load_earlier(const std::string& path, LoadOptions options, const std::string& revision) {
  options.spare_defines = true;
  options.may_be_empty = !revision.empty();
  if (!revision.empty())
    options.read = [at = Revision(revision, path)](const std::string& file) { return at.read(file); };
  try {
    return {load_model(path, options), options};
  } catch (const InputError& error) {
    if (revision.empty()) throw;
    std::vector<Diagnostic> mistakes = error.diagnostics();
    for (Diagnostic& mistake : mistakes) {
      if (mistake.location.line > 0) mistake.message += " (in the edition at `" + revision + "`)";
    }
    throw InputError(std::move(mistakes));
  }
}

Result diff_books(const LoadedBook& before, const LoadedBook& after, CheckSettings settings, Control& control,
                  const Sink& sink) {
  const Sink progress_only{sink.progress};
  const Selection selection = settings.selection;
  const Selection earlier = earlier_selection(before.model, after.model, selection);
  const Edition now{after.model, after.options, check_book(after.model, settings, control, progress_only)};
  const std::string now_partial = control.cut_short();
  settings.selection = earlier;
  settings.for_page = false;
  Edition then{before.model, before.options};
  if (same_text(before.model, after.model)) {
    then.checked = now.checked;
  } else if (selection.plays.empty() || !settings.selection.plays.empty()) {
    CheckSettings unexplained = settings;
    unexplained.reasons_for_unreached = false;
    then.checked = check_book(before.model, unexplained, control, progress_only);
  }
  announce(after.model, "comparing the editions", control, sink);
  const std::uint64_t states = settings.states.value_or(budgets_for(settings.effort).diff_states);
  Result result{.command = "diff", .books = now.checked.books, .notices = now.checked.notices};
  run_stage(control, Stage::reporting, [&] {
    run_tasks(1, 1, [&](std::size_t) { result = compare_editions(then, now, selection, states, control); });
    point_at_edits(result, before.model.sources);
  });
  if (!same_text(before.model, after.model)) {
    settings.selection = selection;
    run_stage(control, Stage::reporting, [&] {
      run_tasks(1, 1, [&](std::size_t) {
        append(result.findings, editions::lost_promises(then, now, settings, control));
        append(result.findings, editions::changed_numbers(before.model, after.model));
      });
    });
  }
  result.cut_short = cap_reached(control);
  if (const std::string cause = control.cut_short(); !cause.empty() && cause != now_partial)
    result.notices.push_back("The comparison is partial: " + cause + ".");
  if (sink.found) std::for_each(result.findings.begin(), result.findings.end(), sink.found);
  return result;
}

}  // namespace ruleproof
