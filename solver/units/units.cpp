// Deals the claims of a book to tasks, and turns what they prove of the widened book into evidence about the real one,
// whose runs are among the widened book's. The tasks and their budgets depend only on the claims.
#include "solver/units/units.h"

#include <deque>

#include "model/flow/queries.h"
#include "model/flow/widened.h"
#include "platform/stop.h"
#include "solver/units/lives.h"
#include "solver/units/options.h"
#include "solver/units/prover.h"

namespace ruleproof::units {
namespace {

// That no run of an entry reaches a probe of the widened book.
struct Goal {
  flow::EntryId entry;
  flow::ProbeId probe;
  // The real book's, unless its ranges have folded it away.
  flow::ProbeId real;
  // Some case has no proof of it yet.
  bool open = false;
  Attempt attempt;
};

// All the goals of an alarm's claim, or those of one cover or premise probe.
struct Item {
  std::string claim;
  flow::Probe::Role role = flow::Probe::Role::alarm;
  Kind kind = Kind::gap;
  // The open ones first, and of those the ones in the longest entries.
  std::vector<Goal> goals;
  std::optional<Doubt> doubt;

  // What failed quickly lacked a method, and what failed slowly is likely to take all that it is given.
  std::uint64_t cost_of_failure() const {
    const auto stuck = std::ranges::find_if(goals, [](const Goal& goal) { return !goal.attempt.proved; });
    return stuck == goals.end() ? 0 : stuck->attempt.steps;
  }

  bool is_open() const {
    return std::ranges::any_of(goals, [](const Goal& goal) { return goal.open && !goal.attempt.proved; });
  }
};

auto identity_of(const flow::Probe& probe) {
  return std::tuple(probe.role, probe.kind, probe.subject, probe.detail, probe.digits.size(),
                    probe.by_place ? probe.span : Span());
}

// A reading on which all the cases that consult it agree.
std::vector<Value> fixed_readings(const Inquiry& inquiry) {
  std::map<AmbiguityId, std::set<Value>> seen;
  for (const Case& one : inquiry.cases) {
    for (const AmbiguityId id : inquiry.entry(one).ambiguities) seen[id].insert(one.scenario.readings[id.index]);
  }
  std::vector<Value> readings(inquiry.model.book.ambiguities.size(), Scenario::open);
  for (const auto& [id, values] : seen) {
    if (values.size() == 1) readings[id.index] = *values.begin();
  }
  return readings;
}

class Campaign {
 public:
  Campaign(Inquiry& inquiry, const Model& wide, const Request& request, Control& control)
      : inquiry_(inquiry), request_(request), control_(control), subject_(wide, fixed_readings(inquiry)) {
    for (Case& one : inquiry.cases) cases_[one.scenario.entry].push_back(&one);
    for (const auto& own : cases_) entries_.push_back(own.first);
    std::ranges::stable_sort(entries_, std::greater(), [&](flow::EntryId id) {
      return wide.graph.entries[id].last.index - wide.graph.entries[id].start.index;
    });
    list_items();
  }

  void run() {
    const auto has_work = [&](const Item& item) {
      return item.is_open() || (wants_any_size(item) && !item.goals.empty());
    };
    const auto open_items = static_cast<std::size_t>(std::ranges::count_if(items_, has_work));
    const std::size_t count = std::clamp<std::size_t>(open_items / options::claims_in_a_task, 1, options::most_tasks);
    for (std::size_t i = 0; i < count; ++i) tasks_.emplace_back(*this, request_.budget / count);
    std::size_t dealt = 0;
    for (Item& item : items_) {
      if (has_work(item)) tasks_[dealt++ % count].items.push_back(&item);
    }
    // What is open comes before what would only hold for more units, and promises before the rest.
    const auto any = [](const Item&) { return true; };
    const auto is_promise = [](const Item& item) { return item.kind == Kind::violation; };
    const auto is_alarm = [](const Item& item) { return item.role == flow::Probe::Role::alarm; };
    stage(any, true, Way::brief);
    stage(is_promise, false, Way::brief);
    if (request_.thorough) {
      stage(is_alarm, true, Way::hard);
      stage(is_alarm, true, Way::with_lemmas);
      stage(is_promise, false, Way::hard);
      stage(is_alarm, false, Way::brief);
      word_doubts();
    }
    for (const Item& item : items_) conclude(item);
    if (request_.lives) tell_lives();
  }

