// A search that is cut off can miss a finding in either edition. So a finding is fixed only if the new edition is
// proved free of it, and it is not new if its own run meets it in the old edition too.
#include "solver/compare/editions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/base/words.h"
#include "model/evidence/accepted.h"
#include "model/flow/queries.h"
#include "model/story/replay.h"
#include "platform/stop.h"
#include "solver/compare/changes.h"

namespace ruleproof::compare {
namespace {

// Writes the ids of one edition with the other's names for its rules.
class RuleNames {
 public:
  explicit RuleNames(const Correspondence& link) {
    for (const RuleId id : link.rules.ids()) {
      const std::string& name = link.from.book.rules[id].name;
      // A rule that is gone must not be taken for another that now has its name.
      names_[name] = link.rules[id] ? link.to.book.rules[link.rules[id]].name : name + "?";
    }
  }

  std::string subject(const Finding& finding) const {
    return finding.kind == Kind::dead_rule || finding.kind == Kind::no_effect ? renamed(finding.subject)
                                                                              : finding.subject;
  }
  std::string claim(const Finding& finding) const {
    return fmt::format("{}:{}", info(finding.kind).name, subject(finding));
  }

  std::string id(const Finding& finding) const {
    const std::string details =
        finding.id.substr(std::min(finding.id.size(), info(finding.kind).name.size() + 1 + finding.subject.size()));
    const std::size_t plus = details.find('+');
    if (finding.kind != Kind::contradiction || plus == std::string::npos) return claim(finding) + details;
    const std::size_t end = std::min(details.find(':', plus), details.size());
    const std::string one = renamed(details.substr(1, plus - 1));
    const std::string other = renamed(details.substr(plus + 1, end - plus - 1));
    return fmt::format("{}:{}+{}{}", claim(finding), std::min(one, other), std::max(one, other), details.substr(end));
  }

 private:
  std::string renamed(const std::string& name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? name : found->second;
  }

