// Chances get Wilson's interval, which stays honest near 0 and 1, and means the normal one.
#include "solver/odds/sample.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "model/base/words.h"
#include "model/machine/dice.h"
#include "model/machine/drive.h"
#include "solver/odds/caveats.h"
#include "solver/odds/options.h"

namespace ruleproof::odds {
namespace {

// 95% of a normal distribution lies within so many standard deviations of its mean.
constexpr double z_95 = 1.959963984540054;

// How often each value came up.
using Histogram = std::map<Value, std::uint64_t>;

struct SampleTally {
  std::uint64_t runs = 0;
  std::uint64_t undecided = 0;
  // The outcomes, and then the counted steps.
  std::vector<Histogram> histograms;
  Mishaps mishaps;

  void add(const SampleTally& other) {
    runs += other.runs;
    undecided += other.undecided;
    mishaps.cut_off += other.mishaps.cut_off;
    histograms.resize(other.histograms.size());
    for (std::size_t index = 0; index < histograms.size(); ++index) {
      for (const auto& [value, times] : other.histograms[index]) histograms[index][value] += times;
    }
    mishaps.faults.insert(other.mishaps.faults.begin(), other.mishaps.faults.end());
    mishaps.holes.insert(other.mishaps.holes.begin(), other.mishaps.holes.end());
    mishaps.outcomes.insert(other.mishaps.outcomes.begin(), other.mishaps.outcomes.end());
  }
};

class Sampler {
 public:
  Sampler(const OddsQuestion& question, const Program& program, std::uint64_t task, Control& control)
      : question_(question), control_(control), machine_(program) {
    std::seed_seq seeds{question.request.seed, question.request.seed >> 32U, task, task >> 32U};
    random_.seed(seeds);
    machine_.loop_limit = odds_options::passes_between_stops;
    tally_.histograms.resize(question.outcomes.size() + question.counted.size());
  }

  SampleTally play(std::uint64_t runs) {
    while (tally_.runs < runs && (tally_.runs % odds_options::runs_between_checks != 0 || !control_.stopped())) {
      const Stop stop = play_one();
      if (!is_final(stop) && control_.stopped()) break;
      record(stop);
    }
    control_.runs += tally_.runs;
    tally_.mishaps.holes.insert(machine_.new_hits.begin(), machine_.new_hits.end());
    return std::move(tally_);
  }

 private:
  Stop play_one() {
    std::fill(machine_.counts.begin(), machine_.counts.end(), 0);
    std::uint64_t step = 1;
    const auto goes_on = [&](Stop stop) {
      if (step > patience_ || (step % odds_options::steps_between_checks < odds_options::steps_of_a_loop_stop &&
                               step > odds_options::steps_of_a_loop_stop && control_.stopped()))
        return false;
      step += stop == Stop::loop ? odds_options::steps_of_a_loop_stop : 1;
      return true;
    };
    const auto roll = [this] {
      const Pool pool = pool_of(machine_);
      throw_faces(pool, faces_,
                  [&] { return 1 + static_cast<Value>(random_() % static_cast<std::uint64_t>(pool.sides)); });
      return total_of(pool, faces_);
    };
    return drive(machine_, machine_.start(question_.setup.cells), goes_on, roll,
                 [this] { return machine_.option(machine_.option_with(random_() % machine_.lots())); });
  }

  void record(Stop stop) {
    ++tally_.runs;
    const std::size_t outcomes = question_.outcomes.size();
    for (std::size_t index = 0; index < question_.counted.size(); ++index) {
      ++tally_.histograms[outcomes + index][static_cast<Value>(machine_.counts[index])];
    }
    if (stop != Stop::end) return record_undecided(stop);
    for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
      const Value value = machine_.evaluate(question_.outcomes[outcome].value);
      if (value == no_value) {
        tally_.mishaps.outcomes.insert(outcome);
      } else {
        ++tally_.histograms[outcome][value];
      }
    }
  }

  void record_undecided(Stop stop) {
    ++tally_.undecided;
    if (stop == Stop::fault) {
      if (machine_.fault()) tally_.mishaps.faults.insert(machine_.fault());
      return;
    }
    ++tally_.mishaps.cut_off;
    // Where many runs never end, waiting as long for each would take hours.
    patience_ = std::max<std::uint64_t>(patience_ / 2, odds_options::least_patience);
  }

