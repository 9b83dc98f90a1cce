// Maps, distances and paths: what they mean, how they are told, and what is said of mistakes in them.
#include <gtest/gtest.h>

#include <set>

#include "model/base/map.h"
#include "model/findings/map_view.h"
#include "model/load/load.h"
#include "tests/support/contains.h"
#include "tests/support/program.h"
#include "tests/support/questions.h"
#include "workbench/check.h"

namespace ruleproof::maps_test {
namespace {

using Ids = std::set<std::string>;

Result checked(const std::string& text) {
  Control control;
  Result result = check_book(load_text(text), {}, control);
  std::erase_if(result.findings, [](const Finding& finding) { return finding.level() == Level::question; });
  return result;
}

Ids found(const std::string& text) {
  Ids ids;
  for (const Finding& finding : checked(text).findings) ids.insert(finding.id);
  return ids;
}

std::string refusal(const std::string& text) {
  try {
    load_text(text);
  } catch (const InputError& error) {
    std::string said;
    for (const Diagnostic& mistake : error.diagnostics()) said += mistake.message + "\n";
    return said;
  }
  return "it loads";
}

// What a command prints for some books.
std::string printed(std::vector<std::string> arguments, const std::vector<std::string>& books) {
  const Scratch folder;
  for (const std::string& book : books)
    arguments.push_back(folder.write(std::to_string(arguments.size()) + ".rules", book));
  const ProgramRun run = run_ruleproof(arguments);
  return run.out + run.err;
}

std::string page_of(const std::string& book) {
  const Scratch folder;
  run_ruleproof({"check", folder.write("book.rules", book), "--no-questions", "--html", folder.path("page.html")});
  return folder.read("page.html");
}

std::string told(const Story& story) {
  std::string text;
  for (const Event& event : story.events) text += event.text + "\n";
  return text;
}

TEST(Maps, TheDistancesOfAGridAreThoseOfItsLinks) {
  using Shape = Map::Shape;
  for (const Shape shape : {Shape::hexes_even_low, Shape::hexes_odd_low, Shape::squares, Shape::squares_with_corners}) {
    for (const auto& [columns, rows] : {std::pair(1, 1), {1, 5}, {6, 1}, {7, 2}, {4, 7}, {9, 5}}) {
      const Map grid(shape, columns, rows);
      const Map searched(grid.size(), grid.links());
      for (Value a = 0; a < Value{columns} * rows; ++a) {
        for (Value b = 0; b < Value{columns} * rows; ++b) ASSERT_EQ(grid.distance(a, b), searched.distance(a, b));
      }
      EXPECT_TRUE(grid.distance_range().contains(searched.distance_range()));
    }
  }
}

TEST(Maps, PlacesAreWrittenAsPrinted) {
  EXPECT_EQ(found(R"(map Even hexes 12 by 11 even low  map Odd hexes 3 by 3 odd low  map Wide hexes 120 by 2 odd low
    map Board squares 28 by 8  map King squares 2 by 2 with corners
    const DEPOT = 1203  set Bridges = { 1001, 0411 }  table toll[Even]: int = { Bridges: 1003, _: 0 }
    play p {
      check even: adjacent(Even.0202, 0303) and not adjacent(Even.0202, 0301) and adjacent(Even.0101, 0201)
      check odd: adjacent(Odd.0202, 0301) and not adjacent(Odd.0202, 0303)
      check parts: column(DEPOT) == 12 and row(DEPOT) == 3 and column(101002) == 101 and column(ab3) == 28
      check squares: distance(Board.a1, h8) == 14 and distance(King.a1, b2) == 1 and not adjacent(Board.a1, b2)
      check numbers: toll[1001] == 1003 and 1003 + 1 > 1003 and count(h in Even where adjacent(h, 0505)) == 6
      check wrong: distance(0505, 0505) == 1
    })"),
            Ids{"violation:wrong"});
}

TEST(Maps, LinksRunBothWaysOrOne) {
  EXPECT_EQ(found(R"(map Area {
      town - ford, wood
      wood → ledge – cave called "the Deep Cave", island;  ford <-> town, mill - pond;  moon,
    }
    const FAR = distance(ford, cave)  const OPEN = path(x from ford to cave where x != wood)
    play p {
      check links: adjacent(ford, town) and adjacent(wood, ledge) and not adjacent(ledge, wood) and adjacent(island, ledge)
      check lists: adjacent(pond, mill) and not adjacent(ford, mill) and not adjacent(moon, moon)
      check constants: FAR == 4 and not OPEN
      let back = distance(cave, town)
    })"),
            Ids{"gap:Area:cave,town"});
}

TEST(Maps, APathEntersItsGoalAndNotItsStart) {
  EXPECT_EQ(found(R"(map Road { a - b - c - d;  a - ferry - d }
    table toll[Road]: int = { b: 1, c: 1, d: 1, ferry: 5 }
    play p {
      check ends: path(x from a to d where x != a) and not path(x from a to d where x != d)
      check nowhere: path(x from a to a where false within -1) and not path(x from a to b within 0)
      check steps: path(x from a to d within 2) and not path(x from a to d where x != ferry within 2)
      check cheapest: path(x from a to d costing toll[x] within 3) and not path(x from a to d within 2 costing toll[x])
      check free: path(x from a to d costing 0 within 0)
      check left: not path(p -> x from a to d where p != ferry and p != c) and path(p -> x from d to a where p != ferry)
      check wrong: path(x from a to c within 1)
    })"),
            Ids{"violation:wrong"});
}

TEST(Maps, APathAsksOnlyAboutWhatItCanGetTo) {
  const std::string road = "map Road { a - b - c - d }  table open[Road]: bool = { b: true, c: true }\n";
  EXPECT_EQ(found(road + "outcome o: path(x from a to b where open[x] within 2)"), Ids{});
  EXPECT_EQ(found(road + "outcome o: path(x from a to b where x != c and open[x])"), Ids{});
  EXPECT_EQ(found(road + "outcome o: path(x from a to b where open[x])"), Ids{"gap:open:d"});
  EXPECT_EQ(found(road + "outcome o: path(x from c to b where open[x])"), Ids{"gap:open:a"});
  EXPECT_EQ(found("map Road { a - d }  outcome o: path(x from a to d costing -1 within 3)"), Ids{"out-of-range:o"});
}

TEST(Maps, AHoleThatTheConditionKeepsOutIsNoGap) {
  const std::string book = R"(map Road { a - b - c }  table toll[Road]: int = { a: 1, b: 1 }  var shut: Road = any
    outcome o: path(x from a to b where )";
  EXPECT_EQ(found(book + "x != c costing toll[x] within 3)"), Ids{});
  EXPECT_EQ(found(book + "x != shut costing toll[x] within 3)"), Ids{"gap:toll:c"});
  EXPECT_EQ(found(book + "(x != c or shut == a) costing toll[x] within 3)"), Ids{"gap:toll:c"});
}

// Each check follows a change to something that the one search remembers.
TEST(Maps, ASearchForgetsWhatHasChanged) {
  EXPECT_EQ(found(R"(map Hex hexes 5 by 1 even low
    units Guard[2] { at: Hex = 0101;  sees: Hex = 0101 }
    var shut[Hex]: bool = false  var flood: Hex = 0101
    def way(g: Guard, a: Hex, n: int): bool =
      path(x from a to 0401 where not shut[x] and x != flood and x != g.sees and not some(o in Guard: o.at == x) within n)
    play p {
      for g in Guard {
        for n in 1..4 { check limit: way(g, 0101, n) == (n >= 3) }
        check start: count(a in Hex where way(g, a, 1)) == 3
        for h in Hex {
          let beside = h in {0101, 0501}
          shut[h] = true;  check array: way(g, 0101, 4) == beside;  shut[h] = false
          flood = h;  check scalar: way(g, 0101, 4) == beside;  flood = 0101
          g.at = h;  check field: way(g, 0101, 4) == beside;  g.at = 0101
          g.sees = h;  check unit: count(o in Guard where way(o, 0101, 4)) == (if beside then 2 else 1);  g.sees = 0101
        }
      }
      check wrong: false
    })"),
            Ids{"violation:wrong"});
}

// `by_link` remembers each fold for a place, and `by_place` cannot.
TEST(Maps, AFoldThatIsRememberedGivesWhatItWouldAfresh) {
  EXPECT_EQ(found(R"(map Hex hexes 3 by 2 odd low  enum Side { red, blue }
    units Guard[2] { side: Side = any;  at: Hex = 0101 }  var reach: 0..1 = 0
    def far: int = reach
    def watched(h: Hex, s: Side): bool = some(g in Guard: g.side != s and distance(g.at, h) <= far)
    def by_link(s: Side, b: Hex): bool = path(p -> x from 0101 to b where not watched(x, s) and (p == 0101 or not watched(p, s)))
    def by_place(s: Side, b: Hex): bool = path(x from 0101 to b where count(g in Guard where g.side != s and distance(g.at, x) <= far) == 0)
    play p {
      for g in Guard, h in Hex, n in 0..1 {
        g.at = h
        check moved: all(s in Side, b in Hex: by_link(s, b) == by_place(s, b))
        reach = n
        check widened: all(s in Side, b in Hex: by_link(s, b) == by_place(s, b))
        check wrong: by_link(red, 0302)
      }
    })"),
            Ids{"violation:wrong"});
}

TEST(Maps, ABooksOwnNamesHideTheWords) {
  EXPECT_EQ(found(R"(enum Area { map, hexes }  table row[Area]: int = { _: 0101 }  var from: 0..3 = 1  const to = 0503
    def distance(a: Area, b: Area): int = 7  def path(n: int): int = n + 1
    play p { check own: distance(map, hexes) == 7 and path(from) == 2 and row[map] == 101 and to == 503 })"),
            Ids{});
}

const std::string siege = R"(map Hex hexes 5 by 3 even low
  enum Side { red }  enum Ground { clear, lake }  states Status { ready -> lost }
  table ground[Hex]: Ground = { {0301, 0303}: lake, _: clear }
  units Army[1] { at: Hex = 0102;  status: Status = ready }  var raider: Hex = 0101  var burnt[Hex]: bool = false
  def supply_line(u: Army): bool = path(x from u.at to 0102 where ground[x] == clear and x != raider)
  play raid {
    for u in Army {
      choose h in Hex where column(h) == 5 and path(x from u.at to h where ground[x] == clear within 4) by red
      u.at = h;  burnt[h] = true
      raider = 0302
      check fed: supply_line(u) or row(u.at) != 3
      u.status = lost
    }
  })";

