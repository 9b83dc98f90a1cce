// git is started directly, with no shell, and what the user typed reaches it only where it cannot be an option.
#include "platform/revision.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <vector>

#include "model/base/limits.h"
#include "platform/input_error.h"
#include "platform/paths.h"

namespace ruleproof {
namespace {

struct GitAnswer {
  bool succeeded = false;
  // Cut off a little beyond the limit on a book's text.
  std::string text;
};

std::string drain_pipe(int descriptor) {
  std::string text;
  std::array<char, 1U << 16U> buffer{};
  while (text.size() <= limits::text_bytes) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  close(descriptor);
  return text;
}

// With `complaint`, the answer is what git says on standard error.
GitAnswer ask_git(const std::string& folder, std::vector<std::string> words, bool complaint = false) {
  words.insert(words.begin(), {"git", "-C", folder});
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw InputError(fmt::format("git cannot be run: {}", std::strerror(errno)));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], complaint ? STDERR_FILENO : STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, complaint ? STDOUT_FILENO : STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "git", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  GitAnswer answer{.text = drain_pipe(ends[0])};
  if (error != 0) throw InputError(fmt::format("--since needs git, which cannot be run: {}", std::strerror(error)));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  answer.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return answer;
}

std::string first_line_of(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

Revision::Revision(std::string name, const std::string& book) : name_(std::move(name)) {
  const std::string folder = real_path(book).parent_path().string();
  // A hook's GIT_DIR would make any folder the top of the work tree, so git is asked where it was started if it can be.
  const std::vector<std::string> question = {"rev-parse", "--show-toplevel"};
  const std::string place = std::getenv("GIT_DIR") != nullptr ? "." : folder;
  const GitAnswer top = ask_git(place, question);
  if (!top.succeeded) {
    throw InputError("--since needs the book to be in a git repository; git says: " +
                         first_line_of(ask_git(place, question, true).text),
                     book);
  }
  root_ = real_path(first_line_of(top.text)).string();
  const GitAnswer commit =
      ask_git(root_, {"rev-parse", "--verify", "--quiet", "--end-of-options", name_ + "^{commit}"});
  if (!commit.succeeded) {
    throw InputError(fmt::format("the git repository has no revision `{}`; in a shallow clone, fetch it first", name_),
                     book);
  }
  commit_ = first_line_of(commit.text);
}

std::string Revision::read(const std::string& path) const {
  const std::filesystem::path within = real_path(path).lexically_relative(root_);
  if (within.empty() || *within.begin() == "..") {
    throw InputError(fmt::format("this file is outside the git repository, so `{}` does not have it", name_), path);
  }
  GitAnswer file = ask_git(root_, {"cat-file", "blob", commit_ + ":" + within.string()});
  if (file.text.size() > limits::text_bytes) {
    throw InputError(
        fmt::format("at `{}` this file is beyond the limit of {} MB of text", name_, limits::text_bytes >> 20U), path);
  }
  if (!file.succeeded) throw InputError(fmt::format("the revision `{}` does not have this file", name_), path);
  return std::move(file.text);
}

}  // namespace ruleproof
