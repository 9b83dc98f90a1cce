// The text reports, on results made by hand.
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/formats/baseline.h"
#include "reports/formats/formats.h"
#include "reports/terminal/terminal.h"
#include "reports/text/plain_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

using nlohmann::json;

Finding gap_finding(const std::string& subject, const std::string& detail = "", const std::string& book = "air.md") {
  return {.id = "gap:" + subject + (detail.empty() ? "" : ":" + detail),
          .subject = subject,
          .book = book,
          .message = "no rule gives " + subject,
          .citation = "5.1",
          .location = {book, 40, 3, 40, 9},
          .engine = Engine::explore,
          .witness = Story{.units = 2,
                           .example = "example shown {\n  rolls 12\n}",
                           .setup = "2 bombers attack.",
                           .summary = "One retreats.",
                           .events = {{.text = "A die shows 12."}}},
          .uncovered = {"only one side has fighters"}};
}

Result air_result(const std::string& book = "air.md") {
  return {.books = {{book}},
          .findings = {gap_finding("may_chase", "attacker", book)},
          .claims = {{"gap:may_chase", Kind::gap, "may_chase", book, Engine::explore, {Fact::witnessed}},
                     {"violation:timing",
                      Kind::violation,
                      "timing",
                      book,
                      Engine::explore,
                      {Fact::every_run},
                      {"gap:may_chase:attacker"}},
                     {"gap:range", Kind::gap, "range", book, Engine::fuzz, {Ground(Fact::random_battles, 900)}},
                     {"ambiguity:halving", Kind::ambiguity, "halving", book, Engine::none, {Fact::no_outcome}}}};
}

Result hostile_result(const std::string& words) {
  Result result = air_result(words);
  Finding& finding = result.findings[0];
  finding.message = finding.citation = finding.witness->example = finding.witness->summary = words;
  finding.notes = result.notices = result.fixed = {words};
  finding.related = {{{words, 1, 1}, words, words, words}};
  finding.comparison = Comparison{words, words, {{words, words, {{words, {0.5, 0.5}}}}}};
  result.claims[2].scope = {Ground(Fact::ended_by, words)};
  return result;
}

TEST(PlainText, ReplacesControlsAndBrokenBytes) {
  EXPECT_EQ(printable("a\tb\nc\033[2J\xC2\x9B\xFF\xE2\x80\xAE é"), "a b c\uFFFD[2J\uFFFD\uFFFD\uFFFD é");
  EXPECT_EQ(printable_lines("a\r\nb"), "a\uFFFD\nb");
}

TEST(PlainText, CountsColumnsNotBytes) {
  EXPECT_EQ(display_width("戦車é"), 5U);
  EXPECT_EQ(clipped("戦車戦車", 6), "戦車…");
  EXPECT_EQ(wrapped("one two  three", 10, 1, 2), " one two\n   three\n");
}

TEST(Terminal, ShowsAFindingAndHowFarTheCheckWent) {
  EXPECT_TRUE(contains_in_order(
      render_terminal(air_result(), {}),
      {"air.md:40:3: error: no rule gives may_chase [gap:may_chase:attacker]\n",
       "  Not covered: only one side has fighters.\n", "  Smallest case: 2 bombers attack. One retreats.\n",
       "    example shown {\n      rolls 12\n    }\n", "1 error.\n", "Of 1 promise: 1 proved.\n",
       "Of 3 checks for holes and contradictions: 1 refuted, 1 only tested, 1 unknown.\n", "1 proved: every run",
       "1 only tested: 900 random battles", "gap:range", "1 unknown: no play that consults it",
       "1 proof holds only up to the point where a run meets gap:may_chase:attacker"}));
}

TEST(Terminal, CountsPromisesAndHolesApartFromWhatIsMerelyNotDead) {
  Result result;
  result.claims = {{.kind = Kind::dead_rule, .scope = {Fact::reached}},
                   {.kind = Kind::unreachable_step, .scope = {Fact::reached}},
                   {.kind = Kind::gap, .scope = {Fact::every_run}},
                   {.kind = Kind::violation, .scope = {Fact::no_engine}}};
  EXPECT_TRUE(contains_in_order(render_terminal(result, {}),
                                {"Of 1 promise: 1 unknown.\n", "Of 1 check for holes or contradictions: 1 proved.\n",
                                 "Of 2 checks that something is not dead: 2 proved.\n"}));
}

