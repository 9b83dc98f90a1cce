#include "solver/states/stepper.h"

#include "model/machine/drive.h"

namespace ruleproof {

Stepper::Stepper(const Model& model, Scenario scenario, Packer packer, const ProgramOptions& options)
    : model_(&model),
      scenario_(std::move(scenario)),
      packer_(std::move(packer)),
      program_options_(options),
      machine_(Program(model, scenario_, options)),
      forced_limit_(state_options::forced_moves_between_states) {
  machine_.loop_limit = state_options::marks_between_states - 1;
}

Stepper Stepper::with(const ProgramOptions& options) const {
  Stepper other(*model_, scenario_, packer_, options);
  if (!cells_.empty()) other.fit(cells_);
  return other;
}

void Stepper::recompile(const ProgramOptions& options) {
  other_work_ += machine_.work();
  const std::uint64_t loop_limit = machine_.loop_limit;
  program_options_ = options;
  machine_ = Machine(Program(*model_, scenario_, options));
  machine_.loop_limit = loop_limit;
  std::copy(cells_.begin(), cells_.end(), machine_.slots().begin());
}

void Stepper::go_slowly() {
  machine_.loop_limit = 0;
  forced_limit_ = 0;
}

void Stepper::fit(std::span<const Value> cells) {
  cells_ = std::vector<Value>(cells.begin(), cells.end());
  if (packer_.fit(cells_)) states_opened_ = 0;
  key_.resize(packer_.words());
  std::copy(cells_.begin(), cells_.end(), machine_.slots().begin());
}

std::vector<Value> Stepper::slots_of(const std::uint64_t* key) const {
  std::vector<Value> slots = cells_;
  slots.resize(model_->graph.slot_count);
  packer_.unpack(key, slots);
  return slots;
}

std::size_t Stepper::open(const std::uint64_t* key) {
  if (++states_opened_ == state_options::states_before_translating) packer_.translate();
  for (std::size_t word = 0; word < key_.size(); ++word) key_[word] = key[word];
  node_ = packer_.unpack(key, machine_.slots());
  fresh_ = true;
  opened_ = Stop::loop;
  if (!node_ || std::holds_alternative<flow::Mark>(model_->graph.nodes[node_].what)) return 1;
  opened_ = machine_.reopen(node_);
  if (opened_ == Stop::roll) {
    totals_ = totals(pool_of(machine_));
    return totals_.size();
  }
  if (opened_ != Stop::choice) return 0;
  const std::span<const Value> first = machine_.option(0);
  width_ = first.size();
  const std::size_t values = width_ * machine_.option_count();
  if (options_.size() < values) options_.resize(values);
  for (std::size_t index = 0; index < values; ++index) options_[index] = first.data()[index];
  return machine_.option_count();
}

Stop Stepper::take_other(std::size_t move) {
  if (!node_) return start();
  if (opened_ != Stop::roll) return machine_.proceed();
  const Value total = totals_[move];
  return machine_.roll(logged({&total, 1})[0]);
}

Stop Stepper::start() {
  other_work_ += cells_.size() / state_options::cells_in_a_unit_of_work;
  packer_.unpack(key_.data(), cells_);
  std::span<const Value> left = opening;
  const Stop stop = drive_along(machine_, machine_.start(cells_), left, [&left](Stop) { return !left.empty(); });
  logged(std::span(opening).first(opening.size() - left.size()));
  return stop;
}

[[gnu::noinline]] void Stepper::add_to_log(std::span<const Value> move) const {
  log->insert(log->end(), move.begin(), move.end());
}

// Passes the stops at which there is only one way on.
Stop Stepper::settle(Stop stop) {
  Totals possible;
  std::size_t passed = 0;
  const auto passes = [&](Stop at) {
    if (passed == forced_limit_) return false;
    if (at == Stop::roll) possible = totals(pool_of(machine_));
    const bool is_forced = (at == Stop::roll && possible.single()) ||
                           ((at == Stop::mark || (at == Stop::choice && machine_.option_count() == 1)) &&
                            std::find(order_stops.begin(), order_stops.end(), machine_.node()) == order_stops.end());
    if (is_forced) ++passed;
    return is_forced;
  };
  stop = drive(
      machine_, stop, passes,
      [&] {
        return logged({&possible.lo, 1})[0];
      },
      [&] { return logged(machine_.option(0)); });
  other_work_ += state_options::work_of_a_forced_move * passed;
  return stop;
}

}  // namespace ruleproof
