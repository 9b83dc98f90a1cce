// A `for` that picks a member, or shares something out, is made to go through its members backwards in a copy of the
// book; and a scan that takes the first member as the one to beat takes the last. Nothing else changes, so if the odds
// from some set-up differ, the order has decided them.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/flow/lowering.h"
#include "model/story/telling.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"
#include "questions/odds/neighbours.h"
#include "questions/odds/tour.h"
#include "solver/compare/aims.h"
#include "solver/compare/parting.h"

namespace ruleproof::questions {
namespace {

// Lowering a copy of the book takes about as long for so many of its expressions as a state does.
constexpr std::size_t expressions_per_state = 4;

bool has_unstated_order(const typed::Binder& binder) {
  const TypeKind kind = binder.domain.type.kind;
  return binder.domain.kind == typed::Domain::Kind::whole && (kind == TypeKind::enumeration || kind == TypeKind::unit);
}

// Where a scan gets the first value of its enum as the one to beat: a statement before it, or a variable's start.
struct ScanSeed {
  typed::StmtId stmt;
  VariableId variable;
};

// What one turn of a loop does with the things that all turns share.
class LoopHabits {
 public:
  LoopHabits(const Asking& asking, const Site& loop) : book_(asking.book), outline_(asking.outline), loop_(loop) {
    for (const Site& site : outline_.sites()) {
      if (std::ranges::count(site.around, loop.id) == 0) continue;
      body_.insert(&site);
      for (const RoutineId callee : outline_.routines_run_by(site)) {
        for (const Site* called : outline_.run_by(callee)) body_.insert(called);
      }
    }
  }

  // It is neither taking turns, nor going up a ladder that the book has put in order.
  bool picks_or_shares(const Type& members) const {
    bool rolls = false;
    bool calls = false;
    bool leaves = false;
    bool gives = false;
    bool picks = false;
    bool keeps_record = false;
    bool draws = false;
    for (const Site* site : body_) {
      const auto* pick = site->as<typed::Pick>();
      if (typed::asks_a_player(*site->stmt)) return false;
      rolls = rolls || pick != nullptr || site->as<typed::Roll>();
      if (const auto* call = site->as<typed::Do>()) calls = calls || typed::is_stage(book_.routines[call->routine]);
      leaves = leaves || (site->as<typed::Jump>() && site->routine == loop_.routine);
      const auto* assign = site->as<typed::Assign>();
      if (assign == nullptr) continue;
      const typed::Expr& target = book_.exprs[assign->target];
      if (target.op == typed::Op::local && is_own(target.id<LocalId>())) continue;
      if (std::ranges::any_of(target.args, [this](typed::ExprId index) { return varies(index); })) {
        gives = true;
        continue;
      }
      const bool names_member = assign->kind == typed::Assign::Kind::set && varies(assign->value);
      const bool consulted = is_consulted(target, *site);
      picks = picks || (names_member && !reads(assign->value, target));
      keeps_record = keeps_record || (names_member && consulted && target.type.kind == TypeKind::integer);
      draws = draws || consulted;
    }
    const bool over_units = members.kind == TypeKind::unit;
    if (rolls)
      return !calls && !leaves && ((keeps_record && picks) || (over_units && draws && gives && guard_is_shared()));
    if (!over_units &&
        (compares_by_order(book_, members.enumeration) || (calls && repeats()) || (!draws && consults_table(members))))
      return false;
    return picks || (gives && (draws || leaves || counts_members()));
  }

  ScanSeed seed(const Type& members) const {
    for (const Site* site : body_) {
      const auto* assign = site->as<typed::Assign>();
      if (assign == nullptr || members.unit || !varies(assign->value)) continue;
      const typed::Expr& holder = book_.exprs[assign->target];
      if (holder.args.empty() && holder.type.enumeration == members.enumeration && is_consulted(holder, *site))
        return seed_of(holder);
    }
    return {};
  }

