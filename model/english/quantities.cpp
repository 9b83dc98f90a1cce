// Numbers, and all else that is a thing and not a statement.
#include "model/base/words.h"
#include "model/english/speaker.h"
#include "model/typing/cards.h"

namespace ruleproof::english {

using typed::Op;

Noun Speaker::noun(typed::ExprId id) {
  const Level level(*this);
  if (level.too_far()) return {"…"};
  const typed::Expr& expr = book_.exprs[id];
  if (expr.op == Op::constant) return value(expr.type, expr.value);
  if (expr.op == Op::local && expr.type.kind != TypeKind::boolean) return local(expr.id<LocalId>());
  if (expr.type.kind == TypeKind::boolean) {
    const Clause stated = clause(id);
    return {"whether " + stated.text(), false, stated.joint != Clause::Joint::none};
  }
  // `enemy(attacker)` is the defender.
  if (const std::optional<Value> known = names.is_player(expr.type) ? fixed(id) : std::nullopt)
    return value(expr.type, *known);
  if (is_pile(book_, expr)) return {"the number of cards in " + pile(id).text};
  if (const std::optional<Mention> named = mention(id)) return noun_of(names, *named);
  if (expr.op == Op::reading) return {"the reading of " + names.title(book_.ambiguities[expr.id<AmbiguityId>()])};
  if (expr.op == Op::conditional) return alternatives(expr);
  if (expr.op == Op::old) return {operand(expr.args[0], true).text + " beforehand"};
  return expr.binders.list.empty() ? arithmetic(expr) : gathered(expr);
}

Noun Speaker::pile(typed::ExprId id) {
  Mention whole = mention_of(book_, kind_cell(book_, id).id<VariableId>());
  for (const typed::ExprId index : pile_indexes(book_, id))
    whole.args.push_back({noun(index), book_.exprs[index].type});
  return pile_of(names, whole);
}

// A sum of sums needs no brackets; anything else inside an operation does.
Noun Speaker::operand(typed::ExprId id, bool tight) {
  Noun result = noun(id);
  const Op op = book_.exprs[id].op;
  const bool chains = !tight && (op == Op::add || op == Op::subtract);
  if (result.compound && !chains) result = {"(" + result.text + ")"};
  return result;
}

Noun Speaker::arithmetic(const typed::Expr& expr) {
  const bool adds = expr.op == Op::add || expr.op == Op::subtract;
  Words args;
  for (const typed::ExprId arg : expr.args) args.push_back(operand(arg, !adds || !args.empty()).text);
  const auto compound = [](std::string text) { return Noun{std::move(text), false, true}; };
  const auto divided = [&] { return args[1] == "2" ? "half of " + args[0] : args[0] + " divided by " + args[1]; };
  switch (expr.op) {
    case Op::negate:
      return book_.exprs[expr.args[0]].op == Op::constant ? Noun{"-" + args[0]} : compound("minus " + args[0]);
    case Op::abs: {
      const typed::Expr& inner = book_.exprs[expr.args[0]];
      if (inner.op != Op::subtract) return compound(args[0] + " without its sign");
      const std::string first = operand(inner.args[0], true).text;
      return compound("the difference between " + first + " and " + operand(inner.args[1], true).text);
    }
    case Op::add: return compound(args[0] + " plus " + args[1]);
    case Op::subtract: return compound(args[0] + " minus " + args[1]);
    case Op::multiply: return compound(args[0] == "2" ? "twice " + args[1] : args[0] + " times " + args[1]);
    case Op::divide: return compound(divided());
    case Op::div_down: return compound(divided() + ", rounded down");
    case Op::div_up: return compound(divided() + ", rounded up");
    case Op::mod: return compound("the remainder of " + args[0] + " divided by " + args[1]);
    case Op::distance: return {"the distance from " + args[0] + " to " + args[1]};
    case Op::column: return {"the column of " + args[0]};
    case Op::row: return {"the row of " + args[0]};
    case Op::min: return compound((args.size() == 2 ? "the lesser of " : "the least of ") + listed(args));
    case Op::max: return compound((args.size() == 2 ? "the greater of " : "the greatest of ") + listed(args));
    default: return {as_code(expr)};
  }
}

// "8 if the attacker has jets, and otherwise 6"
Noun Speaker::alternatives(const typed::Expr& expr) {
  if (const std::optional<Value> known = fixed(expr.args[0])) return noun(expr.args[*known != 0 ? 1 : 2]);
  const std::string then = operand(expr.args[1], true).text;
  const std::string condition = set_off(clause(expr.args[0]));
  const bool goes_on = book_.exprs[expr.args[2]].op == Op::conditional;
  const std::string rest =
      goes_on ? "; or else " + noun(expr.args[2]).text : ", and otherwise " + operand(expr.args[2], true).text;
  return {then + " if " + condition + rest, false, true};
}

Noun Speaker::gathered(const typed::Expr& expr) {
  const char* total = expr.op == Op::least ? "the least" : expr.op == Op::greatest ? "the greatest" : "the total";
  const Group members = group(expr.binders);
  const std::string text = expr.op == Op::count ? "the number of " + members.all()
                                                : std::string(total) + ", over " + members.each() + ", of " +
                                                      operand(expr.args[0], true).text;
  forget(expr.binders);
  return {text, false, expr.op != Op::count || !members.conditions.empty()};
}

}  // namespace ruleproof::english
