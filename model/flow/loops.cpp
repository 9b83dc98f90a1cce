// `for`, `repeat` and `while`.
#include <utility>

#include "model/flow/lowering.h"
#include "model/typing/walk.h"

namespace ruleproof::flow {

void Lowering::breakable(const std::function<void()>& body) {
  frames_.push_back({Frame::Kind::loop});
  body();
  join(frames_.back().leaving);
  frames_.pop_back();
}

void Lowering::lower(const typed::While& what) {
  breakable([&] {
    const NodeId head = emit(Mark{Mark::Kind::loop});
    const Exit done = emit_branch(values_.lower(what.condition));
    lower_block(what.body);
    jump_to(head);
    open_ = {done};
  });
}

void Lowering::lower(const typed::Repeat& what) {
  const Type counts{.kind = TypeKind::integer, .range = {0, INT64_MAX}};
  const ExprId times =
      values_.checked(values_.lower(what.times), counts, Overrun::repeats, book_.exprs[what.times].span);
  breakable([&] { repeat(times, [&] { lower_block(what.body); }); });
}

void Lowering::repeat(ExprId times, const std::function<void()>& body) {
  const Type counts{.kind = TypeKind::integer, .range = {0, INT64_MAX}};
  const StoreId left = b_.scalar(Store::Role::local, {0, b_.range(times).hi}, counts, "repeats left");
  emit(Assign{left, {}, times});
  const NodeId head = emit(Mark{Mark::Kind::loop});
  const Exit done = emit_branch(b_.binary(Op::less, b_.constant(0), b_.load(left)));
  emit(Assign{left, {}, b_.binary(Op::subtract, b_.load(left), 1)});
  body();
  jump_to(head);
  open_ = {done};
}

void Lowering::count_through(Interval values, const std::function<void(ExprId)>& body) {
  if (values.single()) return body(b_.constant(values.lo));
  const StoreId cursor = b_.scalar(Store::Role::local, values);
  emit(Assign{cursor, {}, b_.constant(values.lo)});
  const NodeId head = emit(Mark{Mark::Kind::loop});
  body(b_.load(cursor));
  const Exit done = emit_branch(b_.binary(Op::less, b_.load(cursor), values.hi));
  emit(Assign{cursor, {}, b_.binary(Op::add, b_.load(cursor), 1)});
  jump_to(head);
  open_ = {done};
}

void Lowering::lower(const typed::For& what) {
  // Writing out a short loop lets its binder fold. The budget keeps that from taking a book past the limit on nodes.
  constexpr std::size_t most_copies = 8;
  constexpr std::size_t node_budget = 5'000;
  breakable([&] {
    for_members(what.binders, b_.graph.nodes.size() < node_budget ? most_copies : 0, [&] { lower_block(what.body); });
  });
}

bool Lowering::depends_on_binders(const typed::Binders& binders, std::size_t index) const {
  std::set<LocalId> earlier;
  for (std::size_t i = 0; i < index; ++i) earlier.insert(binders.list[i].local);
  bool depends = false;
  for (const typed::ExprId item : binders.list[index].domain.items) {
    typed::walk_expression(book_, item, [&](const typed::Expr& expr) {
      depends = depends || (expr.op == typed::Op::local && earlier.contains(expr.id<LocalId>()));
    });
  }
  return depends;
}

void Lowering::for_members(const typed::Binders& binders, std::size_t most_copies, const std::function<void()>& body) {
  auto members = [&](std::size_t index) {
    const typed::Domain& domain = binders.list[index].domain;
    if (domain.kind == typed::Domain::Kind::pile) return kinds_on_entry(domain.items[0]);
    return values_.members(domain, [&](ExprId value) { return keep(value, domain.type); });
  };
  std::vector<std::optional<Members>> on_entry;
  for (std::size_t i = 0; i < binders.list.size(); ++i)
    on_entry.push_back(depends_on_binders(binders, i) ? std::nullopt : std::optional(members(i)));
  const std::function<void(std::size_t)> level = [&](std::size_t index) {
    if (index < binders.list.size()) {
      const std::optional<Members>& fixed = on_entry[index];
      return for_each(fixed ? *fixed : members(index), binders.list[index], most_copies, [&] { level(index + 1); });
    }
    if (!binders.where) return body();
    const Exit passed_over = emit_branch(values_.lower(binders.where));
    body();
    open_.push_back(passed_over);
  };
  level(0);
}

void Lowering::for_each(const Members& members, const typed::Binder& binder, std::size_t most_copies,
                        const std::function<void()>& body) {
  const Type& type = binder.domain.type;
  const std::string& name = book_.locals[binder.local].name;
  const bool over_units = type.unit && members.lo;
  auto turn = [&](ExprId member, ExprId guard) {
    if (members.admits) guard = members.admits(member);
    const Exits repeated = b_.known(guard) == 1 ? Exits() : Exits{emit_branch(guard)};
    declare(binder.local, member);
    body();
    visible_.pop_back();
    join(repeated);
  };
  const auto few = over_units ? std::nullopt : values_.written_out(members, most_copies / copies_);
  // An empty loop is still lowered once, so that the steps and options in it have their places.
  if (few && !few->items.empty()) {
    const std::size_t outer_copies = std::exchange(copies_, copies_ * few->items.size());
    for (std::size_t i = 0; i < few->items.size(); ++i) turn(few->items[i], few->guards[i]);
    copies_ = outer_copies;
    return;
  }
  const ExprId lo = members.lo ? members.lo : b_.constant(0);
  const ExprId hi = members.lo ? members.hi : b_.constant(static_cast<Value>(members.items.size()) - 1);
  const StoreId cursor =
      b_.scalar(Store::Role::local, {b_.range(lo).lo, b_.range(hi).hi}, members.lo ? type : Type(), name);
  const Exit empty = emit_branch(b_.binary(Op::less_equal, lo, hi));
  emit(Assign{cursor, {}, lo});
  const NodeId head = emit(Mark{Mark::Kind::loop});
  const ExprId position = b_.load(cursor);
  if (members.lo || members.items.empty()) {
    turn(members.lo ? position : b_.constant(type.range.lo), b_.constant(1));
  } else {
    const ExprId item = keep(b_.select(position, members.items), type, name);
    turn(item, b_.select(position, members.guards));
  }
  const Exit done = emit_branch(b_.binary(Op::less, position, hi));
  const NodeId last = emit(Assign{cursor, {}, b_.binary(Op::add, position, 1)});
  jump_to(head);
  open_ = {empty, done};
  if (over_units) entry_.unit_loops.push_back({type.unit, cursor, empty.node, last, statement_});
}

}  // namespace ruleproof::flow
