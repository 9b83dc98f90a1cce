// Collects the mistakes in a book, so that one run can tell of many.
#pragma once

#include <map>
#include <string>

#include "model/source/source.h"

namespace ruleproof {

class Mistakes {
 public:
  explicit Mistakes(const Sources& sources) : sources_(sources) {}

  // Keeps the first mistake at each place. Once there are too many to be of use, it throws.
  void add(Span span, std::string message);
  // The same, with a second place to look at, and a few words on that.
  void add(Span span, std::string message, Span other, std::string note);
  // For a mistake after which nothing more can be said, such as a limit that is passed.
  [[noreturn]] void give_up(Span span, std::string message);
  bool any() const { return !found_.empty(); }
  // Throws InputError, with the mistakes in the order of the text, if there are any.
  void throw_if_any() const;

 private:
  [[noreturn]] void raise() const;

  const Sources& sources_;
  std::map<std::pair<FileId, std::uint32_t>, Diagnostic> found_;
};

// "this book passes the limit of 200 levels of nesting"
std::string beyond_limit(std::size_t limit, std::string_view things);

}  // namespace ruleproof
