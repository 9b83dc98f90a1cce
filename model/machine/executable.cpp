#include "model/machine/executable.h"

#include <stdexcept>
#include <string>

namespace ruleproof {
namespace {

struct FirstError : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    if (text.empty()) text = message;
  }
  std::string text;
};

}  // namespace

std::optional<Executable> assemble(const std::function<std::vector<asmjit::Label>(asmjit::x86::Assembler&)>& write) {
  if (asmjit::Arch::kHost != asmjit::Arch::kX64) return std::nullopt;
  const auto runtime = std::make_shared<asmjit::JitRuntime>();
  asmjit::CodeHolder holder;
  FirstError error;
  holder.init(runtime->environment());
  holder.setErrorHandler(&error);
  asmjit::x86::Assembler assembler(&holder);
  const std::vector<asmjit::Label> labels = write(assembler);
  if (!error.text.empty()) throw std::logic_error("an instruction could not be translated: " + error.text);
  std::byte* start = nullptr;
  if (runtime->add(&start, &holder) != asmjit::kErrorOk) return std::nullopt;
  Executable made{runtime};
  for (const asmjit::Label& label : labels) made.addresses.push_back(start + holder.labelOffset(label));
  return made;
}

}  // namespace ruleproof
