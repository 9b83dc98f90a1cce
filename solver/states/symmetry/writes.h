// What an assignment in a unit's turn writes to, and whether it commutes with another.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "solver/states/symmetry/turn.h"

namespace ruleproof::symmetry {

// Some slots of a store.
struct Slots {
  flow::StoreId store;
  // Absent if they may be any.
  std::optional<std::vector<Value>> offsets;
  // The stride of an axis whose index is the unit whose turn it is, or 0.
  Value own_stride = 0;
};

// Whether one turn's access and that of another unit's turn can be to the same slot.
bool may_overlap(const Slots& a, const Slots& b);

struct Write {
  // `x = 3`, `x += e`, `x -= e`, `x = max(x, e)` and `x = min(x, e)`. The second and third may have a constant cap.
  enum class Update : std::uint8_t { other, constant, raise, lower, at_least, at_most };

  Write(const UnitTurn& turn, flow::NodeId node);

  flow::NodeId node;
  flow::Assign assign;
  Slots slots;
  Update update = Update::other;
  // The e, and the constant or the cap.
  flow::ExprId operand;
  std::optional<Value> bound;
  // The probes by which the assignment watches its own target: its range, its status chart, and whether the steps
  // around it have an effect.
  std::set<flow::ProbeId> own_probes;
};

// Whether, in either order, they leave the same value, both or neither pass the range, and they note the same.
bool commute(const Write& a, const Write& b);

}  // namespace ruleproof::symmetry
