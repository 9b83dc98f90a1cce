#include "cli/program.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <ostream>

#include "cli/flags.h"
#include "cli/progress.h"
#include "cli/publish.h"
#include "cli/usage.h"
#include "platform/cache.h"
#include "platform/interrupt.h"
#include "platform/stop.h"
#include "reports/formats/baseline.h"
#include "reports/text/plain_text.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

// A container may allow fewer cores than the machine has.
unsigned usable_cores() {
  cpu_set_t cores;
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
  return std::max(count > 0 ? static_cast<unsigned>(count) : std::thread::hardware_concurrency(), 1U);
}

void set_caps(const Options& options, Control& control) {
  control.jobs = options.jobs.value_or(usable_cores());
  if (options.megabytes) control.memory_bytes = *options.megabytes << 20U;
  control.cap_process_memory();
  if (options.seconds) {
    const std::chrono::duration<double> allowed(*options.seconds);
    control.deadline = std::chrono::steady_clock::now() + std::chrono::duration_cast<std::chrono::nanoseconds>(allowed);
  }
}

// A folder that the user names must work. Their own is used if it can be.
std::unique_ptr<Cache> open_cache(const Command& command, const Options& options, const Console& console) {
  Options unused;
  const auto is_its_flag = [&](const Flag& flag) { return flag.names == "--cache" && flag.belongs_to(command.name); };
  if (options.no_cache || std::ranges::none_of(flags_for(unused), is_its_flag)) return nullptr;
  const std::string& folder = options.cache_folder.empty() ? console.cache_folder : options.cache_folder;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error = {errno, std::generic_category()};
  if (!error) return std::make_unique<Cache>(folder);
  if (options.cache_folder.empty()) return nullptr;
  throw InputError("cannot keep a cache in this folder: " + error.message(), folder);
}

Exit run_command(const Command& command, const Options& options, Console& console, Control& control) {
  set_caps(options, control);
  const InterruptScope interrupts(command.searches ? &control : nullptr);
  // What can be refused is refused before the long work.
  check_report_paths(options, {});
  std::optional<Baseline> baseline;
  if (!options.baseline.empty()) baseline = read_baseline(options.baseline);
  const std::unique_ptr<Cache> cache = open_cache(command, options, console);
  control.cache = cache.get();

  std::optional<Progress> progress;
  if (command.searches) progress.emplace(console, control);
  const Invocation call{options, console, control, progress ? &*progress : nullptr, baseline ? &*baseline : nullptr};
  Exit status = Exit::fault;
  // For the stack, which must hold the deepest book allowed.
  const auto run = [&] { run_tasks(1, 1, [&](std::size_t) { status = command.run(call); }); };
  if (!run_stage(control, command.searches ? Stage::searching : Stage::closing, run))
    throw InputError("there is no result, as " + control.cut_short());
  return status;
}

bool is_help_flag(const std::string& word) { return word == "--help" || word == "-h"; }

// Leaves what the arguments said in `options`, so that a failure can be shown in the colours asked for.
Exit dispatch(const std::vector<std::string>& arguments, Options& options, Console& console, Control& control) {
  if (arguments.empty()) {
    console.err << program_help();
    return Exit::bad_input;
  }
  const std::string& first = arguments.front();
  const std::vector<std::string> rest(arguments.begin() + 1, arguments.end());
  if (first == "--version" || first == "-V") {
    console.out << "ruleproof " << program_version() << '\n';
  } else if (first == "help" || is_help_flag(first)) {
    console.out << (rest.empty() ? program_help() : command_help(command_named(rest.front())));
  } else if (std::any_of(rest.begin(), std::find(rest.begin(), rest.end(), "--"), is_help_flag)) {
    console.out << command_help(command_named(first));
  } else {
    const Command& command = command_named(first);
    options = parse_options(command, rest);
    return run_command(command, options, console, control);
  }
  return Exit::clean;
}

Exit run_and_tell_failures(const std::vector<std::string>& arguments, Console& console, Control& control) {
  Options options;
  try {
    const Exit status = dispatch(arguments, options, console, control);
    if (!console.out.flush()) throw InputError("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    const TerminalStyle style{.colour = uses_colour(options.colour, console.err_terminal), .width = console.width};
    for (const Diagnostic& diagnostic : error.diagnostics()) console.err << render_diagnostic(diagnostic, style);
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    console.err << "ruleproof: the machine ran out of memory. A lower --memory gives a partial result instead.\n";
  } catch (const std::exception& error) {
    console.err << "ruleproof: internal error: " << printable(error.what())
                << "\nThis is a fault of the program, not of your book. Please report it, with the book.\n";
  } catch (...) {
    console.err << "ruleproof: internal error of an unknown kind. Please report it, with the book.\n";
  }
  return Exit::fault;
}

}  // namespace

Exit run_program(const std::vector<std::string>& arguments, Console& console) {
  static_assert(static_cast<int>(Exit::interrupted) == interrupted_status);
  Control control;
  const Exit status = run_and_tell_failures(arguments, console, control);
  return control.interrupted ? Exit::interrupted : status;
}

}  // namespace ruleproof
