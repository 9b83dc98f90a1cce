// Decides whether an expression of a mirror's exchanged first side equals one of its second side.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "model/flow/fragments.h"
#include "model/flow/model.h"
#include "solver/compare/mirror/image.h"
#include "solver/compare/mirror/structure.h"
#include "solver/smt/equivalence.h"

namespace ruleproof::mirror {

// A state in which two expressions differ, in the book's words.
struct DifferingState {
  // "fog is true and n is 2"; empty if they differ in every state.
  std::string state;
  // "gives 3", "meets a gap"
  std::string first;
  std::string second;
};

// What the cells that were read hold: "there are 2 Ship", "fog is true".
std::vector<std::string> describe_state(const typed::Book& book, const std::vector<Value>& slots,
                                        const std::set<std::size_t>& read);

class ExprJudge {
 public:
  ExprJudge(const Model& model, const typed::Mirror& mirror, Image& image, Control& control);

  // From now on the two locals hold one and the same value, which may be any in the range.
  void pair(LocalId a, LocalId b, Interval range);
  // A local that both sides can read.
  typed::ExprId variable(const std::string& name, const Type& type, Interval range);
  // Adds an expression to the book.
  typed::ExprId make(typed::Op op, const Type& type, std::vector<typed::ExprId> args, Value value = 0);
  Structure& structure() { return structure_; }
  // Nothing if it reads a local that has no partner.
  std::optional<Interval> range_of(typed::ExprId expr);

  // Nothing if they are equal, if Z3 does not know, or if one reads a local that has no partner: that is a difference
  // of its own, further up.
  std::optional<DifferingState> contrast(typed::ExprId a, typed::ExprId b);

  // The first expression of the second side about which Z3 did not know.
  std::optional<Span> undecided;
  bool used_z3 = false;

 private:
  bool closed(typed::ExprId id, std::set<LocalId> inner = {}) const;
  std::set<AmbiguityId> consulted(typed::ExprId a, typed::ExprId b);
  std::vector<std::string> describe(const smt::EquivalenceAnswer& verdict, std::span<const UnitRef> units) const;

  const Model& model_;
  const typed::Mirror& mirror_;
  typed::Book& book_;
  Control& control_;
  Structure structure_;
  flow::Fragments fragments_;
  smt::Comparer comparer_;
  std::set<LocalId> bound_;
  // The local of the second side that each slot stands for.
  std::map<std::size_t, LocalId> slot_locals_;
};

}  // namespace ruleproof::mirror
