// Set-ups are taken in batches that grow, and each variant works through a batch as a task of its own, on an equal
// share of what is left of the budget. A batch holds set-ups of one size, so the first difference has the fewest units.
#include "solver/compare/survey.h"

#include <algorithm>
#include <random>

#include "model/base/words.h"
#include "model/flow/queries.h"
#include "solver/compare/options.h"
#include "solver/compare/shared_setups.h"
#include "solver/states/cell_use.h"

namespace ruleproof::compare {
namespace {

// One variant's odds for as much of a batch as its share allows.
struct BatchOdds {
  // For the first set-ups of the batch. One that the variant does not allow has nothing.
  std::vector<std::optional<SetupOdds>> odds;
  std::string obstacle;
  std::set<flow::ProbeId> faults;
  std::uint64_t states = 0;
  std::uint64_t spent = 0;
};

class BatchSolver {
 public:
  BatchSolver(const Variant& variant, std::uint64_t budget, Control& control)
      : variant_(variant),
        budget_(budget),
        control_(control),
        runs_(*variant.model, variant.scenario, {.outcomes = variant.outcomes}, control) {
    if (variant.link != nullptr) counterparts_.emplace(*variant.link, variant.scenario);
  }

  BatchOdds run(const std::vector<Setup>& batch) {
    for (const Setup& listed : batch) {
      if (!take(listed)) break;
    }
    solve();
    result_.faults = runs_.faults();
    result_.states = runs_.states();
    result_.spent = runs_.spent() + solving_;
    return std::move(result_);
  }

 private:
  bool take(const Setup& listed) {
    const std::optional<Setup> setup = counterparts_ ? counterparts_->find(listed) : listed;
    if (counterparts_ && counterparts_->gave_up()) {
      result_.obstacle = "the assumptions rejected too many set-ups";
      return false;
    }
    if (setup && runs_.admits(*setup)) {
      // Each value of an outcome costs a pass over the whole graph, so set-ups that bring new ones share no gain.
      const bool crowded = !starts_.empty() && runs_.ending_count() > options::spare_endings + 2 * first_endings_;
      if ((crowded || !runs_.shares(*setup)) && !solve()) return false;
      const std::optional<odds::State> start = runs_.add(*setup, budget_ - std::min(budget_, solving_));
      if (!start) {
        result_.obstacle = obstacle_text(runs_.obstacle(), control_);
        return false;
      }
      if (starts_.empty()) first_endings_ = runs_.ending_count();
      starts_.push_back(*start);
      places_.push_back(result_.odds.size());
    }
    result_.odds.emplace_back();
    return true;
  }

  // What was explored within the budget may be solved a little beyond it, or all of it would be wasted.
  bool solve() {
    if (starts_.empty()) return true;
    const std::uint64_t allowance = std::max(budget_ - std::min(budget_, runs_.spent() + solving_), budget_ / 2);
    bool solved = true;
    try {
      const odds::Solver solver(runs_.graph(), control_, {.work_limit = solver_steps(allowance)});
      std::vector<SetupOdds> found = odds_from(variant_, runs_, solver, starts_);
      for (std::size_t index = 0; index < found.size(); ++index) result_.odds[places_[index]] = std::move(found[index]);
      solving_ += options::solver_start_cost + solver.work() / options::steps_per_state;
    } catch (const odds::Abandoned&) {
      solved = false;
      solving_ += allowance;
      result_.odds.resize(places_.front());
      result_.obstacle = obstacle_text(control_.stopped() ? odds::Obstacle::stopped : odds::Obstacle::budget, control_);
    }
    starts_.clear();
    places_.clear();
    runs_.clear();
    return solved;
  }

  const Variant& variant_;
  std::uint64_t budget_;
  Control& control_;
  odds::RunGraph runs_;
  std::optional<Counterparts> counterparts_;
  // Of the set-ups in the present graph: where each starts, and its place in the batch.
  std::vector<odds::State> starts_;
  std::vector<std::size_t> places_;
  std::size_t first_endings_ = 0;
  std::uint64_t solving_ = 0;
  BatchOdds result_;
};

// Set-ups that differ only in what a run changes can share states, so they are listed together.
SetupOptions sharing_order(const SurveyPlan& plan) {
  SetupOptions listing = plan.setups;
  listing.last = cell_use(plan.model, plan.model.graph.entries[plan.scenario.entry]).written;
  listing.waste_limit = std::min(listing.waste_limit, options::least_waste + solver_steps(plan.budget) / 4);
  return listing;
}

class Surveyor {
 public:
  Surveyor(const SurveyPlan& plan, Control& control)
      : plan_(plan),
        control_(control),
        options_(sharing_order(plan)),
        list_(plan.model, plan.scenario, control, options_) {
    const std::size_t outcomes = plan.variants[0].outcomes.size();
    survey_.pairs.resize(plan.pairs.size(), {.first = std::vector<std::optional<OddsDifference>>(outcomes),
                                             .widest = std::vector<std::optional<OddsDifference>>(outcomes)});
    for (std::size_t pair = 0; pair < plan.pairs.size(); ++pair) live_.push_back(pair);
  }

