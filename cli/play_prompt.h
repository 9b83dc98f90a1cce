// Asks and tells at the terminal, for `play`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.h"

namespace ruleproof {

class Prompt {
 public:
  explicit Prompt(const Invocation& call) : console_(call.console), style_(terminal_style(call)) {}

  const TerminalStyle& style() const { return style_; }
  // The text must be printable already.
  void show(const std::string& text) const;
  void say(const std::string& sentence) const;
  void say(const InputError& error) const;
  // Numbered from 1.
  void list(const std::vector<std::string>& items) const;
  // A line without the spaces around it, or nothing at the end of the input.
  std::optional<std::string> ask(const std::string& prompt) const;

 private:
  Console& console_;
  TerminalStyle style_;
};

// Split at spaces and commas.
std::vector<std::string> typed_words(const std::string& line);
std::optional<Value> typed_number(const std::string& word);
// The position of an item that was given by its number in the list, or by name.
std::optional<std::size_t> typed_item(const std::string& line, const std::vector<std::string>& items);

}  // namespace ruleproof
