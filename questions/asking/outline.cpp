#include "questions/asking/outline.h"

#include <algorithm>

#include "model/typing/walk.h"

namespace ruleproof::questions {

const typed::Binders* binders_of(const typed::Stmt& stmt) {
  return std::visit(
      [](const auto& what) -> const typed::Binders* {
        if constexpr (requires { what.binders; }) return &what.binders;
        return nullptr;
      },
      stmt.what);
}

bool Site::within(const typed::Block& block) const {
  return std::ranges::any_of(block,
                             [this](typed::StmtId top) { return top == id || std::ranges::count(around, top) > 0; });
}

bool Site::goes_round() const {
  const auto* each = as<typed::For>();
  return as<typed::While>() || as<typed::Repeat>() ||
         (each != nullptr && each->binders.list[0].domain.type.kind != TypeKind::unit);
}

Outline::Outline(const typed::Book& book)
    : book_(book), positions_(book.stmts.size()), callers_(book.routines.size()), writers_(book.variables.size()) {
  std::vector<RoutineId> runnable = book.plays;
  const std::function<void(const typed::Block&)> find_calls = [&](const typed::Block& block) {
    for (const typed::StmtId id : block) {
      for (const RoutineId callee : typed::routines_run_by(book, book.stmts[id])) {
        if (callers_[callee.index].empty()) runnable.push_back(callee);
        callers_[callee.index].push_back(id);
      }
      for (const typed::Block* inner : typed::blocks_in(book.stmts[id])) find_calls(*inner);
    }
  };
  for (std::size_t next = 0; next < runnable.size();) find_calls(book.routines[runnable[next++]].body);
  for (const RoutineId id : runnable) {
    const std::vector<typed::StmtId>& calls = callers(id);
    if (calls.size() != 1 || book.routines[id].event || !std::get<typed::Do>(book.stmts[calls[0]].what).in_place)
      add_block(book.routines[id].body, {.routine = id, .locals = book.routines[id].params});
  }
}

void Outline::add_block(const typed::Block& block, Site context) {
  for (const typed::StmtId id : block) {
    context.id = id;
    context.stmt = &book_.stmts[id];
    positions_[id.index] = sites_.size();
    sites_.push_back(context);
    if (const VariableId written = written_by(context)) writers_[written.index].push_back(id);
    Site inside = context;
    inside.around.push_back(id);
    if (const typed::Binders* binders = binders_of(*context.stmt)) {
      for (const typed::Binder& binder : binders->list) inside.locals.push_back(binder.local);
    }
    for (const typed::Block* inner : typed::blocks_in(*context.stmt)) add_block(*inner, inside);
    if (const auto* call = context.as<typed::Do>(); call && call->in_place && callers(call->routine).size() == 1) {
      inside.routine = call->routine;
      add_block(book_.routines[call->routine].body, inside);
    }
    if (const auto* pick = context.as<typed::Pick>(); pick != nullptr && !pick->subset) context.locals = inside.locals;
    if (const auto* let = context.as<typed::Let>()) context.locals.push_back(let->local);
    if (const auto* roll = context.as<typed::Roll>()) context.locals.push_back(roll->local);
  }
}

std::vector<const Site*> Outline::run_by(RoutineId routine) const {
  const bool runs = book_.routines[routine].kind == typed::Routine::Kind::play || !callers(routine).empty();
  return runs ? run_by(book_.routines[routine].body) : std::vector<const Site*>();
}

std::vector<const Site*> Outline::run_by(const typed::Block& whole) const {
  std::vector<const Site*> found;
  std::set<RoutineId> entered;
  const std::function<void(const typed::Block&)> add = [&](const typed::Block& block) {
    for (const typed::StmtId id : block) {
      found.push_back(&site(id));
      for (const typed::Block* inner : typed::blocks_in(book_.stmts[id])) add(*inner);
      for (const RoutineId callee : typed::routines_run_by(book_, book_.stmts[id])) {
        if (entered.insert(callee).second) add(book_.routines[callee].body);
      }
    }
  };
  add(whole);
  return found;
}

std::vector<RoutineId> Outline::routines_run_by(const Site& site) const {
  return typed::routines_run_by(book_, *site.stmt);
}

VariableId Outline::written_by(const Site& site) const {
  const auto* assign = site.as<typed::Assign>();
  if (assign == nullptr || book_.exprs[assign->target].op != typed::Op::variable) return {};
  return book_.exprs[assign->target].id<VariableId>();
}

std::optional<Value> Outline::constant_set_by(const Site& site) const {
  const auto* assign = site.as<typed::Assign>();
  if (assign == nullptr || assign->kind != typed::Assign::Kind::set) return std::nullopt;
  const typed::Expr& value = book_.exprs[assign->value];
  return value.op == typed::Op::constant ? std::optional(value.value) : std::nullopt;
}

bool Outline::repeats(RoutineId routine) const {
  const auto is_loop = [this](typed::StmtId id) { return site(id).goes_round(); };
  std::vector<RoutineId> pending{routine};
  for (std::set<RoutineId> seen{routine}; !pending.empty();) {
    const RoutineId callee = pending.back();
    pending.pop_back();
    for (const typed::StmtId call : callers(callee)) {
      if (std::ranges::any_of(site(call).around, is_loop)) return true;
      if (seen.insert(site(call).routine).second) pending.push_back(site(call).routine);
    }
  }
  return false;
}

std::vector<typed::ExprId> Outline::evaluated_by(const Site& site) const {
  if (site.as<typed::Check>()) return {};
  std::vector<typed::ExprId> roots = typed::expressions_in(book_, *site.stmt);
  if (const auto* assign = site.as<typed::Assign>()) {
    roots = book_.exprs[assign->target].args;
    roots.push_back(assign->value);
  }
  return roots;
}

void Outline::walk_through(typed::ExprId root, const std::function<void(const typed::Expr&)>& visit) const {
  std::vector<typed::ExprId> pending{root};
  std::set<std::pair<typed::Op, Value>> entered;
  const auto look = [&](const typed::Expr& expr) {
    visit(expr);
    const bool consults = expr.op == typed::Op::def || expr.op == typed::Op::ruling || expr.op == typed::Op::table;
    if (!consults || !entered.emplace(expr.op, expr.value).second) return;
    if (expr.op == typed::Op::def) {
      pending.push_back(book_.defs[expr.id<DefId>()].body);
    } else if (expr.op == typed::Op::table) {
      const typed::Table& table = book_.tables[expr.id<TableId>()];
      pending.push_back(table.meanwhile);
      for (const typed::TableRow& row : table.rows) pending.push_back(row.value);
    } else {
      const typed::Ruling& ruling = book_.rulings[expr.id<RulingId>()];
      pending.push_back(ruling.meanwhile);
      for (const RuleId rule : ruling.rules)
        pending.insert(pending.end(), {book_.rules[rule].when, book_.rules[rule].value});
    }
  };
  for (std::size_t next = 0; next < pending.size();) typed::walk_expression(book_, pending[next++], look);
}

std::set<VariableId> Outline::read_by(typed::ExprId root) const {
  std::set<VariableId> read;
  walk_through(root, [&read](const typed::Expr& expr) {
    if (expr.op == typed::Op::variable) read.insert(expr.id<VariableId>());
  });
  return read;
}

std::set<VariableId> Outline::read_by(const Site& site) const {
  std::set<VariableId> read;
  for (const typed::ExprId root : evaluated_by(site)) read.merge(read_by(root));
  for (const RoutineId callee : typed::routines_run_by(book_, *site.stmt))
    read.merge(read_by(book_.routines[callee].when));
  return read;
}

}  // namespace ruleproof::questions
