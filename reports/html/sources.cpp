#include "reports/html/sources.h"

#include <algorithm>

#include "model/base/words.h"
#include "reports/html/quotation.h"
#include "reports/html/read_back.h"

namespace ruleproof::html {
namespace {

// With so many lines on either side, and then with its own marked.
Html formal_lines(const BookText& text, const Related& place, int margin = 0) {
  constexpr int most_lines = 12;
  const std::optional<Place> block = text.passage_at(place.location);
  if (!block) return around("<pre>{}</pre>", place.code);
  if (text.passage(*block).type != Passage::Type::rules) return {};
  const int first = place.location.line;
  const int last = std::clamp(place.location.end_line, first, first + most_lines - 1);
  std::set<int> marked;
  for (int line = first; margin > 0 && !place.code.empty() && line <= last; ++line) marked.insert(line);
  return listing(text.passage(*block), first - margin, last + margin, marked);
}

Html formal_fold(const Html& code) {
  return around(R"(<details class="formal"><summary>As a formal rule</summary>{}</details>)", code);
}

// "5.2 · Chase · chase.md, line 25"
Html caption(const BookText& text, const Related& place) {
  const std::optional<Place> paragraph = text.paragraph_for(place.location, place.citation);
  const std::optional<Place> heading = paragraph ? text.heading_over(*paragraph) : std::nullopt;
  const std::optional<CitedRule> rule = paragraph ? text.cited(place.citation, *paragraph) : std::nullopt;
  Html where;
  if (heading && heading != paragraph && !(rule && rule->place == heading))
    where += " · " + text.passage(*heading).text;
  if (!place.citation.empty())
    where += " · " + (paragraph ? text.file_and_line(*paragraph) : text.file_and_line(place.location));
  return markup("{}{}", text.cite(place.location, place.citation), around("<small>{}</small>", where));
}

// Where there is no paragraph to quote, what the block says stands in for one.
Html source_panel(const BookView& book, const BookText& text, const std::vector<Related>& places) {
  const Related& first = places.front();
  const Html prose = quotation(text, first.location, first.citation);
  const std::optional<Place> paragraph = text.paragraph_for(first.location, first.citation);
  const bool has_paragraph = paragraph && text.passage(*paragraph).type == Passage::Type::prose;
  Html code;
  Html meaning;
  Html roles;
  std::set<std::string> said;
  std::set<int> lines;
  for (const Related& place : places) {
    if (said.insert(place.plain_role()).second)
      roles += around(R"(<p class="role">{}</p>)", full_sentence(place.plain_role()));
    if (!lines.insert(place.location.line).second) continue;
    code += formal_lines(text, place);
    if (!has_paragraph) meaning += read_back_at(book, place.location);
  }
  if (prose.empty() && code.empty()) return {};
  return markup("<figure><figcaption>{}</figcaption>{}{}{}{}</figure>", caption(text, first),
                around("<blockquote>{}</blockquote>", prose), around(R"(<div class="meaning">{}</div>)", meaning),
                roles, prose.empty() && meaning.empty() ? code : formal_fold(code));
}

// The edited lines are in the open, as the paragraph above them may be about something else in their block.
Html edition_panel(const BookText& text, const Related& lines, const char* title, const Html& prose,
                   const Html& meaning) {
  if (lines.location.file.empty())
    return markup(R"(<figure><figcaption><b>{}</b></figcaption><p class="aside">No such rule.</p></figure>)", title);
  Html code = formal_lines(text, lines, 1);
  if (code.empty()) code = markup("<pre>{}</pre>", lines.code);
  return markup("<figure><figcaption><b>{}:</b> {}</figcaption>{}{}{}</figure>", title, caption(text, lines),
                around("<blockquote>{}</blockquote>", prose), code,
                around(R"(<div class="meaning">{}</div>)", meaning));
}

}  // namespace

Html rules_at_issue(const ReportPage& report, const Finding& finding) {
  const BookText& text = report.text(finding.book);
  constexpr std::size_t most_shown = 4;
  // Words that are further apart in one paragraph do not fit into one quotation.
  constexpr std::size_t near = 700;
  std::vector<std::vector<Related>> panels;
  // Items that run on in one paragraph are quoted apart, each with its own words marked.
  std::map<std::pair<Place, std::size_t>, std::size_t> panel_of;
  for (const Related& place : places_at_issue(finding).all()) {
    const auto is_the_edit = [&](const BlamedEdit& edit) { return edit.after.location == place.location; };
    if (place.role.empty() && std::ranges::any_of(finding.causes, is_the_edit)) continue;
    const std::optional<Place> paragraph = text.paragraph_for(place.location, place.citation);
    std::size_t panel = panels.size();
    if (paragraph && text.passage(*paragraph).type != Passage::Type::rules) {
      const std::optional<CitedRule> rule = text.cited(place.citation, *paragraph);
      std::size_t part = rule ? rule->item.begin : 0;
      if (paragraph == text.passage_at(place.location)) {
        const std::size_t begin = text.passage(*paragraph).stretch.begin;
        part = (std::max(text.words_at(place.location).begin, begin) - begin) / near;
      }
      panel = panel_of.try_emplace({*paragraph, part}, panel).first->second;
    }
    if (panel == panels.size()) panels.emplace_back();
    panels[panel].push_back(place);
  }
  const std::size_t shown = panels.size() <= most_shown ? panels.size() : most_shown - 1;
  Html first;
  Html rest;
  for (std::size_t at = 0; at < panels.size(); ++at)
    (at < shown ? first : rest) += source_panel(report.book(finding.book), text, panels[at]);
  Html all = around(R"(<h4>What the book says</h4><div class="sources">{}</div>)", first);
  if (rest.empty()) return all;
  return all += markup(R"(<details class="more-rules"><summary>{}</summary><div class="sources">{}</div></details>)",
                       counted(panels.size() - shown, "more rule"), rest);
}

Html edits_behind(const ReportPage& report, const Finding& finding) {
  const BookText& text = report.text(finding.book);
  Html all;
  for (const BlamedEdit& edit : finding.causes) {
    const Html before = quotation(report.earlier(), edit.before.location, edit.before.citation);
    const Html after = quotation(text, edit.after.location, edit.after.citation);
    const bool same_prose = !after.empty() && without_tags(before) == without_tags(after);
    const Html meaning =
        edit.after.code.empty() ? Html() : read_back_at(report.book(finding.book), edit.after.location);
    all += markup(R"(<p>{}{}</p><div class="sources edit">{}{}</div>)", phrase(edit_text(finding, edit)),
                  same_prose ? " The paragraph is as it was." : "",
                  edition_panel(report.earlier(), edit.before, "Before", before, {}),
                  edition_panel(text, edit.after, "After", after, meaning));
  }
  return around("<h4>The edit behind it</h4>{}", all);
}

}  // namespace ruleproof::html
