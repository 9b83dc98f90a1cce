// An option is on offer to each of some kinds, and never to one combination of them: a comparison of numbers in its
// condition bars what no word of the condition does. The kinds are the enums that those numbers are worked out from. A
// run shows that the combination comes up, and a proof that its clause of the condition then always fails.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "platform/stop.h"
#include "questions/idle/places.h"
#include "questions/idle/watches.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// Each combination takes two conjectures.
constexpr std::size_t most_combinations = 64;
// Of the combinations that come up. If more are barred, that is what the condition is for.
constexpr std::size_t most_barred_one_in = 4;
// Defs can call each other so that they unfold to any size.
constexpr std::size_t most_parts_unfolded = 400;

// Finds the kinds in one clause of a condition, as expressions that can be worked out where it stands.
class KindFinder {
 public:
  KindFinder(const Asking& asking, Watches& watches) : asking_(asking), watches_(watches), c_(watches.maker()) {}

  void search(ExprId id, bool in_number, bool traced) {
    if (!id || ++unfolded_ > most_parts_unfolded) return;
    const typed::Expr expr = c_.book().exprs[id];
    if (!expr.binders.list.empty() && expr.op != Op::member) return;
    const bool is_state = expr.op == Op::variable || expr.op == Op::local;
    if (expr.type.kind == TypeKind::enumeration && expr.op == Op::constant && !in_number)
      named.emplace(expr.type.enumeration, expr.value);
    if (is_state && in_number) {
      if (expr.type.kind == TypeKind::enumeration) add_kind(id, traced);
      if (expr.type.kind == TypeKind::integer && !traced) trace(expr);
      return;
    }
    if (expr.op == Op::def) {
      const typed::Def& def = asking_.book.defs[expr.id<DefId>()];
      return search(called_with(def.body, def.params, expr.args), in_number, traced);
    }
    if (expr.op == Op::ruling) {
      const typed::Ruling& ruling = asking_.book.rulings[expr.id<RulingId>()];
      for (const RuleId rule : ruling.rules) {
        for (const ExprId part : {asking_.book.rules[rule].when, asking_.book.rules[rule].value})
          search(called_with(part, ruling.params, expr.args), in_number, traced);
      }
      return;
    }
    for_each_part(expr, [&](ExprId part) { search(part, in_number || is_ordering(expr.op), traced); });
  }

  std::vector<ExprId> kinds;
  std::set<std::pair<EnumId, Value>> named;
  // A number of the state, such as the points that are left, takes part.
  bool has_quantity = false;

 private:
  ExprId called_with(ExprId body, const std::vector<LocalId>& params, const std::vector<ExprId>& args) {
    for (std::size_t i = 0; i < args.size(); ++i) body = c_.substituted(body, params[i], args[i]);
    return body;
  }

  bool alike(ExprId a, ExprId b) {
    const typed::Expr& one = c_.book().exprs[a];
    const typed::Expr& other = c_.book().exprs[b];
    return one.op == other.op && one.value == other.value &&
           std::ranges::equal(one.args, other.args, [this](ExprId x, ExprId y) { return alike(x, y); });
  }

  void add_kind(ExprId id, bool traced) {
    const auto is_foreign = [this](const typed::Expr& part) {
      return part.op == Op::local && foreign_.contains(part.id<LocalId>());
    };
    if (traced && (watches_.can_fault(id) || has_part(c_.book(), id, is_foreign))) return;
    if (std::ranges::none_of(kinds, [&](ExprId known) { return alike(known, id); })) kinds.push_back(id);
  }

