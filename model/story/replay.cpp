#include "model/story/replay.h"

#include <fmt/core.h>

#include <stdexcept>

#include "model/base/words.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "model/story/telling.h"
#include "model/story/throws.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

struct BadWitness : std::logic_error {
  using std::logic_error::logic_error;
};

void insist(bool holds, const char* what) {
  if (!holds) throw BadWitness(fmt::format("a witness does not replay: {}", what));
}

void check_setup(const typed::Book& book, const Setup& setup) {
  const auto same = [&](const typed::NamedSetup& named) { return named.setup.cells == setup.cells; };
  if (std::any_of(book.setups.begin(), book.setups.end(), same) ||
      std::any_of(book.examples.begin(), book.examples.end(), same))
    return;
  insist(setup.cells.size() == book.cell_count, "its set-up is of another book");
  for (const typed::UnitType& type : book.unit_types)
    insist(type.count.contains(setup.cells[type.count_cell]), "it has too many or too few units");
  for (const typed::Variable& variable : book.variables) {
    Interval allowed = variable.type.range;
    if (variable.type.unit)
      allowed.hi = std::min(allowed.hi, setup.cells[book.unit_types[variable.type.unit].count_cell]);
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      const Value held = setup.cells[variable.first_cell + offset];
      insist((allowed.contains(held) && (!variable.initial || held == start_of(variable, offset))) ||
                 !cell_exists(book, variable, offset, setup.cells),
             "a variable cannot start as it does");
    }
  }
}

// Takes the moves of a witness one stop at a time, and checks each.
class Moves {
 public:
  explicit Moves(const Witness& witness) : rest_(witness.moves) {}
  bool any_left() const { return !rest_.empty(); }

  Value total(const Machine& machine) {
    const Value move = take(1)[0];
    insist(totals(pool_of(machine)).contains(move), "the dice cannot show its total");
    return move;
  }

  std::size_t option(const Machine& machine) {
    const std::span<const Value> move = take(machine.option(0).size());
    std::size_t index = 0;
    while (index < machine.option_count() && !std::ranges::equal(machine.option(index), move)) ++index;
    insist(index < machine.option_count(), "it takes an option that is not allowed");
    return index;
  }

 private:
  std::span<const Value> take(std::size_t count) {
    insist(rest_.size() >= count, "it ends in the middle of a choice");
    const std::span<const Value> move = rest_.first(count);
    rest_ = rest_.subspan(count);
    return move;
  }

  std::span<const Value> rest_;
};

struct Played {
  std::vector<flow::Hit> hits;
  // Without those of the choices that have one option.
  std::vector<Value> moves;
};

Played play_through(const Model& model, const Witness& witness, std::vector<bool> watched = {}) {
  // A stretch is a million passes through loops with no roll and no choice. Once the moves are used up, all that can
  // follow is the last of the hits, so a play that never ends is given up sooner.
  constexpr int stretches_between_moves = 100;
  constexpr int stretches_after_moves = 10;
  check_setup(model.book, witness.setup);
  Machine machine(
      Program(model, witness.scenario, {.watched = std::move(watched), .every_choice = witness.every_choice}));
  Moves moves(witness);
  Played played;
  int stretches = 0;
  const auto goes_on = [&](Stop stop) {
    insist(stop != Stop::rejected, "its set-up does not meet the assumptions");
    return stop == Stop::loop ? ++stretches <= (moves.any_left() ? stretches_between_moves : stretches_after_moves)
                              : moves.any_left();
  };
  const auto roll = [&] { return RollAnswer(played.moves.emplace_back(moves.total(machine))); };
  drive(machine, machine.start(witness.setup.cells), goes_on, roll, [&] {
    const std::span<const Value> option = machine.option(moves.option(machine));
    if (machine.option_count() > 1) played.moves.insert(played.moves.end(), option.begin(), option.end());
    return ChoiceAnswer(option);
  });
  played.hits = std::move(machine.new_hits);
  return played;
}

bool names_value(const ScriptEntry& entry, const std::string& shown, const Type& type, Value value) {
  return entry.text == shown || (entry.type.kind == type.kind && entry.type.enumeration == type.enumeration &&
                                 (entry.type.unit == type.unit || value == 0) && entry.value == value);
}

std::optional<std::size_t> option_named(const Model& model, const Narration& run,
                                        std::span<const ScriptEntry> entries) {
  const Machine& machine = run.machine();
  const auto& choice = std::get<flow::Choice>(model.graph.nodes[machine.node()].what);
  for (std::size_t index = 0; index < machine.option_count(); ++index) {
    const std::span<const Value> option = machine.option(index);
    if (!choice.labels.empty()) {
      const bool by_position = choice.of == flow::Choice::Of::order && entries[0].text == std::to_string(option[0] + 1);
      if (by_position || entries[0].text == choice.labels[static_cast<std::size_t>(option[0])]) return index;
      continue;
    }
    std::vector<std::string> written;
    bool matches = true;
    for (std::size_t i = 0; i < option.size(); ++i) {
      const Type& type = model.graph.stores[choice.binders[i].store].type;
      matches =
          matches && names_value(entries[i], type.unit ? "" : show_value(model.book, type, option[i]), type, option[i]);
      written.push_back(entries[i].text);
    }
    // A script that a run wrote names its units by their text alone.
    if (matches || (entries[0].type.kind == TypeKind::unknown && joined(written, ", ") == run.option_text(index)))
      return index;
  }
  return std::nullopt;
}

