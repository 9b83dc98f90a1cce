// Each play is surveyed in both editions under each combination of readings, the defaults first. Set-ups are listed by
// the new edition and carried over to the old; and the other way too, if only the old one leaves something open.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "solver/compare/changes.h"
#include "solver/compare/contrast.h"
#include "solver/odds/question.h"
#include "solver/states/cell_use.h"
#include "solver/states/symmetry.h"

namespace ruleproof::compare {
namespace {

struct Shift {
  // The old edition, and then the new.
  std::vector<Variant> variants;
  std::size_t outcome = 0;
  Difference difference;
};

// All that is known of one outcome, over all plays.
struct Movement {
  std::optional<Shift> smallest;
  double swing = 0;
  Extent extent;
  bool every_reading = true;
};

// Whether the play of `link.from` looks at an `any` that the other book lacks.
bool has_own_setups(const Correspondence& link, flow::EntryId play) {
  const CellUse use = cell_use(link.from, link.from.graph.entries[play]);
  for (const VariableId id : link.variables.ids()) {
    const typed::Variable& variable = link.from.book.variables[id];
    for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      if (!link.variables[id] && !variable.initial && (use.read[cell] || use.assumed[cell])) return true;
    }
  }
  return false;
}

class OutcomeStudy {
 public:
  explicit OutcomeStudy(const Edit& edit) : edit_(edit) {}

  void study(const std::vector<Scenario>& combinations) {
    std::vector<Variant> variants;
    for (const Scenario& scenario : combinations) {
      if (const std::optional<Scenario> earlier = edit_.back.scenario(scenario)) add_pair(*earlier, scenario, variants);
    }
    if (variants.empty() || variants[0].outcomes.empty()) return;
    const flow::EntryId old_play = variants[0].scenario.entry;
    const flow::Entry& entry = edit_.after().graph.entries[combinations[0].entry];
    for (const flow::OutcomeValue& outcome : variants[1].outcomes) {
      movements_[outcome.outcome].every_reading &= !has_open_reading(combinations.back());
    }
    // The other readings can share a list of set-ups, unless the assumptions consult them.
    const bool apart = !assumed_readings(edit_.after(), entry).empty() ||
                       !assumed_readings(edit_.before(), edit_.before().graph.entries[old_play]).empty();
    const bool both_ways = has_own_setups(edit_.forth, old_play);
    std::uint64_t left = edit_.states;
    for (std::size_t first = 0; first < variants.size();) {
      const std::size_t last = first == 0 || apart ? first + 2 : variants.size();
      const std::vector<Variant> group(variants.begin() + static_cast<std::ptrdiff_t>(first),
                                       variants.begin() + static_cast<std::ptrdiff_t>(last));
      const std::uint64_t share =
          last == variants.size() ? left : left / (first == 0 ? 2 : (variants.size() - first) / 2);
      std::uint64_t spent = pursue(group, true, both_ways ? share / 2 : share);
      if (both_ways) spent += pursue(group, false, share / 2);
      left -= std::min(left, spent);
      first = last;
    }
  }

  void report(Result& result) {
    result.stats.states += states_;
    std::vector<std::pair<double, Finding>> notes;
    for (const auto& [outcome, movement] : movements_) {
      Claim claim = change_claim(edit_.after(), Kind::changed_outcome, edit_.after().book.outcomes[outcome]);
      if (movement.smallest) {
        claim.status = Status::refuted;
        notes.emplace_back(movement.swing, note(claim, *movement.smallest, movement.swing));
      } else if (movement.extent.setups == 0) {
        claim.scope = movement.extent.complete ? "no set-up is allowed by both editions"
                                               : "no set-up was compared: " + movement.extent.obstacle;
      } else {
        claim.status = movement.extent.complete && movement.every_reading ? Status::proved : Status::tested;
        claim.scope = "the same odds in " + movement.extent.text() +
                      (movement.extent.complete ? "" : "; then " + movement.extent.obstacle);
      }
      result.claims.push_back(std::move(claim));
    }
    std::stable_sort(notes.begin(), notes.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first + 1e-10; });
    for (auto& [swing, finding] : notes) result.findings.push_back(std::move(finding));
  }

