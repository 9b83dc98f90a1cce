// Joins and marks results.
#pragma once

#include <iterator>
#include <string>
#include <vector>

#include "model/findings/result.h"
#include "platform/control.h"

namespace ruleproof {

template <class Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
  if (list.empty()) return list.swap(more);
  list.insert(list.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

// For `Result::cut_short`. One query that Z3 gives up on is no cap: all the other work is done.
inline std::string cap_reached(const Control& control) {
  return control.stopped() || control.memory_reached ? control.cut_short() : "";
}

inline void add_to(Result& whole, Result part) {
  append(whole.books, std::move(part.books));
  append(whole.findings, std::move(part.findings));
  append(whole.claims, std::move(part.claims));
  append(whole.fixed, std::move(part.fixed));
  append(whole.mended, std::move(part.mended));
  append(whole.mistakes, std::move(part.mistakes));
  append(whole.notices, std::move(part.notices));
  if (!part.setup.empty()) whole.setup = part.setup;
  if (!part.cut_short.empty()) whole.cut_short = part.cut_short;
  whole.stats.states += part.stats.states;
  whole.stats.runs += part.stats.runs;
}

}  // namespace ruleproof
