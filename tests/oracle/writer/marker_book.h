// Random books of one narrow sort: steps that put marks on units, look for them and take them off, in any order.
#pragma once

#include <cstdint>
#include <string>

namespace ruleproof::oracle {

// The questions on marks go by such habits and by English names, which other random books seldom or never have.
std::string random_marker_book(std::uint64_t seed);

}  // namespace ruleproof::oracle