 private:
  void add_pair(const Scenario& earlier, const Scenario& later, std::vector<Variant>& variants) const {
    Variant before{&edit_.before(), earlier};
    Variant after{&edit_.after(), later};
    for (const flow::OutcomeValue& outcome : edit_.after().graph.entries[later.entry].outcomes) {
      for (const flow::OutcomeValue& old : edit_.before().graph.entries[earlier.entry].outcomes) {
        if (edit_.before().book.outcomes[old.outcome].name != edit_.after().book.outcomes[outcome.outcome].name)
          continue;
        before.outcomes.push_back(old);
        after.outcomes.push_back(outcome);
      }
    }
    before.rename = [this, olds = before.outcomes, news = after.outcomes](std::size_t outcome, Value value) {
      const Type& old_type = odds::type_of(edit_.before(), olds[outcome].outcome);
      const Type& new_type = odds::type_of(edit_.after(), news[outcome].outcome);
      const std::optional<Value> same = edit_.forth.value(old_type, new_type, value);
      return same ? show_value(edit_.after().book, new_type, *same) : show_value(edit_.before().book, old_type, value);
    };
    variants.push_back(std::move(before));
    variants.push_back(std::move(after));
  }

  // The variants come in pairs, the old edition first.
  std::uint64_t pursue(std::vector<Variant> variants, bool list_new, std::uint64_t budget) {
    const Correspondence& link = list_new ? edit_.back : edit_.forth;
    const Scenario listed = variants[list_new ? 1 : 0].scenario;
    SurveyPlan plan{.model = link.from,
                    .scenario = listed,
                    .setups = listing_for(link, listed.entry),
                    .budget = budget / 3 * 2,
                    .curiosity = std::min<std::uint64_t>(budget / 4, 100'000),
                    .skimming = budget / 3,
                    .every_outcome = true};
    // Nothing is to be gained from larger set-ups than those that already show every outcome moving.
    std::size_t units_below = 0;
    for (const flow::OutcomeValue& outcome : variants[1].outcomes) {
      const std::optional<Shift>& known = movements_[outcome.outcome].smallest;
      units_below = std::max(units_below, known ? known->difference.units : SIZE_MAX);
    }
    for (std::size_t first = 0; first < variants.size(); first += 2) {
      variants[list_new ? first : first + 1].translate = [&link](const Setup& setup) { return link.setup(setup); };
      plan.pairs.push_back({first, first + 1, 0, units_below});
    }
    plan.variants = std::move(variants);
    const Survey found = survey(plan, edit_.control);
    states_ += found.states;
    for (std::size_t pair = 0; pair < plan.pairs.size(); ++pair)
      record(plan.variants[2 * pair], plan.variants[2 * pair + 1], found.pairs[pair]);
    return found.spent;
  }

  void record(const Variant& before, const Variant& after, const PairResult& result) {
    for (std::size_t outcome = 0; outcome < after.outcomes.size(); ++outcome) {
      Movement& movement = movements_[after.outcomes[outcome].outcome];
      movement.extent.combine(result.extent);
      const std::optional<Difference>& first = result.first[outcome];
      const std::optional<Difference>& widest = result.widest[outcome];
      if (!first || !widest) continue;
      movement.swing = std::max(movement.swing, widest->swing);
      if (!movement.smallest || first->units < movement.smallest->difference.units)
        movement.smallest = {{before, after}, outcome, *first};
    }
  }

  Finding note(const Claim& claim, const Shift& shift, double swing) const {
    std::vector<Column> columns;
    for (const Variant& variant : shift.variants) {
      const std::string label = columns.empty() ? "before" : "after";
      columns.push_back(
          {variant, variant.own(shift.difference.setup).value_or(Setup()), label, "", claim.subject + "_" + label});
    }
    Contrast shown = contrast(std::move(columns), shift.outcome, shift.difference, edit_.states, edit_.control);
    Finding finding = change_note(claim);
    finding.message = fmt::format("the odds of {} have changed", claim.subject);
    finding.notes = {fmt::format("The chance that {} is {} was {}, and is now {}.", claim.subject, shown.value,
                                 shown.first, shown.second)};
    if (swing > shift.difference.swing + 1e-9)
      finding.notes.push_back(fmt::format("The largest swing found is {}.", swing_text(swing)));
    if (shift.difference.skimmed) finding.notes.emplace_back(skimmed_note);
    finding.readings = unusual_readings(edit_.after(), shift.variants[1].scenario.readings);
    shown.comparison.swing = swing;
    finding.comparison = std::move(shown.comparison);
    finding.witness = std::move(shown.witness);
    return finding;
  }

  const Edit& edit_;
  std::map<OutcomeId, Movement> movements_;
  std::uint64_t states_ = 0;
};

// A reading that only the old edition consults must be tried as well.
std::vector<Scenario> combinations_of(const Edit& edit, flow::EntryId play, std::vector<Scenario> own) {
  const flow::Entry& old_entry = edit.before().graph.entries[edit.back.plays[play]];
  const std::vector<AmbiguityId>& consulted = edit.after().graph.entries[play].ambiguities;
  for (const AmbiguityId old : old_entry.ambiguities) {
    const AmbiguityId id = edit.forth.ambiguities[old];
    if (!id || std::count(consulted.begin(), consulted.end(), id) > 0) continue;
    const typed::Ambiguity& ambiguity = edit.after().book.ambiguities[id];
    const std::size_t readings = edit.selection.readings.contains(ambiguity.name)
                                     ? 1
                                     : edit.after().book.enums[ambiguity.readings].values.size();
    for (std::size_t reading = 1; reading < readings; ++reading) {
      Scenario varied = own[0];
      varied.readings[id.index] = static_cast<Value>(reading);
      own.insert(own.begin() + 1, std::move(varied));
    }
  }
  return own;
}

}  // namespace

