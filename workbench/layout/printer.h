// Sets the pieces of a file in lines.
#pragma once

#include <string>
#include <vector>

#include "workbench/layout/pieces.h"

namespace ruleproof::layout {

// The lines of each block, with no margin.
std::vector<std::vector<std::string>> printed(const Pieces& pieces);

}  // namespace ruleproof::layout
