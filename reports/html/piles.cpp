// A pile has a card for each kind that it ever holds, with the count on it. The style sheet hides those of which it
// holds none at the moment.
#include "reports/html/piles.h"

namespace ruleproof::html {

Html piles(const std::vector<Pile>& all, const SlotOf& slot_of) {
  Html shown;
  for (const Pile& pile : all) {
    Html cards;
    std::int64_t size = 0;
    for (const Pile::Cards& kind : pile.kinds) {
      const std::optional<std::size_t> slot = slot_of(kind.cell);
      size += kind.count;
      if (!slot && kind.count == 0) continue;
      cards += markup(R"(<div data-value="{}"{}><dt>{}<dd>{}</div>)", kind.count,
                      slot ? markup(R"( data-slot="{}")", *slot) : Html(), kind.name, kind.count);
    }
    shown += markup(R"(<div class="pile"><h5>{} <small>{}</small></h5><dl>{}</dl></div>)", sentence(pile.title), size,
                    cards);
  }
  return around(R"(<div class="piles">{}</div>)", shown);
}

}  // namespace ruleproof::html
