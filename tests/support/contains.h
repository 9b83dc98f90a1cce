// Assertions on the text that a command or a report gives.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace ruleproof {

inline testing::AssertionResult contains_in_order(const std::string& text, const std::vector<std::string>& parts) {
  std::size_t at = 0;
  for (const std::string& part : parts) {
    at = text.find(part, at);
    if (at == std::string::npos)
      return testing::AssertionFailure() << "`" << part << "` is missing, or out of order, in:\n" << text;
    at += part.size();
  }
  return testing::AssertionSuccess();
}

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

}  // namespace ruleproof
