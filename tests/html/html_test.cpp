#include "reports/html/html.h"

#include <gtest/gtest.h>

#include <limits>

#include "reports/html/diagrams.h"
#include "reports/html/quotation.h"
#include "tests/html/large_result.h"
#include "tests/html/page_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof::html {
namespace {

Result result_of(const std::string& text, const std::string& path = "book.md") {
  return {.books = {{.path = path, .files = {read_book_file(path, text)}}}};
}

Result prose_result(const std::string& prose) { return result_of(prose + "\n\n```rules\nconst N = 1\n```\n"); }

Location at_line(int line) { return {"book.md", line, 1, line, 2}; }

TEST(HtmlMarkup, EscapesTextAndPassesMarkup) {
  EXPECT_EQ(markup("<p title=\"{}\">{}{}</p>", "\"{}", markup("<br>"), "<&\x1b\xc2\x9b").str(),
            "<p title=\"&quot;{}\"><br>&lt;&amp;\uFFFD\uFFFD</p>");
  EXPECT_EQ(sentence("use `a<b` or `").str(), "Use <code>a&lt;b</code> or `");
  EXPECT_EQ(sentence("may_chase is asked").str(), "may_chase is asked");
}

TEST(HtmlProse, RendersMarkdown) {
  const std::string page =
      content(prose_result("# Title\n\n- *a* &amp; **b**\n  1. inner\n\n| x | y |\n|---|--:|\n| 1 | 2 "
                           "|\n\n[web](https://example.org/?a&amp;b) [up](#title)"));
  for (const char* part :
       {"<h3>Title</h3>", "<em>a</em> &amp; <strong>b</strong>", "<ol start=\"1\"><li>", "<td>1<td class=\"number\">2",
        "href=\"https://example.org/?a&amp;b\"", "href=\"#b0f0p0\"", "id=\"b0f0p0\""}) {
    EXPECT_HAS(page, part);
  }
  EXPECT_EQ(occurrences(page, "<ul>"), occurrences(page, "</ul>"));
}

TEST(HtmlProse, NothingRawPassesAndNothingIsFetched) {
  const std::string page =
      content(prose_result("<script>a()</script>\n\n[x](javascript:a()) [y](JaVa&#83;cript:a()) [z](data:text/html,a) "
                           "<b>b</b> ![map](map.png) {{script}}"));
  for (const char* part : {"<script", "cript:", "data:", "<b>b", "<img", "map.png"}) EXPECT_LACKS(page, part);
  EXPECT_HAS(page, "&lt;script&gt;a()&lt;/script&gt;");
  EXPECT_HAS(page, "Picture: map</span> {{script}}");
}

TEST(HtmlBookText, FindsTheParagraphThatARuleSaysAgain) {
  const Result result = result_of(
      "1.1 First.\n\nMore of the first.\n\n```rules\n\nconst A = 1\n```\n\n1.2 Second.\n\n"
      "```rules\nconst B = 1\n```\n\n1.2 Second again.\n\n```rules\nconst C = 1\n```\n");
  const BookText text(result.books[0], 0);
  EXPECT_EQ(quotation(text, at_line(7), "1.1").str(), "<p>1.1 First.</p><p>More of the first.</p>");
  EXPECT_EQ(quotation(text, at_line(13), "1.2").str(), "<p>1.2 Second.</p>");
  EXPECT_EQ(quotation(text, at_line(19), "1.2").str(), "<p>1.2 Second again.</p>");
  EXPECT_EQ(quotation(text, at_line(19), "1.1(ii)").str(), "<p>1.1 First.</p><p>More of the first.</p>");
  EXPECT_EQ(quotation(text, at_line(13), "errata").str(), "<p>1.2 Second.</p>");
  EXPECT_EQ(quotation(text, {"other.md", 1}, "").str(), "");
  EXPECT_HAS(listing(text.passage(text.passage_at(at_line(7)).value()), 7, 7, {7}).str(), "<mark>const A = 1\n</mark>");
}

TEST(HtmlVerdict, SaysSoundOnlyWhenEverythingIsProved) {
  Result result = prose_result("Text.");
  EXPECT_LACKS(content(result), "Sound");
  result.claims = {{.scope = {Fact::every_run}}};
  EXPECT_HAS(content(result), "Sound: every check is proved");
  result.claims.push_back({.scope = {Ground(Fact::random_runs, 900)}});
  EXPECT_HAS(content(result), "No defects found, but not everything is proved");
  result.findings = {{.id = "gap:a", .known = true}};
  EXPECT_HAS(content(result), "Nothing found but 1 known finding");
  result.findings.push_back({.id = "ambiguity:b", .kind = Kind::ambiguity});
  EXPECT_HAS(content(result), "No errors found, but 1 open ambiguity");
  result.findings.push_back({.id = "gap:c"});
  EXPECT_HAS(content(result), "1 error to mend");
  result.command = "diff";
  result.mended = {{.id = "rounding:d", .kind = Kind::rounding, .message = "half of 3"}};
  EXPECT_HAS(content(result), "1 new error to mend");
  EXPECT_HAS(content(result), ">Half of 3");
}

TEST(HtmlVerdict, SeveralBooksGetAnOverviewAndKeepTheirFindingsApart) {
  Result result = result_of("const N = 1", "a.rules");
  result.books.push_back(result_of("const N = 1", "b.rules").books[0]);
  result.findings = {{.id = "gap:x", .book = "a.rules"}, {.id = "gap:x", .book = "b.rules", .known = true}};
  const std::string page = content(result);
  EXPECT_HAS(page, "a.rules</small><td class=\"state error\">1 error to mend");
  EXPECT_HAS(page, "b.rules</small><td class=\"state note\">");
  EXPECT_EQ(occurrences(page, "id=\"gap:x\""), 1U);
  EXPECT_EQ(occurrences(page, "id=\"gap:x~2\""), 1U);
}

TEST(HtmlRulings, ColoursHolesAndClashes) {
  using Verdict = DecisionRow::Verdict;
  Result result = prose_result("Text.");
  result.books[0].decision_tables = {
      {.ruling = "may_fly",
       .conditions = {"fuel_left == 0"},
       .rows = {{Verdict::hole, {"0"}}, {Verdict::clash, {""}, {{"a", "1"}, {"b", "2"}}}}}};
  const std::string page = content(result);
  for (const char* part : {"<tr class=\"hole\"><td>0", "<tr class=\"clash\"><td class=\"any\">", "Fuel left is 0",
                           "so this is not a finding"}) {
    EXPECT_HAS(page, part);
  }
}

TEST(HtmlOdds, NeverRoundsAChanceToACertainty) {
  OddsResult odds{.book = "a.rules", .play = "duel"};
  odds.outcomes = {{.name = "wins", .values = {{"false", {1e-6, 1e-6}}, {"true", {1 - 1e-6, 1 - 1e-6}}}},
                   {.name = "losses", .values = {{"2", {0.25, 0.5, "1/4", "1/2"}}}}};
  odds.counts = {{"round", {2, std::numeric_limits<double>::infinity()}}};
  for (const char* part : {">0.0001%", "&gt;99.99%", "25% to 50%<small>1/4 to 1/2", "2 to infinite", "not sampled"}) {
    EXPECT_HAS(content(odds), part);
  }
  odds.samples = 1000;
  EXPECT_HAS(content(odds), "Estimated from 1,000 runs");
  EXPECT_LACKS(content(odds), "not sampled");
}

TEST(HtmlOdds, ShowsEnoughDecimalsToTellReadingsApart) {
  Result result = prose_result("Text.");
  const Comparison close{.columns = {{.label = "a", .values = {{"true", {0.5, 0.5}}}},
                                     {.label = "b", .values = {{"true", {0.50002, 0.50002}}}}}};
  result.findings = {{.id = "ambiguity:a", .kind = Kind::ambiguity, .comparison = close}};
  EXPECT_HAS(content(result), "50.002%");
}

TEST(HtmlOdds, LabelsAStateByWhatTellsItFromTheOthers) {
  const Comparison states{
      .columns = {{.values = {{"a is 1, b is 2 and c is 3", {}}, {"a is 1, b is 5 and c is 4", {}}}}}};
  const std::string page = content(Result{.findings = {{.id = "order-matters:a", .comparison = states}}});
  EXPECT_HAS(page, ">b is 5 and c is 4<");
  EXPECT_LACKS(page, "a is 1");
}

TEST(HtmlReplay, FoldsTheMiddleOfAVeryLongRunButKeepsItsChanges) {
  Story story{.board = {.variables = {{"fuel", "9"}}}, .events = std::vector<Event>(1000, {.text = "Tick."})};
  story.events[500].changes = {{0, "fuel", "9", "3"}};
  Result result = prose_result("Text.");
  result.findings = {{.id = "gap:a", .witness = story}};
  EXPECT_EQ(occurrences(content(result), "Tick."), 400U);
  EXPECT_HAS(content(result), "data-set=\"0=3\"><span>Play goes on for 600 more events");
}

TEST(HtmlDiagrams, LabelsStayText) {
  const std::string svg = Graphviz().draw("digraph { a [label=" + dot_string("\\N \"]; <i>&lt;\\") + "] }").str();
  EXPECT_HAS(svg, ">\\N &quot;]; &lt;i&gt;");
  EXPECT_LACKS(svg, "<i>");
}

TEST(HtmlDiagrams, FallBackToAListWhenDotIsMissingFailsOrHangs) {
  const Scratch scratch;
  const std::string hanging = scratch.write("hanging", "#!/bin/sh\nexec sleep 60\n");
  std::filesystem::permissions(hanging, std::filesystem::perms::owner_all);
  Result result = prose_result("Text.");
  result.books[0].status_diagrams = {{"Status", {}, {"ready", "shot_down"}, {{"ready", "shot_down", {}, Use::never}}}};
  for (const std::string& program : {scratch.path("missing"), std::string("false"), std::string("true"), hanging}) {
    Graphviz graphviz(program, std::chrono::milliseconds(50));
    const std::string section = diagrams_section(ReportPage(result), result.books[0], graphviz).str();
    EXPECT_LACKS(section, "<svg");
    EXPECT_HAS(section, "becomes shot down <span class=\"use warning\">never happens");
  }
}

TEST(HtmlPage, StaysSmallForALargeBook) {
  const std::string page = render_html(large::result());
  EXPECT_EQ(occurrences(page, "<details class=\"finding "), 60U);
  EXPECT_EQ(occurrences(page, "<details class=\"panel order\""), 8U);
  EXPECT_LT(page.size(), 2'000'000U);
}

}  // namespace
}  // namespace ruleproof::html
