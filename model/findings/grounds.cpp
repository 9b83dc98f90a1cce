#include "model/findings/grounds.h"

#include <array>

namespace ruleproof {

bool Ground::operator==(const Ground& other) const {
  return fact == other.fact && count == other.count && name == other.name && parts == other.parts;
}

int weight_of(Status status) {
  return status == Status::refuted ? 3 : status == Status::unknown ? 2 : status == Status::tested ? 1 : 0;
}

Status status_of(const Grounds& grounds) {
  static constexpr std::array allowed{
#define FACT(fact, status, ...) Status::status,
#include "model/findings/facts.def"
#undef FACT
  };
  Status status = grounds.empty() ? Status::unknown : Status::proved;
  for (const Ground& ground : grounds) {
    const Status own = allowed.at(static_cast<std::size_t>(ground.fact));
    if (weight_of(own) > weight_of(status)) status = own;
  }
  return status;
}

}  // namespace ruleproof
