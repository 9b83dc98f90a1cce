// usage: fuzz_parsers TARGET [LIBFUZZER_ARGUMENT...]
#include <cstdint>

#include "platform/control.h"
#include "tests/fuzzing/targets.h"

extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*feed)(const std::uint8_t*, std::size_t));

int main(int count, char** arguments) {
  if (count < 2) return 2;
  // libFuzzer's callback takes no context.
  static const std::string_view target = arguments[1];
  arguments[1] = arguments[0];
  --count;
  ++arguments;
  int status = 0;
  ruleproof::run_tasks(1, 1, [&](std::size_t) {
    status = LLVMFuzzerRunDriver(&count, &arguments, [](const std::uint8_t* bytes, std::size_t size) noexcept {
      ruleproof::feed_parser(target, std::string(bytes, bytes + size));
      return 0;
    });
  });
  return status;
}
