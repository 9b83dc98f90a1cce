#include "reports/html/promises.h"

#include <algorithm>
#include <array>

#include "model/base/words.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

std::string_view promise_verdict(const Claim& claim) {
  constexpr std::array<std::string_view, 4> words{"proved", "broken", "only tested", "unknown"};
  return words.at(static_cast<std::size_t>(claim.status()));
}

std::string promise_id(const BookText& text, const Claim& claim) { return text.id_prefix(0) + "-" + claim.id; }

Html promise_row(const ReportPage& report, const BookView& book, const Claim& claim) {
  const BookText& text = report.text(book.path);
  const auto says = book.english_promises.find(claim.subject);
  Html findings;
  for (const Finding* finding : report.findings_of(book.path)) {
    const bool about_it = finding->kind == claim.kind || finding->kind == Kind::vacuous;
    if (about_it && finding->subject == claim.subject) findings += report.link(*finding);
  }
  Html reach;
  if (claim.status() != Status::refuted) {
    reach = markup("<details><summary>{}</summary><p>{}</p>{}</details>", phrase(reach_text(claim)),
                   full_sentence(plain_scope(claim.scope)), claim_caveats(report, claim));
  }
  return markup(R"(<li class="promise {}" id="{}"><span class="badge">{}</span><div><b>{}</b> {}{}{}{}</div>)",
                status_name(claim.status()), promise_id(text, claim), promise_verdict(claim),
                sentence(spaced(book.plain_name(claim.subject))), text.cite(claim.location, claim.citation),
                says == book.english_promises.end() ? Html() : markup("<p>{}</p>", full_sentence(says->second)), reach,
                findings);
}

}  // namespace

bool is_promise(Kind kind) { return kind == Kind::violation || kind == Kind::impossible || kind == Kind::asymmetry; }

std::vector<const Claim*> promises_of(const ReportPage& report, const BookView& book) {
  std::vector<const Claim*> promises;
  for (const Claim& claim : report.result().claims) {
    if (is_promise(claim.kind) && (!report.several_books() || claim.book == book.path)) promises.push_back(&claim);
  }
  std::ranges::stable_sort(promises, {}, [](const Claim* claim) { return claim->location.line; });
  return promises;
}

Html promise_mark(const ReportPage& report, const BookView& book, const Claim& claim) {
  return markup(R"(<a class="use {}" href="#{}">{}: {}</a> )", status_name(claim.status()),
                promise_id(report.text(book.path), claim), spaced(book.plain_name(claim.subject)),
                promise_verdict(claim));
}

Html promises_section(const ReportPage& report, const BookView& book) {
  const BookText& text = report.text(book.path);
  // By heading, or by the top of a file that has none there.
  std::map<Place, std::vector<const Claim*>> groups;
  for (const Claim* claim : promises_of(report, book)) {
    const Place place = text.passage_at(claim->location).value_or(Place());
    groups[text.documents().empty() ? place : text.heading_over(place).value_or(Place{place.document})].push_back(
        claim);
  }
  Html all;
  for (const auto& [heading, claims] : groups) {
    Html rows;
    std::map<Status, std::uint64_t> counts;
    for (const Claim* claim : claims) {
      rows += promise_row(report, book, *claim);
      ++counts[claim->status()];
    }
    const bool headed = !text.documents().empty() && text.passage(heading).type == Passage::Type::heading;
    const std::string file = text.short_path(claims.front()->location.file);
    all += markup(R"(<div class="panel promises"><h3>{} <small>{} of {} proved{}</small></h3><ul>{}</ul></div>)",
                  headed ? text.passage(heading).text : file, counts[Status::proved], claims.size(),
                  headed && text.documents().size() > 1 ? " · " + file : "", rows);
  }
  return all;
}

}  // namespace ruleproof::html
