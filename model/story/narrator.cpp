#include "model/story/narrator.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/english/lexicon.h"
#include "model/english/orders.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"
#include "platform/stop.h"

namespace ruleproof {
namespace {

using english::as_sentence;
using english::clause_of;
using english::Noun;
using english::Speaker;

const flow::Choice& choice_of(const Model& model, const Machine& machine) {
  return std::get<flow::Choice>(model.graph.nodes[machine.node()].what);
}

// The binders whose values the machine offers, if the statement has just those.
const typed::Binders* binders_picked(const typed::Stmt* stmt, const flow::Choice& choice) {
  const typed::Binders* binders = nullptr;
  if (const auto* pick = std::get_if<typed::Pick>(stmt != nullptr ? &stmt->what : nullptr)) binders = &pick->binders;
  if (const auto* order = std::get_if<typed::AnyOrder>(stmt != nullptr ? &stmt->what : nullptr))
    binders = &order->binders;
  return binders != nullptr && choice.of != flow::Choice::Of::subset && choice.labels.empty() &&
                 binders->list.size() == choice.binders.size()
             ? binders
             : nullptr;
}

// "retreats", "does not retreat"
std::string doing(const std::string& deed, bool taken) {
  english::Words words = english::split_at_spaces(deed);
  words[0] = taken ? english::third_person_of(words[0]) : "does not " + words[0];
  return english::phrase_of(words);
}

}  // namespace

Narrator::Narrator(const Model& model, const Scenario& scenario, const Teller& teller)
    : model_(model), scenario_(scenario), teller_(teller) {}

const typed::Stmt* Narrator::statement_at(Span span) const {
  const auto [entry, is_new] = statements_.try_emplace(span, nullptr);
  if (!is_new || !span.file) return entry->second;
  stop_point();
  const auto found = std::ranges::find(model_.book.stmts, span, &typed::Stmt::span);
  return entry->second = found == model_.book.stmts.end() ? nullptr : &*found;
}

// A statement can name only the locals in its sight, and each of those was given its value on the way to it. So the
// latest value is the right one.
Speaker Narrator::speaker_at(const Machine& machine, flow::NodeId node) const {
  Speaker speaker(teller_.names(), teller_.namer());
  speaker.facts.readings = scenario_.readings;
  speaker.facts.locals = locals_;
  for (const flow::UnitLoop& loop : model_.graph.entries[scenario_.entry].unit_loops) {
    const auto* each = std::get_if<typed::For>(&model_.book.stmts[loop.stmt].what);
    if (each == nullptr || node < loop.first || loop.last < node) continue;
    const flow::Store& cursor = model_.graph.stores[loop.cursor];
    for (const typed::Binder& binder : each->binders.list) {
      if (model_.book.locals[binder.local].name == cursor.name)
        speaker.facts.locals[binder.local] = machine.slots()[cursor.first];
    }
  }
  return speaker;
}

void Narrator::remember(RoutineId id, std::span<const Value> args) {
  if (model_.book.routines[id].event) outside_trigger_ = locals_;
  for (std::size_t at = 0; at < args.size(); ++at) locals_[model_.book.routines[id].params[at]] = args[at];
}

void Narrator::remember(const Machine& machine, std::size_t index) {
  const typed::Binders* binders =
      binders_picked(statement_at(model_.graph.nodes[machine.node()].span), choice_of(model_, machine));
  for (std::size_t at = 0; binders != nullptr && at < binders->list.size(); ++at)
    locals_[binders->list[at].local] = machine.option(index)[at];
}

void Narrator::leave(RoutineId id) {
  if (model_.book.routines[id].event) locals_ = outside_trigger_;
}

std::string Narrator::begins(RoutineId id, std::span<const Value> args, const std::string& within) {
  const typed::Routine& stage = model_.book.routines[id];
  const Speaker speaker(teller_.names(), teller_.namer());
  english::Words given;
  for (std::size_t at = 0; at < args.size(); ++at) {
    const typed::Local& param = model_.book.locals[stage.params[at]];
    const bool needs_name = param.type.kind == TypeKind::boolean ||
                            (param.type.kind == TypeKind::integer && speaker.has_telling_name(stage.params[at]));
    given.push_back((needs_name ? speaker.names.of({.name = param.name, .called = param.called}) + ": " : "") +
                    speaker.value(param.type, args[at]).text);
  }
  const std::string details = given.empty() ? "" : " (" + joined(given, ", ") + ")";
  stages_.try_emplace(within, teller_.names().of(stage) + details);
  if (stage.says.empty()) return as_sentence(teller_.names().title(stage) + " begins" + details);
  return as_sentence(
      own_sentence(speaker.names, speaker.with_values({stage, slots_of(model_.book, stage.params)}, args)));
}

std::string Narrator::changes(VariableId id, std::size_t offset, Value from, Value to) const {
  const english::Cast& cast = teller_.cast();
  if (model_.book.variables[id].type.kind != TypeKind::integer)
    return as_sentence(with_now(cast.holding(id, offset, to)));
  const Noun track = noun_of(teller_.names(), cast.cell(id, offset));
  return as_sentence(clause_of(track, fmt::format("goes from {} to {}", from, to)).text());
}

std::string Narrator::answers(RulingId id, std::span<const Value> shown, const std::vector<RuleId>& rules) const {
  const Speaker speaker(teller_.names(), teller_.namer());
  const english::Mention asked = speaker.with_values(english::mention_of(model_.book, id), shown);
  english::Words titles;
  for (const RuleId rule : rules) {
    if (model_.book.rules[rule].ruling == id) titles.push_back(speaker.names.rule(rule));
  }
  return as_sentence((titles.empty() ? "" : "by " + listed(titles) + ", ") +
                     speaker.answer(asked, shown.back()).text());
}

std::string Narrator::announces(EventId id, std::span<const Value> shown) const {
  const typed::Event& event = model_.book.events[id];
  const Speaker speaker(teller_.names(), teller_.namer());
  const english::Mention news = speaker.with_values({event, slots_of(model_.book, event.params)}, shown);
  english::Words given;
  for (const english::Argument& arg : news.args) given.push_back(arg.noun.text);
  english::Words answers;
  for (std::size_t at = 0; at < event.triggers.size(); ++at) {
    if (shown[given.size() + at] != 0) answers.push_back(speaker.names.cited(model_.book.routines[event.triggers[at]]));
  }
  if (!event.says.empty())
    return as_sentence(own_sentence(speaker.names, news) +
                       (answers.empty() ? "" : ", which sets off " + listed(answers)));
  return as_sentence(speaker.names.title(event) + " is announced" + (given.empty() ? "" : " for " + listed(given)) +
                     (answers.empty() ? ", and nothing answers it" : ", and sets off " + listed(answers)));
}

Noun Narrator::chooser(const Machine& machine) const {
  const flow::Choice& choice = choice_of(model_, machine);
  if (choice.by == flow::Choice::By::named)
    return teller_.names().value({.kind = TypeKind::enumeration, .enumeration = choice.who_enum}, machine.chooser());
  return {choice.by == flow::Choice::By::chance    ? "chance"
          : choice.by == flow::Choice::By::outside ? "another rule book"
                                                   : "somebody"};
}

std::optional<UnitRef> Narrator::unit_concerned(const typed::Stmt& stmt, const Speaker& speaker) const {
  const typed::Book& book = model_.book;
  std::set<LocalId> units;
  const auto note = [&](const typed::Stmt& part) {
    for (const typed::ExprId id : typed::expressions_in(book, part)) {
      typed::walk_expression(book, id, [&](const typed::Expr& expr) {
        if (expr.op != typed::Op::local || !expr.type.unit) return;
        if (book.locals[expr.id<LocalId>()].span < stmt.span) units.insert(expr.id<LocalId>());
      });
    }
  };
  note(stmt);
  for (const typed::Block* block : typed::blocks_in(stmt)) typed::walk_statements(book, *block, note);
  const auto known = units.size() == 1 ? speaker.facts.locals.find(*units.begin()) : speaker.facts.locals.end();
  if (known == speaker.facts.locals.end() || known->second == 0) return std::nullopt;
  return UnitRef{book.locals[known->first].type.unit, known->second};
}

// The unit whose turn it is in the innermost `for` that is written around the statement.
std::string Narrator::unit_in_turn(const Machine& machine) const {
  const Span span = model_.graph.nodes[machine.node()].span;
  for (const flow::UnitLoop& loop : model_.graph.entries[scenario_.entry].unit_loops) {
    const typed::Stmt& each = model_.book.stmts[loop.stmt];
    const bool is_around = std::holds_alternative<typed::For>(each.what) && each.span.file == span.file &&
                           each.span.begin <= span.begin && span.end <= each.span.end;
    if (is_around && loop.first <= machine.node() && machine.node() <= loop.last)
      return teller_.namer()({loop.type, machine.slots()[model_.graph.stores[loop.cursor].first]});
  }
  return "";
}

std::string Narrator::takes_option(const Machine& machine, const typed::Stmt& stmt, std::size_t taken) const {
  const auto& choose = std::get<typed::Choose>(stmt.what);
  Speaker speaker = speaker_at(machine, machine.node());
  const Noun who = chooser(machine);
  const bool declined = english::is_may(choose) && taken == 1;
  const std::size_t meant = declined ? 0 : taken;
  const typed::Declared& option = choose.options[meant].declared;
  const std::string deed = deed_of(speaker, choose, meant);
  const auto chooses = [&](const std::string& what) {
    return clause_of(who, "chooses").text() + (declined ? " not to " : " to ") + what;
  };
  const auto decides = [&](const std::string& what) { return clause_of(who, "decides").text() + " that " + what; };
  if (!option.says.empty()) {
    if (deed.empty()) return decides(sentence_in_scope(speaker, option, declined));
    return declined && !option.denial.empty()
               ? clause_of(who, "chooses").text() + " to " + sentence_in_scope(speaker, option, true)
               : chooses(deed);
  }
  std::string plainly =
      !deed.empty() ? chooses(deed)
                    : clause_of(who, declined ? "declines" : "picks").text() + " " + speaker.names.title(option);
  const std::optional<UnitRef> unit = unit_concerned(stmt, speaker);
  if (!unit) return plainly;
  const std::string piece = teller_.namer()(*unit);
  const std::string label = speaker.names.of(option);
  if (deed.empty() && english::is_participle(label)) return decides(piece + (declined ? " is not " : " is ") + label);
  const bool own = piece.starts_with(english::possessive(who.text) + " ");
  const bool one_word = !deed.empty() && deed.find(' ') == std::string::npos;
  if (own && !deed.empty() && !english::is_done_to_a_piece(english::split_at_spaces(deed)[0]))
    return piece + " " + doing(deed, !declined);
  const bool enemy =
      !own && speaker.names.side_field(unit->type) && choice_of(model_, machine).by == flow::Choice::By::named;
  if (!one_word || !(enemy || english::is_done_to_a_piece(deed))) return "for " + piece + ", " + plainly;
  const std::string link(english::preposition_after(deed) == "at" ? "at " : "");
  return plainly + " " + link + piece;
}

std::string Narrator::takes_values(const Machine& machine, const typed::Binders& binders,
                                   std::span<const Value> values) const {
  Speaker speaker = speaker_at(machine, machine.node());
  const bool orders = choice_of(model_, machine).sets_order();
  english::Words parts;
  for (std::size_t at = 0; at < values.size(); ++at) {
    const LocalId local = binders.list[at].local;
    const Type& type = model_.book.locals[local].type;
    const std::string purpose = orders ? "" : purpose_of(speaker, local);
    const bool bare_number = type.kind == TypeKind::integer && !purpose.starts_with(" as ");
    parts.push_back((bare_number ? "the number " : "") + speaker.value(type, values[at]).text + purpose);
  }
  const std::string unit = orders ? "" : unit_in_turn(machine);
  if (machine.option_count() > 1)
    return (unit.empty() ? "" : "for " + unit + ", ") + clause_of(chooser(machine), "picks").text() + " " +
           listed(parts) +
           (orders                                 ? " to go next"
            : choice_of(model_, machine).seats > 0 ? ", in secret"
                                                   : "");
  return "there is no choice but " + listed(parts);
}

std::string Narrator::picks(const Machine& machine, std::size_t index) const {
  const flow::Choice& choice = choice_of(model_, machine);
  const std::span<const Value> values = machine.option(index);
  const typed::Stmt* stmt = statement_at(model_.graph.nodes[machine.node()].span);
  if (const typed::Binders* binders = binders_picked(stmt, choice))
    return as_sentence(takes_values(machine, *binders, values));
  if (stmt != nullptr && std::holds_alternative<typed::Choose>(stmt->what)) {
    if (machine.option_count() == 1) return as_sentence("there is no choice but " + option(machine, index));
    return as_sentence(takes_option(machine, *stmt, static_cast<std::size_t>(values[0])));
  }
  if (choice.of == flow::Choice::Of::reroll || choice.trigger) return "";
  if (choice.of == flow::Choice::Of::subset) {
    const std::string group = teller_.names().title({.name = model_.graph.stores[choice.binders[0].store].name});
    return as_sentence(clause_of(chooser(machine), "picks").text() + " " +
                       (values[0] == 0 ? "no more" : option(machine, index)) + " for " + group);
  }
  return as_sentence(clause_of(chooser(machine), "picks").text() + " " + option(machine, index) +
                     (choice.sets_order() ? " to come next" : ""));
}

std::string Narrator::option(const Machine& machine, std::size_t index) const {
  const flow::Choice& choice = choice_of(model_, machine);
  const std::span<const Value> values = machine.option(index);
  Speaker speaker = speaker_at(machine, machine.node());
  if (!choice.labels.empty()) {
    const auto taken = static_cast<std::size_t>(values[0]);
    const typed::Stmt* stmt = statement_at(model_.graph.nodes[machine.node()].span);
    const auto* choose = std::get_if<typed::Choose>(stmt != nullptr ? &stmt->what : nullptr);
    if (choose == nullptr) return reworded("`" + choice.labels[taken] + "`");
    const typed::Declared& declared = choose->options[taken].declared;
    return declared.says.empty() ? speaker.names.title(declared)
                                 : english::in_quotes(sentence_in_scope(speaker, declared));
  }

  english::Words parts;
  for (std::size_t at = 0; at < values.size(); ++at)
    parts.push_back(speaker.value(model_.graph.stores[choice.binders[at].store].type, values[at]).text);
  return listed(parts);
}

std::string Narrator::question(const Machine& machine) const {
  const flow::Choice& choice = choice_of(model_, machine);
  const typed::Stmt* stmt = statement_at(model_.graph.nodes[machine.node()].span);
  Speaker speaker = speaker_at(machine, machine.node());
  const std::string chooses = clause_of(chooser(machine), "chooses").text();
  if (choice.weight || choice.trigger) return "";
  if (choice.sets_order()) return chooses + " what comes next";
  if (const typed::Binders* binders = binders_picked(stmt, choice)) {
    english::Words parts;
    for (const typed::Binder& binder : binders->list) {
      const std::string general = speaker.names.type_noun(binder.domain.type);
      const std::string purpose = purpose_of(speaker, binder.local);
      parts.push_back(purpose.starts_with(" as ") ? purpose.substr(4) : english::with_article(general) + purpose);
    }
    return chooses + " " + listed(parts);
  }
  const auto* choose = std::get_if<typed::Choose>(stmt != nullptr ? &stmt->what : nullptr);
  if (choose == nullptr) return "";
  const std::string deed = english::is_may(*choose) ? deed_of(speaker, *choose, 0) : "";
  const std::optional<UnitRef> unit =
      choose->options[0].declared.says.empty() ? unit_concerned(*stmt, speaker) : std::nullopt;
  return (unit ? "for " + teller_.namer()(*unit) + ", " : "") + chooses +
         (deed.empty() ? " an option" : " whether to " + deed);
}

std::string Narrator::rolls(const Machine& machine, const std::string& text) const {
  const typed::Stmt* stmt = statement_at(model_.graph.nodes[machine.node()].span);
  const auto* roll = std::get_if<typed::Roll>(stmt != nullptr ? &stmt->what : nullptr);
  Speaker speaker(teller_.names());
  if (roll == nullptr || text.empty() || text[0] < '0' || text[0] > '9') return text;
  const typed::Local& result = model_.book.locals[roll->local];
  const english::Words words = english::words_of(result.name);
  const bool is_lettered = words.size() == 1 || (words.size() == 2 && words[0].size() == 1);
  const bool says_nothing = !speaker.has_telling_name(roll->local) ||
                            (result.called.empty() && is_lettered && english::is_dice_word(words.back()));
  const bool describes = result.called.empty() && english::is_adjective(words.back());
  const std::string purpose = says_nothing ? ""
                              : describes  ? speaker.names.title({.name = result.name})
                                           : speaker.introduce(roll->local).text;
  const std::string unit = unit_in_turn(machine);
  const std::string about = unit.empty() || purpose.empty() ? unit + purpose : unit + " (" + purpose + ")";
  return about.empty() ? text : "For " + about + ", " + text;
}

std::string Narrator::reworded(const std::string& text) const {
  if (text.find_first_of("`_#[") == std::string::npos) return text;
  if (!rewording_) rewording_.emplace(teller_.names()).units = teller_.cast().units();
  return (*rewording_)(text);
}

std::string Narrator::defect(const Occasion& at, const Machine& machine, flow::NodeId node,
                             std::span<const Value> cells) const {
  Speaker speaker = speaker_at(machine, node);
  speaker.facts.cells = cells;
  const std::string own = plain_defect(at, speaker, statement_at(model_.graph.nodes[node].span));
  return own.empty() ? reworded(message_for(at)) : own;
}

}  // namespace ruleproof
