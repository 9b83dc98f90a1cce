// Plays, phases, steps and procedures, and `do`.
#include <fmt/core.h>

#include <utility>

#include "model/typing/check/constructs.h"

namespace ruleproof::typed::checking {

void register_routines(Context& c) {
  for (const syntax::Routine& text : c.tree.routines) {
    const auto kind = text.word == "play"        ? Routine::Kind::play
                      : text.word == "phase"     ? Routine::Kind::phase
                      : text.word == "procedure" ? Routine::Kind::procedure
                                                 : Routine::Kind::step;
    const RoutineId id = c.book.routines.add({declared(c, text), kind, {}, {}, text.is_inline});
    if (kind == Routine::Kind::play) c.book.plays.push_back(id);
  }
  if (c.book.plays.empty()) {
    const Span start{FileId(0), 0, 0};
    c.book.plays.push_back(c.book.routines.add({{"main", "", start, start}, Routine::Kind::play}));
  }
}

RoutineId need_stage(Context& c, const syntax::Name& name) {
  Symbol* symbol = need(c, name, Symbol::Kind::routine, "step or phase");
  if (symbol == nullptr) return {};
  const Routine::Kind kind = c.book.routines[RoutineId(symbol->index)].kind;
  if (kind == Routine::Kind::step || kind == Routine::Kind::phase) return RoutineId(symbol->index);
  c.mistakes.add(name.span,
                 fmt::format("`{}` is {}, but a step or phase is needed here", name.text, describe(c, *symbol)));
  return {};
}

RoutineId need_play(Context& c, const syntax::Name& name) {
  if (name.text.empty()) return {};
  if (const Symbol* symbol = find_symbol(c, name.text)) refer(c, name, *symbol);
  for (const RoutineId play : c.book.plays) {
    if (c.book.routines[play].name == name.text) return play;
  }
  if (const Symbol* symbol = need(c, name, Symbol::Kind::routine, "play")) {
    c.mistakes.add(name.span, fmt::format("`{}` is {}, but a play is needed here", name.text, describe(c, *symbol)));
  }
  return {};
}

void check_routine(Context& c, RoutineId id) {
  const syntax::Routine& text = c.tree.routines[id.index];
  if (text.word == "play" && !text.params.empty()) {
    c.mistakes.add(text.params[0].name.span, "a play takes no parameters: use a variable that starts as `any`");
  }
  const Entered entered(c, &symbol_of(c, Symbol::Kind::routine, id.index), c.book.routines[id].params);
  // With no event there are no parameters, and each use of one would be told of as a further mistake.
  if (text.word == "trigger" && !c.book.routines[id].event) return;
  c.book.routines[id].when = condition(c, text.when);
  c.book.routines[id].body = check_within(c, {.kind = Frame::Kind::routine, .routine = id}, text.body);
}

Do check(Context& c, const syntax::Do& text, Span /*span*/) {
  if (refuse_doing_event(c, text.name)) return {};
  Symbol* symbol = need(c, text.name, Symbol::Kind::routine, "phase, step or procedure");
  if (symbol == nullptr) return {};
  use(c, *symbol, text.name.span);
  const RoutineId id(symbol->index);
  if (c.book.routines[id].kind == Routine::Kind::play) {
    c.mistakes.add(text.name.span,
                   fmt::format("`{}` is a play, which only starts a run: move its body to a phase, and `do` that",
                               text.name.text));
  }
  if (c.book.routines[id].is_inline) c.inline_calls.emplace_back(id, text.name.span);
  return {id, check_arguments(c, text.args, c.book.routines[id].params, text.name)};
}

Do check(Context& c, const syntax::Inline& text, Span span) {
  const RoutineId id(text.routine);
  Symbol& symbol = symbol_of(c, Symbol::Kind::routine, text.routine);
  use(c, symbol, span);
  Symbol* const outer = std::exchange(c.scope.symbol, &symbol);
  const std::size_t locals_before = c.scope.locals.size();
  c.scope.locals.insert(c.scope.locals.end(), c.book.routines[id].params.begin(), c.book.routines[id].params.end());
  c.book.routines[id].body =
      check_within(c, {.kind = Frame::Kind::routine, .routine = id, .locals_before = locals_before},
                   c.tree.routines[text.routine].body);
  c.scope.locals.resize(locals_before);
  c.scope.symbol = outer;
  return {id, {}, true};
}

}  // namespace ruleproof::typed::checking
