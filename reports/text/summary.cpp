#include "reports/text/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "model/base/words.h"
#include "platform/stop.h"
#include "reports/text/grievances.h"
#include "reports/text/plain_text.h"

namespace ruleproof {
namespace {

std::string with_full_stop(std::string text) {
  if (!text.empty() && !text.ends_with('.') && !text.ends_with('?') && !text.ends_with("…")) text += '.';
  return text;
}

std::string story_text(const Story& story) {
  if (story.plain_setup() == "Play begins as the book says." && !story.plain_summary().empty())
    return with_full_stop(story.plain_summary());
  const std::string between = story.plain_setup().empty() || story.plain_summary().empty() ? "" : " ";
  return with_full_stop(story.plain_setup()) + between + with_full_stop(story.plain_summary());
}

void add_situations(const Finding& finding, std::vector<std::string>& details) {
  std::vector<std::string> situations;
  for (const std::string& situation : finding.plain_uncovered()) situations.push_back(with_full_stop(situation));
  if (finding.english.message.empty()) {
    for (const std::string& situation : situations) details.push_back("Not covered: " + situation);
  } else if (!situations.empty()) {
    details.push_back("When: " + joined(situations, " Or: "));
  }
}

// Why the rules of a gap do not apply, the nearest first; or why those of a contradiction do.
std::string reasons_text(const Finding& finding) {
  constexpr std::size_t most_reasons = 4;
  std::vector<const Related*> rules;
  for (const Related& related : finding.related) {
    if (has_reason(finding, related)) rules.push_back(&related);
  }
  const auto is_near = [](const Related* rule) { return !rule->english.starts_with("is only for"); };
  const auto near =
      static_cast<std::size_t>(std::stable_partition(rules.begin(), rules.end(), is_near) - rules.begin());
  const std::size_t told = std::min(near > 0 ? near : rules.size(), most_reasons);
  std::vector<std::string> sentences;
  for (std::size_t at = 0; at < told; ++at) {
    const Related& rule = *rules[at];
    const bool alone =
        std::ranges::count(finding.related, rule.citation, &Related::citation) == 1 && !rule.citation.empty();
    const std::string by_line = fmt::format("The rule at line {}{}", rule.location.line,
                                            rule.citation.empty() ? "" : " (" + rule.citation + ")");
    sentences.push_back((!alone                                         ? by_line
                         : rule.citation.find('.') == std::string::npos ? "Rule " + rule.citation
                                                                        : rule.citation) +
                        " " + rule.english + ".");
  }
  if (told < rules.size())
    sentences.emplace_back(told + 1 == rules.size() ? "Nor does the other rule apply."
                                                    : "Nor do the other rules apply.");
  return joined(sentences, " ");
}

void add_comparison_details(const Comparison& comparison, std::vector<std::string>& details) {
  for (const OddsColumn& column : comparison.columns) {
    if (!column.description.empty())
      details.push_back(column.plain_label() + ": " + with_full_stop(column.description));
  }
  for (const OddsColumn& column : comparison.columns) {
    if (column.story && !column.story->plain_summary().empty()) {
      details.push_back("The same dice, " + column.plain_label() + ": " +
                        with_full_stop(column.story->plain_summary()));
    }
  }
}

std::string edit_details(const Finding& finding, const BlamedEdit& edit) {
  const auto lines = [](const char* opening, const Related& place) {
    constexpr std::size_t room = 200;
    std::istringstream words(place.code);
    const std::string code = joined({std::istream_iterator<std::string>(words), {}}, " ");
    return code.empty() ? ""
                        : fmt::format(" {} ({}:{}): `{}`.", opening, place.location.file, place.location.line,
                                      clipped(code, room));
  };
  return edit_text(finding, edit) + lines("Before", edit.before) + lines("After", edit.after);
}

}  // namespace

bool Policy::fails(const Finding& finding) const {
  // The notes that less is checked than before.
  constexpr std::array guarded{Kind::dropped_promise, Kind::weakened_promise, Kind::narrowed_setups,
                               Kind::dropped_book};
  return !finding.known &&
         (finding.level() >= fail_on || (guard_promises && std::ranges::count(guarded, finding.kind) > 0));
}

std::string place_text(const Location& location) {
  std::string text = location.file;
  if (location.line > 0) text += fmt::format(":{}:{}", location.line, std::max(location.column, 1));
  return text;
}

bool has_several_books(const Result& result) { return result.books.size() > 1 && result.command != "diff"; }

std::string books_text(const Result& result) {
  return counted(result.books.size(), result.command == "lint" ? "text" : "book");
}

std::string verdict_text(const Result& result) {
  std::map<Level, std::size_t> counts;
  std::size_t known = 0;
  for (const Finding& finding : result.findings) ++(finding.known ? known : counts[finding.level()]);
  const bool diff = result.command == "diff";
  std::vector<std::string> parts;
  for (const Level level : {Level::error, Level::warning, Level::note}) {
    if (!counts.contains(level)) continue;
    const std::string name(level_name(level));
    parts.push_back(counted(counts[level], !diff ? name : level == Level::note ? "change" : "new " + name));
  }
  if (!result.mistakes.empty())
    parts.insert(parts.begin(), counted(result.mistakes.size(), "mistake") + " in a book that does not load");
  std::string text = !parts.empty() ? listed(parts) : diff || known > 0 ? "No new defects found" : "No defects found";
  if (!result.cut_short.empty())
    text = (!parts.empty()      ? text
            : diff || known > 0 ? "Nothing new found"
                                : "Nothing found") +
           " before " + result.cut_short;
  if (const std::size_t questions = counts[Level::question]; questions > 0)
    text += (parts.empty() ? ", but there " + std::string(questions == 1 ? "is " : "are ") : "; ") +
            counted(questions, diff ? "new question" : "question");
  if (known > 0) text += "; " + with_commas(known) + " known";
  if (!result.fixed.empty()) text += "; " + with_commas(result.fixed.size()) + " fixed";
  return text + ".";
}

std::vector<ClaimCounts> claim_counts(const Result& result) {
  struct Sort {
    const char* one;
    const char* many;
    std::vector<Kind> kinds;
  };
  // The last takes every other kind.
  const std::array<Sort, 6> sorts{{
      {"promise", "promises", {Kind::violation, Kind::impossible, Kind::asymmetry}},
      {"check for holes or contradictions",
       "checks for holes and contradictions",
       {Kind::gap, Kind::contradiction, Kind::rounding, Kind::out_of_range, Kind::illegal_transition, Kind::dead_end,
        Kind::endless, Kind::stall, Kind::no_chooser, Kind::order_matters, Kind::ambiguity, Kind::no_setup}},
      {"example", "examples", {Kind::failed_example}},
      {"comparison", "comparisons", {Kind::changed_outcome, Kind::changed_ruling}},
      {"check that something is not dead",
       "checks that something is not dead",
       {Kind::unreachable_step, Kind::dead_option, Kind::dead_rule, Kind::no_effect, Kind::unused_transition,
        Kind::vacuous}},
      {"other check", "other checks", {}},
  }};
  std::vector<ClaimCounts> counts(sorts.size());
  std::vector<std::size_t> totals(sorts.size());
  for (const Claim& claim : result.claims) {
    std::size_t at = 0;
    while (at + 1 < sorts.size() && std::ranges::count(sorts.at(at).kinds, claim.kind) == 0) ++at;
    ++counts[at].by_status[claim.status()];
    counts[at].kind = claim.kind;
    counts[at].title = counted(++totals[at], sorts.at(at).one, sorts.at(at).many);
  }
  std::erase_if(counts, [](const ClaimCounts& sort) { return sort.by_status.empty(); });
  return counts;
}

std::vector<std::string> claims_text(const Result& result) {
  std::vector<std::string> sentences;
  for (const ClaimCounts& sort : claim_counts(result)) {
    std::vector<std::string> parts;
    parts.reserve(sort.by_status.size());
    for (const auto& [status, count] : sort.by_status) {
      const bool changed = status == Status::refuted && info(sort.kind).level == Level::note;
      parts.push_back(with_commas(count) + (status == Status::tested ? " only " : " ") +
                      std::string(changed ? "changed" : status_name(status)));
    }
    sentences.push_back("Of " + sort.title + ": " + joined(parts, ", ") + ".");
  }
  return sentences;
}

std::vector<ClaimGroup> claim_groups(const Result& result, Status status) {
  std::vector<ClaimGroup> groups;
  std::map<std::string, std::size_t> by_scope;
  const bool name_books = has_several_books(result);
  for (const Claim& claim : result.claims) {
    if (claim.status() != status) continue;
    const std::string scope = plain_scope(claim.scope);
    const auto [entry, is_new] = by_scope.emplace(scope, groups.size());
    if (is_new) groups.push_back({scope.empty() ? "no scope stated" : scope});
    groups[entry->second].ids.push_back(name_books ? claim.id + " (" + claim.book + ")" : claim.id);
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const ClaimGroup& a, const ClaimGroup& b) { return a.ids.size() > b.ids.size(); });
  return groups;
}

