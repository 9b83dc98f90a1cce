// Cards and piles, in every engine and command.
#include <algorithm>

#include "tests/cards/books.h"

namespace ruleproof::cards_test {
namespace {

const std::string pack = R"(
enum Player { north, south }
cards Card { punch: 4, shield: 2, ale }
pile deck: Card = all
pile spent: Card
pile hand[Player]: Card
)";

TEST(Piles, ADrawIsWeightedByTheCardsThatAreLeft) {
  const std::string book = pack + R"(
    play two { repeat 2 { draw c from deck to hand[north] } }
    outcome both: hand[north][punch] == 2
    outcome ales: hand[north][ale])";
  EXPECT_EQ(mean_of(book, "both"), "2/7");
  EXPECT_EQ(mean_of(book, "ales"), "2/7");
  const nlohmann::json sampled = json_of(book, {"odds", "--sample", "4000"}).at("outcomes").at("both").at("mean");
  EXPECT_NEAR(sampled.at("min").get<double>(), 2.0 / 7, 0.04);
}

TEST(Piles, AsADomainAPileGivesEachKindOnce) {
  const std::string book = pack + R"(
    var got: bool = false
    play one { roll c in deck;  got = c == punch;  move ale from deck to spent }
    outcome punched: got
    outcome kinds: count(c in deck)
    outcome tests: ale in spent and ale not in deck and all(c in spent: c == ale) and size(deck) == 6)";
  EXPECT_EQ(mean_of(book, "punched"), "1/3");
  EXPECT_EQ(mean_of(book, "kinds"), "2");
  EXPECT_EQ(mean_of(book, "tests"), "1");
}

TEST(Piles, ALoopTakesTheKindsThatWereThereOnEntry) {
  EXPECT_EQ(mean_of(pack + R"(
    var turns: 0..9 = 0
    play one {
      move punch from deck to spent
      for c in spent { turns += 1;  move all from deck to spent }
    }
    outcome taken: turns * 10 + size(spent))",
                    "taken"),
            "17");
}

TEST(Piles, ManyKindsMoveInALoop) {
  std::string kinds;
  for (int kind = 1; kind <= 40; ++kind) kinds += "k" + std::to_string(kind) + ": " + std::to_string(kind % 3) + ", ";
  EXPECT_EQ(mean_of("cards Card { " + kinds + R"(}
    pile deck: Card = all  pile a: Card  pile b: Card
    play one { move all from deck to a;  move all from a to a;  draw c from a to b;  for k in b { move k from b to deck } }
    outcome twos: deck[k2] + (size(a) - 39))",
                    "twos"),
            "1/20");
}

TEST(Piles, AllIsWhatNoListHasTakenAndEachPileOfAnArrayHasItsOwn) {
  const std::string cards = "enum Player { north, south }  cards Card { copper: 9, gold: 2 }  play p { }\n";
  EXPECT_EQ(mean_of(cards + "pile own[Player]: Card = { copper: 3, gold }  pile market: Card = all\n"
                            "outcome left: market[copper] * 10 + market[gold] + own[south][gold] * 100",
                    "left"),
            "130");
  EXPECT_EQ(mean_of("enum Player { north, south }  cards Card { copper: 9 }  pile own[Player]: Card = all\n"
                    "play p { move all from own[north] to own[south] }  outcome most: size(own[south])",
                    "most"),
            "18");
}

TEST(Piles, EveryEngineFindsAnEmptyDeckAndAMissingCard) {
  const std::string book = pack + R"(
    play deal { step dealing { repeat 8 { draw c from deck to spent } } }
    play cheat { draw c from deck to hand[north];  step playing { move punch from hand[north] to spent } })";
  for (const char* engine : {"explore", "fuzz", "smt"}) {
    const nlohmann::json result = checked(book, {"--engine", engine});
    EXPECT_EQ(ids_in(result), (Ids{"dead-end:dealing", "out-of-range:playing:hand"})) << engine;
    EXPECT_TRUE(contains(result.dump(), "must be drawn from `deck`"));
    EXPECT_TRUE(contains(result.dump(), "a Punch is to go from North's hand to the spent pile, and there is none"));
  }
}

