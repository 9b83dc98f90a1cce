// Checks the numbering and the cross-references of prose, with no model of what it says.
#pragma once

#include <vector>

#include "model/findings/result.h"
#include "model/source/document.h"
#include "model/source/source.h"

namespace ruleproof {

// Numbers used twice, references to nothing and skipped numbers, in the order of the text. Code is no prose, so a
// .rules file gives nothing. There are no claims: what counts as a number is judged from its looks, which is no proof.
std::vector<Finding> lint_prose(const SourceFile& file);

// The same for all the files of one book, which is what each finding's `book` names. A reference may lead into any of
// the files, and a number that one of them holds is not skipped in another.
std::vector<Finding> lint_prose(const Sources& sources);

struct DocumentLint {
  std::vector<Finding> findings;
  // How many numbered rules there are.
  std::size_t rules = 0;
};

DocumentLint lint_document(const Document& document);

}  // namespace ruleproof
