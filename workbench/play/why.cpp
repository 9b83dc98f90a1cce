// A traced run tells which rules decided, and the rest follows. `overrides` holds through chains, so a rule that no
// deciding rule overrides would itself have decided, had it applied.
#include "workbench/play/why.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/base/words.h"
#include "model/machine/drive.h"
#include "model/typing/cells.h"

namespace ruleproof {
namespace {

struct Asking {
  RulingId ruling;
  std::vector<Value> arguments;
  std::vector<RuleId> deciding;
  // Absent for a gap or a contradiction.
  std::optional<Value> answer;
  bool operator==(const Asking&) const = default;
};

// The different askings of one ruling, or of all, in the notes between two moves.
std::vector<Asking> askings_in(const Model& model, const std::vector<TracedNote>& notes, RulingId wanted) {
  // About a screen of answers.
  constexpr std::size_t most = 12;
  std::vector<Asking> found;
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
    std::erase(found, asking);
    found.push_back(std::move(asking));
    if (found.size() > most) found.erase(found.begin());
  }
  return found;
}

std::vector<Asking> latest_askings(const Model& model, const Witness& run, RulingId wanted) {
  Machine machine(Program(model, run.scenario, {.trace = true}));
  std::span<const Value> moves = run.moves;
  std::vector<Asking> latest;
  // A run that goes on and on without asking for anything is followed only this far.
  constexpr int most_marks_in_a_row = 1'000'000;
  int marks = 0;
  drive_along(machine, machine.start(run.setup.cells), moves, [&](Stop stop) {
    if (stop == Stop::mark && marks++ < most_marks_in_a_row) return true;
    marks = 0;
    if (std::vector<Asking> now = askings_in(model, machine.notes, wanted); !now.empty()) latest = std::move(now);
    machine.notes.clear();
    return stop == Stop::roll || stop == Stop::choice;
  });
  return latest;
}

std::string part_played(const typed::Book& book, const Asking& asking, RuleId id) {
  const typed::Rule& rule = book.rules[id];
  if (std::find(asking.deciding.begin(), asking.deciding.end(), id) != asking.deciding.end()) return "decides";
  if (rule.otherwise) return "is not needed";
  for (RuleId other : asking.deciding) {
    const typed::Rule& winner = book.rules[other];
    if (winner.otherwise || !std::binary_search(winner.sets_aside.begin(), winner.sets_aside.end(), id)) continue;
    return fmt::format("is set aside by {}{}", winner.name, rule.when ? ", if it applies" : "");
  }
  return "does not apply";
}

RulingAnswer answer_to(const Model& model, const Asking& asking, std::span<const UnitRef> units) {
  const typed::Book& book = model.book;
  const typed::Ruling& ruling = book.rulings[asking.ruling];
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < ruling.params.size(); ++i) {
    const typed::Local& param = book.locals[ruling.params[i]];
    arguments.push_back(param.name + " = " + show_value(book, param.type, asking.arguments[i], units));
  }
  const std::string verdict = asking.answer             ? "is " + show_value(book, ruling.type, *asking.answer, units)
                              : asking.deciding.empty() ? "has no answer: no rule applies"
                                                        : "has no answer: its rules disagree";
  const std::string question = ruling.name + (arguments.empty() ? "" : "(" + joined(arguments, ", ") + ")");
  RulingAnswer answer{question + " " + verdict};
  for (RuleId id : ruling.rules) {
    const typed::Rule& rule = book.rules[id];
    const std::string when =
        rule.when ? " when " + model.sources.quote(book.exprs[rule.when].span) : (rule.otherwise ? " otherwise" : "");
    answer.rules.push_back(
        fmt::format("{}{} {}: {}{}", rule.name, rule.citation.empty() ? "" : " (" + rule.citation + ")",
                    part_played(book, asking, id), model.sources.quote(book.exprs[rule.value].span), when));
  }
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
  if (names.empty()) throw InputError("the book has no rulings");
  if (!name.empty() && !wanted)
    throw InputError(fmt::format("`{}` is no ruling; the book has {}", name, listed(names)));
  const std::vector<UnitRef> units = numbered_units(model.book, run.setup);
  std::vector<RulingAnswer> answers;
  for (const Asking& asking : latest_askings(model, run, wanted)) answers.push_back(answer_to(model, asking, units));
  return answers;
}

}  // namespace ruleproof
