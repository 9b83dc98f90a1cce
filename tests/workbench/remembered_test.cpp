// A check with a cache must give what one without gives, and must not do again what an edit has left alone.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "model/flow/part.h"
#include "model/load/load.h"
#include "platform/cache.h"
#include "reports/formats/formats.h"
#include "solver/compare/readings.h"
#include "solver/smt/unreached.h"
#include "tests/support/edited.h"
#include "tests/support/program.h"
#include "workbench/check.h"

namespace ruleproof {
namespace {

const std::string two_plays = R"(
enum Kind { scout, tank }
units Troop[1..3] { kind: Kind = any;  hurt: bool = false }
var stock: 0..9 = 4
var ferry: 0..5 = 0
table reach[Kind]: int = { scout: 2, tank: 4 }
ruling toll(n: int): int
rule cheap: toll = 1 when n < 3
rule dear: toll = 2 when n >= 3
step cross { roll d = d4  ferry = min(5, toll(d)) }
play crossing { do cross }
assume of crossing: count(t in Troop) <= 2
ruling wounds(k: Kind): bool
rule scouts_are_hurt: wounds = true when k == scout
rule others_are_not: wounds = false otherwise
step fire {
  for t in Troop { roll hit = d6 hitting <= reach[t.kind]  if hit > 0 and wounds(t.kind) { t.hurt = true } }
  stock -= 1
}
play battle { repeat 4 { do fire } }
always tanks_are_safe of battle: all(t in Troop: t.hurt implies t.kind == scout)
whenever runs_low of battle: stock == 3 leads to stock == 1
)";

std::string fingerprint_of_battle(const std::string& text) {
  const Model model = load_text(text);
  return flow::Part(model, {scenarios(model, {.plays = {"battle"}}).at(0).entry}).fingerprint();
}

TEST(Fingerprint, OutlastsEditsToTheRestOfTheBook) {
  const std::string usual = fingerprint_of_battle(two_plays);
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"enum Kind", "// A remark.\n\nenum Kind"},
           {"n < 3", "n < 2 or n == 6"},
           {"<= 2\n", "<= 2 and stock > 1\n"},
           {"rule cheap", "rule free: toll = 0 when n == 0 overrides cheap\nrule cheap"},
           {"play crossing {",
            "step wait { ferry = 0 }\npossible far of crossing: ferry == 2\nplay crossing { do wait "},
           {"step cross", "play drill { do fire }\nstep cross"}})
    EXPECT_EQ(fingerprint_of_battle(edited(two_plays, from, to)), usual) << to;
}

TEST(Fingerprint, ChangesWithAllThatAPlayRestsOn) {
  std::set<std::string> seen{fingerprint_of_battle(two_plays)};
  for (const auto& [from, to] :
       std::vector<std::pair<std::string, std::string>>{{"0..9 = 4", "0..9 = 3"},
                                                        {"0..9 = 4", "0..9 = any"},
                                                        {"0..9 = 4", "0..8 = 4"},
                                                        {"[1..3]", "[0..3]"},
                                                        {"[1..3]", "[1..4]"},
                                                        {"bool = false", "bool = true"},
                                                        {"tank: 4", "tank: 5"},
                                                        {"d6", "d8"},
                                                        {"d6 hitting", "d6 reroll <= 1 hitting"},
                                                        {"when k == scout", "when k == tank"},
                                                        {"repeat 4", "repeat 5"},
                                                        {"leads to", "can reach"},
                                                        {"runs_low", "runs_out"},
                                                        {"assume of crossing:", "assume"}})
    EXPECT_TRUE(seen.insert(fingerprint_of_battle(edited(two_plays, from, to))).second) << to;
}

