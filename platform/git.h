// Asks git about a repository, and changes nothing in it. Each function throws InputError if git fails.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof::git {

// Paths are from the root.
struct Changes {
  std::set<std::string> paths;
  // By the new path.
  std::map<std::string, std::string> renamed_from;
};

class Repository {
 public:
  // The one that holds this folder.
  explicit Repository(const std::filesystem::path& folder);

  const std::filesystem::path& root() const { return root_; }
  // For a path from the working folder: "" for the root, and nothing outside it. Links inside are not followed.
  std::optional<std::string> path_from_root(const std::string& path) const;

  std::optional<std::string> find_commit(const std::string& revision) const;
  // The same, but it must be there.
  std::string commit(const std::string& revision) const;
  // HEAD, unless there is no commit yet; and during a merge, what is being merged.
  std::vector<std::string> next_parents() const;
  // Where the history of `heads` left a commit. The commit itself if a shallow clone cannot tell.
  std::string fork_point(const std::string& commit, const std::vector<std::string>& heads) const;
  // From a commit to the index, or else to the working tree.
  Changes changes_since(const std::string& commit, bool staged) const;
  // The files that are tracked or could be added, from the root.
  std::vector<std::string> working_files() const;
  bool ignores(const std::string& path_from_root) const;
  // A file of git's own, such as "hooks/pre-commit", wherever the repository's settings put it.
  std::filesystem::path own_file(const std::string& name) const;

  // For other questions. The first gives nothing if git fails.
  std::optional<std::string> try_ask(std::vector<std::string> words, std::string_view input = {}) const;
  std::string ask(std::vector<std::string> words, std::string_view input = {}) const;

 private:
  std::filesystem::path root_;
};

// The parts of an answer, each of which ends in the mark. Under -z that is a NUL.
std::vector<std::string> fields(std::string_view answer, char mark = '\0');

}  // namespace ruleproof::git
