#include "editor/studio/tasks.h"

#include <nlohmann/json.hpp>

#include "reports/html/html.h"
#include "workbench/diff.h"
#include "workbench/odds.h"
#include "workbench/suggest.h"
#include "workbench/sweep/sweep.h"

namespace ruleproof::studio {
namespace {

Task odds_task(const Json& form) {
  const OddsRequest request{.setup = form.at("setup"),
                            .best_for = form.at("bestFor"),
                            .samples = form.at("samples"),
                            .players = form.at("players")};
  return [request, play = form.at("play").get<std::string>(), varied = form.at("vary").get<std::vector<std::string>>()](
             const OpenBook& book, CheckSettings settings, Control& control) -> Product {
    settings.selection.plays = {play};
    if (varied.empty()) return {render_html(work_out_odds(book.model(), request, settings, control))};
    return {render_html(sweep_odds(book.model(), book.load(), varied, request, settings, control))};
  };
}

// The old edition may include other files than the new, and they too must be the folder's.
Task changes_task(bool since_commit, const Folder& folder) {
  return [since_commit, &folder](const OpenBook& book, const CheckSettings& settings, Control& control) -> Product {
    LoadOptions old = book.load();
    old.files = std::make_shared<BookFiles>();
    old.read = [&folder](const std::string& path) { return folder.read_saved(path); };
    if (since_commit)
      old.read = [&folder, read = reader_at("HEAD", book.path())](const std::string& path) {
        return read(folder.name_of(path));
      };
    const LoadedBook after{load_model(book.path(), book.load()), book.load()};
    return {render_html(diff_books(load_earlier(book.path(), old), after, settings, control))};
  };
}

Product promises_of(const OpenBook& book, const CheckSettings& settings, Control& control) {
  Product product;
  for (const Suggestion& one : suggest_promises(book.model(), book.load(), settings, control))
    product.promises.emplace_back(one.text, one.claim.status() == Status::proved);
  return product;
}

}  // namespace

Task task_for(const Json& request, const Folder& folder) {
  const std::string kind = request.at("kind");
  if (kind == "odds") return odds_task(request);
  if (kind == "changes") return changes_task(request.at("since") == "commit", folder);
  if (kind == "promises") return promises_of;
  throw InputError("there is no such task");
}

}  // namespace ruleproof::studio
