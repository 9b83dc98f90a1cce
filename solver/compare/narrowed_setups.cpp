// Z3 is asked, play by play, for a set-up of the old edition with a number of units or a value that the new one has no
// room for, and then for one that breaks the new assumptions. The machine confirms each: the old edition admits it, and
// the new one admits no counterpart of it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/compare/changes.h"
#include "solver/compare/mirror/judge.h"
#include "solver/compare/options.h"
#include "solver/compare/shared_setups.h"
#include "solver/compare/shared_states.h"
#include "solver/compare/variant.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

using Is = smt::EquivalenceAnswer::Is;

std::vector<Interval> outside(Interval all, Interval kept) {
  std::vector<Interval> parts;
  if (all.lo < kept.lo) parts.push_back({all.lo, std::min(all.hi, kept.lo - 1)});
  if (all.hi > kept.hi) parts.push_back({std::max(all.lo, kept.hi + 1), all.hi});
  return parts;
}

// The starting values of an old variable that its counterpart cannot start with. Two constants each have their way.
std::vector<Interval> lost_values(const Correspondence& forth, const typed::Variable& then,
                                  const typed::Variable& now) {
  if (then.initial && now.initial) return {};
  const Interval had = starting_values(then);
  if (then.type.kind != TypeKind::enumeration) {
    const Interval room{now.type.range.lo, now.type.unit ? had.hi : now.type.range.hi};
    return outside(had, now.initial ? starting_values(now) : room);
  }
  std::vector<Interval> lost;
  for (Value value = had.lo; value <= had.hi; ++value) {
    const std::optional<Value> same = forth.value(then.type, now.type, value);
    if (!same || (now.initial && same != now.initial)) lost.push_back({value, value});
  }
  return lost;
}

std::string unmet(const Model& model, flow::ExprId assumption, const Setup& setup) {
  const std::vector<bool> read = cells_read(model, {&assumption, 1});
  std::set<std::size_t> cells;
  for (std::size_t cell = 0; cell < read.size(); ++cell) {
    if (read[cell]) cells.insert(cell);
  }
  const std::string facts = listed(mirror::describe_state(model.book, setup.cells, cells));
  return fmt::format("`{}` refuses this one{}.", model.sources.quote(model.graph.exprs[assumption].span),
                     facts.empty() ? "" : ", in which " + facts);
}

class NarrowingStudy {
 public:
  NarrowingStudy(const EditionPair& edit, Result& result)
      : edit_(edit),
        forth_(edit.links[old_edition]),
        result_(result),
        askers_{Asker(edit.links[old_edition]), Asker(edit.links[new_edition])} {}

  void study(Both<flow::EntryId> play) {
    play_ = play;
    const Both<RoutineId> routines{entry(old_edition).play, entry(new_edition).play};
    if (!studied_.insert({askers_[0].assumptions(routines[0]), askers_[1].assumptions(routines[1])}).second) return;
    const SharedStates setups(edit_, askers_, play, SharedStates::Among::setups);
    smt::Comparer comparer(edit_.control);
    smt::Equivalence question =
        setups.question({setups.graph(old_edition).admits, askers_[new_edition].admits(routines[1])}, true);
    smt::Compared earlier = question.second;
    std::ranges::fill(earlier.readings, Scenario::open);
    unit_counts(comparer, earlier);
    ranges(comparer, earlier);
    question.first.conditions.clear();
    assumptions(comparer.compare(question));
  }

 private:
  const flow::Entry& entry(std::size_t edition) const { return edit_.model(edition).graph.entries[play_[edition]]; }

  void leave_open(const std::string& what) {
    const std::string notice =
        fmt::format("It was not settled whether {} leaves out set-ups that the old edition allowed.", what);
    if (std::ranges::count(result_.notices, notice) == 0) result_.notices.push_back(notice);
  }

