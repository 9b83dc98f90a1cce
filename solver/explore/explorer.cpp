// Set-ups are searched by levels of one number of units, and each level by groups that share no state. Every run from a
// listed set-up is a path in its group's graph, up to the numbering of its units, and every set-up that is not listed
// plays like one that is. So if no group was cut, a probe that was not reached cannot be.
#include "solver/explore/explorer.h"

#include "model/story/replay.h"
#include "solver/explore/masking.h"
#include "solver/explore/options.h"
#include "solver/explore/plan.h"
#include "solver/explore/retrace.h"
#include "solver/explore/telling.h"

namespace ruleproof {
namespace {

class Explorer {
 public:
  Explorer(const Task& task, const ExploreOptions& options)
      : task_(task),
        options_(options),
        model_(task.model),
        entry_(model_.graph.entries[task.scenario.entry]),
        open_(task.open),
        questions_(task, options.graph_questions),
        plan_(plan_search(task, options, questions_, program_options().watched)),
        masking_(task, plan_.symmetry),
        search_(new_search(program_options(), plan_.symmetry.interchangeable)),
        left_(Allowance::of(task.budget)),
        waste_left_(left_.work / explore_options::parts),
        recompile_at_(explore_options::states_before_recompiling +
                      model_.graph.exprs.size() / explore_options::expressions_compiled_per_state) {}

  Evidence run() {
    if (!task_.known.unfinished.empty() && questions_.is_open(Kind::endless))
      for_leads_ = left_.part(1, explore_options::parts);
    explore_levels();
    if (!whole_) follow_leads();
    conclude();
    return std::move(found_);
  }

 private:
  struct Length {
    std::size_t units = 0;
    std::size_t moves = 0;
    auto operator<=>(const Length&) const = default;
  };

  ProgramOptions program_options() const {
    ProgramOptions options{.watched = open_};
    options.watched.resize(model_.graph.probes.size());
    questions_.prepare(options);
    return options;
  }

  GroupSearch new_search(const ProgramOptions& options, const std::vector<bool>& interchangeable) const {
    GroupSearch search(Stepper(model_, task_.scenario, Packer(model_, entry_, plan_.kept), options),
                       Renumberer(model_, entry_, interchangeable, plan_.kept, plan_.setups.varied), task_.control);
    questions_.prepare(search);
    return search;
  }

  void explore_levels() {
    std::size_t fewest = 0;
    std::size_t most = 0;
    for (const typed::UnitType& type : model_.book.unit_types) {
      fewest += static_cast<std::size_t>(type.count.lo);
      most += static_cast<std::size_t>(type.count.hi);
    }
    for (units_ = fewest; units_ <= most && !out_of_budget_; ++units_) {
      std::size_t tried = 0;
      do {
        tried = places_needed();
        explore_level(tried);
      } while (!out_of_budget_ && places_needed() > tried);
      if (whole_) found_.reach.units_explored = largest_setup_;
      close_alarms();
    }
  }

  std::size_t places_needed() {
    const std::size_t all_but_one = std::max<std::size_t>(units_, 1) - 1;
    if (stall_in_doubt_ || (plan_.symmetry.turn_may_not_end && !questions_.is_open(Kind::endless))) return all_but_one;
    const std::size_t places = masking_.places_needed(found_, open_);
    // From one set-up, no other unit can be tried in the first places.
    return model_.book.only_setup && places > 0 ? all_but_one : std::min(places, all_but_one);
  }

  void explore_level(std::size_t distinguished) {
    SetupOptions options = plan_.setups;
    options.units = {static_cast<Value>(units_), static_cast<Value>(units_)};
    options.distinguished = distinguished;
    options.waste_limit = waste_left_;
    SetupList list(model_, task_.scenario, task_.control, std::move(options));
    bool more = list.next();
    if (more) largest_setup_ = units_;
    while (more && !spare().empty() && !task_.control.stopped()) more = explore_group(list, distinguished);
    waste_left_ -= std::min(waste_left_, list.wasted());
    if (more || list.gave_up()) {
      whole_ = false;
      out_of_budget_ = true;
    }
  }

  Allowance spare() const {
    Allowance spare = left_;
    spare.spend(for_leads_);
    return spare;
  }

