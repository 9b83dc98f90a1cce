#include "workbench/editions/symptoms.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "properties/examples/examples.h"
#include "solver/odds/book_odds.h"

namespace ruleproof::editions {
namespace {

constexpr std::string_view example_word = "example ";

// To fewer digits than two ways of working out the same odds can differ in.
std::string odds_sign(const std::vector<std::pair<std::string, Bounds>>& values) {
  std::string sign;
  for (const auto& [value, chance] : values) {
    if (chance.max > 0) sign += fmt::format("{} {:.7g} {:.7g}; ", value, chance.min, chance.max);
  }
  return sign;
}

std::optional<Symptom> odds_in(const Model& model, const Finding& finding, const typed::Example& example,
                               std::uint64_t states, Control& control) {
  try {
    const OddsRequest request{.selection = {{model.book.routines[example.play].name}},
                              .setup = example.name,
                              .outcome = finding.subject,
                              .states = states};
    return Symptom{odds_sign(book_odds(model, request, control).outcomes.at(0).values)};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// An event of a ruling reads "`ford(3)` is true, by deep (4.2)". Which rule gave the answer does not matter.
std::string answers_in(const Story& story, const std::string& ruling) {
  std::string sign;
  for (const Event& event : story.events) {
    const bool asks = event.text.find("`" + ruling + "`") != std::string::npos ||
                      event.text.find("`" + ruling + "(") != std::string::npos;
    if (asks && event.type == Event::Type::ruling) sign += event.text.substr(0, event.text.find(", by ")) + "; ";
    if (asks && event.type == Event::Type::finding) sign += "no answer; ";
  }
  return sign;
}

Symptom run_in(const Model& model, const Finding& finding, std::size_t index) {
  const typed::Example& example = model.book.examples[index];
  const std::vector<flow::ExprId>& asks = model.graph.examples[index].asks;
  const Scenario scenario = scenario_of(model, example.play, &example);
  Narration run(model, scenario, example.setup, Narration::compile(model, scenario, asks), asks.empty());
  for (const flow::ExprId ask : asks) run.evaluate(ask);
  const bool in_step = !asks.empty() || !follow_script(model, run, example.script, false);
  if (finding.kind == Kind::changed_ruling) return {answers_in(run.story(example.name), finding.subject), in_step};
  const auto is_it = [&](const Met& met) { return flow::finding_id(model.graph, met.hit) == finding.id; };
  return {std::ranges::any_of(run.met(), is_it) ? "met" : "", in_step};
}

}  // namespace

bool has_symptom(const Finding& finding) {
  if (finding.kind == Kind::failed_example) return true;
  if (!finding.witness || !finding.witness->example.starts_with(example_word)) return false;
  if (finding.kind == Kind::changed_outcome || finding.kind == Kind::changed_ruling) return true;
  return finding.level() >= Level::warning && !finding.comparison && !finding.witness->events.empty() &&
         finding.witness->events.back().type == Event::Type::finding;
}

std::string case_to_add(const Finding& finding, const std::string& name) {
  if (finding.kind == Kind::failed_example || !finding.witness) return "";
  const std::string& example = finding.witness->example;
  return std::string(example_word) + name + example.substr(example.find(' ', example_word.size())) + "\n";
}

std::optional<Symptom> symptom_in(const Model& model, const Finding& finding, const std::string& name,
                                  std::uint64_t states, Control& control) {
  const bool own = finding.kind == Kind::failed_example;
  const std::vector<typed::Example>& examples = model.book.examples;
  const auto example = std::ranges::find(examples, own ? finding.subject : name, &typed::Example::name);
  if (example == examples.end()) return own ? std::optional(Symptom{}) : std::nullopt;
  const auto index = static_cast<std::size_t>(example - examples.begin());
  if (own) return Symptom{ExampleRunner(model).run(index).failure ? "fails" : ""};
  if (finding.kind == Kind::changed_outcome) return odds_in(model, finding, *example, states, control);
  return run_in(model, finding, index);
}

std::optional<std::string> earlier_sign(const Finding& finding) {
  if (finding.kind != Kind::changed_outcome || !finding.comparison) return std::nullopt;
  return odds_sign(finding.comparison->columns.front().values);
}

}  // namespace ruleproof::editions
