// Bounded search: the loops are unrolled, so each example of the formula is a run, which the machine then confirms.
// That there is no example is a proof only if the bound takes in every set-up, and no run can go beyond the unrolling.
#include <stdexcept>

#include "model/flow/queries.h"
#include "solver/smt/methods.h"
#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

class BoundedSearch {
 public:
  BoundedSearch(Prover& prover, Bound bound)
      : prover_(prover), terms_(prover.session.terms), bound_(bound), solver_(prover.session) {
    const WalkPlan plan{.rest = WalkPlan::Rest::cut_off,
                        .depth = bound.depth,
                        .counted = bound.depth * options::counted_passes_per_depth,
                        .unroll_units = true,
                        .until = bound.assumptions_only ? prover.entry.started : flow::ProbeId()};
    encoding_ = prover.encode(prover.open(), plan, bound.spare);
    units_ = unit_count(terms_, prover.model.book, encoding_.setup);
  }

  bool run() {
    const std::uint64_t steps = prover_.session.work.left() / 2;
    std::vector<flow::ProbeId> unreached;
    Sift how{.steps = steps,
             .on_impossible = [&](const Goal& goal) { unreached.push_back(goal.probe); },
             .on_example = [&](const std::vector<Term>& conditions) { take_example(conditions, steps / 4); },
             .renew = [&](const Goal& goal) { return renew(goal); }};
    const bool answered = sift(terms_, solver_, prover_.goals(encoding_.trace, prover_.open()), how);
    const bool every_setup = !bound_.assumptions_only && bound_.spare >= spare_units(prover_.model.book);
    if (every_setup && answered && spurious_.empty()) prover_.evidence.reach.depth = bound_.depth;
    const bool every_run =
        every_setup && solver_.check({terms_.any(encoding_.trace.cut_off)}, steps / 4) == Possibility::impossible;
    if (every_run) {
      for (const flow::ProbeId probe : unreached) {
        if (!spurious_.contains(probe)) prover_.prove(probe, scope());
      }
    }
    how.on_impossible = {};
    how.renew = {};
    how.on_example = [&](const std::vector<Term>&) { prover_.replay(encoding_, solver_.example()); };
    sift(terms_, solver_, other_places_of_faults(), how);
    return every_run;
  }

 private:
  Fact scope() const { return prover_.entry.is_play() ? Fact::every_run : Fact::every_argument; }

  void take_example(const std::vector<Term>& conditions, std::uint64_t steps) {
    solver_.minimise(conditions, units_, steps);
    // The goals only get fewer, so no later example has fewer units.
    units_ = terms_.greatest(units_, terms_.constant(solver_.example()(units_)));
    replayed_ = prover_.replay(encoding_, solver_.example());
  }

  Term renew(const Goal& goal) {
    if (!prover_.open().contains(goal.probe)) return {};
    const Term rest = prover_.unsighted(encoding_.trace, goal.probe);
    if (!solver_.example().holds(rest)) return rest;
    if (encoding_.exact && replayed_) {
      throw std::logic_error("Z3's run does not reach " + flow::claim_id(prover_.model.graph.probes[goal.probe]));
    }
    // What is left after a set-up is put aside proves nothing, so the goal is then only good for witnesses.
    if (++spurious_[goal.probe] > options::most_spurious_examples || !replayed_) return {};
    return terms_.both(goal.term, terms_.negation(same_run()));
  }

  Term same_run() {
    std::vector<Term> same;
    const auto pin = [&](Term term) { same.push_back(terms_.is(term, solver_.example()(term))); };
    for (std::size_t cell = 0; cell < prover_.model.book.cell_count; ++cell) pin(encoding_.setup[cell]);
    for (const Term reading : encoding_.readings) pin(reading);
    for (const MoveTerms& move : encoding_.trace.moves) {
      if (!solver_.example().holds(move.when)) continue;
      for (const Term value : move.values) pin(value);
    }
    return terms_.all(same);
  }

  // Whether a finding is withheld depends on where runs end, so each place of a sighted fault gets a run of its own.
  std::vector<Goal> other_places_of_faults() {
    std::vector<Goal> goals;
    for (const auto& [probe, sites] : encoding_.trace.faults) {
      if (!probe || !(prover_.evidence.sighted(probe) || prover_.task.known.sighted(probe))) continue;
      std::map<flow::NodeId, std::vector<Term>> places;
      for (const Site& site : sites) places[site.node].push_back(site.when);
      for (const auto& [node, whens] : places) {
        if (prover_.evidence.faults.contains({node, probe}) || prover_.task.known.faults.contains({node, probe})) {
          continue;
        }
        goals.push_back({probe, node, terms_.any(whens)});
      }
    }
    return goals;
  }

  Prover& prover_;
  Terms& terms_;
  Bound bound_;
  TermSolver solver_;
  EncodedEntry encoding_;
  Term units_;
  bool replayed_ = false;
  std::map<flow::ProbeId, int> spurious_;
};

}  // namespace

Value spare_units(const typed::Book& book) {
  Value spare = 0;
  for (const typed::UnitType& type : book.unit_types) spare = std::max(spare, type.count.hi - type.count.lo);
  return spare;
}

bool search_within(Prover& prover, Bound bound) { return BoundedSearch(prover, bound).run(); }

}  // namespace ruleproof::smt
