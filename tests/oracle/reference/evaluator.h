// The reference meaning of expressions: a walk over the typed book, as plain as it can be. Nothing in the reference
// (evaluator, interpreter, state graph, survey) may use the flow graph, which it is there to check.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/typing/book.h"

namespace ruleproof::oracle {

using Values = std::vector<Value>;
using Ids = std::set<std::string>;

// A ruling, as some run asked it.
struct Ask {
  RulingId ruling;
  Values args;
  Values cells;
  auto operator<=>(const Ask&) const = default;
};

// What some runs did, as finding ids.
struct Seen {
  Ids alarms;
  // A no-run finding holds if some run puts it at stake and none rules it out.
  Ids at_stake;
  Ids ruled_out;
  // For each `dead-end` and `rounding`, where in the text it was met.
  std::set<std::pair<std::string, Span>> places;
  // Is filled if it is given.
  std::set<Ask>* asks = nullptr;

  void add(const Seen& other);
};

// Thrown once the fault is in `Seen::alarms`.
struct Fault {};

// "kind:subject:detail", leaving out the empty parts.
std::string make_id(std::initializer_list<std::string_view> parts);

class Evaluator {
 public:
  const typed::Book& book;
  const Values& readings;
  const Values* cells;
  // By LocalId. Nothing is recursive, so one value for each is enough.
  Values& locals;
  Seen* seen;
  // The innermost step, phase, play, property or outcome.
  std::string_view place;
  const Values* old_cells = nullptr;

  Value value(typed::ExprId id);
  Values values(const std::vector<typed::ExprId>& ids);
  // Nothing if it meets a fault.
  std::optional<Value> attempt(typed::ExprId id);
  Value call(DefId id, const Values& args);
  Value ask(RulingId id, const Values& args);
  Value look_up(TableId id, const Values& keys);

  Values members(const typed::Domain& domain);
  // Every value of a finite type, with just the units that exist.
  Values members(const Type& type) const;
  std::vector<Values> combinations(const std::vector<Type>& types) const;
  // Sets the binders to each combination that meets their `where`.
  void for_each(const typed::Binders& binders, const std::function<void()>& visit, std::size_t level = 0);
  std::vector<Values> tuples(const typed::Binders& binders);

  // The cell that a `variable` expression names.
  std::size_t cell(const typed::Expr& expr);
  // A pile's first cell, and its cards one by one.
  std::size_t pile_cell(typed::ExprId pile);
  Values cards_in(typed::ExprId pile);
  Value within(const Type& type, Value value, std::string_view detail = "");
  Values arguments(const std::vector<LocalId>& params, const std::vector<typed::ExprId>& args);
  void bind(const std::vector<LocalId>& params, const Values& args);
  std::vector<Type> types_of(const std::vector<LocalId>& params) const;
  // The enum and boolean ones, joined by commas.
  std::string named(const std::vector<Type>& types, const Values& args) const;
  [[noreturn]] void fail(std::string_view kind, std::string_view detail = "") const;
  [[noreturn]] void fail_at(Span span, std::string_view kind) const;

 private:
  Value arithmetic(const typed::Expr& expr);
  Value fold(const typed::Expr& expr);
  // maps.cpp
  Value on_map(const typed::Expr& expr);
  Value path(const typed::Expr& expr);
  // Nothing if the link is closed.
  std::optional<Value> cost_of_link(const typed::Expr& path, Value left, Value entered);
  std::vector<RuleId> deciding(const typed::Ruling& ruling, const std::vector<RuleId>& applying, RuleId without) const;
  std::optional<Value> answer_without(const typed::Ruling& ruling, const std::vector<RuleId>& applying, RuleId rule);
  Value stand_in(typed::ExprId meanwhile, const Type& type);
};

bool compares(typed::Op op, Value a, Value b);
// The local of a subset has a bit for each value of its type, which in a random book has few.
inline bool holds(Value subset, Value position) { return (subset >> position) % 2 != 0; }

template <class Items, class Item>
bool has(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace ruleproof::oracle
