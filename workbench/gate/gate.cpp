// A finding is new only if it is new against every base. There are several during a merge, so that neither branch is
// blamed for what the other already had.
#include "workbench/gate/gate.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "platform/stop.h"
#include "workbench/books.h"
#include "workbench/diff.h"
#include "workbench/gate/shelf.h"
#include "workbench/known.h"
#include "workbench/several.h"

namespace ruleproof {
namespace {

bool has(const std::vector<std::string>& paths, const std::string& path) { return std::ranges::count(paths, path) > 0; }

std::optional<LoadedBook> try_to_load(const std::string& path, const Shelf& shelf) {
  try {
    return LoadedBook{load_model(path, shelf.load), shelf.load};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<std::string> base_commits(const git::Repository& repository, const std::string& revision) {
  if (revision.empty()) return repository.next_parents();
  // As long as the name of a commit.
  constexpr std::size_t null_name_length = 40;
  if (revision.size() >= null_name_length && revision.find_first_not_of('0') == std::string::npos) return {};
  // What has been mended on the base's branch since the fork must not count as broken by this change.
  return {repository.fork_point(repository.commit(revision), repository.next_parents())};
}

std::vector<std::string> places_from_root(const git::Repository& repository, std::vector<std::string> places) {
  if (places.empty()) places = {"."};
  for (std::string& place : places) {
    const std::optional<std::string> within = repository.path_from_root(place);
    if (!within) throw InputError("this is outside the git repository of the working folder", place);
    place = *within;
  }
  return places;
}

struct Base {
  Shelf shelf;
  git::Changes changes;
};

class ChangeGate {
 public:
  ChangeGate(const GateRequest& request, const LoadOptions& load, const CheckSettings& settings, Control& control,
             const Sink& sink)
      : request_(request),
        settings_(settings),
        control_(control),
        sink_{sink.progress},
        repository_("."),
        places_(places_from_root(repository_, request.places)),
        now_(Shelf::of_change(repository_, request.staged, places_, load)) {
    for (const std::string& commit : base_commits(repository_, request.base)) {
      bases_.push_back(
          {Shelf::of_commit(repository_, commit, places_, load), repository_.changes_since(commit, request.staged)});
    }
    if (control.deadline) time_for_a_book_ = *control.deadline - std::chrono::steady_clock::now();
  }

  GateResult run() {
    GateResult result{.notices = look_at_empty_places()};
    for (const Diagnostic& miss : now_.near_misses) {
      if (is_changed(miss.location.file))
        result.notices.push_back(fmt::format("{}:{}: {}.", miss.location.file, miss.location.line, miss.message));
    }
    const std::vector<std::string> books = guarded_books();
    std::vector<std::string> changed;
    std::ranges::copy_if(books, std::back_inserter(changed), [&](const std::string& book) { return is_changed(book); });
    if (!changed.empty()) require_names_in(books);
    for (const std::string& book : changed) result.books.push_back(judge(book));
    for (const std::string& book : dropped_books()) result.books.push_back(dropped(book));
    return result;
  }

 private:
  // A misspelt place would guard nothing for ever.
  std::vector<std::string> look_at_empty_places() const {
    std::vector<std::string> notices;
    for (const std::string& place : now_.empty_places) {
      if (std::ranges::any_of(bases_, [&](const Base& base) { return !has(base.shelf.empty_places, place); })) continue;
      const std::string path = from_working_folder(repository_, place);
      if (!exists(repository_.root() / place))
        throw InputError("there is no such book or folder, now or in the base", path);
      if (!place.empty()) notices.push_back(path + " is not guarded, as git keeps no file of it here.");
    }
    return notices;
  }

  // A book that a new one has come to include is still guarded by itself, unless it no longer stands alone.
  std::vector<std::string> guarded_books() const {
    std::vector<std::string> books;
    std::ranges::copy_if(now_.rule_files, std::back_inserter(books), [&](const std::string& path) {
      const auto was_book = [&](const Base& base) { return has(base.shelf.books, path); };
      return has(now_.books, path) || (std::ranges::any_of(bases_, was_book) && try_to_load(path, now_));
    });
    return books;
  }

  bool is_changed(const std::string& book) const {
    const std::vector<std::string> files = files_of_book(book, now_.load);
    return std::ranges::none_of(bases_, [&](const Base& base) {
      return std::ranges::all_of(files, [&](auto& file) { return base.shelf.text(file) == now_.text(file); });
    });
  }

  void require_names_in(const std::vector<std::string>& books) const {
    const Selection& selection = settings_.selection;
    if (now_.load.defines.empty() && selection.plays.empty() && selection.readings.empty()) return;
    std::vector<Model> models;
    for (const std::string& path : books) {
      std::optional<LoadedBook> book = try_to_load(path, now_);
      // It may be the one that has the name.
      if (!book) return;
      models.push_back(std::move(book->model));
    }
    require_names(models, now_.load, selection);
  }

  // git tells of a file that was renamed once it is added. Before that, the same text does.
  std::optional<std::string> path_in(const Base& base, const std::string& book) const {
    if (has(base.shelf.rule_files, book)) return book;
    const auto renamed = base.changes.renamed_from.find(repository_.path_from_root(book).value_or(""));
    if (renamed != base.changes.renamed_from.end()) return from_working_folder(repository_, renamed->second);
    for (const std::string& old : base.shelf.books) {
      if (!has(now_.rule_files, old) && base.shelf.text(old) == now_.text(book)) return old;
    }
    return std::nullopt;
  }

  GatedBook judge(const std::string& path) {
    GatedBook book{path, {.command = "diff", .books = {{path}}}};
    if (time_for_a_book_) control_.deadline = std::chrono::steady_clock::now() + *time_for_a_book_;
    control_.memory_reached = control_.solver_timed_out = false;
    try {
      if (!run_stage(control_, Stage::searching, [&] { load_and_check(book); }))
        book.result.cut_short = control_.cut_short();
    } catch (const InputError& error) {
      book = {path, {.books = {{path}}, .mistakes = error.diagnostics()}};
    }
    return book;
  }

  void load_and_check(GatedBook& book) {
    const LoadedBook after{load_model(book.path, now_.load), now_.load};
    CheckSettings settings = settings_;
    if (const std::optional<Selection> part = own_part(settings.selection, after.model)) {
      settings.selection = *part;
      if (!compare_with_bases(after, settings, book)) check_whole(after.model, settings, book);
    } else {
      book.remark = "It is not checked, as it has none of the plays.";
    }
  }

  // False if no base has an edition of the book that loads.
  bool compare_with_bases(const LoadedBook& after, const CheckSettings& settings, GatedBook& book) {
    bool compared = false;
    for (const Base& base : bases_) {
      const std::optional<std::string> old_path = path_in(base, book.path);
      if (!old_path) continue;
      std::optional<LoadedBook> before;
      try {
        before = {load_model(*old_path, base.shelf.load), base.shelf.load};
      } catch (const InputError& error) {
        // The change that mends it must get through.
        book.remark = fmt::format("Every finding counts, since the base edition cannot be used: {}.", error.what());
        continue;
      }
      Result result = diff_books(*before, after, settings, control_, sink_, request_.baseline);
      std::set<std::string> new_here;
      for (const Finding& finding : result.findings) new_here.insert(finding.full_name());
      if (!std::exchange(compared, true)) book.result = std::move(result);
      std::erase_if(book.result.findings,
                    [&](const Finding& finding) { return !new_here.contains(finding.full_name()); });
    }
    if (compared) book.remark.clear();
    return compared;
  }

  void check_whole(const Model& model, const CheckSettings& settings, GatedBook& book) {
    book.result = check_book(model, settings, control_, sink_);
    if (request_.baseline != nullptr)
      apply_baseline(*request_.baseline, {&model, 1}, now_.load, settings, control_, book.result);
    if (!book.remark.empty()) return;
    book.remark = "It is a new book, so every finding counts.";
    for (const Base& base : bases_) {
      for (const Model& older : older_relatives(base.shelf, model)) {
        excuse_inherited(older, model, settings, control_, book.result);
        book.remark = "It is a new book, so every finding counts but those that the files it includes had already.";
      }
    }
  }

  // The old files that a new book includes, each as a book by itself; or if it is none, the old books that it was part
  // of.
  static std::vector<Model> older_relatives(const Shelf& base, const Model& model) {
    std::vector<Model> relatives;
    std::set<std::string> covered;
    const auto add = [&](const std::string& path) {
      std::optional<LoadedBook> book = try_to_load(path, base);
      if (!book) return false;
      for (const std::string& file : source_paths(book->model)) covered.insert(file);
      relatives.push_back(std::move(book->model));
      return true;
    };
    for (const std::string& file : source_paths(model)) {
      if (covered.contains(file) || !base.text(file) || add(file)) continue;
      for (const std::string& book : base.books) {
        if (has(files_of_book(book, base.load), file)) add(book);
      }
    }
    return relatives;
  }

  std::vector<std::string> dropped_books() const {
    if (bases_.empty()) return {};
    const Base& first = bases_.front();
    std::vector<std::string> gone = first.shelf.books;
    // A file that is not there, though git sees no change, is outside a sparse checkout.
    std::erase_if(gone, [&](const std::string& book) {
      return has(now_.rule_files, book) ||
             !first.changes.paths.contains(repository_.path_from_root(book).value_or("")) ||
             std::ranges::any_of(bases_, [&](const Base& base) { return !has(base.shelf.rule_files, book); });
    });
    for (const std::string& path : now_.rule_files) {
      if (!gone.empty()) std::erase(gone, path_in(first, path).value_or(""));
    }
    return gone;
  }

  GatedBook dropped(const std::string& path) const {
    const std::string_view kind = info(Kind::dropped_book).name;
    const Finding note{.id = fmt::format("{}:{}", kind, path),
                       .kind = Kind::dropped_book,
                       .subject = path,
                       .book = path,
                       .message = now_.text(path)
                                      ? "this book has lost all its `rules` blocks, so nothing in it is checked"
                                      : "this book was deleted, or moved out of what is guarded",
                       .location = {path},
                       .engine = Engine::compare};
    return {path, {.command = "diff", .books = {{path}}, .findings = {note}}};
  }

  const GateRequest& request_;
  const CheckSettings& settings_;
  Control& control_;
  Sink sink_;
  git::Repository repository_;
  std::vector<std::string> places_;
  Shelf now_;
  std::vector<Base> bases_;
  std::optional<std::chrono::steady_clock::duration> time_for_a_book_;
};

}  // namespace

GateResult gate_change(const GateRequest& request, LoadOptions load, const CheckSettings& settings, Control& control,
                       const Sink& sink) {
  load.spare_defines = true;
  return ChangeGate(request, load, settings, control, sink).run();
}

}  // namespace ruleproof
