// `replace`, `withdraw` and `optional`.
#include "tests/sheets/folder.h"

namespace ruleproof {
namespace {

class Errata : public BookFolder {
 protected:
  void SetUp() override {
    write("printed.md", R"(# The inn

**3.3** A guest has up to three points of health.

```rules
var health: 0..3 = any
play evening { let cups = 1;  do drink;  step pay { check paid: cups == 2 } }
```

**3.4** Ale restores a <point>.

```rules
step drink { health += 1 }
```

**3.5** Nobody comes in unhurt and well rested.

```rules
assume health != 2
```
)");
  }

  void sheet(const std::string& errata) const { write("sheet.rules", "include \"printed.md\"\n" + errata); }
};

TEST_F(Errata, AReplacementTakesThePlaceAndTheCitationOfTheOld) {
  EXPECT_EQ(findings_of("printed.md"), (Ids{"out-of-range:drink:health", "violation:paid"}));
  sheet("replace step drink { health -= 1 }");
  const Json found = with_id(report({"check", "sheet.rules"}).at("findings"), "out-of-range:drink:health");
  EXPECT_EQ(found.at("citation"), "3.4");
  EXPECT_EQ(found.at("location").at("file"), "sheet.rules");
}

TEST_F(Errata, AnInlineStepIsReplacedAmongItsLocalsOrTakenOut) {
  const std::string capped = "replace step drink { health = min(3, health + 1) }\n";
  sheet(capped + "replace step pay { check paid: cups == 1 }");
  EXPECT_EQ(findings_of("sheet.rules"), Ids());
  sheet(capped + "replace step pay { check paid_twice: cups == 3 }");
  EXPECT_EQ(findings_of("sheet.rules"), Ids{"violation:paid_twice"});
  sheet(capped + "withdraw pay");
  EXPECT_EQ(findings_of("sheet.rules"), Ids());
}

TEST_F(Errata, AnAssumptionIsWithdrawnWordForWord) {
  const std::string rest = "withdraw pay\nreplace step drink { check not_two: health != 2 }\n";
  sheet(rest);
  EXPECT_EQ(findings_of("sheet.rules"), Ids());
  sheet(rest + "withdraw assume health  !=  2");
  EXPECT_EQ(findings_of("sheet.rules"), Ids{"violation:not_two"});
}

TEST_F(Errata, TheOuterSheetCountsAndTwoSideBySideAreRefused) {
  sheet("withdraw pay\nreplace step drink { health -= 1 }");
  write("later.rules", "include \"sheet.rules\"\nreplace step drink { health = 3 }");
  EXPECT_EQ(findings_of("later.rules"), Ids());
  write("rival.rules", "include \"printed.md\"\nreplace step drink { health = 3 }");
  write("both.rules", "include \"sheet.rules\"\ninclude \"rival.rules\"");
  EXPECT_TRUE(contains_in_order(refusal_of("both.rules"), {"rival.rules:2", "also amended at sheet.rules:3"}));
}

TEST_F(Errata, EachMistakeGetsItsMend) {
  const std::vector<std::pair<std::string, Words>> cases{
      {"replace step drnk { }", {"no included file has `drnk`", "did you mean `drink`?"}},
      {"withdraw drink", {"printed.md:7", "`drink` is withdrawn at sheet.rules:2"}},
      {"step own { }\nreplace step own { }", {"an erratum amends an included file"}},
      {"step drink { }", {"sheet.rules:2", "write `replace`", "printed.md:13", "step drink { health += 1 }"}},
      {"replace drink { }", {"as in `replace step drink"}},
      {"replace def pay: int = 1", {"stands inline"}}};
  for (const auto& [errata, said] : cases) {
    sheet(errata);
    EXPECT_TRUE(contains_in_order(refusal_of("sheet.rules"), said));
  }
}

TEST_F(Errata, ThePageShowsTheOldParagraphStruckOutBesideTheNew) {
  write("sheet.md",
        "```rules\ninclude \"printed.md\"\n```\n\n**3.4** Ale heals up to three.\n\n"
        "```rules\nreplace step drink { health = min(3, health + 1) }\n```\n");
  EXPECT_EQ(findings_of("sheet.md"), Ids{"violation:paid"});
  const std::string page = run_ruleproof({"check", "sheet.md", "--html", "-"}).out;
  EXPECT_TRUE(
      contains_in_order(page, {"class=\"errata\"", "<del>", "Ale restores", "</del>", "Ale heals up to three"}));
  EXPECT_EQ(occurrences(page, "<point>"), 0U);
}

TEST_F(Errata, TheWordsAreNotReserved) {
  write("own.rules",
        "var replace: bool = false\nvar optional: bool = true\nstep withdraw { replace = optional }\n"
        "play p {\n  do withdraw\n  optional = false\n}");
  EXPECT_EQ(findings_of("own.rules"), Ids());
}

TEST_F(Errata, AReplacedRuleCanBeMutatedAway) {
  write("printed.rules", "ruling r: 0..3\nrule only: r = 1\nvar x: 0..3 = 0\nplay p { x = r }");
  write("sheet.rules", "include \"printed.rules\"\nreplace rule only: r = 2");
  EXPECT_TRUE(contains_in_order(report({"mutate", "sheet.rules"}).dump(), {"gap:r", "rule removed"}) ||
              contains_in_order(report({"mutate", "sheet.rules"}).dump(), {"rule removed", "gap:r"}));
}

class OptionalRules : public BookFolder {
 protected:
  void SetUp() override {
    write("night.rules", R"(optional night "Night fighting"
optional fog "12.2" "Fog"
assume not (night and fog)
var sight: 0..2 = any
assume sight > 0
step dusk { if night { sight -= 2 } }
play watch { do dusk }
possible blind: sight == 0
outcome seen: sight
setup noon { sight = 2 }
example by_day from noon { expect sight == 2 }
example by_night from noon { night = true;  expect sight == 0 }
)");
  }
};

TEST_F(OptionalRules, AreCheckedBothWaysAndAreNoAmbiguity) {
  const Json result = report({"check", "night.rules"});
  ASSERT_EQ(ids_in(result), Ids{"out-of-range:dusk:sight"});
  EXPECT_EQ(result.at("findings").at(0).at("readings").at("night"), Json::array({"true"}));
  EXPECT_TRUE(result.at("questions").empty()) << result.at("questions");
  EXPECT_TRUE(with_id(result.at("claims"), "ambiguity:night").is_null());
  write("pasted.rules", "include \"night.rules\"\n" + result.at("findings").at(0).at("witness").value("example", ""));
  EXPECT_EQ(findings_of("pasted.rules").size(), 2U);
}

TEST_F(OptionalRules, WhatNoOptionHelpsIsStillReported) {
  write("more.rules", "optional night\nvar x: 0..2 = 0\nplay p { if night { x = 1 } }\npossible two: x == 2");
  EXPECT_EQ(findings_of("more.rules"), Ids{"impossible:two"});
}

TEST_F(OptionalRules, BeyondTheLimitOfCombinationsNothingIsCalledImpossible) {
  write("many.rules",
        "optional a  optional b  optional c  optional d  optional e  optional f\n"
        "ambiguity doubt { one, other }\nvar x: bool = false\n"
        "play p { x = a and b and c and d and e and f and (doubt == one or doubt == other) }\n"
        "possible all_on: x");
  EXPECT_EQ(findings_of("many.rules"), Ids());
}

TEST_F(OptionalRules, AreOffInOddsUnlessDefined) {
  const auto mean = [](Words options) {
    options.insert(options.begin(), {"odds", "night.rules", "--setup", "noon"});
    return report(options).at("outcomes").at("seen").at("mean").at("min").get<double>();
  };
  EXPECT_EQ(mean({}), 2);
  EXPECT_EQ(mean({"-D", "night=true"}), 0);
  EXPECT_FALSE(findings_of("night.rules", {"-D", "night=false"}).contains("out-of-range:dusk:sight"));
  EXPECT_EQ(findings_of("night.rules", {"-D", "night=true"}), Ids{"out-of-range:dusk:sight"});
  EXPECT_TRUE(contains_in_order(run_ruleproof({"check", "night.rules", "-D", "night=1"}).err, {"true or false"}));
}

}  // namespace
}  // namespace ruleproof
