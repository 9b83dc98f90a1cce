// Why a ruling answered as it did, for `play`.
#pragma once

#include <string>

#include "model/machine/witness.h"
#include "reports/terminal/terminal.h"

namespace ruleproof {

// Each rule's part in the answers that the run was given most recently: by the ruling with this name, or with no name
// by any. Throws InputError for a name that is no ruling.
std::string explain_rulings(const Model& model, const Witness& run, const std::string& name,
                            const TerminalStyle& style);

}  // namespace ruleproof
