// Translates each instruction to x86-64 by itself, with asmjit.
//
// All state stays where the interpreter keeps it, so the two can take turns. The code calls nothing and uses no stack:
// whatever allocates, throws or stops the machine is left to the interpreter, as is the rare case of any instruction.
// interpreter.cpp therefore says what is right, and this need only do the same or give way.
#include "model/machine/native.h"

#include <asmjit/x86.h>

#include <utility>

#include "model/machine/options.h"

namespace ruleproof {
namespace {

namespace x86 = asmjit::x86;
using x86::CondCode, x86::Inst::Id, x86::rax, x86::rcx, x86::rdx;

class Translator {
 public:
  Translator(const Code& code, asmjit::CodeHolder& holder, const void* const* addresses)
      : code_(code), x_(&holder), addresses_(addresses), leave_(x_.newLabel()) {}

  // Gives the label of each instruction.
  std::vector<asmjit::Label> translate() {
    for (std::size_t i = 0; i < code_.instructions.size(); ++i) labels_.push_back(x_.newLabel());
    x_.mov(options, rdx);
    x_.mov(pool, rcx);
    x_.mov(rax, work);
    x_.mov(work, field(offsetof(Frame, work)));
    x_.jmp(rax);
    const std::vector<bool> entered = entry_points();
    for (at_ = 0; at_ < code_.instructions.size(); ++at_) {
      x_.bind(labels_[at_]);
      if (entered[at_]) in_rax_.reset();
      translate(code_.instructions[at_]);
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

  std::vector<bool> entry_points() const {
    std::vector<bool> entered(code_.instructions.size());
    for (const Instruction& in : code_.instructions) {
      if (has_target(in.op)) entered[static_cast<std::size_t>(in.a)] = true;
    }
    for (const NodeCode& node : code_.nodes) entered[node.after_mark] = entered[node.after_answer] = true;
    for (const auto& root : code_.roots) entered[root.second] = true;
    return entered;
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
  void compare(const Instruction& in) {
    fetch(in.b);
    apply(Id::kIdCmp, rax, in.c);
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

  // Both enums list equal, not equal, less and less or equal in that order.
  static CondCode condition(Opcode op, Opcode first) {
    constexpr CondCode conditions[] = {CondCode::kE, CondCode::kNE, CondCode::kL, CondCode::kLE};
    return conditions[static_cast<int>(op) - static_cast<int>(first)];
  }

  void translate(const Instruction& in) {
    if (only_sets(in.op)) {
      compute(in);
      x_.mov(cell(in.a), rax);
      in_rax_ = in.a;
    } else if (in.op >= Opcode::jump_equal && in.op <= Opcode::jump_less_equal) {
      compare(in);
      x_.j(condition(in.op, Opcode::jump_equal), target(in));
    } else {
      const asmjit::Label done = x_.newLabel();
      act(in, done);
      x_.bind(done);
      in_rax_.reset();
    }
  }

  void compute(const Instruction& in) {
    fetch(in.op == Opcode::load ? in.c : in.b);
    switch (in.op) {
      case Opcode::move: break;
      case Opcode::load: x_.mov(rax, cell(in.b, rax)); break;
      case Opcode::add: return apply(Id::kIdAdd, rax, in.c);
      case Opcode::subtract: return apply(Id::kIdSub, rax, in.c);
      case Opcode::multiply: return apply(Id::kIdImul, rax, in.c);
      case Opcode::min:
      case Opcode::max:
        x_.cmp(rax, cell(in.c));
        x_.cmov(in.op == Opcode::min ? CondCode::kG : CondCode::kL, rax, cell(in.c));
        break;
      case Opcode::div_down:
      case Opcode::div_up:
      case Opcode::mod: return divide(in);
      default:
        compare(in);
        x_.set(condition(in.op, Opcode::equal), x86::al);
        x_.movzx(x86::eax, x86::al);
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
        compare(in);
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
      case Opcode::open_pool:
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
    fetch(in.a);
    x_.test(rax, rax);
    x_.jle(done);
    x_.mov(rcx, field(offsetof(Frame, pool_size)));
    x_.cmp(rcx, field(offsetof(Frame, pool_room)));
    give_way_if(CondCode::kAE);
    x_.inc(field(offsetof(Frame, pool_size)));
    x_.imul(rcx, rcx, sizeof(DiceGroup));
    x_.add(rcx, pool);
    x_.mov(member(rcx, offsetof(DiceGroup, count)), rax);
    x_.mov(member(rcx, offsetof(DiceGroup, lowest_again)), 1);
    x_.mov(member(rcx, offsetof(DiceGroup, highest_again)), 0);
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
  x86::Assembler x_;
  const void* const* addresses_;
  asmjit::Label leave_;
  std::vector<asmjit::Label> labels_;
  std::vector<Exit> exits_;
  std::uint32_t at_ = 0;
  // The register whose value the last instruction left there.
  std::optional<std::int32_t> in_rax_;
};

struct FirstError : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    if (text.empty()) text = message;
  }
  std::string text;
};

}  // namespace

struct NativeCode::Memory {
  asmjit::JitRuntime runtime;
};

NativeCode::NativeCode() : memory_(std::make_unique<Memory>()) {}
NativeCode::~NativeCode() = default;

std::unique_ptr<const NativeCode> NativeCode::translate(const Code& code) {
  const bool addressable = std::max(code.registers.size(), code.probe_count) < INT32_MAX / sizeof(Value) / 2;
  if (asmjit::Arch::kHost != asmjit::Arch::kX64 || !addressable ||
      code.instructions.size() > machine_options::most_translated)
    return nullptr;
  std::unique_ptr<NativeCode> native(new NativeCode());
  asmjit::JitRuntime& runtime = native->memory_->runtime;
  asmjit::CodeHolder holder;
  FirstError error;
  holder.init(runtime.environment());
  holder.setErrorHandler(&error);
  native->addresses_.resize(code.instructions.size());
  const std::vector<asmjit::Label> labels = Translator(code, holder, native->addresses_.data()).translate();
  if (!error.text.empty()) throw std::logic_error("an instruction could not be translated: " + error.text);
  if (runtime.add(&native->enter_, &holder) != asmjit::kErrorOk) return nullptr;
  for (std::size_t i = 0; i < labels.size(); ++i)
    native->addresses_[i] = reinterpret_cast<const char*>(native->enter_) + holder.labelOffset(labels[i]);
  return native;
}

}  // namespace ruleproof
