// Evaluates an expression on cells that are only known to lie in intervals.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "model/flow/model.h"

namespace ruleproof {

// The result holds the expression's value for every state in the intervals. It is exact when each cell that the
// expression reads has one value, unless the expression is too large to work out.
class Estimator {
 public:
  Estimator(const Model& model, const Scenario& scenario);
  // With every slot and every reading open.
  explicit Estimator(const flow::Graph& graph);

  Interval& cell(std::size_t index) { return slots_[index]; }
  Interval estimate(flow::ExprId root);
  // Expressions visited so far.
  std::uint64_t steps() const { return steps_; }

 private:
  // What a fold last gave for one member, which stands while the cells that it read are as they were.
  struct Remembered {
    std::vector<std::pair<std::size_t, Interval>> read;
    Interval value;
    std::uint64_t steps = 0;
  };

  Interval value_of(flow::ExprId id);
  Interval work_out(const flow::Expr& expr);
  // For an expression that may or may not be evaluated.
  Interval perhaps(flow::ExprId id);
  Interval load(const flow::Expr& expr);
  Interval look_up(const flow::Expr& expr);
  Interval connective(const flow::Expr& expr, Value decisive);
  Interval conditional(const flow::Expr& expr);
  Interval fold(const flow::Expr& expr);
  Interval recall(flow::ExprId body, Remembered& known);
  Interval on_map(const flow::Expr& expr);
  Interval search(const flow::Expr& expr);
  Interval call(const flow::Expr& expr);
  Interval attempt(const flow::Expr& expr);
  void bind(flow::StoreId store, Interval value);
  // Widens each temporary that was bound since the mark, so that it also holds what it did before.
  void blur_since(std::size_t mark);

  const flow::Graph& graph_;
  std::vector<Value> readings_;
  std::vector<Interval> slots_;
  std::vector<std::pair<std::size_t, Interval>> overwritten_;
  std::vector<Interval> arguments_;
  // By the body of a fold, and then by member.
  std::unordered_map<std::uint32_t, std::vector<Remembered>> remembered_;
  Remembered* recording_ = nullptr;
  // The folds, searches and calls with arguments that are under way.
  std::size_t binders_ = 0;
  bool may_fail_ = false;
  bool must_fail_ = false;
  std::uint64_t steps_ = 0;
  std::uint64_t step_limit_ = 0;
};

}  // namespace ruleproof
