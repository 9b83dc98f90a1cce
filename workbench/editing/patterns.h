// Blocks to start from, out of the manual's recipes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

struct Recipe {
  // The heading above it, with a number if it is not the first there.
  std::string title;
  std::string code;
};

// The `rules` blocks of a page of Markdown.
std::vector<Recipe> recipes_in(std::string_view page);

}  // namespace ruleproof