 private:
  ScanSeed seed_of(const typed::Expr& holder) const {
    const Site* latest = nullptr;
    typed::ExprId value;
    for (const Site* site = outline_.sites().data(); site != &loop_; ++site) {
      if (site->routine != loop_.routine || site->around != loop_.around) continue;
      const auto* let = site->as<typed::Let>();
      const auto* assign = site->as<typed::Assign>();
      if (let != nullptr ? holder.op == typed::Op::local && let->local == holder.id<LocalId>()
                         : assign != nullptr && reads(assign->target, holder)) {
        latest = site;
        value = let != nullptr ? let->value : assign->value;
      }
    }
    if (latest != nullptr) {
      const bool is_first = book_.exprs[value].op == typed::Op::constant && book_.exprs[value].value == 0;
      return {.stmt = is_first ? latest->id : typed::StmtId()};
    }
    if (holder.op != typed::Op::variable || book_.variables[holder.id<VariableId>()].initial != 0) return {};
    // A starting value that anything consults before the scan is more than its seed.
    for (const RoutineId play : book_.plays) {
      const std::vector<const Site*> run = outline_.run_by(play);
      const auto consults = [&](const Site* site) { return outline_.read_by(*site).contains(holder.id<VariableId>()); };
      if (std::any_of(run.begin(), std::ranges::find(run, &loop_), consults)) return {};
    }
    return {.variable = holder.id<VariableId>()};
  }

  bool is_own(LocalId local) const { return std::ranges::count(loop_.locals, local) == 0; }

  // Whether it can be different for each member.
  bool varies(typed::ExprId root) const {
    bool found = false;
    typed::walk_expression(book_, root, [&](const typed::Expr& expr) {
      found = found || (expr.op == typed::Op::local && is_own(expr.id<LocalId>()));
    });
    return found;
  }

  bool reads(typed::ExprId root, const typed::Expr& target) const {
    bool found = false;
    outline_.walk_through(
        root, [&](const typed::Expr& expr) { found = found || (expr.op == target.op && expr.value == target.value); });
    return found;
  }

  bool is_consulted(const typed::Expr& target, const Site& writer) const {
    const auto consults = [&](const Site* site) {
      return site != &writer &&
             std::ranges::any_of(outline_.evaluated_by(*site), [&](typed::ExprId root) { return reads(root, target); });
    };
    return consults(&loop_) || std::ranges::any_of(body_, consults);
  }

  // The `where` asks whether any of a stock is left.
  bool guard_is_shared() const {
    const typed::ExprId where = loop_.as<typed::For>()->binders.where;
    return where && std::ranges::any_of(body_, [&](const Site* site) {
             const auto* assign = site->as<typed::Assign>();
             return assign != nullptr && assign->kind == typed::Assign::Kind::subtract &&
                    std::ranges::none_of(book_.exprs[assign->target].args,
                                         [this](typed::ExprId index) { return varies(index); }) &&
                    reads(where, book_.exprs[assign->target]);
           });
  }

  bool evaluates(const std::function<bool(const typed::Expr&)>& test) const {
    bool found = false;
    std::set<const Site*> sites = body_;
    sites.insert(&loop_);
    for (const Site* site : sites) {
      for (const typed::ExprId root : outline_.evaluated_by(*site))
        outline_.walk_through(root, [&](const typed::Expr& expr) { found = found || test(expr); });
    }
    return found;
  }

  // The stock is a limit on how many members may have what the loop gives.
  bool counts_members() const {
    std::set<VariableId> given;
    for (const Site* site : body_) given.insert(outline_.written_by(*site));
    return evaluates([&](const typed::Expr& expr) {
      if (expr.op < typed::Op::count || expr.op > typed::Op::greatest) return false;
      std::vector<typed::ExprId> parts = expr.args;
      if (expr.binders.where) parts.push_back(expr.binders.where);
      return std::ranges::any_of(parts, [&](typed::ExprId part) {
        return std::ranges::any_of(outline_.read_by(part), [&](VariableId id) { return given.contains(id); });
      });
    });
  }

  bool consults_table(const Type& members) const {
    return evaluates([&](const typed::Expr& expr) {
      return expr.op == typed::Op::table &&
             std::ranges::count(book_.tables[expr.id<TableId>()].indexes, members.enumeration, &Type::enumeration) > 0;
    });
  }

  bool repeats() const {
    return outline_.repeats(loop_.routine) || std::ranges::any_of(loop_.around, [this](typed::StmtId id) {
             return outline_.site(id).as<typed::While>() || outline_.site(id).as<typed::Repeat>();
           });
  }

