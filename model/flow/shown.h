// What the notes of faults carry for the sake of messages.
#pragma once

#include <cstdint>

namespace ruleproof::flow {

// An `out-of-range` note shows one of these, the value, and the two bounds. A `rounding` note shows the dividend and
// the divisor. A gap or contradiction shows the arguments, and then for a contradiction between rules their two
// answers. A trace note shows the arguments and the answer, and a `must clear` the indexes of the cell.
enum class Overrun : std::uint8_t { value, index, argument, result, divisor, no_unit, repeats, dice };

}  // namespace ruleproof::flow
