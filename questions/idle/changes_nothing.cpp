// Part of a rule could be struck out: it is proved that, whenever play works out the expression around it, that has the
// same value without it. Some run must be seen to get there, so that nothing is said of a place that is never reached.
#include <fmt/core.h>

#include <algorithm>

#include "model/typing/walk.h"
#include "questions/idle/clearings.h"
#include "questions/idle/never_set.h"
#include "questions/idle/watches.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// Of several in one place, the first is asked about.
enum class Part : std::uint8_t { rule, branch, division, factor, cap, modifier, clause };

struct IdlePart {
  Part part;
  const Place* place;
  // What could be struck out, and the expression that would keep its value.
  Span struck;
  Span around;
  ConjectureId same_without;
  ConjectureId never_there;
};

class IdleParts {
 public:
  IdleParts(const Asking& asking, Watches& watches)
      : book_(asking.book), outline_(asking.outline), watches_(watches), c_(watches.maker()) {
    for (const Case& one : asking.inquiry.cases) {
      for (const auto& [node, probe] : one.evidence.faults) {
        if (probe) faults_.insert(&asking.model.graph.probes[probe]);
      }
    }
    for (const typed::Stmt& stmt : book_.stmts) {
      if (const auto* roll = std::get_if<typed::Roll>(&stmt.what)) dice_.insert(roll->local);
    }
  }

  void look_at(const Place& place) {
    place_ = &place;
    if (place.rule != nullptr && place.rule->when == place.expr) look_at_rule(*place.rule);
    if (const auto* branch = statement<typed::If>(); branch != nullptr && !is_switch(place.expr) && acts(branch->then))
      add(Part::branch, place.expr, place.expr, negated(place.expr), place.expr);
    const auto* assign = statement<typed::Assign>();
    if (assign != nullptr && assign->kind != typed::Assign::Kind::set && assign->value == place.expr &&
        !is_constant(place.expr))
      add(Part::modifier, place.expr, place.expr, c_.is(place.expr, 0), c_.truth(false));
    look_in(place.expr, place.expr);
  }

  std::vector<IdlePart> found;

 private:
  template <class What>
  const What* statement() const {
    return place_->stmt == nullptr ? nullptr : std::get_if<What>(&place_->stmt->what);
  }
  bool is_constant(ExprId id) const { return book_.exprs[id].op == Op::constant; }
  ExprId negated(ExprId condition) { return c_.test(Op::logical_not, {condition}); }

  bool acts(const typed::Block& block) const {
    return std::ranges::any_of(
        block, [this](typed::StmtId id) { return !std::holds_alternative<typed::Check>(book_.stmts[id].what); });
  }

  // It turns a rule on or off by a constant, which `-D` can replace, or by a reading.
  bool is_switch(ExprId condition) const {
    return has_part(book_, condition, [this](const typed::Expr& expr) {
      const bool of_constants =
          (is_equality(expr.op) || is_ordering(expr.op)) && is_constant(expr.args[0]) && is_constant(expr.args[1]);
      return of_constants || expr.op == Op::reading || (expr.op == Op::constant && expr.type.kind == TypeKind::boolean);
    });
  }

  // A condition that meets a fault is passed over, but a part that ends runs does make a difference.
  bool ends_runs(ExprId part) const {
    if (faults_.empty()) return false;
    bool ends = false;
    outline_.walk_through(part, [&](const typed::Expr& expr) {
      ends = ends || std::ranges::any_of(faults_, [&](const flow::Probe* fault) {
               return expr.span.contains(fault->span) ||
                      (expr.op == Op::ruling && fault->about == decltype(fault->about)(expr.id<RulingId>())) ||
                      (expr.op == Op::table && fault->about == decltype(fault->about)(expr.id<TableId>()));
             });
    });
    return ends;
  }

  // Gives whether it is watched.
  bool add(Part part, ExprId struck, ExprId around, ExprId same, ExprId never_there) {
    if (ends_runs(struck)) return false;
    found.push_back({part, place_, book_.exprs[struck].span, book_.exprs[around].span, watches_.add(around, same),
                     watches_.add(around, never_there)});
    return true;
  }

  ExprId same_with(ExprId around, ExprId part, ExprId replacement) {
    return c_.test(Op::equal, {around, watches_.copy_of(around, part, replacement)});
  }

