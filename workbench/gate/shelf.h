// The books of a git repository at one moment: in a commit, in the index or in the working tree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/load/load.h"
#include "platform/git.h"

namespace ruleproof {

// Paths are from the working folder, whatever the moment, so that reports and baselines name the files that the user
// sees.
class Shelf {
 public:
  // `places` are files and folders, from the repository's root.
  static Shelf of_commit(const git::Repository& repository, const std::string& commit,
                         const std::vector<std::string>& places, const LoadOptions& load);
  static Shelf of_change(const git::Repository& repository, bool staged, const std::vector<std::string>& places,
                         const LoadOptions& load);

  // Reads the files of this moment. What git does not keep, being ignored or outside the repository, is read from the
  // disk.
  LoadOptions load;
  // The files in the places that hold rules, and of them the books: those that are named, or that no other includes.
  std::vector<std::string> rule_files;
  std::vector<std::string> books;
  // The blocks that look like rules and are not read, in the files that hold no others.
  std::vector<Diagnostic> near_misses;
  // The places in which git has nothing.
  std::vector<std::string> empty_places;

  // With no carriage returns, which git may add and take away. Nothing if the file cannot be read.
  std::optional<std::string> text(const std::string& path) const;

 private:
  void find_books(const git::Repository& repository, const std::vector<std::string>& files,
                  const std::vector<std::string>& places);
  static Shelf of_snapshot(const git::Repository& repository, const std::optional<std::string>& commit,
                           const std::vector<std::string>& places, const LoadOptions& load);
};

std::string from_working_folder(const git::Repository& repository, const std::string& path_from_root);

}  // namespace ruleproof