TEST(Fingerprint, TakesInBothEndsOfAGraphThatIsDigestedInPieces) {
  const auto with_ends = [](int first, int last) {
    std::string text = "var n: 0..99999 = 0  play battle { n = " + std::to_string(first) + "\n";
    for (int step = 10; step < 20'000; ++step) text += "if n == " + std::to_string(step) + " { n = 0 }\n";
    return fingerprint_of_battle(text + "n = " + std::to_string(last) + " }");
  };
  EXPECT_EQ((std::set{with_ends(1, 2), with_ends(3, 2), with_ends(1, 3), with_ends(1, 2)}).size(), 3U);
}

std::string checked_with(Cache* cache, const std::string& text, const CheckSettings& settings = {}) {
  Control control{.cache = cache};
  return render_json(check_book(load_text(text), settings, control));
}

TEST(CachedCheck, DoesAgainOnlyThePlayThatWasEdited) {
  const Scratch scratch;
  const auto counts_for = [&](const std::string& text, const CheckSettings& settings = {}) {
    Cache cache(scratch.path());
    cache.least_time = {};
    EXPECT_EQ(checked_with(&cache, text, settings), checked_with(nullptr, text, settings));
    return std::pair(cache.found.load(), cache.kept.load());
  };
  const std::size_t all = counts_for(two_plays).second;
  EXPECT_EQ(counts_for("// Every line moves.\n" + two_plays), std::pair(all, std::size_t{0}));
  const auto [found, kept] = counts_for(edited(two_plays, "n < 3", "n < 2"));
  EXPECT_GT(found, 0U);
  EXPECT_GT(kept, 0U);
  EXPECT_GT(counts_for(two_plays, {.seed = 2}).second, 0U);
}

TEST(CachedCheck, LosesAProofWhenAnEditBreaksThePromise) {
  const Scratch scratch;
  Cache cache(scratch.path());
  cache.least_time = {};
  const std::string broken = edited(two_plays, "wounds = false", "wounds = true");
  for (const CheckSettings& settings : {CheckSettings{}, {.smt = false, .explore = false, .fuzz = false}}) {
    const std::string sound = checked_with(&cache, two_plays, settings);
    EXPECT_EQ(checked_with(&cache, broken, settings), checked_with(nullptr, broken, settings));
    EXPECT_EQ(checked_with(&cache, two_plays, settings), sound);
  }
}

// What some work gives for a book, which must be the same with no cache, and how many answers it had to work out.
class KeptWork {
 public:
  explicit KeptWork(std::function<std::string(const Model&, Control&)> work) : work_(std::move(work)) {}

  std::pair<std::string, std::size_t> operator()(const std::string& text) const {
    const Model model = load_text(text);
    Cache cache(scratch_.path());
    cache.least_time = {};
    Control with{.cache = &cache};
    Control without;
    const std::string told = work_(model, with);
    EXPECT_EQ(told, work_(model, without));
    return {told, cache.kept.load()};
  }

 private:
  Scratch scratch_;
  std::function<std::string(const Model&, Control&)> work_;
};

std::string why_never_stormed(const Model& model, Control& control) {
  std::string told;
  for (const flow::ProbeId id : model.graph.probes.ids()) {
    if (model.graph.probes[id].kind != Kind::unreachable_step || model.graph.probes[id].subject != "storm") continue;
    for (const Related& reason : smt::WhyUnreached(model, control)(scenarios(model), id))
      told += fmt::format("{}: `{}` {}. ", reason.location.line, reason.code, reason.role);
  }
  return told;
}

TEST(CachedReasons, OutlastNewConditionsInOtherPlaysAndNameTheLinesOfToday) {
  const std::string siege = R"(var guns: 0..9 = any  var wall: 0..9 = any
play march { guns = 0 }
step storm { wall = 0 }
play siege { if guns > 5 and wall > 0 { do storm } }
assume of siege: guns < 4)";
  const KeptWork reasons(why_never_stormed);
  EXPECT_EQ(reasons(siege),
            std::pair(std::string("4: `guns > 5` must hold on the way. 5: `guns < 4` is assumed. "), 1UL));
  EXPECT_EQ(reasons(edited(siege, "play march { ",
                           "assume of march: wall > 1 and guns > 1\nplay march { if wall > 2 { wall = 1 } ")),
            std::pair(std::string("5: `guns > 5` must hold on the way. 6: `guns < 4` is assumed. "), 0UL));
  EXPECT_EQ(reasons(edited(siege, "guns < 4", "wall == 0")),
            std::pair(std::string("4: `wall > 0` must hold on the way. 5: `wall == 0` is assumed. "), 1UL));
}

