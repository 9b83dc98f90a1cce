// Turns bytes, as any editor saves them, into composed UTF-8 with "\n" line ends.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof {

// Throws InputError, naming the limit, if there is more text than a book may hold.
void require_text_size(const std::string& path, std::size_t bytes);

// Reads UTF-8, UTF-16 and UTF-32, each with or without a byte-order mark, and Windows-1252. Throws InputError for
// bytes that are no text, saying what they are if that can be told.
std::string decode_text(const std::string& path, std::string_view bytes);

// The ending of a path in lower case, with its dot: ".md".
std::string path_ending(const std::string& path);
bool is_markdown_path(const std::string& path);

}  // namespace ruleproof
