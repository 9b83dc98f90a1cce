// The book that is open in the studio, and all that is known of it so far.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "editor/studio/folder.h"
#include "model/findings/result.h"
#include "reports/formats/json_text.h"
#include "workbench/editing/live_check.h"
#include "workbench/editing/open_book.h"

namespace ruleproof::studio {

// What a longer piece of work that the designer asked for has come to.
struct Product {
  std::string page;
  // Each promise, and whether it is proved.
  std::vector<std::pair<std::string, bool>> promises;
};
using Task = std::function<Product(const OpenBook&, const CheckSettings&, Control&)>;

// Any thread may call it.
class Session {
 public:
  Session(Folder& folder, CheckSettings settings, LoadOptions load);

  Folder& folder() const { return folder_; }
  void open(const std::string& name);
  // Loads the book again, and gives up all work on what it was.
  void reload();
  // Tells the page that a file has been saved, or the like.
  void touch();
  void set_effort(Effort effort);
  void start(Task task);

  // Throws InputError if none is open, or with `whole` if it has mistakes.
  std::shared_ptr<const OpenBook> book(bool whole = true) const;
  // The book with the check of it so far. Throws Conflict before the first glance is over.
  std::pair<std::shared_ptr<const OpenBook>, std::shared_ptr<const Result>> checked() const;
  std::string task_page() const;

  // Waits a moment for a version after the one that the page has. If none comes, it gives the progress alone.
  Json state(std::uint64_t known_version);

 private:
  void begin_check();
  Json files_json() const;
  Json progress_json() const;
  // Makes a change, unless the work that it comes from has been given up.
  void report(const Control& control, const std::function<void()>& change);

  Folder& folder_;
  LoadOptions load_;
  // One reload at a time, so that the last to end is of the latest text.
  std::mutex loading_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  CheckSettings settings_;
  std::uint64_t version_ = 1;
  std::uint64_t edition_ = 0;
  std::string name_;
  std::shared_ptr<const OpenBook> book_;
  std::vector<std::string> files_;
  std::optional<std::vector<ReadBack>> read_backs_;
  std::shared_ptr<const Result> result_;
  bool done_ = false;
  std::string failure_;

  struct TaskState {
    std::uint64_t number = 0;
    bool running = false;
    std::string failure;
    Product product;
  } task_;

  // Last, so that they end first.
  Background checker_;
  Background worker_;
};

}  // namespace ruleproof::studio
