#include "model/prose/lint.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "model/base/words.h"
#include "model/prose/book_file.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

std::vector<Finding> findings_in(const std::string& text, const std::string& name = "text.txt") {
  const Scratch scratch;
  return lint_document(read_document(scratch.write(name, text))).findings;
}

// "twice 1.2, nowhere 1.9, skip 1.3", in the order of the text.
std::string brief(const std::vector<Finding>& findings) {
  std::vector<std::string> parts;
  for (const Finding& finding : findings) {
    const char* kind = finding.kind == Kind::duplicate_number ? "twice "
                       : finding.kind == Kind::skipped_number ? "skip "
                                                              : "nowhere ";
    parts.push_back(kind + finding.subject);
  }
  return joined(parts, ", ");
}

struct Shape {
  std::string text;
  std::string expected;
};

// Each as plain text and as Markdown.
void expect_shapes(const std::vector<Shape>& shapes) {
  for (const Shape& shape : shapes) {
    for (const char* name : {"text.txt", "text.md"}) {
      EXPECT_EQ(brief(findings_in(shape.text, name)), shape.expected) << name << ":\n" << shape.text;
    }
  }
}

const std::string small_book =
    "1.1 Each player takes a fleet.\n\n1.2 The oldest player begins.\n\n2.1 Ships move in turn.\n\n"
    "2.1.1 A ship may tack.\n\n2.2 Ships fire after moving.\n\n3.1 The last ship afloat wins.\n\n";

TEST(Lint, FindsEachFaultBehindEveryKindOfMark) {
  for (const std::string form :
       {"@",     "@.",     "@:",    "@)",    "[@]",      "(@)", "- @", "- [@]?", "• @", "§ @",       "§@",     "▶ @",
        "**@**", "**@.**", "__@__", "### @", "## **@**", "> @", "\t@", "Rule @", "@ –", "* **[@]**", "@\u00a0"}) {
    for (const char* gap : {"\n", "\n\n", " "}) {
      if (gap[0] == ' ' && (form.find('#') != std::string::npos || form == "Rule @")) continue;
      std::string text;
      for (const char* number : {"4.1", "4.2", "4.2", "4.3", "4.5", "4.6"}) {
        text += std::string(form).replace(form.find('@'), 1, number) + " Ships may do this, but see 4.9." + gap;
      }
      expect_shapes({{text, "nowhere 4.9, twice 4.2, skip 4.4"}});
    }
  }
}

