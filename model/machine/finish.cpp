// Tidies compiled code. Every intermediate value has a register of its own, so an instruction is dead exactly when
// nothing reads its register, wherever it stands.
#include "model/machine/code.h"
#include "model/machine/options.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

template <class Visit>
void for_reads(const Instruction& in, const Visit& visit) {
  const bool both = (in.op >= Opcode::add && in.op <= Opcode::less_equal) ||
                    (in.op >= Opcode::jump_equal && in.op <= Opcode::next) || in.op == Opcode::store ||
                    in.op == Opcode::dice || in.op == Opcode::again;
  const bool only_b = in.op == Opcode::move || in.op == Opcode::note || in.op == Opcode::signal ||
                      in.op == Opcode::yield || in.op == Opcode::open_choice || in.op == Opcode::roll ||
                      in.op == Opcode::weigh;
  if (in.op == Opcode::dice || in.op == Opcode::again) visit(in.a);
  if (both || only_b) visit(in.b);
  if (both || in.op == Opcode::load) visit(in.c);
}

class Tidier {
 public:
  Tidier(Code& code, std::vector<std::uint32_t>& labels)
      : code_(code),
        in_(code.instructions),
        labels_(labels),
        reads_(code.registers.size()),
        dead_(in_.size()),
        kept_(in_.size() + 1) {
    for (const Instruction& in : in_) for_reads(in, [&](std::int32_t reg) { ++reads(reg); });
    for (const TraceSite& site : code.traces) {
      for (const std::int32_t reg : site.registers) ++reads(reg);
    }
    for (const SearchSite& site : code.searches) {
      for (const std::int32_t reg : {site.from, site.to, site.limit, site.answer}) ++reads(reg);
      for (const std::int32_t reg : site.keys) ++reads(reg);
    }
  }

  void tidy() {
    shorten_jumps();
    // Backwards, so that what fed a dead instruction is found dead in the same pass.
    kept_.back() = static_cast<std::uint32_t>(in_.size());
    for (std::size_t i = in_.size(); i-- > 0;) {
      const Instruction& in = in_[i];
      const bool plain_jump = in.op >= Opcode::jump && in.op <= Opcode::jump_less_equal;
      dead_[i] = (only_sets(in.op) && intermediate(in.a) && reads(in.a) == 0) ||
                 (plain_jump && target(in) > i && kept_[target(in)] == kept_[i + 1]);
      if (dead_[i]) for_reads(in, [&](std::int32_t reg) { --reads(reg); });
      kept_[i] = dead_[i] ? kept_[i + 1] : static_cast<std::uint32_t>(i);
    }
    fuse_pairs();
    compact();
    for (std::size_t reg = 0; reg < reads_.size(); ++reg)
      code_.is_read_once.push_back(reg >= code_.slot_count && reads_[reg] == 1);
  }

 private:
  std::uint32_t& reads(std::int32_t reg) { return reads_[static_cast<std::size_t>(reg)]; }
  bool intermediate(std::int32_t reg) const { return static_cast<std::size_t>(reg) >= code_.slot_count; }
  std::uint32_t target(const Instruction& in) const { return labels_[static_cast<std::size_t>(in.a)]; }

  void shorten_jumps() {
    for (Instruction& in : in_) {
      for (int hop = 0; has_target(in.op) && hop < machine_options::most_hops && in_[target(in)].op == Opcode::jump;
           ++hop)
        in.a = in_[target(in)].a;
    }
  }

  // A value that is only moved is made in place, and a jump over a jump is turned round.
  void fuse_pairs() {
    std::vector<bool> entered(in_.size() + 1);
    for (std::size_t i = 0; i < in_.size(); ++i) {
      if (!dead_[i] && has_target(in_[i].op)) entered[kept_[target(in_[i])]] = true;
    }
    for (const NodeCode& node : code_.nodes) {
      if (node.stop != Stop::mark) entered[kept_[labels_[node.start]]] = true;
    }
    for (std::size_t i = 0; i < in_.size(); ++i) {
      const std::size_t j = kept_[i + 1];
      if (dead_[i] || j == in_.size() || entered[j]) continue;
      Instruction& first = in_[i];
      const Instruction& second = in_[j];
      if (only_sets(first.op) && second.op == Opcode::move && second.b == first.a && intermediate(first.a) &&
          reads(first.a) == 1) {
        first.a = second.a;
        dead_[j] = true;
      } else if (is_conditional_jump(first.op) && second.op == Opcode::jump && kept_[target(first)] == kept_[j + 1]) {
        first = opposite(first);
        first.a = second.a;
        dead_[j] = true;
      }
    }
  }

