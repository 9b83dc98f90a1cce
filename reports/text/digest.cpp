#include "reports/text/digest.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <tuple>

#include "model/base/words.h"
#include "platform/memory.h"
#include "reports/text/summary.h"

namespace ruleproof {
namespace {

// More than this of one kind on one subject come from one mistake, as when no rule of a ruling overrides another.
constexpr std::size_t flood_on_a_subject = 50;
// A long book can have many of a kind that each need mending, but nobody reads through more than this.
constexpr std::size_t flood_of_a_kind = 200;
// Enough of a flood to see what they have in common.
constexpr std::size_t shown_of_a_flood = 10;
// With one of each status, --strict fails as it would with all. Tens of thousands take a second to write.
constexpr std::size_t claims_of_an_abridged_status = 1'000;

// The book, whether they are known, the kind, and the subject unless they are of any.
using Likeness = std::tuple<std::string, bool, Kind, std::string>;

std::string sum_of(const Result& result, const std::vector<const Finding*>& flood, bool one_subject) {
  const Finding& first = *flood.front();
  std::set<std::string> subjects;
  for (const Finding* finding : flood) subjects.insert(finding->subject);
  const std::string which = fmt::format("{}findings of the kind `{}`{}", first.known ? "known " : "",
                                        info(first.kind).name, has_several_books(result) ? " in " + first.book : "");
  const std::string count = one_subject
                                ? fmt::format("{} {} are about `{}`", with_commas(flood.size()), which, first.subject)
                                : fmt::format("There are {} on {}", which, counted(subjects.size(), "subject"));
  return fmt::format("{}, so they may well have one cause. {} are shown; --json lists them all.", count,
                     shown_of_a_flood);
}

void sum_up(const Result& result, Digest& digest, bool one_subject) {
  std::map<Likeness, std::vector<const Finding*>> groups;
  for (const Finding* finding : digest.shown)
    groups[{finding->book, finding->known, finding->kind, one_subject ? finding->subject : ""}].push_back(finding);
  std::set<const Finding*> left_out;
  for (const auto& [likeness, group] : groups) {
    if (group.size() <= (one_subject ? flood_on_a_subject : flood_of_a_kind)) continue;
    digest.sums.push_back(sum_of(result, group, one_subject));
    left_out.insert(group.begin() + shown_of_a_flood, group.end());
  }
  std::erase_if(digest.shown, [&](const Finding* finding) { return left_out.contains(finding); });
}

}  // namespace

Digest digest_of(const Result& result) {
  Digest digest;
  for (const Finding& finding : result.findings) digest.shown.push_back(&finding);
  sum_up(result, digest, true);
  sum_up(result, digest, false);
  return digest;
}

void abridge(Result& result, const std::string& cause) {
  for (std::size_t at = 0; at < result.findings.size(); ++at) {
    Finding& finding = result.findings[at];
    if (finding.witness) finding.witness->events = std::vector<Event>();
    if (at < shown_of_a_flood) continue;
    finding.witness.reset();
    finding.comparison.reset();
    finding.related = std::vector<Related>();
  }
  const std::size_t claims = result.claims.size();
  std::map<Status, std::size_t> kept;
  std::erase_if(result.claims,
                [&](const Claim& claim) { return ++kept[claim.status()] > claims_of_an_abridged_status; });
  for (Claim& claim : result.claims) claim.assuming.resize(std::min(claim.assuming.size(), shown_of_a_flood));
  for (BookView& book : result.books) {
    BookView names{book.path};
    for (const SourceFile& file : book.files) names.files.push_back({.path = file.path});
    book = std::move(names);
  }
  result.earlier_files = std::vector<SourceFile>();
  release_free_memory();
  result.notices.push_back("The reports are abridged, as " + cause +
                           ": they lack the book's text, its diagrams and most of the cases.");
  if (result.claims.size() < claims)
    result.notices.push_back(fmt::format("They list and count only {} of the {} claims.",
                                         with_commas(result.claims.size()), with_commas(claims)));
}

}  // namespace ruleproof
