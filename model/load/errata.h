// Errata: `replace` and `withdraw`.
//
// They work on the text, so they need not know any kind of declaration. What is struck out is blanked in its file's
// code, as are the errata's own words, and the book is parsed again. So all that reads a book's code later, such as a
// baseline or `diff`, sees the book as amended. An inline phase or step that is replaced leaves an empty one behind,
// and the new one is then moved there, among the locals of that place.
#pragma once

#include <map>
#include <vector>

#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"

namespace ruleproof {

// By file: each of its includes, and the file that it names.
using Includes = std::map<FileId, std::vector<std::pair<Span, FileId>>>;

// The includes must hold no cycle. A book without errata is left as it is.
void apply_errata(const Includes& includes, Sources& sources, syntax::Tree& tree, Mistakes& mistakes);

}  // namespace ruleproof