TEST(Maps, AStoryTellsThePathTakenAndTheOneThatIsCut) {
  const Result result = checked(siege);
  ASSERT_EQ(result.findings.size(), 1U);
  const Finding& finding = result.findings[0];
  EXPECT_TRUE(contains_in_order(finding.plain_message(), {"the army has no supply line"}));
  EXPECT_EQ(finding.notes.back(), "There is no supply line from 0503 to 0102.");
  const Story story = finding.witness.value_or(Story());
  EXPECT_TRUE(contains_in_order(told(story), {"red picks 0503", "There is a path from 0102 to 0503, by way of 020",
                                              ", 0302 and 0402, for 4 of the 4 allowed.", "There is no supply line"}));
  EXPECT_EQ(occurrences(told(story), "There is"), 2U);
  for (const Event& event : story.events) EXPECT_TRUE(event.relevant || !event.way) << event.text;
  ASSERT_EQ(story.maps.size(), 1U);
  EXPECT_EQ(story.maps[0]->terrains, (std::vector<std::string>{"clear", "lake"}));
  EXPECT_EQ(story.maps[0]->pieces.size(), 2U);
  EXPECT_EQ(story.maps[0]->layers.size(), 1U);
  EXPECT_EQ(found(siege + story.example), (Ids{"violation:fed", "failed-example:violation_fed"}));
}