std::string assuming_text(const Result& result) {
  std::size_t proofs = 0;
  std::set<std::string> faults;
  for (const Claim& claim : result.claims) {
    if (claim.status() != Status::proved || claim.assuming.empty()) continue;
    ++proofs;
    faults.insert(claim.assuming.begin(), claim.assuming.end());
  }
  if (proofs == 0) return "";
  const std::string which =
      faults.size() <= 3 ? listed({faults.begin(), faults.end()}, "or") : "one of " + counted(faults.size(), "fault");
  return fmt::format("{} only up to the point where a run meets {}. Check again once that is mended.",
                     counted(proofs, "proof holds", "proofs hold"), which);
}

std::string readings_text(const Finding& finding) {
  if (!finding.english.subject.empty()) return finding.english.readings;
  std::vector<std::string> parts;
  parts.reserve(finding.readings.size());
  for (const auto& [name, readings] : finding.readings) parts.push_back(reading_words(name, readings));
  return parts.empty() || finding.kind == Kind::ambiguity ? "" : "Seen when " + listed(parts) + ".";
}

std::vector<std::string> finding_details(const Finding& finding) {
  std::vector<std::string> details;
  add_situations(finding, details);
  if (std::string reasons = reasons_text(finding); !reasons.empty()) details.push_back(std::move(reasons));
  const std::vector<std::string>& notes = finding.english.subject.empty() ? finding.notes : finding.english.notes;
  details.insert(details.end(), notes.begin(), notes.end());
  for (const BlamedEdit& edit : finding.causes) details.push_back(edit_details(finding, edit));
  if (std::string readings = readings_text(finding); !readings.empty()) details.push_back(std::move(readings));
  std::string story = finding.witness ? story_text(*finding.witness) : "";
  if (finding.comparison && !finding.comparison->setup.empty())
    story = with_full_stop(finding.comparison->plain_setup());
  if (!story.empty()) details.push_back("Smallest case: " + story);
  if (!finding.proof.empty()) details.push_back("Proved: " + with_full_stop(plain_scope(finding.proof)));
  if (finding.comparison) add_comparison_details(*finding.comparison, details);
  return details;
}

