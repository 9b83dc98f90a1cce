#include "workbench/lint.h"

#include <algorithm>
#include <set>

#include "model/prose/lint.h"
#include "platform/stop.h"

namespace ruleproof {

Result lint_texts(const std::vector<std::string>& paths, const Control& control) {
  Result result{.command = "lint"};
  std::vector<Diagnostic> mistakes;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (!seen.insert(path).second) continue;
    try {
      Document document;
      DocumentLint lint;
      const auto read_and_lint = [&] {
        document = read_document(path);
        lint = lint_document(document);
      };
      if (control.stopped() || !run_stage(control, Stage::searching, read_and_lint)) {
        result.cut_short = control.cut_short();
        result.notices.push_back(path + " was not checked: " + result.cut_short + ".");
        continue;
      }
      std::move(lint.findings.begin(), lint.findings.end(), std::back_inserter(result.findings));
      if (!document.file.notice.empty()) result.notices.push_back(document.file.notice);
      // Or a text whose numbers we cannot read would look like one that is in order.
      if (lint.rules == 0)
        result.notices.push_back(path + " has no rule numbers, so there was nothing to check in it.");
      result.books.push_back({path, {std::move(document.origins.empty() ? document.file : document.original)}});
    } catch (const InputError& error) {
      mistakes.insert(mistakes.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!mistakes.empty()) throw InputError(std::move(mistakes));
  std::stable_partition(result.findings.begin(), result.findings.end(),
                        [](const Finding& finding) { return finding.level() == Level::error; });
  return result;
}

}  // namespace ruleproof