TEST(CachedReasons, TellPlaysOfOneGraphWhoseTextIsCutUpOtherwise) {
  const auto with = [](const std::string& losses) {
    return "var guns[1..3]: 0..9 = any  step storm { }  play siege { " + losses + "  if guns[2] > 0 { do storm } }";
  };
  const KeptWork reasons(why_never_stormed);
  const std::string looped = "1: `guns[i] = 0` sets the value. 1: `guns[2] > 0` must hold on the way. ";
  EXPECT_EQ(reasons(with("for i in 1..2 { guns[i] = 0 }  guns[3] = 0")).first, looped);
  EXPECT_EQ(reasons(with("guns[1] = 0  for i in 2..3 { guns[i] = 0 }")).first, looped);
}

TEST(CachedReadings, AreComparedAgainOnlyInThePlayThatWasEdited) {
  const std::string book = R"(ambiguity cover { light, heavy }
var hit: bool = false
play shot { roll d = d6  hit = d > (if cover == light then 2 else 4) }
outcome result of shot: hit
play volley { roll d = 2d6  hit = d > (if cover == light then 6 else 7) }
outcome volley_hits of volley: hit)";
  const KeptWork readings(
      [](const Model& model, Control& control) { return render_json(compare_readings(model, {}, 1'000, control)); });
  const auto [usual, all] = readings(book);
  EXPECT_EQ(readings("\n" + book).second, 0U);
  const auto [other_odds, again] = readings(edited(book, "else 4", "else 5"));
  EXPECT_NE(other_odds, usual);
  EXPECT_EQ(2 * again, all);
}

TEST(Fingerprint, TellsOutcomesOfOneFormThatAreShownInOtherWords) {
  const auto with = [](const std::string& value) {
    return fingerprint_of_battle("enum Fate { lost, won }  play battle { }  outcome result of battle: " + value);
  };
  EXPECT_EQ((std::set{with("1"), with("true"), with("won")}).size(), 3U);
}

TEST(CachedCheck, KeepsNothingOnceACapHasCutASearchShort) {
  const Scratch scratch;
  Cache cache(scratch.path());
  cache.least_time = {};
  const Model model = load_text("var n: 0..999 = 0  play p { choose x in 0..999  n = x  roll d = d2 }");
  const auto is_cut_short_at = [&](std::size_t memory) {
    Control control{.memory_bytes = memory, .cache = &cache};
    check_book(model, {.smt = false, .fuzz = false, .units = false, .no_questions = true}, control);
    return control.memory_reached.load();
  };
  ASSERT_TRUE(is_cut_short_at(10));
  EXPECT_TRUE(is_cut_short_at(10));
  EXPECT_EQ(cache.found, 0U);
}

TEST(CachedCheck, LivesWhereTheUserSaysOrElseInTheirOwnCacheFolder) {
  const Scratch scratch;
  const auto folders_after = [&](const std::string& environment, const std::string& flags) {
    return run_shell("book=$PWD/tests/bench/skirmish.rules; cd " + scratch.path() + "; rm -rf ./*; " + environment +
                     " ruleproof check $book --play free --engine explore --no-questions " + flags +
                     " >/dev/null; find . -name '*.evidence' -printf '%h\\n' | sort -u")
        .out;
  };
  EXPECT_EQ(folders_after("XDG_CACHE_HOME= HOME=$PWD/home", ""), "./home/.cache/ruleproof\n");
  EXPECT_EQ(folders_after("XDG_CACHE_HOME=$PWD/x", ""), "./x/ruleproof\n");
  EXPECT_EQ(folders_after("XDG_CACHE_HOME=$PWD/x", "--cache mine"), "./mine\n");
  EXPECT_EQ(folders_after("XDG_CACHE_HOME=$PWD/x", "--no-cache"), "");
  const ProgramRun refused =
      run_ruleproof({"check", scratch.write("book.rules", two_plays), "--cache", scratch.path("book.rules")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_NE(refused.err.find("cannot keep a cache in this folder"), std::string::npos);
}

}  // namespace
}  // namespace ruleproof
