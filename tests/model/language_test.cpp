// What the constructs of the language mean, seen through the findings of small books.
#include <gtest/gtest.h>

#include <set>

#include <fmt/core.h>
#include "model/base/words.h"
#include "model/load/load.h"
#include "reports/text/scope_text.h"
#include "tests/support/contains.h"
#include "workbench/check.h"

namespace ruleproof {
namespace {

using Ids = std::set<std::string>;

Result checked(const std::string& text, const CheckSettings& settings = {}) {
  Control control;
  return check_book(load_text(text), settings, control);
}

Ids ids_of(const Result& result) {
  Ids ids;
  for (const Finding& finding : result.findings) {
    if (finding.level() != Level::question) ids.insert(finding.id);
  }
  return ids;
}

Ids found(const std::string& text) { return ids_of(checked(text)); }

Claim claim_of(const Result& result, const std::string& id) {
  for (const Claim& claim : result.claims) {
    if (claim.id == id) return claim;
  }
  ADD_FAILURE() << "no claim " << id;
  return {};
}

}  // namespace

TEST(Language, OperatorsBindAsDocumented) {
  EXPECT_EQ(found(R"(play p {
    check a: 1 + 2 * 3 == 7 and -2 - -3 == 1 and 10 - 3 - 2 == 5
    check b: (false implies false implies false) and not 1 == 2
    check c: (if true then 1 else 2 + 5) == 1 and 3 in 1..1 + 2 and (true or false and false)
    check d: count(x in 1..3, y in 1..x) == 6 and sum(x in {2, 2, 3}: x) == 5 and all(x in 1..0: false)
    check e: abs(-3) == 3 and min(4, 2, 3) == 2 and mod(-7, 2) == 1 and div_up(-7, 2) == -3
    check wrong: 2 * 3 + 1 == 8
  })"),
            Ids{"violation:wrong"});
}

TEST(Language, NotInIsTheOppositeOfIn) {
  EXPECT_EQ(found(R"(enum Kind { foot, horse, gun }  enum Other { foot }  set Slow = { foot, gun }
    const FAR = 4 not in 1..3  var k: Kind = any  var n: 0..5 = any
    play p {
      check lists: (k not in {foot, gun}) == (k == horse) and (k not in Slow) == (k == horse) and FAR
      check binds: (n + 1 not in 1..2 + 1 and true) == (n > 2) and (not n not in {2}) == (n == 2)
      check filters: count(x in Kind where x not in {foot}) == 2
      check wrong: n not in {5}
    })"),
            Ids{"violation:wrong"});
}

TEST(Language, LogicStopsEarlyButQuantifiersDoNot) {
  EXPECT_EQ(found("var x: 0..1 = any  play p { check c: x == 0 or 1 / x == 1 }"), Ids{});
  EXPECT_EQ(found("play p { check c: some(x in {1, 0}: 1 / x == 1) }"), Ids{"out-of-range:c"});
}

TEST(Language, IdsCarryRulesAndArguments) {
  EXPECT_EQ(found(R"(enum Side { red, blue }
    ruling r(s: Side, n: 0..1, wet: bool): 0..3
    rule zeta: r = 1 when s == red
    rule alpha: r = 2 when wet)"),
            (Ids{"contradiction:r:alpha+zeta:red,true", "gap:r:blue,false"}));
  EXPECT_EQ(found("units U[1] { n: 0..1 = 1 }  play p { step s { for u in U { u.n += 1 } } }"),
            Ids{"out-of-range:s:U.n"});
  EXPECT_EQ(
      found("enum E { a, b }  var m[E][0..1]: bool = false must clear by s  play p { step s { m[b][1] = true } }"),
      Ids{"violation:m:b"});
}

TEST(Language, AFaultInADefBelongsToTheStepThatAsked) {
  EXPECT_EQ(found(R"(var x: 0..3 = any  var y: bool = any
    def half: int = x / 2
    play p { if y { step one { let h = half } } else { step two { let h = half } } })"),
            (Ids{"rounding:one", "rounding:two"}));
}

