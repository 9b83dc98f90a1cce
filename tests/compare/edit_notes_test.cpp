// What `diff` tells of promises, set-ups and numbers that an edit took away or changed.
#include <gtest/gtest.h>

#include "tests/compare/diffed.h"

namespace ruleproof {
namespace {

const std::string harvest = R"(
  enum Side { red, blue }
  units Cart[1..2] { full: bool = any;  moved: bool = false must clear by rest }
  var grain: 0..9 = 2
  var gold[Side]: 0..3 = 1
  def fed: bool = grain >= 2
  step reap { roll crop = d4;  grain += crop;  check reaped: grain > crop;  for c in Cart { c.moved = true } }
  step rest { for c in Cart { c.moved = false } }
  step red_pays { gold[red] = 0 }  step blue_pays { gold[blue] = 0 }
  play year { do reap;  do rest;  do red_pays;  do blue_pays }
  always stocked: fed and grain <= 6
  always grows after reap: grain > old(grain)
  possible plenty: grain >= 5
  whenever settled(s: Side): gold[s] > 0 leads to gold[s] == 0
  mirror fair: red_pays, blue_pays swapping red <-> blue
  setup one_cart { add Cart { full: true } }
  example good_year from one_cart { rolls 4;  expect grain == 6 }
)";

// The ids of the notes on promises.
Ids promise_notes(const Diffed& diffed) {
  Ids ids = diffed.found;
  std::erase_if(ids, [](const std::string& id) { return id.find("-promise:") == std::string::npos; });
  return ids;
}

nlohmann::json note_of(const Diffed& diffed, const std::string& id) {
  for (const nlohmann::json& finding : diffed.json["findings"]) {
    if (finding["id"] == id) return finding;
  }
  ADD_FAILURE() << "no " << id;
  return {};
}

bool says(const nlohmann::json& note, const std::string& words) { return note.dump().find(words) != std::string::npos; }

TEST(EditNotes, APromiseThatIsStrengthenedRewordedOrRenamedIsQuiet) {
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"grain <= 6", "7 > grain"},
           {"always stocked: fed and grain <= 6", "always low \"2.1\": grain >= 2  always high: grain < 7"},
           {"grain >= 2", "grain > 1"},
           {"grain > old(grain)", "grain - old(grain) >= 1 and fed"},
           {"plenty: grain >= 5", "wealth: grain == 6"},
           {"(s: Side): gold[s] > 0 leads to gold[s] == 0", "(t: Side): true leads to gold[t] < 1"},
           {"reaped: grain > crop", "gathered: grain >= crop + 2"},
           {"red_pays, blue_pays swapping red <-> blue", "blue_pays, red_pays swapping blue <-> red"},
           {"expect grain == 6", "expect gold[red] == 0;  expect 6 == grain"},
           {"grain", "corn"},
           {"rest", "winter"},
           {"fed", "nourished"},
           {" must clear by rest }", " }  always cleared after rest: not some(c in Cart: c.moved)"},
       })
    EXPECT_EQ(promise_notes(diff(harvest, edited(harvest, from, to))), Ids()) << to;
}

TEST(EditNotes, NameEachPromiseThatIsDroppedOrWeakened) {
  for (const auto& [from, to, id] : std::vector<std::array<std::string, 3>>{
           {"always stocked: fed and grain <= 6", "", "dropped-promise:stocked"},
           {"check reaped: grain > crop;", "", "dropped-promise:reaped"},
           {" must clear by rest", "", "dropped-promise:Cart.moved"},
           {"mirror fair: red_pays, blue_pays swapping red <-> blue", "", "dropped-promise:fair"},
           {"example good_year", "// ", "dropped-promise:good_year"},
           {"grain <= 6", "grain <= 7", "weakened-promise:stocked"},
           {"always stocked:", "always stocked after reap:", "weakened-promise:stocked"},
           {"grain >= 2", "true", "weakened-promise:stocked"},
           {"> old(grain)", ">= old(grain)", "weakened-promise:grows"},
           {"grain >= 5", "grain >= 4", "weakened-promise:plenty"},
           {"leads to", "can reach", "weakened-promise:settled"},
           {"grain > crop", "grain >= crop", "weakened-promise:reaped"},
           {"by rest", "by red_pays", "weakened-promise:Cart.moved"},
           {"red <-> blue", "red <-> blue when grain > 0", "weakened-promise:fair"},
           {"grain == 6", "grain > 0", "weakened-promise:good_year"},
           {"full: true", "full: false", "weakened-promise:good_year"},
       }) {
    const Diffed diffed = diff(harvest, edited(harvest, from, to));
    EXPECT_EQ(promise_notes(diffed), Ids{id}) << from;
    EXPECT_TRUE(says(note_of(diffed, id), "still holds on the new rules")) << from;
    EXPECT_EQ(diffed.status, 0);
  }
}

