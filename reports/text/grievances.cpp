#include "reports/text/grievances.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include "model/base/words.h"

namespace ruleproof {
namespace {

// In prose, a line may hold several rules.
bool is_own_place(const Finding& finding, const Location& place) {
  const Location& own = finding.location;
  return place.file == own.file && place.line == own.line &&
         (finding.engine != Engine::lint || place.column == own.column);
}

}  // namespace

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
    // As in "D.2, E.2".
    for (std::size_t begin = 0, end = 0; begin < place.citation.size(); begin = end + 2) {
      end = std::min(place.citation.find(", ", begin), place.citation.size());
      std::string number = place.citation.substr(begin, end - begin);
      if (std::ranges::count(numbers, number) == 0) numbers.push_back(std::move(number));
    }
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
  if (finding.kind == Kind::duplicate_number || finding.kind == Kind::asymmetry || finding.kind == Kind::violation) {
    promote([](const Related&) { return true; });
    if (finding.kind == Kind::duplicate_number) std::ranges::sort(places.chief, {}, by_line);
  }
  if (finding.kind == Kind::gap) {
    // The rules that nearly cover the case come before those that are for something else.
    std::ranges::stable_sort(places.others, {}, by_line);
    std::ranges::stable_sort(places.others, {},
                             [](const Related& rule) { return rule.english.starts_with("is only for"); });
  }
  return places;
}

std::string edit_text(const Finding& finding, const BlamedEdit& edit) {
  const std::size_t space = edit.name.find(' ');
  const std::string name = space == std::string::npos ? "" : spaced(edit.name.substr(space + 1));
  const std::string which = name.empty() ? "an assumption" : "“" + name + "”";
  const std::string deed = edit.before.location.file.empty()  ? "adding " + which
                           : edit.after.location.file.empty() ? "taking out " + which
                                                              : "the change to " + which;
  if (!edit.confirmed) return fmt::format("It may come of {}, but undoing that did not settle it.", deed);
  return fmt::format("It comes {}of {}.", finding.causes.size() > 1 ? "in part " : "", deed);
}

}  // namespace ruleproof
