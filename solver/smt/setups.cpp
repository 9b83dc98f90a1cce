// Random set-ups, and set-ups near to random ones that meet the assumptions.
#include <algorithm>
#include <random>

#include "model/typing/cells.h"
#include "solver/smt/methods.h"
#include "solver/smt/states.h"

namespace ruleproof::smt {
namespace {

constexpr std::size_t draws = 96;
constexpr std::size_t setups_supplied = 48;

Value draw_from(Interval range, std::mt19937_64& random) {
  return range.size() == 0 ? range.lo
                           : static_cast<Value>(static_cast<std::uint64_t>(range.lo) + random() % range.size());
}

Setup random_setup(const typed::Book& book, std::mt19937_64& random) {
  Setup setup = first_setup(book);
  for (const typed::UnitType& type : book.unit_types) setup.cells[type.count_cell] = draw_from(type.count, random);
  for (const typed::Variable& variable : book.variables) {
    if (variable.initial) continue;
    Interval range = variable.type.range;
    if (variable.type.unit) range.hi = setup.cells[book.unit_types[variable.type.unit].count_cell];
    for (std::size_t offset = 0; offset < variable.cell_count; ++offset) {
      if (cell_exists(book, variable, offset, setup.cells)) {
        setup.cells[variable.first_cell + offset] = draw_from(range, random);
      }
    }
  }
  return setup;
}

}  // namespace

Draws draw_setups(Inquiry& inquiry, Machine& machine) {
  std::mt19937_64 random(inquiry.task.seed);
  Draws result;
  for (; result.tried < draws; ++result.tried) {
    Setup setup = random_setup(inquiry.model.book, random);
    std::copy(setup.cells.begin(), setup.cells.end(), machine.slots().begin());
    const std::uint64_t before = machine.work();
    if (machine.evaluate(inquiry.entry.admits) == 1) result.admitted.push_back(setup);
    inquiry.session.work.spend((setup.cells.size() + machine.work() - before) / 8);
  }
  return result;
}

// Each cell is wished to have its random value, and wishes that stand in the way are given up, some at a time.
void supply_setups(Inquiry& inquiry) {
  Terms& terms = inquiry.session.terms;
  const typed::Book& book = inquiry.model.book;
  const Slots slots = setup_slots(terms, inquiry.model);
  Evaluator evaluator(terms, inquiry.session.work, inquiry.model.graph,
                      reading_terms(terms, book, inquiry.task.scenario.readings));
  Solver solver(inquiry.session);
  solver.require(evaluator.holds(inquiry.entry.admits, slots));
  if (!evaluator.exact()) return;
  std::mt19937_64 random(inquiry.task.seed + 1);
  std::vector<Setup>& setups = inquiry.evidence.setups;
  for (std::size_t attempt = 0; attempt < setups_supplied; ++attempt) {
    const Setup wished = random_setup(book, random);
    std::vector<Term> wishes;
    for (std::size_t cell = 0; cell < book.cell_count; ++cell)
      wishes.push_back(terms.is(slots[cell], wished.cells[cell]));
    std::erase_if(wishes, [&](Term wish) { return terms.is_constant(wish); });
    Outcome outcome = solver.check(wishes);
    for (; outcome == Outcome::impossible && !solver.core().empty(); outcome = solver.check(wishes)) {
      std::vector<Term> core = solver.core();
      for (std::size_t count = (core.size() + 2) / 3; count > 0; --count) {
        const auto given_up = core.begin() + static_cast<std::ptrdiff_t>(random() % core.size());
        std::erase(wishes, *given_up);
        core.erase(given_up);
      }
    }
    if (outcome != Outcome::possible) return;
    Setup setup = setup_of(book, slots, solver.example());
    if (std::find(setups.begin(), setups.end(), setup) == setups.end()) setups.push_back(std::move(setup));
  }
}

}  // namespace ruleproof::smt