TEST(Terminal, GroupsManyFindingsAndKeepsExamplesForVerbose) {
  Result result;
  for (int at = 0; at < 60; ++at)
    result.findings.push_back(gap_finding("r" + std::to_string(at % 15), std::to_string(at)));
  const std::string brief = render_terminal(result, {});
  EXPECT_EQ(occurrences(brief, ": error: "), 15U);
  EXPECT_EQ(occurrences(brief, "[gap:"), 60U);
  EXPECT_EQ(occurrences(brief, "example shown"), 0U);
  EXPECT_TRUE(contains_in_order(brief, {"60 errors.", "--verbose"}));
  EXPECT_EQ(occurrences(render_terminal(result, {.verbose = true}), "example shown"), 60U);
}

TEST(Terminal, UsesColourOnlyWhenAsked) {
  EXPECT_EQ(occurrences(render_terminal(air_result(), {}), "\033"), 0U);
  EXPECT_TRUE(contains_in_order(render_terminal(air_result(), {.colour = true}), {"\033[1;31merror:\033[0m"}));
}

TEST(Terminal, PutsReadingsSideBySide) {
  Result result = air_result();
  result.findings[0].comparison = Comparison{
      "killed", "1 bomber", {{"each", "", {{"true", {37.0 / 64, 37.0 / 64}}}}, {"once", "", {{"true", {0.25, 0.5}}}}}};
  EXPECT_TRUE(contains_in_order(render_terminal(result, {}),
                                {"    killed     each         once\n    true     57.81%   25% to 50%\n"}));
}

TEST(Terminal, AlignsTheCaretAfterTabsAndWideCharacters) {
  EXPECT_EQ(render_diagnostic({{"a.md", 3, 7, 3, 10}, "no such name", "\t戦車 = fuu + 1"}, {}),
            "a.md:3:7: error: no such name\n"
            "    3 |  戦車 = fuu + 1\n"
            "      |         ^~~\n");
}

TEST(Terminal, ClipsALongLineAroundTheCaret) {
  const std::string line = std::string(5000, 'a') + "X" + std::string(5000, 'b');
  const std::string text = render_diagnostic({{"a.md", 1, 5001, 1, 5002}, "wrong", line}, {});
  const std::size_t code = text.find('\n') + 1;
  const std::size_t marks = text.find('\n', code) + 1;
  EXPECT_LE(display_width(text.substr(code, marks - code - 1)), 100U);
  EXPECT_EQ(display_width(text.substr(code, text.find('X') - code)), text.find('^') - marks);
}

TEST(Terminal, NeverRoundsAChanceToCertainty) {
  EXPECT_EQ(percent_text(0), "0%");
  EXPECT_EQ(percent_text(1e-6), "0.0001%");
  EXPECT_EQ(percent_text(1 - 1e-6), ">99.99%");
  EXPECT_EQ(percent_text(1), "100%");
}

TEST(OddsReport, GivesBarsRangesFractionsAndInfinity) {
  const Bounds chance{0.1, 0.2, "1/10", "1/5"};
  const OddsResult odds{.book = "a.md",
                        .play = "duel",
                        .outcomes = {{"wins", chance, {{"true", chance}}, 0.15}, {"weather"}},
                        .counts = {{"round", {2.25, INFINITY}}}};
  EXPECT_TRUE(contains_in_order(render_terminal(odds, {}),
                                {"10% to 20%  ███░░░ ", "1/10 to 1/5", "15%", "round: 2.25 to infinity"}));
  const json parsed = json::parse(render_json(odds));
  EXPECT_EQ(parsed["outcomes"]["wins"]["values"]["true"],
            json::parse(R"({"min":0.1,"max":0.2,"min_exact":"1/10","max_exact":"1/5"})"));
  EXPECT_FALSE(parsed["outcomes"]["weather"].contains("mean"));
  EXPECT_EQ(parsed["counts"]["round"]["max"], "infinity");
}

