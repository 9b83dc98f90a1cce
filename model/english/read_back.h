// Says in English what each block of a book means, and how much of its prose has no block.
#pragma once

#include <vector>

#include "model/english/speaker.h"
#include "model/findings/result.h"

namespace ruleproof::english {

std::vector<ReadBack> read_back(const Names& names);
ProseCover prose_cover(const Model& model);

// What a promise says, by its code: "after “air fire”, every unit that is hit has rolled".
std::string promise_of(const Names& names, const typed::Property& promise);
// Fills in all the English of a view.
void add_english(const Names& names, BookView& view);

}  // namespace ruleproof::english
