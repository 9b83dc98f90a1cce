#include "properties/examples/examples.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "model/base/words.h"
#include "model/evidence/accepted.h"
#include "model/flow/queries.h"
#include "model/story/telling.h"
#include "model/typing/cells.h"
#include "model/typing/walk.h"

namespace ruleproof {
namespace {

struct Objection {
  // Completes "the example NAME …".
  std::string message;
  Span span;
  std::string role;
  std::vector<std::string> notes;
  // Empty if the message needs only rewording.
  std::string english;
};

Scenario scenario_of_example(const Model& model, std::size_t index) {
  const typed::Example& example = model.book.examples[index];
  return scenario_of(model, example.play, &example);
}

std::vector<flow::ExprId> example_roots(const Model& model, const Scenario& scenario) {
  std::vector<flow::ExprId> roots;
  for (std::size_t index = 0; index < model.graph.examples.size(); ++index) {
    if (scenario_of_example(model, index) != scenario) continue;
    const flow::ExampleCode& code = model.graph.examples[index];
    for (const auto* list : {&code.asks, &code.expects}) roots.insert(roots.end(), list->begin(), list->end());
    for (const auto& part : code.parts) roots.push_back(part.second);
  }
  return roots;
}

class ExampleJudge {
 public:
  ExampleJudge(const Model& model, std::size_t index, const Scenario& scenario, const Program& program)
      : model_(model),
        example_(model.book.examples[index]),
        code_(model.graph.examples[index]),
        run_(model, scenario, example_.setup, program, code_.asks.empty()) {}

  ExampleRun judge() {
    const std::vector<Objection> objections = play();
    std::vector<std::string> expects;
    expects.reserve(example_.expects.size());
    for (typed::ExprId expect : example_.expects)
      expects.push_back(model_.sources.quote(model_.book.exprs[expect].span));
    ExampleRun result{run_.story(example_.name, expects), claim()};
    if (!objections.empty()) {
      result.claim.scope = {Fact::example_fails};
      result.failure = finding(objections, result);
    } else if (!doubt_.empty()) {
      result.claim.scope = doubt_;
    }
    return result;
  }

 private:
  // In the order in which they arose. Once a run has gone wrong, its `expect`s would only add noise.
  std::vector<Objection> play() {
    std::optional<ScriptProblem> problem;
    if (code_.asks.empty()) problem = follow_script(model_, run_, example_.script);
    for (flow::ExprId ask : code_.asks) evaluate(ask);
    if (run_.stop() == Stop::rejected) return {{"starts from a set-up that its play does not allow", example_.span}};
    std::vector<Objection> objections = errors_met();
    if (!objections.empty()) return objections;
    // An example that stops at its defect and expects nothing holds as soon as the way to that defect is closed.
    if (!example_.until.empty() && code_.expects.empty() && run_.stop() != Stop::exhausted &&
        (run_.stop() != Stop::loop || run_.never_ends())) {
      if (!problem || run_.stop() != Stop::fault) return {};
      if (objections = errors_met(true); !objections.empty()) return objections;
    }
    if (run_.never_ends() && !is_accepted("endless:" + model_.book.routines[example_.play].name))
      return {{"never ends: play goes round and round, with no roll and no choice", example_.span}};
    if (run_.stop() == Stop::loop) doubt_ = {Fact::run_never_ends};
    if (run_.stop() == Stop::exhausted) doubt_ = {Fact::run_too_large};
    if (!doubt_.empty()) return {};
    if (problem) return {{"cannot be played as written: " + problem->message, problem->span, "the entry"}};

    for (std::size_t i = 0; i < code_.expects.size(); ++i) {
      const Value value = evaluate(code_.expects[i]);
      if (value != 1 && !run_.machine().gave_up()) objections.push_back(unmet(i, value));
    }
    std::vector<Objection> errors = errors_met();
    return errors.empty() ? objections : errors;
  }

