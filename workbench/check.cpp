#include "workbench/check.h"

#include <fmt/core.h>

#include "model/english/read_back.h"
#include "model/evidence/accepted.h"
#include "model/evidence/in_english.h"
#include "model/evidence/verdicts.h"
#include "model/flow/queries.h"
#include "platform/stop.h"
#include "reports/text/summary.h"
#include "workbench/analyses/analysis.h"
#include "workbench/explain.h"
#include "workbench/one_setup.h"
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
    const Sources& sources = model_.sources;
    result_.books.push_back({sources.files[FileId(0)].path, {sources.files.begin(), sources.files.end()}});
    std::optional<Inquiry> inquiry;
    if (run_stage(control_, Stage::searching, [&] { inquiry.emplace(model_, settings_.selection); })) {
      analyse(*inquiry);
      conclude(*inquiry);
    }
    finish();
    for (const Finding& finding : result_.findings) tell(finding);
    return std::move(result_);
  }

 private:
  void analyse(Inquiry& inquiry) {
    const auto begin_stage = [&](const char* activity) {
      tell_findings_so_far(inquiry);
      announce(model_, activity, control_, sink_);
    };
    for (const Analysis& analysis : analyses) {
      Result part;
      run_stage(control_, Stage::searching, [&] {
        begin_stage(analysis.activity);
        part = analysis.run({model_, settings_, control_, inquiry, result_.findings, result_.claims, begin_stage,
                             [&] { return enough(inquiry); }});
      });
      // A budget of states that the user gave is the explorer's, and so is the count that answers it.
      if (settings_.states) part.stats.states = 0;
      add_to(result_, std::move(part));
      if (enough(inquiry)) break;
    }
  }

  void conclude(Inquiry& inquiry) {
    for (const Case& one : inquiry.cases) {
      result_.stats.states += one.evidence.reach.states;
      result_.stats.runs += one.evidence.reach.runs;
    }
    Verdicts verdicts = verdicts_of(inquiry);
    if (judge_stopped_) return;
    run_stage(control_, Stage::searching, [&] { result_.books.back() = view_of(model_, verdicts); });
    result_.books.back().lives = std::move(inquiry.lives);
    if (settings_.for_page)
      run_stage(control_, Stage::explaining, [&] { add_english(english::Names(model_), result_.books.back()); });
    announce(model_, "replaying and explaining", control_, sink_);
    explain_verdicts(model_, std::move(verdicts), settings_, control_, result_);
  }

  // A judge that is stopped may leave the inquiry's caches half filled, so there are no verdicts from then on.
  Verdicts verdicts_of(Inquiry& inquiry) {
    Verdicts verdicts;
    judge_stopped_ = judge_stopped_ || !run_stage(control_, Stage::reporting, [&] { verdicts = judge(inquiry); });
    return verdicts;
  }

  void tell(const Finding& finding) {
    if (!sink_.found || !told_.insert(finding.full_name()).second) return;
    std::vector<Finding> reported{as_reported(finding)};
    if (finding.english.subject.empty()) put_in_english(model_, reported, control_);
    sink_.found(reported.front());
  }

  // That no run does something is left to the end, where a wider finding may stand for it.
  void tell_findings_so_far(Inquiry& inquiry) {
    if (!sink_.found) return;
    for (const Finding& finding : result_.findings) tell(finding);
    Verdicts verdicts = verdicts_of(inquiry);
    for (Alarm& alarm : verdicts.alarms) {
      if (!told_.contains(full_name(model_, alarm.hit))) tell(shrink_and_replay(model_, alarm, settings_, control_));
    }
    for (const Finding& finding : verdicts.findings) tell(finding);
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

  bool enough(Inquiry& inquiry) {
    if (!settings_.first_finding) return false;
    const Verdicts verdicts = verdicts_of(inquiry);
    const auto news = [&](const Finding& finding) { return is_news(finding.id); };
    // A `no-setup` that a later stage proves would withdraw every other no-run finding.
    const bool may_be_withdrawn = std::ranges::any_of(verdicts.claims, [](const Claim& claim) {
      return claim.kind == Kind::no_setup && claim.status() == Status::unknown;
    });
    const auto lasting_news = [&](const Unreached& found) { return !may_be_withdrawn && news(found.finding); };
    return std::ranges::any_of(result_.findings, news) || std::ranges::any_of(verdicts.findings, news) ||
           std::ranges::any_of(verdicts.unreached, lasting_news) ||
           std::ranges::any_of(verdicts.alarms,
                               [&](const Alarm& alarm) { return is_news(flow::finding_id(model_.graph, alarm.hit)); });
  }

  void notice_placeholders() {
    for (const typed::Accept& accept : model_.book.accepts) {
      if (accept.reason != placeholder_reason && accept.reason != earlier_placeholder_reason) continue;
      const Location place = model_.sources.locate(accept.span);
      result_.notices.push_back(fmt::format(
          "{}:{}: the `accept` of {} {}: write why it is intended in place of \"{}\".", place.file, place.line,
          accept.id, accept.reason == placeholder_reason ? "is not taken, as it gives no reason" : "gives no reason",
          accept.reason));
    }
  }

  // An `accept` is stale only if what it names was looked for and is known not to be there.
  void notice_stale_accepts() {
    if (!settings_.selection.plays.empty() || !given_readings(model_.book, settings_.selection).empty() ||
        settings_.first_finding)
      return;
    for (const typed::Accept& accept : model_.book.accepts) {
      const auto in_doubt = [&](const Claim& claim) {
        const bool concerned = concerns(accept.id, claim.id);
        return concerned && claim.status() != Status::proved && !claim.complete;
      };
      if (std::ranges::any_of(result_.findings,
                              [&](const Finding& finding) { return covers(accept.id, finding.full_name()); }))
        continue;
      // A question that is not asked proves nothing.
      const std::optional<Kind> kind = kind_named(accept.id.substr(0, accept.id.find(':')));
      const bool question = kind && info(*kind).level == Level::question;
      if (question && settings_.no_questions) continue;
      const Location place = model_.sources.locate(accept.span);
      result_.notices.push_back(fmt::format("{}:{}: the accepted finding {} {}.", place.file, place.line, accept.id,
                                            question || std::ranges::any_of(result_.claims, in_doubt)
                                                ? "was neither found nor ruled out this time"
                                                : "is gone, so its `accept` can be taken out"));
    }
  }

  void finish() {
    const std::string& path = result_.books.back().path;
    std::set<std::string> ids;
    std::erase_if(result_.findings, [&](const Finding& finding) {
      return finding.engine != Engine::lint && !ids.insert(finding.full_name()).second;
    });
    for (Finding& finding : result_.findings) finding = as_reported(std::move(finding));
    for (Claim& claim : result_.claims) {
      claim.book = path;
      if (model_.book.unit_types.empty()) claim.any_size = claim.status() == Status::proved;
    }
    // Ambiguities come in the order of their swing, and keep it.
    const auto rank = [](const Finding& finding) {
      const bool by_place = finding.kind != Kind::ambiguity;
      const Kind likelihood = finding.level() == Level::question ? finding.kind : Kind();
      const bool numbering = info(finding.kind).command == "lint";
      return std::tuple(finding.known, -static_cast<int>(finding.level()), likelihood, numbering, !by_place,
                        by_place ? finding.location.file : "", by_place ? finding.location.line : 0);
    };
    std::stable_sort(result_.findings.begin(), result_.findings.end(),
                     [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
    if (!settings_.first_finding) put_in_english(model_, result_.findings, control_);
    notice_placeholders();
    // What was not even looked for has no claim, and would seem to be gone.
    if (!control_.stopped()) notice_stale_accepts();
    result_.cut_short = cap_reached(control_);
    if (const std::string cause = control_.cut_short(); !cause.empty())
      result_.notices.push_back(fmt::format("The result for {} is partial: {}.", path, cause));
  }

  const Model& model_;
  const CheckSettings& settings_;
  Control& control_;
  const Sink& sink_;
  Result result_;
  std::set<std::string> told_;
  bool judge_stopped_ = false;
};

}  // namespace

Claim Checking::unknown(Kind kind, const typed::Declared& subject, Fact why) const {
  return {.id = fmt::format("{}:{}", info(kind).name, subject.name),
          .kind = kind,
          .subject = subject.name,
          .scope = {why},
          .citation = subject.citation,
          .location = model.sources.locate(subject.whole)};
}

void announce(const Model& model, const char* activity, Control& control, const Sink& sink) {
  control.activity = activity;
  if (sink.progress) sink.progress(model.sources.files[FileId(0)].path, activity);
}

Result check_book(const Model& model, const CheckSettings& settings, Control& control, const Sink& sink) {
  Result result;
  if (!settings.setup.empty() && !model.book.only_setup) {
    const OneSetup one = narrowed_to(model, settings.setup, settings.selection);
    CheckSettings narrowed = settings;
    narrowed.selection = one.selection;
    result = check_book(one.model, narrowed, control, sink);
    say_which_setup(settings.setup, one.plays_left_out, result);
    return result;
  }
  // Each long part of the check has a stage of its own, so that the others' findings are kept.
  run_stage(control, Stage::closing,
            [&] { run_tasks(1, 1, [&](std::size_t) { result = BookCheck(model, settings, control, sink).run(); }); });
  return result;
}

}  // namespace ruleproof
