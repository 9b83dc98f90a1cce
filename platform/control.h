// The caps on a command's work, its progress, and the threads that do it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>

namespace ruleproof {

class Cache;

// Shared by all tasks of a command. Budgets counted in work are not here: they belong to a task. The caps are set
// before the work starts; the atomic members may be used from any thread at any time.
struct Control {
  unsigned jobs = 1;
  // For the whole process. A search sizes itself by `task_memory`, which does not depend on `jobs`.
  std::size_t memory_bytes = std::size_t{2048} << 20U;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  // Where the engines' answers are kept from one command to the next, if anywhere.
  Cache* cache = nullptr;
  // Set by Ctrl-C or `cancel`.
  std::atomic<bool> interrupted = false;
  // Set by a search that filled its share of the memory, so that the report can say so. The other searches go on.
  std::atomic<bool> memory_reached = false;
  // Scales the time that a query may take in the few procedures of Z3 that count no steps.
  double solver_patience = 1;
  // Set when the clock ended such a query. The other searches go on.
  std::atomic<bool> solver_timed_out = false;
  // Work done so far, for the progress line alone. Add to them in batches.
  std::atomic<std::uint64_t> states = 0;
  std::atomic<std::uint64_t> runs = 0;
  // What `runs` will come to, if that is known.
  std::atomic<std::uint64_t> runs_planned = 0;
  // Must point to a string literal.
  std::atomic<const char*> activity = "";

  // Makes the work return, within a second, with what it has.
  void cancel() { interrupted = true; }
  // From now on all work stops if the process really holds more than `memory_bytes`. This is for a process that does
  // one thing: without it, only the searches' own shares are kept.
  void cap_process_memory();

  // True once the time is up, the process's memory is full or the user has interrupted, and from then on. It costs a
  // look at the clock.
  bool stopped() const;
  // How much of the margin past the caps is used up: 0 within them, and 1 at a second late or a quarter more memory.
  // `more_bytes` counts as held already.
  double overrun(std::size_t more_bytes = 0) const;
  // What one search may hold. No more than `heavy_jobs` searches that use it run at once.
  std::size_t task_memory() const { return memory_bytes / 5 * 2; }
  unsigned heavy_jobs() const { return jobs < 2 ? 1 : 2; }
  // Which cap cut the work short, in words, or nothing.
  std::string cut_short() const;

  // What `stopped` and `overrun` have seen. Only platform/ uses it.
  struct Gauges {
    std::size_t resident_limit = SIZE_MAX;
    std::atomic<std::size_t> resident = 0;
    std::atomic<bool> full = false;
    std::atomic<std::chrono::steady_clock::time_point> next_reading = std::chrono::steady_clock::time_point::min();
    std::atomic<std::chrono::steady_clock::time_point> interrupted_at = std::chrono::steady_clock::time_point::max();
  };
  mutable Gauges gauges;
};

// Runs task(0) … task(count - 1) on up to `jobs` threads whose stacks hold the deepest book allowed, in the caller's
// stage (see stop.h). If tasks throw, the exception of the lowest-numbered one is rethrown once all have ended.
void run_tasks(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

// Starts a thread, but only while fewer than `jobs` of the whole process are at tasks or at such help. It is in no
// stage, has a plain stack, and must not throw.
std::optional<std::jthread> help_if_a_job_is_free(unsigned jobs, std::function<void(const std::stop_token&)> help);

}  // namespace ruleproof
