// What each instruction does. Native code does the same for most of them, and hands the others back here one by one.
#include <stdexcept>

#include "model/machine/code.h"
#include "model/machine/native.h"
#include "model/machine/options.h"
#include "model/machine/searcher.h"
#include "platform/stop.h"

namespace ruleproof {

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

inline Stop Machine::stop_at(std::size_t node, Stop stop) {
  node_ = flow::NodeId(code_->first_node.index + node);
  const std::uint64_t work = frame_.work + frame_.loops;
  work_ += work;
  if (work > machine_options::long_stretch) stop_point_before_taking(0);
  return stop;
}

Stop Machine::stop_within(std::uint32_t instruction, Stop stop) {
  const Value outermost = frame_.calls > 0 ? registers_[static_cast<std::size_t>(code_->callers)] : instruction;
  const auto after = std::partition_point(code_->nodes.begin(), code_->nodes.end(),
                                          [&](const NodeCode& code) { return code.start <= outermost; });
  return stop_at(static_cast<std::size_t>(after - code_->nodes.begin() - 1), stop);
}

void Machine::prepare() {
  if (until_native_ <= 0) {
    native_ = program_.native();
    until_native_ = INT64_MAX;
  }
  if (searchers_.empty()) return;
  ++registers_[static_cast<std::size_t>(code_->epoch)];
  open_searches_ = 0;
  searches_.clear();
}

// Most stretches are short and end at a roll or a choice, so the way in and those two ways out are kept short too.
[[gnu::always_inline]] inline Stop Machine::execute(std::uint32_t from) {
  if (until_native_ <= 0 || !searchers_.empty()) prepare();
  Frame& f = frame_;
  f.work = f.loops = f.calls = f.attempts = 0;
  f.work_limit = work_limit;
  f.loop_limit = loop_limit;
  if (native_ == nullptr) return interpret(from);
  const std::uint32_t at = native_->run(from, registers_.data(), f, options_.data(), pool_.data(), seen_.data());
  const Instruction& in = code_->instructions[at];
  const auto node = static_cast<std::size_t>(in.a);
  if (in.op == Opcode::choose && f.option_count > 1) {
    option_width_ = static_cast<std::size_t>(in.c);
    return stop_at(node, Stop::choice);
  }
  if (in.op != Opcode::roll || f.pool_size == 0) return interpret(at);
  kept_ = registers_[static_cast<std::size_t>(in.b)];
  return stop_at(node, Stop::roll);
}

Stop Machine::start(std::span<const Value> cells) {
  std::copy(cells.begin(), cells.end(), registers_.begin());
  return execute(0);
}

Stop Machine::choose(std::span<const Value> option) {
  const NodeCode& node = code_->nodes[node_.index - code_->first_node.index];
  if (node.width > 0) registers_[node.first_register] = option[0];
  for (std::size_t i = 1; i < node.width; ++i) registers_[code_->targets[node.first_target + i]] = option[i];
  return execute(node.after_answer);
}

Stop Machine::roll(Value total) {
  const NodeCode& node = code_->nodes[node_.index - code_->first_node.index];
  registers_[node.first_register] = total;
  return execute(node.after_answer);
}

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

Stop Machine::interpret(std::uint32_t from) {
  Value* const r = registers_.data();
  Frame& f = frame_;
  const Instruction* const instructions = code_->instructions.data();
  for (std::uint32_t at = from, next = 0;; --until_native_,
                     at = native_ == nullptr ? next
                                             : native_->run(next, r, f, options_.data(), pool_.data(), seen_.data())) {
    const Instruction& in = instructions[at];
    next = at + 1;
    const auto index = static_cast<std::uint32_t>(in.a);
    const auto site = static_cast<std::size_t>(in.b);
    const auto jump_if = [&](bool condition) { next = condition ? index : next; };
    const auto exhausted_by = [&](std::uint64_t work) { return (f.work += work) > f.work_limit; };
    const auto target = [&](std::size_t i) -> Value& {
      return r[code_->targets[code_->nodes[index].first_target + i]];
    };
    switch (in.op) {
      case Opcode::move: r[in.a] = r[in.b]; break;
      case Opcode::add: r[in.a] = r[in.b] + r[in.c]; break;
      case Opcode::subtract: r[in.a] = r[in.b] - r[in.c]; break;
      case Opcode::multiply: r[in.a] = r[in.b] * r[in.c]; break;
      case Opcode::div_down: r[in.a] = div_down(r[in.b], r[in.c]); break;
      case Opcode::div_up: r[in.a] = div_up(r[in.b], r[in.c]); break;
      case Opcode::mod: r[in.a] = modulo(r[in.b], r[in.c]); break;
      case Opcode::min: r[in.a] = std::min(r[in.b], r[in.c]); break;
      case Opcode::max: r[in.a] = std::max(r[in.b], r[in.c]); break;
      case Opcode::equal: r[in.a] = r[in.b] == r[in.c]; break;
      case Opcode::not_equal: r[in.a] = r[in.b] != r[in.c]; break;
      case Opcode::less: r[in.a] = r[in.b] < r[in.c]; break;
      case Opcode::less_equal: r[in.a] = r[in.b] <= r[in.c]; break;
      case Opcode::load: r[in.a] = r[in.b + r[in.c]]; break;
      case Opcode::jump: next = index; break;
      case Opcode::jump_equal: jump_if(r[in.b] == r[in.c]); break;
      case Opcode::jump_not_equal: jump_if(r[in.b] != r[in.c]); break;
      case Opcode::jump_less: jump_if(r[in.b] < r[in.c]); break;
      case Opcode::jump_less_equal: jump_if(r[in.b] <= r[in.c]); break;
      case Opcode::next:
        if (r[in.b] >= r[in.c]) break;
        if (exhausted_by(in.work)) return stop_within(at, Stop::exhausted);
        ++r[in.b];
        next = index;
        break;
      case Opcode::begin_search: jump_if(begin_search(site)); break;
      case Opcode::ask_cost: {
        std::uint64_t links = 0;
        jump_if(!searchers_[site].ask(r, links));
        if (exhausted_by(links + in.work)) return stop_within(at, Stop::exhausted);
        break;
      }
      case Opcode::retell_cost:
        if (exhausted_by(in.work)) return stop_within(at, Stop::exhausted);
        jump_if(!retell_search(site));
        break;
      case Opcode::call:
        if (exhausted_by(in.work)) return stop_within(at, Stop::exhausted);
        (r + code_->callers)[f.calls++] = at;
        next = index;
        break;
      case Opcode::attempt:
        (r + code_->handlers)[f.attempts] = index;
        (r + code_->handler_calls)[f.attempts++] = static_cast<Value>(f.calls);
        break;
      case Opcode::store: r[in.a + r[in.b]] = r[in.c]; break;
      case Opcode::fill: std::fill_n(r + in.a, in.c, 0); break;
      case Opcode::copy: std::copy_n(r + in.b, in.c, r + in.a); break;
      case Opcode::ret: next = static_cast<std::uint32_t>((r + code_->callers)[--f.calls] + 1); break;
      case Opcode::succeed: --f.attempts; break;
      case Opcode::note: reach(flow::ProbeId(index), r[in.b]); break;
      case Opcode::signal: signals.push_back({flow::ProbeId(index), r[in.b]}); break;
      case Opcode::trace: record(index); break;
      case Opcode::fail:
        if (f.attempts == 0) {
          fault_ = flow::ProbeId(index);
          return stop_within(at, Stop::fault);
        }
        f.calls = static_cast<std::uint64_t>((r + code_->handler_calls)[--f.attempts]);
        next = static_cast<std::uint32_t>((r + code_->handlers)[f.attempts]);
        break;
      case Opcode::dice: {
        if (r[in.a] <= 0) break;
        if (f.pool_size == f.pool_room) pool_.resize(f.pool_room = 2 * f.pool_size + 8);
        const Value lowest = std::max(r[in.b], f.dice->range.lo);
        const Value highest = std::min(r[in.c], f.dice->range.hi);
        pool_[f.pool_size++] = lowest <= highest ? DiceGroup{r[in.a], lowest, highest} : DiceGroup{r[in.a], 1, 0};
        break;
      }
      case Opcode::again:
        if (r[in.a] <= 0) break;
        pool_[f.pool_size - 1].lowest_again = r[in.b];
        pool_[f.pool_size - 1].highest_again = r[in.c];
        break;
      case Opcode::count: ++counts[index]; break;
      case Opcode::yield: result_ = r[in.b]; return stop_at(index, Stop::end);
      case Opcode::open_choice:
        f.chooser = r[in.b];
        f.option_count = f.weight_count = 0;
        break;
      case Opcode::offer: {
        const std::size_t width = code_->nodes[index].width;
        const std::size_t used = f.option_count++ * width;
        if (used + width > f.option_room) {
          if (used >= machine_options::most_option_values) return stop_at(index, Stop::exhausted);
          options_.resize(f.option_room = 2 * (used + width));
        }
        for (std::size_t i = 0; i < width; ++i) options_[used + i] = target(i);
        break;
      }
      case Opcode::weigh:
        if (f.weight_count == weights_.size()) weights_.emplace_back();
        weights_[f.weight_count++] = r[in.b];
        break;
      case Opcode::choose:
        option_width_ = static_cast<std::size_t>(in.c);
        if (f.option_count == 0) {
          fault_ = code_->nodes[index].dead_end;
          if (fault_) reach(fault_, 0);
          return stop_at(index, Stop::fault);
        }
        if (f.option_count > 1 || code_->every_choice) return stop_at(index, Stop::choice);
        for (std::size_t i = 0; i < option_width_; ++i) target(i) = options_[i];
        break;
      case Opcode::open_pool:
        f.pool_size = 0;
        f.dice = &code_->nodes[index].dice;
        break;
      case Opcode::roll:
        kept_ = r[in.b];
        if (f.pool_size > 0) return stop_at(index, Stop::roll);
        target(0) = 0;
        break;
      case Opcode::loop:
        // A long stretch is broken off here, where it can be taken up again, before the work limit ends it for good.
        if (++f.loops > f.loop_limit || (f.work += in.work) > f.work_limit / 2) return stop_at(index, Stop::loop);
        break;
      case Opcode::mark: return stop_at(index, Stop::mark);
      case Opcode::end: return stop_at(index, Stop::end);
      case Opcode::reject: return stop_at(index, Stop::rejected);
    }
  }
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
