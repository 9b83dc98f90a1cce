#include "solver/odds/sample.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/flow/dataflow.h"
#include "model/machine/drive.h"
#include "solver/odds/caveats.h"
#include "solver/odds/options.h"
#include "solver/odds/players/game_log.h"
#include "solver/odds/players/options.h"
#include "solver/odds/players/thinker.h"

namespace ruleproof::odds {
namespace {

struct SampleTally {
  std::uint64_t runs = 0;
  std::uint64_t undecided = 0;
  // The outcomes, and then the counted steps.
  std::vector<Histogram> histograms;
  Mishaps mishaps;
  GameLog log;

  void add(const SampleTally& other) {
    runs += other.runs;
    undecided += other.undecided;
    mishaps.cut_off += other.mishaps.cut_off;
    histograms.resize(other.histograms.size());
    for (std::size_t index = 0; index < histograms.size(); ++index) add_to(histograms[index], other.histograms[index]);
    log.add(other.log);
    mishaps.faults.insert(other.mishaps.faults.begin(), other.mishaps.faults.end());
    mishaps.holes.insert(other.mishaps.holes.begin(), other.mishaps.holes.end());
    mishaps.outcomes.insert(other.mishaps.outcomes.begin(), other.mishaps.outcomes.end());
  }
};

class Sampler {
 public:
  // With no seats, every choice is random and nothing is logged.
  Sampler(const OddsQuestion& question, const Seats* seats, const Program& program, std::uint64_t task,
          std::uint64_t most_moves, Control& control)
      : question_(question),
        seats_(seats),
        control_(control),
        machine_(program),
        luck_(question.request.seed, task),
        most_moves_(most_moves),
        patience_(std::clamp(most_moves / 4, odds_options::least_patience, odds_options::most_patience)) {
    if (seats != nullptr) thinker_.emplace(question, *seats, program, task, control);
    machine_.loop_limit = odds_options::passes_between_stops;
    tally_.histograms.resize(question.outcomes.size() + question.counted.size());
  }

  SampleTally play(std::uint64_t runs) {
    const std::uint64_t batch = thinker_ ? 1 : odds_options::runs_between_checks;
    while (tally_.runs < runs && !has_thought(1) && (tally_.runs % batch != 0 || !control_.stopped())) {
      const Stop stop = play_one();
      // A player who was stopped has not thought.
      if ((!is_final(stop) || thinker_) && control_.stopped()) break;
      if (!is_final(stop) && has_thought(2)) break;
      record(stop);
      if (tally_.runs % batch == 0) control_.runs += batch;
    }
    control_.runs += tally_.runs % batch;
    tally_.mishaps.holes.insert(machine_.new_hits.begin(), machine_.new_hits.end());
    return std::move(tally_);
  }

 private:
  // A game that has begun may take as long again, so that the long games are not the ones left out.
  bool has_thought(std::uint64_t shares) const {
    return (thinker_ ? thinker_->steps() : steps_) / shares > most_moves_;
  }

  Stop play_one() {
    std::fill(machine_.counts.begin(), machine_.counts.end(), 0);
    std::uint64_t step = 1;
    thoughts_ = 0;
    const auto goes_on = [&](Stop stop) {
      if (step > patience_ || (step % odds_options::steps_between_checks < odds_options::steps_of_a_loop_stop &&
                               step > odds_options::steps_of_a_loop_stop && control_.stopped()))
        return false;
      step += stop == Stop::loop ? odds_options::steps_of_a_loop_stop : 1;
      return true;
    };
    const auto roll = [this] {
      tally_.log.count_roll();
      return luck_.roll(machine_);
    };
    tally_.log.begin_game();
    const Stop end = drive(machine_, machine_.start(question_.setup.cells), goes_on, roll, [this] { return choose(); });
    steps_ += step;
    return end;
  }

  ChoiceAnswer choose() {
    const std::optional<std::size_t> seat = thinker_ ? seats_->to_choose(machine_) : std::nullopt;
    if (!thinker_ || !seat) return machine_.option(luck_.pick(machine_));
    const bool thinks = (*seats_)[*seat].manner != Manner::random && machine_.option_count() > 1;
    if (thinks && (++thoughts_ > player_options::most_thoughts_in_a_game || has_thought(2) || control_.stopped()))
      return std::nullopt;
    const std::size_t option = thinks ? thinker_->choose(machine_, *seat) : luck_.pick(machine_);
    tally_.log.count_choice(*seats_, machine_, *seat, option);
    return machine_.option(option);
  }

