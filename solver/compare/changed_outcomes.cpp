// Each shared play is surveyed in both editions under each combination of readings, the defaults first. Set-ups are
// listed by one edition, and each is compared with one counterpart in the other. Where both editions read something
// that they alone leave open, each lists in turn. That covers every pair of set-ups which agree on what is shared: each
// has the odds of the other edition's one counterpart, and those two counterparts are themselves compared.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/compare/changes.h"
#include "solver/compare/contrast.h"
#include "solver/compare/estimates.h"
#include "solver/compare/options.h"
#include "solver/compare/shared_setups.h"
#include "solver/odds/question.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

struct ChangedOdds {
  Both<Variant> variants;
  std::size_t outcome = 0;
  OddsDifference difference;
};

struct EstimatedChange {
  EstimatedGap gap;
  // In the new edition.
  Scenario scenario;
  Setup setup;
};

// All that is known of one outcome, over all plays.
struct OutcomeRecord {
  std::optional<ChangedOdds> smallest;
  std::optional<EstimatedChange> estimated;
  double swing = 0;
  SurveyExtent extent;
  // The plays that the extent speaks for.
  Both<std::set<flow::EntryId>> plays;
  LeftOut left_out;
  std::set<std::string> faults;
};

const flow::OutcomeValue* outcome_named(const Model& model, flow::EntryId play, const std::string& name) {
  for (const flow::OutcomeValue& outcome : model.graph.entries[play].outcomes) {
    if (model.book.outcomes[outcome.outcome].name == name) return &outcome;
  }
  return nullptr;
}

class OutcomeStudy {
 public:
  explicit OutcomeStudy(const EditionPair& edit) : edit_(edit) {}

  void study(Both<flow::EntryId> play) {
    const Both<Variant> shared = shared_outcomes(play);
    if (shared[new_edition].outcomes.empty()) return;
    Both<std::vector<AmbiguityId>> consulted;
    Both<bool> lists{};
    // The other readings can share a list of set-ups, unless the assumptions consult them.
    bool apart = false;
    for (const std::size_t edition : both_editions) {
      const flow::Entry& entry = edit_.model(edition).graph.entries[play[edition]];
      consulted[edition] = entry.ambiguities;
      lists[edition] = has_own_start(edit_.links[other_than(edition)], cell_use(edit_.model(edition), entry).read);
      apart = apart || !flow::assumed_readings(edit_.model(edition).graph, entry).empty();
    }
    if (!lists[old_edition]) lists[new_edition] = true;
    LeftOut left_out;
    const std::vector<Both<Scenario>> all = edit_.combinations(play, consulted, left_out);
    for (const flow::OutcomeValue& outcome : shared[new_edition].outcomes)
      records_[outcome.outcome].left_out.insert(left_out.begin(), left_out.end());
    std::uint64_t left = edit_.states;
    too_large_ = !all.empty();
    for (std::size_t first = 0; first < all.size();) {
      const std::size_t last = first == 0 || apart ? first + 1 : all.size();
      // The defaults get half, and the other groups equal parts of the rest.
      const std::uint64_t share = last == all.size() ? left : left / (first == 0 ? 2 : all.size() - first);
      for (const std::size_t lister : both_editions) {
        if (!lists[lister]) continue;
        left -= std::min(left, pursue(shared, std::span(all).subspan(first, last - first), lister,
                                      lists[other_than(lister)] ? share / 2 : share));
      }
      first = last;
    }
    if (too_large_) estimate(shared, all[0]);
  }

