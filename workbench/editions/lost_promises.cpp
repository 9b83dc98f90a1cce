// An old promise is kept if the new edition has it word for word, or if it follows from the promises that the edit
// added or changed. The others are written into the new edition, and that book is checked.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "platform/stop.h"
#include "properties/examples/examples.h"
#include "reports/text/plain_text.h"
#include "solver/compare/edit.h"
#include "solver/compare/implication.h"
#include "solver/compare/mirrors.h"
#include "solver/compare/options.h"
#include "workbench/editions/notes.h"
#include "workbench/editions/transplant.h"
#include "workbench/results.h"

namespace ruleproof::editions {
namespace {

using PromiseList = std::vector<const Promise*>;

template <class Declarations>
auto declared_as(const Declarations& declarations, const std::string& name) -> decltype(&*declarations.begin()) {
  const auto found =
      std::find_if(declarations.begin(), declarations.end(), [&](const auto& one) { return one.name == name; });
  return found == declarations.end() ? nullptr : &*found;
}

// The finding that a promise does not hold.
const Finding* breach_of(const Result& checked, const std::string& name) {
  const auto found = std::ranges::find_if(checked.findings, [&](const Finding& finding) {
    return finding.subject == name && finding.level() == Level::error;
  });
  return found == checked.findings.end() ? nullptr : &*found;
}

bool is_proved(const Result& checked, const std::string& name) {
  const auto is_about_it = [&](const Claim& claim) {
    return claim.subject == name && info(claim.kind).level == Level::error;
  };
  return std::ranges::any_of(checked.claims, is_about_it) &&
         std::ranges::all_of(checked.claims, [&](const Claim& claim) {
           return !is_about_it(claim) || claim.status() == Status::proved;
         });
}

bool is_as_strict(const typed::Balance& now, const typed::Balance& old) {
  const auto subject = [](const typed::Balance& one) {
    const typed::Aim player = one.best_for.value_or(typed::Aim());
    return std::tuple(one.play, one.setup, one.outcome, one.comparison, one.compared, player.enumeration,
                      player.player);
  };
  return subject(now) == subject(old) && old.least <= now.least && now.most <= old.most;
}

// From the folder of the book's own file, which has no name here, as the editions may call it differently.
std::string name_in_book(const Sources& sources, FileId file) {
  if (file == FileId(0)) return "";
  const std::filesystem::path folder = std::filesystem::path(sources.files[FileId(0)].path).parent_path();
  return std::filesystem::path(sources.files[file].path).lexically_proximate(folder).string();
}

class PromiseStudy {
 public:
  PromiseStudy(const Edition& before, const Edition& after, Control& control)
      : old_check_(before.checked),
        before_(before.model),
        after_(after.model),
        transplant_(before_, after_, after.options),
        control_(control) {}

  std::vector<Finding> run(const CheckSettings& settings) {
    set_aside_the_unchanged();
    if (lost_.empty()) return {};
    Result checked;
    const bool finished = run_stage(control_, Stage::searching, [&] {
      load_together();
      if (!together_) return;
      set_aside_the_implied(*together_);
      checked = check_the_lost(*together_, settings);
    });
    // A cap must not hide that a promise is gone.
    for (const Promise* old : finished ? PromiseList() : lost_) obstacles_.emplace(old, control_.cut_short());
    std::vector<Finding> notes;
    for (const Promise* old : lost_) notes.push_back(note(*old, checked));
    return notes;
  }

 private:
  // Each new promise stands for one old one at most, and first of all for its namesake.
  void set_aside_the_unchanged() {
    for (const Promise& now : after_.all) fresh_.push_back(&now);
    for (const Promise& old : before_.all) lost_.push_back(&old);
    for (const bool by_name : {true, false}) {
      std::erase_if(lost_, [&](const Promise* old) {
        const Promise* namesake = transplant_.namesake(*old);
        const auto twin = std::ranges::find_if(fresh_, [&](const Promise* now) {
          return (!by_name || now == namesake) && transplant_.is_unchanged(*old, *now);
        });
        if (twin == fresh_.end()) return false;
        fresh_.erase(twin);
        return true;
      });
    }
  }

  // Gives what is in the way, if anything.
  std::string load(const PromiseList& olds) {
    PromiseList must_clears = fresh_;
    std::erase_if(must_clears, [](const Promise* now) { return !now->is_must_clear; });
    try {
      together_ = transplant_.load(olds, must_clears);
      return "";
    } catch (const InputError& error) {
      together_.reset();
      return Transplant::with_own_names(error.diagnostics().front().message);
    }
  }

  void load_together() {
    if (load(lost_).empty()) return;
    PromiseList fitting;
    for (const Promise* old : lost_) {
      const std::string obstacle = load({old});
      if (obstacle.empty()) {
        fitting.push_back(old);
      } else {
        obstacles_[old] = obstacle;
      }
    }
    if (const std::string obstacle = fitting.empty() ? "" : load(fitting); !obstacle.empty()) {
      for (const Promise* old : fitting) obstacles_[old] = obstacle;
    }
  }

  void set_aside_the_implied(const Model& together) {
    compare::Implications implications(together, control_);
    PromiseList still_lost = lost_;
    std::erase_if(still_lost, [&](const Promise* old) {
      return !obstacles_.contains(old) && follows(implications, together, *old);
    });
    lost_ = std::move(still_lost);
  }

