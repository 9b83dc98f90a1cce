// The words and places of the findings that probes give.
#include <fmt/core.h>

#include "model/base/words.h"
#include "model/evidence/accepted.h"
#include "model/evidence/verdicts.h"
#include "model/flow/queries.h"
#include "model/story/ways.h"
#include "model/story/wording.h"

namespace ruleproof {
namespace {

Related related(const Model& model, const typed::Declared& declared, std::string role) {
  return {model.sources.locate(declared.whole), declared.citation, std::move(role),
          model.sources.quote(declared.whole)};
}

Finding finding_at(const Model& model, flow::Hit hit, Span span) {
  const flow::Probe& probe = model.graph.probes[hit.probe];
  const std::string citation = probe.kind == Kind::dead_option ? "" : citation_at(model, span);
  return {.id = flow::finding_id(model.graph, hit),
          .kind = probe.kind,
          .subject = probe.subject,
          .citation = citation.empty() ? probe.citation : citation,
          .location = model.sources.locate(span)};
}

std::vector<RuleId> rules_concerned(const Model& model, const flow::Probe& probe, Value detail) {
  constexpr std::size_t most_rules = 12;
  if (probe.kind == Kind::contradiction) {
    const std::array<RuleId, 2> pair = clashing_rules(model.book, probe, detail);
    return {pair.begin(), pair.end()};
  }
  std::vector<RuleId> in_order = model.book.rulings[std::get<RulingId>(probe.about)].rules;
  std::sort(in_order.begin(), in_order.end());
  in_order.resize(std::min(in_order.size(), most_rules));
  return in_order;
}

void relate_rules(const Model& model, const flow::Probe& probe, Value detail, Finding& finding) {
  const std::vector<RuleId> rules = rules_concerned(model, probe, detail);
  const bool gap = probe.kind == Kind::gap;
  for (const RuleId rule : rules)
    finding.related.push_back(related(model, model.book.rules[rule], gap ? "does not apply" : "applies"));
  if (rules.empty()) finding.notes.emplace_back("The book has no rule for it at all.");
  if (gap && finding.citation.empty() && !rules.empty()) finding.citation = model.book.rules[rules[0]].citation;
}

// Tells why each related rule of a gap does not apply, and what each of a contradiction says.
void add_reasons(const Model& model, const Witness& witness, const Met& met, Finding& finding) {
  const typed::Book& book = model.book;
  const flow::Probe& probe = model.graph.probes[met.hit.probe];
  const typed::Ruling& ruling = book.rulings[std::get<RulingId>(probe.about)];
  const english::Names names(model);
  english::Speaker speaker(names, english::Cast(names, witness.setup).namer());
  speaker.facts.cells = met.cells;
  speaker.facts.readings = witness.scenario.readings;
  for (std::size_t at = 0; at < ruling.params.size(); ++at) speaker.facts.locals[ruling.params[at]] = met.shown[at];
  const std::vector<RuleId> rules = rules_concerned(model, probe, met.hit.detail);
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const typed::ExprId when = book.rules[rules[at]].when;
    std::string& role = finding.related[at].english;
    if (probe.kind == Kind::contradiction) {
      role = "says " + speaker.value(ruling.type, met.shown[ruling.params.size() + at]).text;
      if (when) role += ", as " + speaker.reason(when, true).text();
    } else if (when) {
      const std::string others = speaker.only_for(when);
      role = others.empty() ? "does not apply, as " + speaker.reason(when, false).text() : "is only for " + others;
    }
  }
}

// Makes the example answer for its own defect alone.
void stop_at_defect(Story& story, const std::string& name) {
  const std::size_t end = story.example.find_last_not_of(" \n", story.example.size() - 2) + 1;
  story.example.replace(end, std::string::npos, "\n  until \"" + name + "\"\n}");
}

}  // namespace

Finding replayed_finding(const Model& model, const Alarm& alarm, const Program& program, NarrationOptions options) {
  options.target = alarm.hit;
  const flow::Probe& probe = model.graph.probes[alarm.hit.probe];
  // The examples of several places can then be pasted side by side.
  const std::string name =
      flow::finding_id(model.graph, alarm.hit) + (alarm.position > 1 ? fmt::format(":place{}", alarm.position) : "");
  Replay run = replay(model, alarm.sighting.witness, name, program, options);
  Finding finding = finding_at(model, alarm.hit, run.met.span);
  finding.message = std::move(run.met.message);
  finding.engine = alarm.sighting.engine;
  finding.readings = alarm.readings;
  finding.place = place_name(model, alarm.hit.probe);
  finding.shares_id = alarm.places > 1;
  finding.english.message = std::move(run.met.english);
  if (std::holds_alternative<RulingId>(probe.about)) {
    relate_rules(model, probe, alarm.hit.detail, finding);
    add_reasons(model, alarm.sighting.witness, run.met, finding);
  }
  if (finding.level() == Level::error) stop_at_defect(run.story, finding.shares_id ? finding.full_name() : finding.id);
  const auto* property = std::get_if<PropertyId>(&probe.about);
  if (property != nullptr)
    finding.notes.push_back(fmt::format(
        "It says: `{}`.", model.sources.quote(model.book.exprs[model.book.properties[*property].condition].span)));
  if (probe.kind == Kind::gap && std::holds_alternative<EnumId>(probe.about))
    finding.english.advice = "add the missing link to the map, or first ask whether there is a `path`.";
  for (const Event* way : ways_to_the_end(run.story)) finding.notes.push_back(way->text);
  const std::vector<std::string>& within = run.story.events.back().within;
  const std::string innermost = within.empty() ? "" : within.back().substr(0, within.back().find('('));
  for (const typed::Routine& stage : model.book.routines) {
    if (stage.name != innermost || finding.message.find("`" + stage.name) != std::string::npos) continue;
    finding.notes.push_back(fmt::format("It comes up in {}.", cited(stage)));
  }
  finding.witness = std::move(run.story);
  return finding;
}

Finding unreached_finding(const Model& model, flow::ProbeId id) {
  const flow::Probe& probe = model.graph.probes[id];
  Finding finding = finding_at(model, {id}, probe.span);
  finding.message = message_for({model, probe});
  if (const auto* rule = std::get_if<RuleId>(&probe.about); rule != nullptr && probe.kind == Kind::no_effect) {
    for (const RuleId other : model.book.rules[*rule].overrides)
      finding.related.push_back(related(model, model.book.rules[other], "is overridden by it"));
  }
  return finding;
}

}  // namespace ruleproof