  Value evaluate(flow::ExprId root) {
    const Value value = run_.evaluate(root);
    if (run_.machine().gave_up()) doubt_ = {Fact::expression_too_large};
    return value;
  }

  bool is_accepted(const std::string& id) const {
    return std::ranges::any_of(model_.book.accepts, [&id](const typed::Accept& accept) { return accepts(accept, id); });
  }

  // A mend may turn a gap into a contradiction about the same question, or the other way round.
  bool is_its_defect(flow::Hit hit) const {
    const std::string& own = example_.until;
    if (own.empty() || covers(own, full_name(model_, hit))) return true;
    const flow::Probe& probe = model_.graph.probes[hit.probe];
    // A fault in what an example asks is reported under the example's name, and not the ruling's.
    if (!code_.asks.empty() && probe.subject == example_.name) return covers(std::string(info(probe.kind).name), own);
    if (probe.kind != Kind::gap && probe.kind != Kind::contradiction) return false;
    const std::string id = flow::finding_id(model_.graph, hit);
    const auto& [gap, clash] = probe.kind == Kind::gap ? std::tie(id, own) : std::tie(own, id);
    const std::string question = "gap:" + probe.subject;
    return covers(question, gap) && covers("contradiction:" + probe.subject, clash) &&
           clash.ends_with(gap.substr(std::min(question.size(), gap.size())));
  }

  std::vector<Objection> errors_met(bool of_any_defect = false) const {
    std::vector<Objection> errors;
    for (const Met& met : run_.met()) {
      const std::string id = flow::finding_id(model_.graph, met.hit);
      if (info(model_.graph.probes[met.hit.probe].kind).level != Level::error) continue;
      if (is_accepted(full_name(model_, met.hit)) || !(of_any_defect || is_its_defect(met.hit))) continue;
      errors.push_back({"runs into a defect: " + met.message,
                        met.span,
                        "the defect",
                        {"That defect is " + id + "."},
                        "runs into a defect: " + met.english});
    }
    return errors;
  }

  std::string quoted(typed::ExprId id) const { return "`" + model_.sources.quote(model_.book.exprs[id].span) + "`"; }

  // The clauses for whose sake a condition is false, or none if it is not.
  std::vector<typed::ExprId> false_clauses(typed::ExprId id) {
    const typed::Expr& expr = model_.book.exprs[id];
    if (const auto part = code_.parts.find(id); part != code_.parts.end())
      return run_.evaluate(part->second) == 0 ? std::vector{id} : std::vector<typed::ExprId>();
    std::vector<typed::ExprId> left = false_clauses(expr.args[0]);
    const std::vector<typed::ExprId> right = false_clauses(expr.args[1]);
    if (expr.op == typed::Op::logical_or && (left.empty() || right.empty())) return {};
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }

  // "`fuel` is 2", or among others "`fuel == 3` fails, as `fuel` is 2".
  std::string why_false(typed::ExprId condition) {
    constexpr std::size_t most_told = 4;
    const std::vector<UnitRef> units = numbered_units(model_.book, example_.setup);
    std::vector<std::string> reasons;
    for (const typed::ExprId clause : false_clauses(condition)) {
      std::vector<std::string> values;
      for (const typed::ExprId side : typed::compared_in(model_.book, clause)) {
        const Value found = run_.evaluate(code_.parts.at(side));
        if (found == no_value) continue;
        values.push_back(quoted(side) + " is " + show_value(model_.book, model_.book.exprs[side].type, found, units));
      }
      if (clause == condition) return values.empty() ? "that is not so" : listed(values);
      reasons.push_back(quoted(clause) + (values.empty() ? " fails" : " fails, as " + listed(values)));
      if (reasons.size() == most_told) break;
    }
    return reasons.empty() ? "that is not so" : joined(reasons, "; and ");
  }

