// The first screen: whether the book is sound, how sure that is, and what to mend first.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "model/base/words.h"
#include "reports/html/promises.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

struct Tally {
  std::map<FindingStanding, std::uint64_t> findings;
  std::map<Status, std::uint64_t> claims;
  std::uint64_t all_claims = 0;
};

// Of one book, or of all.
Tally tally_of(const Result& result, const BookView* book = nullptr) {
  Tally tally;
  for (const Finding& finding : result.findings) {
    if (book == nullptr || finding.book == book->path) ++tally.findings[standing(finding)];
  }
  for (const Claim& claim : result.claims) {
    if (book != nullptr && claim.book != book->path) continue;
    ++tally.claims[claim.status()];
    ++tally.all_claims;
  }
  return tally;
}

// The class that colours it, and its words. Only a proof of every claim is called sound.
std::pair<std::string, std::string> headline(const Result& result, Tally tally) {
  const std::string fresh = result.command == "diff" ? "new " : "";
  const std::uint64_t errors = tally.findings[FindingStanding::error];
  if (errors > 0) return {"error", counted(errors, fresh + "error") + " to mend"};
  if (!result.cut_short.empty()) return {"warning", "Not finished: " + result.cut_short};
  std::vector<std::string> open;
  if (const auto count = tally.findings[FindingStanding::warning]) open.push_back(counted(count, fresh + "warning"));
  if (const auto count = tally.findings[FindingStanding::ambiguity]) {
    open.push_back(counted(count, "open ambiguity", "open ambiguities"));
  }
  const char* tone = open.empty() ? "question" : "warning";
  if (const auto count = tally.findings[FindingStanding::question]) open.push_back(counted(count, fresh + "question"));
  if (!open.empty()) return {tone, "No " + fresh + "errors found, but " + listed(open)};
  if (result.command == "diff") {
    const std::uint64_t changes = tally.findings[FindingStanding::note];
    return {"note", changes > 0 ? "No new defects found, and " + counted(changes, "change") + " in play"
                                : "No new defects or changes in play found"};
  }
  if (const auto known = tally.findings[FindingStanding::known]) {
    return {"note", "Nothing found but " + counted(known, "known finding")};
  }
  if (result.command == "lint") return {"proved", "Nothing wrong found in the numbering or the references"};
  if (tally.all_claims == 0) return {"note", "Nothing found, but the rules gave nothing to check"};
  if (tally.claims[Status::proved] == tally.all_claims) return {"proved", "Sound: every check is proved"};
  return {"note", "No defects found, but not everything is proved"};
}

