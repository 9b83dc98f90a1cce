// Works out the parts of an expression from what is known, so that a sentence can name the part that matters. It
// decides no finding: where anything is missing, meets a fault or is beyond it, the answer is absent.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "model/typing/book.h"

namespace ruleproof::english {

class Facts {
 public:
  explicit Facts(const typed::Book& book) : book_(book) {}

  // Any of these may be left empty. The cells must outlive it.
  std::span<const Value> cells;
  std::vector<Value> readings;
  std::map<LocalId, Value> locals;

  std::optional<Value> value_of(typed::ExprId id);
  // The first values of the binders that meet their `where` and for which the condition, if any, has this truth.
  std::optional<std::map<LocalId, Value>> member_with(const typed::Binders& binders, typed::ExprId condition,
                                                      bool truth);

 private:
  using Maybe = std::optional<Value>;
  Maybe evaluate(typed::ExprId id);
  Maybe operation(const typed::Expr& expr);
  Maybe logic(const typed::Expr& expr);
  Maybe looked_up(const typed::Expr& expr, const std::vector<Value>& args);
  Maybe gathered(const typed::Expr& expr);
  std::optional<std::vector<Value>> members(const typed::Domain& domain);
  // Gives false if some member could not be worked out, or `visit` gave false.
  bool each(const typed::Binders& binders, std::size_t first, const std::function<bool()>& visit);

  const typed::Book& book_;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace ruleproof::english
