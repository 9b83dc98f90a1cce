#include "editor/studio/start.h"

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "editor/wire/wire.h"
#include "model/source/document.h"
#include "platform/output_file.h"
#include "reports/text/summary.h"
#include "workbench/books.h"
#include "workbench/editing/home.h"
#include "workbench/init/first_book.h"
#include "workbench/lint.h"

namespace ruleproof::studio {
namespace {

constexpr std::string_view corpus = "corpus/";
constexpr std::string_view main_file = "/rules.md";
constexpr const char* starter = "starter";

std::string title_of(std::string_view markdown) {
  const std::size_t begin = markdown.find_first_not_of("# ");
  return std::string(markdown.substr(begin, markdown.find('\n') - begin));
}

// A book that another includes is still one to open, if it can be played.
std::vector<std::string> books_in(const Folder& folder) {
  const LoadOptions load{.read = [&](const std::string& path) { return folder.read_saved(path); }};
  std::vector<std::string> names = folder.candidates();
  std::erase_if(names, [&](const std::string& name) { return !holds_rules(name, load); });
  const std::vector<std::string> largest = outermost(names, load);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::count(largest, name) == 0 && !is_playable(name, load);
  });
  return names;
}

}  // namespace

Json offers(const Folder& folder) {
  Json games = Json::array({{{"name", starter}, {"title", title_of(starter_book())}}});
  for (const BuiltInFile& file : editor::editor_files()) {
    if (!file.path.starts_with(corpus) || !file.path.ends_with(main_file)) continue;
    games.push_back({{"name", file.path.substr(corpus.size(), file.path.size() - corpus.size() - main_file.size())},
                     {"title", title_of(file.text)}});
  }
  return {{"folder", folder.root().filename().string()}, {"books", books_in(folder)}, {"games", games}};
}

std::string copy_game(const Folder& folder, const std::string& game) {
  if (game == starter) {
    std::string name = folder.free_name(starter, ".md");
    create_file(name, starter_book());
    return name;
  }
  const std::string from = std::string(corpus) + game;
  if (editor::editor_file(from + std::string(main_file)) == nullptr) throw InputError("there is no such game to copy");
  const std::string into = folder.free_name(game, "");
  std::error_code error;
  if (!std::filesystem::create_directory(into, error))
    throw InputError("cannot make this folder: " + error.message(), into);
  for (const BuiltInFile& file : editor::editor_files()) {
    if (file.path.starts_with(from + "/")) create_file(into + std::string(file.path.substr(from.size())), file.text);
  }
  return into + std::string(main_file);
}

// The importers read files, and one of them is another program. So the document lies in the folder while they work.
Json import_document(const Folder& folder, const std::string& name, const std::string& bytes) {
  std::string stem = std::filesystem::path(name).stem();
  stem.erase(0, stem.find_first_not_of(". -"));
  if (stem.empty()) stem = "rules";
  if (holds_rules(name, {.read = [&](const std::string&) { return bytes; }})) {
    const std::string book = folder.free_name(stem, path_ending(name));
    create_file(book, bytes);
    return {{"book", book}, {"lint", nullptr}};
  }
  const std::string book = folder.free_name(stem, ".md");
  const std::string copy = folder.free_name(stem + ".dropped", path_ending(name));
  create_file(copy, bytes);
  const auto remove = [](const std::string* path) {
    std::error_code error;
    std::filesystem::remove(*path, error);
  };
  const std::unique_ptr<const std::string, decltype(remove)> removed(&copy, remove);
  const Result lint = lint_texts({copy});
  create_file(book, first_book(read_document(copy)));
  Json findings = Json::array();
  for (const Finding& finding : lint.findings)
    findings.push_back(
        {{"level", level_name(finding.level())}, {"message", finding.plain_message()}, {"citation", finding.citation}});
  return {{"book", book},
          {"lint", {{"verdict", verdict_text(lint)}, {"findings", findings}, {"notices", lint.notices}}}};
}

}  // namespace ruleproof::studio
