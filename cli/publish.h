// The last step of a command: the terminal report, the report files and the exit status.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/invocation.h"
#include "model/findings/result.h"

namespace ruleproof {

// For `check`, `diff` and `lint`. Marks the baseline's findings as known, writes every report that was asked for, and
// weighs the findings against --fail-on and the claims against --strict. No report replaces a file of `result.books`.
Exit publish(const Invocation& call, Result result);
// The same for the result of `work`. If that is stopped, as while a book is loaded, the result is empty and says why.
Exit publish(const Invocation& call, const std::function<Result()>& work);
// For `odds`.
Exit publish(const Invocation& call, const OddsResult& odds, const Model& model);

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

}  // namespace ruleproof
