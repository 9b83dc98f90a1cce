#include "workbench/check.h"

#include <fmt/core.h>

#include "model/evidence/accepted.h"
#include "model/evidence/verdicts.h"
#include "model/flow/queries.h"
#include "properties/shrink/shrinker.h"
#include "solver/smt/smt.h"
#include "workbench/analyses/analysis.h"
#include "workbench/results.h"

namespace ruleproof {
namespace {

struct Analysis {
  Result (*run)(const Checking&);
  const char* activity;
};

constexpr Analysis analyses[] = {
#define ANALYSIS(function, activity) {function, activity},
#include "workbench/analyses/table.def"
#undef ANALYSIS
};

class BookCheck {
 public:
  BookCheck(const Model& model, const CheckSettings& settings, Control& control, const Sink& sink)
      : model_(model), settings_(settings), control_(control), sink_(sink) {}

  Result run() {
    Inquiry inquiry(model_, settings_.selection);
    const auto begin_stage = [&](const char* activity) {
      tell_findings_so_far(inquiry);
      announce(model_, activity, control_, sink_);
    };
    for (const Analysis& analysis : analyses) {
      begin_stage(analysis.activity);
      Result part = analysis.run({model_, settings_, control_, inquiry, begin_stage, [&] { return enough(inquiry); }});
      // A budget of states that the user gave is the explorer's, and so is the count that answers it.
      if (settings_.states) part.stats.states = 0;
      add_to(result_, std::move(part));
      if (enough(inquiry)) break;
    }

    Verdicts verdicts = judge(inquiry);
    result_.books.push_back(view_of(model_, verdicts));
    explain(verdicts);
    append(result_.claims, std::move(verdicts.claims));
    for (const Case& one : inquiry.cases) {
      result_.stats.states += one.evidence.reach.states;
      result_.stats.runs += one.evidence.reach.runs;
    }
    finish();
    for (const Finding& finding : result_.findings) tell(finding);
    return std::move(result_);
  }

 private:
  void tell(const Finding& finding) {
    if (sink_.found && told_.insert(finding.full_name()).second) sink_.found(as_reported(finding));
  }

  // That no run does something is left to the end, where a wider finding may stand for it.
  void tell_findings_so_far(Inquiry& inquiry) {
    if (!sink_.found) return;
    for (const Finding& finding : result_.findings) tell(finding);
    Verdicts verdicts = judge(inquiry);
    for (Alarm& alarm : verdicts.alarms) {
      if (!told_.contains(full_name(model_, alarm.hit))) tell(shrink_and_replay(alarm));
    }
    for (const Finding& finding : verdicts.findings) tell(finding);
  }

  // The explorer's witnesses are the smallest already.
  Finding shrink_and_replay(Alarm& alarm) const {
    Witness& witness = alarm.sighting.witness;
    if (alarm.sighting.engine != "explore" && !settings_.first_finding)
      witness = shrink(model_, witness, alarm.hit, settings_.seed, control_);
    return replayed_finding(model_, alarm);
  }

  Finding as_reported(Finding finding) const {
    finding.book = model_.sources.files[FileId(0)].path;
    if (const typed::Accept* accept = accept_for(finding.full_name())) {
      finding.known = true;
      finding.known_reason = accept->reason;
    }
    return finding;
  }

  const typed::Accept* accept_for(std::string_view id) const {
    const std::vector<typed::Accept>& all = model_.book.accepts;
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const typed::Accept& accept) { return accepts(accept, id); });
    return found == all.end() ? nullptr : &*found;
  }

  bool is_news(const std::string& id) const { return !settings_.ignored.contains(id) && accept_for(id) == nullptr; }

  bool enough(Inquiry& inquiry) const {
    if (!settings_.first_finding) return false;
    const Verdicts verdicts = judge(inquiry);
    const auto news = [&](const Finding& finding) { return is_news(finding.id); };
    return std::ranges::any_of(result_.findings, news) || std::ranges::any_of(verdicts.findings, news) ||
           std::ranges::any_of(verdicts.unreached, [&](const Unreached& found) { return news(found.finding); }) ||
           std::ranges::any_of(verdicts.alarms,
                               [&](const Alarm& alarm) { return is_news(flow::finding_id(model_.graph, alarm.hit)); });
  }

