#include "model/prose/book_file.h"

#include <algorithm>

#include "import/decode.h"
#include "model/prose/numbering.h"
#include "model/source/document.h"
#include "model/source/markdown.h"

namespace ruleproof {
namespace {

SourceFile parse_book_file(const std::string& path, std::string_view bytes) {
  const bool markdown = is_markdown_path(path);
  if (!markdown && path_ending(path) != ".rules") {
    throw InputError(
        "this type of file is not a book, which is a Markdown (.md) or .rules file; `ruleproof lint` checks the "
        "numbering of other texts, and `ruleproof init` turns one into a book",
        path);
  }
  auto [text, notice] = decode_text(path, bytes);
  SourceFile file = markdown
                        ? prose_source(path, std::move(text), true)
                        : SourceFile{.path = path, .text = text, .code = text, .line_starts = find_line_starts(text)};
  file.notice = std::move(notice);
  // A page break ends a comment as well, though editors count no line for it.
  std::replace(file.code.begin(), file.code.end(), '\f', '\n');
  if (markdown && file.parts->rules_blocks > 0) {
    file.numbers = text::citable_numbers(text::read_numbering(file.parts->prose));
  }
  return file;
}

SourceFile require_book(SourceFile file) {
  require_sound_markdown(file);
  if (!file.markdown || file.parts->rules_blocks > 0) return file;
  if (!file.parts->unread.empty()) throw InputError(diagnose_remarks(file, file.parts->unread));
  throw InputError(
      "this file has no `rules` block, so there is nothing to check; a block opens with a line of ```rules. "
      "`ruleproof lint` checks prose alone, and `ruleproof init` adds the first blocks to it",
      file.path);
}

}  // namespace

SourceFile read_book_file(const std::string& path, std::string_view bytes) {
  return require_book(parse_book_file(path, bytes));
}

SourceFile BookFiles::read(const std::string& path, const std::string& bytes) {
  return require_book(read_unchecked(path, bytes));
}

SourceFile BookFiles::read_unchecked(const std::string& path, const std::string& bytes) {
  std::unique_lock lock(mutex_);
  const auto known = by_path_.find(path);
  if (known != by_path_.end() && known->second.bytes == bytes) return known->second.file;
  lock.unlock();
  SourceFile file = parse_book_file(path, bytes);
  lock.lock();
  by_path_[path] = {bytes, file};
  return file;
}

}  // namespace ruleproof
