// Small random books, as text.
#pragma once

#include <cstdint>
#include <string>

namespace ruleproof::oracle {

// A well-typed book, the same for a seed on any machine. Each declaration and statement has a line of its own.
std::string random_book(std::uint64_t seed);

}  // namespace ruleproof::oracle