TEST(Maps, Z3ProvesOfALargeMapWhatDoesNotHangOnTheWay) {
  const std::string json = printed({"check", "--engine", "smt", "--no-questions", "--json", "-"}, {R"(
    map Hex hexes 30 by 20 even low  enum Side { red }  var at: Hex = 0101  var foe: Hex = any
    play p {
      let start = at
      choose h in {0202, 0505, 3020} where h != at and path(x from at to h where x != foe within 8) by red
      at = h
      check apart: at != foe and distance(start, at) <= 8
    })"});
  EXPECT_TRUE(contains_in_order(json.substr(json.find(R"("id": "violation:apart")"), 300), {R"("status": "proved")"}));
}

TEST(Maps, ALongGameOnALargeMapIsPlayedToItsEnd) {
  const std::string said = printed({"check", "--engine", "fuzz", "--runs", "4", "--no-questions"},
                                   {file_text("tests/bench/large/hex-front.rules")});
  EXPECT_TRUE(contains_in_order(said, {"only tested"}));
  EXPECT_EQ(occurrences(said, "broken off"), 0U) << said;
}

TEST(Maps, DiffMirrorsAndMutateSeeTheLinks) {
  const std::string rules = R"(var at: Area = any  ruling safe: bool  rule near: safe = path(x from at to town within 1)
    outcome home: safe  play p { })";
  const std::string before = "map Area { town - ford, wood }\n" + rules;
  EXPECT_TRUE(contains_in_order(printed({"diff"}, {before, "map Area { town - ford;  town -> wood }\n" + rules}),
                                {"changed-ruling:safe"}));
  EXPECT_EQ(occurrences(printed({"diff"}, {before, "map Area { wood - town - ford }\n" + rules}), "changed-"), 0U);
  EXPECT_TRUE(contains_in_order(printed({"mutate", "--json", "-"}, {before}), {"link made one-way"}));

  const std::string sides = R"(map Area { west - middle - east }  var at: Area = any
    def red_fed: bool = path(x from at to west within 1)  mirror alike: red_fed, blue_fed swapping west <-> east
    def blue_fed: bool = )";
  EXPECT_EQ(found(sides + "adjacent(at, east) or at == east"), Ids{});
  EXPECT_EQ(found(sides + "path(x from at to east within 2)"), Ids{"asymmetry:alike"});
}

