// An edit is a cause of a finding if the finding's own case comes out differently in the new edition with that edit
// alone undone. A finding that no one run shows needs a check of that book, so few edits are tried for it. Where no one
// edit makes a difference, as when each of two would do, they are undone one after another until one does.
#include "workbench/edits.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "import/characters.h"
#include "platform/stop.h"
#include "properties/examples/edited_book.h"
#include "solver/compare/editions.h"
#include "workbench/editions/book_edits.h"
#include "workbench/editions/symptoms.h"

namespace ruleproof {
namespace {

using editions::BookEdit;
using editions::Hunk;
using EditSet = std::set<std::size_t>;

// Each trial loads the book, and a check searches it too.
constexpr std::size_t most_trials = 120;
constexpr std::size_t most_checks = 6;
constexpr std::size_t most_findings_tried = 40;
constexpr std::size_t most_causes = 3;
constexpr std::size_t most_related = 16;
// An edit that cannot be undone alone takes its neighbours with it, and then theirs.
constexpr int most_widenings = 2;

// How closely an edit is tied to a finding, going by its place and its names.
enum class Tie : std::uint8_t { own_line, related_line, names_subject, in_witness, under_subject, none };

// What undoing an edit did, the most telling first.
enum class Effect : std::uint8_t { restores, removes, upsets, none };

struct Lead {
  Effect effect = Effect::none;
  std::size_t edit = 0;
  EditSet undone;
  const Hunk* hunk = nullptr;
  // Other edits had to be undone with it, and may be the cause by themselves.
  bool widened = false;
};

struct Suspicion {
  Finding* finding = nullptr;
  // Of its case, when that is added to a book.
  std::string example;
  std::vector<Tie> ties;
  // In the new edition. Without one, it takes a check to tell.
  std::optional<editions::Symptom> symptom;
  std::vector<Lead> leads;

  bool is_settled() const {
    return std::ranges::any_of(leads, [&](const Lead& lead) {
      return !lead.widened && (lead.effect == Effect::restores || (!symptom && lead.effect == Effect::removes));
    });
  }
};

bool overlaps(const Location& a, const Location& b) {
  return a.file == b.file && a.line <= std::max(b.line, b.end_line) && b.line <= std::max(a.line, a.end_line);
}

Related edited_lines(const Model& model, Span span) {
  const SourceFile& file = model.sources.files[span.file];
  const std::string_view code = file.is_in_grid(span.begin) ? file.text : file.code;
  return {model.sources.locate(span), citation_at(model, span), "",
          std::string(text::trimmed(code.substr(span.begin, span.end - span.begin)))};
}

class Blame {
 public:
  Blame(const Model& before, const LoadedBook& after, const CheckSettings& settings, Control& control)
      : before_(before),
        after_(after.model),
        settings_(settings),
        control_(control),
        edits_(before, after.model, after.options) {}

  void assign(std::vector<Finding>& findings) {
    if (edits_.all().empty()) return;
    const std::string example = unused_name(after_, "the_same_case");
    for (Finding& finding : findings) {
      if (finding.engine == Engine::lint) continue;
      suspicions_.push_back({&finding, example + "_" + std::to_string(suspicions_.size()), ties_of(finding)});
    }
    if (edits_.all().size() > 1 || edits_.all()[0].hunks.size() > 1)
      run_stage(control_, Stage::searching, [&] { try_edits(); });
    for (Suspicion& suspicion : suspicions_) record(suspicion);
  }

 private:
  using Suspicions = std::vector<Suspicion*>;

  // In the new edition.
  std::vector<Location> places_of(const BookEdit& edit) const {
    if (edit.after == nullptr) return {};
    if (edit.hunks.empty()) return {after_.sources.locate(edit.after->whole)};
    std::vector<Location> places;
    places.reserve(edit.hunks.size());
    for (const Hunk& hunk : edit.hunks) places.push_back(after_.sources.locate(hunk.after));
    return places;
  }

