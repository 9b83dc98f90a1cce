#include "questions/odds/lack_of_aims.h"

#include <fmt/core.h>

#include <algorithm>

#include "solver/compare/aims.h"
#include "solver/odds/question.h"

namespace ruleproof::questions {

std::vector<std::string> notice_of_aims(const Model& model) {
  const typed::Book& book = model.book;
  std::string outcome = "NAME";
  for (const OutcomeId id : book.outcomes.ids()) {
    if (!book.outcomes[id].aims.empty()) return {};
    const TypeKind kind = odds::type_of(model, id).kind;
    if (outcome == "NAME" && (kind == TypeKind::boolean || kind == TypeKind::integer)) outcome = book.outcomes[id].name;
  }
  for (const flow::Node& node : model.graph.nodes) {
    const auto* choice = std::get_if<flow::Choice>(&node.what);
    if (choice == nullptr || choice->by != flow::Choice::By::named) continue;
    const compare::Player player{choice->who_enum, std::max<Value>(model.graph.exprs[choice->who].range.lo, 0)};
    return {
        fmt::format("{}: say who wants what, as in `outcome {} for {}: …` (or `against`), to be asked about options "
                    "that are never worth taking and gains that cost nothing.",
                    model.sources.files[FileId(0)].path, outcome, compare::player_name(book, player))};
  }
  return {};
}

}  // namespace ruleproof::questions
