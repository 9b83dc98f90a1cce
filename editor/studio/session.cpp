#include "editor/studio/session.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editor/studio/views.h"
#include "workbench/editing/meaning.h"

namespace ruleproof::studio {

Session::Session(Folder& folder, CheckSettings settings, LoadOptions load)
    : folder_(folder),
      load_(std::move(load)),
      settings_(std::move(settings)),
      checker_([this](const std::string& why) {
        report({}, [&] {
          failure_ = why;
          done_ = true;
        });
      }),
      worker_([this](const std::string& why) { report({}, [&] {
                                                 task_ = {task_.number, false, why};
                                               }); }) {
  load_.read = [this](const std::string& path) { return folder_.read(path); };
  load_.spare_defines = true;
  settings_.for_page = settings_.lives = true;
}

void Session::report(const Control& control, const std::function<void()>& change) {
  const std::lock_guard lock(mutex_);
  if (control.interrupted) return;
  change();
  ++version_;
  changed_.notify_all();
}

void Session::touch() {
  report({}, [] {});
}

void Session::open(const std::string& name) {
  folder_.sheet(name);
  report({}, [&] {
    name_ = folder_.name_of(name);
    files_ = {name_};
  });
  reload();
}

// A mistake may end the reading early, so the files that the book had stay until it loads whole.
void Session::reload() {
  const std::lock_guard one_at_a_time(loading_);
  std::unique_lock lock(mutex_);
  const std::string name = name_;
  if (name.empty()) return;
  checker_.start({});
  worker_.start({});
  lock.unlock();
  const auto book = std::make_shared<const OpenBook>(name, load_);
  report({}, [&] {
    book_ = book;
    ++edition_;
    if (task_.running) task_ = {task_.number, false, "the book was edited meanwhile"};
    if (book->whole()) files_.resize(1);
    const auto add = [&](const std::string& path) {
      if (!path.empty() && std::ranges::count(files_, folder_.name_of(path)) == 0)
        files_.push_back(folder_.name_of(path));
    };
    for (const SourceFile& file : book->model().sources.files) add(file.path);
    for (const Diagnostic& mistake : book->draft().mistakes)
      add(mistake.location.line > 0 ? mistake.location.file : "");
    read_backs_.reset();
    begin_check();
  });
}

void Session::set_effort(Effort effort) {
  report({}, [&] {
    settings_.effort = effort;
    if (book_) begin_check();
  });
}

void Session::begin_check() {
  result_.reset();
  failure_.clear();
  done_ = !book_->whole();
  if (done_) return;
  checker_.start([this, book = book_, settings = settings_](Control& control) {
    std::vector<ReadBack> read_backs = read_backs_of(book->model());
    report(control, [&] { read_backs_ = std::move(read_backs); });
    check_in_stages(book->model(), settings, control, [&](const Result& result, bool done) {
      auto copy = std::make_shared<const Result>(result);
      report(control, [&] {
        result_ = std::move(copy);
        done_ = done;
      });
    });
  });
}

void Session::start(Task task) {
  const std::lock_guard no_reload(loading_);
  const std::shared_ptr<const OpenBook> open = book();
  report({}, [&] {
    task_ = {task_.number + 1, true};
    worker_.start([this, open, settings = settings_, task = std::move(task)](Control& control) {
      Product product = task(*open, settings, control);
      report(control, [&] { task_ = {task_.number, false, "", std::move(product)}; });
    });
  });
}

std::shared_ptr<const OpenBook> Session::book(bool whole) const {
  const std::lock_guard lock(mutex_);
  if (!book_) throw InputError("no book is open");
  if (whole && !book_->whole()) throw InputError("mend the book's mistakes first");
  return book_;
}

std::pair<std::shared_ptr<const OpenBook>, std::shared_ptr<const Result>> Session::checked() const {
  const std::lock_guard lock(mutex_);
  if (!result_) throw Conflict("the book has not been checked since it was edited");
  return {book_, result_};
}

std::string Session::task_page() const {
  const std::lock_guard lock(mutex_);
  return task_.product.page;
}

Json Session::files_json() const {
  Json files = Json::array();
  for (const std::string& name : files_) {
    const Sheet sheet = folder_.sheet(name);
    files.push_back({{"name", name},
                     {"revision", sheet.revision},
                     {"unsaved", sheet.unsaved},
                     {"conflict", sheet.outside.has_value()}});
  }
  return files;
}

Json Session::progress_json() const {
  const auto of = [](bool running, const Control& control) {
    return !running ? Json()
                    : Json{{"activity", control.activity.load()},
                           {"states", control.states.load()},
                           {"runs", control.runs.load()}};
  };
  return {{"check", of(book_ && !done_, *checker_.control())}, {"task", of(task_.running, *worker_.control())}};
}

Json Session::state(std::uint64_t known_version) {
  // Soon enough for a progress line, and for a change made outside to seem to show at once.
  constexpr std::chrono::milliseconds longest_wait(400);
  if (folder_.refresh()) reload();
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, longest_wait, [&] { return version_ != known_version; }))
    return {{"progress", progress_json()}};
  Json state{{"version", version_}, {"progress", progress_json()}, {"book", nullptr}};
  if (!book_) return state;
  Json promises = Json::array();
  for (const auto& [text, proved] : task_.product.promises) promises.push_back({{"text", text}, {"proved", proved}});
  Json book = book_json(folder_, *book_);
  book["edition"] = edition_;
  book["files"] = files_json();
  book["readBacks"] = read_backs_ ? read_backs_json(folder_, *book_, *read_backs_) : Json();
  book["check"] = result_ ? check_json(folder_, *book_, *result_, done_) : Json();
  book["failure"] = failure_;
  book["effort"] = static_cast<int>(settings_.effort);
  book["task"] = {
      {"number", task_.number}, {"running", task_.running}, {"failure", task_.failure}, {"promises", promises}};
  state["book"] = std::move(book);
  return state;
}

}  // namespace ruleproof::studio
