// Takes any state of the target that is not yet covered, and the classes that its features are in. Features are then
// let go, and classes added, for as long as no state outside the target gets in. So each situation lies
// wholly within the target, and the cover is complete once no state of the target is left.
#include "solver/smt/situations.h"

#include <algorithm>
#include <array>

#include "model/base/words.h"
#include "model/english/speaker.h"
#include "model/typing/cells.h"

namespace ruleproof::smt {

std::vector<Interval> classes_of(const Type& type, Interval range, std::vector<Value> cuts) {
  if (type.kind == TypeKind::enumeration || type.kind == TypeKind::boolean) {
    for (Value value = range.lo; value <= range.hi; ++value) cuts.push_back(value);
  }
  std::sort(cuts.begin(), cuts.end());
  std::vector<Interval> classes{range};
  for (const Value cut : cuts) {
    if (cut <= classes.back().lo || cut > range.hi) continue;
    classes.back().hi = cut - 1;
    classes.push_back({cut, range.hi});
  }
  return classes;
}

Term Describer::among(std::size_t feature, const std::vector<Interval>& runs) {
  Term found = runs.empty() ? always : never;
  for (const Interval run : runs) found = terms_.either(found, terms_.within(features_[feature].value, run));
  return found;
}

std::vector<Term> Describer::conditions_of(const Situation& situation) {
  std::vector<Term> conditions;
  for (std::size_t feature = 0; feature < situation.size(); ++feature) {
    if (!situation[feature].empty()) conditions.push_back(among(feature, situation[feature]));
  }
  return conditions;
}

Term Describer::term_of(const Situation& situation) { return terms_.all(conditions_of(situation)); }

bool Describer::excludes(const Situation& situation, Term other) {
  std::vector<Term> conditions = conditions_of(situation);
  conditions.push_back(other);
  return solver_.check(conditions) == Possibility::impossible;
}

// Adds each class that can occur here and lets nothing from outside in, and joins neighbours into one run.
void Describer::widen_values(Situation& situation, std::size_t feature, Term outside) {
  const Interval own = situation[feature][0];
  std::vector<Interval> runs;
  for (const Interval tried : features_[feature].classes) {
    situation[feature] = {tried};
    if (tried != own && (!excludes(situation, outside) || excludes(situation, always))) continue;
    if (!runs.empty() && runs.back().hi + 1 == tried.lo) {
      runs.back().hi = tried.hi;
    } else {
      runs.push_back(tried);
    }
  }
  situation[feature] = runs;
}

std::optional<Situation> Describer::widened_example(Term target) {
  Situation situation;
  for (const Feature& feature : features_) {
    const Value value = solver_.example()(feature.value);
    const auto has_it = [&](Interval run) { return run.contains(value); };
    const auto found = std::find_if(feature.classes.begin(), feature.classes.end(), has_it);
    situation.push_back({found == feature.classes.end() ? Interval{value, value} : *found});
  }
  const Term outside = terms_.negation(target);
  if (!excludes(situation, outside)) return {};
  for (std::size_t feature = situation.size(); feature-- > 0;) {
    std::vector<Interval> held = std::move(situation[feature]);
    situation[feature].clear();
    if (!excludes(situation, outside)) situation[feature] = std::move(held);
  }
  for (std::size_t feature = 0; feature < situation.size(); ++feature) {
    if (!situation[feature].empty() && features_[feature].classes.size() > 2) widen_values(situation, feature, outside);
  }
  return situation;
}

void Describer::drop_spare(std::vector<Situation>& situations, std::size_t kept) {
  for (std::size_t tried = situations.size(); tried-- > kept;) {
    Term others = never;
    for (std::size_t other = 0; other < situations.size(); ++other) {
      if (other != tried) others = terms_.either(others, term_of(situations[other]));
    }
    if (excludes(situations[tried], terms_.negation(others))) {
      situations.erase(situations.begin() + static_cast<std::ptrdiff_t>(tried));
    }
  }
}

Cover Describer::cover(Term target, std::size_t most, Term first) {
  Cover cover;
  const bool has_first = solver_.check({target, first}) == Possibility::possible;
  Term uncovered = has_first ? first : always;
  Term covered = never;
  // Some of those found early turn out to be spare.
  while (cover.situations.size() <= 2 * most) {
    const Possibility outcome = solver_.check({target, uncovered});
    cover.complete = outcome == Possibility::impossible;
    if (outcome != Possibility::possible) break;
    const std::optional<Situation> situation = widened_example(target);
    if (!situation) break;
    cover.situations.push_back(*situation);
    covered = terms_.either(covered, term_of(*situation));
    uncovered = terms_.negation(covered);
  }
  const std::size_t kept = has_first && !cover.situations.empty() ? 1 : 0;
  drop_spare(cover.situations, kept);
  std::sort(cover.situations.begin() + static_cast<std::ptrdiff_t>(kept), cover.situations.end());
  cover.complete = cover.complete && cover.situations.size() <= most;
  cover.situations.resize(std::min(cover.situations.size(), most));
  return cover;
}

void Describer::tighten(Situation& situation) {
  const Term whole = term_of(situation);
  for (std::size_t index = 0; index < situation.size(); ++index) {
    const Term value = features_[index].value;
    if (features_[index].type.kind != TypeKind::integer) continue;
    for (Interval& run : situation[index]) {
      const std::vector<Term> conditions{whole, terms_.within(value, run)};
      if (run.single() || solver_.check(conditions) != Possibility::possible) continue;
      solver_.minimise(conditions, terms_.greatest(value, terms_.constant(run.lo)));
      const Value lowest = solver_.example()(value);
      solver_.minimise(conditions, terms_.subtract(never, terms_.least(value, terms_.constant(run.hi))));
      const Interval found{lowest, solver_.example()(value)};
      const Term beyond = terms_.negation(terms_.within(value, found));
      if (solver_.check({conditions[0], conditions[1], beyond}) == Possibility::impossible) run = found;
    }
  }
}

std::string show_runs(const typed::Book& book, const Feature& feature, const std::vector<Interval>& runs) {
  std::vector<std::string> parts;
  for (const Interval run : runs) {
    const auto shown = [&](Value value) { return show_value(book, feature.type, value); };
    const bool downwards = feature.open_below && run.lo == feature.classes.front().lo;
    const bool upwards = feature.open_above && run.hi == feature.classes.back().hi;
    if (downwards != upwards) {
      parts.push_back(downwards ? shown(run.hi) + " or less" : shown(run.lo) + " or more");
    } else if (feature.type.kind == TypeKind::integer && run.size() > 2) {
      parts.push_back(shown(run.lo) + " to " + shown(run.hi));
    } else {
      for (std::uint64_t step = 0; step < run.size(); ++step) parts.push_back(shown(run.lo + static_cast<Value>(step)));
    }
  }
  return listed(parts, "or");
}

english::Clause say_runs(english::Speaker& speaker, const Feature& feature, const std::vector<Interval>& runs) {
  if (feature.type.kind == TypeKind::integer) {
    const std::string amount = show_runs(speaker.names.book, feature, runs);
    const bool open = runs.size() == 1 && (amount.ends_with(" or more") || amount.ends_with(" or less"));
    const std::string bound = amount.substr(0, amount.find(' '));
    return speaker.amount(feature.expr, !open                      ? amount
                                        : amount.ends_with("more") ? "at least " + bound
                                                                   : "at most " + bound);
  }
  std::array<std::vector<Value>, 2> values;
  for (Value value = feature.type.range.lo; value <= feature.type.range.hi; ++value)
    values.at(std::ranges::any_of(runs, [&](Interval run) { return run.contains(value); }) ? 1 : 0).push_back(value);
  // Of a long list, it is shorter to say what it lacks.
  const bool listed = values[1].size() <= std::max<std::size_t>(values[0].size(), 2) || values[0].empty();
  return speaker.among(feature.expr, values.at(listed ? 1 : 0), listed);
}

}  // namespace ruleproof::smt
