// Events, their triggers, and `announce`.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

// Its parameters are its own, and stand where its name does.
void resolve_trigger(Context& c, Symbol& trigger) {
  const RoutineId id(trigger.index);
  const syntax::Routine& text = c.tree.routines[id.index];
  Symbol* symbol = need(c, text.event, Symbol::Kind::event, "event");
  if (symbol == nullptr) return;
  resolve(c, *symbol);
  symbol->uses.emplace_back(&trigger, text.event.span);
  c.book.routines[id].event = EventId(symbol->index);
  Event& event = c.book.events[EventId(symbol->index)];
  for (const LocalId param : event.params) {
    Local own = c.book.locals[param];
    own.span = text.name.span;
    c.book.routines[id].params.push_back(c.book.locals.add(std::move(own)));
  }
  const auto before = [&](RoutineId a, RoutineId b) { return c.book.routines[a].name < c.book.routines[b].name; };
  event.triggers.insert(std::ranges::upper_bound(event.triggers, id, before), id);
}

bool refuse_doing_event(Context& c, const syntax::Name& name) {
  const Symbol* symbol = find_symbol(c, name.text);
  if (symbol == nullptr) return false;
  const bool trigger = symbol->kind == Symbol::Kind::routine && c.tree.routines[symbol->index].word == "trigger";
  if (!trigger && symbol->kind != Symbol::Kind::event) return false;
  refer(c, name, *symbol);
  c.mistakes.add(name.span,
                 fmt::format("`{}` is {}, so `do` cannot run it: write `announce {}`", name.text, describe(c, *symbol),
                             trigger ? c.tree.routines[symbol->index].event.text : name.text));
  return true;
}

Announce check(Context& c, const syntax::Announce& text, Span /*span*/) {
  if (find_symbol(c, text.event.text) == nullptr && c.tree.events.empty() &&
      !c.tree.lost_names.contains(text.event.text)) {
    c.mistakes.add(text.event.span,
                   fmt::format("there is no event called `{0}`: declare it, as in `event {0}`", text.event.text));
  }
  Symbol* symbol = need(c, text.event, Symbol::Kind::event, "event");
  if (symbol == nullptr) return {};
  use(c, *symbol, text.event.span);
  const EventId id(symbol->index);
  return {id, check_arguments(c, text.args, c.book.events[id].params, text.event), check_chooser(c, text.by)};
}

}  // namespace ruleproof::typed::checking
