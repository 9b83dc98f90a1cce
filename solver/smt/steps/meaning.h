// What the expressions and nodes of a flow graph mean for an Army.
#pragma once

#include <memory>

#include "model/flow/dataflow.h"
#include "solver/smt/steps/army.h"

namespace ruleproof::steps {

// What the text of a graph reads. It is worked out as it is needed, and kept from one question to the next.
class Footprints {
 public:
  explicit Footprints(const flow::Graph& graph) : graph_(graph), locals_(graph, flow::Store::Role::local) {}
  // All but temporaries.
  const std::vector<flow::StoreId>& read_by(flow::ExprId expr);
  // The scalar locals that hold units.
  const std::vector<flow::StoreId>& units_named_by(flow::NodeId node);

 private:
  const flow::Graph& graph_;
  flow::Reads locals_;
  std::map<flow::ExprId, std::vector<flow::StoreId>> stores_;
  std::map<flow::NodeId, std::vector<flow::StoreId>> units_;
};

// Some runs, as they arrive at a node.
struct Path {
  Term guard = always;
  Army::State state;
};

// It must outlive every question that is put to the army.
class Meaning {
 public:
  Meaning(Army& army, Footprints& footprints)
      : army_(army), terms_(army.terms), graph_(army.subject.graph), footprints_(footprints) {}

  // expressions.cpp
  // Anything, where it meets a fault.
  Term value(flow::ExprId expr, const Army::State& state);

  // nodes.cpp
  // Holds if a run on the path reaches the probe at this node, and perhaps otherwise.
  Term may_reach(flow::NodeId node, Path path, flow::ProbeId probe);
  // Leaves out the runs that reach the probe at this node, or some of them.
  void avoid(flow::NodeId node, Path& path, flow::ProbeId probe);
  // The runs that go on to each successor.
  using Onward = std::vector<std::pair<flow::NodeId, Path>>;
  Onward after(flow::NodeId node, Path path);
  // The same for a node that writes what it likes to its stores, and branches as it likes.
  Onward after_anything(flow::NodeId node, Path path);
  // Adds a path that no run of the other is on.
  void join(Path& into, const Path& more);

 private:
  struct Result {
    Term value = never;
    Term fails = never;
    Term hits = never;
  };
  struct Fold {
    Result result;
    // The units that it names.
    std::vector<std::pair<UnitTypeId, Term>> units;
  };
  struct Scope {
    Army::State state;
    flow::ProbeId probe;
    // Whether `hits` must err on the side of false.
    bool surely = false;
    std::map<flow::StoreId, Term> temporaries;
  };

  Result evaluate(flow::ExprId id, Scope& scope);
  Term then(Result& so_far, Term only_if, flow::ExprId next, Scope& scope);
  Term operation(const flow::Expr& expr, const std::vector<Term>& args, Scope& scope);
  Result on_a_map(flow::ExprId id, const Scope& scope);
  std::vector<std::uint32_t> sight_of(flow::ExprId id, const Scope& scope);
  Result junction(const flow::Expr& expr, Scope& scope);
  Result sequence(const flow::Expr& expr, Scope& scope);
  Result call(const flow::Expr& expr, Scope& scope);
  Result fold(flow::ExprId id, Scope& scope);
  Result new_fold(const flow::Expr& expr, const Army::Domain& domain, const Scope& scope);
  bool matters(flow::ExprId id, const Scope& scope) const;

  void require_units(flow::NodeId node, Path& path);
  Result pick(const flow::Choice& choice, Scope& scope);
  Term any_option(const flow::Choice& choice, std::size_t binder, Scope scope);

  Army& army_;
  smt::Terms& terms_;
  const flow::Graph& graph_;
  Footprints& footprints_;
  // By the fold and all that it can see.
  std::map<std::vector<std::uint32_t>, Fold> folds_;
};

}  // namespace ruleproof::steps
