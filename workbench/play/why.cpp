// A traced run tells which rules decided, and the rest follows. `overrides` holds through chains, so a rule that no
// deciding rule overrides would itself have decided, had it applied.
#include "workbench/play/why.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/base/words.h"
#include "model/english/setups.h"
#include "model/machine/drive.h"

namespace ruleproof {
namespace {

struct Asking {
  RulingId ruling;
  std::vector<Value> arguments;
  std::vector<RuleId> deciding;
  // Absent for a gap or a contradiction.
  std::optional<Value> answer;
  std::vector<Value> cells;
  bool operator==(const Asking& other) const {
    return ruling == other.ruling && arguments == other.arguments && deciding == other.deciding &&
           answer == other.answer;
  }
};

// The different askings of one ruling, or of all, in the notes of one node, which began with these cells.
void add_askings(const Model& model, const std::vector<TracedNote>& notes, RulingId wanted,
                 const std::vector<Value>& cells, std::vector<Asking>& found) {
  // About a screen of answers.
  constexpr std::size_t most = 12;
  if (notes.empty()) return;
  IdVector<RulingId, std::vector<RuleId>> deciding(model.book.rulings.size());
  for (const TracedNote& note : notes) {
    const flow::Probe& probe = model.graph.probes[note.hit.probe];
    if (const auto* rule = std::get_if<RuleId>(&probe.about); rule != nullptr && probe.kind == Kind::dead_rule) {
      deciding[model.book.rules[*rule].ruling].push_back(*rule);
    }
    const auto* ruling = std::get_if<RulingId>(&probe.about);
    if (ruling == nullptr || (wanted && *ruling != wanted)) continue;
    if (probe.role == flow::Probe::Role::premise) deciding[*ruling].clear();
    const bool answered = probe.role == flow::Probe::Role::trace;
    const std::size_t count = model.book.rulings[*ruling].params.size();
    if ((!answered && probe.role != flow::Probe::Role::alarm) || note.shown.size() < count) continue;
    Asking asking{*ruling, {note.shown.data(), note.shown.data() + count}, deciding[*ruling]};
    if (answered) asking.answer = note.shown.back();
    asking.cells = cells;
    std::erase(found, asking);
    found.push_back(std::move(asking));
    if (found.size() > most) found.erase(found.begin());
  }
}

std::vector<Asking> latest_askings(const Model& model, const Witness& run, RulingId wanted) {
  Machine machine(Program(model, run.scenario, {.trace = true}));
  std::span<const Value> moves = run.moves;
  std::vector<Asking> latest;
  std::vector<Asking> since_the_move;
  std::vector<Value> cells = run.setup.cells;
  // A run that goes on and on without asking for anything is followed only this far.
  constexpr int most_marks_in_a_row = 1'000'000;
  int marks = 0;
  drive_along(machine, machine.start(run.setup.cells), moves, [&](Stop stop) {
    add_askings(model, machine.notes, wanted, cells, since_the_move);
    machine.notes.clear();
    std::copy_n(machine.slots().begin(), cells.size(), cells.begin());
    if (stop == Stop::mark && marks++ < most_marks_in_a_row) return true;
    marks = 0;
    if (!since_the_move.empty()) latest = std::exchange(since_the_move, {});
    return stop == Stop::roll || stop == Stop::choice;
  });
  return latest;
}

std::string part_played(english::Speaker& speaker, const Asking& asking, RuleId id) {
  const typed::Book& book = speaker.names.book;
  const typed::Rule& rule = book.rules[id];
  if (std::find(asking.deciding.begin(), asking.deciding.end(), id) != asking.deciding.end())
    return rule.when        ? "decides, as " + speaker.reason(rule.when, true).text()
           : rule.otherwise ? "decides, as no other applies"
                            : "decides";
  if (rule.otherwise) return "is not needed";
  const std::optional<Value> applies = rule.when ? speaker.facts.value_of(rule.when) : 1;
  for (RuleId other : applies == 0 ? std::vector<RuleId>() : asking.deciding) {
    const typed::Rule& winner = book.rules[other];
    if (winner.otherwise || !std::binary_search(winner.sets_aside.begin(), winner.sets_aside.end(), id)) continue;
    return fmt::format("is set aside by {}{}", speaker.names.rule(other), applies ? "" : ", if it applies");
  }
  if (!rule.when) return "is set aside";
  const std::string others = speaker.only_for(rule.when);
  return others.empty() ? "does not apply, as " + speaker.reason(rule.when, false).text() : "is only for " + others;
}

RulingAnswer answer_to(english::Speaker speaker, const Asking& asking) {
  const english::Names& names = speaker.names;
  const typed::Ruling& ruling = names.book.rulings[asking.ruling];
  speaker.facts.cells = asking.cells;
  for (std::size_t i = 0; i < ruling.params.size(); ++i) speaker.facts.locals[ruling.params[i]] = asking.arguments[i];
  const english::Mention asked = speaker.with_values(english::mention_of(names.book, asking.ruling), asking.arguments);
  std::string verdict =
      (asking.deciding.empty() ? "no rule says " : "the rules disagree on ") + question_of(names, asked);
  if (asking.answer) verdict = speaker.answer(asked, *asking.answer).text();
  RulingAnswer answer{english::as_sentence(verdict)};
  for (RuleId id : ruling.rules)
    answer.rules.push_back(english::as_sentence(names.rule(id) + " " + part_played(speaker, asking, id)));
  return answer;
}

}  // namespace

std::vector<RulingAnswer> explain_rulings(const Model& model, const Witness& run, const std::string& name) {
  RulingId wanted;
  std::vector<std::string> names;
  for (RulingId id : model.book.rulings.ids()) {
    names.push_back(model.book.rulings[id].name);
    if (names.back() == name) wanted = id;
  }
  if (!name.empty() && !wanted)
    throw InputError(fmt::format("`{}` is no ruling; the book has {}", name, names.empty() ? "none" : listed(names)));
  const english::Names english_names(model);
  english::Speaker speaker(english_names, english::Cast(english_names, run.setup).namer());
  speaker.facts.readings = run.scenario.readings;
  std::vector<RulingAnswer> answers;
  for (const Asking& asking : latest_askings(model, run, wanted)) answers.push_back(answer_to(speaker, asking));
  return answers;
}

}  // namespace ruleproof
