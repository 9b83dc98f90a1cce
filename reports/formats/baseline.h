// An earlier JSON result, whose findings are known and fail nothing.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

class Baseline {
 public:
  // `path` is where the text came from. Throws InputError if the text is damaged, no result, or of a newer format.
  Baseline(std::string path, std::string_view text);

  // Marks the findings that it holds for the same book as known, and adds a notice for its entries that are gone.
  void apply(Result& result) const;

 private:
  struct Book {
    std::string repository_path;
    std::string path_from_report;
    // By id.
    std::map<std::string, std::vector<std::string>> places;
  };

  bool is_same_book(const std::string& recorded, const Book& book, const std::string& checked) const;
  void apply_to_book(const std::string& path, Result& result) const;

  std::string path_;
  // By the path that each had on the command line. Entries that name no book are under "", and hold for every book.
  std::map<std::string, Book> books_;
};

// Also throws InputError if the file cannot be read.
Baseline read_baseline(const std::string& path);

}  // namespace ruleproof
