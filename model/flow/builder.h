// Makes the stores, probes and expressions of a flow graph. It folds what is constant, and keeps each expression's
// interval, refusing a book in which one could pass 64 bits.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "model/flow/graph.h"
#include "model/syntax/mistakes.h"

namespace ruleproof::flow {

// What must be evaluated before an expression that reads the temporaries bound in it.
using Prelude = std::vector<ExprId>;

class Builder {
 public:
  // Adds the stores of the book's state.
  Builder(const Sources& sources, const typed::Book& book);

  Graph graph;
  // The text being lowered: where a limit that is passed is reported.
  Span place;

  [[noreturn]] void refuse(std::string message);

  StoreId add_store(Store store);
  StoreId scalar(Store::Role role, Interval range, const Type& type = {}, std::string name = "");
  StoreId count_store(UnitTypeId type) const { return StoreId(book_.variables.size() + type.index); }
  // The probe that has this one's role and id, added if it is new.
  ProbeId probe(Probe wanted);

  Interval range(ExprId expr) const { return graph.exprs[expr].range; }
  std::optional<Value> known(ExprId expr) const;
  // It neither notes nor fails.
  bool quiet(ExprId expr) const { return !graph.exprs[expr].notes && !graph.exprs[expr].fails; }

  ExprId constant(Value value) { return add({.value = value, .range = {value, value}}); }
  ExprId reading(AmbiguityId id);
  ExprId load(StoreId store, ExprId offset = {});
  ExprId lookup(std::vector<Value> array, ExprId offset);
  // From `add` to `less_equal`.
  ExprId binary(Op op, ExprId a, ExprId b);
  ExprId binary(Op op, ExprId a, Value b) { return binary(op, a, constant(b)); }
  ExprId logical_not(ExprId a);
  ExprId all_of(const std::vector<ExprId>& terms) { return junction(Op::logical_and, terms); }
  ExprId any_of(const std::vector<ExprId>& terms) { return junction(Op::logical_or, terms); }
  ExprId conditional(ExprId condition, ExprId then, ExprId otherwise);
  // Evaluates `effect` if the condition holds, and gives 0.
  ExprId when(ExprId condition, ExprId effect) {
    return conditional(condition, sequence({effect}, constant(0)), constant(0));
  }
  // The item at a position.
  ExprId select(ExprId position, const std::vector<ExprId>& items);
  // Whether a value, which is evaluated twice, is in an interval.
  ExprId between(ExprId value, Interval bounds);
  ExprId sequence(const Prelude& prelude, ExprId last);
  // An expression with the same value that may be used many times, once the prelude has been evaluated.
  ExprId share(ExprId value, Prelude& prelude);
  // The same, for a value that a check in the prelude has confined to an interval.
  ExprId narrow(ExprId value, Interval bounds, Prelude& prelude);
  ExprId fold(Op op, StoreId cursor, ExprId lo, ExprId hi, ExprId body);
  // `adjacent` or `distance`.
  ExprId on_map(Op op, EnumId id, ExprId from, ExprId to);
  ExprId search(const Search& what, std::vector<ExprId> args);
  ExprId call(FunctionId function, std::vector<ExprId> args);
  // With no probe, these note nothing.
  ExprId note(ProbeId probe, Span span, ExprId detail = {}, const std::vector<ExprId>& shown = {});
  ExprId fail(ProbeId probe);
  ExprId attempt(ExprId body, Value fallback);
  // Takes the args of Op::dice.
  ExprId dice(std::vector<ExprId> args);

 private:
  ExprId add(Expr expr);
  ExprId junction(Op op, const std::vector<ExprId>& terms);
  ExprId bind(ExprId value, Interval bounds, Prelude& prelude);
  bool simple(ExprId expr) const;

  const typed::Book& book_;
  Mistakes mistakes_;
  std::map<std::tuple<Probe::Role, Kind, std::string, std::string, std::size_t>, ProbeId> probes_;
};

}  // namespace ruleproof::flow