  // `around` is the widest sum, cap, rounding or comparison that a number is a term of, or the whole row of clauses.
  void look_in(ExprId id, ExprId around) {
    const typed::Expr& expr = book_.exprs[id];
    const bool divides = expr.op == Op::div_down || expr.op == Op::div_up;
    const bool caps = expr.op == Op::min || expr.op == Op::max;
    const bool adds = expr.op == Op::add || expr.op == Op::subtract;
    const bool joins = expr.op == Op::logical_and || expr.op == Op::logical_or;
    if (caps) look_at_caps(id);
    if (caps || divides || expr.op == Op::divide) look_at_division(id);
    if (adds) look_at_modifier(id, around);
    // A loop has a bound to be safe, and the rules of a ruling spell out their cases so as not to overlap.
    if (joins && id == around && statement<typed::While>() == nullptr && place_->rule == nullptr && !is_switch(id))
      look_at_clauses(id, id, false);
    for (std::size_t i = 0; i < 2 && expr.op == Op::multiply; ++i) {
      // A quantity that happens to be 1 is no multiplier.
      const Op op = book_.exprs[expr.args[i]].op;
      if (op == Op::def || op == Op::ruling || op == Op::table || op == Op::conditional || op == Op::max ||
          op == Op::div_up)
        add(Part::factor, expr.args[i], id, c_.is(expr.args[i], 1), c_.truth(false));
    }
    for_each_part(expr, [&](ExprId part) {
      if (is_ordering(expr.op)) return look_in(part, id);
      const bool goes_on = joins ? book_.exprs[part].op == expr.op : caps || adds || (divides && part == expr.args[0]);
      look_in(part, goes_on ? around : part);
    });
  }

  // A floor of 0, or the edge of the track that the result goes on, is there to be safe.
  bool is_safeguard(const typed::Expr& cap, Value limit) const {
    if (cap.op == Op::max && limit == 0) return true;
    const auto* assign = statement<typed::Assign>();
    if (assign == nullptr) return false;
    const Type& track = book_.exprs[assign->target].type;
    return !track.open && limit == (cap.op == Op::min ? track.range.hi : track.range.lo);
  }

  void look_at_caps(ExprId id) {
    const typed::Expr& expr = book_.exprs[id];
    if (std::ranges::all_of(expr.args, [this](ExprId arg) { return is_constant(arg); })) return;
    for (const ExprId arg : expr.args) {
      const typed::Expr& limit = book_.exprs[arg];
      const bool is_limit = limit.op == Op::constant
                                ? !is_safeguard(expr, limit.value)
                                : limit.op == Op::table && std::ranges::none_of(expr.args, [this](ExprId other) {
                                    return is_constant(other);
                                  });
      if (!is_limit) continue;
      std::vector<ExprId> rest = expr.args;
      std::erase(rest, arg);
      if (!rest.empty()) add(Part::cap, arg, id, same_with(id, id, c_.number(expr.op, rest)), c_.truth(false));
    }
  }

  // With the caps around it, as in "halved, but to no less than one".
  void look_at_division(ExprId id) {
    const typed::Expr* inner = &book_.exprs[id];
    ExprId division = id;
    while ((inner->op == Op::min || inner->op == Op::max) && inner->args.size() == 2) {
      division = inner->args[is_constant(inner->args[0]) ? 1 : 0];
      inner = &book_.exprs[division];
    }
    if (inner->op != Op::div_down && inner->op != Op::div_up && inner->op != Op::divide) return;
    if (is_constant(inner->args[1]) && book_.exprs[inner->args[1]].value == 1) return;
    add(Part::division, division, id, same_with(id, division, inner->args[0]), c_.is(inner->args[0], 0));
  }

  // As in `bonus(in_the_air)`, which one case of many may well leave at 0.
  bool is_case_of_a_general_rule(const typed::Expr& modifier) const {
    return (modifier.op == Op::ruling || modifier.op == Op::def || modifier.op == Op::table) &&
           std::ranges::any_of(modifier.args, [this](ExprId arg) {
             return is_constant(arg) && book_.exprs[arg].type.kind == TypeKind::enumeration;
           });
  }

