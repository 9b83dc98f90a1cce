// What the language server and the studio both send: places and edits as JSON, and the files that are built in.
#pragma once

#include <span>

#include "reports/formats/json_text.h"
#include "reports/text/built_in.h"
#include "workbench/editing/open_book.h"
#include "workbench/editing/patterns.h"

namespace ruleproof::editor {

// As the Language Server Protocol has them.
Json range_json(const EditorRange& range);
Json edit_json(const OpenBook& book, const TextEdit& edit);
EditorPlace place_from(const Json& position);

// On one line, and valid UTF-8 whatever the strings hold.
std::string wire_text(const Json& json);

// The studio's page, CodeMirror, the recipes and the corpus, by their paths in the project.
std::span<const BuiltInFile> editor_files();
// Null if there is none.
const BuiltInFile* editor_file(std::string_view path);
const std::vector<Recipe>& recipes();

}  // namespace ruleproof::editor
