// The rule numbers of all the files of a book, for looking references up.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "model/prose/numbering.h"
#include "model/prose/references.h"

namespace ruleproof::text {

class RuleIndex {
 public:
  struct Target {
    Number number;
    // Of the text that was added, counting from 0, and of the label in it.
    std::size_t text = 0;
    std::size_t label = 0;
  };

  // The prose must outlive the index.
  void add(std::string_view prose, const Numbering& numbering);

  // Whether a rule has this number, or lies under it.
  bool holds(const Number& number) const;
  // Whether a reference leads into a chapter that is here, and to nothing in it.
  bool dangles(const Reference& reference) const;
  // The rule that a mistyped number most likely meant.
  const Target* likely_target(const Number& number) const;

 private:
  struct Entry {
    // Absent for a number that only the rules under it imply.
    std::optional<Target> target;
    // Its own text, as far as the next rule.
    std::string_view words;
    bool has_numbered_rules = false;
    bool has_lettered_rules = false;
  };

  void add_path(const Number& number, std::optional<Target> target, std::string_view words);
  const Entry* find(const Number& number) const;
  const Target* target_with_digits(const std::string& digits) const;

  std::unordered_map<std::string, Entry> entries_;
  // Targets by their number without its dots.
  std::unordered_map<std::string, Target> by_digits_;
  // The lowest number of each chapter that references can lead into.
  std::unordered_map<std::string, Number> chapters_;
  std::size_t most_parts_ = 0;
  std::size_t texts_ = 0;
};

}  // namespace ruleproof::text
