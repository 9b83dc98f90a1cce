// Every engine against the reference interpreter, on random books. For a long run, set RULEPROOF_BOOKS to the number of
// books and RULEPROOF_FIRST_SEED to the first seed.
#include "tests/oracle/comparisons/agreement.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "model/base/words.h"
#include "platform/control.h"
#include "tests/oracle/writer/random_book.h"

namespace ruleproof::oracle {
namespace {

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* value = std::getenv(name);
  return value == nullptr ? usual : std::stoull(value);
}

// Stops after a few disagreements, as reducing each takes hundreds of comparisons.
void agree_on_random_books(std::uint64_t usual_count, const Comparison& comparison) {
  const std::uint64_t first = setting("RULEPROOF_FIRST_SEED", 1);
  const std::uint64_t count = setting("RULEPROOF_BOOKS", usual_count);
  std::uint64_t compared = 0;
  int failures = 0;
  run_tasks(1, 1, [&](std::size_t) {
    for (std::uint64_t seed = first; seed < first + count && failures < 4; ++seed) {
      const std::string text = random_book(seed);
      try {
        const std::optional<Specimen> book = make_specimen(text);
        compared += book ? 1 : 0;
        if (!book || comparison(*book).empty()) continue;
        const std::string small = reduce(text, comparison);
        const std::optional<Specimen> reduced = make_specimen(small);
        ADD_FAILURE() << "seed " << seed << ": " << joined(comparison(reduced ? *reduced : *book), "; ") << "\n"
                      << small;
      } catch (const InputError& error) {
        ADD_FAILURE() << "seed " << seed << " is refused: " << error.what() << "\n" << text;
      }
      ++failures;
    }
  });
  std::cout << "Compared " << counted(compared, "book") << ".\n";
  EXPECT_TRUE(failures > 0 || compared >= count * 3 / 4) << "too many books are too large to exhaust";
}

TEST(RandomBooks, TheMachineAgreesRunByRun) { agree_on_random_books(200, compare_machine); }

TEST(RandomBooks, TheExplorerFindsTheSameWithAndWithoutEachReduction) { agree_on_random_books(150, compare_explorer); }

TEST(RandomBooks, TheFuzzerSeesNothingFalse) { agree_on_random_books(40, compare_fuzzer); }

TEST(RandomBooks, Z3SeesAndProvesNothingFalse) { agree_on_random_books(20, compare_z3); }

TEST(RandomBooks, CheckGivesTheSameFindings) {
  agree_on_random_books(40, [](const Specimen& book) { return compare_check(book, false); });
}

TEST(RandomBooks, CheckGivesTheSameFindingsWithZ3) {
  agree_on_random_books(4, [](const Specimen& book) { return compare_check(book, true); });
}

TEST(RandomBooks, ASearchThatIsCutShortSaysNothingFalse) {
  agree_on_random_books(60, [](const Specimen& book) {
    const std::uint64_t states = 1 + book.model.book.cell_count % 8 * 4;
    return compare_partial_check(book, {.smt = false, .runs = 3, .states = states});
  });
}

TEST(RandomBooks, Z3AloneSaysNothingFalse) {
  agree_on_random_books(
      8, [](const Specimen& book) { return compare_partial_check(book, {.explore = false, .fuzz = false}); });
}

}  // namespace
}  // namespace ruleproof::oracle
