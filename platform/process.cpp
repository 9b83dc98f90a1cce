// The program reads from and writes to files that exist only in memory, so neither side can block on a full pipe, and
// nothing is left on a disk.
#include "platform/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>

#include "platform/interrupt.h"
#include "platform/memory.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

// git answers most questions in a few of these.
constexpr std::chrono::milliseconds between_looks{1};

using MemoryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
// Standard input, output and error.
using Streams = std::array<MemoryFile, 3>;

MemoryFile memory_file(std::string_view text = {}) {
  const int descriptor = memfd_create("ruleproof", MFD_CLOEXEC);
  MemoryFile file(descriptor < 0 ? nullptr : fdopen(descriptor, "w+"), &std::fclose);
  if (!file || (!text.empty() && std::fwrite(text.data(), text.size(), 1, file.get()) != 1) ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return file;
}

std::size_t size_of(const MemoryFile& file) {
  struct stat status {};
  return fstat(fileno(file.get()), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string text_of(const MemoryFile& file) {
  std::string text(size_of(file), '\0');
  if (std::fseek(file.get(), 0, SEEK_SET) != 0) return "";
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text;
}

// Never outlives this object.
class Child {
 public:
  Child(std::vector<std::string> arguments, const Streams& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t stream = 0; stream < streams.size(); ++stream)
      posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), static_cast<int>(stream));
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) pointers[index] = arguments[index].data();
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (has_ended()) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  bool has_ended() {
    ended_ = ended_ || waitpid(id_, &status_, WNOHANG) != 0;
    return ended_;
  }
  int status() const { return WIFSIGNALED(status_) ? 128 + WTERMSIG(status_) : WEXITSTATUS(status_); }
  std::size_t memory() const { return resident_bytes(std::to_string(id_)); }

 private:
  const EndingHeld held_;
  pid_t id_ = 0;
  // A failure, until the system says otherwise.
  int status_ = W_EXITCODE(1, 0);
  bool ended_ = false;
};

}  // namespace

FilterRun run_filter(std::vector<std::string> arguments, std::string_view input, std::chrono::milliseconds limit,
                     std::size_t most_bytes) try {
  using End = FilterRun::End;
  const Streams streams{memory_file(input), memory_file(), memory_file()};
  const auto too_long = [&] { return size_of(streams[STDOUT_FILENO]) > most_bytes; };
  const auto start = std::chrono::steady_clock::now();
  Child child(std::move(arguments), streams);
  while (!child.has_ended() && !too_long()) {
    const auto taken = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    if (taken >= limit || EndingHeld::awaited()) return {End::too_slow};
    stop_point_before_taking(child.memory());
    std::this_thread::sleep_for(between_looks);
  }
  if (too_long()) return {End::too_long};
  // Ctrl-C at a terminal reaches the child too, whose end is then no fault of its input.
  if (child.status() == interrupted_status) stop_point_if_stopped();
  return {child.status() == 0 ? End::succeeded : End::failed, child.status(), text_of(streams[STDOUT_FILENO]),
          text_of(streams[STDERR_FILENO])};
} catch (const std::system_error& error) {
  return {.errors = error.code().message()};
}

}  // namespace ruleproof