TEST(EditNotes, TryTheOldPromiseOnTheNewRules) {
  std::string after = edited(edited(harvest, "d4", "d6"), "grain <= 6", "grain <= 8");
  after = edited(edited(after, "grain += crop;  check reaped: grain > crop;", "grain = crop + grain * (crop - crop);"),
                 "grain == 6", "grain == 4");
  const Diffed diffed = diff(harvest, after);
  for (const char* id : {"weakened-promise:stocked", "dropped-promise:reaped", "weakened-promise:good_year"}) {
    const nlohmann::json note = note_of(diffed, id);
    EXPECT_TRUE(says(note, "The old one fails on the new rules")) << note;
    EXPECT_TRUE(says(note["witness"]["example"], "rolls")) << note;
    EXPECT_FALSE(says(note, "as_it_")) << note;
  }
  const Diffed untried = diff("var n: 0..3 = 0  play p { }  always low: n < 2", "play p { }");
  EXPECT_TRUE(says(note_of(untried, "dropped-promise:low"), "cannot be tried on the new rules"));
}

TEST(EditNotes, APromiseMayMoveToAnotherFileButNotOutOfTheBook) {
  const Scratch scratch;
  const std::string rules = "var n: 0..3 = 0  play p { n = 2 }\n";
  scratch.write("promises.rules", "def low: bool = n < 3  always small: low");
  const std::string split = scratch.write("split.rules", rules + "include \"promises.rules\"");
  const std::string whole = scratch.write("whole.rules", "always small: low  def low: bool = n < 3  " + rules);
  EXPECT_EQ(diff_files(split, whole).found, Ids());
  const nlohmann::json note =
      note_of(diff_files(split, scratch.write("bare.rules", edited(rules, "n = 2", "n = 3"))), "dropped-promise:small");
  EXPECT_TRUE(says(note, "promises.rules, which the book no longer includes"));
  EXPECT_TRUE(says(note, "fails on the new rules"));
}

TEST(EditNotes, ShowASetUpThatIsLeftOut) {
  const std::string convoy = R"(
    enum Sea { calm, rough, icy }
    units Ship[1..30] { speed: 1..3 = any }
    var sea: Sea = any  var days: 0..9 = any  var sunk: bool = false
    def afloat: int = count(s in Ship)
    assume days < 8
    play sail { sunk = sea == rough }
  )";
  for (const auto& [from, to, subject, shown] : std::vector<std::array<std::string, 4>>{
           {"1..30", "1..29", "Ship", "add 30 Ship"},
           {"1..30", "2..30", "Ship", "can no longer be 1"},
           {"1..3 ", "1..2 ", "Ship.speed", "#1.speed to be 3"},
           {"0..9", "0..6", "days", "days to be 7"},
           {", icy", "", "sea", "sea to be icy"},
           {"Sea = any", "Sea = calm", "sea", "sea to be rough"},
           {"days < 8", "days < 7", "sail", "days = 7"},
           {"days < 8", "days < 8 and afloat != 25", "sail", "add 25 Ship"},
           {"assume", "var escort: bool = any  assume escort and days != 3  assume", "sail", "days = 3"},
       }) {
    const Diffed diffed = diff(convoy, edited(convoy, from, to));
    EXPECT_EQ(diffed.found, Ids{"narrowed-setups:" + subject}) << to;
    EXPECT_TRUE(says(note_of(diffed, "narrowed-setups:" + subject), shown)) << diffed.json["findings"];
  }
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"0..9", "0..7"},
           {"1..30", "0..31"},
           {"days < 8", "not days > 8"},
           {"assume", "var escort: bool = any  assume escort or sea == calm  assume"}}) {
    const Diffed diffed = diff(convoy, edited(convoy, from, to));
    EXPECT_EQ(diffed.found, Ids()) << to;
    EXPECT_FALSE(says(diffed.json, "not settled")) << to;
  }
}

TEST(EditNotes, TellOfANumberThatChangedWhileItsBlockDidNot) {
  const std::string book =
      "# Archery\n\n1.1 The range is long.\n\n```rules\nconst NEEDED = 4\n```\n\n"
      "1.2 Each of the two archers rolls a d6, and hits on 4 or more (see 1.1 and page 7).\n"
      "Wind gives -1 per 3 hexes.\n\n"
      "```rules\nvar hit: bool = false  play shot { roll die = d6;  hit = die >= NEEDED }\n```\n";
  const auto found = [&](const std::string& after) {
    const Scratch scratch;
    return diff_files(scratch.write("old.md", book), scratch.write("new.md", after)).found;
  };
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{{"on 4", "on 5"},
                                                                                 {"hits on 4", "scores a hit on **5**"},
                                                                                 {"a d6,", "a d8,"},
                                                                                 {"two", "three"},
                                                                                 {"-1", "+1"},
                                                                                 {"per 3", "per 2"}})
    EXPECT_EQ(found(edited(book, from, to)), Ids{"number-changed:1.2"}) << to;
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"4", "5"}, {"on 4", "on four"}, {"1.", "2."}, {"page 7", "page 8"}, {"hits on", "succeeds with"}})
    EXPECT_EQ(found(edited(book, from, to)), Ids()) << to;
}

}  // namespace
}  // namespace ruleproof
