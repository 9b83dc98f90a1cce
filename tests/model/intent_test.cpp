// What a book says of its modeller's and its players' intent: `assumed`, and `outcome … for`.
#include <gtest/gtest.h>

#include "model/load/load.h"

namespace ruleproof {
namespace {

using Guesses = std::vector<std::string>;

Guesses guesses_in(const std::string& text) {
  const Model model = load_text(text);
  Guesses found;
  for (const typed::Guess& guess : model.book.guesses)
    found.push_back(guess.reason + ": " + model.sources.quote(guess.span));
  return found;
}

}  // namespace

TEST(Assumed, MarksWhatItFollows) {
  EXPECT_EQ(guesses_in(R"(var n: 0..3 = 0 assumed "a"  units U[1] { f: bool = true assumed "b";  g: bool = true }
    play p { n = 1 assumed "c"  n = 2;  assumed "d"
             choose { option go { } assumed “e”  option stay { } } })"),
            (Guesses{"a: var n: 0..3 = 0", "b: f: bool = true", "c: n = 1", "d: n = 2", "e: option go { }"}));
}

TEST(Assumed, MayStandAfterANameOrBeforeABody) {
  EXPECT_EQ(guesses_in(R"(always fine "1.1" assumed "a": true  play p { if true assumed "b" { stop } })"),
            (Guesses{R"(a: always fine "1.1" assumed "a": true)", R"(b: if true assumed "b" { stop })"}));
}

TEST(Assumed, OnALineOfItsOwnGoesByItsIndentation) {
  EXPECT_EQ(guesses_in("const A = 1\n  assumed \"up\"\nconst B = 2\nassumed \"down\"\nconst C = 3\nassumed \"last\""),
            (Guesses{"up: const A = 1", "down: const C = 3", "last: const C = 3"}));
}

TEST(Assumed, AloneInABodyMarksItsOwner) {
  EXPECT_EQ(guesses_in(R"(play p { step s { assumed "idle" } })"), Guesses{R"(idle: step s { assumed "idle" })"});
  EXPECT_THROW(load_text(R"(assumed "nothing at all")"), InputError);
}

TEST(Assumed, IsStillAName) {
  EXPECT_EQ(guesses_in(R"(units U[1] { f: bool = true  assumed "1.1": bool = true }  ambiguity way { assumed "x" }
    var assumed "1.2": bool = true  play p { assumed = false;  may assumed "1.3" { } })"),
            Guesses{});
}

TEST(Outcomes, SayWhoWantsThemHighOrLow) {
  const Model model = load_text(R"(enum Kind { foot }  enum Side { red, blue }  var n: 0..3 = 0  play p { }
    outcome plain: n  outcome points for blue of p against Side.red "2.1": n)");
  EXPECT_TRUE(model.book.outcomes[OutcomeId(0)].aims.empty());
  const typed::Outcome& points = model.book.outcomes[OutcomeId(1)];
  ASSERT_EQ(points.aims.size(), 2U);
  const auto said = [](const typed::Aim& aim) { return std::tuple(aim.enumeration.index, aim.player, aim.high); };
  EXPECT_EQ(said(points.aims[0]), std::tuple(1U, Value{1}, true));
  EXPECT_EQ(said(points.aims[1]), std::tuple(1U, Value{0}, false));
  EXPECT_EQ(points.citation, "2.1");
}

}  // namespace ruleproof
