// Tells what happens in a run in English.
#pragma once

#include <map>
#include <span>
#include <string>

#include "model/english/rewording.h"
#include "model/story/wording.h"

namespace ruleproof {

class Narrator {
 public:
  // The teller must outlive it.
  Narrator(const Model& model, const Scenario& scenario, const Teller& teller);

  // It must be told of every step and every pick, so that later sentences can name them.
  void remember(RoutineId id, std::span<const Value> args);
  void remember(const Machine& machine, std::size_t index);
  void leave(RoutineId id);

  // Each of these gives a sentence.
  std::string begins(RoutineId id, std::span<const Value> args, const std::string& within);
  std::string changes(VariableId id, std::size_t offset, Value from, Value to) const;
  // A trace note shows the arguments and the answer.
  std::string answers(RulingId id, std::span<const Value> shown, const std::vector<RuleId>& rules) const;
  std::string announces(EventId id, std::span<const Value> shown) const;
  // Empty for a kind of choice that speaks English by itself.
  std::string picks(const Machine& machine, std::size_t index) const;
  // The dice's own sentence, with what they are for.
  std::string rolls(const Machine& machine, const std::string& text) const;
  // For a sentence that nobody has put into English.
  std::string reworded(const std::string& text) const;

  // Like `message_for`. The cells are as they were before the node that the machine has just done.
  std::string defect(const Occasion& at, const Machine& machine, flow::NodeId node, std::span<const Value> cells) const;
  // At a choice.
  english::Noun chooser(const Machine& machine) const;
  std::string question(const Machine& machine) const;
  std::string option(const Machine& machine, std::size_t index) const;
  std::vector<std::pair<std::string, std::string>> missing_options(const Machine& machine) const;

  const std::map<std::string, std::string>& stages() const { return stages_; }

 private:
  std::string unit_in_turn(const Machine& machine) const;
  // It knows the locals that are certain at this node.
  english::Speaker speaker_at(const Machine& machine, flow::NodeId node) const;
  const typed::Stmt* statement_at(Span span) const;
  // The unit that a choice among options is about, if there is just one.
  std::optional<UnitRef> unit_concerned(const typed::Stmt& stmt, const english::Speaker& speaker) const;
  std::string takes_option(const Machine& machine, const typed::Stmt& stmt, std::size_t taken) const;
  std::string takes_values(const Machine& machine, const typed::Binders& binders, std::span<const Value> values) const;

  const Model& model_;
  Scenario scenario_;
  const Teller& teller_;
  // The latest value of each parameter of a step, and of each local that was picked.
  std::map<LocalId, Value> locals_;
  // As they were before the trigger that is running, which may run the step that announced it.
  std::map<LocalId, Value> outside_trigger_;
  std::map<std::string, std::string> stages_;
  mutable std::map<Span, const typed::Stmt*> statements_;
  mutable std::optional<english::Rewording> rewording_;
};

// What a defect's message is in English, or nothing where its code needs only rewording. The statement may be null.
std::string plain_defect(const Occasion& at, english::Speaker& speaker, const typed::Stmt* stmt);

}  // namespace ruleproof
