// `ruleproof gate`, and the script, the hook and the Action that call it, on a scratch git repository.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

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

  testing::AssertionResult gives(int status, const std::string& command,
                                 const std::vector<std::string>& parts = {}) const {
    const ProgramRun run = shell("set -e\n" + command);
    if (run.status != status)
      return testing::AssertionFailure() << "status " << run.status << ": " << run.out << run.err;
    return contains_in_order(run.out + run.err, parts);
  }

  nlohmann::json report(const std::string& name) const {
    return nlohmann::json::parse(scratch.read("reports/" + name));
  }

  // The Action's main step, with these variables besides those that it always has.
  std::string action(const std::string& variables) const {
    return "\nBOOKS=. OPTIONS= RUNNER_TEMP=$PWD/.. GITHUB_OUTPUT=../output GITHUB_STEP_SUMMARY=../summary "
           "DEFAULT_BRANCH=main " +
           variables + " '" + ci + "/github/run-gate'";
  }

  const std::string reword = "echo 'More prose.' >>'my game/river.md'\n";
  const std::string widen_hole = "sed -i 's/wind < 3/wind < 2/' 'my game/weather.rules'\n";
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
  EXPECT_TRUE(contains_in_order(shell("ruleproof-gate --base nowhere").err, {"no revision `nowhere`"}));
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

TEST_F(Gate, FailsAWiderHoleEvenIfABaselineHasItsId) {
  EXPECT_TRUE(gives(0, "ruleproof check . --save-baseline ../known.json || true\n" + widen_hole));
  scratch.write("ids.json", R"({"format": 1, "findings": [{"id": "gap:sail"}]})");
  for (const std::string options : {"", "--staged", "--staged --baseline ../known.json", "--baseline ../ids.json"})
    EXPECT_TRUE(gives(1, "git add .\nruleproof gate " + options, {"weather.rules:3:", "[gap:sail]", "wind is 2"}))
        << options;
  EXPECT_TRUE(gives(0, "ruleproof check . --save-baseline ../known.json || ruleproof gate --baseline ../known.json"));
}

TEST_F(Gate, SeesAStagedBookOfEveryEnding) {
  for (const std::string name : {"a.mdown", "a.mkd", "a.MD"}) {
    scratch.write("repo/" + name, "```rules\nruling lost: bool\n```\n");
    EXPECT_TRUE(gives(1, "git add " + name + "\nruleproof-gate --staged", {"== " + name, "[gap:lost]"}));
    EXPECT_TRUE(gives(0, "git rm -qf " + name));
  }
}

TEST_F(Gate, TellsOfABookThatIsGoneOrHasLostItsBlocks) {
  EXPECT_TRUE(gives(0, "echo 'Only prose.' >'my game/river.md'\nruleproof gate",
                    {"lost all its", "dropped-book:my game/river.md"}));
  EXPECT_TRUE(
      gives(0, "git rm -qrf 'my game'\nruleproof gate 'my game' --staged --reports ../reports", {"was deleted"}));
  EXPECT_TRUE(contains_in_order(scratch.read("reports/summary.md"), {"was deleted", "The change passes."}));
  EXPECT_TRUE(gives(1, "ruleproof-gate --guard-promises", {"was deleted", "fails --guard-promises"}));
  EXPECT_TRUE(gives(1, action("BASE=main GUARD_PROMISES=true"), {"was deleted"}));
}

