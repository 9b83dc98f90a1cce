// Compares two statements of one kind.
#include "model/base/limits.h"
#include "model/typing/walk.h"
#include "solver/compare/mirror/walk.h"

namespace ruleproof::mirror {

typed::ExprId Walk::assigned(typed::Assign::Kind kind, typed::ExprId target, typed::ExprId value) {
  if (kind == typed::Assign::Kind::set) return value;
  return judge_.make(kind == typed::Assign::Kind::add ? typed::Op::add : typed::Op::subtract, integer, {target, value});
}

void Walk::compare(const typed::Assign& a, const typed::Assign& b) {
  const typed::Expr x = book_.exprs[image_.of(a.target)];
  const typed::Expr y = book_.exprs[b.target];
  const bool same =
      y.op == typed::Op::local ? judge_.structure().paired(x.id<LocalId>(), y.id<LocalId>()) : x.value == y.value;
  if (x.op != y.op || !same) return differ("they change different things", x.span, y.span);
  for (std::size_t i = 0; i < x.args.size(); ++i) equal(x.args[i], y.args[i], "they change different things");
  if (a.kind == b.kind) return equal(image_.of(a.value), b.value, "they assign different values");
  equal_in("the new value", assigned(a.kind, image_.of(a.target), image_.of(a.value)),
           assigned(b.kind, b.target, b.value), "they assign different values");
}

void Walk::compare(const typed::Let& a, const typed::Let& b) {
  const LocalId local = image_.of(a.local);
  equal(image_.of(a.value), b.value, "they work out different values");
  const auto estimate = [&](LocalId id, typed::ExprId value) {
    return book_.locals[id].type.open ? judge_.range_of(value) : std::nullopt;
  };
  pair(local, b.local, estimate(local, image_.of(a.value)), estimate(b.local, b.value));
  if (book_.locals[local].changeable && book_.locals[b.local].changeable) same_limits(local, b.local);
}

void Walk::compare(const typed::If& a, const typed::If& b) {
  equal(image_.of(a.condition), b.condition, "their conditions differ");
  blocks(a.then, b.then);
  blocks(a.otherwise, b.otherwise);
}

void Walk::compare(const typed::Repeat& a, const typed::Repeat& b) {
  equal(image_.of(a.times), b.times, "they repeat different numbers of times");
  blocks(a.body, b.body);
}

void Walk::compare(const typed::While& a, const typed::While& b) {
  equal(image_.of(a.condition), b.condition, "their loops go on under different conditions");
  blocks(a.body, b.body);
}

void Walk::compare(const typed::Do& a, const typed::Do& b) {
  const std::vector<typed::ExprId> args = image_.of(a.args);
  for (std::size_t i = 0; args.size() == b.args.size() && i < args.size(); ++i) {
    equal(args[i], b.args[i], "they give different arguments");
  }
  routines(a.routine, b.routine, args, b.args);
}

// A jump that leaves the mirrored steps altogether goes where the mirror has nothing to say.
void Walk::compare(const typed::Jump& a, const typed::Jump& b) {
  if (a.kind != b.kind) return differ("they leave in different ways");
  if (a.kind != typed::Jump::Kind::go_to) return;
  const auto counterpart = counterparts_.find(a.target);
  const auto is_target = [&](const auto& match) { return match.second == b.target; };
  const bool same = counterpart != counterparts_.end() && counterpart->second
                        ? counterpart->second == b.target
                        : std::none_of(counterparts_.begin(), counterparts_.end(), is_target);
  if (!same) differ("they jump to different places");
}

void Walk::choosers(const typed::Chooser& a, const typed::Chooser& b) {
  const std::string what = "the choice does not fall to the matching player";
  if (a.kind != b.kind) return differ(what);
  if (a.kind == typed::Chooser::Kind::named) equal(image_.of(a.who), b.who, what);
}

void Walk::compare(const typed::Pick& a, const typed::Pick& b) {
  if (a.random != b.random) differ("one rolls where the other chooses");
  if (a.drawn != b.drawn) differ("one draws a card where the other picks a kind");
  if (!a.subset != !b.subset) return differ("one picks any number where the other picks one");
  if (a.seats != b.seats) differ("they do not make the same picks at the same time");
  choosers(a.chooser, b.chooser);
  binders(image_.of(a.binders), b.binders);
  if (a.subset) pair(image_.of(a.subset), b.subset);
}

// Picks that are made together have no order, so each is set beside the one of the matching player.
typed::Block Walk::seated_like(typed::Block a, const typed::Block& b) {
  const auto pick = [&](typed::StmtId id) { return std::get_if<typed::Pick>(&book_.stmts[id].what); };
  const auto opens = [&](typed::StmtId id) {
    return pick(id) != nullptr && pick(id)->seats > 0 && pick(id)->seat == 0;
  };
  auto mine = std::find_if(a.begin(), a.end(), opens);
  auto theirs = std::find_if(b.begin(), b.end(), opens);
  while (mine != a.end() && theirs != b.end() && pick(*mine)->seats == pick(*theirs)->seats) {
    const auto end = mine + static_cast<std::ptrdiff_t>(pick(*mine)->seats);
    for (; mine != end; ++mine, ++theirs) {
      const auto match = std::find_if(mine, end, [&](typed::StmtId id) {
        return judge_.structure().alike(image_.of(pick(id)->chooser.who), pick(*theirs)->chooser.who);
      });
      if (match != end) std::rotate(mine, match, match + 1);
    }
    mine = std::find_if(mine, a.end(), opens);
    theirs = std::find_if(theirs, b.end(), opens);
  }
  return a;
}

void Walk::compare(const typed::Choose& a, const typed::Choose& b) {
  choosers(a.chooser, b.chooser);
  if (a.options.size() != b.options.size()) return differ("they offer different numbers of options");
  for (std::size_t i = 0; i < a.options.size(); ++i) {
    conditions(image_.of(a.options[i].when), b.options[i].when, "they offer an option under different conditions");
    blocks(a.options[i].body, b.options[i].body);
  }
}

void Walk::compare(const typed::AnyOrder& a, const typed::AnyOrder& b) {
  choosers(a.chooser, b.chooser);
  binders(image_.of(a.binders), b.binders);
  blocks(a.body, b.body);
}

Interval Walk::total_of(const typed::Roll& roll, const typed::Binders& members, typed::ExprId count) {
  const auto capped = [](Value dice) { return std::clamp<Value>(dice, 0, limits::dice); };
  const Interval each = judge_.range_of(count).value_or(compare::options::guessed_range);
  Interval dice{members.list.empty() ? capped(each.lo) : 0, capped(each.hi)};
  for (const typed::Binder& binder : members.list) {
    const std::uint64_t size = range_of(binder.domain).value_or(compare::options::guessed_range).size();
    dice.hi = capped(dice.hi * static_cast<Value>(std::min<std::uint64_t>(size, limits::dice)));
  }
  if (roll.threshold) return {0, dice.hi};
  if (roll.kept) dice.lo = 0;
  const std::vector<Value> faces = typed::faces_of(book_, roll);
  const Interval die{faces.front(), std::max(faces.back(), roll.written_cap ? roll.cap : faces.back())};
  return hull({dice.lo * die.lo, dice.lo * die.hi}, {dice.hi * die.lo, dice.hi * die.hi});
}

void Walk::same_faces(FaceTest a, FaceTest b, Interval faces, const std::string& question, const std::string& what) {
  if (a.comparison == b.comparison) return equal(a.threshold, b.threshold, what);
  const typed::ExprId face = judge_.variable("the face", integer, faces);
  equal_in(question, judge_.make(a.comparison, boolean, {face, a.threshold}),
           judge_.make(b.comparison, boolean, {face, b.threshold}), what);
}

void Walk::compare(const typed::Roll& a, const typed::Roll& b) {
  const typed::Binders members = image_.of(a.binders);
  const auto in_both = [&](typed::ExprId first, typed::ExprId second, const char* otherwise) {
    if (!first != !second) differ(otherwise);
    return first && second;
  };
  binders(members, b.binders);
  const std::vector<Value> faces = typed::faces_of(book_, b);
  if (typed::faces_of(book_, a) != faces) differ("they roll different dice");
  equal_in("the number of dice", image_.of(a.count), b.count, "they roll different numbers of dice");
  if (in_both(a.reroll_threshold, b.reroll_threshold, "only one of them rerolls")) {
    same_faces({a.reroll_comparison, image_.of(a.reroll_threshold)}, {b.reroll_comparison, b.reroll_threshold},
               {faces.front(), faces.back()}, "whether the die is rerolled", "they reroll different faces");
  }
  if (in_both(a.rerolls, b.rerolls, "only one of them lets a player reroll")) {
    equal(image_.of(a.rerolls), b.rerolls, "they allow different numbers of rerolls");
    choosers(a.chooser, b.chooser);
  }
  if (a.cap != b.cap) differ("their dice explode differently");
  if (in_both(a.kept, b.kept, "only one of them drops dice")) {
    if (a.keeps_highest != b.keeps_highest) differ("one keeps the highest dice, and the other the lowest");
    equal(image_.of(a.kept), b.kept, "they keep different numbers of dice");
  }
  if (in_both(a.threshold, b.threshold, "one counts hits where the other adds up")) {
    same_faces({a.comparison, image_.of(a.threshold)}, {b.comparison, b.threshold},
               {faces.front(), b.written_cap ? b.cap : faces.back()}, "whether the die hits",
               "their dice hit on different faces");
  }
  pair(image_.of(a.local), b.local, total_of(a, members, image_.of(a.count)), total_of(b, b.binders, b.count));
}

void Walk::compare(const typed::Check& a, const typed::Check& b) {
  equal(image_.of(book_.properties[a.property].condition), book_.properties[b.property].condition,
        "they check different things");
}

}  // namespace ruleproof::mirror
