#include "workbench/editing/patterns.h"

#include "model/source/markdown_events.h"

namespace ruleproof {

std::vector<Recipe> recipes_in(std::string_view page) {
  using Type = text::MarkdownEvent::Type;
  std::vector<Recipe> recipes;
  std::string heading;
  int under_heading = 0;
  std::string* filling = nullptr;
  for (const text::MarkdownEvent& event : text::parse_markdown(page)) {
    if (event.type == Type::text && filling != nullptr) *filling += event.text;
    if (event.type == Type::leave_block) filling = nullptr;
    if (event.type != Type::enter_block) continue;
    if (event.block == MD_BLOCK_H) {
      heading.clear();
      under_heading = 0;
      filling = &heading;
    } else if (event.block == MD_BLOCK_CODE && event.text == "rules") {
      ++under_heading;
      filling = &recipes
                     .emplace_back(
                         Recipe{under_heading == 1 ? heading : heading + " (" + std::to_string(under_heading) + ")"})
                     .code;
    }
  }
  return recipes;
}

}  // namespace ruleproof
