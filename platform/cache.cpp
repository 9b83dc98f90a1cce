// A file is named by the digest of its question. It holds the digest of that name and the answer, and then the answer.
// So one that is cut short, altered, half written or under another's name is told from a good one.
#include "platform/cache.h"

#include <link.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <span>
#include <vector>

#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof {
namespace {

constexpr std::string_view answer_ending = ".evidence";
constexpr std::size_t digest_length = 36;

std::string seal_of(const std::filesystem::path& path, std::string_view answer) {
  return digest_of(path.filename().string().append(answer));
}

// The notes of the program and of each library that it has loaded, among which the linker puts a hash of its code.
std::string build_notes() {
  std::string notes;
  const auto add_notes = [](dl_phdr_info* file, std::size_t /*size*/, void* into) {
    // The kernel's own.
    if (std::string_view(file->dlpi_name).starts_with("linux-")) return 0;
    for (const ElfW(Phdr) & part : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* start = reinterpret_cast<const char*>(file->dlpi_addr + part.p_vaddr);
      if (part.p_type == PT_NOTE) static_cast<std::string*>(into)->append(start, part.p_memsz);
    }
    return 0;
  };
  dl_iterate_phdr(add_notes, &notes);
  return notes;
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(bytes.data(), bytes.size()));
}

Cache::Cache(std::filesystem::path folder, std::uintmax_t room)
    : folder_(std::move(folder)), room_(room), program_(digest_of(build_notes())) {}

Cache::Key Cache::key_of(std::string_view question) const {
  return {folder_ / digest_of(program_ + std::string(question)).append(answer_ending)};
}

std::optional<std::string> Cache::find(const Key& key) {
  const std::filesystem::path& path = key.file;
  std::error_code error;
  if (!is_regular_file(path, error)) return std::nullopt;
  std::string bytes;
  try {
    bytes = read_at_most(path, most_text_bytes);
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::string answer = bytes.substr(std::min(digest_length, bytes.size()));
  if (!bytes.starts_with(seal_of(path, answer))) return std::nullopt;
  last_write_time(path, std::filesystem::file_time_type::clock::now(), error);
  ++found;
  return answer;
}

void Cache::keep(const Key& key, std::string_view answer) {
  if (digest_length + answer.size() > most_text_bytes) return;
  const std::filesystem::path& path = key.file;
  std::error_code error;
  create_directories(folder_, error);
  const std::uintmax_t stride = room_ / 8;
  const std::uintmax_t before = written_.fetch_add(answer.size());
  if (before == 0 || before / stride != (before + answer.size()) / stride) trim();
  // What has its name may be a link or a pipe.
  remove(path, error);
  if (std::ofstream(path, std::ios::binary) << seal_of(path, answer) << answer) ++kept;
}

void Cache::trim() const {
  std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> files;
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder_, error); !error && file != end(file); file.increment(error)) {
    std::error_code gone;
    const std::filesystem::path& path = file->path();
    if (path.extension() != answer_ending || path.stem().native().size() != digest_length) continue;
    const std::uintmax_t size = file->file_size(gone);
    if (!gone) files.emplace_back(file->last_write_time(gone), size, path);
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [used, size, path] : files) {
    total += size;
    if (total > room_) remove(path, error);
  }
}

}  // namespace ruleproof
