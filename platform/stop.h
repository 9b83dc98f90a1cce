// Ends work that has no partial result of its own to give, once a cap is passed or the user has interrupted.
//
// A search asks `Control::stopped` and returns what it has. All other work that can grow with the book passes a
// `stop_point` in its innermost loop, which throws to the nearest `run_stage`. What follows a stop takes time and
// memory too, so the margin past the caps is shared out: each stage may run on a little further than the one before.
// Within the caps a stop point does nothing, so it cannot change a result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <vector>

namespace ruleproof {

struct Control;

enum class Stage : std::uint8_t {
  searching,   // loading too
  explaining,  // shrinking and replaying what was found
  reporting,
  closing,  // is never stopped, so it must be short
};

// Only `run_stage` catches this. The work that it ends may leave what it was changing half done.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "the work was stopped"; }
};

// Gives false if the stage was over before `work` began, or a stop point ended it. `control.cut_short()` then says why.
bool run_stage(const Control& control, Stage stage, const std::function<void()>& work);

// Throws Stopped if this thread's stage is over. It costs a few nanoseconds, and does nothing outside `run_stage`.
void stop_point();
// The same, as if so many more bytes were held. It costs a look at the clock.
void stop_point_before_taking(std::size_t bytes);
// The same, with no margin.
void stop_point_if_stopped();

// Before an item is added to a list that can come to fill the memory: a list that grows is copied at one stroke.
template <class Item>
void stop_point_before_growing(const std::vector<Item>& list) {
  list.size() < list.capacity() ? stop_point() : stop_point_before_taking(list.size() * sizeof(Item));
}

// For `run_tasks`, which hands it on to its threads.
struct StageContext {
  const Control* control = nullptr;
  Stage stage = Stage::closing;
};
StageContext& current_stage();

}  // namespace ruleproof