  // A constant term is a modifier only in a roll. Elsewhere it is a step along a track.
  void look_at_modifier(ExprId id, ExprId around) {
    const typed::Expr& expr = book_.exprs[id];
    const auto is_die = [this](const typed::Expr& part) {
      return part.op == Op::local && dice_.contains(part.id<LocalId>());
    };
    const bool comes_first = expr.op == Op::add && is_die(book_.exprs[expr.args[1]]);
    const ExprId modifier = expr.args[comes_first ? 0 : 1];
    const bool in_roll = has_part(book_, around, is_die);
    if (is_constant(modifier) && (!in_roll || book_.exprs[modifier].value == 0)) return;
    if (is_case_of_a_general_rule(book_.exprs[modifier])) return;
    if (!in_roll && is_ordering(book_.exprs[around].op)) around = id;
    add(Part::modifier, modifier, around, same_with(around, id, expr.args[comes_first ? 1 : 0]), c_.truth(false));
  }

  // Without a clause, those after it are worked out more often, so they must be safe from faults. The whole condition
  // must be seen to hold, for `and`, or to fail, for `or`.
  void look_at_clauses(ExprId id, ExprId whole, bool risk_follows) {
    const typed::Expr& expr = book_.exprs[id];
    for (std::size_t side = 0; side < 2; ++side) {
      const ExprId clause = expr.args[side];
      const bool risky = risk_follows || (side == 0 && watches_.can_fault(expr.args[1]));
      if (book_.exprs[clause].op == expr.op) {
        look_at_clauses(clause, whole, risky);
      } else if (!risky && !is_guard(book_.exprs[clause])) {
        add(Part::clause, clause, whole, same_with(whole, id, expr.args[1 - side]),
            expr.op == Op::logical_and ? negated(whole) : whole);
      }
    }
  }

  // "There is one left", "there is room on the track", "it is another": such a clause is there to be safe.
  bool is_guard(const typed::Expr& clause) const {
    if (clause.op == Op::logical_and)
      return std::ranges::all_of(clause.args, [this](ExprId part) { return is_guard(book_.exprs[part]); });
    if (!is_ordering(clause.op) && !is_equality(clause.op)) return false;
    const Type& track = book_.exprs[clause.args[0]].type;
    const typed::Expr& bound = book_.exprs[clause.args[1]];
    if (track.kind == TypeKind::unit) return true;
    if (track.kind != TypeKind::integer || bound.op != Op::constant) return false;
    const typed::Expr& tested = book_.exprs[clause.args[0]];
    return bound.value == 0 || (tested.op == Op::variable && clause.op == Op::less &&
                                bound.value == book_.variables[tested.id<VariableId>()].type.range.hi);
  }

  // Whenever it applies, the other rules give its answer. The check itself asks this of exceptions.
  void look_at_rule(const typed::Rule& rule) {
    const std::vector<RuleId>& rules = book_.rulings[rule.ruling].rules;
    if (rules.size() < 2 || rule.otherwise || is_switch(rule.when)) return;
    ExprId another_applies = c_.truth(false);
    ExprId all_agree = c_.truth(true);
    ExprId fallback_agrees = c_.truth(false);
    for (const RuleId id : rules) {
      const typed::Rule& other = book_.rules[id];
      if (!other.overrides.empty() || (other.otherwise && (other.when || watches_.can_fault(other.value)))) return;
      if (&other == &rule) continue;
      const ExprId agrees = c_.test(Op::equal, {other.value, rule.value});
      const ExprId applies = other.when ? other.when : c_.truth(true);
      if (other.otherwise) {
        fallback_agrees = agrees;
      } else {
        another_applies = c_.test(Op::logical_or, {another_applies, applies});
        all_agree = c_.test(Op::logical_and, {all_agree, c_.test(Op::implies, {applies, agrees})});
      }
    }
    const ExprId covered = c_.test(Op::conditional, {another_applies, all_agree, fallback_agrees});
    if (add(Part::rule, rule.when, rule.when, c_.test(Op::implies, {rule.when, covered}), negated(rule.when)))
      found.back().struck = found.back().around = rule.whole;
  }

  const typed::Book& book_;
  const Outline& outline_;
  Watches& watches_;
  Conjectures& c_;
  std::set<const flow::Probe*> faults_;
  std::set<LocalId> dice_;
  const Place* place_ = nullptr;
};

