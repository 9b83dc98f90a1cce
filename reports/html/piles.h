// The piles and hands on a replay's board.
#pragma once

#include <functional>
#include <optional>

#include "model/findings/result.h"
#include "reports/html/markup.h"

namespace ruleproof::html {

// The replay's slot for a cell, if some event changes it.
using SlotOf = std::function<std::optional<std::size_t>(const std::string& cell)>;

Html piles(const std::vector<Pile>& all, const SlotOf& slot_of);

}  // namespace ruleproof::html
