// Asks the rulings of a book in any state, outside its plays.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "model/machine/machine.h"
#include "solver/compare/correspondence.h"

namespace ruleproof::compare {

// A state, and what a ruling is asked in it.
struct AskedState {
  // For each ambiguity.
  std::vector<Value> readings;
  Setup state;
  std::vector<Value> arguments;
};

class Asker {
 public:
  struct Question {
    std::vector<flow::StoreId> params;
    // Absent if a parameter is an `int` that nothing ever gives a value.
    flow::ExprId ask;
  };
  struct Reply {
    // `no_value` after a fault.
    Value value = no_value;
    // The kind of that fault, or else of the first hole that a `meanwhile` went past.
    std::string fault;
    // The kind of the hole in this very ruling, if the value is its `meanwhile`.
    std::optional<Kind> hole;
  };

  // Asks those of `link.from`. An `int` parameter takes all that either edition may give it.
  explicit Asker(const Correspondence& link);

  // Its graph holds the questions and the assumptions, and one play that does nothing.
  const Model& model() const { return model_; }
  const Question& question(RulingId ruling) const { return questions_[ruling]; }
  // Those that every play shares, and this play's own.
  std::vector<flow::ExprId> assumptions(RoutineId play) const;
  // Those, all in one.
  flow::ExprId admits(RoutineId play) const { return admits_.at(play); }
  // The variables that an expression of this graph can read.
  std::vector<VariableId> reads(flow::ExprId expr) const;
  // By probe: the gap and the contradiction of a ruling.
  std::vector<bool> holes(RulingId ruling) const;

  // A machine for `reply`, which ignores the readings of the situation.
  Machine machine(RulingId ruling, const std::vector<Value>& readings) const;
  Reply reply(Machine& machine, RulingId ruling, const AskedState& situation) const;
  // "value(#1)"
  std::string call_text(RulingId ruling, const AskedState& situation) const;
  // "6", "nothing (gap:value)"
  std::string reply_text(RulingId ruling, const Reply& reply, const AskedState& situation) const;
  // The situation as a set-up of the play, with an example that asks.
  Story story(RulingId ruling, RoutineId play, const AskedState& situation, const Reply& reply);

 private:
  Model model_;
  IdVector<RulingId, Question> questions_;
  // In the order of the book's.
  std::vector<flow::ExprId> assumptions_;
  std::map<RoutineId, flow::ExprId> admits_;
};

}  // namespace ruleproof::compare
