// git is started with no shell, and what the user typed reaches it only where it cannot be an option.
#include "platform/git.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "platform/files.h"
#include "platform/input_error.h"
#include "platform/paths.h"
#include "platform/process.h"

namespace ruleproof::git {
namespace {

FilterRun run_git(const std::string& folder, std::vector<std::string> words, std::string_view input = {}) {
  words.insert(words.begin(), {"git", "-C", folder});
  FilterRun run = run_filter(std::move(words), input);
  if (run.end == FilterRun::End::not_started) throw InputError("this needs git, which cannot be run: " + run.errors);
  return run;
}

std::string on_one_line(std::string text) {
  text.erase(text.find_last_not_of('\n') + 1);
  std::erase(text, '\t');
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

std::string without_line_end(const std::string& line) { return line.substr(0, line.rfind('\n')); }

}  // namespace

std::vector<std::string> fields(std::string_view answer, char mark) {
  std::vector<std::string> found;
  for (std::size_t end = answer.find(mark); end != std::string_view::npos; end = answer.find(mark)) {
    found.emplace_back(answer.substr(0, end));
    answer.remove_prefix(end + 1);
  }
  return found;
}

Repository::Repository(const std::filesystem::path& folder) {
  // A hook's GIT_DIR would make any folder the top of the work tree, so git is then asked where it was started.
  const FilterRun top = run_git(std::getenv("GIT_DIR") != nullptr ? "." : folder, {"rev-parse", "--show-toplevel"});
  if (top.end != FilterRun::End::succeeded) {
    throw InputError("this needs a git repository that git will open, and git says: " + on_one_line(top.errors));
  }
  root_ = real_path(without_line_end(top.output));
}

std::optional<std::string> Repository::try_ask(std::vector<std::string> words, std::string_view input) const {
  FilterRun run = run_git(root_, std::move(words), input);
  return run.end == FilterRun::End::succeeded ? std::optional(std::move(run.output)) : std::nullopt;
}

std::string Repository::ask(std::vector<std::string> words, std::string_view input) const {
  const std::string question = words.front();
  FilterRun run = run_git(root_, std::move(words), input);
  if (run.end == FilterRun::End::succeeded) return std::move(run.output);
  throw InputError(fmt::format("`git {}` failed: {}", question, on_one_line(run.errors)));
}

std::optional<std::string> Repository::path_from_root(const std::string& path) const {
  for (const std::filesystem::path& whole : {std::filesystem::absolute(path).lexically_normal(), real_path(path)}) {
    const std::string within = (whole / "").lexically_relative(root_).string();
    if (within == "." || within == "./") return "";
    if (!within.starts_with("../")) return within.substr(0, within.size() - 1);
  }
  return std::nullopt;
}

std::optional<std::string> Repository::find_commit(const std::string& revision) const {
  const auto line = try_ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  return line ? std::optional(without_line_end(*line)) : std::nullopt;
}

std::string Repository::commit(const std::string& revision) const {
  if (const std::optional<std::string> found = find_commit(revision)) return *found;
  throw InputError(
      fmt::format("the git repository has no revision `{}`; in a shallow clone, fetch it first", revision));
}

std::vector<std::string> Repository::next_parents() const {
  std::vector<std::string> parents;
  // It lists several commits in a merge of several branches, where `rev-parse` gives only the first.
  if (const auto merging = own_file("MERGE_HEAD"); exists(merging)) parents = fields(read_bytes(merging), '\n');
  if (const std::optional<std::string> head = find_commit("HEAD")) parents.insert(parents.begin(), *head);
  return parents;
}

std::string Repository::fork_point(const std::string& commit, const std::vector<std::string>& heads) const {
  std::vector<std::string> words{"merge-base", commit};
  words.insert(words.end(), heads.begin(), heads.end());
  return without_line_end(try_ask(words).value_or(commit));
}

Changes Repository::changes_since(const std::string& commit, bool staged) const {
  std::vector<std::string> words{"diff-index", "-z", "--name-status", "--find-renames", commit, "--"};
  if (staged) words.insert(words.begin() + 1, "--cached");
  const std::vector<std::string> parts = fields(ask(words));
  Changes changes;
  for (std::size_t at = 0; at + 1 < parts.size(); at += 2) {
    changes.paths.insert(parts[at + 1]);
    if (!parts[at].starts_with('R')) continue;
    changes.renamed_from[parts.at(at + 2)] = parts[at + 1];
    ++at;
  }
  return changes;
}

std::vector<std::string> Repository::working_files() const {
  return fields(ask({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}));
}

bool Repository::ignores(const std::string& path_from_root) const {
  return try_ask({"check-ignore", "--quiet", "--", "./" + path_from_root}).has_value();
}

std::filesystem::path Repository::own_file(const std::string& name) const {
  return root_ / without_line_end(ask({"rev-parse", "--git-path", name}));
}

}  // namespace ruleproof::git
