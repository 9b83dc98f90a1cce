#include "reports/text/grievances.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace ruleproof {
namespace {

// In prose, a line may hold several rules.
bool is_own_place(const Finding& finding, const Location& place) {
  const Location& own = finding.location;
  return place.file == own.file && place.line == own.line &&
         (finding.engine != Engine::lint || place.column == own.column);
}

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

// The rule that is being played when a promise fails, and the one that made the last change that bears on it.
std::vector<Related> rules_that_break(const Story& story) {
  std::vector<Related> rules;
  if (const Event* step = step_at_the_defect(story))
    rules.push_back({step->location, step->citation, "is being played when the promise fails"});
  for (std::size_t at = story.events.size(); at-- > 0;) {
    const Event& change = story.events[at];
    if (!change.relevant || change.changes.empty() || change.location.line == 0) continue;
    const Event* step = change.citation.empty() ? numbered_step_around(story.events, at) : nullptr;
    const Event& rule = step == nullptr || step->citation.empty() ? change : *step;
    rules.push_back({rule.location, rule.citation, "makes the last change that bears on the promise"});
    break;
  }
  return rules;
}

}  // namespace

const Event* step_at_the_defect(const Story& story) {
  if (story.events.empty() || story.events.back().type != Event::Type::finding) return nullptr;
  return numbered_step_around(story.events, story.events.size() - 1);
}

Concern concern_of(const Finding& finding) {
  constexpr std::array open_kinds{Kind::stall, Kind::no_chooser, Kind::order_matters, Kind::ambiguity};
  if (finding.known) return Concern::known;
  if (finding.level() == Level::question) return Concern::question;
  if (info(finding.kind).command == "lint") return Concern::numbering;
  if (finding.level() == Level::error) return Concern::breaks_play;
  if (finding.level() == Level::note) return Concern::changed;
  return std::ranges::count(open_kinds, finding.kind) > 0 ? Concern::left_open : Concern::idle;
}

std::string_view concern_title(Concern concern) {
  constexpr std::array<std::string_view, 7> titles{
      "What breaks play",      "What the rules leave open", "What never comes into play",
      "What the edit changed", "Numbering and references",  "Did you mean it?",
      "Known already"};
  return titles.at(static_cast<std::size_t>(concern));
}

std::vector<Grievance> grievances_of(const Digest& digest) {
  std::vector<Grievance> all;
  std::map<std::tuple<std::string, Kind, bool, std::string, int, int>, std::size_t> by_place;
  std::map<std::tuple<Concern, std::string, std::string>, std::size_t> first_on_subject;
  const auto subject_of = [](const Finding& finding) {
    const Concern concern = concern_of(finding);
    return std::tuple(concern, finding.book, concern == Concern::question ? finding.id : finding.subject);
  };
  for (const Finding* finding : digest.shown) {
    std::size_t at = all.size();
    // A diff moves findings to their edit, and keeps their own place as the first related one.
    const bool moved = !finding->causes.empty() && !finding->related.empty();
    const Location& place = moved ? finding->related.front().location : finding->location;
    if (finding->witness && finding->subject == finding->witness->play && place.line > 0) {
      const std::tuple key(finding->book, finding->kind, finding->known, place.file, place.line, place.column);
      at = by_place.try_emplace(key, at).first->second;
      if (at < all.size() && all[at].first().subject == finding->subject) at = all.size();
    }
    if (at == all.size()) all.emplace_back();
    all[at].findings.push_back(finding);
    first_on_subject.try_emplace(subject_of(*finding), at);
  }
  std::ranges::stable_sort(all, {}, [&](const Grievance& grievance) {
    return std::pair(concern_of(grievance.first()), first_on_subject.at(subject_of(grievance.first())));
  });
  return all;
}

std::vector<Related> PlacesAtIssue::all() const {
  std::vector<Related> places = chief;
  places.insert(places.end(), others.begin(), others.end());
  return places;
}

std::vector<std::string> PlacesAtIssue::citations() const {
  std::vector<std::string> numbers;
  for (const Related& place : chief) {
    if (!place.citation.empty() && std::ranges::count(numbers, place.citation) == 0) numbers.push_back(place.citation);
  }
  return numbers;
}

PlacesAtIssue places_at_issue(const Finding& finding) {
  PlacesAtIssue places{.others = finding.related};
  const auto promote = [&](const auto& is_chief) {
    std::ranges::copy_if(places.others, std::back_inserter(places.chief), is_chief);
    std::erase_if(places.others, is_chief);
  };
  const auto by_line = [](const Related& place) {
    return std::tie(place.location.file, place.location.line, place.location.column);
  };
  // The place at which a question is put has no part in a clash between its answers.
  if (finding.kind == Kind::contradiction) promote([](const Related& place) { return place.role == "applies"; });
  if (places.chief.size() > 1) {
    std::ranges::sort(places.chief, {}, by_line);
    return places;
  }
  promote([&](const Related& place) { return is_own_place(finding, place.location); });
  if (places.chief.empty()) places.chief.push_back({finding.location, finding.citation});
  if (finding.kind == Kind::duplicate_number || finding.kind == Kind::asymmetry) {
    promote([](const Related&) { return true; });
    if (finding.kind == Kind::duplicate_number) std::ranges::sort(places.chief, {}, by_line);
  }
  if (finding.kind == Kind::gap) std::ranges::stable_sort(places.others, {}, by_line);
  if (finding.kind == Kind::violation && finding.witness) {
    for (Related& rule : rules_that_break(*finding.witness)) places.chief.push_back(std::move(rule));
  }
  return places;
}

std::string edit_text(const Finding& finding, const BlamedEdit& edit) {
  const std::size_t space = edit.name.find(' ');
  std::string name = space == std::string::npos ? "" : edit.name.substr(space + 1);
  std::ranges::replace(name, '_', ' ');
  const std::string which = name.empty() ? "an assumption" : "“" + name + "”";
  const std::string deed = edit.before.location.file.empty()  ? "adding " + which
                           : edit.after.location.file.empty() ? "taking out " + which
                                                              : "the change to " + which;
  if (!edit.confirmed) return fmt::format("It may come of {}, but undoing that did not settle it.", deed);
  return fmt::format("It comes {}of {}.", finding.causes.size() > 1 ? "in part " : "", deed);
}

}  // namespace ruleproof
