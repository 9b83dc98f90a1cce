// A gap counts only where two intervals of `deviations_apart` each do not meet. A game that was cut off widens its
// interval, as it might have ended either way, and where a fault ended one nothing is said.
#include "solver/compare/estimates.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/machine/machine.h"
#include "solver/compare/aims.h"
#include "solver/odds/options.h"
#include "solver/odds/sample.h"
#include "solver/states/setups.h"

namespace ruleproof::compare {
namespace {

odds::SampledValues sample_variant(const Variant& variant, const Setup& setup, const OddsRequest& request,
                                   Control& control) {
  return odds::sample_values({*variant.model, request, variant.scenario, setup, variant.outcomes}, control);
}

Estimate chance_within(const odds::SampledValues& sample, std::uint64_t times) {
  Estimate chance = odds::chance_estimate(times, sample.runs, options::deviations_apart);
  chance.max = odds::chance_estimate(times + sample.mishaps.cut_off, sample.runs, options::deviations_apart).max;
  return chance;
}

bool can_search(const Variant& variant) {
  return !goals_in(*variant.model, variant.model->graph.entries[variant.scenario.entry]).empty() &&
         !odds::picks_together(*variant.model, variant.scenario);
}

std::vector<EstimatedGap> gaps_between(const Variant& first, const odds::SampledValues& a, const Variant& second,
                                       const odds::SampledValues& b, bool players_search) {
  std::vector<EstimatedGap> gaps;
  if (a.runs == 0 || b.runs == 0 || !a.mishaps.faults.empty() || !b.mishaps.faults.empty()) return gaps;
  const std::string basis = fmt::format(
      "The game is too large to solve, so these are estimates, from {} and {} games {}.", with_commas(a.runs),
      with_commas(b.runs), players_search ? "between players who search and see everything" : "with random choices");
  for (std::size_t outcome = 0; outcome < first.outcomes.size(); ++outcome) {
    if (a.mishaps.outcomes.contains(outcome) || b.mishaps.outcomes.contains(outcome)) continue;
    std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> by_value;
    for (const auto& [value, times] : a.histograms[outcome]) by_value[first.show(outcome, value)].first += times;
    for (const auto& [value, times] : b.histograms[outcome]) by_value[second.show(outcome, value)].second += times;
    EstimatedGap widest;
    for (const auto& [value, times] : by_value) {
      const Estimate x = chance_within(a, times.first);
      const Estimate y = chance_within(b, times.second);
      const double swing = std::abs(x.value - y.value);
      // Of two values that move as far, the later: true rather than false.
      if ((x.min <= y.max && y.min <= x.max) || order_of_means(swing, widest.swing) < 0) continue;
      const auto [one, other] = means_text(x.value, y.value, true);
      widest = {outcome, value, "about " + one, "about " + other, basis, players_search, swing};
    }
    if (widest.swing > 0) gaps.push_back(std::move(widest));
  }
  std::ranges::stable_sort(gaps, std::greater(), &EstimatedGap::swing);
  return gaps;
}

bool is_admitted(const Model& model, const Scenario& scenario, const Setup& setup) {
  return machine_for_setups(model, scenario).evaluate_in(setup, model.graph.entries[scenario.entry].admits) == 1;
}

}  // namespace

std::vector<Setup> setups_to_sample(const Model& model, const Scenario& scenario, Control& control) {
  std::vector<Setup> setups;
  for (const typed::NamedSetup& named : model.book.setups) {
    if (setups.size() < options::most_setups_estimated && is_admitted(model, scenario, named.setup))
      setups.push_back(named.setup);
  }
  if (!setups.empty()) return setups;
  SetupList list(model, scenario, control, {.waste_limit = options::least_waste});
  if (list.next()) setups.push_back(list.setup());
  return setups;
}

std::vector<EstimatedGap> estimated_gaps(const Variant& first, const Setup& first_setup, const Variant& second,
                                         const Setup& second_setup, std::uint64_t budget, Control& control) {
  if (!is_admitted(*first.model, first.scenario, first_setup) ||
      !is_admitted(*second.model, second.scenario, second_setup))
    return {};
  const std::uint64_t moves = std::max(budget, options::least_budget_of_estimates) * options::moves_per_state;
  OddsRequest request{.samples = options::most_games_compared,
                      .playouts = odds_options::playouts_of_a_balance,
                      .most_moves = moves / options::parts_for_random_games};
  const auto compared = [&] {
    const odds::SampledValues a = sample_variant(first, first_setup, request, control);
    const odds::SampledValues b = sample_variant(second, second_setup, request, control);
    return control.stopped() ? std::vector<EstimatedGap>() : gaps_between(first, a, second, b, request.has_players());
  };
  std::vector<EstimatedGap> gaps = compared();
  if (!gaps.empty() || !can_search(first) || !can_search(second)) return gaps;
  request.players = "search";
  request.most_moves = moves;
  return compared();
}

}  // namespace ruleproof::compare