  const OddsQuestion& question_;
  Control& control_;
  Machine machine_;
  std::mt19937_64 random_;
  std::vector<Value> faces_;
  std::uint64_t patience_ = odds_options::most_patience;
  SampleTally tally_;
};

Bounds chance_interval(std::uint64_t times, std::uint64_t runs, double z = z_95) {
  const auto hits = static_cast<double>(times);
  const auto all = static_cast<double>(runs);
  const double square = z * z;
  const double middle = (hits + square / 2) / (all + square);
  const double half = z * std::sqrt(hits * (all - hits) / all + square / 4) / (all + square);
  return {.min = times == 0 ? 0 : middle - half, .max = times == runs ? 1 : middle + half};
}

// Runs that gave no value count as 0.
Bounds mean_interval(Histogram histogram, std::uint64_t runs, double z = z_95) {
  std::uint64_t valued = 0;
  double mean = 0;
  for (const auto& [value, times] : histogram) {
    valued += times;
    mean += static_cast<double>(value) * static_cast<double>(times) / static_cast<double>(runs);
  }
  if (valued < runs) histogram[0] += runs - valued;
  double squares = 0;
  for (const auto& [value, times] : histogram) {
    squares += std::pow(static_cast<double>(value) - mean, 2) * static_cast<double>(times);
  }
  const double half =
      z * std::sqrt(squares / static_cast<double>(std::max<std::uint64_t>(runs - 1, 1)) / static_cast<double>(runs));
  return {.min = histogram.begin()->first >= 0 ? std::max(mean - half, 0.0) : mean - half, .max = mean + half};
}

SampleTally play_all(const OddsQuestion& question, Control& control) {
  const Program program(question.model, question.scenario,
                        {.watched = bridged_holes(question.model), .counted = question.counted});
  const std::uint64_t wanted = question.request.samples;
  const std::uint64_t tasks = (wanted - 1) / odds_options::runs_per_task + 1;
  SampleTally all;
  for (std::uint64_t first = 0; first < tasks && !control.stopped(); first += odds_options::tasks_per_round) {
    std::vector<SampleTally> tallies(std::min<std::uint64_t>(odds_options::tasks_per_round, tasks - first));
    run_tasks(tallies.size(), control.jobs, [&](std::size_t index) {
      const std::uint64_t task = first + index;
      tallies[index] = Sampler(question, program, task, control)
                           .play(std::min(odds_options::runs_per_task, wanted - task * odds_options::runs_per_task));
    });
    for (const SampleTally& tally : tallies) all.add(tally);
  }
  return all;
}

OutcomeOdds estimate(const OddsQuestion& question, std::size_t outcome, const Histogram& histogram,
                     std::uint64_t runs) {
  OutcomeOdds odds{.name = question.name_of(outcome)};
  for (const auto& [value, times] : histogram) {
    odds.values.emplace_back(question.show(outcome, value), chance_interval(times, runs));
  }
  if (type_of(question.model, question.outcomes[outcome].outcome).kind == TypeKind::boolean) {
    odds.mean = chance_interval(histogram.contains(1) ? histogram.at(1) : 0, runs);
  } else if (question.has_mean(outcome)) {
    odds.mean = mean_interval(histogram, runs);
  }
  return odds;
}

}  // namespace

void sample(const OddsQuestion& question, OddsResult& result, Control& control) {
  const SampleTally tally = play_all(question, control);
  if (tally.runs == 0) throw InputError("no run was finished: " + control.cut_short());
  result.samples = result.stats.runs = tally.runs;
  const std::size_t outcomes = question.outcomes.size();
  for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
    result.outcomes.push_back(estimate(question, outcome, tally.histograms[outcome], tally.runs));
  }
  for (std::size_t index = 0; index < question.counted.size(); ++index) {
    result.counts.emplace_back(question.model.book.routines[question.counted[index]].name,
                               mean_interval(tally.histograms[outcomes + index], tally.runs));
  }
  result.undecided = chance_interval(tally.undecided, tally.runs);
  result.warnings = warnings_of(question, tally.mishaps);
  if (tally.runs < question.request.samples) {
    result.warnings.push_back(fmt::format("Only {} of {} runs were played: {}.", with_commas(tally.runs),
                                          with_commas(question.request.samples), control.cut_short()));
  }
}

Estimate estimate_worth(const OddsQuestion& question, const std::function<Value(Value)>& worth, bool is_chance,
                        double deviations, Control& control) {
  const SampleTally tally = play_all(question, control);
  if (tally.runs == 0) return {};
  Histogram worths;
  for (const auto& [value, times] : tally.histograms[0]) worths[worth(value)] += times;
  if (!is_chance) return {mean_interval(worths, tally.runs, deviations), tally.runs, tally.mishaps};
  return {{chance_interval(worths[1], tally.runs, deviations).min,
           chance_interval(worths[1] + tally.mishaps.cut_off, tally.runs, deviations).max},
          tally.runs,
          tally.mishaps};
}

}  // namespace ruleproof::odds
