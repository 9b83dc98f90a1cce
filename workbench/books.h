// Finds the books that a command line names.
#pragma once

#include <string>
#include <vector>

#include "model/load/load.h"

namespace ruleproof {

struct BookContents {
  bool rules = false;
  // In a file with no rules.
  std::vector<Diagnostic> near_misses;
};

bool has_book_ending(const std::string& path);
// Of a file with such an ending. Throws InputError if that cannot be told.
BookContents contents_of(const std::string& path, const LoadOptions& load);
// Sorted, and without hidden files and folders. Throws InputError if there are none.
std::vector<std::string> rule_files_under(const std::string& folder, const LoadOptions& load);
// Those that no other of them includes.
std::vector<std::string> outermost(const std::vector<std::string>& paths, const LoadOptions& load);

// Whether a file exists there that holds rules.
bool is_book_file(const std::string& path);

// Each book once, in the order named. A folder stands for the files under it that hold rules and that no other
// includes, sorted; hidden files and folders are passed over. Throws InputError for a folder with none.
std::vector<std::string> find_books(const std::vector<std::string>& inputs, const LoadOptions& load);

// A sentence for each near miss of a `rules` block in the files of these folders that `find_books` passes over.
std::vector<std::string> unread_outside_books(const std::vector<std::string>& inputs, const LoadOptions& load);

// A book's path and then all that it includes, at any depth, as far as they can be read.
std::vector<std::string> files_of_book(const std::string& path, const LoadOptions& load);

}  // namespace ruleproof
