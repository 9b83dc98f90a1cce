// If the two sides have the same statements in the same order, and each pair of expressions is equal in every state,
// then by induction over a run they do the same from any state. So only expressions need Z3, and no play is needed.
#include "solver/compare/mirror/walk.h"

#include <fmt/core.h>

#include <utility>

#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "solver/compare/mirror/turns.h"

namespace ruleproof::mirror {
namespace {

// A def or a ruling.
struct Callable {
  const typed::Declared* declared;
  typed::Op op;
  Value id;
  std::vector<LocalId> params;
  Type type;
};

Callable callable(const typed::Book& book, const typed::Mirror::Side& side) {
  if (const auto* id = std::get_if<DefId>(&side)) {
    const typed::Def& def = book.defs[*id];
    return {&def, typed::Op::def, id->index, def.params, def.type};
  }
  const typed::Ruling& ruling = book.rulings[std::get<RulingId>(side)];
  return {&ruling, typed::Op::ruling, std::get<RulingId>(side).index, ruling.params, ruling.type};
}

}  // namespace

Walk::Walk(const Model& model, const typed::Mirror& mirror, Control& control)
    : model_(model),
      mirror_(mirror),
      control_(control),
      image_(model.book, mirror),
      book_(image_.book),
      judge_(model, mirror, image_, control),
      aligner_(image_, mirror) {}

void Walk::run() {
  const auto* a = std::get_if<RoutineId>(&mirror_.a);
  if (a == nullptr) return functions();
  const RoutineId b = std::get<RoutineId>(mirror_.b);
  const typed::Routine& first = model_.book.routines[*a];
  const typed::Routine& second = model_.book.routines[b];
  here_ = {.first_owner = &first, .second_owner = &second};
  pair_outer_locals(first, second);
  routines(*a, b, {}, {});
  triggers();
  if (!untried_.empty())
    left_out.insert(
        fmt::format("the order of a loop in `{}`, which cannot be run apart from the block around it", second.name));
}

void Walk::differ(const std::string& what, Span first, Span second) {
  if (!reported_.insert(here_.second_owner).second) return;
  differences.push_back({here_.first_owner, here_.second_owner, here_.in_step, what, first, second});
}

void Walk::equal_in(const std::string& aspect, typed::ExprId a, typed::ExprId b, const std::string& what) {
  if (settled()) return;
  const Span first = aspect.empty() ? book_.exprs[a].span : here_.first;
  const Span second = aspect.empty() ? book_.exprs[b].span : here_.second;
  if (!same_kind(book_.exprs[a].type, book_.exprs[b].type)) return differ(what, first, second);
  std::optional<DifferingState> contrast = judge_.contrast(a, b);
  if (!contrast) return;
  differ(what, first, second);
  differences.back().contrast = std::move(contrast);
  differences.back().aspect = aspect;
}

void Walk::equal(typed::ExprId a, typed::ExprId b, const std::string& what) { equal_in("", a, b, what); }

// One that is left out always holds.
void Walk::conditions(typed::ExprId a, typed::ExprId b, const std::string& what) {
  if (a && b) return equal(a, b, what);
  if (!a && !b) return;
  const typed::ExprId always = judge_.make(typed::Op::constant, boolean, {}, 1);
  equal_in("the condition", a ? a : always, b ? b : always, what);
}

// Takes a local of the original. Lowering has not seen the steps that no play runs, and there the estimate stands in.
Interval Walk::range_of(LocalId local, std::optional<Interval> estimate) {
  const typed::Local& declared = model_.book.locals[local];
  const Interval lowered = model_.graph.local_ranges[local];
  if (declared.type.kind != TypeKind::integer || !declared.type.open) return declared.type.range;
  if (lowered.size() > 0) return estimate ? hull(lowered, *estimate) : lowered;
  if (estimate) return *estimate;
  guessed = declared.name;
  return compare::options::guessed_range;
}

void Walk::pair(LocalId a, LocalId b, std::optional<Interval> first, std::optional<Interval> second) {
  const Type& some = book_.locals[a].members;
  const Type& others = book_.locals[b].members;
  if (!same_kind(book_.locals[a].type, book_.locals[b].type) || !same_kind(some, others) ||
      some.range != others.range) {
    return differ(fmt::format("`{}` and `{}` are of different types", book_.locals[a].name, book_.locals[b].name));
  }
  ranges_[b] = hull(range_of(image_.original(a), first), range_of(b, second));
  judge_.pair(a, b, ranges_[b]);
}

// A parameter or a `var` refuses what is outside its declared range, so a narrower range on one side is a difference.
void Walk::same_limits(LocalId a, LocalId b) {
  const typed::Local& x = book_.locals[a];
  const typed::Local& y = book_.locals[b];
  const auto refuses = [&](const typed::Local& local) {
    return !local.type.open && !local.type.range.contains(ranges_[b]);
  };
  if (!same_kind(x.type, y.type) || (!refuses(x) && !refuses(y))) return;
  differ(fmt::format("`{}` is `{}` in one, and `{}` is `{}` in the other", x.name, show_type(book_, x.type), y.name,
                     show_type(book_, y.type)),
         x.span, y.span);
}

// Those that both steps use are their own partners; the others pair in the order of their declarations.
void Walk::pair_outer_locals(const typed::Routine& a, const typed::Routine& b) {
  std::set<LocalId> first = outer_locals(model_.book, a);
  std::set<LocalId> second = outer_locals(model_.book, b);
  for (const LocalId local : std::set(first)) {
    pair(image_.of(local), local);
    if (second.erase(local) > 0) first.erase(local);
  }
  for (const LocalId local : second) {
    const auto partner = std::find_if(first.begin(), first.end(), [&](LocalId other) {
      return same_kind(book_.locals[other].type, book_.locals[local].type) &&
             same_kind(book_.locals[other].members, book_.locals[local].members);
    });
    pair(image_.of(partner == first.end() ? local : *partner), local);
    if (partner != first.end()) first.erase(partner);
  }
}

void Walk::functions() {
  const Callable a = callable(model_.book, mirror_.a);
  const Callable b = callable(model_.book, mirror_.b);
  here_ = {
      .first_owner = a.declared, .second_owner = b.declared, .first = a.declared->whole, .second = b.declared->whole};
  if (a.params.size() != b.params.size()) return differ("they have different numbers of parameters");
  std::vector<typed::ExprId> args;
  for (std::size_t i = 0; i < a.params.size(); ++i) {
    pair(image_.of(a.params[i]), b.params[i]);
    if (settled()) return;
    const typed::Local& param = model_.book.locals[b.params[i]];
    Type type = param.type;
    type.range = ranges_[b.params[i]];
    args.push_back(judge_.variable(param.name, type, type.range));
  }
  const auto index = static_cast<std::size_t>(a.id);
  const Value image = a.op == typed::Op::def ? image_.of(DefId(index)).index : image_.of(RulingId(index)).index;
  equal_in("the answer", judge_.make(a.op, a.type, args, image), judge_.make(b.op, b.type, args, b.id),
           "they give different answers");
}

void Walk::routines(RoutineId a, RoutineId b, const std::vector<typed::ExprId>& a_args,
                    const std::vector<typed::ExprId>& b_args) {
  const typed::Routine& first = model_.book.routines[a];
  const typed::Routine& second = model_.book.routines[b];
  const Asymmetry caller = here_;
  if (typed::is_stage(second)) {
    here_ = {.first_owner = &first, .second_owner = &second, .in_step = true};
  }
  here_.first = first.span;
  here_.second = second.span;
  if (first.params.size() != second.params.size()) {
    differ("they have different numbers of parameters");
  } else {
    std::vector<Interval> ranges;
    for (std::size_t i = 0; i < first.params.size(); ++i) {
      const auto estimate = [&](LocalId param, const std::vector<typed::ExprId>& args) {
        return args.empty() || !book_.locals[param].type.open ? std::nullopt : judge_.range_of(args[i]);
      };
      pair(image_.of(first.params[i]), second.params[i], estimate(first.params[i], a_args),
           estimate(second.params[i], b_args));
      same_limits(first.params[i], second.params[i]);
      ranges.push_back(ranges_[second.params[i]]);
    }
    // An inline step sees locals that may since have been paired afresh, and is in any case met once for each walk of
    // the body that it stands in.
    if (second.is_inline || walked_.insert({a, b, here_.second_owner, ranges}).second) {
      const std::size_t untried = untried_.size();
      conditions(image_.of(first.when), second.when, "they answer their events under different conditions");
      blocks(first.body, second.body);
      try_orders(b, untried);
    }
  }
  here_ = caller;
}

void Walk::blocks(const typed::Block& a, const typed::Block& b) {
  const std::vector<Match> matches = aligner_.align(seated_like(a, b), b);
  for (const auto& [first, second] : matches) {
    if (first) counterparts_[first] = second;
  }
  const Asymmetry around = here_;
  for (const auto& [first, second] : matches) {
    if (aligner_.excepted(first) || aligner_.excepted(second)) continue;
    here_.first = first ? book_.stmts[first].span : around.first;
    here_.second = second ? book_.stmts[second].span : around.second;
    if (!first || !second) {
      differ(first ? "the second lacks a statement that the first has"
                   : "the second has a statement that the first lacks");
      continue;
    }
    stmt_ = second;
    const auto& other = book_.stmts[second].what;
    std::visit([&](const auto& stmt) { compare(stmt, std::get<std::decay_t<decltype(stmt)>>(other)); },
               book_.stmts[first].what);
  }
  here_ = around;
}

}  // namespace ruleproof::mirror
