// Makes any bytes safe to show, and lays text out in columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ruleproof {

// One line of valid UTF-8. A tab or line end becomes a space; other control characters, marks that change the direction
// of writing, and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);
// The same, but line ends stay.
std::string printable_lines(std::string_view text);

// How many columns of a terminal a printable text takes.
std::size_t display_width(std::string_view text);
// With spaces after it, or before it, up to a width.
std::string padded(std::string_view text, std::size_t width);
std::string right_aligned(std::string_view text, std::size_t width);
// Printable, and cut to a width with "…" if it is longer.
std::string clipped(std::string_view text, std::size_t width);
// Printable, and broken at spaces into lines that each end in "\n". The first line starts with `indent` spaces, and the
// others with `hanging` more.
std::string wrapped(std::string_view text, std::size_t width, std::size_t indent = 0, std::size_t hanging = 0);

}  // namespace ruleproof
