// Calls of defs, rulings and tables.
//
// A callee is lowered afresh for the intervals of its arguments, which is how an `int` parameter gets its bounds and a
// constant argument folds. Past a number of variants the intervals are widened to powers of two, so that defs which
// call each other with ever new arguments still give few functions.
#include <bit>
#include <utility>

#include "model/flow/values.h"

namespace ruleproof::flow {
namespace {

Interval widened(Interval range) {
  auto outward = [](Value magnitude) {
    return magnitude <= 0
               ? 0
               : static_cast<Value>((std::uint64_t{1} << std::bit_width(static_cast<std::uint64_t>(magnitude))) - 1);
  };
  return {-outward(-range.lo), outward(range.hi)};
}

}  // namespace

// A table's indexes are not checked here: one that is off the edge is a gap.
std::vector<ExprId> Values::arguments(const typed::Expr& expr, const std::vector<LocalId>& params) {
  std::vector<ExprId> args;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const ExprId value = lower(expr.args[i]);
    args.push_back(params.empty()
                       ? value
                       : checked(value, book.locals[params[i]].type, Overrun::argument, book.exprs[expr.args[i]].span));
  }
  return args;
}

ExprId Values::ask(RulingId id, const std::vector<ExprId>& args) {
  return call(id, book.rulings[id].name, probes.types_of(book.rulings[id].params), args);
}

ExprId Values::ask(TableId id, const std::vector<ExprId>& args) {
  std::vector<Type> types = book.tables[id].indexes;
  for (Type& type : types) type.open = type.kind == TypeKind::integer;
  return call(id, book.tables[id].name, types, args);
}

ExprId Values::call(Callee callee, const std::string& name, const std::vector<Type>& types,
                    const std::vector<ExprId>& args) {
  // Room for each constant of an enum or a die, yet few enough copies of a body to keep the graph small.
  constexpr std::size_t most_variants = 64;
  const bool loud = context.subject != nullptr;
  const std::size_t old_serial = context.reading_old && context.old != nullptr ? context.old->serial : 0;
  Variants& shared = functions_[{callee, nullptr, loud, old_serial}];
  Variants& own = functions_[{callee, context.subject, loud, old_serial}];

  std::vector<Interval> ranges;
  for (std::size_t i = 0; i < args.size(); ++i)
    ranges.push_back(types[i].kind == TypeKind::integer || b.range(args[i]).single() ? b.range(args[i])
                                                                                     : types[i].range);
  if (!shared.by_arguments.contains(ranges) && !own.by_arguments.contains(ranges) &&
      std::max(shared.by_arguments.size(), own.by_arguments.size()) >= most_variants) {
    if (shared.widest.empty()) shared.widest = ranges;
    for (std::size_t i = 0; i < args.size(); ++i)
      shared.widest[i] = types[i].open ? widened(hull(shared.widest[i], ranges[i])) : types[i].range;
    ranges = shared.widest;
  }
  if (const auto found = shared.by_arguments.find(ranges); found != shared.by_arguments.end())
    return b.call(found->second, args);
  if (const auto found = own.by_arguments.find(ranges); found != own.by_arguments.end()) {
    ++subject_uses_;
    return b.call(found->second, args);
  }

  Function function{old_serial == 0 ? name : "old(" + name + ")"};
  std::vector<ExprId> params;
  for (std::size_t i = 0; i < args.size(); ++i) {
    function.params.push_back(b.scalar(Store::Role::temporary, ranges[i], types[i]));
    params.push_back(b.load(function.params.back()));
  }
  const std::size_t uses_before = subject_uses_;
  const std::size_t outer_copies = std::exchange(copies_, 1);
  function.body = body_of(callee, params);
  copies_ = outer_copies;
  const FunctionId id = b.graph.functions.add(std::move(function));
  (subject_uses_ == uses_before ? shared : own).by_arguments[ranges] = id;
  return b.call(id, args);
}

ExprId Values::body_of(Callee callee, const std::vector<ExprId>& params) {
  if (const auto* table = std::get_if<TableId>(&callee)) return table_body(*table, params);
  const auto* ruling = std::get_if<RulingId>(&callee);
  const typed::Def* def = ruling != nullptr ? nullptr : &book.defs[std::get<DefId>(callee)];
  const std::vector<LocalId>& locals = def != nullptr ? def->params : book.rulings[*ruling].params;
  // A fragment of the callee itself may have its parameters bound already.
  const std::vector<ExprId> outer = bound(locals);
  for (std::size_t i = 0; i < locals.size(); ++i) bind(locals[i], params[i]);
  const ExprId body = def != nullptr ? checked(lower(def->body), def->type, Overrun::result, book.exprs[def->body].span)
                                     : ruling_body(*ruling, params);
  for (std::size_t i = 0; i < locals.size(); ++i) locals_[locals[i]] = outer[i];
  return body;
}

}  // namespace ruleproof::flow
