#include "workbench/lint.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/prose/lint.h"
#include "platform/stop.h"
#include "questions/wording/prose_questions.h"
#include "workbench/results.h"

namespace ruleproof {

Result lint_texts(const std::vector<std::string>& paths, const Control& control, bool no_questions) {
  Result result{.command = "lint"};
  std::vector<Diagnostic> mistakes;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (!seen.insert(path).second) continue;
    try {
      Document document;
      DocumentLint lint;
      Result asked;
      const auto read_and_lint = [&] {
        document = read_document(path);
        lint = lint_document(document);
        if (!no_questions) asked = questions::ask_of_prose(document);
      };
      if (control.stopped() || !run_stage(control, Stage::searching, read_and_lint)) {
        result.cut_short = control.cut_short();
        result.notices.push_back(path + " was not checked: " + result.cut_short + ".");
        continue;
      }
      std::move(lint.findings.begin(), lint.findings.end(), std::back_inserter(result.findings));
      if (!document.file.notice.empty()) result.notices.push_back(document.file.notice);
      // Or a text whose numbers we cannot read would look like one that is in order.
      if (lint.rules == 0) result.notices.push_back(path + " has no rule numbers, so no numbering was checked in it.");
      add_to(result, std::move(asked));
      BookView& book = result.books.emplace_back(BookView{path});
      book.files = {document.origins.empty() ? document.file : document.original};
      if (!document.origins.empty()) book.converted = std::make_shared<const Document>(std::move(document));
    } catch (const InputError& error) {
      mistakes.insert(mistakes.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!mistakes.empty()) throw InputError(std::move(mistakes));
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
    const bool question = finding.level() == Level::question;
    return std::tuple(finding.level() != Level::error, question, question ? finding.kind : Kind());
  });
  return result;
}

}  // namespace ruleproof
