#include "properties/players/style.h"

#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/gen/Arbitrary.h>
#include <rapidcheck/gen/Container.h>
#include <rapidcheck/gen/Numeric.h>
#include <rapidcheck/gen/Select.h>
#include <rapidcheck/gen/Transform.h>

namespace ruleproof::fuzzing {
namespace {

// `inRange` leaves out its upper bound, and favours low values at any size but the nominal one.
rc::Gen<int> evenly(int lo, int hi) { return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lo, hi + 1)); }

rc::Gen<std::uint64_t> seeds() { return rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()); }

rc::Gen<Mix> mixes() {
  using Shape = Mix::Shape;
  return rc::gen::apply(
      [](Shape shape, int favourites, std::uint64_t seed) {
        return Mix{shape, favourites, seed};
      },
      rc::gen::weightedElement<Shape>({{3, Shape::even}, {2, Shape::few}, {2, Shape::lopsided}, {3, Shape::notable}}),
      evenly(1, 3), seeds());
}

rc::Gen<Habits> habits() {
  return rc::gen::apply(
      [](int fixed, int lapse, std::size_t patience, std::uint64_t seed) {
        return Habits{fixed, lapse, patience, seed};
      },
      rc::gen::element(0, 30, 70, 100), rc::gen::element(0, 0, 3, 20),
      rc::gen::weightedElement<std::size_t>({{4, 100}, {3, 1'000}, {1, 10'000}}), seeds());
}

rc::Gen<Style> styles(std::size_t variables) {
  using Army = Style::Army;
  return rc::gen::apply(
      [](Army army, int copies, std::vector<Mix> drawn, Habits players, std::uint64_t seed) {
        return Style{army, copies, std::move(drawn), players, seed};
      },
      rc::gen::weightedElement<Army>({{3, Army::small}, {3, Army::medium}, {3, Army::any}, {1, Army::largest}}),
      rc::gen::element(0, 0, 50, 85), rc::gen::container<std::vector<Mix>>(variables, mixes()), habits(), seeds());
}

}  // namespace

struct Styles::Generator {
  rc::Gen<Style> styles;
};

Styles::Styles(std::size_t variables) : generator_(std::make_shared<Generator>(Generator{styles(variables)})) {}

// `rc::check`, `gen::exec` and `*gen` keep their state in statics and read RC_PARAMS. A direct call does neither.
Style Styles::draw(std::uint64_t seed) const { return generator_->styles(rc::Random(seed), rc::kNominalSize).value(); }

}  // namespace ruleproof::fuzzing
