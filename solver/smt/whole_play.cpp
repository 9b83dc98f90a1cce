// The order in which the methods get their turns, cheapest first, and their shares of the budget.
#include <algorithm>

#include "solver/smt/methods.h"
#include "solver/smt/options.h"
#include "solver/smt/smt.h"

namespace ruleproof::smt {
namespace {

bool has_many_units(const Model& model, const flow::Entry& entry) {
  std::size_t cells = 0;
  for (const flow::StoreId id : entry.reads) {
    const flow::Store& store = model.graph.stores[id];
    const auto of_units = [](const flow::Axis& axis) { return static_cast<bool>(axis.unit); };
    if (std::any_of(store.axes.begin(), store.axes.end(), of_units)) cells += store.size;
  }
  return cells > options::many_unit_cells;
}

class WholePlay {
 public:
  explicit WholePlay(Prover& prover) : prover_(prover), work_(prover.session.work) {}

  void run(bool thorough) {
    // Searches and proofs take turns, as each closes probes that would make the other's questions harder. A proof gets
    // the larger share: a shallow search is over soon, and the other engines have found the easy witnesses.
    turn(12, [&] { deepen(2); });
    turn(3, [&] { prove_by_induction(prover_, Guessing::plain); });
    turn(8, [&] { deepen(8); });
    turn(3, [&] { prove_by_induction(prover_, Guessing::relations); });
    turn(6, [&] { deepen(32); });
    if (thorough) turn(3, [&] { prove_by_induction(prover_, Guessing::cases); });
    const std::size_t open_before = prover_.open().size();
    if (thorough) turn(2, [&] { prove_by_spacer(prover_); });
    if (prover_.open().size() < open_before) turn(3, [&] { prove_by_induction(prover_, Guessing::relations); });
    turn(1, [&] { deepen(options::deepest_unrolling); });
  }

 private:
  // Gives a method one part in `parts` of the steps that are left.
  void turn(std::uint64_t parts, const std::function<void()>& method) {
    if (!prover_.open().empty() && !complete_) work_.within(work_.left() / parts, method);
  }

  // A bound that did not fit its turn is tried again only with far more steps.
  void deepen(std::uint64_t depth) {
    while (bound_.depth <= depth && !prover_.open().empty() && !complete_ && work_.left() / 2 > too_few_) {
      too_few_ = work_.left();
      complete_ = search_within(prover_, bound_);
      too_few_ = 0;
      // The two bounds grow by turns, while there are units to add.
      const bool units_left = bound_.spare < spare_units(prover_.model.book);
      if (units_left) bound_.spare += std::max<Value>(1, bound_.spare);
      if (!units_left || bound_.spare % 4 == 0) bound_.depth *= 2;
    }
  }

  Prover& prover_;
  Work& work_;
  Bound bound_;
  std::uint64_t too_few_ = 0;
  bool complete_ = false;
};

}  // namespace

Evidence settle_whole_play(const Task& task) {
  Prover prover(task);
  const bool many_units = has_many_units(task.model, prover.entry);
  prover.session.work.within(task.budget / (many_units ? options::share_with_many_units : 1),
                             [&] { WholePlay(prover).run(!many_units); });
  return prover.finish();
}

}  // namespace ruleproof::smt
