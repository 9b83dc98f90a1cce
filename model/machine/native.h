// A program in the processor's own code.
#pragma once

#include "model/machine/code.h"

namespace ruleproof {

class NativeCode {
 public:
  // Null on any processor but x86-64, where the system gives no memory that may be run, and for a huge program. The
  // code must outlive it.
  static std::unique_ptr<const NativeCode> translate(const Code& code);

  // Runs from an instruction up to the first that it leaves to the interpreter, and gives that one, of which it has
  // done nothing. It can start wherever the machine can, and wherever such an instruction leads.
  std::uint32_t run(std::uint32_t from, Value* registers, Frame& frame, Value* options, DiceGroup* pool,
                    const std::uint64_t* seen) const {
    return enter_(registers, &frame, options, pool, seen, addresses_[from]);
  }

 private:
  std::shared_ptr<const void> memory_;
  std::uint32_t (*enter_)(Value*, Frame*, Value*, DiceGroup*, const std::uint64_t*, const void*) = nullptr;
  // By instruction.
  std::vector<const void*> addresses_;
};

}  // namespace ruleproof
