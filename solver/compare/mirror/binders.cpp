// Compares the binders of two statements. Domains are compared by their members, however they are written.
#include "solver/compare/mirror/walk.h"

namespace ruleproof::mirror {

void Walk::binders(const typed::Binders& a, const typed::Binders& b, bool ordered) {
  if (a.list.size() != b.list.size()) return differ("they range over different things");
  for (std::size_t i = 0; i < a.list.size(); ++i) domains(a.list[i], b.list[i], ordered);
  conditions(a.where, b.where, "their `where` conditions differ");
}

std::optional<Interval> Walk::range_of(const typed::Domain& domain) {
  if (domain.type.kind != TypeKind::integer) return domain.type.range;
  std::optional<Interval> all;
  for (const typed::ExprId item : domain.items) {
    const std::optional<Interval> range = judge_.range_of(item);
    if (!range) return std::nullopt;
    all = all ? hull(*all, *range) : range;
  }
  return all;
}

void Walk::domains(const typed::Binder& a, const typed::Binder& b, bool ordered) {
  const std::string what = "they range over different things";
  if (!same_kind(a.domain.type, b.domain.type)) return differ(what);
  pair(a.local, b.local, range_of(a.domain), range_of(b.domain));
  if (judge_.structure().alike(a.domain, b.domain)) return;
  const typed::Local local = book_.locals[b.local];
  const typed::ExprId x = judge_.variable(local.name, local.type, ranges_[b.local]);
  equal_in("whether " + local.name + " is among them", among(x, a.domain), among(x, b.domain), what);
  if (!ordered || (a.domain.kind != typed::Domain::Kind::list && b.domain.kind != typed::Domain::Kind::list)) return;
  const typed::ExprId y = judge_.variable("the other", local.type, ranges_[b.local]);
  equal_in("whether " + local.name + " comes before the other", comes_before(x, y, a.domain),
           comes_before(x, y, b.domain), "they go through the same things in different orders");
}

typed::ExprId Walk::among(typed::ExprId item, const typed::Domain& domain) {
  const typed::ExprId test = judge_.make(typed::Op::member, boolean, {item});
  image_.book.exprs[test].binders.list.push_back({{}, domain});
  return test;
}

// False unless both are members.
typed::ExprId Walk::comes_before(typed::ExprId x, typed::ExprId y, const typed::Domain& domain) {
  using typed::Op;
  const auto position = [&](typed::ExprId member) {
    if (domain.kind != typed::Domain::Kind::list) return member;
    typed::ExprId result = judge_.make(Op::constant, integer, {}, 0);
    for (std::size_t i = domain.items.size(); i-- > 0;) {
      const typed::ExprId found = judge_.make(Op::equal, boolean, {member, domain.items[i]});
      result = judge_.make(Op::conditional, integer,
                           {found, judge_.make(Op::constant, integer, {}, static_cast<Value>(i)), result});
    }
    return result;
  };
  const typed::ExprId both = judge_.make(Op::logical_and, boolean, {among(x, domain), among(y, domain)});
  return judge_.make(Op::logical_and, boolean, {both, judge_.make(Op::less, boolean, {position(x), position(y)})});
}

}  // namespace ruleproof::mirror