SetupOptions listing_for(const Correspondence& link, flow::EntryId play) {
  const flow::Entry& entry = link.from.graph.entries[play];
  const flow::Entry& other_entry = link.to.graph.entries[link.plays[play]];
  SetupOptions options{.varied = cell_use(link.from, entry).read, .multisets = interchangeable_types(link.from, entry)};
  const CellUse there = cell_use(link.to, other_entry);
  for (const Correspondence::CellPair& pair : link.cells) {
    const typed::Variable& one = link.from.book.variables[pair.variable];
    const typed::Variable& other = link.to.book.variables[link.variables[pair.variable]];
    const std::size_t cell = other.first_cell + pair.other_offset;
    const bool restricts = other.initial || one.type.range != other.type.range;
    if (there.read[cell] || there.assumed[cell] || restricts) options.varied[one.first_cell + pair.offset] = true;
  }
  const std::vector<bool> interchangeable = interchangeable_types(link.to, other_entry);
  for (const UnitTypeId type : link.unit_types.ids()) {
    if (link.unit_types[type] && !interchangeable[link.unit_types[type].index]) options.multisets[type.index] = false;
  }
  return options;
}

void add_changed_outcomes(const Edit& edit, Result& result) {
  std::map<flow::EntryId, std::vector<Scenario>> by_play;
  for (const Scenario& scenario : scenarios(edit.after(), edit.selection)) {
    if (scenario.entry.index < edit.back.plays.size() && edit.back.plays[scenario.entry])
      by_play[scenario.entry].push_back(scenario);
  }
  OutcomeStudy study(edit);
  for (auto& [play, combinations] : by_play) study.study(combinations_of(edit, play, std::move(combinations)));
  study.report(result);
}

}  // namespace ruleproof::compare
