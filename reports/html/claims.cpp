// Everything that was looked for, by how sure the answer is.
#include <algorithm>
#include <array>
#include <span>

#include "model/base/words.h"
#include "reports/html/promises.h"
#include "reports/text/doubt_text.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

// More would fill the page, where a flood of findings stands in the way of every claim.
constexpr std::size_t most_faults_named = 50;

// The first with this id, or with one that goes on from it.
const Finding* finding_with(const ReportPage& report, const Claim& claim, const std::string& id) {
  for (const Finding* finding : report.findings_of(claim.book)) {
    if (finding->id == id || finding->id.starts_with(id + ":")) return finding;
  }
  return nullptr;
}

// What a run of claims has in common, so that it is said once.
Html claim_scope(const ReportPage& report, const Claim& claim) {
  Html all = report.several_books() ? markup("<strong>{}</strong> ", claim.book) : Html();
  return all += markup("{}{}", sentence(plain_scope(claim.scope)), claim_caveats(report, claim));
}

Html claim_row(const ReportPage& report, const Claim& claim) {
  // By status. A kind's title states the defect, so by itself it would read as the opposite of what was proved.
  constexpr std::array<std::string_view, 4> answers{"Ruled out", "Found", "Not seen", "Not settled"};
  Html title = info(claim.kind).title;
  if (const Finding* finding = claim.status() == Status::refuted ? finding_with(report, claim, claim.id) : nullptr)
    title = markup(R"(<a href="#{}">{}</a>)", report.id(*finding), title);
  if (claim.doubt) title += markup("<br><small>{}</small>", phrase(doubt_text(*claim.doubt)));
  return markup("<tr><td><b>{}:</b> {}<td>{}<td>{}", answers.at(static_cast<std::size_t>(claim.status())), title,
                spaced(report.book(claim.book).plain_name(claim.subject)),
                report.text(claim.book).cite(claim.location, claim.citation));
}

Html claims_with(const ReportPage& report, std::string_view name, std::string_view title, std::string_view meaning) {
  std::map<std::string, Html> rows_by_scope;
  std::uint64_t count = 0;
  for (const Claim& claim : report.result().claims) {
    if (is_promise(claim.kind) || claim_tone(claim.status(), claim.kind) != name) continue;
    rows_by_scope[claim_scope(report, claim).str()] += claim_row(report, claim);
    ++count;
  }
  if (count == 0) return {};
  Html rows;
  for (const auto& [scope, group] : rows_by_scope) {
    rows += markup("<tbody>{}{}", around(R"(<tr><th colspan="3" scope="rowgroup">{})", Html::trusted(scope)), group);
  }
  return markup(
      R"(<details class="panel {}" id="claims-{}"><summary><span class="badge {}">{}</span> {} <small>{}</small>)"
      R"(</summary><div class="scroll"><table class="claims"><thead><tr><th>Defect<th>In<th>Rule{}</table>)"
      "</div></details>",
      name, name, name, with_commas(count), title, meaning, rows);
}

}  // namespace

Html claim_caveats(const ReportPage& report, const Claim& claim) {
  Html faults;
  const std::size_t named = std::min(claim.assuming.size(), most_faults_named);
  for (const std::string& id : std::span(claim.assuming).first(named)) {
    const Finding* finding = finding_with(report, claim, id);
    faults += finding == nullptr ? markup(" <code>{}</code>", id)
                                 : markup(R"({} <a href="#{}">{}</a>)", faults.empty() ? "" : ";", report.id(*finding),
                                          phrase(finding->plain_message()));
  }
  if (named < claim.assuming.size()) faults += markup(" and {} more", with_commas(claim.assuming.size() - named));
  return around("<small>Play was followed only as far as these defects, so check again once they are mended:{}</small>",
                faults);
}

std::string_view claim_tone(Status status, Kind kind) {
  return status == Status::refuted && info(kind).level == Level::note ? "note" : status_name(status);
}

Html claims_section(const ReportPage& report) {
  Html all = claims_with(report, "unknown", "Unknown", "It could not be checked.");
  all += claims_with(report, "tested", "Only tested", "A search found nothing, but did not cover every run.");
  all += claims_with(report, "proved", "Proved", "It cannot happen, within the stated scope.");
  all += claims_with(report, "refuted", "Failed", "It does happen: see its finding.");
  all += claims_with(report, "note", "Changed", "The edit made a difference, which may well be meant.");
  return around(
      R"(<p class="aside">Each check looks for one kind of defect in one place. It is made on the formal rules, )"
      "so it holds of the prose as far as the two agree. Promises are listed by themselves.</p>{}",
      all);
}

}  // namespace ruleproof::html
