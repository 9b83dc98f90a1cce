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
  // The rules that a book had, which say in what situations its holes were.
  struct Code {
    std::string book;
    // By the path that each had.
    std::map<std::string, std::string> files;
  };
  static constexpr std::string_view reason = "in the baseline";

  // `path` is where the text came from. Throws InputError if the text is damaged, no result, or of a newer format.
  Baseline(std::string path, std::string_view text);

  // Marks the findings that it holds for the same book as known, and adds a notice for its entries that are gone.
  void apply(Result& result) const;
  // Null unless the book had a hole, and the baseline is new enough to store its rules.
  const Code* code_of(const std::string& book) const;

 private:
  struct Book {
    std::string repository_path;
    std::string path_from_report;
    // By id.
    std::map<std::string, std::vector<std::string>> places;
    Code code;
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
