// The table of sugar: one line for each file of this folder.
#include "model/syntax/sugar.h"

// clang-format off
#define RULEPROOF_EACH_SUGAR(ROW) \
  ROW(cards) \
  ROW(events) \
  ROW(maps) \
  ROW(may) \
  ROW(not_in)
// clang-format on

namespace ruleproof::syntax {

#define RULEPROOF_DECLARE_SUGAR(name) void add_##name(Sugar& sugar);
RULEPROOF_EACH_SUGAR(RULEPROOF_DECLARE_SUGAR)

const Sugar& all_sugar() {
  static const Sugar all = [] {
    Sugar sugar;
#define RULEPROOF_ADD_SUGAR(name) add_##name(sugar);
    RULEPROOF_EACH_SUGAR(RULEPROOF_ADD_SUGAR)
    return sugar;
  }();
  return all;
}

}  // namespace ruleproof::syntax
