#include "properties/shrink/minimise.h"

#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrink/Shrink.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

namespace ruleproof::fuzzing {

Values minimise(Values start, const Shrinking& shrinking) {
  const auto smaller = [&shrinking](const Values& values) {
    auto edits = rc::seq::takeWhile(rc::seq::fromContainer(shrinking.edits(values)),
                                    [&shrinking](const Edit&) { return !shrinking.spent(); });
    return rc::seq::map(std::move(edits), [values](const Edit& edit) { return edit(values); });
  };
  return rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(std::move(start), smaller), shrinking.keeps).first;
}

Values steps_toward(Value value, Value target) {
  Values steps;
  rc::seq::forEach(rc::shrink::towards(value, target), [&steps](Value step) { steps.push_back(step); });
  return steps;
}

}  // namespace ruleproof::fuzzing
