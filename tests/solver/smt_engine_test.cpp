// Z3's two stages, on whole books.
#include <gtest/gtest.h>

#include <algorithm>

#include "model/flow/queries.h"
#include "model/load/load.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"
#include "solver/smt/methods.h"
#include "solver/smt/smt.h"

namespace ruleproof::smt {
namespace {

using Stage = Evidence (*)(const Task&);
using Ids = std::set<std::string>;

// One stage on one scenario of a book. Every witness is replayed.
struct Settled {
  Settled(Model loaded, Stage stage, std::size_t which = 0, std::uint64_t budget = normal_budget)
      : model(std::move(loaded)), scenario(scenarios(model).at(which)) {
    run(stage, budget);
  }
  Settled(const std::string& text, Stage stage, std::size_t which = 0) : Settled(load_text(text), stage, which) {}

  void run(Stage stage, std::uint64_t budget = normal_budget) {
    const Task task = make_task(model, scenario, known, budget, control);
    evidence = stage(task);
    sighted = proved = open = {};
    for (const auto& [hit, sighting] : evidence.sightings) {
      const std::vector<flow::Hit> hits = hits_of(model, sighting.witness);
      EXPECT_NE(std::find(hits.begin(), hits.end(), hit), hits.end());
      if (model.graph.probes[hit.probe].role == flow::Probe::Role::alarm) {
        sighted.insert(flow::finding_id(model.graph, hit));
      }
    }
    for (const flow::ProbeId id : model.graph.probes.ids()) {
      if (!task.open[id.index] || evidence.sighted(id)) continue;
      (evidence.proofs.contains(id) ? proved : open).insert(flow::claim_id(model.graph.probes[id]));
    }
  }

  flow::ProbeId probe(const std::string& id) const {
    for (const flow::ProbeId found : model.graph.probes.ids()) {
      const flow::Probe& candidate = model.graph.probes[found];
      if (candidate.role <= flow::Probe::Role::cover && flow::claim_id(candidate) == id) return found;
    }
    throw std::invalid_argument(id);
  }
  const Witness& witness(const std::string& id) const {
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (hit.probe == probe(id)) return sighting.witness;
    }
    throw std::invalid_argument(id);
  }
  const Proof& proof(const std::string& id) const { return evidence.proofs.at(probe(id)); }

  Model model;
  Scenario scenario;
  Control control;
  Evidence known;
  Evidence evidence;
  Ids sighted;
  Ids proved;
  Ids open;
};

TEST(SmtLocally, UsesGuardsAssumptionsAndWhatALoopLeavesAlone) {
  const Settled book(R"(
    var rate: 0..9 = any   var gold: 0..100 = 0   var share: 0..100 = 0
    assume rate >= 2
    play p {
      while gold < 90 {
        step earn { gold += rate }
        step split { share = div_down(gold, rate) }
        if rate == 1 { step beg { } }
      }
    })",
                     settle_locally);
  EXPECT_TRUE(book.proved.contains("out-of-range:earn"));
  EXPECT_TRUE(book.proved.contains("out-of-range:split"));
  EXPECT_TRUE(book.proof("unreachable-step:beg").past_faults);
}

TEST(SmtLocally, AStateThatNoRunReachesGivesNeitherWitnessNorProof) {
  const Settled book(R"(
    enum Who { me }
    var a: 0..9 = 0   var b: 0..9 = 0
    play p { while a < 9 { may grow by me { a += 1;  b += 1 } } }
    always level: a == b)",
                     settle_locally);
  EXPECT_TRUE(book.open.contains("violation:level"));
}

TEST(SmtLocally, ALongPlayIsTakenStepByStepAndForgetsWhatStepsChange) {
  std::string steps;
  for (int count = 0; count < 40; ++count) steps += " do earn ";
  const Settled book(R"(
    var gold: 0..1000000 = any
    step earn { if gold < 1000000 { gold += 1 } }
    play p { let first = gold )" +
                         steps + " check poor: gold != first + 40 or first != 5 }",
                     settle_locally);
  EXPECT_TRUE(book.proved.contains("out-of-range:earn"));
  EXPECT_FALSE(book.proved.contains("violation:poor"));
}

TEST(SmtLocally, AProofThatLeansOnAFaultSaysSo) {
  const Settled book(R"(
    var wet: bool = any   var range: 0..3 = 0
    ruling reach: 0..3
    rule dry: reach = 3 when not wet
    play p {
      step aim { range = reach }
      if wet { step slip { } }
      if wet and not wet { step fly { } }
    })",
                     settle_locally);
  EXPECT_FALSE(book.proof("unreachable-step:slip").past_faults);
  EXPECT_TRUE(book.proof("unreachable-step:fly").past_faults);
}

TEST(SmtLocally, ASweepGivesEveryDetail) {
  const Settled book(R"(
    enum Weather { clear, rain, snow }
    var fuel: 0..1000000 = any
    ruling speed(w: Weather, night: bool): 0..9
    rule a: speed = 3 when w == clear or (w == rain and night)
    rule b: speed = 1 when w == clear and night and fuel == 777777)",
                     settle_locally, 1);
  EXPECT_EQ(book.sighted, (Ids{"gap:speed:rain,false", "gap:speed:snow,false", "gap:speed:snow,true",
                               "contradiction:speed:a+b:clear,true"}));
  EXPECT_EQ(book.open, Ids{});
  EXPECT_TRUE(book.evidence.proofs.contains(book.probe("gap:speed")));
}

