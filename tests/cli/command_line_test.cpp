// The program as a user meets it: arguments, exit statuses, folders, report files and Ctrl-C.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "cli/usage.h"
#include "platform/output_file.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

class CommandLine : public testing::Test {
 protected:
  const std::string holed =
      "const TOP = 3\nvar depth: 0..TOP = any\nvar across: bool = false\nruling ford: bool\n"
      "rule shallow: ford = true when depth < 3\nplay crossing { across = ford }\n";
  const std::string sound = holed + "rule deep: ford = false when depth >= 3\n";
  Scratch scratch;
  WorkingFolder inside{scratch.path()};

  void SetUp() override {
    scratch.write("holed.rules", holed);
    scratch.write("sound.rules", sound);
  }

  static testing::AssertionResult refuses(const std::vector<std::string>& arguments,
                                          const std::vector<std::string>& parts) {
    const ProgramRun run = run_ruleproof(arguments);
    if (run.status != 2 || !run.out.empty())
      return testing::AssertionFailure() << "status " << run.status << ": " << run.out;
    return contains_in_order(run.err, parts);
  }
};

TEST_F(CommandLine, ReadsFlagsInEveryPlaceAndForm) {
  const Options options =
      parse_options(command_named("check"), {"-D", "N=-1", "a.md", "-DM=2", "--engine=smt,fuzz", "--json", "-",
                                             "--strict", "b.md", "--seed", "1", "--seed", "7", "--", "--c.md"});
  EXPECT_EQ(options.inputs, (std::vector<std::string>{"a.md", "b.md", "--c.md"}));
  EXPECT_EQ(options.load.defines, (std::map<std::string, std::string>{{"M", "2"}, {"N", "-1"}}));
  EXPECT_TRUE(options.check.smt && options.check.fuzz && !options.check.explore && options.strict);
  EXPECT_EQ(options.reports.at(Format::json), "-");
  EXPECT_EQ(options.seed, 7U);
}

TEST_F(CommandLine, TakesValuesAsTheyAreTyped) {
  const Options options =
      parse_options(command_named("check"), {"--play", "a", "[old]", "--play", "[b,c]", "--seed", "010", "--engine",
                                             "fuzz", "--engine", "smt", "--time", "1.5"});
  EXPECT_EQ(options.inputs, std::vector<std::string>{"[old]"});
  EXPECT_EQ(options.check.selection.plays, (std::vector<std::string>{"a", "[b,c]"}));
  EXPECT_EQ(options.seed, 10U);
  EXPECT_EQ(options.seconds, 1.5);
  EXPECT_TRUE(options.check.smt && !options.check.fuzz);
}

TEST_F(CommandLine, RefusesBadUsageWithAHint) {
  EXPECT_TRUE(refuses({}, {"Usage"}));
  EXPECT_TRUE(refuses({"chek"}, {"`check`"}));
  EXPECT_TRUE(refuses({"sound.rules"}, {"ruleproof check sound.rules"}));
  EXPECT_TRUE(refuses({"check"}, {"too few"}));
  EXPECT_TRUE(refuses({"check", "sound.rules", "--efort", "deep"}, {"`--effort`"}));
  EXPECT_TRUE(refuses({"check", "sound.rules", "--effort", "hard"}, {"quick, normal or deep"}));
  EXPECT_TRUE(refuses({"check", "sound.rules", "--json"}, {"--json needs a value"}));
  EXPECT_TRUE(refuses({"check", "sound.rules", "--json", "-", "--html", "-"}, {"only one report"}));
  EXPECT_TRUE(refuses({"check", "missing.rules"}, {"missing.rules: "}));
  for (const char* flag :
       {"--jobs=0", "--seed=-1", "--effort=1", "--effort=quick,deep", "--runs=-1", "--runs=1x", "--time=nan",
        "--time=0", "--memory=99999999999999999999", "--engine=smt,", "-DTOP", "--fail-on=all", "--json=--strict"}) {
    EXPECT_TRUE(refuses({"check", "sound.rules", flag}, {" needs "})) << flag;
  }
}

