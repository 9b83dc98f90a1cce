// Each cause as a card, what breaks play first, under the controls that filter them.
#include <algorithm>
#include <span>

#include "model/base/words.h"
#include "reports/html/charts.h"
#include "reports/html/paste.h"
#include "reports/html/replay.h"
#include "reports/html/sources.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

Html bullets(const std::vector<std::string>& items) {
  Html all;
  for (const std::string& item : items) all += markup("<li>{}", phrase(item));
  return around(R"(<ul class="uncovered">{}</ul>)", all);
}

Html explanation(const BookView& book, const Finding& finding) {
  Html all;
  if (finding.known)
    all += markup(R"(<p class="notice">Known, so it fails nothing. {}</p>)", sentence(finding.known_reason));
  const std::vector<std::string>& cases = finding.plain_uncovered();
  if (cases.size() == 1) all += markup("<p><b>When</b> {}.</p>", phrase(cases[0]));
  if (cases.size() > 1) all += markup("<p><b>In each of these cases:</b></p>{}", bullets(cases));
  for (const std::string& note : finding.plain_notes()) all += markup("<p>{}</p>", sentence(note));
  const auto promise = book.english_promises.find(finding.subject);
  if (finding.kind == Kind::impossible && promise != book.english_promises.end())
    all += markup("<p><b>The book says:</b> {}</p>", phrase(promise->second));
  // An English message says as much already.
  if (all.empty() && finding.english.message.empty()) all += markup("<p>{}</p>", phrase(info(finding.kind).meaning));
  return all += around("<p>{}</p>", phrase(readings_text(finding)));
}

Html smallest_case(const BookText& text, const Story& story, const std::string& label) {
  return markup(R"(<p class="case">{} {}</p>{})", full_sentence(story.plain_setup()), sentence(story.plain_summary()),
                replay(text, story, label));
}

Html evidence(const BookText& text, const Finding& finding) {
  Html all;
  Html runs;
  if (finding.comparison) {
    Comparison odds = *finding.comparison;
    const auto tells_swing = [](const std::string& note) { return note.starts_with("The largest swing"); };
    if (std::ranges::any_of(finding.notes, tells_swing)) odds.swing = 0;
    all += comparison_charts(odds);
    for (const OddsColumn& column : finding.comparison->columns) {
      if (!column.story) continue;
      const std::string label = spaced(column.plain_label());
      runs +=
          markup(R"(<p class="case"><strong>{}:</strong> {}</p>{})", sentence(label),
                 sentence(column.story->plain_summary()), replay(text, *column.story, "Play through “" + label + "”"));
    }
  }
  // The witness of a comparison is one of its runs, or else the set-up that its odds are from.
  if (finding.witness && (!finding.comparison || (runs.empty() && !finding.witness->plain_summary().empty())))
    all += markup("<h4>The smallest case found</h4>{}", smallest_case(text, *finding.witness, "Play it through"));
  all += around("<h4>The same dice, with different ends</h4>{}", runs);
  const std::string proof = plain_scope(finding.proof);
  if (proof.empty()) return all;
  return all += markup("<h4>How we know</h4><p>It is proved {}{}.</p>", proof.starts_with("every") ? "for " : "",
                       phrase(proof));
}

// Each keeps its id, so that a link to it still leads here.
Html other_plays(const ReportPage& report, const Grievance& grievance) {
  Html all;
  for (const Finding* finding : std::span(grievance.findings).subspan(1)) {
    all += markup(
        R"(<details class="twin" id="{}"><summary>In “{}”</summary>{}</details>)", report.id(*finding),
        spaced(report.book(finding->book).plain_name(finding->subject)),
        finding->witness ? smallest_case(report.text(finding->book), *finding->witness, "Play it through") : Html());
  }
  return around("<h4>The same place, in other plays</h4>{}", all);
}

Html in_code(const Grievance& grievance) {
  const Finding& first = grievance.first();
  Html all;
  for (const std::string& line : code_details(first)) all += markup("<p>{}</p>", sentence(line));
  for (const Finding* finding : grievance.findings)
    all += markup("<p><code>{}</code> at {}</p>", short_name(*finding), place_text(finding->location));
  return markup(R"(<details class="formal code"><summary>In code</summary>{}</details>)", all);
}

