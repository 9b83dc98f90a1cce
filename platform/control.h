// The caps on a command's work, its progress, and the threads that do it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace ruleproof {

// Shared by all tasks of a command. Budgets counted in work are not here: they belong to a task.
struct Control {
  unsigned jobs = 1;
  // For the whole process. A search sizes itself by `task_memory`, which does not depend on `jobs`.
  std::size_t memory_bytes = std::size_t{2048} << 20U;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  // Set by Ctrl-C.
  std::atomic<bool> interrupted = false;
  // Set by a search that ran out of memory, so that the report can say so.
  std::atomic<bool> memory_reached = false;
  // Work done so far, for the progress line alone. Add to them in batches.
  std::atomic<std::uint64_t> states = 0;
  std::atomic<std::uint64_t> runs = 0;
  // Must point to a string literal.
  std::atomic<const char*> activity = "";

  // True once the time is up or the user has interrupted. Cheap enough to ask every few thousand steps.
  bool stopped() const;
  // What one search may hold. No more than `heavy_jobs` searches that use it run at once.
  std::size_t task_memory() const { return memory_bytes / 5 * 2; }
  unsigned heavy_jobs() const { return jobs < 2 ? 1 : 2; }
  // Which cap cut the work short, in words, or nothing.
  std::string cut_short() const;
};

// Runs task(0) … task(count - 1) on up to `jobs` threads whose stacks hold the deepest book allowed. If tasks throw,
// the exception of the lowest-numbered one is rethrown once all have ended.
void run_tasks(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

}  // namespace ruleproof
