// Holds a property to RapidCheck's cases. Unlike `rc::check`, it is seeded, and reads nothing from the environment.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace ruleproof {

template <class Case, class Property>
testing::AssertionResult for_all(const rc::Gen<Case>& cases, const Property& holds, int count = 200) {
  const auto fails = [&holds](const Case& one) { return !holds(one); };
  for (int seed = 0; seed < count; ++seed) {
    const rc::Shrinkable<Case> drawn = cases(rc::Random(seed), seed % (rc::kNominalSize + 1));
    if (fails(drawn.value())) {
      return testing::AssertionFailure() << "it fails for "
                                         << rc::toString(rc::shrinkable::findLocalMin(drawn, fails).first);
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace ruleproof
