#include "platform/files.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "platform/input_error.h"

namespace ruleproof {
namespace {

InputError unreadable(const std::string& path, int error) {
  if (error == ENOENT) return InputError("there is no such file", path);
  if (error == EISDIR) return InputError("this is a folder, not a file", path);
  std::string cause = std::generic_category().message(error);
  cause[0] = static_cast<char>(std::tolower(cause[0]));
  return InputError("this file cannot be read: " + cause, path);
}

}  // namespace

std::string read_at_most(const std::string& path, std::size_t most) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) throw unreadable(path, errno);
  std::string bytes;
  std::array<char, 65536> buffer{};
  while (bytes.size() <= most) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable(path, errno);
    bytes.append(buffer.data(), count);
    if (count < buffer.size()) break;
  }
  if (bytes.size() > most) bytes.resize(most + 1);
  return bytes;
}

void require_text_size(const std::string& path, std::size_t bytes) {
  if (bytes <= most_text_bytes) return;
  throw InputError(fmt::format("this file is beyond the limit of {} MB of text", most_text_bytes >> 20U), path);
}

std::string read_bytes(const std::string& path) {
  std::string bytes = read_at_most(path, most_text_bytes);
  require_text_size(path, bytes.size());
  return bytes;
}

}  // namespace ruleproof
