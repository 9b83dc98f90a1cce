// Names for a file that do not depend on the working folder.
#pragma once

#include <filesystem>
#include <string>

namespace ruleproof {

// Absolute, with links resolved as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);
// The nearest folder above a file that holds `.git`, or an empty path.
std::filesystem::path repository_root(const std::string& file);
// The path from that folder, or nothing for a file in no repository.
std::string repository_path(const std::string& file);
// As GitHub and GitLab want it: that path if there is one, and else the file's own.
std::string path_for_hosts(const std::string& file);

}  // namespace ruleproof
