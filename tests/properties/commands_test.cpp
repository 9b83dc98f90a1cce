// `mutate` and `play`, as a user runs them.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "model/load/load.h"
#include "properties/examples/edited_book.h"
#include "properties/mutants/changed_plays.h"
#include "properties/mutants/edits.h"
#include "tests/support/program.h"

namespace ruleproof {
namespace {

const std::string duel_book = R"(enum Side { red, blue }
enum Kind { foot, horse }
units Troop[2..3] { side: Side = any;  kind: Kind = any;  down: bool = false }
var hits[Side]: 0..3 = 0
var fled: bool = false
def enemy(s: Side): Side = if s == red then blue else red
def standing(s: Side): int = count(t in Troop where t.side == s and not t.down)
assume standing(red) > 0 and standing(blue) > 0
ruling value(t: Troop): 1..6
rule plain "2.1": value = 2
rule charge "2.2": value = 4 when t.kind == horse overrides plain
step fire "3" (s: Side) {
  roll scored = for t in Troop where t.side == s and not t.down: d6 hitting <= value(t)
  hits[enemy(s)] = scored
}
step lose "4" (s: Side) {
  repeat min(hits[s], standing(s)) {
    choose t in Troop where t.side == s and not t.down by s
    t.down = true
  }
}
play duel {
  do fire(red);  do fire(blue)
  do lose(red);  do lose(blue)
  may flee by red { fled = true }
}
always limit: all(s in Side: hits[s] <= 2)
setup even { add Troop { side: red, kind: horse };  add 2 Troop { side: blue } }
)";

nlohmann::json mutate_json(const std::string& text, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"mutate", scratch.write("book.rules", text), "--json", "-"});
  const ProgramRun run = run_ruleproof(flags);
  EXPECT_EQ(run.status, 0) << run.err;
  nlohmann::json json = nlohmann::json::parse(run.out);
  json.erase("book");
  for (nlohmann::json& mutant : json["mutants"]) mutant["location"].erase("file");
  return json;
}

// By "before => after".
std::map<std::string, std::string> fates(const nlohmann::json& json) {
  std::map<std::string, std::string> all;
  for (const nlohmann::json& mutant : json["mutants"]) {
    all[mutant["before"].get<std::string>() + " => " + mutant["after"].get<std::string>()] = mutant["status"];
  }
  return all;
}

bool shows(const ProgramRun& run, const std::string& words) { return run.out.find(words) != std::string::npos; }

TEST(Mutants, AreOfEveryKindAndLoadAndLeaveTheClaimsAlone) {
  const std::string rules = R"(
    enum Weather { clear, rain, snow }
    set Wet = { rain, snow }
    var weather: Weather = clear
    var x: -99..99 = 1
    table cost[Weather]: int = { clear: 1, _: 2 }
    play p {
      step one { roll r = 2d6;  x += (r - 1) * 2 } // a + comment
      step two { while (x > 0) and weather in Wet { x = div_down(-x, abs(cost[weather])) } }
      if all(w in Weather: cost[w] > x) { stop }
    }
  )";
  const std::string claims = R"(def big: bool = x > 50  always a: not big  assume x < 9  outcome o: x + 1
    setup s { x = 3 }  example e { rolls 1, 1;  expect x == 3 })";
  std::set<std::string> kinds;
  for (const auto& [edited, spared] :
       {std::pair(rules, claims),
        std::pair(duel_book.substr(0, duel_book.find("always")), std::string("always limit: hits[red] < 3"))}) {
    const Model model = load_text(edited + spared);
    for (const Mutant& mutant : make_mutants(model)) {
      kinds.insert(mutant.edit);
      EXPECT_LE(mutant.span.end, edited.size());
      // A rule that another overrides cannot go.
      if (mutant.edit == "rule removed") continue;
      EXPECT_NO_THROW(load_edited(model, {}, mutant.span, mutant.replacement)) << mutant.replacement;
    }
  }
  EXPECT_EQ(kinds,
            (std::set<std::string>{
                "case dropped",    "change removed",   "comparison changed", "condition dropped",  "condition reversed",
                "die changed",     "jump removed",     "limit dropped",      "loop run once",      "member dropped",
                "number changed",  "operator changed", "overrides dropped",  "quantifier changed", "rounding reversed",
                "rule removed",    "side swapped",     "sign dropped",       "step emptied",       "step removed",
                "steps exchanged", "truth reversed",   "value changed"}));
}

