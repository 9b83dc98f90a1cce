// Gets the text out of a rule book's bytes: plain text, Markdown, HTML, .docx or PDF.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

// From this offset of a text on, it comes from that offset of its original.
struct Origin {
  std::uint32_t offset = 0;
  std::uint32_t original = 0;
};

// What the writer should hear about a place in a text.
struct Remark {
  std::size_t offset = 0;
  std::string message;
};

struct ImportedText {
  // HTML and .docx become Markdown, and PDF plain text with a form feed after each page.
  std::string text;
  bool markdown = false;
  // The lines of the text are none that its writer can see.
  bool extracted = false;
  // For HTML alone: the decoded page, and the way there in the order of the text.
  std::string page;
  std::vector<Origin> origins;
  // For Word alone: the cross-references that no longer show their target's number.
  std::vector<Remark> stale_references;
  // For the user, if the encoding had to be guessed or hidden text was left out.
  std::string notice;
};

// The contents tell PDF and .docx, and the path's ending the rest. Throws InputError, naming the cause, for a file of
// another type, and one that is damaged or holds no text.
ImportedText import_file(const std::string& path);

}  // namespace ruleproof
