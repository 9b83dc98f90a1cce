// Writes promises of an old edition into the new one, so that they can be compared and checked there.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/load/load.h"
#include "workbench/editions/promises.h"

namespace ruleproof::editions {

// A shorthand that only promises use is a part of them, and is taken along if it was edited. One that the rules use
// belongs to the rules, and has its new meaning.
class Transplant {
 public:
  // The options are those of the new edition. All must outlive this.
  Transplant(const Promises& before, const Promises& after, const LoadOptions& options);

  // Whether the two are the same but for their own names, and for names that the edit changed everywhere.
  bool is_unchanged(const Promise& old, const Promise& now) const;
  // The new promise that has the name of an old one.
  const Promise* namesake(const Promise& old) const;
  // Where an old `check` would stand in the new edition's rules.
  std::optional<std::size_t> place_of(const Promise& old) const;
  // The new edition with these old promises in it, and with these new `must clear`s also as `always`. Throws
  // InputError.
  Model load(const std::vector<const Promise*>& olds, const std::vector<const Promise*>& must_clears) const;

  // What those are called there; and a text about them with their own names back in it.
  static std::string old_name(const Promise& old);
  static std::string new_name(const Promise& now);
  static std::string with_own_names(std::string text);

  // By variable of the new edition: the old one lacks it.
  std::vector<bool> new_variables;

 private:
  void learn_renames();
  std::string renamed(const std::string& name) const;
  bool same_code(const Tokens& old, const Tokens& now, std::size_t from) const;
  std::string old_code(const Tokens& tokens, const std::string& name) const;

  const Promises& before_;
  const Promises& after_;
  const LoadOptions& options_;
  std::map<std::string, std::string> renames_;
  std::set<std::string> taken_along_;
};

}  // namespace ruleproof::editions
