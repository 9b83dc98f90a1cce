// Reads one file of a book: decodes it, and finds its `rules` blocks and its rule numbers.
#pragma once

#include <string>
#include <string_view>

#include "model/source/source.h"

namespace ruleproof {

// Throws InputError, naming the cause, if the file cannot be read or is beyond the limit on text.
std::string read_bytes(const std::string& path);

// The path's ending says whether the bytes are Markdown or bare rules. Throws InputError for a file of another type, a
// fence that is never closed, or Markdown with no `rules` block.
SourceFile read_book_file(const std::string& path, std::string_view bytes);

}  // namespace ruleproof
