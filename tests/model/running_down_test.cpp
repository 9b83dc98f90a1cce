// Each loop that is proved to run down stands beside one that is nearly the same, and can go on for ever.
#include "model/flow/running_down.h"

#include <gtest/gtest.h>

#include "model/load/load.h"

namespace ruleproof {
namespace {

bool ends(const std::string& body) {
  const Model model = load_text(R"(
    enum Side { red, blue }
    units Man[1..30] { moved: bool = false;  fuel: 0..9 = any }
    var gold[Side]: 0..20 = any
    var round: 0..9 = 0
    var done: bool = false
    step march(m: Man) { m.moved = true }
    play p {
)" + body + "\n}");
  return flow::runs_down(model.graph, model.graph.entries[flow::EntryId(0)]);
}

TEST(RunningDown, ACountMovesOneWay) {
  EXPECT_TRUE(ends("while round < 9 { round += 1 }"));
  EXPECT_FALSE(ends("while round < 9 { roll d = d6;  round += d - 1 }"));
  EXPECT_FALSE(ends("while round < 9 { round += 1;  may rest by red { round -= 1 } }"));
  EXPECT_FALSE(ends("while not done { round = min(9, round + 1) }"));
  EXPECT_TRUE(ends("while gold[red] > 0 { choose s in Side by red;  gold[s] = gold[s] - 1 }"));
  EXPECT_FALSE(ends("while gold[red] > 0 { choose s in Side, t in Side by red;  gold[s] = gold[t] - 1 }"));
  EXPECT_FALSE(ends("while gold[red] > 0 { may pay by red { gold[red] -= 1 } }"));
}

TEST(RunningDown, AnInnerLoopMayBeRefilledByAnOuterOneThatRunsDown) {
  const std::string turn = "gold[red] = 5;  while gold[red] > 0 { gold[red] -= 1 }";
  EXPECT_TRUE(ends("while round < 9 { " + turn + "\n round += 1 }"));
  EXPECT_FALSE(ends("while round < 9 { " + turn + " }"));
}

TEST(RunningDown, EachPassMarksAUnitThatWasNotMarked) {
  const auto picking = [](const std::string& body) {
    return ends("while some(m in Man: not m.moved) {\n" + body + " }");
  };
  EXPECT_TRUE(picking("choose m in Man where not m.moved by red;  do march(m)"));
  EXPECT_TRUE(picking("choose m in Man by red;  if m.moved { break };  m.moved = true"));
  EXPECT_FALSE(picking("choose m in Man by red;  m.moved = true"));
  EXPECT_FALSE(picking("choose m in Man by red;  if not m.moved { };  m.moved = true"));
  EXPECT_FALSE(picking("choose m in Man by red;  if false { };  m.moved = true"));
  EXPECT_FALSE(picking("choose m in Man, n in Man where not m.moved by red;  n.moved = true"));
  EXPECT_FALSE(picking("choose m in Man where not m.moved or m.fuel > 0 by red;  m.moved = true"));
  EXPECT_FALSE(picking("choose m in Man where not m.moved by red;  while not done { m.moved = true }"));
  EXPECT_FALSE(
      picking("choose m in Man where not m.moved by red;  m.moved = true;  may rest by red { m.moved = false }"));
  EXPECT_FALSE(
      picking("choose m in Man where not m.moved by red;  var n: Man = m\n"
              "may swap by red { choose o in Man by red;  n = o };  n.moved = true"));
}

TEST(RunningDown, TheLanguagesOwnLoopsNeedNoHelp) {
  EXPECT_TRUE(ends("any order by red for m in Man { repeat m.fuel { roll d = d6 } }"));
  EXPECT_TRUE(ends("choose some m in Man as men by red;  for m in men { do march(m) }"));
}

}  // namespace
}  // namespace ruleproof
