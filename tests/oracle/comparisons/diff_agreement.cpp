// Holds the report of `diff` against the reference, with each edition as the old one.
#include <nlohmann/json.hpp>

#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/changes.h"
#include "tests/oracle/writer/book_text.h"

namespace ruleproof::oracle {
namespace {

bool is_change(const std::string& id) { return id.starts_with("changed-"); }

void judge_new_and_fixed(const Truth& before, const Truth& after, const Json& report, Tally& tally, Complaints& out) {
  Ids fresh = finding_ids(report);
  // The notes on the edit itself are no findings of either edition's check.
  std::erase_if(fresh, [](const std::string& id) {
    return is_change(id) || Ids{"narrowed-setups", "dropped-promise", "weakened-promise"}.contains(kind_of(id));
  });
  // A hole that has grown is news under its old id, and so is another place of an id. The reference knows only ids.
  const auto in_both = [&](const Text& id) { return after.allowed().contains(id) && before.allowed().contains(id); };
  Ids fixed;
  Ids left_a_place;
  for (const Text& name : report.at("fixed").get<Words>()) {
    const Text id = name.substr(0, name.find(" @ "));
    (in_both(id) && (id != name || fresh.contains(id)) ? left_a_place : fixed).insert(id);
  }
  for (const Json& finding : report.at("findings")) {
    const Text id = finding.at("id");
    if (!in_both(id)) continue;
    if (finding.at("notes").dump().find("wider than it was") != Text::npos) tally["wider holes"] += fresh.erase(id);
    if (finding.contains("accept") || left_a_place.contains(id)) tally["other places"] += fresh.erase(id);
  }
  tally["new findings"] += fresh.size();
  tally["fixed findings"] += fixed.size();
  const auto without = [](Ids ids, const Ids& others) {
    std::erase_if(ids, [&](const std::string& id) { return others.contains(id); });
    return ids;
  };
  compare_ids("`diff`, among new findings,", fresh, without(after.required(), before.allowed()),
              without(after.allowed(), before.required()), out);
  // Where faults end runs, the new edition is not proved free of a no-run finding.
  const Ids gone = after.has_fault ? Ids() : without(before.required(), after.allowed());
  compare_ids("`diff`, among fixed findings,", fixed, after.no_run.empty() ? gone : Ids(),
              without(before.allowed(), united(after.some_run, after.no_run)), out);
}

// Without the notes which say that the runs were too many to tell.
Ids sure_findings(const Json& report) {
  Ids ids;
  for (const Json& finding : report.at("findings")) {
    if (finding.at("notes").dump().find("is not known") == Text::npos) ids.insert(finding.at("id").get<Text>());
  }
  return ids;
}

void judge_changes(const Changes& changes, const Json& report, const Json& reverse, Tally& tally, Complaints& out) {
  const Ids found = sure_findings(report);
  const Ids reversed = sure_findings(reverse);
  for (const auto& [id, status] : claim_statuses(report)) {
    if (!is_change(id)) continue;
    const bool changed = changes.certain.contains(id);
    if (status == "proved" && changed) out.push_back("`diff` proves the absence of " + id);
    if (status == "proved" && !changed && reversed.contains(id))
      out.push_back("`diff` gives in one direction, and rules out in the other, " + id);
    if (!changed && changes.debatable.contains(id)) continue;
    if (found.contains(id) && !changed) out.push_back("`diff` wrongly gives " + id);
    const std::string sort = (changed ? "" : "no ") + kind_of(id);
    ++tally[sort];
    ++tally[text({sort, ", ", status})];
  }
}

}  // namespace

Complaints compare_diff(const std::string& text, Tally& tally) {
  const Specimen first = make_specimen(edition(text, 0));
  const Specimen second = make_specimen(edition(text, 1));
  const Changes changes = find_changes(first.model.book, second.model.book, 2 * state_budget);
  const Json forth = report_of("diff", {first.text, second.text});
  const Json back = report_of("diff", {second.text, first.text});
  Complaints out;
  judge_changes(changes, forth, back, tally, out);
  judge_changes(changes, back, forth, tally, out);
  judge_new_and_fixed(first.truth, second.truth, forth, tally, out);
  judge_new_and_fixed(second.truth, first.truth, back, tally, out);
  return out;
}

}  // namespace ruleproof::oracle
