#include "editor/wire/wire.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ruleproof::editor {

Json range_json(const EditorRange& range) {
  const auto position = [](EditorPlace place) { return Json{{"line", place.line}, {"character", place.character}}; };
  return {{"start", position(range.start)}, {"end", position(range.end)}};
}

Json edit_json(const OpenBook& book, const TextEdit& edit) {
  return {{"range", range_json(book.range_of(edit))}, {"newText", book.map_of(edit.file).in_own_line_ends(edit.text)}};
}

EditorPlace place_from(const Json& position) { return {position.at("line"), position.at("character")}; }

std::string wire_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

const BuiltInFile* editor_file(std::string_view path) {
  const auto found = std::ranges::find(editor_files(), path, &BuiltInFile::path);
  return found == editor_files().end() ? nullptr : &*found;
}

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all = recipes_in(editor_file("docs/recipes.md")->text);
  return all;
}

}  // namespace ruleproof::editor
