// What is true or false. A denial is carried down to the verbs, so that no sentence ends in "is false".
#include <algorithm>

#include "model/base/words.h"
#include "model/english/speaker.h"
#include "model/typing/cards.h"
#include "model/typing/maps.h"

namespace ruleproof::english {
namespace {

using typed::Op;

Op opposite_of(Op op) {
  return op == Op::less         ? Op::greater_equal
         : op == Op::less_equal ? Op::greater
         : op == Op::greater    ? Op::less_equal
                                : Op::less;
}

Op turned_round(Op op) {
  return op == Op::less         ? Op::greater
         : op == Op::less_equal ? Op::greater_equal
         : op == Op::greater    ? Op::less
                                : Op::less_equal;
}

std::string relation_words(Op op) {
  return op == Op::less         ? "less than "
         : op == Op::less_equal ? "at most "
         : op == Op::greater    ? "more than "
                                : "at least ";
}

Clause loosely(std::string text) { return {"", std::move(text), Clause::Joint::loose}; }

}  // namespace

Clause Speaker::clause(typed::ExprId id, bool truth) {
  const Level level(*this);
  if (level.too_far()) return {"", "…"};
  const typed::Expr& expr = book_.exprs[id];
  if (const std::optional<Mention> named = mention(id)) return statement_of(names, *named, truth);
  switch (expr.op) {
    case Op::constant: return {"", (expr.value != 0) == truth ? "this is always so" : "this is never so"};
    case Op::local: {
      const typed::Local& local = book_.locals[expr.id<LocalId>()];
      return statement_of(names, {{.name = local.name, .called = local.called}, {}, local.type}, truth);
    }
    case Op::reading:
      return {"the optional rule " + names.title(book_.ambiguities[expr.id<AmbiguityId>()]),
              truth ? "is on" : "is off"};
    case Op::logical_not: return clause(expr.args[0], !truth);
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies:
    case Op::conditional: return connective(id, truth);
    case Op::equal:
    case Op::not_equal: return equality(expr.args[0], expr.args[1], truth == (expr.op == Op::equal));
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal: return comparison(expr, truth);
    case Op::member: return membership(expr, truth);
    case Op::adjacent: {
      const Noun from = noun(expr.args[0]);
      const std::string to = operand(expr.args[1], true).text;
      // A link between areas may run one way.
      if (typed::map_of(book_, book_.exprs[expr.args[0]].type)->is_grid())
        return clause_of(from, (truth ? "is adjacent to " : "is not adjacent to ") + to);
      return clause_of(from, (truth ? "leads directly to " : "does not lead directly to ") + to);
    }
    case Op::path: return path(expr, truth);
    case Op::all:
    case Op::some: return quantified(expr, truth);
    case Op::old: return {"", "it was so beforehand that " + set_off(clause(expr.args[0], truth))};
    default: return {as_code(expr), truth ? "holds" : "does not hold"};
  }
}

Clause Speaker::connective(typed::ExprId id, bool truth) {
  const typed::Expr& expr = book_.exprs[id];
  if (expr.op == Op::conditional) {
    if (const std::optional<Value> known = fixed(expr.args[0])) return clause(expr.args[*known != 0 ? 1 : 2], truth);
    const std::string condition = set_off(clause(expr.args[0]));
    const std::string then = set_off(clause(expr.args[1], truth));
    const bool goes_on = book_.exprs[expr.args[2]].op == Op::conditional;
    const Clause otherwise = clause(expr.args[2], truth);
    return loosely("if " + condition + ", then " + then + "; otherwise" +
                   (goes_on ? ", " + otherwise.text() : " " + set_off(otherwise)));
  }
  if (expr.op == Op::implies && truth) {
    const std::string condition = set_off(clause(expr.args[0]));
    return loosely("if " + condition + ", then " + set_off(clause(expr.args[1])));
  }
  const bool all = expr.op == Op::implies || (expr.op == Op::logical_and) == truth;
  return each_of(parts_of(id, truth, all), all);
}

Clause Speaker::each_of(const std::vector<Part>& parts, bool all) {
  constexpr std::size_t most_parts = 30;
  std::vector<Clause> clauses;
  for (std::size_t at = 0; at < std::min(parts.size(), most_parts); ++at)
    clauses.push_back(clause(parts[at].id, parts[at].truth));
  if (parts.size() > most_parts)
    clauses.push_back({"", "so on, for " + counted(parts.size() - most_parts, "more part")});
  return all ? all_of(clauses) : any_of(clauses);
}

std::optional<Clause> Speaker::fixing(typed::ExprId id, const std::vector<LocalId>& params) {
  std::vector<Part> parts = parts_of(id, true, true);
  std::erase_if(parts, [&](const Part& part) {
    const typed::Expr& expr = book_.exprs[part.id];
    if (expr.op != Op::equal || !part.truth) return false;
    const typed::Expr& left = book_.exprs[expr.args[0]];
    const typed::Expr& right = book_.exprs[expr.args[1]];
    return left.op == Op::local && right.op == Op::constant && right.type.enumeration &&
           std::ranges::count(params, left.id<LocalId>()) > 0 &&
           facts.locals.emplace(left.id<LocalId>(), right.value).second;
  });
  return parts.empty() ? std::nullopt : std::optional(each_of(parts, true));
}

Clause Speaker::among(typed::ExprId id, const std::vector<Value>& values, bool truth) {
  const typed::Expr& expr = book_.exprs[id];
  if (expr.type.kind == TypeKind::boolean && values.size() == 1) return clause(id, (values[0] != 0) == truth);
  if (expr.type.kind == TypeKind::enumeration && !fixed(id)) {
    if (const std::optional<Mention> named = mention(id)) return being(names, *named, values, truth);
  }
  Words texts;
  for (const Value one : values) texts.push_back(value(expr.type, one).text);
  if (expr.op == Op::reading) {
    for (std::string& text : texts) text = in_quotes(text);
    return {names.title(book_.ambiguities[expr.id<AmbiguityId>()]),
            (truth ? "is read as " : "is not read as ") + listed(texts, "or")};
  }
  if (expr.type.kind == TypeKind::integer && truth) return amount(id, listed(texts, "or"));
  return clause_of(noun(id), is_among(texts, truth));
}

Clause Speaker::amount(typed::ExprId id, const std::string& amount) {
  const typed::Expr& expr = book_.exprs[id];
  if (const std::optional<Mention> named = mention(id)) return amounting(names, *named, amount);
  const bool figure =
      !amount.empty() && amount.back() >= '0' && amount.back() <= '9' && amount.find("the ") == amount.npos;
  if (figure && is_pile(book_, expr)) {
    const bool empty = amount == "0" || amount == "at most 0" || amount == "less than 1";
    if (empty || amount == "more than 0" || amount == "at least 1")
      return {pile(id).text, empty ? "is empty" : "is not empty"};
    return {pile(id).text, "holds " + amount + (amount == "1" || amount.ends_with(" 1") ? " card" : " cards")};
  }
  if (expr.op != Op::count || expr.binders.list.size() > 1 || !figure) return clause_of(noun(id), "is " + amount);
  const Group members = group(expr.binders);
  forget(expr.binders);
  if (amount == "0" || amount == "less than 1" || amount == "at most 0") return members.numbering("no");
  if (amount == "more than 0" || amount == "at least 1") return members.numbering("a");
  return members.numbering(amount.find(' ') == amount.npos ? "exactly " + amount : amount);
}

Clause Speaker::unit_equality(typed::ExprId left, typed::ExprId right, bool truth) {
  const Noun noun_of_left = noun(left);
  const typed::Expr& other = book_.exprs[right];
  if (other.op != Op::constant || other.value != 0) {
    const std::optional<Mention> named = mention(left);
    return named ? being(names, *named, noun(right), truth)
                 : clause_of(noun_of_left, is_among({noun(right).text}, truth));
  }
  if (!noun_of_left.owner.empty())
    return {noun_of_left.owner, truth ? "has no " + noun_of_left.thing : "has " + with_article(noun_of_left.thing)};
  if (!noun_of_left.text.starts_with("the ")) return clause_of(noun_of_left, is_among({"none"}, truth));
  const std::string thing = noun_of_left.text.substr(4);
  return {"", "there is " + (truth ? "no " + thing : with_article(thing))};
}

Clause Speaker::equality(typed::ExprId left, typed::ExprId right, bool truth) {
  if (book_.exprs[left].op == Op::constant && book_.exprs[right].op != Op::constant) std::swap(left, right);
  const typed::Expr& other = book_.exprs[right];
  const TypeKind kind = book_.exprs[left].type.kind;
  if (kind == TypeKind::unit) return unit_equality(left, right, truth);
  const std::optional<Value> known =
      kind == TypeKind::enumeration || other.op == Op::constant ? fixed(right) : std::nullopt;
  if (known && !truth && kind == TypeKind::integer && *known == 0 && book_.exprs[left].op == Op::count)
    return amount(left, "at least 1");
  if (known) return among(left, {*known}, truth);
  if (kind == TypeKind::boolean) {
    const std::string first = set_off(clause(left));
    return loosely(first + " if, and only if, " + set_off(clause(right, truth)));
  }
  const Noun value_of_right = noun(right);
  const std::optional<Mention> named = mention(left);
  if (named && kind == TypeKind::enumeration) return being(names, *named, value_of_right, truth);
  const std::string same =
      kind == TypeKind::integer ? (truth ? "equals " : "does not equal ") : (truth ? "is " : "is not ");
  return clause_of(noun(left), same + value_of_right.text);
}

Clause Speaker::comparison(const typed::Expr& expr, bool truth) {
  const bool turned = book_.exprs[expr.args[0]].op == Op::constant;
  const Op stated = truth ? expr.op : opposite_of(expr.op);
  const Noun bound = noun(expr.args[turned ? 0 : 1]);
  const bool has_commas = bound.compound && bound.text.find(',') != std::string::npos;
  const std::string words = relation_words(turned ? turned_round(stated) : stated);
  const typed::ExprId subject = expr.args[turned ? 1 : 0];
  if (bound.compound)
    return clause_of(noun(subject), "is " + words + (has_commas ? "(" + bound.text + ")" : bound.text));
  return amount(subject, words + bound.text);
}

Clause Speaker::path(const typed::Expr& expr, bool truth) {
  const typed::PathParts parts(expr);
  const std::string place = names.type_noun(parts.place);
  std::string text = (truth ? "there is a way from " : "there is no way from ") + operand(parts.from, true).text;
  text += " to " + operand(parts.to, true).text;
  const std::string limit = parts.limit ? operand(parts.limit, true).text : "";
  if (parts.left) nouns_[parts.left] = {"the " + place + " left"};
  nouns_[parts.entered] = {"the " + place + " entered"};
  Words terms;
  if (parts.where) terms.push_back("on which, at each step, " + set_off(clause(parts.where)));
  if (parts.limit && parts.cost)
    terms.push_back("that costs at most " + limit + ", each step costing " + operand(parts.cost, true).text);
  if (parts.limit && !parts.cost) terms.push_back("that takes at most " + limit + (limit == "1" ? " step" : " steps"));
  forget(expr.binders);
  return terms.empty() ? Clause{"", text} : loosely(text + " " + joined(terms, ", and "));
}

Clause Speaker::membership(const typed::Expr& expr, bool truth) {
  const typed::Domain& domain = expr.binders.list[0].domain;
  const typed::ExprId member = expr.args[0];
  if (domain.kind == typed::Domain::Kind::range) {
    const std::string low = operand(domain.items[0], true).text;
    const std::string range = "from " + low + " to " + operand(domain.items[1], true).text;
    return clause_of(noun(member), is_among({range}, truth));
  }
  if (domain.kind == typed::Domain::Kind::pile) {
    const std::string card =
        book_.exprs[member].op == Op::constant ? with_article(noun(member).text) : noun(member).text;
    return {pile(domain.items[0]).text, (truth ? "holds " : "does not hold ") + card};
  }
  if (domain.kind == typed::Domain::Kind::subset)
    return clause_of(noun(member), is_among({"among " + noun(domain.items[0]).text}, truth));
  const typed::NamedSet* set = names.set_of(domain);
  if (set != nullptr) {
    if (const std::optional<Mention> named = mention(member)) return being(names, *named, *set, truth);
  }
  std::vector<Value> values;
  Words texts;
  for (const typed::ExprId item :
       domain.kind == typed::Domain::Kind::list ? domain.items : std::vector<typed::ExprId>()) {
    if (book_.exprs[item].op == Op::constant && !book_.exprs[item].type.unit) values.push_back(book_.exprs[item].value);
    texts.push_back(operand(item, true).text);
  }
  if (set == nullptr && !values.empty() && values.size() == texts.size()) return among(member, values, truth);
  if (set != nullptr || domain.kind != typed::Domain::Kind::list) {
    const Group members = kind_of(expr.binders.list[0]);
    texts = {with_article(members.head) + members.range};
  }
  return clause_of(noun(member), is_among(texts, truth));
}

}  // namespace ruleproof::english
