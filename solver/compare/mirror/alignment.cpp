// A weighted longest common subsequence, by dynamic programming. It only decides which differences are shown: blocks
// pass only if every statement has a counterpart and each pair matches.
#include "solver/compare/mirror/alignment.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "solver/compare/options.h"

#include "model/base/one_of.h"

namespace ruleproof::mirror {
namespace {

// Mixes the two with the multipliers of SplitMix64, whose high bits are well spread.
template <class Bits>
void add_trait(Bits& bits, std::uint64_t sort, std::uint64_t value) {
  bits.set((((sort + 1) * 0x9e3779b97f4a7c15U + value) * 0xbf58476d1ce4e5b9U >> 40U) % bits.size());
}

}  // namespace

bool Aligner::excepted(typed::StmtId id) const {
  const auto* call = id ? std::get_if<typed::Do>(&image_.book.stmts[id].what) : nullptr;
  return call != nullptr && std::count(mirror_.except.begin(), mirror_.except.end(), call->routine) > 0;
}

bool Aligner::same_form(typed::StmtId a, typed::StmtId b) const {
  return image_.book.stmts[a].what.index() == image_.book.stmts[b].what.index();
}

void Aligner::add_traits(typed::ExprId id, Traits& traits) const {
  if (!id) return;
  const typed::Expr& expr = image_.book.exprs[id];
  const bool telling = expr.op == typed::Op::constant || expr.op == typed::Op::variable;
  add_trait(traits, static_cast<std::uint64_t>(expr.op) + 32U * static_cast<std::uint64_t>(expr.type.kind),
            telling ? static_cast<std::uint64_t>(expr.value) : 0);
  for (const typed::ExprId arg : expr.args) add_traits(arg, traits);
  add_traits(expr.binders.where, traits);
}

Aligner::Traits Aligner::traits(typed::StmtId id, bool exchanged) {
  if (const auto known = traits_.find({id, exchanged}); known != traits_.end()) return known->second;
  Traits found;
  const auto add = [&](const std::vector<typed::ExprId>& exprs, const typed::Block& block = {}) {
    for (const typed::ExprId expr : exprs) add_traits(exchanged ? image_.of(expr) : expr, found);
    for (const typed::StmtId inner : block) found |= traits(inner, exchanged);
  };
  const auto& what = image_.book.stmts[id].what;
  add_trait(found, UINT32_MAX, what.index());
  std::visit(Overloaded{
                 [&](const typed::Assign& s) {
                   add({s.target, s.value});
                 },
                 [&](const typed::Let& s) { add({s.value}); },
                 [&](const typed::If& s) {
                   add({s.condition}, s.then);
                   add({}, s.otherwise);
                 },
                 [&](const typed::For& s) { add({s.binders.where}, s.body); },
                 [&](const typed::Repeat& s) { add({s.times}, s.body); },
                 [&](const typed::While& s) { add({s.condition}, s.body); },
                 [&](const typed::Do& s) { add(s.args, image_.book.routines[s.routine].body); },
                 [&](const typed::Pick& s) { add({s.binders.where}); },
                 [&](const typed::Choose& s) {
                   for (const typed::Option& option : s.options) add({option.when}, option.body);
                 },
                 [&](const typed::AnyOrder& s) { add({s.binders.where}, s.body); },
                 [&](const typed::Roll& s) {
                   add({s.binders.where, s.count, s.reroll_threshold, s.rerolls, s.kept, s.threshold});
                 },
                 [&](const typed::Move& s) {
                   add({s.card, s.from, s.to});
                 },
                 [&](const typed::Announce& s) { add(s.args); },
                 [](const OneOf<typed::Jump, typed::Check> auto&) {},
             },
             what);
  return traits_[{id, exchanged}] = found;
}

// Negative if they cannot be paired. A step that is meant to differ is paired only with what nothing else wants.
double Aligner::similarity(typed::StmtId a, typed::StmtId b) {
  if (!same_form(a, b)) return -1;
  if (excepted(a) || excepted(b)) return 1e-6;
  const Traits first = traits(a, true);
  const Traits second = traits(b, false);
  return static_cast<double>((first & second).count()) / static_cast<double>((first | second).count());
}

// The most alike go first, and of equals a trigger with itself.
std::vector<std::pair<RoutineId, RoutineId>> Aligner::pair_triggers(const std::vector<RoutineId>& a,
                                                                    const std::vector<RoutineId>& b) {
  const auto traits_of = [&](RoutineId id, bool exchanged) {
    const typed::Routine& trigger = image_.book.routines[id];
    Traits found;
    add_trait(found, UINT32_MAX, UINT32_MAX);
    add_traits(exchanged ? image_.of(trigger.when) : trigger.when, found);
    for (const typed::StmtId inner : trigger.body) found |= traits(inner, exchanged);
    return found;
  };
  std::vector<std::tuple<double, bool, RoutineId, RoutineId>> ranked;
  for (const RoutineId one : a) {
    const Traits first = traits_of(one, true);
    for (const RoutineId other : b) {
      stop_point();
      const Traits second = traits_of(other, false);
      const double alike =
          static_cast<double>((first & second).count()) / static_cast<double>((first | second).count());
      ranked.emplace_back(-alike, one != other, one, other);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::pair<RoutineId, RoutineId>> pairs;
  std::array<std::set<RoutineId>, 2> taken;
  for (const auto& [unlike, apart, one, other] : ranked) {
    if (taken[0].contains(one) || taken[1].contains(other)) continue;
    taken[0].insert(one);
    taken[1].insert(other);
    pairs.emplace_back(one, other);
  }
  return pairs;
}

std::vector<Match> Aligner::align(const typed::Block& a, const typed::Block& b) {
  std::vector<Match> matches;
  const bool in_step =
      std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](auto x, auto y) { return same_form(x, y); });
  const bool by_position = in_step || a.size() * b.size() > compare::options::most_aligned_pairs;
  // The best total for what is left from each pair of positions.
  std::vector<std::vector<double>> best(by_position ? 0 : a.size() + 1, std::vector<double>(b.size() + 1));
  for (std::size_t i = by_position ? 0 : a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      best[i][j] = std::max({best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + similarity(a[i], b[j])});
    }
  }
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.size() && j < b.size()) {
    if (by_position ? same_form(a[i], b[j]) : best[i][j] == best[i + 1][j + 1] + similarity(a[i], b[j])) {
      matches.emplace_back(a[i++], b[j++]);
    } else if (by_position ? a.size() - i > b.size() - j : best[i][j] == best[i + 1][j]) {
      matches.emplace_back(a[i++], typed::StmtId());
    } else {
      matches.emplace_back(typed::StmtId(), b[j++]);
    }
  }
  while (i < a.size()) matches.emplace_back(a[i++], typed::StmtId());
  while (j < b.size()) matches.emplace_back(typed::StmtId(), b[j++]);
  return matches;
}

}  // namespace ruleproof::mirror
