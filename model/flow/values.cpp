#include "model/flow/values.h"

#include <utility>

#include "model/base/limits.h"
#include "model/typing/cells.h"

namespace ruleproof::flow {

namespace {

using Form = typed::Op;

// Whether it reads a temporary that was made before the store `first_own`.
bool reads_binder(const Graph& graph, ExprId id, std::size_t first_own) {
  const Expr& expr = graph.exprs[id];
  if (expr.op == Op::load && expr.id<StoreId>().index < first_own &&
      graph.stores[expr.id<StoreId>()].role == Store::Role::temporary)
    return true;
  return std::any_of(expr.args.begin(), expr.args.end(),
                     [&](ExprId arg) { return reads_binder(graph, arg, first_own); });
}

}  // namespace

Values::Values(const Sources& sources, const typed::Book& typed_book)
    : book(typed_book),
      b(sources, book),
      probes(sources, book, b),
      locals_(book.locals.size()),
      assigned_(book.variables.size()) {
  for (const typed::Local& local : book.locals)
    b.graph.local_ranges.add(local.type.open ? Interval{1, 0} : local.type.range);
  for (const typed::Stmt& stmt : book.stmts) {
    const auto* assign = std::get_if<typed::Assign>(&stmt.what);
    if (assign != nullptr && book.exprs[assign->target].op == Form::variable)
      assigned_[book.exprs[assign->target].id<VariableId>().index] = true;
  }
  for (const VariableId id : book.variables.ids()) {
    if (book.variables[id].is_pile) assigned_[id.index] = true;
  }
}

ExprId Values::lower(typed::ExprId id) {
  const typed::Expr& expr = book.exprs[id];
  const Span outer = std::exchange(b.place, expr.span);
  if (++depth_ > 4 * limits::chain_depth) b.refuse(beyond_limit(limits::chain_depth, "levels of nesting"));
  const std::size_t first_new = b.graph.exprs.size();
  const ExprId result = lower_content(id, expr);
  if (result.index >= first_new && b.graph.exprs[result].op != Op::note) b.graph.exprs[result].span = expr.span;
  --depth_;
  b.place = outer;
  return result;
}

ExprId Values::silently(const std::function<ExprId()>& make, Value fallback) {
  const typed::Declared* const subject = std::exchange(context.subject, nullptr);
  const ExprId result = b.attempt(make(), fallback);
  context.subject = subject;
  return result;
}

void Values::bind(LocalId local, ExprId value) {
  // The book of a fragment may have gained locals since.
  while (locals_.size() <= local.index) {
    locals_.add({});
    b.graph.local_ranges.add({1, 0});
  }
  locals_[local] = value;
  Interval& seen = b.graph.local_ranges[local];
  seen = seen.size() == 0 ? b.range(value) : hull(seen, b.range(value));
}

std::vector<ExprId> Values::bound(const std::vector<LocalId>& locals) const {
  std::vector<ExprId> values;
  values.reserve(locals.size());
  for (const LocalId local : locals) values.push_back(locals_[local]);
  return values;
}

ExprId Values::lower_content(typed::ExprId id, const typed::Expr& expr) {
  const std::vector<typed::ExprId>& args = expr.args;
  auto chain = [&](Op op) {
    ExprId result = lower(args[0]);
    for (std::size_t i = 1; i < args.size(); ++i) result = b.binary(op, result, lower(args[i]));
    return result;
  };
  switch (expr.op) {
    case Form::constant: return b.constant(expr.value);
    case Form::reading: return b.reading(expr.id<AmbiguityId>());
    case Form::local: return locals_[expr.id<LocalId>()];
    case Form::variable: return variable(expr);
    case Form::table: return ask(expr.id<TableId>(), arguments(expr, {}));
    case Form::ruling: return ask(expr.id<RulingId>(), arguments(expr, book.rulings[expr.id<RulingId>()].params));
    case Form::def: {
      const typed::Def& def = book.defs[expr.id<DefId>()];
      return call(expr.id<DefId>(), def.name, probes.types_of(def.params), arguments(expr, def.params));
    }
    case Form::negate: return b.binary(Op::subtract, b.constant(0), lower(args[0]));
    case Form::abs: {
      Prelude prelude;
      const ExprId value = b.share(lower(args[0]), prelude);
      const ExprId magnitude = b.binary(Op::max, value, b.binary(Op::subtract, b.constant(0), value));
      return b.sequence(prelude, b.range(magnitude).lo < 0 ? b.binary(Op::max, magnitude, 0) : magnitude);
    }
    case Form::add: return chain(Op::add);
    case Form::subtract: return chain(Op::subtract);
    case Form::multiply: return chain(Op::multiply);
    case Form::min: return chain(Op::min);
    case Form::max: return chain(Op::max);
    case Form::equal: return chain(Op::equal);
    case Form::not_equal: return chain(Op::not_equal);
    case Form::less: return chain(Op::less);
    case Form::less_equal: return chain(Op::less_equal);
    case Form::greater: return b.logical_not(chain(Op::less_equal));
    case Form::greater_equal: return b.logical_not(chain(Op::less));
    case Form::divide:
    case Form::div_down:
    case Form::div_up:
    case Form::mod: return division(expr);
    case Form::logical_not: return b.logical_not(lower(args[0]));
    case Form::logical_and: return b.all_of({lower(args[0]), lower(args[1])});
    case Form::logical_or: return b.any_of({lower(args[0]), lower(args[1])});
    case Form::implies: {
      const ExprId left = lower(args[0]);
      const ExprId noted = b.note(id == context.watched_implies ? context.left_side_true : ProbeId(), expr.span);
      return b.any_of({b.logical_not(left), b.sequence({noted}, lower(args[1]))});
    }
    case Form::conditional: {
      const std::vector<ExprId> parts{lower(args[0]), lower(args[1]), lower(args[2])};
      return b.conditional(parts[0], parts[1], parts[2]);
    }
    case Form::member: return membership(expr);
    case Form::count: return fold(Op::sum, expr.binders, [&] { return b.constant(1); });
    case Form::all: return b.logical_not(fold(Op::exists, expr.binders, [&] { return b.logical_not(lower(args[0])); }));
    case Form::some:
    case Form::sum:
      return fold(expr.op == Form::sum ? Op::sum : Op::exists, expr.binders, [&] { return lower(args[0]); });
    case Form::least:
    case Form::greatest: return extreme(expr);
    case Form::adjacent:
    case Form::distance:
    case Form::column:
    case Form::row: return on_map(expr);
    case Form::path: return path(expr);
    case Form::old: return old(expr);
  }
  return {};
}

ExprId Values::fault(Kind kind, Span span, const std::vector<ExprId>& shown, const std::string& detail) {
  ProbeId probe;
  if (context.subject != nullptr) {
    probe = probes.at(kind, *context.subject, span, detail);
    ++subject_uses_;
  }
  const ExprId noted = b.note(probe, span, {}, shown);
  return b.sequence({noted}, b.fail(probe));
}

ExprId Values::checked(ExprId value, const Type& type, Overrun overrun, Span span, const std::string& variable) {
  if (type.open || type.range.contains(b.range(value))) return value;
  Prelude prelude;
  const ExprId shared = b.share(value, prelude);
  const std::vector<ExprId> shown{b.constant(static_cast<Value>(type.unit ? Overrun::no_unit : overrun)), shared,
                                  b.constant(type.range.lo), b.constant(type.range.hi)};
  const ExprId outside = b.logical_not(b.between(shared, type.range));
  prelude.push_back(b.when(outside, fault(Kind::out_of_range, span, shown, variable)));
  const ExprId narrowed = b.narrow(shared, type.range, prelude);
  return b.sequence(prelude, narrowed);
}

ExprId Values::division(const typed::Expr& expr) {
  Prelude prelude;
  const ExprId dividend = b.share(lower(expr.args[0]), prelude);
  const ExprId divisor = b.share(lower(expr.args[1]), prelude);
  if (b.range(divisor).contains(0)) {
    const ExprId zero = b.binary(Op::equal, divisor, 0);
    prelude.push_back(
        b.when(zero, fault(Kind::out_of_range, expr.span,
                           {b.constant(static_cast<Value>(Overrun::divisor)), divisor, divisor, divisor})));
  }
  if (expr.op == Form::divide) {
    const ExprId uneven = b.binary(Op::not_equal, b.binary(Op::mod, dividend, divisor), 0);
    if (b.known(uneven) != 0) prelude.push_back(b.when(uneven, fault(Kind::rounding, expr.span, {dividend, divisor})));
  }
  const Op op = expr.op == Form::mod ? Op::mod : expr.op == Form::div_up ? Op::div_up : Op::div_down;
  return b.sequence(prelude, b.binary(op, dividend, divisor));
}

ExprId Values::membership(const typed::Expr& expr) {
  Prelude prelude;
  const ExprId value = b.share(lower(expr.args[0]), prelude);
  return b.sequence(prelude, is_member(value, expr.binders.list[0].domain));
}

ExprId Values::is_member(ExprId value, const typed::Domain& written) {
  Prelude prelude;
  const Members domain = members(written, [&](ExprId item) { return b.share(item, prelude); });
  if (domain.admits) return b.sequence(prelude, domain.admits(value));
  if (domain.lo)
    return b.sequence(
        prelude, b.all_of({b.binary(Op::less_equal, domain.lo, value), b.binary(Op::less_equal, value, domain.hi)}));
  std::vector<ExprId> matches;
  matches.reserve(domain.items.size());
  for (const ExprId item : domain.items) matches.push_back(b.binary(Op::equal, value, item));
  return b.sequence(prelude, b.any_of(matches));
}

ExprId Values::offset(const std::vector<Type>& types, const std::vector<ExprId>& indexes) {
  return types.empty() ? ExprId() : probes.detail(types, indexes, {}, true);
}

ExprId Values::offset(const typed::Expr& expr) {
  const typed::Variable& variable = book.variables[expr.id<VariableId>()];
  std::vector<ExprId> indexes;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const bool owner = i == 0 && variable.owner;
    indexes.push_back(checked(lower(expr.args[i]), variable.indexes[i], Overrun::index, book.exprs[expr.args[i]].span,
                              owner ? "" : qualified_name(book, variable)));
  }
  return offset(variable.indexes, indexes);
}