// "Two rules disagree · 3.2.3(ii) and 3.2.3(iii)"
Html card_heading(const ReportPage& report, const Grievance& grievance) {
  const Finding& finding = grievance.first();
  const BookText& text = report.text(finding.book);
  std::vector<std::string> where{listed(places_at_issue(finding).citations())};
  if (where[0].empty()) where[0] = text.file_and_line(finding.location);
  if (grievance.findings.size() > 1) where.push_back("in " + counted(grievance.findings.size(), "play"));
  if (report.several_books()) where.push_back(finding.book);
  return markup(R"(<span class="what">{} {}{}</span>)", badge(standing(finding)), info(finding.kind).title,
                around(R"( <span class="cite">{}</span>)", joined(where, " · ")));
}

Html card(const ReportPage& report, const Grievance& grievance, bool open) {
  const Finding& finding = grievance.first();
  const BookText& text = report.text(finding.book);
  const std::string_view name = standing_name(standing(finding));
  const Html body = markup("{}{}{}{}{}", explanation(report.book(finding.book), finding), edits_behind(report, finding),
                           rules_at_issue(report, finding), evidence(text, finding), other_plays(report, grievance));
  return markup(
      R"(<details class="finding {}" id="{}" data-standing="{}" data-kind="{}" data-book="{}"{}>)"
      R"(<summary>{} <span class="message">{}</span></summary><div class="body">{}<h4>{}</h4><p>{}</p>)"
      R"(<div class="actions">{}{}<a class="permalink" href="#{}">Link to this finding</a></div></div></details>)"
      "\n",
      name, report.id(finding), name, info(finding.kind).name, finding.book, open ? " open" : "",
      card_heading(report, grievance), sentence(finding.plain_message()), body,
      finding.level() == Level::question ? "To settle it"
      : finding.level() == Level::note   ? "If you did not mean it"
                                         : "To mend it",
      sentence(finding.plain_advice()), lines_to_paste(report, grievance), in_code(grievance), report.id(finding));
}

// A list to filter by, if there is more than one thing in it.
Html filter_list(std::string_view name, std::string_view label, const std::map<std::string, std::string>& choices) {
  if (choices.size() < 2) return {};
  Html options;
  for (const auto& [value, words] : choices) options += markup(R"(<option value="{}">{}</option>)", value, words);
  return markup(R"(<select name="{}" aria-label="Filter by {}"><option value="">Any {}</option>{}</select>)", name,
                label, label, options);
}

Html filters(const Result& result) {
  if (result.findings.size() < 2) return {};
  std::map<std::string, std::string> standings;
  std::map<std::string, std::string> kinds;
  std::map<std::string, std::string> books;
  for (const Finding& finding : result.findings) {
    standings.emplace(standing_name(standing(finding)), standing_name(standing(finding)));
    kinds.emplace(info(finding.kind).name, info(finding.kind).title);
    books.emplace(finding.book, finding.book);
  }
  return markup(
      R"(<form class="filters" role="search">)"
      R"(<input type="search" name="words" placeholder="Search" aria-label="Search the findings and promises">)"
      R"({}{}{}<button type="button" name="unfold">Open all</button><button type="reset" hidden>Show all</button>)"
      R"(<output></output><a class="more" hidden></a></form>)",
      filter_list("standing", "level", standings), filter_list("kind", "kind", kinds),
      filter_list("book", "book", books));
}

}  // namespace

Html findings_section(const ReportPage& report) {
  Html all;
  for (const std::string& sum : report.digest().sums) all += markup(R"(<p class="notice">{}</p>)", phrase(sum));
  all += filters(report.result());
  std::map<Concern, Html> groups;
  for (const Grievance& grievance : report.grievances()) {
    const bool first = groups.empty();
    groups[concern_of(grievance.first())] += card(report, grievance, first);
  }
  for (const auto& [concern, cards] : groups)
    all += markup(R"(<div class="group"><h3>{}</h3>{}</div>)", concern_title(concern), cards);
  return all;
}

}  // namespace ruleproof::html