TEST(Language, JumpsEndTheStepsThatTheyLeaveAndStopEndsNone) {
  const std::string promise = " always never after inner: false";
  EXPECT_EQ(found("play p { while true { phase outer { step inner { break } } } }" + promise), Ids{"violation:never"});
  EXPECT_EQ(found("play p { step inner { goto last }  step last { } }" + promise), Ids{"violation:never"});
  EXPECT_EQ(found("play p { step inner { stop } }" + promise), Ids{});
}

TEST(Language, ForFixesItsDomainAndTestsWhereInTurn) {
  EXPECT_EQ(found(R"(var n: 0..9 = 2  var turns: 0..9 = 0
    play p {
      for i in 1..n where turns == 0 or i == 9 { turns += 1;  n = 9 }
      check once: turns == 1
      repeat n { n = 0;  turns = min(9, turns + 1) }
      check nine: turns == 9
    })"),
            Ids{});
}

TEST(Language, OldKeepsBindersAndParameters) {
  EXPECT_EQ(found(R"(enum Side { red, blue }  units U[2] { side: Side = any;  hp: 0..2 = 2 }
    step hurt(s: Side) { for u in U where u.side == s { u.hp -= 1 } }
    play p { do hurt(red);  do hurt(blue) }
    always right after hurt: all(u in U: u.hp == old(u.hp) - (if u.side == s then 1 else 0))
    always wrong after hurt: s == red or all(u in U: u.hp == old(u.hp)))"),
            Ids{"violation:wrong:blue"});
}

TEST(Language, AFaultInAnAssumptionIsReportedUnlessAnotherRejectsTheSetup) {
  EXPECT_EQ(found("var x: 0..2 = any  assume 2 / x > 0"), Ids{"out-of-range:main"});
  EXPECT_EQ(found("var x: 0..2 = any  assume 2 / x > 0  assume x > 0"), Ids{});
}

TEST(Language, UnitsAreOneOptionOnlyIfNothingTellsThemApart) {
  const std::string ships = "enum P { me }  units S[2] { sunk: bool = false }  var flag: S? = none  ";
  EXPECT_EQ(found(ships + "play p { choose s in S;  s.sunk = true }"), Ids{});
  EXPECT_EQ(
      found(ships + "play p { choose f in S by me;  flag = f;  do lose }  step lose { choose s in S;  s.sunk = true }"),
      Ids{"no-chooser:lose"});
}

TEST(Language, WordProcessorSymbolsMeanWhatTheyLookLike) {
  EXPECT_EQ(found("states S { a → b;  b –> c }  var s: S = a  var n: 0..3 = 3\n"
                  "play p { step one “1.1” { s = b;  s = c;  n = n – 1 }  check c: n ≤ 2 and\u00A0n ≥ 2 }"),
            Ids{});
}

TEST(Language, ConstantsAndTablesMayDependOnAReading) {
  const Result result = checked(R"(ambiguity size { small "s", large "l" }
    const STEP = if size == small then 1 else 5
    table t[bool]: int = { _: STEP }
    var n: 0..3 = 0
    play p { n += t[true] })");
  ASSERT_EQ(ids_of(result), Ids{"out-of-range:p:n"});
  EXPECT_EQ(result.findings[0].readings.at("size"), std::vector<std::string>{"large"});
}

TEST(Verdicts, NoRunFindingsCountReadingsTogetherOrAlone) {
  const Result result = checked(R"(ambiguity way { one "1", two "2" }  var n: 0..1 = 0
    play p { if way == two { step only_two { n = 1 } } }
    possible raised: n == 1)");
  ASSERT_EQ(ids_of(result), Ids{"impossible:raised"});
  EXPECT_EQ(result.findings[0].readings.at("way"), std::vector<std::string>{"one"});
}

