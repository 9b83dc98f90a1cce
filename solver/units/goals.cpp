#include "solver/units/goals.h"

#include <deque>

#include "platform/stop.h"
#include "solver/units/options.h"

namespace ruleproof::units {
namespace {

class Stages {
 public:
  Stages(const Subject& subject, std::vector<Item>& items, const Means& means, Control& control)
      : items_(items), control_(control) {
    const std::size_t count = std::clamp<std::size_t>(items.size() / options::claims_in_a_task, 1, means.most_tasks);
    for (std::size_t i = 0; i < count; ++i) tasks_.emplace_back(subject, means.budget / count, means, control);
    for (std::size_t i = 0; i < items.size(); ++i) tasks_[i % count].items.push_back(&items[i]);
  }

  // The lemmas are the promises that earlier stages have proved, so no proof leans on itself.
  void run(const std::function<bool(const Item&)>& is_picked, bool open, Way way) {
    Lemmas lemmas;
    for (const Item& item : items_) {
      for (const Goal& goal : item.goals) {
        std::vector<flow::ProbeId>& proved = lemmas[goal.entry];
        if (goal.attempt.proved && item.kind == Kind::violation) proved.push_back(goal.probe);
      }
    }
    // What failed quickly lacked a method, and what failed slowly is likely to take all that it is given.
    const auto urgency = [](const Item* item) {
      return std::pair(item->kind != Kind::violation, item->stuck() == nullptr ? 0 : item->stuck()->attempt.steps);
    };
    run_tasks(tasks_.size(), control_.heavy_jobs(), [&](std::size_t i) {
      std::vector<Item*> items = tasks_[i].items;
      if (way == Way::hard) std::ranges::stable_sort(items, {}, urgency);
      run_stage(control_, Stage::searching, [&] {
        for (Item* item : items) {
          if (is_picked(*item)) attempt(tasks_[i], *item, open, way, lemmas);
        }
      });
    });
  }

 private:
  struct Task {
    Task(const Subject& subject, std::uint64_t budget, const Means& means, Control& control)
        : work(budget, control), prover(subject, work, means.book_budget) {}
    smt::Work work;
    Prover prover;
    std::vector<Item*> items;
  };
  using Lemmas = std::map<flow::EntryId, std::vector<flow::ProbeId>>;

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

  std::vector<Item>& items_;
  Control& control_;
  std::deque<Task> tasks_;
};

}  // namespace

// What is open comes before what would only hold for more units.
void try_goals(const Subject& subject, std::vector<Item>& items, const Means& means, Control& control) {
  const auto any = [](const Item&) { return true; };
  const auto is_promise = [](const Item& item) { return item.kind == Kind::violation; };
  const auto is_alarm = [](const Item& item) { return item.role == flow::Probe::Role::alarm; };
  Stages stages(subject, items, means, control);
  stages.run(any, true, Way::brief);
  if (!means.thorough) return;
  stages.run(is_promise, false, Way::brief);
  stages.run(is_alarm, true, Way::hard);
  stages.run(is_alarm, true, Way::with_lemmas);
  stages.run(is_alarm, false, Way::brief);
  stages.run(is_promise, false, Way::hard);
}

}  // namespace ruleproof::units
