// Guesses from their names which steps, rulings and defs are meant to be each other's image.
#pragma once

#include "questions/asking/asking.h"

namespace ruleproof::questions {

// Of their texts, once the sides are exchanged: the same, or the same in all but a place or two.
enum class Likeness : std::uint8_t { exact, near };

// Each is named after its second side. Those that a declared mirror covers are left out.
std::vector<typed::Mirror> guess_mirrors(const Asking& asking, Likeness likeness);

}  // namespace ruleproof::questions
