// Runs come in batches of one style, and a batch plays several set-ups many times each, so that generating costs
// little beside playing. Every limit is counted in work, so a task always gives the same answer.
//
// Some batches are steered: their runs are watched for what is new, and most of them vary an earlier run that was. Such
// a run too has a set-up that meets the assumptions, dice that can fall and legal choices, so it is a run of the book.
#include "properties/fuzz/fuzzer.h"

#include <algorithm>

#include "model/machine/drive.h"
#include "properties/fuzz/leads.h"
#include "properties/players/options.h"
#include "properties/players/player.h"
#include "properties/players/setup_source.h"

namespace ruleproof {
namespace fuzzing {
namespace {

std::uint64_t possible_details(const flow::Probe& probe) {
  if (probe.role != flow::Probe::Role::alarm) return 1;
  std::uint64_t count = 1;
  for (const flow::Digit& digit : probe.digits)
    count = std::min(options::details_kept, count * std::min(digit.radix, options::details_kept));
  return count;
}

std::uint64_t most_work_in_a_run(const flow::Graph& graph) {
  std::uint64_t allowances = 1;
  for (const flow::Search& search : graph.searches)
    allowances = std::max(allowances, graph.stores[search.entered].range.size() / options::places_for_each_allowance);
  return options::most_work_in_a_run * std::min(allowances, options::most_allowances);
}

class Fuzzer {
 public:
  Fuzzer(const Task& task, FuzzOptions options)
      : task_(task),
        graph_(task.model.graph),
        options_(options),
        source_(task.model, task.scenario, task.known.setups),
        open_(task.open),
        details_(graph_.probes.size()) {
    open_.resize(graph_.probes.size());
    for (flow::ProbeId probe : graph_.entries[task.scenario.entry].probes) {
      open_count_ += open_[probe.index] ? 1 : 0;
      unsighted_alarms_ += is_alarm(probe) ? 1 : 0;
    }
    has_alarms_ = unsighted_alarms_ > 0;
    for (const auto& known : task.known.sightings) count_detail(known.first.probe);
  }

  Evidence run() {
    for (std::uint64_t batch = 0; !finished(); ++batch) {
      if (!machine_ || recompiling_pays()) compile();
      const std::uint64_t before = found_.reach.runs;
      const Style style = source_.style(scramble(task_.seed, batch));
      if (options_.steered && before >= options::runs_before_steering && batch >= next_steered_batch_) {
        batches_between_ =
            steer_batch(style) ? 0 : std::min(batches_between_ * 3 / 2 + 1, options::most_batches_between);
        next_steered_batch_ = batch + 1 + batches_between_;
      } else {
        play_batch(style);
      }
      task_.control.runs += found_.reach.runs - before;
    }
    return std::move(found_);
  }

 private:
  bool is_alarm(flow::ProbeId probe) const { return graph_.probes[probe].role == flow::Probe::Role::alarm; }
  std::uint64_t work() const {
    return work_ + source_.work() + (machine_ ? machine_->work() : 0) + (coverage_ ? coverage_->work() : 0);
  }

  bool finished() const {
    if (found_.reach.runs >= task_.budget || source_.barren() || task_.control.stopped()) return true;
    if (options_.every_run) return open_count_ == 0 && has_alarms_ && unsighted_alarms_ == 0;
    return open_count_ == 0 ||
           work() / options::work_of_a_run >= task_.budget + 2 * options::most_work_in_a_run / options::work_of_a_run;
  }

  bool recompiling_pays() const {
    return open_count_ < open_when_compiled_ && machine_->work() + work_ - work_when_compiled_ > compiling_cost_;
  }

  void compile() {
    // Each time waits twice as long, so that probes which close one by one cost few compilations.
    compiling_cost_ = machine_ ? 2 * compiling_cost_ : 20 * (graph_.exprs.size() + graph_.nodes.size());
    if (machine_) work_ += machine_->work();
    machine_.emplace(Program(task_.model, task_.scenario, {.watched = open_}));
    open_when_compiled_ = open_count_;
    work_when_compiled_ = work_;
  }

  // Batches start short, so that a budget of a few hundred runs still sees many styles.
  std::uint64_t batch_length() const {
    const std::uint64_t runs = found_.reach.runs;
    return std::clamp<std::uint64_t>(runs / 32, 1, options::most_runs_in_a_batch);
  }

  // Gives whether there is room for another run.
  auto begin_batch() const {
    return [this, last_run = std::min(found_.reach.runs + batch_length(), task_.budget),
            work_limit = work() + options::work_of_a_batch] {
      return found_.reach.runs < last_run && work() < work_limit;
    };
  }

