// Sugar: syntax that stands for other syntax. It is gone before names are resolved, so no later stage knows of it.
//
// A piece of sugar is one file in sugar/, which defines `void add_NAME(Sugar&)`, and one line in sugar/table.cpp. It
// reads its own words with the parser's parts, and gives core nodes, whose spans must point at what was written. What
// needs the whole book, such as whether the book has a name of its own, waits for a rewrite.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/syntax/mistakes.h"
#include "model/syntax/tree.h"

namespace ruleproof::syntax {

class Parser;

// From the loosest.
enum Precedence : int { implication, disjunction, conjunction, negation, comparison, addition, product };

// An infix operator of one or two words. It is read as a `binary` expression whose name is its words.
struct Operator {
  std::string_view word;
  Precedence precedence = comparison;
  std::string_view second_word;
  // Its right side is a domain.
  bool takes_domain = false;
};

// Each reader is called with its word next. No word becomes reserved.
struct Sugar {
  // A rewrite must replace each of these.
  std::vector<Operator> operators;
  // If what follows the word is not its form, it takes nothing and gives no expression.
  std::map<std::string, ExprId (*)(Parser&)> values;
  // Gives the statements that it stands for.
  std::map<std::string, std::vector<Stmt::What> (*)(Parser&)> statements;
  // Adds the declarations that it stands for to the tree.
  std::map<std::string, void (*)(Parser&)> declarations;
  // Run in order, once every file of the book is parsed.
  std::vector<void (*)(Tree&, Mistakes&)> rewrites;
};

// The language's own.
const Sugar& all_sugar();

}  // namespace ruleproof::syntax
