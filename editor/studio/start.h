// The ways to come by a book: from the folder, from the program, or from a designer's own file.
#pragma once

#include "editor/studio/folder.h"
#include "reports/formats/json_text.h"

namespace ruleproof::studio {

// The books of the folder, and the games that can be copied into it.
Json offers(const Folder& folder);

// Each of these writes new files, and replaces none. They give the name of the book.
std::string copy_game(const Folder& folder, const std::string& game);
// With the findings of `lint` on the document, and its notices.
Json import_document(const Folder& folder, const std::string& name, const std::string& bytes);

}  // namespace ruleproof::studio
