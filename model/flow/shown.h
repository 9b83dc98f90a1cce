// What the notes of faults carry for the sake of messages.
#pragma once

#include <cstdint>

namespace ruleproof::flow {

// An `out-of-range` note shows one of these, the value, and the two bounds. A `rounding` note shows the dividend and
// the divisor. A gap or contradiction shows the arguments, and then for a contradiction between rules their two
// answers. A trace note shows the arguments and the answer, and a `must clear` the indexes of the cell.
//
// The note of a move shows the card or -1 for all, whether it was drawn, the two variables, and the indexes of each.
// `no_card` is followed by the same, and `triggers` by the event. An announcement shows its arguments, and for each
// trigger whether it is set off.
enum class Overrun : std::uint8_t {
  value,
  index,
  argument,
  result,
  divisor,
  no_unit,
  no_member,
  repeats,
  cost,
  dice,
  no_card,
  triggers
};

}  // namespace ruleproof::flow
