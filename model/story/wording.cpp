#include "model/story/wording.h"

#include <fmt/core.h>

#include <stdexcept>

#include "model/base/limits.h"
#include "model/base/words.h"
#include "model/flow/queries.h"
#include "model/flow/shown.h"
#include "model/story/cards.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

std::string clipped(std::string text) {
  constexpr std::size_t longest = 160;
  if (text.size() <= longest) return text;
  return text.substr(0, std::min(text.rfind(' ', longest), text.size())) + " …";
}

std::string code_of(const Occasion& at) {
  return clipped(at.model.sources.quote(at.model.graph.exprs[at.note->expr].span));
}

}  // namespace

std::array<RuleId, 2> clashing_rules(const typed::Book& book, const flow::Probe& probe, Value detail) {
  const std::vector<RuleId>& rules = book.rulings[std::get<RulingId>(probe.about)].rules;
  auto pair = static_cast<std::uint64_t>(detail);
  for (std::size_t digit = 2; digit < probe.digits.size(); ++digit) pair /= probe.digits[digit].radix;
  return {rules[pair / rules.size()], rules[pair % rules.size()]};
}

std::string message_for(const Occasion& at) {
  constexpr std::array wordings{
#define KIND(kind, name, level, command, wording, ...) &(wording),
#include "model/findings/kinds.def"
#undef KIND
  };
  return wordings.at(static_cast<std::size_t>(at.probe.kind))(at);
}

std::string by_its_finder(const Occasion& at) {
  throw std::logic_error(flow::claim_id(at.probe) + " has a probe, and no wording in kinds.def");
}

std::string word_rounding(const Occasion& at) {
  return fmt::format("`{}` comes to {} / {}, and no rule says which way to round", code_of(at), at.note->shown[0],
                     at.note->shown[1]);
}

std::string word_illegal_transition(const Occasion& at) {
  const typed::Enum& states = at.model.book.enums[std::get<EnumId>(at.probe.about)];
  const auto count = static_cast<Value>(states.values.size());
  const Value from = at.note->hit.detail / count;
  const Value to = at.note->hit.detail % count;
  std::vector<std::string> places;
  for (const typed::Edge& edge : states.edges) {
    for (const RoutineId stage : edge.from == from && edge.to == to ? edge.within : std::vector<RoutineId>())
      places.push_back(cited(at.model.book.routines[stage]));
  }
  return fmt::format("a `{}` changes from {} to {}, which {}", states.name,
                     states.values[static_cast<std::size_t>(from)], states.values[static_cast<std::size_t>(to)],
                     places.empty() ? "its chart does not allow" : "is allowed only in " + listed(places, "or"));
}

std::string word_dead_end(const Occasion& at) {
  for (const typed::Stmt& stmt : at.model.book.stmts) {
    const auto* pick = std::get_if<typed::Pick>(&stmt.what);
    if (pick == nullptr || stmt.span != at.probe.span || pick->binders.where || pick->binders.list.size() > 1) continue;
    const typed::Domain& pile = pick->binders.list[0].domain;
    if (pile.kind != typed::Domain::Kind::pile) continue;
    return fmt::format("a card must be {} from `{}` in `{}`, and that pile is empty", pick->drawn ? "drawn" : "picked",
                       at.model.sources.quote(at.model.book.exprs[pile.items[0]].span), at.probe.subject);
  }
  return fmt::format("a choice must be made in `{}`, and no option is allowed", at.probe.subject);
}

std::string word_no_chooser(const Occasion& at) {
  return fmt::format("there is a real choice in `{}`, and no rule says who makes it", at.probe.subject);
}

std::string word_unanswered(const Occasion& at) {
  const auto& [model, probe, note, teller, cells] = at;
  if (const auto* map = std::get_if<EnumId>(&probe.about)) {
    const Type place{TypeKind::enumeration, *map};
    return fmt::format("no way leads from {} to {}, so `{}` has no value", teller->value(place, note->shown[0]),
                       teller->value(place, note->shown[1]), code_of(at));
  }
  if (const auto* table = std::get_if<TableId>(&probe.about)) {
    return fmt::format("the table has {} for `{}`", probe.kind == Kind::gap ? "no entry" : "two different entries",
                       teller->asking(*table, note->shown));
  }
  const typed::Ruling& ruling = model.book.rulings[std::get<RulingId>(probe.about)];
  const std::string question = teller->asking(std::get<RulingId>(probe.about), note->shown);
  if (probe.kind == Kind::gap) {
    return ruling.type.kind == TypeKind::boolean ? fmt::format("no rule says whether `{}` holds here", question)
                                                 : fmt::format("no rule says what `{}` is here", question);
  }
  const std::array<RuleId, 2> rules = clashing_rules(model.book, probe, note->hit.detail);
  const std::size_t answers = ruling.params.size();
  return fmt::format("two rules disagree on `{}`: {} says {}, and {} says {}", question,
                     cited(model.book.rules[rules[0]]), teller->value(ruling.type, note->shown[answers]),
                     cited(model.book.rules[rules[1]]), teller->value(ruling.type, note->shown[answers + 1]));
}

