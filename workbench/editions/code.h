// The code of a book as tokens, so that editions can be compared whatever their layout, comments and citations.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/source/source.h"

namespace ruleproof::editions {

struct CodeToken {
  std::string text;
  Span span;
  bool is_name = false;
  // It follows a dot, so it names a field or a value and no declaration.
  bool is_member = false;
  bool after_space = false;
  bool operator==(const CodeToken& other) const { return text == other.text; }
};
using Tokens = std::vector<CodeToken>;

// Without strings and the marks of guesses.
Tokens tokens_of(std::string_view code, Span from = {});
Tokens tokens_of(const Sources& sources, Span span);
// On one line. `name` gives what is written for each name.
std::string code_text(const Tokens& tokens, const std::function<std::string(const CodeToken&)>& name);

bool is_within(Span inner, Span outer);

// A declaration that only stands for a value: a const, set, die, def, table or named set-up.
struct Shorthand {
  Span whole;
  Tokens tokens;
};
// By name. The book must have loaded.
std::map<std::string, Shorthand> shorthands_of(const Sources& sources);
// Those that some tokens name, directly or through others.
std::set<std::string> shorthands_named(const Tokens& tokens, const std::map<std::string, Shorthand>& all);

}  // namespace ruleproof::editions
