// The kinds of finding, as kinds.def lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ruleproof {

// A question says "this is so; did you mean it?". Its fact is as sure as any finding, and only the intent is open.
enum class Level : std::uint8_t { question, note, warning, error };

enum class Kind : std::uint8_t {
#define KIND(kind, ...) kind,
#include "model/findings/kinds.def"
#undef KIND
};

struct KindInfo {
  Kind kind;
  // As in ids: "out-of-range".
  std::string_view name;
  Level level;
  // "check", "diff", "gate" or "lint".
  std::string_view command;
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
