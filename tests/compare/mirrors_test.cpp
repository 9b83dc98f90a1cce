#include "solver/compare/mirrors.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "model/base/words.h"
#include "model/load/load.h"

namespace ruleproof {
namespace {

const char* const two_armies = R"(
enum Side { red, blue, neutral }
var fog: bool = any
var gold[Side]: 0..9 = 2
var lead: Side = any
units Tank[0..24] { side: Side = any;  hits: 0..2 = 0 }
)";

Result mirrors_of(const std::string& text) {
  Control control;
  return check_mirrors(load_text(two_armies + text), control);
}

// The ids without their kind and mirror, or else the status of the claim.
std::string mirror_verdict(const std::string& text) {
  const Result result = mirrors_of(text);
  std::vector<std::string> steps;
  for (const Finding& finding : result.findings) steps.push_back(finding.id.substr(std::string("asymmetry:").size()));
  EXPECT_EQ(result.claims.size(), 1U);
  EXPECT_EQ(result.claims.at(0).status() == Status::refuted, !steps.empty());
  return !steps.empty() ? joined(steps, " ") : result.claims[0].status() == Status::proved ? "proved" : "not proved";
}

// The answer must not depend on whether a play runs the steps.
bool bodies_mirror(const std::string& a, const std::string& b, const std::string& more = "") {
  const std::string text =
      fmt::format("step a {{ {} }} step b {{ {} }} {} mirror m: a, b swapping red <-> blue\n", a, b, more);
  const std::string verdict = mirror_verdict(text);
  EXPECT_NE(verdict, "not proved") << text;
  EXPECT_EQ(verdict, mirror_verdict(text + "play p { do a;  do b }")) << text;
  return verdict == "proved";
}

TEST(Mirrors, ShowBothPlacesAndAStateInWhichTheyDiffer) {
  Control control;
  const Result result = check_mirrors(load_model("tests/examples/lopsided-turns.rules"), control);
  ASSERT_EQ(result.findings.size(), 1U);
  const Finding& finding = result.findings[0];
  EXPECT_EQ(finding.id, "asymmetry:turns_match:blue_fires");
  ASSERT_EQ(finding.related.size(), 2U);
  EXPECT_NE(finding.related[0].code.find("if fog then 1 else 3"), std::string::npos);
  EXPECT_NE(finding.related[1].code.find("if fog then 2 else 3"), std::string::npos);
  EXPECT_EQ(finding.location, finding.related[1].location);
  EXPECT_EQ(finding.notes.back(),
            "When fog is true, the mirror image of `red_fires` gives 1, whereas `blue_fires` gives 2.");
  ASSERT_EQ(result.claims.size(), 3U);
  EXPECT_EQ(result.claims[1].status(), Status::proved);
  EXPECT_EQ(result.claims[2].status(), Status::proved);
}

TEST(Mirrors, CompareWhatStatementsMeanAndNotHowTheyAreWritten) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"gold[red] += 1", "gold[blue] = 1 + gold[blue]"},
      {"lead = neutral", "lead = neutral"},
      {"roll x = 2d6;  gold[red] = min(x, 12)", "roll y = 2d6;  gold[blue] = y"},
      {"roll x = d6 hitting <= 3", "roll x = d6 hitting < 4"},
      {"let n = gold[red] * 2;  repeat n { }", "let k = gold[blue] + gold[blue];  repeat max(k, 0) { }"},
      {"choose s in {red, blue} by red", "choose s in {red, blue} by blue"},
      {"choose n in 1..3 where n > 0", "choose n in {3, 1, 2}"},
      {"for s in {blue, red, neutral} { }", "for s in Side { }"},
      {"may x when not fog by red { stop }", "choose by blue { option y when fog == false { stop } option z { } }"},
      {"for t in Tank where t.side == red { t.hits = 1 }", "for u in Tank where u.side in {blue} { u.hits = 1 }"},
      {"while count(t in Tank where t.side == red) > 0 { break }", "while some(t in Tank: t.side == blue) { break }"},
      {"step a1 { } step a2 { goto a1 }", "step b1 { } step b2 { goto b1 }"},
      {"any order by red for s in Side { gold[s] = 0 }", "any order by blue for s in Side { gold[s] = 0 }"},
      {"check c1: gold[red] > 0", "check c2: gold[blue] != 0"},
  };
  for (const auto& [a, b] : pairs) EXPECT_TRUE(bodies_mirror(a, b)) << a;
}

