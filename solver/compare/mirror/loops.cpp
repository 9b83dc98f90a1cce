// Compares the order of two `for` loops. The image of a loop over a whole enum takes the exchanged values in each
// other's places. Where the orders then differ, the mirror holds only if the second side does the same in both orders:
// that is read off its turns if it can be, and otherwise the step around the loop is run in both.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/events.h"
#include "solver/compare/mirror/turns.h"
#include "solver/compare/mirror/walk.h"

namespace ruleproof::mirror {
namespace {

// A subset is gone through in the order of its whole type.
bool follows_its_type(const typed::Domain& domain) {
  return domain.kind == typed::Domain::Kind::whole || domain.kind == typed::Domain::Kind::subset;
}

// In order, if they are all constants.
std::optional<std::vector<Value>> constant_members(const typed::Book& book, const typed::Domain& domain) {
  std::vector<Value> members;
  if (follows_its_type(domain) && !domain.type.unit) {
    members.resize(domain.type.range.size());
    std::iota(members.begin(), members.end(), domain.type.range.lo);
    return members;
  }
  if (domain.kind != typed::Domain::Kind::list) return std::nullopt;
  for (const typed::ExprId item : domain.items) {
    if (book.exprs[item].op != typed::Op::constant) return std::nullopt;
    if (std::count(members.begin(), members.end(), book.exprs[item].value) == 0)
      members.push_back(book.exprs[item].value);
  }
  return members;
}

}  // namespace

void Walk::compare(const typed::For& a, const typed::For& b) {
  const typed::StmtId loop = stmt_;
  const typed::Binders members = image_.of(a.binders);
  binders(members, b.binders);
  blocks(a.body, b.body);
  for (std::size_t binder = 0; binder < members.list.size() && !settled(); ++binder)
    orders(in_image_order(members.list[binder].domain), loop, binder);
}

typed::Domain Walk::in_image_order(typed::Domain domain) {
  if (!follows_its_type(domain) || domain.type.kind != TypeKind::enumeration) return domain;
  domain = {typed::Domain::Kind::list, domain.type};
  for (Value value = 0; value <= domain.type.range.hi; ++value)
    domain.items.push_back(judge_.make(typed::Op::constant, domain.type, {}, image_.exchanged(domain.type, value)));
  return domain;
}

void Walk::orders(const typed::Domain& first, typed::StmtId loop, std::size_t binder) {
  const auto& written = std::get<typed::For>(book_.stmts[loop].what);
  const auto& [id, second] = written.binders.list[binder];
  const std::optional<std::vector<Value>> exchanged = constant_members(book_, first);
  const std::optional<std::vector<Value>> members = constant_members(book_, second);
  if (first.kind == typed::Domain::Kind::pile || second.kind == typed::Domain::Kind::pile)
    return kinds_in_order(first, loop, binder);
  const typed::Local local = book_.locals[id];
  std::optional<DifferingState> contrast;
  if (exchanged && members) {
    if (exchanged == members) return;
  } else {
    if (first.kind != typed::Domain::Kind::list && second.kind != typed::Domain::Kind::list) return;
    if (judge_.structure().alike(first, second)) return;
    const typed::ExprId x = judge_.variable(local.name, local.type, ranges_[id]);
    const typed::ExprId y = judge_.variable("the other", local.type, ranges_[id]);
    contrast = judge_.contrast(comes_before(x, y, first), comes_before(x, y, second));
    if (!contrast) return;
  }
  const Turns turns = relate_turns(book_, written, binder, [&](typed::ExprId expr) { return judge_.range_of(expr); });
  if (turns == Turns::seen_by_choosers) left_out.insert(what_choosers_see(local));
  if (turns != Turns::perhaps_dependent) return;
  if (exchanged && members) {
    untried_.push_back({{loop, binder, *exchanged}, *members, here_});
    return;
  }
  differ("they go through the same things in different orders");
  differences.back().contrast = std::move(contrast);
  differences.back().aspect = "whether " + local.name + " comes before the other";
}

// Both sides have the same members, and a pile gives its kinds as they are declared.
void Walk::kinds_in_order(const typed::Domain& first, typed::StmtId loop, std::size_t binder) {
  const auto& written = std::get<typed::For>(book_.stmts[loop].what);
  const auto& [id, second] = written.binders.list[binder];
  const auto of_cards = [&](const typed::Mirror::ValueSwap& swap) {
    return swap.enumeration == first.type.enumeration;
  };
  if (first.kind == second.kind && std::ranges::none_of(mirror_.values, of_cards)) return;
  const typed::Local local = book_.locals[id];
  const Turns turns = relate_turns(book_, written, binder, [&](typed::ExprId expr) { return judge_.range_of(expr); });
  if (turns != Turns::independent) {
    left_out.insert(
        fmt::format("the order of the loop over `{}` on line {}", local.name, model_.sources.locate(local.span).line));
  }
}

std::string Walk::what_choosers_see(const typed::Local& member) const {
  return fmt::format("what a player gains by choosing later in the loop over `{}` on line {}", member.name,
                     model_.sources.locate(member.span).line);
}

void Walk::try_orders(RoutineId routine, std::size_t first) {
  const typed::Routine& declared = model_.book.routines[routine];
  // Run by itself, a trigger would not leave what it announces waiting.
  if (declared.event && !typed::announcements_in(model_.book, routine).empty()) return;
  if (untried_.size() == first || !stands_alone(model_.book, declared)) return;
  const std::vector<UntriedOrder> loops(untried_.begin() + static_cast<std::ptrdiff_t>(first), untried_.end());
  untried_.resize(first);
  const std::set<LocalId> outer = outer_locals(model_.book, declared);
  // A local with no partner is a difference of its own, further up.
  if (reported_.contains(loops[0].place.second_owner) ||
      !std::all_of(outer.begin(), outer.end(), [&](LocalId local) { return ranges_.contains(local); }))
    return;
  std::vector<Reordering> reorderings;
  reorderings.reserve(loops.size());
  for (const UntriedOrder& loop : loops) reorderings.push_back(loop.reordering);
  const OrderTrial trial = try_reordering(model_, routine, ranges_, mirror_.when, reorderings, control_);
  const auto& [reordering, members, place] = loops[0];
  const typed::Binder& binder = std::get<typed::For>(book_.stmts[reordering.loop].what).binders.list[reordering.binder];
  if (trial.contrast) {
    const auto [one, other] =
        std::mismatch(members.begin(), members.end(), reordering.members.begin(), reordering.members.end());
    const auto name = [&](Value member) { return show_value(book_, binder.domain.type, member); };
    reported_.insert(place.second_owner);
    Asymmetry& difference = differences.emplace_back(place);
    difference.what =
        one == members.end() || other == reordering.members.end()
            ? "the order of a loop changes the result"
            : fmt::format("a loop takes {} before {}, and that order changes the result", name(*one), name(*other));
    difference.contrast = trial.contrast;
    difference.mend = "A die or a named player could settle the order, or the tie.";
  } else if (!trial.complete) {
    left_out.insert(fmt::format("the order of the loop over `{}` in `{}`, beyond {} in which it does not matter",
                                book_.locals[binder.local].name, declared.name, counted(trial.states, "state")));
  } else if (trial.several_choosers) {
    left_out.insert(what_choosers_see(book_.locals[binder.local]));
  }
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
