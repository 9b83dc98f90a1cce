#include "reports/terminal/piles.h"

#include <fmt/core.h>

#include "model/base/words.h"
#include "reports/text/plain_text.h"

namespace ruleproof {

std::string render_piles(const std::vector<Pile>& piles, const TerminalStyle& style) {
  std::string text;
  for (const Pile& pile : piles) {
    std::vector<std::string> held;
    std::int64_t size = 0;
    for (const Pile::Cards& cards : pile.kinds) {
      size += cards.count;
      if (cards.count > 0)
        held.push_back(cards.count == 1 ? cards.name : fmt::format("{} × {}", cards.count, cards.name));
    }
    const std::string line =
        held.empty() ? pile.title + ": empty" : fmt::format("{} ({}): {}", pile.title, size, joined(held, ", "));
    text += wrapped(line, style.width, 2, 4);
  }
  return text;
}

}  // namespace ruleproof
