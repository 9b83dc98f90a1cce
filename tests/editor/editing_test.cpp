// What the studio and the language server share.
#include <gtest/gtest.h>

#include <future>

#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "workbench/editing/home.h"
#include "workbench/editing/live_check.h"
#include "workbench/editing/mends.h"
#include "workbench/editing/names.h"
#include "workbench/editing/rename.h"

namespace ruleproof {
namespace {

class Edited {
 public:
  explicit Edited(std::string text, const std::string& path = "book.rules")
      : text_(std::move(text)), book_(path, with_unsaved({{path, text_}}, {})) {}

  Span at(const std::string& part) const {
    const auto offset = static_cast<std::uint32_t>(text_.find(part));
    return {FileId(0), offset, offset};
  }
  std::string with(const std::vector<TextEdit>& edits) const { return TextMap(text_).edited(edits); }

  std::string renamed(const std::string& part, const std::string& name) const {
    try {
      return with(renaming(book_, at(part), name));
    } catch (const InputError& error) {
      return error.what();
    }
  }

  std::vector<Finding> findings() const {
    Control control;
    return check_book(book_.model(), {.no_questions = true, .effort = Effort::quick}, control).findings;
  }
  std::vector<std::string> open_ids() const {
    std::vector<std::string> ids;
    for (const Finding& finding : findings()) {
      if (!finding.known) ids.push_back(finding.id);
    }
    return ids;
  }
  // The text after each mend of this kind for the first finding.
  std::vector<std::string> mended(const std::string& kind, const std::string& reason = "") const {
    std::vector<std::string> texts;
    for (const Mend& mend : mends_for(book_, findings().at(0), reason)) {
      if (mend.kind == kind) texts.push_back(with(mend.edits));
    }
    return texts;
  }
  std::set<std::string> offered(const std::string& part) const {
    std::set<std::string> words;
    for (const Completion& one : completions_at(book_.draft(), at(part))) words.insert(one.text);
    return words;
  }