TEST(Verdicts, AFaultWithholdsWhatLiesBeyondItAndQualifiesProofs) {
  const Result result = checked(R"(var n: 0..3 = 0  ruling r: 0..3
    play p { n = r;  step later { n = 2 } }
    always small: n < 2)");
  EXPECT_EQ(ids_of(result), Ids{"gap:r"});
  EXPECT_EQ(claim_of(result, "unreachable-step:later").status(), Status::unknown);
  EXPECT_EQ(claim_of(result, "violation:small").assuming, std::vector<std::string>{"gap:r"});
}

TEST(Verdicts, AFaultWithholdsWhatFollowsItInOneExpression) {
  EXPECT_EQ(found(R"(var n: 0..9 = 0  ruling r(k: 1..2): 0..3  rule second: r = 1 when k == 2
    play p { n = sum(k in 1..2: r(k)) })"),
            Ids{"gap:r"});
}

TEST(Verdicts, OnlyTheOutermostDeadStepIsReported) {
  EXPECT_EQ(
      found("var n: 0..1 = 0  step called { }  play p { if n == 1 { phase outer { step inner { }  do called } } }"),
      Ids{"unreachable-step:outer"});
}

TEST(Verdicts, LeavingOutAPlayWithholdsNoRunFindings) {
  const std::string book = "step shared { }  step orphan { }  play a { }  play b { do shared }";
  EXPECT_EQ(found(book), Ids{"unreachable-step:orphan"});
  EXPECT_EQ(ids_of(checked(book, {.selection = {.plays = {"a"}}})), Ids{});
}

TEST(Verdicts, FuzzingAloneProvesNoPromise) {
  const Result result =
      checked("var n: 0..9 = 0  play p { while n < 3 { step s { roll d = d2;  n += d - 1 } } }  always low: n < 5",
              {.smt = false, .explore = false, .units = false, .runs = 500});
  EXPECT_EQ(claim_of(result, "violation:low").status(), Status::tested);
  EXPECT_EQ(scope_text(claim_of(result, "violation:low").scope), "500 random runs");
  EXPECT_EQ(claim_of(result, "endless:p").status(), Status::unknown);
}

TEST(Verdicts, APlayThatIsTooLargeToVisitEndsIfItsLoopsRunDown) {
  const auto ending = [](const std::string& limit) {
    return claim_of(
        checked("var n: 0..9000 = 0  play p { while " + limit + " { roll d = d2;  n += d } }", {.states = 100}),
        "endless:p");
  };
  EXPECT_EQ(scope_text(ending("n < 8000").scope), "every run, as each loop uses something up");
  EXPECT_EQ(ending("n < 8000").assuming, std::vector<std::string>{});
  EXPECT_EQ(ending("true").assuming, std::vector<std::string>{"out-of-range:p:n"});
}

TEST(Verdicts, ASetUpIsFoundHoweverManyTheReadingsThatNoAssumptionConsults) {
  std::string book = "var n: 0..1 = 0\n";
  std::string play;
  for (int i = 0; i < 12; ++i) {
    book += fmt::format("ambiguity a{0} {{ low{0} \"Low\", high{0} \"High\" }}\n", i);
    play += fmt::format("if a{0} == low{0} {{ n = 1 }}\n", i);
  }
  EXPECT_EQ(claim_of(checked(book + "play p {\n" + play + "}"), "no-setup:p").status(), Status::proved);
}

TEST(Verdicts, AScopeCoversNoBattleThatTheAssumptionsRuleOut) {
  const Result result = checked(R"(units U[0..6] { f: bool = any }  var x: 0..3 = 0  assume count(u in U) <= 2
    play p { for u in U { x += 1 } })",
                                {.smt = false, .units = false});
  EXPECT_EQ(scope_text(claim_of(result, "out-of-range:p").scope), "every battle of up to 2 units");
}

TEST(Verdicts, ATestedClaimNamesThePlaysThatAreNotProved) {
  const Result result = checked(R"(var n: 0..99999 = 0  step up { roll d = d2;  n += d - 1 }  always low: n < 9000
    play brief { do up }  play long { while n < 8000 { do up } })",
                                {.smt = false, .fuzz = false, .units = false, .states = 100});
  EXPECT_TRUE(contains_in_order(scope_text(claim_of(result, "violation:low").scope),
                                {"in long, ", "; proved in the other plays"}));
  EXPECT_TRUE(scope_text(claim_of(result, "endless:long").scope).ends_with("states"));
}

