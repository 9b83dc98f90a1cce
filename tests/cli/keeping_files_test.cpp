// No command may lose a document, a baseline or a result, however it is called or ended.
#include <gtest/gtest.h>

#include "cli/flags.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

class KeepingFiles : public testing::Test {
 protected:
  KeepingFiles() {
    scratch.write("holed.rules",
                  "var depth: 0..2 = any  var wet: bool = false  outcome soaked: wet  setup brook { depth = 0 }\n"
                  "ruling ford: bool  rule shallow: ford = true when depth == 0\nplay cross { wet = ford }\n");
    scratch.write("sound.rules", "var n: 0..6 = 0  outcome face: n  play p { roll d = d6  n = d }\n");
    scratch.write("rules.txt", "1.1 A rule. See rule 1.9.\n\n1.2 Another.\n\n1.3 A third.\n");
  }

  // A quick call of each command with each report flag that it has, less the report's path.
  static std::vector<std::vector<std::string>> reporting_calls() {
    const std::vector<std::vector<std::string>> commands{{"check", "holed.rules"},
                                                         {"odds", "sound.rules"},
                                                         {"diff", "sound.rules", "holed.rules"},
                                                         {"lint", "rules.txt"},
                                                         {"mutate", "sound.rules", "--sample", "1"}};
    std::vector<std::vector<std::string>> calls;
    for (const auto& command : commands) {
      for (const Flag& flag : all_flags()) {
        if (std::holds_alternative<Format>(flag.target) && flag.belongs_to(command[0]))
          calls.emplace_back(command).push_back(flag.name());
      }
    }
    return calls;
  }

  // Sends the signal once the program has a handler for it and `ready` holds.
  static ProgramRun signalled(const std::string& signal, const std::string& command,
                              const std::string& ready = "true") {
    return run_shell("set -m\n" + command + R"( & pid=$!
      until [[ $(<"/proc/$pid/comm") == ruleproof ]] && ((0x$(sed -n 's/^SigCgt:\t//p' "/proc/$pid/status") & 0x4000)) &&
        )" + ready + R"(; do
        kill -0 $pid || exit 9
        sleep 0.01
      done
      kill -)" + signal +
                     " $pid; wait $pid");
  }

  const std::filesystem::path released = std::filesystem::absolute("tests/cli/released");
  const std::string for_ever = " --engine fuzz --runs 1000000000000 --time 100";
  const Scratch scratch;
  const WorkingFolder here{scratch.path()};
};

TEST_F(KeepingFiles, EveryReportSparesADocumentUnlessForcedAndReplacesItsOwn) {
  for (std::vector<std::string> call : reporting_calls()) {
    SCOPED_TRACE(call.front() + " " + call.back());
    call.push_back(scratch.write("mine", "My own words.\n"));
    const ProgramRun refused = run_ruleproof(call);
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_TRUE(contains_in_order(refused.err, {"mine", "did not write", "--force"}));
    EXPECT_EQ(scratch.read("mine"), "My own words.\n");
    call.emplace_back("--force");
    EXPECT_LE(run_ruleproof(call).status, 1);
    EXPECT_NE(scratch.read("mine"), "My own words.\n");
    call.pop_back();
    EXPECT_LE(run_ruleproof(call).status, 1);
  }
}

TEST_F(KeepingFiles, SparesDocumentsThatLookLikeReports) {
  for (const std::string& text : std::vector<std::string>{
           "<!DOCTYPE html>\n<html><head><title>Ruleproof</title></head><body><p>1.1 A rule.",
           std::string("PK\3\4\0\0", 6), "## Ruleproof: my notes\n\n**Mend the ford.**\n",
           R"({"format": 1, "units": []})", "{}", "<?xml version=\"1.0\"?>\n<testsuites name=\"others\"/>",
           std::string(5000, '\n') + "Late words."}) {
    EXPECT_EQ(run_ruleproof({"lint", "--html", scratch.write("a.html", text), "rules.txt"}).status, 2) << text;
    EXPECT_EQ(scratch.read("a.html"), text);
  }
}

TEST_F(KeepingFiles, ReplacesBlankFilesAndTheReportsOfTheFirstRelease) {
  std::vector<std::string> texts{"", " \r\n"};
  for (const auto& entry : std::filesystem::directory_iterator(released)) {
    texts.push_back(file_text(entry));
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char byte : texts.back()) from_windows += byte == '\n' ? "\r\n" : std::string(1, byte);
    texts.push_back(from_windows);
  }
  ASSERT_GT(texts.size(), 2U);
  for (const std::string& text : texts) {
    EXPECT_EQ(run_ruleproof({"lint", "rules.txt", "--json", scratch.write("old", text)}).status, 1)
        << text.substr(0, 99);
    EXPECT_TRUE(contains_in_order(scratch.read("old"), {"dangling-reference"}));
  }
}

