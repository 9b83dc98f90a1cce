// Joins results.
#pragma once

#include <iterator>
#include <vector>

#include "model/findings/result.h"

namespace ruleproof {

template <class Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

inline void add_to(Result& whole, Result part) {
  append(whole.books, std::move(part.books));
  append(whole.findings, std::move(part.findings));
  append(whole.claims, std::move(part.claims));
  append(whole.fixed, std::move(part.fixed));
  append(whole.notices, std::move(part.notices));
  whole.stats.states += part.stats.states;
  whole.stats.runs += part.stats.runs;
}

}  // namespace ruleproof
