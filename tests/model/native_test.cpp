// Native code beside the interpreter, where a processor's arithmetic differs most from the language's.
#include <gtest/gtest.h>

#include <set>

#include "model/load/load.h"
#include "model/machine/machine.h"
#include "model/machine/witness.h"

namespace ruleproof {
namespace {

Program compiled(const Model& model, Translation translation) {
  return {model, scenarios(model).at(0), {.translation = translation}};
}

TEST(NativeCode, ExistsWhereTheProcessorIsTheOneThatItIsWrittenFor) {
  const Model model = load_text("var n: 0..9 = 0  play p { n += 1 }");
#ifdef __x86_64__
  EXPECT_NE(compiled(model, Translation::at_once).native(), nullptr);
#else
  EXPECT_EQ(compiled(model, Translation::at_once).native(), nullptr);
#endif
}

TEST(NativeCode, DividesAndOverflowsAsTheInterpreterDoes) {
  constexpr Value far = 3'000'000'000;
  const std::vector<Value> edges = {-far, -7, -2, -1, 0, 1, 2, 7, far};
  std::set<Stop> ends;
  for (const std::string formula : {"div_down(a, b)", "div_up(a, b)", "mod(a, b)", "div_down(a, 2)", "div_up(a, 4)",
                                    "mod(a, 4)", "a * b", "a - b", "min(a, b) + max(a, -b)", "abs(a)"}) {
    const Model model = load_text(
        "const FAR = 3000000000  var a: -FAR..FAR = any  var b: -FAR..FAR = any  var c: -FAR..FAR = 0  play p { c = " +
        formula + " }");
    Machine plain(compiled(model, Translation::never));
    Machine native(compiled(model, Translation::at_once));
    for (const Value a : edges) {
      for (const Value b : edges) {
        const std::vector<Value> cells = {a, b, 0};
        const Stop end = plain.start(cells);
        ends.insert(end);
        EXPECT_EQ(native.start(cells), end) << formula << " of " << a << " and " << b;
        EXPECT_EQ(native.slots()[2], plain.slots()[2]) << formula << " of " << a << " and " << b;
      }
    }
  }
  EXPECT_EQ(ends, (std::set{Stop::end, Stop::fault}));
}

}  // namespace
}  // namespace ruleproof