  Survey run() {
    more_ = list_.next();
    fewest_units_ = list_.units();
    for (std::size_t size = options::first_batch; more_;
         size = std::min(size * options::batch_growth, largest_batch())) {
      units_ = list_.units();
      std::erase_if(live_, [&](std::size_t pair) { return !is_wanted(pair); });
      if (live_.empty()) break;
      fill_batch(size);
      const auto answered = [&](std::size_t pair) { return is_answered(plan_.pairs[pair].topic); };
      work_batch(std::all_of(live_.begin(), live_.end(), answered) ? plan_.swing_budget : plan_.budget);
    }
    if (list_.gave_up()) {
      units_ = list_.units();
      const std::string why = control_.stopped() ? control_.cut_short() : "the assumptions rejected too many set-ups";
      for (const std::size_t pair : live_) end(pair, why);
    }
    sample();
    return std::move(survey_);
  }

 private:
  // Many a rule only bites in a battle larger than any that can all be compared. No claim grows by this.
  void sample() {
    sampling_ = true;
    std::size_t most_units = 0;
    for (const typed::UnitType& type : plan_.model.book.unit_types)
      most_units += static_cast<std::size_t>(type.count.hi);
    const std::size_t last = std::min(most_units, units_ + options::sampled_sizes);
    const std::uint64_t limit = survey_.spent + plan_.sampling;
    const std::vector<PairResult> surveyed = survey_.pairs;
    for (; units_ <= last && survey_.spent < limit && !control_.stopped(); ++units_) {
      live_.clear();
      for (std::size_t pair = 0; pair < surveyed.size(); ++pair) {
        const bool wanted = units_ < plan_.pairs[pair].units_below && !is_answered(plan_.pairs[pair].topic);
        if (!surveyed[pair].extent.complete && wanted) live_.push_back(pair);
      }
      if (live_.empty()) break;
      draw_batch();
      work_batch(survey_.spent + (limit - survey_.spent) / (last - units_ + 1));
    }
    for (std::size_t pair = 0; pair < surveyed.size(); ++pair) survey_.pairs[pair].extent = surveyed[pair].extent;
  }

  // An even draw from the set-ups of the present size, or from as many of them as can be listed.
  void draw_batch() {
    constexpr std::size_t size = options::sampled_batch;
    SetupOptions listing = options_;
    listing.units = {static_cast<Value>(units_), static_cast<Value>(units_)};
    listing.waste_limit /= options::sampled_sizes + 2;
    SetupList list(plan_.model, plan_.scenario, control_, std::move(listing));
    std::mt19937_64 random(units_);
    listed_ += batch_.size();
    batch_.clear();
    for (std::uint64_t seen = 0; seen < plan_.sampling / 4 && list.next(); ++seen) {
      const std::size_t place = random() % (seen + 1);
      if (seen < size) {
        batch_.push_back(list.setup());
        std::swap(batch_[place], batch_.back());
      } else if (place < size) {
        batch_[place] = list.setup();
      }
    }
  }

  std::size_t largest_batch() const {
    const std::size_t each = plan_.model.book.cell_count +
                             options::words_per_odds * plan_.variants.size() * (1 + plan_.variants[0].outcomes.size());
    return std::clamp<std::size_t>(control_.task_memory() / options::memory_per_batch_word / each, options::first_batch,
                                   options::largest_batch);
  }

  void end(std::size_t pair, const std::string& obstacle) {
    SurveyExtent& extent = survey_.pairs[pair].extent;
    extent.complete = false;
    extent.units = units_ > fewest_units_ ? units_ : 0;
    extent.obstacle = obstacle;
  }

  bool is_answered(std::size_t topic) const {
    std::vector<bool> differed(plan_.variants[0].outcomes.size());
    for (std::size_t pair = 0; pair < plan_.pairs.size(); ++pair) {
      for (std::size_t outcome = 0; outcome < differed.size() && plan_.pairs[pair].topic == topic; ++outcome) {
        if (survey_.pairs[pair].first[outcome]) differed[outcome] = true;
      }
    }
    const auto count = static_cast<std::size_t>(std::count(differed.begin(), differed.end(), true));
    return plan_.every_outcome ? count == differed.size() : count > 0;
  }

  bool is_wanted(std::size_t pair) {
    if (!survey_.pairs[pair].extent.complete) return false;
    const bool answered = survey_.spent >= plan_.swing_budget && is_answered(plan_.pairs[pair].topic);
    if (!answered && units_ < plan_.pairs[pair].units_below) return true;
    end(pair, "a difference was found");
    return false;
  }

