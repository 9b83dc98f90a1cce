// `die`, and `roll` with dice.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/base/limits.h"
#include "model/typing/check/constructs.h"
#include "model/typing/walk.h"

namespace ruleproof::typed::checking {
namespace {

// Of a face, and of what an exploding die comes to.
std::optional<Value> die_value(Context& c, ExprId expr) {
  const std::optional<Value> value = evaluate(c, expr);
  constexpr auto most = static_cast<Value>(limits::sides);
  if (!value || Interval{-most, most}.contains(*value)) return value;
  c.mistakes.add(c.book.exprs[expr].span, beyond_limit(limits::sides, "either side of 0 for what a die shows"));
  return std::nullopt;
}

// The words for the shorthand of dice rollers, such as `d6kh3`; nothing if the name is none.
std::string shorthand_in_words(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 11> forms{{{"kh", "keep highest {}"},
                                                                                 {"k", "keep highest {}"},
                                                                                 {"kl", "keep lowest {}"},
                                                                                 {"r", "reroll == {}"},
                                                                                 {"ro", "reroll == {}"},
                                                                                 {"e", "exploding up to 20"},
                                                                                 {"x", "exploding up to 20"},
                                                                                 {"dl", "keep highest N"},
                                                                                 {"d", "keep highest N"},
                                                                                 {"dh", "keep lowest N"},
                                                                                 {"b", "keep highest {}"}}};
  constexpr std::string_view digits = "0123456789";
  const std::size_t letters = name.find_first_not_of(digits, 1);
  if (name[0] != 'd' || letters == 1 || letters == std::string::npos) return "";
  const std::size_t number = std::min(name.find_first_of(digits, letters), name.size());
  for (const auto& [form, words] : forms) {
    if (name.substr(letters, number - letters) != form) continue;
    return name.substr(0, letters) + " " +
           fmt::format(fmt::runtime(words), number < name.size() ? name.substr(number) : "1");
  }
  return "";
}

void check_die(Context& c, const syntax::Roll& text, Roll& roll) {
  const Symbol* named = find_symbol(c, text.die.text);
  if (text.sides > 0 && (named == nullptr || named->kind != Symbol::Kind::die)) return;
  if (names_a_value(c, text.die.text)) {
    return c.mistakes.add(
        text.die.span, fmt::format("expected dice, such as `d6`, `2d6` or `({0}) d6`, but found `{0}`", text.die.text));
  }
  if (const std::string words = shorthand_in_words(text.die.text); named == nullptr && !words.empty()) {
    return c.mistakes.add(text.die.span, fmt::format("say it in words: `{}`{}", words,
                                                     words.ends_with('N') ? ", where N dice are left" : ""));
  }
  Symbol* symbol = need(c, text.die, Symbol::Kind::die, "die");
  if (symbol == nullptr) return;
  use(c, *symbol, text.die.span);
  roll.die = DieId(symbol->index);
  roll.sides = static_cast<Value>(c.book.dice[roll.die].faces.size());
}

void check_explosion(Context& c, syntax::ExprId cap, Roll& roll) {
  roll.written_cap = expect(c, cap, int_type);
  const std::optional<Value> most = die_value(c, roll.written_cap);
  if (!most || roll.sides == 0) return;
  const Value top = faces_of(c.book, roll).back();
  roll.cap = *most;
  const Span span = c.tree.exprs[cap].span;
  if (top <= 0) return c.mistakes.add(span, "a die can only explode if its top face is above 0");
  if (*most > top) return;
  c.mistakes.add(span, fmt::format("`up to` gives the most that one die can come to, and not how often it explodes: "
                                   "write a number above its top face, such as {} for one more roll",
                                   2 * top));
}

// Dice that are weighed against each other must be of one sort.
void require_same_for_all(Context& c, const Roll& roll, ExprId expr, std::string_view words) {
  if (!mentions_binders(c.book, expr, roll.binders)) return;
  c.mistakes.add(c.book.exprs[expr].span,
                 fmt::format("{} is of the whole pool, so this must be the same for every `{}`; to roll for each by "
                             "itself, put the roll in a `for`",
                             words, c.book.locals[roll.binders.list.back().local].name));
}

void check_pool(Context& c, const Roll& roll) {
  for (const ExprId expr : {roll.rerolls, roll.chooser.who}) require_same_for_all(c, roll, expr, "`reroll up to`");
  if (roll.kept) {
    for (const ExprId expr : {roll.reroll_threshold, roll.kept, roll.threshold})
      require_same_for_all(c, roll, expr, "`keep`");
  } else if (roll.rerolls && !only_hits_matter(roll)) {
    for (const ExprId expr : {roll.reroll_threshold, roll.threshold})
      require_same_for_all(c, roll, expr, "`reroll up to`, beside `exploding` or another `reroll`,");
  }
}

}  // namespace

void resolve_die(Context& c, DieId id) {
  const syntax::Die& text = c.tree.dice[id.index];
  if (text.faces.empty()) c.mistakes.add(text.name.span, "a die needs at least one face");
  if (text.faces.size() > limits::sides) c.mistakes.add(text.name.span, beyond_limit(limits::sides, "sides on a die"));
  OwnDie die{declared(c, text)};
  for (const syntax::ExprId face : text.faces) {
    const syntax::Expr& written = c.tree.exprs[face];
    if (written.kind == Written::name && !names_a_value(c, written.name.text)) {
      c.mistakes.add(written.span,
                     "the faces of a die are numbers: number the symbols, or pick one with `roll s in "
                     "Symbol` if each is as likely");
      break;
    }
    die.written.push_back(expect(c, face, int_type));
    die.faces.push_back(die_value(c, die.written.back()).value_or(1));
  }
  std::ranges::sort(die.faces);
  c.book.dice[id] = std::move(die);
}

Roll check(Context& c, const syntax::Roll& text, Span /*span*/) {
  const auto number = [&](syntax::ExprId id) { return id ? expect(c, id, int_type) : ExprId(); };
  const std::size_t locals_before = c.scope.locals.size();
  Roll result{.binders = check_binders(c, text.binders), .count = number(text.count), .sides = text.sides};
  check_die(c, text, result);
  result.reroll_threshold = number(text.reroll_threshold);
  if (text.reroll_threshold) result.reroll_comparison = operator_named(text.reroll_comparison);
  result.rerolls = number(text.rerolls);
  result.chooser = check_chooser(c, text.by);
  if (text.cap) check_explosion(c, text.cap, result);
  result.kept = number(text.kept);
  result.keeps_highest = text.keeps_highest;
  result.threshold = number(text.threshold);
  if (text.threshold) result.comparison = operator_named(text.comparison);
  check_pool(c, result);
  c.scope.locals.resize(locals_before);
  result.local = declare_local(c, text.name, int_type);
  return result;
}

}  // namespace ruleproof::typed::checking
