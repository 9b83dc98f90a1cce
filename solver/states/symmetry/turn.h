// What one unit's turn in a `for` over units reads and writes, found in the typed book.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof::symmetry {

// The locals that were declared within the turn, innermost first. Any other local is from outside the loop.
struct Scope {
  enum class Kind : std::uint8_t { cursor, stands_for, unknown } kind = Kind::unknown;
  LocalId local;
  // What it stands for, and the scope of that.
  typed::ExprId expr;
  const Scope* expr_scope = nullptr;
  const Scope* outer = nullptr;
};

const Scope* find_local(const Scope* scope, LocalId local);

// Expressions that are evaluated together, for each member of the binders if there are any.
struct Reader {
  const typed::Binders* binders = nullptr;
  std::vector<typed::ExprId> exprs;
  const Scope* scope = nullptr;
};

// A condition that was met on the way to a write.
struct Guard {
  typed::ExprId condition;
  bool holds = true;
  const Scope* scope = nullptr;
  // What may have changed since.
  std::set<VariableId> stale;
  bool all_stale = false;
};

struct Access {
  struct Index {
    bool is_cursor = false;
    std::optional<Value> constant;
  };
  // A variable, or else a local from outside the loop.
  VariableId variable;
  LocalId local;
  std::vector<Index> indexes;
};

struct Read : Access {
  // A position in Turn::readers.
  std::size_t reader = 0;
};

struct Write : Access {
  // Writes of the same kind and bound commute, except those that are `other`. `raise` and `lower` may have a cap.
  enum class Kind : std::uint8_t { other, constant, raise, lower, at_least, at_most } kind = Kind::other;
  std::optional<Value> bound;
  const typed::Assign* assign = nullptr;
  const Scope* scope = nullptr;
  std::vector<Guard> guards;
  // The phases and steps around it that began within the turn.
  std::vector<RoutineId> steps;
};

struct Turn {
  // It may leave the loop, or is too large to follow.
  bool unruly = false;
  // It holds a `while`.
  bool may_stick = false;
  bool rolls = false;
  bool player_chooses = false;
  bool outside_chooses = false;
  // The phases and steps that it runs, each with the scope of its parameters, and the `check`s that it passes.
  std::vector<std::pair<RoutineId, const Scope*>> steps;
  std::vector<std::pair<PropertyId, const Scope*>> checks;
  std::vector<Reader> readers;
  std::vector<Read> reads;
  std::vector<Write> writes;
  std::deque<Scope> scopes;
  // Expressions and statements looked at.
  std::size_t work = 0;
};

// Whether this operation itself, apart from its operands, may note something or fault.
bool may_note(const typed::Book& book, const typed::Expr& expr);

// Collects the reads of expressions into a turn.
class ReadFinder {
 public:
  ReadFinder(const typed::Book& book, Turn& turn) : book_(book), turn_(turn) {}

  // Gives the scope inside the binders.
  const Scope* add(const Reader& reader);
  const Scope* declare(Scope scope);
  Access access(const typed::Expr& target, const Scope* scope) const;
  // Operations met so far that `may_note`, and reads met of state or of a changeable local.
  std::size_t noting = 0;
  std::size_t changing = 0;

 private:
  void walk(typed::ExprId id, const Scope* scope);
  const Scope* walk(const typed::Binders& binders, const Scope* scope);
  const Scope* pass(const std::vector<LocalId>& params, const typed::Expr& call, const Scope* scope);
  Access::Index index(typed::ExprId id, const Scope* scope) const;

  const typed::Book& book_;
  Turn& turn_;
};

// The turn of the loop's binder at this position: the later binders, the `where` and the body.
Turn turn_of(const Model& model, const typed::For& loop, std::size_t binder);

}  // namespace ruleproof::symmetry