TEST_F(Gate, TellsOfAChangeThatChecksLessAndFailsItOnRequest) {
  ASSERT_TRUE(
      gives(0,
            "echo 'var oil: 0..3 = any\nplay burn { oil = min(oil, 1) }\nalways low after dusk: oil <= 2\n"
            "step dusk { oil = min(oil, 2) }\nplay night { do dusk }' >lamp.rules\ngit add .\ngit commit -qm lamp"));
  const std::pair<std::string, std::string> edits[] = {{"/^always/d", "dropped-promise"},
                                                       {"s/oil <= 2/oil <= 3/", "weakened-promise"},
                                                       {"$a assume oil != 1", "narrowed-setups"}};
  for (const auto& [edit, kind] : edits) {
    EXPECT_TRUE(gives(0, "git checkout -q .\nsed -i '" + edit + "' lamp.rules\nruleproof-gate --reports ../reports",
                      {"[" + kind}));
    EXPECT_GT(occurrences(scratch.read("reports/summary.md"), kind), 0U);
    EXPECT_TRUE(gives(1, "ruleproof-gate --guard-promises", {"[" + kind, "fails --guard-promises"}));
    EXPECT_TRUE(gives(1, "ruleproof diff lamp.rules --since HEAD --guard-promises"));
  }
}

TEST_F(Gate, TakesNoMovedBookForOneThatIsGone) {
  EXPECT_TRUE(gives(0, "mv 'my game' game\nruleproof gate --guard-promises"));
  EXPECT_TRUE(gives(0, "echo 'More.' >>game/river.md\ngit add -A\nruleproof gate --guard-promises --staged"));
}

TEST_F(Gate, PassesARepositoryWithNoBookOrNoCommit) {
  EXPECT_TRUE(gives(0, "git init -q ../bare\ncd ../bare\nruleproof-gate --staged\necho Hi >a.md\nruleproof-gate",
                    {"No rule book"}));
  EXPECT_TRUE(gives(1, "cd ../bare\necho 'ruling lost: bool' >a.rules\nruleproof-gate", {"[gap:lost]"}));
  EXPECT_TRUE(gives(2, "ruleproof-gate 'my gaem'", {"my gaem", "no such"}));
}

TEST_F(Gate, BlamesAMergeOnlyForWhatNeitherBranchHad) {
  EXPECT_TRUE(gives(0, reword + "git commit -qam prose\ngit checkout -q main\n" + open_gap +
                           "\ngit commit -qam gap\ngit checkout -q change\ngit merge -q --no-commit main\n"
                           "ruleproof-gate --staged\nruleproof-gate --base main"));
  EXPECT_TRUE(gives(1, widen_hole + "git add .\nruleproof-gate --staged", {"[gap:sail]", "1 new error"}));
}

TEST_F(Gate, PassesOverWhatIsNoBookOrIsIgnored) {
  scratch.write("repo/notes.md", "```sh\nmake\n");
  scratch.write("repo/.gitignore", "drafts/\n");
  scratch.write("repo/drafts/next.rules", "nonsense");
  EXPECT_TRUE(gives(0, "ruleproof-gate\ngit add .\nruleproof-gate --staged", {"No rule book", "No rule book"}));
  EXPECT_TRUE(gives(0, "ruleproof-gate drafts/next.rules", {"drafts/next.rules is not guarded"}));
  scratch.write("repo/notes.md", "```rule\nruling lost: bool\n```\n");
  EXPECT_TRUE(gives(0, "ruleproof-gate", {"notes.md:1:"}));
}

TEST_F(Gate, ReadsStagedIncludesThroughLinks) {
  EXPECT_TRUE(gives(0,
                    "mkdir .common\ngit mv 'my game/weather.rules' .common\nln -s .common shared\n"
                    "ln -s ../shared/weather.rules 'my game/weather.rules'\n" +
                        reword + "git add .\nruleproof-gate --staged\ngit commit -qm links",
                    {"The change passes."}));
  EXPECT_TRUE(gives(0, "sed -i 's/wind <= 3/wind <= 2/' .common/weather.rules\nruleproof-gate --staged"));
  EXPECT_TRUE(gives(1, "git add .\nruleproof-gate --staged 'my game'", {"[gap:row]"}));
}

