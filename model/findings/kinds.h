// The one table of finding kinds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ruleproof {

enum class Level : std::uint8_t { note, warning, error };

enum class Kind : std::uint8_t {
  gap,
  contradiction,
  rounding,
  out_of_range,
  illegal_transition,
  dead_end,
  violation,
  endless,
  stall,
  no_chooser,
  order_matters,
  ambiguity,
  no_setup,
  impossible,
  unreachable_step,
  dead_option,
  dead_rule,
  no_effect,
  unused_transition,
  vacuous,
  asymmetry,
  failed_example,
  changed_outcome,
  changed_ruling,
  duplicate_number,
  dangling_reference,
  skipped_number,
  unread_block,
  stale_reference,
};

struct KindInfo {
  Kind kind;
  // As in ids: "out-of-range".
  std::string_view name;
  Level level;
  // A few words, a sentence or two on what it means, and the same on how it is usually mended.
  std::string_view title;
  std::string_view meaning;
  std::string_view mend;
};

std::span<const KindInfo> all_kinds();
const KindInfo& info(Kind kind);
std::optional<Kind> kind_named(std::string_view name);
std::string_view level_name(Level level);

}  // namespace ruleproof
