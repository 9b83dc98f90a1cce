// Plays the machine and the reference interpreter side by side.
#include <random>

#include "model/flow/queries.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/reference/state_graph.h"

namespace ruleproof::oracle {
namespace {

constexpr int runs_per_scenario = 16;
constexpr int moves_per_run = 40;

// Goes on to where the machine would stop. `Pause::loop` means that it never will.
Pause settle(Run& run, Pause pause, bool every_choice) {
  std::set<Values> passed;
  while (pause != Pause::roll && pause < Pause::end) {
    if (pause == Pause::loop && !passed.insert(run.key()).second) break;
    if (pause == Pause::choice && (every_choice || run.question.options.size() > 1)) break;
    pause = pause == Pause::choice ? run.choose(Values(run.question.options[0])) : run.proceed();
  }
  return pause;
}

Stop stop_for(Pause pause) {
  switch (pause) {
    case Pause::choice: return Stop::choice;
    case Pause::roll: return Stop::roll;
    case Pause::end: return Stop::end;
    case Pause::fault: return Stop::fault;
    case Pause::rejected: return Stop::rejected;
    default: return Stop::loop;
  }
}

const flow::Choice& choice_of(const Model& model, const Machine& machine) {
  return std::get<flow::Choice>(model.graph.nodes[machine.node()].what);
}

// The reference names a trigger by its place in the book.
std::vector<Values> options_of(const Model& model, const Machine& machine) {
  const flow::Choice& choice = choice_of(model, machine);
  std::vector<Values> options;
  for (std::size_t i = 0; i < machine.option_count(); ++i) {
    Values& option = options.emplace_back(machine.option(i).begin(), machine.option(i).end());
    if (choice.of != flow::Choice::Of::trigger || choice.labels.empty()) continue;
    const std::string& name = choice.labels[static_cast<std::size_t>(option[0])];
    option[0] = std::ranges::find(model.book.routines, name, &typed::Routine::name) - model.book.routines.begin();
  }
  return options;
}

// An option for each card of the pile, if it is a draw.
std::vector<Values> cards_of(const Machine& machine) {
  std::vector<Values> cards;
  for (std::uint64_t lot = 0; !machine.weights().empty() && lot < machine.lots(); ++lot)
    cards.push_back({machine.option(machine.option_with(lot))[0]});
  return cards;
}

// The reference never asks for the only trigger that waits.
bool is_only_trigger(const Model& model, const Machine& machine, Stop stop) {
  return stop == Stop::choice && machine.option_count() == 1 &&
         choice_of(model, machine).of == flow::Choice::Of::trigger;
}

// A witness's moves, as the reference takes them.
Values moves_for_reference(const Model& model, const Witness& witness) {
  if (model.book.events.empty()) return witness.moves;
  Machine machine(Program(model, witness.scenario, {.every_choice = witness.every_choice}));
  Values moves;
  std::span<const Value> left = witness.moves;
  drive_along(machine, machine.start(witness.setup.cells), left, [&](Stop stop) {
    if (left.empty()) return false;
    if (stop == Stop::roll) moves.push_back(left[0]);
    if (stop != Stop::choice || is_only_trigger(model, machine, stop)) return true;
    for (std::size_t i = 0; i < machine.option_count(); ++i) {
      if (!std::ranges::equal(machine.option(i), left.first(std::min(left.size(), machine.option(i).size())))) continue;
      std::ranges::copy(options_of(model, machine)[i], std::back_inserter(moves));
      return true;
    }
    return false;
  });
  return moves;
}

std::vector<Values> dice_of(const Machine& machine) {
  std::vector<Values> dice;
  for (const DiceGroup& group : machine.pool()) {
    Values die;
    for (Value face = 1; face <= machine.sides(); ++face) {
      die.push_back(machine.hitting() ? group.lowest_hit <= face && face <= group.highest_hit : face);
    }
    dice.insert(dice.end(), static_cast<std::size_t>(group.count), die);
  }
  return dice;
}

class SideBySide {
 public:
  SideBySide(const Model& model, const Scenario& scenario, const ProgramOptions& options, Complaints& out)
      : model_(model),
        entry_(model.graph.entries[scenario.entry]),
        start_(start_of(model, scenario)),
        every_choice_(options.every_choice),
        machine_(Program(model, scenario, options)),
        out_(out) {
    machine_.loop_limit = 20'000;
  }

  void play(const Values& setup, std::mt19937_64& random) {
    Seen seen;
    Run run(model_.book, start_, seen);
    machine_.forget_hits();
    machine_.new_hits.clear();
    Stop stop = past_only_triggers(machine_.start(setup));
    Pause pause = settle(run, run.begin(setup), every_choice_);
    for (int move = 0; same_stop(run, pause, stop) && move < moves_per_run; ++move) {
      if (pause == Pause::choice) {
        const std::size_t index = random() % run.question.options.size();
        const Values option = run.question.options[index];
        stop = past_only_triggers(machine_.choose(machine_.option(index)));
        pause = settle(run, run.choose(option), every_choice_);
      } else if (pause == Pause::roll) {
        Value total = 0;
        for (const Values& die : run.question.dice) total += die[random() % die.size()];
        if (const auto& listed = run.question.totals; !listed.empty())
          total = std::next(listed.begin(), static_cast<std::ptrdiff_t>(random() % listed.size()))->first;
        stop = past_only_triggers(machine_.roll(total));
        pause = settle(run, run.roll(total), every_choice_);
      } else {
        break;
      }
    }
    compare_hits(seen);
    for (std::size_t i = 0; stop == Stop::end && pause == Pause::end && i < entry_.outcomes.size(); ++i) {
      const flow::OutcomeValue& outcome = entry_.outcomes[i];
      expect(machine_.evaluate(outcome.value) == run.outcomes[outcome.outcome.index].value_or(no_value), "outcome");
    }
  }