  bool follows(compare::Implications& implications, const Model& together, const Promise& old) const {
    const typed::Book& book = together.book;
    const std::string name = Transplant::old_name(old);
    const auto* mirror = declared_as(book.mirrors, name);
    const auto* example = declared_as(book.examples, name);
    const std::optional<std::size_t> place = old.place ? transplant_.place_of(old) : std::nullopt;
    std::vector<const typed::Property*> others;
    for (const Promise* now : fresh_) {
      if (now->noun != old.noun || now->place != place) continue;
      const std::string other = Transplant::new_name(*now);
      if (mirror != nullptr) {
        if (implications.follows(*mirror, *declared_as(book.mirrors, other))) return true;
      } else if (const auto* balance = declared_as(book.balances, name)) {
        if (is_as_strict(*declared_as(book.balances, other), *balance)) return true;
      } else if (example != nullptr) {
        if (implications.follows(*example, *declared_as(book.examples, other), transplant_.new_variables)) return true;
      } else {
        others.push_back(declared_as(book.properties, other));
      }
    }
    return !others.empty() && implications.follows(*declared_as(book.properties, name), others);
  }

  // Mirrors and examples need no search.
  Result check_the_lost(const Model& together, const CheckSettings& settings) const {
    const auto any = [&](const char* noun) {
      return std::ranges::any_of(lost_,
                                 [&](const Promise* old) { return old->noun == noun && !obstacles_.contains(old); });
    };
    if (any("promise") || any("balance")) return check_book(together, settings, control_);
    Result checked = any("example") ? run_examples(together, settings.selection) : Result();
    if (any("mirror") && settings.smt) add_to(checked, check_mirrors(together, control_));
    return checked;
  }

  Finding note(const Promise& old, const Result& checked) const {
    const Sources& sources = before_.model.sources;
    const Promise* now = transplant_.namesake(old);
    const bool weakened = now != nullptr;
    Finding finding = compare::change_note(compare::change_claim(
        weakened ? after_.model : before_.model, weakened ? Kind::weakened_promise : Kind::dropped_promise,
        weakened ? now->declared : old.declared));
    finding.book = after_.model.sources.files[FileId(0)].path;
    const std::string what = old.is_must_clear ? fmt::format("the `must clear` of `{}`", finding.subject)
                                               : fmt::format("the {} `{}`", old.noun, finding.subject);
    finding.message = what + (weakened ? " may no longer say all that it did" : " is gone");
    const std::string was = sources.quote(old.declared.whole);
    const bool same_words = weakened && was == after_.model.sources.quote(now->declared.whole);
    finding.notes.push_back(same_words ? "Its words are the same, but something that it names was edited."
                                       : fmt::format("It was `{}`.", clipped(was, compare::options::longest_quote)));
    if (!weakened) place_the_dropped(old, finding);
    add_trial(old, checked, finding);
    return finding;
  }

  // At its old line, if its file is still a part of the book.
  void place_the_dropped(const Promise& old, Finding& finding) const {
    const Sources& sources = after_.model.sources;
    const std::string file = name_in_book(before_.model.sources, old.declared.whole.file);
    for (const FileId id : sources.files.ids()) {
      if (name_in_book(sources, id) != file) continue;
      const SourceFile& same = sources.files[id];
      const int last = static_cast<int>(same.line_starts.size()) - (same.text.ends_with('\n') ? 1 : 0);
      const int line = std::max(1, std::min(finding.location.line, last));
      finding.location = {same.path, line, 1, line, 1};
      return;
    }
    finding.location = {finding.book, 1, 1, 1, 1};
    finding.notes.push_back(fmt::format("It stood in {}, which the book no longer includes.", file));
  }

  void add_trial(const Promise& old, const Result& checked, Finding& finding) const {
    const std::string name = Transplant::old_name(old);
    if (const auto obstacle = obstacles_.find(&old); obstacle != obstacles_.end()) {
      finding.notes.push_back(fmt::format("The old one cannot be tried on the new rules: {}{}", obstacle->second,
                                          obstacle->second.ends_with('?') ? "" : "."));
    } else if (const Finding* breach = breach_of(checked, name)) {
      std::string message = breach->message;
      if (const std::size_t at = message.find(name); at != std::string::npos)
        message.replace(at, name.size(), finding.subject);
      finding.notes.push_back(
          fmt::format("The old one fails on the new rules{}: {}.",
                      breach_of(old_check_, old.declared.name) != nullptr ? ", as it did on the old" : "",
                      Transplant::with_own_names(message)));
      if (breach->witness) finding.witness = in_own_words(*breach->witness);
      finding.readings = breach->readings;
    } else {
      finding.notes.emplace_back(is_proved(checked, name)
                                     ? "The old one still holds on the new rules."
                                     : "The old one was not found to fail on the new rules, nor proved to hold.");
    }
  }

  // With no trace of the code that was added to the book.
  Story in_own_words(Story story) const {
    const SourceFile& own = after_.model.sources.files[FileId(0)];
    story.example = Transplant::with_own_names(story.example);
    story.summary = Transplant::with_own_names(story.summary);
    for (Event& event : story.events) {
      // The English of such an event is made afresh, from its code.
      const std::string text = Transplant::with_own_names(event.text);
      if (text != std::exchange(event.text, text)) event.english.clear();
      if (event.location.file != own.path || event.location.line <= static_cast<int>(own.line_starts.size())) continue;
      event.location = {};
      event.citation.clear();
    }
    return story;
  }

  const Result& old_check_;
  Promises before_;
  Promises after_;
  Transplant transplant_;
  Control& control_;
  // The old promises that are not yet known to be kept, and the new ones that the edit added or changed.
  PromiseList lost_;
  PromiseList fresh_;
  // The new edition with the lost ones that fit it; and why the others do not.
  std::optional<Model> together_;
  std::map<const Promise*, std::string> obstacles_;
};

}  // namespace

std::vector<Finding> lost_promises(const Edition& before, const Edition& after, CheckSettings settings,
                                   Control& control) {
  settings.for_page = false;
  return PromiseStudy(before, after, control).run(settings);
}

}  // namespace ruleproof::editions
