// Work on a part of a book, whose answer is taken from the cache if it has been done before.
#pragma once

#include "model/flow/bytes.h"
#include "model/flow/part.h"
#include "platform/cache.h"
#include "platform/control.h"

namespace ruleproof {

template <class Archive>
void serialize(Archive& archive, UnitRef& unit) {
  archive(unit.type, unit.number);
}

template <class Archive>
void serialize(Archive& archive, Setup& setup) {
  auto& [cells, numbering] = setup;
  archive(cells, numbering);
}

// A type of answer that its `serialize` does not always write whole has an overload of this.
template <class Answer>
bool can_be_kept(const Answer& /*answer*/) {
  return true;
}

// The answer must follow from the part, the name of the work and the inputs alone. One that a cap or the clock may have
// cut short is not kept.
template <class Work, class... Inputs>
auto remembered(Control& control, const flow::Part& part, const std::string& name, Work work, const Inputs&... inputs) {
  if (control.cache == nullptr) return work();
  const Cache::Key key = control.cache->key_of(to_bytes(part.fingerprint(), name, control.task_memory(), inputs...));
  if (const std::optional<std::string> bytes = control.cache->find(key)) return from_bytes<decltype(work())>(*bytes);
  const auto start = std::chrono::steady_clock::now();
  auto answer = work();
  const bool took_long = std::chrono::steady_clock::now() - start >= control.cache->least_time;
  if (took_long && control.cut_short().empty() && can_be_kept(answer)) control.cache->keep(key, to_bytes(answer));
  return answer;
}

}  // namespace ruleproof