TEST(JsonReport, HoldsTheDocumentedFields) {
  Result result = air_result();
  result.findings[0].readings = {{"halving", {"each"}}};
  const json parsed = json::parse(render_json(result));
  const json expected = json::parse(R"({"format": 1, "stats": {"states": 0, "runs": 0},
      "findings": [{"id": "gap:may_chase:attacker", "kind": "gap", "level": "error", "subject": "may_chase",
                    "book": "air.md", "readings": {"halving": ["each"]}, "known": false, "citation": "5.1",
                    "location": {"file": "air.md", "line": 40, "column": 3}, "engine": "explore",
                    "witness": {"units": 2, "events": [{"text": "A die shows 12."}]}}],
      "claims": [{"status": "refuted"}, {"id": "violation:timing", "status": "proved", "engine": "explore",
                  "scope": "every run", "assuming": ["gap:may_chase:attacker"]}]})")
                            .flatten();
  for (const auto& field : expected.items())
    EXPECT_EQ(parsed.at(json::json_pointer(field.key())), field.value()) << field.key();
  EXPECT_EQ(json::parse(render_json(air_result()))["findings"][0]["readings"], json::object());
}

TEST(SarifReport, GivesWhatGitHubNeeds) {
  const Scratch scratch;
  scratch.write(".git/HEAD", "");
  scratch.write("my books/é.md", "");
  const WorkingFolder inside(scratch.path("my books"));
  const json run = json::parse(render_sarif(air_result("é.md")))["runs"][0];
  const json& result = run["results"][0];
  const json& rule = run["tool"]["driver"]["rules"][result["ruleIndex"].get<std::size_t>()];
  EXPECT_EQ(rule["id"], result["ruleId"]);
  for (const char* field : {"shortDescription", "fullDescription", "help"}) EXPECT_NE(rule.at(field).at("text"), "");
  EXPECT_EQ(result["locations"][0]["physicalLocation"],
            json::parse(R"({"artifactLocation": {"uri": "my%20books/%C3%A9.md"},
      "region": {"startLine": 40, "startColumn": 3, "endLine": 40, "endColumn": 9}})"));
  EXPECT_EQ(result["partialFingerprints"]["ruleproofFinding/v1"], "my%20books/%C3%A9.md:gap:may_chase:attacker");
  EXPECT_EQ(result["codeFlows"][0]["threadFlows"][0]["locations"][0]["location"]["message"]["text"], "A die shows 12.");
  EXPECT_EQ(run["columnKind"], "unicodeCodePoints");
}

TEST(JunitReport, HasACaseForEachClaim) {
  Result result = air_result();
  EXPECT_TRUE(contains_in_order(
      render_junit(result, {}),
      {R"(tests="4" failures="1" errors="0" skipped="1")", R"(name="gap:may_chase")", "<failure", "2 bombers attack",
       R"(name="gap:range")", "tested: 900 random battles", R"(name="ambiguity:halving")", "<skipped"}));
  EXPECT_TRUE(contains_in_order(render_junit(result, {.strict = true}), {R"(tests="4" failures="3")"}));
  result.findings[0].known = true;
  EXPECT_TRUE(contains_in_order(render_junit(result, {}), {R"(tests="4" failures="0" errors="0" skipped="2")"}));
  result.claims.clear();
  EXPECT_TRUE(contains_in_order(render_junit(result, {}), {R"(tests="1")", R"(name="gap:may_chase:attacker")"}));
}

