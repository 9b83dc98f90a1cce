// A script is written as the runs ask for it: whichever run first needs an entry draws it at random, and the other
// must take it as it is. The shortest script that parts them is kept, and narrated afresh.
#include "solver/compare/parting.h"

#include <random>
#include <string_view>

#include "model/machine/drive.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/compare/options.h"
#include "solver/odds/question.h"

namespace ruleproof::compare {
namespace {

// What a script would write, in a form that means the same in two books.
struct TapeEntry {
  TypeKind kind = TypeKind::integer;
  Value number = 0;
  std::string_view name;
  bool operator==(const TapeEntry&) const = default;
};

struct Tape {
  std::vector<TapeEntry> rolls;
  std::vector<TapeEntry> picks;
  std::size_t size() const { return rolls.size() + picks.size(); }
};

// The faces of a pool, or else the option taken.
struct TapeMove {
  std::vector<Value> faces;
  std::size_t option = 0;
};

struct PlayedRun {
  Value value = 0;
  std::vector<TapeMove> moves;
  std::size_t entries = 0;
};

class TapePlayer {
 public:
  TapePlayer(const Column& column, std::size_t outcome, std::mt19937_64& random)
      : column_(column),
        model_(*column.variant.model),
        value_(column.variant.outcomes[outcome].value),
        random_(random),
        machine_(Program(model_, column.variant.scenario, {.watched = std::vector<bool>(model_.graph.probes.size())})) {
    machine_.loop_limit = options::script_loop_limit;
  }

  // Adds to the tape what it lacks, up to a length. With `extreme`, half of the dice show their first or last face.
  std::optional<PlayedRun> play(Tape& tape, std::size_t length, bool extreme) {
    PlayedRun run;
    rolls_ = picks_ = 0;
    const auto roll = [&]() -> RollAnswer {
      TapeMove& move = run.moves.emplace_back();
      if (!take_faces(tape, extreme, move) || tape.size() > length) return std::nullopt;
      return total_of(pool_of(machine_), move.faces);
    };
    const auto choose = [&]() -> ChoiceAnswer {
      TapeMove& move = run.moves.emplace_back();
      if (!take_option(tape, move) || tape.size() > length) return std::nullopt;
      return machine_.option(move.option);
    };
    const Stop stop = drive(
        machine_, machine_.start(column_.setup.cells), [](Stop at) { return at != Stop::loop; }, roll, choose);
    if (stop != Stop::end && stop != Stop::fault) return std::nullopt;
    run.value = stop == Stop::end ? machine_.evaluate(value_) : no_value;
    run.entries = rolls_ + picks_;
    return run;
  }

  std::uint64_t work() const { return steps_ + machine_.work() / options::work_per_entry; }

 private:
  bool take_faces(Tape& tape, bool extreme, TapeMove& move) {
    const Pool pool = pool_of(machine_);
    steps_ += dice_count(pool);
    while (move.faces.size() < faces_wanted(pool, move.faces)) {
      if (rolls_ == tape.rolls.size()) {
        Value drawn = 1 + static_cast<Value>(random_() % static_cast<std::uint64_t>(pool.sides));
        if (extreme && random_() % 2 == 0) drawn = random_() % 2 == 0 ? 1 : pool.sides;
        tape.rolls.push_back({.number = face_on(pool, drawn)});
      }
      const TapeEntry& entry = tape.rolls[rolls_++];
      if (entry.kind != TypeKind::integer || !has_face(pool, entry.number)) return false;
      move.faces.push_back(entry.number);
    }
    return true;
  }

  TapeEntry entry_for(const flow::Choice& choice, std::size_t option, std::size_t binder) const {
    const Value value = machine_.option(option)[binder];
    if (!choice.labels.empty()) return {.kind = TypeKind::enumeration, .name = choice.labels[value]};
    const Type& type = model_.graph.stores[choice.binders[binder].store].type;
    if (type.kind == TypeKind::enumeration)
      return {.kind = type.kind, .name = model_.book.enums[type.enumeration].values[value]};
    return {type.kind, value, type.unit ? model_.book.unit_types[type.unit].name : std::string_view()};
  }

  bool take_option(Tape& tape, TapeMove& move) {
    const auto& choice = std::get<flow::Choice>(model_.graph.nodes[machine_.node()].what);
    const bool rolled = choice.by == flow::Choice::By::chance;
    std::vector<TapeEntry>& entries = rolled ? tape.rolls : tape.picks;
    std::size_t& used = rolled ? rolls_ : picks_;
    const std::size_t width = choice.binders.size();
    const auto fits = [&](std::size_t option) {
      for (std::size_t binder = 0; binder < width && used + binder < entries.size(); ++binder) {
        if (entries[used + binder] != entry_for(choice, option, binder)) return false;
      }
      return true;
    };
    const std::size_t count = machine_.option_count();
    const std::size_t first = random_() % count;
    steps_ += 1 + count / options::options_per_entry;
    for (std::size_t tried = 0; tried < count; ++tried) {
      move.option = (first + tried) % count;
      if (!fits(move.option)) continue;
      while (entries.size() < used + width) entries.push_back(entry_for(choice, move.option, entries.size() - used));
      used += width;
      return true;
    }
    return false;
  }

