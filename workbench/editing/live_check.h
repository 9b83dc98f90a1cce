// Checks a book while it is being written.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "workbench/check.h"

namespace ruleproof {

// Runs jobs on a thread of its own, of which only the latest matters.
class Background {
 public:
  using Job = std::function<void(Control&)>;

  // `failed` is told of an exception that a job lets out, unless the job was cancelled.
  explicit Background(std::function<void(const std::string& why)> failed);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  // Interrupts the Control of the job before, at once, and does not wait for it. An empty job only does that.
  void start(Job job);
  // That of the latest job.
  std::shared_ptr<const Control> control() const;

 private:
  void work();

  std::function<void(const std::string&)> failed_;
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  Job next_;
  std::shared_ptr<Control> control_ = std::make_shared<Control>();
  bool ending_ = false;
  std::thread thread_;
};

// A glance under the first readings, with its questions, and then the whole check. `heard` gets all that is known after
// the glance and after each further finding, and at last the result, with `done`. It hears nothing once the control is
// interrupted.
void check_in_stages(const Model& model, const CheckSettings& settings, Control& control,
                     const std::function<void(const Result& so_far, bool done)>& heard);

}  // namespace ruleproof
