// Runs another program as a filter, with no shell between.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

struct FilterRun {
  enum class End : std::uint8_t { succeeded, failed, not_started, too_slow, too_long } end = End::not_started;
  // Only if it succeeded.
  std::string output;
};

// The first argument is sought on the PATH. The program is ended if it takes longer or writes more than it may.
FilterRun run_filter(std::vector<std::string> arguments, std::string_view input, std::chrono::milliseconds limit,
                     std::size_t most_bytes = SIZE_MAX);

}  // namespace ruleproof
