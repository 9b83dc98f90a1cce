// Where each statement of a book stands, and what it is in the middle of: what the questions look for patterns in.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::questions {

struct Site {
  typed::StmtId id;
  const typed::Stmt* stmt = nullptr;
  // The routine whose own body holds it.
  RoutineId routine;
  // The statements around it, outermost first, and the locals that it sees, oldest first. An inline step that runs only
  // in its place goes on from those of that place.
  std::vector<typed::StmtId> around;
  std::vector<LocalId> locals;

  template <class What>
  const What* as() const {
    return std::get_if<What>(&stmt->what);
  }
  // Whether it is one of these statements, or stands inside one.
  bool within(const typed::Block& block) const;
  // Whether it is a loop other than one over units.
  bool goes_round() const;
};

class Outline {
 public:
  explicit Outline(const typed::Book& book);

  // Of every routine that a play can run. Those of one routine are in the order of the text.
  const std::vector<Site>& sites() const { return sites_; }
  const Site& site(typed::StmtId id) const { return sites_[positions_[id.index]]; }
  // All that running a routine runs, through every `do`, in the order of play. A routine counts at its first `do`.
  std::vector<const Site*> run_by(RoutineId routine) const;
  std::vector<const Site*> run_by(const typed::Block& whole) const;
  // The `do`s of a routine.
  const std::vector<typed::StmtId>& callers(RoutineId routine) const { return callers_[routine.index]; }
  std::vector<RoutineId> routines_run_by(const Site& site) const;
  // The variable or field that an assignment changes, if it is one.
  VariableId written_by(const Site& site) const;
  const std::vector<typed::StmtId>& writers(VariableId variable) const { return writers_[variable.index]; }
  // What a statement itself evaluates, without its blocks. The target of an assignment counts for its indexes alone,
  // and a `check` is no part of play.
  std::vector<typed::ExprId> evaluated_by(const Site& site) const;
  // Visits an expression and all in it, and so for the defs, rules and table rows that it consults.
  void walk_through(typed::ExprId root, const std::function<void(const typed::Expr&)>& visit) const;
  // The name of the phase, step, procedure or play that a statement stands in.
  const std::string& name_around(const Site& site) const { return book_.routines[site.routine].name; }
  // The constant that an assignment sets, if it is one.
  std::optional<Value> constant_set_by(const Site& site) const;
  // Whether some `do` of it, or of what runs it, stands in a loop other than one over units.
  bool repeats(RoutineId routine) const;
  std::set<VariableId> read_by(typed::ExprId root) const;
  std::set<VariableId> read_by(const Site& site) const;

 private:
  void add_block(const typed::Block& block, Site context);

  const typed::Book& book_;
  std::vector<Site> sites_;
  std::vector<std::size_t> positions_;
  std::vector<std::vector<typed::StmtId>> callers_;
  std::vector<std::vector<typed::StmtId>> writers_;
};

// Those of a `for`, a pick, a pool or an `any order`.
const typed::Binders* binders_of(const typed::Stmt& stmt);

}  // namespace ruleproof::questions
