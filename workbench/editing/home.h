// Finds the books that a file is part of.
#pragma once

#include <string>
#include <vector>

#include "model/load/load.h"

namespace ruleproof {

// Whether it loads by itself and has a play.
bool is_playable(const std::string& path, const LoadOptions& load);
// False for a file that cannot be read.
bool holds_rules(const std::string& path, const LoadOptions& load);

// The books that are this file or include it, from its folder and those above it as far as `top`. The first is its
// home, whose findings it shows: the smallest that loads and has a play. So a chapter is checked with its book, and a
// book without its errata. With no such book, the home is the largest.
std::vector<std::string> books_with(const std::string& file, const std::string& top, const LoadOptions& load);

}  // namespace ruleproof
