// The language server.
#pragma once

#include <iosfwd>

#include "model/load/load.h"
#include "workbench/check.h"

namespace ruleproof {

// Serves one editor until it says `exit` or the input ends. Gives whether it had asked for a shutdown first.
bool serve_language(std::istream& in, std::ostream& out, const CheckSettings& settings, const LoadOptions& load);

}  // namespace ruleproof