TEST(Mirrors, FindADifferenceInEachPartOfEachStatement) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"gold[red] += 1", "gold[red] += 1"},
      {"gold[red] += 1", "gold[blue] -= 1"},
      {"fog = true", "lead = red"},
      {"fog = true", "if true { fog = true }"},
      {"fog = true", ""},
      {"gold[red] = gold[red] / 2", "gold[blue] = div_down(gold[blue], 2)"},
      {"let n = 1", "let n = true"},
      {"var n: 0..3 = 0", "var n: 0..4 = 0"},
      {"var n: 0..3 = 0;  var k: 0..3 = 0;  n = 1", "var n: 0..3 = 0;  var k: 0..3 = 0;  k = 1"},
      {"if fog { } else { stop }", "if fog { } else { return }"},
      {"repeat 2 { }", "repeat 3 { }"},
      {"while fog { break }", "while not fog { break }"},
      {"for s in {red, blue} { lead = s }", "for s in {red, blue} { lead = s }"},
      {"for t in Tank { }", "for t in Tank where t.hits < 2 { }"},
      {"for t in Tank { }", "for t in Side { }"},
      {"choose n in 1..3 by red", "choose n in 1..4 by blue"},
      {"choose n in 1..3 by red", "choose n in 1..3 by red"},
      {"choose n in 1..3 by red", "choose n in 1..3"},
      {"choose n in 1..3", "roll n in 1..3"},
      {"may x when fog by red { }", "may x by blue { }"},
      {"choose { option x { } }", "choose { option x { } option y { } }"},
      {"any order by red { step a1 { } }", "any order by outside { step b1 { } }"},
      {"roll x = d6", "roll x = d8"},
      {"roll x = d6", "roll x = 2d6"},
      {"roll x = d6", "roll x = d6 hitting > 0"},
      {"roll x = d6 hitting <= 3", "roll x = d6 hitting >= 4"},
      {"roll x = 2d6;  gold[red] = min(x, 11)", "roll x = 2d6;  gold[blue] = x"},
      {"roll x = for t in Tank where t.side == red: d6", "roll x = for t in Tank where t.side != red: d6"},
      {"step a1 { } step a2 { goto a1 }", "step b1 { } step b2 { goto b2 }"},
      {"check c1: fog", "check c2: not fog"},
  };
  for (const auto& [a, b] : pairs) EXPECT_FALSE(bodies_mirror(a, b)) << a << " against " << b;
}

TEST(Mirrors, ExchangeInAllThatTheFirstSideUses) {
  const auto both_use = [](const std::string& declarations) {
    return bodies_mirror("gold[red] = pay(red)", "gold[blue] = pay(blue)", declarations);
  };
  EXPECT_TRUE(both_use("table t[Side]: int = { neutral: 0, _: 2 } def pay(s: Side): int = t[s]"));
  EXPECT_FALSE(both_use("table t[Side]: int = { red: 1, _: 2 } def pay(s: Side): int = t[s]"));
  EXPECT_TRUE(both_use("set Armies = { red, blue } def pay(s: Side): int = if s in Armies then 1 else 0"));
  EXPECT_FALSE(both_use("set Rich = { red, neutral } def pay(s: Side): int = if s in Rich then 1 else 0"));
  const std::string rules = "ruling pay(s: Side): 0..3 meanwhile 1  rule x: pay = 1 when s == red ";
  EXPECT_TRUE(both_use(rules + "rule y: pay = 1 when s == blue"));
  EXPECT_FALSE(both_use(rules));
  EXPECT_FALSE(both_use(rules + "rule y: pay = 1 when s == blue  rule z: pay = 2 when fog overrides x"));
}

TEST(Mirrors, ExchangeVariablesAndFieldsButNotInTheCondition) {
  const std::string steps =
      "var x: 0..3 = 0  var y: 0..3 = 0  step a { x = y } step b { y = 0 } mirror m: a, b swapping x <-> y";
  EXPECT_EQ(mirror_verdict(steps + " when x == 0"), "proved");
  EXPECT_EQ(mirror_verdict(steps + " when y == 0"), "m:b");
  EXPECT_EQ(mirror_verdict("units Ship[2] { port: bool = false;  starboard: bool = false }"
                           "step a(s: Ship) { s.port = true } step b(s: Ship) { s.starboard = true }"
                           "mirror m: a, b swapping Ship.port <-> Ship.starboard"),
            "proved");
}

