// `ruleproof diff`, as its users run it.
#include <gtest/gtest.h>

#include "tests/compare/diffed.h"

namespace ruleproof {
namespace {

const std::string duel = R"(
  enum Kind { fighter, bomber, scout }
  units Plane[1..3] { kind: Kind = any;  hurt: bool = false }
  var wind: 0..3 = any
  var kills: 0..3 = 0
  assume wind < 3
  ruling value(p: Plane): 0..6
  rule fighters: value = 3 when p.kind == fighter and not p.hurt
  rule others: value = 1 when p.kind != fighter and not p.hurt
  rule wounded: value = 2 when p.hurt
  play fight {
    for p in Plane {
      roll flak = d2
      p.hurt = flak == 1 and p.kind != scout
      roll hit = d6 hitting <= value(p)
      kills += hit
    }
  }
  outcome killed: kills
  outcome calm: wind == 0
)";
const std::string flawed = duel + R"(
  rule gusts: value = 0 when wind == 2 and p.kind == scout
  rule never: value = 5 when wind == 3
)";

TEST(Diff, RenamingAndReorderingChangeNothing) {
  std::string after = edited(edited(flawed, "rule gusts", "rule winds"), "rule never", "rule idle");
  after = edited(edited(after, "fighter, bomber, scout", "scout, fighter, bomber"), "wind ", "breeze ");
  after =
      edited(edited(after, "  var wind: 0..3 = any\n", ""), "  ruling", "var breeze: 0..3 = any  // moved\n  ruling");
  for (const std::string& edition : {flawed, after}) {
    const Diffed diffed = diff(flawed, edition);
    EXPECT_EQ(diffed.status, 0);
    EXPECT_EQ(diffed.found, Ids());
    EXPECT_EQ(diffed.fixed, Ids());
    EXPECT_EQ(diffed.status_of("changed-ruling:value"), "proved");
    EXPECT_EQ(diffed.status_of("changed-outcome:killed"), "proved");
  }
}

TEST(Diff, OnlyNewFindingsFail) {
  const Diffed broken = diff(duel, flawed);
  EXPECT_EQ(broken.status, 1);
  EXPECT_EQ(broken.found.at(0), "contradiction:value:gusts+others");
  const Diffed mended = diff(flawed, duel);
  EXPECT_EQ(mended.status, 0);
  EXPECT_EQ(mended.fixed.at(0), "contradiction:value:gusts+others");
  EXPECT_EQ(mended.found.at(0), "changed-ruling:value");
}

TEST(Diff, ShowsTheSmallestSetUpInWhichARulingAndTheOddsChanged) {
  const std::string after = edited(duel, "value = 3", "value = 4");
  const Diffed diffed = diff(duel, after);
  EXPECT_EQ(diffed.status, 0);
  ASSERT_EQ(diffed.found, (Ids{"changed-ruling:value", "changed-outcome:killed"}));
  std::string examples;
  for (const nlohmann::json& finding : diffed.json["findings"]) {
    EXPECT_EQ(finding["witness"]["units"], 1);
    examples += finding["witness"]["example"].get<std::string>() + "\n";
  }
  EXPECT_EQ(diffed.json["findings"][1]["comparison"]["columns"][0]["values"]["1"]["min_exact"], "5/12");
  EXPECT_EQ(diffed.json["findings"][1]["comparison"]["columns"][1]["values"]["1"]["min_exact"], "1/2");
  const Scratch scratch;
  EXPECT_EQ(run_ruleproof({"check", scratch.write("new.rules", after + examples), "--effort", "quick"}).status, 0)
      << examples;
  EXPECT_EQ(run_ruleproof({"check", scratch.write("old.rules", duel + examples), "--effort", "quick"}).status, 1);
}

TEST(Diff, ARulingChangesOnlyWhereASetUpOrARunGets) {
  const auto changes = [](const std::string& value) {
    return diff(duel, edited(duel, "value = 2", "value = " + value)).found;
  };
  EXPECT_EQ(changes("if p.kind == bomber then 3 else 2").at(0), "changed-ruling:value");
  EXPECT_EQ(changes("if p.kind == scout then 3 else 2"), Ids());
  EXPECT_EQ(changes("if wind == 3 then 3 else 2"), Ids());
}

TEST(Diff, ComparesOnlySetUpsThatBothAllow) {
  const std::string after =
      edited(edited(duel, "wind < 3", "wind > 0"), "value = 3", "value = if wind == 1 or wind == 2 then 3 else 6");
  EXPECT_EQ(diff(duel, after).found, Ids{"narrowed-setups:fight"});
}

struct Replacement {
  std::string book;
  std::string from;
  std::string to;
};

void expect_either_way(const std::string& claim, const std::string& status, const std::vector<Replacement>& changes) {
  for (const auto& [book, from, to] : changes) {
    const std::string other = edited(book, from, to);
    EXPECT_EQ(diff(book, other).status_of(claim), status) << book << "\nto\n" << other;
    EXPECT_EQ(diff(other, book).status_of(claim), status) << other << "\nto\n" << book;
  }
}