TEST(Mutants, ChangeOnlyThePlaysThatReachThem) {
  const auto book = [](int first, int second, int start) {
    return load_text(
        fmt::format("var x: 0..9 = {}  def gain: int = {}  step a {{ x = gain }}  step b {{ x = {} }}"
                    "play one {{ do a }}  play two {{ do b }}  play both {{ do a;  do b }}",
                    start, first, second));
  };
  using Names = std::vector<std::string>;
  const Fingerprints original = fingerprints_of(book(1, 2, 0));
  EXPECT_EQ(changed_plays(original, book(1, 2, 0)), Names{});
  EXPECT_EQ(changed_plays(original, book(3, 2, 0)), (Names{"both", "one"}));
  EXPECT_EQ(changed_plays(original, book(1, 3, 0)), (Names{"both", "two"}));
  EXPECT_EQ(changed_plays(original, book(1, 2, 3)), (Names{"both", "one", "two"}));
}

TEST(Mutate, TellsTheCaughtFromTheUnnoticedAndTheHarmless) {
  const nlohmann::json json = mutate_json(duel_book);
  const std::map<std::string, std::string> all = fates(json);
  EXPECT_EQ(all.at("overrides plain => "), "caught");
  EXPECT_EQ(all.at("4 => 5"), "survived");
  EXPECT_EQ(all.at("red => blue"), "survived");
  EXPECT_EQ(all.at("do fire(red); do fire(blue) => do fire(blue); do fire(red)"), "no_change");
  EXPECT_EQ(all.at("do lose(red); do lose(blue) => do lose(blue); do lose(red)"), "no_change");
  EXPECT_NE(all.at("do fire(blue) do lose(red) => do lose(red) do fire(blue)"), "no_change");
  const double caught = json["counts"]["caught"];
  EXPECT_DOUBLE_EQ(json["score"].get<double>(), caught / (caught + json["counts"]["survived"].get<double>()));

  std::set<std::string> examples;
  for (const nlohmann::json& mutant : json["mutants"]) {
    if (mutant.contains("example")) examples.insert(mutant["example"].get<std::string>());
  }
  std::string strengthened = duel_book;
  for (const std::string& example : examples) strengthened += example + "\n";
  EXPECT_GT(mutate_json(strengthened)["score"].get<double>(), 0.9);
}

TEST(Mutate, AnEditThatNeverEndsChangesPlay) {
  const std::string book = "var x: 0..3 = 0  play p { while x < 3 { x += 1 } }";
  const std::vector<std::string> flags{"--engine", "fuzz", "--runs", "20"};
  EXPECT_EQ(fates(mutate_json(book, flags)).at("x += 1 => "), "survived");
  EXPECT_EQ(fates(mutate_json(book + "  example e { }", flags)).at("x += 1 => "), "caught");
}

TEST(Mutate, OffersAnExampleThatCatchesAnotherChooser) {
  const std::string book = "enum Side { red, blue }  var x: 0..1 = 0  play p { may go by red { x = 1 } }\n";
  const nlohmann::json mutants = mutate_json(book)["mutants"];
  const auto swap = std::find_if(mutants.begin(), mutants.end(), [](auto& one) { return one["after"] == "blue"; });
  ASSERT_NE(swap, mutants.end());
  EXPECT_EQ(fates(mutate_json(book + swap->at("example").get<std::string>())).at("red => blue"), "caught");
}

TEST(Mutate, SeesAnotherAnswerOfARulingThatNothingAsks) {
  const nlohmann::json json = mutate_json("ruling r(n: 1..3): 0..9  rule a: r = 5 when n < 3  rule b: r = 8 otherwise");
  EXPECT_EQ(fates(json).at("5 => 6"), "survived");
  EXPECT_GT(json["counts"]["survived"], 3);
}

