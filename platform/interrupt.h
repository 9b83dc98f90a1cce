// Turns Ctrl-C into a request for a partial result.
#pragma once

#include <csignal>

#include "platform/control.h"

namespace ruleproof {

// While it lives, Ctrl-C sets `control.interrupted`, and another a second or more later ends the program. Only one
// may live at a time.
class InterruptScope {
 public:
  explicit InterruptScope(Control& control);
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

 private:
  struct sigaction before_ {};
};

}  // namespace ruleproof
