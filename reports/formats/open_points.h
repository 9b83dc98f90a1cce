// The list of `--errata`: a book's open points by rule number, each as a question for a playtester or the author.
#pragma once

#include <string>
#include <string_view>

#include "model/findings/result.h"

namespace ruleproof {

// Markdown, with no code. It leaves out the findings that are known.
std::string render_open_points(const Result& result);

// Whether a text began as such a list and has since been written in, as with the answers. White space does not count.
bool is_answered_list(std::string_view text);

}  // namespace ruleproof
