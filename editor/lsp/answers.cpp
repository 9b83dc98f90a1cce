#include "editor/lsp/answers.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editor/wire/wire.h"
#include "import/characters.h"
#include "workbench/editing/meaning.h"
#include "workbench/editing/mends.h"
#include "workbench/editing/names.h"
#include "workbench/editing/rename.h"
#include "workbench/layout/layout.h"

namespace ruleproof::lsp {
namespace {

using editor::range_json;

Span point_of(const Request& request) {
  return request.book.point_at(request.file, editor::place_from(request.params.at("position")));
}

// The protocol's numbers for how a name is shown in an outline and among completions.
struct Icons {
  std::string_view words;
  int symbol;
  int completion;
};
Icons icons_for(const std::string& word) {
  constexpr std::array all{Icons{" play phase step procedure def ruling event on ", 12, 3},
                           Icons{" var pile local ", 13, 6},
                           Icons{" enum states set ambiguity map cards die ", 10, 13},
                           Icons{" units ", 23, 22},
                           Icons{" field ", 8, 5},
                           Icons{" value ", 22, 20},
                           Icons{" const table optional ", 14, 21},
                           Icons{" keyword ", 20, 14}};
  const auto* found = std::ranges::find_if(all, [&](const Icons& icons) { return text::among(word, icons.words); });
  return found != all.end() ? *found : Icons{"", 7, 10};
}

// As plain text, since Markdown would let a book put links and pictures into the editor.
Json hover(const Request& request) {
  const Span point = point_of(request);
  const std::string text = point.file ? meaning_at(request.book.draft(), point) : "";
  if (text.empty()) return nullptr;
  Json result{{"contents", {{"kind", "plaintext"}, {"value", text}}}};
  if (const Span name = name_at(request.book.draft(), point); name.file)
    result["range"] = range_json(request.book.range_of(name));
  return result;
}

Json definition(const Request& request) {
  const Span declaration = declaration_of(request.book.draft(), point_of(request));
  return declaration.file ? request.workspace.location_json(request.book.range_of(declaration)) : Json();
}

void add_once(Json& list, Json item) {
  if (std::ranges::count(list, item) == 0) list.push_back(std::move(item));
}

// The books that a name's declaration is part of may be more than those that this use is.
std::vector<std::pair<std::shared_ptr<const OpenBook>, Span>> declaring_books(const Request& request) {
  const Span declaration = declaration_of(request.book.draft(), point_of(request));
  if (!declaration.file) return {};
  const EditorRange range = request.book.range_of(declaration);
  std::vector<std::pair<std::shared_ptr<const OpenBook>, Span>> books{
      {request.workspace.home_of(request.file), declaration}};
  for (const std::shared_ptr<const OpenBook>& book : request.workspace.other_books(range.file, request.book)) {
    if (const Span own = declaration_of(book->draft(), book->point_at(range.file, range.start)); own.file)
      books.emplace_back(book, own);
  }
  return books;
}

Json references(const Request& request) {
  const bool with_declaration = request.params.value(Json::json_pointer("/context/includeDeclaration"), true);
  Json list = Json::array();
  for (const auto& [book, declaration] : declaring_books(request)) {
    for (const Span use : uses_of(book->draft(), declaration)) {
      if (with_declaration || use != declaration) add_once(list, request.workspace.location_json(book->range_of(use)));
    }
  }
  return list;
}

Json prepare_rename(const Request& request) {
  const Span name = name_at(request.book.draft(), point_of(request));
  return name.file ? range_json(request.book.range_of(name)) : Json();
}

// A file that includes this one and does not load by itself is a chapter of a larger book, which has its say.
Json rename_everywhere(const Request& request) {
  const auto books = declaring_books(request);
  if (books.empty()) throw InputError("there is no declared name here");
  Json changes = Json::object();
  for (const auto& [book, declaration] : books) {
    if (!book->whole() && book.get() != &request.book) continue;
    const Json own =
        workspace_edit(request.workspace, *book, renaming(*book, declaration, request.params.at("newName")));
    for (const auto& [uri, edits] : own.at("changes").items()) {
      for (const Json& edit : edits) add_once(changes[uri], edit);
    }
  }
  return {{"changes", changes}};
}

Json completion(const Request& request) {
  constexpr int snippet = 15;
  const Span point = point_of(request);
  Json list = Json::array();
  for (const Completion& one : completions_at(request.book.draft(), point)) {
    list.push_back({{"label", one.text},
                    {"kind", icons_for(one.kind).completion},
                    {"detail", one.kind + (one.citation.empty() ? "" : " " + one.citation)}});
  }
  if (list.empty() || list.back().at("detail") != "keyword") return list;
  for (const Recipe& recipe : editor::recipes())
    list.push_back({{"label", "Recipe: " + recipe.title}, {"kind", snippet}, {"insertText", recipe.code}});
  return list;
}

Json symbols_within(const OpenBook& book, std::span<const Declaration>& rest, Span outer) {
  Json list = Json::array();
  while (!rest.empty() && holds(outer, rest.front().span)) {
    const Declaration& one = rest.front();
    rest = rest.subspan(1);
    list.push_back({{"name", one.name},
                    {"detail", one.word + (one.citation.empty() ? "" : " " + one.citation)},
                    {"kind", icons_for(one.word).symbol},
                    {"range", range_json(book.range_of(one.whole))},
                    {"selectionRange", range_json(book.range_of(one.span))},
                    {"children", symbols_within(book, rest, one.whole)}});
  }
  return list;
}

Json outline(const Request& request) {
  const FileId file = request.book.point_at(request.file, {}).file;
  std::vector<Declaration> all = declarations_in(request.book.draft());
  std::erase_if(all, [&](const Declaration& one) { return one.span.file != file; });
  std::span<const Declaration> rest = all;
  return symbols_within(request.book, rest, {file, 0, UINT32_MAX});
}

// A syntax error is on show already, and must not keep a file from being saved.
Json formatting(const Request& request) {
  Json list = Json::array();
  try {
    for (const TextEdit& edit : layout_edits(request.file, request.book.load().read(request.file)))
      list.push_back(editor::edit_json(request.book, edit));
  } catch (const InputError& error) {
    if (error.diagnostics().front().location.line == 0) throw;
  }
  return list;
}

Json code_actions(const Request& request) {
  const Json& wanted = request.params.at("range");
  Json list = Json::array();
  for (const Finding& finding : request.workspace.findings_of(request.book)) {
    const EditorRange range = request.book.range_of(finding.location);
    if (finding.known || range.file != request.file || range.end.line < wanted.at("start").at("line") ||
        range.start.line > wanted.at("end").at("line"))
      continue;
    for (const Mend& mend : mends_for(request.book, finding)) {
      list.push_back({{"title", mend.title + " (" + finding.id + ")"},
                      {"kind", "quickfix"},
                      {"diagnostics", Json::array({request.workspace.diagnostic_json(request.book, finding)})},
                      {"edit", workspace_edit(request.workspace, request.book, mend.edits)}});
    }
  }
  if (!request.book.whole()) return list;
  const char* title = "Add promises that hold";
  const Json arguments = Json::array({request.workspace.uri_of(request.file)});
  list.push_back({{"title", title},
                  {"kind", "source"},
                  {"command", {{"title", title}, {"command", suggest_command}, {"arguments", arguments}}}});
  return list;
}

}  // namespace

Json workspace_edit(const Workspace& workspace, const OpenBook& book, const std::vector<TextEdit>& edits) {
  Json changes = Json::object();
  for (const TextEdit& edit : edits)
    changes[workspace.uri_of(book.range_of(edit).file)].push_back(editor::edit_json(book, edit));
  return {{"changes", changes}};
}

Answer answer_to(const std::string& method) {
  static const std::map<std::string, Answer> answers{{"textDocument/hover", hover},
                                                     {"textDocument/definition", definition},
                                                     {"textDocument/references", references},
                                                     {"textDocument/prepareRename", prepare_rename},
                                                     {"textDocument/rename", rename_everywhere},
                                                     {"textDocument/completion", completion},
                                                     {"textDocument/documentSymbol", outline},
                                                     {"textDocument/formatting", formatting},
                                                     {"textDocument/codeAction", code_actions}};
  return answers.contains(method) ? answers.at(method) : nullptr;
}

}  // namespace ruleproof::lsp
