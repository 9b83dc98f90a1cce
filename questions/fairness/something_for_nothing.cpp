// An option that costs something in some cases can, in others, be taken again and again for a gain at no net cost.
//
// A copy of the book counts how often in a row the option has left its chooser no poorer and nearer to an aim. A refund
// that follows a die is luck, and is not asked about.
#include <fmt/core.h>

#include "model/typing/cells.h"
#include "questions/asking/trial.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// A free first go, or one in each of two turns, is a common gift.
constexpr Value times_in_a_row = 3;

struct Bargain {
  const typed::Option* option;
  const Site* site;
  VariableId purse;
  ConjectureId never_costs;
  ConjectureId never_free;
};

// The variables that it takes from, and changes only before any die.
std::set<VariableId> paid_from(const Outline& outline, const std::vector<const Site*>& run) {
  std::set<VariableId> purses;
  bool rolled = false;
  for (const Site* site : run) {
    rolled = rolled || site->as<typed::Roll>() || (site->as<typed::Pick>() && site->as<typed::Pick>()->random);
    const VariableId written = outline.written_by(*site);
    if (written && rolled) {
      purses.erase(written);
    } else if (written && site->as<typed::Assign>()->kind == typed::Assign::Kind::subtract) {
      purses.insert(written);
    }
  }
  return purses;
}

// Whether the option has brought its chooser nearer to some aim; nothing if the chooser can have none.
ExprId gain_by(const Asking& asking, Conjectures& c, const typed::Option& option, ExprId chooser) {
  ExprId gain;
  for (const typed::Outcome& outcome : asking.book.outcomes) {
    for (const typed::Aim& aim : outcome.aims) {
      if (aim.enumeration != asking.book.exprs[chooser].type.enumeration) continue;
      const ExprId own = c.kept_before(option.body[0], c.is(chooser, aim.player));
      const ExprId before = c.kept_before(option.body[0], outcome.value);
      const ExprId nearer =
          c.test(Op::logical_and, {own, c.test(aim.high ? Op::greater : Op::less, {outcome.value, before})});
      gain = gain ? c.test(Op::logical_or, {gain, nearer}) : nearer;
    }
  }
  return gain;
}

// Gives the count, which starts at 0 in each play and follows the option's last statement.
ExprId count_in_a_row(const Asking& asking, Conjectures& c, const typed::Option& option, ExprId condition) {
  const Type type{.kind = TypeKind::integer, .range = {0, times_in_a_row}};
  const LocalId count = c.book().locals.add({.name = "?", .type = type, .changeable = true});
  for (const RoutineId play : asking.book.plays) {
    const typed::Block& body = asking.book.routines[play].body;
    if (!body.empty()) c.insert_before(body[0], {option.declared.span, typed::Let{count, c.constant(type, 0)}});
  }
  const ExprId more =
      c.number(Op::min, {c.number(Op::add, {c.local(count), c.constant(type, 1)}), c.constant(type, times_in_a_row)});
  const ExprId next = c.number(Op::conditional, {condition, more, c.constant(type, 0)});
  c.insert_after(option.body.back(),
                 {option.declared.span, typed::Assign{typed::Assign::Kind::set, c.local(count), next}});
  return c.local(count);
}

void add_bargains(const Asking& asking, Conjectures& c, const Site& site, const typed::Option& option,
                  std::vector<Bargain>& bargains) {
  const ExprId chooser = site.as<typed::Choose>()->chooser.who;
  if (!chooser || option.body.empty()) return;
  const Type& player = asking.book.exprs[chooser].type;
  for (const VariableId id : paid_from(asking.outline, asking.outline.run_by(option.body))) {
    const std::vector<Type>& indexes = asking.book.variables[id].indexes;
    const bool each_has_one =
        indexes.size() == 1 && indexes[0].kind == player.kind && indexes[0].enumeration == player.enumeration;
    const ExprId gain = indexes.empty() || each_has_one ? gain_by(asking, c, option, chooser) : ExprId();
    if (!gain) continue;
    const ExprId purse = each_has_one ? c.cell(id, {c.kept_before(option.body[0], chooser)}) : c.cell(id);
    const ExprId no_poorer = c.test(Op::greater_equal, {purse, c.kept_before(option.body[0], purse)});
    const ExprId count = count_in_a_row(asking, c, option, c.test(Op::logical_and, {no_poorer, gain}));
    bargains.push_back({&option, &site, id, c.after(option.body.back(), no_poorer),
                        c.after(option.body.back(), c.test(Op::logical_not, {c.is(count, times_in_a_row)}))});
  }
}

}  // namespace

// The counts would multiply the states of the shared trial, so this has its own.
Pending ask_something_for_nothing(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<Finding> questions;
    if (std::ranges::all_of(asking.book.outcomes, [](const typed::Outcome& outcome) { return outcome.aims.empty(); }))
      return questions;
    Conjectures conjectures(asking.book);
    std::vector<Bargain> bargains;
    for (const Site& site : asking.outline.sites()) {
      if (!site.as<typed::Choose>()) continue;
      for (const typed::Option& option : site.as<typed::Choose>()->options)
        add_bargains(asking, conjectures, site, option, bargains);
    }
    const Trial trial(asking, conjectures, {.runs = asking.allowance.runs});
    std::set<const typed::Option*> asked;
    for (const Bargain& bargain : bargains) {
      if (!trial.broken(bargain.never_costs) || !trial.broken(bargain.never_free) ||
          !asked.insert(bargain.option).second)
        continue;
      const typed::Declared& option = bargain.option->declared;
      const std::string purse = qualified_name(asking.book, asking.book.variables[bargain.purse]);
      Finding& question = questions.emplace_back(question_at(
          asking.model, Kind::something_for_nothing, asking.outline.name_around(*bargain.site), option.name,
          option.span,
          fmt::format("`{}` costs `{}` in some cases, but can be taken {} times running for a gain that costs none",
                      option.name, purse, times_in_a_row)));
      question.notes.emplace_back(
          "If it should never be free, give it a least cost, or keep its discounts from adding up.");
      trial.add_witness(question, bargain.never_free);
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
