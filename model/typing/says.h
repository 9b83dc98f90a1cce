// The sentence that a book gives after `says`, and what its blanks, such as `{s}`, stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::typed {

// A parameter, or with no name an index. A field's first index is its unit.
struct Slot {
  std::string name;
  Type type;
};
std::vector<Slot> slots_of(const Book& book, const std::vector<LocalId>& params);
std::vector<Slot> slots_of(const std::vector<Type>& indexes);

struct SaysPart {
  // Plain words, or the name in a blank.
  std::string text;
  bool blank = false;
  // The slot that the blank stands for. `{value}` has none, and nor has a name that is no slot's.
  std::optional<std::size_t> slot;
};

// A blank names its slot by its name, its position from 1 or its type. Indexes have no names, so other names take the
// indexes that are left, in order.
std::vector<SaysPart> says_parts(const Book& book, const Declared& declared, const std::vector<Slot>& slots,
                                 bool denial = false);

}  // namespace ruleproof::typed