TEST(Lint, KnowsEveryStyleOfNumber) {
  expect_shapes({
      {"[19.0] AIR\n[19.1.0] Points\nSee 19.1 and 18.3.0.\n[19.1.1] Use\nText.\n[19.3.0] Support\nSee 19.1.4.\n",
       "skip 19.2.0, nowhere 19.1.4"},
      {"702.12. Haste\n\n702.12a It is quick.\n\n702.12b See rule 702.12d.\n\n702.12b It stacks.\n",
       "nowhere 702.12d, twice 702.12b"},
      {"704.5j One.\n\n704.5k Two.\n\n704.5m Three.\n\n704.5n Four.\n\n704.5p Five.\n\n704.5r Six.\n", "skip 704.5q"},
      {"3.2.3 Guns may fire:\n(i) at ships,\n(ii) at forts.\n3.2.4 See 3.2.3(ii) and 3.2.3(iv).\n",
       "nowhere 3.2.3(iv)"},
      {"3.2.3(i) At ships.\n3.2.3(ii) At forts.\n3.2.3(ii) At men.\n3.2.3(iv) At will.\n",
       "twice 3.2.3(ii), skip 3.2.3(iii)"},
      {"3.1 A ship may (a) sail or (b) row.\n3.2 See 3.1(b) and 3.1a.\n", ""},
      {"5.0 MOVES\n5.1 Roads\n5.11 Fast.\n5.12 Dry.\n5.2 Woods\n5.21 Slow, see 5.12.\n5.23 Dark, see 5.13.\n",
       "skip 5.22, nowhere 5.13"},
      {"A1.1 Men.\nA1.2 Guns, see B1.1.\nA1.2 Carts.\nB1.1 Woods, see A1.7.\n", "twice A1.2, nowhere A1.7"},
      {"1.1 Sail. See 1.1.3.\n1.2 Fire, as 1.9 says.\n", "nowhere 1.1.3, nowhere 1.9"},
      {"1.1 Ships\n1.2 Costs:\nReef\n1.5\nIce\n2.5\nFog\n1.3 Sail.\n1.4 Fire.\n1.5 Rest.\n2.1 Win.\n", ""},
      {"1.01 One.\n1.02 Two.\n1.04 Four.\n1.10 Ten.\n1.20 Twenty.\n1.30 Thirty.\n", "skip 1.03"},
      {"I. TIDE\n1. Roll.\nII. SHIPS\nA. Sail\n1. Go.\n2. Stop.\n2. Turn.\nB. Fire\n1. Aim, see II.A.1.\n2. See "
       "II.B.7.\nD. Mend\n",
       "twice II.A.2, nowhere II.B.7, skip II.C"},
      {"# Game\n## 1. Setup\nText.\n## 2. Moves\nText.\n## 2. Fights\nText.\n## 4. The end\nText.\n",
       "twice 2, skip 3"},
      {"1.1 roll a die\n1.2 move\n1.2 fight\n1.4 rest\n1.5 pass\n", "twice 1.2, skip 1.3"},
      {"1.1 Корабли идут.\n1.2 Пушки стреляют (см. 1.7).\n1.2 Конец.\n", "nowhere 1.7, twice 1.2"},
      {"1.1 Корабли идут. См. 1.7.\n1.2 Пушки стреляют. СМ. 1.8.\n", "nowhere 1.7, nowhere 1.8"},
      {"| No. | Rule |\n|---|---|\n| 1.1 | Sail. |\n| 1.2 | Fire. |\n| 1.2 | Mend. |\n| 1.3 | Rest. |\n", "twice 1.2"},
  });
}

TEST(Lint, ReadsTextThatHasLostItsLineBreaks) {
  const std::string text =
      "My notes ... JK I. TIDE SEGMENT 1 . Roll for the tide II. FLEET SEGMENT A. Sailing Phase 1. Raise anchors. 2. "
      "Plan "
      "raids and landings 3. Ships sink on a roll of 4. Then they are gone. 4. Pick one. a. Fishing, Trading b. "
      "Raiding c. Rest "
      "Ships have 7 MP's. B. Gun Phase Guns fire once. 1. Load. 2 * Aim at will. 3. Fire. 4. Count. III. END THE TURN";
  const std::vector<Finding> findings = findings_in(text);
  ASSERT_EQ(brief(findings), "skip II.B.2");
  EXPECT_NE(findings[0].notes.at(0).find("2 * Aim"), std::string::npos);
}

TEST(Lint, FindsABlockOfNumbersThatIsUsedAgain) {
  expect_shapes({
      {"3. Fights:\n3.1a At sea:\n3.1.1 Aim.\n3.1.2 Fire.\n3.1.3 Sink.\n3.1b In port:\n3.1.1 Guard:\nForts "
       "fire.\n3.1.2 Burn.\n3.2 Land.\n",
       "twice 3.1.1, twice 3.1.2"},
      {"## 1 Fights\n\n### 1.1a At sea\n\n#### 1.1.1 Aim\n\n#### 1.1.2 Fire\n\n### 1.1b In port\n\n#### 1.1.1 "
       "Guard\n\n#### 1.1.2 Burn\n",
       "twice 1.1.1, twice 1.1.2"},
      {"Contents\n1.1 Fleets 2\n1.2 Tides 3\n1.3 Winds 3\n\n1.1 Fleets\nTake one.\n1.2 Tides\nRoll.\n1.2 "
       "Storms\nHide.\n1.3 Winds\nBlow.\n",
       "twice 1.2"},
      {"**3.1** aim.\n\n**3.2** fire.\n\n**3.3** sink.\n\n**3.1** guard.\n\n**3.2** burn.\n", "twice 3.1, twice 3.2"},
      {small_book + "2.2 A stray rule.\n", "twice 2.2"},
  });
}

