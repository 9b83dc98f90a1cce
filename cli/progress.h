// A line on a terminal that shows long work going on.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "cli/invocation.h"

namespace ruleproof {

// Shows nothing for the first half second, nor if standard error is no terminal.
class Progress {
 public:
  Progress(Console& console, const Control& control);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { stop(); }

  // Clears the line for good.
  void stop();

 private:
  void show_until_stopped(Console& console, const Control& control);

  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopped_ = false;
  std::thread thread_;
};

std::string progress_line(const Control& control, std::chrono::seconds elapsed);

}  // namespace ruleproof
