// The result of `mutate`, for a terminal and as JSON.
#pragma once

#include <string>

#include "model/findings/mutation.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

std::string render_terminal(const MutationResult& result, const TerminalStyle& style);
std::string render_json(const MutationResult& result);

}  // namespace ruleproof
