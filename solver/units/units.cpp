// Deals the claims of a book to its parts, and turns what is proved of the widened book into evidence about the real
// one, whose runs are among the widened book's.
#include "solver/units/units.h"

#include "model/evidence/remembered.h"
#include "model/flow/queries.h"
#include "model/flow/widened.h"
#include "platform/stop.h"
#include "solver/units/goals.h"
#include "solver/units/lives.h"
#include "solver/units/options.h"

namespace ruleproof::units {

template <class Archive>
void serialize(Archive& archive, Goal& goal) {
  auto& [entry, probe, open, attempt] = goal;
  auto& [proved, past_faults, stuck_at, steps] = attempt;
  archive(entry, probe, open, proved, past_faults, stuck_at, steps);
}

template <class Archive>
void serialize(Archive& archive, Item& item) {
  auto& [role, kind, goals] = item;
  archive(role, kind, goals);
}

namespace {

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
    for (std::vector<flow::EntryId>& part : flow::entries_of_parts(wide.graph)) {
      std::erase_if(part, [&](flow::EntryId id) { return !cases_.contains(id); });
      entries_.insert(entries_.end(), part.begin(), part.end());
      if (!part.empty()) parts_.push_back(std::move(part));
    }
    list_items();
  }

  void run() {
    const std::size_t with_open_goals = put_open_parts_first();
    // What fails in the longest of the others would mostly fail in the rest too, and leaves its claim as it was anyway.
    const std::size_t in_turn = std::min(with_open_goals + 1, parts_.size());
    for (std::size_t i = 0; i < in_turn; ++i) {
      const Means means{share_of_turn(i, with_open_goals), request_.budget, options::most_tasks, request_.thorough};
      run_stage(control_, Stage::searching, [&] { try_part(parts_[i], means); });
      tried_.insert(parts_[i].begin(), parts_[i].end());
    }
    try_in_groups(std::span(parts_).subspan(in_turn));
    if (request_.thorough) word_doubts();
    for (const auto& [claim, item] : items_) conclude(claim, item);
    if (request_.lives) tell_lives();
  }

 private:
  // Gives how many have open goals.
  std::size_t put_open_parts_first() {
    std::set<flow::EntryId> open;
    for (const auto& [claim, item] : items_) {
      for (const Goal& goal : item.goals) {
        if (goal.open && !goal.attempt.proved) open.insert(goal.entry);
      }
    }
    const auto closed = std::ranges::stable_partition(parts_, [&](const std::vector<flow::EntryId>& part) {
      return std::ranges::any_of(part, [&](flow::EntryId id) { return open.contains(id); });
    });
    return parts_.size() - closed.size();
  }

  std::uint64_t share_of_turn(std::size_t turn, std::size_t with_open_goals) const {
    const std::uint64_t budget = request_.budget;
    if (turn > 0 && turn >= with_open_goals) return budget / options::parts_for_a_closed_play;
    return with_open_goals > 1 ? budget / 3 * options::thirds_for_the_first_play / (turn + 1) : budget;
  }

