// Properties of interval arithmetic and of the lexer, on RapidCheck's cases.
#include <gtest/gtest.h>

#include <cmath>

#include "model/flow/intervals.h"
#include "model/syntax/lexer.h"
#include "tests/support/for_all.h"

namespace ruleproof {
namespace {

using flow::Op;
using StartAndWidth = std::pair<Value, Value>;

// Divisions go through real numbers, which is exact for such small ones, so as not to lean on `div_down`.
std::optional<Value> by_definition(Op op, Value a, Value b) {
  if (b == 0 && op >= Op::div_down && op <= Op::mod) return std::nullopt;
  const double ratio = b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
  const auto down = static_cast<Value>(std::floor(ratio));
  const std::map<Op, Value> values{{Op::add, a + b},
                                   {Op::subtract, a - b},
                                   {Op::multiply, a * b},
                                   {Op::div_down, down},
                                   {Op::div_up, static_cast<Value>(std::ceil(ratio))},
                                   {Op::mod, a - down * b},
                                   {Op::min, std::min(a, b)},
                                   {Op::max, std::max(a, b)},
                                   {Op::equal, a == b},
                                   {Op::not_equal, a != b},
                                   {Op::less, a < b},
                                   {Op::less_equal, a <= b}};
  return values.at(op);
}

std::vector<syntax::Token> tokens_of(const std::string& text, std::vector<Span>* comments = nullptr) {
  std::vector<syntax::Token> tokens;
  syntax::Lexer lexer(FileId(0), text, comments);
  for (syntax::Token token = lexer.next(); token.kind != syntax::Token::Kind::end; token = lexer.next())
    tokens.push_back(token);
  return tokens;
}

}  // namespace

TEST(Intervals, AreTheHullOfEveryValueAndForModHoldIt) {
  const auto bounds =
      rc::gen::resize(rc::kNominalSize, rc::gen::pair(rc::gen::inRange<Value>(-7, 8), rc::gen::inRange<Value>(0, 5)));
  for (const Op op : {Op::add, Op::subtract, Op::multiply, Op::div_down, Op::div_up, Op::mod, Op::min, Op::max,
                      Op::equal, Op::not_equal, Op::less, Op::less_equal}) {
    EXPECT_TRUE(for_all(rc::gen::pair(bounds, bounds),
                        [op](const std::pair<StartAndWidth, StartAndWidth>& drawn) {
                          const Interval a{drawn.first.first, drawn.first.first + drawn.first.second};
                          const Interval b{drawn.second.first, drawn.second.first + drawn.second.second};
                          std::optional<Interval> seen;
                          for (Value x = a.lo; x <= a.hi; ++x) {
                            for (Value y = b.lo; y <= b.hi; ++y) {
                              if (const auto value = by_definition(op, x, y))
                                seen = hull(seen.value_or(Interval{*value, *value}), {*value, *value});
                            }
                          }
                          const std::optional<Interval> found = flow::interval_of(op, a, b);
                          return !seen || (found && (op == Op::mod ? found->contains(*seen) : *found == *seen));
                        }))
        << "operation " << static_cast<int>(op);
  }
}

TEST(Intervals, AreAbsentJustWhereAValueCouldPass64Bits) {
  EXPECT_EQ(flow::interval_of(Op::add, {0, INT64_MAX - 1}, {0, 1}), (Interval{0, INT64_MAX}));
  EXPECT_FALSE(flow::interval_of(Op::add, {0, INT64_MAX}, {0, 1}));
  EXPECT_FALSE(flow::interval_of(Op::subtract, {-INT64_MAX, 0}, {0, 1}));
  EXPECT_FALSE(flow::interval_of(Op::multiply, {-(Value{1} << 32), 0}, {0, Value{1} << 31}));
}

TEST(Lexer, SkipsNothingButBlanksAndEachTokenReadsTheSameAlone) {
  const auto pieces =
      rc::gen::element<std::string>("a", "é", "_", "d6", "not", "1", "99999999999", ".", "…", "-", "–", ">", "<", "=",
                                    "→", "≤", "/", "\"", "“", "”", "\\", "&", "{", " ", "\n", "\xFF");
  EXPECT_TRUE(for_all(
      rc::gen::container<std::vector<std::string>>(pieces),
      [](const std::vector<std::string>& parts) {
        std::string text;
        for (const std::string& part : parts) text += part;
        std::vector<Span> spans;
        for (const syntax::Token& token : tokens_of(text, &spans)) {
          const auto alone = tokens_of(text.substr(token.span.begin, token.span.end - token.span.begin));
          if (alone.size() != 1 || alone[0].kind != token.kind || alone[0].text != token.text) return false;
          spans.push_back(token.span);
        }
        std::vector<int> covered(text.size());
        for (const Span span : spans) {
          for (std::size_t at = span.begin; at < span.end; ++at) ++covered.at(at);
        }
        for (std::size_t at = 0; at < text.size(); ++at) {
          if (covered[at] > 1 || (covered[at] == 0 && text[at] != ' ' && text[at] != '\n')) return false;
        }
        return true;
      },
      500));
}

}  // namespace ruleproof
