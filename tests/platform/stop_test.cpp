#include "platform/stop.h"

#include <gtest/gtest.h>

#include <thread>

#include "platform/control.h"
#include "platform/memory.h"

namespace ruleproof {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20U;

[[noreturn]] void work_for_ever() {
  while (true) stop_point();
}

TEST(Stop, DoesNothingWithinTheCapsOrOutsideAStage) {
  Control control;
  control.deadline = std::chrono::steady_clock::now() + std::chrono::hours(1);
  const auto work = [] {
    for (int point = 0; point < 1000; ++point) stop_point();
  };
  EXPECT_TRUE(run_stage(control, Stage::searching, work));
  EXPECT_EQ(control.cut_short(), "");
  control.deadline = std::chrono::steady_clock::now() - std::chrono::hours(1);
  EXPECT_NO_THROW(work());
  EXPECT_TRUE(run_stage(control, Stage::closing, work));
}

TEST(Stop, EndsEveryThreadOfAStageWhenAnotherThreadCancels) {
  Control control;
  const std::jthread canceller([&] { control.cancel(); });
  EXPECT_FALSE(run_stage(control, Stage::searching, [] { run_tasks(5, 3, [](std::size_t) { work_for_ever(); }); }));
  EXPECT_EQ(control.cut_short(), "the work was interrupted");
}

TEST(Stop, DoesNotBeginAStageThatIsOver) {
  Control control;
  control.deadline = std::chrono::steady_clock::now() - std::chrono::seconds(1);
  EXPECT_FALSE(run_stage(control, Stage::reporting, [] { ADD_FAILURE(); }));
  EXPECT_EQ(control.cut_short(), "the time limit was reached");
}

TEST(Stop, GoesBackToTheOuterStage) {
  Control control;
  control.deadline = std::chrono::steady_clock::now();
  bool closed = false;
  EXPECT_TRUE(run_stage(control, Stage::closing, [&] {
    EXPECT_FALSE(run_stage(control, Stage::searching, work_for_ever));
    stop_point_before_taking(0);
    closed = true;
  }));
  EXPECT_TRUE(closed);
}

TEST(Stop, EndsWorkThatFillsTheMemory) {
  Control control;
  control.memory_bytes = resident_bytes() + 100 * megabyte;
  control.cap_process_memory();
  std::size_t most = 0;
  EXPECT_FALSE(run_stage(control, Stage::searching, [&] {
    std::vector<std::vector<char>> blocks;
    while (blocks.size() * megabyte < 2 * control.memory_bytes) {
      blocks.emplace_back(megabyte, 'x');
      most = resident_bytes();
      stop_point_before_taking(0);
    }
  }));
  EXPECT_GT(most, control.memory_bytes);
  EXPECT_LT(most, control.memory_bytes / 4 * 5);
  EXPECT_TRUE(control.stopped());
  EXPECT_EQ(control.cut_short(), "the memory limit was reached");
}

TEST(Stop, RefusesMemoryBeforeItIsTaken) {
  Control control;
  control.cap_process_memory();
  EXPECT_TRUE(run_stage(control, Stage::searching, [] { stop_point_before_taking(megabyte); }));
  EXPECT_FALSE(run_stage(control, Stage::searching, [] { stop_point_before_taking(100'000 * megabyte); }));
  EXPECT_EQ(control.cut_short(), "the memory limit was reached");
  EXPECT_TRUE(run_stage(control, Stage::explaining, [] { stop_point_before_taking(megabyte); }));
}

}  // namespace
}  // namespace ruleproof
