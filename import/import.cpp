#include "import/import.h"

#include <fmt/core.h>

#include "import/characters.h"
#include "import/converters.h"
#include "import/decode.h"
#include "platform/files.h"
#include "platform/input_error.h"

namespace ruleproof {
namespace {

// Pictures make a PDF or Word file much larger than its text.
constexpr std::size_t largest_container = 16 * most_text_bytes;

bool is_pdf(std::string_view bytes, const std::string& ending) {
  return bytes.starts_with("%PDF-") ||
         (ending == ".pdf" && bytes.substr(0, 1024).find("%PDF-") != std::string_view::npos);
}

ImportedText read_container(const std::string& path, bool pdf, std::string_view bytes) {
  if (bytes.size() > largest_container) {
    throw InputError(fmt::format("this file is beyond the limit of {} MB", largest_container >> 20U), path);
  }
  if (!pdf) return text::docx_to_markdown(path, bytes);
  return {.text = normalised(text::pdf_to_text(path, bytes)), .extracted = true};
}

ImportedText read_text(const std::string& path, const std::string& ending, std::string_view bytes) {
  if (ending == ".rules") throw InputError("a .rules file has no prose; `ruleproof check` is the command for it", path);
  DecodedText decoded = decode_text(path, bytes);
  std::string& text = decoded.text;
  if (ending == ".docx" || ending == ".pdf") {
    throw InputError(fmt::format("this file is named {}, but is not one; {}", ending,
                                 text.empty() ? "it is empty" : "if it is plain text, name it .txt"),
                     path);
  }
  const std::string opening = text::case_folded(text::trimmed(std::string_view(text).substr(0, 200)));
  const bool markdown = is_markdown_path(path);
  if (text::among(ending, " .html .htm .xhtml ") ||
      (!markdown && (opening.starts_with("<!doctype html") || opening.starts_with("<html")))) {
    ImportedText imported = text::html_to_markdown(path, std::move(text));
    imported.notice = text::trimmed(decoded.notice + " " + imported.notice);
    return imported;
  }
  if (text::among(ending, " .json .xml .yaml .yml .csv .tsv .tex .svg .fodt .doc .odt .xlsx .epub .png .jpg ")) {
    throw InputError(
        fmt::format("files of the type {} cannot be read; save the text as plain text, Markdown, HTML, .docx or PDF",
                    ending),
        path);
  }
  return {.text = std::move(text), .markdown = markdown, .notice = std::move(decoded.notice)};
}

}  // namespace

ImportedText import_file(const std::string& path) {
  const std::string ending = path_ending(path);
  const bool named_container = ending == ".pdf" || ending == ".docx";
  const std::string bytes = read_at_most(path, named_container ? largest_container : most_text_bytes);
  const bool pdf = is_pdf(bytes, ending);
  if (!named_container) require_text_size(path, bytes.size());
  ImportedText imported =
      pdf || bytes.starts_with("PK\3\4") ? read_container(path, pdf, bytes) : read_text(path, ending, bytes);
  if (text::trimmed(imported.text, " \t\n\f").empty()) {
    throw InputError(pdf ? "this PDF file holds no text, only pictures; it needs text recognition (OCR) first"
                         : "this file holds no text",
                     path);
  }
  return imported;
}

}  // namespace ruleproof
