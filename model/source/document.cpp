#include "model/source/document.h"

#include <memory>

#include "import/characters.h"
#include "model/source/markdown.h"

namespace ruleproof {

SourceFile prose_source(const std::string& path, std::string text, bool markdown) {
  SourceFile file{.path = path, .text = std::move(text), .markdown = markdown};
  file.line_starts = find_line_starts(file.text);
  file.code = file.text;
  text::blank(file.code, 0, file.code.size());
  file.parts = std::make_shared<const text::TextParts>(markdown ? text::split_markdown(file.text, file.code)
                                                                : text::TextParts{.prose = {file.text}});
  return file;
}

void require_sound_markdown(const SourceFile& file) {
  if (!file.parts || !file.parts->mistake) return;
  const text::Remark& mistake = *file.parts->mistake;
  Sources sources;
  const Span span{sources.files.add(file), static_cast<std::uint32_t>(mistake.offset),
                  static_cast<std::uint32_t>(text::line_end(file.text, mistake.offset))};
  throw InputError({diagnose(sources, span, mistake.message)});
}

Document read_document(const std::string& path) {
  ImportedText imported = import_file(path);
  Document document{prose_source(path, std::move(imported.text), imported.markdown),
                    prose_source(path, std::move(imported.page), false), std::move(imported.origins),
                    imported.extracted};
  document.file.notice = std::move(imported.notice);
  require_sound_markdown(document.file);
  return document;
}

}  // namespace ruleproof
