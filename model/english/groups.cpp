// Binders and quantifiers. A condition on a unit's side or kind becomes a part of its noun, so that
// `some(u in Unit: u.side == s and u.kind == fighter and u.ready)` is "that side has a fighter that is ready".
#include <algorithm>

#include "model/base/words.h"
#include "model/english/speaker.h"

namespace ruleproof::english {
namespace {

using typed::Op;

bool is_the_local(const typed::Expr& expr, LocalId local) {
  return expr.op == Op::local && expr.id<LocalId>() == local;
}

bool is_field_of(const typed::Book& book, const typed::Expr& expr, VariableId field, LocalId unit) {
  return field && expr.op == Op::variable && expr.id<VariableId>() == field &&
         is_the_local(book.exprs[expr.args[0]], unit);
}

// What a condition says outright that a unit's side is: the other side of a `u.side == …`, there or in a def that it
// hands the unit to.
typed::ExprId owner_in(const typed::Book& book, typed::ExprId id, VariableId side, LocalId unit, int depth = 0) {
  constexpr int deepest = 12;
  const typed::Expr& expr = book.exprs[id];
  if (depth > deepest) return {};
  if (expr.op == Op::equal) {
    if (is_field_of(book, book.exprs[expr.args[0]], side, unit)) return expr.args[1];
    return is_field_of(book, book.exprs[expr.args[1]], side, unit) ? expr.args[0] : typed::ExprId();
  }
  if (expr.op == Op::logical_and) {
    const typed::ExprId first = owner_in(book, expr.args[0], side, unit, depth + 1);
    return first ? first : owner_in(book, expr.args[1], side, unit, depth + 1);
  }
  if (expr.op != Op::def) return {};
  const typed::Def& def = book.defs[expr.id<DefId>()];
  const auto given =
      std::ranges::find_if(expr.args, [&](typed::ExprId arg) { return is_the_local(book.exprs[arg], unit); });
  if (given == expr.args.end()) return {};
  const typed::ExprId inner =
      owner_in(book, def.body, side, def.params[static_cast<std::size_t>(given - expr.args.begin())], depth + 1);
  for (std::size_t at = 0; inner && at < def.params.size(); ++at) {
    if (is_the_local(book.exprs[inner], def.params[at])) return expr.args[at];
  }
  return {};
}

bool depends_on(const typed::Book& book, typed::ExprId id, LocalId local) {
  const typed::Expr& expr = book.exprs[id];
  return is_the_local(expr, local) || !expr.binders.list.empty() ||
         std::ranges::any_of(expr.args, [&](typed::ExprId arg) { return depends_on(book, arg, local); });
}

}  // namespace

std::string Group::relative(bool plural) const {
  std::vector<Clause> own;
  Words fields;
  std::vector<Clause> others;
  const std::string its = possessive(member) + " ";
  for (const Clause& condition : conditions) {
    if (condition.subject == member) {
      own.push_back(condition);
    } else if (condition.subject.starts_with(its) && condition.joint == Clause::Joint::none) {
      fields.push_back("whose " + condition.text().substr(its.size()));
    } else {
      others.push_back(condition);
    }
  }
  if (!own.empty()) {
    const std::string predicate = all_of(own).predicate;
    fields.insert(fields.begin(), "that " + (plural ? for_several(predicate) : predicate));
  }
  if (!others.empty()) fields.push_back("for which " + set_off(all_of(others)));
  return fields.empty() ? "" : " " + joined(fields, " and ");
}

std::string Group::one() const {
  return (owner ? "one of " + possession(*owner, plural_phrase(head)).text : with_article(head)) + range +
         relative(false);
}

std::string Group::each(const std::string& word) const {
  if (!owner) return word + " " + head + range + relative(false);
  return (word == "each" ? "each of " : word + " one of ") + possession(*owner, plural_phrase(head)).text + range +
         relative(false);
}

std::string Group::all() const {
  return (owner ? possession(*owner, plural_phrase(head)).text : plural_phrase(head)) + range + relative(true);
}

Clause Group::numbering(const std::string& amount) const {
  const bool bare = conditions.empty() && range.empty();
  const bool plural = amount != "a" && !amount.ends_with(" 1") && (amount != "no" || bare);
  const std::string noun = amount == "a" ? with_article(head) : amount + " " + (plural ? plural_phrase(head) : head);
  // A relative clause would take in whatever follows it.
  const Clause::Joint joint = bare ? Clause::Joint::none : Clause::Joint::all;
  if (owner) {
    Clause has = clause_of(*owner, "has");
    has.predicate += " " + noun + range + relative(plural);
    return {bare ? has.subject : "", bare ? has.predicate : has.text(), joint};
  }
  const bool all_own =
      !bare && std::ranges::all_of(conditions, [&](const Clause& one) { return one.subject == member; });
  if (all_own && range.empty() && (amount == "a" || amount == "no"))
    return {"", (amount == "a" ? "some " + head : noun) + " " + all_of(conditions).predicate, joint};
  return {"", (plural ? "there are " : "there is ") + noun + range + relative(plural), joint};
}

Group Speaker::kind_of(const typed::Binder& binder) {
  const typed::Domain& domain = binder.domain;
  Group result{names.type_noun(domain.type)};
  if (domain.kind == typed::Domain::Kind::pile) return {result.head, std::nullopt, " in " + pile(domain.items[0]).text};
  Words items;
  if (const typed::NamedSet* set = names.set_of(domain)) {
    const std::string group = names.of(*set);
    if (is_plural_phrase(group)) return {singular_phrase(group)};
    result.range = " among " + in_quotes(group);
    return result;
  }
  for (const typed::ExprId item : domain.items) items.push_back(operand(item, true).text);
  if (domain.kind == typed::Domain::Kind::range) {
    result.range = " from " + items[0] + " to " + items[1];
  } else if (domain.kind == typed::Domain::Kind::list) {
    result.range = " among " + (items.empty() ? "none" : listed(items));
  } else if (domain.kind == typed::Domain::Kind::subset) {
    result.range = " among " + items[0];
  } else if (domain.type.kind == TypeKind::boolean) {
    result.range = " of yes or no";
  }
  return result;
}

// Whether the condition has become the group's noun.
bool Speaker::narrow(Group& group, LocalId member, Part part) {
  const UnitTypeId type = book_.locals[member].type.unit;
  const typed::Expr& expr = book_.exprs[part.id];
  if (!type || !part.truth || group.head != names.unit_noun(type, "") || expr.args.empty()) return false;
  const VariableId kind = names.kind_field(type);
  if (expr.op == Op::def && expr.args.size() == 1 && is_the_local(book_.exprs[expr.args[0]], member)) {
    // `is_gun(u)`
    const Words words = split_at_spaces(clause(part.id).predicate);
    const bool is_noun = words.size() > 2 && words[0] == "is" && (words[1] == "a" || words[1] == "an");
    if (is_noun) group.head = phrase_of(words, 2);
    return is_noun;
  }
  if (!is_field_of(book_, book_.exprs[expr.args[0]], kind, member)) return false;
  if (expr.op == Op::equal && book_.exprs[expr.args[1]].op == Op::constant) {
    group.head =
        names.unit_noun(type, names.word(book_.variables[kind].type.enumeration, book_.exprs[expr.args[1]].value));
    return true;
  }
  const typed::NamedSet* set = expr.op == Op::member ? names.set_of(expr.binders.list[0].domain) : nullptr;
  if (set != nullptr) group.head = names.unit_noun(type, singular_phrase(names.of(*set)));
  return set != nullptr;
}

// What is left of a condition once the owner that it names has become the group's.
std::optional<Speaker::Part> Speaker::without_owner(Group& group, LocalId member, Part part) {
  const UnitTypeId type = book_.locals[member].type.unit;
  const typed::ExprId owner =
      type && part.truth ? owner_in(book_, part.id, names.side_field(type), member) : typed::ExprId();
  if (!owner || depends_on(book_, owner, member)) return part;
  const Noun whose = noun(owner);
  if (group.owner && group.owner->text != whose.text) return part;
  group.owner = whose;
  implied_.insert(owner);
  return book_.exprs[part.id].op == Op::equal ? std::nullopt : std::optional(part);
}

Group Speaker::group(const typed::Binders& binders, typed::ExprId condition, bool truth) {
  const Level level(*this);
  std::vector<Part> parts = binders.where ? parts_of(binders.where, true, true) : std::vector<Part>();
  if (condition) std::ranges::move(parts_of(condition, truth, true), std::back_inserter(parts));
  Group result;
  Words several;
  for (const typed::Binder& binder : binders.list) {
    result = kind_of(binder);
    result.member = introduce(binder.local).text;
    several.push_back(with_article(result.head) + result.range +
                      (result.member == "that " + result.head ? "" : " (" + result.member + ")"));
  }
  if (several.size() > 1) result = {"choice", std::nullopt, " of " + listed(several), "that choice"};
  for (const Part& part : parts) {
    if (level.too_far()) {
      result.conditions.push_back({"", "…"});
      break;
    }
    const LocalId member = binders.list[0].local;
    if (several.size() == 1 && narrow(result, member, part)) continue;
    const std::optional<Part> rest = several.size() == 1 ? without_owner(result, member, part) : part;
    if (rest) result.conditions.push_back(clause(rest->id, rest->truth));
    implied_.clear();
  }
  return result;
}

void Speaker::forget(const typed::Binders& binders) {
  for (const typed::Binder& binder : binders.list) forget(binder.local);
}

Clause Speaker::quantified(const typed::Expr& expr, bool truth) {
  const bool some = expr.op == Op::some;
  const typed::Expr& body = book_.exprs[expr.args[0]];
  Clause result;
  if (some || !truth || body.op == Op::logical_not || body.op == Op::not_equal) {
    // "Not all are ready" is "some is not ready", and "all are not ready" is "none is ready".
    const bool exists = some == truth;
    result = group(expr.binders, expr.args[0], some).numbering(exists ? "a" : "no");
  } else {
    const bool guarded = body.op == Op::implies;
    const Group members = group(expr.binders, guarded ? body.args[0] : typed::ExprId());
    const Clause said = clause(guarded ? body.args[1] : expr.args[0]);
    result = said.subject == members.member && members.conditions.size() < 2 && said.joint != Clause::Joint::loose
                 ? Clause{"", members.each("every") + " " + said.predicate, said.joint}
                 : Clause{"", "for " + members.each("every") + ", " + said.text(), Clause::Joint::loose};
  }
  forget(expr.binders);
  return result;
}

}  // namespace ruleproof::english
