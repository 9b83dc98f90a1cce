#include "workbench/layout/layout.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "import/decode.h"
#include "model/load/load.h"
#include "model/syntax/lexer.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::string tidy(const std::string& code) { return laid_out("book.rules", code); }

TEST(Layout, HasOneFormWhateverTheSpacingAndTheLineBreaks) {
  const std::string wanted = R"(enum Side { red, blue }
units Plane[1..3] {
  side: Side = any
  fuel: -1..4 = 2
}
step fire "3.3" (s: Side) {
  roll hits = 2d6 hitting <= 3
  if hits > 0 and not (s == red) { stop }
  for p in Plane where p.side == s {
    p.fuel -= min(hits, -1 + 2)
    check fed: p.fuel >= -1
  }
}
)";
  EXPECT_EQ(tidy(wanted), wanted);
  EXPECT_EQ(tidy("enum Side{red,blue,};units Plane [ 1 .. 3 ]{side:Side=any;fuel:- 1..4=2}step "
                 "fire\"3.3\"(s:Side){roll hits=2 d6 "
                 "hitting≤3;if hits>0 and not(s==red)\n{\n\tstop;\n}\nfor p in Plane where p . side==s{p.fuel-=min "
                 "(hits,-1+2) "
                 "check fed:p.fuel>=-1}}"),
            wanted);
}

TEST(Layout, BreaksALongLineAtItsLoosestJoint) {
  const std::string part = "a_rather_long_name_for_a_condition";
  EXPECT_EQ(tidy("rule r: may = true when " + part + "_1 and " + part + "_2 or " + part + "_3 and " + part +
                 "_4 overrides q"),
            "rule r: may = true\n  when " + part + "_1 and " + part + "_2\n    or " + part + "_3 and " + part +
                "_4\n  overrides q\n");
}

TEST(Layout, KeepsEachCommentWhereItStood) {
  EXPECT_EQ(
      tidy("// Above.\n\n\n\nplay p {// Beside.\n\nx=1;// After.\n\n   // Within.\ny=a// Between.\n+b\n// "
           "Last.\n}\n// The end."),
      "// Above.\n\nplay p {  // Beside.\n  x = 1  // After.\n\n  // Within.\n  y =\n    a  // Between.\n      + b\n  "
      "// Last.\n}\n// The end.\n");
}

// Which statement a guess marks rests on its indent.
TEST(Layout, KeepsAGuessWithWhatItMarks) {
  EXPECT_EQ(tidy("play p {\n x = 1\n      assumed \"of x\"\n assumed \"of y\" y = 2\n}"),
            "play p {\n  x = 1 assumed \"of x\"\n  assumed \"of y\"\n  y = 2\n}\n");
}

TEST(Layout, LeavesProseByteForByte) {
  const auto page = [](const std::string& first, const std::string& second, const std::string& third) {
    return "\xEF\xBB\xBF# Cafe\xCC\x81  \r\n\r\n\r\n```rules\r\n" + first + "```\r\n1.  A list\t\n\n    ```rules\r\n" +
           second + "    ```\r\n> ~~~rules\r\n" + third + "> ~~~\r\n```text\r\nx=1\r\n```\r\nNo line end";
  };
  EXPECT_EQ(laid_out("b.md", page("\r\n var  a:bool=any\r\n\r\n", "    play p{a=true;a=false}\r\n",
                                  "> const A=1\r\n>\r\n>   const B=2\r\n")),
            page("var a: bool = any\r\n", "    play p {\r\n      a = true\r\n      a = false\r\n    }\r\n",
                 "> const A = 1\r\n>\r\n> const B = 2\r\n"));
  EXPECT_EQ(laid_out("notes.md", "No   blocks\r\n"), "No   blocks\r\n");
}

TEST(Layout, KeepsTheEncoding) {
  for (const char* encoding : {"UTF-16LE", "UTF-16BE", "windows-1252"}) {
    const auto page = [&](const std::string& code) {
      std::string text = encoding[0] == 'U' ? "\xEF\xBB\xBF" : "";
      text.append("The attacker’s café is closed when the battle has ended.\n\n```rules\n")
          .append(code)
          .append("\n```\n");
      return encoded({text, encoding}).value_or("");
    };
    EXPECT_EQ(laid_out("b.md", page("const A=1")), page("const A = 1")) << encoding;
  }
}

