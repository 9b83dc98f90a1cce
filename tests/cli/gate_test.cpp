// ci/gate, and the hook and the Action that are built on it, on a scratch git repository.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

// The base holds one old gap, in a file that the book includes.
class Gate : public testing::Test {
 protected:
  const std::string ci = std::filesystem::absolute("ci");
  Scratch scratch;

  void SetUp() override {
    scratch.write("repo/my game/river.md", R"(# The river

1.1 Low water can be forded, and high water cannot.

```rules
include "weather.rules"
var depth: 0..3 = any
var across: bool = false
ruling ford: bool
rule shallow: ford = true when depth < 2
rule deep: ford = false when depth >= 2
play crossing { across = ford }
```
)");
    scratch.write("repo/my game/weather.rules", R"(var wind: 0..3 = any
ruling sail: bool
rule calm: sail = true when wind < 3
ruling row: bool
rule oars: row = true when wind <= 3
)");
    ASSERT_EQ(shell("mkdir ../bin && ln -s '" + ci +
                    "/gate' ../bin/ruleproof-gate && git init -qb main && git add . && "
                    "git commit -qm base && git checkout -qb change")
                  .status,
              0);
  }

  ProgramRun shell(const std::string& command) const {
    return run_shell("cd '" + scratch.path("repo") + "' || exit 9; PATH=$PWD/../bin:$PATH\n" + command);
  }

  ProgramRun gate_after(const std::string& edit) const {
    return shell(edit +
                 " && git add -A && git commit -qm edit || exit 9\nruleproof-gate --base main --reports ../reports");
  }

  static constexpr const char* open_gap = "sed -i 's/depth >= 2/depth > 2/' 'my game/river.md'";
};

TEST_F(Gate, PassesAHarmlessEditDespiteAnOldFinding) {
  const ProgramRun run =
      gate_after("sed -i 's/can be forded/may be waded/; s/rule deep/rule high/' 'my game/river.md'");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains_in_order(run.out, {"== my game/river.md", "No new defects", "The change passes."}));
}

TEST_F(Gate, ChecksNothingIfNoBookChanged) {
  const ProgramRun run = gate_after("echo Hello >README.md");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out, "No rule book has changed.\n");
}

TEST_F(Gate, FailsANewGapWithANoteOnTheEditedLine) {
  const ProgramRun run = gate_after(open_gap);
  EXPECT_EQ(run.status, 1) << run.err;
  const auto result = nlohmann::json::parse(scratch.read("reports/1-my_game_river_md.sarif"))["runs"][0]["results"][0];
  EXPECT_EQ(result["properties"]["id"], "gap:ford");
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "my%20game/river.md");
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["region"]["startLine"], 11);
  EXPECT_TRUE(contains_in_order(result["message"]["text"], {"example", "depth = 2"}));
  EXPECT_TRUE(contains_in_order(scratch.read("reports/summary.md"), {"1 new error", "gap:ford"}));
}

TEST_F(Gate, PassesAndNamesAMendedGap) {
  const ProgramRun run = gate_after("echo 'rule storm: sail = false otherwise' >>'my game/weather.rules'");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(contains_in_order(run.out, {"Fixed: gap:sail"}));
}

TEST_F(Gate, FailsAGapInAnIncludedFile) {
  const ProgramRun run = gate_after("sed -i 's/wind <= 3/wind <= 2/' 'my game/weather.rules'");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_TRUE(contains_in_order(run.out, {"== my game/river.md", "my game/weather.rules:5:", "[gap:row]"}));
}

TEST_F(Gate, CountsEveryFindingOfANewBook) {
  EXPECT_EQ(gate_after("echo 'var lit: bool = false play p { lit = true }' >lamp.rules").status, 0);
  const ProgramRun run = gate_after("cp 'my game/weather.rules' copy.rules");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_TRUE(contains_in_order(run.out, {"== copy.rules", "new book", "[gap:sail]"}));
}

TEST_F(Gate, FollowsARenamedBook) {
  const ProgramRun run = gate_after("git mv 'my game' game");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Gate, DoesNotBlameAChangeForWhatTheBaseHasSinceMended) {
  ASSERT_EQ(shell("git checkout -q main && echo 'rule storm: sail = false otherwise' >>'my game/weather.rules' && "
                  "git commit -qam mend && git checkout -q change")
                .status,
            0);
  EXPECT_EQ(gate_after("echo 'More prose.' >>'my game/river.md'").status, 0);
}

TEST_F(Gate, RefusesABrokenBookAndPassesItsRepair) {
  const ProgramRun broken = gate_after("echo 'rule storm: sail = fals otherwise' >>'my game/weather.rules'");
  EXPECT_EQ(broken.status, 2);
  EXPECT_EQ(occurrences(broken.err, "weather.rules:6:"), 1U) << broken.err;
  EXPECT_EQ(shell("sed -i 's/fals /false /' 'my game/weather.rules'; ruleproof-gate").status, 0);
  EXPECT_TRUE(contains_in_order(shell("ruleproof-gate --base nowhere").err, {"no revision nowhere"}));
}

TEST_F(Gate, AsAHookJudgesWhatIsStaged) {
  ASSERT_EQ(shell("mkdir -p .git/hooks && cp '" + ci +
                  "/pre-commit' .git/hooks/ && echo 'More prose.' >>'my game/river.md' && git add . && " + open_gap)
                .status,
            0);
  EXPECT_EQ(shell("git commit -qm prose").status, 0);
  const ProgramRun run = shell("git commit -qam gap");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(contains_in_order(run.err, {"my game/river.md:11:", "[gap:ford]"}));
}

TEST_F(Gate, AsAnActionAnnotatesAndSummarises) {
  const ProgramRun run = shell(std::string(open_gap) +
                               "\nBOOKS='my game' BASE=main OPTIONS='--effort quick' RUNNER_TEMP=$PWD/.. "
                               "GITHUB_OUTPUT=../output GITHUB_STEP_SUMMARY=../summary '" +
                               ci + "/github/run-gate'");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_TRUE(
      contains_in_order(run.out, {"::stop-commands::", "[gap:ford]", "\n::error file=my game/river.md,line=11,"}));
  EXPECT_TRUE(contains_in_order(scratch.read("summary"), {"gap:ford"}));
  EXPECT_TRUE(contains_in_order(scratch.read("output"), {"reports=", "sarif="}));
}

}  // namespace
}  // namespace ruleproof