Html tiles(const Result& result, Tally tally) {
  Html all;
  const auto add = [&](FindingStanding which, std::string_view one, std::string_view many, bool always) {
    const std::uint64_t count = tally.findings[which];
    const Html face = markup("<b>{}</b> {}", with_commas(count), count == 1 ? one : many);
    if (count > 0) {
      const std::string_view name = standing_name(which);
      all += markup(R"(<a class="tile {}" href="#findings" data-standing="{}">{}</a>)", name, name, face);
    } else if (always) {
      all += markup(R"(<span class="tile">{}</span>)", face);
    }
  };
  add(FindingStanding::error, "error", "errors", true);
  add(FindingStanding::warning, "warning", "warnings", true);
  add(FindingStanding::ambiguity, "open ambiguity", "open ambiguities", result.command != "lint");
  add(FindingStanding::note, "change in play", "changes in play", false);
  add(FindingStanding::question, "question", "questions", false);
  add(FindingStanding::known, "known", "known", false);
  return markup(R"(<div class="tiles">{}</div>)", all);
}

// Promises are listed with their book, of which `book` is the first that has any.
Html meter(const ClaimCounts& sort, std::size_t book) {
  Html bar;
  Html key;
  const auto add = [&](Status status, std::string_view words) {
    const auto count = sort.by_status.find(status);
    if (count == sort.by_status.end()) return;
    const std::string_view name = claim_tone(status, sort.kind);
    const std::string list = is_promise(sort.kind) ? fmt::format("promises-{}", book) : fmt::format("claims-{}", name);
    bar += markup(R"(<span class="{}" style="flex-grow:{}"></span>)", name, count->second);
    key += markup(R"(<li class="{}"><a href="#{}"><b>{}</b> {}</a>)", name, list, with_commas(count->second), words);
  };
  add(Status::proved, "proved");
  add(Status::tested, "only tested");
  add(Status::unknown, "unknown");
  add(Status::refuted, is_promise(sort.kind) ? "broken" : info(sort.kind).level == Level::note ? "changed" : "failed");
  return markup(R"(<h3>{}</h3><div class="meter">{}</div><ul>{}</ul>)", sort.title, bar, key);
}

Html assurance(const ReportPage& report) {
  const Result& result = report.result();
  if (result.claims.empty()) return {};
  Html meters;
  std::size_t book = 0;
  while (book + 1 < result.books.size() && promises_of(report, result.books[book]).empty()) ++book;
  for (const ClaimCounts& sort : claim_counts(result)) meters += meter(sort, book);
  const auto cut_short = std::count_if(result.claims.begin(), result.claims.end(), [](const Claim& claim) {
    return claim.status() == Status::proved && !claim.assuming.empty();
  });
  const std::string caveat =
      cut_short == 0 ? "" : counted(static_cast<std::uint64_t>(cut_short), "proof holds", "proofs hold");
  std::vector<std::string> work;
  if (result.stats.states > 0) work.push_back(counted(result.stats.states, "situation") + " explored");
  if (result.stats.runs > 0) work.push_back(counted(result.stats.runs, "random run") + " played");
  return markup(R"(<div class="assurance"><h2>How sure this is</h2>{}{}{}</div>)", meters,
                around(R"(<p class="aside">{} only until play meets a defect: check again after mending.</p>)", caveat),
                around(R"(<p class="aside">{}.</p>)", listed(work)));
}

Html cite_chief(const BookText& text, const Finding& finding) {
  Html all;
  std::set<std::string> cited;
  for (const Related& place : places_at_issue(finding).chief) {
    if (!place.citation.empty() && cited.insert(place.citation).second)
      all += markup("{}{}", all.empty() ? "" : ", ", text.cite(place.location, place.citation));
  }
  return all.empty() ? text.cite(finding.location, "") : all;
}

// The most serious open findings, one of each kind for each subject.
Html mend_first(const ReportPage& report) {
  constexpr std::size_t most = 3;
  std::set<std::tuple<std::string, std::string, Kind>> subjects;
  Html items;
  for (const Grievance& grievance : report.grievances()) {
    const Finding& finding = grievance.first();
    if (standing(finding) >= FindingStanding::note || subjects.size() == most) continue;
    if (!subjects.emplace(finding.book, finding.subject, finding.kind).second) continue;
    items += markup("<li>{} {}", report.link(finding), cite_chief(report.text(finding.book), finding));
  }
  return around(R"(<div class="first"><h2>Mend first</h2><ol>{}</ol></div>)", items);
}

Html overview(const ReportPage& report) {
  if (!report.several_books()) return {};
  Html rows;
  std::size_t number = 0;
  for (const BookView& book : report.result().books) {
    Tally tally = tally_of(report.result(), &book);
    const auto [tone, words] = headline(report.result(), tally);
    rows += markup(R"(<tr><th scope="row"><a href="#book-{}">{}</a><small>{}</small><td class="state {}">{})", number++,
                   report.text(book.path).title(), book.path, tone, words);
    for (const std::uint64_t count : {tally.findings[FindingStanding::error], tally.findings[FindingStanding::warning],
                                      tally.findings[FindingStanding::ambiguity], tally.claims[Status::proved],
                                      tally.claims[Status::tested], tally.claims[Status::unknown]}) {
      rows += markup(R"(<td class="number">{})", count);
    }
  }
  return markup(R"(<div class="scroll"><table class="overview"><thead><tr><th>Book<th>Verdict<th class="number">Errors)"
                R"(<th class="number">Warnings<th class="number">Ambiguities<th class="number">Proved)"
                R"(<th class="number">Only tested<th class="number">Unknown<tbody>{}</table></div>)",
                rows);
}

Html mended(const ReportPage& report) {
  Html all;
  for (const Finding& finding : report.result().mended) {
    all += markup(R"(<li title="{}">{} {})", short_name(finding), sentence(finding.plain_message()),
                  cite_chief(report.earlier(), finding));
  }
  return around(
      R"(<div class="fixed"><h2>Mended by this edit <small>with the old edition’s numbers</small></h2><ul>{}</ul></div>)",
      all);
}

Html remarks(const Result& result) {
  Html all;
  for (const std::string& notice : result.notices) all += markup(R"(<p class="notice">{}</p>)", sentence(notice));
  return all;
}

}  // namespace

Html verdict_section(const ReportPage& report) {
  const Result& result = report.result();
  const Tally tally = tally_of(result);
  const auto [tone, words] = headline(result, tally);
  return markup(R"(<p class="headline {}">{}</p><div class="summary"><div class="found">{}{}{}</div>{}</div>{}{})",
                tone, words, tiles(result, tally), mend_first(report), mended(report), assurance(report),
                remarks(result), overview(report));
}

}  // namespace ruleproof::html
