// What Z3 says in the book's own words, and its comparison of expressions.
#include <gtest/gtest.h>

#include "model/base/words.h"
#include "model/flow/fragments.h"
#include "model/flow/queries.h"
#include "model/load/load.h"
#include "solver/smt/equivalence.h"
#include "solver/smt/smt.h"
#include "solver/smt/unreached.h"

namespace ruleproof::smt {
namespace {

using Lines = std::vector<std::string>;

Lines uncovered(const std::string& text, const std::string& id) {
  const Model model = load_text(text);
  Control control;
  const Evidence nothing;
  for (const Scenario& scenario : scenarios(model)) {
    const Evidence evidence = settle_whole_play(make_task(model, scenario, nothing, quick_budget, control));
    for (const auto& [hit, sighting] : evidence.sightings) {
      if (model.graph.probes[hit.probe].role != flow::Probe::Role::alarm) continue;
      if (flow::finding_id(model.graph, hit) == id) return uncovered_situations(model, sighting.witness, hit, control);
    }
  }
  return {"no such gap"};
}

Lines reasons(const std::string& text, const std::string& id) {
  const Model model = load_text(text);
  Control control;
  Lines lines;
  for (const flow::ProbeId probe : model.graph.probes.ids()) {
    if (model.graph.probes[probe].role != flow::Probe::Role::cover) continue;
    if (flow::finding_id(model.graph, {probe}) != id) continue;
    for (const Related& related : WhyUnreached(model, control)(scenarios(model), probe)) {
      lines.push_back((related.citation.empty() ? "" : related.citation + " ") + related.role + ": " + related.code);
    }
  }
  return lines;
}

const std::string chase = R"(
  enum Side { attacker, defender }
  enum Retreat { nobody, few, most, all }
  var retreat: Retreat = nobody   var fuel[Side]: 0..9 = any   var chased: bool = false
  ruling may_chase(s: Side): bool
  rule full: may_chase = true when retreat == all and fuel[s] >= 4
  rule empty: may_chase = false when fuel[s] == 0 or retreat == nobody
)";

TEST(SmtUncovered, ListsEachKindOfSituationWithTheWitnessFirst) {
  EXPECT_EQ(uncovered(chase + "play p { retreat = all;  chased = may_chase(defender) }", "gap:may_chase:defender"),
            (Lines{"s is defender, retreat is few, most or all, and fuel[s] is 1 to 3",
                   "s is defender, retreat is few or most, and fuel[s] is 1 to 9"}));
}

TEST(SmtUncovered, LeavesOutWhatTheAssumptionsForbid) {
  const std::string play = "assume fuel[attacker] in 5..7  play p { retreat = few;  chased = may_chase(attacker) }";
  EXPECT_EQ(uncovered(chase + play, "gap:may_chase:attacker"), Lines{"s is attacker, and retreat is few or most"});
}

TEST(SmtUncovered, NamesAFixedValueThatIsTheWholeReason) {
  EXPECT_EQ(uncovered("var walls: bool = true  ruling bonus: 0..3  rule open: bonus = 0 when not walls", "gap:bonus"),
            Lines{"walls is true"});
}

TEST(SmtUncovered, QuotesComparisonsAndKeepsTheirGuards) {
  EXPECT_EQ(uncovered(R"(
    units Ship[1..2] { guns: 0..5 = any }
    var target: Ship? = any   var armour: 0..5 = any
    ruling damage: 0..3
    rule miss: damage = 0 when target == none
    rule hit: damage = 1 when target != none and target.guns < armour)",
                      "gap:damage"),
            Lines{"target != none, and target.guns >= armour"});
}

TEST(SmtUncovered, NamesTheHolesOfATable) {
  const std::string table = R"(
    enum Side { red, blue }
    table loss[Side][1..12]: int = { red: { 1..12: 1 }, blue: { 1..3: 0, 7..11: 2 } } )";
  EXPECT_EQ(uncovered(table, "gap:loss:blue"), Lines{"loss[blue][4 to 6 or 12]"});
  EXPECT_EQ(uncovered(table + "var n: 0..2 = 0  play p { n = loss[red][n + 14] }", "gap:loss:red"),
            Lines{"loss[red][13 or more]"});
}

TEST(SmtUnreached, GivesOnlyTheConditionsThatClash) {
  EXPECT_EQ(reasons(R"(
    var fuel: 0..9 = any   var night: bool = any
    step sortie "4.1" { if night and fuel > 6 { do raid } }
    step raid { }
    step rest "2.3" { if fuel >= 3 { } else { do sortie } }
    play p { do rest })",
                    "unreachable-step:raid"),
            (Lines{"4.1 must hold on the way: fuel > 6", "2.3 must not hold on the way: fuel >= 3"}));
}

TEST(SmtUnreached, ExplainsADeadRuleAnOptionAndContradictoryAssumptions) {
  EXPECT_EQ(reasons(R"(
    ruling defence(hill: bool, veteran: bool): 1..4
    rule plain: defence = 1 otherwise
    rule veterans "7.2": defence = 4 when hill and veteran
    rule any_hill "7.3": defence = 3 when hill overrides veterans)",
                    "dead-rule:veterans"),
            (Lines{"7.2 must hold for rule veterans: hill", "7.3 makes rule any_hill apply: hill"}));
  EXPECT_EQ(reasons(R"(
    enum Who { me }
    var gold: 0..12 = 0
    play p { roll income = d6;  gold += income;  may castle when gold >= 7 by me { } })",
                    "dead-option:p:castle")
                .size(),
            4U);
  EXPECT_EQ(
      reasons("var n: 0..9 = any  var m: 0..9 = any  assume n >= 3 and m > 1  assume 4 * n <= 10", "no-setup:main"),
      (Lines{"is assumed: n >= 3", "is assumed: 4 * n <= 10"}));
}

