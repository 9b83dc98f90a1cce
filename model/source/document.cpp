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

std::vector<Diagnostic> diagnose_remarks(const SourceFile& file, const std::vector<Remark>& remarks) {
  Sources sources;
  const FileId id = sources.files.add(file);
  std::vector<Diagnostic> diagnostics;
  for (const Remark& remark : remarks) {
    const Span span{id, static_cast<std::uint32_t>(remark.offset),
                    static_cast<std::uint32_t>(text::line_end(file.text, remark.offset))};
    diagnostics.push_back(diagnose(sources, span, remark.message));
  }
  return diagnostics;
}

void require_sound_markdown(const SourceFile& file) {
  if (file.parts && file.parts->mistake) throw InputError(diagnose_remarks(file, {*file.parts->mistake}));
}

Document read_document(const std::string& path) {
  ImportedText imported = import_file(path);
  Document document{prose_source(path, std::move(imported.text), imported.markdown),
                    prose_source(path, std::move(imported.page), false), std::move(imported.origins),
                    imported.extracted, std::move(imported.stale_references)};
  document.file.notice = std::move(imported.notice);
  require_sound_markdown(document.file);
  return document;
}

}  // namespace ruleproof
