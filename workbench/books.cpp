#include "workbench/books.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "import/decode.h"
#include "model/flow/model.h"
#include "model/load/load.h"
#include "model/source/document.h"
#include "model/source/markdown.h"
#include "platform/paths.h"

namespace ruleproof {
namespace {

std::vector<std::string> candidates_under(const std::string& folder) {
  std::vector<std::string> paths;
  try {
    for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != decltype(entry)(); ++entry) {
      const std::string path = entry->path().lexically_normal();
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (has_book_ending(path) && entry->is_regular_file()) {
        paths.push_back(path);
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("cannot read all of this folder: " + error.code().message(), folder);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace

std::vector<std::string> rule_files_under(const std::string& folder, const LoadOptions& load) {
  std::vector<std::string> paths;
  std::vector<Diagnostic> refusal{
      {{folder}, "this folder holds no .rules file, and no Markdown file with a `rules` block"}};
  for (const std::string& path : candidates_under(folder)) {
    const BookContents contents = contents_of(path, load);
    if (contents.rules) paths.push_back(path);
    refusal.insert(refusal.end(), contents.near_misses.begin(), contents.near_misses.end());
  }
  if (paths.empty()) throw InputError(std::move(refusal));
  return paths;
}

bool has_book_ending(const std::string& path) { return is_markdown_path(path) || path_ending(path) == ".rules"; }

// Rules behind a fence that is never closed count: loading the book then says what is wrong with it. A file that cannot
// be read is refused, not passed over, unless it plainly has no fence.
BookContents contents_of(const std::string& path, const LoadOptions& load) {
  if (!is_markdown_path(path)) return {true};
  const std::string bytes = load.read(path);
  try {
    const SourceFile file = load.files->read_unchecked(path, bytes);
    if (file.parts->rules_blocks > 0 || file.parts->mistake_hides_rules) return {true};
    return {false, diagnose_remarks(file, file.parts->unread)};
  } catch (const InputError&) {
    if (bytes.find_first_of(std::string_view("`~\0", 3)) != std::string::npos) throw;
    return {};
  }
}

// Files that include each other in a ring have no outermost one, so the first stands for the ring, and is refused.
std::vector<std::string> outermost(const std::vector<std::string>& paths, const LoadOptions& load) {
  std::vector<std::set<std::filesystem::path>> reaches(paths.size());
  std::map<std::filesystem::path, std::vector<std::size_t>> reached_from;
  for (std::size_t at = 0; at < paths.size(); ++at) {
    for (const std::string& file : files_of_book(paths[at], load)) reaches[at].insert(real_path(file));
    for (const std::filesystem::path& file : reaches[at]) reached_from[file].push_back(at);
  }
  std::vector<std::string> books;
  for (std::size_t at = 0; at < paths.size(); ++at) {
    const std::vector<std::size_t>& includers = reached_from[real_path(paths[at])];
    const auto outranks = [&](std::size_t other) {
      return other < at || !reaches[at].contains(real_path(paths[other]));
    };
    if (std::none_of(includers.begin(), includers.end(), outranks)) books.push_back(paths[at]);
  }
  return books;
}

bool is_book_file(const std::string& path) {
  std::error_code error;
  if (!has_book_ending(path) || !std::filesystem::is_regular_file(path, error)) return false;
  try {
    return contents_of(path, {}).rules;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> find_books(const std::vector<std::string>& inputs, const LoadOptions& load) {
  std::vector<std::string> named;
  std::set<std::string> kept;
  for (const std::string& input : inputs) {
    std::error_code error;
    if (!std::filesystem::is_directory(input, error)) {
      named.push_back(input);
      kept.insert(input);
      continue;
    }
    const std::vector<std::string> found = rule_files_under(input, load);
    named.insert(named.end(), found.begin(), found.end());
  }
  if (named.size() > kept.size()) {
    const std::vector<std::string> roots = outermost(named, load);
    kept.insert(roots.begin(), roots.end());
  }
  std::set<std::filesystem::path> seen;
  std::erase_if(named,
                [&](const std::string& path) { return !kept.contains(path) || !seen.insert(real_path(path)).second; });
  return named;
}

std::vector<std::string> unread_outside_books(const std::vector<std::string>& inputs, const LoadOptions& load) {
  std::vector<std::string> notices;
  for (const std::string& input : inputs) {
    std::error_code error;
    if (!std::filesystem::is_directory(input, error)) continue;
    for (const std::string& path : candidates_under(input)) {
      for (const Diagnostic& miss : contents_of(path, load).near_misses) {
        notices.push_back(fmt::format("{}:{}: {}.", path, miss.location.line, miss.message));
      }
    }
  }
  return notices;
}

std::vector<std::string> files_of_book(const std::string& path, const LoadOptions& load) {
  std::vector<std::string> paths{path};
  std::set<std::filesystem::path> seen{real_path(path)};
  for (std::size_t at = 0; at < paths.size(); ++at) {
    try {
      for (const std::string& included : included_paths(load.files->read(paths[at], load.read(paths[at])))) {
        if (seen.insert(real_path(included)).second) paths.push_back(included);
      }
    } catch (const InputError&) {
      // Loading the book will report it.
    }
  }
  return paths;
}

}  // namespace ruleproof
