// The last step of a command: the terminal report, the report files and the exit status.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/invocation.h"
#include "model/findings/result.h"
#include "model/findings/sweep.h"
#include "reports/text/summary.h"

namespace ruleproof {

// For `check`, `diff` and `lint`. Writes every report that was asked for, and
// weighs the findings against --fail-on and the claims against --strict. No report replaces a file of `result.books`.
Exit publish(const Invocation& call, Result result);
// The same for the result of `work`. If that is stopped, as while a book is loaded, the result is empty and says why.
// If a book does not load, the reports that a host of CI reads say where.
Exit publish(const Invocation& call, const std::function<Result()>& work);
// For `odds`. People are shown `plain`, which is the same in English.
Exit publish(const Invocation& call, const OddsResult& odds, const OddsResult& plain, const Model& model);
Exit publish(const Invocation& call, const OddsSweep& sweep, const Model& model);

// The parts of that. `path` is where the report will go.
Policy policy_of(const Options& options);
Exit exit_status(const Result& result, const Policy& policy, const Control& control);
// A line on why, if that is no finding's level.
std::string reason_for(Exit status, const Result& result, const Policy& policy);
std::string render_report(Format format, const Result& result, const std::string& path, const Policy& policy);
std::vector<std::string> files_of(const Result& result);

struct Report {
  Format format = Format::json;
  std::string text;
  // Why it is partial, if it is. It then replaces no baseline.
  std::string cut_short;
};

// For a command with reports of its own, one for each of `call.options.reports`. Prints `terminal` as it is, unless a
// report goes to standard output. No report replaces one of `inputs`, or a file that the command line names.
void deliver(const Invocation& call, const std::string& terminal, const std::vector<Report>& reports,
             std::vector<std::string> inputs);

// Refuses reports that cannot be written, or that would replace one another or an input; and, without --force, those
// that would replace a document which Ruleproof did not write.
void check_report_paths(const Options& options, std::vector<std::string> inputs);
// The last of those refusals, for one path.
void spare_document(const Options& options, const std::string& path);

}  // namespace ruleproof
