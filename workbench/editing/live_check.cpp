#include "workbench/editing/live_check.h"

#include <algorithm>

#include "platform/stop.h"

namespace ruleproof {

Background::Background(std::function<void(const std::string&)> failed)
    : failed_(std::move(failed)), thread_([this] { work(); }) {}

Background::~Background() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
    control_->cancel();
  }
  wake_.notify_one();
  thread_.join();
}

void Background::start(Job job) {
  const std::lock_guard lock(mutex_);
  control_->cancel();
  control_ = std::make_shared<Control>();
  control_->jobs = std::max(std::thread::hardware_concurrency(), 1U);
  next_ = std::move(job);
  wake_.notify_one();
}

std::shared_ptr<const Control> Background::control() const {
  const std::lock_guard lock(mutex_);
  return control_;
}

void Background::work() {
  for (std::unique_lock lock(mutex_);; lock.lock()) {
    wake_.wait(lock, [this] { return ending_ || next_; });
    if (ending_) return;
    const Job job = std::exchange(next_, {});
    const std::shared_ptr<Control> control = control_;
    lock.unlock();
    try {
      // The task is for its stack, which must hold the deepest book allowed.
      run_stage(*control, Stage::searching, [&] { run_tasks(1, 1, [&](std::size_t) { job(*control); }); });
    } catch (const std::exception& error) {
      if (!control->interrupted) failed_(error.what());
    }
  }
}

void check_in_stages(const Model& model, const CheckSettings& settings, Control& control,
                     const std::function<void(const Result&, bool)>& heard) {
  Result so_far;
  const Sink sink{.found = [&](const Finding& finding) {
    const auto same = [&](const Finding& other) { return other.id == finding.id && other.place == finding.place; };
    if (control.interrupted || std::ranges::any_of(so_far.findings, same)) return;
    so_far.findings.push_back(finding);
    heard(so_far, false);
  }};
  CheckSettings glance = settings;
  glance.effort = Effort::quick;
  glance.smt = glance.units = glance.reasons_for_unreached = glance.for_page = glance.lives = false;
  glance.describe_gaps = true;
  glance.states = schedule::glance_states;
  glance.runs = schedule::glance_runs / 4;
  for (const typed::Ambiguity& passage : model.book.ambiguities) {
    if (!passage.fixed)
      glance.selection.readings.try_emplace(passage.name, model.book.enums[passage.readings].values[0]);
  }
  so_far = check_book(model, glance, control);
  if (control.interrupted) return;
  heard(so_far, false);
  const Result result = check_book(model, settings, control, sink);
  if (!control.interrupted) heard(result, true);
}

}  // namespace ruleproof
