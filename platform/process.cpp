// The program reads from and writes to unnamed temporary files, so that neither side can block on a full pipe.
#include "platform/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>
#include <thread>

extern char** environ;

namespace ruleproof {
namespace {

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::optional<pid_t> start_program(std::vector<std::string>& arguments, std::FILE* input, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) pointers[index] = arguments[index].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(child) : std::nullopt;
}

std::size_t size_of(std::FILE* file) {
  struct stat status {};
  return fstat(fileno(file), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

FilterRun::End await_program(pid_t child, std::chrono::milliseconds limit, std::FILE* output, std::size_t most_bytes) {
  using End = FilterRun::End;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  while (std::chrono::steady_clock::now() < deadline && size_of(output) <= most_bytes) {
    const pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended != 0 && size_of(output) > most_bytes) return End::too_long;
    if (ended != 0)
      return ended == child && WIFEXITED(status) && WEXITSTATUS(status) == 0 ? End::succeeded : End::failed;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  return size_of(output) > most_bytes ? End::too_long : End::too_slow;
}

}  // namespace

FilterRun run_filter(std::vector<std::string> arguments, std::string_view input, std::chrono::milliseconds limit,
                     std::size_t most_bytes) {
  const TemporaryFile in(std::tmpfile(), &std::fclose);
  const TemporaryFile out(std::tmpfile(), &std::fclose);
  if (!in || !out) return {};
  if (std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() || std::fflush(in.get()) != 0) return {};
  std::rewind(in.get());
  const std::optional<pid_t> child = start_program(arguments, in.get(), out.get());
  if (!child) return {};
  FilterRun run{await_program(*child, limit, out.get(), most_bytes)};
  if (run.end != FilterRun::End::succeeded) return run;
  run.output.resize(size_of(out.get()));
  std::rewind(out.get());
  run.output.resize(std::fread(run.output.data(), 1, run.output.size(), out.get()));
  return run;
}

}  // namespace ruleproof
