// The edits between two editions, declaration by declaration, and the new edition with some of them undone.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/load/load.h"
#include "workbench/editions/code.h"

namespace ruleproof::editions {

struct Declaration {
  // "rule" and "deep". The cells that a table reads from a file have the word "cells".
  std::string word;
  std::string name;
  Span whole;
  // Those of the old edition have the new edition's names.
  Tokens tokens;
};

// Lines of one declaration that differ. Where an edition has none, its span is empty, at the place for them.
struct Hunk {
  Span before;
  Span after;
};

// A declaration that was added, taken out or changed.
struct BookEdit {
  const Declaration* before = nullptr;
  const Declaration* after = nullptr;
  std::vector<Hunk> hunks;

  const Declaration& latest() const { return after != nullptr ? *after : *before; }
  bool mentions(const std::string& name) const;
};

// Layout, comments, citations, the order of declarations, the files that they stand in, and new names for old things
// are no edits.
class BookEdits {
 public:
  // The options are those of the new edition. All must outlive this.
  BookEdits(const Model& before, const Model& after, const LoadOptions& options);
  BookEdits(const BookEdits&) = delete;
  BookEdits& operator=(const BookEdits&) = delete;

  const std::vector<BookEdit>& all() const { return edits_; }
  // These edits, and those that took out what their old code needs.
  std::set<std::size_t> with_what_they_need(std::set<std::size_t> edits) const;
  // These edits, and those that name one of their declarations or are named by one.
  std::set<std::size_t> with_neighbours(const std::set<std::size_t>& edits) const;
  // The names that a declaration rests on in either edition, directly or not, its own among them.
  std::set<std::string> names_under(const std::string& name) const;

  // With `addition` as further declarations. If `only` is a hunk of one of the edits, the rest of that edit stays.
  // Nothing if the result does not load.
  std::optional<Model> undo(const std::set<std::size_t>& edits, const std::string& addition,
                            const Hunk* only = nullptr) const;

 private:
  void learn_renames();
  void pair_up();
  std::string old_code(Span span, const Declaration& declaration) const;
  std::string code_undone(const BookEdit& edit, const Hunk* only) const;

  const Model& before_;
  const Model& after_;
  const LoadOptions& options_;
  std::vector<Declaration> old_;
  std::vector<Declaration> new_;
  std::vector<BookEdit> edits_;
};

}  // namespace ruleproof::editions
