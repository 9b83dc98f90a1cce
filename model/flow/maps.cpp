// The functions of places, and `path`.
#include "model/typing/maps.h"

#include <set>

#include "model/flow/estimate.h"
#include "model/flow/queries.h"
#include "model/flow/values.h"

namespace ruleproof::flow {
namespace {

// The note of a fault comes only with that fault.
bool notes_only_its_faults(const Graph& graph, ExprId cost) {
  std::set<ProbeId> noted;
  std::set<ProbeId> failing;
  walk(graph, {&cost, 1}, [&](const Expr& expr) {
    if (expr.op == Op::note || expr.op == Op::fail) (expr.op == Op::note ? noted : failing).insert(expr.id<ProbeId>());
  });
  return std::ranges::includes(failing, noted);
}

// Tries each place in turn, with all else open. That shows a table of costs never to be asked about the lakes which
// `where` keeps out. A search with no effects may then stop at its goal, and pass over the links that gain nothing.
bool never_faults(const Graph& graph, const Search& search, ExprId silent) {
  // Some tens of milliseconds.
  constexpr std::uint64_t most_steps = 3'000'000;
  Estimator estimator(graph);
  const Store& entered = graph.stores[search.entered];
  for (Value place = 0; place <= entered.range.hi; ++place) {
    stop_point();
    estimator.cell(entered.first) = {place, place};
    if (estimator.steps() > most_steps || estimator.estimate(silent).contains(Search::faulty)) return false;
  }
  return true;
}

}  // namespace

ExprId Values::on_map(const typed::Expr& expr) {
  const Type& type = book.exprs[expr.args[0]].type;
  const Map& map = *typed::map_of(book, type);
  if (expr.op == typed::Op::column || expr.op == typed::Op::row) {
    const Op op = expr.op == typed::Op::column ? Op::div_down : Op::mod;
    return b.binary(Op::add, b.binary(op, lower(expr.args[0]), map.rows()), 1);
  }
  Prelude prelude;
  const std::vector<ExprId> places{b.share(lower(expr.args[0]), prelude), b.share(lower(expr.args[1]), prelude)};
  const ExprId answer =
      b.on_map(expr.op == typed::Op::adjacent ? Op::adjacent : Op::distance, type.enumeration, places[0], places[1]);
  if (b.range(answer).lo >= 0) return b.sequence(prelude, answer);
  const ExprId links = b.share(answer, prelude);
  const ProbeId probe = probes.no_way(type);
  const ExprId noted =
      b.note(context.subject != nullptr ? probe : ProbeId(), expr.span, probes.detail({type, type}, places), places);
  prelude.push_back(b.when(b.binary(Op::equal, links, Map::no_way), b.sequence({noted}, b.fail(probe))));
  const ExprId narrowed = b.narrow(links, {0, map.distance_range().hi}, prelude);
  return b.sequence(prelude, narrowed);
}

ExprId Values::path(const typed::Expr& expr) {
  const typed::PathParts parts(expr);
  Prelude prelude;
  const ExprId from = b.share(lower(parts.from), prelude);
  const ExprId to = b.share(lower(parts.to), prelude);
  const ExprId limit = parts.limit ? b.share(lower(parts.limit), prelude) : b.constant(0);
  Search search{
      .map = parts.place.enumeration, .least = parts.least(), .has_limit = bool{parts.limit}, .span = expr.span};
  search.entered = b.scalar(Store::Role::temporary, parts.place.range, parts.place);
  if (parts.left) search.left = b.scalar(Store::Role::temporary, parts.place.range, parts.place);

  const auto cost = [&] {
    bind(parts.entered, b.load(search.entered));
    if (parts.left) bind(parts.left, b.load(search.left));
    const ExprId open = parts.where ? lower(parts.where) : b.constant(1);
    const Type costs{.kind = TypeKind::integer, .range = {0, INT64_MAX}};
    const ExprId paid = parts.cost ? checked(lower(parts.cost), costs, Overrun::cost, book.exprs[parts.cost].span)
                                   : b.constant(search.least);
    search.cheapest = b.range(paid).lo;
    return b.conditional(open, paid, b.constant(Search::closed));
  };
  const double outer_repetitions = repetitions_;
  repetitions_ *= static_cast<double>(parts.place.range.size());
  const ExprId loud = cost();
  const ExprId silent = b.quiet(loud) ? loud : silently(cost, Search::faulty);
  repetitions_ = outer_repetitions;
  const bool has_effects =
      !b.quiet(loud) && !(notes_only_its_faults(b.graph, loud) && never_faults(b.graph, search, silent));
  const ExprId found = b.search(search, {from, to, limit, silent, has_effects ? loud : b.constant(0)});
  return b.sequence(prelude, b.any_of({b.binary(Op::equal, from, to), found}));
}

}  // namespace ruleproof::flow
