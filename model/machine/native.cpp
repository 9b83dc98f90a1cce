// Translates each instruction to x86-64 by itself, with asmjit.
//
// All state stays where the interpreter keeps it, so the two can take turns. The code calls nothing and uses no stack:
// whatever allocates, throws or stops the machine is left to the interpreter, as is the rare case of any instruction.
// interpreter.cpp therefore says what is right, and this need only do the same or give way.
#include "model/machine/native.h"

#include <utility>

#include "model/machine/executable.h"
#include "model/machine/options.h"

namespace ruleproof {
namespace {

namespace x86 = asmjit::x86;
using x86::CondCode, x86::Inst::Id, x86::rax, x86::rcx, x86::rdx;

class NativeWriter {
 public:
  NativeWriter(const Code& code, x86::Assembler& assembler, const void* const* addresses)
      : code_(code), x_(assembler), addresses_(addresses), leave_(x_.newLabel()) {}

  // Gives the label of each instruction, and then that of the way in.
  std::vector<asmjit::Label> translate() {
    for (std::size_t i = 0; i <= code_.instructions.size(); ++i) labels_.push_back(x_.newLabel());
    x_.bind(labels_.back());
    x_.mov(options, rdx);
    x_.mov(pool, rcx);
    x_.mov(rax, work);
    x_.mov(work, field(offsetof(Frame, work)));
    x_.jmp(rax);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> set_aside;
    for (at_ = 0; at_ < code_.instructions.size(); ++at_) {
      const Instruction& in = code_.instructions[at_];
      x_.bind(labels_[at_]);
      if (ways_in_[at_] > 0 && !(ways_in_[at_] == 1 && !set_aside.empty() && ends_in_a_fault_at(set_aside.back())))
        in_rax_.reset();
      if (!skips_what_is_rare(in)) {
        translate(in);
        continue;
      }
      x_.j(x86::negateCond(compare(in, Opcode::jump_equal)), labels_[at_ + 1]);
      at_ = set_aside.emplace_back(at_ + 1, in.a).second - 1;
    }
    for (const auto& [first, end] : set_aside) {
      for (at_ = first; at_ < end; ++at_) {
        x_.bind(labels_[at_]);
        in_rax_.reset();
        translate(code_.instructions[at_]);
      }
      x_.jmp(labels_[end]);
    }
    for (const Exit& exit : exits_) {
      x_.bind(exit.label);
      if (exit.work_added > 0) x_.sub(work, exit.work_added);
      give_way(exit.instruction);
    }
    x_.bind(leave_);
    x_.mov(field(offsetof(Frame, work)), work);
    x_.ret();
    return labels_;
  }

 private:
  struct Exit {
    asmjit::Label label;
    std::uint32_t instruction;
    std::uint32_t work_added;
  };
  // The first, second and fifth argument stay where they come. The address to start at comes in `work`.
  static constexpr x86::Gp registers = x86::rdi, frame = x86::rsi, seen = x86::r8, work = x86::r9, options = x86::r10,
                           pool = x86::r11;
  static constexpr std::int32_t word = sizeof(Value);
  static constexpr std::uint32_t word_shift = 3;

  // By instruction, but for the way from the one before, which is also how the machine goes on after a stop.
  std::vector<std::uint32_t> count_ways_in() const {
    std::vector<std::uint32_t> ways(code_.instructions.size());
    for (const Instruction& in : code_.instructions) {
      if (has_target(in.op)) ++ways[static_cast<std::size_t>(in.a)];
    }
    for (const NodeCode& node : code_.nodes) {
      if (node.stop != Stop::mark) ++ways[node.after_mark];
    }
    for (const auto& root : code_.roots) ++ways[root.second];
    return ways;
  }

  // Faults are rare, and so is any note that is still watched. They are put at the end, so that the rest runs straight.
  bool skips_what_is_rare(const Instruction& in) const {
    if (!is_conditional_jump(in.op) || std::cmp_less_equal(in.a, at_ + 1)) return false;
    return std::all_of(code_.instructions.begin() + at_ + 1, code_.instructions.begin() + in.a,
                       [](const Instruction& other) { return other.op == Opcode::note || other.op == Opcode::fail; });
  }

  // Whether what was set aside ends just before this instruction, and never comes back to it.
  bool ends_in_a_fault_at(std::pair<std::uint32_t, std::uint32_t> aside) const {
    return aside.second == at_ && code_.instructions[at_ - 1].op == Opcode::fail;
  }

