// Checks the numbering, the references and the wording of rule books that have no model.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "platform/control.h"

namespace ruleproof {

// Throws InputError, for all the files that cannot be read at once.
Result lint_texts(const std::vector<std::string>& paths, const Control& control = {}, bool no_questions = false);

}  // namespace ruleproof