  // The points that are left depend on the kind that they were first given for.
  void trace(const typed::Expr& quantity) {
    has_quantity = true;
    for (const Site& site : asking_.outline.sites()) {
      const auto* let = site.as<typed::Let>();
      if (let != nullptr && quantity.op == Op::local && let->local == quantity.id<LocalId>())
        search(let->value, true, true);
      if (quantity.op != Op::variable || asking_.outline.written_by(site) != quantity.id<VariableId>()) continue;
      const auto& assign = *site.as<typed::Assign>();
      const auto is_itself = [&](const typed::Expr& part) {
        return part.op == Op::variable && part.value == quantity.value;
      };
      if (assign.kind != typed::Assign::Kind::set || has_part(asking_.book, assign.value, is_itself)) continue;
      ExprId value = assign.value;
      foreign_.insert(site.locals.begin(), site.locals.end());
      for (std::size_t i = 0; i < quantity.args.size(); ++i) {
        const typed::Expr& index = asking_.book.exprs[asking_.book.exprs[assign.target].args[i]];
        if (index.op == Op::local) value = c_.substituted(value, index.id<LocalId>(), quantity.args[i]);
        // The locals of the clause itself are in sight, though the assignment may see them too.
        typed::walk_expression(c_.book(), quantity.args[i], [this](const typed::Expr& part) {
          if (part.op == Op::local) foreign_.erase(part.id<LocalId>());
        });
      }
      search(value, true, true);
      foreign_.clear();
    }
  }

  const Asking& asking_;
  Watches& watches_;
  Conjectures& c_;
  // The locals of the assignment that is being traced.
  std::set<LocalId> foreign_;
  std::size_t unfolded_ = 0;
};

struct KindsMet {
  std::vector<Value> values;
  ConjectureId never_comes_up;
  ConjectureId never_passes;
};

struct Hurdle {
  const Place* place;
  // Null for a pick among values.
  const typed::Option* option;
  ExprId clause;
  std::vector<ExprId> kinds;
  std::set<std::pair<EnumId, Value>> named;
  ConjectureId never_on_offer;
  std::vector<KindsMet> combinations;
};

void add_hurdles(const Asking& asking, Watches& watches, Hurdle hurdle, std::vector<Hurdle>& hurdles) {
  const typed::Expr& clause = asking.book.exprs[hurdle.clause];
  if (clause.op == Op::logical_and) {
    for (const ExprId part : clause.args) {
      hurdle.clause = part;
      add_hurdles(asking, watches, hurdle, hurdles);
    }
    return;
  }
  Conjectures& c = watches.maker();
  KindFinder finder(asking, watches);
  finder.search(hurdle.clause, false, false);
  hurdle.kinds = finder.kinds;
  // A fixed threshold on one kind, or a ranking of two of one enum, is there to bar some.
  std::set<EnumId> enums;
  for (const ExprId kind : hurdle.kinds) enums.insert(c.book().exprs[kind].type.enumeration);
  if (enums.size() < (finder.has_quantity ? 1U : 2U)) return;
  std::vector<std::pair<std::vector<Value>, ExprId>> all{{{}, c.truth(true)}};
  for (const ExprId kind : hurdle.kinds) {
    const Interval range = c.book().exprs[kind].type.range;
    if (all.size() * range.size() > most_combinations) return;
    for (const auto& [values, holds] : std::exchange(all, {})) {
      for (Value value = range.lo; value <= range.hi; ++value)
        all.emplace_back(values, c.test(Op::logical_and, {holds, c.is(kind, value)})).first.push_back(value);
    }
  }
  KindFinder in_condition(asking, watches);
  in_condition.search(hurdle.place->expr, false, false);
  hurdle.named = in_condition.named;
  hurdle.never_on_offer = watches.add(hurdle.place->expr, c.test(Op::logical_not, {hurdle.place->expr}));
  for (const auto& [values, holds] : all) {
    const ExprId other = c.test(Op::logical_not, {holds});
    hurdle.combinations.push_back({values, watches.add(hurdle.clause, other),
                                   watches.add(hurdle.clause, c.test(Op::implies, {hurdle.clause, other}))});
  }
  hurdles.push_back(std::move(hurdle));
}

