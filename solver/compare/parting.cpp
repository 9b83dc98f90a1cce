// A script is written as the runs ask for it: whichever run first needs an entry draws it at random, and the other
// must take it as it is. The shortest script that parts them is kept, and narrated afresh.
#include "solver/compare/parting.h"

#include <random>
#include <string_view>

#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/odds/question.h"

namespace ruleproof::compare {
namespace {

constexpr std::size_t longest_script = 400;
constexpr std::size_t most_tries = 4000;
constexpr std::uint64_t most_work = 1'500'000;

// What a script would write, in a form that means the same in two books.
struct Word {
  TypeKind kind = TypeKind::integer;
  Value number = 0;
  std::string_view name;
  bool operator==(const Word&) const = default;
};

struct Tape {
  std::vector<Word> rolls;
  std::vector<Word> picks;
  std::size_t size() const { return rolls.size() + picks.size(); }
};

// The faces of a pool, or else the option taken.
struct Answer {
  std::vector<Value> faces;
  std::size_t option = 0;
};

struct Ending {
  Value value = 0;
  std::vector<Answer> answers;
  std::size_t entries = 0;
};

class Player {
 public:
  Player(const Column& column, std::size_t outcome, std::mt19937_64& random)
      : column_(column),
        model_(*column.variant.model),
        value_(column.variant.outcomes[outcome].value),
        random_(random),
        machine_(Program(model_, column.variant.scenario, {.watched = std::vector<bool>(model_.graph.probes.size())})) {
    machine_.loop_limit = 10'000;
  }

  // Adds to the tape what it lacks, up to a length. With `extreme`, half of the dice show their first or last face.
  std::optional<Ending> play(Tape& tape, std::size_t length, bool extreme) {
    Ending ending;
    rolls_ = picks_ = 0;
    Stop stop = machine_.start(column_.setup.cells);
    while (stop == Stop::roll || stop == Stop::choice) {
      Answer& answer = ending.answers.emplace_back();
      if (!(stop == Stop::roll ? take_faces(tape, extreme, answer) : take_option(tape, answer))) return std::nullopt;
      if (tape.size() > length) return std::nullopt;
      stop = stop == Stop::roll ? machine_.roll(total_of(pool_of(machine_), answer.faces))
                                : machine_.choose(machine_.option(answer.option));
    }
    if (stop != Stop::end && stop != Stop::fault) return std::nullopt;
    ending.value = stop == Stop::end ? machine_.evaluate(value_) : no_value;
    ending.entries = rolls_ + picks_;
    return ending;
  }

  std::uint64_t work() const { return steps_ + machine_.work() / 64; }

 private:
  bool take_faces(Tape& tape, bool extreme, Answer& answer) {
    const Value sides = machine_.sides();
    answer.faces.resize(dice_count(pool_of(machine_)));
    steps_ += answer.faces.size();
    for (Value& face : answer.faces) {
      if (rolls_ == tape.rolls.size()) {
        Value drawn = 1 + static_cast<Value>(random_() % static_cast<std::uint64_t>(sides));
        if (extreme && random_() % 2 == 0) drawn = random_() % 2 == 0 ? 1 : sides;
        tape.rolls.push_back({.number = drawn});
      }
      const Word& word = tape.rolls[rolls_++];
      if (word.kind != TypeKind::integer || word.number < 1 || word.number > sides) return false;
      face = word.number;
    }
    return true;
  }

  Word word_for(const flow::Choice& choice, std::size_t option, std::size_t binder) const {
    const Value value = machine_.option(option)[binder];
    if (!choice.labels.empty()) return {.kind = TypeKind::enumeration, .name = choice.labels[value]};
    const Type& type = model_.graph.stores[choice.binders[binder].store].type;
    if (type.kind == TypeKind::enumeration)
      return {.kind = type.kind, .name = model_.book.enums[type.enumeration].values[value]};
    return {type.kind, value, type.unit ? model_.book.unit_types[type.unit].name : std::string_view()};
  }

