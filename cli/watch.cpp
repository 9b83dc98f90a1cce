// The files are compared by their bytes, a few times a second. That works however an editor saves, and on any disk.
#include "cli/watch.h"

#include <cmath>
#include <ostream>
#include <thread>

#include "cli/progress.h"
#include "platform/stop.h"
#include "reports/text/plain_text.h"
#include "workbench/books.h"
#include "workbench/editing/live_check.h"

namespace ruleproof {
namespace {

constexpr std::chrono::milliseconds between_looks(150);

// By path. One that cannot be read is empty.
std::map<std::string, std::string> watched_files(const Options& options) {
  std::map<std::string, std::string> files;
  LoadOptions load = options.load;
  load.read = [&](const std::string& path) {
    files[path] = "";
    return files[path] = options.load.read(path);
  };
  try {
    for (const std::string& book : find_books(options.inputs, load)) files_of_book(book, load);
  } catch (const InputError& error) {
    files[""] = error.what();
  }
  return files;
}

void run_once(const Invocation& call, Exit (*command)(const Invocation&), Control& control) {
  control.jobs = call.control.jobs;
  control.cache = call.control.cache;
  control.memory_bytes = call.control.memory_bytes;
  if (call.options.seconds)
    control.deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(std::llround(*call.options.seconds * 1000));
  if (call.console.out_terminal) call.console.out << "\033[H\033[2J" << std::flush;
  try {
    Progress progress(call.console, control);
    command({call.options, call.console, control, &progress, call.baseline});
  } catch (const InputError& error) {
    const TerminalStyle style{.colour = uses_colour(call.options.colour, call.console.err_terminal),
                              .width = call.console.width};
    for (const Diagnostic& mistake : error.diagnostics()) call.console.err << render_diagnostic(mistake, style);
  }
  if (!control.interrupted) call.console.err << "Waiting for the next save. Ctrl-C ends this.\n" << std::flush;
}

}  // namespace

Exit watch(const Invocation& call, Exit (*command)(const Invocation&)) {
  stop_progress(call);
  Background runner(
      [&](const std::string& why) { call.console.err << "ruleproof: internal error: " << printable(why) << '\n'; });
  // The caps are for each run, and not for the watching.
  run_stage(call.control, Stage::closing, [&] {
    std::map<std::string, std::string> checked;
    for (auto seen = watched_files(call.options); !call.control.interrupted;
         std::this_thread::sleep_for(between_looks)) {
      // A file that has just changed may be half written.
      const auto before = std::exchange(seen, watched_files(call.options));
      if (seen != before || seen == checked) continue;
      checked = seen;
      runner.start([&](Control& control) { run_once(call, command, control); });
    }
  });
  return Exit::clean;
}

}  // namespace ruleproof