  // A set-up of the old edition within the bounds.
  std::optional<AskedState> find(smt::Comparer& comparer, smt::Compared earlier,
                                 const std::vector<smt::SlotBound>& bounds, const std::string& name) {
    if (told_.contains(name)) return std::nullopt;
    earlier.bounds.insert(earlier.bounds.end(), bounds.begin(), bounds.end());
    const smt::EquivalenceAnswer answer = comparer.find_state(earlier);
    if (answer.is == Is::unknown) leave_open("the range of `" + name + "`");
    if (answer.is != Is::different) return std::nullopt;
    return situation_in(edit_.before().book, answer.first);
  }

  void unit_counts(smt::Comparer& comparer, const smt::Compared& earlier) {
    for (const UnitTypeId id : forth_.unit_types.ids()) {
      if (!forth_.unit_types[id]) continue;
      const typed::UnitType& then = forth_.from.book.unit_types[id];
      const typed::UnitType& now = forth_.to.book.unit_types[forth_.unit_types[id]];
      for (const Interval lost : outside(then.count, now.count)) {
        const std::optional<AskedState> found = find(comparer, earlier, {{then.count_cell, lost}}, now.name);
        if (!found) continue;
        tell(now, fmt::format("the number of {} now leaves out set-ups", now.name),
             fmt::format("It was from {} to {}, and is now from {} to {}, so there can no longer be {}.", then.count.lo,
                         then.count.hi, now.count.lo, now.count.hi, found->state.cells[then.count_cell]),
             *found);
      }
    }
  }

  void ranges(smt::Comparer& comparer, const smt::Compared& earlier) {
    const typed::Book& book = forth_.from.book;
    // No assumption can name a unit, so the first few stand for all.
    std::vector<Value> few_units(book.cell_count, options::units_told_apart);
    for (const Correspondence::CellPair& pair : forth_.cells) {
      const typed::Variable& then = book.variables[pair.variable];
      const typed::Variable& now = forth_.to.book.variables[forth_.variables[pair.variable]];
      for (const Interval lost : lost_values(forth_, then, now)) {
        if (!cell_exists(book, then, pair.offset, few_units)) break;
        const std::size_t cell = then.first_cell + pair.offset;
        std::vector<smt::SlotBound> bounds{{cell, lost}};
        const std::vector<Value> indexes = cell_indexes(then, pair.offset);
        for (std::size_t axis = 0; axis < indexes.size(); ++axis) {
          if (const UnitTypeId type = then.indexes[axis].unit)
            bounds.push_back({book.unit_types[type].count_cell, {indexes[axis], book.unit_types[type].count.hi}});
        }
        typed::Declared subject = now;
        subject.name = qualified_name(forth_.to.book, now);
        const std::optional<AskedState> found = find(comparer, earlier, bounds, subject.name);
        if (!found) continue;
        const std::vector<UnitRef> units = numbered_units(book, found->state);
        tell(subject, fmt::format("{} can no longer start as it could", subject.name),
             fmt::format("The old edition allowed {} to be {}.", show_cell(book, then, pair.offset, units),
                         show_value(book, then.type, found->state.cells[cell], units)),
             *found);
      }
    }
  }

  // Z3 is free to give what only the new edition leaves open a value that its assumptions refuse, though they allow
  // another. If it has, the set-ups are listed, as far as the new assumptions can tell them apart.
  void assumptions(const smt::EquivalenceAnswer& answer) {
    if (answer.is == Is::same) return;
    if (answer.is == Is::different) {
      const AskedState found = situation_in(edit_.before().book, answer.second);
      Refusals refusals(*this, {{{play_[old_edition], found.readings}, {play_[new_edition], answer.first.readings}}});
      if (refusals.tell_of(found.state)) return;
    }
    Both<std::vector<AmbiguityId>> consulted;
    for (const std::size_t edition : both_editions) {
      for (const std::size_t id : flow::assumed_readings(edit_.model(edition).graph, entry(edition)))
        consulted[edition].emplace_back(id);
    }
    LeftOut ignored;
    const std::vector<Both<Scenario>> all = edit_.combinations(play_, consulted, ignored);
    const SetupOptions listing = listing_for_assumptions(forth_, play_[old_edition]);
    bool settled = true;
    for (const Both<Scenario>& scenarios : all) {
      Refusals refusals(*this, scenarios);
      SetupList list(edit_.before(), scenarios[old_edition], edit_.control, listing);
      bool more = list.next();
      for (std::uint64_t left = options::listed_for_narrowing / all.size();
           more && left > 0 && !edit_.control.stopped(); --left) {
        if (refusals.tell_of(list.setup())) return;
        settled = settled && !refusals.counterparts.gave_up();
        more = list.next();
      }
      settled = settled && !more && !list.gave_up();
    }
    if (!settled) leave_open("an `assume` of " + edit_.play_words(new_edition, play_[new_edition]));
  }

