// What can follow from announcing an event, by the text alone.
#pragma once

#include "model/typing/book.h"

namespace ruleproof::typed {

// Those in a routine, and in all that it runs with `do`.
std::vector<const Announce*> announcements_in(const Book& book, RoutineId routine);
// Those in the triggers of an event, in the triggers that these set off, and so on.
std::vector<const Announce*> echoes_of(const Book& book, EventId event);
// Whether its triggers may lead to its being announced again.
bool may_echo_for_ever(const Book& book, EventId event);
// How many triggers at most are set off in all, echoes included. Anything above `cap` is given as `cap`.
std::size_t most_set_off(const Book& book, EventId event, std::size_t cap);

}  // namespace ruleproof::typed
