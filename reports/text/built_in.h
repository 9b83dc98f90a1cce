// The files that the build puts into the program: the parts of the HTML page, and the books of `explain`.
#pragma once

#include <span>
#include <string_view>

namespace ruleproof {

struct BuiltInFile {
  std::string_view path;
  std::string_view text;
  // In hexadecimal.
  std::string_view sha256;
};

// By their paths from reports/, in order. Defined in the source file that ci/built_in.cmake writes.
std::span<const BuiltInFile> built_in_files();

}  // namespace ruleproof
