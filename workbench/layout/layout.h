// Lays the blocks of a file out in the one way.
#pragma once

#include <string>
#include <vector>

#include "workbench/layout/text_map.h"

namespace ruleproof {

// An edit for each block that is laid out otherwise; none for Markdown with no block. The file is only parsed, so it
// may be one chapter of a book. Throws InputError for a syntax error.
std::vector<TextEdit> layout_edits(const std::string& path, const std::string& text);

// The same for a file's bytes, which keep their encoding, their line ends and all their prose.
std::string laid_out(const std::string& path, const std::string& bytes);

}  // namespace ruleproof