Finding idle_question(const Asking& asking, const IdlePart& idle) {
  const std::string struck = asking.model.sources.quote(idle.struck);
  const std::string around = asking.model.sources.quote(idle.around);
  const std::string& owner = idle.place->owner->name;
  const auto ask = [&](const char* part, const std::string& fact) {
    return question_at(asking.model, Kind::changes_nothing, owner, part, idle.around, fact);
  };
  switch (idle.part) {
    case Part::rule:
      return ask("rule", fmt::format("whenever `{}` applies, the other rules give the same answer without it", owner));
    case Part::branch:
      return ask("branch",
                 fmt::format("`{}` is never so when `{}` tests it, so what hangs on it never happens", struck, owner));
    case Part::division:
      return ask("division", fmt::format("`{}` always comes to the same as if nothing were divided", around));
    case Part::factor:
      return ask("factor", fmt::format("`{}` is always 1 in `{}`, so it changes nothing", struck, around));
    case Part::cap:
      return ask("cap", fmt::format("the limit of `{}` in `{}` never makes a difference", struck, around));
    case Part::clause: return ask("clause", fmt::format("`{}` never makes a difference to `{}`", struck, around));
    case Part::modifier: break;
  }
  return ask("modifier", idle.struck == idle.around
                             ? fmt::format("`{}` is always 0 when `{}` applies it", struck, owner)
                             : fmt::format("the modifier `{}` never makes a difference to `{}`", struck, around));
}

// It leaves out what a finding, `never-set` or `cleared-too-soon` is about, and what shapes the set-ups, as no run is
// watched there.
std::vector<const Place*> places_to_watch(const Asking& asking, const std::vector<Place>& places) {
  std::set<const typed::Expr*> unmet;
  for (const UnmetTest& test : unmet_tests(asking.book, places)) unmet.insert(test.test);
  for (const LateTest& late : late_tests(asking)) unmet.insert(late.test);
  std::vector<const Place*> watched;
  for (const Place& place : places) {
    if (!place.in_play || place.limits_setups || place.unseen) continue;
    bool explained = false;
    if (!unmet.empty())
      asking.outline.walk_through(place.expr,
                                  [&](const typed::Expr& expr) { explained = explained || unmet.contains(&expr); });
    if (!explained) watched.push_back(&place);
  }
  return watched;
}

// One for each place and for each ruling, and one for a part that is idle wherever it is written.
std::vector<Finding> one_for_each_cause(const Asking& asking, const Watches& watches, std::vector<IdlePart> proved) {
  std::ranges::stable_sort(proved, {}, &IdlePart::part);
  std::vector<Finding> questions;
  std::set<const Place*> places;
  std::set<RulingId> rulings;
  std::map<std::string, std::size_t> causes;
  for (const IdlePart& idle : proved) {
    if (!places.insert(idle.place).second) continue;
    if (idle.part == Part::rule && !rulings.insert(idle.place->rule->ruling).second) continue;
    Finding question = idle_question(asking, idle);
    const std::string code = asking.model.sources.quote(idle.part == Part::cap ? idle.around : idle.struck);
    auto known = causes.find(question.id);
    if (known == causes.end()) known = causes.find(code);
    if (known != causes.end()) {
      questions[known->second].related.push_back(related_at(asking.model, idle.around, "has such a part too"));
      continue;
    }
    causes[question.id] = causes[code] = questions.size();
    watches.add_proof(question, idle.same_without);
    questions.push_back(std::move(question));
  }
  return questions;
}

}  // namespace

Pending ask_changes_nothing(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) -> std::vector<Finding> {
    if (!Trial::can_prove(asking)) return {};
    const std::vector<Place> places = places_of(asking);
    Watches watches(asking);
    IdleParts parts(asking, watches);
    for (const Place* place : places_to_watch(asking, places)) parts.look_at(*place);
    std::vector<IdlePart> left = std::move(parts.found);
    watches.sift(false);
    std::erase_if(left, [&](const IdlePart& idle) {
      return watches.broken(idle.same_without) || !watches.broken(idle.never_there);
    });
    std::vector<ConjectureId> wanted(left.size());
    std::ranges::transform(left, wanted.begin(), &IdlePart::same_without);
    watches.prove(wanted);
    std::erase_if(left, [&](const IdlePart& idle) { return !watches.proved(idle.same_without); });
    return one_for_each_cause(asking, watches, std::move(left));
  };
}

}  // namespace ruleproof::questions
