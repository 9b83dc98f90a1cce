// Random set-ups, and set-ups near to random ones that meet the assumptions.
#include <algorithm>
#include <random>

#include "model/typing/cells.h"
#include "solver/smt/methods.h"
#include "solver/smt/options.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

Value draw_from(Interval range, std::mt19937_64& random) {
  return range.size() == 0 ? range.lo
                           : static_cast<Value>(static_cast<std::uint64_t>(range.lo) + random() % range.size());
}

// The cells of units beyond the count are drawn too.
Setup random_setup(const typed::Book& book, std::mt19937_64& random) {
  Setup setup = first_setup(book);
  for (const typed::UnitType& type : book.unit_types) setup.cells[type.count_cell] = draw_from(type.count, random);
  for (const typed::Variable& variable : book.variables) {
    if (variable.initial) continue;
    Interval range = variable.type.range;
    if (variable.type.unit) range.hi = setup.cells[book.unit_types[variable.type.unit].count_cell];
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      setup.cells[variable.first_cell + offset] = draw_from(range, random);
    }
  }
  return setup;
}

// Each cell that the assumptions look at is wished to have a random value, and wishes that stand in the way are given
// up. Z3 would give such a cell the same value every time, so it is then moved as far towards its wish as chance has
// it.
class SetupFinder {
 public:
  explicit SetupFinder(Prover& prover)
      : terms_(prover.session.terms),
        book_(prover.model.book),
        slots_(setup_slots(terms_, prover.model)),
        solver_(prover.session),
        random_(prover.task.seed + 1) {
    TermEvaluator evaluator(terms_, prover.session.work, prover.model.graph,
                            reading_terms(terms_, book_, prover.task.scenario.readings));
    const Term admitted = evaluator.holds(prover.entry.admits, slots_);
    solver_.require(evaluator.exact() ? admitted : never);
    std::vector<bool> looked_at;
    terms_.below({&admitted, 1}, looked_at);
    const auto matters = [&](Term term) { return !terms_.is_constant(term) && looked_at[term.index]; };
    for (std::size_t cell = 0; cell < book_.cell_count; ++cell) {
      std::vector<bool> seen;
      const std::vector<Term> parts = terms_.below({&slots_[cell], 1}, seen);
      if (std::any_of(parts.begin(), parts.end(), matters)) cells_.push_back(cell);
    }
  }

  std::optional<Setup> next() {
    Setup setup = random_setup(book_, random_);
    std::vector<Term> wishes;
    for (const std::size_t cell : cells_) wishes.push_back(terms_.is(slots_[cell], setup.cells[cell]));
    if (!give_up_wishes(wishes)) return {};
    std::size_t moved = 0;
    for (const std::size_t cell : cells_) {
      const bool missed = solver_.example()(slots_[cell]) != setup.cells[cell];
      if (missed && moved++ < options::most_cells_moved) move_towards(slots_[cell], setup.cells[cell], wishes);
    }
    for (const std::size_t cell : cells_) setup.cells[cell] = solver_.example()(slots_[cell]);
    clear_absent_units(book_, setup);
    return setup;
  }

 private:
  bool give_up_wishes(std::vector<Term>& wishes) {
    const auto wished = [&](Term wish) { return std::find(wishes.begin(), wishes.end(), wish) != wishes.end(); };
    // The same few clashes come up again and again.
    for (std::size_t next = 0;; ++next) {
      if (next == clashes_.size()) {
        const Possibility outcome = solver_.check(wishes);
        if (outcome != Possibility::impossible || solver_.core().empty()) return outcome == Possibility::possible;
        clashes_.push_back(solver_.core());
      }
      const std::vector<Term>& clash = clashes_[next];
      if (!std::all_of(clash.begin(), clash.end(), wished)) continue;
      for (std::size_t count = (clash.size() + 2) / 3; count > 0; --count) {
        std::erase(wishes, clash[random_() % clash.size()]);
      }
    }
  }

  void move_towards(Term cell, Value wish, std::vector<Term>& wishes) {
    const Value held = solver_.example()(cell);
    wishes.emplace_back();
    for (int tries = 0; tries < options::tries_per_move; ++tries) {
      wish = draw_from(hull({held, held}, {wish, wish}), random_);
      wishes.back() = terms_.is(cell, wish);
      if (solver_.check(wishes) == Possibility::possible) return;
    }
    wishes.pop_back();
  }

  Terms& terms_;
  const typed::Book& book_;
  Slots slots_;
  TermSolver solver_;
  std::mt19937_64 random_;
  std::vector<std::size_t> cells_;
  std::vector<std::vector<Term>> clashes_;
};

}  // namespace

Draws draw_setups(Prover& prover, Machine& machine) {
  std::mt19937_64 random(prover.task.seed);
  Draws result;
  for (; result.tried < options::setups_drawn; ++result.tried) {
    Setup setup = random_setup(prover.model.book, random);
    clear_absent_units(prover.model.book, setup);
    std::copy(setup.cells.begin(), setup.cells.end(), machine.slots().begin());
    const std::uint64_t before = machine.work();
    if (machine.evaluate(prover.entry.admits) == 1) result.admitted.push_back(setup);
    prover.session.work.spend((setup.cells.size() + machine.work() - before) / options::kept_per_step);
  }
  return result;
}

void supply_setups(Prover& prover) {
  SetupFinder finder(prover);
  std::vector<Setup>& setups = prover.evidence.setups;
  for (std::size_t attempt = 0; attempt < options::setups_supplied; ++attempt) {
    const std::optional<Setup> setup = finder.next();
    if (!setup) return;
    if (std::find(setups.begin(), setups.end(), *setup) == setups.end()) setups.push_back(*setup);
  }
}

}  // namespace ruleproof::smt
