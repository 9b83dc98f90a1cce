// A value that is worked out from others is read after they have changed.
//
// In a copy of the book it is worked out again before each reading, with the conjecture that this changes nothing. Up
// to the first change the copy's run is the book's own, so that run shows a reading of a stale value.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "questions/asking/trial.h"

namespace ruleproof::questions {
namespace {

using typed::ExprId;
using typed::Op;

// The statements that work a variable out, all in one block.
struct Derivation {
  VariableId variable;
  typed::Block statements;
  std::set<VariableId> inputs;
};

// From the first to the last statement of its routine's body that sets the variable to anything but its start.
typed::Block statements_that_set(const Asking& asking, VariableId id) {
  const Outline& outline = asking.outline;
  std::set<RoutineId> routines;
  for (const typed::StmtId writer : outline.writers(id)) {
    const std::optional<Value> constant = outline.constant_set_by(outline.site(writer));
    if (!constant || constant != asking.book.variables[id].initial) routines.insert(outline.site(writer).routine);
  }
  if (routines.size() != 1) return {};
  const typed::Block& body = asking.book.routines[*routines.begin()].body;
  const auto sets = [&](typed::StmtId top) {
    return std::ranges::any_of(outline.writers(id),
                               [&](typed::StmtId writer) { return outline.site(writer).within({top}); });
  };
  return {std::ranges::find_if(body, sets), std::find_if(body.rbegin(), body.rend(), sets).base()};
}

// It must start afresh, and depend on the state alone. A plain copy is meant to keep what was.
std::optional<Derivation> derivation_of(const Asking& asking, VariableId id) {
  const Outline& outline = asking.outline;
  Derivation derivation{id, statements_that_set(asking, id)};
  if (derivation.statements.empty()) return std::nullopt;
  const std::vector<LocalId>& outer = outline.site(derivation.statements[0]).locals;
  bool sound = true;
  bool started = false;
  for (const Site& site : outline.sites()) {
    if (!site.within(derivation.statements)) continue;
    if (const auto* assign = site.as<typed::Assign>(); assign != nullptr && outline.written_by(site)) {
      const bool afresh =
          assign->kind == typed::Assign::Kind::set && !outline.read_by(site).contains(id) &&
          std::ranges::none_of(site.around, [&](typed::StmtId outer_id) {
            return outline.site(outer_id).routine == site.routine && outline.site(outer_id).as<typed::If>();
          });
      sound = sound && outline.written_by(site) == id && (started || afresh) &&
              asking.book.exprs[assign->value].op != Op::variable;
      started = true;
    } else if (assign == nullptr) {
      sound =
          sound && (site.as<typed::If>() || site.as<typed::For>() || site.as<typed::Let>() || site.as<typed::Repeat>());
    }
    for (const ExprId root : typed::expressions_in(asking.book, *site.stmt)) {
      typed::walk_expression(asking.book, root, [&](const typed::Expr& expr) {
        sound = sound && (expr.op != Op::local || std::ranges::count(outer, expr.id<LocalId>()) == 0);
      });
    }
    derivation.inputs.merge(outline.read_by(site));
  }
  std::erase_if(derivation.inputs, [&](VariableId input) { return input == id || outline.writers(input).empty(); });
  return sound && !derivation.inputs.empty() ? std::optional(std::move(derivation)) : std::nullopt;
}

// A step that itself changes the inputs reads the old value on purpose, as in simultaneous fire.
std::vector<const Site*> readers_of(const Asking& asking, const Derivation& derivation) {
  const Outline& outline = asking.outline;
  const auto changes_input = [&](const Site* site) { return derivation.inputs.contains(outline.written_by(*site)); };
  std::vector<const Site*> readers;
  for (const Site& site : outline.sites()) {
    if (outline.written_by(site) != derivation.variable && outline.read_by(site).contains(derivation.variable) &&
        site.routine != outline.site(derivation.statements[0]).routine &&
        std::ranges::none_of(outline.run_by(site.routine), changes_input))
      readers.push_back(&site);
  }
  return readers;
}

std::optional<Finding> try_derivation(const Asking& asking, const Derivation& derivation, Allowance allowance) {
  const Outline& outline = asking.outline;
  const std::vector<const Site*> readers = readers_of(asking, derivation);
  if (readers.empty()) return std::nullopt;
  const Site& first = outline.site(derivation.statements[0]);
  Conjectures c(asking.book);
  const RoutineId again =
      c.book().routines.add({c.hidden_name(first.stmt->span), typed::Routine::Kind::step, {}, derivation.statements});
  for (const Site* reader : readers) c.insert_before(reader->id, {reader->stmt->span, typed::Do{again}});
  auto [binders, cell] = c.each_cell(derivation.variable);
  ExprId same = c.test(Op::equal, {cell, c.old(cell)});
  if (!binders.list.empty()) same = c.test(Op::all, {same}, std::move(binders));
  std::vector<ConjectureId> fresh;
  for (const RoutineId play : asking.book.plays) {
    const std::vector<const Site*> run = outline.run_by(play);
    if (std::ranges::find(run, &first) >= std::ranges::find_first_of(run, readers)) continue;
    fresh.push_back(c.always(typed::Property::Moment::after, again, same));
    c.book().properties[PropertyId(c.book().properties.size() - 1)].play = play;
  }
  const Trial trial(asking, c, allowance);
  const auto stale = std::ranges::find_if(fresh, [&](ConjectureId id) { return trial.broken(id); });
  if (stale == fresh.end()) return std::nullopt;
  const std::string name = qualified_name(asking.book, asking.book.variables[derivation.variable]);
  Finding question = question_at(asking.model, Kind::stale_value, name, "", first.stmt->span, "");
  trial.add_witness(question, *stale);
  const std::vector<std::string>& within = question.witness->events.back().within;
  std::vector<std::string> inputs;
  inputs.reserve(derivation.inputs.size());
  for (const VariableId input : derivation.inputs)
    inputs.push_back("`" + qualified_name(asking.book, asking.book.variables[input]) + "`");
  question.message =
      fmt::format("`{}` is worked out in `{}`, and is read in `{}` when working it out again would change it", name,
                  outline.name_around(first), within.empty() ? question.witness->play : within.back());
  question.notes.push_back(
      fmt::format("It follows from {}. If it should keep up, work it out later, or make it a `def`.", listed(inputs)));
  return question;
}

}  // namespace

Pending ask_stale_value(const Asking& asking, Conjectures& /*conjectures*/) {
  return [&asking](const Trial& /*shared*/) {
    std::vector<Derivation> derivations;
    for (const VariableId id : asking.book.variables.ids()) {
      if (std::optional<Derivation> found = derivation_of(asking, id)) derivations.push_back(std::move(*found));
    }
    std::vector<Finding> questions;
    for (const Derivation& derivation : derivations) {
      if (std::optional<Finding> question =
              try_derivation(asking, derivation, {.runs = asking.allowance.runs / derivations.size()}))
        questions.push_back(std::move(*question));
    }
    return questions;
  };
}

}  // namespace ruleproof::questions
