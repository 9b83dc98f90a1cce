// Native code beside the interpreter, where a processor's arithmetic differs most from the language's.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "model/load/load.h"
#include "model/machine/bit_layout.h"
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

TEST(NativeCode, PacksAndUnpacksAsTheLoopsDo) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    BitLayout plain(random() % 20);
    std::vector<Value> slots(random() % 40);
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      // Now and then a field is too wide for an instruction to hold its mask.
      const auto span = static_cast<Value>(random() >> (random() % 100 == 0 ? 20 : 33 + random() % 31));
      const Value lowest = static_cast<Value>(random() % 5) - 2;
      plain.add(slot, {lowest, lowest + span});
      slots[slot] = random() % 2 == 0 ? lowest + span : lowest + static_cast<Value>(random() >> 1U) % (span + 1);
    }
    BitLayout native = plain;
    native.translate();
    std::vector<std::uint64_t> expected(plain.words());
    std::vector<std::uint64_t> key(plain.words());
    plain.pack(slots.data(), expected.data());
    native.pack(slots.data(), key.data());
    ASSERT_EQ(key, expected);
    std::vector<Value> unpacked(slots.size(), -9);
    native.unpack(key.data(), unpacked.data());
    ASSERT_EQ(unpacked, slots);
  }
}

}  // namespace
}  // namespace ruleproof