 private:
  std::string text_;
  OpenBook book_;
};

using Ids = std::vector<std::string>;

std::string raid(const std::string& place, const std::string& parameter) {
  return "enum Place { " + place + ", mill }\nvar hit[Place]: bool = false\n" +  //
         "def safe(" + parameter + ": Place): bool says \"{" + parameter + "} is safe\" = not hit[" + parameter +
         "]\n" + "play raid { choose p in Place by outside;  hit[p] = safe(" + place + ") }\n" +  //
         "example first { picks " + place + " }\naccept \"gap:x:" + place + "\" \"The ford is meant\"\n";
}

TEST(Renaming, ReachesScriptsIdsAndBlanks) {
  const Edited book(raid("ford", "s"));
  EXPECT_EQ(book.renamed("ford) }", "bridge"), raid("bridge", "s"));
  EXPECT_EQ(book.renamed("s: Place", "spot"), raid("ford", "spot"));
}

TEST(Renaming, RefusesANameThatWouldChangeTheMeaning) {
  const Edited book("var fuel: 0..3 = 1\nvar used: 0..3 = 0\nplay p { let spare = 2;  used = fuel }");
  EXPECT_EQ(book.renamed("spare", "fuel"), "`fuel` would be taken for something else that has this name");
  EXPECT_TRUE(book.renamed("used", "fuel").starts_with("with that name, "));
  EXPECT_TRUE(book.renamed("used", "not").starts_with("`not` cannot be a name"));
  EXPECT_EQ(book.renamed("play", "x"), "there is no declared name here");
}

const char* const ford = R"(1.1 Crossing.

```rules
enum Water { low, high, flood }
var water: Water = any
var load: 0..5 = any
var across: bool = false
ruling needed: 1..6
rule easy: needed = 2 when water == low or (water == high and load < 3)
play crossing { roll die = d6;  across = die >= needed }
```
)";

TEST(Mends, SkeletonsCloseTheHoleAndNothingElse) {
  std::string text = ford;
  for (int situations = 0; situations < 2 && !Edited(text, "b.md").open_ids().empty(); ++situations)
    text = Edited(text, "b.md").mended("rule").at(0);
  EXPECT_EQ(Edited(text, "b.md").open_ids(), Ids{}) << text;
  EXPECT_NE(text.find("load >= 3"), std::string::npos) << text;
  EXPECT_NE(text.find("is a stand-in"), std::string::npos);
}

TEST(Mends, AnAcceptTakesAnyReason) {
  const std::string text = Edited(ford, "b.md").mended("accept", "It's \"meant\"\n```\\").at(0);
  const Finding finding = Edited(text, "b.md").findings().at(0);
  EXPECT_TRUE(finding.known);
  EXPECT_EQ(finding.known_reason, "It's \"meant\" ```\\");
}

TEST(Mends, AnExampleFailsUntilItsDefectIsMended) {
  std::string text = Edited(ford, "b.md").mended("example").at(0);
  EXPECT_EQ(Edited(text, "b.md").open_ids().size(), 2U);
  text.insert(text.find("play crossing"), "rule hard: needed = 6 otherwise\n");
  EXPECT_EQ(Edited(text, "b.md").open_ids(), Ids{});
}

TEST(Mends, SettlingLeavesABookWithOneReadingAndNoDeadRule) {
  const std::vector<std::string> texts = Edited(R"(
ambiguity ties { win "A tie wins", lose "A tie loses" }
var won: bool = false
ruling needed: 3..4
rule generous: needed = 3 when ties == win
rule strict: needed = 4 when ties != win
play duel { roll die = d6;  won = die >= needed }
outcome victory: won
example tie_wins { ties = win;  rolls 3;  expect won }
example tie_loses { ties = lose;  rolls 3;  expect not won }
)")
                                             .mended("reading");
  ASSERT_EQ(texts.size(), 2U);
  for (const std::string& text : texts) EXPECT_EQ(Edited(text).open_ids(), Ids{}) << text;
  EXPECT_NE(texts[1].find("tie_loses"), std::string::npos);
  EXPECT_EQ(texts[1].find("generous"), std::string::npos);
}

TEST(Completions, DependOnThePlaceAndSurviveAMistake) {
  const Edited book(
      "Prose here.\n\n```rules\nunits Plane[2] { fuel: 0..3 = 3 }\nvar turn: 0..3 = 0 // A note\n"
      "play p { for plane in Plane { turn = plane.fuel } }\nstep broken { turn = tu + }\n```\n",
      "b.md");
  EXPECT_TRUE(book.offered("here").empty());
  EXPECT_TRUE(book.offered("note").empty());
  EXPECT_EQ(book.offered("fuel } }"), std::set<std::string>{"fuel"});
  EXPECT_TRUE(book.offered("plane.fuel").contains("plane"));
  EXPECT_TRUE(book.offered(" + }").contains("turn"));
  EXPECT_FALSE(book.offered(" + }").contains("plane"));
}

TEST(Homes, AChapterIsCheckedWithItsBookAndABookWithoutItsErrata) {
  const Scratch scratch;
  const std::string chapter = scratch.write("parts/pieces.rules", "var a: bool = any");
  const std::string book = scratch.write("rules.rules", "include \"parts/pieces.rules\"\nplay p { a = true }");
  const std::string errata = scratch.write("errata.rules", "include \"rules.rules\"\nconst B = 1");
  EXPECT_EQ(books_with(chapter, scratch.path(), {}), (Ids{book, chapter, errata}));
  EXPECT_EQ(books_with(book, scratch.path(), {}), (Ids{book, errata}));
  EXPECT_EQ(books_with(chapter, "", {}), Ids{chapter});
}

TEST(Backgrounds, ANewJobInterruptsTheOneBefore) {
  std::promise<void> begun;
  std::promise<std::string> failure;
  Background background([&](const std::string& why) { failure.set_value(why); });
  background.start([&](const Control& control) {
    begun.set_value();
    while (!control.interrupted) std::this_thread::yield();
    throw std::runtime_error("of work that was given up");
  });
  begun.get_future().wait();
  background.start([](const Control&) { throw std::runtime_error("of the latest"); });
  EXPECT_EQ(failure.get_future().get(), "of the latest");
}

TEST(VsCode, TheGrammarHasEveryKeyword) {
  std::string words;
  for (const std::string& word : keywords()) words += (words.empty() ? "" : "|") + word;
  EXPECT_NE(file_text("editor/vscode/rules.grammar.json").find("(?:" + words + ")"), std::string::npos) << words;
}

TEST(Watching, ChecksAgainWhenAnIncludedFileIsSaved) {
  const Scratch scratch;
  scratch.write("book.rules", "include \"part.rules\"\nplay p { a += 1 }");
  scratch.write("part.rules", "var a: 0..1 = 1");
  const ProgramRun run = run_shell("cd " + scratch.path() + R"sh(
    set -m
    ruleproof check book.rules --watch --no-questions > log 2>&1 &
    waits() { for _ in $(seq 600); do (( $(grep -cs Waiting log) >= $1 )) && return; sleep 0.05; done; }
    waits 1; echo 'var a: 0..1 =' > part.rules
    waits 2; echo 'var a: 0..1 = 0' > new && mv new part.rules
    waits 3; kill -INT $!; wait $!)sh");
  EXPECT_EQ(run.status, 130);
  EXPECT_TRUE(contains_in_order(
      scratch.read("log"), {"[out-of-range:p:a]", "Waiting", "part.rules:1:", "Waiting", "No defects", "Waiting"}));
}

}  // namespace
}  // namespace ruleproof