TEST(Mirrors, CompareDefsAndRulings) {
  const std::string start = "def a(n: 0..3): int = gold[red] + n  mirror m: a, b swapping red <-> blue ";
  EXPECT_EQ(mirror_verdict(start + "def b(k: 0..3): int = k + gold[blue]"), "proved");
  EXPECT_EQ(mirror_verdict(start + "def b(k: 0..4): int = k + gold[blue]"), "m");
  EXPECT_EQ(mirror_verdict(start + "def b: int = gold[blue]"), "m");
  EXPECT_EQ(mirror_verdict(start + "ruling b(k: 0..3): 0..12  rule r: b = gold[blue] + k"), "proved");
  EXPECT_EQ(mirror_verdict(start + "ruling b(k: 0..3): 0..12  rule r: b = gold[blue] + k when fog"), "m");
}

TEST(Mirrors, NameEachInnermostStepThatDiffers) {
  const std::string steps = R"(
    procedure pay(s: Side, n: int) { gold[s] -= n }
    step a1 { do pay(red, 1) }  step a2 { fog = true }  step a3 { roll x = d6;  gold[red] = x }
    step b1 { do pay(blue, 1) }  step b2 { fog = true }  step b3 { roll x = d6;  gold[blue] = x }
    step b1x { do pay(blue, 2) }  step b3x { roll x = d4;  gold[blue] = x }
    phase a { do a1;  do a2;  do a3 }
    mirror m: a, b swapping red <-> blue )";
  EXPECT_EQ(mirror_verdict(steps + "phase b { do b1;  do b2;  do b3 }"), "proved");
  EXPECT_EQ(mirror_verdict(steps + "phase b { do b1x;  do b2;  do b3x }"), "m:b1x m:b3x");
  EXPECT_EQ(mirror_verdict(steps + "phase b { do b1;  do b3 }"), "m:b");
  EXPECT_EQ(mirror_verdict(steps + "phase b { do b1;  do b3x }"), "m:b m:b3x");
  EXPECT_EQ(mirror_verdict(steps + "except b1x phase b { do b1x;  do b2;  do b3x }"), "m:b3x");
  EXPECT_EQ(mirror_verdict(steps + "except a2 phase b { do b1;  do b3 }"), "proved");
}

TEST(Mirrors, PairTheLocalsAroundInlineSteps) {
  const std::string start =
      "mirror m: a, b swapping red <-> blue play p { roll z = d2;  roll x = d6;  step a { gold[red] = x - z } roll y = "
      "d6 ";
  EXPECT_EQ(mirror_verdict(start + "step b { gold[blue] = y - z } }"), "proved");
  EXPECT_EQ(mirror_verdict(start + "step b { gold[blue] = z - y } }"), "m:b");
}

TEST(Mirrors, ProveNothingThatWasNotDecided) {
  EXPECT_EQ(mirror_verdict(
                "def a(n: int): int = min(n, 5000000) def b(n: int): int = n mirror m: a, b swapping red <-> blue"),
            "not proved");
  Control control;
  control.interrupted = true;
  const Result result = check_mirrors(load_model("tests/examples/lopsided-turns.rules"), control);
  EXPECT_TRUE(result.findings.empty());
  for (const Claim& claim : result.claims) EXPECT_EQ(claim.status(), Status::unknown);
}

// Of a step that should treat red and blue alike.
std::string own_image(const std::string& body, const std::string& more = "") {
  return mirror_verdict(fmt::format(R"(
    var rank[Side]: 0..1 = any  var pot: 0..3 = 0  set Armies = {{ red, blue }}
    step a {{ {} }}  {}  mirror m: a, a swapping red <-> blue)",
                                    body, more));
}

