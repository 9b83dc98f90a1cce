#include "model/machine/machine.h"

#include <mutex>
#include <numeric>

#include "model/machine/compiler.h"
#include "model/machine/native.h"
#include "model/machine/options.h"
#include "model/machine/searcher.h"

namespace ruleproof {

namespace {

constexpr DiceKind no_dice;

std::int64_t steps_before_translating(const Code& code) {
  if (code.translation != Translation::when_hot) return code.translation == Translation::at_once ? 0 : INT64_MAX;
  return machine_options::steps_before_translating +
         machine_options::steps_for_each_instruction * std::ssize(code.instructions);
}

}  // namespace

struct Program::Translated {
  std::once_flag once;
  std::unique_ptr<const NativeCode> code;
};

Program::Program(const Model& model, const Scenario& scenario, const ProgramOptions& options)
    : code_(std::make_shared<const Code>(Compiler(model, scenario, options).compile())),
      translated_(std::make_shared<Translated>()) {}

const NativeCode* Program::native() const {
  std::call_once(translated_->once, [this] { translated_->code = NativeCode::translate(*code_); });
  return translated_->code.get();
}

Machine::Machine(Program program)
    : counts(program.code().counter_count),
      program_(std::move(program)),
      code_(&program_.code()),
      slot_count_(code_->slot_count),
      registers_(code_->registers),
      frame_{.dice = &no_dice},
      until_native_(steps_before_translating(*code_)),
      seen_(code_->probe_count),
      searchers_(code_->searches.begin(), code_->searches.end()) {}

Machine::Machine(const Machine& other) = default;
Machine::Machine(Machine&& other) noexcept = default;
Machine& Machine::operator=(const Machine& other) = default;
Machine& Machine::operator=(Machine&& other) noexcept = default;
Machine::~Machine() = default;

Value Machine::evaluate_in(const Setup& setup, flow::ExprId root) {
  std::ranges::copy(setup.cells, registers_.begin());
  return evaluate(root);
}

Machine machine_for_setups(const Model& model, const Scenario& scenario) {
  return Machine(Program(model, scenario, {.roots_only = true}));
}

std::uint64_t Machine::lots() const {
  const std::span<const Value> chances = weights();
  return chances.empty() ? option_count()
                         : static_cast<std::uint64_t>(std::accumulate(chances.begin(), chances.end(), Value{0}));
}

std::size_t Machine::option_with(std::uint64_t lot) const {
  if (weights().empty()) return lot;
  std::size_t index = 0;
  for (auto left = static_cast<Value>(lot); left >= weights_[index]; ++index) left -= weights_[index];
  return index;
}

void Machine::forget_hits() {
  std::fill(seen_.begin(), seen_.end(), 0);
  seen_wide_.clear();
  for (Searcher& searcher : searchers_) searcher.forget();
  new_hits.clear();
}

}  // namespace ruleproof
