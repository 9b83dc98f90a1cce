#include "model/machine/machine.h"

#include <numeric>
#include <stdexcept>

#include "model/machine/code.h"
#include "model/machine/options.h"
#include "model/machine/searcher.h"
#include "platform/stop.h"

namespace ruleproof {

Machine::Machine(Program program)
    : counts(program.code().counter_count),
      program_(std::move(program)),
      code_(&program_.code()),
      slot_count_(code_->slot_count),
      registers_(code_->registers),
      returns_(code_->depth),
      handlers_(code_->depth),
      pool_(8),
      seen_(code_->probe_count),
      searchers_(code_->searches.begin(), code_->searches.end()) {}

Machine::Machine(const Machine& other) = default;
Machine::Machine(Machine&& other) noexcept = default;
Machine& Machine::operator=(const Machine& other) = default;
Machine& Machine::operator=(Machine&& other) noexcept = default;
Machine::~Machine() = default;

Stop Machine::start(std::span<const Value> cells) {
  std::copy(cells.begin(), cells.end(), registers_.begin());
  return execute(0);
}

Stop Machine::choose(std::span<const Value> option) {
  const NodeCode& node = code_->nodes[node_.index - code_->first_node.index];
  for (std::size_t i = 0; i < node.width; ++i) registers_[code_->targets[node.first_target + i]] = option[i];
  return execute(node.after_answer);
}

Stop Machine::roll(Value total) { return choose({&total, 1}); }

Stop Machine::proceed() { return execute(code_->nodes[node_.index - code_->first_node.index].after_mark); }

Stop Machine::reopen(flow::NodeId node) {
  node_ = node;
  const NodeCode& code = code_->nodes[node.index - code_->first_node.index];
  return code.stop == Stop::choice || code.stop == Stop::roll ? execute(code.after_mark) : code.stop;
}

Value Machine::evaluate(flow::ExprId root) {
  const auto found = code_->roots.find(root.index);
  if (found == code_->roots.end()) throw std::logic_error("an expression that was not compiled is evaluated");
  const flow::NodeId node = node_;
  const flow::ProbeId fault = fault_;
  const Stop stop = execute(found->second);
  node_ = node;
  fault_ = fault;
  gave_up_ = stop == Stop::exhausted;
  return stop == Stop::end ? result_ : no_value;
}

std::uint64_t Machine::lots() const {
  return weights_.empty() ? option_count_
                          : static_cast<std::uint64_t>(std::accumulate(weights_.begin(), weights_.end(), Value{0}));
}

std::size_t Machine::option_with(std::uint64_t lot) const {
  if (weights_.empty()) return lot;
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

void Machine::reach(flow::ProbeId probe, Value detail) {
  if (detail < 64) {
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(detail);
    if ((seen_[probe.index] & bit) != 0) return;
    seen_[probe.index] |= bit;
  } else if (!seen_wide_.insert({probe, detail}).second) {
    return;
  }
  new_hits.push_back({probe, detail});
}

Stop Machine::stop_at(std::size_t node, Stop stop, std::uint64_t work) {
  node_ = flow::NodeId(code_->first_node.index + node);
  work_ += work;
  if (work > machine_options::long_stretch) stop_point_before_taking(0);
  return stop;
}

std::size_t Machine::node_around(std::uint32_t instruction) const {
  const auto after = std::partition_point(code_->nodes.begin(), code_->nodes.end(),
                                          [&](const NodeCode& code) { return code.start <= instruction; });
  return static_cast<std::size_t>(after - code_->nodes.begin() - 1);
}

// One function with a jump of its own after each instruction, since the processor predicts those far better than the
// single jump of a `switch`. Its helpers are macros, as a lambda that took `in` by reference would keep it in memory.
#ifndef __clang__
// GCC would merge those jumps again.
[[gnu::optimize("no-crossjumping", "no-gcse")]]
#endif
Stop Machine::execute(std::uint32_t from) {
  // In the order of Opcode.
  static constexpr void* handlers[] = {&&move,
                                       &&add,
                                       &&subtract,
                                       &&multiply,
                                       &&divide_down,
                                       &&divide_up,
                                       &&mod,
                                       &&min,
                                       &&max,
                                       &&equal,
                                       &&not_equal,
                                       &&less,
                                       &&less_equal,
                                       &&load,
                                       &&jump,
                                       &&jump_equal,
                                       &&jump_not_equal,
                                       &&jump_less,
                                       &&jump_less_equal,
                                       &&next,
                                       &&begin_search,
                                       &&ask_cost,
                                       &&retell_cost,
                                       &&call,
                                       &&attempt,
                                       &&store,
                                       &&fill,
                                       &&copy,
                                       &&ret,
                                       &&succeed,
                                       &&note,
                                       &&signal,
                                       &&trace,
                                       &&fail,
                                       &&dice,
                                       &&again,
                                       &&count,
                                       &&yield,
                                       &&open_choice,
                                       &&offer,
                                       &&weigh,
                                       &&choose,
                                       &&open_pool,
                                       &&roll,
                                       &&loop,
                                       &&mark,
                                       &&end,
                                       &&reject,
                                       &&load_jump_equal,
                                       &&load_jump_not_equal,
                                       &&load_load_jump_equal,
                                       &&load_load_jump_not_equal,
                                       &&begin_count};
  static_assert(std::size(handlers) == static_cast<std::size_t>(Opcode::begin_count) + 1);

  const Instruction* const first = code_->instructions.data();
  const Instruction* in = first + from;
  Value* const r = registers_.data();
  std::uint32_t calls = 0;
  std::uint32_t attempts = 0;
  std::uint64_t loops = 0;
  std::uint64_t work = 0;
  if (!searchers_.empty()) {
    ++r[code_->epoch];
    open_searches_ = 0;
    searches_.clear();
  }

// NOLINTBEGIN(bugprone-macro-parentheses): these are statements.
#define GO_TO(target) goto* handlers[static_cast<std::size_t>((in = (target))->op)]
#define GO_ON GO_TO(in + 1)
#define SET(value)    \
  r[in->a] = (value); \
  GO_ON
#define JUMP_IF(condition)             \
  if (condition) GO_TO(first + in->a); \
  GO_ON
#define LOAD                      \
  r[in->a] = r[in->b + r[in->c]]; \
  ++in
#define NODE code_->nodes[static_cast<std::size_t>(in->a)]
#define STOP_HERE(stop) return stop_at(static_cast<std::size_t>(in->a), stop, work + loops)
#define STOP_WITHIN(stop) \
  return stop_at(node_around(calls > 0 ? returns_[0] : static_cast<std::uint32_t>(in - first)), stop, work + loops)
  // NOLINTEND(bugprone-macro-parentheses)

  // clang-format off
  GO_TO(first + from);
  move: SET(r[in->b]);
  add: SET(r[in->b] + r[in->c]);
  subtract: SET(r[in->b] - r[in->c]);
  multiply: SET(r[in->b] * r[in->c]);
  divide_down: SET(div_down(r[in->b], r[in->c]));
  divide_up: SET(div_up(r[in->b], r[in->c]));
  mod: SET(modulo(r[in->b], r[in->c]));
  min: SET(std::min(r[in->b], r[in->c]));
  max: SET(std::max(r[in->b], r[in->c]));
  equal: SET(r[in->b] == r[in->c]);
  not_equal: SET(r[in->b] != r[in->c]);
  less: SET(r[in->b] < r[in->c]);
  less_equal: SET(r[in->b] <= r[in->c]);
  load: SET(r[in->b + r[in->c]]);
  jump: GO_TO(first + in->a);
  jump_equal: JUMP_IF(r[in->b] == r[in->c]);
  jump_not_equal: JUMP_IF(r[in->b] != r[in->c]);
  jump_less: JUMP_IF(r[in->b] < r[in->c]);
  jump_less_equal: JUMP_IF(r[in->b] <= r[in->c]);
  load_jump_equal: LOAD; JUMP_IF(r[in->b] == r[in->c]);
  load_jump_not_equal: LOAD; JUMP_IF(r[in->b] != r[in->c]);
  load_load_jump_equal: LOAD; LOAD; JUMP_IF(r[in->b] == r[in->c]);
  load_load_jump_not_equal: LOAD; LOAD; JUMP_IF(r[in->b] != r[in->c]);
  // clang-format on
begin_count:
  if (r[in->b] < r[in->c]) GO_TO(first + in->a);
  ++in;
  SET(r[in->b]);
next:
  if (r[in->b] >= r[in->c]) GO_ON;
  if ((work += in->work) > work_limit) STOP_WITHIN(Stop::exhausted);
  ++r[in->b];
  GO_TO(first + in->a);
begin_search:
  JUMP_IF(begin_search(static_cast<std::size_t>(in->b)));
ask_cost : {
  std::uint64_t links = 0;
  const bool asks = searchers_[static_cast<std::size_t>(in->b)].ask(r, links);
  if ((work += links + in->work) > work_limit) STOP_WITHIN(Stop::exhausted);
  JUMP_IF(!asks);
}
retell_cost:
  if ((work += in->work) > work_limit) STOP_WITHIN(Stop::exhausted);
  JUMP_IF(!retell_search(static_cast<std::size_t>(in->b)));
call:
  if ((work += in->work) > work_limit) STOP_WITHIN(Stop::exhausted);
  returns_[calls++] = static_cast<std::uint32_t>(in - first);
  GO_TO(first + in->a);
attempt:
  handlers_[attempts++] = {static_cast<std::uint32_t>(in->a), calls};
  GO_ON;
store:
  r[in->a + r[in->b]] = r[in->c];
  GO_ON;
fill:
  std::fill_n(r + in->a, in->c, 0);
  GO_ON;
copy:
  std::copy_n(r + in->b, in->c, r + in->a);
  GO_ON;
ret:
  GO_TO(first + returns_[--calls] + 1);
succeed:
  --attempts;
  GO_ON;
note:
  if (r[in->b] >= 64 || (seen_[static_cast<std::size_t>(in->a)] >> static_cast<unsigned>(r[in->b]) & 1U) == 0) {
    reach(flow::ProbeId(static_cast<std::size_t>(in->a)), r[in->b]);
  }
  GO_ON;
signal:
  signals.push_back({flow::ProbeId(static_cast<std::size_t>(in->a)), r[in->b]});
  GO_ON;
trace:
  record(static_cast<std::size_t>(in->a));
  GO_ON;
fail:
  if (attempts > 0) {
    calls = handlers_[--attempts].depth;
    GO_TO(first + handlers_[attempts].target);
  }
  fault_ = flow::ProbeId(static_cast<std::uint32_t>(in->a));
  STOP_WITHIN(Stop::fault);
dice:
  if (r[in->a] > 0) {
    if (pool_size_ == pool_.size()) pool_.resize(2 * pool_size_);
    const Value lowest = std::max(r[in->b], die_.lo);
    const Value highest = std::min(r[in->c], die_.hi);
    pool_[pool_size_++] = lowest <= highest ? DiceGroup{r[in->a], lowest, highest} : DiceGroup{r[in->a], 1, 0};
  }
  GO_ON;
again:
  if (r[in->a] > 0) {
    pool_[pool_size_ - 1].lowest_again = r[in->b];
    pool_[pool_size_ - 1].highest_again = r[in->c];
  }
  GO_ON;
count:
  ++counts[static_cast<std::size_t>(in->a)];
  GO_ON;
yield:
  result_ = r[in->b];
  STOP_HERE(Stop::end);
open_choice:
  chooser_ = r[in->b];
  option_count_ = 0;
  weights_.clear();
  option_width_ = NODE.width;
  GO_ON;
offer : {
  const std::size_t used = option_count_++ * option_width_;
  if (used + option_width_ > options_.size()) {
    if (used >= machine_options::most_option_values) STOP_HERE(Stop::exhausted);
    options_.resize(2 * (used + option_width_));
  }
  for (std::size_t i = 0; i < option_width_; ++i) options_[used + i] = r[code_->targets[NODE.first_target + i]];
  GO_ON;
}
weigh:
  weights_.push_back(r[in->b]);
  GO_ON;
choose:
  if (option_count_ == 0) {
    fault_ = NODE.dead_end;
    if (fault_) reach(fault_, 0);
    STOP_HERE(Stop::fault);
  }
  if (option_count_ > 1 || code_->every_choice) STOP_HERE(Stop::choice);
  for (std::size_t i = 0; i < option_width_; ++i) r[code_->targets[NODE.first_target + i]] = options_[i];
  GO_ON;
open_pool:
  pool_size_ = 0;
  sides_ = NODE.sides;
  hitting_ = NODE.hitting;
  die_ = NODE.die;
  dice_rules_ = NODE.rules.get();
  GO_ON;
roll:
  kept_ = r[in->b];
  if (pool_size_ > 0) STOP_HERE(Stop::roll);
  r[code_->targets[NODE.first_target]] = 0;
  GO_ON;
loop:
  // A long stretch is broken off here, where it can be taken up again, before the work limit ends it for good.
  if (++loops > loop_limit || (work += in->work) > work_limit / 2) STOP_HERE(Stop::loop);
  GO_ON;
mark:
  STOP_HERE(Stop::mark);
end:
  STOP_HERE(Stop::end);
reject:
  STOP_HERE(Stop::rejected);

#undef GO_TO
#undef GO_ON
#undef SET
#undef JUMP_IF
#undef LOAD
#undef NODE
#undef STOP_HERE
#undef STOP_WITHIN
}

void Machine::record(std::size_t site_index) {
  const TraceSite& site = code_->traces[site_index];
  const Value detail = registers_[static_cast<std::size_t>(site.registers[0])];
  const bool seen = detail < 64 ? (seen_[site.probe.index] >> static_cast<unsigned>(detail) & 1U) != 0
                                : seen_wide_.contains({site.probe, detail});
  if (notes.size() >= machine_options::most_notes && (seen || notes.size() >= 2 * machine_options::most_notes)) return;
  TracedNote note{{site.probe, detail}, site.expr, {}, open_searches_ > 0};
  for (std::size_t i = 1; i < site.registers.size(); ++i)
    note.shown.push_back(registers_[static_cast<std::size_t>(site.registers[i])]);
  notes.push_back(std::move(note));
}

}  // namespace ruleproof
