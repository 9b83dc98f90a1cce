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
  // These are given if it ended by itself. One that a signal ended has 128 and the signal's number for its status.
  int status = 0;
  std::string output;
  // What it wrote to standard error, or the system's reason why it was not started.
  std::string errors;
};

// The first argument is sought on the PATH. The program is ended if it takes longer or writes more than it may, if a
// signal ends this one, or by a stop point (see stop.h), for which its memory counts as ours.
FilterRun run_filter(std::vector<std::string> arguments, std::string_view input = {},
                     std::chrono::milliseconds limit = std::chrono::milliseconds::max(),
                     std::size_t most_bytes = SIZE_MAX);

}  // namespace ruleproof
