#include "platform/control.h"

#include <pthread.h>

#include <algorithm>
#include <exception>
#include <vector>

namespace ruleproof {
namespace {

// Address space only: pages are touched as the recursion deepens.
constexpr std::size_t stack_bytes = std::size_t{256} << 20U;

// Whether this thread has such a stack.
thread_local bool roomy = false;

struct TaskQueue {
  const std::function<void(std::size_t)>& task;
  std::vector<std::exception_ptr> failures;
  std::atomic<std::size_t> next = 0;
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
  drain(*static_cast<TaskQueue*>(queue));
  return nullptr;
}

}  // namespace

bool Control::stopped() const {
  return interrupted.load(std::memory_order_relaxed) || (deadline && std::chrono::steady_clock::now() >= *deadline);
}

std::string Control::cut_short() const {
  if (interrupted) return "the work was interrupted";
  if (stopped()) return "the time limit was reached";
  return memory_reached ? "the memory limit was reached" : "";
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
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
  for (const std::exception_ptr& failure : queue.failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace ruleproof
