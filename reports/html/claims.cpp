// Everything that was looked for, by how sure the answer is.
#include <algorithm>
#include <array>
#include <span>

#include "model/base/words.h"
#include "reports/html/report.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

// More would fill the page, where a flood of findings stands in the way of every claim.
constexpr std::size_t most_faults_named = 50;

// A link to the first finding with this id, or with one that goes on from it.
Html finding_link(const ReportPage& report, const Claim& claim, const std::string& id, const Html& words) {
  for (const Finding* finding : report.findings_of(claim.book)) {
    if (finding->id == id || finding->id.starts_with(id + ":")) {
      return markup(R"(<a href="#{}">{}</a>)", report.id(*finding), words);
    }
  }
  return words;
}

// What a run of claims has in common, so that it is said once.
Html claim_scope(const ReportPage& report, const Claim& claim) {
  Html all = report.several_books() ? markup("<strong>{}</strong> ", claim.book) : Html();
  all += sentence(scope_text(claim.scope));
  Html faults;
  const std::size_t named = std::min(claim.assuming.size(), most_faults_named);
  for (const std::string& id : std::span(claim.assuming).first(named)) {
    faults += markup(" {}", finding_link(report, claim, id, markup("<code>{}</code>", id)));
  }
  if (named < claim.assuming.size()) faults += markup(" and {} more", with_commas(claim.assuming.size() - named));
  return all +=
         around("<small>Play was followed only as far as these defects, so check again once they are mended:{}</small>",
                faults);
}

Html claim_row(const ReportPage& report, const Claim& claim) {
  // By status. A kind's title states the defect, so by itself it would read as the opposite of what was proved.
  constexpr std::array<std::string_view, 4> answers{"Ruled out", "Found", "Not seen", "Not settled"};
  const Html title = info(claim.kind).title;
  return markup("<tr><td><b>{}:</b> {}<td>{}<td>{}", answers.at(static_cast<std::size_t>(claim.status())),
                claim.status() == Status::refuted ? finding_link(report, claim, claim.id, title) : title,
                spaced(claim.subject), report.text(claim.book).cite(claim.location, claim.citation));
}

Html claims_with(const ReportPage& report, Status status, std::string_view title, std::string_view meaning) {
  std::map<std::string, Html> rows_by_scope;
  std::uint64_t count = 0;
  for (const Claim& claim : report.result().claims) {
    if (claim.status() != status) continue;
    rows_by_scope[claim_scope(report, claim).str()] += claim_row(report, claim);
    ++count;
  }
  if (count == 0) return {};
  const std::string_view name = status_name(status);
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

Html claims_section(const ReportPage& report) {
  Html all = claims_with(report, Status::unknown, "Unknown", "It could not be checked.");
  all += claims_with(report, Status::tested, "Only tested", "A search found nothing, but did not cover every run.");
  all += claims_with(report, Status::proved, "Proved", "It cannot happen, within the stated scope.");
  all += claims_with(report, Status::refuted, "Failed", "It does happen: see its finding.");
  return around(
      R"(<p class="aside">Each check looks for one kind of defect in one place. It is made on the formal rules, )"
      "so it holds of the prose as far as the two agree.</p>{}",
      all);
}

}  // namespace ruleproof::html
