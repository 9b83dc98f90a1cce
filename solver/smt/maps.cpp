// The evaluator's formulas for distances on a map and for paths.
//
// A path is found by Bellman and Ford's method, written out: after k sweeps over the links, every place that a way of k
// links leads to is reached, at no more than that way's cost. A cheapest way enters no place twice and pays for each
// link, which bounds the sweeps. Where that would still be too large, the answer is a free variable, held only to what
// the last link of any way must meet, and the effects are those of any one cost. That allows every real behaviour.
#include "model/base/map.h"
#include "solver/smt/evaluator.h"
#include "solver/smt/options.h"

namespace ruleproof::smt {
namespace {

Term magnitude_of(Terms& terms, Term a, Term b) { return terms.greatest(terms.subtract(a, b), terms.subtract(b, a)); }

// As Map::measure_grid has it.
Term grid_distance(Terms& terms, const Map& map, Term a, Term b) {
  const Term rows = terms.constant(map.rows());
  const Term two = terms.constant(2);
  const auto across = [&](Term place) { return terms.divide_down(place, rows); };
  const auto down = [&](Term place) {
    const Term row = terms.remainder(place, rows);
    if (!map.has_hexes()) return row;
    const Term lowered = terms.remainder(terms.add(across(place), map.is_low(1) ? always : never), two);
    return terms.add(terms.multiply(row, two), lowered);
  };
  const Term x = magnitude_of(terms, across(a), across(b));
  const Term y = magnitude_of(terms, down(a), down(b));
  if (map.has_hexes()) return terms.greatest(x, terms.divide_down(terms.add(x, y), two));
  return map.shape() == Map::Shape::squares ? terms.add(x, y) : terms.greatest(x, y);
}

}  // namespace

Term TermEvaluator::distance(const Map& map, Term a, Term b) {
  const bool one_known = terms_.is_constant(a) || terms_.is_constant(b);
  if (map.is_grid() && map.size() > (one_known ? options::most_listed_numbers : options::most_flags))
    return grid_distance(terms_, map, a, b);
  return element(a, map.size(), [&](std::size_t from) {
    return element(b, map.size(), [&](std::size_t to) {
      return terms_.constant(map.distance(static_cast<Value>(from), static_cast<Value>(to)));
    });
  });
}

Term TermEvaluator::adjacent(const Map& map, Term a, Term b) {
  if (map.is_grid()) {
    // Its links run both ways.
    if (terms_.is_constant(b)) std::swap(a, b);
    if (!terms_.is_constant(a) && map.size() > options::most_listed_numbers)
      return terms_.is(grid_distance(terms_, map, a, b), 1);
  }
  Term linked = never;
  const Value last = std::min(terms_.range(a).hi, static_cast<Value>(map.size()) - 1);
  for (Value from = std::max<Value>(terms_.range(a).lo, 0); from <= last; ++from) {
    work_.spend(1);
    Term beside = never;
    for (const Map::Link& link : map.links_from(from)) beside = terms_.either(beside, terms_.is(b, link.to));
    if (beside != never) linked = terms_.either(linked, terms_.both(terms_.is(a, from), beside));
  }
  return linked;
}

Term TermEvaluator::on_map(const flow::Expr& expr) {
  const Map& map = *graph_.maps[expr.id<EnumId>()];
  const Term a = value(expr.args[0]);
  const Term b = value(expr.args[1]);
  return expr.op == flow::Op::adjacent ? adjacent(map, a, b) : distance(map, a, b);
}

void TermEvaluator::enter(const flow::Search& search, Term left, Term entered) {
  if (search.left) bind(search.left, left);
  bind(search.entered, entered);
}

Term TermEvaluator::search(const flow::Expr& expr) {
  const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
  const Map& map = *graph_.maps[what.map];
  const Term from = value(expr.args[0]);
  const Term to = value(expr.args[1]);
  const Term limit = value(expr.args[2]);
  Value sweeps = static_cast<Value>(map.size()) - 1;
  if (what.cheapest > 0) sweeps = std::clamp<Value>(terms_.range(limit).hi / what.cheapest, 0, sweeps);
  if (map.links().size() > options::most_links ||
      map.links().size() * static_cast<std::size_t>(sweeps) > options::most_link_sweeps)
    return any_search(expr, from, to, limit);

  // The search, its start and limit, and the cost of each link.
  std::vector<Term> key{terms_.constant(expr.value), from, limit};
  std::vector<Term> of_place(map.size());
  for (const Map::Link& link : map.links()) {
    Term& cost = of_place[static_cast<std::size_t>(link.to)];
    enter(what, terms_.constant(link.from), terms_.constant(link.to));
    if (!cost || what.left) cost = value(expr.args[3]);
    key.push_back(cost);
  }
  auto found = floods_.find(key);
  if (found == floods_.end()) found = floods_.emplace(key, flood(what, key, sweeps)).first;
  const std::vector<Reach>& places = found->second;
  if (graph_.exprs[expr.args[4]].fails || notes_wanted(expr.args[4])) retell(expr, places, from, limit);
  return element(to, map.size(), [&](std::size_t place) { return places[place].reached; });
}

std::vector<TermEvaluator::Reach> TermEvaluator::flood(const flow::Search& search, std::span<const Term> key,
                                                       Value sweeps) {
  const Map& map = *graph_.maps[search.map];
  const Term limit = key[2];
  const std::span<const Term> costs = key.subspan(3);
  std::vector<Reach> places;
  places.reserve(map.size());
  for (std::size_t place = 0; place < map.size(); ++place)
    places.push_back({terms_.is(key[1], static_cast<Value>(place)), never});
  for (bool changed = true; changed && sweeps > 0; --sweeps) {
    changed = false;
    work_.spend(costs.size());
    for (std::size_t index = 0; index < costs.size(); ++index) {
      const Reach left = places[static_cast<std::size_t>(map.links()[index].from)];
      Reach& entered = places[static_cast<std::size_t>(map.links()[index].to)];
      const Term open = terms_.both(left.reached, terms_.at_most(never, costs[index]));
      if (open == never) continue;
      const Term paid = search.least > 0 ? always : terms_.greatest(costs[index], never);
      const Term total = search.has_limit ? terms_.add(left.spent, paid) : never;
      const Term arrives = terms_.both(open, terms_.at_most(total, limit));
      const Term gains = terms_.both(arrives, terms_.implies(entered.reached, terms_.less(total, entered.spent)));
      if (gains == never) continue;
      entered = {terms_.either(entered.reached, arrives), terms_.pick(gains, total, entered.spent)};
      changed = true;
    }
  }
  return places;
}

void TermEvaluator::retell(const flow::Expr& expr, const std::vector<Reach>& places, Term from, Term limit) {
  const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
  // In the order of their effects. Where the place left does not matter, all links into a place are one.
  std::map<Map::Link, Term> asked;
  for (const Map::Link& link : graph_.maps[what.map]->links()) {
    const Reach& left = places[static_cast<std::size_t>(link.from)];
    const Term goes_on =
        terms_.both(left.reached, terms_.at_most(terms_.add(left.spent, terms_.constant(what.least)), limit));
    Term& when = asked.try_emplace({what.left ? link.from : 0, link.to}, never).first->second;
    when = terms_.either(when, terms_.both(goes_on, terms_.negation(terms_.is(from, link.to))));
  }
  for (const auto& [link, when] : asked) {
    enter(what, terms_.constant(link.from), terms_.constant(link.to));
    under(when, [&] { effect(expr.args[4]); });
  }
}

Term TermEvaluator::any_search(const flow::Expr& expr, Term from, Term to, Term limit) {
  const flow::Search& what = graph_.searches[static_cast<std::size_t>(expr.value)];
  const Map& map = *graph_.maps[what.map];
  const Interval places = graph_.stores[what.entered].range;
  exact_ = false;
  // Sets the places to some link that ends here, and gives whether it is one.
  const auto some_link_to = [&](Term entered) {
    const Term left = what.left ? terms_.variable(places) : Term();
    enter(what, left, entered);
    return left ? adjacent(map, left, entered) : always;
  };
  // The first cost may note something, and a later one fail.
  for (int turn = 0; turn < 2 && (graph_.exprs[expr.args[4]].fails || notes_wanted(expr.args[4])); ++turn) {
    const Term linked = some_link_to(terms_.variable(places));
    under(terms_.both(terms_.flag(), linked), [&] { effect(expr.args[4]); });
  }
  const Term linked = some_link_to(to);
  Term may = terms_.both(linked, terms_.between(never, value(expr.args[3]), limit));
  if (what.cheapest > 0 && map.is_grid())
    may = terms_.both(may,
                      terms_.at_most(terms_.multiply(distance(map, from, to), terms_.constant(what.cheapest)), limit));
  return terms_.both(terms_.flag(), may);
}

}  // namespace ruleproof::smt