  bool in_group(const Setup& setup, const std::vector<Value>& group) const {
    for (std::size_t cell = 0; cell < group.size(); ++cell) {
      if (setup.cells[cell] != group[cell] && !plan_.kept[cell]) return false;
    }
    return true;
  }

  // Gives whether the list has more set-ups.
  bool explore_group(SetupList& list, std::size_t distinguished) {
    const std::vector<Value> group = list.setup().cells;
    const Allowance share = whole_ ? spare() : spare().part(1, explore_options::parts_once_cut);
    const std::uint64_t wave =
        std::clamp<std::uint64_t>(share.states / explore_options::parts, 1, explore_options::largest_wave);
    search_.begin(group, distinguished, share);
    // A later group may show an alarm in fewer moves.
    if (alarm_in_this_level_) search_.stepper.machine().forget_hits();
    bool more = true;
    while (more && !search_.cut() && in_group(list.setup(), group)) {
      for (std::uint64_t added = 0; more && added < wave && !search_.cut() && in_group(list.setup(), group); ++added) {
        search_.add_setup(list.setup().cells);
        more = list.next();
      }
      // One group that is too large must not keep all the others from being looked at.
      if (whole_ && more && !in_group(list.setup(), group))
        limit_to(share, Allowance::of(task_.budget).part(explore_options::parts - 1, explore_options::parts));
      run_search();
    }
    finish_group(search_);
    whole_ = whole_ && search_.whole();
    return more;
  }

  void limit_to(Allowance a, Allowance b) { search_.allow({std::min(a.states, b.states), std::min(a.work, b.work)}); }

  void run_search() {
    const auto pause = [&] { return recompile_at_ - std::min(recompile_at_, found_.reach.states); };
    while (!search_.run(options_.drop_closed_probes ? pause() : SIZE_MAX)) {
      for (const GroupSearch::NewHit& met : search_.met) close_cover(met.hit.probe);
      const ProgramOptions options = program_options();
      if (options.watched != search_.stepper.program_options().watched) search_.stepper.recompile(options);
      recompile_at_ *= explore_options::growth_between_recompiling;
    }
  }

  bool is_alarm(flow::ProbeId probe) const { return model_.graph.probes[probe].role == flow::Probe::Role::alarm; }

  void close_cover(flow::ProbeId probe) {
    if (!is_alarm(probe)) open_[probe.index] = false;
  }

  // No later level can have a smaller witness, nor another id if the probe has no details.
  void close_alarms() {
    alarm_in_this_level_ = false;
    for (const auto& [hit, sighting] : found_.sightings) {
      const std::vector<flow::Digit>& digits = model_.graph.probes[hit.probe].digits;
      const auto shows = [](const flow::Digit& digit) { return digit.names.size() > 1; };
      if (std::none_of(digits.begin(), digits.end(), shows)) open_[hit.probe.index] = false;
    }
  }

  void finish_group(GroupSearch& search) {
    left_.spend(search.spent());
    found_.reach.states += search.graph.states.size();
    found_.faults.merge(search.faults);
    search.faults.clear();
    std::optional<std::pair<StateMove, Witness>> latest;
    for (const GroupSearch::NewHit& met : std::exchange(search.met, {})) {
      if (task_.control.overrun() > explore_options::overrun_for_retracing) {
        whole_ = false;
        break;
      }
      if (!is_shortest(met)) continue;
      if (!is_alarm(met.hit.probe) && met.depth > longest_run_kept && latest) {
        add_sighting(search, met.hit, {latest->second.scenario, latest->second.setup});
        continue;
      }
      if (!latest || latest->first != met.move)
        latest = {met.move, retrace(search, search.graph.path_through(met.move))};
      add_sighting(search, met.hit, latest->second);
    }
    if (!questions_.ask(search)) stall_in_doubt_ = true;
  }

  // Any witness will do for a probe that is no alarm.
  bool is_shortest(const GroupSearch::NewHit& met) {
    const Length length{units_, met.depth};
    const auto [shortest, is_new] = shortest_.try_emplace(met.hit, length);
    if (!is_new && (!is_alarm(met.hit.probe) || shortest->second <= length)) return false;
    shortest->second = length;
    return true;
  }

