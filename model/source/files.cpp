#include "model/source/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "import/characters.h"

namespace ruleproof::text {
namespace {

InputError unreadable(const std::string& path, int error) {
  if (error == ENOENT) return InputError("there is no such file", path);
  if (error == EISDIR) return InputError("this is a folder, not a file", path);
  return InputError("this file cannot be read: " + lower_case(std::generic_category().message(error)), path);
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

void refuse_at(SourceFile file, std::size_t offset, std::string message) {
  const auto begin = static_cast<std::uint32_t>(offset);
  const auto end = static_cast<std::uint32_t>(line_end(file.text, offset));
  Sources sources;
  const FileId id = sources.files.add(std::move(file));
  throw InputError({diagnose(sources, {id, begin, end}, std::move(message))});
}

}  // namespace ruleproof::text
