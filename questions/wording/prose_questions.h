// The questions that need only the words of a book, and no play.
#pragma once

#include "model/findings/result.h"
#include "model/source/document.h"

namespace ruleproof::questions {

// The questions, likeliest first, and a notice if spelling could not be checked. The files of a book are read as one.
Result ask_of_prose(const Sources& sources);
Result ask_of_prose(const Document& document);

}  // namespace ruleproof::questions
