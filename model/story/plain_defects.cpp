// The messages of the defects that runs meet, in English. Their code is in wording.cpp.
#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/english/orders.h"
#include "model/flow/shown.h"
#include "model/story/narrator.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"

namespace ruleproof {
namespace {

using english::Clause;
using english::Mention;
using english::Noun;
using english::Speaker;

// A message is a headline, so what is longer than this is left to the notes and the replay.
constexpr std::size_t longest_part = 120;

template <class What>
const What* as(const typed::Stmt* stmt) {
  return stmt == nullptr ? nullptr : std::get_if<What>(&stmt->what);
}

std::string unanswered(const Occasion& at, const Speaker& speaker) {
  const typed::Book& book = at.model.book;
  const english::Names& names = speaker.names;
  if (const auto* id = std::get_if<TableId>(&at.probe.about)) {
    const typed::Table& table = book.tables[*id];
    english::Words keys;
    for (const english::Argument& key : speaker.with_values(english::mention_of(book, *id), at.note->shown).args)
      keys.push_back(key.noun.text);
    return fmt::format("the table {} has {} for {}", names.title(table),
                       at.probe.kind == Kind::gap ? "no entry" : "two different entries", listed(keys));
  }
  const Mention asked =
      speaker.with_values(english::mention_of(book, std::get<RulingId>(at.probe.about)), at.note->shown);
  if (at.probe.kind == Kind::gap) {
    // A reader would have to wait too long for the verb.
    const std::string question = question_of(names, asked);
    const bool is_late =
        question.starts_with("what the ") && question.ends_with(" is") && question.size() > longest_part / 3;
    return is_late ? "no rule gives " + noun_of(names, asked).text : "no rule says " + question;
  }
  const std::array<RuleId, 2> rules = clashing_rules(book, at.probe, at.note->hit.detail);
  const auto answer = [&](std::size_t which) {
    return speaker.value(asked.type, at.note->shown[asked.slots.size() + which]).text;
  };
  const std::size_t first = book.rules[rules[0]].span < book.rules[rules[1]].span ? 0 : 1;
  return fmt::format("two rules disagree on {}: {} says {}, and {} says {}", question_of(names, asked),
                     names.rule(rules[first]), answer(first), names.rule(rules[1 - first]), answer(1 - first));
}

// Whether every local that it takes from outside has a value.
bool is_settled(const Speaker& speaker, typed::ExprId id) {
  const typed::Book& book = speaker.names.book;
  bool settled = true;
  typed::walk_expression(book, id, [&](const typed::Expr& expr) {
    if (expr.op != typed::Op::local || speaker.facts.locals.contains(expr.id<LocalId>())) return;
    const Span own = book.locals[expr.id<LocalId>()].span;
    const Span whole = book.exprs[id].span;
    settled = settled && own.file == whole.file && whole.begin <= own.begin && own.end <= whole.end;
  });
  return settled;
}

std::string broken(const Occasion& at, Speaker& speaker) {
  const typed::Book& book = at.model.book;
  const english::Names& names = speaker.names;
  if (const auto* id = std::get_if<VariableId>(&at.probe.about)) {
    const typed::Variable& variable = book.variables[*id];
    const std::size_t offset = cell_offset(variable, at.note->shown);
    const Clause still = at.teller->cast().holding(*id, offset, at.cells[variable.first_cell + offset]);
    return fmt::format("{} ends while {}, which should have been cleared",
                       names.cited(book.routines[variable.must_clear_by]), still.text());
  }
  const typed::Property& promise = book.properties[std::get<PropertyId>(at.probe.about)];
  std::string text = promise.says.empty() ? "the promise " + names.title(promise)
                                          : "the promise that " + sentence_in_scope(speaker, promise);
  text += " is broken";
  if (promise.routine)
    text += " as " + names.title(book.routines[promise.routine]) +
            (promise.moment == typed::Property::Moment::before ? " begins" : " ends");
  const std::string reason =
      is_settled(speaker, promise.condition) ? speaker.reason(promise.condition, false).text() : "";
  return reason.empty() || reason.size() > longest_part ? text : text + ": " + reason;
}

// The expression that a note stands at, as a noun.
std::string thing_at(const Occasion& at, Speaker& speaker) {
  const Span span = at.model.graph.exprs[at.note->expr].span;
  for (const typed::ExprId id : at.model.book.exprs.ids()) {
    const typed::Expr& expr = at.model.book.exprs[id];
    if (expr.span == span && expr.type.kind == TypeKind::integer) return speaker.noun(id).text;
  }
  return "";
}

// What an assignment changes, with its indexes by their values where those can be told.
std::optional<Mention> target_of(const typed::Stmt* stmt, Speaker& speaker) {
  const auto* assign = as<typed::Assign>(stmt);
  std::optional<Mention> target = assign == nullptr ? std::nullopt : speaker.mention(assign->target);
  for (std::size_t at = 0; assign != nullptr && target && at < target->args.size(); ++at) {
    const std::optional<Value> index = speaker.facts.value_of(speaker.names.book.exprs[assign->target].args[at]);
    if (index) target->args[at].noun = speaker.value(target->args[at].type, *index);
  }
  return target;
}

std::string overrun(const Occasion& at, Speaker& speaker, const typed::Stmt* stmt) {
  const auto what = static_cast<flow::Overrun>(at.note->shown[0]);
  if (what != flow::Overrun::value && what != flow::Overrun::argument && what != flow::Overrun::result) return "";
  const Value found = at.note->shown[1];
  const std::string limit = found < at.note->shown[2] ? fmt::format("the least allowed is {}", at.note->shown[2])
                                                      : fmt::format("the most allowed is {}", at.note->shown[3]);
  if (what == flow::Overrun::value) {
    const std::optional<Mention> target = target_of(stmt, speaker);
    if (!target || target->type.kind != TypeKind::integer) return "";
    return fmt::format("{} would become {}, and {}", noun_of(speaker.names, *target).text, found, limit);
  }
  const std::string thing = thing_at(at, speaker);
  return thing.empty() || thing.size() > longest_part ? ""
                                                      : fmt::format("{} would come to {}, and {}", thing, found, limit);
}

std::string uneven(const Occasion& at, Speaker& speaker) {
  const std::string thing = thing_at(at, speaker);
  const std::string sum = fmt::format("{} divided by {}", at.note->shown[0], at.note->shown[1]);
  if (thing.empty() || thing.size() > longest_part) return "no rule says which way to round " + sum;
  return fmt::format("no rule says which way to round {}, which here is {}", thing, sum);
}

std::string illegal_change(const Occasion& at, Speaker& speaker, const typed::Stmt* stmt) {
  const std::optional<Mention> target = target_of(stmt, speaker);
  if (!target) return "";
  const auto id = std::get<EnumId>(at.probe.about);
  const typed::Enum& chart = at.model.book.enums[id];
  const auto count = static_cast<Value>(chart.values.size());
  const Value from = at.note->hit.detail / count;
  const Value to = at.note->hit.detail % count;
  english::Words places;
  for (const typed::Edge& edge : chart.edges) {
    for (const RoutineId stage : edge.from == from && edge.to == to ? edge.within : std::vector<RoutineId>())
      places.push_back(speaker.names.cited(at.model.book.routines[stage]));
  }
  const Noun changing =
      target->args.size() == 1 && target->args[0].type.unit ? target->args[0].noun : noun_of(speaker.names, *target);
  return fmt::format("{} from {} to {}, which {}", clause_of(changing, "goes").text(), speaker.names.word(id, from),
                     speaker.names.word(id, to),
                     places.empty() ? "the book does not allow" : "is allowed only in " + listed(places, "or"));
}

english::Words option_titles(const typed::Choose& choose, const english::Names& names) {
  english::Words titles;
  for (const typed::Option& option : choose.options) titles.push_back(names.title(option.declared));
  return titles;
}

// Its binders may still have the values of an earlier pick.
english::Group members_of(const typed::Pick& pick, Speaker& speaker) {
  for (const typed::Binder& binder : pick.binders.list) speaker.facts.locals.erase(binder.local);
  return speaker.group(pick.binders);
}

std::string nothing_to_choose(Speaker& speaker, const typed::Stmt* stmt) {
  if (const auto* choose = as<typed::Choose>(stmt)) {
    return fmt::format("{} must pick {}, and {} allowed", chooser_of(speaker, choose->chooser).text,
                       listed(option_titles(*choose, speaker.names), "or"),
                       choose->options.size() == 1   ? "that is not"
                       : choose->options.size() == 2 ? "neither is"
                                                     : "none is");
  }
  const auto* pick = as<typed::Pick>(stmt);
  if (pick == nullptr) return "";
  if (const typed::Domain& pile = pick->binders.list[0].domain;
      pile.kind == typed::Domain::Kind::pile && !pick->binders.where && pick->binders.list.size() == 1)
    return fmt::format("a card must be {} from {}, which is empty", pick->drawn ? "drawn" : "picked",
                       speaker.pile(pile.items[0]).text);
  english::Group members = members_of(*pick, speaker);
  if (members.one().size() > longest_part) members = {members.head, members.owner, " that the rules allow"};
  const std::string who = pick->random ? "chance" : chooser_of(speaker, pick->chooser).text;
  return fmt::format("{} must pick {}, and there is none", who, members.one());
}

std::string nobody_chooses(Speaker& speaker, const typed::Stmt* stmt) {
  if (const auto* choose = as<typed::Choose>(stmt)) {
    const std::string deed = english::is_may(*choose) ? deed_of(speaker, *choose, 0) : "";
    if (!deed.empty()) return "no rule says who decides whether to " + deed;
    return "no rule says who chooses between " + listed(option_titles(*choose, speaker.names));
  }
  const auto* pick = as<typed::Pick>(stmt);
  if (pick == nullptr) return "";
  english::Words parts;
  for (const typed::Binder& binder : pick->binders.list) {
    const std::string purpose = purpose_of(speaker, binder.local);
    parts.push_back(purpose.starts_with(" as ") ? purpose.substr(4)
                                                : "the " + speaker.names.type_noun(binder.domain.type) + purpose);
  }
  return "no rule says who picks " + listed(parts);
}

// Several statements may meet such a defect, so it says where.
std::string in_its_step(const Occasion& at, const english::Names& names, const std::string& text) {
  const auto stage = std::ranges::find(at.model.book.routines, at.probe.subject, &typed::Routine::name);
  return text.empty() || stage == at.model.book.routines.end() ? text : "in " + names.title(*stage) + ", " + text;
}

}  // namespace

std::string plain_defect(const Occasion& at, Speaker& speaker, const typed::Stmt* stmt) {
  switch (at.probe.kind) {
    case Kind::gap:
    case Kind::contradiction: {
      if (const auto* map = std::get_if<EnumId>(&at.probe.about)) {
        const Type place{TypeKind::enumeration, *map};
        return fmt::format("no way leads from {} to {}, so there is no distance between them",
                           speaker.value(place, at.note->shown[0]).text, speaker.value(place, at.note->shown[1]).text);
      }
      const bool asked =
          std::holds_alternative<RulingId>(at.probe.about) || std::holds_alternative<TableId>(at.probe.about);
      return asked ? unanswered(at, speaker) : "";
    }
    case Kind::violation: return broken(at, speaker);
    case Kind::out_of_range: return overrun(at, speaker, stmt);
    case Kind::rounding: return uneven(at, speaker);
    case Kind::illegal_transition: return illegal_change(at, speaker, stmt);
    case Kind::dead_end: return in_its_step(at, speaker.names, nothing_to_choose(speaker, stmt));
    case Kind::no_chooser: return in_its_step(at, speaker.names, nobody_chooses(speaker, stmt));
    default: return "";
  }
}

}  // namespace ruleproof
