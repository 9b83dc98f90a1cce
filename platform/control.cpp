#include "platform/control.h"

#include <pthread.h>

#include <algorithm>
#include <exception>
#include <vector>

#include "platform/memory.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

using Clock = std::chrono::steady_clock;

// The margins that the manual allows past --time and --memory.
constexpr std::chrono::duration<double> time_margin = std::chrono::seconds(1);
constexpr double memory_margin = 0.25;
// A thread fills about a megabyte of new pages in this time, and a reading takes a few microseconds.
constexpr std::chrono::milliseconds between_readings{1};
// Z3's code and two of its contexts take this much, whatever the book, so a lower cap would stop every check.
constexpr std::size_t least_room = std::size_t{64} << 20U;

// Address space only: pages are touched as the recursion deepens.
constexpr std::size_t stack_bytes = std::size_t{256} << 20U;

// Whether this thread has such a stack.
thread_local bool roomy = false;
// Those that only wait for others do not count.
std::atomic<unsigned> threads_at_work = 0;

struct TaskQueue {
  const std::function<void(std::size_t)>& task;
  std::vector<std::exception_ptr> failures;
  std::atomic<std::size_t> next = 0;
  StageContext stage = current_stage();
};

void drain(TaskQueue& queue) {
  for (std::size_t index = queue.next++; index < queue.failures.size(); index = queue.next++) {
    try {
      queue.task(index);
    } catch (...) {
      queue.failures[index] = std::current_exception();
    }
  }
}

void* start_thread(void* queue) {
  roomy = true;
  current_stage() = static_cast<TaskQueue*>(queue)->stage;
  ++threads_at_work;
  drain(*static_cast<TaskQueue*>(queue));
  --threads_at_work;
  return nullptr;
}

// Memory that was freed, but that the allocator has kept, is given back before the cap counts as reached.
void read_gauges(const Control& control, Clock::time_point now) {
  Control::Gauges& gauges = control.gauges;
  if (control.interrupted && now < gauges.interrupted_at.load()) gauges.interrupted_at = now;
  if (gauges.resident_limit == SIZE_MAX || now < gauges.next_reading.load(std::memory_order_relaxed)) return;
  gauges.next_reading = now + between_readings;
  std::size_t resident = resident_bytes();
  if (resident > gauges.resident_limit && !gauges.full) {
    release_free_memory();
    resident = resident_bytes();
    if (resident > gauges.resident_limit) gauges.full = true;
  }
  gauges.resident = resident;
}

}  // namespace

void Control::cap_process_memory() { gauges.resident_limit = std::max(memory_bytes, resident_bytes() + least_room); }

bool Control::stopped() const {
  const Clock::time_point now = Clock::now();
  read_gauges(*this, now);
  return interrupted || gauges.full || (deadline && now >= *deadline);
}

double Control::overrun(std::size_t more_bytes) const {
  const Clock::time_point now = Clock::now();
  read_gauges(*this, now);
  const Clock::time_point stop = std::min(gauges.interrupted_at.load(), deadline.value_or(Clock::time_point::max()));
  const double late = now > stop ? (now - stop) / time_margin : 0;
  const double filled = static_cast<double>(gauges.resident + more_bytes) / static_cast<double>(gauges.resident_limit);
  return std::max(late, (filled - 1) / memory_margin);
}

std::string Control::cut_short() const {
  if (interrupted) return "the work was interrupted";
  if (!gauges.full && deadline && Clock::now() >= *deadline) return "the time limit was reached";
  if (gauges.full || memory_reached) return "the memory limit was reached";
  return solver_timed_out ? "Z3 was stopped by the clock" : "";
}

void run_tasks(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task) {
  TaskQueue queue{task, std::vector<std::exception_ptr>(count)};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  std::vector<pthread_t> threads;
  while (threads.size() + (roomy ? 1 : 0) < std::min<std::size_t>(count, std::max(jobs, 1U))) {
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, start_thread, &queue) != 0) break;
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  if (roomy || threads.empty()) drain(queue);
  threads_at_work -= roomy ? 1 : 0;
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
  threads_at_work += roomy ? 1 : 0;
  for (const std::exception_ptr& failure : queue.failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::optional<std::jthread> help_if_a_job_is_free(unsigned jobs, std::function<void(const std::stop_token&)> help) {
  // The caller is at work, whether or not as a task.
  const unsigned uncounted = roomy ? 0 : 1;
  unsigned busy = threads_at_work;
  if (busy + uncounted >= jobs || !threads_at_work.compare_exchange_strong(busy, busy + 1)) return std::nullopt;
  try {
    return std::jthread([help = std::move(help)](const std::stop_token& stop) {
      help(stop);
      --threads_at_work;
    });
  } catch (const std::system_error&) {
    --threads_at_work;
    return std::nullopt;
  }
}

}  // namespace ruleproof