TEST_F(Gate, ReadsStagedIncludesInASubmodule) {
  EXPECT_TRUE(gives(0,
                    "ruleproof gate --install-hook\ngit init -q ../core\nmv 'my game/weather.rules' ../core\n"
                    "git -C ../core add .\ngit -C ../core commit -qm core\n"
                    "git -c protocol.file.allow=always submodule -q add \"$PWD/../core\" core\n"
                    "sed -i 's|\"weather|\"../core/weather|' 'my game/river.md'\ngit commit -qam submodule",
                    {"The change passes."}));
  EXPECT_TRUE(
      gives(1, "sed -i 's/wind <= 3/wind <= 2/' core/weather.rules\ngit -C core commit -qam gap\ngit commit -qam bump",
            {"core/weather.rules:5:", "[gap:row]"}));
}

TEST_F(Gate, RefusesAStagedBookWhoseIncludeIsNotStaged) {
  scratch.write("repo/lamp.rules", "include \"oil.rules\"\n");
  scratch.write("repo/oil.rules", "var oil: bool = false\n");
  EXPECT_TRUE(gives(2, "git add lamp.rules\nruleproof-gate --staged", {"lamp.rules:1:", "not staged"}));
}

TEST_F(Gate, DoesNotBlameANewExpansionForItsOldCore) {
  scratch.write("repo/ferry.rules", "include \"my game/river.md\"\nvar fare: 0..3 = 0\nplay ferry { fare = 1 }\n");
  EXPECT_TRUE(gives(0, "ruleproof-gate --guard-promises --reports ../reports", {"gap:sail", "had it already"}));
  for (const char* file : {"1-ferry_rules.sarif", "upload/ruleproof.sarif"})
    EXPECT_TRUE(report(file)["runs"][0]["results"].empty());
  EXPECT_TRUE(gives(1, widen_hole + "ruleproof-gate", {"== ferry.rules", "wider"}));
  EXPECT_TRUE(gives(1, "git checkout -q .\necho 'ruling toll: bool' >>ferry.rules\nruleproof-gate",
                    {"[gap:toll]", "1 error; 1 known"}));
}

TEST_F(Gate, AppliesANameToTheBooksThatHaveIt) {
  scratch.write("repo/lamp.rules", "const OIL = 9\nvar oil: 0..3 = 0\nplay fill { oil = OIL }\n");
  EXPECT_TRUE(gives(0, reword + "ruleproof-gate -- -D OIL=3\nruleproof-gate -- --play crossing"));
  EXPECT_TRUE(gives(0, "git add lamp.rules\ngit commit -qm lamp\nruleproof-gate -- -D OIL=3"));
  EXPECT_TRUE(gives(2, "ruleproof-gate -- -D OILL=3", {"`OILL`", "`OIL`"}));
}

TEST_F(Gate, TakesALongCyrillicPathFromAnyFolder) {
  std::string name;
  for (int words = 0; words < 12; ++words) name += "правила ";
  scratch.write("repo/" + name + "/" + name + ".rules", "var a: 0..1 = 0\nplay p { a = 1 }\n");
  EXPECT_TRUE(
      gives(0, "git add .\nruleproof-gate --staged --reports ../reports\ngit commit -qm long", {"The change passes."}));
  EXPECT_TRUE(gives(
      1, "sed -i 's/a = 1/a += 2/' п*/*\ngit add .\ncd 'my game'\nruleproof-gate --staged --reports ../../reports ..",
      {"== ../" + name, "out-of-range"}));
}