  void play_batch(const Style& style) {
    const std::uint64_t repeats = std::clamp<std::uint64_t>(batch_length() / 16, 1, options::most_runs_of_a_setup);
    const auto has_room = begin_batch();
    Rng rng(style.seed);
    while (has_room() && source_.draw(style, rng, cells_)) {
      for (std::uint64_t repeat = 0; repeat < repeats && has_room(); ++repeat) {
        play([] {}, [&](std::uint64_t& work) { return throw_pool(*machine_, rng, work); },
             [&] { return pick(style.habits, rng); });
        // With nothing to roll or choose, the next run would be the same.
        if (moves_.empty()) break;
      }
    }
  }

  // Whether a run did something new.
  bool steer_batch(const Style& style) {
    if (!coverage_) coverage_.emplace(task_.model, graph_.entries[task_.scenario.entry]);
    const auto has_room = begin_batch();
    Rng rng(style.seed);
    bool news = false;
    while (has_room()) {
      Lead run{.habits = style.habits};
      std::optional<std::size_t> known;
      if (!leads_.empty() && !rng.one_in(4)) known = vary(leads_.follow(*coverage_, rng), run, rng);
      if (!known && !source_.draw(style, rng, cells_)) break;
      news = play_and_watch(std::move(run), known.value_or(0), rng) || news;
    }
    return news;
  }

  // Starts from a set-up much like the lead's, changes one of its answers, or goes on from its end or a little before.
  // Gives how many answers lead where they did, or nothing if the run would be the lead's again.
  std::optional<std::size_t> vary(const Lead& lead, Lead& run, Rng& rng) {
    cells_ = lead.cells;
    if (rng.one_in(2)) run.habits = lead.habits;
    if (lead.answers.empty() || rng.one_in(3)) {
      source_.vary(cells_, 1 + rng.below(3), rng);
      if (cells_ != lead.cells) return 0;
      if (lead.answers.empty()) return std::nullopt;
    }
    run.answers = lead.answers;
    if (rng.one_in(2)) return run.answers.size();
    const std::size_t at = run.answers.size() - 1 - rng.any_magnitude(run.answers.size());
    if (rng.one_in(2)) {
      run.answers.resize(at);
    } else {
      run.answers[at] = rng.next();
    }
    return at;
  }

  // Gives the answers that `run` holds, and then new ones. Of the new things that it does after the `known` answers,
  // the last is kept, as its lead passes the others.
  bool play_and_watch(Lead run, std::size_t known, Rng& rng) {
    std::optional<Feature> feature = known == 0 ? coverage_->begin(cells_) : std::nullopt;
    bool begun = known == 0;
    std::size_t given = 0;
    std::size_t needed = 0;
    std::size_t sighted = found_.sightings.size();
    const auto watch = [&] {
      if (given < known) return;
      if (!std::exchange(begun, true)) coverage_->resume(machine_->slots());
      std::optional<Feature> met = coverage_->look(machine_->slots(), machine_->node());
      if (std::exchange(sighted, found_.sightings.size()) < found_.sightings.size()) met = coverage_->meet(~sighted);
      if (!met) return;
      feature = met;
      needed = given;
    };
    const auto total = [&](std::uint64_t& work) {
      if (given == run.answers.size()) run.answers.push_back(rng.next());
      Rng luck(run.answers[given++]);
      return throw_pool(*machine_, luck, work);
    };
    play(watch, total, [&] {
      if (given == run.answers.size()) run.answers.push_back(pick(run.habits, rng));
      return run.answers[given++] % machine_->option_count();
    });
    if (!feature) return false;
    run.cells = cells_;
    run.answers.resize(needed);
    run.feature = *feature;
    leads_.keep(std::move(run), *coverage_, rng);
    return true;
  }

  std::size_t pick(const Habits& habits, Rng& rng) const {
    return pick_option(choice_at(graph_, *machine_), *machine_, habits, machine_->node().index, moves_.size(), rng);
  }

