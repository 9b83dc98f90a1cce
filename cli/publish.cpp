#include "cli/publish.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <ostream>
#include <set>

#include "platform/files.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/stop.h"
#include "reports/formats/formats.h"
#include "reports/formats/open_points.h"
#include "reports/formats/own_report.h"
#include "reports/html/html.h"
#include "reports/text/digest.h"
#include "reports/text/plain_text.h"
#include "reports/text/sweep_figures.h"
#include "workbench/books.h"

namespace ruleproof {
namespace {

bool reports_to_standard_output(const Options& options) {
  return std::any_of(options.reports.begin(), options.reports.end(),
                     [](const auto& entry) { return entry.second == "-"; });
}

// Nothing for a file that is missing or blank, and for a device or a pipe: no text is lost by writing to those.
std::optional<Written> what_is_at(const std::string& path) {
  std::error_code error;
  if (is_stream(path) || !std::filesystem::exists(path, error)) return std::nullopt;
  const std::string opening = read_at_most(path, report_opening_bytes);
  const bool blank = opening.size() < report_opening_bytes && opening.find_first_not_of(" \t\r\n") == std::string::npos;
  return blank ? std::nullopt : std::optional(how_written(opening));
}

// A partial baseline would make the findings that it lacks fail every later check.
void protect_baseline(const Report& report, const std::string& path, const Control& control) {
  const std::string cause = control.interrupted ? control.cut_short() : report.cut_short;
  if (cause.empty()) return;
  const std::optional<Written> there = what_is_at(path);
  if (there == Written::baseline || (there && report.format == Format::baseline))
    throw InputError("this baseline is left as it was, since " + cause + " and the result is partial", path);
}

// Bad usage has no line, and gives no report.
void publish_mistakes(const Invocation& call, const std::vector<Diagnostic>& mistakes) {
  if (mistakes.front().location.line == 0) return;
  const Result result{.command = call.options.command, .mistakes = mistakes};
  std::vector<Report> reports;
  for (const auto& [format, path] : call.options.reports) {
    if (format == Format::sarif || format == Format::junit || format == Format::annotations ||
        format == Format::code_quality)
      reports.push_back({format, render_report(format, result, path, {})});
  }
  deliver(call, "", reports, {mistakes.front().location.file});
}

// The odds of one set-up are a table with one row.
template <class Odds>
Exit publish_odds(const Invocation& call, const Odds& odds, const Odds& plain, const OddsSweep& table,
                  const Model& model) {
  std::vector<Report> reports;
  run_stage(call.control, Stage::closing, [&] {
    for (const auto& [format, path] : call.options.reports) {
      reports.push_back({format,
                         format == Format::html  ? render_html(plain)
                         : format == Format::csv ? render_csv(table)
                                                 : render_json(odds),
                         call.control.cut_short()});
    }
  });
  deliver(call, render_terminal(plain, terminal_style(call)), reports, source_paths(model));
  // The terminal report, which holds the warnings, was not shown.
  if (reports_to_standard_output(call.options)) {
    for (const std::string& warning : sweep_warnings(table))
      call.console.err << "ruleproof: warning: " << printable(warning) << '\n';
  }
  return Exit::clean;
}

}  // namespace

Policy policy_of(const Options& options) { return {options.fail_on, options.strict, options.guard_promises}; }

Exit exit_status(const Result& result, const Policy& policy, const Control& control) {
  const auto fails = [&](const auto& item) { return policy.fails(item); };
  if (!result.mistakes.empty()) return Exit::bad_input;
  if (std::ranges::any_of(result.findings, fails)) return Exit::findings;
  // Work that was stopped may not have come as far as making its claims.
  const bool stopped = policy.strict && !result.cut_short.empty() && control.stopped();
  return stopped || std::ranges::any_of(result.claims, fails) ? Exit::unproved : Exit::clean;
}

std::string reason_for(Exit status, const Result& result, const Policy& policy) {
  if (status == Exit::unproved) return "This fails --strict, since not every claim is proved.\n";
  const auto is_guarded = [&](const Finding& finding) {
    return policy.fails(finding) && finding.level() < policy.fail_on;
  };
  return std::ranges::any_of(result.findings, is_guarded)
             ? "This fails --guard-promises, since less is checked than before.\n"
             : "";
}

std::string render_report(Format format, const Result& result, const std::string& path, const Policy& policy) {
  switch (format) {
    case Format::html: return render_html(result);
    case Format::sarif: return render_sarif(result);
    case Format::junit: return render_junit(result, policy);
    case Format::markdown: return render_markdown(result);
    case Format::annotations: return render_annotations(result);
    case Format::code_quality: return render_code_quality(result);
    case Format::baseline: return render_baseline(result, path);
    case Format::errata: return render_open_points(result);
    case Format::json:
    case Format::csv: break;
  }
  return render_json(result, path);
}

std::vector<std::string> files_of(const Result& result) {
  std::vector<std::string> paths;
  for (const BookView& book : result.books) {
    for (const SourceFile& file : book.files) paths.push_back(file.path);
  }
  return paths;
}

Exit publish(const Invocation& call, Result result) {
  const Policy policy = policy_of(call.options);
  std::vector<Report> reports;
  std::string terminal;
  const auto render_all = [&] {
    reports.clear();
    terminal = render_terminal(result, terminal_style(call));
    for (const auto& [format, path] : call.options.reports)
      reports.push_back({format, render_report(format, result, path, policy), result.cut_short});
  };
  call.control.activity = "writing the reports";
  if (!run_stage(call.control, Stage::reporting, render_all)) {
    abridge(result, call.control.cut_short());
    run_stage(call.control, Stage::closing, render_all);
  }
  const Exit status = exit_status(result, policy, call.control);
  deliver(call, terminal + reason_for(status, result, policy), reports, files_of(result));
  return status;
}

Exit publish(const Invocation& call, const std::function<Result()>& work) {
  Result result{.command = call.options.command};
  bool finished = false;
  try {
    finished = run_stage(call.control, Stage::searching, [&] { result = work(); });
  } catch (const InputError& error) {
    publish_mistakes(call, error.diagnostics());
    throw;
  }
  if (!finished) {
    result.cut_short = call.control.cut_short();
    result.notices.push_back("Nothing was checked: " + result.cut_short + " while the book was being read.");
  }
  return publish(call, std::move(result));
}

Exit publish(const Invocation& call, const OddsResult& odds, const OddsResult& plain, const Model& model) {
  return publish_odds(call, odds, plain, {odds.book, {}, {{{}, odds}}}, model);
}

Exit publish(const Invocation& call, const OddsSweep& sweep, const Model& model) {
  return publish_odds(call, sweep, sweep, sweep, model);
}

void deliver(const Invocation& call, const std::string& terminal, const std::vector<Report>& reports,
             std::vector<std::string> inputs) {
  stop_progress(call);
  if (call.options.watch && call.control.interrupted) return;
  run_stage(call.control, Stage::closing, [&] { check_report_paths(call.options, std::move(inputs)); });
  // Files come first, since a reader that closes the pipe early ends the program. One that fails costs no other.
  const std::string* shown = &terminal;
  std::vector<Diagnostic> failures;
  for (const Report& report : reports) {
    const std::string& path = call.options.reports.at(report.format);
    try {
      if (path == "-") {
        shown = &report.text;
      } else {
        protect_baseline(report, path, call.control);
        replace_file(path, report.text);
      }
    } catch (const InputError& error) {
      failures.push_back(error.diagnostics().front());
    }
  }
  call.console.out << *shown << std::flush;
  if (!failures.empty()) throw InputError(std::move(failures));
}

void check_report_paths(const Options& options, std::vector<std::string> inputs) {
  inputs.insert(inputs.end(), options.inputs.begin(), options.inputs.end());
  if (!options.baseline.empty()) inputs.push_back(options.baseline);
  std::set<std::string> taken;
  for (const auto& [format, path] : options.reports) {
    if (path != "/dev/null" && !taken.insert(path == "-" ? path : real_path(path).string()).second) {
      throw path == "-" ? InputError("only one report can go to standard output")
                        : InputError("two reports would be written to this one file", path);
    }
    if (path == "-") continue;
    check_output_path(path, inputs);
    spare_document(options, path);
  }
}

void spare_document(const Options& options, const std::string& path) {
  const std::optional<Written> there = options.force ? std::nullopt : what_is_at(path);
  if (!there) return;
  // As in `check --markdown a.md b.md` or `lint --html *.html`, where the report's name was forgotten.
  const char* mend = ". Name another file for the report, or add --force";
  if (is_book_file(path))
    throw InputError(fmt::format("this file holds rules, and a report will not overwrite it{}", mend), path);
  if (there == Written::report && is_answered_list(read_at_most(path, most_text_bytes)))
    throw InputError(
        fmt::format("this list of open points has been edited, and a report will not overwrite it{}", mend), path);
  if (there == Written::by_others)
    throw InputError(fmt::format("Ruleproof did not write this file, and a report will not overwrite it{}", mend),
                     path);
}

}  // namespace ruleproof