TEST(Layout, LetsABodyRunOnThroughSeveralBlocks) {
  EXPECT_EQ(laid_out("b.md", "```rules\nplay p {\nx=1\n```\nThen:\n```rules\ny=2 }\n```\n"),
            "```rules\nplay p {\n  x = 1\n```\nThen:\n```rules\n  y = 2\n}\n```\n");
}

std::vector<std::string> words_and_comments(const std::string& path, const std::string& bytes) {
  const SourceFile file = BookFiles().read_unchecked(path, bytes);
  std::vector<Span> comments;
  std::vector<std::string> words;
  syntax::Lexer lexer(FileId(0), file.code, &comments);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next()) {
    if (token.text != ";" && token.text != ",") words.push_back(token.text);
  }
  words.push_back(std::to_string(comments.size()));
  return words;
}

// Every book that the project has, apart from those that are there for their mistakes.
TEST(Layout, ChangesNoMeaningAndNothingTheSecondTime) {
  int changed = 0;
  for (const char* folder : {"corpus", "tests/examples", "tests/bench"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      const std::string path = entry.path();
      if (!path.ends_with(".md") && !path.ends_with(".rules")) continue;
      const std::string before = read_bytes(path);
      std::string after;
      try {
        after = laid_out(path, before);
      } catch (const InputError& error) {
        EXPECT_FALSE(load_draft(path).mistakes.empty()) << path << ": " << error.what();
        continue;
      }
      changed += after != before ? 1 : 0;
      EXPECT_EQ(laid_out(path, after), after) << path;
      EXPECT_EQ(words_and_comments(path, after), words_and_comments(path, before)) << path;
    }
  }
  EXPECT_GT(changed, 100);
}

TEST(Fmt, ChecksOrRewritesEachFileAndGoesOnPastAMistake) {
  const Scratch scratch;
  const std::string untidy = scratch.write("a.rules", "const A=1");
  scratch.write("b.rules", "const B = 1\n");
  const ProgramRun check = run_ruleproof({"fmt", "--check", scratch.path()});
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(check.out, untidy + " is not laid out; run `ruleproof fmt` on it.\n");
  EXPECT_EQ(scratch.read("a.rules"), "const A=1");

  scratch.write("0.rules", "play  {");
  const ProgramRun run = run_ruleproof({"fmt", scratch.path()});
  EXPECT_EQ(run.status, 2);
  EXPECT_NE(run.err.find("0.rules:1:7"), std::string::npos) << run.err;
  EXPECT_EQ(scratch.read("0.rules"), "play  {");
  EXPECT_EQ(scratch.read("a.rules"), "const A = 1\n");
  EXPECT_EQ(run_ruleproof({"fmt", "--check", untidy}).status, 0);
}

TEST(TextMaps, CountInUtf16ByTheWritersOwnLines) {
  // An accent that is composed, a character of two units, and a line end that editors do not count.
  const TextMap map("e\xCC\x81\xF0\x9F\x8E\xB2x\xE2\x80\xA8y\r\nz");
  EXPECT_EQ(map.text(), "\xC3\xA9\xF0\x9F\x8E\xB2x\ny\nz");
  const auto place = [&](char letter) {
    const EditorPlace found = map.place_of(map.text().find(letter));
    EXPECT_EQ(map.offset_of(found), map.text().find(letter));
    return std::pair(static_cast<int>(found.line), static_cast<int>(found.character));
  };
  EXPECT_EQ(place('x'), std::pair(0, 4));
  EXPECT_EQ(place('y'), std::pair(0, 6));
  EXPECT_EQ(place('z'), std::pair(1, 0));
  EXPECT_EQ(map.place_of(map.text().find('y') + 1).character, 7U);
  EXPECT_EQ(map.offset_of(1, 3), map.text().find('x'));
}

}  // namespace
}  // namespace ruleproof
