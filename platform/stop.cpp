#include "platform/stop.h"

#include <array>
#include <memory>
#include <utility>

#include "platform/control.h"
#include "platform/memory.h"

namespace ruleproof {
namespace {

// For each stage that can be stopped, the `Control::overrun` at which it is. The rest is for closing and unwinding.
constexpr std::array margin_shares{0.15, 0.3, 0.45};
// Reading the clock costs about as much as the work between two of the busiest stop points.
constexpr unsigned points_between_looks = 32;

// Stop points are in code that has no other need of a Control, so they find it through their thread.
thread_local StageContext stage_of_thread;
thread_local unsigned points_passed = 0;

}  // namespace

StageContext& current_stage() { return stage_of_thread; }

void stop_point() {
  if (++points_passed % points_between_looks == 0) stop_point_before_taking(0);
}

void stop_point_before_taking(std::size_t bytes) {
  const auto [control, stage] = stage_of_thread;
  if (stage == Stage::closing) return;
  if (control->overrun(bytes) <= margin_shares.at(static_cast<std::size_t>(stage))) return;
  // Only the bytes that were asked for can be too many.
  if (!control->stopped()) control->gauges.full = true;
  throw Stopped();
}

void stop_point_if_stopped() {
  if (stage_of_thread.stage != Stage::closing && stage_of_thread.control->stopped()) throw Stopped();
}

bool run_stage(const Control& control, Stage stage, const std::function<void()>& work) {
  const StageContext outer = std::exchange(stage_of_thread, {&control, stage});
  const std::shared_ptr<void> restore(nullptr, [outer](void*) { stage_of_thread = outer; });
  bool begun = false;
  try {
    stop_point_before_taking(0);
    begun = true;
    work();
    return true;
  } catch (const Stopped&) {
    if (begun && control.gauges.full) {
      release_free_memory();
      control.gauges.resident = resident_bytes();
    }
    return false;
  }
}

}  // namespace ruleproof