ExprId Values::variable(const typed::Expr& expr) {
  StoreId store(expr.id<VariableId>().index);
  if (context.reading_old && context.old != nullptr && assigned_[store.index]) {
    StoreId& copy = context.old->copies[store];
    if (!copy) {
      Store layout = b.graph.stores[store];
      layout.role = Store::Role::local;
      layout.name = "old(" + layout.name + ")";
      copy = b.add_store(std::move(layout));
    }
    store = copy;
  }
  return b.load(store, offset(expr));
}

// A value that can be worked out as the step begins is kept as one number, which makes for fewer states than a copy of
// all that it reads.
ExprId Values::old(const typed::Expr& expr) {
  if (context.reading_old) return lower(expr.args[0]);
  const std::size_t first_own_store = b.graph.stores.size();
  OldState* const state = std::exchange(context.old, nullptr);
  context.reading_old = true;
  ExprId result = lower(expr.args[0]);
  context.old = state;
  if (!state->copies_only && b.quiet(result) && !reads_binder(b.graph, result, first_own_store)) {
    const StoreId kept = b.scalar(Store::Role::local, b.range(result), expr.type, "old");
    state->values.emplace_back(kept, result);
    result = b.load(kept);
  } else {
    result = lower(expr.args[0]);
  }
  context.reading_old = false;
  return result;
}

}  // namespace ruleproof::flow
