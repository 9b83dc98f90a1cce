// Whether some promises of a book say all that another does. Only what Z3 proves counts.
#pragma once

#include <vector>

#include "model/flow/fragments.h"
#include "model/flow/model.h"
#include "solver/smt/equivalence.h"

namespace ruleproof::compare {

class Implications {
 public:
  // The model must outlive it.
  Implications(const Model& model, Control& control);

  // Any `check` among the others must stand in the same place as the first.
  bool follows(const typed::Property& promise, const std::vector<const typed::Property*>& others);
  bool follows(const typed::Mirror& mirror, const typed::Mirror& other);
  // The set-ups may differ in the variables that are marked.
  bool follows(const typed::Example& example, const typed::Example& other, const std::vector<bool>& ignored);
  // Whether the conclusion is false in no state in which the premises hold. An absent one always holds.
  bool implies(const std::vector<typed::ExprId>& premises, typed::ExprId conclusion);

 private:
  bool follows_from_one(const typed::Property& promise, const typed::Property& other);
  void bind_locals(typed::ExprId id);
  flow::StoreId any_value_of(LocalId local);

  const Model& model_;
  typed::Book book_;
  flow::Fragments fragments_;
  smt::Comparer comparer_;
  std::vector<flow::StoreId> stores_;
};

}  // namespace ruleproof::compare
