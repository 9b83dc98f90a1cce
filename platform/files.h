// Reads a file's bytes from disk, within the limit on a book's text.
#pragma once

#include <cstddef>
#include <string>

namespace ruleproof {

// Several times the longest rule books in print. It may rise and never fall.
inline constexpr std::size_t most_text_bytes = std::size_t{16} << 20U;

// Throws InputError, naming the limit, if there is more text than a book may hold.
void require_text_size(const std::string& path, std::size_t bytes);

// No more than `most` bytes and one, so that the caller can tell a file that is too long. Throws InputError, naming the
// cause, if the file cannot be read.
std::string read_at_most(const std::string& path, std::size_t most);
// The same, but refusing a file that is beyond the limit on text.
std::string read_bytes(const std::string& path);

}  // namespace ruleproof
