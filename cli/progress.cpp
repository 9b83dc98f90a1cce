#include "cli/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "model/base/words.h"
#include "reports/text/plain_text.h"

namespace ruleproof {

std::string progress_line(const Control& control, std::chrono::seconds elapsed) {
  const std::string_view activity = control.interrupted ? "stopping" : control.activity.load();
  std::string line = fmt::format("{} s: {}", elapsed.count(), activity.empty() ? "working" : activity);
  if (control.states > 0) line += ", " + counted(control.states, "state");
  if (const std::uint64_t planned = control.runs_planned; planned > 0) {
    constexpr std::uint64_t cells = 20;
    const std::uint64_t filled = std::min(cells, control.runs * cells / planned);
    line += fmt::format(" [{:#<{}}{: <{}}]", "", filled, "", cells - filled);
  }
  if (control.runs > 0) line += ", " + counted(control.runs, "run");
  return line + (control.interrupted ? " (Ctrl-C again quits with no result)" : " (Ctrl-C stops early)");
}

Progress::Progress(Console& console, const Control& control) {
  if (console.err_terminal) thread_ = std::thread([this, &console, &control] { show_until_stopped(console, control); });
}

void Progress::stop() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Progress::show_until_stopped(Console& console, const Control& control) {
  constexpr std::string_view clear_line = "\r\033[K";
  const auto start = std::chrono::steady_clock::now();
  bool shown = false;
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, std::chrono::milliseconds(shown ? 200 : 500), [&] { return stopped_; })) {
    const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
    console.err << clear_line << clipped(progress_line(control, elapsed), console.width - 1) << std::flush;
    shown = true;
  }
  if (shown) console.err << clear_line << std::flush;
}

}  // namespace ruleproof
