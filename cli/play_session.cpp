#include "cli/play_session.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/play_why.h"
#include "import/decode.h"
#include "model/base/words.h"
#include "model/machine/dice.h"
#include "model/typing/cells.h"
#include "platform/output_file.h"
#include "properties/examples/edited_book.h"
#include "properties/examples/examples.h"
#include "properties/players/player.h"
#include "reports/terminal/story.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

constexpr std::size_t options_listed = 60;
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

// An option that is a unit says what the unit is like.
std::vector<std::string> with_fields(std::vector<std::string> options, const Board& board) {
  for (const Counter& unit : board.units) {
    const auto option = std::find(options.begin(), options.end(), "#" + std::to_string(unit.number));
    if (option == options.end()) continue;
    std::vector<std::string> fields;
    fields.reserve(unit.fields.size());
    for (const NamedValue& field : unit.fields) fields.push_back(field.name + ": " + field.value);
    if (!fields.empty()) *option += " (" + joined(fields, ", ") + ")";
  }
  return options;
}

// Keeps every byte that the file has.
void append_example(const std::string& path, const std::string& example) {
  const bool markdown = is_markdown_path(path);
  if (!markdown && path_ending(path) != ".rules") throw InputError("an example goes in a .rules or a .md file");
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return create_file(path, with_declarations("", markdown, example));
  const std::string bytes = read_bytes(path);
  const bool ascii = std::all_of(example.begin(), example.end(), [](unsigned char byte) { return byte < 0x80; });
  const bool utf8 = printable(bytes).find("\uFFFD") == std::string::npos;
  if (bytes.find('\0') != std::string::npos || !(ascii || utf8)) {
    throw InputError("that file is not in UTF-8, so paste the example into it with your editor");
  }
  std::string added = with_declarations(bytes, markdown, example).substr(bytes.size());
  if (bytes.find("\r\n") != std::string::npos) {
    for (std::size_t at = added.find('\n'); at != std::string::npos; at = added.find('\n', at + 2))
      added.insert(at, "\r");
  }
  replace_file(path, bytes + added);
}

}  // namespace

PlaySession::PlaySession(const Model& model, LoadOptions load, Scenario scenario, Setup setup, const Prompt& prompt,
                         std::uint64_t seed)
    : model_(model),
      load_(std::move(load)),
      scenario_(std::move(scenario)),
      setup_(std::move(setup)),
      prompt_(prompt),
      rng_(seed),
      run_(std::make_unique<Narration>(model, scenario_, setup_)) {}

void PlaySession::run() {
  prompt_.show(render_board(run_->story("run").board, prompt_.style()) + "\n");
  for (bool moved = true;;) {
    if (moved) {
      show_news();
      show_question();
    }
    const std::optional<std::string> line = prompt_.ask(!asks() ? "" : run_->stop() == Stop::roll ? "roll" : "pick");
    if (!line || *line == "quit" || *line == "q") return;
    try {
      moved = obey(*line);
    } catch (const InputError& error) {
      prompt_.say(error);
      moved = false;
    }
  }
}

bool PlaySession::draws_lots() const {
  return fuzzing::choice_at(model_.graph, run_->machine()).by == flow::Choice::By::chance;
}

std::vector<std::string> PlaySession::options() const {
  std::vector<std::string> texts(run_->machine().option_count());
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = run_->option_text(i);
  return texts;
}

void PlaySession::show_news() {
  const std::vector<Event> events = run_->story("run").events;
  prompt_.show(render_events(std::span(events).subspan(std::min(events_shown_, events.size())), prompt_.style()));
  events_shown_ = events.size();
}

void PlaySession::show_question() const {
  if (run_->stop() == Stop::roll) {
    const std::size_t dice = dice_count(pool_of(run_->machine()));
    return prompt_.say(
        fmt::format("Next: {}. Press Enter to roll, or type {}.", run_->question(), counted(dice, "face")));
  }
  if (run_->stop() != Stop::choice) {
    prompt_.show("\n" + render_board(run_->board(), prompt_.style()));
    return prompt_.say(std::string(run_->stop() == Stop::loop        ? "The run goes on and on, asking for nothing."
                                   : run_->stop() == Stop::exhausted ? "What comes next is too large to work out."
                                                                     : "The run is over.") +
                       " You can still type why, undo, restart, save NAME or quit.");
  }
  std::vector<std::string> texts = options();
  const std::string question = "Next: " + run_->question() + (draws_lots() ? ". Press Enter to draw, or type one" : "");
  // Numbering numbers would leave it unclear which is meant.
  const bool numbers = typed_number(texts.front()).has_value();
  const std::size_t count = texts.size();
  if (count > options_listed) {
    texts.erase(texts.begin() + options_listed / 2, texts.end() - 1);
    texts.insert(texts.end() - 1, "…");
  }
  if (numbers || count > options_listed) return prompt_.say(question + ": " + joined(texts, numbers ? ", " : "; "));
  prompt_.say(question + ":");
  prompt_.list(with_fields(std::move(texts), run_->board()));
}

