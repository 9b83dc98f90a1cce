// Whether a set-up meets the assumptions of a play, and if not, by how much it misses.
#pragma once

#include <span>
#include <vector>

#include "model/machine/machine.h"

namespace ruleproof::fuzzing {

class Assumptions {
 public:
  struct Miss {
    // Zero exactly if every assumption is met. It falls as more of one holds, and as compared numbers draw together.
    double distance = 0;
    // How far apart the sides of some failing comparison are.
    std::uint64_t gap = 1;
  };

  Assumptions(const Model& model, const Scenario& scenario);
  bool met(std::span<const Value> cells);
  Miss miss(std::span<const Value> cells);
  // In the machine's measure.
  std::uint64_t work() const { return machine_.work() + overhead_; }

 private:
  // That `expr` has the value `wanted`.
  struct Goal {
    enum class Kind : std::uint8_t { opaque, every, some, comparison } kind = Kind::opaque;
    flow::ExprId expr;
    bool wanted = true;
    std::vector<Goal> parts;
  };
  Goal analyse(flow::ExprId id, bool wanted, std::vector<flow::ExprId>& roots) const;
  Program compile(const Model& model, const Scenario& scenario);
  void load(std::span<const Value> cells);
  double distance(const Goal& goal, std::uint64_t& gap);
  double compare(const Goal& goal, std::uint64_t& gap);

  const flow::Graph& graph_;
  const flow::Entry& entry_;
  std::vector<Goal> goals_;
  Machine machine_;
  std::uint64_t overhead_ = 0;
};

}  // namespace ruleproof::fuzzing