TEST_F(Gate, SaysWhyGitWillNotOpenTheRepository) {
  EXPECT_TRUE(gives(2, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1 ruleproof-gate", {"dubious ownership", "safe.directory"}));
}

TEST_F(Gate, PutsAMistakeInEveryReportForAHost) {
  EXPECT_TRUE(gives(2, "echo 'rule storm sail' >>'my game/weather.rules'\nruleproof-gate --reports ../reports"));
  EXPECT_TRUE(gives(2, "ruleproof check . --sarif ../reports/check.sarif --junit ../reports/check.xml"));
  for (const char* file : {"upload/ruleproof.sarif", "check.sarif"})
    EXPECT_EQ(report(file)["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"], 6);
  for (const char* file : {"reports/1-my_game_river_md.xml", "reports/check.xml"})
    EXPECT_TRUE(contains_in_order(scratch.read(file), {"failures=\"1\"", "line=\"6\"", "<failure"}));
  EXPECT_EQ(report("upload/code-quality.json")[0]["location"]["lines"]["begin"], 6);
  EXPECT_TRUE(contains_in_order(scratch.read("reports/summary.md"), {"does not load", "weather.rules:6:"}));
  EXPECT_TRUE(gives(2, action("BASE=main"), {"\n::error file=my game/weather.rules,line=6,"}));
}

TEST_F(Gate, WritesEveryReportAgainAndAgainEvenOfNoChange) {
  const std::string gate =
      "ruleproof gate --html ../r.html --json ../r.json --sarif ../r.sarif --junit ../r.xml "
      "--markdown ../r.md --annotations ../r.txt --code-quality ../q.json";
  EXPECT_TRUE(gives(1, gate + "\n" + open_gap + "\n" + gate + " || " + gate));
  for (const char* file : {"r.html", "r.json", "r.sarif", "r.xml", "r.md", "r.txt", "q.json"})
    EXPECT_GT(occurrences(scratch.read(file), "ford"), 0U) << file;
  EXPECT_EQ(occurrences(scratch.read("r.sarif"), R"("level": "question")"), 0U);
}

TEST_F(Gate, KeepsToTheLimitsOfGitHub) {
  EXPECT_TRUE(
      gives(1, "for n in {1..21}; do echo 'ruling lost: bool' >$n.rules; done\nruleproof-gate --reports ../reports"));
  EXPECT_EQ(report("upload/ruleproof.sarif")["runs"].size(), 1U);
  EXPECT_EQ(report("upload/ruleproof.sarif")["runs"][0]["results"].size(), 21U);
  EXPECT_TRUE(
      contains_in_order(scratch.read("reports/upload/annotations.txt"), {"21 errors", "only 10", "\n::error file="}));
  std::set<std::string> fingerprints;
  for (const auto& entry : report("upload/code-quality.json"))
    fingerprints.insert(entry["fingerprint"].get<std::string>());
  EXPECT_EQ(fingerprints.size(), 21U);
}

TEST_F(Gate, AsAnActionTakesTheBaseFromTheEvent) {
  // The gap comes first on main, and so is two commits back.
  ASSERT_TRUE(gives(
      0, "git tag start\n" + reword + "git commit -qam prose\ngit checkout -q main\n" + open_gap +
             "\ngit commit -qam gap\ngit merge -q --no-edit change\ngit update-ref refs/remotes/origin/main main"));
  const std::string push = "GITHUB_EVENT_NAME=push BEFORE=";
  const std::string nothing(40, '0');
  EXPECT_TRUE(gives(0, action("GITHUB_EVENT_NAME=pull_request GITHUB_SHA=$(git rev-parse HEAD) EVENT_BASE=start")));
  EXPECT_TRUE(gives(1, action(push + "$(git rev-parse start)"), {"[gap:ford]", "1 new error"}));
  EXPECT_TRUE(gives(0, action(push + nothing + " GITHUB_REF=refs/heads/fresh"), {"No rule book"}));
  EXPECT_TRUE(gives(1, action(push + nothing + " GITHUB_REF=refs/heads/main"), {"new book"}));
}

TEST_F(Gate, InstallsItsHookButOverNoOther) {
  EXPECT_TRUE(gives(1,
                    std::string("ruleproof gate --install-hook\nruleproof gate --install-hook\n") + open_gap +
                        "\ngit commit -qam gap",
                    {"[gap:ford]"}));
  scratch.write("repo/hooks/pre-commit", "make\n");
  EXPECT_TRUE(gives(2, "git config core.hooksPath hooks\nruleproof gate --install-hook",
                    {"another hook", "ruleproof gate --staged"}));
  EXPECT_EQ(scratch.read("repo/hooks/pre-commit"), "make\n");
}

}  // namespace
}  // namespace ruleproof
