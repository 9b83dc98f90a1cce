// Reading a file from disk, and refusing one at a place in its text.
#pragma once

#include <string>

#include "model/source/source.h"

namespace ruleproof::text {

// No more than `most` bytes and one, so that the caller can tell a file that is too long. Throws InputError, naming the
// cause, if the file cannot be read.
std::string read_at_most(const std::string& path, std::size_t most);

[[noreturn]] void refuse_at(SourceFile file, std::size_t offset, std::string message);

}  // namespace ruleproof::text
