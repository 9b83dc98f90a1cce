#include <gtest/gtest.h>

#include "model/flow/model.h"
#include "model/load/load.h"
#include "tests/support/program.h"
#include "tests/text/helpers.h"
#include "workbench/init/first_book.h"

namespace ruleproof {
namespace {

std::string book_from(const std::string& text, const std::string& name = "a.txt") {
  const Scratch scratch;
  return first_book(read_document(scratch.write(name, text)));
}

// What its steps and phases cite.
std::string citations_in(const std::string& book) {
  std::vector<std::string> numbers;
  for (const typed::Routine& routine : load_text(book, "a.md").book.routines) {
    if (book.find('"' + routine.citation + "\" {") != std::string::npos && routine.name != "game" &&
        routine.name != "turn")
      numbers.push_back(routine.citation);
  }
  return joined(numbers, " ");
}

TEST(Init, PutsAStepAfterEachPartOfPlayAndAPhaseAboveThem) {
  const std::string book = book_from("Notes. I. THE TIDE 1. Roll a die. 2. Roll a die. II. IF");
  EXPECT_EQ(book.substr(0, book.find("// What")),
            "Notes. \n\nI. THE TIDE \n\n```rules\nphase tide \"I\" {\n  do roll_die\n  do roll_die_i_2\n}\n```\n\n"
            "1. Roll a die. \n\n```rules\nstep roll_die \"I.1\" { }\n```\n\n"
            "2. Roll a die. \n\n```rules\nstep roll_die_i_2 \"I.2\" { }\n```\n\nII. IF\n\n```rules\n");
  EXPECT_TRUE(book.ends_with("play game {\n  do tide\n}\n```\n"));
}

TEST(Init, MakesStepsOnlyOfASequenceOfPlay) {
  for (const auto& [text, cited] : std::vector<std::pair<std::string, std::string>>{
           {file_text("tests/text/ferry.txt"), "2 2.1 2.2 2.2a 2.2b 2.3"},
           {file_text("tests/text/change-list.txt"), ""},
           {"Units\n1. Foot\n2. Horse\n\nTurn order\n1. Weather\n2. Movement\n3. Supply\n", "1 2 3"},
           {"1.1 Purchase Phase\n1. Infantry costs 3 gold.\n2. Cavalry moves far, and costs 5.\n", "1.1"},
           {"1.1 Losses are taken in this order:\n1. Foot\n2. Horse\n", ""},
           {"1.1 A turn has three phases:\nA. Tide\nB. Wind\nC. Rest\n1.2 During the Tide Phase nobody moves.\n",
            "1.1 1.1(A) 1.1(B) 1.1(C)"},
           {"1.0 Sequence of play\n1.1 Tide Phase\n1.2 Wind Phase\n2.0 Tide Phase\n2.1 Tides are high or low.\n",
            "1.0 1.1 1.2"},
           {"I. Tide Phase 1. Roll a die. 2. Move ships. II. Wind Phase 1. Draw a card.", "I I.1 I.2 II II.1"},
           {"Changelog\n1. Add a map.\n2. Remove the forts.\n", ""}}) {
    EXPECT_EQ(citations_in(book_from(text)), cited) << text;
  }
}

TEST(Init, CitesARuleOfTheHundredsByItsOwnNumber) {
  const std::string book = first_book(read_document("tests/text/hundreds.txt"));
  EXPECT_EQ(citations_in(book), "101 101.1");
  std::vector<std::string> numbers;
  for (const NumberedRule& rule : read_book_file("a.md", book).numbers) numbers.push_back(rule.number);
  EXPECT_EQ(joined(numbers, " "), "1 100 100.1 100.2 101 101.1 2 200 200.1");
}

TEST(Init, KeepsIndentedSubRulesAsProse) {
  const std::string book =
      book_from("1.1 Ships:\n\n    1.1.1 A barge is slow.\n\n\ta. It is wide.\n\n1. One\n    - two\n");
  EXPECT_EQ(book.substr(0, book.find("```")),
            "1.1 Ships:\n\n1.1.1 A barge is slow.\n\n\u00A0\u00A0a. It is wide.\n\n1. One\n    - two\n\n");
}

TEST(Init, PutsNoBlockInsideATable) {
  const std::string table = "| No. | Phase |\n|---|---|\n| 1.1 | Tide Phase |\n| 1.2 | Wind Phase |\n";
  const std::string book = book_from("# 1 Sequence of play\n\n" + table, "a.md");
  EXPECT_NE(book.find(table), std::string::npos) << book;
  EXPECT_EQ(citations_in(book), "1 1.1 1.2");
}

TEST(Init, ItsBookLoadsAndHasTheFindingsOfItsText) {
  const Scratch scratch;
  for (const std::string& path :
       {std::string("tests/text/harbour.txt"), scratch.write("none.txt", "No numbers.\n```\n<!-- <div>\n"),
        scratch.write("names.txt",
                      "Sequence of play\n1. Game\n2. Count\n3. Count\n3. Count\n4. Корабли идут\n5. 2d6\n6. d6\n7. "
                      "Step\n<div>\n"),
        scratch.write("list.md", "# Turn\n\n1. Sail.\n1. Fire.\n\n| 1.1 | Up |\n| 1.2 | Down |\n"),
        scratch.write("page.html", "<h1>1 Sea</h1><ol><li>&lt;!-- ``` <li value=2>Sail<li value=4>Fire</ol>")}) {
    const Document document = read_document(path);
    const Model model = load_text(first_book(document), "first.md");
    std::vector<std::string> ids;
    for (const Finding& finding : lint_prose(model.sources)) ids.push_back(finding.id);
    EXPECT_EQ(joined(ids, " "), ids_in(document)) << path;
  }
  EXPECT_TRUE(lint_prose(load_text(std::string(starter_book()), "starter.md").sources).empty());
}

}  // namespace
}  // namespace ruleproof
