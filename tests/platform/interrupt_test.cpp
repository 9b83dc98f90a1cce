#include "platform/interrupt.h"

#include <gtest/gtest.h>

#include <cstdio>

namespace ruleproof {
namespace {

void signal_while_held(int number) {
  std::signal(number, SIG_DFL);
  const InterruptScope scope(nullptr);
  const EndingHeld held;
  std::raise(number);
  if (EndingHeld::awaited()) std::fputs("cleared up", stderr);
}

TEST(InterruptDeathTest, ASignalWaitsUntilNothingWouldBeLeftBehind) {
  EXPECT_EXIT(signal_while_held(SIGTERM), testing::KilledBySignal(SIGTERM), "cleared up");
  EXPECT_EXIT(signal_while_held(SIGHUP), testing::KilledBySignal(SIGHUP), "cleared up");
  EXPECT_EXIT(signal_while_held(SIGINT), testing::ExitedWithCode(130), "cleared up");
}

TEST(Interrupt, CancelsTheWorkAndHeedsNohup) {
  const auto before = std::signal(SIGHUP, SIG_IGN);
  Control control;
  {
    const InterruptScope scope(&control);
    std::raise(SIGHUP);
    EXPECT_FALSE(control.stopped());
    std::raise(SIGINT);
  }
  EXPECT_TRUE(control.stopped());
  std::signal(SIGHUP, before);
}

}  // namespace
}  // namespace ruleproof
