#include <fmt/core.h>
#include <gtest/gtest.h>
#include <zip.h>

#include <map>

#include "tests/support/program.h"
#include "tests/text/helpers.h"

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

TEST(Word, AutomaticNumbersAreWrittenOut) {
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

TEST(Word, WhatCannotBeReadIsRefusedWithItsCause) {
  const Scratch scratch;
  const auto expect = [](const std::string& path, const std::string& cause) {
    EXPECT_NE(why_unread(path).find(cause), std::string::npos) << why_unread(path);
  };
  expect(write_docx(scratch, std::string(std::size_t{17} << 20U, ' ')), "would unpack to 17 MB");
  expect(write_docx(scratch, "<w:p>"), "not well-formed");
  expect(write_docx(scratch, repeated("<w:sdt>", 300) + repeated("</w:sdt>", 300)), "nests beyond");
  expect(write_zip(scratch.path("sheet.docx"), {{"content.xml", "<a/>"}}), "no Word document");
}

std::string word_run(const std::string& text) { return "<w:r><w:t xml:space='preserve'>" + text + "</w:t></w:r>"; }

std::string word_field(const std::string& instruction, const std::string& shown) {
  return "<w:r><w:fldChar w:fldCharType='begin'/></w:r><w:r><w:instrText>" + instruction +
         "</w:instrText></w:r><w:r><w:fldChar w:fldCharType='separate'/></w:r>" + word_run(shown) +
         "<w:r><w:fldChar w:fldCharType='end'/></w:r>";
}

std::string word_item(int level, const std::string& contents) {
  return "<w:p><w:pPr>" + in_list(1, level) + "</w:pPr>" + contents + "</w:p>";
}

TEST(Word, ACrossReferenceIsHeldToItsTarget) {
  const Scratch scratch;
  const auto message = [&](const std::string& reference) {
    const std::string body = word_item(1, word_run("Sail.")) +
                             word_item(1, "<w:bookmarkStart w:name='_Ref1'/>" + word_run("Fire:")) +
                             word_item(2, "<w:bookmarkStart w:name='_Ref2'/>" + word_run("at will.")) +
                             word_item(1, word_run("Flee, see ") + reference);
    const std::vector<Finding> findings = lint_document(read_document(write_docx(scratch, body))).findings;
    return findings.empty() ? "" : findings[0].id + " " + findings[0].message.substr(0, findings[0].message.find(';'));
  };
  for (const std::string& sound :
       {word_field(R"( REF _Ref1 \r \h )", "3.2"), word_field(R"(REF _Ref1 \r \p)", "3.2 above"),
        word_field(R"(REF _Ref2 \w)", "3.2(i)"), word_field(R"(REF _Ref2 \n)", "(i)"), word_field("REF _Ref1", "Fire"),
        word_field("PAGEREF _Ref1", "7"), "<w:hyperlink w:anchor='_top'>" + word_run("the top") + "</w:hyperlink>"}) {
    EXPECT_EQ(message(sound), "") << sound;
  }
  for (const std::string& stale : {word_field(R"( REF _Ref1 \r \h )", "3.1"),
                                   R"(<w:fldSimple w:instr='REF _Ref1 \r'>)" + word_run("3.1") + "</w:fldSimple>",
                                   "<w:hyperlink w:anchor='_Ref1'>" + word_run("3.1") + "</w:hyperlink>"}) {
    EXPECT_EQ(message(stale),
              "stale-reference:3.3 this cross-reference shows 3.1, but the rule that it points to is now 3.2");
  }
  EXPECT_TRUE(message(word_field(R"(REF _Ref2 \w)", "3.1(i)")).ends_with("is now 3.2.i"));
  EXPECT_TRUE(message(word_field(R"(REF _Ref9 \r)", "3.1")).ends_with("has been deleted"));
  EXPECT_NE(message(word_field(R"(REF _Ref9 \r)", "Error! Reference source not found.")).find("lost its target"),
            std::string::npos);
}

TEST(Word, ACrossReferenceMayCountAHiddenParagraph) {
  const Scratch scratch;
  const std::string body = "<w:p><w:pPr>" + in_list(1, 1) + "<w:rPr><w:vanish/></w:rPr></w:pPr></w:p>" +
                           word_item(1, "<w:bookmarkStart w:name='a'/>" + word_run("Sail.")) +
                           word_item(1, word_run("See ") + word_field(R"(REF a \r)", "3.2"));
  EXPECT_EQ(ids_in(read_document(write_docx(scratch, body))), "");
}

TEST(Word, PartsAreFoundThroughTheirRelationships) {
  const Scratch scratch;
  const auto relation = [](const std::string& type, const std::string& target) {
    return "<Relationship Type='relationships/" + type + "' Target='" + target + "'/>";
  };
  const std::string hidden_mark = in_list(1, 0) + "<w:rPr><w:vanish/></w:rPr>";
  const std::string body =
      word_paragraph(in_list(1, 0), "Nought.") + "<w:p><w:pPr>" + hidden_mark +
      "</w:pPr><w:r><w:rPr><w:vanish/></w:rPr><w:t>Old.</w:t></w:r></w:p>" +
      word_paragraph("<w:pStyle w:val='Draft'/>" + in_list(1, 0), "Draft.") +
      word_item(0, word_run("Roll ") +
                       "<w:r><w:sym w:font='Symbol' w:char='F0B3'/><w:t>4</w:t>"
                       "<w:sym w:font='Wingdings' w:char='F0E0'/><w:sym w:font='Dice' w:char='F031'/></w:r>"
                       "<w:r><w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr><w:t>\uF0B1</w:t></w:r>") +
      "<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val='2'/></w:tcPr>" + word_paragraph("", "Fire") +
      "</w:tc></w:tr><w:tr><w:tc>" + word_paragraph("", "1") + "</w:tc><w:tc>" + word_paragraph("", "Miss") +
      "</w:tc></w:tr></w:tbl>";
  const Document document = read_document(write_zip(
      scratch.path("a.docx"),
      {{"_rels/.rels", "<R>" + relation("officeDocument", "./text/main.xml") + "</R>"},
       {"text/_rels/main.xml.rels", "<R>" + relation("numbering", "../my%20lists.xml") +
                                        relation("styles", "/looks.xml") + relation("footnotes", "notes.xml") + "</R>"},
       {"text/main.xml", "<w:document><w:body>" + body + "</w:body></w:document>"},
       {"text/notes.xml", "<w:footnotes>" + word_paragraph("", "A note.") + "</w:footnotes>"},
       {"looks.xml", "<w:styles><w:style w:styleId='Draft'><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"},
       {"my lists.xml",
        "<w:numbering><w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:lvlText w:val='1.%1'/></w:lvl>"
        "</w:abstractNum><w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>"}}));
  EXPECT_EQ(document.file.text,
            "1.0 Nought.\n\n1.1 Roll ≥4→\uF031±\n\n| Fire | |\n|---|---|\n| 1 | Miss |\n\nA note.\n");
}

}  // namespace
}  // namespace ruleproof