TEST_F(KeepingFiles, TheGateSparesADocumentInItsFolderAndReplacesItsOwn) {
  scratch.write("summary.md", "My own words.\n");
  const ProgramRun run = run_shell(R"(gate() { ruleproof gate "$@" >/dev/null; echo -n "$? "; }
      git init -q; git add sound.rules; git commit -qm Add
      gate --reports .
      gate sound.rules --reports .out; gate sound.rules --reports .out; gate --reports .out; gate --reports .out)");
  EXPECT_EQ(run.out, "2 0 0 1 1 ") << run.err;
  EXPECT_EQ(scratch.read("summary.md"), "My own words.\n");
}

TEST_F(KeepingFiles, ForceNeverReplacesAnInput) {
  const std::string book = scratch.read("holed.rules");
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "--html", "./holed.rules", "--force"}).status, 2);
  EXPECT_EQ(run_ruleproof({"init", "rules.txt", "-o", "rules.txt", "--force"}).status, 2);
  EXPECT_EQ(scratch.read("holed.rules"), book);
  EXPECT_EQ(run_ruleproof({"init", "-o", "holed.rules", "--force"}).status, 0);
  EXPECT_NE(scratch.read("holed.rules"), book);
}

TEST_F(KeepingFiles, WritesToDevicesAndPipes) {
  const ProgramRun run = run_shell(
      "echo before; ruleproof check sound.rules --html /dev/null --markdown /dev/stdout --json >(grep command >&2)");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains_in_order(run.out, {"before", "## Ruleproof"}));
}

TEST_F(KeepingFiles, RefusesABookThatDeclaresNothing) {
  scratch.write("void.rules", "");
  for (const std::string& book :
       {scratch.path("void.rules"), scratch.write("blank.rules", "\xEF\xBB\xBF \r\n// play p { }\n;\n"),
        scratch.write("includes.rules", "include \"void.rules\"\n"),
        scratch.write("book.md", "Prose.\n\n```rules\n// To do.\n```\n")}) {
    for (const char* command : {"check", "odds", "mutate", "play"}) {
      const ProgramRun run = run_ruleproof({command, book});
      EXPECT_EQ(run.status, 2) << command << " " << book;
      EXPECT_TRUE(contains_in_order(run.err, {"nothing to check"}));
    }
  }
  EXPECT_EQ(
      run_ruleproof({"check", scratch.write("part.rules", "include \"void.rules\" include \"sound.rules\"")}).status,
      0);
}

TEST_F(KeepingFiles, ARunThatIsCutOffReplacesNoBaseline) {
  ASSERT_EQ(run_ruleproof({"check", "holed.rules", "--save-baseline", "known.json"}).status, 1);
  const std::string whole = scratch.read("known.json");
  for (const char* flag : {"--save-baseline", "--json"}) {
    const ProgramRun timed =
        run_ruleproof({"check", "sound.rules", "--time", "0.000001", flag, "known.json", "--force"});
    EXPECT_EQ(timed.status, 2);
    EXPECT_TRUE(contains_in_order(timed.err, {"known.json", "left as it was", "time limit"}));
  }
  EXPECT_EQ(signalled("INT", "ruleproof check sound.rules --save-baseline known.json" + for_ever).status, 130);
  EXPECT_EQ(scratch.read("known.json"), whole);
}

TEST_F(KeepingFiles, EveryCommandEndsAsInterrupted) {
  scratch.write("other.rules", scratch.read("sound.rules") + "const N = 1\n");
  for (const std::string& command :
       {"check sound.rules" + for_ever, "diff sound.rules other.rules" + for_ever, "mutate sound.rules" + for_ever,
        std::string("odds sound.rules --sample 1000000000000 --time 100")}) {
    const ProgramRun run = signalled("INT", "ruleproof " + command);
    EXPECT_EQ(run.status, 130) << command;
    EXPECT_TRUE(contains_in_order(run.out + run.err, {"interrupted"})) << command;
    EXPECT_EQ(run.out.find("defects found"), std::string::npos) << command;
  }
  EXPECT_EQ(signalled("INT", "mkfifo keys; ruleproof play sound.rules <>keys").status, 130);
}

TEST_F(KeepingFiles, NoSignalLeavesAChild) {
  scratch.write("rules.pdf", "%PDF-1.4\n");
  std::filesystem::permissions(scratch.write("tools/pdftotext", "#!/bin/sh\necho $$ >child\nexec sleep 100\n"),
                               std::filesystem::perms::owner_all);
  for (const auto& [signal, status] : {std::pair("INT", 130), std::pair("TERM", 143), std::pair("HUP", 129)}) {
    std::filesystem::remove("child");
    const ProgramRun run =
        signalled(signal, "PATH=$PWD/tools:$PATH ruleproof lint rules.txt rules.pdf", "[[ -s child ]]");
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_FALSE(std::filesystem::exists("/proc/" + std::to_string(std::stoi(scratch.read("child")))));
    if (status == 130) {
      EXPECT_TRUE(contains_in_order(run.out, {"1.9", "rules.pdf was not checked"}));
    }
  }
}

}  // namespace
}  // namespace ruleproof
