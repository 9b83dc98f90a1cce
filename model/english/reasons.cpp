// Why a condition came out as it did. Its truth is known from the run, and `facts` only picks among its parts: one
// that is worked out to decide it, or else all those that are not ruled out. So the reason is true whatever is unknown.
#include <algorithm>

#include "model/base/words.h"
#include "model/english/speaker.h"

namespace ruleproof::english {

using typed::Op;

Clause Speaker::reason(typed::ExprId id, bool truth) {
  const Level level(*this);
  const typed::Expr& expr = book_.exprs[id];
  if (level.too_far()) return clause(id, truth);
  if (expr.op == Op::logical_not) return reason(expr.args[0], !truth);
  if (const std::vector<Part> all = parts_of(id, truth, true); all.size() > 1) {
    std::vector<Clause> clauses;
    for (std::size_t at = 0; at < all.size() && !level.too_far(); ++at) {
      if (!fixed(all[at].id)) clauses.push_back(reason(all[at].id, all[at].truth));
    }
    return clauses.empty() ? clause(id, truth) : all_of(clauses);
  }
  if (const std::vector<Part> any = parts_of(id, truth, false); any.size() > 1) {
    std::vector<Part> open;
    for (const Part& part : any) {
      const std::optional<Value> found = facts.value_of(part.id);
      if (found == static_cast<Value>(part.truth)) return reason(part.id, part.truth);
      if (!found) open.push_back(part);
    }
    return open.size() == 1 ? reason(open[0].id, open[0].truth) : clause(id, truth);
  }
  if (expr.op == Op::conditional) {
    if (const std::optional<Value> found = facts.value_of(expr.args[0]))
      return reason(expr.args[*found != 0 ? 1 : 2], truth);
  }
  if (expr.op == (truth ? Op::some : Op::all)) {
    if (const auto member = facts.member_with(expr.binders, expr.args[0], truth)) {
      facts.locals.insert(member->begin(), member->end());
      std::vector<Clause> clauses;
      if (expr.binders.where && !fixed(expr.binders.where)) clauses.push_back(reason(expr.binders.where, true));
      clauses.push_back(reason(expr.args[0], truth));
      for (const auto& entry : *member) facts.locals.erase(entry.first);
      return all_of(clauses);
    }
  }
  return found_value(expr, clause(id, truth));
}

// "the fuel is 1" tells more than "the fuel is less than 2".
Clause Speaker::found_value(const typed::Expr& expr, Clause plain) {
  const bool compares = expr.op == Op::equal || expr.op == Op::not_equal || expr.op == Op::less ||
                        expr.op == Op::less_equal || expr.op == Op::greater || expr.op == Op::greater_equal ||
                        expr.op == Op::member;
  if (!compares) return plain;
  Words found;
  for (const typed::ExprId side : expr.args) {
    const typed::Expr& term = book_.exprs[side];
    const bool has_values = term.type.kind == TypeKind::integer || term.type.kind == TypeKind::enumeration;
    const bool written_out = term.op == Op::constant || term.op == Op::local || term.op == Op::reading;
    const std::optional<Value> value_found = has_values && !written_out ? facts.value_of(side) : std::nullopt;
    if (!value_found && !written_out) return plain;
    if (!value_found) continue;
    Clause is = among(side, {*value_found});
    // As in "the bomber is a bomber".
    const bool is_empty =
        is.predicate.starts_with("is a") && is.subject.ends_with(is.predicate.substr(is.predicate.rfind(' ')));
    if (is.text() == plain.text() || is_empty) return plain;
    const bool against_constants = expr.op == Op::member || book_.exprs[expr.args[0]].op == Op::constant ||
                                   book_.exprs[expr.args[1]].op == Op::constant;
    if (against_constants) return is;
    found.push_back(value(term.type, *value_found).text);
  }
  if (!found.empty()) plain.predicate += " (here " + joined(found, " against ") + ")";
  return plain;
}

std::string Speaker::only_for(typed::ExprId id) {
  for (const Part& part : parts_of(id, true, true)) {
    const typed::Expr& expr = book_.exprs[part.id];
    const bool tests = expr.op == Op::equal || expr.op == Op::member;
    if (!tests || !part.truth || book_.exprs[expr.args[0]].op != Op::local || fixed(part.id) != 0) continue;
    if (book_.exprs[expr.args[0]].type.kind != TypeKind::enumeration) continue;
    if (expr.op == Op::equal) return noun(expr.args[1]).text;
    const typed::Domain& domain = expr.binders.list[0].domain;
    if (const typed::NamedSet* set = names.set_of(domain)) return names.of(*set);
    Words items;
    for (const typed::ExprId item : domain.items) items.push_back(noun(item).text);
    return listed(items);
  }
  return "";
}

}  // namespace ruleproof::english
