// A handler notes its signal and then counts the holders; a holder that leaves takes itself off the count and then
// looks for a signal. So whichever of the two comes last sees the other, and ends the program.
#include "platform/interrupt.h"

#include <unistd.h>

#include <ctime>

namespace ruleproof {
namespace {

// Wrappers such as `timeout` deliver one interrupt twice, so a second one counts only after this pause.
constexpr std::int64_t least_ms_between_interrupts = 1000;

// A signal handler can reach nothing but globals.
std::atomic<Control*> interruptible = nullptr;
std::atomic<std::int64_t> first_interrupt_ms = 0;
std::atomic<int> ending_signal = 0;
std::atomic<int> holders = 0;

void end_if_free() {
  const int number = ending_signal;
  if (number == 0 || holders > 0) return;
  if (number == SIGINT) _exit(interrupted_status);
  std::signal(number, SIG_DFL);
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, number);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
  std::raise(number);
  // The first process of a container is not ended by a signal.
  _exit(128 + number);
}

bool repeats_an_interrupt() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first_ms = 0;
  return !first_interrupt_ms.compare_exchange_strong(first_ms, now_ms) &&
         now_ms - first_ms >= least_ms_between_interrupts;
}

void on_signal(int number) {
  Control* control = interruptible;
  if (number == SIGINT && control != nullptr && !repeats_an_interrupt()) return control->cancel();
  ending_signal = number;
  end_if_free();
}

}  // namespace

InterruptScope::InterruptScope(Control* control) {
  interruptible = control;
  first_interrupt_ms = 0;
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t at = 0; at < signals.size(); ++at) {
    sigaction(signals[at], nullptr, &before_[at]);
    // As under `nohup`. A script's background jobs ignore SIGINT unasked, and are still meant to answer `kill -INT`.
    if (before_[at].sa_handler != SIG_IGN || signals[at] == SIGINT) sigaction(signals[at], &action, nullptr);
  }
}

InterruptScope::~InterruptScope() {
  for (std::size_t at = 0; at < signals.size(); ++at) sigaction(signals[at], &before_[at], nullptr);
  interruptible = nullptr;
}

EndingHeld::EndingHeld() {
  ++holders;
  // Another thread may have found no holder just now, and be ending the program.
  if (!awaited()) return;
  --holders;
  end_if_free();
  ++holders;
}

EndingHeld::~EndingHeld() {
  --holders;
  end_if_free();
}

bool EndingHeld::awaited() { return ending_signal != 0; }

}  // namespace ruleproof