TEST_F(CommandLine, HelpsWithEveryCommand) {
  EXPECT_TRUE(run_ruleproof({"--version"}).out.starts_with("ruleproof "));
  for (const Command& command : all_commands()) {
    const std::string name(command.name);
    EXPECT_TRUE(contains_in_order(run_ruleproof({"--help"}).out, {"  " + name, "Examples:", "ruleproof " + name}));
    EXPECT_TRUE(contains_in_order(run_ruleproof({name, "--help"}).out,
                                  {flags_of(command).empty() ? "" : "Options:", "Examples:", "ruleproof " + name}));
  }
}

TEST(CommandsPage, NamesEveryFlag) {
  const std::string page = file_text("docs/commands.md");
  for (const Flag& flag : all_flags()) EXPECT_NE(page.find("`" + flag.name()), std::string::npos) << flag.name();
}

TEST_F(CommandLine, GivesEachExitStatus) {
  scratch.write("idle.rules", sound + "rule abyss: ford = false when depth > 3\n");
  EXPECT_EQ(run_ruleproof({"check", "sound.rules", "--strict"}).status, 0);
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "--strict"}).status, 1);
  EXPECT_EQ(run_ruleproof({"check", "idle.rules"}).status, 0);
  EXPECT_EQ(run_ruleproof({"check", "idle.rules", "--fail-on", "warning"}).status, 1);
  EXPECT_EQ(run_ruleproof({"check", "sound.rules", "--engine", "fuzz", "--runs", "50"}).status, 0);
  EXPECT_EQ(run_ruleproof({"check", "sound.rules", "--engine", "fuzz", "--runs", "50", "--strict"}).status, 3);
}

TEST_F(CommandLine, ReportsTheMistakesOfEveryBookOnce) {
  scratch.write("shared.rules", "var a: 0..3 = 0\nplay p { a = fuu }\n");
  scratch.write("one.rules", "include \"shared.rules\"\n");
  scratch.write("two.rules", "include \"shared.rules\"\ndef d: bool = baz\n");
  const ProgramRun run = run_ruleproof({"check", "one.rules", "two.rules"});
  EXPECT_EQ(run.status, 2);
  EXPECT_TRUE(contains_in_order(run.err, {"shared.rules:2:14: ", "play p { a = fuu }", "^~~", "two.rules:2:15: "}));
  EXPECT_EQ(occurrences(run.err, "shared.rules:2:14"), 1U);
}

TEST_F(CommandLine, TakesAFolderForItsOutermostBooks) {
  scratch.write("game/README.md", "No rules here.\n");
  scratch.write("game/.old/draft.rules", "nonsense");
  scratch.write("game/parts/core.rules", sound);
  scratch.write("game/book.md", "```rules\ninclude \"parts/core.rules\"\n```\n");
  scratch.write("game/ring1.rules", "include \"ring2.rules\"\n");
  scratch.write("game/ring2.rules", "include \"ring1.rules\"\n");
  EXPECT_EQ(run_ruleproof({"check", "--list", "game", "./game/book.md"}).out,
            "game/book.md\tgame/parts/core.rules\ngame/ring1.rules\tgame/ring2.rules\n");
  scratch.write("open/book.md", "```rules\nvar a: bool = false\n");
  EXPECT_TRUE(refuses({"check", "open"}, {"open/book.md:1:1"}));
  scratch.write("empty/README.md", "No rules here.\n");
  EXPECT_TRUE(refuses({"check", "empty"}, {"holds no"}));
}

TEST_F(CommandLine, AppliesANameToTheBooksThatHaveIt) {
  scratch.write("other.rules", "var a: bool = false\nplay flip { a = true }\n");
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "other.rules"}).status, 1);
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "other.rules", "-D", "TOP=2"}).status, 0);
  EXPECT_TRUE(refuses({"check", "holed.rules", "other.rules", "-D", "TOPP=2"}, {"`TOPP`", "`TOP`"}));
  EXPECT_TRUE(refuses({"check", "other.rules", "-D", "TOP=2"}, {"TOP"}));
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", "holed.rules", "other.rules", "--play", "flip"}).out,
                                {"holed.rules: not checked", "No defects"}));
}

