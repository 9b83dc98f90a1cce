#include "editor/lsp/workspace.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editor/wire/wire.h"
#include "platform/paths.h"
#include "reports/formats/formats.h"
#include "workbench/editing/home.h"

namespace ruleproof::lsp {
namespace {

// The protocol's numbers, which messages share.
constexpr int error_severity = 1;
constexpr int warning_severity = 2;
constexpr int information_severity = 3;

// A book with a mistake may not have got as far as the file.
bool may_read(const OpenBook& book, const std::string& file) { return !book.whole() || book.point_at(file, {}).file; }

std::string full_message(const Finding& finding) {
  std::string text = finding.plain_message();
  for (const std::string& situation : finding.plain_uncovered()) text += "\nNot covered: " + situation + ".";
  if (finding.witness) text += "\nA case: " + finding.witness->plain_setup() + " " + finding.witness->plain_summary();
  for (const std::string& note : finding.plain_notes()) text += "\n" + note;
  return text;
}

}  // namespace

// The checks end first, while all that they report to is whole.
Workspace::~Workspace() {
  for (auto& entry : books_) entry.second.checker.reset();
}

LoadOptions Workspace::options() const {
  UnsavedTexts texts;
  for (const auto& [file, document] : documents_) texts[file] = document.text;
  return with_unsaved(std::move(texts), load_);
}

void Workspace::find_home(const std::string& file) {
  const LoadOptions load = options();
  documents_.at(file).home = holds_rules(file, load) ? books_with(file, top, load).front() : "";
}

// A file keeps its home while it is typed in, or each passing mistake would move it.
void Workspace::set_text(const std::string& uri, std::string text) {
  const std::string file = path_of_uri(uri);
  {
    const std::lock_guard lock(mutex_);
    Document& document = documents_[file];
    document.uri = uri;
    document.text = std::move(text);
    if (document.home.empty() || !holds_rules(file, options())) find_home(file);
  }
  reload(file);
}

void Workspace::close(const std::string& file) {
  {
    const std::lock_guard lock(mutex_);
    if (sent_.erase(file) > 0)
      channel_.notify("textDocument/publishDiagnostics", {{"uri", uri_of(file)}, {"diagnostics", Json::array()}});
    documents_.erase(file);
  }
  reload(file);
}

void Workspace::look_again() {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& entry : documents_) find_home(entry.first);
  }
  reload("");
}

void Workspace::reload(const std::string& file) {
  std::vector<Book> closed;
  const std::lock_guard lock(mutex_);
  std::set<std::string> homes;
  for (const auto& entry : documents_) homes.insert(entry.second.home);
  homes.erase("");
  for (auto book = books_.begin(); book != books_.end();) {
    if (homes.contains(book->first)) {
      ++book;
    } else {
      book->second.checker->start({});
      closed.push_back(std::move(books_.extract(book++).mapped()));
    }
  }
  for (const std::string& home : homes) {
    if (!books_.contains(home) || file.empty() || may_read(*books_.at(home).open, file))
      check(home, std::make_shared<const OpenBook>(home, options()));
  }
  publish(documents_.contains(file) && !documents_.at(file).home.empty() ? std::set{file} : std::set<std::string>());
}

void Workspace::check(const std::string& path, std::shared_ptr<const OpenBook> open) {
  Book& book = books_[path];
  if (!book.checker) {
    book.checker = std::make_unique<Background>([this](const std::string& why) {
      channel_.notify("window/showMessage",
                      {{"type", error_severity}, {"message", "Ruleproof could not check the book: " + why}});
    });
  }
  book.open = open;
  book.findings.clear();
  if (!open->whole()) return book.checker->start({});
  book.checker->start([this, path, open = std::move(open)](Control& control) {
    check_in_stages(open->model(), settings_, control, [&](const Result& result, bool) {
      const std::lock_guard lock(mutex_);
      if (control.interrupted) return;
      books_.at(path).findings = result.findings;
      publish({});
    });
  });
}

// A file that is open shows the diagnostics of its home alone. Those of `also` are sent even if they are as before.
void Workspace::publish(const std::set<std::string>& also) {
  std::map<std::string, Json> lists;
  for (const auto& entry : sent_) lists[entry.first] = Json::array();
  for (const std::string& file : also) lists[file] = Json::array();
  for (const auto& entry : books_) {
    const OpenBook& book = *entry.second.open;
    const auto add = [&](const Location& location, Json diagnostic) {
      const std::string file = book.range_of(location).file;
      const auto open = documents_.find(file);
      const bool at_home = open == documents_.end() || open->second.home == entry.first;
      if (at_home && std::ranges::count(lists[file], diagnostic) == 0) lists[file].push_back(std::move(diagnostic));
    };
    for (const Diagnostic& mistake : book.draft().mistakes) {
      add(mistake.location, {{"range", editor::range_json(book.range_of(mistake.location))},
                             {"severity", error_severity},
                             {"code", mistake_id},
                             {"source", "ruleproof"},
                             {"message", mistake.message}});
    }
    for (const Finding& finding : entry.second.findings) {
      if (!finding.known) add(finding.location, diagnostic_json(book, finding));
    }
  }
  for (auto& [file, list] : lists) {
    const std::string text = editor::wire_text(list);
    if (std::exchange(sent_[file], text) != text || also.contains(file))
      channel_.notify("textDocument/publishDiagnostics", {{"uri", uri_of(file)}, {"diagnostics", std::move(list)}});
  }
}

std::string Workspace::text_of(const std::string& file) const {
  return documents_.contains(file) ? documents_.at(file).text : "";
}

std::shared_ptr<const OpenBook> Workspace::home_of(const std::string& file) const {
  const auto found = documents_.find(file);
  return found == documents_.end() || found->second.home.empty() ? nullptr : books_.at(found->second.home).open;
}

std::vector<std::shared_ptr<const OpenBook>> Workspace::other_books(const std::string& file,
                                                                    const OpenBook& than) const {
  std::vector<std::shared_ptr<const OpenBook>> books;
  for (const std::string& path : books_with(file, top, options())) {
    if (path != than.path()) books.push_back(std::make_shared<const OpenBook>(path, options()));
  }
  return books;
}

std::vector<Finding> Workspace::findings_of(const OpenBook& book) const {
  const std::lock_guard lock(mutex_);
  return books_.at(book.path()).findings;
}

std::string Workspace::uri_of(const std::string& file) const {
  return documents_.contains(file) ? documents_.at(file).uri : uri_of_path(file);
}

Json Workspace::location_json(const EditorRange& range) const {
  return {{"uri", uri_of(range.file)}, {"range", editor::range_json(range)}};
}

Json Workspace::diagnostic_json(const OpenBook& book, const Finding& finding) const {
  Json related = Json::array();
  for (const Related& other : finding.related) {
    if (other.location.line == 0) continue;
    related.push_back(
        {{"location", location_json(book.range_of(other.location))},
         {"message", other.citation.empty() ? other.plain_role() : other.citation + " " + other.plain_role()}});
  }
  const Level level = finding.level();
  return {{"range", editor::range_json(book.range_of(finding.location))},
          {"severity", level == Level::error     ? error_severity
                       : level == Level::warning ? warning_severity
                                                 : information_severity},
          {"code", finding.id},
          {"source", "ruleproof"},
          {"message", full_message(finding)},
          {"relatedInformation", std::move(related)}};
}

}  // namespace ruleproof::lsp
