#include "workbench/layout/layout.h"

#include "import/decode.h"
#include "model/prose/book_file.h"
#include "model/source/document.h"
#include "workbench/layout/printer.h"

namespace ruleproof {
namespace {

SourceFile file_to_lay_out(const std::string& path, const std::string& text) {
  SourceFile file = BookFiles().read_unchecked(path, text);
  require_sound_markdown(file);
  return file;
}

std::vector<TextEdit> edits_for(const SourceFile& file, const layout::Pieces& pieces) {
  const std::vector<std::vector<std::string>> blocks = layout::printed(pieces);
  std::vector<TextEdit> edits;
  for (std::size_t at = 0; at < pieces.blocks.size(); ++at) {
    const layout::CodeBlock& block = pieces.blocks[at];
    std::string text;
    for (const std::string& line : blocks.at(at)) text += layout::with_margin(block, line);
    if (file.text.compare(block.begin, block.end - block.begin, text) != 0)
      edits.push_back({file.path, block.begin, block.end, text});
  }
  return edits;
}

}  // namespace

// The result is parsed again, and must come to the same tokens, comments and tree. If a `;` turns out to be needed, all
// of the file's are kept.
std::vector<TextEdit> layout_edits(const std::string& path, const std::string& text) {
  const SourceFile file = file_to_lay_out(path, text);
  for (const bool keep_separators : {false, true}) {
    const layout::Pieces pieces = layout::pieces_of(file, keep_separators);
    std::vector<TextEdit> edits = edits_for(file, pieces);
    try {
      if (edits.empty() ||
          layout::pieces_of(file_to_lay_out(path, TextMap(file.text).edited(edits)), true).meaning == pieces.meaning)
        return edits;
    } catch (const InputError&) {
      continue;
    }
  }
  throw InputError("this file is left as it is, since laying it out would change what it means", path);
}

std::string laid_out(const std::string& path, const std::string& bytes) {
  WrittenText text = as_written(path, bytes);
  const std::vector<TextEdit> edits = layout_edits(path, bytes);
  if (edits.empty()) return bytes;
  const bool whole = encoded(text) == bytes;
  text.utf8 = TextMap(text.utf8).edited(edits);
  const std::optional<std::string> result = encoded(text);
  if (!whole || !result)
    throw InputError(
        "this file is left as it is, since it has bytes that are not " + text.encoding + "; save it as UTF-8", path);
  return *result;
}

}  // namespace ruleproof
