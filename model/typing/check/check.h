// Resolves the names of a syntax tree and checks its types.
//
// The order of declarations means nothing, so each is resolved when it is first needed. A mistake gives a value of the
// `unknown` type, which fits everywhere, so that it is told of once.
#pragma once

#include <map>

#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"
#include "model/typing/book.h"

namespace ruleproof::typed::checking {

// Fills an empty book, and `references`, if given, with the name in the declaration that each name refers to. Throws
// InputError if there is any mistake, and leaves both as far as it came. A define that names no constant is passed
// over.
void check_types(const Sources& sources, const syntax::Tree& tree, const std::map<std::string, std::string>& defines,
                 Mistakes& mistakes, Book& book, std::map<Span, Span>* references = nullptr);

}  // namespace ruleproof::typed::checking
