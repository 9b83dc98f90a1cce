#include "questions/wording/english.h"

#include <algorithm>
#include <array>

#include "import/characters.h"

namespace ruleproof::questions::wording {
namespace {

// So that "is" and "red" keep their endings.
constexpr std::size_t shortest_stem = 3;
// A longer number is a date or a serial number.
constexpr std::size_t most_digits = 6;

bool cut_ending(std::string& word, std::string_view ending) {
  if (!word.ends_with(ending) || word.size() < ending.size() + shortest_stem) return false;
  word.resize(word.size() - ending.size());
  return true;
}

}  // namespace

bool is_function_word(std::string_view word) {
  return text::among(word,
                     " a an the this that these those each every any all some no not never only also both either other"
                     " another such its his her their your our it he she they you we i of in on at to by for from with"
                     " within without into onto over under per as than and or nor but so if when whenever while unless"
                     " until once then otherwise after before during is are was were be been has have had do does may"
                     " must can cannot will shall should would which who whose where there ");
}

std::string singular(std::string_view word) {
  std::string one(word);
  if (cut_ending(one, "'s") || cut_ending(one, "’s") || one.ends_with("ss") || one.ends_with("us")) return one;
  if (cut_ending(one, "ies")) return one + "y";
  const bool hissing = one.ends_with("xes") || one.ends_with("sses") || one.ends_with("ches") || one.ends_with("shes");
  cut_ending(one, hissing ? "es" : "s");
  return one;
}

std::string stem(std::string_view word) {
  std::string root = singular(word);
  for (const std::string_view ending : {"ing", "ed", "er", "ly", "e"}) {
    if (cut_ending(root, ending)) break;
  }
  return root;
}

std::optional<int> whole_number(std::string_view word) {
  constexpr std::array<std::string_view, 21> names{
      "zero",     "one",     "two",     "three",     "four",     "five",     "six",
      "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
      "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"};
  if (const auto* const name = std::ranges::find(names, word); name != names.end())
    return static_cast<int>(name - names.begin());
  if (word.empty() || word.size() > most_digits || !std::ranges::all_of(word, text::is_digit)) return std::nullopt;
  return std::stoi(std::string(word));
}

std::optional<Dice> dice_in(std::string_view word) {
  const std::size_t d = word.find_first_not_of("0123456789");
  if (d == std::string_view::npos || word[d] != 'd' || !text::is_digit(text::byte_at(word, d + 1))) return std::nullopt;
  const std::optional<int> sides = whole_number(word.substr(d + 1));
  if (!sides) return std::nullopt;
  return Dice{whole_number(word.substr(0, d)).value_or(0), *sides};
}

}  // namespace ruleproof::questions::wording
