#include <fmt/core.h>
#include <gtest/gtest.h>
#include <zip.h>

#include <map>

#include "model/base/words.h"
#include "model/flow/model.h"
#include "model/load/load.h"
#include "model/prose/lint.h"
#include "tests/support/program.h"
#include "workbench/init/first_book.h"

namespace ruleproof {
namespace {

std::string write_zip(const std::string& path, const std::map<std::string, std::string>& parts) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : parts) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
  }
  EXPECT_EQ(zip_close(archive), 0);
  return path;
}

std::string word_paragraph(const std::string& properties, const std::string& text) {
  return fmt::format("<w:p><w:pPr>{}</w:pPr><w:r><w:t>{}</w:t></w:r></w:p>", properties, text);
}

std::string in_list(int list, int level) {
  return fmt::format("<w:numPr><w:ilvl w:val='{}'/><w:numId w:val='{}'/></w:numPr>", level, list);
}

std::string write_docx(const Scratch& scratch, const std::string& body) {
  return write_zip(
      scratch.path("rules.docx"),
      {{"word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>"},
       {"word/styles.xml", "<w:styles><w:style w:styleId='H'><w:name w:val='heading 1'/><w:pPr>" + in_list(1, 0) +
                               "</w:pPr></w:style><w:style w:styleId='Base'><w:pPr>" + in_list(1, 1) +
                               "</w:pPr></w:style><w:style w:styleId='Case'><w:basedOn w:val='Base'/></w:style>"
                               "<w:style w:styleId='T'><w:name w:val='toc 2'/></w:style></w:styles>"},
       {"word/numbering.xml",
        "<w:numbering><w:abstractNum w:abstractNumId='0'>"
        "<w:lvl w:ilvl='0'><w:start w:val='3'/><w:numFmt w:val='decimal'/><w:lvlText w:val='%1.'/></w:lvl>"
        "<w:lvl w:ilvl='1'><w:start w:val='1'/><w:numFmt w:val='decimal'/><w:lvlText w:val='%1.%2'/></w:lvl>"
        "<w:lvl w:ilvl='2'><w:start w:val='1'/><w:numFmt w:val='lowerRoman'/><w:lvlText w:val='(%3)'/></w:lvl>"
        "</w:abstractNum><w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>"
        "<w:num w:numId='2'><w:abstractNumId w:val='0'/>"
        "<w:lvlOverride w:ilvl='1'><w:startOverride w:val='2'/></w:lvlOverride></w:num></w:numbering>"}});
}

std::string ids_in(const Document& document) {
  std::vector<std::string> ids;
  for (const Finding& finding : lint_document(document).findings) ids.push_back(finding.id);
  return joined(ids, " ");
}

