// A folder of answers that took long to work out, by their questions.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace ruleproof {

// 36 characters that stand for any bytes.
std::string digest_of(std::string_view bytes);

// Only the build that kept an answer finds it again. Whatever is missing, damaged or cannot be written is a miss
// and no error. Any number of threads and processes may share a folder.
class Cache {
 public:
  static constexpr std::uintmax_t default_room = std::uintmax_t{256} << 20U;

  // The answers that have gone unused longest make way, so that it stays within an eighth more than the room.
  explicit Cache(std::filesystem::path folder, std::uintmax_t room = default_room);

  // Stands for a question of any length.
  struct Key {
    std::filesystem::path file;
  };
  Key key_of(std::string_view question) const;
  std::optional<std::string> find(const Key& key);
  void keep(const Key& key, std::string_view answer);

  // An answer that took less is not worth a file.
  std::chrono::milliseconds least_time{5};
  std::atomic<std::size_t> found = 0;
  std::atomic<std::size_t> kept = 0;

 private:
  void trim() const;

  std::filesystem::path folder_;
  std::uintmax_t room_;
  std::atomic<std::uintmax_t> written_ = 0;
  std::string program_;
};

}  // namespace ruleproof
