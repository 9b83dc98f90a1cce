// Gives a declaration another name, everywhere.
#pragma once

#include "workbench/editing/open_book.h"

namespace ruleproof {

// For the name at this point: its uses, and its mentions in examples' scripts, the ids of `accept`s and the blanks of
// `says`. Throws InputError if the book has mistakes, or the new name would give it one or change what a name refers
// to.
std::vector<TextEdit> renaming(const OpenBook& book, Span point, const std::string& name);

// Options that read the book with these edits made.
LoadOptions with_edits(const OpenBook& book, const std::vector<TextEdit>& edits);

}  // namespace ruleproof
