// Loads a book again with a change to its text, without touching its files.
#pragma once

#include <string>

#include "model/flow/model.h"
#include "model/load/load.h"

namespace ruleproof {

// With `replacement` in place of the span, if there is one, and with `addition` as further declarations. Throws
// InputError if the result does not load.
Model load_edited(const Model& model, LoadOptions options, Span span, const std::string& replacement,
                  const std::string& addition = "");

// The text of a file, and then more declarations in the form that the file needs.
std::string with_declarations(std::string text, bool markdown, const std::string& declarations);

// `wanted`, or if the book's code has that word already, the same with a number.
std::string unused_name(const Model& model, const std::string& wanted);

}  // namespace ruleproof