bool PlaySession::obey(const std::string& line) {
  const std::vector<std::string> words = typed_words(line);
  const std::string command = words.empty() ? "" : words.front();
  if (command == "auto") return play_on(words);
  if (command == "restart") return go_back(moves_.size());
  if (command == "undo") {
    const std::optional<Value> count = words.size() > 1 ? typed_number(words[1]) : 1;
    if (!count || *count < 1) throw InputError("`undo` takes a number of moves");
    return go_back(static_cast<std::size_t>(*count));
  }
  if (command == "help" || command == "?") {
    prompt_.show(play_help);
  } else if (command == "state") {
    prompt_.show(render_board(run_->board(), prompt_.style()));
  } else if (command == "why") {
    prompt_.show(
        explain_rulings(model_, {scenario_, setup_, answers_}, words.size() > 1 ? words[1] : "", prompt_.style()));
  } else if (command == "save") {
    save(line);
  } else if (asks()) {
    return run_->stop() == Stop::roll ? answer_roll(line) : answer_choice(line);
  } else if (!line.empty()) {
    prompt_.say("There is nothing left to roll or choose. Type help to see what you can do.");
  }
  return false;
}

bool PlaySession::answer_roll(const std::string& line) {
  Move move;
  const Pool pool = pool_of(run_->machine());
  for (const std::string& word : typed_words(line)) move.faces.push_back(typed_number(word).value_or(0));
  if (line.empty() || line == "roll") move = random_move();
  const auto on_the_die = [&pool](Value face) { return face >= 1 && face <= pool.sides; };
  if (move.faces.size() != dice_count(pool) || !std::all_of(move.faces.begin(), move.faces.end(), on_the_die)) {
    prompt_.say(fmt::format("Type {} from 1 to {}, or press Enter to roll, or type help.",
                            counted(dice_count(pool), "face"), pool.sides));
    return false;
  }
  make(std::move(move));
  return true;
}

bool PlaySession::answer_choice(const std::string& line) {
  const std::vector<std::string> texts = options();
  const std::optional<std::size_t> index = typed_item(line, texts);
  if (index && (!typed_number(texts.front()) || texts[*index] == line)) {
    make({.option = *index});
  } else if (line.empty() && draws_lots()) {
    make(random_move());
  } else {
    prompt_.say("Type one of the options, or help.");
    return false;
  }
  return true;
}

PlaySession::Move PlaySession::random_move() {
  if (run_->stop() == Stop::choice) return {.option = rng_.below(run_->machine().option_count())};
  Move move{std::vector<Value>(dice_count(pool_of(run_->machine())))};
  for (Value& face : move.faces) face = rng_.within({1, run_->machine().sides()});
  return move;
}

void PlaySession::make(Move move) {
  if (move.faces.empty()) {
    for (Value value : run_->machine().option(move.option)) answers_.push_back(value);
    run_->choose(move.option);
  } else {
    answers_.push_back(total_of(pool_of(run_->machine()), move.faces));
    run_->roll(move.faces);
  }
  moves_.push_back(std::move(move));
}

bool PlaySession::play_on(const std::vector<std::string>& words) {
  const std::optional<Value> count = words.size() > 1 ? typed_number(words[1]) : most_automatic_moves;
  if (!count || *count < 1 || *count > most_automatic_moves) {
    throw InputError(fmt::format("`auto` takes a number of moves, up to {}", with_commas(most_automatic_moves)));
  }
  for (Value left = *count; left > 0 && asks(); --left) make(random_move());
  return true;
}

// The machine keeps no history, so the run is played again without its last moves.
bool PlaySession::go_back(std::size_t moves) {
  if (moves_.empty()) {
    prompt_.say("There is nothing to take back.");
    return false;
  }
  moves = std::min(moves, moves_.size());
  std::vector<Move> kept = std::exchange(moves_, {});
  kept.resize(kept.size() - moves);
  answers_.clear();
  run_ = std::make_unique<Narration>(model_, scenario_, setup_);
  for (Move& move : kept) make(std::move(move));
  events_shown_ = run_->story("run").events.size();
  prompt_.say(fmt::format("Took back {}.", counted(moves, "move")));
  return true;
}

// What the run has changed so far is what the example expects.
std::vector<std::string> PlaySession::changes() const {
  const typed::Book& book = model_.book;
  const std::vector<UnitRef> units = numbered_units(book, setup_);
  const std::span<const Value> cells = run_->machine().slots();
  std::vector<std::string> expects;
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const Value value = cells[variable.first_cell + offset];
      if (value == setup_.cells[variable.first_cell + offset]) continue;
      expects.push_back(expectation(book, show_cell(book, variable, offset, units), variable.type, value, units));
    }
  }
  return expects;
}

void PlaySession::save(const std::string& line) {
  const std::vector<std::string> words = typed_words(line);
  if (words.size() < 2) throw InputError("`save` takes a name for the example, and then a file if you like");
  const std::string& name = words[1];
  std::string path = line.substr(line.find(name, words[0].size()) + name.size());
  path.erase(0, path.find_first_not_of(" \t,"));
  if (!path.empty() && saved_.contains(name)) throw InputError(fmt::format("`{}` has been saved already", name));

  const std::string example = run_->story(name, changes()).example;
  const Model extended = load_edited(model_, load_, {}, "", example);
  const ExampleRun replayed = run_example(extended, name);
  prompt_.show(printable_lines(with_declarations("", false, example)));
  if (replayed.failure) prompt_.say("Until the rules are mended, " + replayed.failure->message + ".");
  if (path.empty()) return;
  append_example(path, example);
  saved_.insert(name);
  prompt_.say("Added to " + path + ".");
}

}  // namespace ruleproof
