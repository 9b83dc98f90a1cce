#include "platform/interrupt.h"

#include <ctime>

namespace ruleproof {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<Control*> interruptible = nullptr;
std::atomic<std::int64_t> first_interrupt_ms = 0;

// Wrappers such as `timeout` deliver one interrupt twice, so a second one counts only after a pause.
void on_interrupt(int number) {
  Control* control = interruptible;
  if (control == nullptr) return;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first_ms = 0;
  if (!first_interrupt_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms >= 1000) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  control->interrupted = true;
}

}  // namespace

InterruptScope::InterruptScope(Control& control) {
  interruptible = &control;
  first_interrupt_ms = 0;
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, &before_);
}

InterruptScope::~InterruptScope() {
  sigaction(SIGINT, &before_, nullptr);
  interruptible = nullptr;
}

}  // namespace ruleproof