 private:
  struct Task {
    Task(const Campaign& campaign, std::uint64_t budget)
        : work(budget, campaign.control_), prover(campaign.subject_, work, campaign.request_.budget) {}
    smt::Work work;
    Prover prover;
    std::vector<Item*> items;
  };
  using Lemmas = std::map<flow::EntryId, std::vector<flow::ProbeId>>;

  bool wants_any_size(const Item& item) const {
    return request_.thorough && item.role == flow::Probe::Role::alarm && !inquiry_.model.book.unit_types.empty();
  }

  void list_items() {
    const flow::Graph& real = inquiry_.model.graph;
    std::map<decltype(identity_of({})), flow::ProbeId> real_probes;
    for (const flow::ProbeId id : real.probes.ids()) real_probes.emplace(identity_of(real.probes[id]), id);
    std::set<flow::ProbeId> reached;
    std::set<std::string> refuted;
    for (const Case& one : inquiry_.cases) {
      for (const auto& seen : one.evidence.sightings) reached.insert(seen.first.probe);
    }
    for (const flow::ProbeId id : reached) {
      if (real.probes[id].role == flow::Probe::Role::alarm) refuted.insert(flow::claim_id(real.probes[id]));
    }
    std::map<std::string, std::size_t> alarms;
    for (const flow::ProbeId id : subject_.graph.probes.ids()) {
      const flow::Probe& probe = subject_.graph.probes[id];
      const std::string claim = flow::claim_id(probe);
      const auto found = real_probes.find(identity_of(probe));
      const flow::ProbeId same = found == real_probes.end() ? flow::ProbeId() : found->second;
      const bool is_alarm = probe.role == flow::Probe::Role::alarm;
      if (is_alarm ? refuted.contains(claim) : probe.role > flow::Probe::Role::premise || reached.contains(same))
        continue;
      const std::size_t position = is_alarm ? alarms.try_emplace(claim, items_.size()).first->second : items_.size();
      if (position == items_.size()) items_.push_back({claim, probe.role, probe.kind});
      for (const flow::EntryId entry : entries_) {
        const auto is_open = [&](const Case* one) { return inquiry_.proof(*one, same) == nullptr; };
        const bool open = same && std::ranges::any_of(cases_.at(entry), is_open);
        if (open || !subject_.sites(entry, id).empty()) items_[position].goals.push_back({entry, id, same, open});
      }
    }
    for (Item& item : items_) std::ranges::stable_sort(item.goals, std::greater(), &Goal::open);
    // What is not dead has often merely not been seen yet, so it comes last.
    std::ranges::stable_sort(items_, {},
                             [](const Item& item) { return std::pair(item.role, item.kind != Kind::violation); });
  }

  void side_by_side(const std::function<void(Task&)>& job) {
    run_tasks(tasks_.size(), control_.heavy_jobs(),
              [&](std::size_t i) { run_stage(control_, Stage::searching, [&] { job(tasks_[i]); }); });
  }