  const Column& column_;
  const Model& model_;
  flow::ExprId value_;
  std::mt19937_64& random_;
  Machine machine_;
  // The entries of each list that the present run has taken.
  std::size_t rolls_ = 0;
  std::size_t picks_ = 0;
  std::uint64_t steps_ = 0;
};

std::string expectation(const Model& model, OutcomeId outcome, Value value, const Setup& setup) {
  const Type& type = odds::type_of(model, outcome);
  const std::string code = model.sources.quote(model.book.exprs[model.book.outcomes[outcome].value].span);
  if (type.kind == TypeKind::boolean) return value == 1 ? code : "not (" + code + ")";
  const bool is_name = code.find(' ') == std::string::npos;
  return (is_name ? code : "(" + code + ")") +
         " == " + show_value(model.book, type, value, numbered_units(model.book, setup));
}

Story narrate(const Column& column, std::size_t outcome, const PlayedRun& played) {
  const Model& model = *column.variant.model;
  const flow::OutcomeValue& value = column.variant.outcomes[outcome];
  Narration run(model, column.variant.scenario, column.setup,
                Narration::compile(model, column.variant.scenario, {value.value}));
  for (const TapeMove& move : played.moves) {
    if (move.faces.empty()) {
      run.choose(move.option);
    } else {
      run.roll(move.faces);
    }
  }
  if (played.value == no_value) return run.story(column.example);
  if (run.stop() != Stop::end || run.evaluate(value.value) != played.value) {
    throw std::logic_error("the run that shows " + column.example + " does not replay");
  }
  Story story = run.story(column.example, {expectation(model, value.outcome, played.value, column.setup)});
  story.summary += (story.summary.empty() ? "" : " ") + ("In the end, " + model.book.outcomes[value.outcome].name) +
                   " is " +
                   show_value(model.book, odds::type_of(model, value.outcome), played.value,
                              numbered_units(model.book, column.setup)) +
                   ".";
  return story;
}

struct Parting {
  Tape tape;
  PlayedRun first;
  PlayedRun second;

  // Best of all is a script that both runs use up, and that neither ends in a fault.
  std::size_t cost() const {
    return tape.size() + (first.entries == second.entries ? 0 : options::uneven_script_cost) +
           (first.value == no_value || second.value == no_value ? options::faulty_script_cost : 0);
  }
};

}  // namespace

std::vector<std::optional<Story>> parting_runs(const std::vector<Column>& columns, std::size_t outcome,
                                               const Control& control, std::size_t findings) {
  const std::size_t share = std::max<std::size_t>(1, findings / options::findings_with_a_full_search);
  const std::size_t most_scripts = options::most_scripts / share;
  std::mt19937_64 random(1);
  TapePlayer one(columns[0], outcome, random);
  TapePlayer other(columns[1], outcome, random);
  const auto text = [&](std::size_t column, Value value) {
    return value == no_value ? std::string() : columns[column].variant.show(outcome, value);
  };
  std::optional<Parting> best;
  for (std::size_t tries = 0; tries < most_scripts && one.work() + other.work() < options::script_work / share;
       ++tries) {
    if (control.stopped() || (best && (best->cost() <= 1 || tries > most_scripts / 4))) break;
    Tape tape;
    const std::size_t length = best ? best->cost() : options::longest_script;
    std::optional<PlayedRun> first = one.play(tape, length, tries % 2 == 1);
    std::optional<PlayedRun> second = first ? other.play(tape, length, tries % 2 == 1) : std::nullopt;
    if (!first || !second || text(0, first->value) == text(1, second->value)) continue;
    Parting found{std::move(tape), std::move(*first), std::move(*second)};
    if (!best || found.cost() < best->cost()) best = std::move(found);
  }
  if (!best) return {};
  std::vector<std::optional<Story>> stories{narrate(columns[0], outcome, best->first),
                                            narrate(columns[1], outcome, best->second)};
  for (std::size_t index = 2; index < columns.size(); ++index) {
    Tape tape = best->tape;
    const std::optional<PlayedRun> played = TapePlayer(columns[index], outcome, random).play(tape, tape.size(), false);
    stories.push_back(played ? std::optional(narrate(columns[index], outcome, *played)) : std::nullopt);
  }
  return stories;
}

}  // namespace ruleproof::compare
