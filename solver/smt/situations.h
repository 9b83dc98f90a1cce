// Describes a set of states as a few kinds of situation, each of which says what some features may be.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/typing/book.h"
#include "solver/smt/solver.h"

namespace ruleproof::english {
class Speaker;
struct Clause;
}  // namespace ruleproof::english

namespace ruleproof::smt {

// Something that the rules look at: a condition, or a value that they compare with constants.
struct Feature {
  // As the book writes it. A comparison also has the text of its opposite.
  std::string text;
  std::string opposite;
  Type type;
  Term value;
  // Its values, in runs that no rule tells apart.
  std::vector<Interval> classes;
  // The outermost classes stand for all values beyond them too.
  bool open_below = false;
  bool open_above = false;
  // Absent for the index of a table.
  typed::ExprId expr;
};

// Cuts a range before each of the values given. An enum or a boolean is cut everywhere.
std::vector<Interval> classes_of(const Type& type, Interval range, std::vector<Value> cuts);

// For each feature, the runs of values that it may have; none if it does not matter.
using Situation = std::vector<std::vector<Interval>>;

struct Cover {
  std::vector<Situation> situations;
  bool complete = false;
};

class Describer {
 public:
  // The solver holds what is true of all states.
  Describer(Terms& terms, TermSolver& solver, const std::vector<Feature>& features)
      : terms_(terms), solver_(solver), features_(features) {}

  // Situations in which the target always holds, none of which can be widened or left out. The features must decide
  // the target. If some state of the target meets `first`, the first situation has one.
  Cover cover(Term target, std::size_t most, Term first = never);
  // Narrows each range of numbers to its lowest and highest value that can occur.
  void tighten(Situation& situation);
  Term term_of(const Situation& situation);

 private:
  Term among(std::size_t feature, const std::vector<Interval>& runs);
  std::vector<Term> conditions_of(const Situation& situation);
  bool excludes(const Situation& situation, Term other);
  std::optional<Situation> widened_example(Term target);
  void widen_values(Situation& situation, std::size_t feature, Term outside);
  void drop_spare(std::vector<Situation>& situations, std::size_t kept);

  Terms& terms_;
  TermSolver& solver_;
  const std::vector<Feature>& features_;
};

// "fighter or bomber", "1 to 3", "7 or more".
std::string show_runs(const typed::Book& book, const Feature& feature, const std::vector<Interval>& runs);
// The same in English, as a clause about the feature, which must have its expression.
english::Clause say_runs(english::Speaker& speaker, const Feature& feature, const std::vector<Interval>& runs);

}  // namespace ruleproof::smt
