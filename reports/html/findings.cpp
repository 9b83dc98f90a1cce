// Each finding as a card, grouped by subject, under the controls that filter them.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/base/words.h"
#include "reports/html/charts.h"
#include "reports/html/replay.h"
#include "reports/html/report.h"
#include "reports/text/summary.h"

namespace ruleproof::html {
namespace {

Html formal_lines(const BookText& text, const Related& place) {
  constexpr int most_lines = 8;
  const std::optional<Place> block = text.passage_at(place.location);
  if (!block || text.passage(*block).type != Passage::Type::rules) return around("<pre>{}</pre>", place.code);
  const int first = place.location.line;
  return listing(text.passage(*block), first, std::clamp(place.location.end_line, first, first + most_lines - 1), {});
}

Html source_panel(const BookText& text, const std::vector<Related>& places) {
  const Related& first = places.front();
  const Html prose = text.quote(first.location, first.citation);
  Html code;
  std::vector<std::string> roles;
  std::set<int> lines;
  for (const Related& place : places) {
    if (lines.insert(place.location.line).second) code += formal_lines(text, place);
    if (!place.role.empty() && std::count(roles.begin(), roles.end(), place.role) == 0) roles.push_back(place.role);
  }
  if (prose.empty() && code.empty()) return {};
  const Html folded = around(R"(<details class="formal"><summary>As a formal rule</summary>{}</details>)", code);
  return markup(R"(<figure><figcaption>{} {}</figcaption>{}{}</figure>)", text.cite(first.location, first.citation),
                sentence(joined(roles, "; ")), around("<blockquote>{}</blockquote>", prose),
                prose.empty() ? code : folded);
}

// The places that take part, side by side. Those that share a paragraph of prose share a panel.
Html sources(const BookText& text, const Finding& finding) {
  std::vector<Related> places = finding.related;
  const bool has_own = std::any_of(places.begin(), places.end(), [&](const Related& place) {
    return place.location.file == finding.location.file && place.location.line == finding.location.line;
  });
  if (!has_own) places.insert(places.begin(), {.location = finding.location, .citation = finding.citation});
  std::vector<std::vector<Related>> panels;
  std::map<Place, std::size_t> panel_of;
  for (const Related& place : places) {
    const std::optional<Place> paragraph = text.paragraph_for(place.location, place.citation);
    const bool is_prose = paragraph && text.passage(*paragraph).type != Passage::Type::rules;
    const std::size_t panel = is_prose ? panel_of.try_emplace(*paragraph, panels.size()).first->second : panels.size();
    if (panel == panels.size()) panels.emplace_back();
    panels[panel].push_back(place);
  }
  Html all;
  for (const auto& panel : panels) all += source_panel(text, panel);
  return around(R"(<h4>What the book says</h4><div class="sources">{}</div>)", all);
}

Html explanation(const Finding& finding) {
  Html all;
  if (finding.known)
    all += markup(R"(<p class="notice">Known, so it fails nothing. {}</p>)", sentence(finding.known_reason));
  for (const std::string& note : finding.notes) all += markup("<p>{}</p>", sentence(note));
  if (finding.notes.empty()) all += markup("<p>{}</p>", phrase(info(finding.kind).meaning));
  for (const auto& [ambiguity, readings] : finding.readings) {
    all +=
        markup("<p>Seen when <code>{}</code> is read as <em>{}</em>.</p>", ambiguity, spaced(listed(readings, "or")));
  }
  if (finding.shares_id) all += markup("<p>{} <code>{}</code></p>", accept_one_place, accept_line(finding));
  Html cases;
  for (const std::string& situation : finding.uncovered) cases += markup("<li>{}", phrase(situation));
  return all += around(R"(<h4>Not covered</h4><ul class="uncovered">{}</ul>)", cases);
}

Html evidence(const BookText& text, const Finding& finding) {
  Html all;
  if (finding.comparison) all += comparison_charts(*finding.comparison);
  if (finding.witness) {
    all +=
        markup(R"(<h4>The smallest case found</h4><p class="case">{} {}</p>{})", full_sentence(finding.witness->setup),
               sentence(finding.witness->summary), replay(text, *finding.witness, "Play it through"));
  }
  if (finding.comparison) {
    Html runs;
    for (const OddsColumn& column : finding.comparison->columns) {
      if (!column.story) continue;
      runs += markup(R"(<p class="case"><strong>{}:</strong> {}</p>{})", spaced(column.label),
                     sentence(column.story->summary),
                     replay(text, *column.story, "Play through “" + spaced(column.label) + "”"));
    }
    all += around("<h4>The same dice, with different ends</h4>{}", runs);
  }
  return all += around("<h4>How we know</h4><p>{}</p>", sentence(scope_text(finding.proof)));
}

Html lines_to_paste(const ReportPage& report, const Finding& finding) {
  Html buttons;
  Html lines;
  const auto add = [&](std::string_view name, std::string_view purpose, const std::string& line) {
    buttons += markup(R"(<button type="button" data-copy="{}">Copy the {} line</button>)", name, name);
    lines += markup(R"(<p>{}</p><pre data-line="{}">{}</pre>)", purpose, name, line);
  };
  if (finding.witness && !finding.witness->example.empty()) {
    add("example", "To have this case played at every check, paste into a rules block:", finding.witness->example);
  }
  if (report.result().command != "lint" && !finding.known && finding.level() != Level::note) {
    add("accept", "If it is intended, paste into a rules block, with your reason:", accept_line(finding));
  }
  return markup(R"(<div class="actions">{}<a class="permalink" href="#{}">Link to this finding</a></div>{})", buttons,
                report.id(finding),
                around(R"(<details class="paste"><summary>The lines to paste</summary>{}</details>)", lines));
}

Html card(const ReportPage& report, const Finding& finding, bool open) {
  const BookText& text = report.text(finding.book);
  const KindInfo& kind = info(finding.kind);
  const std::string_view name = standing_name(standing(finding));
  const std::string line = finding.location.line > 0 ? fmt::format(":{}", finding.location.line) : "";
  return markup(R"(<details class="finding {}" id="{}" data-standing="{}" data-kind="{}" data-book="{}"{}>)"
                R"(<summary><span class="what">{} {}{}</span> <span class="message">{}</span></summary>)"
                R"(<div class="body">{}{}{}<h4>{}</h4><p>{}</p>{})"
                R"(<p class="aside"><code>{}</code> at {}{}</p></div></details>)"
                "\n",
                name, report.id(finding), name, kind.name, finding.book, open ? " open" : "", badge(standing(finding)),
                kind.title, around(R"( <span class="cite">{}</span>)", finding.citation), sentence(finding.message),
                explanation(finding), sources(text, finding), evidence(text, finding),
                kind.level == Level::question ? "If you did not mean it" : "How this is usually mended",
                phrase(kind.mend), lines_to_paste(report, finding), finding.id, finding.location.file, line);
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
      R"(<input type="search" name="words" placeholder="Search the findings" aria-label="Search the findings">)"
      R"({}{}{}<button type="button" name="unfold">Open all</button><button type="reset" hidden>Show all</button>)"
      R"(<output></output></form>)",
      filter_list("standing", "level", standings), filter_list("kind", "kind", kinds),
      filter_list("book", "book", books));
}

// By subject, in the order of each subject's most serious finding, and the known ones last. Each question stands alone.
std::vector<std::vector<const Finding*>> by_subject(const Digest& digest) {
  std::vector<std::vector<const Finding*>> groups;
  std::map<std::pair<std::string, std::string>, std::size_t> group_of;
  for (const bool known : {false, true}) {
    for (const Finding* finding : digest.shown) {
      if (finding->known != known) continue;
      const std::string& subject = finding->level() == Level::question ? finding->id : finding->subject;
      const auto [entry, is_new] = group_of.try_emplace({finding->book, subject}, groups.size());
      if (is_new) groups.emplace_back();
      groups[entry->second].push_back(finding);
    }
  }
  return groups;
}

}  // namespace

Html findings_section(const ReportPage& report) {
  Html all;
  for (const std::string& sum : report.digest().sums) all += markup(R"(<p class="notice">{}</p>)", phrase(sum));
  all += filters(report.result());
  bool first = true;
  for (const auto& group : by_subject(report.digest())) {
    Html cards;
    for (const Finding* finding : group) cards += card(report, *finding, std::exchange(first, false));
    std::vector<std::string> remarks;
    if (group.size() > 1) remarks.push_back(counted(group.size(), "finding"));
    if (report.several_books()) remarks.push_back("in " + group.front()->book);
    all += markup(R"(<div class="group"><h3>{}{}</h3>{}</div>)", sentence(spaced(group.front()->subject)),
                  around(" <small>{}</small>", joined(remarks, " ")), cards);
  }
  return all;
}

}  // namespace ruleproof::html