  std::map<std::string, std::string> names_;
};

// Gives nothing if the example does not fit this edition.
std::optional<Model> with_example(const Edition& edition, const std::string& example) {
  const SourceFile& own = edition.model.sources.files[FileId(0)];
  LoadOptions options = edition.options;
  options.read = [&](const std::string& path) {
    if (path != own.path) return edition.options.read(path);
    return own.text + (own.markdown ? "\n\n```rules\n" + example + "\n```\n" : "\n" + example + "\n");
  };
  try {
    return load_model(own.path, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Whether the run that shows a finding in one edition meets the finding `id` in the other.
bool meets(const Edition& edition, const Finding& finding, const std::string& id) {
  const std::string name = "the_same_run_in_another_edition";
  const std::string opening = "example ";
  if (!finding.witness || !finding.witness->example.starts_with(opening)) return false;
  const std::string& text = finding.witness->example;
  const std::optional<Model> model =
      with_example(edition, opening + name + text.substr(text.find(' ', opening.size())));
  if (!model) return false;
  const std::vector<typed::Example>& examples = model->book.examples;
  const auto example =
      std::find_if(examples.begin(), examples.end(), [&](const typed::Example& one) { return one.name == name; });
  if (example == examples.end()) return false;
  const std::vector<flow::ExprId>& asks = model->graph.examples[example - examples.begin()].asks;
  const Scenario scenario = scenario_of(*model, example->play, &*example);
  Narration run(*model, scenario, example->setup, Narration::compile(*model, scenario, asks), asks.empty());
  for (const flow::ExprId ask : asks) run.evaluate(ask);
  if (asks.empty()) follow_script(*model, run, example->script, false);
  return std::any_of(run.met().begin(), run.met().end(), [&](const Met& met) {
    return flow::finding_id(model->graph, met.hit) == id &&
           !among({&finding}, {place_name(*model, met.hit.probe)}).empty();
  });
}

// Whether a check may have a finding of this claim which it does not give. One that was cut short may lack the claim.
bool leaves_open(const Result& checked, const std::string& id) {
  const auto claim = std::ranges::find(checked.claims, id, &Claim::id);
  if (claim == checked.claims.end()) return !checked.cut_short.empty();
  return claim->status() != Status::proved && !claim->complete;
}

// The findings of one edition that the other has too, at the same place.
std::set<const Finding*> also_in(const Result& checked, const RuleNames& names, const Result& other) {
  std::map<std::string, std::vector<const Finding*>> own;
  std::map<std::string, std::vector<std::string>> others;
  for (const Finding& finding : checked.findings) own[names.id(finding)].push_back(&finding);
  for (const Finding& finding : other.findings) others[finding.id].push_back(finding.place);
  std::set<const Finding*> kept;
  for (const auto& [id, findings] : own) {
    for (const Finding* finding : among(findings, others[id])) kept.insert(finding);
  }
  return kept;
}

void add_new_findings(const EditionPair& edit, const Edition& before, const Edition& after, Result& result) {
  const RuleNames earlier(edit.links[new_edition]);
  const std::set<const Finding*> kept = also_in(after.checked, earlier, before.checked);
  std::set<std::string> refuted;
  for (const Finding& finding : after.checked.findings) {
    const std::string id = earlier.id(finding);
    if (kept.contains(&finding)) continue;
    const bool open = leaves_open(before.checked, earlier.claim(finding));
    if (open && meets(before, finding, id)) continue;
    result.findings.push_back(finding);
    if (open && !finding.witness && !before.checked.cut_short.empty())
      result.findings.back().notes.emplace_back("The check of the old edition was cut short, so this may not be new.");
    refuted.insert(fmt::format("{}:{}", info(finding.kind).name, finding.subject));
  }
  for (const Claim& claim : after.checked.claims) {
    if (claim.status() != Status::refuted || refuted.contains(claim.id)) result.claims.push_back(claim);
  }
}

void add_fixed_findings(const EditionPair& edit, const Edition& before, const Edition& after, Result& result) {
  const RuleNames later(edit.links[old_edition]);
  const std::set<const Finding*> kept = also_in(before.checked, later, after.checked);
  std::vector<std::string> unsure;
  for (const Finding& finding : before.checked.findings) {
    const std::string id = later.id(finding);
    // A question has no claim, so nothing could prove it gone.
    if (kept.contains(&finding) || finding.level() == Level::question) continue;
    // A contradiction between two rules cannot outlive either of them.
    const bool rule_is_gone = id.find('?') != std::string::npos;
    if (rule_is_gone || !leaves_open(after.checked, later.claim(finding))) {
      result.fixed.push_back(finding.shares_id ? finding.full_name() : finding.id);
      Finding& mended = result.mended.emplace_back(finding);
      mended.witness.reset();
      mended.comparison.reset();
    } else if (!meets(after, finding, id)) {
      const std::string& message = finding.plain_message();
      unsure.push_back(fmt::format("{} [{}]", message.substr(0, message.find(": ")),
                                   finding.shares_id ? finding.full_name() : finding.id));
    }
  }
  std::sort(result.fixed.begin(), result.fixed.end());
  if (unsure.empty()) return;
  result.notices.push_back(
      fmt::format("Not found in the new edition, but not proved to be gone: {}. More --effort may settle that.",
                  joined(unsure, "; ")));
}

}  // namespace

}  // namespace ruleproof::compare

namespace ruleproof {

Result compare_editions(const Edition& before, const Edition& after, const Selection& selection, std::uint64_t states,
                        Control& control) {
  const compare::EditionPair edit(before.model, after.model, selection, states, control);
  Result result{.command = "diff", .books = after.checked.books, .notices = after.checked.notices};
  result.stats = {before.checked.stats.states + after.checked.stats.states,
                  before.checked.stats.runs + after.checked.stats.runs};
  run_stage(control, Stage::reporting, [&] { compare::add_new_findings(edit, before, after, result); });
  run_stage(control, Stage::explaining, [&] { compare::add_fixed_findings(edit, before, after, result); });
  control.activity = "comparing set-ups";
  run_stage(control, Stage::searching, [&] { compare::add_narrowed_setups(edit, result); });
  control.activity = "comparing rulings";
  run_stage(control, Stage::searching, [&] { compare::add_changed_rulings(edit, result); });
  control.activity = "comparing odds";
  run_stage(control, Stage::searching, [&] { compare::add_changed_outcomes(edit, result); });
  return result;
}

Selection earlier_selection(const Model& before, const Model& after, const Selection& selection) {
  const compare::Correspondence back(after, before);
  Selection earlier;
  for (const flow::EntryId play : back.plays.ids()) {
    const std::string& name = after.book.routines[after.book.plays[play.index]].name;
    if (back.plays[play] && std::count(selection.plays.begin(), selection.plays.end(), name) > 0) {
      earlier.plays.push_back(before.book.routines[before.book.plays[back.plays[play].index]].name);
    }
  }
  for (const typed::Ambiguity& ambiguity : before.book.ambiguities) {
    const auto given = selection.readings.find(ambiguity.name);
    const std::vector<std::string>& readings = before.book.enums[ambiguity.readings].values;
    if (given != selection.readings.end() && std::count(readings.begin(), readings.end(), given->second) > 0) {
      earlier.readings.insert(*given);
    }
  }
  return earlier;
}

}  // namespace ruleproof