  std::vector<Tie> ties_of(const Finding& finding) const {
    const std::set<std::string> under = edits_.names_under(finding.subject);
    std::vector<Tie> ties;
    for (const BookEdit& edit : edits_.all()) {
      const auto on_edit = [places = places_of(edit)](const auto& part) {
        return std::ranges::any_of(places, [&](const Location& place) { return overlaps(part.location, place); });
      };
      const bool bears = under.contains(edit.latest().name);
      Tie tie = bears ? Tie::under_subject : Tie::none;
      if (finding.witness && std::ranges::any_of(finding.witness->events, on_edit)) tie = Tie::in_witness;
      if (edit.mentions(finding.subject)) tie = Tie::names_subject;
      if (std::ranges::any_of(finding.related, on_edit)) tie = Tie::related_line;
      if (on_edit(finding)) tie = Tie::own_line;
      ties.push_back(bears || finding.kind != Kind::changed_ruling ? tie : Tie::none);
    }
    return ties;
  }

  void try_edits() {
    Suspicions by_case;
    Suspicions by_check;
    for (Suspicion& suspicion : suspicions_) {
      if (by_case.size() < most_findings_tried && editions::has_symptom(*suspicion.finding))
        by_case.push_back(&suspicion);
    }
    const auto keep = [](Suspicion& suspicion, editions::Symptom symptom) {
      const bool shows = !symptom.sign.empty() || suspicion.finding->kind == Kind::changed_ruling;
      if (shows) suspicion.symptom = std::move(symptom);
    };
    if (!by_case.empty()) observe({}, nullptr, by_case, keep);
    std::erase_if(by_case, [](const Suspicion* suspicion) { return !suspicion->symptom; });
    for (Suspicion& suspicion : suspicions_) {
      if (!suspicion.symptom && suspicion.finding->level() >= Level::warning) by_check.push_back(&suspicion);
    }
    undo_each(by_case);
    undo_in_turn(by_case);
    for (Suspicion* suspicion : by_case) narrow_to_hunks(*suspicion);
    if (edits_.all().size() > 1) undo_each(by_check);
  }

  // The edits that are tied most closely to any of these come first.
  std::vector<std::size_t> likeliest_edits(const Suspicions& suspicions) const {
    std::vector<std::size_t> order(edits_.all().size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t edit) {
      Tie closest = Tie::none;
      for (const Suspicion* suspicion : suspicions) closest = std::min(closest, suspicion->ties[edit]);
      return closest;
    });
    return order;
  }

  // An example changes no run but its own, and a ruling's answer rests only on what its rules name.
  bool can_bear(std::size_t edit, const Suspicion& suspicion) const {
    const std::string& word = edits_.all()[edit].latest().word;
    const bool needs_tie = word == "example" || word == "setup" || suspicion.finding->kind == Kind::changed_ruling;
    return !needs_tie || suspicion.ties[edit] != Tie::none;
  }

  void undo_each(const Suspicions& suspicions) {
    for (const std::size_t edit : likeliest_edits(suspicions)) {
      Suspicions open = suspicions;
      std::erase_if(open, [&](const Suspicion* one) { return one->is_settled() || !can_bear(edit, *one); });
      EditSet undone = edits_.with_what_they_need({edit});
      for (int round = 0; !open.empty() && round <= most_widenings; ++round) {
        if (try_undoing({{}, edit, undone, nullptr, round > 0}, open)) break;
        const EditSet narrower = std::exchange(undone, edits_.with_neighbours(undone));
        if (undone == narrower) break;
      }
    }
  }

  void undo_in_turn(Suspicions open) {
    const auto has_lead = [](const Suspicion* suspicion) { return !suspicion->leads.empty(); };
    std::erase_if(open, has_lead);
    EditSet undone;
    for (const std::size_t edit : likeliest_edits(open)) {
      if (open.empty() || !undone.insert(edit).second) continue;
      undone = edits_.with_what_they_need(std::move(undone));
      try_undoing({{}, edit, undone}, open);
      std::erase_if(open, has_lead);
    }
  }

