#include "cli/play_prompt.h"

#include <algorithm>
#include <charconv>
#include <istream>
#include <ostream>
#include <sstream>

#include "reports/terminal/paint.h"
#include "reports/text/plain_text.h"

namespace ruleproof {

void Prompt::show(const std::string& text) const { console_.out << text << std::flush; }

void Prompt::say(const std::string& sentence) const { show(wrapped(sentence, style_.width)); }

void Prompt::say(const InputError& error) const {
  for (const Diagnostic& mistake : error.diagnostics()) say("That will not do: " + mistake.message + ".");
}

void Prompt::list(const std::vector<std::string>& items) const {
  const std::size_t width = std::to_string(items.size()).size() + 2;
  for (std::size_t i = 0; i < items.size(); ++i) {
    show(painted(style_, ink::cyan, right_aligned(std::to_string(i + 1), width)) + "  " + printable(items[i]) + "\n");
  }
}

std::optional<std::string> Prompt::ask(const std::string& prompt) const {
  show(painted(style_, ink::cyan, printable(prompt) + ">") + " ");
  std::string line;
  const bool answered = static_cast<bool>(std::getline(console_.in, line));
  line.erase(line.find_last_not_of(" \t\r") + 1);
  line.erase(0, line.find_first_not_of(" \t"));
  // What comes from a file is shown too, so that the output reads as a dialogue.
  if (!answered || !console_.in_terminal) show(printable(line) + "\n");
  return answered ? std::optional(line) : std::nullopt;
}

std::vector<std::string> typed_words(const std::string& line) {
  std::string spaced = line;
  std::replace(spaced.begin(), spaced.end(), ',', ' ');
  std::istringstream stream(spaced);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::optional<Value> typed_number(const std::string& word) {
  Value number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::size_t> typed_item(const std::string& line, const std::vector<std::string>& items) {
  const std::vector<std::string> words = typed_words(line);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (typed_words(items[i]) == words) return i;
  }
  const std::optional<Value> number = typed_number(line);
  if (!number || *number < 1 || *number > static_cast<Value>(items.size())) return std::nullopt;
  return static_cast<std::size_t>(*number - 1);
}

}  // namespace ruleproof
