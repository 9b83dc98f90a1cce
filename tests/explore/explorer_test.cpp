// The explorer as a whole: what it finds, what it proves, and that no reduction changes either.
#include "solver/explore/explorer.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "model/flow/queries.h"
#include "model/load/load.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/states/symmetry.h"

namespace ruleproof {
namespace {

using Ids = std::set<std::string>;

constexpr ExploreOptions unreduced{false, false, false, false, false};

struct Explored {
  Model model;
  Evidence evidence;

  explicit Explored(Model loaded, std::uint64_t budget = 200'000, const ExploreOptions& options = {},
                    const Evidence& known = {})
      : model(std::move(loaded)) {
    Control control;
    evidence = explore(make_task(model, scenarios(model)[0], known, budget, control), options);
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (model.graph.probes[hit.probe].role == flow::Probe::Role::alarm) {
        EXPECT_EQ(replay(model, sighting.witness, "example", hit).met.hit, hit);
      } else if (!has_endless_run()) {
        const std::vector<flow::Hit> hits = hits_of(model, sighting.witness);
        EXPECT_NE(std::find(hits.begin(), hits.end(), hit), hits.end()) << flow::finding_id(model.graph, hit);
      }
    }
  }

  // `hits_of` follows such a run for a long time.
  bool has_endless_run() const {
    const Ids ids = findings();
    return std::any_of(ids.begin(), ids.end(), [](const std::string& id) { return id.starts_with("endless:"); });
  }

  Ids findings() const {
    Ids ids;
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (model.graph.probes[hit.probe].role == flow::Probe::Role::alarm)
        ids.insert(flow::finding_id(model.graph, hit));
    }
    for (const auto& [id, answer] : evidence.answers) {
      for (const Finding& finding : answer.findings) ids.insert(finding.id);
    }
    return ids;
  }

  std::set<flow::ProbeId> reached() const {
    std::set<flow::ProbeId> probes;
    for (const auto& [hit, sighting] : evidence.sightings) probes.insert(hit.probe);
    return probes;
  }

  Witness witness(const std::string& id) const {
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (flow::finding_id(model.graph, hit) == id) return sighting.witness;
    }
    throw std::runtime_error("not found: " + id);
  }

  bool proved(const std::string& id) const { return evidence.answers.at(id).proved(); }
  bool only_tested(const std::string& id) const { return !proved(id) && evidence.answers.at(id).findings.empty(); }
  const Finding& finding(const std::string& id) const { return evidence.answers.at(id).findings.at(0); }
};

Ids findings_in(const std::string& book) { return Explored(load_text(book)).findings(); }

// Gives false if the book is too large to compare on.
bool expect_reductions_change_nothing(const Model& model, std::uint64_t budget) {
  const Explored plain(model, budget, unreduced);
  if (!plain.evidence.exhaustive) return false;
  const Explored reduced(model, budget * 4);
  EXPECT_TRUE(reduced.evidence.exhaustive);
  EXPECT_EQ(reduced.findings(), plain.findings());
  EXPECT_EQ(reduced.reached(), plain.reached());
  EXPECT_EQ(reduced.evidence.faults, plain.evidence.faults);
  return true;
}

TEST(Explorer, AnswersTheGraphQuestionsOfTheExamples) {
  const std::map<std::string, Ids> expected{
      {"endless-haggling", {"stall:haggle"}},
      {"mandatory-trigger", {"endless:upkeep"}},
      {"mandatory-trigger-control", {}},
      {"nobody-surrenders", {}},
      {"first-come-first-fed", {"violation:wounded_eat_first", "violation:healthy_eat_first"}},
      {"last-shell", {"order-matters:barrage"}},
      {"upkeep-order", {"order-matters:upkeep"}},
      {"stranded-convoy", {"violation:always_docks"}},
      {"no-target", {"endless:battle"}},
  };
  for (const auto& [name, ids] : expected) {
    EXPECT_EQ(Explored(load_model("tests/examples/" + name + ".rules")).findings(), ids) << name;
  }
}