TEST(Piles, FaultsOfCardsHaveMendsOfTheirOwn) {
  const auto said = [](const std::string& play) {
    return run_on(pack + "play p { " + play + " }", {"check", "--no-questions"}).out;
  };
  EXPECT_TRUE(contains(said("draw c from spent to deck"), "say what happens when the pile runs out"));
  EXPECT_TRUE(contains(said("move ale from spent to deck"), "say what happens when the card is not there"));
}

TEST(Piles, Z3ProvesThatNoCardIsLost) {
  const nlohmann::json result = checked(pack + R"(
    play game {
      while size(deck) > 0 {
        step turn { draw c from deck to hand[north];  choose k in hand[north] by north;  move k from hand[north] to spent }
      }
    }
    always whole: size(deck) + size(spent) + size(hand[north]) == 7)",
                                        {"--engine", "smt"});
  for (const char* id : {"violation:whole", "dead-end:turn", "out-of-range:turn"})
    EXPECT_EQ(status_in(result, id), "proved") << id;
}

TEST(Piles, AStepThatMovesNothingHasNoEffectAndAPileMayHaveToClear) {
  EXPECT_EQ(findings_of(pack + R"(
    pile table: Card must clear by turn
    play p {
      step sweep { move all from spent to deck }
      step peek { draw c from deck to deck }
      step turn { move ale from deck to table }
    }
    always shrinks after turn: size(deck) == old(size(deck)) - 1)"),
            (Ids{"no-effect:sweep", "no-effect:peek", "violation:table:ale"}));
}

TEST(Piles, TheOrderOfTwoDrawsIsComparedWithTheirWeights) {
  const std::string draws = pack + R"(
    step one { draw c from deck to hand[north] }
    step other { draw c from deck to hand[south] }
    step thin { if punch in deck { move punch from deck to spent } }
  )";
  EXPECT_EQ(findings_of(draws + "play p { any order { do one;  do other };  do thin }"), Ids());
  EXPECT_EQ(findings_of(draws + "play p { any order { do one;  do thin };  do other }"), Ids{"order-matters:p"});
}

TEST(Piles, UnitsThatDrawInTurnAreNotTakenForAlike) {
  const std::string book = R"(
    cards Card { gem }  pile deck: Card = all  pile bag[Thief]: Card
    units Thief[2] { tall: bool = any }
    assume count(t in Thief where t.tall) == 1
    play p { step loot { for t in Thief where size(deck) > 0 { draw c from deck to bag[t] } } }
    possible tall_gets_it: some(t in Thief: t.tall and gem in bag[t])
    possible short_gets_it: some(t in Thief: not t.tall and gem in bag[t]))";
  EXPECT_EQ(ids_in(checked(book, {"--engine", "explore"})), Ids());
}

TEST(Piles, SetupsMoveCardsAndExamplesListTheDraws) {
  const std::string book = pack + R"(
    play turn { draw c from deck to hand[north];  choose k in hand[north] by north;  move k from hand[north] to spent }
    setup late { move all from deck to spent;  move punch from spent to deck;  move shield from spent to deck
                 move ale from spent to hand[north] }
    example plays from late { rolls shield;  picks ale;  expect hand[north][shield] == 1 and size(spent) == 5 }
    example counted { deck[ale] = 0;  hand[north][ale] = 1;  rolls punch;  picks punch;  expect ale in hand[north] }
  )";
  EXPECT_EQ(findings_of(book), Ids());
  EXPECT_EQ(findings_of(book + "example gone from late { rolls ale }"), Ids{"failed-example:gone"});
}

