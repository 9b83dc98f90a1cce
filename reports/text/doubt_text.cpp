#include "reports/text/doubt_text.h"

#include <fmt/core.h>

namespace ruleproof {

std::string doubt_text(const Doubt& doubt) {
  std::string what = fmt::format("Not ruled out in `{}`: {}.", doubt.play, doubt.situation);
  if (doubt.always.empty()) return what;
  return fmt::format("{} If that cannot be, say so with `{}`, from which it follows there.", what, doubt.always);
}

}  // namespace ruleproof
