#include "platform/process.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include "platform/control.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

using End = FilterRun::End;

bool has_children() { return waitpid(-1, nullptr, WNOHANG) != -1; }

TEST(Process, PassesMoreThanAPipeHoldsBothWays) {
  const std::string text = std::string(1'000'000, 'a') + '\0' + "end";
  const FilterRun run = run_filter({"cat"}, text);
  EXPECT_EQ(run.end, End::succeeded);
  EXPECT_TRUE(run.output == text);
}

TEST(Process, GivesTheStatusAndBothStreamsOfAFailure) {
  const FilterRun run = run_filter({"sh", "-c", "echo \"$0\"; echo no >&2; exit 3", "$HOME *"});
  EXPECT_EQ(run.end, End::failed);
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.output, "$HOME *\n");
  EXPECT_EQ(run.errors, "no\n");
}

TEST(Process, SaysWhyAProgramWasNotStarted) {
  const FilterRun run = run_filter({"no-such-program"});
  EXPECT_EQ(run.end, End::not_started);
  EXPECT_EQ(run.errors, "No such file or directory");
}

TEST(Process, EndsAProgramThatPassesItsLimits) {
  EXPECT_EQ(run_filter({"sleep", "600"}, "", std::chrono::milliseconds(5)).end, End::too_slow);
  EXPECT_EQ(run_filter({"yes"}, "", std::chrono::minutes(1), 1000).end, End::too_long);
  EXPECT_FALSE(has_children());
}

TEST(Process, EndsAProgramWithItsStage) {
  Control control;
  EXPECT_FALSE(run_stage(control, Stage::searching, [&] {
    control.cancel();
    run_filter({"sleep", "600"});
  }));
  EXPECT_FALSE(has_children());
}

}  // namespace
}  // namespace ruleproof
