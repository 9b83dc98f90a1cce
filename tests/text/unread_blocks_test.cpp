#include <gtest/gtest.h>

#include "model/prose/book_file.h"
#include "model/prose/lint.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

const std::string first_block = "1.1 Foot.\n\n```rules\nplay p { }\n```\n\n1.2 Rain.\n\n";

std::string unread_lines(const std::string& markdown) {
  std::string lines;
  for (const Finding& finding : lint_prose(read_book_file("a.md", first_block + markdown))) {
    lines += finding.id + "@" + std::to_string(finding.location.line);
  }
  return lines;
}

TEST(UnreadBlocks, AFenceIsReadWhateverFollowsItsName) {
  for (const std::string info : {R"(rules title="A & B")", R"(rules title="a\_b &amp; c")", "{.rules}", "{rules}",
                                 "{#rain .wide .rules}", "rules,wide", "rules{1,3}", "rules:rain"}) {
    const std::string block = "```" + info + "\n\nconst RAIN = 5\n```\n";
    EXPECT_NE(read_book_file("a.md", block).code.find("const RAIN = 5"), std::string::npos) << info;
    EXPECT_EQ(unread_lines(block), "") << info;
    EXPECT_THROW(read_book_file("a.md", block.substr(0, block.size() - 4)), InputError) << info;
  }
}

TEST(UnreadBlocks, ANearMissIsToldAtItsLine) {
  for (const char* block :
       {"```rule\nx\n```", "```ruels\nx\n```", "~~~Rulez\nx\n~~~", "```rules-extra\nx\n```", "```ruleproof\nx\n```",
        "```{.rule}\nx\n```", "```\nrules\nx\n```", "```\n// Rain\nrule rain: n = 5\n```", "``rules\nx\n``",
        "'''rules\nx\n'''", "´´´rules\nx\n´´´", "\\`\\`\\`rules\nx\n\\`\\`\\`", "```rules const A = 1```",
        "> \\~\\~\\~ rules\n> x", "So: ~~~rules\nx", "<pre><code class=\"language-rules\">x</code></pre>"}) {
    EXPECT_EQ(unread_lines(block), "unread-block:1.2@9") << block;
  }
}

TEST(UnreadBlocks, AnIllustrationOrAMentionIsNone) {
  for (const char* text : {"```text\nrule rain: n = 5\n```", "```ruby\nx\n```", "```files\nx\n```",
                           "```\nnever move twice\n```", "````md\n```rule\nx\n```\n````", "<!--\n```rule\nx\n```\n-->",
                           "`rules` blocks, ``rules`` and ''rules'' and ~~rules~~.",
                           "Open one with ```rules and go on.", "~~rules are rules~~"}) {
    EXPECT_EQ(unread_lines(text), "") << text;
  }
}

TEST(UnreadBlocks, AnEscapedFenceIsToldAndFailsNothing) {
  const ProgramRun run = run_ruleproof({"check", "tests/text/escaped-fence.md"});
  EXPECT_EQ(run.status, 0);
  EXPECT_NE(run.out.find("escaped-fence.md:13:1: note: this block was not read"), std::string::npos) << run.out;
}

TEST(UnreadBlocks, ASoftBreakEndsAComment) {
  const ProgramRun run = run_ruleproof({"check", "tests/text/soft-break.md"});
  EXPECT_NE(run.out.find("[contradiction:n"), std::string::npos) << run.out;
  EXPECT_EQ(read_book_file("a.rules", "// a\fconst B = 1").code, "// a\nconst B = 1");
}

TEST(UnreadBlocks, AFolderTellsOfThemAndIsNotStoppedByOtherFiles) {
  const Scratch scratch;
  scratch.write("extra.md", "Rain.\n\n```rule\nconst A = 1\n```\n");
  const ProgramRun alone = run_ruleproof({"check", scratch.path()});
  EXPECT_EQ(alone.status, 2);
  EXPECT_NE(alone.err.find("extra.md:3:1"), std::string::npos) << alone.err;

  scratch.write("book.md", first_block);
  scratch.write("notes.md", "To build:\n\n```sh\nmake\n\n<!-- and so on\n");
  scratch.write("old.md", "\x83\x76\x83\x8C\x83");
  const ProgramRun run = run_ruleproof({"check", scratch.path()});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_NE(run.out.find("extra.md:3:"), std::string::npos) << run.out;

  scratch.write("notes.md", "```sh\nmake\n\n```rules\nconst B = 1\n");
  EXPECT_EQ(run_ruleproof({"check", scratch.path()}).status, 2);
}

}  // namespace
}  // namespace ruleproof