  // Calls `watch` at each stop, `total` for each pool, and `option_number` for each choice.
  template <class Watch, class Total, class OptionNumber>
  void play(const Watch& watch, const Total& total, const OptionNumber& option_number) {
    Machine& machine = *machine_;
    const std::uint64_t work_before = machine.work();
    std::uint64_t own_work = cells_.size() / 16;
    moves_.clear();
    found_.reach.units_fuzzed = std::max(found_.reach.units_fuzzed, source_.space().unit_total(cells_));
    machine.loop_limit = run_limit_;
    machine.work_limit = 2 * most_work_;
    const auto goes_on = [&](Stop stop) {
      if (!machine.new_hits.empty()) record_hits();
      watch();
      own_work += options::work_of_a_stop;
      return stop != Stop::loop && moves_.size() < options::most_moves &&
             machine.work() - work_before + own_work <= run_limit_;
    };
    const auto roll = [&] { return moves_.emplace_back(total(own_work)); };
    const auto choose = [&] {
      const std::span<const Value> option = machine.option(option_number());
      for (Value value : option) moves_.push_back(value);
      own_work += machine.option_count();
      return option;
    };
    const Stop stop = drive(machine, machine.start(cells_), goes_on, roll, choose);
    work_ += own_work;
    conclude(stop, machine.work() - work_before + own_work);
  }

  void conclude(Stop stop, std::uint64_t run_work) {
    if (stop == Stop::rejected) throw std::logic_error("the fuzzer drew a set-up that the play rejects");
    ++found_.reach.runs;
    if (stop == Stop::fault) found_.faults.emplace(machine_->node(), machine_->fault());
    if (stop == Stop::end || stop == Stop::fault) {
      longest_run_ = std::max(longest_run_, run_work);
      run_limit_ = std::max(run_limit_, std::min(4 * longest_run_, most_work_));
      return;
    }
    ++found_.reach.runs_cut;
    if (stop != Stop::exhausted) keep_unfinished();
    // Where runs go on for ever, waiting as long for each would use up the budget on a handful.
    run_limit_ = std::min(run_limit_, std::max({run_limit_ / 2, 4 * longest_run_, options::work_of_a_run}));
  }

  Witness witness() const { return {task_.scenario, Setup{cells_}, moves_}; }

  // The smallest battles are the ones that the explorer can finish.
  void keep_unfinished() {
    std::vector<Witness>& kept = found_.unfinished;
    const auto units = [this](const Cells& cells) { return source_.space().unit_total(cells); };
    const auto place = std::find_if(kept.begin(), kept.end(),
                                    [&](const Witness& other) { return units(other.setup.cells) > units(cells_); });
    if (place == kept.end() && kept.size() == options::unfinished_kept) return;
    const auto same = [this](const Witness& other) { return other.setup.cells == cells_ && other.moves == moves_; };
    if (std::any_of(kept.begin(), kept.end(), same)) return;
    kept.insert(place, witness());
    if (kept.size() > options::unfinished_kept) kept.pop_back();
  }

  void record_hits() {
    for (flow::Hit hit : machine_->new_hits) {
      if (!open_[hit.probe.index] || task_.known.sightings.contains(hit) || found_.sightings.contains(hit)) continue;
      const bool is_kept = is_alarm(hit.probe) || moves_.size() <= longest_run_kept;
      found_.sightings.emplace(hit,
                               Sighting{is_kept ? witness() : Witness{task_.scenario, Setup{cells_}}, Engine::fuzz});
      count_detail(hit.probe);
    }
    machine_->new_hits.clear();
  }

  void count_detail(flow::ProbeId probe) {
    const std::uint64_t seen = ++details_[probe.index];
    if (seen == 1 && is_alarm(probe)) --unsighted_alarms_;
    if (!open_[probe.index] || seen < possible_details(graph_.probes[probe])) return;
    open_[probe.index] = false;
    --open_count_;
  }

  const Task& task_;
  const flow::Graph& graph_;
  const FuzzOptions options_;
  SetupSource source_;
  Evidence found_;

  // By probe: whether it is still watched, and how many of its details were sighted.
  std::vector<bool> open_;
  std::vector<std::uint64_t> details_;
  std::size_t open_count_ = 0;
  std::size_t unsighted_alarms_ = 0;
  bool has_alarms_ = false;

  std::optional<Machine> machine_;
  std::size_t open_when_compiled_ = 0;
  std::uint64_t work_when_compiled_ = 0;
  std::uint64_t compiling_cost_ = 0;

  std::optional<Coverage> coverage_;
  Leads leads_;
  std::uint64_t batches_between_ = 0;
  std::uint64_t next_steered_batch_ = 0;

  Cells cells_;
  std::vector<Value> moves_;
  // All but that of the present machine and of the source.
  std::uint64_t work_ = 0;
  std::uint64_t most_work_ = most_work_in_a_run(graph_);
  std::uint64_t run_limit_ = most_work_;
  std::uint64_t longest_run_ = 0;
};

}  // namespace
}  // namespace fuzzing

Evidence fuzz(const Task& task, FuzzOptions options) { return fuzzing::Fuzzer(task, options).run(); }

}  // namespace ruleproof