TEST(MarkdownReport, FitsInACommentHoweverManyFindings) {
  Result result;
  for (int at = 0; at < 3000; ++at) {
    result.findings.push_back(gap_finding("r" + std::to_string(at)));
    // Too few in each book to be summed up.
    result.findings.back().book = std::to_string(at / 100) + ".md";
  }
  const std::string text = render_markdown(result);
  EXPECT_LT(text.size(), 65'536U);
  EXPECT_TRUE(contains_in_order(text, {"3,000 errors", "example shown", "### More findings", " more\n"}));
}

TEST(Reports, PassOnNoControlCharacter) {
  const Result result = hostile_result("a\033[2J\r\x7F\xC2\x9B\xFF\x01z");
  for (const std::string& text : {render_terminal(result, {.verbose = true}), render_json(result), render_sarif(result),
                                  render_junit(result, {}), render_markdown(result), render_annotations(result)}) {
    EXPECT_EQ(printable_lines(text), text);
  }
}

TEST(Reports, KeepABooksTextAsText) {
  Result result = hostile_result("<b>[x](javascript:y) @all ``` \"&\n::error::");
  EXPECT_EQ(occurrences(render_junit(result, {}), "<b>"), 0U);
  EXPECT_EQ(occurrences(render_annotations(result), "\n"), 1U);
  EXPECT_EQ(occurrences(json::parse(render_sarif(result))["runs"][0]["results"][0]["message"]["text"], "]("), 0U);
  EXPECT_TRUE(contains_in_order(
      render_markdown(result),
      {R"(### error: &lt;b&gt;\[x\](javascript:y) @&#8288;all \`\`\` "&amp; ::error::)", "````text\n<b>", "\n````\n"}));
}

std::string baseline_refusal(const std::string& text) {
  try {
    const Baseline baseline("old.json", text);
  } catch (const InputError& error) {
    return render_diagnostic(error.diagnostics().front(), {});
  }
  return "accepted";
}

TEST(BaselineFile, IsRefusedIfDamagedOrNewer) {
  EXPECT_TRUE(
      contains_in_order(baseline_refusal("{\"format\": 1,\n  \"findings\": [}"), {"old.json:2:16", "not valid JSON"}));
  EXPECT_TRUE(contains_in_order(baseline_refusal(R"({"findings": [7], "format": 2})"), {"format 2", "newer"}));
  EXPECT_TRUE(contains_in_order(baseline_refusal(std::string(100'000, '[')), {"nested too deeply"}));
  for (const char* text :
       {"", "[]", "7", R"({"format": 1})", R"({"format": 1.5, "findings": []})", R"({"format": 0, "findings": []})",
        R"({"format": 1, "findings": {}})", R"({"format": 1, "findings": [{}]})", R"({"format": 1, "findings": [[]]})",
        R"({"format": 1, "findings": [{"id": 7}]})", R"({"format": 1, "findings": [{"book": "a"}]})",
        R"({"format": 1, "findings": [{"id": "a", "book": {}}]})"}) {
    EXPECT_TRUE(contains_in_order(baseline_refusal(text), {"old.json", "baseline"})) << text;
  }
}

TEST(BaselineFile, MarksOldFindingsAndPointsOutThoseThatAreGone) {
  Result before = air_result();
  before.findings.push_back(gap_finding("range"));
  before.findings.push_back({.id = "dead-rule:fuel", .kind = Kind::dead_rule, .book = "air.md"});
  for (const std::string& text : {render_json(before), render_baseline(before)}) {
    Result now = air_result();
    now.findings.push_back(gap_finding("may_chase", "defender"));
    now.claims.push_back({"dead-rule:fuel", Kind::dead_rule, "fuel", "air.md", Engine::explore, {Fact::every_run}});
    Baseline("old.json", text).apply(now);
    EXPECT_TRUE(now.findings[0].known);
    EXPECT_FALSE(now.findings[1].known);
    EXPECT_EQ(now.notices,
              (std::vector<std::string>{"Gone from air.md, and no longer needed in the baseline: dead-rule:fuel.",
                                        "In the baseline, but no longer found in air.md by this check: gap:range."}));
  }
}

TEST(BaselineFile, KnowsItsBookFromAnotherFolder) {
  for (const bool in_git : {false, true}) {
    const Scratch scratch;
    if (in_git) scratch.write(".git/HEAD", "");
    scratch.write("a/rules.md", "");
    scratch.write("b/rules.md", "");
    const WorkingFolder first(scratch.path("a"));
    const Baseline baseline(scratch.path("old.json"), render_json(air_result("rules.md"), "../old.json"));
    const auto knows = [&](const std::string& folder, const std::string& book) {
      const WorkingFolder inside(scratch.path(folder));
      Result result = air_result(book);
      baseline.apply(result);
      return result.findings[0].known;
    };
    EXPECT_TRUE(knows("", "a/rules.md"));
    EXPECT_TRUE(knows("b", "../a/rules.md"));
    EXPECT_TRUE(knows("b", scratch.path("a/rules.md")));
    EXPECT_FALSE(knows("", "b/rules.md"));
    EXPECT_EQ(knows("b", "rules.md"), !in_git);
  }
}

}  // namespace
}  // namespace ruleproof
