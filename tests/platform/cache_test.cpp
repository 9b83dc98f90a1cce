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

void keep(auto&& cache, const char* question, const std::string& answer) { cache.keep(cache.key_of(question), answer); }

std::optional<std::string> find(Cache& cache, const char* question) { return cache.find(cache.key_of(question)); }

TEST(Cache, GivesEachAnswerBackForItsOwnQuestion) {
  const Scratch scratch;
  const std::string answer("a\0\r\n\xff", 5);
  keep(Cache(scratch.path("a/b")), "one", answer);
  Cache later(scratch.path("a/b"));
  EXPECT_EQ(find(later, "one"), answer);
  EXPECT_EQ(find(later, "two"), std::nullopt);
}

TEST(Cache, TakesEveryKindOfDamageForAMissAndMendsIt) {
  const Scratch scratch;
  keep(Cache(scratch.path("other")), "two", "another answer");
  const std::string anothers = file_text(files_in(scratch.path("other")).at(0));
  Cache cache(scratch.path("cache"));
  keep(cache, "one", "the answer");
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
    ASSERT_EQ(find(cache, "one"), std::nullopt) << bytes;
  }
  remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_EQ(find(cache, "one"), std::nullopt);
  keep(cache, "one", "the answer");
  EXPECT_EQ(find(cache, "one"), "the answer");
}

TEST(Cache, IsOnlyAMissWhereItsFolderCannotBeMade) {
  const Scratch scratch;
  Cache cache(scratch.write("file", "mine") + "/cache");
  keep(cache, "one", "the answer");
  EXPECT_EQ(find(cache, "one"), std::nullopt);
  EXPECT_EQ(scratch.read("file"), "mine");
}

TEST(Cache, MakesRoomFromWhatHasGoneUnusedAndFromNothingElse) {
  const Scratch scratch;
  const std::string answer(1'000, 'x');
  for (const char* question : {"used", "unused"}) keep(Cache(scratch.path()), question, answer);
  scratch.write("notes.evidence", answer);
  for (const std::filesystem::path& file : files_in(scratch.path()))
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  Cache small(scratch.path(), 1'500);
  ASSERT_TRUE(find(small, "used"));
  keep(small, "new", answer);
  EXPECT_TRUE(find(small, "used"));
  EXPECT_TRUE(find(small, "new"));
  EXPECT_FALSE(find(small, "unused"));
  EXPECT_EQ(scratch.read("notes.evidence"), answer);
}

}  // namespace
}  // namespace ruleproof