  std::uint64_t work() const { return machine_.work(); }

 private:
  Stop past_only_triggers(Stop stop) {
    for (std::uint64_t passed = 0; is_only_trigger(model_, machine_, stop); ++passed)
      stop = passed < machine_.loop_limit ? machine_.choose(machine_.option(0)) : Stop::loop;
    return stop;
  }

  bool expect(bool same, const std::string& what) {
    if (!same) out_.push_back("the machine has another " + what);
    return same;
  }

  bool same_stop(const Run& run, Pause pause, Stop stop) {
    if (!expect(stop == stop_for(pause), "stop, in " + std::string(run.place()))) return false;
    if (stop == Stop::loop) return true;
    if (!expect(std::equal(run.cells().begin(), run.cells().end(), machine_.slots().begin()), "state")) return false;
    if (stop == Stop::choice) {
      return expect(options_of(model_, machine_) == run.question.options, "list of options") &&
             expect(cards_of(machine_) == run.question.cards, "pile to draw from") &&
             expect(machine_.chooser() == run.question.chooser.value_or(machine_.chooser()), "chooser");
    }
    if (stop != Stop::roll) return true;
    const std::map<Value, double> possible = dice_totals(run.question);
    const Totals range = totals(pool_of(machine_));
    const auto is_possible = [&](const auto& total) { return range.contains(total.first); };
    return expect(!run.question.totals.empty() || dice_of(machine_) == run.question.dice, "pool") &&
           expect(range.size() == possible.size() && std::ranges::all_of(possible, is_possible), "set of totals");
  }

  void compare_hits(const Seen& seen) {
    Ids alarms;
    Ids covered;
    for (const flow::Hit hit : machine_.new_hits) {
      const flow::Probe::Role role = model_.graph.probes[hit.probe].role;
      if (role == flow::Probe::Role::alarm) alarms.insert(flow::finding_id(model_.graph, hit));
      if (role == flow::Probe::Role::cover) covered.insert(flow::finding_id(model_.graph, hit));
    }
    compare_ids("a run of the machine", alarms, seen.alarms, {}, out_);
    compare_ids("the coverage of a run", covered, with_cover_probe(model_, seen.ruled_out), {}, out_);
  }

  const Model& model_;
  const flow::Entry& entry_;
  Start start_;
  bool every_choice_;
  Machine machine_;
  Complaints& out_;
};

}  // namespace

Ids with_cover_probe(const Model& model, const Ids& ids) {
  Ids found;
  for (const flow::ProbeId id : model.graph.probes.ids()) {
    if (model.graph.probes[id].role != flow::Probe::Role::cover) continue;
    if (std::string name = flow::finding_id(model.graph, {id}); ids.contains(name)) found.insert(std::move(name));
  }
  return found;
}

bool reference_confirms(const Model& model, const Witness& witness, const std::string& id) {
  const Start start = start_of(model, witness.scenario);
  Seen seen;
  Run run(model.book, start, seen);
  Pause pause = settle(run, run.begin(witness.setup.cells), witness.every_choice);
  const Values all_moves = moves_for_reference(model, witness);
  for (std::span<const Value> moves = all_moves; !moves.empty() && (pause == Pause::choice || pause == Pause::roll);) {
    const bool dice = pause == Pause::roll;
    const auto taken = moves.first(dice ? 1 : std::min(moves.size(), run.question.options[0].size()));
    const Values move(taken.begin(), taken.end());
    moves = moves.subspan(move.size());
    if (dice ? !dice_totals(run.question).contains(move[0]) : !has(run.question.options, move)) return false;
    pause = settle(run, dice ? run.roll(move[0]) : run.choose(move), witness.every_choice);
  }
  return seen.alarms.contains(id) || seen.ruled_out.contains(id);
}

Complaints compare_machine(const Specimen& book) {
  Complaints out;
  std::mt19937_64 random(1);
  const std::vector<Values> setups = all_setups(book.model.book, SIZE_MAX);
  std::set<decltype(Start::sweep)> swept;
  for (const Scenario& scenario : scenarios(book.model)) {
    swept.insert(start_of(book.model, scenario).sweep);
    if (!book.truth.surveys.contains(start_of(book.model, scenario))) return {"something is swept that is referred to"};
    for (const bool every_choice : {false, true}) {
      std::set<std::uint64_t> work;
      const std::uint64_t seed = random();
      for (const Translation translation : {Translation::never, Translation::at_once}) {
        SideBySide pair(book.model, scenario, {.every_choice = every_choice, .translation = translation}, out);
        random.seed(seed);
        for (int i = 0; i < runs_per_scenario && out.empty(); ++i) pair.play(setups[random() % setups.size()], random);
        work.insert(pair.work());
      }
      if (out.empty() && work.size() > 1) out.emplace_back("native code counts other work than the interpreter");
    }
  }
  for (const auto& entry : book.truth.surveys) {
    if (!swept.contains(entry.first.sweep)) out.emplace_back("a sweep is left out");
  }
  return out;
}

}  // namespace ruleproof::oracle
