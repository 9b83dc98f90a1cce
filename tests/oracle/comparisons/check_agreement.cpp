// Holds the report of `check` against the reference.
#include <nlohmann/json.hpp>

#include "model/base/words.h"
#include "model/load/load.h"
#include "properties/examples/examples.h"
#include "tests/oracle/comparisons/agreement.h"
#include "tests/oracle/comparisons/command.h"
#include "tests/oracle/reference/mentions.h"
#include "tests/oracle/reference/mirrors.h"

namespace ruleproof::oracle {
namespace {

void judge_mirrors(const typed::Book& book, const Json& report, Tally& tally, Complaints& out) {
  const auto statuses = claim_statuses(report);
  for (const typed::Mirror& mirror : book.mirrors) {
    const std::string id = "asymmetry:" + mirror.name;
    const std::string& status = statuses.at(id);
    const Likeness likeness = likeness_of(book, mirror);
    if (likeness == Likeness::differs && status == "proved") out.push_back("`check` proves the absence of " + id);
    if (likeness == Likeness::equal && status == "refuted") out.push_back("`check` wrongly gives " + id);
    const std::string sort = likeness == Likeness::differs ? "mirrors that differ" : "mirrors that play alike";
    ++tally[sort];
    ++tally[joined({sort, status}, ", ")];
  }
}

class CheckTrial {
 public:
  CheckTrial(const Specimen& book, const Words& options, Tally& tally)
      : book_(book), report_(report_of("check", {book.text}, options)), tally_(tally) {
    for (const auto& entry : book.truth.surveys) seen_.add(entry.second.seen);
  }

  Complaints judge(bool complete) {
    Ids given = finding_ids(report_);
    for (const std::string& id : given) ++tally_["found " + kind_of(id)];
    std::erase_if(given, [](const std::string& id) { return is_about(id, "asymmetry"); });
    const Truth& truth = book_.truth;
    const bool no_setup = std::ranges::any_of(given, [](const std::string& id) { return is_about(id, "no-setup"); });
    const Ids unsettled = united(truth.steps_never_run, no_setup ? Ids() : truth.silenced);
    compare_ids("`check`", given, complete ? truth.required() : Ids(),
                complete ? truth.allowed() : united(truth.allowed(), unsettled), out_);
    for (const std::string& id : seen_.alarms) {
      ++tally_["alarms"];
      tally_["alarms found"] += given.count(id);
    }
    judge_claims();
    judge_unreached_steps();
    judge_mirrors(book_.model.book, report_, tally_, out_);
    for (const Json& finding : report_.at("findings")) {
      paste_witness(finding);
      judge_stall(finding);
      judge_comparison(finding);
    }
    if (complete) judge_places();
    return out_;
  }

 private:
  void judge_claims() {
    const Ids all = united(book_.truth.some_run, book_.truth.no_run);
    for (const Json& claim : report_.at("claims")) {
      const bool proved = claim.at("status") == "proved";
      for (const std::string& id : all) {
        if (proved && is_about(id, claim.at("id"))) out_.push_back("`check` proves the absence of " + id);
      }
      // The shape of the book settles these before any engine runs.
      if (claim.at("engine") == "flow") continue;
      // Where faults end runs, many claims are rightly unknown.
      if (book_.truth.has_fault) continue;
      ++tally_["claims"];
      tally_["claims settled"] += proved || claim.at("status") == "refuted" ? 1 : 0;
    }
  }

  // A step that never runs may go unreported only because all that would run it is known never to run.
  void judge_unreached_steps() {
    const typed::Book& book = book_.model.book;
    auto statuses = claim_statuses(report_);
    for (const RoutineId parent : book.routines.ids()) {
      if (statuses["unreachable-step:" + book.routines[parent].name] != "unknown") continue;
      for (const RoutineId step : nodes_inside(book, parent)) {
        const std::string id = "unreachable-step:" + book.routines[step].name;
        if (statuses[id] == "proved" && !seen_.ruled_out.contains(id))
          out_.push_back("`check` leans on an unknown claim to prove " + id);
      }
    }
  }

  void judge_stall(const Json& finding) {
    if (finding.at("kind") != "stall" || finding.at("related").dump().find("can end it") == std::string::npos) return;
    for (const auto& [start, survey] : book_.truth.surveys) {
      const bool own = start.sweep.index() == 0 && finding.at("subject") == book_.model.book.routines[start.play].name;
      if (own && survey.can_end) return;
    }
    out_.push_back("`check` names a choice that can end a play which cannot end: " + finding.value("id", ""));
  }

  // If even the highest chances of a column fall short of 100%, some runs are left out of it.
  void judge_comparison(const Json& finding) {
    if (!finding.contains("comparison") || finding.at("kind") != "ambiguity") return;
    for (const Json& column : finding.at("comparison").at("columns")) {
      double total = 0;
      for (const Json& chance : column.at("values")) total += chance.at("max").get<double>();
      if (total < 1 - 1e-6 && finding.at("notes").dump().find("leave out") == std::string::npos)
        return out_.push_back("`check` does not say what its figures leave out in " + finding.value("id", ""));
    }
  }

  // Each statement has a line of its own, so lines tell places apart.
  void judge_places() {
    std::set<std::pair<std::string, int>> shown;
    for (const Json& finding : report_.at("findings"))
      shown.emplace(finding.at("id"), finding.at("location").at("line"));
    for (const auto& [id, span] : seen_.places) {
      if (!shown.contains({id, book_.model.sources.locate(span).line}))
        out_.push_back("`check` does not show every place of " + id);
    }
  }

  // An example fails if and only if it meets an error, so one without the witness's own error may fail for another.
  void paste_witness(const Json& finding) {
    const std::string id = finding.at("id");
    if (!finding.contains("witness")) {
      if (book_.truth.some_run.contains(id) && !finding.contains("comparison")) out_.push_back("no witness of " + id);
      return;
    }
    const std::string example = finding.at("witness").at("example");
    const bool error = finding.at("level") == "error";
    const auto harmless = [](const std::string& alarm) { return is_about(alarm, "no-chooser"); };
    try {
      const bool fails = !run_examples(load_text(book_.text + example)).findings.empty();
      if (!fails && error && seen_.alarms.contains(id)) out_.push_back("the example passes: " + example);
      const auto endless = [](const std::string& found) { return is_about(found, "endless"); };
      if (fails && !error && std::ranges::none_of(book_.truth.some_run, endless) &&
          std::all_of(seen_.alarms.begin(), seen_.alarms.end(), harmless))
        out_.push_back("the example fails: " + example);
    } catch (const InputError& refusal) {
      out_.push_back(joined({"the example is refused:", refusal.what(), example}, " "));
    }
  }

  const Specimen& book_;
  const Json report_;
  Tally& tally_;
  // By all runs together.
  Seen seen_;
  Complaints out_;
};

}  // namespace

Complaints compare_check(const Specimen& book, Tally& tally) { return CheckTrial(book, {}, tally).judge(true); }

Complaints compare_partial_check(const Specimen& book, const Words& options, Tally& tally) {
  return CheckTrial(book, options, tally).judge(false);
}

Complaints compare_mirrors(const std::string& text, Tally& tally) {
  std::string book = text;
  const Model model = load_with_legal_setups(book);
  Complaints out;
  judge_mirrors(model.book, report_of("check", {book}), tally, out);
  return out;
}

}  // namespace ruleproof::oracle
