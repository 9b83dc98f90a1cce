// The terms and the solver: their meaning, their budgets, and each of Z3's traps.
#include <gtest/gtest.h>

#include <csignal>
#include <random>
#include <thread>

#include "solver/smt/solver.h"

namespace ruleproof::smt {
namespace {

class SmtTerms : public testing::Test {
 protected:
  // One more pigeon than holes: impossible, and very hard to show.
  Term pigeons(Terms& in, int holes) {
    std::vector<Term> places;
    Term apart = always;
    for (int pigeon = 0; pigeon <= holes; ++pigeon) {
      const Term place = in.one_of({1, holes});
      for (const Term other : places) apart = in.both(apart, in.negation(in.equal(place, other)));
      places.push_back(place);
    }
    return apart;
  }

  Control control;
  Session session{UINT64_MAX, control};
  Terms& terms = session.terms;
  TermSolver solver{session};
};

TEST_F(SmtTerms, DivisionRoundsAsTheLanguageDoes) {
  const Term a = terms.variable({-1000, 1000});
  const Term b = terms.variable({-1000, 1000});
  for (const auto& [x, y] : {std::pair<Value, Value>{7, -2}, {-7, -2}, {-7, 2}, {7, 2}, {6, -3}}) {
    const Term right = terms.all(std::vector{terms.is(terms.divide_down(a, b), div_down(x, y)),
                                             terms.is(terms.divide_up(a, b), div_up(x, y)),
                                             terms.is(terms.remainder(a, b), modulo(x, y))});
    EXPECT_EQ(solver.check({terms.is(a, x), terms.is(b, y), terms.negation(right)}), Possibility::impossible) << x << y;
  }
}

TEST_F(SmtTerms, DivisionByZeroHasOneValue) {
  const Term a = terms.variable({-1000, 1000});
  const Term b = terms.variable({-1000, 1000});
  EXPECT_EQ(solver.check({terms.is(a, 1), terms.is(b, 0), terms.is(terms.divide_down(a, b), 42)}),
            Possibility::impossible);
}

TEST_F(SmtTerms, ConstantsKeepAll64Bits) {
  const Value large = (Value{1} << 40) + 5;
  const Term x = terms.variable({0, large * 4});
  const Term y = terms.variable({0, 9});
  ASSERT_EQ(solver.check({terms.is(terms.add(terms.add(x, terms.constant(large)), y), 3 * large), terms.is(y, 2)}),
            Possibility::possible);
  EXPECT_EQ(solver.example()(x), 2 * large - 2);
}

// Each chain starts from a variable near a limit, and goes on while the language would allow it. The plain arithmetic
// says what it comes to, and neither the rewriting, nor Z3, nor a Valuation may say anything else.
TEST_F(SmtTerms, ChainsNearTheLimitOf64BitsKeepTheirValue) {
  constexpr Value large = 8'000'000'000'000'000'000;
  const std::vector<Value> edges{-INT64_MAX, 1 - INT64_MAX, -large, -large / 2, -3,        -1,           1,
                                 2,          large / 2,     large,  large + 7,  INT64_MAX, INT64_MAX - 1};
  std::mt19937_64 random(1);
  int long_chains = 0;
  for (int chain = 0; chain < 400; ++chain) {
    const auto edge = [&] { return edges[random() % edges.size()]; };
    const Value start = edge();
    const Value other = edge();
    const Term x = terms.variable({std::min(start, other), std::max(start, other)});
    Term term = x;
    Value value = start;
    int steps = 0;
    for (int tries = 0; tries < 6; ++tries) {
      const Value k = edge();
      const Term c = terms.constant(k);
      const std::vector<std::pair<Wide, Term>> ways{
          {Wide{value} + k, terms.add(term, c)},        {Wide{value} + k, terms.add(c, term)},
          {Wide{value} - k, terms.subtract(term, c)},   {Wide{k} - value, terms.subtract(c, term)},
          {Wide{value} * k, terms.multiply(term, c)},   {div_down(value, k), terms.divide_down(term, c)},
          {div_up(value, k), terms.divide_up(term, c)}, {modulo(value, k), terms.remainder(term, c)},
          {std::min(value, k), terms.least(term, c)},   {std::max(value, k), terms.greatest(term, c)}};
      const auto [next, made] = ways[random() % ways.size()];
      if (next < -INT64_MAX || next > INT64_MAX) continue;
      value = static_cast<Value>(next);
      term = made;
      ++steps;
    }
    long_chains += steps >= 4 ? 1 : 0;
    SCOPED_TRACE(chain);
    Valuation values(terms);
    if (!terms.is_constant(x)) values.set(x, start);
    ASSERT_EQ(values(term), value);
    TermSolver own(session);
    ASSERT_EQ(own.check({terms.is(x, start), terms.is(term, value)}), Possibility::possible);
    ASSERT_EQ(own.check({terms.is(x, start), terms.negation(terms.is(term, value))}), Possibility::impossible);
  }
  EXPECT_GT(long_chains, 200);
}

TEST_F(SmtTerms, ATermBeyond64BitsIsNotTakenForTheLimit) {
  const Term limit = terms.constant(INT64_MAX);
  const Term x = terms.variable({INT64_MAX - 1, INT64_MAX});
  const Term beyond = terms.add(x, terms.constant(5));
  EXPECT_FALSE(terms.is_constant(beyond));
  EXPECT_EQ(solver.check({terms.at_most(beyond, limit)}), Possibility::impossible);
  EXPECT_EQ(terms.is(terms.add(beyond, terms.constant(-5)), INT64_MAX), terms.is(x, INT64_MAX));
}

TEST_F(SmtTerms, ListsMayBeEmpty) {
  EXPECT_EQ(terms.any({}), never);
  EXPECT_EQ(terms.all({}), always);
}

TEST_F(SmtTerms, ALongChainOfChangesIsSolvedAndReleased) {
  Term total = terms.variable({0, 5});
  const Term first = total;
  const Term step = terms.flag();
  for (int count = 0; count < 300; ++count) total = terms.pick(step, terms.add(total, always), total);
  ASSERT_EQ(solver.check({terms.is(total, 303)}), Possibility::possible);
  EXPECT_EQ(solver.example()(first), 3);
}

TEST_F(SmtTerms, ABudgetEndsAtTheSameStepEveryTime) {
  const auto spent = [&] {
    Session own(UINT64_MAX, control);
    EXPECT_EQ(TermSolver(own).check({pigeons(own.terms, 14)}, 50'000), Possibility::unknown);
    return own.work.spent();
  };
  const std::uint64_t first = spent();
  EXPECT_GE(first, 50'000U);
  EXPECT_EQ(spent(), first);
}

TEST_F(SmtTerms, ASolverStillAnswersAfterItGaveUp) {
  const Term x = terms.variable({0, 100});
  solver.require(terms.less(terms.constant(7), x));
  EXPECT_EQ(solver.check({pigeons(terms, 14)}, 1), Possibility::unknown);
  EXPECT_EQ(solver.check({terms.is(x, 3)}), Possibility::impossible);
  EXPECT_EQ(solver.check({terms.is(x, 30)}), Possibility::possible);
}

TEST_F(SmtTerms, CtrlCStopsZ3AndStaysOurs) {
  const Term hard = pigeons(terms, 16);
  struct sigaction before {};
  struct sigaction during {};
  sigaction(SIGINT, nullptr, &before);
  std::thread user([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    sigaction(SIGINT, nullptr, &during);
    control.interrupted = true;
  });
  EXPECT_THROW(solver.check({hard}), Exhausted);
  user.join();
  EXPECT_EQ(during.sa_handler, before.sa_handler);
}

TEST_F(SmtTerms, TheDeadlineStopsZ3) {
  const Term hard = pigeons(terms, 16);
  control.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
  EXPECT_THROW(solver.check({hard}), Exhausted);
}

TEST_F(SmtTerms, TheMemoryCapStopsZ3) {
  const Term hard = pigeons(terms, 16);
  control.memory_bytes = std::size_t{1} << 20U;
  EXPECT_THROW(solver.check({hard}), Exhausted);
  EXPECT_TRUE(control.memory_reached);
}

TEST_F(SmtTerms, MinimiseFindsTheLeast) {
  const Term x = terms.variable({0, 1'000'000});
  const std::vector<Term> conditions{terms.is(terms.remainder(x, terms.constant(977)), 5),
                                     terms.less(terms.constant(3000), x)};
  ASSERT_EQ(solver.check({conditions[0], terms.less(terms.constant(900'000), x)}), Possibility::possible);
  solver.minimise(conditions, x);
  EXPECT_EQ(solver.example()(x), 4 * 977 + 5);
}

// x counts up in twos from 0, and y in ones.
HornSystem counting(Terms& terms, const std::function<Term(Term, Term)>& goal) {
  const Term x = terms.variable({0, 1'000'000});
  const Term y = terms.variable({0, 1'000'000});
  const std::vector<Term> next{terms.add(x, terms.constant(2)), terms.add(y, always)};
  return {{{x, y}},
          {{HornSystem::outside, 0, always, {never, never}},
           {0, 0, terms.at_most(x, terms.constant(900'000)), next},
           {0, HornSystem::outside, goal(x, y)}}};
}

TEST_F(SmtTerms, SpacerProvesRefutesAndKeepsToItsSteps) {
  const auto solved = [&](const std::function<Term(Term, Term)>& goal) {
    return solve(session, counting(terms, goal), 100'000);
  };
  EXPECT_EQ(solved([&](Term x, Term y) { return terms.less(x, y); }), Possibility::impossible);
  EXPECT_EQ(solved([&](Term x, Term) { return terms.is(x, 6); }), Possibility::possible);
  EXPECT_EQ(solved([&](Term x, Term) { return terms.is(x, 800'000); }), Possibility::unknown);
  EXPECT_LT(session.work.spent(), 400'000U);
}

// Every rewriting must keep the value that plain arithmetic gives, for our own valuation and for Z3.
TEST_F(SmtTerms, RandomTermsKeepTheirValue) {
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    std::vector<std::pair<Term, Value>> made;
    std::vector<Term> pins;
    for (int index = 0; index < 6; ++index) {
      const Value lo = static_cast<Value>(random() % 5) - 2;
      const Interval range{lo, lo + static_cast<Value>(random() % (index == 0 ? 60 : 4))};
      const Term term = index % 2 == 0 ? terms.variable(range) : terms.one_of(range);
      made.emplace_back(term, range.lo + static_cast<Value>(random() % range.size()));
      pins.push_back(terms.is(term, made.back().second));
    }
    while (made.size() < 60) {
      const auto [a, x] = made[random() % made.size()];
      const auto [b, y] = made[random() % made.size()];
      const auto [c, z] = made[random() % made.size()];
      if (terms.range(a).size() > 10'000 || terms.range(b).size() > 10'000) continue;
      switch (random() % 13) {
        case 0: made.emplace_back(terms.add(a, b), x + y); break;
        case 1: made.emplace_back(terms.subtract(a, b), x - y); break;
        case 2: made.emplace_back(terms.multiply(a, b), x * y); break;
        case 3: made.emplace_back(terms.least(a, b), std::min(x, y)); break;
        case 4: made.emplace_back(terms.greatest(a, b), std::max(x, y)); break;
        case 5: made.emplace_back(terms.equal(a, b), x == y); break;
        case 6: made.emplace_back(terms.at_most(a, b), x <= y); break;
        case 7: made.emplace_back(terms.both(a, b), x != 0 && y != 0); break;
        case 8: made.emplace_back(terms.either(a, b), x != 0 || y != 0); break;
        case 9: made.emplace_back(terms.pick(a, b, c), x != 0 ? y : z); break;
        case 10: made.emplace_back(terms.constant(x), x); break;
        default:
          if (y == 0) break;
          made.emplace_back(terms.divide_down(a, b), div_down(x, y));
          made.emplace_back(terms.remainder(a, b), modulo(x, y));
      }
    }
    TermSolver own(session);
    ASSERT_EQ(own.check(pins), Possibility::possible);
    std::vector<Term> right;
    for (const auto& [term, value] : made) {
      ASSERT_EQ(own.example()(term), value) << "round " << round;
      right.push_back(terms.is(term, value));
    }
    pins.push_back(terms.negation(terms.all(right)));
    ASSERT_EQ(own.check(pins), Possibility::impossible) << "round " << round;
  }
}

}  // namespace
}  // namespace ruleproof::smt
