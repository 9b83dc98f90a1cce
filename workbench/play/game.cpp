#include "workbench/play/game.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "import/decode.h"
#include "model/machine/dice.h"
#include "model/typing/cells.h"
#include "platform/output_file.h"
#include "properties/examples/edited_book.h"
#include "properties/players/player.h"
#include "reports/text/plain_text.h"

namespace ruleproof {

Game::Game(const Model& model, Scenario scenario, Setup setup, std::uint64_t seed)
    : model_(model),
      rng_(seed),
      witness_{std::move(scenario), std::move(setup)},
      run_(std::make_unique<Narration>(model, witness_.scenario, witness_.setup)) {
  if (run_->stop() != Stop::rejected) return;
  const RoutineId play = model.graph.entries[witness_.scenario.entry].play;
  throw InputError(fmt::format("that set-up does not meet the assumptions of `{}`", model.book.routines[play].name));
}

bool Game::draws_lots() const {
  return fuzzing::choice_at(model_.graph, run_->machine()).by == flow::Choice::By::chance;
}

bool Game::holds_secrets() const {
  return run_->stop() == Stop::choice && fuzzing::choice_at(model_.graph, run_->machine()).seat > 0;
}

std::vector<std::string> Game::options() const {
  std::vector<std::string> texts(run_->machine().option_count());
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = run_->option_text(i);
  return texts;
}

Game::Move Game::random_move() {
  if (run_->stop() == Stop::choice) return {.option = run_->machine().option_with(rng_.below(run_->machine().lots()))};
  Move move;
  throw_faces(pool_of(run_->machine()), move.faces, [&] { return rng_.within({1, run_->machine().sides()}); });
  return move;
}

bool Game::make(Move move) {
  const Machine& machine = run_->machine();
  if (run_->stop() == Stop::roll) {
    const Pool pool = pool_of(machine);
    const auto on_the_die = [&pool](Value face) { return has_face(pool, face); };
    if (!std::ranges::all_of(move.faces, on_the_die) || move.faces.size() != faces_wanted(pool, move.faces))
      return false;
    witness_.moves.push_back(total_of(pool, move.faces));
    run_->roll(move.faces);
  } else {
    if (run_->stop() != Stop::choice || move.option >= machine.option_count()) return false;
    for (const Value value : machine.option(move.option)) witness_.moves.push_back(value);
    run_->choose(move.option);
  }
  moves_.push_back(std::move(move));
  return true;
}

// The machine keeps no history, so the run is played again without its last moves.
std::size_t Game::take_back(std::size_t moves) {
  moves = std::min(moves, moves_.size());
  std::vector<Move> kept = std::exchange(moves_, {});
  kept.resize(kept.size() - moves);
  witness_.moves.clear();
  run_ = std::make_unique<Narration>(model_, witness_.scenario, witness_.setup);
  for (Move& move : kept) make(std::move(move));
  return moves;
}

std::string Game::example(const std::string& name) const {
  const typed::Book& book = model_.book;
  const std::vector<UnitRef> units = numbered_units(book, witness_.setup);
  const std::span<const Value> cells = run_->machine().slots();
  std::vector<std::string> expects;
  for (const typed::Variable& variable : book.variables) {
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const Value value = cells[variable.first_cell + offset];
      if (value == witness_.setup.cells[variable.first_cell + offset]) continue;
      expects.push_back(expectation(book, show_cell(book, variable, offset, units), variable.type, value, units));
    }
  }
  return run_->story(name, expects).example;
}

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

}  // namespace ruleproof
