#include "import/document.h"

#include <fmt/core.h>

#include "import/characters.h"
#include "import/converters.h"
#include "import/decode.h"
#include "model/base/limits.h"
#include "model/source/files.h"
#include "model/source/markdown.h"

namespace ruleproof {
namespace {

// Pictures make a PDF or Word file much larger than its text.
constexpr std::size_t largest_container = 16 * limits::text_bytes;

SourceFile text_file(const std::string& path, std::string text, bool markdown) {
  SourceFile file{.path = path, .text = std::move(text), .markdown = markdown};
  file.code = file.text;
  text::blank(file.code, 0, file.code.size());
  file.line_starts = find_line_starts(file.text);
  return file;
}

bool is_pdf(std::string_view bytes, const std::string& ending) {
  return bytes.starts_with("%PDF-") ||
         (ending == ".pdf" && bytes.substr(0, 1024).find("%PDF-") != std::string_view::npos);
}

Document read_container(const std::string& path, bool pdf, std::string_view bytes) {
  if (bytes.size() > largest_container) {
    throw InputError(fmt::format("this file is beyond the limit of {} MB", largest_container >> 20U), path);
  }
  const std::string text = pdf ? text::pdf_to_text(path, bytes) : text::docx_to_markdown(path, bytes);
  // The mark keeps the text's first bytes from being taken for those of another type of file.
  return {.file = text_file(path, decode_text(path, "\xEF\xBB\xBF" + text), !pdf), .extracted = true};
}

Document read_text(const std::string& path, const std::string& ending, std::string_view bytes) {
  if (ending == ".rules") throw InputError("a .rules file has no prose; `ruleproof check` is the command for it", path);
  std::string text = decode_text(path, bytes);
  if (ending == ".docx" || ending == ".pdf") {
    throw InputError(fmt::format("this file is named {}, but is not one; {}", ending,
                                 text.empty() ? "it is empty" : "if it is plain text, name it .txt"),
                     path);
  }
  const std::string opening = text::lower_case(text::trimmed(std::string_view(text).substr(0, 200)));
  const bool markdown = is_markdown_path(path);
  if (text::among(ending, " .html .htm .xhtml ") ||
      (!markdown && (opening.starts_with("<!doctype html") || opening.starts_with("<html")))) {
    text::ConvertedPage page = text::html_to_markdown(path, text);
    return {text_file(path, std::move(page.markdown), true), text_file(path, std::move(text), false),
            std::move(page.origins)};
  }
  if (text::among(ending, " .json .xml .yaml .yml .csv .tsv .tex .svg .fodt .doc .odt .xlsx .epub .png .jpg ")) {
    throw InputError(
        fmt::format("files of the type {} cannot be read; save the text as plain text, Markdown, HTML, .docx or PDF",
                    ending),
        path);
  }
  Document document{text_file(path, std::move(text), markdown)};
  if (!markdown) return document;
  text::MarkdownParts parts = text::split_markdown(document.file.text);
  if (parts.mistake) text::refuse_at(std::move(document.file), parts.mistake->offset, parts.mistake->message);
  document.file.code = std::move(parts.code);
  return document;
}

}  // namespace

Document read_document(const std::string& path) {
  const std::string ending = path_ending(path);
  const bool named_container = ending == ".pdf" || ending == ".docx";
  const std::string bytes = text::read_at_most(path, named_container ? largest_container : limits::text_bytes);
  const bool pdf = is_pdf(bytes, ending);
  if (!named_container) require_text_size(path, bytes.size());
  Document document =
      pdf || bytes.starts_with("PK\3\4") ? read_container(path, pdf, bytes) : read_text(path, ending, bytes);
  if (text::trimmed(document.file.text, " \t\n\f").empty()) {
    throw InputError(pdf ? "this PDF file holds no text, only pictures; it needs text recognition (OCR) first"
                         : "this file holds no text",
                     path);
  }
  return document;
}

}  // namespace ruleproof
