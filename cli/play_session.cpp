#include "cli/play_session.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/english/grammar.h"
#include "model/evidence/in_english.h"
#include "model/machine/dice.h"
#include "model/story/throws.h"
#include "properties/examples/edited_book.h"
#include "properties/examples/examples.h"
#include "reports/terminal/paint.h"
#include "reports/terminal/story.h"
#include "reports/text/plain_text.h"
#include "workbench/play/why.h"

namespace ruleproof {
namespace {

// About a screen of them.
constexpr std::size_t options_listed = 60;
// So that `auto` comes back from a run that never ends.
constexpr Value most_automatic_moves = 1'000;

constexpr const char* play_help =
    "  Enter             roll the dice, or draw the lot\n"
    "  3 12 9            use these faces instead\n"
    "  2, or a name      take that option\n"
    "  state             show the units and the variables\n"
    "  why [RULING]      show why the latest rulings, or this one, answered as they did\n"
    "  undo [N]          take back the last move, or the last N\n"
    "  restart           take back all of them\n"
    "  auto [N]          play on at random to the end, or for N moves\n"
    "  save NAME [FILE]  show the run as an example, or add it to the end of FILE\n"
    "  quit\n";

// Each option as it is typed, and what it is where that says more.
std::vector<std::string> with_meanings(std::vector<std::string> options, const Narration& run) {
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string plain = run.plain_option(index);
    std::string typed = english::lower_case(options[index]);
    std::ranges::replace(typed, '_', ' ');
    const std::string said = english::lower_case(plain);
    if (said != typed && said != english::in_quotes(typed) && said != "the " + typed)
      options[index] += " (" + plain + ")";
  }
  return options;
}

}  // namespace

void PlaySession::run() {
  prompt_.show(render_board(game_.run().story("run").board, prompt_.style()) + "\n");
  for (bool moved = true;;) {
    if (moved) {
      show_news();
      show_question();
    }
    const std::optional<std::string> line = prompt_.ask(!game_.asks()                      ? ""
                                                        : game_.run().stop() == Stop::roll ? "roll"
                                                                                           : "pick");
    if (!line || *line == "quit" || *line == "q") return;
    try {
      moved = obey(*line);
    } catch (const InputError& error) {
      prompt_.say(error);
      moved = false;
    }
  }
}

void PlaySession::show_news() {
  std::vector<Event> events = game_.run().story("run").events;
  while (game_.holds_secrets() && events.size() > events_shown_ && events.back().type == Event::Type::pick)
    events.pop_back();
  prompt_.show(render_events(std::span(events).subspan(std::min(events_shown_, events.size())), prompt_.style()));
  events_shown_ = events.size();
}

void PlaySession::show_question() const {
  if (game_.run().stop() == Stop::roll) {
    const std::size_t dice = dice_count(pool_of(game_.run().machine()));
    return prompt_.say(
        fmt::format("Next: {}. Press Enter to roll, or type {}.", game_.run().plain_question(), counted(dice, "face")));
  }
  if (game_.run().stop() != Stop::choice) {
    prompt_.show("\n" + render_board(game_.run().board(), prompt_.style()));
    return prompt_.say(std::string(game_.run().stop() == Stop::loop ? "The run goes on and on, asking for nothing."
                                   : game_.run().stop() == Stop::exhausted ? "What comes next is too large to work out."
                                                                           : "The run is over.") +
                       " You can still type why, undo, restart, save NAME or quit.");
  }
  std::vector<std::string> texts = game_.options();
  const std::string question =
      "Next: " + game_.run().plain_question() + (game_.draws_lots() ? ". Press Enter to draw, or type one" : "");
  // Numbering numbers would leave it unclear which is meant.
  const bool numbers = typed_number(texts.front()).has_value();
  const std::size_t count = texts.size();
  if (count > options_listed) {
    texts.erase(texts.begin() + options_listed / 2, texts.end() - 1);
    texts.insert(texts.end() - 1, "…");
  }
  if (numbers || count > options_listed) return prompt_.say(question + ": " + joined(texts, numbers ? ", " : "; "));
  prompt_.say(question + ":");
  prompt_.list(with_meanings(std::move(texts), game_.run()));
}

