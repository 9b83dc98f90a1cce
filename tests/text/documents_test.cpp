#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"
#include "tests/text/helpers.h"

namespace ruleproof {
namespace {

std::string page_text(const std::string& page) {
  const Scratch scratch;
  return read_document(scratch.write("a.html", page)).file.text;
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

TEST(Documents, APageIsReadAsABrowserShowsIt) {
  EXPECT_EQ(page_text("<table><math><th><mo><select></table>Sail."), "Sail.\n");
  EXPECT_EQ(
      page_text("<?xml version='1.0'?><html><head><title/><script src='a'/></head><body><p>Sail.</p></body></html>"),
      "Sail.\n");
  EXPECT_EQ(page_text("<meta charset=windows-1252><title>T</title><main>Café</main></html>Late."), "Café\n\nLate.\n");
  EXPECT_EQ(page_text("<p><![if !supportLists]>1.1&nbsp<![endif]>Roll 1&#150;3 &lt; 4<o:p></o:p>"),
            "1.1 Roll 1–3 \\< 4\n");
  EXPECT_EQ(page_text(repeated("<p><font>", 3000) + "Sail."), "Sail.\n");
}

TEST(Documents, APlaceFarDownAPageIsExact) {
  const Scratch scratch;
  const Document document = read_document(scratch.write(
      "a.html",
      "<p>1.1 Sail.\n" + repeated("<p class='é'>Été, <i>à</i> &amp; so on.</p>\n", 2000) + "<p>1.2 Café, see 1.9."));
  const Location place = lint_document(document).findings.at(0).location;
  EXPECT_EQ(std::pair(place.line, place.column), std::pair(2002, 18));
}

TEST(Documents, HiddenTextIsLeftOutWithANotice) {
  const Scratch scratch;
  const std::string sheet =
      "<style><!-- /* a { */ .old, #gone { display : NONE !important } .tab { display: none } .tab.on { display: block "
      "}"
      " @media print { .screen { display: none } } --></style>\n";
  for (const std::string hiding :
       {"hidden", "style='color: red; display:none'", "style='visibility: hidden'", "class='x old'", "id=gone"}) {
    const Document document = read_document(scratch.write(
        "a.html",
        fmt::format("{}<p class=tab>1.1 Sail.<div {}><p>1.1 Row.</div><p class=screen>1.2 Fire.", sheet, hiding)));
    EXPECT_EQ(document.file.text, "1.1 Sail.\n\n1.2 Fire.\n") << hiding;
    EXPECT_NE(document.file.notice.find("a.html:2: text that the page hides"), std::string::npos);
  }
}

TEST(Documents, ATableStaysOneUnlessItOnlyLaysOutThePage) {
  EXPECT_EQ(read_document("tests/text/table.html").file.text,
            "## 1.1 Fire\n\n| Roll | Result |\n|---|---|\n| 1-3 | Miss |\n| 4-6 | Hit |\n\n## 1.2 Rally\n\n"
            "**Note**—Roll again.\n");
  EXPECT_EQ(page_text("<table><caption>Fire</caption><tr><th colspan=2>Roll<tr><td "
                      "rowspan=2>a|b<td><p>c<p>d<td><tr><td>e<td>f</table>"),
            "Fire\n\n| Roll | | |\n|---|---|---|\n| a\\|b | c<br>d | |\n| | e | f |\n");
  EXPECT_EQ(page_text("<table><tr><td>Home<td><h2>1 Sea</h2><p>1.1 Sail.<table><tr><td>a<td>b</table></table>"),
            "Home\n\n## 1 Sea\n\n1.1 Sail.\n\n| a | b |\n|---|---|\n");
}

TEST(Documents, NumbersInCellsAndIndexesAreNoRules) {
  const Scratch scratch;
  EXPECT_EQ(ids_in(read_document("tests/text/index.html")), "");
  for (const std::string rows :
       {"<tr><td>1.3<td>Reef<tr><td>1.3<td>Ice", "<tr><td>1.3<td>Cross a reef.<tr><td>1.3<td>Cross ice.",
        "<tr><td>Sail<td><p>1.1<p>1.2<tr><td>Fire<td>1.2<br>1.1 Sail", "<tr><td>1.1<tr><td>1.2<tr><td>Fire"}) {
    EXPECT_EQ(ids_in(read_document(
                  scratch.write("a.html", "<p>1.1 Sail.<p>1.2 Fire.<table>" + rows + "</table><p>2.1 Win."))),
              "")
        << rows;
  }
}

TEST(Documents, PrintedLinesAreJoined) {
  EXPECT_EQ(read_document("tests/text/wrapped.html").file.text,
            "**1.1** A column may cross the river at any ford.\n\n**1.2** Guns may not.\n");
  EXPECT_EQ(
      page_text("<p>A column that has not moved in this turn may cross</p><p>any river, but no</p><p>b) Guns</p>"),
      "A column that has not moved in this turn may cross any river, but no\n\nb) Guns\n");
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
  expect(scratch.write("cut.docx", "PK\3\4 and no more"), "damaged");
  expect(scratch.write("plain.docx", "1.1 Sail."), "is not one");
  expect(scratch.write("cut.pdf", "%PDF-1.4\n"), "damaged");
  expect(scratch.write("deep.html", repeated("<div>", 100'000)), "nests its elements");
  expect(scratch.write("old.txt", "{\\rtf1 1.1 Sail.}"), "RTF");
  expect(scratch.write("empty.txt", " \n"), "no text");
  expect(scratch.write("open.md", "1.1 Sail.\n```\n1.1 Fire.\n"), "never closed");
}

}  // namespace
}  // namespace ruleproof
