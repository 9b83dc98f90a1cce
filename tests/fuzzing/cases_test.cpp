// Replays the seeds of the parsers' fuzzing, and each input that once crashed a parser.
#include <gtest/gtest.h>

#include "tests/fuzzing/targets.h"
#include "tests/support/program.h"

namespace ruleproof {

TEST(ParserFuzzing, SeedsAreTakenAndOldCrashesAreAnswered) {
  for (const std::string target : {"book", "numbers", "baseline"}) {
    for (const auto& file : std::filesystem::directory_iterator("tests/fuzzing/cases/" + target)) {
      bool taken = false;
      EXPECT_NO_THROW(taken = feed_parser(target, file_text(file.path()))) << file.path();
      EXPECT_TRUE(taken || !file.path().filename().string().starts_with("seed")) << file.path();
    }
  }
}

}  // namespace ruleproof
