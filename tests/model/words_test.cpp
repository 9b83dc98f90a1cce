#include "model/base/words.h"

#include <gtest/gtest.h>

namespace ruleproof {

TEST(Words, CountsAndLists) {
  EXPECT_EQ(counted(1, "unit"), "1 unit");
  EXPECT_EQ(counted(1200000, "battle"), "1,200,000 battles");
  EXPECT_EQ(listed({"a", "b", "c"}, "or"), "a, b or c");
}

TEST(Words, SuggestsOnlyNearNames) {
  EXPECT_EQ(closest("figther", {"bomber", "fighter"}), "fighter");
  EXPECT_EQ(closest("side", {"Side"}), "Side");
  EXPECT_EQ(closest("tank", {"bomber", "fighter"}), "");
}

}  // namespace ruleproof