std::string word_out_of_range(const Occasion& at) {
  const auto overrun = static_cast<flow::Overrun>(at.note->shown[0]);
  if (overrun == flow::Overrun::no_card)
    return CardTeller(at.model, *at.teller).missing_card(std::span(at.note->shown).subspan(1));
  if (overrun == flow::Overrun::triggers) {
    return fmt::format("with `{}` announced, more than {} triggers are waiting at once",
                       at.model.book.events[EventId(static_cast<std::size_t>(at.note->shown[1]))].name,
                       limits::waiting_triggers);
  }
  const std::string& variable = at.probe.detail;
  const std::string code = code_of(at);
  const Value found = at.note->shown[1];
  const std::string range = fmt::format("{}..{}", at.note->shown[2], at.note->shown[3]);
  switch (overrun) {
    case flow::Overrun::value: return fmt::format("`{}` would become {}, outside its range {}", variable, found, range);
    case flow::Overrun::index:
      return fmt::format("`{}` has no place {}: its index runs over {}", variable, found, range);
    case flow::Overrun::argument:
      return fmt::format("the argument `{}` is {}, outside its range {}", code, found, range);
    case flow::Overrun::result: return fmt::format("the result `{}` is {}, outside its range {}", code, found, range);
    case flow::Overrun::divisor: return fmt::format("`{}` divides by zero", code);
    case flow::Overrun::no_unit: return fmt::format("`{}` needs a unit, and there is none", code);
    case flow::Overrun::no_member: return fmt::format("`{}` has no value, as there is nothing to compare", code);
    case flow::Overrun::cost:
      return fmt::format("a step of a path would cost {} (`{}`), less than nothing", found, code);
    case flow::Overrun::repeats: return fmt::format("something is to be repeated {} times (`{}`)", found, code);
    default: return fmt::format("{} dice are to be rolled (`{}`)", found, code);
  }
}

std::string word_violation(const Occasion& at) {
  const auto& [model, probe, note, teller, cells] = at;
  if (const auto* id = std::get_if<VariableId>(&probe.about)) {
    const typed::Variable& variable = model.book.variables[*id];
    const std::size_t offset = cell_offset(variable, note->shown);
    return fmt::format("`{}` is still {} when {} ends, and should be back at {}",
                       show_cell(model.book, variable, offset, teller->units()),
                       teller->value(variable.type, cells[variable.first_cell + offset]),
                       cited(model.book.routines[variable.must_clear_by]),
                       teller->value(variable.type, declared_start(variable, offset)));
  }
  const typed::Property& property = model.book.properties[std::get<PropertyId>(probe.about)];
  std::string moment;
  if (property.routine) {
    const std::string args = flow::detail_suffix(probe, note->hit.detail);
    moment = fmt::format(" {} `{}{}`", property.moment == typed::Property::Moment::before ? "before" : "after",
                         model.book.routines[property.routine].name, args.empty() ? "" : "(" + args.substr(1) + ")");
  }
  return fmt::format("the promise `{}` is broken{}", property.name, moment);
}

std::string word_no_setup(const Occasion& at) {
  return fmt::format("no set-up meets all the assumptions of `{}`", at.probe.subject);
}

std::string word_impossible(const Occasion& at) {
  return fmt::format("`{}` is meant to be possible, and no way of playing brings it about", at.probe.subject);
}

std::string word_unreachable_step(const Occasion& at) {
  const typed::Routine& stage = at.model.book.routines[std::get<RoutineId>(at.probe.about)];
  if (stage.event)
    return fmt::format("the trigger `{}` never answers `{}`", stage.name, at.model.book.events[stage.event].name);
  const bool phase = stage.kind == typed::Routine::Kind::phase;
  return fmt::format("the {} `{}` never happens", phase ? "phase" : "step", at.probe.subject);
}

std::string word_dead_option(const Occasion& at) {
  return fmt::format("the option `{}` in `{}` is never on offer", at.probe.detail, at.probe.subject);
}

std::string word_dead_rule(const Occasion& at) {
  const RulingId ruling = at.model.book.rules[std::get<RuleId>(at.probe.about)].ruling;
  return fmt::format("the rule `{}` never decides `{}`", at.probe.subject, at.model.book.rulings[ruling].name);
}

std::string word_no_effect(const Occasion& at) {
  return std::holds_alternative<RuleId>(at.probe.about)
             ? fmt::format("the exception `{}` always gives the answer that would hold without it", at.probe.subject)
             : fmt::format("the step `{}` happens, and never changes anything", at.probe.subject);
}

std::string word_unused_transition(const Occasion& at) {
  const std::string& edge = at.probe.detail;
  const std::size_t arrow = edge.find("->");
  return fmt::format("no `{}` ever changes from {} to {}", at.probe.subject, edge.substr(0, arrow),
                     edge.substr(arrow + 2));
}

std::string word_vacuous(const Occasion& at) {
  return fmt::format("the promise `{}` is empty: the situation that it speaks of never comes about", at.probe.subject);
}

}  // namespace ruleproof
