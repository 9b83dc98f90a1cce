#include "model/findings/kinds.h"

#include <array>

namespace ruleproof {
namespace {

constexpr std::array kinds{
#define KIND(kind, name, level, command, wording, title, meaning, mend) \
  KindInfo{Kind::kind, name, Level::level, #command, title, meaning, mend},
#include "model/findings/kinds.def"
#undef KIND
};

}  // namespace

std::span<const KindInfo> all_kinds() { return kinds; }

const KindInfo& info(Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> kind_named(std::string_view name) {
  for (const KindInfo& entry : kinds) {
    if (entry.name == name) return entry.kind;
  }
  return std::nullopt;
}

std::string_view level_name(Level level) {
  constexpr std::string_view names[] = {"question", "note", "warning", "error"};
  return names[static_cast<std::size_t>(level)];
}

}  // namespace ruleproof