  // Shrinks and replays each witness, and asks Z3 for the reasons.
  void explain(Verdicts& verdicts) {
    announce(model_, "replaying and explaining", control_, sink_);
    const bool reasons = settings_.smt && !settings_.first_finding;
    const std::size_t alarms = verdicts.alarms.size();
    std::vector<Finding> findings(alarms + verdicts.unreached.size());
    run_tasks(findings.size() + (settings_.for_page ? 1 : 0), control_.jobs, [&](std::size_t i) {
      if (i == findings.size()) {
        result_.books.back().decision_tables = smt::decision_tables(model_, control_);
      } else if (i >= alarms) {
        Unreached& found = verdicts.unreached[i - alarms];
        findings[i] = std::move(found.finding);
        if (!reasons) return;
        const std::uint64_t steps = budgets_for(settings_.effort).solver_steps;
        append(findings[i].related, smt::why_unreached(model_, found.scenarios, found.probe, control_, steps));
      } else {
        Alarm& alarm = verdicts.alarms[i];
        findings[i] = shrink_and_replay(alarm);
        if (reasons && findings[i].kind == Kind::gap)
          findings[i].uncovered = smt::uncovered_situations(model_, alarm.sighting.witness, alarm.hit, control_);
      }
    });
    append(result_.findings, std::move(findings));
    append(result_.findings, std::move(verdicts.findings));
  }

  // An `accept` is stale only if what it names was looked for and is known not to be there.
  void notice_stale_accepts() {
    if (!settings_.selection.plays.empty() || !settings_.selection.readings.empty() || settings_.first_finding) return;
    for (const typed::Accept& accept : model_.book.accepts) {
      const auto in_doubt = [&](const Claim& claim) {
        const bool concerned = concerns(accept.id, claim.id);
        return concerned && claim.status != Status::proved && !claim.complete;
      };
      if (std::ranges::any_of(result_.findings,
                              [&](const Finding& finding) { return accepts(accept, finding.full_name()); }))
        continue;
      const Location place = model_.sources.locate(accept.span);
      result_.notices.push_back(fmt::format("{}:{}: the accepted finding {} {}.", place.file, place.line, accept.id,
                                            std::ranges::any_of(result_.claims, in_doubt)
                                                ? "was neither found nor ruled out this time"
                                                : "is gone, so its `accept` can be taken out"));
    }
  }

  void finish() {
    const std::string& path = result_.books.back().path;
    std::set<std::string> ids;
    std::erase_if(result_.findings, [&](const Finding& finding) {
      return finding.engine != "lint" && !ids.insert(finding.full_name()).second;
    });
    for (Finding& finding : result_.findings) finding = as_reported(std::move(finding));
    for (Claim& claim : result_.claims) claim.book = path;
    // Ambiguities come in the order of their swing, and keep it.
    const auto rank = [](const Finding& finding) {
      const bool by_place = finding.kind != Kind::ambiguity;
      return std::tuple(finding.known, -static_cast<int>(finding.level()), !by_place,
                        by_place ? finding.location.file : "", by_place ? finding.location.line : 0);
    };
    std::stable_sort(result_.findings.begin(), result_.findings.end(),
                     [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
    notice_stale_accepts();
    if (const std::string cause = control_.cut_short(); !cause.empty())
      result_.notices.push_back(fmt::format("The result for {} is partial: {}.", path, cause));
  }

  const Model& model_;
  const CheckSettings& settings_;
  Control& control_;
  const Sink& sink_;
  Result result_;
  std::set<std::string> told_;
};

}  // namespace

Claim Checking::unknown(Kind kind, const typed::Declared& subject, const char* why) const {
  return {.id = fmt::format("{}:{}", info(kind).name, subject.name),
          .kind = kind,
          .subject = subject.name,
          .scope = why,
          .citation = subject.citation,
          .location = model.sources.locate(subject.whole)};
}

void announce(const Model& model, const char* activity, Control& control, const Sink& sink) {
  control.activity = activity;
  if (sink.progress) sink.progress(model.sources.files[FileId(0)].path, activity);
}

Result check_book(const Model& model, const CheckSettings& settings, Control& control, const Sink& sink) {
  Result result;
  run_tasks(1, 1, [&](std::size_t) { result = BookCheck(model, settings, control, sink).run(); });
  return result;
}

}  // namespace ruleproof