TEST(Mirrors, FindALoopWhoseOrderFavoursOneSide) {
  for (const char* body : {
           "for s in Side where all(t in Side: rank[s] >= rank[t]) { lead = s }",
           "for s in Armies { if rank[s] == 1 { lead = s;  break } }",
           "for s in Side { if rank[s] == 1 { return }  rank[s] = 1 }",
           "for s in Side { if rank[s] == 1 { stop }  rank[s] = 1 }",
           "for n in 1..2, s in Side where pot > 0 { pot -= 1;  rank[s] = 1 }",
           "for s in Armies, t in Armies where s != t and rank[s] == 1 { rank[t] = 0 }",
           "for s in Armies { roll x = d6;  if x == 6 { lead = s } }",
           "for s in Armies { choose n in 0..1 by s;  pot = n }",
           "for s in Armies { may grab when pot > 0 by s { pot = 0;  rank[s] = 1 } }",
           "for s in Armies { pot += if rank[s] == 1 then 1 else -1 }",
           "var last: Side = neutral;  step inner { for s in Armies { last = s } }  lead = last",
           ("for s in Armies { for t in Tank where t.side == s { t.side = lead } pot = count(t in Tank where t.side == "
            "s) }"),
       })
    EXPECT_TRUE(own_image(body).starts_with("m:")) << body;
  EXPECT_EQ(own_image("for s in Side { do take(s) }", "step take(s: Side) { if pot > 0 { pot -= 1;  rank[s] = 1 } }"),
            "m:a");
  EXPECT_EQ(own_image("do b(1)", "step b(n: 0..1) { for s in Armies where rank[s] == n { lead = s } }"), "m:b");
  EXPECT_EQ(own_image("for s in Armies where far[s] > 900 and far[s] == max(far[red], far[blue]) { lead = s }",
                      "var far[Side]: 0..1000 = 0"),
            "m:a");
}

TEST(Mirrors, ProveALoopWhoseOrderCannotMatter) {
  for (const char* body : {
           "for s in Side { gold[s] = min(9, gold[s] + rank[s]) }",
           "for s in Armies { roll x = d6;  gold[s] = x;  pot += rank[s];  fog = true }",
           "for s in Side { pot = max(pot, gold[s]) }",
           "for s in Side, t in Tank where t.hits < 2 and t.side == s { t.hits += 1;  gold[s] -= 1 }",
           "for s in Side { if rank[s] > pot { pot = rank[s] } }",
           "for s in Side { if rank[s] == 1 { fog = true;  break } }",
           "for s in Armies { roll x = d2;  pot = x }",
           "for s in Armies { choose n in 0..min(pot, 1) by neutral;  rank[s] = n;  pot -= n }",
           ("var best: -1..1 = -1;  var who: Side = neutral;  var tie: bool = false\n"
            "for s in Side { if rank[s] > best { best = rank[s];  who = s;  tie = false } else if rank[s] == best { "
            "tie "
            "= true } }\n"
            "if not tie { lead = who }"),
       })
    EXPECT_EQ(own_image(body), "proved") << body;
  EXPECT_EQ(own_image("for s in Side { do pay(s) }", "step pay(t: Side) { if gold[t] == 0 { return }  gold[t] -= 1 }"),
            "proved");
  EXPECT_EQ(mirror_verdict("var rank[Side]: 0..2 = any  step a { for s in {red, blue} where rank[s] == 2 { lead = s } }"
                           "mirror m: a, a swapping red <-> blue when rank[red] != rank[blue]"),
            "proved");
}

TEST(Mirrors, DoNotProveThatChoosingLaterGainsNothing) {
  EXPECT_EQ(own_image("for s in Side { choose n in 0..1 by s;  rank[s] = n }"), "not proved");
}

TEST(Mirrors, CoverWhatTheTypesAllowWhateverTheExamples) {
  EXPECT_EQ(mirror_verdict(R"(
    units Ship[1..2] { side: Side = any }
    step a { let n = count(s in Ship);  roll x = for s in Ship: d2;  gold[red] = n + x }
    step b { let n = count(s in Ship);  roll x = for s in Ship: d2;  gold[blue] = min(n, 2) + min(x, 4) }
    play p { do a;  do b }  setup armada { add 3 Ship {} }  mirror m: a, b swapping red <-> blue)"),
            "proved");
  EXPECT_EQ(mirror_verdict("def a(n: int): int = min(n, 5)  def b(n: int): int = n  example e { expect a(1) == b(1) }"
                           "mirror m: a, b swapping red <-> blue"),
            "m");
}

TEST(Mirrors, WalkEachPairOfStepsOnce) {
  std::string text = "step s0 { gold[lead] = 0 } mirror m: s60, s60 swapping red <-> blue ";
  for (int i = 1; i <= 60; ++i) text += fmt::format("step s{0} {{ do s{1};  do s{1} }}", i, i - 1);
  EXPECT_EQ(mirror_verdict(text), "proved");
}

}  // namespace
}  // namespace ruleproof
