#include "workbench/gate/shelf.h"

#include <algorithm>
#include <memory>
#include <set>

#include "platform/git_snapshot.h"
#include "workbench/books.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

bool lies_in(const std::string& file, const std::string& place) {
  return place.empty() || file == place || file.starts_with(place + '/');
}

// As `check` passes over hidden files and folders, unless they are named.
bool may_be_guarded(const std::string& file, const std::vector<std::string>& places) {
  return has_book_ending(file) && std::ranges::any_of(places, [&](const std::string& place) {
           return lies_in(file, place) && ('/' + file.substr(place.size())).find("/.") == std::string::npos;
         });
}

}  // namespace

std::string from_working_folder(const git::Repository& repository, const std::string& path_from_root) {
  return (repository.root() / path_from_root).lexically_relative(std::filesystem::current_path());
}

Shelf Shelf::of_commit(const git::Repository& repository, const std::string& commit,
                       const std::vector<std::string>& places, const LoadOptions& load) {
  Shelf shelf = of_snapshot(repository, commit, places, load);
  shelf.load.may_be_empty = true;
  return shelf;
}

Shelf Shelf::of_change(const git::Repository& repository, bool staged, const std::vector<std::string>& places,
                       const LoadOptions& load) {
  if (staged) return of_snapshot(repository, std::nullopt, places, load);
  std::vector<std::string> files = repository.working_files();
  std::erase_if(files, [&](const std::string& file) {
    std::error_code ignored;
    return has_book_ending(file) && !is_regular_file(repository.root() / file, ignored);
  });
  Shelf shelf;
  shelf.load = load;
  shelf.find_books(repository, files, places);
  return shelf;
}

Shelf Shelf::of_snapshot(const git::Repository& repository, const std::optional<std::string>& commit,
                         const std::vector<std::string>& places, const LoadOptions& load) {
  const auto snapshot = std::make_shared<git::Snapshot>(repository, commit);
  std::vector<std::string> wanted = snapshot->files();
  std::erase_if(wanted, [&](const std::string& file) { return !may_be_guarded(file, places); });
  snapshot->prefetch(wanted);
  Shelf shelf;
  shelf.load = load;
  shelf.load.read = [snapshot, staged = !commit](const std::string& path) {
    const std::optional<std::string> within = snapshot->repository().path_from_root(path);
    std::optional<std::string> bytes = within ? snapshot->read(*within) : std::nullopt;
    if (!bytes && (!within || snapshot->repository().ignores(*within))) return read_bytes(path);
    if (!bytes)
      throw InputError(staged ? "this file is not staged; `git add` it" : "the base does not have this file", path);
    require_text_size(path, bytes->size());
    return std::move(*bytes);
  };
  shelf.find_books(repository, snapshot->files(), places);
  return shelf;
}

void Shelf::find_books(const git::Repository& repository, const std::vector<std::string>& files,
                       const std::vector<std::string>& places) {
  std::set<std::string> named;
  for (const std::string& file : std::set(files.begin(), files.end())) {
    const bool is_named = std::ranges::count(places, file) > 0;
    if (!is_named && !may_be_guarded(file, places)) continue;
    const std::string path = from_working_folder(repository, file);
    try {
      const BookContents contents = contents_of(path, load);
      append(near_misses, contents.near_misses);
      if (!contents.rules) continue;
    } catch (const InputError&) {
      // It might be a book. If the change touches it, loading it will say what is wrong.
    }
    rule_files.push_back(path);
    if (is_named) named.insert(path);
  }
  for (const std::string& path : outermost(rule_files, load)) named.insert(path);
  books.assign(named.begin(), named.end());
  std::ranges::copy_if(places, std::back_inserter(empty_places), [&](const std::string& place) {
    return std::ranges::none_of(files, [&](const std::string& file) { return lies_in(file, place); });
  });
}

std::optional<std::string> Shelf::text(const std::string& path) const {
  try {
    std::string bytes = load.read(path);
    std::erase(bytes, '\r');
    return bytes;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace ruleproof