  static x86::Mem member(const x86::Gp& of, std::size_t offset) {
    return x86::qword_ptr(of, static_cast<std::int32_t>(offset));
  }
  static x86::Mem field(std::size_t offset) { return member(frame, offset); }
  static x86::Mem cell(std::int32_t reg) { return x86::qword_ptr(registers, reg * word); }
  static x86::Mem cell(std::int32_t first, const x86::Gp& index) {
    return x86::qword_ptr(registers, index, word_shift, first * word);
  }
  const NodeCode& node(const Instruction& in) const { return code_.nodes[static_cast<std::size_t>(in.a)]; }
  x86::Mem binder(const Instruction& in, std::size_t i) const {
    return cell(static_cast<std::int32_t>(code_.targets[node(in).first_target + i]));
  }
  const asmjit::Label& target(const Instruction& in) const { return labels_[static_cast<std::size_t>(in.a)]; }

  // Its value, if that is a constant which an instruction can hold.
  std::optional<std::int32_t> immediate(std::int32_t reg) const {
    const auto index = static_cast<std::size_t>(reg);
    if (!code_.is_constant[index] || !std::in_range<std::int32_t>(code_.registers[index])) return std::nullopt;
    return static_cast<std::int32_t>(code_.registers[index]);
  }
  void apply(Id operation, const x86::Gp& to, std::int32_t reg) {
    const std::optional<std::int32_t> value = immediate(reg);
    value ? x_.emit(operation, to, asmjit::imm(*value)) : x_.emit(operation, to, cell(reg));
  }
  void fetch(std::int32_t reg) {
    if (std::exchange(in_rax_, reg) != reg) apply(Id::kIdMov, rax, reg);
  }
  // Of two operands that may change places, it fetches the one that is at hand, and gives the other.
  std::int32_t fetch_either(const Instruction& in) {
    if (in_rax_ == in.c) return in.b;
    fetch(in.b);
    return in.c;
  }
  // Gives the condition under which it holds. Both enums list equal, not equal, less and less or equal in that order.
  CondCode compare(const Instruction& in, Opcode first) {
    constexpr CondCode conditions[] = {CondCode::kE, CondCode::kNE, CondCode::kL, CondCode::kLE};
    const CondCode condition = conditions[static_cast<int>(in.op) - static_cast<int>(first)];
    const bool is_turned = in_rax_ == in.c;
    apply(Id::kIdCmp, rax, fetch_either(in));
    return is_turned ? x86::reverseCond(condition) : condition;
  }
  void move(const x86::Mem& to, const x86::Mem& from) {
    x_.mov(rax, from);
    x_.mov(to, rax);
  }

  void give_way(std::uint32_t instruction) {
    x_.mov(x86::eax, instruction);
    x_.jmp(leave_);
  }
  void give_way_if(CondCode condition, std::uint32_t work_added = 0) {
    exits_.push_back({x_.newLabel(), at_, work_added});
    x_.j(condition, exits_.back().label);
  }
  void spend(std::uint32_t amount) {
    x_.add(work, amount);
    x_.cmp(work, field(offsetof(Frame, work_limit)));
    give_way_if(CondCode::kA, amount);
  }

  // Whether all that reads the result is the next instruction, and that takes it from rax.
  bool is_handed_on(const Instruction& in) const {
    if (!code_.is_read_once[static_cast<std::size_t>(in.a)] || ways_in_[at_ + 1] > 0) return false;
    const Instruction& next = code_.instructions[at_ + 1];
    const bool in_order = next.op == Opcode::move || next.op == Opcode::subtract ||
                          (next.op >= Opcode::div_down && next.op <= Opcode::mod);
    if (next.op == Opcode::load) return next.c == in.a;
    return (only_sets(next.op) || is_conditional_jump(next.op)) && (next.b == in.a || (!in_order && next.c == in.a));
  }

  void translate(const Instruction& in) {
    if (only_sets(in.op)) {
      compute(in);
      if (!is_handed_on(in)) x_.mov(cell(in.a), rax);
      in_rax_ = in.a;
    } else if (is_conditional_jump(in.op)) {
      x_.j(compare(in, Opcode::jump_equal), target(in));
    } else {
      const asmjit::Label done = x_.newLabel();
      act(in, done);
      x_.bind(done);
      in_rax_.reset();
    }
  }

  void compute(const Instruction& in) {
    switch (in.op) {
      case Opcode::move: return fetch(in.b);
      case Opcode::load:
        fetch(in.c);
        x_.mov(rax, cell(in.b, rax));
        break;
      case Opcode::add: return apply(Id::kIdAdd, rax, fetch_either(in));
      case Opcode::multiply: return apply(Id::kIdImul, rax, fetch_either(in));
      case Opcode::subtract: fetch(in.b); return apply(Id::kIdSub, rax, in.c);
      case Opcode::min:
      case Opcode::max:
        apply(Id::kIdMov, rcx, fetch_either(in));
        x_.cmp(rax, rcx);
        x_.cmov(in.op == Opcode::min ? CondCode::kG : CondCode::kL, rax, rcx);
        break;
      case Opcode::div_down:
      case Opcode::div_up:
      case Opcode::mod: fetch(in.b); return divide(in);
      default: x_.set(compare(in, Opcode::equal), x86::al); x_.movzx(x86::eax, x86::al);
    }
  }

