// Compares the binders of two statements. Domains are compared by their members, however they are written.
#include "solver/compare/mirror/walk.h"

namespace ruleproof::mirror {

void Walk::binders(const typed::Binders& a, const typed::Binders& b) {
  if (a.list.size() != b.list.size()) return differ("they range over different things");
  for (std::size_t i = 0; i < a.list.size(); ++i) domains(a.list[i], b.list[i]);
  conditions(a.where, b.where, "their `where` conditions differ");
}

std::optional<Interval> Walk::range_of(const typed::Domain& domain) {
  if (domain.type.unit) return Interval{domain.type.range.lo, book_.unit_types[domain.type.unit].count.hi};
  if (domain.type.kind != TypeKind::integer || domain.kind == typed::Domain::Kind::subset) return domain.type.range;
  std::optional<Interval> all;
  for (const typed::ExprId item : domain.items) {
    const std::optional<Interval> range = judge_.range_of(item);
    if (!range) return std::nullopt;
    all = all ? hull(*all, *range) : range;
  }
  return all;
}

void Walk::domains(const typed::Binder& a, const typed::Binder& b) {
  const std::string what = "they range over different things";
  if (!same_kind(a.domain.type, b.domain.type)) return differ(what);
  pair(a.local, b.local, range_of(a.domain), range_of(b.domain));
  if (judge_.structure().alike(a.domain, b.domain)) return;
  const typed::Local local = book_.locals[b.local];
  const typed::ExprId x = judge_.variable(local.name, local.type, ranges_[b.local]);
  equal_in("whether " + local.name + " is among them", among(x, a.domain), among(x, b.domain), what);
}

typed::ExprId Walk::among(typed::ExprId item, const typed::Domain& domain) {
  const typed::ExprId test = judge_.make(typed::Op::member, boolean, {item});
  image_.book.exprs[test].binders.list.push_back({{}, domain});
  return test;
}

}  // namespace ruleproof::mirror
