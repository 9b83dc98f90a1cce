// No reduction changes a figure of `odds`, whatever a named set-up makes of its units.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "model/load/load.h"
#include "solver/odds/book_odds.h"

namespace ruleproof {
namespace {

constexpr odds::Reductions no_reductions{false, false, false};

OddsResult solved(const Model& model, const odds::Reductions& reductions) {
  Control control;
  control.jobs = 1;
  return book_odds(model, {.setup = "start", .exact = true, .reductions = reductions}, control);
}

std::string figures_of(const OddsResult& odds) {
  std::string text = odds.undecided.min_exact + " " + odds.undecided.max_exact;
  for (const OutcomeOdds& outcome : odds.outcomes) {
    for (const auto& [value, bounds] : outcome.values)
      text += "; " + outcome.name + " " + value + ": " + bounds.min_exact + " " + bounds.max_exact;
  }
  return text;
}

// One ship of three or four is sunk at random. The second roll makes a state in which the ships are sorted.
std::string raid(const std::string& outcome, const std::string& setup) {
  return R"(
    units Ship[2..3] { value: 1..9 = 1;  sunk: bool = false;  escort: Ship? = none }
    var flagship: Ship? = none
    var cargo[Ship]: 0..9 = 0
    var near[Ship][Ship]: bool = true
    var hit: bool = false
    play raid { roll s in Ship;  s.sunk = true;  roll d = d2;  hit = d == 1 }
    outcome o: )" +
         outcome + "\nsetup start { " + setup + " }";
}

TEST(OddsReductions, KeepApartTheUnitsThatASetUpMakesDiffer) {
  const std::string three = "add 3 Ship {};  ";
  const std::vector<std::array<std::string, 3>> cases{
      {"sum(s in Ship where s.sunk: s.value)", three + "#1.value = 9", "11/3"},
      {"sum(s in Ship where s.sunk: s.value)", three + "add Ship { value: 9 }", "3"},
      {"sum(s in Ship where s.sunk: cargo[s])", three + "cargo[#2] = 6", "2"},
      {"flagship != none and flagship.sunk", three + "flagship = #3", "1/3"},
      {"some(s in Ship: s.escort != none and s.escort.sunk)", three + "#1.escort = #2", "1/3"},
      {"some(s in Ship: s.escort != none and s.sunk)", three + "#1.escort = #2;  #3.escort = #2", "2/3"},
      {"count(s in Ship, t in Ship where s.sunk and near[s][t])", three + "near[#1][#2] = false", "8/3"},
  };
  for (const auto& [outcome, setup, mean] : cases) {
    const Model model = load_text(raid(outcome, setup));
    EXPECT_EQ(solved(model, {}).outcomes[0].mean.value_or(Bounds()).min_exact, mean) << outcome << " from " << setup;
  }
}

TEST(OddsReductions, StillSortTheUnitsThatASetUpLeavesAlike) {
  const Model model = load_text(
      raid("count(s in Ship where s.sunk and s != flagship and near[s][s])", "add 9 Ship {};  flagship = #1"));
  EXPECT_EQ(solved(model, {.symmetry = false}).stats.states - solved(model, {}).stats.states, 7U);
}

std::string random_raid(unsigned seed) {
  std::mt19937 random(seed);
  const auto pick = [&](std::initializer_list<std::string> options) {
    return options.begin()[random() % options.size()];
  };
  const auto ship = [&] { return pick({"#1", "#2", "#3"}); };
  const auto test = [&] {
    return pick({"true", "s.value > 1", "not s.sunk", "s != flagship", "s.escort != none and not s.escort.sunk",
                 "cargo[s] > 0", "some(t in Ship: near[s][t] and t.sunk)",
                 "some(t in Ship: t.value > 1 and not t.sunk)"});
  };
  const auto effect = [&] {
    return pick({"s.sunk = true", "s.sunk = not s.sunk", "loot += cargo[s]", "loot = max(loot, s.value)",
                 "flagship = s", "if s.value == 1 { s.sunk = true }", "s.escort = flagship"});
  };
  std::string body;
  for (int statement = 0; statement < 3; ++statement) {
    const std::string ships = "s in Ship where " + test();
    const std::string act = effect();
    body += fmt::format(fmt::runtime(pick({"for {} {{ {} }}", "for {} {{ roll r = d2;  if r == 1 {{ {} }} }}",
                                           "for {} {{ may go by red {{ {} }} }}", "if true {{ roll {};  {} }}",
                                           "if true {{ choose {} by red;  {} }}"})),
                        ships, act);
    body += "\nif true { roll r = d2;  if r == 1 { loot = 0 } }\n";
  }
  std::string setup = "add 3 Ship {};  " + pick({"", "add Ship {};  "});
  for (auto overrides = random() % 4; overrides > 0; --overrides) {
    const std::string one = ship();
    const std::string other = ship();
    setup += fmt::format(fmt::runtime(pick({"{0}.value = 2", "{0}.sunk = true", "cargo[{0}] = 2", "flagship = {0}",
                                            "{0}.escort = {1}", "near[{0}][{1}] = true"})),
                         one, other);
    setup += ";  ";
  }
  return R"(
    enum Side { red }
    units Ship[2..3] { value: 1..2 = 1;  sunk: bool = false;  escort: Ship? = none }
    var flagship: Ship? = none  var loot: 0..3 = 0  var cargo[Ship]: 0..2 = 0  var near[Ship][Ship]: bool = false
    play raid { )" +
         body + " }\noutcome o: loot + 4 * count(s in Ship where s.sunk and (" + test() + "))\n" + "setup start { " +
         setup + "}";
}

TEST(OddsReductions, ChangeNothingOnRandomRaids) {
  constexpr unsigned raids = 200;
  // `--gtest_repeat` goes on to other raids.
  static unsigned seed = 0;
  unsigned sorted = 0;
  for (unsigned index = 0; index < raids && !HasFailure(); ++index) {
    const std::string book = random_raid(seed++);
    const Model model = load_text(book);
    const OddsResult reduced = solved(model, {});
    EXPECT_EQ(figures_of(reduced), figures_of(solved(model, no_reductions))) << book;
    sorted += static_cast<unsigned>(reduced.stats.states < solved(model, {.symmetry = false}).stats.states);
  }
  EXPECT_GT(sorted, raids / 8);
}

}  // namespace
}  // namespace ruleproof
