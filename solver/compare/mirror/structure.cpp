#include "solver/compare/mirror/structure.h"

namespace ruleproof::mirror {
namespace {

bool same_values(const Type& a, const Type& b) {
  return same_kind(a, b) && a.open == b.open && (a.open || a.range == b.range);
}

}  // namespace

bool same_kind(const Type& a, const Type& b) {
  return a.kind == b.kind && a.enumeration == b.enumeration && (a.unit == b.unit || !a.unit || !b.unit);
}

bool Structure::paired(LocalId a, LocalId b) const {
  const auto partner = partners_.find(a);
  return partner != partners_.end() && partner->second == b;
}

bool Structure::alike(typed::ExprId a, typed::ExprId b) {
  if (!a || !b) return a == b;
  const typed::Expr& x = book_.exprs[a];
  const typed::Expr& y = book_.exprs[b];
  if (x.op != y.op || !same_kind(x.type, y.type) || !alike(x.binders, y.binders) || !alike(x.args, y.args))
    return false;
  switch (x.op) {
    case typed::Op::local: return paired(x.id<LocalId>(), y.id<LocalId>());
    case typed::Op::def:
    case typed::Op::ruling:
    case typed::Op::table: return callees_alike(x, y);
    default: return x.value == y.value;
  }
}

bool Structure::alike(const std::vector<typed::ExprId>& a, const std::vector<typed::ExprId>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](auto x, auto y) { return alike(x, y); });
}

bool Structure::alike(const typed::Domain& a, const typed::Domain& b) {
  return a.kind == b.kind && same_kind(a.type, b.type) && alike(a.items, b.items);
}

bool Structure::alike(const typed::Binders& a, const typed::Binders& b) {
  const auto same_binder = [&](const typed::Binder& x, const typed::Binder& y) {
    if (x.local) pair(x.local, y.local);
    return alike(x.domain, y.domain);
  };
  return std::equal(a.list.begin(), a.list.end(), b.list.begin(), b.list.end(), same_binder) && alike(a.where, b.where);
}

bool Structure::callees_alike(const typed::Expr& a, const typed::Expr& b) {
  const std::tuple key(a.op, a.value, b.value);
  if (const auto known = callees_.find(key); known != callees_.end()) return known->second;
  if (a.op == typed::Op::def) return callees_[key] = alike(book_.defs[a.id<DefId>()], book_.defs[b.id<DefId>()]);
  if (a.op == typed::Op::table)
    return callees_[key] = alike(book_.tables[a.id<TableId>()], book_.tables[b.id<TableId>()]);
  return callees_[key] = alike(book_.rulings[a.id<RulingId>()], book_.rulings[b.id<RulingId>()]);
}

bool Structure::pair_params(const std::vector<LocalId>& a, const std::vector<LocalId>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](LocalId x, LocalId y) {
    pair(x, y);
    return same_values(book_.locals[x].type, book_.locals[y].type);
  });
}

bool Structure::alike(const typed::Def& a, const typed::Def& b) {
  return same_values(a.type, b.type) && pair_params(a.params, b.params) && alike(a.body, b.body);
}

// Each rule must have a partner, in any order, and the partners must set each other aside in the same way.
bool Structure::alike(const typed::Ruling& a, const typed::Ruling& b) {
  if (!same_values(a.type, b.type) || !pair_params(a.params, b.params) || a.rules.size() != b.rules.size())
    return false;
  std::map<RuleId, RuleId> partners;
  std::vector<RuleId> spare = b.rules;
  for (const RuleId id : a.rules) {
    const typed::Rule& rule = book_.rules[id];
    const auto partner = std::find_if(spare.begin(), spare.end(), [&](RuleId other_id) {
      const typed::Rule& other = book_.rules[other_id];
      return rule.otherwise == other.otherwise && alike(rule.value, other.value) && alike(rule.when, other.when);
    });
    if (partner == spare.end()) return false;
    partners[id] = *partner;
    spare.erase(partner);
  }
  return std::all_of(a.rules.begin(), a.rules.end(), [&](RuleId id) {
    std::vector<RuleId> beaten = book_.rules[id].sets_aside;
    for (RuleId& rule : beaten) rule = partners[rule];
    const std::vector<RuleId>& others = book_.rules[partners[id]].sets_aside;
    return std::is_permutation(beaten.begin(), beaten.end(), others.begin(), others.end());
  });
}

bool Structure::alike(const typed::Table& a, const typed::Table& b) {
  const auto sorted_rows = [](const typed::Table& table) {
    std::vector<typed::TableRow> rows = table.rows;
    std::stable_sort(rows.begin(), rows.end(), [](const auto& x, const auto& y) { return x.keys < y.keys; });
    return rows;
  };
  const std::vector<typed::TableRow> first = sorted_rows(a);
  const std::vector<typed::TableRow> second = sorted_rows(b);
  const auto same_row = [&](const auto& x, const auto& y) { return x.keys == y.keys && alike(x.value, y.value); };
  return same_values(a.type, b.type) &&
         std::equal(a.indexes.begin(), a.indexes.end(), b.indexes.begin(), b.indexes.end(), same_values) &&
         std::equal(first.begin(), first.end(), second.begin(), second.end(), same_row);
}

}  // namespace ruleproof::mirror
