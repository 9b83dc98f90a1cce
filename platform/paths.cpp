#include "platform/paths.h"

namespace ruleproof {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : resolved;
}

fs::path repository_root(const std::string& file) {
  std::error_code error;
  for (fs::path folder = real_path(file); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / ".git", error)) return folder;
  }
  return {};
}

std::string repository_path(const std::string& file) {
  const fs::path root = repository_root(file);
  return root.empty() ? "" : real_path(file).lexically_relative(root).string();
}

std::string path_for_hosts(const std::string& file) {
  const std::string from_root = repository_path(file);
  return from_root.empty() ? file : from_root;
}

}  // namespace ruleproof
