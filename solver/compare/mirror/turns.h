// Whether the turns of a `for` can be taken in any order, as far as their text shows.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "model/typing/book.h"

namespace ruleproof::mirror {

enum class Turns : std::uint8_t {
  independent,
  // No turn changes what another does, but a later chooser sees what an earlier one chose or rolled.
  seen_by_choosers,
  perhaps_dependent,
};

// Of the turns that differ in one binder. `range_of` bounds an expression of the loop, if it can.
Turns relate_turns(const typed::Book& book, const typed::For& loop, std::size_t binder,
                   const std::function<std::optional<Interval>(typed::ExprId)>& range_of);

// Whether a routine can be run by itself: no jump leaves it, and it has no `var` of a block around it.
bool stands_alone(const typed::Book& book, const typed::Routine& routine);
// The locals that an inline step uses from the blocks around it.
std::set<LocalId> outer_locals(const typed::Book& book, const typed::Routine& routine);

}  // namespace ruleproof::mirror