TEST(SmtUnreached, NamesARangeThatIsTheReason) {
  EXPECT_EQ(reasons("var n: 0..5 = any  play p { if n > 7 { step s { } } }", "unreachable-step:s"),
            (Lines{"limits the value: var n: 0..5 = any", "must hold on the way: n > 7"}));
}

TEST(SmtUnreached, GivesNoReasonForWhatIsReached) {
  EXPECT_EQ(reasons("var n: 0..9 = any  play p { if n > 7 { step s { } } }", "unreachable-step:s"), Lines{});
}

TEST(SmtDecisionTables, ShowAnswersHolesAndClashes) {
  Control control;
  const std::vector<DecisionTable> tables = decision_tables(load_text(R"(
    ruling cost(night: bool, range: 0..9): 0..9
    rule near: cost = 1 when range <= 3
    rule dark: cost = 2 when night and range < 6)"),
                                                            control);
  ASSERT_EQ(tables.size(), 1U);
  EXPECT_TRUE(tables[0].complete);
  EXPECT_EQ(tables[0].conditions, (Lines{"range", "night"}));
  Lines rows;
  for (const DecisionRow& row : tables[0].rows) {
    rows.push_back(joined(row.cells, "|") + (row.verdict == DecisionRow::Verdict::hole ? " hole" : "") +
                   (row.verdict == DecisionRow::Verdict::clash ? " clash" : ""));
    for (const NamedValue& answer : row.answers) rows.back() += " " + answer.name + "=" + answer.value;
  }
  EXPECT_EQ(rows, (Lines{"0 to 3|no near=1", "0 to 3|yes clash dark=2 near=1", "4 or 5|yes dark=2", "4 to 9|no hole",
                         "6 to 9| hole"}));
}

// Compares the bodies of the defs `a` and `b`.
class SmtEquivalence : public testing::Test {
 protected:
  void load(const std::string& text) {
    model.emplace(load_text(text));
    fragments.emplace(model->sources, model->book);
    question = {{&fragments->graph(), body("a")}, {&fragments->graph(), body("b")}};
  }
  flow::ExprId body(const std::string& name) {
    for (const typed::Def& def : model->book.defs) {
      if (def.name == name) return fragments->lower(def.body);
    }
    return {};
  }
  std::size_t cell(const std::string& name) const {
    for (const typed::Variable& variable : model->book.variables) {
      if (variable.name == name) return variable.first_cell;
    }
    throw std::invalid_argument(name);
  }

  Control control;
  Comparer comparer{control};
  std::optional<Model> model;
  std::optional<flow::Fragments> fragments;
  Equivalence question;
};

TEST_F(SmtEquivalence, FindsTheOneStateThatDiffersUnlessAConditionExcludesIt) {
  load("var x: 0..999999 = any  def a: bool = x > 4321  def b: bool = 2 * x >= 8642  def c: bool = x != 4321");
  const EquivalenceAnswer verdict = comparer.compare(question);
  ASSERT_EQ(verdict.is, EquivalenceAnswer::Is::different);
  EXPECT_EQ(verdict.first.slots[cell("x")], 4321);
  EXPECT_EQ(std::pair(verdict.first.value, verdict.second.value), (std::pair<Value, Value>(0, 1)));
  EXPECT_EQ(comparer.compare(question, 5).is, EquivalenceAnswer::Is::unknown);
  question.first.conditions = {body("c")};
  EXPECT_EQ(comparer.compare(question).is, EquivalenceAnswer::Is::same);
}

TEST_F(SmtEquivalence, AKindOfFaultIsAValue) {
  load("var x: 0..9 = any  def a: int = x / 2  def b: int = div_down(x, 2)  def c: int = (3 * x) / 2 - x");
  const EquivalenceAnswer verdict = comparer.compare(question);
  EXPECT_EQ(verdict.first.fault, Kind::rounding);
  EXPECT_EQ(verdict.second.fault, std::nullopt);
  question.second.expr = body("c");
  EXPECT_EQ(comparer.compare(question).is, EquivalenceAnswer::Is::same);
}

TEST_F(SmtEquivalence, LinksPairSlotsAndValues) {
  load(R"(enum Side { red, blue }  var x: Side = any  var y: Side = any
          def a: bool = x == red  def b: bool = y == blue)");
  question.slots = {{cell("x"), cell("y")}};
  EXPECT_EQ(comparer.compare(question).is, EquivalenceAnswer::Is::different);
  question.slots[0].values = {{0, 1}, {1, 0}};
  EXPECT_EQ(comparer.compare(question).is, EquivalenceAnswer::Is::same);
}

TEST_F(SmtEquivalence, ReferencesAreToUnitsThatExist) {
  load(R"(units Ship[0..3] { sunk: bool = any }  var flag: Ship? = any
          def a: bool = flag != none  def b: bool = some(s in Ship: s == flag))");
  EXPECT_EQ(comparer.compare(question).is, EquivalenceAnswer::Is::same);
}

}  // namespace
}  // namespace ruleproof::smt
