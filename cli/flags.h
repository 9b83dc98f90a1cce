// The one table of flags, from which come the parser, the help, the manual page and the shells' completions.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/options.h"

namespace ruleproof {

// A whole number within bounds.
template <class Number>
struct Bounded {
  std::optional<Number>* into = nullptr;
  std::uint64_t least = 0;
  // More work than any machine does, and far from overflowing when it is shared out.
  std::uint64_t most = 1'000'000'000'000'000;
};

// One of some words, or several with commas between them. `set` is told for each word whether it was given.
struct Choice {
  std::vector<std::string> words;
  std::function<void(std::size_t word, bool given)> set;
  bool several = false;
};

struct Flag {
  // "-o,--output"
  std::string_view names;
  // What the help calls its value. Empty for a flag that takes none.
  std::string_view value;
  // The commands that take it, between spaces.
  std::string_view commands;
  std::string_view help;
  // Where its value goes, and so what it may be. A list or a map takes every use, and any other the last. A Format is
  // the report whose path it gives.
  std::variant<bool*, std::string*, std::vector<std::string>*, std::map<std::string, std::string>*,
               std::optional<double>*, Bounded<std::uint64_t>, Bounded<unsigned>, Choice, Format>
      target;

  bool belongs_to(std::string_view command) const;
  // The last of its names.
  std::string name() const;
  std::vector<std::string> all_names() const;
};

// The flags that fill these options.
std::vector<Flag> flags_for(Options& options);
// For their names and help alone.
std::span<const Flag> all_flags();

}  // namespace ruleproof
