#include "model/evidence/culprits.h"

#include <algorithm>

namespace ruleproof {
namespace {

// The step that stands for an event in the rule book: the innermost with a number that is not run by one without. What
// a step with no number runs, such as the rolling of dice, many rules share.
const Event* numbered_step_around(const std::vector<Event>& events, std::size_t at) {
  std::vector<const Event*> steps(events[at].within.size());
  for (std::size_t depth = steps.size(); depth > 0 && at-- > 0;) {
    if (events[at].type == Event::Type::step && events[at].within.size() == depth) steps[--depth] = &events[at];
  }
  std::erase(steps, nullptr);
  const auto has_number = [](const Event* step) { return !step->citation.empty(); };
  const auto first = std::ranges::find_if(steps, has_number);
  return steps.empty() ? nullptr : std::find_if_not(first, steps.end(), has_number)[-1];
}

}  // namespace

const Event* step_at_the_defect(const Story& story) {
  if (story.events.empty() || story.events.back().type != Event::Type::finding) return nullptr;
  return numbered_step_around(story.events, story.events.size() - 1);
}

std::vector<Related> rules_that_break(const Story& story, const std::function<bool(const Change&)>& is_spoken_of) {
  std::vector<Related> rules;
  if (const Event* step = step_at_the_defect(story))
    rules.push_back({step->location, step->citation, "is being played when the promise fails"});
  for (std::size_t at = story.events.size(); at-- > 0;) {
    const Event& change = story.events[at];
    if (change.location.line == 0 || std::ranges::none_of(change.changes, is_spoken_of)) continue;
    const Event* step = change.citation.empty() ? numbered_step_around(story.events, at) : nullptr;
    const Event& rule = step == nullptr || step->citation.empty() ? change : *step;
    rules.push_back({rule.location, rule.citation, "makes the last change to what the promise speaks of"});
    break;
  }
  return rules;
}

}  // namespace ruleproof
