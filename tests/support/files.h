// Makes a test case of each file in some folders.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <vector>

namespace ruleproof {

// The paths, sorted, of the files that stand directly in the folders and have one of the endings.
inline std::vector<std::string> files_in(const std::vector<std::string>& folders,
                                         const std::vector<std::string>& endings) {
  std::vector<std::string> paths;
  for (const std::string& folder : folders) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      if (std::count(endings.begin(), endings.end(), entry.path().extension()) > 0)
        paths.push_back(entry.path().lexically_normal());
    }
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

inline std::string file_case_name(const testing::TestParamInfo<std::string>& test) {
  std::string name = test.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return name;
}

}  // namespace ruleproof
