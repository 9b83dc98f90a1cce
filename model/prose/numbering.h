// The numbered parts of a text as a tree, and the places at which their numbers go wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/prose/labels.h"
#include "model/source/source.h"

namespace ruleproof::text {

struct Rule {
  // A short number has those of the rules above it in front: `II.C.5`, `3.1(a)`.
  Number number;
  std::size_t label = 0;
  // An earlier rule.
  std::optional<std::size_t> parent;
};

// Both of these name labels.
struct Repeat {
  std::size_t first = 0;
  std::size_t again = 0;
};
struct Jump {
  std::size_t from = 0;
  std::size_t to = 0;
  // The numbers that are due between them.
  std::vector<Number> missing;
};

// It points into the prose that it was read from.
struct Numbering {
  Layout layout;
  // In the order of the text. The labels whose standing is `rule` are exactly theirs.
  std::vector<Rule> rules;
  std::vector<Repeat> repeats;
  std::vector<Jump> jumps;
};

Numbering read_numbering(const Prose& prose);

// The numbers that a citation may give: those of the rules, but for the plain list items in a text of full numbers.
std::vector<NumberedRule> citable_numbers(const Numbering& numbering);

// The two stages of `read_numbering`. The first settles the standing of full numbers; the second that of short ones,
// and it makes the rules.
void follow_full_numbers(Numbering& numbering);
void follow_outline(Numbering& numbering);

}  // namespace ruleproof::text
