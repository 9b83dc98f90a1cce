#include "properties/fuzz/leads.h"

#include "properties/players/options.h"

namespace ruleproof::fuzzing {

Lead& Leads::extreme(bool most_worn, const Coverage& coverage, Rng& rng) {
  const auto wear = [&](const Lead& lead) { return coverage.times_met(lead.feature) + lead.times_followed; };
  Lead* best = &leads_[rng.below(leads_.size())];
  for (int draw = 1; draw < options::leads_compared; ++draw) {
    Lead& other = leads_[rng.below(leads_.size())];
    if ((wear(other) > wear(*best)) == most_worn) best = &other;
  }
  return *best;
}

void Leads::keep(Lead lead, const Coverage& coverage, Rng& rng) {
  const auto size = [](const Lead& one) { return one.cells.size() + one.answers.size(); };
  while (!leads_.empty() && (leads_.size() >= options::most_leads || values_kept_ > options::most_values_in_leads)) {
    std::swap(extreme(true, coverage, rng), leads_.back());
    values_kept_ -= size(leads_.back());
    leads_.pop_back();
  }
  values_kept_ += size(lead);
  leads_.push_back(std::move(lead));
}

const Lead& Leads::follow(const Coverage& coverage, Rng& rng) {
  Lead& lead = extreme(false, coverage, rng);
  ++lead.times_followed;
  return lead;
}

}  // namespace ruleproof::fuzzing
