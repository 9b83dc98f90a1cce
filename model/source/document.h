// Makes a source of imported text: the one place where Markdown is parsed.
#pragma once

#include <string>
#include <vector>

#include "import/import.h"
#include "model/source/source.h"

namespace ruleproof {

// Text that is not Markdown is all prose.
SourceFile prose_source(const std::string& path, std::string text, bool markdown);
std::vector<Diagnostic> diagnose_remarks(const SourceFile& file, const std::vector<Remark>& remarks);
// Throws InputError, at its place, for a fence or a comment that is never closed.
void require_sound_markdown(const SourceFile& file);

// A rule book that need have no model.
struct Document {
  SourceFile file;
  // For HTML alone: the page, which is what locations are in, and the way there.
  SourceFile original;
  std::vector<Origin> origins;
  // The lines of the text are none that its writer can see.
  bool extracted = false;
  std::vector<Remark> stale_references;
};

// Throws InputError as `import_file` and `require_sound_markdown` do.
Document read_document(const std::string& path);

}  // namespace ruleproof
