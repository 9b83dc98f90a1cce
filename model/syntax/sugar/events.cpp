// Reads `event`, `on` and `announce`. A trigger is a step that takes the parameters of its event.
#include <fmt/core.h>

#include "model/syntax/parser.h"

namespace ruleproof::syntax {
namespace {

void read_event(Parser& parser) {
  const Span start = parser.take().span;
  Event event{parser.heading("a name for the event"), parser.params()};
  parser.late_citation(event);
  if (parser.at("{")) {
    parser.abandon(
        parser.peek().span,
        fmt::format("an event has no body: put this in a trigger, `on {} as NAME {{ … }}`", event.name.text));
  }
  event.whole = parser.since(start);
  parser.tree().events.push_back(std::move(event));
}

void read_trigger(Parser& parser) {
  const Span start = parser.take().span;
  const Name event = parser.name("the name of an event");
  if (parser.at("("))
    parser.abandon(parser.peek().span, "a trigger takes no parameters: it uses those of its event, by their names");
  if (!parser.accept("as"))
    parser.expected(fmt::format("`as` and a name for the trigger, as in `on {} as thorns`", event.text));
  Routine trigger{parser.heading("a name for the trigger"), "trigger"};
  trigger.event = event;
  if (parser.at("if") || parser.at("where"))
    parser.abandon(parser.peek().span, fmt::format("write `when` in place of `{}`", parser.peek().text));
  if (parser.accept("when")) trigger.when = parser.expression();
  parser.words(trigger);
  if (parser.at("by"))
    parser.abandon(parser.peek().span, "who orders the triggers is said where the event is announced: move `by` there");
  trigger.body = parser.block();
  trigger.whole = parser.since(start);
  parser.tree().routines.push_back(std::move(trigger));
}

std::vector<Stmt::What> read_announce(Parser& parser) {
  const Span word = parser.take().span;
  if (!parser.at_name())
    parser.abandon(word, "`announce` takes the name of an event; to run a step, write `do announce`");
  return {Announce{parser.name("the name of an event"), parser.arguments(), parser.chooser()}};
}

}  // namespace

void add_events(Sugar& sugar) {
  sugar.declarations["event"] = read_event;
  sugar.declarations["on"] = read_trigger;
  sugar.statements["announce"] = read_announce;
}

}  // namespace ruleproof::syntax
