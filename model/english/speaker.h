// Puts expressions into English.
#pragma once

#include <functional>
#include <map>

#include "model/english/facts.h"
#include "model/english/mentions.h"

namespace ruleproof::english {

// What a story calls one of its units.
using UnitNamer = std::function<std::string(UnitRef)>;

// The members of some binders, as a noun with what narrows it: the defender's, fighter, that is ready.
struct Group {
  std::string head;
  std::optional<Noun> owner;
  // What stands after the noun before any relative clause: " from 1 to 6".
  std::string range;
  // What `conditions` call a member, and the conditions.
  std::string member;
  std::vector<Clause> conditions;

  // " that is ready", " whose fuel is 0"
  std::string relative(bool plural) const;
  // "a fighter of the defender that is ready"
  std::string one() const;
  // "each of the defender's fighters that is ready"
  std::string each(const std::string& word = "each") const;
  // "the defender's fighters that are ready"
  std::string all() const;
  // "the defender has at least 2 fighters that are ready". The amount may be "a" or "no".
  Clause numbering(const std::string& amount) const;
};

class Speaker {
 public:
  // The names must outlive it.
  explicit Speaker(const Names& of_book, UnitNamer units = {})
      : names(of_book), facts(of_book.book), book_(of_book.book), units_(std::move(units)) {}

  const Names& names;
  // A local that has a value here is spoken of by its value. The cells serve `reason` alone.
  Facts facts;

  Noun value(const Type& type, Value value) const;
  // Gives a local a noun that no other in sight has, until it is forgotten.
  Noun introduce(LocalId id);
  void forget(LocalId id) { nouns_.erase(id); }
  void forget_all() { nouns_.clear(); }
  // Its value if that is known, and else its noun.
  Noun local(LocalId id);
  // Whether a local's name says more than its type does.
  bool has_telling_name(LocalId id) const;

  // With these values, or these locals, for arguments.
  Mention with_values(Mention mention, std::span<const Value> values) const;
  Mention with_params(Mention mention, const std::vector<LocalId>& params);
  // With any arguments at all: "a side".
  Mention in_general(Mention mention) const;
  // That it has this value, of whatever type.
  Clause answer(const Mention& mention, Value held) const;
  // Absent unless the expression is a name, with its arguments or indexes.
  std::optional<Mention> mention(typed::ExprId id);

  // conditions.cpp
  Clause clause(typed::ExprId id, bool truth = true);
  // That an expression has one of these values.
  Clause among(typed::ExprId id, const std::vector<Value>& values, bool truth = true);
  // That a number comes to "3" or "at least 3".
  Clause amount(typed::ExprId id, const std::string& amount);
  // That it is the same as another.
  Clause equality(typed::ExprId left, typed::ExprId right, bool truth = true);

  // Gives a value to each of these enum parameters that the condition fixes, and says the rest of it, if there is any:
  // "when that side is the attacker, that side may chase" is "the attacker may chase".
  std::optional<Clause> fixing(typed::ExprId id, const std::vector<LocalId>& params);

  // quantities.cpp
  Noun noun(typed::ExprId id);
  // "the deck", "North's hand"
  Noun pile(typed::ExprId id);

  // groups.cpp
  // Introduces the binders. A condition, with its truth, narrows them as their `where` does.
  Group group(const typed::Binders& binders, typed::ExprId condition = {}, bool truth = true);
  void forget(const typed::Binders& binders);

  // reasons.cpp
  // The part of a condition that gives it this truth, as it is known to have, in the state that `facts` holds.
  Clause reason(typed::ExprId id, bool truth);
  // If a condition fails for its locals alone, whatever the state: the values that it is for, as in "the attacker".
  std::string only_for(typed::ExprId id);

 private:
  // Counts one level of an expression for as long as it lives. Nobody reads a sentence of more than so many parts.
  class Level {
   public:
    explicit Level(Speaker& speaker);
    Level(const Level&) = delete;
    ~Level() { --speaker_.depth_; }
    bool too_far() const;

   private:
    Speaker& speaker_;
  };
  struct Part {
    typed::ExprId id;
    bool truth = true;
  };
  // The parts that must all be so, or of which one must be, for the expression to have this truth.
  std::vector<Part> parts_of(typed::ExprId id, bool truth, bool all) const;
  // Its value whatever the state, if it has one.
  std::optional<Value> fixed(typed::ExprId id);
  std::string as_code(const typed::Expr& expr) const;

  Clause connective(typed::ExprId id, bool truth);
  Clause each_of(const std::vector<Part>& parts, bool all);
  Clause comparison(const typed::Expr& expr, bool truth);
  Clause membership(const typed::Expr& expr, bool truth);
  Clause path(const typed::Expr& expr, bool truth);
  Clause unit_equality(typed::ExprId left, typed::ExprId right, bool truth);
  Noun operand(typed::ExprId id, bool tight);
  Noun arithmetic(const typed::Expr& expr);
  Noun alternatives(const typed::Expr& expr);
  Noun gathered(const typed::Expr& expr);
  Clause quantified(const typed::Expr& expr, bool truth);
  Group kind_of(const typed::Binder& binder);
  bool narrow(Group& group, LocalId member, Part part);
  std::optional<Part> without_owner(Group& group, LocalId member, Part part);
  Clause found_value(const typed::Expr& expr, Clause plain);

  const typed::Book& book_;
  UnitNamer units_;
  std::map<LocalId, Noun> nouns_;
  // Arguments that the group being described has said already.
  std::set<typed::ExprId> implied_;
  std::size_t depth_ = 0;
  std::size_t parts_ = 0;
};

}  // namespace ruleproof::english