  const typed::Book& book_;
  const Outline& outline_;
  const Site& loop_;
  // In the order of the outline.
  std::set<const Site*> body_;
};

// Units are listed from the highest number that any could have, and those that the set-up lacks are passed over.
typed::Book with_loop_reversed(const typed::Book& book, typed::StmtId loop, ScanSeed seed, const Type& members) {
  Conjectures copy(book);
  if (seed.variable) copy.book().variables[seed.variable].initial = members.range.hi;
  if (seed.stmt) {
    const typed::ExprId last = copy.constant(members, members.range.hi);
    auto& what = copy.book().stmts[seed.stmt].what;
    (std::holds_alternative<typed::Let>(what) ? std::get<typed::Let>(what).value
                                              : std::get<typed::Assign>(what).value) = last;
  }
  typed::Binders binders = std::get<typed::For>(book.stmts[loop].what).binders;
  for (typed::Binder& binder : binders.list) {
    if (!has_unstated_order(binder)) continue;
    const typed::Domain whole = binder.domain;
    const Type& type = whole.type;
    binder.domain.kind = typed::Domain::Kind::list;
    for (Value value = type.range.hi; value >= (type.unit ? 1 : 0); --value)
      binder.domain.items.push_back(copy.constant(type, value));
    if (!type.unit) continue;
    const LocalId other = copy.book().locals.add({.name = "other", .type = type});
    const typed::ExprId same = copy.test(typed::Op::equal, {copy.local(other), copy.local(binder.local)});
    const typed::ExprId exists = copy.test(typed::Op::some, {same}, {{{other, whole}}});
    binders.where = binders.where ? copy.test(typed::Op::logical_and, {exists, binders.where}) : exists;
  }
  std::get<typed::For>(copy.book().stmts[loop].what).binders = std::move(binders);
  return std::move(copy.book());
}

class Reversal {
 public:
  // Throws InputError if the copy passes a limit.
  Reversal(const Asking& asking, const Site& loop, const Type& members)
      : asking_(asking),
        loop_(loop),
        members_(members),
        seed_(LoopHabits(asking, loop).seed(members)),
        copy_{asking.model.sources, with_loop_reversed(asking.book, loop.id, seed_, members)} {
    copy_.graph = flow::Lowering(copy_.sources, copy_.book).lower();
  }

  std::optional<Finding> ask(const Scenario& scenario, Tour& tour) const {
    if (!tour.afford_start()) return std::nullopt;
    const compare::Variant written{&asking_.model, scenario, asking_.model.graph.entries[scenario.entry].outcomes};
    const compare::Variant reversed{&copy_, scenario, copy_.graph.entries[scenario.entry].outcomes};
    odds::RunGraph runs(copy_, scenario, {.outcomes = reversed.outcomes, .reductions = {.symmetry = false}},
                        asking_.control);
    std::optional<Finding> question;
    // The two orders of a loop stand for two numberings of the units, so one is listed.
    const SetupOptions listing{.multisets = std::vector<bool>(copy_.book.unit_types.size(), true)};
    tour.listed({.outcomes = written.outcomes}, listing, [&](const Leg& leg) {
      runs.clear();
      Leg backwards{runs};
      for (const Setup& listed : leg.setups) {
        const Setup setup = in_copy(listed);
        if (!runs.shares(setup) || !runs.admits(setup) || !tour.add(backwards, setup)) break;
      }
      if (backwards.starts.empty()) throw odds::Abandoned();
      const auto first = sure_odds(written, leg, tour);
      const auto second = sure_odds(reversed, backwards, tour);
      for (std::size_t i = 0; i < second.size() && !question; ++i) {
        if (first[i] && second[i]) question = contrast(written, reversed, leg.setups[i], *first[i], *second[i]);
      }
      if (question) throw odds::Abandoned();
    });
    return question;
  }

 private:
  Setup in_copy(Setup setup) const {
    if (seed_.variable) setup.cells[copy_.book.variables[seed_.variable].first_cell] = members_.range.hi;
    return setup;
  }

  // Nothing for a set-up from which a fault can make the difference.
  static std::vector<std::optional<compare::SetupOdds>> sure_odds(const compare::Variant& variant, const Leg& leg,
                                                                  Tour& tour) {
    std::vector<std::optional<compare::SetupOdds>> found(leg.starts.size());
    tour.solve(leg.runs.graph(), [&](const odds::Solver& solver) {
      std::vector<compare::SetupOdds> all = compare::odds_from(variant, leg.runs, solver, leg.starts);
      const std::vector<bool> lacking =
          compare::may_lack_value(leg.runs, variant.outcomes.size(), solver, leg.starts, false);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (!lacking[i]) found[i] = std::move(all[i]);
      }
    });
    return found;
  }

