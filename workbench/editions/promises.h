// What one edition of a book promises: its properties, checks, `must clear`s, balances, mirrors and examples, as code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/flow/model.h"
#include "workbench/editions/code.h"

namespace ruleproof::editions {

struct Promise {
  // The field of a `must clear` is named with its type.
  typed::Declared declared;
  // "promise", "balance", "mirror" or "example".
  std::string noun;
  // Its second token is its name. A `must clear` is written as the `always` that says the same.
  Tokens tokens;
  bool is_must_clear = false;
  // Of a `check`: the position in `Promises::rules` of the token that follows it.
  std::optional<std::size_t> place;
};

struct Promises {
  explicit Promises(const Model& its_model);

  const Promise* named(const std::string& name) const;
  // Of the innermost play, phase, step or procedure.
  std::string routine_around(Span span) const;

  const Model& model;
  std::vector<Promise> all;
  std::map<std::string, Shorthand> shorthands;
  // The code that is neither a promise nor a shorthand, without its semicolons.
  Tokens rules;
  // All that stand anywhere in the code.
  std::set<std::string> names;
};

}  // namespace ruleproof::editions
