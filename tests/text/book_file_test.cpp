#include "model/prose/book_file.h"

#include <gtest/gtest.h>

#include <random>

#include "import/characters.h"
#include "model/base/limits.h"
#include "model/base/words.h"

namespace ruleproof {
namespace {

std::string code_of(const std::string& markdown) {
  const SourceFile file = read_book_file("book.md", markdown);
  EXPECT_EQ(find_line_starts(file.code), file.line_starts);
  EXPECT_EQ(file.code.size(), file.text.size());
  return std::string(text::trimmed(file.code));
}

// "line: message"
std::string refusal_of(const std::string& path, const std::string& bytes) {
  try {
    read_book_file(path, bytes);
  } catch (const InputError& error) {
    return std::to_string(error.diagnostics()[0].location.line) + ": " + error.what();
  }
  return "accepted";
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

TEST(BookFile, GivesOneTextForEveryEncodingAndLineEnd) {
  const std::string clean = "// “café”\nvar a\n";
  for (const std::string& bytes : std::vector<std::string>{
           "\xEF\xBB\xBF" + clean, "// \223caf\xE9\x94\r\nvar a\r\n", "// “cafe\u0301”\rvar a\r",
           as_utf16(u"\uFEFF// “café”\r\nvar a\r\n", false), as_utf16(u"\uFEFF// “café”\nvar a\n", true),
           as_utf16(u"// “café”\nvar a\n", false), as_utf16(u"// “café”\nvar a\n", true)}) {
    EXPECT_EQ(read_book_file("a b.RULES", bytes).text, clean);
  }
  EXPECT_EQ(read_book_file("a.rules", as_utf16(u"\uFEFF// 🎲", false)).text, "// 🎲");
}

// The library's guess is at its weakest with one or two such characters among good English.
TEST(BookFile, TellsUtf8FromWindows1252ByOneCharacter) {
  for (const std::string around : {"\nvar a\n", "\nThe player who is in the lead takes the first of the turns.\n"}) {
    for (const auto& [utf8, windows] : {std::pair{"it’s", "it\x92s"}, {"café", "caf\xE9"}, {"naïve", "na\xEFve"}}) {
      EXPECT_EQ(read_book_file("a.rules", utf8 + around).text, utf8 + around);
      EXPECT_EQ(read_book_file("a.rules", utf8 + around).notice, "");
      EXPECT_EQ(read_book_file("a.rules", windows + around).text, utf8 + around);
    }
  }
  // The library looks for the language only in the first 8,000 bytes.
  const std::string english = joined(std::vector<std::string>(1000, "// The end of the turn.\n"), "");
  EXPECT_EQ(read_book_file("a.rules", english + "\x93").text, english + "“");
}

// The library would take many of these for EBCDIC or Shift JIS, if it had the choice.
TEST(BookFile, AnyShortUtf8TextComesThroughUnchanged) {
  const std::vector<std::string> pieces{"<b>", "1.1 ", "@", "EF",  "QU", "Phase", "bY",
                                        "\\",  "é",    "—", "ход", " ",  "\n",    "{"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::string text;
    for (int count = 0; count <= trial % 20; ++count) text += pieces[random() % pieces.size()];
    EXPECT_EQ(read_book_file("a.rules", text).text, text);
  }
}

TEST(BookFile, ReadsWindows1251OrSaysThatItGuessed) {
  const std::string sentence =
      "// \xCA\xE0\xE6\xE4\xFB\xE9 \xE8\xE3\xF0\xEE\xEA \xEF\xEE\xF1\xEB\xE5 \xFD\xF2\xEE\xE3\xEE "
      "\xF1\xF2\xE0\xE2\xE8\xF2 \xED\xE0 \xEF\xEE\xEB\xE5.\n";
  EXPECT_EQ(read_book_file("a.rules", sentence + "var a\n").text,
            "// Каждый игрок после этого ставит на поле.\nvar a\n");
  const SourceFile mostly_english = read_book_file("a.rules", "// The end of the turn.\n// \xD5\xEE\xE4\n");
  EXPECT_TRUE(mostly_english.notice.starts_with("a.rules:2: the encoding")) << mostly_english.notice;
  EXPECT_NE(mostly_english.notice.find("`Õîä`"), std::string::npos);
}

TEST(BookFile, IsReadAgainOnlyIfItsBytesChange) {
  BookFiles files;
  const SourceFile first = files.read("a.md", "```rules\nvar a\n```\n");
  EXPECT_EQ(files.read("a.md", "```rules\nvar a\n```\n").parts, first.parts);
  EXPECT_EQ(text::trimmed(files.read("a.md", "```rules\nvar b\n```\n").code), "var b");
}

TEST(BookFile, FindsEveryKindOfFence) {
  for (const char* markdown :
       {"```rules\nvar a\n```", "~~~~ Rules fragment\nvar a\n~~~~\n", "1. Text\n\n   ```rules\n   var a\n   ```\n",
        "a. Text\n\n\t```RULES\n\tvar a\n\t```\n", "> ```rules\n> var a\n> ```\n", "- ```rules\n  var a\n  ```\n",
        "```\u00a0rules\u00a0\nvar a\n```\u00a0\n", "| a |\n|---|\n| b |\n```rules\nvar a\n```\n",
        "---\ntitle: A\n---\n```rules\nvar a\n```\n", "````md\n```rules\nvar b\n```\n````\n```rules\nvar a\n```\n",
        "<!--\n```rules\nvar b\n```\n-->\n```rules\nvar a\n```\n",
        "```\n\nvar b\n```\n```rulesets\nvar c\n```\n```rules\nvar a\n```\n"}) {
    EXPECT_EQ(code_of(markdown), "var a") << markdown;
  }
}

TEST(BookFile, NamesTheCauseOfARefusal) {
  const auto expect = [](const std::string& path, const std::string& bytes, const std::string& opening) {
    EXPECT_EQ(refusal_of(path, bytes).substr(0, opening.size()), opening) << bytes.substr(0, 80);
  };
  expect("a.md", "Prose.\n", "0: this file has no `rules` block");
  expect("a.md", "Prose.\n```rules\nvar a\n", "2: this fence is never closed");
  expect("a.md", "```rules\nvar a\n\nProse.\n\n```rules\nvar b\n```\n", "1: this fence is never closed");
  expect("a.md", "```rules\n```\n```\nfoo\n```rules\nvar b\n```\n", "3: this fence is never closed");
  expect("a.md", "- Item\n  ```rules\n  var a\n\nProse.\n", "2: this fence is never closed");
  expect("a.md", "```rules\n```\n<!-- old\n```rules\nvar a\n```\n", "3: this comment is never closed");
  expect("a.md", "<details>\n```rules\nvar a\n```\n", "2: Markdown takes this fence");
  expect("a.txt", "var a", "0: this type of file is not a book");
  expect("a.md", "%PDF-1.4", "0: this is not text, but a PDF");
  expect("a.rules",
         std::string("\x7F"
                     "ELF\2\1\1\0\0\0\0\0\0\0\3\0",
                     16),
         "0: this is a binary file");
  expect("a.rules", "\xFF\xFEv", "0: this file begins as UTF-16");
  expect("a.rules", std::string(limits::text_bytes + 1, ' '), "0: this file is beyond the limit of 16 MB");
  EXPECT_THROW(read_bytes("tests/text/absent.md"), InputError);
  EXPECT_THROW(read_bytes("tests/text"), InputError);
}

TEST(BookFile, ListsTheNumbersThatCitationsUse) {
  const auto numbers = [](const std::string& prose) {
    std::vector<std::string> found;
    for (const NumberedRule& rule : read_book_file("a.md", prose + "\n```rules\n```\n").numbers)
      found.push_back(rule.number);
    return joined(found, " ");
  };
  EXPECT_EQ(numbers("## 1. Sea\n\n**1.1** Sail:\n\n1. Up.\n2. Down.\n\n1.5 inches is far.\n\n[1.2] Fire.\n"),
            "1 1.1 1.2");
  EXPECT_EQ(numbers("## II. Sea\n\n### A. Sail\n\n1. Up.\n1. Down.\n\n### B. Fire\n"), "II II.A II.A.1 II.A.2 II.B");
}

}  // namespace
}  // namespace ruleproof