TEST(Maps, ASlipInALinkIsAskedAbout) {
  const std::string book =
      "map Area { town - ford, iran, zone1;  wood - frod;  ford - iraq - zone2 - wood;  town - wood }";
  EXPECT_EQ(asked(book, Kind::misspelling), QuestionIds{"misspelling:Area:frod"});
  EXPECT_EQ(asked("Frod is a real place.\n\n```rules\n" + book + "\n```\n", Kind::misspelling, "book.md"),
            QuestionIds{});
}

TEST(Maps, AReportDrawsTheMapOnceAndMovesItsMarks) {
  const std::string page = page_of(siege);
  EXPECT_EQ(occurrences(page, R"(<figure class="map">)"), 1U);
  EXPECT_TRUE(contains_in_order(page, {R"(class="map-places hue-blue")", ">0503</text>", R"(class="map-way")",
                                       R"(class="map-missed")", ">burnt<", "map-counter", ">raider<", "data-marks="}));
  const std::string areas = page_of(R"(enum Side { red }
    map Area { town called "<b>&" - ford -> ledge }  var at: Area = any
    play p { choose a in Area where adjacent(at, a) by red;  at = a })");
  EXPECT_TRUE(contains_in_order(areas, {R"(class="map-links")", ">&lt;b&gt;&amp;</text>"}));
}

TEST(Maps, AMalformedMapNamesItsLinkAndAMistakeGetsItsMend) {
  const std::string hexes = "map Hex hexes 12 by 5 even low  units Army[1] { at: Hex = 0101 }  var at: Hex = any\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"map A { a - b, a }", "the link `a - a` leads from an area to itself"},
      {"map A { a - b;  b -> a }", "the link `b -> a` runs one way, but an earlier link between these two runs both"},
      {"map A { a - ;  b }", "the link `a -` leads to no area"},
      {"map A { a: b, c }", "write a link as `a - other`"},
      {"map A { a -- b }", "takes one `-`"},
      {"map A { 1 - 2 }", "such as `zone_12`"},
      {"map A { }", "needs at least one value"},
      {"map A hexes 6 by 5", "add `even low`"},
      {"map A hexes 6 by 5 even high", "write `odd low`"},
      {"map A hexes 6x5 even low", "as in `hexes 30 by 20 even low`"},
      {"map A squares 8 × 8", "as in `squares 8 by 8`"},
      {"map A squares 0 by 8", "at least one column"},
      {"map A grid 8 by 8", "`squares 8 by 8`"},
      {"map A squares 1000 by 2", "limit of 999 columns or rows"},
      {"map A hexes 300 by 200 odd low", "limit of 50,000 hexes"},
      {hexes + "outcome o: at == 503", "with all its digits: `0503`"},
      {hexes + "outcome o: distance(0101, 0306)", "no hex 0306 on `Hex`, which runs from 0101 to 1205"},
      {hexes + "outcome o: at in 0101..0105", "Hexes have no order"},
      {hexes + "outcome o: at + 1", "`column`, `row` and `distance` give numbers"},
      {hexes + "const YEAR = 1204  outcome o: YEAR + 1", "write `1204 + 0`"},
      {hexes + "outcome o: some(u in Army: adjacent(u, u))", "write `u.at`"},
      {hexes + "outcome o: some(u in Army: adjacent(u, at))", "write `u.at`"},
      {hexes + "outcome o: count(h in Hex where adjacent(h))", "`x in Map where adjacent(a, x)`"},
      {hexes + "outcome o: distanse(at, at)", "did you mean `distance`"},
      {hexes + "outcome o: path(at, 0101)", "`path(x from a to b where"},
      {hexes + "outcome o: path(from at to 0101)", "write `path(x from a to b"},
      {hexes + "outcome o: path(x in Hex from at to 0101)", "needs no domain"},
      {hexes + "outcome o: path(x from at to 0101 costing 2)", "add `within`"},
      {hexes + "outcome o: path(x from at to 0101 where true where false)", "join the conditions with `and`"},
      {hexes + "outcome o: path(x from at to 0101 within row(x))", "`x`"},
      {"enum Area { a, b }  outcome o: adjacent(a, b)", "as in `map Area { a - b, c }`"},
      {"map Area { a - b }  outcome o: column(a)", "a map of areas, which have no column"},
      {"map Area { a -> b }  const D = distance(b, a)", "no way leads from b to a"}};
  for (const auto& [book, message] : cases) EXPECT_TRUE(contains_in_order(refusal(book), {message})) << book;

  std::string areas;
  for (std::size_t i = 0; i <= limits::areas; ++i) areas += " z" + std::to_string(i);
  EXPECT_TRUE(contains_in_order(refusal("map A {" + areas + " }"), {"limit of 2,000 areas"}));
}

}  // namespace
}  // namespace ruleproof::maps_test
