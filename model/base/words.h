// Small pieces of English for messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ruleproof {

// "1,200,000"
std::string with_commas(std::uint64_t number);
// "1 unit", "1,200 units". The plural adds an s unless one is given.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = "");
// A declared name as words: "may chase".
std::string spaced(std::string name);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
// "a, b and c"
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
// "halving is read as each"; or for `true` and `false`, which only an optional rule has, "the optional rule night is
// on".
std::string reading_words(const std::string& name, const std::vector<std::string>& readings);
// The candidate that `word` is most likely a misspelling of, or nothing.
std::string closest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace ruleproof
