// The files that an editor has open, the books that they belong to, and the diagnostics of those books.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "editor/lsp/channel.h"
#include "workbench/editing/live_check.h"
#include "workbench/editing/open_book.h"

namespace ruleproof::lsp {

// Files are named by their real paths. One thread calls it, while the checks run on others.
class Workspace {
 public:
  Workspace(Channel& channel, CheckSettings settings, LoadOptions load)
      : channel_(channel), settings_(std::move(settings)), load_(std::move(load)) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  // Books are sought no higher than this folder.
  std::string top;

  // Each of these loads the books that it touches again, and has them checked.
  void set_text(const std::string& uri, std::string text);
  void close(const std::string& file);
  // For when files have changed on disk.
  void look_again();

  std::string text_of(const std::string& file) const;
  // Null for a file that is not open, or has no rules.
  std::shared_ptr<const OpenBook> home_of(const std::string& file) const;
  // The books that hold a file, open or not, but for this one.
  std::vector<std::shared_ptr<const OpenBook>> other_books(const std::string& file, const OpenBook& than) const;
  // As far as the check of this very text has come.
  std::vector<Finding> findings_of(const OpenBook& book) const;

  // As the editor spelt it, if the file is open.
  std::string uri_of(const std::string& file) const;
  Json location_json(const EditorRange& range) const;
  Json diagnostic_json(const OpenBook& book, const Finding& finding) const;

 private:
  struct Document {
    std::string uri;
    std::string text;
    // Empty if it has no rules.
    std::string home;
  };
  struct Book {
    std::shared_ptr<const OpenBook> open;
    std::vector<Finding> findings;
    std::unique_ptr<Background> checker;
  };

  LoadOptions options() const;
  void find_home(const std::string& file);
  // Every book that is some document's home, if it is new or reads this file; with no file, all of them.
  void reload(const std::string& file);
  void check(const std::string& path, std::shared_ptr<const OpenBook> open);
  void publish(const std::set<std::string>& also);

  Channel& channel_;
  const CheckSettings settings_;
  const LoadOptions load_;
  // Guards what the checks read and write. It is never held while one is waited for.
  mutable std::recursive_mutex mutex_;
  std::map<std::string, Document> documents_;
  // By file: the diagnostics last sent.
  std::map<std::string, std::string> sent_;
  std::map<std::string, Book> books_;
};

}  // namespace ruleproof::lsp
