// Makes the small edits of a book's rules that `mutate` tries.
#pragma once

#include <string>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

struct Mutant {
  Span span;
  std::string replacement;
  // "number changed"
  std::string edit;
  // It only changes the order of two steps, which may do no more than hand the same dice to others.
  bool reorders = false;
};

// In the order of the text, each once. Properties, outcomes, assumptions, examples and set-ups are left alone, and so
// are the defs that only they use. Not every mutant loads.
std::vector<Mutant> make_mutants(const Model& model);

// Some of them, still in order. A larger sample with the same seed holds the smaller.
std::vector<Mutant> sample_mutants(const std::vector<Mutant>& mutants, std::size_t count, std::uint64_t seed);

}  // namespace ruleproof
