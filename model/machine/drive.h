// The one loop that takes the machine from stop to stop.
#pragma once

#include <optional>
#include <span>

#include "model/machine/machine.h"

namespace ruleproof {

// The total of a pool, and a value for each binder of a choice. With none, the machine stays where it is.
using RollAnswer = std::optional<Value>;
using ChoiceAnswer = std::optional<std::span<const Value>>;

// Goes on from `stop` until the run is over, `goes_on` says no or an answer is missing, and gives that stop. `goes_on`
// sees every stop once, the last one too, before it is answered. Loop and order marks need no answer.
template <class GoesOn, class Roll, class Choose>
Stop drive(Machine& machine, Stop stop, GoesOn&& goes_on, Roll&& roll, Choose&& choose) {
  while (goes_on(stop) && !is_final(stop)) {
    if (stop == Stop::roll) {
      const RollAnswer total = roll();
      if (!total) break;
      stop = machine.roll(*total);
    } else if (stop == Stop::choice) {
      const ChoiceAnswer option = choose();
      if (!option) break;
      stop = machine.choose(*option);
    } else {
      stop = machine.proceed();
    }
  }
  return stop;
}

// The same, with answers that are taken off the front of a witness's moves. They must be legal.
template <class GoesOn>
Stop drive_along(Machine& machine, Stop stop, std::span<const Value>& moves, GoesOn&& goes_on) {
  const auto take = [&moves](std::size_t width) -> ChoiceAnswer {
    if (moves.size() < width) return std::nullopt;
    const std::span<const Value> taken = moves.first(width);
    moves = moves.subspan(width);
    return taken;
  };
  const auto roll = [&take]() -> RollAnswer {
    const ChoiceAnswer total = take(1);
    return total ? RollAnswer(total->front()) : std::nullopt;
  };
  return drive(machine, stop, goes_on, roll, [&] { return take(machine.option(0).size()); });
}

}  // namespace ruleproof
