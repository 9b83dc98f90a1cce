// Reads a rule book that need have no model: plain text, Markdown, HTML, .docx or PDF.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/source/source.h"

namespace ruleproof {

// From this offset of a document's text on, the text comes from that offset of its original.
struct Origin {
  std::uint32_t offset = 0;
  std::uint32_t original = 0;
};

struct Document {
  // HTML and .docx become Markdown, and PDF plain text with a form feed after each page.
  SourceFile file;
  // For HTML alone: the decoded page, which is what locations are in, and the way there in the order of the text.
  SourceFile original;
  std::vector<Origin> origins;
  // The lines of the text are none that its writer can see.
  bool extracted = false;
};

// The contents tell PDF and .docx, and the path's ending the rest. Throws InputError, naming the cause, for a file of
// another type, one that is damaged or holds no text, and Markdown with a fence that is never closed.
Document read_document(const std::string& path);

}  // namespace ruleproof
