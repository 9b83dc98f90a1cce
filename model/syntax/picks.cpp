// Parses `choose BINDERS`, `choose some` and `choose together`.
#include <fmt/core.h>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {

Pick Parser::pick() {
  if (at("together") && at_name(1))
    abandon(peek().span,
            "the picks stand in braces, as in `choose together { a in Place by red;  b in Place by blue }`");
  if ((at("any") || at("several") || at("subset")) && at_name(1))
    abandon(peek().span, "to pick any number, write `choose some u in Unit as NAME by WHO`");
  if (!at("some") || !at_name(1)) return {binders(), chooser()};
  take();
  Pick result{binders()};
  if (result.binders.list.size() > 1)
    abandon(result.binders.list[1].name.span, "`choose some` goes over one domain: write another for this one");
  if (at("by") && at("as", 2)) abandon(peek().span, "write `as NAME` before `by WHO`");
  if (!accept("as")) expected("`as` and a name for those that are chosen, as in `choose some u in Unit as joining`");
  result.subset = declared_name("a name for those that are chosen");
  if (at("where")) abandon(peek().span, fmt::format("write `where …` before `as {}`", result.subset.text));
  result.by = chooser();
  return result;
}

// Each item becomes a statement of its own.
void Parser::choose_together(Block& into) {
  const Span start = take().span;
  take();
  take();
  std::vector<std::pair<Span, Pick>> items;
  while (!accept("}")) {
    if (accept(";") || accept(",")) continue;
    if (at("choose") && !at("in", 1)) take();
    const Span first = peek().span;
    if (at("some") && at_name(1))
      abandon(first, "`some` cannot stand in `choose together`: pick a number, or a `bool` for each thing");
    if (!at("in", 1)) expected("a pick, as in `a in Place by red`, or `}`");
    Pick item{binders(), chooser()};
    items.emplace_back(since(first), std::move(item));
  }
  if (items.size() < 2) mistakes_.add(since(start), "`choose together` takes two picks or more, each with its `by`");
  for (std::size_t seat = 0; seat < items.size(); ++seat) {
    Pick& item = items[seat].second;
    item.together = since(start);
    item.seat = seat;
    item.seats = items.size();
    into.push_back(tree_.stmts.add({items[seat].first, std::move(item)}));
  }
}

}  // namespace ruleproof::syntax