  void add_sighting(const GroupSearch& search, flow::Hit hit, const Witness& witness) {
    if (is_alarm(hit.probe) && search.may_be_too_long_to_tell() &&
        !can_be_told(search, [&] { replay(model_, witness, "", hit); })) {
      whole_ = false;
      return;
    }
    found_.sightings[hit] = {witness, Engine::explore};
    close_cover(hit.probe);
    alarm_in_this_level_ = alarm_in_this_level_ || is_alarm(hit.probe);
  }

  // Looks on from the runs that the fuzzer could not finish, and from the set-ups that Z3 found.
  void follow_leads() {
    std::vector<Witness> leads = task_.known.unfinished;
    leads.resize(std::min(leads.size(), explore_options::most_runs_looked_on_from));
    for (const Setup& setup : task_.known.setups) leads.push_back({.scenario = task_.scenario, .setup = setup});
    std::optional<GroupSearch> search;
    units_ = SIZE_MAX;
    for (std::size_t index = 0; index < leads.size() && !left_.empty() && !task_.control.stopped(); ++index) {
      ProgramOptions options = program_options();
      options.every_choice = leads[index].every_choice;
      if (!search || search->stepper.program_options().every_choice != options.every_choice) {
        search.emplace(new_search(options, std::vector<bool>(model_.book.unit_types.size())));
      }
      look_on(*search, leads[index], left_.part(1, index + 1 == leads.size() ? 1 : 2));
      finish_group(*search);
    }
  }

  // A run that was stuck has mostly been so for a long time, and its witness is cut to as little as still shows that.
  void look_on(GroupSearch& search, const Witness& lead, Allowance share) {
    const auto is_stuck_after = [&](std::size_t moves, Allowance allowance) {
      search.stepper.opening.assign(lead.moves.begin(), lead.moves.begin() + static_cast<std::ptrdiff_t>(moves));
      search.met.clear();
      search.faults.clear();
      search.stepper.machine().forget_hits();
      search.begin(lead.setup.cells, 0, allowance);
      search.add_setup(lead.setup.cells);
      search.run();
      return questions_.is_open(Kind::endless) && Liveness(search).endless().has_value();
    };
    if (!is_stuck_after(lead.moves.size(), share)) return;
    const std::uint64_t enough = search.spent().states * 2 + explore_options::states_on_the_way_in;
    Allowance for_tries = share;
    for (std::size_t moves = 0; moves < lead.moves.size() && !for_tries.empty(); moves = moves * 2 + 1) {
      if (is_stuck_after(moves, {std::min(enough, for_tries.states), for_tries.work})) return;
      for_tries.spend(search.spent());
    }
    is_stuck_after(lead.moves.size(), share);
  }

  void conclude() {
    found_.exhaustive = whole_;
    found_.answers = questions_.answers(whole_);
    if (!whole_) return;
    for (std::size_t probe = 0; probe < task_.open.size(); ++probe) {
      const flow::ProbeId id(probe);
      if (task_.open[probe] && (is_alarm(id) || !found_.sighted(id)))
        found_.proofs[id] = {Engine::explore, every_run_of(largest_setup_)};
    }
  }

  const Task& task_;
  const ExploreOptions& options_;
  const Model& model_;
  const flow::Entry& entry_;
  std::vector<bool> open_;
  GraphQuestions questions_;
  SearchPlan plan_;
  FaultMasking masking_;
  GroupSearch search_;
  Allowance left_;
  // The part of that which the levels may not use.
  Allowance for_leads_;
  std::uint64_t waste_left_;
  // In states of all groups together.
  std::uint64_t recompile_at_;
  Evidence found_;
  std::map<flow::Hit, Length> shortest_;
  std::size_t units_ = 0;
  // In units. The assumptions may allow far fewer than the book declares, and a scope must not seem to cover those.
  std::size_t largest_setup_ = 0;
  // Nothing has been left out so far.
  bool whole_ = true;
  bool out_of_budget_ = false;
  bool alarm_in_this_level_ = false;
  bool stall_in_doubt_ = false;
};

}  // namespace

Evidence explore(const Task& task, const ExploreOptions& options) { return Explorer(task, options).run(); }

}  // namespace ruleproof
