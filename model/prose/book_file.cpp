#include "model/prose/book_file.h"

#include "import/decode.h"
#include "model/base/limits.h"
#include "model/prose/numbering.h"
#include "model/source/files.h"
#include "model/source/markdown.h"

namespace ruleproof {

std::string read_bytes(const std::string& path) {
  std::string bytes = text::read_at_most(path, limits::text_bytes);
  require_text_size(path, bytes.size());
  return bytes;
}

SourceFile read_book_file(const std::string& path, std::string_view bytes) {
  SourceFile file{.path = path, .markdown = is_markdown_path(path)};
  if (!file.markdown && path_ending(path) != ".rules") {
    throw InputError(
        "this type of file is not a book, which is a Markdown (.md) or .rules file; `ruleproof lint` checks the "
        "numbering of other texts, and `ruleproof init` turns one into a book",
        path);
  }
  file.text = decode_text(path, bytes);
  file.line_starts = find_line_starts(file.text);
  if (!file.markdown) {
    file.code = file.text;
    return file;
  }
  text::MarkdownParts parts = text::split_markdown(file.text);
  if (parts.mistake) text::refuse_at(std::move(file), parts.mistake->offset, parts.mistake->message);
  if (parts.rules_blocks == 0) {
    throw InputError(
        "this file has no `rules` block, so there is nothing to check; a block opens with a line of ```rules. "
        "`ruleproof lint` checks prose alone, and `ruleproof init` adds the first blocks to it",
        path);
  }
  file.code = std::move(parts.code);
  file.numbers = text::citable_numbers(text::read_numbering(parts.prose));
  return file;
}

}  // namespace ruleproof
