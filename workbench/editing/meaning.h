// Says what a place in a book means, to whoever points at it.
#pragma once

#include <string>

#include "model/findings/result.h"
#include "model/load/load.h"

namespace ruleproof {

// Of every block. The model must be whole.
std::vector<ReadBack> read_backs_of(const Model& model);

// The read-back of the declaration that a name refers to, or else of the one around the point, and then its paragraph.
// While the book has mistakes, its name stands in for the read-back. Nothing in prose.
std::string meaning_at(const Draft& draft, Span point);

}  // namespace ruleproof