  void report(Result& result) {
    result.stats.states += states_;
    std::vector<std::pair<double, Finding>> notes;
    for (const OutcomeId id : edit_.after().book.outcomes.ids()) {
      const typed::Outcome& outcome = edit_.after().book.outcomes[id];
      if (!is_wanted(outcome.name)) continue;
      const OutcomeRecord& record = records_[id];
      Claim claim = change_claim(edit_.after(), Kind::changed_outcome, outcome);
      if (record.smallest) {
        claim.scope = {Fact::differs};
        notes.emplace_back(record.swing, note(claim, *record.smallest, record));
      } else {
        judge(claim, record);
        if (record.estimated) notes.emplace_back(record.estimated->gap.swing, note(claim, *record.estimated));
      }
      result.claims.push_back(std::move(claim));
    }
    std::stable_sort(notes.begin(), notes.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first + options::equal_swings; });
    for (auto& [swing, finding] : notes) result.findings.push_back(std::move(finding));
  }

 private:
  std::vector<flow::EntryId> plays_with(std::size_t edition, const std::string& outcome) const {
    std::vector<flow::EntryId> plays;
    for (const flow::EntryId play : edit_.links[edition].plays.ids()) {
      if (outcome_named(edit_.model(edition), play, outcome) != nullptr) plays.push_back(play);
    }
    return plays;
  }

  bool is_wanted(const std::string& outcome) const {
    const std::vector<flow::EntryId> plays = plays_with(new_edition, outcome);
    return !plays_with(old_edition, outcome).empty() &&
           std::any_of(plays.begin(), plays.end(), [&](flow::EntryId play) { return edit_.is_selected(play); });
  }

  void judge(Claim& claim, const OutcomeRecord& record) const {
    const SurveyExtent& extent = record.extent;
    if (extent.setups == 0) {
      claim.scope = {extent.complete ? Fact::no_shared_setup_has_it : Ground(Fact::no_setup_compared, extent.obstacle)};
      return;
    }
    claim.scope = {Ground(Fact::same_odds, 0, extent.grounds())};
    if (!extent.complete) claim.scope.emplace_back(Fact::ended_by, extent.obstacle);
    claim.assuming.assign(record.faults.begin(), record.faults.end());
    LeftOut left_out = record.left_out;
    for (const std::size_t edition : both_editions) {
      for (const flow::EntryId play : plays_with(edition, claim.subject)) {
        if (!record.plays[edition].contains(play)) left_out.insert(edit_.play_words(edition, play));
      }
    }
    admit_left_out(claim, left_out);
  }

  // The variants have no scenario yet. Both show values in the new edition's words.
  Both<Variant> shared_outcomes(Both<flow::EntryId> play) const {
    Variant before{&edit_.before()};
    Variant after{&edit_.after()};
    for (const flow::OutcomeValue& outcome : edit_.after().graph.entries[play[new_edition]].outcomes) {
      const std::string& name = edit_.after().book.outcomes[outcome.outcome].name;
      if (const flow::OutcomeValue* old = outcome_named(edit_.before(), play[old_edition], name)) {
        before.outcomes.push_back(*old);
        after.outcomes.push_back(outcome);
      }
    }
    before.rename = [this, olds = before.outcomes, news = after.outcomes](std::size_t outcome, Value value) {
      const Type& old_type = odds::type_of(edit_.before(), olds[outcome].outcome);
      const Type& new_type = odds::type_of(edit_.after(), news[outcome].outcome);
      const std::optional<Value> same = edit_.links[old_edition].value(old_type, new_type, value);
      return same ? show_value(edit_.after().book, new_type, *same) : show_value(edit_.before().book, old_type, value);
    };
    return {std::move(before), std::move(after)};
  }

  // Gives what it spent.
  std::uint64_t pursue(Both<Variant> shared, std::span<const Both<Scenario>> combinations, std::size_t lister,
                       std::uint64_t budget) {
    const Correspondence& link = edit_.links[lister];
    const Scenario& listed = combinations[0][lister];
    // A third is kept for sampling the sizes that listing does not reach.
    SurveyPlan plan{.model = link.from,
                    .scenario = listed,
                    .setups = listing_for(link, listed.entry),
                    .budget = budget / 3 * 2,
                    .swing_budget = std::min<std::uint64_t>(budget / 4, options::edition_swing_budget),
                    .sampling = budget / 3,
                    .every_outcome = true};
    // Nothing is to be gained from larger set-ups than those that already show every outcome moving.
    std::size_t units_below = 0;
    for (const flow::OutcomeValue& outcome : shared[new_edition].outcomes) {
      const std::optional<ChangedOdds>& known = records_[outcome.outcome].smallest;
      units_below = std::max(units_below, known ? known->difference.units : SIZE_MAX);
    }
    shared[other_than(lister)].link = &link;
    for (const Both<Scenario>& scenarios : combinations) {
      plan.pairs.push_back({plan.variants.size(), plan.variants.size() + 1, 0, units_below});
      for (const std::size_t edition : {old_edition, new_edition})
        plan.variants.emplace_back(shared[edition]).scenario = scenarios[edition];
    }
    const Survey found = survey(plan, edit_.control);
    states_ += found.states;
    for (std::size_t pair = 0; pair < plan.pairs.size(); ++pair)
      remember({plan.variants[2 * pair], plan.variants[2 * pair + 1]}, found.pairs[pair], found.faults);
    return found.spent;
  }

  void remember(const Both<Variant>& variants, const PairResult& result, const std::set<std::string>& faults) {
    for (std::size_t outcome = 0; outcome < result.first.size(); ++outcome) {
      OutcomeRecord& record = records_[variants[new_edition].outcomes[outcome].outcome];
      record.extent.combine(result.extent);
      too_large_ = too_large_ && result.extent.setups == 0 && !result.extent.complete;
      record.faults.insert(faults.begin(), faults.end());
      if (result.extent.setups > 0 || !result.extent.complete) {
        for (const std::size_t edition : both_editions) record.plays[edition].insert(variants[edition].scenario.entry);
      }
      const std::optional<OddsDifference>& first = result.first[outcome];
      const std::optional<OddsDifference>& widest = result.widest[outcome];
      if (!first || !widest) continue;
      record.swing = std::max(record.swing, widest->swing);
      if (!record.smallest || first->units < record.smallest->difference.units)
        record.smallest = {variants, outcome, *first};
    }
  }

  void estimate(Both<Variant> shared, const Both<Scenario>& scenarios) {
    for (const std::size_t edition : both_editions) shared[edition].scenario = scenarios[edition];
    const std::vector<Setup> setups = setups_to_sample(edit_.after(), scenarios[new_edition], edit_.control);
    for (const Setup& setup : setups) {
      const std::optional<Setup> old = Counterparts(edit_.links[new_edition], scenarios[old_edition]).find(setup);
      if (!old) continue;
      for (EstimatedGap& gap : estimated_gaps(shared[old_edition], *old, shared[new_edition], setup,
                                              edit_.states / setups.size(), edit_.control)) {
        std::optional<EstimatedChange>& known = records_[shared[new_edition].outcomes[gap.outcome].outcome].estimated;
        if (!known || gap.swing > known->gap.swing) known = {std::move(gap), scenarios[new_edition], setup};
      }
    }
  }

  Finding note(const Claim& claim, const EstimatedChange& change) const {
    Finding finding = change_note(claim);
    finding.message = fmt::format("the odds of {} have changed, by an estimate", claim.subject);
    finding.notes = {fmt::format("The chance that {} is {} was {}, and is now {}.", claim.subject, change.gap.value,
                                 change.gap.first, change.gap.second),
                     change.gap.basis};
    if (const std::string setup = plain_setup(edit_.after(), change.scenario, change.setup); !setup.empty())
      finding.notes.push_back(fmt::format("They began from this set-up: {}.", setup));
    return finding;
  }

  Finding note(const Claim& claim, const ChangedOdds& change, const OutcomeRecord& record) const {
    std::vector<Column> columns;
    for (const Variant& variant : change.variants) {
      const std::string label = columns.empty() ? "before" : "after";
      Setup setup = change.difference.setup;
      if (variant.link != nullptr) setup = Counterparts(*variant.link, variant.scenario).find(setup).value_or(Setup());
      columns.push_back({variant, std::move(setup), label, "", claim.subject + "_" + label, label + " the edit"});
    }
    ContrastedOdds shown = contrast(std::move(columns), change.outcome, change.difference, edit_.states, edit_.control);
    Finding finding = change_note(claim);
    finding.message = fmt::format("the odds of {} have changed", claim.subject);
    finding.notes = {fmt::format("The chance that {} is {} was {}, and is now {}.", claim.subject, shown.value,
                                 shown.first, shown.second)};
    finding.notes.insert(finding.notes.end(), shown.left_out.begin(), shown.left_out.end());
    if (record.swing > change.difference.swing + options::least_difference) {
      finding.notes.push_back(
          fmt::format("The largest swing found is {}.{}", swing_text(record.swing), swing_caveat(record.faults)));
    }
    if (change.difference.sampled) finding.notes.emplace_back(sampled_note);
    finding.readings = unusual_readings(edit_.after(), change.variants[new_edition].scenario.readings);
    shown.comparison.swing = record.swing;
    finding.comparison = std::move(shown.comparison);
    finding.witness = std::move(shown.witness);
    return finding;
  }

  const EditionPair& edit_;
  // By outcome of the new edition.
  std::map<OutcomeId, OutcomeRecord> records_;
  std::uint64_t states_ = 0;
  // Of the play in hand: not one of its set-ups could be solved.
  bool too_large_ = false;
};

}  // namespace

void add_changed_outcomes(const EditionPair& edit, Result& result) {
  OutcomeStudy study(edit);
  for (const Both<flow::EntryId>& play : edit.plays) study.study(play);
  study.report(result);
}

}  // namespace ruleproof::compare