TEST(Lint, PassesOverWhatOnlyRepeatsANumber) {
  const std::string body =
      "1.0 Setup\nLay out the map.\n\n1.1 Fleets\nTake one.\n\n2.0 Play\n\n2.1 Sailing\nMove.\n\n2.2 Firing\nRoll.\n\n";
  for (const std::string& text : std::vector<std::string>{
           "1.0 Setup\n1.1 Fleets\n2.0 Play\n2.1 Sailing\n2.2 Firing\n\n" + body,
           "Contents\n\n1.0 Setup ........ 1\n2.0 Play ........ 12\n\n" + body,
           "1.0 Setup\t1\n1.1 Fleets\t1\n2.0 Play\t2\n\nWelcome aboard, all of you.\n\n" + body,
           "- [1.0 Setup](#10-setup)\n  - [1.1 Fleets](#1.7)\n- [2.0 Play](#20-play)\n\n" + body,
           "Table of Contents\n1.0 How to begin.\n2.0 How to go on.\n2.2 How to fight.\n\n" + body,
           body + "Index\n\nFiring 2.2\nFleets, 1.1, 2.1\n2.1 Sails\n1.1 Ships\n",
           body + "## Quick reference\n\n2.1 Ships move first.\n\n2.2 Then they fire.\n",
           body + "From the designer\n\n1.1 We tried three fleets.\n\n2.2 Dice are fun.\n",
           body + "## Changelog\n\n1.1 Fixed typos, and dropped rule 2.7.\n\n1.4 New map.\n",
           "Version history\n1.0 First printing.\n1.1 Fixed typos.\n1.3 New map.\n\n" + body,
           body + "See also:\n- 1.1 Fleets\n- 2.1 How ships move\n",
           body + "2.0 Play\n2.3 Sinking\nGlug.\n\n2.3 Sinking (continued)\nGlug.\n",
           body + "# The long game\n\n1.0 Ports\nBuild.\n\n1.1 Docks\nMend.\n",
           body + "| Rule | Topic |\n|---|---|\n| 1.1 | Fleets |\n| 2.2 | Guns |\n\n| Cost | Ground |\n|---|---|\n| "
                  "1.5 | Reef |\n",
           "1.1 May I go?\n1.2 May I aim?\n\n### 1.1 May I go?\nYes.\n\n### 1.2 May I aim?\nNo.\n",
           "## 1.1 Fleets\n\n**1.1** Take one.\n\n## 1.2 Tides\n\n**1.2** Roll.\n",
       }) {
    expect_shapes({{text, ""}});
  }
}

TEST(Lint, SeesPastAListOfChanges) {
  expect_shapes({{file_text("tests/text/change-list.txt"), "nowhere 1.1.9, nowhere 2.1.9, nowhere 2.2.9"},
                 {file_text("tests/text/opening-range.txt"), ""},
                 {file_text("tests/text/no-blank-lines.txt"), "twice 1.2"}});
  for (const std::string changes :
       {"Since last year\n1.2 Horse is faster.\n1.4 Guns are weaker.\n\n", "1.4 Guns are weaker.\n\n",
        "Changes in this edition\n- Horse is faster, and 1.7 is gone.\n\n", "## Version 2 changes\n\n1.2 Faster.\n\n",
        "Changelog\n1.2 Third printing.\n1.1 Second printing.\n\n"}) {
    for (const std::string mark : {"", "### "}) {
      std::string text = changes;
      for (const char* rule :
           {"1.1 Foot\nWalk, see 1.1.9.", "1.2 Horse\nRide.", "1.3 Carts\nRoll.", "1.4 Guns\nSee 1.9."})
        text += mark + rule + "\n\n";
      expect_shapes({{text, "nowhere 1.1.9, nowhere 1.9"}});
    }
  }
}