  // The lemmas are the promises that earlier stages have proved, so no proof leans on itself.
  void stage(const std::function<bool(const Item&)>& is_picked, bool open, Way way) {
    Lemmas lemmas;
    for (const flow::EntryId entry : entries_) lemmas[entry];
    for (const Item& item : items_) {
      for (const Goal& goal : item.goals) {
        if (goal.attempt.proved && item.kind == Kind::violation) lemmas[goal.entry].push_back(goal.probe);
      }
    }
    side_by_side([&](Task& task) {
      std::vector<Item*> items = task.items;
      const auto urgency = [](const Item* item) {
        return std::pair(item->kind != Kind::violation, item->cost_of_failure());
      };
      if (way == Way::hard) std::ranges::stable_sort(items, {}, urgency);
      for (Item* item : items) {
        if (is_picked(*item) && (open || wants_any_size(*item))) attempt(task, *item, open, way, lemmas);
      }
    });
  }

  // One goal that fails leaves the claim as it was, so the rest are not tried.
  static void attempt(Task& task, Item& item, bool open, Way way, const Lemmas& lemmas) {
    for (Goal& goal : item.goals) {
      if (goal.attempt.proved) continue;
      if (goal.open != open || task.work.left() == 0 || (way == Way::brief && goal.attempt.stuck_at)) return;
      if (way == Way::with_lemmas && lemmas.at(goal.entry).empty()) return;
      goal.attempt = task.prover.prove(goal.entry, goal.probe, way, lemmas.at(goal.entry));
      if (!goal.attempt.proved) return;
    }
  }

  void word_doubts() {
    side_by_side([&](const Task& task) {
      Task own(*this, request_.budget / options::parts_for_doubts / tasks_.size());
      for (Item* item : task.items) {
        const auto stuck = std::ranges::find_if(item->goals, [](const Goal& goal) { return !goal.attempt.proved; });
        if (item->role == flow::Probe::Role::alarm && item->is_open() && stuck->attempt.stuck_at)
          item->doubt = own.prover.doubt(stuck->entry, stuck->probe, stuck->attempt.stuck_at);
      }
    });
  }

  void conclude(const Item& item) {
    for (const Goal& goal : item.goals) {
      if (!goal.attempt.proved || !goal.open) continue;
      for (Case* one : cases_.at(goal.entry))
        one->evidence.proofs.try_emplace(goal.real, Proof{Engine::units, Fact::step_by_step, goal.attempt.past_faults});
    }
    if (item.role != flow::Probe::Role::alarm) return;
    if (std::ranges::all_of(item.goals, [](const Goal& goal) { return goal.attempt.proved; }))
      inquiry_.any_size.insert(item.claim);
    if (item.doubt && item.is_open()) inquiry_.doubts.emplace(item.claim, *item.doubt);
  }

  void tell_lives() {
    std::vector<flow::EntryId> plays = entries_;
    std::erase_if(plays, [&](flow::EntryId id) { return !subject_.graph.entries[id].is_play(); });
    const std::vector<VariableId> fields = fields_with_lives(subject_.model.book);
    std::vector<std::optional<UnitLife>> lives(fields.size());
    run_tasks(fields.size(), control_.heavy_jobs(), [&](std::size_t i) {
      smt::Work work(request_.budget / options::parts_for_lives / fields.size(), control_);
      run_stage(control_, Stage::searching, [&] { lives[i] = life_of(subject_, fields[i], plays, work); });
    });
    for (std::optional<UnitLife>& life : lives) {
      if (life) inquiry_.lives.push_back(std::move(*life));
    }
  }

  Inquiry& inquiry_;
  const Request& request_;
  Control& control_;
  Subject subject_;
  std::map<flow::EntryId, std::vector<Case*>> cases_;
  // The longest first.
  std::vector<flow::EntryId> entries_;
  std::vector<Item> items_;
  std::deque<Task> tasks_;
};

}  // namespace

void follow_units(Inquiry& inquiry, const Request& request, Control& control) {
  if (inquiry.model.book.unit_types.empty()) return Campaign(inquiry, inquiry.model, request, control).run();
  if (const std::optional<Model> wide = flow::widened(inquiry.model)) Campaign(inquiry, *wide, request, control).run();
}

}  // namespace ruleproof::units
