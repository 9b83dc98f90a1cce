// Gives any bytes to one of the parsers that we wrote.
#pragma once

#include <string>
#include <string_view>

namespace ruleproof {

// The target is "book", "numbers" or "baseline". Returns whether the bytes were taken; a refusal is as good an answer.
// Any other exception is a fault of the program.
bool feed_parser(std::string_view target, const std::string& bytes);

}  // namespace ruleproof