TEST(Piles, AReplayTellsOfCardsAndShowsThePiles) {
  const nlohmann::json story = checked(pack + R"(
    play p { draw c from deck to hand[south];  move all from deck to spent;  check no_ale: c != ale })")
                                   .at("findings")
                                   .at(0)
                                   .at("witness");
  EXPECT_EQ(story.at("events").at(0).at("text"), "South draws an Ale from the deck to their hand.");
  EXPECT_EQ(story.at("events").at(1).at("text"), "4 × Punch and 2 × Shield go from the deck to the spent pile.");
  EXPECT_TRUE(contains(story.at("example").get<std::string>(), "rolls ale"));
  EXPECT_EQ(story.at("board").at("piles").at(0).at("kinds").at(0).at("count"), 4);
  EXPECT_EQ(story.at("board").at("piles").at(3).at("title"), "South's hand");
  EXPECT_TRUE(story.at("board").at("variables").empty());
}

TEST(Piles, PlayShowsThePilesAndTakesTheCardThatIsTyped) {
  const std::string shown =
      run_on(pack + "play p { draw c from deck to hand[north] }", {"play"}, "shield\nsave first\nquit\n").out;
  EXPECT_TRUE(contains(shown, "the deck (7): 4 × Punch, 2 × Shield, Ale"));
  EXPECT_TRUE(contains(shown, "North's hand (1): Shield"));
  EXPECT_TRUE(contains(shown, "rolls shield"));
}

TEST(Piles, TheReportShowsEachKindThatAPileEverHolds) {
  const Scratch scratch;
  run_on(pack + "play p { move ale from deck to hand[south];  check dry: ale in deck }",
         {"check", "--no-questions", "--html", scratch.path("report.html")});
  EXPECT_TRUE(contains_in_order(
      scratch.read("report.html"),
      {R"(<div class="pile"><h5>The deck <small>7</small></h5><dl><div data-value="4"><dt>Punch<dd>4</div>)",
       R"(<div data-value="1" data-slot="0"><dt>Ale<dd>1</div>)", "hand <small>0</small></h5><dl></dl>",
       R"(hand <small>0</small></h5><dl><div data-value="0" data-slot="1"><dt>Ale<dd>0</div></dl>)"}));
}

TEST(Piles, NoProofForAnyNumberOfUnitsLeansOnTheCardsOfAFew) {
  const nlohmann::json result = checked(R"(
    cards Card { gem }  pile bag[Thief]: Card = all  pile loot: Card
    units Thief[1..2] { }
    play p { step pool { for t in Thief { move all from bag[t] to loot } } }
    always few: size(loot) <= 2)",
                                        {"--verbose"});
  EXPECT_EQ(status_in(result, "violation:few"), "proved");
  for (const nlohmann::json& claim : result.at("claims"))
    EXPECT_FALSE(claim.at("id") == "violation:few" && contains(claim.dump(), "any number")) << claim.dump();
}

TEST(Piles, MirrorsComparePilesAndCards) {
  const auto mirrored = [](const std::string& second) {
    return checked(
        pack +
        "step a { draw c from deck to hand[north];  for k in hand[north] { move k from hand[north] to spent } }\n"
        "step b { " +
        second +
        " }\n"
        "play p { do a;  do b }  mirror fair: a, b swapping north <-> south");
  };
  const std::string loop = ";  for k in hand[south] { move k from hand[south] to spent }";
  EXPECT_EQ(status_in(mirrored("draw c from deck to hand[south]" + loop), "asymmetry:fair"), "proved");
  for (const std::string& other :
       {"draw c from deck to hand[north]" + loop, "roll c in deck;  move c from deck to hand[south]" + loop,
        std::string("draw c from deck to hand[south];  for k in spent { move k from hand[south] to spent }")})
    EXPECT_TRUE(ids_in(mirrored(other)).contains("asymmetry:fair:b")) << other;
}

TEST(Piles, DiffSeesAnotherNumberOfCopies) {
  const Scratch scratch;
  const auto edition = [&](const std::string& name, const std::string& cards) {
    return scratch.write(name, "cards Card { " + cards +
                                   " }  pile deck: Card = all  pile top: Card\n"
                                   "play p { draw c from deck to top }  outcome hit: punch in top");
  };
  const std::string first = edition("first.rules", "punch: 2, ale");
  const auto changes = [&](const std::string& cards) {
    const ProgramRun run = run_ruleproof({"diff", first, edition("second.rules", cards), "--json", "-", "--jobs", "1"});
    return ids_in(nlohmann::json::parse(run.out)).contains("changed-outcome:hit");
  };
  EXPECT_TRUE(changes("punch: 2, ale: 2"));
  EXPECT_FALSE(changes("ale: 2, punch: 4"));
}