  void narrow_to_hunks(Suspicion& suspicion) {
    keep_best_leads(suspicion);
    for (const Lead& whole : std::vector(suspicion.leads)) {
      const std::vector<Hunk>& hunks = edits_.all()[whole.edit].hunks;
      for (std::size_t at = 0; hunks.size() > 1 && at < hunks.size(); ++at)
        try_undoing({{}, whole.edit, whole.undone, &hunks[at]}, {&suspicion});
    }
  }

  // False if the book does not load so.
  bool try_undoing(Lead lead, const Suspicions& suspicions) {
    const auto note = [&](Suspicion& suspicion, Effect effect) {
      lead.effect = effect;
      if (effect != Effect::none) suspicion.leads.push_back(lead);
    };
    if (!suspicions.front()->symptom) return check_again(lead.undone, suspicions, note);
    return observe(lead.undone, lead.hunk, suspicions, [&](Suspicion& suspicion, const editions::Symptom& now) {
      const bool same = suspicion.symptom && now.sign == suspicion.symptom->sign;
      note(suspicion, same                                                     ? Effect::none
                      : now.sign == editions::earlier_sign(*suspicion.finding) ? Effect::restores
                      : now.in_step                                            ? Effect::removes
                                                                               : Effect::upsets);
    });
  }

  // The cases go into the book together. If one of them does not fit it, they go in one at a time.
  bool observe(const EditSet& undone, const Hunk* hunk, const Suspicions& suspicions,
               const std::function<void(Suspicion&, const editions::Symptom&)>& see) {
    if (trials_++ >= most_trials) return true;
    std::string cases;
    for (const Suspicion* one : suspicions) cases += editions::case_to_add(*one->finding, one->example);
    const std::optional<Model> model = edits_.undo(undone, cases, hunk);
    if (!model) {
      if (!edits_.undo(undone, "", hunk)) return false;
      for (std::size_t at = 0; suspicions.size() > 1 && at < suspicions.size(); ++at)
        observe(undone, hunk, {suspicions[at]}, see);
      return true;
    }
    const std::uint64_t states = settings_.states.value_or(budgets_for(Effort::quick).diff_states);
    for (Suspicion* one : suspicions) {
      if (const auto symptom = editions::symptom_in(*model, *one->finding, one->example, states, control_))
        see(*one, *symptom);
    }
    return true;
  }

  // A finding that a quick check merely misses may be there all the same.
  bool check_again(const EditSet& undone, const Suspicions& suspicions,
                   const std::function<void(Suspicion&, Effect)>& note) {
    if (checks_ == most_checks || control_.stopped()) return true;
    const std::optional<Model> model = edits_.undo(undone, "");
    if (!model) return false;
    ++checks_;
    CheckSettings settings = settings_;
    settings.effort = Effort::quick;
    settings.no_questions = true;
    settings.for_page = settings.reasons_for_unreached = false;
    settings.selection = earlier_selection(*model, after_, settings.selection);
    const Result checked = check_book(*model, settings, control_);
    for (Suspicion* one : suspicions) {
      const Finding& finding = *one->finding;
      if (!checked.cut_short.empty() || std::ranges::count(checked.findings, finding.id, &Finding::id) > 0) continue;
      const bool open = std::ranges::any_of(checked.claims, [&](const Claim& claim) {
        return concerns(finding.id, claim.id) && claim.status() != Status::proved && !claim.complete;
      });
      note(*one, open ? Effect::upsets : Effect::removes);
    }
    return true;
  }

  // A lead says nothing of its own if it undid another lead's edit along with its own, unless that one did the same.
  void keep_best_leads(Suspicion& suspicion) const {
    std::vector<Lead>& leads = suspicion.leads;
    std::ranges::stable_sort(leads, {}, [&](const Lead& lead) {
      return std::tuple(lead.effect, lead.hunk == nullptr, lead.undone.size(), suspicion.ties[lead.edit]);
    });
    std::vector<Lead> best;
    for (const Lead& lead : leads) {
      const auto says_it = [&](const Lead& kept) {
        return lead.undone.contains(kept.edit) && (lead.hunk == nullptr || lead.edit != kept.edit);
      };
      if (lead.effect == leads.front().effect && best.size() < most_causes && std::ranges::none_of(best, says_it))
        best.push_back(lead);
    }
    leads = std::move(best);
  }

