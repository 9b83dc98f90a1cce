// The signals that ask the program to end: Ctrl-C asks for a partial result, and none leaves anything behind.
#pragma once

#include <array>
#include <csignal>

#include "platform/control.h"

namespace ruleproof {

// What shells give for a program that Ctrl-C ended.
inline constexpr int interrupted_status = 128 + SIGINT;

// While it lives, Ctrl-C cancels `control`, and another a second or more later ends the program; with no control, the
// first one does. SIGTERM and SIGHUP end it too, as soon as no `EndingHeld` lives. Only one may live at a time.
class InterruptScope {
 public:
  explicit InterruptScope(Control* control);
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, signals.size()> before_{};
};

// Lives as long as a temporary file or a child process does. A signal that ends the program waits for the last to go.
class EndingHeld {
 public:
  EndingHeld();
  EndingHeld(const EndingHeld&) = delete;
  EndingHeld& operator=(const EndingHeld&) = delete;
  ~EndingHeld();

  // Whether a signal is waiting, so that the holder should clear up now.
  static bool awaited();
};

}  // namespace ruleproof