TEST(Piles, EveryMutantOfACardGameLoads) {
  const std::string book = pack + R"(
    play p { draw c from deck to hand[north];  move c from hand[north] to spent }
    outcome left: deck[punch])";
  const std::string report = run_on(book, {"mutate", "--json", "-", "--jobs", "1", "--effort", "quick"}).out;
  for (const char* edit : {"card put back", "move removed", "number changed", "side swapped"})
    EXPECT_TRUE(contains(report, edit));
}

TEST(Piles, NoWordIsReserved) {
  EXPECT_EQ(mean_of(R"(
    var draw: 0..9 = 1  var move: 0..9 = 2  var cards: 0..9 = 3  var pile[bool]: 0..9 = 0  var on: bool = true
    def size(n: int): int = n + 1
    step shuffle { draw = move }
    play event { do shuffle;  move += cards;  pile[on] = size(draw) }
    outcome announce: pile[true] + move)",
                    "announce"),
            "8");
}

TEST(Piles, LikelyMistakesGetTheirMend) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"play p { draw 2 from deck to spent }", "write `repeat 2 { draw c from … to … }`"},
      {"play p { draw from deck to spent }", "as in `draw c from deck to hand`"},
      {"play p { draw c from deck }", "expected `to` and the pile"},
      {"play p { draw c from deck into spent }", "write `to` in place of `into`"},
      {"play p { draw c from deck to hand }", "write `hand[Player]`"},
      {"play p { draw c from Card to spent }", "`Card` is a type, but a pile is needed"},
      {"play p { draw c from dek to spent }", "did you mean `deck`?"},
      {"play p { shuffle deck }", "needs no shuffling"},
      {"step move(p: Player) { }  play q { move(north) }", "write `do move`"},
      {"play p { move north from deck to spent }", "expected a value of `Card`"},
      {"play p { move ale from deck[ale] to spent }", "this counts one kind of card"},
      {"play p { deck[ale] -= 1 }", "only `draw` and `move` change a pile"},
      {"always a: deck == 0", "write `size(deck)`"},
      {"always a: count(hand[north]) > 0", "write `size(hand[north])`"},
      {"cards Other { 4 kick }", "write `kick: 4`"},
      {"cards Other { kick: -1 }", "cannot have -1 copies"},
      {"cards Other { kick }  pile o: Other  play p { move all from deck to o }", "a card of `Card` cannot go there"},
      {"pile seats: Player", "declared as in `cards Player {"},
      {"pile more = all", "as in `pile more: Card`"},
      {"pile more: Card = any", "deal with `draw`"},
      {"pile more[Player]: Card = { ale }", "start with 2 of `ale`, but `Card` has only 1"},
      {"units Imp[1..2] { }  pile more[Imp]: Card = { punch }", "`move` the cards in a first step"},
      {"setup s { hand[north][ale] = 1 }", "write `move ale from PILE to PILE`"},
      {"setup s { move ale from spent to deck }", "`spent` holds no `ale`"},
      {"setup s { draw c from deck to spent }", "leaves nothing to chance"},
      {"cards Other { kick: 1000001 }", "limit of 1,000,000 cards"},
      {"pile many[1..30000]: Card", "limit of 65,536 state cells"}};
  for (const auto& [text, mend] : cases) {
    const std::string said = refusal_of(pack + text);
    EXPECT_TRUE(contains(said, mend)) << text;
    EXPECT_EQ(std::ranges::count(said, '\n'), 1) << text << "\n" << said;
  }
  std::string kinds;
  for (int kind = 0; kind <= 10'000; ++kind) kinds += "k" + std::to_string(kind) + ",";
  EXPECT_TRUE(contains(refusal_of("cards Card {" + kinds + "}"), "limit of 10,000 kinds of card"));
}

}  // namespace
}  // namespace ruleproof::cards_test
