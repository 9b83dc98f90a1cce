// Which loops over units are order-free.
#include "solver/states/symmetry.h"

#include <gtest/gtest.h>

#include "model/load/load.h"

namespace ruleproof {
namespace {

bool planes_are_interchangeable(const std::string& body, const std::string& more = "") {
  const Model model = load_text(R"(
    enum Side { a, b }
    enum Status { ready, hit, gone }
    units Plane[1..3] { side: Side = any;  status: Status = any;  fuel: 0..3 = any }
    var active: Side = any  var food: 0..3 = any  var seen: bool = false  var last: Plane? = none
    def enemy(s: Side): Side = if s == a then b else a
    def flying(s: Side): int = count(q in Plane where q.side == s and q.status == ready)
    procedure burn(p: Plane) { if p.fuel == 0 { return }  p.fuel -= 1 }
    step ground(p: Plane) { p.status = gone }
    play main { )" + body + " }\n" +
                                more);
  return interchangeable_types(model, model.graph.entries[flow::EntryId(0)],
                               {std::vector<bool>(model.graph.probes.size(), true)})[0];
}

TEST(Symmetry, HoldsOfOrderFreeLoops) {
  for (const std::string body : {
           "for p in Plane where p.status == hit { p.status = gone }",
           "for p in Plane { roll r = d6;  if r < 3 { p.fuel = r } }",
           "for s in Side, p in Plane where p.side == s { do burn(p) }",
           "for p in Plane { may flee by p.side { do ground(p) } }",
           "for p in Plane { food += p.fuel;  if p.fuel == 0 { seen = true } }",
           "for p in Plane { food = min(3, food + p.fuel) }",
           "for p in Plane { food = max(food, p.fuel) }",
           "for p in Plane { while p.fuel > 0 { do burn(p) } }",
           "for p in Plane where p.status == hit and flying(p.side) > 0 { p.status = gone }",
           "for p in Plane where p.side == active and flying(enemy(active)) > 1 { p.status = gone }",
           "any order by active for p in Plane { if food > 0 { food -= 1;  p.fuel = 3 } }",
       }) {
    EXPECT_TRUE(planes_are_interchangeable(body)) << body;
  }
  EXPECT_TRUE(planes_are_interchangeable("for p in Plane { do ground(p) }",
                                         "always dry: all(q in Plane: q.status == gone implies q.fuel < 9)"));
}

TEST(Symmetry, FailsWhereTheOrderCanShow) {
  for (const std::string body : {
           "for p in Plane { if food > 0 { food -= 1;  p.fuel = 3 } }",
           "for p in Plane { last = p }",
           "for p in Plane { if p.fuel > 0 { step one { seen = true } } else { step two { seen = true } } }",
           ("for p in Plane where (p.fuel > 0 or p.side == b) and flying(a) > 0 {"
            "  p.fuel = 0;  if p.fuel == 0 { p.status = gone } }"),
           "for p in Plane where p.fuel > 0 { p.status = hit;  break }",
           "for p in Plane where p.fuel > 0 { stop }",
           "for p in Plane { food += p.fuel - 1 }",
           "for p in Plane { if p.fuel > 0 { food += 1 } else { food -= 1 } }",
           "for p in Plane { if p.fuel > 0 { seen = true } else { seen = false } }",
           "for p in Plane where flying(p.side) > 1 { p.status = gone }",
           "for p in Plane where p.side == active and flying(active) > 1 { p.status = gone }",
           "for p in Plane where p.status == hit and flying(a) < 2 { p.status = gone;  p.status = ready }",
           "for p in Plane, q in Plane where p != q { p.fuel = q.fuel }",
           "for p in Plane { roll r = d6;  may flee by p.side { p.fuel = 0 } }",
           "for p in Plane { while p.fuel > 0 { p.fuel -= 1;  food += 1 } }",
           "for p in Plane { p.fuel = 0;  check some_left: some(q in Plane: q.fuel > 0) }",
       }) {
    EXPECT_FALSE(planes_are_interchangeable(body)) << body;
  }
  const std::string grounds = "for p in Plane { do ground(p) }";
  EXPECT_FALSE(planes_are_interchangeable(grounds, "always even: flying(a) <= flying(b)"));
  EXPECT_FALSE(planes_are_interchangeable("for p in Plane { p.status = hit }" + grounds,
                                          "always unhurt: all(q in Plane: q.status != hit)"));
  EXPECT_FALSE(planes_are_interchangeable(grounds, "whenever lands: flying(a) == 1 leads to flying(b) == 0"));
}

TEST(Symmetry, SeesAFaultThatNoProbeWatches) {
  const Model model = load_text(R"(
    units Plane[1..3] { fuel: 0..1 = any;  gone: bool = false }
    play main { for p in Plane { if some(q in Plane: q.gone) and 1 / p.fuel > 9 { }  p.gone = true } })");
  EXPECT_FALSE(interchangeable_types(model, model.graph.entries[flow::EntryId(0)])[0]);
}

TEST(Symmetry, SaysThatAFaultInAPropertyCanDependOnTheOrder) {
  const Model model = load_text(R"(
    units Plane[1..3] { fuel: 0..1 = 1 }
    play main { for p in Plane { step burn { p.fuel = 0 } } }
    always full: all(q in Plane: 1 / q.fuel == 1))");
  const Symmetry found =
      find_symmetry(model, model.graph.entries[flow::EntryId(0)], {std::vector<bool>(model.graph.probes.size(), true)});
  EXPECT_TRUE(found.interchangeable[0]);
  EXPECT_TRUE(found.faults_depend_on_order[0]);
}

TEST(Symmetry, TellsTheCellsOfAnArrayApart) {
  const std::string arrays =
      "var ammo[Side][Plane]: 0..3 = 1  var near[Plane][Plane]: bool = false  var lost[Side]: 0..9 = 0";
  const std::vector<std::pair<std::string, bool>> cases{
      {"for p in Plane { ammo[active][p] = ammo[enemy(active)][p] }", true},
      {"for p in Plane where some(q in Plane: ammo[b][q] > 0) { ammo[a][p] = 0 }", true},
      {"for p in Plane where some(q in Plane: ammo[b][q] > 0) { ammo[active][p] = 0 }", false},
      {"for p in Plane, q in Plane { near[p][q] = p.fuel == q.fuel }", true},
      {"for p in Plane, q in Plane { near[p][q] = not near[q][p] }", false},
      {"for p in Plane { lost[p.side] = max(lost[p.side], p.fuel) }", true},
      {"for p in Plane { lost[p.side] = max(lost[active], p.fuel) }", false},
      {"for p in Plane where lost[b] == 0 { lost[a] += 1 }", true},
      {"for p in Plane { lost[a] += lost[p.side] }", false},
  };
  for (const auto& [body, order_free] : cases) EXPECT_EQ(planes_are_interchangeable(body, arrays), order_free) << body;
}

TEST(Symmetry, TrustsAGuardOnlyWhileItHolds) {
  const std::vector<std::pair<std::string, bool>> cases{
      {"for p in Plane where flying(a) > 0 { may flee when p.status == hit by a { p.status = gone } }", true},
      {"for p in Plane where flying(a) > 0 { may flee when p.status != hit by a { p.status = gone } }", false},
      {"for p in Plane where flying(a) > 0 { if p.side == a { p.fuel = 0 } else { p.status = gone } }", true},
      {"for p in Plane where flying(a) > 0 { if p.side == b { p.fuel = 0 }  p.status = gone }", false},
      {"for p in Plane where p.side == b and flying(a) > 0 { repeat 2 { p.status = gone } }", true},
      {"for p in Plane where p.status == hit and flying(a) > 0 { p.side = a;  p.status = gone }", true},
      {"for p in Plane where p.status == hit and flying(a) > 0 { p.status = ready;  p.side = b }", false},
      {"for p in Plane where p.side == b and flying(a) > 0 { p.side = a }", false},
      {"for p in Plane where p.side == a { choose q in Plane where q.side == b and q.fuel > 0 by a;  p.fuel = 0 }",
       true},
      {"for p in Plane where p.side == a { choose q in Plane where q.fuel > 0 by a;  p.fuel = 0 }", false},
      {"for p in Plane where last != none and last.fuel > 0 { p.fuel = 0 }", false},
      {"for p in Plane { roll r = for q in Plane where q.status == ready: d6;  p.status = gone }", false},
  };
  for (const auto& [body, order_free] : cases) EXPECT_EQ(planes_are_interchangeable(body), order_free) << body;
}

TEST(Symmetry, AllowsOnlyPropertiesThatLookAtOneUnitAtATime) {
  const std::string grounds = "for p in Plane { do ground(p) }";
  const std::vector<std::pair<std::string, bool>> cases{
      {"always x: all(q in Plane: q.status == gone implies q.fuel == 0)", true},
      {"always x: seen implies all(q in Plane: q.status != hit)", true},
      {"always x: all(q in Plane: q.status != hit) and all(q in Plane: q.status != gone)", true},
      {"always x: all(q in Plane: q.status != hit) or all(q in Plane: q.status != gone)", false},
      {"always x: some(q in Plane: q.status != gone)", false},
      {"possible x: some(q in Plane: q.status == gone and q.fuel == 1)", true},
      {"possible x: some(q in Plane, r in Plane: q.status == gone and r.status == hit)", false},
      {"whenever x(q: Plane): q.status == hit leads to q.status == gone", true},
      {"whenever x(q: Plane): q.status == hit can reach q.status == gone", false},
      {"whenever x(q: Plane, r: Plane): q.status == hit leads to r.status == gone", false},
      {"always x after ground: old(p.status) != gone", true},
      {"always x after ground: some(q in Plane: old(q.status) == ready and q.fuel > 0)", false},
  };
  for (const auto& [property, order_free] : cases)
    EXPECT_EQ(planes_are_interchangeable(grounds, property), order_free) << property;
  // The first plane is grounded before the property is evaluated with `seen`, and the others are not.
  EXPECT_FALSE(planes_are_interchangeable("seen = true  " + grounds, cases[1].first));
}

}  // namespace
}  // namespace ruleproof
