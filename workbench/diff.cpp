#include "workbench/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/evidence/in_english.h"
#include "platform/git_snapshot.h"
#include "platform/paths.h"
#include "platform/stop.h"
#include "solver/compare/editions.h"
#include "workbench/editions/notes.h"
#include "workbench/edits.h"
#include "workbench/holes/wider_holes.h"
#include "workbench/known.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

bool same_text(const Model& a, const Model& b) {
  return std::ranges::equal(a.sources.files, b.sources.files, {}, &SourceFile::text, &SourceFile::text);
}

// The holes of the new edition that fail nothing only because the old one has their ids.
std::vector<Finding> taken_for_old(const std::vector<Finding>& findings, const Result& compared) {
  std::vector<Finding> holes;
  for (const Finding& finding : findings) {
    stop_point_before_growing(holes);
    if (finding.kind == Kind::gap && !finding.known &&
        std::ranges::count(compared.findings, finding.id, &Finding::id) == 0)
      holes.push_back(finding);
  }
  return holes;
}

void add_wider_holes(Result wider, const Result& checked, Result& result) {
  for (const Finding& hole : wider.findings) {
    std::ranges::copy_if(checked.claims, std::back_inserter(wider.claims),
                         [&](const Claim& claim) { return claim.kind == hole.kind && claim.subject == hole.subject; });
  }
  result.findings.insert(result.findings.begin(), wider.findings.begin(), wider.findings.end());
  for (const Claim& claim : wider.claims) {
    if (std::ranges::count(result.claims, claim.id, &Claim::id) == 0) result.claims.push_back(claim);
  }
  append(result.notices, std::move(wider.notices));
}

}  // namespace

std::function<std::string(const std::string&)> reader_at(const std::string& revision, const std::string& book) {
  const git::Repository repository(real_path(book).parent_path());
  return [revision, snapshot = git::Snapshot(repository, repository.commit(revision))](const std::string& path) {
    const std::optional<std::string> within = snapshot.repository().path_from_root(path);
    if (!within)
      throw InputError(fmt::format("this file is outside the git repository, so `{}` does not have it", revision),
                       path);
    std::optional<std::string> bytes = snapshot.read(*within);
    // It may be reached through a link that git does not keep.
    if (!bytes) bytes = snapshot.read(snapshot.repository().path_from_root(real_path(path)).value_or(""));
    if (!bytes) throw InputError(fmt::format("the revision `{}` does not have this file", revision), path);
    require_text_size(path, bytes->size());
    return std::move(*bytes);
  };
}

LoadedBook load_earlier(const std::string& path, LoadOptions options, const std::string& revision) {
  options.spare_defines = true;
  options.may_be_empty = !revision.empty();
  if (!revision.empty()) options.read = reader_at(revision, path);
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
                  const Sink& sink, const Baseline* baseline) {
  const Sink progress_only{sink.progress};
  const Selection selection = settings.selection;
  const Selection earlier = earlier_selection(before.model, after.model, selection);
  const Result checked = check_book(after.model, settings, control, progress_only);
  const Edition now{after.model, after.options, checked};
  const std::string now_partial = control.cut_short();
  settings.selection = earlier;
  settings.for_page = false;
  const bool is_edited = !same_text(before.model, after.model);
  Result checked_before;
  const Edition then{before.model, before.options, is_edited ? checked_before : checked};
  if (is_edited && (selection.plays.empty() || !settings.selection.plays.empty())) {
    CheckSettings unexplained = settings;
    unexplained.reasons_for_unreached = false;
    checked_before = check_book(before.model, unexplained, control, progress_only);
  }
  announce(after.model, "comparing the editions", control, sink);
  const std::uint64_t states = settings.states.value_or(budgets_for(settings.effort).diff_states);
  Result result{.command = "diff", .books = now.checked.books, .notices = now.checked.notices};
  run_stage(control, Stage::reporting, [&] {
    run_tasks(1, 1, [&](std::size_t) { result = compare_editions(then, now, selection, states, control); });
    settings.selection = selection;
    Result wider =
        wider_holes(before.model, after.model, taken_for_old(now.checked.findings, result), settings, control);
    // A baseline that has only ids cannot vouch for a hole that this very edit has widened.
    if (baseline != nullptr && baseline->code_of(result.books.front().path) != nullptr)
      add_wider_holes(std::exchange(wider, {}), now.checked, result);
    if (baseline != nullptr) apply_baseline(*baseline, {&after.model, 1}, after.options, settings, control, result);
    add_wider_holes(std::move(wider), now.checked, result);
    announce(after.model, "undoing the edits in turn", control, sink);
    blame_edits(before.model, after, settings, control, result);
  });
  if (is_edited) {
    settings.selection = selection;
    run_stage(control, Stage::reporting, [&] {
      run_tasks(1, 1, [&](std::size_t) {
        append(result.findings, editions::lost_promises(then, now, settings, control));
        append(result.findings, editions::changed_numbers(before.model, after.model));
      });
    });
  }
  result.earlier_files.assign(before.model.sources.files.begin(), before.model.sources.files.end());
  put_in_english(after.model, result.findings, control);
  result.cut_short = cap_reached(control);
  if (const std::string cause = control.cut_short(); !cause.empty() && cause != now_partial)
    result.notices.push_back("The comparison is partial: " + cause + ".");
  if (sink.found) std::for_each(result.findings.begin(), result.findings.end(), sink.found);
  return result;
}

}  // namespace ruleproof