TEST(SmtLocally, DecidesTheAssumptions) {
  const std::string armies = "var n: 0..1000000 = any  var m: 0..1000000 = any  assume n + m == 1234  ";
  EXPECT_TRUE(Settled(armies + "assume n > 1234", settle_locally).proved.contains("no-setup:main"));
  const Settled book(armies, settle_locally);
  EXPECT_TRUE(book.evidence.sighted(book.probe("no-setup:main")));
  EXPECT_EQ(Settled(armies + "assume 12 / (n - 1000) != 5", settle_locally).sighted,
            (Ids{"out-of-range:main", "rounding:main"}));
}

TEST(SmtLocally, SuppliesVariedSetupsOnlyWhenDrawsFail) {
  const Settled rare(R"(
    units Ship[1..8] { cost: 0..9 = any }
    assume sum(s in Ship: s.cost) == 7 and all(s in Ship: s.cost > 0))",
                     settle_locally);
  std::set<std::size_t> sizes;
  for (const ruleproof::Setup& setup : rare.evidence.setups) {
    EXPECT_FALSE(hits_of(rare.model, {rare.scenario, setup}).empty());
    sizes.insert(unit_total(rare.model.book, setup));
  }
  EXPECT_GE(rare.evidence.setups.size(), 10U);
  EXPECT_GE(sizes.size(), 4U);
  EXPECT_TRUE(Settled("var n: 0..9 = any  assume n > 2", settle_locally).evidence.setups.empty());
}

TEST(SmtWholePlay, FindsOneSetupInAMillion) {
  const Settled book(R"(
    var treasury: 0..1000000 = any   var tax: 0..9 = 0
    ruling rate: 0..9
    rule poor: rate = 1 when treasury < 612345
    rule rich: rate = 2 when treasury > 612345
    play p { repeat 3 { step spend { treasury = max(0, treasury - 1000) } }  step levy { tax = rate } })",
                     settle_whole_play);
  EXPECT_EQ(book.sighted, Ids{"gap:rate"});
  EXPECT_EQ(book.witness("gap:rate").setup.cells[book.model.book.variables[VariableId(1)].name == "treasury"], 615345);
  EXPECT_EQ(book.evidence.faults.size(), 1U);
  EXPECT_EQ(book.open, Ids{});
}

const std::string long_loop = R"(
  enum Who { me }
  var bank: 0..100000 = 100000   var purse: 0..100000 = 0
  play p {
    while bank > 0 { step pay { choose n in 1..bank by me;  bank -= n;  purse += n } }
    if bank + purse != 100000 { step audit { } }
  })";

TEST(SmtWholePlay, ProvesAQuantityConservedThroughALongLoop) {
  for (const std::string property : {"", " always conserved: bank + purse == 100000"}) {
    const Settled book(long_loop + property, settle_whole_play);
    EXPECT_EQ(book.sighted, Ids{});
    EXPECT_EQ(book.open, Ids{});
    EXPECT_TRUE(book.proved.contains("unreachable-step:audit"));
  }
}

TEST(SmtWholePlay, ProvesTheSkirmishWithFiftyOfEachKind) {
  for (const std::size_t play : {0, 1}) {
    const Settled book(load_model("tests/bench/skirmish.rules", {.defines = {{"N", "50"}}}), settle_whole_play, play);
    EXPECT_TRUE(book.proved.contains("violation:losses_can_be_paid"));
    EXPECT_EQ(book.open, Ids{});
  }
}

TEST(SmtWholePlay, FindsTheInvariantsOfEconomies) {
  for (const char* text : {
           // A sum with weights.
           R"(var wood: 0..300000 = 300000   var huts: 0..100000 = 0   var forts: 0..100000 = 0
              play p { while wood >= 7 { choose by outside {
                option hut { wood -= 3;  huts += 1 }  option fort { wood -= 7;  forts += 1 } } }
              check c: huts <= 99000 or forts <= 1000 })",
           // A rate.
           R"(var turn: 0..100000 = 0   var gold: 0..500000 = 0
              play p { while turn < 100000 { roll k = d4;  turn += 1;  gold += k }  check c: gold <= 400000 })",
           // Two phases.
           R"(var turn: 0..100000 = 0   var score: 0..100000 = 50000
              play p { while turn < 100000 { turn += 1;  if turn > 50000 { score += 1 } }  check c: score == 100000 })",
       }) {
    const Settled book(text, settle_whole_play);
    EXPECT_TRUE(book.proved.contains("violation:c")) << text;
    EXPECT_EQ(book.open, Ids{}) << text;
  }
}

Evidence spacer_alone(const Task& task) {
  Prover prover(task);
  prover.session.work.within(task.budget, [&] { prove_by_spacer(prover); });
  return prover.finish();
}