  // A batch goes on past its size while the set-ups can share states.
  void fill_batch(std::size_t size) {
    const auto shares = [&](const Setup& a, const Setup& b) {
      for (std::size_t cell = 0; cell < a.cells.size(); ++cell) {
        if (!options_.last[cell] && a.cells[cell] != b.cells[cell]) return false;
      }
      return true;
    };
    listed_ += batch_.size();
    batch_.clear();
    const std::size_t most = std::min(largest_batch(), options::batch_overrun * size);
    do {
      batch_.push_back(list_.setup());
      more_ = list_.next();
    } while (more_ && list_.units() == units_ && batch_.size() < most &&
             (batch_.size() < size || shares(batch_.back(), list_.setup())));
    survey_.spent += batch_.size();
  }

  // The budget is for all that the survey has spent.
  void work_batch(std::uint64_t budget) {
    std::set<std::size_t> wanted;
    for (const std::size_t pair : live_) {
      wanted.insert({plan_.pairs[pair].first, plan_.pairs[pair].second});
    }
    const std::vector<std::size_t> variants(wanted.begin(), wanted.end());
    const std::uint64_t share = (budget - std::min(budget, survey_.spent)) / variants.size();
    std::vector<BatchOdds> passes(plan_.variants.size());
    run_tasks(variants.size(), control_.heavy_jobs(), [&](std::size_t task) {
      passes[variants[task]] = BatchSolver(plan_.variants[variants[task]], share, control_).run(batch_);
    });
    for (const std::size_t variant : variants) {
      survey_.states += passes[variant].states;
      survey_.spent += passes[variant].spent;
      for (const flow::ProbeId probe : passes[variant].faults) {
        survey_.faults.insert(flow::claim_id(plan_.variants[variant].model->graph.probes[probe]));
      }
    }
    for (const std::size_t pair : live_) weigh(pair, passes[plan_.pairs[pair].first], passes[plan_.pairs[pair].second]);
    std::erase_if(live_, [&](std::size_t pair) { return !survey_.pairs[pair].extent.complete; });
  }

  void weigh(std::size_t pair, const BatchOdds& first, const BatchOdds& second) {
    PairResult& result = survey_.pairs[pair];
    const std::size_t known = std::min(first.odds.size(), second.odds.size());
    for (std::size_t place = 0; place < known; ++place) {
      const std::optional<SetupOdds>& one = first.odds[place];
      const std::optional<SetupOdds>& other = second.odds[place];
      if (!one || !other) continue;
      ++result.extent.setups;
      for_each_value(*one, *other, [&](const ValueOdds& value, odds::Chance a, odds::Chance b) {
        if (odds::different_odds(a, b)) note(result, value.outcome, place, odds::swing(a, b), *one, *other);
      });
    }
    if (known < batch_.size()) end(pair, first.odds.size() == known ? first.obstacle : second.obstacle);
  }

  void note(PairResult& result, std::size_t outcome, std::size_t place, double swing, const SetupOdds& one,
            const SetupOdds& other) const {
    const auto here = [&] {
      return OddsDifference{batch_[place], units_, listed_ + place, swing, one, other, sampling_};
    };
    std::optional<OddsDifference>& first = result.first[outcome];
    std::optional<OddsDifference>& widest = result.widest[outcome];
    if (!first) first = here();
    if (!widest || (widest->rank != listed_ + place && swing > widest->swing + options::rounding_noise))
      widest = here();
    if (first->rank == listed_ + place) first->swing = std::max(first->swing, swing);
    if (widest->rank == listed_ + place) widest->swing = std::max(widest->swing, swing);
  }

  const SurveyPlan& plan_;
  Control& control_;
  SetupOptions options_;
  SetupList list_;
  // Whether the list stands at a set-up that is in no batch yet.
  bool more_ = false;
  bool sampling_ = false;
  std::vector<Setup> batch_;
  std::uint64_t listed_ = 0;
  std::size_t fewest_units_ = 0;
  std::size_t units_ = 0;
  std::vector<std::size_t> live_;
  Survey survey_;
};

}  // namespace

void SurveyExtent::combine(const SurveyExtent& other) {
  const std::uint64_t most = std::max(setups, other.setups);
  if (!other.complete && (complete || other.units < units)) *this = other;
  setups = most;
}

Grounds SurveyExtent::grounds() const {
  if (complete) return {Fact::every_setup};
  return units > 1 ? Grounds{Fact::every_setup, Ground(Fact::up_to_units, units - 1)}
                   : Grounds{Ground(Fact::setups, setups)};
}

Survey survey(const SurveyPlan& plan, Control& control) { return Surveyor(plan, control).run(); }

}  // namespace ruleproof::compare