TEST(Lint, LetsListsRestart) {
  expect_shapes({
      {"Setup\n1. Shuffle.\n2. Deal.\n\nPlay\n1. Draw.\n2. Discard.\n3. Pass.\n", ""},
      {"1. Setup\n1. Shuffle.\n2. Deal.\n3. Cut.\n2. Play\n1. Draw.\n2. Discard.\n3. Scoring\n", ""},
      {"1. Setup\n1.1 Do this:\n1. Shuffle.\n2. Deal.\n2. Play\n2.1 Do that:\na. Draw.\nb. Pass.\n2.2 Or:\na. "
       "Rest.\n3. End\n",
       ""},
      {"## A\n1. One.\n2. Two.\n## B\n3. Three.\n4. Four.\n## C\n2. Two.\n", ""},
      {"Q. May I?\nA. Yes.\nQ. Twice?\nA. No.\n\nThanks to\nA. Smith\nC. Jones\n", ""},
      {"Roll a die:\n1. Calm\n3. Breeze\n6. Gale\n\nOr this:\n1. Calm\n2. Mist\n3-4. Rain\n5. Gale\n", ""},
      {"Raid\n\n1.1 Land.\n1.2 Burn.\n\nSiege\n\n1.1 Dig.\n1.2 Wait.\n1.3 Storm.\n", ""},
      {"Raid\n\n1.1 Setup\nLand.\n1.2 Length\nOne day.\n1.3 Loot\nAll.\n\nSiege\n\n1.1 Setup\nDig.\n1.2 Length\nA "
       "year.\n1.3 Walls\nHigh.\n",
       ""},
      {"## 1. Sea\n## 2. Land\n### 2.1 Forts\nText.\n# Appendix\n## 1. Map\nText.\n## 2. Tools\n### 2.1 Dice\nText.\n",
       ""},
      {"# Example game\n\n1.1 Sail.\n\nExample:\nA ship sails.\n\n1.3 Fire.\n", "skip 1.2"},
      {"1. Sail.\n2a. Fire.\n2b. Board.\n3. Mend.\n", ""},
      {"1. Sail.\n2. Fire.\n2. Board.\n3. Mend.\n5. Rest.\n", "twice 2, skip 4"},
  });
  EXPECT_EQ(brief(findings_in("## 1 Turn\n\n1. Sail.\n1. Fire.\n1. Mend, see 1.3.\n", "lazy.md")), "");
}

TEST(Lint, TellsAWrappedReferenceFromARule) {
  for (const std::string lines : {"as is set out for every kind of ship in rule\n1.2. The rest is the same.",
                                  "when the wind allows it and all is well (see\n2.1) and then stops.",
                                  "when the wind allows it, and the limits of\n2.1 Movement apply to it.",
                                  "and it may do so whenever it likes, though\n1.1 still applies.",
                                  "when the wind allows it and all is well.\n(2.1) Then it stops.",
                                  "when the wind allows it, and drifts another\n1.5 inches to the lee.",
                                  "when the wind allows it. It pays:\n- 1.5 MP in a reef\n- 2.5 Movement Points in ice",
                                  "if the die that its owner rolls shows a\n1. Otherwise it stays."}) {
    expect_shapes({{fmt::format("{}3.2 A ship may flee {}\n\n3.3 It may come back.\n", small_book, lines), ""}});
  }
}

