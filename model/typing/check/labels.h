// What the text in a cell of a spreadsheet stands for, as a value or as the label of a row or column.
#pragma once

#include "model/typing/check/context.h"

namespace ruleproof::typed::checking {

// The same for texts that differ only in case, spaces, underscores and a word processor's signs.
std::string label_form(std::string_view text);

class Labels {
 public:
  Labels(Context& c, const Type& type, bool decimal_comma);

  // One value of the type.
  std::optional<Value> value(std::string_view text) const;
  // Also a range, a named set or a list. Empty if it is none of these.
  std::vector<Interval> keys(std::string_view text) const;
  // For a text that one of the two cannot read: what is wrong, and the mend.
  std::string why_not(const std::string& text, bool as_key) const;

 private:
  void add_spelling(const std::string& spelling, Value value);
  std::vector<Value> named(std::string_view text) const;
  std::vector<Interval> one_key(std::string_view text) const;

  Context& c_;
  Type type_;
  bool decimal_comma_;
  std::vector<std::string> spellings_;
  // By the text as it is, and by its `label_form`.
  std::map<std::string, std::set<Value>> exact_;
  std::map<std::string, std::set<Value>> loose_;
};

}  // namespace ruleproof::typed::checking
