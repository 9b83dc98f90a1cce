// Gets the text out of the formats that are not text. Each throws InputError, naming the cause, if it cannot.
#pragma once

#include <string>
#include <string_view>

#include "import/import.h"

namespace ruleproof::text {

// The page is already decoded. Ordered lists get the numbers that a browser shows.
ImportedText html_to_markdown(const std::string& path, std::string page);
// With tracked changes accepted, and automatic numbers written out.
ImportedText docx_to_markdown(const std::string& path, std::string_view bytes);
// By way of the program `pdftotext`.
std::string pdf_to_text(const std::string& path, std::string_view bytes);

}  // namespace ruleproof::text
