#include "platform/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "platform/input_error.h"
#include "platform/interrupt.h"
#include "platform/paths.h"

namespace ruleproof {
namespace {

[[noreturn]] void refuse_write(const std::string& path, int error) {
  throw InputError(fmt::format("cannot write this file: {}", std::strerror(error)), path);
}

// Gives 0, or the first error.
int write_and_close(int descriptor, std::string_view text, bool to_disk) {
  int error = 0;
  while (!text.empty() && error == 0) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && to_disk && fsync(descriptor) != 0 && errno != EINVAL) error = errno;
  if (close(descriptor) != 0 && error == 0) error = errno;
  return error;
}

// The whole text under a new name beside the target, with the target's permissions if it exists.
std::string write_beside(const std::filesystem::path& target, const std::string& path, std::string_view text) {
  for (int attempt = 0;; ++attempt) {
    std::string temporary = target.parent_path() / fmt::format(".ruleproof-{}-{}.tmp", getpid(), attempt);
    const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST) continue;
    if (descriptor < 0) refuse_write(path, errno);
    struct stat status {};
    if (stat(target.c_str(), &status) == 0) fchmod(descriptor, status.st_mode & 0777U);
    const int error = write_and_close(descriptor, text, true);
    if (error == 0) return temporary;
    unlink(temporary.c_str());
    refuse_write(path, error);
  }
}

}  // namespace

bool is_stream(const std::string& path) {
  struct stat status {};
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/") ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

void check_output_path(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error) || path.ends_with('/')) {
    throw InputError("this is a folder. Name a file to write", path);
  }
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(path, input, error)) {
      throw InputError("this file is an input, and will not be overwritten. Name another file", path);
    }
  }
  if (is_stream(path)) return;
  const std::filesystem::path folder = real_path(path).parent_path();
  if (!std::filesystem::is_directory(folder, error))
    throw InputError("cannot write this file: its folder does not exist", path);
  if (access(folder.c_str(), W_OK) != 0) refuse_write(path, errno);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_write(path, errno);
}

void replace_file(const std::string& path, std::string_view text, const std::vector<std::string>& inputs) {
  check_output_path(path, inputs);
  if (is_stream(path)) {
    // Opened afresh, a file that these are redirected to would be written at two places, one over the other.
    const int descriptor = path == "/dev/stdout"   ? dup(STDOUT_FILENO)
                           : path == "/dev/stderr" ? dup(STDERR_FILENO)
                                                   : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    const int error = descriptor < 0 ? errno : write_and_close(descriptor, text, false);
    if (error != 0) refuse_write(path, error);
    return;
  }
  const EndingHeld held;
  const std::filesystem::path target = real_path(path);
  const std::string temporary = write_beside(target, path, text);
  if (std::rename(temporary.c_str(), target.c_str()) == 0) return;
  const int error = errno;
  unlink(temporary.c_str());
  refuse_write(path, error);
}

void create_file(const std::string& path, std::string_view text) {
  check_output_path(path, {});
  const EndingHeld held;
  // Creating the name empty claims it at one stroke, on file systems that have no way to rename without replacing.
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST)
    throw InputError("this file exists already, and will not be overwritten", path);
  if (descriptor < 0) refuse_write(path, errno);
  close(descriptor);
  try {
    replace_file(path, text);
  } catch (const InputError&) {
    unlink(path.c_str());
    throw;
  }
}

}  // namespace ruleproof
