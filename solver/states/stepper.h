// Runs the machine from one packed state to the next.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/machine/dice.h"
#include "solver/states/options.h"
#include "solver/states/packing.h"

namespace ruleproof {

// A state is a set-up, or a stop at which a run branches. So that a run without branches cannot go on for ever, it is
// also a state now and then while it loops.
class Stepper {
 public:
  Stepper(const Model& model, Scenario scenario, Packer packer, const ProgramOptions& options);
  // The same states, run by another program.
  Stepper with(const ProgramOptions& options) const;
  void recompile(const ProgramOptions& options);

  // Makes every stop a state, and every loop mark a stop.
  void go_slowly();
  // The order marks that are states, and the choices that are so even with one option.
  std::vector<flow::NodeId> order_stops;
  // Moves that are made straight after the set-up, as far as they go.
  std::vector<Value> opening;
  // If present, it gets every move that is made, in the form of a witness.
  std::vector<Value>* log = nullptr;

  // For the states that agree with this set-up on the cells that the packer leaves out.
  void fit(std::span<const Value> cells);
  // Gives the number of moves from a state, or 0 if they are too many to list.
  std::size_t open(const std::uint64_t* key);
  // Makes one move from the open state. Unless the stop is final, the machine is then in the next state.
  [[gnu::always_inline]] Stop take(std::size_t move) {
    other_work_ += state_options::work_of_a_move + key_.size();
    if (!std::exchange(fresh_, false)) packer_.unpack(key_.data(), machine_.slots());
    machine_.rewind(node_);
    const Stop stop = opened_ == Stop::choice ? machine_.choose(logged(option(move))) : take_other(move);
    return stop == Stop::choice && machine_.option_count() > 1 ? stop : settle(stop);
  }
  void pack(std::uint64_t* key) const { packer_.pack(machine_.node(), machine_.slots(), key); }
  // Of the open state, if it is a choice.
  std::span<const Value> option(std::size_t move) const { return {&options_[move * width_], width_}; }
  Stop opened() const { return opened_; }
  // The set-up's cells with those of a state, followed by the state's locals.
  std::vector<Value> slots_of(const std::uint64_t* key) const;

  const Model& model() const { return *model_; }
  const Scenario& scenario() const { return scenario_; }
  const Packer& packer() const { return packer_; }
  const ProgramOptions& program_options() const { return program_options_; }
  Machine& machine() { return machine_; }
  // Machine work and moves so far, in one measure.
  std::uint64_t work() const { return machine_.work() + other_work_; }

 private:
  Stop start();
  Stop take_other(std::size_t move);
  std::span<const Value> logged(std::span<const Value> move) const {
    if (log != nullptr) add_to_log(move);
    return move;
  }
  void add_to_log(std::span<const Value> move) const;
  Stop settle(Stop stop);

  const Model* model_;
  Scenario scenario_;
  Packer packer_;
  ProgramOptions program_options_;
  Machine machine_;
  std::vector<Value> cells_;
  std::vector<std::uint64_t> key_;
  flow::NodeId node_;
  Stop opened_ = Stop::loop;
  std::vector<Value> options_;
  std::size_t width_ = 0;
  Totals totals_;
  // Whether the slots still hold the open state.
  bool fresh_ = false;
  std::size_t forced_limit_;
  // Since the keys last changed.
  std::uint64_t states_opened_ = 0;
  std::uint64_t other_work_ = 0;
};

}  // namespace ruleproof
