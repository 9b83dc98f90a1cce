// The studio's folder: the only files that it may touch, and what has been typed into them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "import/decode.h"
#include "platform/input_error.h"

namespace ruleproof::studio {

// What was asked rests on a text that has changed since.
struct Conflict : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file as the page has it: UTF-8 with "\n" line ends.
struct Sheet {
  std::string text;
  // Counts its changes, from anywhere.
  std::uint64_t revision = 1;
  bool unsaved = false;
  // What another program has written to the file, while it had unsaved typing.
  std::optional<std::string> outside;
};

// Typing is written at once to a hidden file beside its own, and is taken up from there by the next studio, until it
// is saved. Any thread may call this. It throws InputError for a file that it may not or cannot touch.
class Folder {
 public:
  // Relative paths must be from this folder.
  explicit Folder(const std::filesystem::path& root);

  const std::filesystem::path& root() const { return root_; }
  // The file's one name: its path from the root, with links followed. Hidden files count as outside.
  std::string name_of(const std::string& path) const;
  // Every file that might hold rules.
  std::vector<std::string> candidates() const;
  // A name like this one that nothing has yet.
  std::string free_name(const std::string& stem, const std::string& ending) const;

  // For loading a book: with what is typed, or as it is on disk.
  std::string read(const std::string& path);
  std::string read_saved(const std::string& path) const;

  Sheet sheet(const std::string& path);
  // Throws Conflict unless the revision is the latest. Gives the new one.
  std::uint64_t type(const std::string& path, std::uint64_t revision, std::string text);
  // Keeps the file's encoding and line ends, and gives a sentence if it could not. Throws Conflict if there is an
  // outside change.
  std::string save(const std::string& path);
  // Answers an outside change. The text that is given up is kept in a file, whose name it gives.
  std::string resolve(const std::string& path, bool keep_mine);
  // Takes in outside changes, and gives whether there were any.
  bool refresh();

 private:
  struct Open {
    Sheet sheet;
    // The file when it was last looked at; absent if it is gone.
    std::optional<std::string> bytes;
    // What the typing started from.
    std::size_t base = 0;
  };

  Open& open(const std::string& name);
  bool refresh(const std::string& name, Open& file);
  std::string typing_path(const std::string& name) const;
  void keep_typing(const std::string& name, const Open& file) const;

  const std::filesystem::path root_;
  std::mutex mutex_;
  std::map<std::string, Open> open_;
  // Those that a book wants and that could not be read, with what they held.
  std::map<std::string, std::optional<std::string>> wanted_;
};

}  // namespace ruleproof::studio