  void record(Stop stop) {
    ++tally_.runs;
    if (seats_ != nullptr) tally_.log.end_game(*seats_, machine_, stop == Stop::end);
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
  const Seats* seats_;
  Control& control_;
  Machine machine_;
  Luck luck_;
  std::uint64_t most_moves_;
  std::uint64_t patience_;
  std::optional<Thinker> thinker_;
  std::uint64_t thoughts_ = 0;
  std::uint64_t steps_ = 0;
  SampleTally tally_;
};

Bounds interval_of(const Estimate& estimate) { return {estimate.min, estimate.max}; }
Bounds chance_interval(std::uint64_t times, std::uint64_t runs, double z = z_95) {
  return interval_of(chance_estimate(times, runs, z));
}
Bounds mean_interval(const Histogram& histogram, std::uint64_t runs) {
  return interval_of(mean_estimate(histogram, runs));
}

// Of the first outcome, where it has a value.
Interval possible_values(const OddsQuestion& question) {
  const auto& exprs = question.model.graph.exprs;
  const flow::Expr& value = exprs[question.outcomes[0].value];
  return value.op == flow::Op::attempt ? exprs[value.args[0]].range : value.range;
}

SampleTally play_all(const OddsQuestion& question, const Seats* seats, Control& control) {
  const Program program(
      question.model, question.scenario,
      {.watched = bridged_holes(question.model), .every_choice = seats != nullptr, .counted = question.counted});
  const std::uint64_t wanted = question.request.samples;
  const std::uint64_t per_task =
      std::min(odds_options::runs_per_task, seats == nullptr ? wanted : (wanted - 1) / player_options::tasks + 1);
  const std::uint64_t tasks = (wanted - 1) / per_task + 1;
  control.runs_planned = control.runs + wanted;
  SampleTally all;
  for (std::uint64_t first = 0; first < tasks && !control.stopped(); first += odds_options::tasks_per_round) {
    std::vector<SampleTally> tallies(std::min<std::uint64_t>(odds_options::tasks_per_round, tasks - first));
    run_tasks(tallies.size(), control.jobs, [&](std::size_t index) {
      const std::uint64_t task = first + index;
      tallies[index] = Sampler(question, seats, program, task, question.request.most_moves / tasks, control)
                           .play(std::min(per_task, wanted - task * per_task));
    });
    for (const SampleTally& tally : tallies) all.add(tally);
  }
  control.runs_planned = 0;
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
  std::optional<Seats> seats;
  if (question.request.has_players()) seats.emplace(question);
  const SampleTally tally = play_all(question, seats ? &*seats : nullptr, control);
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
  if (seats) {
    result.games = tally.log.games(question, *seats, tally.runs);
    result.warnings.insert(result.warnings.end(), seats->warnings().begin(), seats->warnings().end());
  }
  if (tally.runs < question.request.samples) {
    result.warnings.push_back(fmt::format("Only {} of {} runs were played: {}.", with_commas(tally.runs),
                                          with_commas(question.request.samples), control.cut_short()));
  }
}

bool picks_together(const Model& model, const Scenario& scenario) {
  return std::ranges::any_of(flow::nodes_of(model.graph.entries[scenario.entry]), [&](flow::NodeId node) {
    const auto* choice = std::get_if<flow::Choice>(&model.graph.nodes[node].what);
    return choice != nullptr && choice->seats > 0;
  });
}

SampledValues sample_values(const OddsQuestion& question, Control& control) {
  std::optional<Seats> seats;
  if (question.request.has_players()) seats.emplace(question);
  SampleTally tally = play_all(question, seats ? &*seats : nullptr, control);
  return {tally.runs, std::move(tally.histograms), std::move(tally.mishaps)};
}

WorthEstimate estimate_worth(const OddsQuestion& question, const std::function<Value(Value)>& worth, bool is_chance,
                             double deviations, Control& control) {
  const SampledValues tally = sample_values(question, control);
  if (tally.runs == 0) return {};
  Histogram worths;
  for (const auto& [value, times] : tally.histograms[0]) worths[worth(value)] += times;
  if (!is_chance) {
    const Estimate mean = wary_mean_estimate(worths, tally.runs, deviations, possible_values(question));
    return {interval_of(mean), tally.runs, tally.mishaps};
  }
  return {{chance_interval(worths[1], tally.runs, deviations).min,
           chance_interval(worths[1] + tally.mishaps.cut_off, tally.runs, deviations).max},
          tally.runs,
          tally.mishaps};
}

}  // namespace ruleproof::odds
