// Runs the fenced blocks of README.md and docs/*.md. Each page runs from top to bottom in a scratch folder of its own,
// in which corpus/, tests/, docs/, ci/ and build/ lead to the real ones.
//
// - A `rules` block must be a whole book that loads, unless it says `rules fragment`.
// - A block of any language that says `file=NAME` is written to that file, and one that says `append=NAME` is added to
//   it. For a `rules` block it is then the file that must load. A fence of four backticks can hold a Markdown book.
// - In a `console` block, a line that starts with `$ ` is run by bash, with the built program on the PATH; it goes on
//   in the next line after a backslash. The lines below it must appear in its output (both streams) in order. White
//   space does not count, and `…` skips anything. `$ echo $?` gives the status of the command before.
//   A status of 2 fails the test unless a line with `error:` is expected, and so does any status above 3.
// - Other blocks, such as `sh`, are not run.
#include <gtest/gtest.h>

#include <sstream>

#include "model/flow/model.h"
#include "model/load/load.h"
#include "reports/terminal/terminal.h"
#include "tests/support/contains.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

struct PageBlock {
  int line = 0;
  // The words after the opening fence, with a space on each side.
  std::string words;
  std::string text;

  std::string value_of(const std::string& key) const {
    const std::size_t at = words.find(" " + key + "=");
    if (at == std::string::npos) return "";
    const std::size_t start = at + key.size() + 2;
    return words.substr(start, words.find(' ', start) - start);
  }
};

std::vector<PageBlock> blocks_of(const std::string& page) {
  std::vector<PageBlock> blocks;
  std::istringstream lines(page);
  std::string fence;
  std::size_t indent = 0;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
    const std::string bare = line.substr(start);
    if (fence.empty() && (bare.starts_with("```") || bare.starts_with("~~~"))) {
      fence = bare.substr(0, bare.find_first_not_of(bare.front()));
      indent = start;
      blocks.push_back({number, " " + bare.substr(fence.size()) + " "});
    } else if (!fence.empty() && bare == fence) {
      fence.clear();
    } else if (!fence.empty()) {
      blocks.back().text += line.substr(std::min(indent, start)) + '\n';
    }
  }
  if (!fence.empty())
    throw std::runtime_error("the block at line " + std::to_string(blocks.back().line) + " is never closed");
  return blocks;
}

std::string folded(const std::string& text) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

struct Session {
  std::string command;
  std::vector<std::string> expected;
};

std::vector<Session> sessions_of(const std::string& text) {
  std::vector<Session> sessions;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      sessions.push_back({line.substr(2)});
    } else if (sessions.empty()) {
      throw std::runtime_error("a console block must start with `$ `, not: " + line);
    } else if (sessions.back().command.ends_with('\\')) {
      sessions.back().command += '\n' + line;
    } else {
      const std::string_view skip = "…";
      for (std::size_t at = line.find(skip); at != std::string::npos; at = line.find(skip))
        line.replace(at, skip.size(), "\n");
      std::istringstream parts(line);
      for (std::string part; std::getline(parts, part);) sessions.back().expected.push_back(folded(part));
    }
  }
  return sessions;
}

// Each of these gives what is wrong, or nothing.
std::string console_problems(const std::string& text, const Scratch& scratch) {
  std::string problems;
  int status = 0;
  for (const Session& session : sessions_of(text)) {
    const ProgramRun run =
        run_shell("cd '" + scratch.path() + "'; exec 2>&1; (exit " + std::to_string(status) + ")\n" + session.command);
    status = run.status;
    const bool may_refuse = std::any_of(session.expected.begin(), session.expected.end(), [](const std::string& part) {
      return part.find("error:") != std::string::npos;
    });
    const testing::AssertionResult shown = contains_in_order(folded(run.out), session.expected);
    if (status < 0 || status > 3 || (status == 2 && !may_refuse)) {
      problems += "`" + session.command + "` gave status " + std::to_string(status) + ":\n" + run.out;
    } else if (!shown) {
      problems += "`" + session.command + "`: " + shown.message() + '\n';
    }
  }
  return problems;
}

std::string block_problems(const PageBlock& block, const Scratch& scratch) {
  if (block.words.starts_with(" console ")) return console_problems(block.text, scratch);
  std::string path = block.value_of("append");
  if (!path.empty()) {
    path = scratch.write(path, scratch.read(path) + block.text);
  } else if (!block.value_of("file").empty()) {
    path = scratch.write(block.value_of("file"), block.text);
  }
  if (!block.words.starts_with(" rules ") || block.words.find(" fragment ") != std::string::npos) return "";
  try {
    load_model(path.empty() ? scratch.write(".block.rules", block.text) : path);
  } catch (const InputError& error) {
    return render_diagnostic(error.diagnostics().front(), {});
  }
  return "";
}

std::string page_problems(const std::string& page) {
  const Scratch scratch;
  for (const char* folder : {"corpus", "tests", "docs", "ci"}) {
    std::filesystem::create_directory_symlink(std::filesystem::absolute(folder), scratch.path(folder));
  }
  std::filesystem::create_directory_symlink(program_folder(), scratch.path("build"));
  std::string problems;
  for (const PageBlock& block : blocks_of(page)) {
    const std::string problem = block_problems(block, scratch);
    if (!problem.empty()) problems += "The block at line " + std::to_string(block.line) + ": " + problem + '\n';
  }
  return problems;
}

class ManualPage : public testing::TestWithParam<std::string> {};

TEST_P(ManualPage, SaysWhatTheProgramDoes) {
  const std::string problems = page_problems(file_text(GetParam()));
  EXPECT_TRUE(problems.empty()) << problems;
}

INSTANTIATE_TEST_SUITE_P(Pages, ManualPage, testing::ValuesIn(files_in({".", "docs"}, {".md"})), file_case_name);

TEST(ManualRunner, CatchesAPageThatIsWrong) {
  const std::string start = "```text file=a\none two\n```\n```text append=a\nthree\n```\n```console\n";
  EXPECT_EQ(page_problems(start + "$ cat a; false\none … three\n$ echo $?\n1\n```\n```rules fragment\nnonsense\n```\n"),
            "");
  EXPECT_NE(page_problems(start + "$ cat a\nthree\none\n```\n"), "");
  EXPECT_NE(page_problems(start + "$ ruleproof check missing.md\n```\n"), "");
  EXPECT_NE(page_problems("```rules\nnonsense\n```\n"), "");
}

}  // namespace
}  // namespace ruleproof
