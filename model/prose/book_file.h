// Reads one file of a book: decodes it, and finds its `rules` blocks and its rule numbers.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "model/source/source.h"
#include "platform/files.h"

namespace ruleproof {

// The path's ending says whether the bytes are Markdown or bare rules. Throws InputError for a file of another type, a
// fence that is never closed, or Markdown with no `rules` block.
SourceFile read_book_file(const std::string& path, std::string_view bytes);

// Remembers the files that it has read, so that the search for books, and each book that includes a file, share one
// reading of it. Threads may share it.
class BookFiles {
 public:
  // As `read_book_file`.
  SourceFile read(const std::string& path, const std::string& bytes);
  // The same, but any Markdown is taken.
  SourceFile read_unchecked(const std::string& path, const std::string& bytes);

 private:
  struct Entry {
    std::string bytes;
    SourceFile file;
  };
  std::mutex mutex_;
  std::map<std::string, Entry> by_path_;
};

}  // namespace ruleproof
