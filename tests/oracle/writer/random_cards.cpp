// The cards, piles, events and triggers of a random book.
#include <algorithm>

#include "model/base/words.h"
#include "tests/oracle/writer/book_writer.h"

namespace ruleproof::oracle {

void BookWriter::add_cards() {
  Enum made{.name = fresh("Card")};
  Texts kinds;
  for (int count = chance(75) ? 2 : 3; count > 0; --count) {
    made.values.push_back(fresh("k"));
    const Text copies = rewritten(Site::declaration, [&] { return any_of({"", ": 1", ": 2", ": 2", ": 3"}); });
    kinds.push_back(made.values.back() + copies);
  }
  declarations_.push_back(text({"cards ", made.name, " { ", joined(kinds, ", "), " }"}));
  const Sort card{Sort::enumeration, static_cast<int>(enums_.size())};
  enums_.push_back(made);
  for (int count = between(2, 3); count > 0; --count) {
    Thing pile{Thing::table, fresh("pile"), {.kind = Sort::number, .hi = 3}};
    Text head = "pile " + pile.name;
    if (chance(piles_.empty() ? 10 : 45)) {
      pile.params.push_back(chance(50) ? Sort{Sort::enumeration} : some_index());
      head += text({"[", spelt(pile.params[0]), "]"});
    }
    const bool listed = count == 1 && pile.params.empty() && chance(40);
    deck_is_whole_ = !listed;
    const Text start = piles_.empty() ? " = all" : listed ? text({" = { ", one_of(made.values), " }"}) : "";
    declarations_.push_back(
        text({head, ": ", made.name, start, with(Feature::markers) && chance(15) ? Text(clearing_mark) : ""}));
    piles_.push_back(pile);
    pile.params.push_back(card);
    things_.push_back(pile);
  }
  card_ = card;
  forms_.insert(forms_.end(), forms_.size() / 3, Form::cards);
}

// Nothing if each that it tries needs a unit, and none is at hand.
std::optional<Text> BookWriter::some_pile(const Scope& scope) {
  for (int tries = 0; tries < 4 && !piles_.empty(); ++tries) {
    if (std::optional<Text> pile = spelling(chance(30) ? piles_[0] : one_of(piles_), scope, 0)) return pile;
  }
  return std::nullopt;
}

Text BookWriter::card_statement(Scope scope) {
  const std::optional<Text> from = some_pile(scope);
  const std::optional<Text> to = some_pile(scope);
  if (!from || !to) return assignment(scope);
  const Text way = text({" from ", *from, " to ", *to});
  const int form = between(0, 9);
  if (form == 0) return "move all" + way;
  if (form == 1) {
    const Text card = value(card_, scope, 0);
    return text({"if ", rash() ? "true" : text({card, " in ", *from}), " {\nmove ", card, way, "\n}"});
  }
  const Text who = chooser(scope);
  const Text name = fresh("x");
  scope.locals.push_back({.name = name, .sort = card_});
  const Text move = text({"move ", name, way});
  if (form == 2) return text({"for ", name, " in ", *from, " {\n", move, "\n", card_statement(scope), "\n}"});
  const Text taking = form < 5 ? text({"choose ", name, " in ", *from, who, "\n", move}) : text({"draw ", name, way});
  return text({"if ", rash() ? "true" : text({"size(", *from, ") > 0"}), " {\n", taking, consequence(scope), "\n}"});
}

Text BookWriter::cards_in_setup() {
  if (piles_.empty() || !piles_[0].params.empty() || !piles_[1].params.empty() || chance(50)) return "";
  const Text way = text({" from ", piles_[0].name, " to ", piles_[1].name, "\n"});
  return "move all" + way +
         (deck_is_whole_ && chance(60)
              ? text({"move ", one_of(enum_of(card_).values), " from ", piles_[1].name, " to ", piles_[0].name, "\n"})
              : "");
}

void BookWriter::add_event() {
  Scope scope;
  Routine event{.name = fresh("event")};
  Text params = parameters(scope, chance(60) ? 2 : 0, true);
  event.params = scope.locals;
  // Its arguments stay within the range, which is then left to be worked out.
  if (event.params.size() == 1 && event.params[0].sort.kind == Sort::number && rashness_ == 0 && chance(50))
    params = text({"(", event.params[0].name, ": int)"});
  declarations_.push_back(text({"event ", event.name, params}));
  events_.push_back(event);
  forms_.insert(forms_.end(), 1 + forms_.size() / 8, Form::announce);
}

// Triggers come after the routines, and so may run the one that announces their event.
void BookWriter::add_triggers() {
  for (const Routine& event : std::vector(events_)) {
    for (int count = one_of<int>({0, 1, 1, 2, 2, 2, 3}); count > 0; --count) {
      const Scope scope{.locals = event.params, .may_return = true, .may_stop = chance(15), .depth = 2};
      const Routine trigger{.name = fresh("answer"), .params = event.params};
      const Text when = chance(50) ? " when " + truth(scope, 0) : "";
      statements_ = 2;
      declarations_.push_back(text({"on ", event.name, " as ", trigger.name, when, " {\n", assignment(scope), "\n",
                                    chance(50) ? block(scope, 2) : "", "}"}));
      nodes_.push_back(trigger);
    }
  }
}

Text BookWriter::announcement(const Scope& scope) {
  const Routine event = one_of(events_);
  Thing thing{.kind = Thing::function, .name = event.name};
  for (const Thing& param : event.params) thing.params.push_back(param.sort);
  const std::optional<Text> announced = spelling(thing, scope, 1);
  return announced ? text({"announce ", *announced, chance(40) ? "" : chooser(scope)}) : assignment(scope);
}

}  // namespace ruleproof::oracle
