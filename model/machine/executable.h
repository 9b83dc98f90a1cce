// Memory that holds x86-64 code.
#pragma once

#include <asmjit/x86.h>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace ruleproof {

struct Executable {
  // The code lasts as long as this.
  std::shared_ptr<const void> memory;
  std::vector<void*> addresses;
};

// `write` gives the labels whose addresses are wanted. There is nothing on any other processor, nor where the system
// gives no memory that may be run.
std::optional<Executable> assemble(const std::function<std::vector<asmjit::Label>(asmjit::x86::Assembler&)>& write);

}  // namespace ruleproof