std::size_t entries_wanted(const Pool& pool, std::span<const ScriptEntry> entries) {
  std::vector<Value> faces;
  for (std::size_t wanted = dice_count(pool); faces.size() < wanted; wanted = faces_wanted(pool, faces)) {
    if (entries.size() < wanted) return wanted;
    while (faces.size() < wanted) faces.push_back(entries[faces.size()].value);
    if (!std::ranges::all_of(faces, [&](Value face) { return has_face(pool, face); })) break;
  }
  return faces.size();
}

ScriptProblem illegal_pick(const Narration& run, std::span<const ScriptEntry> entries) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> written;
  for (const ScriptEntry& entry : entries) written.push_back(entry.text);
  std::vector<std::string> options;
  for (std::size_t index = 0; index < std::min(run.machine().option_count(), most_listed); ++index)
    options.push_back("`" + run.option_text(index) + "`");
  if (run.machine().option_count() > most_listed) options.emplace_back("others");
  return {fmt::format("`{}` is not allowed where {}: the options are {}", joined(written, ", "), run.question(),
                      listed(options)),
          entries[0].span};
}

}  // namespace

std::optional<ScriptProblem> follow_script(const Model& model, Narration& run, const Script& script, bool whole) {
  std::span<const ScriptEntry> rolls = script.rolls;
  std::span<const ScriptEntry> picks = script.picks;
  while (run.stop() == Stop::choice || run.stop() == Stop::roll) {
    const Machine& machine = run.machine();
    const auto* choice = std::get_if<flow::Choice>(&model.graph.nodes[machine.node()].what);
    std::span<const ScriptEntry>& list = choice == nullptr || choice->by == flow::Choice::By::chance ? rolls : picks;
    const std::size_t needed = choice == nullptr ? entries_wanted(pool_of(machine), list) : choice->binders.size();
    if (list.size() < needed) break;
    const std::span<const ScriptEntry> entries = list.first(needed);
    list = list.subspan(needed);
    if (choice != nullptr) {
      for (const ScriptEntry& entry : entries) {
        if (entry.chooser.empty() || entry.chooser == run.chooser()) continue;
        return ScriptProblem{fmt::format("`{}` is not picked by {}: {}", entry.text, entry.chooser, run.question()),
                             entry.span};
      }
      const std::optional<std::size_t> index = option_named(model, run, entries);
      if (!index) return illegal_pick(run, entries);
      run.choose(*index);
      continue;
    }
    std::vector<Value> faces;
    for (const ScriptEntry& entry : entries) {
      if (entry.type.kind != TypeKind::integer || !has_face(pool_of(machine), entry.value)) {
        return ScriptProblem{
            fmt::format("{}, in the roll of {}", no_such_face(pool_of(machine), entry.text), run.question()),
            entry.span};
      }
      faces.push_back(entry.value);
    }
    run.roll(faces);
  }
  if (!whole || (rolls.empty() && picks.empty())) return std::nullopt;
  const std::span<const ScriptEntry> left = rolls.empty() ? picks : rolls;
  const bool waiting = run.stop() == Stop::choice || run.stop() == Stop::roll;
  return ScriptProblem{
      fmt::format("{} left over in `{}`, from `{}` on: {}", counted(left.size(), "entry is", "entries are"),
                  rolls.empty() ? "picks" : "rolls", left[0].text,
                  waiting ? "the run is waiting at \"" + run.question() + "\"" : "the run is over"),
      left[0].span};
}

std::vector<flow::Hit> hits_of(const Model& model, const Witness& witness) { return play_through(model, witness).hits; }

bool reaches(const Model& model, const Witness& witness, flow::Hit hit) {
  std::vector<bool> watched(model.graph.probes.size());
  watched[hit.probe.index] = true;
  try {
    const std::vector<flow::Hit> hits = play_through(model, witness, std::move(watched)).hits;
    return std::find(hits.begin(), hits.end(), hit) != hits.end();
  } catch (const BadWitness&) {
    return false;
  }
}

Replay replay(const Model& model, const Witness& witness, const std::string& id, std::optional<flow::Hit> target) {
  return replay(model, witness, id, Narration::compile(model, witness.scenario), {.target = target});
}

Replay replay(const Model& model, const Witness& witness, const std::string& id, const Program& program,
              const NarrationOptions& options) {
  const std::optional<flow::Hit> target = options.target;
  Witness plain = witness;
  if (witness.every_choice) plain.moves = play_through(model, witness).moves;
  check_setup(model.book, plain.setup);
  Narration run(model, plain.scenario, plain.setup, program, true, options);
  insist(run.stop() != Stop::rejected, "its set-up does not meet the assumptions");
  const auto found = [&] {
    return std::find_if(run.met().begin(), run.met().end(), [&](const Met& met) { return met.hit == target; });
  };
  for (Moves moves(plain); moves.any_left() && found() == run.met().end();) {
    insist(run.stop() == Stop::roll || run.stop() == Stop::choice, "it has moves left over");
    if (run.stop() == Stop::roll) {
      run.roll(faces_for(pool_of(run.machine()), moves.total(run.machine())));
    } else {
      run.choose(moves.option(run.machine()));
    }
  }
  Replay result{.story = run.story(example_name(model.book, id)), .stop = run.stop()};
  if (!target) return result;
  insist(found() != run.met().end(), "it does not reach its finding");
  result.met = *found();
  // Each hit that was met has one event, and the story ends with the target's.
  std::vector<Event>& events = result.story.events;
  auto earlier = found() - run.met().begin();
  const auto last = std::find_if(events.begin(), events.end(), [&](const Event& event) {
    return event.type == Event::Type::finding && earlier-- == 0;
  });
  events.erase(last + 1, events.end());
  events.shrink_to_fit();
  result.story.summary = summarise(events);
  return result;
}

}  // namespace ruleproof
