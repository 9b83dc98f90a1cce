// Which edit `diff` blames, and how its page shows that.
#include <gtest/gtest.h>

#include "tests/html/page_text.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "workbench/diff.h"

namespace ruleproof::html {
namespace {

using Names = std::vector<std::string>;

Result edited(const std::string& before, const std::string& after, const std::string& ending = ".rules") {
  const Scratch scratch;
  Control control;
  return diff_books(load_earlier(scratch.write("old" + ending, before), {}),
                    {load_model(scratch.write("new" + ending, after))}, {.no_questions = true, .effort = Effort::quick},
                    control);
}

const Finding& finding_in(const Result& result, const std::string& id) {
  return result.findings.at(
      static_cast<std::size_t>(std::ranges::find(result.findings, id, &Finding::id) - result.findings.begin()));
}

// With a question mark after each that is not confirmed.
Names blamed(const Result& result, const std::string& id) {
  Names names;
  for (const BlamedEdit& edit : finding_in(result, id).causes) names.push_back(edit.name + (edit.confirmed ? "" : "?"));
  return names;
}

TEST(Blame, FallsOnTheEditThatMovesTheOddsAndNotTheNearest) {
  const auto book = [](int need, int paint) {
    return "const NEED = " + std::to_string(need) + "\nvar won: bool = false\nvar colour: 0..9 = 0\n" +
           "play p { roll r = d6  won = r >= NEED  do decorate }\n\n\noutcome wins: won\nstep decorate { colour = " +
           std::to_string(paint) + " }\n";
  };
  const Result result = edited(book(4, 1), book(5, 2));
  const Finding& note = finding_in(result, "changed-outcome:wins");
  ASSERT_EQ(blamed(result, note.id), Names{"const NEED"});
  EXPECT_EQ(note.causes[0].before.code, "const NEED = 4");
  EXPECT_EQ(note.causes[0].after.code, "const NEED = 5");
  EXPECT_EQ(note.location.line, 1);
  EXPECT_EQ(note.related.at(0).location.line, 7);
}

TEST(Blame, FindsTheLineWithinADeclaration) {
  const auto book = [](const std::string& first, const std::string& second) {
    return "var a: 0..9 = 0\nvar b: 0..3 = 0\nplay p {\n  a = " + first + "\n  a += 1\n  b = " + second +
           "\n  b += 1\n}\n";
  };
  const Result result = edited(book("1", "2"), book("2", "3"));
  const Finding& fault = result.findings.at(0);
  ASSERT_EQ(blamed(result, fault.id), Names{"play p"});
  EXPECT_EQ(fault.causes[0].before.code, "b = 2");
  EXPECT_EQ(fault.location.line, 6);
}

TEST(Blame, FindsTheOneOfTwoNewStepsThatMatters) {
  const std::string head = "var won: bool = false\nvar n: 0..1 = 0\noutcome wins: won\nplay p {\n  roll r = d6\n";
  const Result result =
      edited(head + "}", head + "  do tidy\n  do win\n}\nstep tidy { n = 1 }\nstep win { won = true }");
  const Finding& note = finding_in(result, "changed-outcome:wins");
  ASSERT_EQ(blamed(result, note.id), Names{"play p"});
  EXPECT_EQ(note.causes[0].after.code, "do win");
  EXPECT_EQ(note.related.back().location.line, 10);
}

TEST(Blame, FallsOnAnErratumOrOnACellOfASpreadsheet) {
  const Scratch scratch;
  const std::string book =
      "enum Arm { foot, horse }\ntable need[Arm]: 1..6 from \"need.csv\"\nconst BONUS = 0\nconst IDLE = 0\n"
      "var a: bool = false\nvar b: bool = false\nplay p { roll r = d6  a = r >= need[horse]  b = r + BONUS > 3 }\n"
      "outcome rides: a\noutcome marches: b\n";
  for (const char* edition : {"old", "new"}) {
    scratch.write(std::string(edition) + "/need.csv",
                  std::string("arm,need\nfoot,2\nhorse,") + (*edition == 'o' ? "3\n" : "5\n"));
    scratch.write(std::string(edition) + "/book.rules", book);
  }
  const std::string sheet =
      scratch.write("new/sheet.rules", "include \"book.rules\"\nreplace const IDLE = 1\nreplace const BONUS = 1\n");
  Control control;
  const Result result = diff_books(load_earlier(scratch.path("old/book.rules"), {}), {load_model(sheet)},
                                   {.no_questions = true}, control);
  EXPECT_EQ(blamed(result, "changed-outcome:marches"), Names{"const BONUS"});
  ASSERT_EQ(blamed(result, "changed-outcome:rides"), Names{"cells need"});
  EXPECT_EQ(finding_in(result, "changed-outcome:rides").causes[0].after.code, "horse,5");
}

TEST(Blame, FallsOnARuleThatWasTakenOutOrAdded) {
  const std::string head =
      "var deep: bool = any\nvar n: 0..9 = 0\nruling ford: bool\nrule shallow: ford = true when not deep\n";
  const std::string play = "play p { if ford { n = ";
  const std::string sound = head + "rule too_deep: ford = false when deep\n";
  const Result holed = edited(sound + play + "1 } }", head + play + "2 } }");
  EXPECT_EQ(blamed(holed, "gap:ford"), Names{"rule too_deep"});
  EXPECT_EQ(blamed(holed, "changed-ruling:ford"), Names{"rule too_deep"});
  EXPECT_EQ(finding_in(holed, "gap:ford").causes.at(0).after.location.file, "");
  const Result clashing = edited(sound + play + "1 } }", sound + "rule swim: ford = true\n" + play + "2 } }");
  EXPECT_EQ(blamed(clashing, "contradiction:ford:swim+too_deep"), Names{"rule swim"});
}

TEST(Blame, UndoesAnEditWithWhatItsOldCodeNeeds) {
  const std::string rest = "var won: bool = false\noutcome wins: won\n";
  const Result result =
      edited(rest + "const A = 1\nruling need: 1..6\nrule four: need = 4\nplay p { roll r = d6  won = r >= need }",
             rest + "const A = 2\nplay p { roll r = d6  won = r >= 6 }");
  EXPECT_EQ(blamed(result, "changed-outcome:wins"), Names{"play p"});
}

TEST(Blame, DoesNotFallOnANewName) {
  const Result result =
      edited("var won: bool = false\nconst N = 4\nplay p { roll r = d6  won = r >= N }\noutcome wins: won",
             "var beat: bool = false\nconst N = 5\nplay p { roll r = d6  beat = r >= N }\noutcome wins: beat");
  EXPECT_EQ(blamed(result, "changed-outcome:wins"), Names{"const N"});
}

TEST(Blame, NamesEachOfTwoEditsThatAddUp) {
  const auto book = [](const std::string& a, const std::string& b, const std::string& idle) {
    return "const A = " + a + "\nconst B = " + b + "\nconst IDLE = " + idle +
           "\nvar won: bool = false\nplay p { roll r = d6  won = r >= A + B }\noutcome wins: won";
  };
  EXPECT_EQ(blamed(edited(book("1", "1", "1"), book("2", "2", "2")), "changed-outcome:wins"),
            (Names{"const A", "const B"}));
}

TEST(Blame, UndoesEditsOneAfterAnotherWhereEachWouldDo) {
  const auto book = [](const std::string& value) {
    return "const A = " + value + "\nconst B = " + value + "\nvar n: 0..1 = 0\nplay p { n = max(A, B) }";
  };
  const Result result = edited(book("1"), book("2"));
  EXPECT_EQ(blamed(result, result.findings.at(0).id), Names{"const B"});
}

TEST(Blame, ChecksAgainForWhatNoRunShows) {
  const auto book = [](const std::string& most, const std::string& mark) {
    return "const MOST = " + most +
           "\nvar n: 0..MOST = any\nvar m: 0..9 = 0\nplay p { if n == 3 { do feast } }\nstep feast { m = " + mark +
           " }";
  };
  EXPECT_EQ(blamed(edited(book("3", "1"), book("2", "2")), "unreachable-step:feast"), Names{"const MOST"});
}

TEST(Blame, ThePageShowsTheTextBeforeAndAfterAndWhatWasMended) {
  const auto book = [](const std::string& need, const std::string& cap) {
    return "1.1 A shot hits on " + need + ".\n\n```rules\nconst NEED = " + need +
           "\n```\n\n1.2 Score it.\n\n```rules\nvar won: bool = false\nvar score: 0.." + cap +
           " = 0\nplay p { roll r = d6  won = r >= NEED }\nplay q { score = 2 }\noutcome wins of p: won\n```\n";
  };
  const std::string page = content(edited(book("4", "1"), book("5", "2"), ".md"));
  EXPECT_TRUE(contains_in_order(words_in(card_in(page, "changed-outcome:wins")),
                                {"It comes of the change to “NEED”.", "Before: 1.1", "hits on 4.", "const NEED = 4",
                                 "After: 1.1", "hits on 5.", "const NEED = 5"}));
  const std::string mended = words_in(stretches(page, "<div class=\"fixed\">", "</div>").at(0));
  EXPECT_TRUE(contains_in_order(mended, {"score", "1.2"}));
  EXPECT_LACKS(mended, "out-of-range");
  EXPECT_HAS(page, "<li class=\"note\"><a href=\"#claims-note\"><b>1</b> changed");
  EXPECT_LACKS(words_in(page), " failed");
}

}  // namespace
}  // namespace ruleproof::html