TEST(Diff, FindsChangedOddsInWhatOnlyOneEditionHasOrReads) {
  const std::string o = " var won: bool = false  outcome o: won ";
  expect_either_way(
      "changed-outcome:o", "refuted",
      {
          {o + "play p { won = false }", "play p { won = false }",
           "units U[0..2] { } play p { won = count(u in U) == 2 }"},
          {o + "units U[0..2] { }  play p { won = false }", "play p { won = false }",
           "var u: U? = any  play p { won = u != none }"},
          {o + "units U[1..2] { }  play p { }", "{ }  play p { }",
           "{ big: bool = any }  play p { won = count(u in U where u.big) == 2 }"},
          {o + "enum K { a }  var f[K]: bool = any  play p { won = f[a] and all(k in K: f[k]) }", "{ a }", "{ a, b }"},
          {o + "var n: bool = any  play p { won = n }", "play p { won = n }",
           "units U[0..9] { r: 0..99 = any }  assume n implies count(u in U where u.r == 77) > 3  play p { }"},
          {o + "enum K { a, b, c }  var k: K = any  var n: bool = any  assume n or k == c  play p { won = n }",
           "{ a, b, c }  var k: K = any  var n: bool = any  assume n or k == c  play p { won = n }",
           "{ b, d, c }  var k: K = any  var n: bool = any  play p { }"},
          {o + "ambiguity a { x \"\", y \"\" }  play p { won = a != y }", "x \"\", y \"\" }  play p { won = a != y }",
           "y \"\", z \"\", w \"\" }  play p { won = false }"},
      });
}

TEST(Diff, FindsAChangedRulingWhereverEitherEditionAsksIt) {
  const std::string v = "var t: 0..1 = 0  var x: 0..9 = 0  ruling v: int ";
  expect_either_way(
      "changed-ruling:v", "refuted",
      {
          {v + "rule r: v = 1  play p { t = 1;  x = v }", "v = 1  play p { t = 1;", "v = 1 + t  play p { t = 0;"},
          {v + "rule r: v = 1  play p { t = 1;  x = v }", "v = 1  play p { t = 1;", "v = 2 / (2 + t)  play p { t = 0;"},
          {v + "rule r: v = 2 / (2 + t)  play p { t = 1;  x = v }", "v = 2 / (2 + t)  play p { t = 1;",
           "v = 1  play p { t = 0;"},
          {v + "var c: 0..1 = 0  rule r: v = t * c  play p { t = 1;  x = v }", "c: 0..1 = 0", "c: 0..1 = 1"},
          {v + "rule r: v = 1  var n: 0..1 = 0  play p { t = 1;  n = 1;  x = v }",
           "v = 1  var n: 0..1 = 0  play p { t = 1;  n = 1", "v = 1 + t  var n: 2..3 = 2  play p { t = 1;  n = 3"},
          {v + "rule r: v = 1  play p { x = v }  play q { t = 0 }", "v = 1  play p { x = v }  play q { t = 0 }",
           "v = 1 + t  play p { x = v }  play q { t = 1;  x = v }"},
          {v + "meanwhile 1  rule r: v = 1 when t == 1  play p { x = v }", " when t == 1", ""},
          {"ruling v(n: int): int  var x: 0..9 = 0  rule r: v = 1  play p { x = v(1) }", "v = 1  play p { x = v(1) }",
           "v = 2  play p { x = v(2) }"},
          {"ruling v: K  enum K { a, b }  rule r: v = a", "{ a, b }  rule r: v = a", "{ c, d, e }  rule r: v = c"},
      });
}

TEST(Diff, ProvesNothingOfWhatItCouldNotCompare) {
  const std::string o = "var won: bool = false  outcome o: won  play p { } ";
  expect_either_way(
      "changed-outcome:o", "tested",
      {
          {o + "play q { }", "q { }", "r { won = true }"},
          {o + "var n: bool = any  assume of q: n  play q { }", "n  play q { }", "not n  play q { won = true }"},
          {o, "play p { }", "ambiguity a { x \"\", y \"\" }  play p { won = a == y }"},
      });
  expect_either_way("changed-outcome:o", "unknown",
                    {{"var n: bool = any  play p { }  play q { }  outcome o of p: n", "of p", "of q"}});
  const std::string v = "var t: 0..1 = 0  var n: 0..2 = any  ruling v: bool ";
  expect_either_way(
      "changed-ruling:v", "tested",
      {
          {v + "rule r: v = n > 0  assume v  play p { }", "n > 0", "n > 1"},
          {v + "rule r: v = t == 0 play p { check c: v }  play q { }", "t == 0 play p { check c: v }  play q { }",
           "true play p { check c: v }  play s { t = 1;  check d: v }"},
          {"enum K { a }  ruling v(k: K): bool  rule r: v = k == a", "{ a }", "{ a, b }"},
      });
  expect_either_way("changed-ruling:v", "unknown",
                    {{v + "rule r: v = true  assume n == 0", "true  assume n == 0", "false  assume n == 1"}});
  expect_either_way("changed-ruling:v", "proved",
                    {{v + "rule r: v = n > t  play p { check c: v }", "v }", "v }  play q { t = 1;  check d: v }"}});
}

