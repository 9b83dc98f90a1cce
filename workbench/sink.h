// How a caller hears of long work while it goes on.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/findings/result.h"

namespace ruleproof {

// Either may be left empty. They are called one at a time, though not on the caller's thread, and listening changes no
// result. To cancel, set the `interrupted` of the work's Control from any thread: a partial result comes back.
struct Sink {
  // A stage begins. The states and runs so far are counted in the Control.
  std::function<void(const std::string& book, std::string_view activity)> progress;
  // Once for each finding, after the stage that found it, with its witness replayed. The result may go on to give it a
  // smaller witness, its readings and its reasons.
  std::function<void(const Finding&)> found;
};

}  // namespace ruleproof