TEST(Verdicts, AReadingMayLeaveNoSetUpByAFaultInAnAssumption) {
  const Result result = checked(R"(var i: 1..2 = any  var v[-2..0]: 0..3 = 1  ambiguity way { near "", far "" }
    play p { }  assume (way == far implies v[i] > 0) implies i > 0)");
  EXPECT_NE(claim_of(result, "no-setup:p").status(), Status::proved);
}

TEST(Witness, LeavesOutForcedPicksAndSumsUpUntouchedCells) {
  const Result result = checked(R"(enum Side { red }  var depot[1..4]: 0..2 = any
    play p { choose i in 2..2 by red;  roll d = d2;  check low: depot[i] + d < 4 })");
  const Story story = result.findings.at(0).witness.value_or(Story());
  EXPECT_EQ(story.setup, "depot[2] is 2 and depot is 0 elsewhere");
  EXPECT_EQ(story.summary, "1d2 shows 2.");
}

TEST(Verdicts, AcceptCoversLongerIdsAndIsPointedOutWhenStale) {
  const Result result = checked(R"(ruling r(b: bool): 0..1  accept "gap:r" "meant"  accept "gap:r:tru" "no such id")");
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_TRUE(result.findings[0].known && result.findings[1].known);
  ASSERT_EQ(result.notices.size(), 1U);
  EXPECT_TRUE(contains_in_order(result.notices[0], {"gap:r:tru", "is gone"}));
}

TEST(Witness, PastedIntoTheBookItFailsAsAnExample) {
  const std::vector<std::string> books{
      "enum E { a, b }  table t[E][0..3]: int = { a: { _: 1 } }",
      R"(enum P { me }  enum G { gun, bomb }  units A[1] { }  units B[2] { ammo[G]: 0..2 = any;  mate: B? = any }
         assume some(b in B: b.mate != none and b.ammo[bomb] == 2)
         var n: -2..2 = 0  step add(k: int) { n = n * 2 + k }
         play p { choose b in B, k in -1..0 where b.mate != none and b.ammo[bomb] == 2 by me
                  roll g in G;  roll d = 2d6
                  any order by me { do add(0);  do add(k) }
                  check c: not (g == bomb and d == 11 and n == -2) })",
      R"(var n: 0..9 = 0  enum P { me }  step add(k: int) { n = n * 2 + k }
         play p { any order by me { do add(0);  do add(1) }  check c: n == 1 })"};
  for (const std::string& book : books) {
    const Result result = checked(book);
    const auto error = std::find_if(result.findings.begin(), result.findings.end(),
                                    [](const Finding& finding) { return finding.level() == Level::error; });
    ASSERT_NE(error, result.findings.end()) << book;
    const std::string example = error->witness.value_or(Story()).example;
    const Result again = checked(joined({book, example}, "\n"));
    const auto failed = std::find_if(again.findings.begin(), again.findings.end(),
                                     [](const Finding& finding) { return finding.kind == Kind::failed_example; });
    ASSERT_NE(failed, again.findings.end()) << example;
    EXPECT_TRUE(contains_in_order(failed->message, {error->message})) << example;
  }
}

TEST(PhaseGraph, LinksEachStepToWhatCanBeginNext) {
  const Result result = checked(
      "var n: 0..2 = 0  play p { while n < 2 { phase round { step a { n += 1 }  step b { } } }  step last { } }");
  const PhaseGraph& graph = result.books[0].phase_graphs.at(0);
  Ids edges;
  for (const auto& edge : graph.edges) edges.insert(graph.nodes[edge.first].name + ">" + graph.nodes[edge.second].name);
  EXPECT_EQ(edges, (Ids{"p>round", "p>last", "round>a", "a>b", "round>round", "round>last"}));
}

}  // namespace ruleproof