  // The processor rounds towards 0, and gives the remainder the sign of the dividend.
  void divide(const Instruction& in) {
    const asmjit::Label done = x_.newLabel();
    x_.mov(rcx, cell(in.c));
    x_.cqo(rdx, rax);
    x_.idiv(rdx, rax, rcx);
    if (in.op == Opcode::mod) x_.mov(rax, rdx);
    x_.test(rdx, rdx);
    x_.jz(done);
    x_.xor_(rdx, rcx);
    x_.j(in.op == Opcode::div_up ? CondCode::kS : CondCode::kNS, done);
    in.op == Opcode::mod ? x_.add(rax, rcx) : x_.add(rax, in.op == Opcode::div_up ? 1 : -1);
    x_.bind(done);
  }

  void act(const Instruction& in, const asmjit::Label& done) {
    switch (in.op) {
      case Opcode::jump: x_.jmp(target(in)); break;
      case Opcode::next:
        fetch(in.b);
        apply(Id::kIdCmp, rax, in.c);
        x_.jge(done);
        spend(in.work);
        x_.inc(rax);
        x_.mov(cell(in.b), rax);
        x_.jmp(target(in));
        break;
      case Opcode::call:
        spend(in.work);
        x_.mov(rax, field(offsetof(Frame, calls)));
        x_.mov(cell(code_.callers, rax), at_);
        x_.inc(field(offsetof(Frame, calls)));
        x_.jmp(target(in));
        break;
      case Opcode::ret:
        x_.dec(field(offsetof(Frame, calls)));
        x_.mov(rax, field(offsetof(Frame, calls)));
        x_.mov(rax, cell(code_.callers, rax));
        x_.mov(rcx, asmjit::imm(addresses_ + 1));
        x_.jmp(x86::qword_ptr(rcx, rax, word_shift));
        break;
      case Opcode::attempt:
        x_.mov(rcx, field(offsetof(Frame, attempts)));
        x_.mov(cell(code_.handlers, rcx), in.a);
        move(cell(code_.handler_calls, rcx), field(offsetof(Frame, calls)));
        x_.inc(field(offsetof(Frame, attempts)));
        break;
      case Opcode::succeed: x_.dec(field(offsetof(Frame, attempts))); break;
      case Opcode::store:
        fetch(in.c);
        x_.mov(rcx, cell(in.b));
        x_.mov(cell(in.a, rcx), rax);
        break;
      case Opcode::fill:
      case Opcode::copy: return fill(in);
      case Opcode::note: return note(in);
      case Opcode::loop: return loop(in);
      case Opcode::open_choice:
        move(field(offsetof(Frame, chooser)), cell(in.b));
        x_.mov(field(offsetof(Frame, option_count)), 0);
        x_.mov(field(offsetof(Frame, weight_count)), 0);
        break;
      case Opcode::offer: return offer(in);
      case Opcode::choose:
        if (code_.every_choice) return give_way(at_);
        x_.cmp(field(offsetof(Frame, option_count)), 1);
        give_way_if(CondCode::kNE);
        for (std::size_t i = 0; i < node(in).width; ++i) move(binder(in, i), member(options, i * sizeof(Value)));
        break;
      case Opcode::roll: open_dice_ = nullptr; return give_way(at_);
      case Opcode::open_pool:
        open_dice_ = &node(in).dice;
        x_.mov(field(offsetof(Frame, pool_size)), 0);
        x_.mov(rax, asmjit::imm(&node(in).dice));
        x_.mov(field(offsetof(Frame, dice)), rax);
        break;
      case Opcode::dice: return add_dice(in, done);
      default: give_way(at_);
    }
  }

  void fill(const Instruction& in) {
    if (in.c > machine_options::most_written_out) return give_way(at_);
    for (std::int32_t i = 0; i < in.c; ++i) {
      if (in.op == Opcode::fill) x_.mov(cell(in.a + i), 0);
      if (in.op == Opcode::copy) move(cell(in.a + i), cell(in.b + i));
    }
  }

  // Only a hit that is known to have been seen needs nothing done.
  void note(const Instruction& in) {
    if (const std::optional<std::int32_t> detail = immediate(in.b); detail && *detail >= 0 && *detail < 64) {
      x_.test(x86::byte_ptr(seen, in.a * word + *detail / 8), 1 << (*detail % 8));
      return give_way_if(CondCode::kZ);
    }
    fetch(in.b);
    x_.cmp(rax, 64);
    give_way_if(CondCode::kAE);
    x_.mov(rcx, x86::qword_ptr(seen, in.a * word));
    x_.bt(rcx, rax);
    give_way_if(CondCode::kNC);
  }