TEST_F(CommandLine, WritesEveryReportAtOnce) {
  const ProgramRun run = run_ruleproof({"check", "holed.rules", "--json", "-", "--html", "r.html", "--sarif", "r.sarif",
                                        "--junit", "r.xml", "--markdown", "r.md", "--annotations", "r.txt"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(nlohmann::json::parse(run.out)["findings"][0]["id"], "gap:ford");
  for (const char* file : {"r.html", "r.sarif", "r.xml", "r.md", "r.txt"})
    EXPECT_GT(occurrences(scratch.read(file), "ford"), 0U) << file;
  EXPECT_EQ(run_ruleproof({"check", "--list", "."}).out, "holed.rules\nsound.rules\n");
}

TEST_F(CommandLine, NeverOverwritesAnInputOrABook) {
  scratch.write("outer.rules", "include \"holed.rules\"\n");
  std::filesystem::create_symlink("holed.rules", "alias.json");
  std::filesystem::create_hard_link("holed.rules", "twin.json");
  for (const char* report : {"outer.rules", "./holed.rules", "alias.json", "twin.json", "sound.rules"}) {
    EXPECT_TRUE(refuses({"check", "outer.rules", "--json", report}, {"overwrit"})) << report;
  }
  EXPECT_TRUE(refuses({"check", "outer.rules", "--json", "r", "--html", "./r"}, {"two reports"}));
  EXPECT_TRUE(refuses({"check", "outer.rules", "--json", "nowhere/r.json"}, {"folder does not exist"}));
  EXPECT_THROW(create_file("sound.rules", ""), InputError);
  EXPECT_EQ(scratch.read("holed.rules"), holed);
  EXPECT_EQ(scratch.read("sound.rules"), sound);
}

TEST_F(CommandLine, KeepsTheOldReportWhenAWriteFails) {
  scratch.write("out/r.html", "old");
  const ProgramRun run =
      run_shell("(ulimit -f 1; ruleproof check holed.rules --force --html out/r.html >/dev/null); echo $?; ls -A out");
  EXPECT_EQ(run.out, "2\nr.html\n");
  EXPECT_TRUE(contains_in_order(run.err, {"out/r.html", "cannot write"}));
  EXPECT_EQ(scratch.read("out/r.html"), "old");
}

TEST_F(CommandLine, LetsABaselinePassOldFindingsOnly) {
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "--json", "old.json"}).status, 1);
  EXPECT_EQ(run_ruleproof({"check", "holed.rules", "--baseline", "old.json"}).status, 0);
  EXPECT_TRUE(refuses({"check", "holed.rules", "--baseline", "old.json", "--json", "old.json"}, {"is an input"}));
  scratch.write("copy.rules", holed);
  EXPECT_EQ(run_ruleproof({"check", "copy.rules", "--baseline", "old.json"}).status, 1);
  scratch.write("holed.rules", sound);
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", "holed.rules", "--baseline", "old.json"}).out,
                                {"Gone from", "gap:ford"}));
}

TEST_F(CommandLine, GivesAPartialResultAtTheTimeLimit) {
  const ProgramRun run =
      run_ruleproof({"check", "sound.rules", "--engine", "fuzz", "--runs", "1000000000000", "--time", "0.1"});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(contains_in_order(run.out, {"time limit"}));
}

TEST(ProgressLine, SaysWhatIsGoingOnAndHowFar) {
  Control control;
  control.activity = "exploring";
  control.states = 1'200'000;
  EXPECT_EQ(progress_line(control, std::chrono::seconds(3)), "3 s: exploring, 1,200,000 states (Ctrl-C stops early)");
}

}  // namespace
}  // namespace ruleproof
