// A made-up result of the size of a real book's: 60 findings of 100 events, 400 claims, 8 plays, 74 steps.
#pragma once

#include <string>

#include "model/findings/result.h"
#include "model/prose/book_file.h"

namespace ruleproof::large {

constexpr int steps = 74;

inline std::string rule_number(int step) { return std::to_string(step / 8 + 1) + "." + std::to_string(step % 8 + 1); }
inline std::string step_name(int step) { return "manoeuvre_number_" + std::to_string(step); }
inline Location step_location(int step) { return {"war.md", 6 + 6 * step, 1, 6 + 6 * step, 30}; }

inline Story story() {
  Story story{
      .play = "battle", .example = "example long_battle { rolls 1, 2, 3 }", .setup = "2 fighters attack 2 fighters."};
  for (int unit = 1; unit <= 4; ++unit) {
    const std::string side = unit <= 2 ? "attacker" : "defender";
    story.board.units.push_back({unit, "Plane", side, {{"side", side}, {"kind", "fighter"}, {"status", "ready"}}});
  }
  for (int index = 0; index < 100; ++index) {
    Event event{.text = "The attacker's fighter #1 opens fire on the defender.",
                .citation = rule_number(index % steps),
                .location = step_location(index % steps),
                .within = {"combat", step_name(index / 4)}};
    event.type = index % 4 == 0 ? Event::Type::step : index % 4 == 1 ? Event::Type::roll : Event::Type::change;
    if (index % 4 == 1) event.dice = {{12, 3, true}, {6, index / 4 % 6 + 1, false}};
    if (index % 4 == 2)
      event.changes = {{3, "status", index % 8 == 2 ? "ready" : "hit", index % 8 == 2 ? "hit" : "ready"}};
    story.events.push_back(event);
  }
  return story;
}

// Every eighth step is a phase, which runs the seven after it, and each of the plays runs every phase.
inline std::vector<Agenda> agendas() {
  std::vector<Agenda> all;
  Agenda play{{.name = "turn", .kind = "play"}};
  for (int step = 0; step < steps; ++step) {
    const AgendaItem item{.stage = all.size()};
    all.push_back({{step_name(step), step % 8 == 0 ? "phase" : "step", rule_number(step), step_location(step)}});
    (step % 8 == 0 ? play : all[item.stage / 8 * 8]).items.push_back(item);
  }
  all.insert(all.end(), 8, play);
  return all;
}

inline Result result() {
  std::string text = "# A long war\n\n";
  for (int step = 0; step < steps; ++step) {
    text += rule_number(step) +
            " Each side that still has aircraft over the battlefield may fire with them, once.\n\n" +
            "```rules\nstep " + step_name(step) + " { }\n```\n\n";
  }
  BookView book{.path = "war.md", .files = {read_book_file("war.md", text)}};
  book.agendas = agendas();
  Result result{.books = {book}};
  for (int index = 0; index < 60; ++index) {
    result.findings.push_back({.id = "dead-end:" + step_name(index),
                               .kind = Kind::dead_end,
                               .subject = step_name(index),
                               .book = "war.md",
                               .message = "the defender must choose a casualty, and has none",
                               .citation = rule_number(index),
                               .location = step_location(index),
                               .witness = story()});
  }
  const Grounds scopes{Ground(Fact::every_battle, 4), Fact::witnessed, Ground(Fact::random_runs, 900), Fact::no_engine};
  for (int index = 0; index < 400; ++index) {
    result.claims.push_back({.subject = step_name(index % steps),
                             .book = "war.md",
                             .scope = {scopes[index % 4]},
                             .citation = rule_number(index % steps),
                             .location = step_location(index % steps)});
  }
  return result;
}

}  // namespace ruleproof::large