bool has_reason(const Finding& finding, const Related& related) {
  return (finding.kind == Kind::gap || finding.kind == Kind::contradiction) && related.plain_role() != related.role;
}

std::string advice_text(const Finding& finding) {
  return (finding.level() == Level::question ? "To settle it: " : "To mend it: ") + finding.plain_advice();
}

std::vector<std::string> code_details(const Finding& finding) {
  std::vector<std::string> lines;
  if (finding.plain_message() != finding.message) lines.push_back(finding.message);
  for (const std::string& note : finding.notes) {
    if (note.find('`') != std::string::npos && std::ranges::count(finding.plain_notes(), note) == 0)
      lines.push_back(note);
  }
  for (std::size_t at = 0; at < finding.uncovered.size() && !finding.english.message.empty(); ++at)
    lines.push_back("Not covered: " + finding.uncovered[at]);
  return lines;
}

std::string short_name(const Finding& finding) { return finding.shares_id ? finding.full_name() : finding.id; }

std::string accept_line(const Finding& finding) {
  return fmt::format(R"(accept "{}" "{}")", finding.full_name(), placeholder_reason);
}

std::string related_text(const Related& related) {
  const std::string cited = related.citation.empty() ? "" : " (" + related.citation + ")";
  return "See " + place_text(related.location) + cited + (related.role.empty() ? "" : ": " + related.plain_role());
}

std::string finding_text(const Finding& finding) {
  stop_point();
  std::string text = printable(finding.plain_message()) + '\n';
  for (const std::string& detail : finding_details(finding)) text += printable(detail) + '\n';
  if (!finding.english.advice.empty()) text += printable(advice_text(finding)) + '\n';
  if (finding.shares_id) text += fmt::format("{} {}\n", accept_one_place, printable(accept_line(finding)));
  if (finding.comparison) text += table_text(comparison_table(*finding.comparison), 0);
  if (finding.witness && !finding.witness->example.empty()) text += '\n' + printable_lines(finding.witness->example);
  while (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string percent_text(double chance) {
  const double percent = chance * 100;
  if (chance > 0 && percent < 0.01) return fmt::format("{:.2g}%", percent);
  if (chance < 1 && percent > 99.99) return ">99.99%";
  std::string text = fmt::format("{:.2f}", percent);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + "%";
}

std::string chance_text(const Bounds& bounds) {
  const std::string low = percent_text(bounds.min);
  const std::string high = percent_text(bounds.max);
  return low == high ? low : low + " to " + high;
}

TextTable comparison_table(const Comparison& comparison) {
  TextTable table{{comparison.plain_outcome()}};
  std::map<std::string, std::size_t> rows;
  for (std::size_t at = 0; at < comparison.columns.size(); ++at) {
    table[0].push_back(clipped(comparison.columns[at].plain_label(), 60));
    for (const auto& [value, bounds] : comparison.columns[at].values) {
      const auto [row, is_new] = rows.emplace(value, table.size());
      if (is_new) table.emplace_back(comparison.columns.size() + 1, "0%").front() = comparison.plain_value(value);
      table[row->second][at + 1] = chance_text(bounds);
    }
  }
  return table;
}

std::string table_text(const TextTable& rows, std::size_t indent) {
  constexpr std::size_t widest_heading = 48;
  TextTable table;
  for (const auto& row : rows) {
    table.push_back(row);
    if (row.empty() || display_width(row[0]) <= widest_heading) continue;
    std::istringstream lines(wrapped(row[0], widest_heading, 0, 2));
    std::getline(lines, table.back()[0]);
    for (std::string line; std::getline(lines, line);) table.push_back({line});
  }
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at)
      widths[at] = std::max(widths[at], display_width(printable(row[at])));
  }
  std::string text;
  for (const auto& row : table) {
    text.append(indent, ' ');
    for (std::size_t at = 0; at < row.size(); ++at) {
      text += at == 0 ? padded(printable(row[at]), widths[at]) : right_aligned(printable(row[at]), widths[at] + 3);
    }
    text += '\n';
  }
  return text;
}

}  // namespace ruleproof
