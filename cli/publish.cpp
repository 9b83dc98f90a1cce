#include "cli/publish.h"

#include <algorithm>
#include <ostream>
#include <set>

#include "platform/output_file.h"
#include "platform/paths.h"
#include "reports/formats/baseline.h"
#include "reports/formats/formats.h"
#include "reports/html/html.h"
#include "reports/text/plain_text.h"
#include "workbench/books.h"

namespace ruleproof {
namespace {

std::string render(Format format, const Result& result, const std::string& path, const Policy& policy) {
  switch (format) {
    case Format::html: return render_html(result);
    case Format::sarif: return render_sarif(result);
    case Format::junit: return render_junit(result, policy);
    case Format::markdown: return render_markdown(result);
    case Format::annotations: return render_annotations(result);
    case Format::baseline: return render_baseline(result, path);
    case Format::json: break;
  }
  return render_json(result, path);
}

bool reports_to_standard_output(const Options& options) {
  return std::any_of(options.reports.begin(), options.reports.end(),
                     [](const auto& entry) { return entry.second == "-"; });
}

}  // namespace

Exit publish(const Invocation& call, Result result) {
  if (call.baseline != nullptr) call.baseline->apply(result);
  const Policy policy{call.options.fail_on, call.options.strict};
  std::vector<Report> reports;
  for (const auto& [format, path] : call.options.reports)
    reports.push_back({format, render(format, result, path, policy)});
  std::vector<std::string> inputs;
  for (const BookView& book : result.books) {
    for (const SourceFile& file : book.files) inputs.push_back(file.path);
  }
  const auto fails = [&](const auto& item) { return policy.fails(item); };
  const Exit status = std::any_of(result.findings.begin(), result.findings.end(), fails) ? Exit::findings
                      : std::any_of(result.claims.begin(), result.claims.end(), fails)   ? Exit::unproved
                                                                                         : Exit::clean;
  const std::string why = status == Exit::unproved ? "This fails --strict, since not every claim is proved.\n" : "";
  deliver(call, render_terminal(result, terminal_style(call)) + why, reports, std::move(inputs));
  return status;
}

Exit publish(const Invocation& call, const OddsResult& odds, const Model& model) {
  std::vector<Report> reports;
  for (const auto& [format, path] : call.options.reports) {
    reports.push_back({format, format == Format::html ? render_html(odds) : render_json(odds)});
  }
  deliver(call, render_terminal(odds, terminal_style(call)), reports, source_paths(model));
  // The terminal report, which holds the warnings, was not shown.
  if (reports_to_standard_output(call.options)) {
    for (const std::string& warning : odds.warnings)
      call.console.err << "ruleproof: warning: " << printable(warning) << '\n';
  }
  return Exit::clean;
}

void deliver(const Invocation& call, const std::string& terminal, const std::vector<Report>& reports,
             std::vector<std::string> inputs) {
  stop_progress(call);
  check_report_paths(call.options, std::move(inputs));
  // Files come first, since a reader that closes the pipe early ends the program. One that fails costs no other.
  const std::string* shown = &terminal;
  std::vector<Diagnostic> failures;
  for (const Report& report : reports) {
    const std::string& path = call.options.reports.at(report.format);
    try {
      if (path == "-") {
        shown = &report.text;
      } else {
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
    // As in `check --markdown a.md b.md`, where the report's name was forgotten.
    if (is_book_file(path)) throw InputError("this file holds rules, and a report will not overwrite it", path);
  }
}

}  // namespace ruleproof
