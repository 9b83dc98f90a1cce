// What a running machine keeps beside its registers. It is plain data, since native code reads and writes it too.
#pragma once

#include <cstdint>

#include "model/base/value.h"

namespace ruleproof {

namespace flow {
class DiceRules;
}

// The dice of one roll of the book.
struct DiceKind {
  // What one die can come to.
  Interval range;
  Value sides = 0;
  const flow::DiceRules* rules = nullptr;
  bool hitting = false;
};

struct Frame {
  // Since the machine was last told to go on.
  std::uint64_t work = 0;
  std::uint64_t loops = 0;
  std::uint64_t work_limit = 0;
  std::uint64_t loop_limit = 0;
  // How many are open.
  std::uint64_t calls = 0;
  std::uint64_t attempts = 0;
  // Of the latest choice. The room is in values.
  Value chooser = 0;
  std::uint64_t option_count = 0;
  std::uint64_t option_room = 0;
  std::uint64_t weight_count = 0;
  // Of the latest roll.
  const DiceKind* dice = nullptr;
  std::uint64_t pool_size = 0;
  std::uint64_t pool_room = 0;
};

}  // namespace ruleproof
