// The answers to an editor's requests about one file.
#pragma once

#include "editor/lsp/workspace.h"

namespace ruleproof::lsp {

struct Request {
  const Workspace& workspace;
  const Json& params;
  std::string file;
  // The file's home.
  const OpenBook& book;
};

// It may throw InputError, to refuse with a reason.
using Answer = Json (*)(const Request&);
// Null for a method that is none of them.
Answer answer_to(const std::string& method);

// Of edits to a book.
Json workspace_edit(const Workspace& workspace, const OpenBook& book, const std::vector<TextEdit>& edits);

inline constexpr const char* suggest_command = "ruleproof.suggest";

}  // namespace ruleproof::lsp