TEST(Explorer, ReductionsChangeNothingOnTheExamples) {
  int compared = 0;
  for (const auto& file : std::filesystem::directory_iterator("tests/examples")) {
    if (file.path().extension() != ".rules") continue;
    SCOPED_TRACE(file.path().string());
    compared += static_cast<int>(expect_reductions_change_nothing(load_model(file.path().string()), 20'000));
  }
  EXPECT_GT(compared, 40);
}

// Battles of loops over units, of which some are order-free and some only nearly so.
class RandomBattle {
 public:
  explicit RandomBattle(unsigned seed) : random_(seed) {}

  std::string book() {
    std::string text = R"(
      enum Side { a, b }
      enum Status { ready, hit, gone }
      units U[1..3] { side: Side = any;  status: Status = ready;  fuel: 0..1 = )" +
                       pick({"0", "1", "any"}) + R"(;  mate: U? = none }
      var food: 0..2 = )" +
                       pick({"0", "1"}) + R"(  var seen: bool = false  var last: U? = none
      def live(s: Side): int = count(q in U where q.side == s and q.status == ready)
      table worth[Side][Status]: int = { a: { ready: 1, gone: 0 }, b: { ready: 0, gone: 1 } }
      ruling brave(u: U): bool
      rule fit: brave = true when u.status == ready
      rule spent: brave = false when u.fuel == 0 and u.side == b
      rule lost: brave = false when u.status == gone
      step strike(u: U) { u.status = hit }
      play main { )";
    const bool loops = random_() % 2 == 0;
    text += loops ? "while " + pick({"live(a) > 0", "not seen", "true"}) + " {\n" : "";
    for (unsigned index = 0, count = 2 + random_() % 2; index < count; ++index) {
      text += "step s" + std::to_string(index) + " { " + statement() + " }\n";
    }
    text += loops ? pick({"}", "may quit by a { break } }"}) : "";
    return text + "}\n" +
           pick({"", "always calm: all(q in U: q.status == hit implies q.fuel == 0)",
                 "always even: live(a) + 1 >= live(b)",
                 "possible odd: some(q in U: q.status == hit and q.side == a) and live(b) == 1",
                 "always firm: all(q in U: brave(q) or q.fuel == 0)", "whenever w: live(a) == 0 leads to live(b) == 0",
                 "whenever w(u: U): u.status == hit leads to u.status != hit",
                 "whenever w(u: U, v: U): u.status == hit and v.status == ready can reach v.status == hit",
                 "whenever w: food == 1 leads to seen", "whenever w(s: Side): live(s) == 1 can reach seen",
                 "always after_it after strike: old(u.fuel) == 1 or live(u.side) > 0"});
  }

 private:
  std::string pick(std::initializer_list<std::string> options) { return options.begin()[random_() % options.size()]; }

  std::string test() {
    return pick({"true", "p.side == a", "p.status == ready", "p.status == hit", "p.fuel == 1",
                 "p.side == b and live(a) > 0", "p.status == hit and live(b) > 0", "live(p.side) > 1", "brave(p)",
                 "worth[p.side][p.status] == 1", "p != last", "p.mate != none and p.mate.status == ready"});
  }

  std::string effect() {
    return pick({"p.status = hit", "p.status = gone", "p.status = ready", "do strike(p)", "p.fuel = 1 - p.fuel",
                 "food += 1", "food = max(0, food - p.fuel)", "seen = true", "p.mate = last", "last = p",
                 "p.fuel -= 1"});
  }

  std::string statement() {
    const std::string units = "p in U where " + test();
    const std::string act = effect();
    const std::string other = effect();
    const std::string again = test();
    return pick({"for " + units + " { " + act + " }", "for " + units + " { roll r = d2;  if r == 1 { " + act + " } }",
                 "for " + units + " { may go by p.side { " + act + " } }",
                 "for " + units + " { if p.fuel == 1 { " + act + " } else { " + other + " } }",
                 "if count(" + units + ") > 0 { choose " + units + " by a;  " + act + " }",
                 "for " + units + " { while " + again + " { " +
                     pick({"", "may go by a { break }  ", "roll r = d2;  if r == 1 { break }  "}) + act + " } }",
                 "choose " + units + ";  " + act, "roll " + units + ";  " + act + ";  " + other,
                 "any order for " + units + " { " + act + " }",
                 "roll h = for " + units + ": d2 hitting <= 1;  if h > 1 { seen = not seen }"});
  }

  std::mt19937 random_;
};

TEST(Explorer, ReductionsChangeNothingOnRandomBattles) {
  constexpr unsigned battles = 300;
  // `--gtest_repeat` goes on to other battles.
  static unsigned seed = 0;
  unsigned compared = 0;
  for (unsigned battle = 0; battle < battles && !HasFailure(); ++battle) {
    const std::string book = RandomBattle(seed++).book();
    SCOPED_TRACE(book);
    compared += static_cast<unsigned>(expect_reductions_change_nothing(load_text(book), 20'000));
  }
  EXPECT_GT(compared, battles * 3 / 4);
}

// Single loops that are as near to order-free as can be: their turns count units that other turns change, update what
// is shared, and end steps at which properties look at all units.
std::string random_turns(unsigned seed) {
  std::mt19937 random(seed);
  const auto pick = [&](std::initializer_list<std::string> options) {
    return options.begin()[random() % options.size()];
  };
  const auto test = [&] {
    return pick({"true", "p.side == a", "p.side == b", "p.status == hit", "p.status == ready", "live(a) > 0",
                 "live(b) == 1", "ammo[a][p] == 1", "some(q in U: ammo[b][q] == 0)", "lost[b] == 0", "p != chief",
                 "(chief != none and chief.status == ready)", "worth[live(a)] == 1"});
  };
  const auto effect = [&] {
    return pick({"p.status = hit", "p.status = gone", "p.status = ready", "p.side = b", "do strike(p)", "do strike(p)",
                 "do bury(p)", "ammo[a][p] = 0", "ammo[p.side][p] -= 1", "lost[p.side] += 1",
                 "lost[a] = min(1, lost[a] + 1)", "lost[a] = max(lost[a], ammo[a][p])", "lost[b] = 1", "mood = wary",
                 "do alarm", "p.marked = true"});
  };
  const auto statement = [&] {
    const std::string condition = test();
    const std::string act = effect();
    const std::string other = effect();
    return pick({act, act, act + ";  " + other, "if " + condition + " { " + act + " } else { " + other + " }",
                 "may go when " + condition + " by a { " + act + " }", "repeat 2 { " + act + " }",
                 "roll r = d2;  if r == 1 { " + act + " }", "check sound: " + condition + ";  " + act,
                 "choose q in U where q.side == b and q.status == ready by a;  " + act});
  };
  const auto each = [&] {
    return pick({"all(q in U: q.status != hit)", "all(q in U: q.status == gone implies q.side == a)", "live(a) > 0",
                 "some(q in U: q.status == hit and q.side == b)", "some(q in U: q.status == ready)", "seen",
                 "all(q in U: worth[ammo[a][q] + ammo[b][q]] == 1 or q.status == ready)"});
  };
  std::string text = R"(
    enum Side { a, b }
    enum Status { ready, hit, gone }
    states Mood { calm -> wary in alarm;  wary -> calm }
    units U[2..3] { side: Side = any;  status: Status = any;  marked: bool = false must clear by bury }
    var ammo[Side][U]: 0..1 = 1  var lost[Side]: 0..2 = 0  var seen: bool = false  var mood: Mood = calm
    var chief: U? = none
    table worth[0..3]: int = { 0: 0, 1..2: 1 }
    def live(s: Side): int = count(q in U where q.side == s and q.status == ready)
    step strike(u: U) { u.status = hit }
    step bury(u: U) { if u.status == hit { u.status = gone } }
    step alarm { mood = wary }
    play main { )";
  text += pick({"", "", "seen = true  ", "step begin { seen = true }  ", "choose c in U by a;  chief = c  "});
  text += "for p in U where " + test();
  text += " and " + test();
  text += " { " + statement() + " }\nstep finish { roll r = d2;  seen = r == 1 } }\n";
  const std::string first = each();
  const std::string second = each();
  // With no such assumption, most of what a turn can bring about is already so in some set-up.
  text += pick({"assume all(q in U: q.status == ready)\n", "assume count(q in U where q.status == hit) == 1\n"});
  return text +
         pick({"", "always x: " + first, "possible x: not (" + first + ")",
               "always x: (" + first + ") or (" + second + ")", "always x: (" + first + ") and (" + second + ")",
               "possible x: (" + first + ") and (" + second + ")", "always x: (" + first + ") implies (" + second + ")",
               "always x after strike: old(live(a)) > 0", "always x before bury: " + first,
               "whenever x(u: U): u.status == hit leads to u.status == gone or seen",
               "whenever x: " + first + " leads to " + second});
}

TEST(Explorer, ReductionsChangeNothingOnRandomTurns) {
  constexpr unsigned books = 200;
  // `--gtest_repeat` goes on to other books.
  static unsigned seed = 0;
  unsigned order_free = 0;
  for (unsigned index = 0; index < books && !HasFailure(); ++index) {
    const std::string book = random_turns(seed++);
    SCOPED_TRACE(book);
    const Model model = load_text(book);
    const Observed all{std::vector<bool>(model.graph.probes.size(), true), false};
    if (!interchangeable_types(model, model.graph.entries[flow::EntryId(0)], all)[0]) continue;
    order_free += static_cast<unsigned>(expect_reductions_change_nothing(model, 20'000));
  }
  EXPECT_GT(order_free, books / 4);
  EXPECT_LT(order_free, books * 9 / 10);
}

constexpr const char* air_battle = R"(
  enum Side { a, b }
  enum Status { ready, hit, gone }
  const N = 4
  units Plane[2..N] { side: Side = any;  status: Status = ready }
  def flying(s: Side): int = count(p in Plane where p.side == s and p.status == ready)
  play battle {
    while flying(a) > 0 and flying(b) > 0 {
      for s in Side {
        roll hits = for p in Plane where p.side != s and p.status != gone: d6 hitting <= 2
        repeat min(hits, flying(s)) { choose p in Plane where p.side == s and p.status == ready by s;  p.status = hit }
      }
      step clear { for p in Plane where p.status == hit { p.status = gone } }
    }
  }
  always few_lost: count(p in Plane where p.status == gone) < 4)";

TEST(Explorer, ProvesLargeBattlesOfLikeUnits) {
  const Explored explored(load_text(air_battle, "book.rules", {{"N", "16"}}), 100'000);
  EXPECT_TRUE(explored.evidence.exhaustive);
  EXPECT_EQ(explored.evidence.proofs.begin()->second.scope, Ground(Fact::every_battle, 16));
  EXPECT_TRUE(explored.proved("endless:battle"));
  EXPECT_EQ(unit_total(explored.model.book, explored.witness("violation:few_lost").setup), 4U);
}

TEST(Explorer, ProvesNothingWhenTheBudgetEnds) {
  const Explored explored(load_text(air_battle, "book.rules", {{"N", "16"}}), 200);
  EXPECT_FALSE(explored.evidence.exhaustive);
  EXPECT_TRUE(explored.evidence.proofs.empty());
  EXPECT_TRUE(explored.only_tested("endless:battle"));
  EXPECT_LE(explored.evidence.reach.states, 200U);
  EXPECT_GE(explored.evidence.reach.units_explored, 3U);
  EXPECT_LT(explored.evidence.reach.units_explored, 8U);
}

TEST(Explorer, FindsTheFaultThatAnotherUnitsFaultWouldHide) {
  const Explored explored(load_text(R"(
    enum Kind { fighter, bomber }
    units Plane[2] { kind: Kind = any }
    table value[Kind]: int = { }
    assume some(p in Plane: p.kind == fighter)
    play main { roll hits = for p in Plane: d6 hitting <= value[p.kind] })"));
  EXPECT_EQ(explored.findings(), (Ids{"gap:value:bomber", "gap:value:fighter"}));
}

TEST(Explorer, FindsWhatAUnitThatIsStuckWouldHide) {
  const Ids found = findings_in(R"(
    enum Kind { stuck, faulty }
    units Plane[2] { kind: Kind = any }
    assume some(p in Plane: p.kind == stuck)
    play main { for p in Plane { while p.kind == stuck { }  check sound: false } })");
  EXPECT_EQ(found, (Ids{"endless:main", "violation:sound"}));
}

TEST(Explorer, GivesTheShortestWitnessOfAnySetUp) {
  const Explored explored(load_text(R"(
    var stride: 1..3 = any
    var place: 0..9 = 0
    play main { while place < 6 { may walk by outside { place += stride } }  check short: false })"));
  EXPECT_EQ(explored.witness("violation:short").moves.size(), 2U);
}

TEST(Explorer, EndsOnSearchesThatAreTooLarge) {
  for (const std::string book : {
           "var n: 0..1000000000 = 0  play main { while n < 1000000000 { n += 1 }  check never: false }",
           "var n: 0..1 = 0  play main { repeat 1000 { choose x in 0..1000000 by outside;  n = mod(x, 2) } }",
           "var x: 0..1 = any  play main { check c: all(i in 0..1000000000: mod(i * 2, 4) != 1 + 2 * x) }",
           "var a[1..40]: 0..12 = any  always c: sum(i in 1..40: a[i]) != 479",
       }) {
    const Explored explored(load_text(book), 1'000);
    EXPECT_FALSE(explored.evidence.exhaustive) << book;
    EXPECT_TRUE(explored.evidence.proofs.empty()) << book;
    EXPECT_EQ(explored.findings(), Ids{}) << book;
  }
}

TEST(Explorer, NeitherReportsNorRulesOutWhatIsTooLongToReplay) {
  const Explored explored(
      load_text("var n: 0..12000000 = 0  play main { while n < 12000000 { n += 1 }  check c: false }"));
  EXPECT_EQ(explored.findings(), Ids{});
  EXPECT_TRUE(explored.evidence.proofs.empty());
}

TEST(Explorer, KeepsToItsMemory) {
  const Model model = load_model("tests/bench/skirmish.rules", {.defines = {{"N", "6"}}});
  Control control;
  control.memory_bytes = std::size_t{4} << 20U;
  const Evidence known;
  const Evidence found =
      explore(make_task(model, scenarios(model, {.plays = {"free"}})[0], known, 1'000'000'000, control));
  EXPECT_FALSE(found.exhaustive);
  EXPECT_TRUE(control.memory_reached);
  EXPECT_LT(found.reach.states, 100'000U);
}

TEST(Explorer, LooksPastASetUpThatIsTooLarge) {
  const Explored explored(load_text(R"(
    var stuck: bool = any
    var n: 0..1000000 = 0
    play main { while n < 1000000 { roll r = d2;  if not stuck { n = min(1000000, n + r) } } })"),
                          1'000);
  EXPECT_EQ(explored.findings(), Ids{"endless:main"});
}

TEST(Explorer, LooksOnFromAnUnfinishedRun) {
  const Model model = load_text(R"(
    var gold: 0..1000000 = any
    play main { roll first = d6;  while gold == 999999 and first == 6 { roll r = d6 } })");
  Evidence known;
  known.unfinished.push_back({scenarios(model)[0], {{999'999}}, std::vector<Value>(5'000, 6)});
  EXPECT_TRUE(Explored(model, 1'000).only_tested("endless:main"));
  const Explored explored(model, 1'000, {}, known);
  EXPECT_LT(explored.finding("endless:main").witness.value_or(Story()).events.size(), 10U);
}

TEST(Explorer, CallsALoopAStallOnlyIfNoRollCanLeaveIt) {
  const std::string sides = "enum Side { a }  ";
  EXPECT_EQ(findings_in(sides + "play main { while true { roll r = d6;  may quit by a { break } } }"),
            Ids{"stall:main"});
  EXPECT_EQ(findings_in(sides + "play main { while true { may try by a { roll r = d6;  if r == 6 { break } } } }"),
            Ids{});
  EXPECT_EQ(findings_in("play main { while true { may quit by outside { break } } }"), Ids{});
  // The far end of this loop has a die that leaves it, which a short search does not get to.
  const Explored cut(load_text(sides + R"(
    var n: 0..5000 = 0
    play main { while true { may on by a { n += 1 }  if n == 5000 { roll r = d2;  if r == 1 { break }  n = 0 } } })"),
                     100);
  EXPECT_TRUE(cut.only_tested("stall:main"));
}

TEST(Explorer, SaysThatAChoiceCanEndAStallOnlyIfPlayCanThenEnd) {
  const auto stall_of = [](const std::string& body) {
    return Explored(load_text("enum Side { a }  var n: 0..1 = 0  play main { " + body + " }")).finding("stall:main");
  };
  const std::string loop = "while true { may quit by a { break } }  ";
  EXPECT_EQ(stall_of(loop).related.at(0).role, "the choice that can end it");
  const Finding endless = stall_of(loop + "while true { }");
  EXPECT_EQ(endless.related.at(0).role, "the choice that leaves the loop");
  EXPECT_EQ(endless.notes.back(), "Whichever way out is taken, play can never end after it either.");
  EXPECT_EQ(stall_of(loop + "n -= 1").notes.back(), "Whichever way out is taken, play can then end only in a fault.");
  const Finding two_ways = stall_of("while true { may sulk by a { while true { } }  may quit by a { break } }");
  EXPECT_EQ(two_ways.notes.at(1), "One way out is for a to pick quit, but no rule forces that.");
}

TEST(Explorer, TellsTheTwoKindsOfPromiseApart) {
  const std::string book = R"(
    enum Side { a, b }
    var owes[Side]: bool = false
    var n: 0..1 = 0
    play main {
      step borrow { owes[a] = true;  owes[b] = true }
      step repay { owes[a] = false;  may pay by b { owes[b] = false } }
      step after_that { )";
  const std::string promises = R"( } }
    whenever pays(s: Side): owes[s] leads to not owes[s]
    whenever can_pay(s: Side): owes[s] and owes[a] can reach not owes[s])";
  EXPECT_EQ(findings_in(book + promises), Ids{"violation:pays:b"});
  EXPECT_EQ(findings_in(book + "while true { }" + promises), (Ids{"violation:pays:b", "endless:main"}));
  EXPECT_EQ(findings_in(book + "n -= 1" + promises), Ids{"out-of-range:after_that:n"});
}

TEST(Explorer, ComparesOrdersByTheirOdds) {
  const std::string steps = R"(
    var x: 0..3 = 0
    step coin { roll r = d2;  x = r - 1 }
    step flip { x = 1 - min(x, 1) }
    step bent { roll r = d3;  x = min(r - 1, 1) }
    step idle { })";
  EXPECT_EQ(findings_in(steps + "play main { any order { do coin;  do flip;  do idle } }"), Ids{});
  const Explored explored(load_text(steps + "play main { any order { do coin;  do bent } }"));
  const Comparison comparison = explored.finding("order-matters:main").comparison.value_or(Comparison());
  ASSERT_EQ(comparison.columns.size(), 2U);
  EXPECT_EQ(comparison.columns[0].label, "coin, then bent");
  EXPECT_EQ(comparison.columns[0].values.at(0).first, "x is 0");
  EXPECT_NEAR(comparison.columns[0].values.at(0).second.min, 1.0 / 3, 1e-12);
  EXPECT_NEAR(comparison.swing, 1.0 / 6, 1e-12);
}

TEST(Explorer, FindsTheOneOrderThatDiffers) {
  EXPECT_EQ(findings_in(R"(
    var won: bool = false
    play main {
      var code: 0..9999 = 0
      any order for digit in 1..4 { code = code * 10 + digit }
      won = code == 2413
    })"),
            Ids{"order-matters:main"});
  EXPECT_EQ(findings_in(R"(
    var code: 0..9999 = 0
    play main { any order for digit in 1..4 { code = code * 10 + digit;  if code > 999 and code != 2413 { code = 0 } } })"),
            Ids{"order-matters:main"});
}

// The loop lies beyond too many other states to be found without the lead's move.
TEST(Explorer, DoesNotHoldALaterChoiceOfALeadAgainstCanReach) {
  const Model model = load_text(R"(
    var seed: 0..9999 = any  var at: 0..999 = 0
    step set_out { at = 1 }
    step sail { choose to in 2..999 by outside  at = to  roll wind = d2 }
    play voyage { do set_out  do sail  while at == 999 and seed == 9999 { roll d = d2 } }
    whenever may_dock: at == 1 can reach at == 3)");
  ruleproof::Setup far{std::vector<Value>(model.book.cell_count)};
  far.cells[0] = 9999;
  const Explored explored(model, 100, {}, {.unfinished = {{scenarios(model)[0], far, {999}}}});
  EXPECT_EQ(explored.findings(), Ids{"endless:voyage"});
}

}  // namespace
}  // namespace ruleproof
