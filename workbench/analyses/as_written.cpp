// The analyses that take the book as it is written, with no search.
#include "model/prose/lint.h"
#include "properties/examples/examples.h"
#include "workbench/analyses/analysis.h"

namespace ruleproof {

Result read_the_prose(const Checking& check) {
  Result result{.findings = lint_prose(check.model.sources)};
  for (const SourceFile& file : check.model.sources.files) {
    if (!file.notice.empty()) result.notices.push_back(file.notice);
  }
  return result;
}

Result play_the_examples(const Checking& check) { return run_examples(check.model, check.settings.selection); }

}  // namespace ruleproof
