// Writes files so that a full disk or Ctrl-C leaves the old one whole. Each function throws InputError, naming the
// cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

// A device, a pipe or an open descriptor is written to, not replaced.
bool is_stream(const std::string& path);
// Refuses a path that cannot be written, or that is one of `inputs` under any name.
void check_output_path(const std::string& path, const std::vector<std::string>& inputs);
// Makes that check, writes under a temporary name, and renames.
void replace_file(const std::string& path, std::string_view text, const std::vector<std::string>& inputs = {});
// The same, but refuses a path at which anything exists.
void create_file(const std::string& path, std::string_view text);

}  // namespace ruleproof