TEST(Mutate, AFindingOfTheUneditedBookCatchesNothing) {
  const nlohmann::json json = mutate_json("var x: 0..9 = 0  play p { x = 4 }  always never: x == 0");
  EXPECT_EQ(fates(json).at("4 => 5"), "survived");
}

TEST(Mutate, ASampleIsTheSameForAnyJobs) {
  const nlohmann::json one = mutate_json(duel_book, {"--sample", "8", "--jobs", "1"});
  EXPECT_EQ(one["mutants"].size(), 8U);
  EXPECT_EQ(one, mutate_json(duel_book, {"--sample", "8", "--jobs", "3"}));
}

TEST(Mutate, EditsOneFileAndGatesOnTheScore) {
  const Scratch scratch;
  scratch.write("part.md", "1.1 A gain.\n\n> ```rules\n> step gain {\n>   x += 2\n> }\n> ```\n");
  const std::string book = scratch.write("book.rules", "include \"part.md\"  var x: 0..9 = 0  play p { do gain }");
  const ProgramRun run = run_ruleproof({"mutate", book, "--file", "part.md", "--min-score", "90"});
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(shows(run, "Rule 1.1\n") && shows(run, "`2` becomes `3`") && !shows(run, "book.rules")) << run.out;
  EXPECT_EQ(run_ruleproof({"mutate", book, "--file", "other.md"}).status, 2);
}

TEST(Play, TakesDiceAndChoicesUndoesAndSavesAnExampleThatHolds) {
  const Scratch scratch;
  const std::string book = scratch.write("book.rules", duel_book);
  const ProgramRun run = run_ruleproof(
      {"play", book}, "even\n7\n6\nundo\n3\nwhy value\n6, 6\nnobody\n#3\n1\nstate\nsave rout " + book + "\nquit\n");
  EXPECT_EQ(run.status, 0) << run.err;
  for (const char* words : {"Type 1 face from 1 to 6", "Took back 1 move", "#2 (Blue's first foot troop)",
                            "Type one of the options", "The run is over", "fled: yes", "#3.down", "Added to"}) {
    EXPECT_TRUE(shows(run, words)) << words << "\n" << run.out;
  }
  EXPECT_TRUE(scratch.read("book.rules").starts_with(duel_book));
  const ProgramRun told = run_ruleproof({"play", book, "--example", "rout"});
  EXPECT_EQ(told.status, 0);
  EXPECT_TRUE(shows(told, "The example holds.")) << told.out;
}

TEST(Play, SaysWhyARulingAnsweredAsItDid) {
  const Scratch scratch;
  const ProgramRun run = run_ruleproof({"play", scratch.write("book.rules", duel_book), "--setup", "even"}, "why\n");
  EXPECT_TRUE(shows(run, "decides") && shows(run, "set aside") && shows(run, "2.2")) << run.out;
}

TEST(Play, StartsFromARandomOrATypedSetup) {
  const Scratch scratch;
  const std::string book = scratch.write("book.rules", duel_book);
  EXPECT_TRUE(shows(run_ruleproof({"play", book}, "random\nauto\n"), "The run is over"));
  const ProgramRun run =
      run_ruleproof({"play", book}, "add 2 Troop { side: red }\nadd 3 Troop { side: red }  add Troop { side: blue }\n");
  EXPECT_TRUE(shows(run, "That will not do") && shows(run, "type 3 faces")) << run.out;
}

TEST(Play, RefusesWhatTheBookDoesNotHaveAndLosesNothing) {
  const Scratch scratch;
  const std::string book = scratch.write("book.rules", duel_book);
  const ProgramRun misspelt = run_ruleproof({"play", book, "--setup", "evne"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_NE(misspelt.err.find("did you mean `even`"), std::string::npos);
  EXPECT_EQ(run_ruleproof({"play", book, "--example", "none"}).status, 2);
  const ProgramRun run = run_ruleproof({"play", book, "--setup", "even"},
                                       "save fire " + book + "\nsave 9{ " + book + "\nsave ok a.txt\n\033[2J\n");
  EXPECT_EQ(scratch.read("book.rules"), duel_book);
  EXPECT_FALSE(shows(run, "Added") || shows(run, "\033"));
}

}  // namespace
}  // namespace ruleproof
