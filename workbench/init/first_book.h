// The books that `init` prints.
#pragma once

#include <string>
#include <string_view>

#include "model/source/document.h"

namespace ruleproof {

// The document's prose as Markdown, with an empty step after each part of a sequence of play, a phase for each part
// that has steps under it, and a play that runs them in order. Throws InputError if the document is a book already.
std::string first_book(const Document& document);

// A small game that has no defects.
std::string_view starter_book();

}  // namespace ruleproof
