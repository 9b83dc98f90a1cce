#include "model/evidence/culprits.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/typing/walk.h"

namespace ruleproof {
namespace {

using Names = std::set<std::string>;

// The steps that several rules run, such as the taking of casualties.
Names shared_steps(const typed::Book& book) {
  std::map<RoutineId, Names> runners;
  for (const RoutineId id : book.routines.ids()) {
    if (!typed::is_stage(book.routines[id])) continue;
    for (const RoutineId inner : typed::stages_within(book, id)) runners[inner].insert(book.routines[id].citation);
  }
  Names shared;
  for (const auto& [step, citations] : runners) {
    if (citations.size() > 1) shared.insert(book.routines[step].name);
  }
  return shared;
}

// The step that stands for an event in the rule book: the innermost with a number that is not shared, and is not run
// by one without a number.
const Event* numbered_step_around(const std::vector<Event>& events, std::size_t at, const Names& shared = {}) {
  std::vector<const Event*> steps(events[at].within.size());
  for (std::size_t depth = steps.size(); depth > 0 && at-- > 0;) {
    if (events[at].type == Event::Type::step && events[at].within.size() == depth) steps[--depth] = &events[at];
  }
  std::erase(steps, nullptr);
  if (steps.empty()) return nullptr;
  const auto has_number = [](const Event* step) { return !step->citation.empty(); };
  const auto is_shared = [&](const Event* step) {
    return shared.contains(step->within.back().substr(0, step->within.back().find('(')));
  };
  const auto first = std::ranges::find_if(steps, has_number);
  auto step = std::find_if_not(first, steps.end(), has_number) - 1;
  while (step > first && is_shared(*step)) --step;
  return *step;
}

}  // namespace

const Event* step_at_the_defect(const Story& story) {
  if (story.events.empty() || story.events.back().type != Event::Type::finding) return nullptr;
  return numbered_step_around(story.events, story.events.size() - 1);
}

std::vector<Related> rules_that_break(const typed::Book& book, const Story& story,
                                      const std::function<bool(const Change&)>& is_spoken_of) {
  const std::vector<Event>& events = story.events;
  const Names shared = shared_steps(book);
  std::vector<Related> rules;
  for (std::size_t at = events.size(); at-- > 0 && rules.empty();) {
    if (events[at].location.line == 0 || std::ranges::none_of(events[at].changes, is_spoken_of)) continue;
    const Event* step = events[at].citation.empty() ? numbered_step_around(events, at, shared) : nullptr;
    const Event& rule = step == nullptr || step->citation.empty() ? events[at] : *step;
    rules.push_back({rule.location, rule.citation, "makes the last change to what the promise speaks of"});
  }
  if (step_at_the_defect(story) != nullptr) {
    const Event* step = numbered_step_around(events, events.size() - 1, shared);
    rules.push_back({step->location, step->citation, "is being played when the promise fails"});
  }
  return rules;
}

}  // namespace ruleproof
