// The states that two editions share, as Z3 is asked about them.
#pragma once

#include <optional>
#include <vector>

#include "solver/compare/asker.h"
#include "solver/compare/edit.h"
#include "solver/smt/equivalence.h"

namespace ruleproof::compare {

// Which value of the new edition's type is which of the old one's.
smt::ValuePairs value_pairs(const EditionPair& edit, const Type& now, const Type& then);

// A variable that is not changing holds its starting constant, if it has one, and each edition has its own. All else
// that both editions have holds the same in both. The first side of each question is the new edition.
class SharedStates {
 public:
  enum class Among : std::uint8_t { setups, runs };

  // With no play: those of any play, whatever the assumptions. The edit and the askers must outlive it.
  SharedStates(const EditionPair& edit, const Both<Asker>& askers, std::optional<Both<flow::EntryId>> play,
               Among among);

  // By variable: a run of either edition can change it.
  const std::vector<bool>& changing(std::size_t edition) const { return changing_[edition]; }
  const flow::Graph& graph(std::size_t edition) const { return graphs_[edition]; }
  // Compares two expressions of the askers' graphs, under the assumptions that no run can make false, or with
  // `every_assumption` under them all.
  smt::Equivalence question(Both<flow::ExprId> exprs, bool every_assumption) const;
  // Its sides differ in every state that meets the assumptions, so it finds out whether there is one.
  smt::Equivalence any_state() const;

 private:
  void link_cells(smt::Equivalence& question) const;
  void link_readings(smt::Equivalence& question) const;

  const EditionPair& edit_;
  const Both<Asker>& askers_;
  Both<std::vector<bool>> changing_;
  Both<flow::Graph> graphs_;
  Both<std::vector<flow::ExprId>> assumptions_;
  Both<std::vector<flow::ExprId>> lasting_;
  // Of what never changes and whose cells start differently, since one range cannot pin those.
  Both<std::vector<smt::SlotBound>> starts_;
};

// The readings and the cells of one side of a verdict.
AskedState situation_in(const typed::Book& book, const smt::SideState& side);

}  // namespace ruleproof::compare
