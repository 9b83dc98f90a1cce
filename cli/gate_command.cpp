#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>

#include "cli/commands.h"
#include "cli/publish.h"
#include "platform/output_file.h"
#include "platform/stop.h"
#include "reports/formats/formats.h"
#include "reports/text/plain_text.h"
#include "workbench/gate/gate.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

// A file's name may have 255 bytes, of which the number, the ending and a temporary name's additions take some.
constexpr std::size_t most_name_bytes = 180;
// GitHub drops a step's summary of over 1 MiB. The rest is room for one more book, and for the verdict.
constexpr std::size_t most_summary_bytes = 700'000;

// The end of the book's path, with `_` for each sign of ASCII.
std::string report_name(std::size_t number, const std::string& book) {
  std::size_t start = book.size() - std::min(book.size(), most_name_bytes);
  while ((static_cast<unsigned char>(book[start]) & 0xC0U) == 0x80U) ++start;
  std::string name = book.substr(start);
  std::ranges::replace_if(
      name, [](unsigned char byte) { return byte < 0x80 && byte != '-' && std::isalnum(byte) == 0; }, '_');
  return fmt::format("{}-{}", number, name);
}

// GitHub ignores SARIF's suppressions, and would open an alert for each.
Result without_known(Result result) {
  std::erase_if(result.findings, [](const Finding& finding) { return finding.known; });
  return result;
}

// What several books have in a file that they share is given once.
Result whole_change(const GateResult& gated) {
  Result all{.command = "gate", .notices = gated.notices};
  for (const GatedBook& book : gated.books) add_to(all, book.result);
  std::set<std::string> seen;
  std::erase_if(all.mistakes,
                [&](const Diagnostic& one) { return !seen.insert(place_text(one.location) + one.message).second; });
  std::erase_if(all.findings, [&](const Finding& one) {
    return !one.known && !seen.insert(place_text(one.location) + one.full_name()).second;
  });
  std::ranges::stable_sort(all.findings, std::greater(), &Finding::level);
  return all;
}

std::string verdict_on(const GateResult& gated, const Result& all, Exit status, const Policy& policy) {
  if (gated.books.empty()) return "No rule book has changed.\n";
  return status == Exit::clean ? "The change passes.\n"
                               : reason_for(status, all, policy) + "The change does not pass.\n";
}

std::string summary_of(const GateResult& gated, const std::string& verdict) {
  std::string text;
  for (const GatedBook& book : gated.books) {
    if (text.size() > most_summary_bytes) {
      text += "There is no room here for the other books. The log has them.\n\n";
      break;
    }
    Result shown = book.result;
    if (!book.remark.empty()) shown.notices.insert(shown.notices.begin(), book.remark);
    if (&book == &gated.books.front()) append(shown.notices, gated.notices);
    text += render_markdown(shown);
  }
  return text + verdict;
}

void write_report_folder(const Options& options, const GateResult& gated, const Result& all, const std::string& verdict,
                         const Policy& policy) {
  const std::filesystem::path folder = options.report_folder;
  for (std::size_t at = 0; at < gated.books.size(); ++at) {
    const Result& result = gated.books[at].result;
    const std::string stem = folder / report_name(at + 1, gated.books[at].path);
    const auto write = [&](Format format, const char* ending, const Result& what) {
      spare_document(options, stem + ending);
      replace_file(stem + ending, render_report(format, what, stem + ending, policy));
    };
    write(Format::sarif, ".sarif", without_known(result));
    write(Format::junit, ".xml", result);
    write(Format::annotations, ".annotations", result);
    if (!result.mistakes.empty()) continue;
    write(Format::json, ".json", result);
    write(Format::html, ".html", result);
  }
  replace_file(folder / "upload/ruleproof.sarif", render_sarif(without_known(all)));
  replace_file(folder / "upload/annotations.txt", render_annotations(all));
  replace_file(folder / "upload/code-quality.json", render_code_quality(all));
  replace_file(folder / "summary.md", summary_of(gated, verdict));
}

Exit publish_change(const Invocation& call, const GateResult& gated) {
  const Options& options = call.options;
  const Policy policy = policy_of(options);
  const Result all = whole_change(gated);
  const Exit status = exit_status(all, policy, call.control);
  const std::string verdict = verdict_on(gated, all, status, policy);
  std::string terminal;
  for (const GatedBook& book : gated.books) {
    terminal += "== " + printable(book.path) + '\n' + (book.remark.empty() ? "" : printable(book.remark) + '\n');
    terminal +=
        book.result.mistakes.empty() ? render_terminal(book.result, terminal_style(call)) : "It does not load.\n";
    terminal += '\n';
  }
  for (const std::string& notice : gated.notices) terminal += printable(notice) + '\n';
  std::vector<Report> reports;
  for (const auto& [format, path] : options.reports)
    reports.push_back({format, render_report(format, format == Format::sarif ? without_known(all) : all, path, policy),
                       all.cut_short});
  if (!options.report_folder.empty()) write_report_folder(options, gated, all, verdict, policy);
  deliver(call, terminal + verdict, reports, files_of(all));
  if (!all.mistakes.empty()) throw InputError(all.mistakes);
  return status;
}

}  // namespace

Exit gate_command(const Invocation& call) {
  const Options& options = call.options;
  if (options.install_hook) {
    if (!options.inputs.empty())
      throw InputError("--install-hook takes no books. To guard only some, name them in the hook");
    const std::string hook = install_hook();
    call.console.err << "The gate now runs before each commit, from " << printable(hook) << ".\n";
    return Exit::clean;
  }
  std::error_code error;
  if (!options.report_folder.empty()) std::filesystem::create_directories(options.report_folder + "/upload", error);
  if (error) throw InputError("cannot make this folder: " + error.message(), options.report_folder);
  for (const char* name :
       {"summary.md", "upload/ruleproof.sarif", "upload/annotations.txt", "upload/code-quality.json"}) {
    if (!options.report_folder.empty()) spare_document(options, options.report_folder + "/" + name);
  }
  CheckSettings settings = check_settings(options);
  settings.for_page |= !options.report_folder.empty();
  const GateResult gated =
      gate_change({options.inputs, options.since, options.staged, call.baseline}, options.load, settings, call.control);
  Exit status = Exit::fault;
  run_stage(call.control, Stage::closing, [&] { status = publish_change(call, gated); });
  return status;
}

}  // namespace ruleproof