  void loop(const Instruction& in) {
    x_.mov(rax, field(offsetof(Frame, loops)));
    x_.cmp(rax, field(offsetof(Frame, loop_limit)));
    give_way_if(CondCode::kAE);
    x_.add(work, in.work);
    x_.lea(rcx, x86::ptr(work, work));
    x_.cmp(rcx, field(offsetof(Frame, work_limit)));
    give_way_if(CondCode::kA, in.work);
    x_.inc(field(offsetof(Frame, loops)));
  }

  void offer(const Instruction& in) {
    const auto width = static_cast<std::int32_t>(node(in).width);
    x_.mov(rdx, field(offsetof(Frame, option_count)));
    x_.inc(rdx);
    x_.imul(rcx, rdx, width);
    x_.cmp(rcx, field(offsetof(Frame, option_room)));
    give_way_if(CondCode::kA);
    x_.mov(field(offsetof(Frame, option_count)), rdx);
    for (std::int32_t i = 0; i < width; ++i)
      move(x86::qword_ptr(options, rcx, word_shift, (i - width) * word), binder(in, static_cast<std::size_t>(i)));
  }

  void add_dice(const Instruction& in, const asmjit::Label& done) {
    const x86::Mem lowest = member(rcx, offsetof(DiceGroup, lowest_hit));
    const x86::Mem highest = member(rcx, offsetof(DiceGroup, highest_hit));
    // A group with no dice is written too, but not counted, as the processor could not guess which has none.
    fetch(in.a);
    x_.mov(rcx, field(offsetof(Frame, pool_size)));
    x_.cmp(rcx, field(offsetof(Frame, pool_room)));
    give_way_if(CondCode::kAE);
    x_.lea(rdx, x86::ptr(rcx, 1));
    x_.test(rax, rax);
    x_.cmovle(rdx, rcx);
    x_.mov(field(offsetof(Frame, pool_size)), rdx);
    x_.imul(rcx, rcx, sizeof(DiceGroup));
    x_.add(rcx, pool);
    x_.mov(member(rcx, offsetof(DiceGroup, count)), rax);
    x_.mov(member(rcx, offsetof(DiceGroup, lowest_again)), 1);
    x_.mov(member(rcx, offsetof(DiceGroup, highest_again)), 0);
    if (const auto from = immediate(in.b), to = immediate(in.c); from && to && open_dice_ != nullptr) {
      const Interval hits{std::max<Value>(*from, open_dice_->range.lo), std::min<Value>(*to, open_dice_->range.hi)};
      x_.mov(lowest, hits.lo <= hits.hi ? hits.lo : 1);
      x_.mov(highest, hits.lo <= hits.hi ? hits.hi : 0);
      return;
    }
    x_.mov(rdx, field(offsetof(Frame, dice)));
    const auto clamp = [&](const x86::Mem& to, std::int32_t reg, CondCode beyond, std::size_t bound) {
      const x86::Mem limit = member(rdx, offsetof(DiceKind, range) + bound);
      apply(Id::kIdMov, rax, reg);
      x_.cmp(rax, limit);
      x_.cmov(beyond, rax, limit);
      x_.mov(to, rax);
    };
    clamp(lowest, in.b, CondCode::kL, offsetof(Interval, lo));
    clamp(highest, in.c, CondCode::kG, offsetof(Interval, hi));
    x_.cmp(lowest, rax);
    x_.jle(done);
    x_.mov(lowest, 1);
    x_.mov(highest, 0);
  }

  const Code& code_;
  x86::Assembler& x_;
  const void* const* addresses_;
  asmjit::Label leave_;
  const std::vector<std::uint32_t> ways_in_ = count_ways_in();
  std::vector<asmjit::Label> labels_;
  std::vector<Exit> exits_;
  std::uint32_t at_ = 0;
  // The register whose value the last instruction left there.
  std::optional<std::int32_t> in_rax_;
  // Between the opening of a pool and its roll.
  const DiceKind* open_dice_ = nullptr;
};

}  // namespace

std::unique_ptr<const NativeCode> NativeCode::translate(const Code& code) {
  const bool addressable = std::max(code.registers.size(), code.probe_count) < INT32_MAX / sizeof(Value) / 2;
  if (!addressable || code.instructions.size() > machine_options::most_translated) return nullptr;
  auto native = std::make_unique<NativeCode>();
  native->addresses_.resize(code.instructions.size() + 1);
  const std::optional<Executable> made =
      assemble([&](x86::Assembler& x) { return NativeWriter(code, x, native->addresses_.data()).translate(); });
  if (!made) return nullptr;
  native->memory_ = made->memory;
  std::ranges::copy(made->addresses, native->addresses_.begin());
  native->enter_ = reinterpret_cast<decltype(enter_)>(made->addresses.back());
  return native;
}

}  // namespace ruleproof
