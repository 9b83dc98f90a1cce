// The page as a designer reads it: what each card quotes, and where each mark and link leads.
#include <gtest/gtest.h>

#include <filesystem>
#include <regex>

#include "import/characters.h"
#include "model/load/load.h"
#include "reports/html/quotation.h"
#include "tests/html/page_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "workbench/check.h"
#include "workbench/lint.h"

namespace ruleproof::html {
namespace {

constexpr const char* siege = R"book(# Siege

Fire is in [its own chapter](the%20chapters/fire.md#2-fire--reply), unlike [the errata](errata.md).

```rules
include "the chapters/fire.md"
var walls: bool = any
var men: 0..2 = 2
```

1.1 The besieger fires (2.1). A sally may (a) go by night, or (b) go by day.

```rules
ruling by_night: bool
rule dark "1.1(a)": by_night = true
rule light "1.1(b)": by_night = false when walls
```

1.2 Each volley costs a man.

```rules
step volley { men -= 1 }
```

1.3 The siege goes on.

```rules
play siege { if walls { let again = another_round } else { do volley  do volley } }
play raid { walls = by_night }
```

## Losses

Somebody is always left.

```rules
always somebody_is_left: men > 0
always men_are_few: men <= 2
```
)book";

constexpr const char* fire_chapter = R"book(# Chapters

## 2. Fire & reply

**2.1** Troops may fire, as [the siege](../siege.md) says.

- (i) In the open, they fire twice.
- (ii) At walls, the combat ends after one round.
- (iii) At walls, it goes on for any number of rounds.
- (iv) At ships, they never fire.

```rules
ruling another_round: bool
rule one_round "2.1(ii)": another_round = false when walls
rule no_limit "2.1(iii)": another_round = true when walls
rule whole: another_round = true when not walls
```
)book";

std::string checked_page(const std::string& path) {
  Control control;
  return content(
      check_book(load_model(path), {.no_questions = true, .effort = Effort::quick, .for_page = true}, control));
}

const std::string& siege_page() {
  static const std::string page = [] {
    const Scratch scratch;
    scratch.write("the chapters/fire.md", fire_chapter);
    return checked_page(scratch.write("siege.md", siege));
  }();
  return page;
}

std::string page_of_rules(const std::string& rules) {
  const Scratch scratch;
  return checked_page(scratch.write("book.rules", rules));
}

std::string linted_page(const std::string& name, const std::string& text) {
  const Scratch scratch;
  return content(lint_texts({scratch.write(name, text)}, {}, true));
}

std::vector<std::string> quotations_in(const std::string& card) {
  std::vector<std::string> all = stretches(card, "<blockquote>", "</blockquote>");
  for (std::string& quoted : all) quoted = text::trimmed(words_in(quoted));
  return all;
}

// The id of the first link with this text.
std::string target_of(const std::string& page, const std::string& words) {
  const std::size_t end = page.find("\">" + words + "</a>");
  const std::size_t begin = page.rfind('#', end) + 1;
  return end == std::string::npos ? "no link " + words : "id=\"" + page.substr(begin, end - begin) + "\"";
}

// By the looks of the citation alone: 3.2.3(ii) needs both "3.2.3" and "(ii)".
bool holds_rule(const std::string& quoted, const std::string& citation) {
  const std::size_t item = std::min(citation.find('('), citation.size());
  return quoted.find(citation.substr(0, item)) != std::string::npos &&
         quoted.find(citation.substr(item)) != std::string::npos;
}

TEST(Cards, QuoteTheTwoItemsOfAContradictionAndNoOther) {
  const std::string card = card_in(siege_page(), "contradiction:another_round:no_limit+one_round");
  const std::vector<std::string> quoted = quotations_in(card);
  ASSERT_EQ(quoted.size(), 2U);
  EXPECT_HAS(quoted[0], "2.1 Troops may fire");
  EXPECT_HAS(quoted[0], "(ii) At walls, the combat ends");
  EXPECT_HAS(quoted[1], "(iii) At walls, it goes on");
  EXPECT_LACKS(quoted[0], "(iii)");
  EXPECT_LACKS(quoted[0] + quoted[1], "(iv)");
  EXPECT_HAS(card, "2.1(ii) and 2.1(iii)");
  for (const auto& [citation, words] : {std::pair{"2.1(ii)", "the combat ends"}, {"2.1(iii)", "it goes on for"}}) {
    const std::string paragraph = paragraph_in(siege_page(), words);
    EXPECT_HAS(paragraph, target_of(card, citation));
    EXPECT_HAS(paragraph, "flagged error");
  }
  EXPECT_LACKS(paragraph_in(siege_page(), "At ships"), "class=\"margin\"");
  EXPECT_HAS(paragraph_in(siege_page(), "Troops may fire"), "whole: ");
}

TEST(Cards, MarkAnItemThatRunsOnInItsParagraph) {
  const std::string card = card_in(siege_page(), "contradiction:by_night:dark+light");
  EXPECT_TRUE(contains_in_order(card, {"<mark>(a) go by night, or </mark>", "<mark>(b) go by day.</mark>"}));
}

TEST(Cards, EveryQuotationHoldsTheRuleThatItCites) {
  const std::regex cited(R"(^<figure><figcaption><a class="cite"[^>]*>(\d[^<]*)</a>)");
  std::size_t count = 0;
  for (const std::string& page : {siege_page(), checked_page("tests/html/dogfight.md")}) {
    for (const std::string& figure : stretches(page, "<figure>", "</figure>")) {
      std::smatch found;
      if (!std::regex_search(figure, found, cited)) continue;
      ++count;
      EXPECT_TRUE(holds_rule(quotations_in(figure).at(0), found[1])) << figure;
    }
  }
  EXPECT_GE(count, 12U);
}

// A card can cite any of these, so this holds of findings that the corpus does not have today.
TEST(Cards, EveryNumberedDeclarationOfTheCorpusIsQuotedWithItsRule) {
  std::size_t count = 0;
  for (const auto& game : std::filesystem::directory_iterator("corpus")) {
    if (!std::filesystem::exists(game.path() / "rules.md")) continue;
    const Model model = load_model(game.path() / "rules.md");
    const BookView view{.files = {model.sources.files.begin(), model.sources.files.end()}};
    const BookText text(view, 0);
    const auto look_at = [&](const auto& declarations) {
      for (const typed::Declared& declared : declarations) {
        const Location place = model.sources.locate(declared.whole);
        const std::string& citation = declared.citation;
        const auto has_it = [&](const SourceFile& file) {
          return holds_rule(file.text, "**" + citation.substr(0, citation.find('(')) + "**");
        };
        if (citation.empty() || std::ranges::none_of(view.files, has_it)) continue;
        ++count;
        EXPECT_TRUE(holds_rule(without_tags(quotation(text, place, citation)), citation))
            << citation << " at " << place.file << ":" << place.line;
      }
    };
    look_at(model.book.rules);
    look_at(model.book.routines);
    look_at(model.book.rulings);
    look_at(model.book.ambiguities);
    look_at(model.book.properties);
  }
  EXPECT_GT(count, 100U);
}

TEST(Cards, OfLintQuoteTheTwoRulesHoweverTheTextIsLaidOut) {
  const std::vector<std::pair<std::string, std::string>> texts{
      {"a.txt", "1.1 Foot moves two.\n1.2 Horse moves three.\n1.2 Guns move one.\n1.3 Nobody swims.\n"},
      {"a.md", "**1.1** Foot moves two.\n**1.2** Horse moves three.\n**1.2** Guns move one.\n**1.3** Nobody swims.\n"},
      {"one-line.txt", "1.1 Foot moves two. 1.2 Horse moves three. 1.2 Guns move one. 1.3 Nobody swims."},
      {"a.html", "<p>1.1 Foot moves two.<p>1.2 Horse moves <b>three</b>.<p>1.2 Guns move one.<p>1.3 Nobody swims."}};
  for (const auto& [name, text] : texts) {
    EXPECT_EQ(quotations_in(card_in(linted_page(name, text), "duplicate-number:1.2")),
              (std::vector<std::string>{"1.2 Horse moves three.", "1.2 Guns move one."}))
        << name;
  }
}

TEST(Cards, OfLintMarkTheirWordsInALongParagraph) {
  std::string filler;
  for (int sentence = 0; sentence < 200; ++sentence) filler += "Foot märches on. ";
  const std::string page = linted_page("a.txt", "1.1 " + filler + "See rule 1.9 too. " + filler + "\n1.2 Horse.\n");
  const std::string quoted = stretches(card_in(page, "dangling-reference:1.9"), "<blockquote>", "</blockquote>").at(0);
  EXPECT_TRUE(contains_in_order(quoted, {"… ", "See rule <mark>1.9</mark> too.", " …"}));
  EXPECT_LT(quoted.size(), 2'000U);
}

TEST(Cards, OneCauseInThreePlaysIsOneCard) {
  const std::string page = page_of_rules(R"(enum Side { red }
    phase haggling { while true { may stop_it by red { break } } }
    play fair { do haggling }  play market { do haggling }  play bazaar { do haggling }
    play duel { while true { may yield by red { break } } })");
  EXPECT_EQ(occurrences(page, "data-kind=\"stall\""), 2U);
  const std::string card = card_in(page, "stall:fair");
  for (const char* part : {"in 3 plays", "id=\"stall:market\"", "id=\"stall:bazaar\""}) EXPECT_HAS(card, part);
  EXPECT_EQ(occurrences(card, "accept &quot;stall:"), 3U);
}

TEST(Cards, WhatBreaksPlayComesBeforeNumbering) {
  const Scratch scratch;
  const std::string path = scratch.write("a.md",
                                         "1.1 One.\n\n1.1 Again.\n\n1.2 Two.\n\n```rules\nvar n: 0..1 = 0\nplay p { if "
                                         "n == 1 { step never { } } n = 2 }\n```\n");
  const std::string page = checked_page(path);
  EXPECT_TRUE(contains_in_order(page, {"id=\"out-of-range", "id=\"unreachable-step", "id=\"duplicate-number"}));
  EXPECT_TRUE(contains_in_order(page, {"Mend first", "#out-of-range", "#duplicate-number", "id=\"findings\""}));
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", path}).out, {"[out-of-range", "[duplicate-number"}));
}

TEST(Cards, SayWhereAnExampleGoesAndThatItFailsUntilThen) {
  const std::string card = words_in(card_in(siege_page(), "violation:somebody_is_left"));
  EXPECT_HAS(card, "Paste it in siege.md, at the end of its last rules block, after line 38.");
  EXPECT_HAS(card, "It fails until this defect is mended");
}

TEST(Cards, AnAcceptWithThePlaceholderForAReasonGetsANotice) {
  const Scratch scratch;
  const auto output = [&](const std::string& reason) {
    const std::string book = "var n: 0..1 = 0  play p { n = 2 }  accept \"out-of-range\" \"" + reason + "\"";
    const ProgramRun run = run_ruleproof({"check", scratch.write("a.rules", book)});
    EXPECT_EQ(run.status, 0);
    return run.out;
  };
  EXPECT_HAS(output("Say why this is intended"), "reason");
  EXPECT_LACKS(output("It is a joke"), "reason");
}

TEST(RuleBook, LinksLeadBetweenChapters) {
  const std::string& page = siege_page();
  EXPECT_HAS(paragraph_in(page, "2. Fire &amp; reply"), target_of(page, "its own chapter"));
  EXPECT_HAS(paragraph_in(page, "Siege"), target_of(page, "the siege"));
  EXPECT_HAS(page, "<a title=\"This leads out of the book\">the errata</a>");
}

TEST(RuleBook, ACitationWithNoNumberNamesItsFile) {
  const std::string page = page_of_rules("var n: 0..1 = 0\nplay p { n = 2 }");
  EXPECT_HAS(page, ">book.rules, line 2</a>");
  EXPECT_LACKS(page, ">line ");
}

TEST(RuleBook, ABrokenPromiseIsMarkedAtTheRuleThatBreaksIt) {
  EXPECT_HAS(paragraph_in(siege_page(), "Each volley costs"),
             "class=\"flag error\" href=\"#violation:somebody_is_left\"");
  EXPECT_HAS(card_in(siege_page(), "violation:somebody_is_left"), "Each volley costs a man");
  EXPECT_LACKS(paragraph_in(siege_page(), "The besieger fires"), "violation");
}

TEST(RuleBook, ABrokenPromiseIsNotLaidOnTheStepsThatAllRulesShare) {
  const Scratch scratch;
  scratch.write(
      "dice.md",
      "Dice.\n\n```rules\nvar lost: bool = false\nstep fire { do casualty }\nalways safe before casualty: lost\n```\n");
  const std::string page = checked_page(
      scratch.write("a.md",
                    "1.1 Take a loss.\n\n```rules\ninclude \"dice.md\"\nstep casualty { }\n```\n\n"
                    "1.2 Guns fire at those who fled.\n\n```rules\nplay p { step guns { do fire } }\n```\n"));
  EXPECT_HAS(paragraph_in(page, "Guns fire"), "#violation:safe");
  EXPECT_LACKS(paragraph_in(page, "Take a loss"), "#violation:safe");
}

TEST(RuleBook, ABrokenPromiseIsLaidOnTheRuleThatRanASharedStep) {
  const Scratch scratch;
  const std::string page = checked_page(scratch.write(
      "a.md",
      "1.1 Take a loss.\n\n```rules\nvar fled: bool = any\nstep casualty { }\n```\n\n"
      "1.2 Guns fire at those who fled.\n\n```rules\nstep guns { if fled { do casualty } }\n```\n\n"
      "1.3 Foot fire at the rest.\n\n```rules\nstep foot { if not fled { do casualty } }\nplay p { do guns  do foot "
      "}\n```\n\n"
      "## Promises\n\nNobody who fled is hit.\n\n```rules\nalways safe \"1.3, 1.2\" before casualty: not fled\n```\n"));
  EXPECT_HAS(paragraph_in(page, "Guns fire"), "#violation:safe");
  EXPECT_LACKS(paragraph_in(page, "Take a loss"), "#violation:safe");
  EXPECT_TRUE(contains_in_order(quotations_in(card_in(page, "violation:safe")).at(0),
                                {"1.2 Guns", "1.3 Foot", "Nobody who fled"}));
}

TEST(RuleBook, WhatABlockSaysStandsBesideItsParagraph) {
  Result result{
      .books = {{.path = "a.md",
                 .files = {read_book_file("a.md", "1.1 Flavour.\n\n1.2 Move.\n\n```rules\nconst N = 1\n```\n")}}}};
  result.books[0].read_backs = {{{"a.md", 6}, {{"In turn:", 0, {"a.md", 6}}, {"Go <on>.", 1, {}, "Why not"}}}};
  result.books[0].prose_cover = {.without_block = {{"a.md", 1, 1}}, .english = "Half has no block."};
  const std::string page = content(result);
  const std::vector<std::string> rows = stretches(page, "<div class=\"row\">", "</div>\n");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_TRUE(contains_in_order(rows[0], {"Flavour.", "No block"}));
  EXPECT_TRUE(contains_in_order(rows[1], {"Move.", "<ul><li>In turn:<ul><li>Go &lt;on&gt;.", "a guess: Why not",
                                          "</ul></ul>", "Formal rules", "const N"}));
  EXPECT_HAS(page, "Half has no block.");
}

TEST(Promises, StandUnderTheBooksHeadingsAndAtTheirParagraphs) {
  const std::string section = words_in(stretches(siege_page(), "<section id=\"promises-0\">", "</section>").at(0));
  EXPECT_TRUE(contains_in_order(
      section, {"Losses 1 of 2 proved", "brokenSomebody is left", "provedMen are few", "It holds in"}));
  const std::string paragraph = words_in(paragraph_in(siege_page(), "Somebody is always left"));
  EXPECT_TRUE(contains_in_order(paragraph, {"somebody is left: broken", "men are few: proved"}));
}

TEST(Promises, GiveTheSizeOfBattleInWords) {
  const auto in_play = [](const char* name, Grounds grounds) {
    return Ground(Fact::in_play, name, std::move(grounds));
  };
  const Ground plays(Fact::searched_in_plays, 3,
                     {in_play("raid", {Ground(Fact::every_battle, 5)}),
                      in_play("duel", {Ground(Fact::every_battle, 3), Ground(Fact::random_battles, 600),
                                       Ground(Fact::up_to_units, 8)}),
                      in_play("whole_turn", {Ground(Fact::states, 494'798), Ground(Fact::random_battles, 400),
                                             Ground(Fact::up_to_units, 12)})});
  const std::string page = content(Result{.books = {{}}, .claims = {{.kind = Kind::violation, .scope = {plays}}}});
  EXPECT_HAS(page,
             "<summary>It held in every battle of up to 3 units (but for some in “whole turn”), and in 1,000 random "
             "battles of up to 12 units. The rest was not tried.</summary>");
}

// The nesting of the diagram, as "phase(step step) loop(step)".
std::string shape_of(const std::string& page) {
  const std::regex part(R"re(<b>([^<]*)</b>|<li class="(loop|branch|alternative|jump|any-order)">|<ol|</ol>)re");
  const std::string panel = stretches(page, "<details class=\"panel order\"", "</section>").at(0);
  std::string shape;
  for (std::sregex_iterator found(panel.begin(), panel.end(), part), end; found != end; ++found)
    shape += found->str() == "<ol" ? "(" : found->str() == "</ol>" ? ")" : " " + found->str(1) + found->str(2);
  return shape;
}

TEST(OrderOfPlay, ASharedStepStandsWhereverItRunsAndMakesNoLoop) {
  EXPECT_EQ(shape_of(page_of_rules(R"(step fire { }  procedure tidy { }  procedure volley { do tidy  do fire }
    play turn { phase dawn { do fire  step march { } }  phase dusk { do tidy  do volley } })")),
            "( Dawn( Fire March) Dusk( Volley( Fire)))");
}

TEST(OrderOfPlay, ShowsLoopsBranchesAndJumpsThatBearOnSteps) {
  EXPECT_EQ(
      shape_of(page_of_rules(R"(var n: 0..2 = any  step a { while true { break }  if n == 2 { return } }  step b { }
    play turn {
      while n < 2 { n += 1  if n == 1 { do a } else { break } }
      any order { do a  do b }
      if n == 0 { stop }
    })")),
      "( loop( branch( A) alternative( jump)) any-order( A B) branch( jump))");
}

TEST(OrderOfPlay, ShowsTheTriggersThatAnEventCanSetOff) {
  EXPECT_EQ(shape_of(page_of_rules(R"(var n: 0..9 = 0  event dawn  on dawn as crow { }
    play turn { step night { }  announce dawn })")),
            "( Night any-order( Crow))");
}

TEST(OrderOfPlay, StaysSmallWhereStepsMultiply) {
  std::string book = "step s0 { }  play p { do s11 }\n";
  for (int level = 1; level < 12; ++level) {
    const std::string inner = "do s" + std::to_string(level - 1);
    book.append("step s")
        .append(std::to_string(level))
        .append(" { ")
        .append(inner)
        .append("  ")
        .append(inner)
        .append(" }\n");
  }
  const std::string page = page_of_rules(book);
  EXPECT_LT(occurrences(page, "class=\"box"), 700U);
  EXPECT_HAS(page, "with the same steps as above");
}

TEST(Replays, HoldBackWhatDoesNotBearOnTheFinding) {
  Story story{.board = {.variables = {{"fuel", "9"}, {.name = "mark", .value = "no", .relevant = false}}}};
  story.events = {{.text = "Tick.", .changes = {{0, "mark", "no", "yes", "a|b"}}, .relevant = false},
                  {.text = "Tock."}};
  const std::string page = content(Result{.findings = {{.id = "gap:a", .witness = story}}});
  for (const char* part :
       {"<div class=\"minor\" data-slot=\"0\"><dt>mark", "<li class=\"step minor\" data-set=\"0=a¦b\"><span>Tick.",
        "<small>1 event</small>", "Show everything: 1 more event and 1 more value"})
    EXPECT_HAS(page, part);
}

}  // namespace
}  // namespace ruleproof::html