  BlamedEdit blamed(const Lead& lead) const {
    const BookEdit& edit = edits_.all()[lead.edit];
    const editions::Declaration& latest = edit.latest();
    BlamedEdit cause{.name = latest.word == "assume" ? latest.word : latest.word + " " + latest.name,
                     .confirmed = lead.effect < Effect::upsets};
    Hunk lines{edit.before != nullptr ? edit.before->whole : Span(), edit.after != nullptr ? latest.whole : Span()};
    if (!edit.hunks.empty()) {
      lines = lead.hunk != nullptr ? *lead.hunk : edit.hunks.front();
      if (lead.hunk == nullptr) lines.before.end = edit.hunks.back().before.end;
      if (lead.hunk == nullptr) lines.after.end = edit.hunks.back().after.end;
    }
    if (lines.before.file) cause.before = edited_lines(before_, lines.before);
    if (lines.after.file) cause.after = edited_lines(after_, lines.after);
    return cause;
  }

  // The new line may only call on a new step, whose paragraph then says what the edit is about.
  void relate_additions(const std::string& code, std::size_t own, Finding& finding) const {
    const editions::Tokens tokens = editions::tokens_of(code);
    for (const BookEdit& edit : edits_.all()) {
      if (edit.before != nullptr || &edit == &edits_.all()[own] || finding.related.size() >= most_related) continue;
      const Span whole = edit.latest().whole;
      const auto is_there = [place = after_.sources.locate(whole)](const Related& one) {
        return one.location == place;
      };
      if (std::ranges::count(tokens, edit.latest().name, &editions::CodeToken::text) > 0 &&
          std::ranges::none_of(finding.related, is_there))
        finding.related.push_back(
            {after_.sources.locate(whole), citation_at(after_, whole), "is new, and the edit brings it into play"});
    }
  }

  void record(Suspicion& suspicion) const {
    Finding& finding = *suspicion.finding;
    keep_best_leads(suspicion);
    const auto closest = std::ranges::min_element(suspicion.ties);
    // A question can come of the prose.
    const bool only_edit = edits_.all().size() == 1 && finding.level() != Level::question;
    if (suspicion.leads.empty() && (only_edit || *closest <= Tie::names_subject)) {
      suspicion.leads = {
          {only_edit ? Effect::removes : Effect::upsets, static_cast<std::size_t>(closest - suspicion.ties.begin())}};
    }
    for (const Lead& lead : suspicion.leads) {
      finding.causes.push_back(blamed(lead));
      relate_additions(finding.causes.back().after.code, lead.edit, finding);
    }
    const auto target =
        std::ranges::find_if(finding.causes, [](const auto& cause) { return cause.after.location.line > 0; });
    if (target == finding.causes.end()) return;
    const Related& edit = target->after;
    if (overlaps(finding.location, edit.location)) {
      if (finding.location.line < edit.location.line) finding.location = edit.location;
      return;
    }
    if (!finding.location.file.empty())
      finding.related.insert(finding.related.begin(), {finding.location, finding.citation, "where it shows"});
    finding.location = edit.location;
    finding.citation = edit.citation;
  }

  const Model& before_;
  const Model& after_;
  const CheckSettings& settings_;
  Control& control_;
  editions::BookEdits edits_;
  std::vector<Suspicion> suspicions_;
  std::size_t trials_ = 0;
  std::size_t checks_ = 0;
};

}  // namespace

void blame_edits(const Model& before, const LoadedBook& after, const CheckSettings& settings, Control& control,
                 Result& result) {
  if (result.findings.empty()) return;
  run_tasks(1, 1, [&](std::size_t) { Blame(before, after, settings, control).assign(result.findings); });
}

}  // namespace ruleproof