  // Finds out whether the new assumptions refuse set-ups, under one combination of readings.
  struct Refusals {
    Refusals(NarrowingStudy& owner, const Both<Scenario>& its_scenarios)
        : study(owner),
          scenarios(its_scenarios),
          machines{machine_for_setups(owner.edit_.before(), scenarios[0]),
                   machine_for_setups(owner.edit_.after(), scenarios[1])},
          counterparts(owner.forth_, scenarios[new_edition]) {}

    // Whether this one is refused, and has then been told of.
    bool tell_of(const Setup& setup) {
      const flow::Entry& now = study.entry(new_edition);
      const std::optional<Setup> carried = study.forth_.setup(setup);
      if (!carried || machines[old_edition].evaluate_in(setup, study.entry(old_edition).admits) != 1) return false;
      const std::optional<Setup> other = counterparts.find(setup);
      if (counterparts.gave_up() || machines[new_edition].evaluate_in(other.value_or(*carried), now.admits) != 0)
        return false;
      const Model& after = study.edit_.after();
      typed::Declared subject = after.book.routines[now.play];
      std::string why = "Working out the assumptions now meets a fault in this one.";
      for (const flow::ExprId assumption : now.assumptions) {
        if (machines[new_edition].evaluate(assumption) != 0) continue;
        subject.span = after.graph.exprs[assumption].span;
        subject.citation = after.sources.number_above(subject.span);
        why = unmet(after, assumption, other.value_or(*carried));
        break;
      }
      if (study.told_assumptions_.insert(subject.span).second)
        study.tell(subject, fmt::format("the assumptions now leave out set-ups of {}", subject.name), why,
                   {scenarios[old_edition].readings, setup});
      return true;
    }

    NarrowingStudy& study;
    Both<Scenario> scenarios;
    Both<Machine> machines;
    Counterparts counterparts;
  };

  void tell(const typed::Declared& subject, std::string message, std::string why, const AskedState& found) {
    const Scenario scenario{play_[old_edition], found.readings};
    Machine machine = machine_for_setups(edit_.before(), scenario);
    if (machine.evaluate_in(found.state, entry(old_edition).admits) == 0)
      throw std::logic_error("Z3 and the machine disagree on a set-up that an edit leaves out");
    told_.insert(subject.name);
    Finding finding = change_note(change_claim(edit_.after(), Kind::narrowed_setups, subject));
    finding.message = std::move(message);
    finding.notes = {std::move(why)};
    finding.witness =
        Narration(edit_.before(), scenario, found.state, Narration::compile(edit_.before(), scenario), false)
            .story("left_out");
    result_.findings.push_back(std::move(finding));
  }

  const EditionPair& edit_;
  const Correspondence& forth_;
  Result& result_;
  Both<Asker> askers_;
  Both<flow::EntryId> play_;
  // Plays with the same assumptions have the same set-ups.
  std::set<Both<std::vector<flow::ExprId>>> studied_;
  std::set<std::string> told_;
  std::set<Span> told_assumptions_;
};

}  // namespace

void add_narrowed_setups(const EditionPair& edit, Result& result) {
  try {
    NarrowingStudy study(edit, result);
    for (const Both<flow::EntryId>& play : edit.plays) study.study(play);
  } catch (const InputError& limit) {
    result.notices.push_back(
        "The set-ups of the editions are too large to compare: " + limit.diagnostics().front().message + ".");
  }
}

}  // namespace ruleproof::compare
