// Asks every kind of question about a book that has been checked.
#pragma once

#include "questions/asking/asking.h"

namespace ruleproof::questions {

std::vector<Finding> ask_all(const Inquiry& inquiry, std::span<const Finding> findings, std::span<const Claim> claims,
                             const Selection& selection, Allowance allowance, std::uint64_t seed, Control& control);

}  // namespace ruleproof::questions
