// Work on a part of a book, whose answer is taken from the cache if it has been done before.
#pragma once

#include "model/flow/bytes.h"
#include "model/flow/part.h"
#include "platform/cache.h"
#include "platform/control.h"

namespace ruleproof {

// The answer must follow from the part and the inputs alone. One that a cap or the clock may have cut short is not
// kept, nor one that `can_be_kept` refuses.
template <class Work, class CanBeKept, class... Inputs>
auto remembered(Control& control, const flow::Part& part, Work work, CanBeKept can_be_kept, const Inputs&... inputs) {
  if (control.cache == nullptr) return work();
  const std::string question = to_bytes(part.fingerprint(), control.task_memory(), inputs...);
  if (const std::optional<std::string> bytes = control.cache->find(question))
    return from_bytes<decltype(work())>(*bytes);
  const auto start = std::chrono::steady_clock::now();
  auto answer = work();
  const bool took_long = std::chrono::steady_clock::now() - start >= control.cache->least_time;
  if (took_long && control.cut_short().empty() && can_be_kept(answer)) control.cache->keep(question, to_bytes(answer));
  return answer;
}

}  // namespace ruleproof
