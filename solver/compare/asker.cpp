#include "solver/compare/asker.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "model/flow/fragments.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "model/typing/cells.h"

namespace ruleproof::compare {

namespace {

Interval argument_range(const Correspondence& link, RulingId ruling, std::size_t position) {
  const LocalId param = link.from.book.rulings[ruling].params[position];
  const Interval own = link.from.graph.local_ranges[param];
  if (!link.from.book.locals[param].type.open) return link.from.book.locals[param].type.range;
  if (!link.rulings[ruling]) return own;
  const std::vector<LocalId>& others = link.to.book.rulings[link.rulings[ruling]].params;
  const Interval other = position < others.size() ? link.to.graph.local_ranges[others[position]] : own;
  return own.size() == 0 ? other : other.size() == 0 ? own : hull(own, other);
}

bool is_hole_of(RulingId ruling, const flow::Probe& probe) {
  const auto* about = std::get_if<RulingId>(&probe.about);
  return probe.role == flow::Probe::Role::alarm && about != nullptr && *about == ruling;
}

}  // namespace

Asker::Asker(const Correspondence& link) : model_{link.from.sources, link.from.book} {
  const Model& book = link.from;
  flow::Fragments fragments(book.sources, book.book);
  for (const RulingId id : book.book.rulings.ids()) {
    Question question;
    const std::vector<LocalId>& params = book.book.rulings[id].params;
    for (const LocalId param : params) {
      Type type = book.book.locals[param].type;
      const Interval range = type.range = argument_range(link, id, question.params.size());
      if (range.size() == 0) break;
      question.params.push_back(fragments.add_free(type, range));
      fragments.bind(param, question.params.back());
    }
    if (question.params.size() == params.size()) question.ask = fragments.ask(id);
    questions_.add(std::move(question));
  }
  for (const typed::Assumption& assumption : book.book.assumptions)
    assumptions_.push_back(fragments.lower(assumption.condition));
  flow::Graph& graph = model_.graph = fragments.graph();
  const flow::NodeId end = graph.nodes.add({.what = flow::End{}, .routine = book.book.plays[0]});
  graph.admits = graph.exprs.add({.value = 1, .range = {1, 1}});
  for (const RoutineId play : book.book.plays) {
    flow::Expr all{flow::Op::logical_and, true, true, true, 0, assumptions(play), {0, 1}};
    admits_[play] = all.args.empty() ? graph.admits : graph.exprs.add(std::move(all));
  }
  graph.entries.add({.play = book.book.plays[0], .start = end, .last = end, .admits = graph.admits});
}

std::vector<flow::ExprId> Asker::assumptions(RoutineId play) const {
  std::vector<flow::ExprId> found;
  for (std::size_t index = 0; index < assumptions_.size(); ++index) {
    const RoutineId of = model_.book.assumptions[index].play;
    if (!of || of == play) found.push_back(assumptions_[index]);
  }
  return found;
}

std::vector<VariableId> Asker::reads(flow::ExprId expr) const {
  std::set<VariableId> variables;
  flow::walk(model_.graph, {&expr, 1}, [&](const flow::Expr& part) {
    if (part.op == flow::Op::load && part.id<VariableId>().index < model_.book.variables.size())
      variables.insert(part.id<VariableId>());
  });
  return {variables.begin(), variables.end()};
}

std::vector<bool> Asker::holes(RulingId ruling) const {
  std::vector<bool> own;
  for (const flow::Probe& probe : model_.graph.probes) own.push_back(is_hole_of(ruling, probe));
  return own;
}

Machine Asker::machine(RulingId ruling, const std::vector<Value>& readings) const {
  std::vector<bool> alarms;
  for (const flow::Probe& probe : model_.graph.probes) alarms.push_back(probe.role == flow::Probe::Role::alarm);
  return Machine(Program(model_, {flow::EntryId(0), readings}, {.watched = alarms, .roots = {questions_[ruling].ask}}));
}

Asker::Reply Asker::reply(Machine& machine, RulingId ruling, const AskedState& situation) const {
  const Question& question = questions_[ruling];
  std::copy(situation.state.cells.begin(), situation.state.cells.end(), machine.slots().begin());
  for (std::size_t index = 0; index < question.params.size(); ++index) {
    machine.slots()[model_.graph.stores[question.params[index]].first] = situation.arguments[index];
  }
  Reply reply{.value = machine.evaluate(question.ask)};
  if (machine.new_hits.empty()) return reply;
  const flow::Probe& last = model_.graph.probes[machine.new_hits.back().probe];
  reply.fault = info(reply.value == no_value ? last.kind : model_.graph.probes[machine.new_hits[0].probe].kind).name;
  for (const flow::Hit hit : machine.new_hits) {
    if (is_hole_of(ruling, model_.graph.probes[hit.probe])) reply.hole = model_.graph.probes[hit.probe].kind;
  }
  machine.new_hits.clear();
  machine.forget_hits();
  return reply;
}

std::string Asker::call_text(RulingId ruling, const AskedState& situation) const {
  const typed::Book& book = model_.book;
  std::vector<std::string> arguments;
  for (const LocalId param : book.rulings[ruling].params) {
    arguments.push_back(show_value(book, book.locals[param].type, situation.arguments[arguments.size()],
                                   numbered_units(book, situation.state)));
  }
  return book.rulings[ruling].name + (arguments.empty() ? "" : "(" + joined(arguments, ", ") + ")");
}

std::string Asker::reply_text(RulingId ruling, const Reply& reply, const AskedState& situation) const {
  if (reply.value == no_value) return fmt::format("unanswered ({})", reply.fault.empty() ? "a fault" : reply.fault);
  const typed::Book& book = model_.book;
  const std::string value =
      show_value(book, book.rulings[ruling].type, reply.value, numbered_units(book, situation.state));
  return reply.fault.empty() ? value : fmt::format("{} by `meanwhile` ({})", value, reply.fault);
}

Story Asker::story(RulingId ruling, RoutineId play, const AskedState& situation, const Reply& reply) {
  // A story shows what its play reads and consults, so the empty play is dressed up as this question.
  flow::Entry& entry = model_.graph.entries[flow::EntryId(0)];
  std::vector<flow::ExprId> roots = assumptions(play);
  roots.push_back(questions_[ruling].ask);
  std::set<flow::StoreId> stores;
  std::set<AmbiguityId> ambiguities;
  flow::walk(model_.graph, roots, [&](const flow::Expr& part) {
    if (part.op == flow::Op::reading) ambiguities.insert(part.id<AmbiguityId>());
    if (part.op == flow::Op::load && part.id<VariableId>().index < model_.book.variables.size())
      stores.insert(part.id<flow::StoreId>());
  });
  entry.play = play;
  entry.reads.assign(stores.begin(), stores.end());
  entry.ambiguities.assign(ambiguities.begin(), ambiguities.end());
  const std::string call = call_text(ruling, situation);
  const std::string answer = reply_text(ruling, reply, situation);
  std::vector<std::string> expects;
  if (reply.value != no_value && reply.fault.empty()) expects.push_back(call + " == " + answer);
  Story story = Narration(model_, {flow::EntryId(0), situation.readings}, situation.state)
                    .story(model_.book.rulings[ruling].name + "_after", expects);
  const std::size_t place = expects.empty() ? story.example.rfind('}') : story.example.rfind("expect " + call);
  story.example.insert(place, (expects.empty() ? "  ask " : "ask ") + call + (expects.empty() ? "\n" : "\n  "));
  story.summary = fmt::format("Asked there, {} is {}.", call, answer);
  story.events = {{.type = Event::Type::ruling,
                   .text = story.summary,
                   .citation = model_.book.rulings[ruling].citation,
                   .location = model_.sources.locate(model_.book.rulings[ruling].span)}};
  return story;
}

}  // namespace ruleproof::compare
