// Collects edits, and finds the pieces of text that the typed book has no spans for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "properties/mutants/edits.h"

namespace ruleproof::mutation {

class EditList {
 public:
  explicit EditList(const Model& model) : model_(model) {}

  const typed::Book& book() const { return model_.book; }
  std::string text(Span span) const;
  // An expression's span, grown until its parentheses balance.
  Span span_of(typed::ExprId expr) const;
  // An expression's text, in parentheses if an operator beside it could split it.
  std::string operand(typed::ExprId expr) const;
  // The words, numbers and signs, without comments.
  std::vector<Span> tokens(Span span) const;
  // The first such token, or no span.
  Span find(Span within, std::string_view token) const;

  // These do nothing where there is no span, or nothing would change.
  void replace(Span span, std::string replacement, std::string edit, bool reorders = false);
  void replace(typed::ExprId expr, std::string replacement, std::string edit);
  // One up and one down, as far as the type allows.
  void change_number(Span span, const Type& type, Value value);
  // Takes out a declaration. One that replaces another becomes a `withdraw`.
  void remove(const typed::Declared& declared, std::string edit);
  // Another value of the type, in place of a constant.
  void change_constant(Span span, const Type& type, Value value);
  // The sign of a comparison, within a span, becomes its nearest neighbour.
  void change_comparison(Span within, typed::Op comparison);

  std::vector<Mutant> take();

 private:
  const Model& model_;
  std::vector<Mutant> mutants_;
};

inline Span between(Span before, Span after) { return {before.file, before.end, after.begin}; }

// The edits of one expression itself, and not of its parts.
void edit_expression(EditList& edits, typed::ExprId id);
// The same for the domains and the `where`.
void edit_binders(EditList& edits, const typed::Binders& binders);
// Those of the links of a map.
void edit_map(EditList& edits, const typed::Enum& places);

}  // namespace ruleproof::mutation