bool PlaySession::obey(const std::string& line) {
  const std::vector<std::string> words = typed_words(line);
  const std::string command = words.empty() ? "" : words.front();
  if (command == "auto") return play_on(words);
  if (command == "restart") return go_back(SIZE_MAX);
  if (command == "undo") {
    const std::optional<Value> count = words.size() > 1 ? typed_number(words[1]) : 1;
    if (!count || *count < 1) throw InputError("`undo` takes a number of moves");
    return go_back(static_cast<std::size_t>(*count));
  }
  if (command == "help" || command == "?") {
    prompt_.show(play_help);
  } else if (command == "state") {
    prompt_.show(render_board(game_.run().board(), prompt_.style()));
  } else if (command == "why") {
    show_why(words.size() > 1 ? words[1] : "");
  } else if (command == "save") {
    save(line);
  } else if (game_.asks()) {
    return game_.run().stop() == Stop::roll ? answer_roll(line) : answer_choice(line);
  } else if (!line.empty()) {
    prompt_.say("There is nothing left to roll or choose. Type help to see what you can do.");
  }
  return false;
}

bool PlaySession::answer_roll(const std::string& line) {
  if (line.empty() || line == "roll") return game_.make(game_.random_move());
  const Pool pool = pool_of(game_.run().machine());
  Game::Move move;
  // Dice that are rerolled or explode ask for more faces.
  for (std::optional<std::string> more = line; more && !more->empty(); more = prompt_.ask("roll")) {
    for (const std::string& word : typed_words(*more)) move.faces.push_back(typed_number(word).value_or(no_value));
    if (game_.make(move)) return true;
    if (!std::ranges::all_of(move.faces, [&](Value face) { return has_face(pool, face); })) break;
    const std::size_t wanted = faces_wanted(pool, move.faces);
    if (move.faces.size() < dice_count(pool) || move.faces.size() > wanted) break;
    prompt_.say(fmt::format("That has dice rolled again. Type {}.", counted(wanted - move.faces.size(), "more face")));
  }
  prompt_.say(fmt::format("Type {} {}, or press Enter to roll, or type help.", counted(dice_count(pool), "face"),
                          faces_text(pool)));
  return false;
}

bool PlaySession::answer_choice(const std::string& line) {
  const std::vector<std::string> texts = game_.options();
  const std::optional<std::size_t> index = typed_item(line, texts);
  if (index && (!typed_number(texts.front()) || texts[*index] == line)) return game_.make({.option = *index});
  if (line.empty() && game_.draws_lots()) return game_.make(game_.random_move());
  prompt_.say("Type one of the options, or help.");
  return false;
}

bool PlaySession::play_on(const std::vector<std::string>& words) {
  const std::optional<Value> count = words.size() > 1 ? typed_number(words[1]) : most_automatic_moves;
  if (!count || *count < 1 || *count > most_automatic_moves) {
    throw InputError(fmt::format("`auto` takes a number of moves, up to {}", with_commas(most_automatic_moves)));
  }
  for (Value left = *count; left > 0 && game_.asks(); --left) game_.make(game_.random_move());
  return true;
}

bool PlaySession::go_back(std::size_t moves) {
  moves = game_.take_back(moves);
  events_shown_ = game_.run().story("run").events.size();
  prompt_.say(moves == 0 ? "There is nothing to take back." : fmt::format("Took back {}.", counted(moves, "move")));
  return moves > 0;
}

void PlaySession::show_why(const std::string& ruling) const {
  if (game_.model().book.rulings.empty()) throw InputError("the book has no rulings");
  const std::vector<RulingAnswer> answers = explain_rulings(game_.model(), game_.witness(), ruling);
  if (answers.empty())
    prompt_.say(ruling.empty() ? "No ruling has been asked yet." : "That ruling has not been asked yet.");
  for (const RulingAnswer& answer : answers) {
    prompt_.show(painted(prompt_.style(), ink::bold, printable(answer.verdict)) + "\n");
    for (const std::string& rule : answer.rules) prompt_.show(wrapped(rule, prompt_.style().width, 2, 4));
  }
}

void PlaySession::save(const std::string& line) {
  const std::vector<std::string> words = typed_words(line);
  if (words.size() < 2) throw InputError("`save` takes a name for the example, and then a file if you like");
  const std::string& name = words[1];
  std::string path = line.substr(line.find(name, words[0].size()) + name.size());
  path.erase(0, path.find_first_not_of(" \t,"));
  if (!path.empty() && saved_.contains(name)) throw InputError(fmt::format("`{}` has been saved already", name));

  const std::string example = game_.example(name);
  const Model extended = load_edited(game_.model(), load_, {}, "", example);
  ExampleRun replayed = run_example(extended, name);
  prompt_.show(printable_lines(with_declarations("", false, example)));
  if (replayed.failure) {
    Translator(extended).put_in_english(*replayed.failure);
    prompt_.say("Until the rules are mended, " + replayed.failure->plain_message() + ".");
  }
  if (path.empty()) return;
  append_example(path, example);
  saved_.insert(name);
  prompt_.say("Added to " + path + ".");
}

}  // namespace ruleproof
