#include "platform/cache.h"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <fstream>

#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::vector<std::filesystem::path> files_in(const std::string& folder) {
  return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

TEST(Cache, GivesEachAnswerBackForItsOwnQuestion) {
  const Scratch scratch;
  const std::string answer("a\0\r\n\xff", 5);
  Cache(scratch.path("a/b")).keep("one", answer);
  Cache later(scratch.path("a/b"));
  EXPECT_EQ(later.find("one"), answer);
  EXPECT_EQ(later.find("two"), std::nullopt);
}

TEST(Cache, TakesEveryKindOfDamageForAMissAndMendsIt) {
  const Scratch scratch;
  Cache(scratch.path("other")).keep("two", "another answer");
  const std::string anothers = file_text(files_in(scratch.path("other")).at(0));
  Cache cache(scratch.path("cache"));
  cache.keep("one", "the answer");
  const std::filesystem::path file = files_in(scratch.path("cache")).at(0);
  const std::string good = file_text(file);
  std::vector<std::string> damaged{anothers, good + "\n"};
  for (std::size_t at = 0; at < good.size(); ++at) {
    damaged.push_back(good.substr(0, at));
    damaged.push_back(good);
    damaged.back()[at] ^= 1;
  }
  for (const std::string& bytes : damaged) {
    std::ofstream(file, std::ios::binary) << bytes;
    ASSERT_EQ(cache.find("one"), std::nullopt) << bytes;
  }
  remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_EQ(cache.find("one"), std::nullopt);
  cache.keep("one", "the answer");
  EXPECT_EQ(cache.find("one"), "the answer");
}

TEST(Cache, IsOnlyAMissWhereItsFolderCannotBeMade) {
  const Scratch scratch;
  Cache cache(scratch.write("file", "mine") + "/cache");
  cache.keep("one", "the answer");
  EXPECT_EQ(cache.find("one"), std::nullopt);
  EXPECT_EQ(scratch.read("file"), "mine");
}

TEST(Cache, MakesRoomFromWhatHasGoneUnusedAndFromNothingElse) {
  const Scratch scratch;
  const std::string answer(1'000, 'x');
  for (const char* question : {"used", "unused"}) Cache(scratch.path()).keep(question, answer);
  scratch.write("notes.evidence", answer);
  for (const std::filesystem::path& file : files_in(scratch.path()))
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  Cache small(scratch.path(), 1'500);
  ASSERT_TRUE(small.find("used"));
  small.keep("new", answer);
  EXPECT_TRUE(small.find("used"));
  EXPECT_TRUE(small.find("new"));
  EXPECT_FALSE(small.find("unused"));
  EXPECT_EQ(scratch.read("notes.evidence"), answer);
}

}  // namespace
}  // namespace ruleproof
