// How the GitHub Action gets its program.
#include <gtest/gtest.h>

#include "tests/support/contains.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

// In a copy of the script, in a small source tree of its own, with no ruleproof on the PATH.
ProgramRun in_a_job(const std::string& steps) {
  const Scratch scratch;
  scratch.write("CMakeLists.txt", "add_subdirectory(cli)\n");
  scratch.write("cli/main.cpp", "one");
  scratch.write("ci/github/set-up", file_text("ci/github/set-up"));
  scratch.write("ruleproof-1/bin/ruleproof", "the program");
  return run_shell("cd '" + scratch.path() + R"('; tar -czf given.tar.gz ruleproof-1; mkdir temp tools
      command -v bash dirname sed find sort xargs sha256sum uname mkdir tar gzip | xargs ln -st tools
      export RUNNER_TEMP=$PWD/temp GITHUB_OUTPUT=$PWD/output GITHUB_PATH=$PWD/path ARCHIVE= ARCHIVE_SHA256=
      step() { PATH=$PWD/tools bash ci/github/set-up "$1"; }
      )" + steps);
}

TEST(ActionSetUp, BuildsAgainOnlyWhenTheSourceChanges) {
  const ProgramRun run =
      in_a_job("step key; echo prose >README.md; step key; echo two >cli/main.cpp; step key; uniq -c output");
  EXPECT_TRUE(contains_in_order(run.out, {"2 key=ruleproof-", "1 key=ruleproof-"})) << run.err;
  EXPECT_EQ(in_a_job("ARCHIVE=given.tar.gz step key; cat output").out, "");
}

TEST(ActionSetUp, UnpacksOnlyTheArchiveThatWasMeant) {
  EXPECT_EQ(in_a_job(R"(export ARCHIVE=given.tar.gz; ARCHIVE_SHA256=$(sha256sum <$ARCHIVE | cut -c-64) step unpack
      cat "$(<path)/ruleproof")")
                .out,
            "the program");
  const ProgramRun refused = in_a_job("ARCHIVE=given.tar.gz ARCHIVE_SHA256=00 step unpack || ls temp");
  EXPECT_EQ(refused.out, "");
  EXPECT_TRUE(contains_in_order(refused.err, {"SHA-256"}));
}

}  // namespace
}  // namespace ruleproof