  bool take_option(Tape& tape, Answer& answer) {
    const auto& choice = std::get<flow::Choice>(model_.graph.nodes[machine_.node()].what);
    const bool rolled = choice.by == flow::Choice::By::chance;
    std::vector<Word>& words = rolled ? tape.rolls : tape.picks;
    std::size_t& used = rolled ? rolls_ : picks_;
    const std::size_t width = choice.binders.size();
    const auto fits = [&](std::size_t option) {
      for (std::size_t binder = 0; binder < width && used + binder < words.size(); ++binder) {
        if (words[used + binder] != word_for(choice, option, binder)) return false;
      }
      return true;
    };
    const std::size_t count = machine_.option_count();
    const std::size_t first = random_() % count;
    steps_ += 1 + count / 16;
    for (std::size_t tried = 0; tried < count; ++tried) {
      answer.option = (first + tried) % count;
      if (!fits(answer.option)) continue;
      while (words.size() < used + width) words.push_back(word_for(choice, answer.option, words.size() - used));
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

Story narrate(const Column& column, std::size_t outcome, const Ending& ending) {
  const Model& model = *column.variant.model;
  const flow::OutcomeValue& value = column.variant.outcomes[outcome];
  Narration run(model, column.variant.scenario, column.setup,
                Narration::compile(model, column.variant.scenario, {value.value}));
  for (const Answer& answer : ending.answers) {
    if (answer.faces.empty()) {
      run.choose(answer.option);
    } else {
      run.roll(answer.faces);
    }
  }
  if (ending.value == no_value) return run.story(column.example);
  if (run.stop() != Stop::end || run.evaluate(value.value) != ending.value) {
    throw std::logic_error("the run that shows " + column.example + " does not replay");
  }
  Story story = run.story(column.example, {expectation(model, value.outcome, ending.value, column.setup)});
  story.summary += (story.summary.empty() ? "" : " ") + ("In the end, " + model.book.outcomes[value.outcome].name) +
                   " is " +
                   show_value(model.book, odds::type_of(model, value.outcome), ending.value,
                              numbered_units(model.book, column.setup)) +
                   ".";
  return story;
}

struct Parting {
  Tape tape;
  Ending first;
  Ending second;

  // Best of all is a script that both runs use up, and that neither ends in a fault.
  std::size_t cost() const {
    return tape.size() + (first.entries == second.entries ? 0 : 4) +
           (first.value == no_value || second.value == no_value ? 8 : 0);
  }
};

}  // namespace

std::vector<std::optional<Story>> parting_runs(const std::vector<Column>& columns, std::size_t outcome,
                                               const Control& control) {
  std::mt19937_64 random(1);
  Player one(columns[0], outcome, random);
  Player other(columns[1], outcome, random);
  const auto text = [&](std::size_t column, Value value) {
    return value == no_value ? std::string() : columns[column].variant.show(outcome, value);
  };
  std::optional<Parting> best;
  for (std::size_t tries = 0; tries < most_tries && one.work() + other.work() < most_work; ++tries) {
    if (control.stopped() || (best && (best->cost() <= 1 || tries > most_tries / 4))) break;
    Tape tape;
    const std::size_t length = best ? best->cost() : longest_script;
    std::optional<Ending> first = one.play(tape, length, tries % 2 == 1);
    std::optional<Ending> second = first ? other.play(tape, length, tries % 2 == 1) : std::nullopt;
    if (!first || !second || text(0, first->value) == text(1, second->value)) continue;
    Parting found{std::move(tape), std::move(*first), std::move(*second)};
    if (!best || found.cost() < best->cost()) best = std::move(found);
  }
  if (!best) return {};
  std::vector<std::optional<Story>> stories{narrate(columns[0], outcome, best->first),
                                            narrate(columns[1], outcome, best->second)};
  for (std::size_t index = 2; index < columns.size(); ++index) {
    Tape tape = best->tape;
    const std::optional<Ending> ending = Player(columns[index], outcome, random).play(tape, tape.size(), false);
    stories.push_back(ending ? std::optional(narrate(columns[index], outcome, *ending)) : std::nullopt);
  }
  return stories;
}

}  // namespace ruleproof::compare