TEST(SmtWholePlay, SpacerProvesThroughNestedLoopsAndLeavesWhatIsReached) {
  // With `spacer.iuc=0`, this ends the process.
  const Settled book(load_model("tests/bench/skirmish.rules", {.defines = {{"N", "50"}}}), spacer_alone, 1, 2'000'000);
  EXPECT_TRUE(book.proved.contains("violation:losses_can_be_paid"));
  EXPECT_TRUE(book.open.contains("unreachable-step:lose_chosen"));
}

TEST(SmtWholePlay, AFaultTooDeepToFindIsNeverProvedAway) {
  const Model model = load_text(R"(
    enum Who { me }
    var n: 0..100000 = 0
    play p { while n < 100000 { choose k in 0..1 by me;  n += k;  check early: n != 77777 } })");
  for (const std::uint64_t budget : {0, 10, 1'000, 20'000, 300'000}) {
    EXPECT_TRUE(Settled(model, settle_whole_play, 0, budget).open.contains("violation:early")) << budget;
    EXPECT_TRUE(Settled(model, settle_locally, 0, budget).open.contains("violation:early")) << budget;
  }
}

TEST(SmtWholePlay, LeansOnWhatOtherEnginesProved) {
  // That 500,000 is no square takes an invariant that is not linear.
  Settled book(load_text(R"(
    var n: 0..999 = 0   var square: 0..999999 = 0
    play p { while n < 999 { square += 2 * n + 1;  n += 1;  check odd: square != 500000;  if square == 500000 { step s { } } } })"),
               settle_whole_play, 0, 30'000);
  ASSERT_TRUE(book.open.contains("unreachable-step:s"));
  book.known.proofs[book.probe("violation:odd")] = {Engine::explore};
  book.run(settle_whole_play, 30'000);
  EXPECT_TRUE(book.proved.contains("unreachable-step:s"));
}

TEST(SmtWholePlay, WitnessesHaveTheFewestUnits) {
  const Settled book(R"(
    units Plane[1..8] { hit: bool = false }
    play p { for u in Plane { roll r = d6;  if r == 6 { u.hit = true } } }
    always few: count(u in Plane where u.hit) < 4)",
                     settle_whole_play);
  EXPECT_EQ(unit_total(book.model.book, book.witness("violation:few").setup), 4U);
}

TEST(SmtWholePlay, WideChoicesAndQuantifiersStaySymbolic) {
  const Settled book(R"(
    enum Who { me }
    var gold: 0..1000000 = any   var paid: 0..1000000 = 0
    play p {
      step bid { choose n in 0..1000000 where n <= gold and n >= 500 by me;  paid = n }
      check affordable: paid <= gold
      check unlucky: paid != 131313
      check bounded: all(k in 0..1000000 where k > gold: k != paid)
    })",
                     settle_whole_play);
  EXPECT_EQ(book.sighted, (Ids{"dead-end:bid", "violation:unlucky"}));
  EXPECT_TRUE(book.proved.contains("violation:affordable"));
  EXPECT_TRUE(book.proved.contains("violation:bounded"));
}

TEST(SmtWholePlay, FollowsAGotoIntoTheMiddleOfALoop) {
  const Settled book(R"(
    var n: 0..50 = 0   var skip: bool = any
    play p {
      if skip { goto second }
      step first { n += 2 }
      step second { n += 2 }
      if n < 20 { goto first }
      check even: mod(n, 2) == 0
      check short: n == 20
    })",
                     settle_whole_play);
  EXPECT_EQ(book.sighted, Ids{"violation:short"});
  EXPECT_TRUE(book.proved.contains("violation:even"));
}

TEST(SmtWholePlay, OpenReadingsAreFixedInAWitness) {
  Settled book(R"(
    ambiguity a { low "Low", high "High" }
    ambiguity b { few "Few", many "Many" }
    var n: 0..9 = 0
    play p { if a == high { n += 2 }  if b == many { n += 3 } }
    always small: n < 5
    always not_four: n != 4)",
               settle_whole_play);
  book.scenario.readings = {Scenario::open, Scenario::open};
  book.run(settle_whole_play);
  EXPECT_EQ(book.witness("violation:small").scenario.readings, (std::vector<Value>{1, 1}));
  EXPECT_TRUE(book.proved.contains("violation:not_four"));
}

TEST(SmtWholePlay, RecordsEachPlaceOfAFault) {
  const Settled book(R"(
    var x: 0..2 = any   var y: 0..1 = 0
    table t[0..2]: 0..1 = { 0: 1 }
    play p { if x == 1 { y = t[x] } else { y = 1 - t[x] } })",
                     settle_whole_play);
  EXPECT_EQ(book.evidence.faults.size(), 2U);
}

TEST(SmtWholePlay, AnInterruptedCallProvesNothing) {
  Settled book(long_loop, settle_whole_play);
  book.control.interrupted = true;
  for (const Stage stage : {settle_locally, settle_whole_play}) {
    book.run(stage);
    EXPECT_EQ(book.proved, Ids{});
  }
}

}  // namespace
}  // namespace ruleproof::smt
