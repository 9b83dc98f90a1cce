// Checks the numbering and the references of rule books that have no model.
#pragma once

#include <string>
#include <vector>

#include "model/findings/result.h"
#include "platform/control.h"

namespace ruleproof {

// Throws InputError, for all the files that cannot be read at once.
Result lint_texts(const std::vector<std::string>& paths, const Control& control = {});

}  // namespace ruleproof
