// Replays witnesses and scripts on the machine, and tells them as stories.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/machine/machine.h"
#include "model/machine/witness.h"

namespace ruleproof {

// A hit that a narrated run reached, the first time that it did.
struct Met {
  flow::Hit hit;
  // What happened, in the book's words, and where.
  std::string message;
  Span span;
  std::string english;
  // The values that its note shows, and the book's cells at that moment.
  std::vector<Value> shown;
  std::vector<Value> cells;
};

class Teller;

struct NarrationOptions {
  // Beyond this many, the changes of a long run are folded into one event. A page can still play through so many.
  std::size_t most_events = 1'500;
  // The alarm hit that the run is told for. It is met whatever comes before it, and no hit is met after it.
  std::optional<flow::Hit> target;
  // With a target. Each of them is a finding with a story of its own.
  std::size_t most_other_defects = 20;
};

// A run that is narrated as it goes. It only ever rests at a choice with several options, at a pool, or at its end.
class Narration {
 public:
  // A program that can be narrated, with these expressions for `evaluate`.
  static Program compile(const Model& model, const Scenario& scenario, std::vector<flow::ExprId> roots = {});

  Narration(const Model& model, const Scenario& scenario, const Setup& setup)
      : Narration(model, scenario, setup, compile(model, scenario)) {}
  // Without `begin`, nothing is played: it stays at the set-up, as at an end, for `evaluate`.
  Narration(const Model& model, const Scenario& scenario, const Setup& setup, Program program, bool begin = true,
            const NarrationOptions& options = {});
  ~Narration();

  // `Stop::loop` means that the run went on and on without asking for anything.
  Stop stop() const;
  // At `Stop::loop`: whether a state came round again, and not just the patience ran out.
  bool never_ends() const;
  // At a choice: as after `by`, or empty if the rules name nobody.
  std::string chooser() const;
  // For the present stop's options or pool, and the state.
  const Machine& machine() const;
  // "attacker chooses p", "2d6 for hits"
  std::string question() const;
  // As a script would name it: "#3", "withdraw", "2, north".
  std::string option_text(std::size_t index) const;
  // The same two in English: "The attacker chooses the casualty", "the defender's second bomber".
  std::string plain_question() const;
  std::string plain_option(std::size_t index) const;
  // At a choice among options or with one binder: each that the rules leave out here, with why.
  std::vector<std::pair<std::string, std::string>> missing_options() const;
  void choose(std::size_t index);
  // Takes all the faces of the throw.
  void roll(std::span<const Value> faces);
  // One of the roots, with its notes added to `met`.
  Value evaluate(flow::ExprId root);

  // Alarm hits only, in order.
  const std::vector<Met>& met() const;
  // The run so far. Its example has this name and these `expect`s, and may say who makes each pick.
  Story story(const std::string& name, const std::vector<std::string>& expects = {}, bool with_choosers = false) const;
  Script script() const;
  Board board() const;
  const Teller& teller() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Gives the script's entries to the run, until it ends or needs one that is not there. Returns what was wrong with the
// script, if anything: an illegal entry, or with `whole` also entries left over.
struct ScriptProblem {
  std::string message;
  Span span;
};
std::optional<ScriptProblem> follow_script(const Model& model, Narration& run, const Script& script, bool whole = true);

struct Replay {
  Story story;
  // The target's, if one was given.
  Met met;
  Stop stop = Stop::end;
};

// Plays a witness to the end of its moves, or until it meets the target, an alarm hit. The story's example is named
// after `id`. Throws std::logic_error if the set-up is not one of the book's, a move is illegal or the target is
// missed.
Replay replay(const Model& model, const Witness& witness, const std::string& id, std::optional<flow::Hit> target = {});
// The same with the program that `Narration::compile` gave for the witness's scenario, which many replays can share.
Replay replay(const Model& model, const Witness& witness, const std::string& id, const Program& program,
              const NarrationOptions& options);

// The hits that a witness reaches, of any role that is watched by default. Throws like `replay`.
std::vector<flow::Hit> hits_of(const Model& model, const Witness& witness);

// False also where the witness does not replay at all.
bool reaches(const Model& model, const Witness& witness, flow::Hit hit);

// The statements of an example that make a set-up, with the readings that the scenario consults.
std::vector<std::string> setup_statements(const Model& model, const Scenario& scenario, const Setup& setup);
// A set-up in a sentence: "Plane #1 and #2 (attacker, bomber), Plane #3 (defender, fighter); fuel[attacker] is 3".
std::string describe_setup(const Model& model, const Scenario& scenario, const Setup& setup);
// The same in English: "the attacker has two bombers, and the defender has a fighter; the attacker's fuel is 3".
std::string plain_setup(const Model& model, const Scenario& scenario, const Setup& setup);

}  // namespace ruleproof
