// Puts statements into English, as the orders that a rule book gives.
#pragma once

#include <string>
#include <vector>

#include "model/english/speaker.h"

namespace ruleproof::english {

// One sentence of a nested list.
struct Line {
  std::string text;
  int depth = 0;
  Span span;
};

class Orders {
 public:
  // It adds to the lines.
  Orders(Speaker& speaker, std::vector<Line>& lines) : speaker_(speaker), book_(speaker.names.book), lines_(lines) {}

  // A line that ends in a colon, and the block under it; or with a short block, both in one.
  void headed(const std::string& heading, const typed::Block& block, int depth, Span span, bool may_join = true);
  void statement(const typed::Stmt& stmt, int depth);

 private:
  void say(std::string text, int depth, Span span) { lines_.push_back({as_sentence(std::move(text)), depth, span}); }
  void block(const typed::Block& block, int depth);
  void branches(const typed::If& first, int depth, Span span);
  void options(const typed::Choose& choose, int depth, Span span);
  std::string assignment(const typed::Assign& assign);
  std::string definition(const typed::Let& let);
  std::string call(const typed::Do& call);
  std::string jump(const typed::Jump& jump) const;
  std::string pick(const typed::Pick& pick);
  std::string move(const typed::Move& move);
  std::string announcement(const typed::Announce& announce);
  std::string roll(const typed::Roll& roll);
  std::string dice_clauses(const typed::Roll& roll);

  Speaker& speaker_;
  const typed::Book& book_;
  std::vector<Line>& lines_;
};

// "the attacker", "another rule book", "somebody"
Noun chooser_of(Speaker& speaker, const typed::Chooser& chooser);
// Whether it is a `may`.
bool is_may(const typed::Choose& choose);
// What the chooser does in taking an option, as after "to": "retreat". Empty if its name is no deed.
std::string deed_of(Speaker& speaker, const typed::Choose& choose, std::size_t option);
// The `says` of an option or a promise, with the locals in its blanks filled in.
std::string sentence_in_scope(Speaker& speaker, const typed::Declared& declared, bool denial = false);
// What a picked value is for: " as the haven", " for “casualty”". Empty if nothing tells.
std::string purpose_of(Speaker& speaker, LocalId picked);

}  // namespace ruleproof::english
