// The files of a commit or of the index, read as a checkout of it would give them, with no checkout made.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/git.h"

namespace ruleproof::git {

// Paths are from the repository's root.
class Snapshot {
 public:
  // With no commit, of the index.
  Snapshot(Repository repository, const std::optional<std::string>& commit);

  const Repository& repository() const { return repository_; }
  // Its own, and not those of its submodules.
  std::vector<std::string> files() const;
  // Fetches many files with one question to git, so that reading them is quick.
  void prefetch(const std::vector<std::string>& paths);
  // Follows links as they were, and goes into submodules at the commits that it records. Nothing if there is no such
  // file. A link that leads out of the repository is read from the disk.
  std::optional<std::string> read(const std::string& path) const;

 private:
  struct Entry {
    std::string object;
    bool link = false;
    // The submodule that has the object, if any.
    std::string module;
  };

  void add_listing(const std::string& listing, const std::string& module, bool of_index);
  std::vector<std::string> in_module(const std::string& module, std::vector<std::string> words) const;
  std::string contents(const Entry& entry) const;

  Repository repository_;
  std::map<std::string, Entry> entries_;
  // By object.
  std::map<std::string, std::string> fetched_;
};

}  // namespace ruleproof::git