  void compact() {
    std::vector<std::uint32_t> moved_to;
    std::vector<Instruction> kept;
    for (std::size_t i = 0; i < in_.size(); ++i) {
      moved_to.push_back(static_cast<std::uint32_t>(kept.size()));
      if (!dead_[i]) kept.push_back(in_[i]);
    }
    for (std::uint32_t& label : labels_) label = moved_to[label];
    in_ = std::move(kept);
  }

  Code& code_;
  std::vector<Instruction>& in_;
  std::vector<std::uint32_t>& labels_;
  std::vector<std::uint32_t> reads_;
  std::vector<bool> dead_;
  // For each instruction, the first at or after it that is not dead.
  std::vector<std::uint32_t> kept_;
};

// So that a limit on work bounds the time, however long the body of a loop or a function is.
void weigh(std::vector<Instruction>& instructions) {
  std::vector<std::size_t> to_return(instructions.size() + 1);
  for (std::size_t i = instructions.size(); i-- > 0;)
    to_return[i] = instructions[i].op == Opcode::ret ? 0 : to_return[i + 1] + 1;
  for (std::size_t i = 0; i < instructions.size(); ++i) {
    Instruction& in = instructions[i];
    if (!has_target(in.op)) continue;
    const auto target = static_cast<std::size_t>(in.a);
    if (in.op == Opcode::call)
      in.work = static_cast<std::uint32_t>(1 + to_return[target] / machine_options::instructions_in_a_unit);
    if (in.op == Opcode::ask_cost || in.op == Opcode::retell_cost)
      in.work = static_cast<std::uint32_t>(target > i ? (target - i) / machine_options::instructions_in_a_unit : 0);
    if (target > i || in.op == Opcode::call) continue;
    const auto length = static_cast<std::uint32_t>((i - target) / machine_options::instructions_in_a_unit);
    if (in.op == Opcode::next) in.work = 1 + length;
    // Most loops stop for a roll or a choice, or pass over much of their body.
    if (in.op != Opcode::next && instructions[target].op == Opcode::loop) instructions[target].work = length / 16;
  }
}

}  // namespace

Instruction opposite(Instruction jump) {
  switch (jump.op) {
    case Opcode::jump_equal: return {Opcode::jump_not_equal, jump.a, jump.b, jump.c};
    case Opcode::jump_not_equal: return {Opcode::jump_equal, jump.a, jump.b, jump.c};
    case Opcode::jump_less: return {Opcode::jump_less_equal, jump.a, jump.c, jump.b};
    default: return {Opcode::jump_less, jump.a, jump.c, jump.b};
  }
}

void finish_code(Code& code, std::vector<std::uint32_t> labels) {
  // Tidying copies the instructions, and keeps a few numbers for each.
  stop_point_before_taking(2 * code.instructions.size() * sizeof(Instruction));
  Tidier(code, labels).tidy();
  for (Instruction& in : code.instructions) {
    if (has_target(in.op)) in.a = static_cast<std::int32_t>(labels[static_cast<std::size_t>(in.a)]);
  }
  weigh(code.instructions);
  for (std::int32_t* stack : {&code.callers, &code.handlers, &code.handler_calls}) {
    *stack = static_cast<std::int32_t>(code.registers.size());
    code.registers.resize(code.registers.size() + code.depth);
  }
  for (NodeCode& node : code.nodes) {
    for (std::uint32_t* place : {&node.start, &node.after_mark, &node.after_answer}) *place = labels[*place];
  }
  for (auto& root : code.roots) root.second = labels[root.second];
}

}  // namespace ruleproof
