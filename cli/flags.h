// The one table of flags, and the table's meaning as Options.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/options.h"

namespace ruleproof {

struct Flag {
  // "-o,--output"
  std::string_view names;
  // What the help calls its value. Empty for a flag that takes none.
  std::string_view value;
  // The commands that take it, between spaces.
  std::string_view commands;
  std::string_view help;
  // Called for each use in turn. Throws InputError with what the flag needs, if the value is something else.
  void (*set)(Options& options, const std::string& value) = nullptr;

  bool belongs_to(std::string_view command) const;
  // The last of its names.
  std::string name() const;
};

std::span<const Flag> all_flags();

}  // namespace ruleproof