  std::optional<Finding> contrast(const compare::Variant& written, const compare::Variant& reversed, const Setup& setup,
                                  const compare::SetupOdds& first, const compare::SetupOdds& second) const {
    const Model& model = asking_.model;
    std::optional<std::size_t> outcome;
    Comparison table{.setup = describe_setup(model, written.scenario, setup),
                     .columns = {{"as written"}, {"backwards"}}};
    compare::for_each_value(first, second, [&](const compare::ValueOdds& value, odds::Chance a, odds::Chance b) {
      if (!odds::different_odds(a, b) || odds::swing(a, b) <= table.swing + compare::options::least_difference) return;
      outcome = value.outcome;
      table.swing = odds::swing(a, b);
    });
    if (!outcome) return std::nullopt;
    compare::for_each_value(first, second, [&](const compare::ValueOdds& value, odds::Chance a, odds::Chance b) {
      if (value.outcome != *outcome) return;
      table.columns[0].values.emplace_back(value.text, a.bounds());
      table.columns[1].values.emplace_back(value.text, b.bounds());
    });
    table.outcome = model.book.outcomes[written.outcomes[*outcome].outcome].name;

    const std::string& type =
        members_.unit ? model.book.unit_types[members_.unit].name : model.book.enums[members_.enumeration].name;
    const std::string& step = asking_.outline.name_around(loop_);
    Finding question = question_at(
        model, Kind::order_bias, step, type, loop_.stmt->span,
        fmt::format(
            "`{}` depends on the order in which the {} `{}` are {}: if `{}` went through them backwards{}, its odds "
            "would move by {:.3g} percentage points",
            table.outcome, members_.unit ? "units of" : "values of", type, members_.unit ? "numbered" : "declared",
            step, seed_.stmt || seed_.variable ? ", with the last as the one to beat" : "", 100 * table.swing));
    const std::string example = example_name(model.book, question.id);
    std::vector<std::optional<Story>> runs =
        compare::parting_runs({{.variant = written, .setup = setup, .example = example},
                               {.variant = reversed, .setup = in_copy(setup), .example = example}},
                              *outcome, asking_.control);
    question.witness =
        !runs.empty() && runs[0] ? std::move(*runs[0]) : story_along(model, written.scenario, setup, {}, question.id);
    question.engine = Engine::compare;
    question.comparison = std::move(table);
    question.notes.emplace_back("Say who wins a tie or is served first: a die, a player, or a list in a stated order.");
    return question;
  }

  const Asking& asking_;
  const Site& loop_;
  const Type& members_;
  ScanSeed seed_;
  Model copy_;
};

struct SuspectLoop {
  const Site* site;
  const Type* members;
  std::vector<Scenario> plays;
};

std::vector<SuspectLoop> suspect_loops(const Asking& asking) {
  std::vector<SuspectLoop> suspects;
  for (const Site& site : asking.outline.sites()) {
    const auto* loop = site.as<typed::For>();
    if (loop == nullptr || asking.control.stopped()) continue;
    const auto binder = std::ranges::find_if(loop->binders.list, has_unstated_order);
    if (binder == loop->binders.list.end() || !LoopHabits(asking, site).picks_or_shares(binder->domain.type)) continue;
    std::vector<Scenario> plays = plays_where(asking, [&](const flow::Entry& entry) {
      return !entry.outcomes.empty() && std::ranges::count(asking.outline.run_by(entry.play), &site) > 0;
    });
    if (!plays.empty()) suspects.push_back({&site, &binder->domain.type, std::move(plays)});
  }
  return suspects;
}

}  // namespace

Pending ask_order_bias(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial&) {
    const std::vector<SuspectLoop> suspects = suspect_loops(asking);
    const std::uint64_t budget = budget_of_each(asking, suspects.size());
    const std::uint64_t lowering = asking.model.graph.exprs.size() / expressions_per_state;
    std::vector<Finding> questions;
    for (const SuspectLoop& suspect : suspects) {
      if (budget <= lowering || asking.control.stopped()) break;
      try {
        const Reversal reversal(asking, *suspect.site, *suspect.members);
        for (const Scenario& scenario : suspect.plays) {
          Tour tour(asking, scenario, (budget - lowering) / suspect.plays.size());
          std::optional<Finding> question = reversal.ask(scenario, tour);
          if (!question) continue;
          questions.push_back(std::move(*question));
          break;
        }
      } catch (const InputError&) {
        // Written backwards, the loop takes the book past a limit, so nothing is known about it.
        continue;
      }
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