// The combinations that come up and were not seen to pass, if they are few, and odd for each of their kinds.
std::vector<const KindsMet*> barred_at(const Hurdle& hurdle, Watches& watches) {
  if (!watches.broken(hurdle.never_on_offer)) return {};
  std::vector<const KindsMet*> barred;
  std::set<std::pair<std::size_t, Value>> passing;
  std::size_t come_up = 0;
  for (const KindsMet& met : hurdle.combinations) {
    if (!watches.broken(met.never_comes_up)) continue;
    ++come_up;
    if (!watches.broken(met.never_passes)) barred.push_back(&met);
    for (std::size_t i = 0; i < met.values.size() && watches.broken(met.never_passes); ++i)
      passing.emplace(i, met.values[i]);
  }
  if (barred.size() > std::max<std::size_t>(1, come_up / most_barred_one_in)) return {};
  std::erase_if(barred, [&](const KindsMet* met) {
    for (std::size_t i = 0; i < met->values.size(); ++i) {
      const EnumId enumeration = watches.maker().book().exprs[hurdle.kinds[i]].type.enumeration;
      if (hurdle.named.contains({enumeration, met->values[i]})) return true;
      if (met->values.size() > 1 && !passing.contains({i, met->values[i]})) return true;
    }
    return false;
  });
  return barred;
}

Finding barred_question(const Asking& asking, Watches& watches, const Hurdle& hurdle,
                        const std::vector<const KindsMet*>& barred) {
  std::vector<std::string> cases;
  for (const KindsMet* met : barred) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < met->values.size(); ++i)
      words.push_back(
          "`" + show_value(asking.book, watches.maker().book().exprs[hurdle.kinds[i]].type, met->values[i]) + "`");
    cases.push_back(joined(words, " with "));
  }
  const std::string& owner = hurdle.place->owner->name;
  const std::string name = hurdle.option != nullptr
                               ? hurdle.option->declared.name
                               : asking.book.locals[binders_of(*hurdle.place->stmt)->list[0].local].name;
  const std::string what =
      hurdle.option != nullptr ? fmt::format("`{}`", name) : fmt::format("the pick of `{}` in `{}`", name, owner);
  const Span span = asking.book.exprs[hurdle.clause].span;
  Finding question = question_at(asking.model, Kind::never_for, owner, name, span,
                                 fmt::format("{} is never on offer for {}, as `{}` then always fails", what,
                                             listed(cases, "or"), asking.model.sources.quote(span)));
  watches.add_witness(question, barred[0]->never_comes_up);
  watches.add_proof(question, barred[0]->never_passes);
  return question;
}

std::vector<Hurdle> hurdles_at(const Asking& asking, Watches& watches, const std::vector<Place>& places) {
  std::vector<Hurdle> hurdles;
  for (const Place& place : places) {
    stop_point();
    if (!place.in_play || place.unseen || place.stmt == nullptr) continue;
    const auto* pick = std::get_if<typed::Pick>(&place.stmt->what);
    if (pick != nullptr && !pick->random && pick->binders.where == place.expr)
      add_hurdles(asking, watches, {&place, nullptr, place.expr}, hurdles);
    const auto* choice = std::get_if<typed::Choose>(&place.stmt->what);
    if (choice == nullptr) continue;
    for (const typed::Option& option : choice->options) {
      if (option.when == place.expr) add_hurdles(asking, watches, {&place, &option, place.expr}, hurdles);
    }
  }
  return hurdles;
}

}  // namespace

Pending ask_never_for(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) -> std::vector<Finding> {
    if (!Trial::can_prove(asking)) return {};
    const std::vector<Place> places = places_of(asking);
    Watches watches(asking);
    const std::vector<Hurdle> hurdles = hurdles_at(asking, watches, places);
    watches.sift();
    std::vector<ConjectureId> wanted;
    for (const Hurdle& hurdle : hurdles) {
      for (const KindsMet* met : barred_at(hurdle, watches)) wanted.push_back(met->never_passes);
    }
    watches.prove(wanted);
    std::vector<Finding> questions;
    for (const Hurdle& hurdle : hurdles) {
      std::vector<const KindsMet*> barred = barred_at(hurdle, watches);
      std::erase_if(barred, [&](const KindsMet* met) { return !watches.proved(met->never_passes); });
      if (barred.empty()) continue;
      Finding question = barred_question(asking, watches, hurdle, barred);
      if (std::ranges::count(questions, question.id, &Finding::id) == 0) questions.push_back(std::move(question));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