  Objection unmet(std::size_t index, Value value) {
    const typed::Expr& expect = model_.book.exprs[example_.expects[index]];
    const std::string instead = value == no_value ? "that has no value" : why_false(example_.expects[index]);
    Objection objection{fmt::format("expects `{}`, but {}", model_.sources.quote(expect.span), instead), expect.span,
                        "the expectation"};
    if (code_.asks.empty() && !is_final(run_.stop())) {
      objection.notes.push_back("Its script ran out before the run ended, at: " + run_.plain_question() + ".");
    }
    return objection;
  }

  Claim claim() const {
    return {.id = "failed-example:" + example_.name,
            .kind = Kind::failed_example,
            .subject = example_.name,
            .book = model_.sources.files[FileId(0)].path,
            .engine = Engine::example,
            .scope = {Fact::example_holds},
            .citation = example_.citation,
            .location = model_.sources.locate(example_.span)};
  }

  Finding finding(const std::vector<Objection>& objections, const ExampleRun& run) const {
    const Claim& claim = run.claim;
    Finding finding{.id = claim.id,
                    .kind = claim.kind,
                    .subject = claim.subject,
                    .book = claim.book,
                    .message = fmt::format("the example `{}` {}", example_.name, objections.front().message),
                    .citation = claim.citation,
                    .location = claim.location,
                    .engine = claim.engine,
                    .witness = run.story};
    if (const std::string& english = objections.front().english; !english.empty())
      finding.english.message = "the example " + run_.teller().names().title(example_) + " " + english;
    for (const NamedValue& reading : run.story.readings) finding.readings[reading.name] = {reading.value};
    std::vector<std::string>& notes = finding.notes;
    for (const Objection& objection : objections) {
      if (&objection != &objections.front()) notes.push_back("It also " + objection.message + ".");
      for (const std::string& note : objection.notes) {
        if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
      }
      if (objection.role.empty() || !objection.span.file) continue;
      finding.related.push_back({model_.sources.locate(objection.span), citation_at(model_, objection.span),
                                 objection.role, model_.sources.quote(objection.span)});
    }
    return finding;
  }

  const Model& model_;
  const typed::Example& example_;
  const flow::ExampleCode& code_;
  Narration run_;
  // Why it can be said neither to hold nor to fail.
  Grounds doubt_;
};

}  // namespace

ExampleRun ExampleRunner::run(std::size_t index) {
  const Scenario scenario = scenario_of_example(model_, index);
  auto compiled = programs_.find(scenario);
  if (compiled == programs_.end())
    compiled = programs_.emplace(scenario, Narration::compile(model_, scenario, example_roots(model_, scenario))).first;
  return ExampleJudge(model_, index, scenario, compiled->second).judge();
}

ExampleRun run_example(const Model& model, const std::string& name) {
  for (std::size_t index = 0; index < model.book.examples.size(); ++index) {
    if (model.book.examples[index].name == name) return ExampleRunner(model).run(index);
  }
  throw InputError(fmt::format("`{}` is not the name of an example", name));
}

std::string expectation(const typed::Book& book, const std::string& what, const Type& type, Value value,
                        std::span<const UnitRef> units) {
  if (type.kind == TypeKind::boolean) return value != 0 ? what : "not " + what;
  return what + " == " + show_value(book, type, value, units);
}

std::vector<std::size_t> selected_examples(const Model& model, const Selection& selection) {
  std::vector<std::size_t> indexes;
  const std::vector<std::string>& plays = selection.plays;
  for (std::size_t index = 0; index < model.book.examples.size(); ++index) {
    const RoutineId play = model.book.examples[index].play;
    const bool selected =
        plays.empty() || !play || std::find(plays.begin(), plays.end(), model.book.routines[play].name) != plays.end();
    if (selected) indexes.push_back(index);
  }
  return indexes;
}

Result run_examples(const Model& model, const Selection& selection) {
  Result result;
  ExampleRunner runner(model);
  for (const std::size_t index : selected_examples(model, selection)) {
    ExampleRun run = runner.run(index);
    result.claims.push_back(std::move(run.claim));
    if (run.failure) result.findings.push_back(std::move(*run.failure));
  }
  return result;
}

}  // namespace ruleproof