TEST(Diff, CellsThatStartDifferentlyStayAsTheyStart) {
  const std::string v = "var t[0..1]: 0..1 = { 0: 1, 1: 0 }  ruling v: 0..1  rule r: v = 0  play p { }";
  expect_either_way("changed-ruling:v", "proved", {{v, "v = 0", "v = t[1]"}});
  expect_either_way("changed-ruling:v", "refuted", {{v, "v = 0", "v = t[0]"}});
}

const std::string long_siege = R"(
  enum Side { host }
  var rubble: 0..1000000000000 = 0
  var taken: bool = false
  play siege {
    for day in 1..12 { roll stones = d10;  rubble = rubble * 10 + stones - 1 }
    roll die = d6
    choose by host { option ladders { taken = die >= 5 }  option mine { taken = die <= 2 } }
  }
  outcome falls for host: taken and mod(rubble, 2) == 0
)";

TEST(Diff, EstimatesWhatIsTooLargeToSolveAndSaysSo) {
  const Diffed easier = diff(long_siege, edited(long_siege, ">= 5", ">= 3"));
  ASSERT_EQ(easier.found, Ids{"changed-outcome:falls"});
  EXPECT_EQ(easier.status, 0);
  EXPECT_EQ(easier.status_of("changed-outcome:falls"), "unknown");
  EXPECT_NE(easier.json["findings"][0].dump().find("estimates, from 16,384 and 16,384 games with random choices"),
            std::string::npos);
  EXPECT_EQ(diff(long_siege, edited(long_siege, "die >= 5", "die == 3 or die == 4")).found, Ids{});
}

TEST(Diff, PlayersWhoSearchShowAChangeThatRandomOnesDoNot) {
  const std::string one_way =
      edited(edited(long_siege, "die >= 5", "die <= 2"), " and mod(rubble, 2) == 0", " and mod(rubble, 1000) > 0");
  const Diffed two_ways = diff(one_way, edited(one_way, "mine { taken = die <= 2", "mine { taken = die >= 5"));
  ASSERT_EQ(two_ways.found, Ids{"changed-outcome:falls"});
  EXPECT_NE(two_ways.json["findings"][0].dump().find("between players who search"), std::string::npos);
}

TEST(Diff, AFindingThatASearchMissedIsNeitherFixedNorNew) {
  const std::string shallow = "var n: 0..100000 = any  play p { roll x = d6;  check safe: n != 0 }";
  const std::string deep = edited(shallow, "n != 0", "n != 77777");
  const Ids blind = {"--engine", "explore", "--states", "100"};
  const Diffed moved = diff(shallow, deep, blind);
  EXPECT_EQ(moved.fixed, Ids());
  EXPECT_NE(moved.json.dump().find("not proved to be gone"), std::string::npos);
  const std::string wide = edited(deep, "0..100000", "77770..100000");
  EXPECT_EQ(diff(deep, wide, blind).found, Ids{"narrowed-setups:n"});
}

TEST(Diff, OneDetailOfAFindingCanBeFixed) {
  const std::string before = "enum S { a, b, c }  ruling r(s: S): bool  rule one: r = true when s == a";
  EXPECT_EQ(diff(before, edited(before, "s == a", "s != c")).fixed, Ids{"gap:r:b"});
}

TEST(Diff, SinceReadsTheBookAndItsIncludesFromGit) {
  const Scratch scratch;
  const std::string book = scratch.write("my rules/book.rules", "include \"../core.rules\"");
  scratch.write("core.rules", duel);
  EXPECT_NE(run_ruleproof({"diff", book, "--since", "HEAD"}).status, 0);
  ASSERT_EQ(run_shell("cd '" + scratch.path() + "' && git init -q && git add . && git commit -qm first").status, 0);
  scratch.write("core.rules", flawed);
  const ProgramRun run = run_ruleproof({"diff", book, "--since", "HEAD", "--effort", "quick"});
  EXPECT_EQ(run.status, 1);
  EXPECT_NE(run.out.find("contradiction:value:gusts+others"), std::string::npos);
  EXPECT_EQ(scratch.read("core.rules"), flawed);

  const auto refusal = [](const Ids& arguments) {
    const ProgramRun refused = run_ruleproof(arguments);
    return refused.status == 2 ? refused.err : "";
  };
  EXPECT_NE(refusal({"diff", book, "--since", "v9"}).find("no revision `v9`"), std::string::npos);
  EXPECT_NE(refusal({"diff", book, "--since=--all"}).find("no revision `--all`"), std::string::npos);
  EXPECT_NE(refusal({"diff", scratch.write("later.rules", duel), "--since", "HEAD"}).find("does not have this file"),
            std::string::npos);
  EXPECT_NE(refusal({"diff", book}).find("two books"), std::string::npos);
}

}  // namespace
}  // namespace ruleproof
