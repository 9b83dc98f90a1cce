#include "workbench/editing/home.h"

#include <algorithm>

#include "platform/paths.h"
#include "workbench/books.h"

namespace ruleproof {
namespace {

std::vector<std::string> neighbours_of(const std::filesystem::path& file, const std::filesystem::path& top) {
  std::vector<std::string> paths{file};
  for (std::filesystem::path folder = file.parent_path();; folder = folder.parent_path()) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && has_book_ending(entry.path()) && entry.is_regular_file(error) && real_path(entry.path()) != file)
        paths.push_back(entry.path());
    }
    const std::filesystem::path below_top = folder.lexically_relative(top);
    if (below_top.empty() || below_top == "." || *below_top.begin() == "..") return paths;
  }
}

}  // namespace

bool is_playable(const std::string& path, const LoadOptions& load) {
  const Draft draft = load_draft(path, load);
  const typed::Book& book = draft.model.book;
  return draft.mistakes.empty() && book.routines[book.plays.front()].whole.end > 0;
}

bool holds_rules(const std::string& path, const LoadOptions& load) {
  try {
    return has_book_ending(path) && contents_of(path, load).rules;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> books_with(const std::string& file, const std::string& top, const LoadOptions& load) {
  const std::filesystem::path real = real_path(file);
  std::vector<std::pair<std::size_t, std::string>> by_size;
  for (const std::string& path : neighbours_of(real, top.empty() ? real.parent_path() : real_path(top))) {
    const std::vector<std::string> files = files_of_book(path, load);
    if (std::ranges::any_of(files, [&](const std::string& one) { return real_path(one) == real; }))
      by_size.emplace_back(files.size(), path);
  }
  std::ranges::sort(by_size);
  std::vector<std::string> books;
  books.reserve(by_size.size());
  for (auto& entry : by_size) books.push_back(std::move(entry.second));
  const auto home =
      std::find_if(books.begin(), books.end() - 1, [&](const std::string& path) { return is_playable(path, load); });
  std::rotate(books.begin(), home, home + 1);
  return books;
}

}  // namespace ruleproof