  void try_in_groups(std::span<const std::vector<flow::EntryId>> parts) {
    std::vector<std::vector<flow::EntryId>> groups(std::min(parts.size(), options::groups_of_later_plays));
    for (std::size_t i = 0; i < parts.size(); ++i)
      std::ranges::copy(parts[i], std::back_inserter(groups[i * groups.size() / parts.size()]));
    const Means means{request_.budget / options::parts_for_a_closed_play, request_.budget, 1, request_.thorough};
    run_tasks(groups.size(), control_.heavy_jobs(),
              [&](std::size_t i) { run_stage(control_, Stage::searching, [&] { try_part(groups[i], means); }); });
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
      real_probes_.add(same);
      const bool is_alarm = probe.role == flow::Probe::Role::alarm;
      if (is_alarm ? refuted.contains(claim) : probe.role > flow::Probe::Role::premise || reached.contains(same))
        continue;
      const std::size_t position = is_alarm ? alarms.try_emplace(claim, items_.size()).first->second : items_.size();
      if (position == items_.size()) items_.emplace_back(claim, Item{probe.role, probe.kind});
      for (const flow::EntryId entry : entries_) {
        const auto is_open = [&](const Case* one) { return inquiry_.proof(*one, same) == nullptr; };
        const bool open = same && std::ranges::any_of(cases_.at(entry), is_open);
        const bool stands = !subject_.sites(entry, id).empty();
        if (open || stands) items_[position].second.goals.push_back({entry, id, open, {!stands, !stands}});
      }
    }
    for (auto& [claim, item] : items_) std::ranges::stable_sort(item.goals, std::greater(), &Goal::open);
    // What is not dead has often merely not been seen yet, so it comes last.
    std::ranges::stable_sort(
        items_, {}, [](const auto& one) { return std::pair(one.second.role, one.second.kind != Kind::violation); });
  }

  // Of its goals in a part, those that are still of use.
  std::vector<Goal*> worth_trying(Item& item, const std::vector<flow::EntryId>& entries) const {
    const bool wants_any_size =
        request_.thorough && item.role == flow::Probe::Role::alarm && !inquiry_.model.book.unit_types.empty();
    const auto failed = std::ranges::find_if(
        item.goals, [&](const Goal& goal) { return tried_.contains(goal.entry) && !goal.attempt.proved; });
    const bool has_failed = failed != item.goals.end();
    std::vector<Goal*> goals;
    for (Goal& goal : item.goals) {
      const bool is_of_use = goal.open ? !has_failed || !failed->open : wants_any_size && !has_failed;
      if (is_of_use && std::ranges::count(entries, goal.entry) > 0 && !goal.attempt.proved) goals.push_back(&goal);
    }
    return goals;
  }

  void try_part(const std::vector<flow::EntryId>& entries, const Means& means) {
    std::vector<std::pair<const Item*, std::vector<Goal*>>> wanted;
    for (auto& [claim, item] : items_) {
      if (std::vector<Goal*> goals = worth_trying(item, entries); !goals.empty())
        wanted.emplace_back(&item, std::move(goals));
    }
    if (wanted.empty()) return;
    const flow::Part part(subject_.model, entries);
    const auto own_probe = [&](const Goal* goal) { return part.probes.own(goal->probe); };
    std::vector<Item> items;
    for (const auto& [item, goals] : wanted) {
      Item& own = items.emplace_back(Item{item->role, item->kind});
      for (const Goal* goal : goals) own.goals.push_back({part.entries.own(goal->entry), own_probe(goal), goal->open});
    }
    const auto work = [&] {
      std::vector<Item> tried = items;
      try_goals(Subject(part.model, subject_.readings), tried, means, control_);
      return tried;
    };
    const std::vector<Item> tried = remembered(control_, part, "units", work, subject_.readings, items, means.budget,
                                               means.book_budget, means.most_tasks, means.thorough);
    for (std::size_t i = 0; i < tried.size(); ++i) {
      for (std::size_t j = 0; j < tried[i].goals.size(); ++j) {
        Attempt& attempt = wanted[i].second[j]->attempt = tried[i].goals[j].attempt;
        attempt.stuck_at = part.nodes.whole(attempt.stuck_at);
      }
    }
  }

  void word_doubts() {
    std::vector<std::pair<std::string, const Goal*>> stuck;
    for (const auto& [claim, item] : items_) {
      const auto goal = std::ranges::find_if(
          item.goals, [](const Goal& one) { return one.open && !one.attempt.proved && one.attempt.stuck_at; });
      if (item.role == flow::Probe::Role::alarm && goal != item.goals.end()) stuck.emplace_back(claim, &*goal);
    }
    std::vector<std::optional<Doubt>> doubts(stuck.size());
    const std::size_t tasks = std::min(stuck.size(), options::most_tasks);
    run_tasks(tasks, control_.heavy_jobs(), [&](std::size_t task) {
      run_stage(control_, Stage::searching, [&] {
        smt::Work work(request_.budget / options::parts_for_doubts / tasks, control_);
        Prover prover(subject_, work, request_.budget);
        for (std::size_t i = task; i < stuck.size(); i += tasks)
          doubts[i] = prover.doubt(stuck[i].second->entry, stuck[i].second->probe, stuck[i].second->attempt.stuck_at);
      });
    });
    for (std::size_t i = 0; i < stuck.size(); ++i) {
      if (doubts[i]) inquiry_.doubts.emplace(stuck[i].first, *doubts[i]);
    }
  }

  void conclude(const std::string& claim, const Item& item) {
    for (const Goal& goal : item.goals) {
      if (!goal.attempt.proved || !goal.open) continue;
      for (Case* one : cases_.at(goal.entry)) {
        one->evidence.proofs.try_emplace(real_probes_[goal.probe],
                                         Proof{Engine::units, Fact::step_by_step, goal.attempt.past_faults});
      }
    }
    if (item.role == flow::Probe::Role::alarm && item.stuck() == nullptr) inquiry_.any_size.insert(claim);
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
  // Those with open goals first, and otherwise the longest first.
  std::vector<std::vector<flow::EntryId>> parts_;
  std::vector<flow::EntryId> entries_;
  // Those that have had their turn.
  std::set<flow::EntryId> tried_;
  // With the ids of their claims.
  std::vector<std::pair<std::string, Item>> items_;
  // By the widened book's probe: the real one's, unless its ranges have folded it away.
  IdVector<flow::ProbeId, flow::ProbeId> real_probes_;
};

}  // namespace

void follow_units(Inquiry& inquiry, const Request& request, Control& control) {
  if (inquiry.model.book.unit_types.empty()) return Campaign(inquiry, inquiry.model, request, control).run();
  if (const std::optional<Model> wide = flow::widened(inquiry.model)) Campaign(inquiry, *wide, request, control).run();
}

}  // namespace ruleproof::units