TEST(Lint, TellsReferencesFromOtherNumbers) {
  for (const std::string words : {"Move 1.5 inches, or 2.5\" in a wind, or 1.5 to 2.5 hexes.",
                                  "Use a 1.5-inch base, within 2.75 cm.",
                                  "It costs $2.99 or 3.50 €.",
                                  "Printed on 1.12.2024, and revised 2.3.21.",
                                  "This is version 2.4, after v1.9 and edition 3.7.1.",
                                  "Odds of 1.5:1 or 2.5 to 1 win.",
                                  "Roll 2d6, 1D12@3 or 3d6.",
                                  "The average roll (3.5) is enough.",
                                  "Multiply by 1.5, or by 1.4.",
                                  "A ratio under 2.5 fails.",
                                  "Ships score 1.5x, and gain +2.5 or 3.3%.",
                                  "It results in 1.5 hits.",
                                  "See 7.4, and rule 18.3.0.",
                                  "See 2.7 of the base game.",
                                  "Series rule 2.8 does not apply.",
                                  "See https://example.org/rules/2.9 or map-2.9.pdf.",
                                  "See Figure 2.6 and Table 3.4.",
                                  "Made with Inkscape 1.3.2.",
                                  "We met at 3.30 pm.",
                                  "A hex is 2.4 km wide.",
                                  "See 2.0, 2.1.1 and chapter 3.",
                                  "It holds 1.000.000 men."}) {
    expect_shapes({{fmt::format("{}3.2 {}\n", small_book, words), ""}});
  }
  for (const std::string words :
       {"See 2.7.", "Ships flee (2.7).", "Ships flee [2.7] at once.", "As in 2.7, ships flee.", "Ships flee under 2.7.",
        "Rule 2.7 applies.", "See 2.1 and 2.7.", "See 2.1–2.7.", "Per §2.7, ships flee.",
        "Ships flee (see Flight, 2.7).", "See **2.7**.", "See [2.7](#flight).", "This is subject to\n2.7 at all times.",
        "Use the number from 2.2 or 2.7.", "Ships flee (cf. 2.7).", "Exception: 2.7."}) {
    expect_shapes({{fmt::format("{}3.2 {}\n", small_book, words), "nowhere 2.7"}});
  }
}

TEST(Lint, LetsAnExcerptBeginAnywhere) {
  expect_shapes({{"9.3 Ships flee, see 9.1 and 4.2.\n9.4 They return.\n12.5 Forts fall.\n", ""},
                 {"1.1 One.\n1.2–1.3 (Reserved)\n1.4 Four.\n", ""},
                 {"1.1 One.\n1.2 Two.\n3.1 Three.\n", "skip 2"}});
}

TEST(Lint, NamesTheLikelyTargetAndBothPlaces) {
  const std::vector<Finding> findings = findings_in("9.1.3 Aim.\n9.1.4 Fire.\n9.1.4 Rést, é see 9.14. Or see 9.14.\n");
  ASSERT_EQ(brief(findings), "twice 9.1.4, nowhere 9.14");
  EXPECT_EQ(findings[0].id, "duplicate-number:9.1.4");
  EXPECT_EQ(findings[0].location.line, 3);
  EXPECT_EQ(findings[0].related.at(0).location.line, 2);
  EXPECT_TRUE(findings[1].message.ends_with("9.1.4"));
  EXPECT_EQ(findings[1].location.column, 19);
  EXPECT_EQ(findings[1].related.size(), 2U);
}

TEST(Lint, ReadsNeitherCodeNorComments) {
  EXPECT_EQ(brief(findings_in(
                small_book + "```\n3.1 See 2.7.\n```\n\n<!--\n3.1 Old, see 2.8.\n-->\n\nType `see 2.9`.\n", "a.md")),
            "");
}

TEST(Lint, FollowsReferencesAcrossTheFilesOfABook) {
  const std::string block = "\n```rules\n```\n";
  Sources sources;
  sources.files.add(read_book_file("main.md", "1.1 See 1.2 and 2.4.\n\n1.3 Rest.\n" + block));
  sources.files.add(read_book_file("more.md", "1.2 Sail.\n\n2.1 See 1.3.\n" + block));
  sources.files.add(read_book_file("bare.rules", "// See 1.9.\n"));
  EXPECT_EQ(brief(lint_prose(sources)), "nowhere 2.4");
  EXPECT_EQ(brief(lint_prose(sources.files[FileId(0)])), "nowhere 1.2, skip 1.2");
}

}  // namespace
}  // namespace ruleproof
