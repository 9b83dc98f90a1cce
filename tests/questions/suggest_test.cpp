// `ruleproof suggest` prints what holds, what can be pasted, and nothing that the book already says.
#include <gtest/gtest.h>

#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "tests/support/questions.h"

namespace ruleproof {
namespace {

const std::string boats = R"(
  enum Side { red, blue }
  enum Kind { scout, raider }
  states Status { ready -> hit;  hit -> lost }
  units Boat[1..2] { kind: Kind = any;  status: Status = ready;  fired: bool = false }
  var gold[Side]: 0..4 = 2
  step red_raid { roll d = d6;  if d > 3 and gold[blue] > 0 { gold[blue] -= 1;  gold[red] += 1 } }
  step blue_raid { roll d = d6;  if d > 3 and gold[red] > 0 { gold[red] -= 1;  gold[blue] += 1 } }
  phase round {
    step fire { for b in Boat where b.kind == raider and b.status == ready { b.fired = true } }
    step storm { for b in Boat where b.status == ready { roll d = d6;  if d == 1 { b.status = hit } } }
    step tidy { for b in Boat { b.fired = false;  if b.status == hit { b.status = lost } } }
  }
  play game { repeat 2 { do red_raid;  do blue_raid;  do round } }
)";

TEST(Suggest, PrintsEachKindOfPromiseAndNothingOnceTheyArePasted) {
  const Scratch scratch;
  const std::string promises = run_ruleproof({"suggest", scratch.write("raid.rules", boats)}).out;
  EXPECT_TRUE(
      contains_in_order(promises, {"// Proved", "always gold_total_is_kept: sum(i in Side: gold[i]) == 4\n",
                                   "always hit_does_not_last after round: all(u in Boat: u.status != hit)\n",
                                   "always fired_does_not_last after round: all(u in Boat: not u.fired)\n",
                                   "always fired_limits_kind: all(u in Boat: u.fired implies u.kind != scout)\n",
                                   "mirror blue_raid_is_alike: red_raid, blue_raid swapping red <-> blue\n"}));
  const std::string pasted = scratch.write("pasted.rules", boats + promises);
  EXPECT_EQ(run_ruleproof({"check", pasted, "--strict", "--fail-on", "warning"}).status, 0);
  EXPECT_TRUE(run_ruleproof({"suggest", pasted}).out.starts_with("// No promise"));
}

TEST(Suggest, SaysWhenACountIsBackAtItsStart) {
  const Scratch scratch;
  const std::string book = scratch.write("march.rules", R"(
    var moves: 0..6 = 0
    var spent: 0..6 = 0
    phase turn { step march { roll d = d6;  moves = d;  spent = 0;  spent += d };  step halt { moves = 0 } }
    play game { do turn }
  )");
  const std::string promises = run_ruleproof({"suggest", book}).out;
  EXPECT_TRUE(contains_in_order(promises, {"always moves_is_put_back after turn: moves == 0\n"}));
  EXPECT_EQ(occurrences(promises, "spent_is"), 0U);
}

TEST(Suggest, LeavesOutWhatIsFalseAndSaysWhatIsOnlyTested) {
  const Scratch scratch;
  const std::string book =
      scratch.write("raid.rules", edited(boats, "gold[red] -= 1;  gold[blue] += 1", "gold[red] -= 1"));
  const std::string promises = run_ruleproof({"suggest", book, "--engine", "fuzz", "--runs", "2000"}).out;
  EXPECT_EQ(occurrences(promises, "== 4") + occurrences(promises, "mirror") + occurrences(promises, "Proved"), 0U)
      << promises;
  EXPECT_TRUE(contains_in_order(promises, {"// Only tested", "always gold_total_is_kept after red_raid"}));
}

}  // namespace
}  // namespace ruleproof