std::string why_unread(const std::string& path) {
  try {
    read_document(path);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Documents, WordsAutomaticNumbersAreWrittenOut) {
  const Scratch scratch;
  const std::string chapter = "<w:pStyle w:val='H'/>";
  const std::string rule = "<w:pStyle w:val='Case'/>";
  const Document document = read_document(write_docx(
      scratch,
      "<w:p><w:pPr><w:pStyle "
      "w:val='T'/></w:pPr><w:r><w:t>3.1</w:t><w:tab/></w:r><w:r><w:t>Go</w:t></w:r><w:r><w:tab/><w:t>2</w:t></w:r></"
      "w:p>" +
          word_paragraph(chapter, "Sea") + word_paragraph(rule, "Sail:") + word_paragraph(in_list(1, 2), "up") +
          word_paragraph(in_list(1, 2), "down") + "<w:p><w:pPr>" + rule +
          "<w:rPr><w:del/></w:rPr></w:pPr><w:del><w:r><w:delText>Gone.</w:delText></w:r></w:del></w:p>" +
          word_paragraph(rule, "Fire, see 4.7.") + word_paragraph(in_list(2, 1), "Board.") +
          word_paragraph(in_list(2, 1), "Flee.") + word_paragraph(rule + in_list(0, 0), "```rules") +
          word_paragraph(chapter, "Land") + word_paragraph(rule, "March.")));
  EXPECT_EQ(document.file.text,
            "3.1 Go ... 2\n\n# 3. Sea\n\n3.1 Sail:\n\n        (i) up\n\n        (ii) down\n\n3.2 Fire, see 4.7.\n\n"
            "3.2 Board.\n\n3.3 Flee.\n\n\\`\\`\\`rules\n\n# 4. Land\n\n4.1 March.\n");
  EXPECT_EQ(ids_in(document), "dangling-reference:4.7 duplicate-number:3.2");
}

TEST(Documents, APageIsLintedAtItsOwnLines) {
  const Scratch scratch;
  const Document document = read_document(
      scratch.write("rules.html",
                    "<html><head><title>1.1 Rules</title><script>// see 1.8</script></head>\n"
                    "<h2>1.1&nbsp;Sea</h2><p>Sail, see 1.1<sup>7</sup>.<!-- see 1.6 -->\n"
                    "<ol type=a><li><p>Up</p><li>Down<li value=4>Away</ol>\n"
                    "<p><b>1.</b><b>2</b> Fire &amp; flee,\n   see <a href='#1.5'>1.9</a>.<br>1.2 Board.\n"
                    "<pre><code>1.1 An example</code></pre><table><tr><td><p>1.5</p><td><p>Reef</p></table>"));
  ASSERT_EQ(ids_in(document), "skipped-number:1.1c dangling-reference:1.9 duplicate-number:1.2");
  const Location place = lint_document(document).findings[1].location;
  EXPECT_EQ(std::pair(place.line, place.column), std::pair(5, 23));
}

TEST(Documents, APdfIsReadWithItsPages) {
  const Scratch scratch;
  const std::string drawing = "BT /F 10 Tf 14 TL 50 700 Td (1.1 Sail.) ' (1.2 Fire, see 1.7.) ' (1.2 Board.) ' ET";
  const Document document = read_document(scratch.write(
      "-rules.pdf",
      "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
      "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
      "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n" +
          fmt::format("4 0 obj <</Length {}>> stream\n{}\nendstream endobj\ntrailer <</Root 1 0 R>>\n", drawing.size(),
                      drawing)));
  ASSERT_EQ(ids_in(document), "dangling-reference:1.7 duplicate-number:1.2");
  EXPECT_EQ(lint_document(document).findings[1].notes.at(0), "Page 1 reads: 1.2 Board.");
}

TEST(Documents, WhatCannotBeReadIsRefusedWithItsCause) {
  const Scratch scratch;
  const auto expect = [](const std::string& path, const std::string& cause) {
    EXPECT_NE(why_unread(path).find(cause), std::string::npos) << why_unread(path);
  };
  const auto repeated = [](const std::string& piece, int times) {
    return joined(std::vector<std::string>(times, piece), "");
  };
  expect(write_docx(scratch, std::string(std::size_t{17} << 20U, ' ')), "would unpack to 17 MB");
  expect(write_docx(scratch, "<w:p>"), "not well-formed");
  expect(write_docx(scratch, repeated("<w:sdt>", 300) + repeated("</w:sdt>", 300)), "nests beyond");
  expect(write_zip(scratch.path("sheet.docx"), {{"content.xml", "<a/>"}}), "no Word document");
  expect(scratch.write("cut.docx", "PK\3\4 and no more"), "damaged");
  expect(scratch.write("plain.docx", "1.1 Sail."), "is not one");
  expect(scratch.write("cut.pdf", "%PDF-1.4\n"), "damaged");
  expect(scratch.write("deep.html", repeated("<div>", 6000)), "nests its elements");
  expect(scratch.write("old.txt", "{\\rtf1 1.1 Sail.}"), "RTF");
  expect(scratch.write("empty.txt", " \n"), "no text");
  expect(scratch.write("open.md", "1.1 Sail.\n```\n1.1 Fire.\n"), "never closed");
}

TEST(Init, PutsAStepAfterEachPartAndAPhaseAboveThem) {
  const Scratch scratch;
  const std::string book =
      first_book(read_document(scratch.write("rules.txt", "Notes. I. THE TIDE 1. Roll a die. 2. Roll a die. II. IF")));
  EXPECT_EQ(book.substr(0, book.find("// What")),
            "Notes. \n\nI. THE TIDE \n\n```rules\nphase tide \"I\" {\n  do roll_die\n  do roll_die_i_2\n}\n```\n\n"
            "1. Roll a die. \n\n```rules\nstep roll_die \"I.1\" { }\n```\n\n"
            "2. Roll a die. \n\n```rules\nstep roll_die_i_2 \"I.2\" { }\n```\n\n"
            "II. IF\n\n```rules\nstep if_ii \"II\" { }\n```\n\n```rules\n");
  EXPECT_TRUE(book.ends_with("play game {\n  do tide\n  do if_ii\n}\n```\n"));
}

TEST(Init, ItsBookLoadsAndHasTheFindingsOfItsText) {
  const Scratch scratch;
  for (const std::string& path :
       {std::string("tests/text/harbour.txt"), scratch.write("none.txt", "No numbers.\n```\n<!-- <div>\n"),
        scratch.write("names.txt",
                      "1. Game\n2. Count\n3. Count\n3. Count\n4. Корабли идут\n5. 2d6\n6. d6\n7. Step\n<div>\n"),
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
