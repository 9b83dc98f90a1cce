#include "model/syntax/habits.h"

#include "import/characters.h"

namespace ruleproof::syntax {
namespace {

// Each list has a space on both sides of every word. An empty field matches anything, and the first match counts.
struct TokenHabit {
  std::string_view declarations;
  std::string_view wanted;
  std::string_view found;
  std::string_view mend;
};

constexpr TokenHabit token_habits[] = {
    {"", "a declaration", " # / ", "a comment begins with `//`"},
    {" var units ", "`:`", " = ", "give it a type first, as in `gold: 0..10 = 0`"},
    {" enum states ambiguity cards ", "`{`", " = : ", "write the braces straight after the name"},
    {" const ", "`=`", " : ", "a constant has no type: write `const N = 3`"},
    {" def ", "`=`", " { ", "a def is one expression, after `=`"},
    {" always possible outcome whenever ", "`:`", "",
     "it needs a name and then a `:`, as in `always solvent: gold >= 0`"},
    {"", "`{`", " then ", "a statement has braces and no `then`: write `if c { … }`"},
    {"", "`{`", " to ", "a range is written `1..3`"},
    {"", "`{`", " is equals ", "to compare two values, write `==`"},
    {"", "`]`", " , ", "each index has brackets of its own: write `[A][B]`"},
    {"", "`else`", "", "an `if` that gives a value needs one for every case"},
    {"", "`in`", "", "a binder is written `x in DOMAIN`, with no `each`"},
    {" play phase step procedure ", "`=`", " } ; ",
     "this needs a name and a value, as in `let n = 2` or `roll x = d6`"},
    {"", "a value", " [ ", "cells are listed in braces: `{ 1, 2, 3 }`"},
    {"", "a value", " any ", "to ask for any member, write `some(x in DOMAIN: …)`"},
    {"", "a value", " > ", "for \"is not\", write `!=`"},
    {"", "a statement", " ? ", "write `if c then a else b`"},
};

struct WordHabit {
  std::string_view words;
  std::string_view mend;
};

constexpr WordHabit statement_habits[] = {
    {" elif elseif elsif ", "write `else if`"},
    {" continue ", "put the rest of the body under an `if`, or give the loop a `where`"},
    {" switch match case ", "write `if … else if`, or `choose` where a player picks"},
    {" foreach ", "write `for x in DOMAIN`"},
    {" assert ", "write `check NAME: COND`"},
};

constexpr WordHabit name_habits[] = {
    {" boolean Boolean Bool ", "write `bool`"},
    {" integer Integer Int number Number ", "write a range, such as `0..10`"},
    {" True False TRUE FALSE None ", "write it in small letters"},
    {" null nil ", "write `none`"},
    {" floor ceil ceiling round ", "to round a division, write `div_down(a, b)` or `div_up(a, b)`"},
    {" random rand randint ", "dice are a statement: write `roll x = d6` first"},
    {" len length ", "write `count(x in DOMAIN)`"},
};

}  // namespace

std::string_view mend_for_token(std::string_view declaration, std::string_view wanted, std::string_view found) {
  const auto fits = [](std::string_view word, std::string_view list) {
    return list.empty() || text::among(word, list);
  };
  for (const TokenHabit& habit : token_habits) {
    if (habit.wanted == wanted && fits(declaration, habit.declarations) && fits(found, habit.found)) return habit.mend;
  }
  return found == "=" && wanted != "`:`" && wanted.starts_with("`") ? "to compare two values, write `==`" : "";
}

std::string_view mend_for_statement(std::string_view word, std::string_view next) {
  if (next == "==") return "to assign, write `=`";
  if (text::among(next, " + - * / ")) return "to change it, write `=`, `+=` or `-=`, as in `x += 1` or `x = x * 2`";
  for (const WordHabit& habit : statement_habits) {
    if (text::among(word, habit.words)) return habit.mend;
  }
  return "";
}

std::string_view mend_for_name(std::string_view name) {
  for (const WordHabit& habit : name_habits) {
    if (text::among(name, habit.words)) return habit.mend;
  }
  return "";
}

}  // namespace ruleproof::syntax
